package neutral

import (
	"slices"

	"sinew/solver/anim"
)

// Deform appends a part's vertices in world space, morphed and skinned on the CPU.
// Weights is a pose's morph weights, for all nodes.
func (m *Model) Deform(dst []anim.Vec3, part *Part, world []anim.Affine, weights []float64) []anim.Vec3 {
	joints, binds := binding(part, m.Skins)
	palette := make([]anim.Affine, len(joints))
	for i, joint := range joints {
		palette[i] = world[joint].Mul(binds[i])
	}
	first, end := m.Skeleton.MorphRange(part.Node)
	dst = slices.Grow(dst, part.Vertices())
	for v := range part.Vertices() {
		p := Vec3At(part.Positions, v)
		for i, weight := range weights[first:end] {
			if weight != 0 && i < len(part.Morphs) && part.Morphs[i].Positions != nil {
				p = p.AddScaled(Vec3At(part.Morphs[i].Positions, v), weight)
			}
		}
		if part.Skin < 0 {
			dst = append(dst, palette[0].Point(p))
			continue
		}
		var skinned anim.Vec3
		for i := v * part.Influences; i < (v+1)*part.Influences; i++ {
			if weight := part.Weights[i]; weight != 0 {
				skinned = skinned.AddScaled(palette[part.Joints[i]].Point(p), float64(weight))
			}
		}
		dst = append(dst, skinned)
	}
	return dst
}

// Bounds returns the box around the character in the rest pose: around its vertices, or its nodes if
// there is no mesh. Scenery and hidden parts are left out.
func (m *Model) Bounds() anim.Box {
	box, world, weights := anim.EmptyBox(), m.Skeleton.RestWorld(), m.Skeleton.RestPose().Weights
	var points []anim.Vec3
	for i := range m.Parts {
		if m.Parts[i].Scenery || m.Parts[i].Hidden {
			continue
		}
		points = m.Deform(points[:0], &m.Parts[i], world, weights)
		for _, p := range points {
			box = box.With(p)
		}
	}
	if box.Empty() {
		for i := range world {
			if !m.Skeleton.Nodes[i].Scenery {
				box = box.With(world[i].T)
			}
		}
	}
	return box
}
