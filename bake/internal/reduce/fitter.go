package reduce

import (
	"sinew/bake/internal/surface"
	"sinew/solver/anim"
)

// refitThreshold is the squared residual above which a sample vertex is refitted. A residual is a
// vertex's error as a share of the limit.
const refitThreshold = 1.008

// fitter fits one curve within the tolerance, while all others stay as they are.
type fitter struct {
	*window
	*curve
	own       int // slot
	influence *influences
	below     []anim.Affine // for one probe, each descendant in the node's space
	// turns is set if the curve is the node's whole rotation, as most are, which has a quicker path.
	turns bool
	fit
}

// leverArm is the part of a sample vertex that a node carries, in the node's space.
type leverArm struct {
	offset anim.Vec3
	weight float64
}

// probeState is a fitter's state at one probe.
type probeState struct {
	// opened is the curve's value when the fitter was opened, which the residuals belong to.
	opened, value anim.Value
	// frame is the parent's world matrix and placed the node's, both divided by the limit.
	frame, placed anim.Affine
	// cost is a model of the error's cost, by step. spent is its value for the curve as it stands.
	cost  quadratic
	spent float64
	// worst is the largest residual, and reach the longest arm.
	worst, reach float64
}

// open measures the room for a curve. The world matrices of its node's ancestors must be up to date.
func (f *fitter) open(c *curve) {
	f.curve, f.own = c, f.slot[c.node]
	f.influence, f.turns = &f.influences[f.own], c.path == anim.Rotation && f.Motion.Base == nil
	f.below = resized(f.below, f.end[f.own]-f.own)
	f.arms, f.states = resized(f.arms, len(f.probes)*len(f.influence.sampleVertices)), resized(f.states, len(f.probes))
	for p := range f.probes {
		f.measureArms(p)
		f.openProbe(p)
		f.modelCost(p)
	}
}

func (f *fitter) armsAt(p int) []leverArm {
	return f.arms[p*len(f.influence.sampleVertices) : (p+1)*len(f.influence.sampleVertices)]
}

func (f *fitter) residualsAt(p int) []anim.Vec3 {
	return f.residuals[p*len(f.sampleVertices) : (p+1)*len(f.sampleVertices)]
}

// deepSubtree is the number of slots above which undoing a node's world matrix is quicker than
// multiplying out all that lies below it.
const deepSubtree = 12

func (f *fitter) measureArms(p int) {
	row := p*len(f.parent) + f.own
	if len(f.below) > deepSubtree {
		// The node and its descendants were last placed together, and nothing between them has changed since.
		if toNode, ok := f.world[row].Inverse(); ok && f.undoes(&toNode, &f.world[row]) {
			arms := f.sumArms(p, f.world[row:])
			for i := range arms {
				arms[i].offset = arms[i].through(&toNode)
			}
			return
		}
	}
	f.below[0] = anim.IdentityAffine()
	for i := 1; i < len(f.below); i++ {
		multiply(&f.below[i], &f.below[f.parent[f.own+i]-f.own], &f.local[row+i])
	}
	f.sumArms(p, f.below)
}

// undoes reports whether an inverse keeps enough digits. It does not for a bone scaled almost to nothing.
func (f *fitter) undoes(inverse, world *anim.Affine) bool {
	return surface.Stretch(inverse)*f.Body.scale[f.node] < 1e4 && surface.Stretch(world) < 1e4*f.Body.scale[f.node]
}

// sumArms adds up each sample vertex's anchors, given a matrix for the node and each of its descendants.
func (f *fitter) sumArms(p int, matrices []anim.Affine) []leverArm {
	arms, start := f.armsAt(p), 0
	for i, end := range f.influence.ends {
		var sum leverArm
		for _, a := range f.influence.anchors[start:end] {
			m := &matrices[a.Node]
			sum = leverArm{sum.offset.Add(m.Vector(a.Offset)).AddScaled(m.T, a.Weight), sum.weight + a.Weight}
		}
		arms[i], start = sum, end
	}
	return arms
}

func (f *fitter) openProbe(p int) {
	s, row := &f.states[p], p*len(f.parent)
	s.opened = f.keyed[row+f.own].Get(f.path)
	s.value, s.frame, s.spent = s.opened, anim.IdentityAffine(), 0
	if parent := f.parent[f.own]; parent >= 0 {
		s.frame = f.world[row+parent]
	}
	s.frame = scaled(&s.frame, 1/f.limit)
	multiply(&s.placed, &s.frame, &f.local[row+f.own])
}

func scaled(m *anim.Affine, by float64) anim.Affine {
	return anim.Affine{X: m.X.Scale(by), Y: m.Y.Scale(by), Z: m.Z.Scale(by), T: m.T.Scale(by)}
}

// change returns the matrix that turns an arm into the change of its residual, were the curve at a value.
func (f *fitter) change(p int, value anim.Value) (m anim.Affine) {
	s, index := &f.states[p], p*len(f.parent)+f.own
	if f.turns { // Transform.Affine and the product, written out without the translation, which does not change
		scale, xx, yy, zz := f.keyed[index].Scale, 2*value.X*value.X, 2*value.Y*value.Y, 2*value.Z*value.Z
		xy, xz, yz := 2*value.X*value.Y, 2*value.X*value.Z, 2*value.Y*value.Z
		wx, wy, wz := 2*value.W*value.X, 2*value.W*value.Y, 2*value.W*value.Z
		m.X = s.frame.Vector(anim.Vec3{X: 1 - yy - zz, Y: xy + wz, Z: xz - wy}).Scale(scale.X).Sub(s.placed.X)
		m.Y = s.frame.Vector(anim.Vec3{X: xy - wz, Y: 1 - xx - zz, Z: yz + wx}).Scale(scale.Y).Sub(s.placed.Y)
		m.Z = s.frame.Vector(anim.Vec3{X: xz + wy, Y: yz - wx, Z: 1 - xx - yy}).Scale(scale.Z).Sub(s.placed.Z)
		return m
	}
	keyed := f.keyed[index]
	keyed.Set(f.path, value)
	local := f.matrix(index, f.node, &keyed)
	multiply(&m, &s.frame, &local)
	m.X, m.Y, m.Z, m.T = m.X.Sub(s.placed.X), m.Y.Sub(s.placed.Y), m.Z.Sub(s.placed.Z), m.T.Sub(s.placed.T)
	return m
}

func (a *leverArm) through(m *anim.Affine) anim.Vec3 {
	return anim.Vec3{
		X: m.X.X*a.offset.X + m.Y.X*a.offset.Y + m.Z.X*a.offset.Z + m.T.X*a.weight,
		Y: m.X.Y*a.offset.X + m.Y.Y*a.offset.Y + m.Z.Y*a.offset.Z + m.T.Y*a.weight,
		Z: m.X.Z*a.offset.X + m.Y.Z*a.offset.Y + m.Z.Z*a.offset.Z + m.T.Z*a.weight,
	}
}

// violator returns a sample vertex that a value would put beyond the limit, and its residual, or -1.
// When lenient, one that is beyond it already may stay there, but get no worse.
func (f *fitter) violator(p int, value anim.Value, lenient bool) (int, anim.Vec3) {
	s, change := &f.states[p], f.change(p, value)
	if s.worst+change.T.Len()+s.reach*surface.Stretch(&change) <= 1 {
		return -1, anim.Vec3{}
	}
	arms, residuals := f.armsAt(p), f.residualsAt(p)
	ceiling, found, farthest := 1.0, -1, anim.Vec3{}
	for i, vertex := range f.influence.sampleVertices {
		old := residuals[vertex]
		residual := old.Add(change.Vector(arms[i].offset)) // through, which Go does not inline
		if !f.turns {
			residual = residual.AddScaled(change.T, arms[i].weight)
		}
		r := residual.Dot(residual)
		if !(r <= ceiling) && !(r <= old.Dot(old)+1e-9 && (lenient || r <= refitThreshold)) {
			ceiling, found, farthest = r, i, residual
		}
	}
	return found, farthest
}

// maxResidualWith returns the largest residual that a value would leave at a probe.
func (f *fitter) maxResidualWith(p int, value anim.Value) (worst float64) {
	change, arms, residuals := f.change(p, value), f.armsAt(p), f.residualsAt(p)
	for i, vertex := range f.influence.sampleVertices {
		worst = max(worst, residuals[vertex].Add(arms[i].through(&change)).Len())
	}
	return worst
}

// close writes the curve's new values into the window.
func (f *fitter) close() {
	for p := range f.probes {
		s, index := &f.states[p], p*len(f.parent)+f.own
		if s.value == s.opened {
			continue
		}
		change, arms, residuals := f.change(p, s.value), f.armsAt(p), f.residualsAt(p)
		for i, vertex := range f.influence.sampleVertices {
			residuals[vertex] = residuals[vertex].Add(arms[i].through(&change))
		}
		f.keyed[index].Set(f.path, s.value)
		f.local[index] = f.matrix(index, f.node, &f.keyed[index])
	}
}
