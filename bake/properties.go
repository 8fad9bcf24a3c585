package bake

import (
	"math"
	"slices"

	"sinew/assets/neutral"
	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
	"sinew/solver/inspect"
)

// properties returns a motion's tracks for what is no part of the pose, such as a material's colour,
// on the same clock as its bones. The result is never nil.
func (p *prepared) properties(model *neutral.Model, m *sampledMotion) []neutral.PropertyTrack {
	tracks := []neutral.PropertyTrack{}
	if p.settings.Additive {
		return tracks // the base clip has them
	}
	if m.motion.Clip < 0 {
		return append(tracks, p.mixedProperties(model, m)...)
	}
	for _, track := range model.Scene.Tracks(m.motion.Clip) {
		track.Keys = closedKeys(&track, m.motion.Timing(), m.times[len(m.times)-1])
		clip := &anim.Clip{Tracks: []anim.Track{track.Keys}}
		if m.cut {
			clip = clipedit.Cut(clip, m.times)
		}
		track.Keys = m.retimed(clip).Tracks[0]
		tracks = append(tracks, track)
	}
	return tracks
}

// repeats has the fields that come round again. A texture that scrolls or spins through a loop
// goes on to its next repeat, and does not rush back.
var repeats = map[neutral.Field]float64{neutral.TextureOffset: 1, neutral.TextureRotation: 2 * math.Pi}

// closedKeys returns a track's keys up to a time. Past the last key of a loop that is a frame
// short, the first key comes again, as it does for the bones.
func closedKeys(track *neutral.PropertyTrack, timing anim.Timing, until float32) anim.Track {
	keys := track.Keys
	if timing.Loop != anim.ShortLoop || float64(until) <= timing.End {
		return keys
	}
	size, width := len(keys.Values)/len(keys.Times), keys.Width()
	value := size / width / 2 * width // the middle one of a cubic key's three
	last, closing := keys.Values[len(keys.Values)-size:], slices.Clone(keys.Values[:size])
	if repeat := repeats[track.Field]; repeat > 0 {
		for i := value; i < value+width && keys.Interpolation != anim.Step; i++ {
			closing[i] += float32(repeat * math.Round(float64(last[i]-closing[i])/repeat))
		}
	}
	if float64(keys.Times[len(keys.Times)-1]) < timing.End-0.5/timing.Rate {
		keys = clipedit.Extend(nil, &anim.Clip{Tracks: []anim.Track{keys}}, 0, float32(timing.End)).Tracks[0]
	}
	keys.Times = append(slices.Clip(keys.Times), float32(timing.Start+timing.Period()))
	keys.Values = slices.Concat(keys.Values, closing)
	return keys
}

// mixedProperties samples, on a mix's or a take's frames, each property of the clips that it plays.
func (p *prepared) mixedProperties(model *neutral.Model, m *sampledMotion) (tracks []neutral.PropertyTrack) {
	var all []neutral.PropertyTrack
	keyed := map[string]map[int]*anim.Track{} // by property and clip
	for clip := range model.Clips {
		for _, track := range model.Scene.Tracks(clip) {
			if keyed[track.Name] == nil {
				keyed[track.Name], all = map[int]*anim.Track{}, append(all, track)
			}
			keys := closedKeys(&track, p.program.Motions()[clip].Timing(), math.MaxFloat32)
			keyed[track.Name][clip] = &keys
		}
	}
	sources := map[neutral.Object][][]inspect.ClipWeight{} // on each frame
	for _, track := range all {
		if sources[track.Object] == nil {
			at := m.motion.ClipWeights(p.nodesOf(model, track.Object))
			for _, time := range m.times {
				sources[track.Object] = append(sources[track.Object], at(float64(time)))
			}
		}
		if keys, played := blend(&track, keyed[track.Name], sources[track.Object], m.frames); played {
			track.Keys = keys
			tracks = append(tracks, track)
		}
	}
	return tracks
}

// nodesOf returns the source's nodes that show an object of a model derived from it.
func (p *prepared) nodesOf(model *neutral.Model, object neutral.Object) (nodes []int) {
	switch object.Kind {
	case neutral.NodeObject:
		if node, found := p.source.Skeleton.Lookup(model.Skeleton.Label(object.Index)); found {
			return []int{node}
		}
	case neutral.CameraObject:
		return p.source.Scene.Cameras[object.Index].Nodes
	case neutral.LightObject:
		return p.source.Scene.Lights[object.Index].Nodes
	case neutral.MaterialObject:
		for _, part := range p.source.Parts {
			if part.Material == object.Index {
				nodes = append(nodes, part.Node)
			}
		}
	}
	return nodes
}

// blend returns a property's keys on some frames, and whether any clip that plays on them keys it.
func blend(
	track *neutral.PropertyTrack, clips map[int]*anim.Track, sources [][]inspect.ClipWeight, frames []float32,
) (keys anim.Track, played bool) {
	keys = anim.Track{Path: anim.Weights, Interpolation: anim.Step, Times: frames}
	sum, own := make([]float64, len(track.Rest)), make([]float64, len(track.Rest))
	for _, playing := range sources {
		copy(sum, track.Rest)
		for _, source := range playing {
			from := clips[source.Clip]
			if from == nil || from.Width() != len(own) {
				continue
			}
			played = true
			if from.Interpolation != anim.Step && !track.Discrete {
				keys.Interpolation = anim.Linear
			}
			// A frame that rounding has put just before a step is on it.
			from.WeightsAt(source.Time+holdSlack(from), own)
			for i := range sum {
				sum[i] += source.Weight * (own[i] - track.Rest[i])
			}
		}
		for _, value := range sum {
			if track.Discrete {
				value = math.Round(value)
			}
			keys.Values = append(keys.Values, float32(min(max(value, track.Least), track.Most)))
		}
	}
	return withoutRepeats(keys), played
}

func holdSlack(keys *anim.Track) float64 {
	if keys.Interpolation == anim.Step {
		return clipedit.Noise
	}
	return 0
}

// withoutRepeats drops each key that is the same as both of its neighbours.
func withoutRepeats(keys anim.Track) anim.Track {
	out, values := keys, slices.Collect(slices.Chunk(keys.Values, keys.Width()))
	out.Times, out.Values = nil, nil
	for k, value := range values {
		if k == 0 || k == len(values)-1 || !slices.Equal(value, values[k-1]) || !slices.Equal(value, values[k+1]) {
			out.Times, out.Values = append(out.Times, keys.Times[k]), append(out.Values, value...)
		}
	}
	return out
}
