package mesh

import (
	"cmp"
	"math"
	"slices"

	"sinew/assets/fbx/internal/graph"
	"sinew/assets/fbx/internal/syntax"
	"sinew/solver/anim"
)

// Bone is a node that moves a skin.
type Bone struct {
	// Node is nil for the mesh's own node, which carries the vertices that have no weights.
	Node *graph.Object
	// InverseBind goes from the mesh's node to the bone, in the file's units.
	InverseBind anim.Affine
}

type influence struct {
	joint  uint16
	weight float64
}

// addSkin gives the primitives their weights, and returns their bones.
func (r *reader) addSkin(primitives []*Primitive) []Bone {
	skins := r.geometry.Inputs("Deformer", "Skin")
	if len(skins) == 0 {
		return nil
	}
	if len(skins) > 1 {
		r.Warn("Mesh %.80q has several skins, and only the first moves it.", r.name)
	}
	bones, byPoint := r.readClusters(skins[0])
	if !slices.ContainsFunc(byPoint, func(list []influence) bool { return list != nil }) {
		return nil
	}
	r.warnOfDualQuaternions(skins[0])
	for _, list := range byPoint {
		normalise(list)
	}
	unweighted, someUnweighted := []influence{{uint16(len(bones)), 1}}, false
	for _, p := range primitives {
		for _, v := range p.vertices {
			if byPoint[v.point] == nil {
				byPoint[v.point], someUnweighted = unweighted, true
			}
			p.Influences = max(p.Influences, (len(byPoint[v.point])+3)/4*4)
		}
		r.fillWeights(p, byPoint)
	}
	if someUnweighted {
		bones = append(bones, Bone{InverseBind: anim.IdentityAffine()})
	}
	return bones
}

func (r *reader) warnOfDualQuaternions(skin *graph.Object) {
	kind := skin.Child("SkinningType").Value(0).Text()
	shares := syntax.Numbers[float64](r.File, skin.Child("BlendWeights"))
	blended := kind == "Blend" && slices.ContainsFunc(shares, func(share float64) bool { return share > 0 })
	if kind == "DualQuaternion" || blended {
		r.Warn("Mesh %.80q uses dual-quaternion skinning. It is skinned linearly here, as in game engines, "+
			"so twisted joints look thinner.", r.name)
	}
}

func (r *reader) readClusters(skin *graph.Object) (bones []Bone, byPoint [][]influence) {
	const influenceCost, boneCost = 32, 256
	const usual = 4 // influences on a point, which need no allocation of their own
	if !r.Spend(len(r.points), usual*influenceCost/2) {
		return nil, nil
	}
	byPoint = make([][]influence, len(r.points))
	room := make([]influence, usual*len(r.points))
	joints := map[*graph.Object]uint16{} // a bone can have several clusters
	for _, cluster := range skin.Inputs("Deformer", "Cluster") {
		nodes := cluster.Inputs("Model", "")
		points := syntax.Numbers[int32](r.File, cluster.Child("Indexes"))
		weights := syntax.Numbers[float64](r.File, cluster.Child("Weights"))
		if len(points) != len(weights) || len(bones) == math.MaxUint16 {
			r.Damaged("the skin of mesh %.80q misstates its weights at %.80q", r.name, cluster.Name)
		}
		if !r.Spend(len(points), influenceCost) || !r.Spend(1, boneCost) {
			return nil, nil
		}
		inverseBind, bound := r.inverseBind(cluster)
		if len(nodes) == 0 || !bound {
			if len(points) > 0 {
				r.Warn("The weights %.80q of mesh %.80q have no bone or bind pose, and are left out.", cluster.Name,
					r.name)
			}
			continue
		}
		joint, seen := joints[nodes[0]]
		if !seen {
			joint = uint16(len(bones))
			joints[nodes[0]], bones = joint, append(bones, Bone{nodes[0], inverseBind})
		}
		for i, point := range points {
			if point >= 0 && int(point) < len(byPoint) && weights[i] > minWeight && weights[i] <= math.MaxFloat32 {
				if byPoint[point] == nil {
					byPoint[point] = room[usual*int(point):][:0:usual]
				}
				byPoint[point] = append(byPoint[point], influence{joint, weights[i]})
			}
		}
	}
	for point, list := range byPoint {
		byPoint[point] = mergeRepeats(list)
	}
	return bones, byPoint
}

// minWeight is what exporters' rounding leaves where there should be no weight.
const minWeight = 1e-9

// inverseBind reads a cluster's Transform, which in the file, unlike in Autodesk's SDK, is relative to the bone.
func (r *reader) inverseBind(cluster *graph.Object) (anim.Affine, bool) {
	matrix, ok := r.matrix(cluster.Child("Transform"))
	if ok {
		return matrix, true
	}
	link, ok := r.matrix(cluster.Child("TransformLink"))
	inverse, _ := link.Inverse()
	return inverse, ok
}

func (r *reader) matrix(record *syntax.Record) (anim.Affine, bool) {
	n := syntax.Numbers[float64](r.File, record)
	if len(n) != 16 {
		return anim.Affine{}, false
	}
	m := anim.Affine{X: vec3(n), Y: vec3(n[4:]), Z: vec3(n[8:]), T: vec3(n[12:])}
	return m, finite(m.X) && finite(m.Y) && finite(m.Z) && finite(m.T)
}

func mergeRepeats(list []influence) []influence {
	slices.SortFunc(list, func(a, b influence) int { return int(a.joint) - int(b.joint) })
	merged := list[:0]
	for _, in := range list {
		last := len(merged) - 1
		if last >= 0 && merged[last].joint == in.joint {
			merged[last].weight += in.weight
		} else {
			merged = append(merged, in)
		}
	}
	return merged
}

// normalise makes the weights sum to 1, largest first.
func normalise(list []influence) {
	slices.SortStableFunc(list, func(a, b influence) int { return cmp.Compare(b.weight, a.weight) })
	total := 0.0
	for _, in := range list {
		total += in.weight
	}
	for i := range list {
		list[i].weight /= total
	}
}

func (r *reader) fillWeights(p *Primitive, byPoint [][]influence) {
	const slotCost = 6
	if !r.Spend(len(p.vertices), slotCost*p.Influences) {
		return
	}
	p.Joints, p.Weights = make([]uint16, len(p.vertices)*p.Influences), make([]float32, len(p.vertices)*p.Influences)
	for v := range p.vertices {
		for i, in := range byPoint[p.vertices[v].point] {
			p.Joints[v*p.Influences+i], p.Weights[v*p.Influences+i] = in.joint, float32(in.weight)
		}
	}
}
