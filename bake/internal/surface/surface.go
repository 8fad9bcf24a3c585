// Package surface sorts a model's vertices by bone and by place, so that those which cannot
// matter to a measurement are passed over together.
package surface

import (
	"slices"

	"sinew/assets/neutral"
	"sinew/bake/internal/lanes"
	"sinew/solver/anim"
)

// Surface is a model's vertices. It is read-only, so any goroutine may use it.
type Surface struct {
	Model *neutral.Model
	Parts []*Part
	// Groups has each node's origin, in the skeleton's order, and then the vertices of the parts.
	Groups []Group
}

// Part is one part of the model.
type Part struct {
	*neutral.Part
	// Binding maps the joints of its vertices to nodes. A rigid part has one: its own node.
	Binding neutral.Skin
	// MorphReach is the farthest that each morph target moves a vertex.
	MorphReach []float64
	// offsets has the targets that move each vertex, which are few of them all. ends divides it among the vertices.
	offsets []lanes.Offset
	ends    []int32
}

// Group is the vertices of a part that belong mostly to one node. One with no part is the node's origin.
type Group struct {
	Node int
	Part *Part
	*Patch
	// Joints lists those of the part that move it.
	Joints []int
}

// Share is a joint's weight.
type Share struct {
	Joint  int
	Weight float64
}

// New sorts a model's vertices.
func New(model *neutral.Model) *Surface {
	s := &Surface{Model: model}
	for _, node := range model.Skeleton.Order() {
		s.Groups = append(s.Groups, Group{Node: node, Patch: originPatch(node)})
	}
	for i := range model.Parts {
		if part := NewPart(model, i); part.Vertices() > 0 {
			part.gatherMorphs()
			s.Parts, s.Groups = append(s.Parts, part), append(s.Groups, part.groups()...)
		}
	}
	return s
}

// NewPart returns a part with its binding, and with its vertices not yet sorted.
func NewPart(model *neutral.Model, index int) *Part {
	source := &model.Parts[index]
	if source.Skin >= 0 {
		return &Part{Part: source, Binding: model.Skins[source.Skin]}
	}
	rigid := neutral.Skin{Joints: []int{source.Node}, InverseBind: []anim.Affine{anim.IdentityAffine()}}
	return &Part{Part: source, Binding: rigid}
}

// Owner returns the node that has the largest share of a vertex.
func (p *Part) Owner(vertex int) int { return p.Binding.Joints[p.strongest(vertex)] }

func (p *Part) strongest(vertex int) (joint int) {
	if p.Skin < 0 {
		return 0
	}
	weights := p.Weights[vertex*p.Influences : (vertex+1)*p.Influences]
	return int(p.Joints[vertex*p.Influences+slices.Index(weights, slices.Max(weights))])
}

// gatherMorphs fills in MorphReach, and each vertex's offsets.
func (p *Part) gatherMorphs() {
	if len(p.Morphs) == 0 {
		return
	}
	each := func(visit func(target, vertex int, by [3]float32)) {
		for target, morph := range p.Morphs {
			for v := range len(morph.Positions) / 3 {
				if by := [3]float32(morph.Positions[3*v:]); by != [3]float32{} {
					visit(target, v, by)
				}
			}
		}
	}
	p.MorphReach, p.ends = make([]float64, len(p.Morphs)), make([]int32, p.Vertices())
	each(func(_, vertex int, _ [3]float32) { p.ends[vertex]++ })
	total := int32(0)
	for v, count := range p.ends {
		p.ends[v], total = total, total+count
	}
	p.offsets = make([]lanes.Offset, total)
	each(func(target, vertex int, by [3]float32) {
		p.offsets[p.ends[vertex]] = lanes.Offset{By: by, Target: int32(target)}
		p.ends[vertex]++
		p.MorphReach[target] = max(p.MorphReach[target], Vec3(by[:], 0).Len())
	})
}

// Offsets returns the morph targets that move a vertex, in order.
func (p *Part) Offsets(vertex int) []lanes.Offset {
	switch {
	case p.ends == nil:
		return nil
	case vertex == 0:
		return p.offsets[:p.ends[0]]
	}
	return p.offsets[p.ends[vertex-1]:p.ends[vertex]]
}

func (p *Part) groups() (groups []Group) {
	members := make([][]int32, len(p.Binding.Joints))
	for v := range p.Vertices() {
		joint := p.strongest(v)
		members[joint] = append(members[joint], int32(v))
	}
	builder := newBuilder(p)
	for joint, vertices := range members {
		if len(vertices) == 0 {
			continue
		}
		patch, ranges := builder.patch(vertices)
		group := Group{Node: p.Binding.Joints[joint], Part: p, Patch: patch}
		for _, r := range ranges {
			group.Joints = append(group.Joints, r.joint)
		}
		groups = append(groups, group)
	}
	return groups
}

// AppendShares appends the joints that move a vertex.
func (p *Part) AppendShares(dst []Share, vertex int) []Share {
	if p.Skin < 0 {
		return append(dst, Share{0, 1})
	}
	for i := vertex * p.Influences; i < (vertex+1)*p.Influences; i++ {
		if p.Weights[i] != 0 {
			dst = append(dst, Share{int(p.Joints[i]), float64(p.Weights[i])})
		}
	}
	return dst
}

// Vec3 reads one vector from a flat array.
func Vec3(values []float32, index int) anim.Vec3 {
	v := values[3*index : 3*index+3]
	return anim.Vec3{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2])}
}
