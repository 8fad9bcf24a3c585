package cleanup

import (
	"math"

	"sinew/solver/anim"
	"sinew/solver/rig"
)

// lengthwise returns the way that a bone points on a frame, in its parent's space.
func (m *motion) lengthwise(node, frame int) anim.Vec3 {
	return m.channel(node, anim.Rotation).at(frame).Rotate(m.Skeleton.Nodes[node].Tail.Unit())
}

// findWindings finds joints that go all the way round, which no joint of a body can.
// Hips may spin, as may a robot's head, and arms may windmill.
func (f *finder) findWindings() {
	const longest, slack = 0.6, 75 * degree
	fast := f.perFrame(20)
	var faults []Fault
	for _, c := range f.searched {
		if c.Path != anim.Rotation || !f.anatomical[c.Node] || c.Node == f.Body.Hips || c.Node == f.Body.Head {
			continue
		}
		twist := func(step int) float64 { return c.velocity[step].Dot(f.lengthwise(c.Node, step)) }
		for _, sign := range []float64{1, -1} {
			for _, run := range runsOf(span{0, len(c.velocity) - 1}, func(i int) bool { return sign*twist(i) > fast }) {
				total := 0.0
				for i := run.first; i <= run.last; i++ {
					total += sign * twist(i)
				}
				if total < 2*math.Pi-slack || run.count() > f.framesIn(longest) {
					continue
				}
				frames := span{run.first + 1, run.last}
				f.explain(frames, c.Node)
				faults = append(faults, f.fault(Winding, c.Property, frames, total, rig.Unroll))
			}
		}
	}
	f.addTogether(faults)
}

// unroll gives a bone the twist that the frames on each side suggest, and leaves it pointing where it did.
func (m *motion) unroll(node int, frames span) {
	c, axis := m.channel(node, anim.Rotation), m.Skeleton.Nodes[node].Tail.Unit()
	bridge := c.bridge(frames)
	for frame := frames.first; frame <= frames.last; frame++ {
		expected := bridge(frame)
		c.set(frame, anim.Between(expected.Rotate(axis), c.at(frame).Rotate(axis)).Mul(expected))
	}
}
