package edit

import (
	"slices"

	"sinew/bake/internal/play"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

// The largest gaps that closing a loop takes out. More is likelier meant, as when a wheel turns by
// one spoke, and spreading it would undo the motion.
const (
	widestTurn  = 45 * rig.Degree
	widestShift = 0.1 // of the skeleton's size
	widestShare = 0.5 // of a scale or a morph
)

// Loop is the wrap of a looping clip.
type Loop struct {
	Skeleton *anim.Skeleton
	// Frames runs from the start of one pass to the start of the next.
	Frames []float32
	// Travels marks root motion, which is not meant to come back.
	Travels map[play.Property]bool
}

// Closed returns a clip that ends as it starts. Each track's gap is spread evenly over its length,
// which keeps its first pose and adds no change of speed at the wrap. A STEP track jumps by design.
func (l Loop) Closed(clip *anim.Clip) *anim.Clip {
	return Each(clip, func(t *anim.Track) anim.Track {
		if t.Interpolation == anim.Step || l.Travels[play.Property{Node: t.Node, Path: t.Path}] {
			return *t
		}
		if t.Path == anim.Rotation {
			return closedTurn(t)
		}
		least, most := play.Noise, widestShare
		if t.Path == anim.Translation {
			unit := l.Skeleton.Size()
			if parent := l.Skeleton.Nodes[t.Node].Parent; parent >= 0 {
				unit /= max(1e-12, l.Skeleton.RestWorld()[parent].Y.Len())
			}
			least, most = play.Noise*unit/10, widestShift*unit
		} else if t.Path == anim.Scale {
			unit := l.Skeleton.Nodes[t.Node].Rest.Scale.Len()
			least, most = least*unit, most*unit
		}
		return closedNumbers(t, float32(least), float32(most))
	})
}

// along returns the share of a track's length at which one of its stored values lies.
func along(t *anim.Track, stored int) float64 {
	time := t.Times[stored*len(t.Times)/t.Stored()]
	return float64(time-t.Times[0]) / float64(t.Times[len(t.Times)-1]-t.Times[0])
}

func closedTurn(t *anim.Track) anim.Track {
	first, last := t.QuatAt(float64(t.Times[0])), t.QuatAt(float64(t.Times[len(t.Times)-1]))
	if gap := first.Angle(last); gap <= play.Noise || gap > widestTurn {
		return *t
	}
	out, back := *t, first.Mul(last.Inverse())
	out.Values = make([]float32, 0, len(t.Values))
	for k := range t.Stored() {
		play.Append(&out, anim.IdentityQuat().Slerp(back, along(t, k)).Mul(play.Key(t, k)))
	}
	return out
}

func closedNumbers(t *anim.Track, least, most float32) anim.Track {
	width, stride := t.Width(), t.Stored()/len(t.Times)
	first, last := t.Values[stride/2*width:], t.Values[(t.Stored()-1-stride/2)*width:]
	gaps, widest := make([]float32, width), float32(0)
	for c := range gaps {
		gaps[c] = first[c] - last[c]
		widest = max(widest, gaps[c], -gaps[c])
	}
	if widest <= least || widest > most {
		return *t
	}
	out := *t
	out.Values = slices.Clone(t.Values)
	for i := range out.Values {
		if stored := i / width; stored%stride == stride/2 {
			out.Values[i] += gaps[i%width] * float32(along(t, stored))
		} else { // a tangent
			out.Values[i] += gaps[i%width] / (t.Times[len(t.Times)-1] - t.Times[0])
		}
	}
	return out
}

// Ends returns the pose in which a clip starts and the one in which it ends, root motion aside, each
// as a clip of one key.
func (l Loop) Ends(clip *anim.Clip) (first, last *anim.Clip) {
	first = Each(clip, func(t *anim.Track) anim.Track { return play.Resample(t, l.Frames[:1]) })
	last = Each(clip, func(t *anim.Track) anim.Track {
		if l.Travels[play.Property{Node: t.Node, Path: t.Path}] {
			return play.Resample(t, l.Frames[:1])
		}
		return play.Resample(t, l.Frames[len(l.Frames)-1:])
	})
	return first, last
}

// Arrival is the last pose of [Loop.Ends] for a clip whose closing key was appended, and so always
// matches. A track that lurches to that key is given where its own motion would have taken it.
func (l Loop) Arrival(clip *anim.Clip) *anim.Clip {
	_, arrival := l.Ends(clip)
	for i := range clip.Tracks {
		t := &clip.Tracks[i]
		if t.Path == anim.Weights || len(l.Frames) < 6 || l.Travels[play.Property{Node: t.Node, Path: t.Path}] {
			continue
		}
		if lurch := l.lurch(t); lurch != (anim.Vec3{}) {
			end := &arrival.Tracks[i]
			value := stepped(t.Path, play.Key(end, 0), lurch.Scale(-1))
			end.Values = nil
			play.Append(end, value)
		}
	}
	return arrival
}

// lurch returns how far a track's last step is from the mean of the steps on each side of it, if
// that stands out from all its other steps.
func (l Loop) lurch(t *anim.Track) anim.Vec3 {
	steps := make([]anim.Vec3, len(l.Frames)-1)
	for i := range steps {
		from, to := play.At(t, float64(l.Frames[i])), play.At(t, float64(l.Frames[i+1]))
		steps[i] = play.Vec(to).Sub(play.Vec(from))
		if t.Path == anim.Rotation {
			steps[i] = to.Mul(from.Inverse()).Log()
		}
	}
	surprise := func(i int) anim.Vec3 { return steps[i].Sub(steps[i-1].Lerp(steps[(i+1)%len(steps)], 0.5)) }
	usual := play.Noise
	for i := 1; i < len(steps)-2; i++ {
		usual = max(usual, surprise(i).Len())
	}
	if last := surprise(len(steps) - 1); last.Len() > 2*usual {
		return last
	}
	return anim.Vec3{}
}

// stepped moves a value by a difference or, for a rotation, by a rotation vector.
func stepped(path anim.Path, v play.Value, step anim.Vec3) play.Value {
	if path == anim.Rotation {
		return anim.AxisAngle(step.Unit(), step.Len()).Mul(v)
	}
	return play.Value{X: v.X + step.X, Y: v.Y + step.Y, Z: v.Z + step.Z}
}
