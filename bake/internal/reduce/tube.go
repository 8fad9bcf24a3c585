package reduce

import (
	"sinew/bake/internal/surface"
	"sinew/solver/anim"
)

// strain is the squared miss above which a witness needs mending. A miss of 1 is the limit.
const strain = 1.008

// tube is the room that one curve has while all others stay as they are.
type tube struct {
	*window
	*curve
	own   int // slot
	pull  *pulls
	below []anim.Affine // for one probe, each descendant in the node's space
	// turns is set if the curve is the node's whole rotation, as most are, which has a quicker path.
	turns bool
	fit
}

// arm is the part of a witness that a node carries, in the node's space.
type arm struct {
	offset anim.Vec3
	weight float64
}

// section is a tube at one probe.
type section struct {
	// opened is the curve's value when the tube was opened, which the misses belong to.
	opened, value anim.Value
	// frame is the parent's world matrix and placed the node's, both divided by the limit.
	frame, placed anim.Affine
	// cost is a model of the error's cost, by step. spent is its value for the curve as it stands.
	cost  quadratic
	spent float64
	// worst is the largest miss, and reach the longest arm.
	worst, reach float64
}

// open measures the room for a curve. The world matrices of its node's ancestors must be up to date.
func (t *tube) open(c *curve) {
	t.curve, t.own = c, t.slot[c.node]
	t.pull, t.turns = &t.pulls[t.own], c.path == anim.Rotation && t.Motion.Base == nil
	t.below = resized(t.below, t.end[t.own]-t.own)
	t.arms, t.sections = resized(t.arms, len(t.probes)*len(t.pull.witnesses)), resized(t.sections, len(t.probes))
	for p := range t.probes {
		t.measureArms(p)
		t.openSection(p)
		t.modelCost(p)
	}
}

func (t *tube) armsAt(p int) []arm {
	return t.arms[p*len(t.pull.witnesses) : (p+1)*len(t.pull.witnesses)]
}

func (t *tube) missesAt(p int) []anim.Vec3 {
	return t.misses[p*len(t.witnesses) : (p+1)*len(t.witnesses)]
}

// deepSubtree is the number of slots above which undoing a node's world matrix is quicker than
// multiplying out all that lies below it.
const deepSubtree = 12

func (t *tube) measureArms(p int) {
	row := p*len(t.parent) + t.own
	if len(t.below) > deepSubtree {
		// The node and its descendants were last placed together, and nothing between them has changed since.
		if toNode, ok := t.world[row].Inverse(); ok && t.undoes(&toNode, &t.world[row]) {
			arms := t.sumArms(p, t.world[row:])
			for i := range arms {
				arms[i].offset = arms[i].through(&toNode)
			}
			return
		}
	}
	t.below[0] = anim.IdentityAffine()
	for i := 1; i < len(t.below); i++ {
		multiply(&t.below[i], &t.below[t.parent[t.own+i]-t.own], &t.local[row+i])
	}
	t.sumArms(p, t.below)
}

// undoes reports whether an inverse keeps enough digits. It does not for a bone scaled almost to nothing.
func (t *tube) undoes(inverse, world *anim.Affine) bool {
	return surface.Stretch(inverse)*t.Body.scale[t.node] < 1e4 && surface.Stretch(world) < 1e4*t.Body.scale[t.node]
}

// sumArms adds up each witness's anchors, given a matrix for the node and each of its descendants.
func (t *tube) sumArms(p int, matrices []anim.Affine) []arm {
	arms, start := t.armsAt(p), 0
	for i, end := range t.pull.ends {
		var sum arm
		for _, a := range t.pull.anchors[start:end] {
			m := &matrices[a.Node]
			sum = arm{sum.offset.Add(m.Vector(a.Offset)).AddScaled(m.T, a.Weight), sum.weight + a.Weight}
		}
		arms[i], start = sum, end
	}
	return arms
}

func (t *tube) openSection(p int) {
	s, row := &t.sections[p], p*len(t.parent)
	s.opened = t.keyed[row+t.own].Get(t.path)
	s.value, s.frame, s.spent = s.opened, anim.IdentityAffine(), 0
	if parent := t.parent[t.own]; parent >= 0 {
		s.frame = t.world[row+parent]
	}
	s.frame = scaled(&s.frame, 1/t.limit)
	multiply(&s.placed, &s.frame, &t.local[row+t.own])
}

func scaled(m *anim.Affine, by float64) anim.Affine {
	return anim.Affine{X: m.X.Scale(by), Y: m.Y.Scale(by), Z: m.Z.Scale(by), T: m.T.Scale(by)}
}

// change returns the matrix that turns an arm into the change of its miss, were the curve at a value.
func (t *tube) change(p int, value anim.Value) (m anim.Affine) {
	s, index := &t.sections[p], p*len(t.parent)+t.own
	if t.turns { // Transform.Affine and the product, written out without the translation, which does not change
		scale, xx, yy, zz := t.keyed[index].Scale, 2*value.X*value.X, 2*value.Y*value.Y, 2*value.Z*value.Z
		xy, xz, yz := 2*value.X*value.Y, 2*value.X*value.Z, 2*value.Y*value.Z
		wx, wy, wz := 2*value.W*value.X, 2*value.W*value.Y, 2*value.W*value.Z
		m.X = s.frame.Vector(anim.Vec3{X: 1 - yy - zz, Y: xy + wz, Z: xz - wy}).Scale(scale.X).Sub(s.placed.X)
		m.Y = s.frame.Vector(anim.Vec3{X: xy - wz, Y: 1 - xx - zz, Z: yz + wx}).Scale(scale.Y).Sub(s.placed.Y)
		m.Z = s.frame.Vector(anim.Vec3{X: xz + wy, Y: yz - wx, Z: 1 - xx - yy}).Scale(scale.Z).Sub(s.placed.Z)
		return m
	}
	keyed := t.keyed[index]
	keyed.Set(t.path, value)
	local := t.matrix(index, t.node, &keyed)
	multiply(&m, &s.frame, &local)
	m.X, m.Y, m.Z, m.T = m.X.Sub(s.placed.X), m.Y.Sub(s.placed.Y), m.Z.Sub(s.placed.Z), m.T.Sub(s.placed.T)
	return m
}

func (a *arm) through(m *anim.Affine) anim.Vec3 {
	return anim.Vec3{
		X: m.X.X*a.offset.X + m.Y.X*a.offset.Y + m.Z.X*a.offset.Z + m.T.X*a.weight,
		Y: m.X.Y*a.offset.X + m.Y.Y*a.offset.Y + m.Z.Y*a.offset.Z + m.T.Y*a.weight,
		Z: m.X.Z*a.offset.X + m.Y.Z*a.offset.Y + m.Z.Z*a.offset.Z + m.T.Z*a.weight,
	}
}

// refuser returns a witness that a value would put beyond the limit, and its miss, or -1.
// When lenient, one that is beyond it already may stay there, but get no worse.
func (t *tube) refuser(p int, value anim.Value, lenient bool) (int, anim.Vec3) {
	s, change := &t.sections[p], t.change(p, value)
	if s.worst+change.T.Len()+s.reach*surface.Stretch(&change) <= 1 {
		return -1, anim.Vec3{}
	}
	arms, misses := t.armsAt(p), t.missesAt(p)
	ceiling, found, farthest := 1.0, -1, anim.Vec3{}
	for i, witness := range t.pull.witnesses {
		old := misses[witness]
		miss := old.Add(change.Vector(arms[i].offset)) // through, which Go does not inline
		if !t.turns {
			miss = miss.AddScaled(change.T, arms[i].weight)
		}
		if r := miss.Dot(miss); !(r <= ceiling) && !(r <= old.Dot(old)+1e-9 && (lenient || r <= strain)) {
			ceiling, found, farthest = r, i, miss
		}
	}
	return found, farthest
}

// worstWith returns the largest miss that a value would leave at a probe.
func (t *tube) worstWith(p int, value anim.Value) (worst float64) {
	change, arms, misses := t.change(p, value), t.armsAt(p), t.missesAt(p)
	for i, witness := range t.pull.witnesses {
		worst = max(worst, misses[witness].Add(arms[i].through(&change)).Len())
	}
	return worst
}

// close writes the curve's new values into the window.
func (t *tube) close() {
	for p := range t.probes {
		s, index := &t.sections[p], p*len(t.parent)+t.own
		if s.value == s.opened {
			continue
		}
		change, arms, misses := t.change(p, s.value), t.armsAt(p), t.missesAt(p)
		for i, witness := range t.pull.witnesses {
			misses[witness] = misses[witness].Add(arms[i].through(&change))
		}
		t.keyed[index].Set(t.path, s.value)
		t.local[index] = t.matrix(index, t.node, &t.keyed[index])
	}
}
