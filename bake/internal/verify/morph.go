package verify

import (
	"sinew/bake/internal/lanes"
	"sinew/bake/internal/play"
	"sinew/bake/internal/surface"
)

// morpher adds morph targets to a search. The wanted weights shift a vertex, which changes what the joints'
// gaps do to it, and the weights' own errors make it slip.
type morpher struct {
	pair  *play.Pair
	poser *play.Poser
	at    *play.Moments
	parts map[*surface.Part]*morphedPart
	// part is that of the selected group, or nil if no morph target moves the group.
	part *morphedPart
	// scale bounds how much the selected group's joints lengthen a slip.
	scale lanes.Floats
}

// morphedPart is a part's morph weights at the current moments.
type morphedPart struct {
	*surface.Part
	current       bool
	shifts, slips weights
	got, want     []float64
	// For each joint: its inverse bind, and that followed by its node's gap and by its world matrix.
	joints []struct{ bind, gap, world lanes.Affine }
}

// weights has a number for each morph target, and the size of each.
type weights struct {
	values, sizes []lanes.Floats
	nonzero       bool
}

func newWeights(targets int) weights {
	return weights{values: make([]lanes.Floats, targets), sizes: make([]lanes.Floats, targets)}
}

func (w *weights) set(target, lane int, value float64) {
	w.values[target][lane], w.sizes[target][lane] = float32(value), float32(max(value, -value))
	w.nonzero = w.nonzero || value != 0
}

// reach bounds how far the weights move any vertex of a patch.
func (w *weights) reach(patch *surface.Patch) (reach [lanes.Width]float64) {
	var corner lanes.Vec3
	lanes.Morph(&corner, w.sizes, patch.Reach)
	for lane := range reach {
		reach[lane] = corner.Lane(lane).Len()
	}
	return reach
}

func (m *morpher) moveTo(at *play.Moments) {
	m.at = at
	for _, part := range m.parts {
		part.current = false
	}
}

func (m *morpher) selectGroup(group *surface.Group) {
	m.part = nil
	if group.Reach == nil {
		return
	}
	part := m.parts[group.Part]
	if part == nil {
		part = m.addPart(group.Part)
	}
	if !part.current {
		m.sample(part)
	}
	if part.shifts.nonzero || part.slips.nonzero {
		m.part = part
	}
}

func (m *morpher) addPart(source *surface.Part) *morphedPart {
	targets := len(m.pair.Skeleton.Nodes[source.Node].Morphs)
	most := max(targets, len(source.Morphs))
	part := &morphedPart{
		Part: source, shifts: newWeights(most), slips: newWeights(most),
		got: make([]float64, targets), want: make([]float64, targets),
		joints: make([]struct{ bind, gap, world lanes.Affine }, len(source.Binding.Joints)),
	}
	for i, bind := range source.Binding.InverseBind {
		part.joints[i].bind = lanes.SameAffine(bind)
	}
	if m.parts == nil {
		m.parts = map[*surface.Part]*morphedPart{}
	}
	m.parts[source] = part
	return part
}

func (m *morpher) sample(part *morphedPart) {
	part.current, part.shifts.nonzero, part.slips.nonzero = true, false, false
	for lane, time := range &m.at.Times {
		if !m.at.Used.Has(lane) {
			continue
		}
		m.pair.Weights(part.Node, time, part.got, part.want)
		for target, want := range part.want {
			part.shifts.set(target, lane, want)
			part.slips.set(target, lane, want-part.got[target])
		}
	}
}

// place readies the selected group's joints.
func (m *morpher) place(group *surface.Group, gaps *field) {
	if m.part == nil {
		return
	}
	m.scale = lanes.Floats{}
	for _, index := range group.Joints {
		joint, node := &m.part.joints[index], m.part.Binding.Joints[index]
		lanes.Mul(&joint.gap, &gaps.matrices[node], &joint.bind)
		if !m.part.slips.nonzero {
			continue
		}
		lanes.Mul(&joint.world, &m.poser.Nodes[node].World, &joint.bind)
		var stretch lanes.Floats
		lanes.Stretch(&stretch, &joint.world)
		for lane := range stretch {
			m.scale[lane] = max(m.scale[lane], stretch[lane])
		}
	}
}

// weightsIn returns the selected group's wanted weights in one lane.
func (m *morpher) weightsIn(lane int) (weights []float64) {
	if m.part != nil {
		for _, values := range m.part.shifts.values {
			weights = append(weights, float64(values[lane]))
		}
	}
	return weights
}

// addShift widens a patch's radius to hold its morphed vertices.
func (m *morpher) addShift(radius *lanes.Floats, patch *surface.Patch) {
	if m.part != nil {
		for lane, reach := range m.part.shifts.reach(patch) {
			radius[lane] += float32(reach)
		}
	}
}

// addSlip raises a patch's bound by the most that its vertices slip.
func (m *morpher) addSlip(bound *lanes.Floats, patch *surface.Patch) {
	if m.part != nil && m.part.slips.nonzero {
		for lane, reach := range m.part.slips.reach(patch) {
			bound[lane] += float32(reach) * m.scale[lane]
		}
	}
}

// addMorphs completes the errors of a patch's vertices.
func (m *morpher) addMorphs(errors []lanes.Vec3, patch *surface.Patch) {
	if m.part == nil {
		return
	}
	var shift, slip lanes.Vec3
	var scratch [8]surface.Share
	for i, v := range patch.Vertices {
		offsets := m.part.Offsets(int(v))
		if len(offsets) == 0 {
			continue
		}
		shares := m.part.AppendShares(scratch[:0], int(v))
		lanes.Morph(&shift, m.part.shifts.values, offsets)
		for _, share := range shares {
			lanes.AddTurned(&errors[i], &m.part.joints[share.Joint].gap, &shift, float32(share.Weight))
		}
		if m.part.slips.nonzero {
			lanes.Morph(&slip, m.part.slips.values, offsets)
			for _, share := range shares {
				lanes.AddTurned(&errors[i], &m.part.joints[share.Joint].world, &slip, float32(share.Weight))
			}
		}
	}
}
