package clipedit

import (
	"math"
	"slices"

	"sinew/solver/anim"
)

// Retime moves each key and event to (time - origin)·stretch. A key that lands next to a frame goes on it exactly.
func Retime(clip *anim.Clip, origin, stretch, rate float64) *anim.Clip {
	if origin == 0 && stretch == 1 {
		return clip
	}
	retimed := MapTracks(clip, func(t *anim.Track) anim.Track {
		out := *t
		out.Times = make([]float32, len(t.Times))
		for k, time := range t.Times {
			moved := max(0, (float64(time)-origin)*stretch)
			if frame := math.Round(moved * rate); math.Abs(moved*rate-frame) < FrameSlack/10 {
				moved = frame / rate
			}
			out.Times[k] = float32(moved)
			if k > 0 && out.Times[k] <= out.Times[k-1] {
				out.Times[k] = math.Nextafter32(out.Times[k-1], math.MaxFloat32)
			}
		}
		if t.Interpolation == anim.CubicSpline {
			out.Values = slices.Clone(t.Values)
			for i, width := 0, t.Width(); i < len(out.Values); i++ {
				if i/width%3 != 1 {
					out.Values[i] /= float32(stretch)
				}
			}
		}
		return out
	})
	retimed.Events = anim.MovedEvents(clip.Events, origin, stretch)
	return retimed
}

// Cut keeps the part of a clip from its first frame given to its last. A cubic track gets a
// straight key on each frame.
func Cut(clip *anim.Clip, frames []float32) *anim.Clip {
	start, end := frames[0], frames[len(frames)-1]
	cut := MapTracks(clip, func(t *anim.Track) anim.Track {
		if t.Interpolation == anim.CubicSpline {
			return Resample(t, frames)
		}
		inside := slices.DeleteFunc(slices.Clone(t.Times), func(time float32) bool {
			return time <= start+1e-5 || time >= end-1e-5
		})
		out := Resample(t, slices.Compact(slices.Concat([]float32{start}, inside, []float32{end})))
		out.Interpolation = t.Interpolation
		return out
	})
	const slack = 1e-3 // seconds, to which a file may round an event's time
	cut.Events = slices.DeleteFunc(slices.Clone(clip.Events), func(e anim.Event) bool {
		return e.Time < float64(start)-slack || e.Time > float64(end)+slack
	})
	return cut
}

// heldUntil returns a track that repeats its last value at a later time.
func heldUntil(t *anim.Track, time float32) anim.Track {
	out, width := *t, t.Width()
	last := t.Values[len(t.Values)-width:]
	if t.Interpolation == anim.CubicSpline {
		flat, body := make([]float32, width), t.Values[:len(t.Values)-width]
		out.Values = slices.Concat(body, flat, flat, body[len(body)-width:], flat)
	} else {
		out.Values = slices.Concat(t.Values, last)
	}
	out.Times = append(slices.Clip(t.Times), time)
	return out
}

// Extend returns a clip that lasts until end, by having its shortest track hold its last value.
// A clip with no track gets one that holds a node at rest from start.
func Extend(s *anim.Skeleton, clip *anim.Clip, start, end float32) *anim.Clip {
	if len(clip.Tracks) == 0 {
		node := max(0, slices.IndexFunc(s.Order(), func(node int) bool { return s.Nodes[node].Joint }))
		clip = Overlay(clip, RestTrack(s, anim.Property{Node: s.Order()[node]}, start))
	}
	if _, reached := clip.Span(); float32(reached) >= end {
		return clip
	}
	shortest := slices.MinFunc(clip.Tracks, func(a, b anim.Track) int { return a.Stored() - b.Stored() })
	return Overlay(clip, heldUntil(&shortest, end))
}
