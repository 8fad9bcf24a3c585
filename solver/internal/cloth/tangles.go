package cloth

import (
	"math"

	"sinew/solver/anim"
	"sinew/solver/internal/physics"
)

// A limb that has been forced through a sheet would be held there by contacts from both sides. So
// while a shape is deep in the cloth, only the contacts that put it back on its own side count.

// A shape counts as tangled for tangleMemory seconds after a sample was in it by tangleDepth of its radius.
const tangleMemory, tangleDepth = 0.2, 0.2

// findOutsides notes which way each bone of a sheet faces: away from what carries it.
func (m *Mesh) findOutsides(axis anim.Vec3) {
	for i := range m.bones {
		b, frame := &m.bones[i], &m.restFrames[i]
		normal := m.restTail(b.right).Sub(m.restTail(b.left)).Cross(frame.X).Unit()
		if normal.Dot(m.restTail(i).Sub(axis).Reject(anim.Vec3{Y: 1})) < 0 {
			normal = normal.Scale(-1)
		}
		b.outside = inFrame(frame, normal)
	}
}

// findSide returns 1 for a shape that is inside the sheet at rest, as legs are in a skirt, and -1 for one outside.
func (p *Part) findSide(skeleton *anim.Skeleton, o *physics.Obstacle, carrier int) (side float64) {
	if o.Plane || o.Inside || !p.IsSheet() {
		return 0
	}
	// An arm comes down from above a skirt, even if its hand rests under the hem.
	const above = 0.15 // meters
	for node := carrier; node >= 0; node = skeleton.Nodes[node].Parent {
		if skeleton.RestWorld()[node].T.Y > p.Height()+above*p.Meter && !skeleton.Below(p.nodes[0], node) {
			return -1
		}
	}
	nearest := math.Inf(1)
	for _, s := range p.samples {
		if distance, normal, _ := o.Distance(s.rest); distance < nearest {
			nearest, side = distance, normal.Dot(p.restFrames[s.bone].Vector(p.bones[s.bone].outside))
		}
	}
	return math.Copysign(1, side+0.3) // what is past the hem came from inside
}

// letsThrough notes whether a touch shows its shape to be tangled, and reports whether it is to be ignored.
func (s *simulator) letsThrough(shape, bone int, t *touch, radius float64) bool {
	if s.sides[shape] == 0 {
		return false
	}
	if t.stale > s.tuned[bone].Thickness+tangleDepth*radius {
		s.tangled[shape] = tangleMemory
	}
	// A hand from outside never hooks the sheet and draws it away.
	oneSided := s.tangled[shape] > 0 || s.sides[shape] < 0
	return oneSided && s.sides[shape]*t.normal.Dot(s.frames[bone].Vector(s.bones[bone].outside)) < 0
}
