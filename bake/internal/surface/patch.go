package surface

import (
	"math"
	"slices"

	"sinew/bake/internal/lanes"
	"sinew/solver/anim"
)

// LeafSize is the most vertices that a patch holds without being split.
const LeafSize = 24

// Patch is some vertices within a ball. Its matrices are numbered by node.
type Patch struct {
	// Radius is in the mesh's own space, before morphing.
	Radius float32
	Shares []lanes.Share
	// Reach has, for each morph target that moves any of the vertices, the most that it does along each axis.
	Reach []lanes.Offset
	// Halves divides a large patch. A small one lists its Vertices instead, and their Anchors.
	Halves   [2]*Patch
	Vertices []int32
	Anchors  []lanes.Anchor
}

// IsLeaf reports whether it lists its vertices.
func (p *Patch) IsLeaf() bool { return p.Halves[0] == nil }

// Each visits every vertex of the patch.
func (p *Patch) Each(visit func(vertex int)) {
	if !p.IsLeaf() {
		p.Halves[0].Each(visit)
		p.Halves[1].Each(visit)
	}
	for _, v := range p.Vertices {
		visit(int(v))
	}
}

func originPatch(node int) *Patch {
	return &Patch{
		Shares:   []lanes.Share{{Matrix: int32(node), Weight: 1}},
		Vertices: []int32{0}, Anchors: PointOn(node, anim.Vec3{}).AppendTo(nil),
	}
}

// weightRange is the least and the most weight that a joint has on some vertices.
type weightRange struct {
	joint       int
	least, most float64
}

// builder makes the patches of one part.
type builder struct {
	*Part
	// scales has the stretch of each joint's inverse bind.
	scales []float32
	// reach has a place for each morph target, and is all zero between uses.
	reach [][3]float32
	point Point
}

func newBuilder(p *Part) *builder {
	b := &builder{Part: p, reach: make([][3]float32, len(p.Morphs))}
	for i := range p.Binding.InverseBind {
		b.scales = append(b.scales, float32(Stretch(&p.Binding.InverseBind[i])))
	}
	return b
}

// patch builds the tree over some vertices, which it reorders.
func (b *builder) patch(vertices []int32) (*Patch, []weightRange) {
	box := b.box(vertices)
	center, square := box.Center(), 0.0
	for _, v := range vertices {
		if away := Vec3(b.Positions, int(v)).Sub(center); away.Dot(away) > square {
			square = away.Dot(away)
		}
	}
	patch := &Patch{Radius: float32(math.Sqrt(square))}
	var ranges []weightRange
	if len(vertices) > LeafSize {
		ranges = b.divide(patch, vertices, box)
	} else {
		ranges = b.list(patch, vertices)
	}
	patch.Shares = make([]lanes.Share, len(ranges))
	for i, r := range ranges {
		patch.Shares[i] = lanes.Share{
			Center: lanes.Narrow(b.Binding.InverseBind[r.joint].Point(center)), Scale: b.scales[r.joint],
			Matrix: int32(b.Binding.Joints[r.joint]),
			Weight: float32((r.most + r.least) / 2), Spread: float32((r.most - r.least) / 2),
		}
	}
	return patch, ranges
}

func (b *builder) box(vertices []int32) anim.Box {
	low := [3]float32(b.Positions[3*vertices[0]:])
	high := low
	for _, v := range vertices {
		for axis, x := range [3]float32(b.Positions[3*v:]) {
			low[axis], high[axis] = min(low[axis], x), max(high[axis], x)
		}
	}
	return anim.Box{Min: Vec3(low[:], 0), Max: Vec3(high[:], 0)}
}

// divide gives a patch its halves.
func (b *builder) divide(patch *Patch, vertices []int32, box anim.Box) []weightRange {
	middle := b.split(vertices, box)
	first, ranges := b.patch(vertices[:middle])
	second, others := b.patch(vertices[middle:])
	patch.Halves = [2]*Patch{first, second}
	b.widenReach(first.Reach)
	b.widenReach(second.Reach)
	patch.Reach = b.takeReach()
	return merged(ranges, others)
}

// list gives a patch its vertices.
func (b *builder) list(patch *Patch, vertices []int32) (ranges []weightRange) {
	var shares [8]Share
	var own [8]weightRange
	var anchors [4 * LeafSize]lanes.Anchor
	listed := anchors[:0]
	patch.Vertices = vertices[:0]
	for _, v := range vertices {
		// Seams and flat shading repeat a vertex several times.
		if slices.ContainsFunc(patch.Vertices, func(w int32) bool { return b.alike(int(v), int(w)) }) {
			continue
		}
		weights := own[:0]
		for _, share := range b.AppendShares(shares[:0], int(v)) {
			weights = append(weights, weightRange{share.Joint, share.Weight, share.Weight})
		}
		if len(patch.Vertices) == 0 {
			ranges = append(ranges, weights...)
		}
		patch.Vertices, ranges = append(patch.Vertices, v), merged(ranges, weights)
		b.point = b.appendPoint(b.point[:0], int(v), Vec3(b.Positions, int(v)))
		listed = b.point.AppendTo(listed)
		b.widenReach(b.Offsets(int(v)))
	}
	patch.Anchors, patch.Reach = slices.Clone(listed), b.takeReach()
	return ranges
}

func indexOf(ranges []weightRange, joint int) int {
	return slices.IndexFunc(ranges, func(r weightRange) bool { return r.joint == joint })
}

// merged widens some ranges to hold others. A joint that one side lacks has no weight there.
func merged(ranges, others []weightRange) []weightRange {
	for i := range ranges {
		var other weightRange
		if j := indexOf(others, ranges[i].joint); j >= 0 {
			other = others[j]
		}
		ranges[i].least, ranges[i].most = min(ranges[i].least, other.least), max(ranges[i].most, other.most)
	}
	for _, other := range others {
		if indexOf(ranges, other.joint) < 0 {
			ranges = append(ranges, weightRange{other.joint, min(0, other.least), max(0, other.most)})
		}
	}
	return ranges
}

func (b *builder) widenReach(offsets []lanes.Offset) {
	for _, offset := range offsets {
		for axis, by := range offset.By {
			b.reach[offset.Target][axis] = max(b.reach[offset.Target][axis], by, -by)
		}
	}
}

func (b *builder) takeReach() (reach []lanes.Offset) {
	for target, by := range b.reach {
		if by != [3]float32{} {
			reach = append(reach, lanes.Offset{By: by, Target: int32(target)})
		}
	}
	clear(b.reach)
	return reach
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
		slices.Equal(p.Weights[v*n:(v+1)*n], p.Weights[w*n:(w+1)*n]) && slices.Equal(p.Offsets(v), p.Offsets(w))
}
