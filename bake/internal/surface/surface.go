// Package surface sorts a model's vertices by bone and by place, so that those which cannot
// matter to a measurement are passed over together.
package surface

import (
	"slices"

	"sinew/assets/neutral"
	"sinew/solver/anim"
)

// leafSize is the most vertices that a patch holds without being split.
const leafSize = 24

// Surface is a model's vertices. It is read-only, so any goroutine may use it.
type Surface struct {
	Model *neutral.Model
	Parts []Part
}

// Part is one part of the model.
type Part struct {
	*neutral.Part
	// Binding maps the joints of its vertices to nodes. A rigid part has one: its own node.
	Binding neutral.Skin
	// Groups has a patch for each joint that has the largest share of some vertex.
	Groups []Group
	// MorphReach is the farthest that each morph target moves a vertex.
	MorphReach []float64
}

// Group is the vertices that belong mostly to one node.
type Group struct {
	Node int
	*Patch
}

// Patch is some vertices within a ball, in the mesh's own space.
type Patch struct {
	Center anim.Vec3
	Radius float64
	// Shares has the largest weight that each joint has on any of the vertices.
	Shares []Share
	// Morphed is set if a morph target moves any of the vertices.
	Morphed bool
	// Halves divides a large patch. A small one lists its Vertices instead.
	Halves   []*Patch
	Vertices []int32
}

// Share is a joint's weight.
type Share struct {
	Joint  int
	Weight float64
}

// New sorts a model's vertices.
func New(model *neutral.Model) *Surface {
	s := &Surface{Model: model}
	for i := range model.Parts {
		if part := NewPart(model, i); part.Vertices() > 0 {
			part.group(part.measureMorphs())
			s.Parts = append(s.Parts, *part)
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

// measureMorphs fills in MorphReach, and marks the vertices that any target moves.
func (p *Part) measureMorphs() []bool {
	morphed := make([]bool, p.Vertices())
	for _, morph := range p.Morphs {
		reach := 0.0
		for v := range len(morph.Positions) / 3 {
			if offset := Vec3(morph.Positions, v); offset != (anim.Vec3{}) {
				reach, morphed[v] = max(reach, offset.Len()), true
			}
		}
		p.MorphReach = append(p.MorphReach, reach)
	}
	return morphed
}

func (p *Part) group(morphed []bool) {
	members := make([][]int32, len(p.Binding.Joints))
	for v := range p.Vertices() {
		joint := p.strongest(v)
		members[joint] = append(members[joint], int32(v))
	}
	for joint, vertices := range members {
		if len(vertices) > 0 {
			p.Groups = append(p.Groups, Group{p.Binding.Joints[joint], p.patch(vertices, morphed)})
		}
	}
}

// patch builds the tree over some vertices, which it reorders.
func (p *Part) patch(vertices []int32, morphed []bool) *Patch {
	box := anim.EmptyBox()
	for _, v := range vertices {
		box = box.With(Vec3(p.Positions, int(v)))
	}
	patch := &Patch{Center: box.Center(), Radius: box.Diagonal() / 2}
	if len(vertices) > leafSize {
		middle := p.split(vertices, box)
		patch.Halves = []*Patch{p.patch(vertices[:middle], morphed), p.patch(vertices[middle:], morphed)}
		for _, half := range patch.Halves {
			patch.include(half.Shares, half.Morphed)
		}
		return patch
	}
	patch.Vertices = vertices[:0]
	var scratch [8]Share
	for _, v := range vertices {
		// Seams and flat shading repeat a vertex several times.
		if !morphed[v] && slices.ContainsFunc(patch.Vertices, func(w int32) bool {
			return !morphed[w] && p.alike(int(v), int(w))
		}) {
			continue
		}
		patch.Vertices = append(patch.Vertices, v)
		patch.include(p.AppendShares(scratch[:0], int(v)), morphed[v])
	}
	return patch
}

// split parts vertices across the middle of the box's longest side, and returns where the second half starts.
func (p *Part) split(vertices []int32, box anim.Box) int {
	sides := box.Max.Sub(box.Min).Array()
	axis := slices.Index(sides[:], max(sides[0], sides[1], sides[2]))
	low := 0
	if axis >= 0 {
		middle := float32(box.Center().Array()[axis])
		for i, v := range vertices {
			if p.Positions[3*int(v)+axis] < middle {
				vertices[i], vertices[low] = vertices[low], v
				low++
			}
		}
	}
	if low == 0 || low == len(vertices) {
		return len(vertices) / 2
	}
	return low
}

func (p *Part) alike(v, w int) bool {
	n := p.Influences
	return [3]float32(p.Positions[3*v:]) == [3]float32(p.Positions[3*w:]) &&
		slices.Equal(p.Joints[v*n:(v+1)*n], p.Joints[w*n:(w+1)*n]) &&
		slices.Equal(p.Weights[v*n:(v+1)*n], p.Weights[w*n:(w+1)*n])
}

func (p *Patch) include(shares []Share, morphed bool) {
	p.Morphed = p.Morphed || morphed
	for _, share := range shares {
		if i := slices.IndexFunc(p.Shares, func(s Share) bool { return s.Joint == share.Joint }); i >= 0 {
			p.Shares[i].Weight = max(p.Shares[i].Weight, share.Weight)
		} else {
			p.Shares = append(p.Shares, share)
		}
	}
}

// Each visits every vertex of the patch.
func (p *Patch) Each(visit func(vertex int)) {
	for _, half := range p.Halves {
		half.Each(visit)
	}
	for _, v := range p.Vertices {
		visit(int(v))
	}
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

// MorphOffset returns how far morph weights move a vertex.
func (p *Part) MorphOffset(vertex int, weights []float64) anim.Vec3 {
	var offset anim.Vec3
	for i, weight := range weights[:min(len(weights), len(p.Morphs))] {
		if weight != 0 && p.Morphs[i].Positions != nil {
			offset = offset.AddScaled(Vec3(p.Morphs[i].Positions, vertex), weight)
		}
	}
	return offset
}

// Vec3 reads one vector from a flat array.
func Vec3(values []float32, index int) anim.Vec3 {
	v := values[3*index : 3*index+3]
	return anim.Vec3{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2])}
}
