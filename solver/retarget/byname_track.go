package retarget

import (
	"math"
	"slices"

	"sinew/solver/anim"
)

// track returns a track of from as one of to. Where the files agree its keys stay exactly as they are.
func (f *fit) track(t anim.Track) anim.Track {
	switch t.Path {
	case anim.Translation:
		t.Values = mapPoints(&t, f.translation(&t))
	case anim.Rotation:
		t.Values = f.rotations(&t)
	case anim.Scale:
		if !f.inner(t.Node) {
			t.Values = mapPoints(&t, f.rescale(t.Node))
		}
	}
	t.Node = f.matched[t.Node]
	return t
}

func scaling(x, y, z float64) anim.Affine {
	return anim.Affine{X: anim.Vec3{X: x}, Y: anim.Vec3{Y: y}, Z: anim.Vec3{Z: z}}
}

// translation returns what takes a place in a node's parent to the same place in its match's.
func (f *fit) translation(t *anim.Track) anim.Affine {
	source, goal := parentWorld(f.from, t.Node), parentWorld(f.to, f.matched[t.Node])
	undo, invertible := goal.Inverse()
	if !invertible {
		return anim.IdentityAffine()
	}
	if !f.inner(t.Node) {
		return undo.Mul(scaling(f.ratio, f.ratio, f.ratio)).Mul(source)
	}
	k := f.ratio * math.Cbrt(math.Abs(source.Det()/goal.Det()))
	m, rest := scaling(k, k, k), f.from.Nodes[t.Node].Rest.Translation
	if !slices.ContainsFunc(t.Times, func(time float32) bool {
		return t.Vec3At(float64(time)).
			Dist(rest) > 10*same*rest.Len()
	}) {
		// Keys that only repeat the bone's length would give the model the other's proportions.
		m.T = f.to.Nodes[f.matched[t.Node]].Rest.Translation.Sub(rest.Scale(k))
	}
	return m
}

// rescale returns what takes a node's scale at rest to its match's.
func (f *fit) rescale(node int) anim.Affine {
	source, goal := f.from.Nodes[node].Rest.Scale, f.to.Nodes[f.matched[node]].Rest.Scale
	if source.X*source.Y*source.Z == 0 || goal.X*goal.Y*goal.Z == 0 {
		return anim.IdentityAffine()
	}
	return scaling(goal.X/source.X, goal.Y/source.Y, goal.Z/source.Z)
}

func mapPoints(t *anim.Track, m anim.Affine) []float32 {
	values, changed := make([]float32, 0, len(t.Values)), false
	for i := 0; i < len(t.Values); i += 3 {
		v := anim.Vec3{X: float64(t.Values[i]), Y: float64(t.Values[i+1]), Z: float64(t.Values[i+2])}
		mapped := m.Point(v)
		if t.Interpolation == anim.CubicSpline && i/3%3 != 1 { // a tangent
			mapped = m.Vector(v)
		}
		changed = changed || mapped.Dist(v) > same*v.Len()+1e-7
		values = append(values, float32(mapped.X), float32(mapped.Y), float32(mapped.Z))
	}
	if !changed {
		return t.Values
	}
	return values
}

// rotations makes up for an armature that is turned in one file and not in the other.
func (f *fit) rotations(t *anim.Track) []float32 {
	target, identity := f.matched[t.Node], anim.IdentityQuat()
	if f.inner(t.Node) {
		return t.Values
	}
	before, after := parentWorld(f.to, target).Rotation().Inverse().Mul(parentWorld(f.from, t.Node).Rotation()),
		identity
	if !f.isBone(target) {
		after = f.from.RestWorld()[t.Node].Rotation().Inverse().Mul(f.to.RestWorld()[target].Rotation())
	}
	if before.Angle(identity) < same && after.Angle(identity) < same {
		return t.Values
	}
	values := make([]float32, 0, len(t.Values))
	for key := range slices.Chunk(t.Values, 4) {
		q := before.Mul(anim.Quat{X: float64(key[0]), Y: float64(key[1]), Z: float64(key[2]), W: float64(key[3])}).
			Mul(after)
		values = append(values, float32(q.X), float32(q.Y), float32(q.Z), float32(q.W))
	}
	return values
}
