package gltf

import (
	"fmt"
	"math"
	"slices"
	"unsafe"

	"sinew/assets/gltf/internal/document"
	"sinew/assets/gltf/internal/jsontree"
	"sinew/assets/modelfile"
	"sinew/assets/neutral"
	"sinew/solver/anim"
)

func (l *loader) readNodes() ([]anim.Node, error) {
	list := slices.Clone(l.doc.Root.Get("nodes").Items())
	nodes := slices.Repeat([]anim.Node{{Parent: -1}}, len(list))
	for i, json := range list {
		n := &nodes[i]
		n.Name, n.Mesh = json.Get("name").Text(), json.Get("mesh").Exists()
		mesh := l.doc.Root.Get("meshes").At(json.Get("mesh").IntOr(-1))
		n.Morphs = restMorphs(json, mesh)
		err := l.file.Spend(mesh.Get("primitives").Len()+len(n.Morphs)/4, modelfile.ObjectBytes)
		if err != nil {
			return nil, err
		}
		if n.Rest, err = l.readRest(i, &list[i]); err != nil {
			return nil, fmt.Errorf("%s: %w", describe(l.doc.Root, "nodes", i), err)
		}
		for _, child := range json.Get("children").Items() {
			c := &nodes[child.IntOr(0)]
			if c.Parent >= 0 && c.Parent != i {
				return nil, fmt.Errorf("%s is a child of both node %d and node %d, and may have only one parent; "+
					"export it again",
					describe(l.doc.Root, "nodes", child.IntOr(0)), c.Parent, i)
			}
			c.Parent = i
		}
	}
	l.doc.Root = l.doc.Root.With("nodes", jsontree.Array(list...))
	return nodes, nil
}

// readRest reads a node's transform, and repairs its JSON.
func (l *loader) readRest(index int, json *jsontree.Value) (anim.Transform, error) {
	t, q, s := [3]float64{}, [4]float64{3: 1}, [3]float64{1, 1, 1}
	var matrix [16]float64
	for _, field := range [...]struct {
		key string
		dst []float64
	}{{"translation", t[:]}, {"rotation", q[:]}, {"scale", s[:]}, {"matrix", matrix[:]}} {
		if value := json.Get(field.key); value.Exists() &&
			(!value.Floats(field.dst) || slices.ContainsFunc(field.dst, neutral.TooLarge)) {
			return anim.Transform{}, fmt.Errorf("its %s should be %d finite numbers; export it again", field.key,
				len(field.dst))
		}
	}
	if json.Get("matrix").Exists() {
		m := affine(matrix[:])
		rest := m.Decompose()
		if sheared(m, rest) {
			l.model.Warn("The matrix of %s has shear, which glTF does not allow; it is shown without.",
				describe(l.doc.Root, "nodes", index))
		}
		return rest, nil
	}
	rotation := anim.Quat{X: q[0], Y: q[1], Z: q[2], W: q[3]}
	if math.Abs(math.Sqrt(rotation.Dot(rotation))-1) > neutral.UnitSlack {
		l.model.Warn("The rotation of %s was not of length 1, and was normalised.",
			describe(l.doc.Root, "nodes", index))
		*json = json.With("rotation", quatJSON(rotation.Unit()))
	}
	return anim.Transform{Translation: anim.VecOf(t), Rotation: rotation.Unit(), Scale: anim.VecOf(s)}, nil
}

// sheared reports whether a transform fails to stand for the matrix it was decomposed from.
func sheared(m anim.Affine, t anim.Transform) bool {
	const slack = 1e-4
	n := t.Affine()
	return m.X.Dist(n.X) > slack*m.X.Len() || m.Y.Dist(n.Y) > slack*m.Y.Len() || m.Z.Dist(n.Z) > slack*m.Z.Len()
}

// affine reads a column-major 4×4 matrix.
func affine[F float32 | float64](m []F) anim.Affine {
	column := func(i int) anim.Vec3 { return anim.Vec3{X: float64(m[i]), Y: float64(m[i+1]), Z: float64(m[i+2])} }
	return anim.Affine{X: column(0), Y: column(4), Z: column(8), T: column(12)}
}

func restMorphs(node, mesh jsontree.Value) []float64 {
	count := 0
	for _, primitive := range mesh.Get("primitives").Items() {
		count = max(count, primitive.Get("targets").Len())
	}
	if count == 0 {
		return nil
	}
	given := node.Get("weights")
	if !given.Exists() {
		given = mesh.Get("weights")
	}
	weights := make([]float64, count)
	for i := range weights {
		if weight := given.At(i).FloatOr(0); !neutral.TooLarge(weight) {
			weights[i] = weight
		}
	}
	return weights
}

func (l *loader) readSkins([]anim.Node) error {
	for i, json := range l.doc.Root.Get("skins").Items() {
		skin, err := l.readSkin(json)
		if err != nil {
			return fmt.Errorf("%s: %w", describe(l.doc.Root, "skins", i), err)
		}
		l.model.Skins = append(l.model.Skins, skin)
	}
	return nil
}

func (l *loader) readSkin(json jsontree.Value) (neutral.Skin, error) {
	joints := json.Get("joints").Items()
	if err := l.file.Spend(len(joints), int(unsafe.Sizeof(anim.Affine{}))); err != nil {
		return neutral.Skin{}, err
	}
	skin := neutral.Skin{
		Joints: make([]int, len(joints)), InverseBind: slices.Repeat([]anim.Affine{anim.IdentityAffine()}, len(joints)),
	}
	for i, joint := range joints {
		skin.Joints[i] = joint.IntOr(0)
	}
	binds := json.Get("inverseBindMatrices")
	if !binds.Exists() {
		return skin, nil
	}
	matrices, err := l.read(binds, document.Mat4)
	if err != nil {
		return neutral.Skin{}, err
	}
	skin.InverseBind = skin.InverseBind[:min(len(joints), len(matrices)/16)]
	for i := range skin.InverseBind {
		skin.InverseBind[i] = affine(matrices[16*i:])
	}
	return skin, nil
}

// markHidden flags the parts outside the file's scene, unless that would be all of them.
func (l *loader) markHidden(nodes []anim.Node) {
	root := l.doc.Root
	shown := make([]bool, len(nodes))
	pending := slices.Clone(root.Get("scenes").At(root.Get("scene").IntOr(0)).Get("nodes").Items())
	for len(pending) > 0 {
		i := pending[len(pending)-1].IntOr(0)
		pending = pending[:len(pending)-1]
		json := root.Get("nodes").At(i)
		visible := json.Get("extensions").Get("KHR_node_visibility").Get("visible")
		if !shown[i] && (!visible.Exists() || visible.Bool()) {
			shown[i] = true
			pending = append(pending, json.Get("children").Items()...)
		}
	}
	if slices.ContainsFunc(l.model.Parts, func(part neutral.Part) bool { return shown[part.Node] }) {
		for i := range l.model.Parts {
			l.model.Parts[i].Hidden = !shown[l.model.Parts[i].Node]
		}
	}
}
