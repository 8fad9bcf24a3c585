package reduce

import (
	"slices"

	"sinew/assets/neutral"
	"sinew/bake/internal/play"
	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
)

const (
	// noiseShare is the share of the tolerance within which a track counts as constant.
	noiseShare = 0.01
	// splineShare is the share of the tolerance that turning a cubic track into straight keys may take.
	splineShare = 0.1
)

// prepare folds and thins the free tracks that need no fitting, and lists the others.
func (r *reduction) prepare() {
	byNode := make([][]int, len(r.skeleton.Nodes))
	var morphs []*anim.Track
	for i := range r.clip.Tracks {
		t := &r.clip.Tracks[i]
		switch {
		case !r.Free[i]:
		case t.Path != anim.Weights && r.fold(t):
		case t.Interpolation == anim.Step:
			*t = withoutRepeats(t)
		case t.Path == anim.Weights:
			morphs = append(morphs, t)
		case t.Interpolation == anim.Linear || r.straighten(t):
			byNode[t.Node] = append(byNode[t.Node], i)
		}
		if r.Packed && r.Free[i] && t.Path == anim.Rotation && !r.spare(t) {
			round(t)
		}
	}
	for _, node := range r.skeleton.Order() {
		r.fitted = append(r.fitted, byNode[node]...)
	}
	r.chooseKnots()
	r.limit -= r.thinMorphs(morphs)
}

// round fits a rotation track to 16 bits, if its tangents allow.
func round(t *anim.Track) {
	if play.Steep(t) {
		return
	}
	t.Values = slices.Clone(t.Values)
	for i, v := range t.Values {
		t.Values[i] = neutral.SnapInt16(v)
	}
}

// spare reports whether a track can be left out.
func (r *reduction) spare(t *anim.Track) bool {
	if !r.Spare[t.Property()] || t.Stored() > 1 {
		return false
	}
	rest := anim.Track{Path: t.Path}
	rest.Append(r.skeleton.Nodes[t.Node].Rest.Get(t.Path))
	return slices.Equal(t.Values, rest.Values)
}

// finished returns the clip without its spare tracks, and at its full length.
func (r *reduction) finished() *anim.Clip {
	clip := &anim.Clip{Name: r.clip.Name, Tracks: make([]anim.Track, 0, len(r.clip.Tracks))}
	for i := range r.clip.Tracks {
		if t := &r.clip.Tracks[i]; !r.Free[i] || !r.spare(t) {
			clip.Tracks = append(clip.Tracks, *t)
		}
	}
	start, end := r.Motion.Clip.Span()
	return clipedit.Extend(r.skeleton, clip, float32(start), float32(end))
}

// chooseKnots settles the times that keys may have.
func (r *reduction) chooseKnots() {
	knots := func() []float32 {
		tracks := make([]*anim.Track, len(r.fitted))
		for i, track := range r.fitted {
			tracks[i] = &r.clip.Tracks[track]
		}
		return clipedit.Knots(r.Frames, tracks)
	}
	// Tracks that each have times of their own would make the work grow as the square of their
	// number. Such tracks were thinned before, and are left as they are.
	r.knots = knots()
	if len(r.knots) > 8*len(r.Frames)+windowKnots {
		r.fitted = slices.DeleteFunc(r.fitted, func(i int) bool { return len(r.clip.Tracks[i].Times) < len(r.Frames) })
		r.knots = knots()
	}
	// Each window's edge takes a key, which is more than a sparse track could save.
	if windows := r.windows(); windows > 1 {
		r.fitted = slices.DeleteFunc(r.fitted, func(i int) bool { return len(r.clip.Tracks[i].Times) <= 2*windows })
	}
}

// fold gives a track that does not move a single key: the rest value, if that is what it holds.
func (r *reduction) fold(t *anim.Track) bool {
	// The cap guards against a lever that is short only at rest.
	slack := min(clipedit.Noise, noiseShare*r.limit/r.Body.lever(t.Node, t.Path))
	rest, first := r.skeleton.Nodes[t.Node].Rest.Get(t.Path), t.Key(t.Stored()/len(t.Times)/2)
	for _, value := range []anim.Value{rest, first} {
		if clipedit.StaysNear(t, value, slack) {
			*t = anim.Track{Node: t.Node, Path: t.Path, Times: r.Frames[:1]}
			t.Append(value)
			return true
		}
	}
	return false
}

// straighten turns a cubic track into a straight key on each frame, if that is no larger and loses little.
func (r *reduction) straighten(t *anim.Track) bool {
	if t.Stored() < len(r.Frames) {
		return false
	}
	straight, slack := clipedit.Resample(t, r.Frames), splineShare*r.limit/r.Body.lever(t.Node, t.Path)
	for i := range 4 * (len(r.Frames) - 1) {
		from, to := float64(r.Frames[i/4]), float64(r.Frames[i/4+1])
		time := from + (to-from)*float64(i%4)/4
		if t.Path.Distance(t.At(time), straight.At(time)) > slack {
			return false
		}
	}
	*t = straight
	return true
}

// withoutRepeats drops the keys of a STEP track that change nothing.
func withoutRepeats(t *anim.Track) anim.Track {
	kept, width := []int{0}, t.Width()
	for k := 1; k < len(t.Times); k++ {
		if !slices.Equal(t.Values[k*width:(k+1)*width], t.Values[(k-1)*width:k*width]) {
			kept = append(kept, k)
		}
	}
	return picked(t, kept)
}

// picked returns a LINEAR or STEP track with only some of its keys.
func picked(t *anim.Track, keys []int) anim.Track {
	out, width := anim.Track{Node: t.Node, Path: t.Path, Interpolation: t.Interpolation}, t.Width()
	for _, k := range keys {
		out.Times, out.Values = append(out.Times, t.Times[k]), append(out.Values, t.Values[k*width:(k+1)*width]...)
	}
	return out
}
