package gltf

import (
	"cmp"
	"fmt"
	"sinew/assets/gltf/internal/document"
	"sinew/assets/gltf/internal/jsontree"
	"sinew/assets/neutral"
	"slices"
)

// WithFourInfluences returns the model with each vertex following only its four strongest joints.
func WithFourInfluences(m *neutral.Model) (*neutral.Model, neutral.NodeMap, error) {
	m, err := fromFile(m)
	if err != nil {
		return nil, nil, err
	}
	doc, err := animatedDocument(m, ownClips(m), false)
	if err != nil {
		return nil, nil, err
	}
	if err := reweight(m, doc, make([][]uint16, len(m.Skins)), 4); err != nil {
		return nil, nil, err
	}
	return derived(m, doc, neutral.SameNodes(m))
}

// reweight rewrites skinned meshes with their joints renumbered, and at most so many a vertex.
// Each skin has its own numbering, which is nil if it does not change.
func reweight(m *neutral.Model, doc *document.Document, slots [][]uint16, most int) error {
	meshes := slices.Clone(doc.Root.Get("meshes").Items())
	skinOf := map[int]int{}
	w := reweighter{doc, most, map[reweighted]*influences{}}
	for _, node := range doc.Root.Get("nodes").Items() {
		mesh, skin := node.Get("mesh").IntOr(-1), node.Get("skin").IntOr(-1)
		if mesh < 0 || skin < 0 {
			continue
		}
		if other, done := skinOf[mesh]; done {
			if !slices.Equal(slots[other], slots[skin]) {
				return fmt.Errorf("%s is shared by skins that would lose different joints; give each its own copy",
					describe(doc.Root, "meshes", mesh))
			}
			continue
		}
		skinOf[mesh] = skin
		meshes[mesh] = w.mesh(meshes[mesh], sourceOf(m).geometries[mesh], skin, slots[skin])
	}
	doc.Root = doc.Root.With("meshes", jsontree.Array(meshes...).OmitEmpty())
	return nil
}

type reweighter struct {
	doc  *document.Document
	most int
	done map[reweighted]*influences
}

// reweighted identifies vertices that several primitives may share.
type reweighted struct {
	joints *uint16
	skin   int
}

func (w *reweighter) mesh(
	json jsontree.Value, geometries []*neutral.Geometry, skin int, slots []uint16,
) jsontree.Value {
	primitives := slices.Clone(json.Get("primitives").Items())
	for i, g := range geometries {
		sets, _ := influenceSets(primitives[i].Get("attributes"))
		if len(sets) == 0 || slots == nil && 4*len(sets) <= w.most {
			continue
		}
		if g == nil || g.Influences == 0 {
			continue
		}
		key := reweighted{&g.Joints[0], skin}
		if w.done[key] == nil {
			w.done[key] = regroup(g, slots, w.most)
			w.done[key].write(w.doc)
		}
		primitives[i] = w.done[key].storeIn(w.doc.WithoutDraco(primitives[i]))
	}
	return json.With("primitives", jsontree.Array(primitives...))
}

type influence struct {
	joint  uint16
	weight float32
}

// regroup keeps each vertex's strongest influences, in as few sets as will hold them.
func regroup(g *neutral.Geometry, slots []uint16, most int) *influences {
	var scratch []influence
	needed := 4
	for v := 0; v < g.Vertices() && needed < min(most, g.Influences); v++ {
		scratch = strongest(scratch[:0], g, v, slots, most)
		needed = max(needed, (len(scratch)+3)/4*4)
	}
	in := &influences{
		perVertex: needed, joints: make([]uint16, needed*g.Vertices()), weights: make([]float32, needed*g.Vertices()),
	}
	for v := range g.Vertices() {
		scratch = strongest(scratch[:0], g, v, slots, most)
		sum := 0.0
		for i, kept := range scratch {
			in.joints[v*needed+i], in.weights[v*needed+i] = kept.joint, kept.weight
			sum += float64(kept.weight)
		}
		neutral.Normalize(in.weights[v*needed:][:needed], sum)
	}
	return in
}

// strongest appends a vertex's influences, renumbered and merged, largest first.
func strongest(dst []influence, g *neutral.Geometry, vertex int, slots []uint16, most int) []influence {
	for i := vertex * g.Influences; i < (vertex+1)*g.Influences; i++ {
		next := influence{g.Joints[i], g.Weights[i]}
		if slots != nil {
			next.joint = slots[next.joint]
		}
		same := slices.IndexFunc(dst, func(in influence) bool { return in.joint == next.joint })
		if same >= 0 {
			dst[same].weight += next.weight
		} else if next.weight > 0 {
			dst = append(dst, next)
		}
	}
	slices.SortStableFunc(dst, func(a, b influence) int { return cmp.Compare(b.weight, a.weight) })
	return dst[:min(len(dst), most)]
}
