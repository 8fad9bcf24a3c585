package clipedit

import (
	"math"
	"slices"

	"sinew/solver/anim"
)

// The largest gaps that closing a loop takes out. More is likelier meant, as when a wheel turns by
// one spoke, and spreading it would undo the motion.
const (
	widestTurn  = 45 * math.Pi / 180
	widestShift = 0.1 // of the skeleton's size
	widestShare = 0.5 // of a scale or a morph
)

// Loop is the wrap of a looping clip.
type Loop struct {
	Skeleton *anim.Skeleton
	// Frames has the motion's own frames, from the start of one pass to the start of the next.
	Frames []float32
	// Accumulates marks root motion, which is not meant to come back.
	Accumulates map[anim.Property]bool
}

// CloseLoop returns a playback that ends as it starts, if it is a loop's.
func CloseLoop(s *anim.Skeleton, p *anim.Playback) *anim.Playback {
	const mostFrames = 1 << 20 // no longer clip is baked
	if p.Loop == anim.OneShot || p.Period()*p.Rate > mostFrames {
		return p
	}
	l := Loop{Skeleton: s, Frames: FrameTimes(p.Start, p.Start+p.Period(), p.Rate), Accumulates: p.Accumulating()}
	if p.Loop == anim.ShortLoop {
		return p.Mended(l.CloseAppended(l.easeArrival(p.Closed())))
	}
	return p.Mended(l.Close(p.Closed()))
}

// easeArrival shares a lurch too small for [Loop.CloseAppended] among the last few frames. It comes of curves that
// slow to a stop on their last key, and the frames that slowed take it up. All of a limb's tracks are eased alike,
// since their steps offset each other at the foot.
func (l Loop) easeArrival(clip *anim.Clip) *anim.Clip {
	const frames = 4
	// This much of the surprise leaves the last step midway between its neighbours, of which the earlier grows.
	const taken = 1 / (1 + (2*frames-1)/(2.0*frames*frames))
	last := len(l.Frames) - 2
	mayEase := func(t *anim.Track) bool { return last >= 2*frames && l.mayClose(t) && l.mayLurch(t) }
	lurching := map[int]bool{}
	for i := range clip.Tracks {
		if t := &clip.Tracks[i]; mayEase(t) && l.hurriesLast(t) {
			steps := l.steps(t)
			least, _ := l.closable(t)
			limb := l.limbOf(t.Node)
			lurching[limb] = lurching[limb] || lurch(steps).Len() > 100*least && !lastDwarfs(steps)
		}
	}
	return MapTracks(clip, func(t *anim.Track) anim.Track {
		if !mayEase(t) || !lurching[l.limbOf(t.Node)] {
			return *t
		}
		start, corner, end := l.Frames[last-frames], l.Frames[last], l.Frames[last+1]
		gap := surprise(l.steps(t), last).Scale(taken)
		return l.spread(t, []float64{gap.X, gap.Y, gap.Z}, func(time float32) (share, slope float32) {
			u := max(0, (time-start)/(corner-start))
			return min(u*u, max(0, (end-time)/(end-corner))), 0
		})
	})
}

// limbOf returns the first node of the unbranched chain that a node is in.
func (l Loop) limbOf(node int) int {
	for {
		parent := l.Skeleton.Nodes[node].Parent
		if parent < 0 || len(l.Skeleton.Children(parent)) > 1 {
			return node
		}
		node = parent
	}
}

// Close returns a clip that ends as it starts. Each track's gap is spread evenly over its length,
// which keeps its first pose and adds no change of speed at the wrap.
func (l Loop) Close(clip *anim.Clip) *anim.Clip {
	return MapTracks(clip, func(t *anim.Track) anim.Track {
		if !l.mayClose(t) {
			return *t
		}
		start, end := t.Times[0], t.Times[len(t.Times)-1]
		return l.spread(t, gapOf(t), func(time float32) (share, slope float32) {
			return (time - start) / (end - start), 1 / (end - start)
		})
	})
}

// CloseAppended is [Loop.Close] for a clip whose closing key was appended. It spreads only a last step that
// dwarfs all the track's others, since a lesser one may be a quick move that is meant.
func (l Loop) CloseAppended(clip *anim.Clip) *anim.Clip {
	return MapTracks(clip, func(t *anim.Track) anim.Track {
		if !l.mayLurch(t) || !l.hurriesLast(t) || !l.mayClose(t) {
			return *t
		}
		steps, last := l.steps(t), len(l.Frames)-2
		if !lastDwarfs(steps) {
			return *t
		}
		start, corner, end := l.Frames[0], l.Frames[last], l.Frames[last+1]
		gap := lurch(steps)
		return l.spread(t, []float64{gap.X, gap.Y, gap.Z}, func(time float32) (share, slope float32) {
			return max(0, (time-start)/(end-start)-max(0, time-corner)/(end-corner)), 0
		})
	})
}

// mayClose reports whether a track is meant to come back. One with holds jumps by design.
func (l Loop) mayClose(t *anim.Track) bool {
	return t.Interpolation != anim.Step && !HasJumps(t) && !l.accumulates(t)
}

func (l Loop) mayLurch(t *anim.Track) bool {
	return t.Path != anim.Weights && len(l.Frames) >= 6 && !t.IsConstant() && !l.accumulates(t)
}

func (l Loop) accumulates(t *anim.Track) bool {
	return l.Accumulates[t.Property()]
}

// gapOf returns what takes a track's last value to its first: a difference, or a rotation vector.
func gapOf(t *anim.Track) []float64 {
	width, stride := t.Width(), t.Stored()/len(t.Times)
	first, last := stride/2, t.Stored()-1-stride/2
	if t.Path == anim.Rotation {
		turn := t.Key(first).Unit().Mul(t.Key(last).Unit().Inverse()).Log()
		return []float64{turn.X, turn.Y, turn.Z}
	}
	gap := make([]float64, width)
	for c := range gap {
		gap[c] = float64(t.Values[first*width+c] - t.Values[last*width+c])
	}
	return gap
}

// closable returns the range of the gaps that are taken out of a track.
func (l Loop) closable(t *anim.Track) (least, most float64) {
	node := &l.Skeleton.Nodes[t.Node]
	switch t.Path {
	case anim.Rotation:
		return Noise, widestTurn
	case anim.Translation:
		unit := l.Skeleton.Size()
		if node.Parent >= 0 {
			unit /= max(1e-12, l.Skeleton.RestWorld()[node.Parent].Y.Len())
		}
		return Noise * unit / 10, widestShift * unit
	case anim.Scale:
		return Noise * node.Rest.Scale.Len(), widestShare * node.Rest.Scale.Len()
	default:
		return Noise, widestShare
	}
}

// ramp gives the share of a gap that is added at a time, and how fast that share grows.
type ramp func(time float32) (share, slope float32)

func (l Loop) spread(t *anim.Track, gap []float64, at ramp) anim.Track {
	size := max(slices.Max(gap), -slices.Min(gap))
	if t.Path == anim.Rotation {
		size = anim.Vec3{X: gap[0], Y: gap[1], Z: gap[2]}.Len()
	}
	least, most := l.closable(t)
	if size <= least || size > most {
		return *t
	}
	out, width, stride := *t, t.Width(), t.Stored()/len(t.Times)
	out.Values = make([]float32, 0, len(t.Values))
	for k := range t.Stored() {
		share, slope := at(t.Times[k/stride])
		if t.Path == anim.Rotation {
			q := stepped(t.Path, t.Key(k), anim.Vec3{X: gap[0], Y: gap[1], Z: gap[2]}.Scale(float64(share)))
			out.Values = append(out.Values, float32(q.X), float32(q.Y), float32(q.Z), float32(q.W))
			continue
		}
		if k%stride != stride/2 { // a tangent
			share = slope
		}
		for c, value := range t.Values[k*width : (k+1)*width] {
			out.Values = append(out.Values, value+share*float32(gap[c]))
		}
	}
	return out
}

// Ends returns the pose in which a clip starts and the one in which it ends, root motion aside, each
// as a clip of one key.
func (l Loop) Ends(clip *anim.Clip) (first, last *anim.Clip) {
	first = MapTracks(clip, func(t *anim.Track) anim.Track { return Resample(t, l.Frames[:1]) })
	last = MapTracks(clip, func(t *anim.Track) anim.Track {
		if l.accumulates(t) {
			return Resample(t, l.Frames[:1])
		}
		return Resample(t, l.Frames[len(l.Frames)-1:])
	})
	return first, last
}

// AppendedEnds is [Loop.Ends] for a clip whose closing key was appended, and so always matches. A track that
// lurches to that key ends where its own motion would have taken it.
func (l Loop) AppendedEnds(clip *anim.Clip) (first, arrival *anim.Clip) {
	first, arrival = l.Ends(clip)
	for i := range clip.Tracks {
		t := &clip.Tracks[i]
		if !l.mayLurch(t) || !l.hurriesLast(t) {
			continue
		}
		end := &arrival.Tracks[i]
		value := stepped(t.Path, end.Key(0), lurch(l.steps(t)).Scale(-1))
		end.Values = nil
		end.Append(value)
	}
	return first, arrival
}

// steps returns a track's change over each frame.
func (l Loop) steps(t *anim.Track) []anim.Vec3 {
	steps, from := make([]anim.Vec3, len(l.Frames)-1), t.At(float64(l.Frames[0]))
	for i := range steps {
		to := t.At(float64(l.Frames[i+1]))
		steps[i], from = stepBetween(t.Path, from, to), to
	}
	return steps
}

func stepBetween(path anim.Path, from, to anim.Value) anim.Vec3 {
	if path == anim.Rotation {
		return to.Mul(from.Inverse()).Log()
	}
	return to.Vec().Sub(from.Vec())
}

// hurriesLast reports whether a track's last step is longer than both its neighbours, as a [lurch] is.
// Few are, so the rest are spared being sampled whole.
func (l Loop) hurriesLast(t *anim.Track) bool {
	length := func(i int) float64 {
		return stepBetween(t.Path, t.At(float64(l.Frames[i])), t.At(float64(l.Frames[i+1]))).Len()
	}
	last := len(l.Frames) - 2
	final := length(last)
	return final > Noise/2 && final > length(0) && final > length(last-1)
}

// lastDwarfs reports whether the last step is twice as long as any other.
func lastDwarfs(steps []anim.Vec3) bool {
	last := len(steps) - 1
	return !slices.ContainsFunc(steps[:last], func(step anim.Vec3) bool { return 2*step.Len() > steps[last].Len() })
}

// surprise returns how far a step is from the mean of those on each side of it.
func surprise(steps []anim.Vec3, i int) anim.Vec3 {
	return steps[i].Sub(steps[i-1].Lerp(steps[(i+1)%len(steps)], 0.5))
}

// lurch returns the last step's surprise, if it is longer than its neighbours and stands out from all the others.
func lurch(steps []anim.Vec3) anim.Vec3 {
	usual, last := Noise, len(steps)-1
	for i := 1; i < last-1; i++ {
		usual = max(usual, surprise(steps, i).Len())
	}
	if surprise(steps, last).Len() > 2*usual && steps[last].Len() > max(steps[0].Len(), steps[last-1].Len()) {
		return surprise(steps, last)
	}
	return anim.Vec3{}
}

// stepped moves a value by a difference or, for a rotation, by a rotation vector.
func stepped(path anim.Path, v anim.Value, step anim.Vec3) anim.Value {
	if path == anim.Rotation {
		return anim.AxisAngle(step.Unit(), step.Len()).Mul(v)
	}
	return anim.Value{X: v.X + step.X, Y: v.Y + step.Y, Z: v.Z + step.Z}
}
