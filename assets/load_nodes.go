package assets

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"sinew/assets/gltf"
	"sinew/assets/internal/jsontree"
	"sinew/solver/anim"
)

// unitSlack is how far a quaternion's length may be from 1 by rounding alone.
const unitSlack = 1e-3

func (l *loader) readNodes() ([]anim.Node, error) {
	list := slices.Clone(l.doc.Root.Get("nodes").Items())
	nodes := slices.Repeat([]anim.Node{{Parent: -1}}, len(list))
	for i, json := range list {
		n := &nodes[i]
		n.Name, n.Mesh = json.Get("name").Text(), json.Get("mesh").Exists()
		n.Morphs = restMorphs(json, l.doc.Root.Get("meshes").At(json.Get("mesh").IntOr(-1)))
		var err error
		if n.Rest, err = l.readRest(i, &list[i]); err != nil {
			return nil, fmt.Errorf("%s: %w", describe(l.doc.Root, "nodes", i), err)
		}
		for _, child := range json.Get("children").Items() {
			c := &nodes[child.IntOr(0)]
			if c.Parent >= 0 && c.Parent != i {
				return nil, fmt.Errorf("%s is a child of both node %d and node %d, and may have only one parent; export it again",
					describe(l.doc.Root, "nodes", child.IntOr(0)), c.Parent, i)
			}
			c.Parent = i
		}
	}
	if len(nodes) == 0 {
		return nil, errors.New("it has no nodes, so there is nothing to animate; export it again with its objects selected")
	}
	l.doc.Root = l.doc.Root.With("nodes", jsontree.Array(list...))
	return nodes, nil
}

// readRest reads a node's transform, and mends its JSON.
func (l *loader) readRest(index int, json *jsontree.Value) (anim.Transform, error) {
	t, q, s := [3]float64{}, [4]float64{3: 1}, [3]float64{1, 1, 1}
	var matrix [16]float64
	for _, field := range [...]struct {
		key string
		dst []float64
	}{{"translation", t[:]}, {"rotation", q[:]}, {"scale", s[:]}, {"matrix", matrix[:]}} {
		if value := json.Get(field.key); value.Exists() && (!value.Floats(field.dst) || slices.ContainsFunc(field.dst, tooLarge)) {
			return anim.Transform{}, fmt.Errorf("its %s should be %d finite numbers; export it again", field.key, len(field.dst))
		}
	}
	if json.Get("matrix").Exists() {
		m := affine(matrix[:])
		rest := m.Decompose()
		if sheared(m, rest) {
			l.warn("The matrix of %s has shear, which glTF does not allow; it is shown without.", describe(l.doc.Root, "nodes", index))
		}
		return rest, nil
	}
	rotation := anim.Quat{X: q[0], Y: q[1], Z: q[2], W: q[3]}
	if math.Abs(math.Sqrt(rotation.Dot(rotation))-1) > unitSlack {
		l.warn("The rotation of %s was not of length 1, and was normalised.", describe(l.doc.Root, "nodes", index))
		*json = json.With("rotation", quatJSON(rotation.Unit()))
	}
	return anim.Transform{Translation: anim.VecOf(t), Rotation: rotation.Unit(), Scale: anim.VecOf(s)}, nil
}

// tooLarge reports whether a number is beyond the float32 in which players hold it.
func tooLarge(x float64) bool { return !(math.Abs(x) <= math.MaxFloat32) }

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
		if weight := given.At(i).FloatOr(0); !tooLarge(weight) {
			weights[i] = weight
		}
	}
	return weights
}

func (l *loader) readSkins(nodes []anim.Node) error {
	for i, json := range l.doc.Root.Get("skins").Items() {
		skin, err := l.readSkin(json)
		if err != nil {
			return fmt.Errorf("%s: %w", describe(l.doc.Root, "skins", i), err)
		}
		for _, joint := range skin.Joints {
			nodes[joint].Joint = true
		}
		l.model.Skins = append(l.model.Skins, skin)
	}
	return nil
}

func (l *loader) readSkin(json jsontree.Value) (Skin, error) {
	joints := json.Get("joints").Items()
	skin := Skin{make([]int, len(joints)), slices.Repeat([]anim.Affine{anim.IdentityAffine()}, len(joints))}
	for i, joint := range joints {
		skin.Joints[i] = joint.IntOr(0)
	}
	binds := json.Get("inverseBindMatrices")
	if !binds.Exists() {
		return skin, nil
	}
	matrices, err := l.readFinite(binds, gltf.Mat4)
	if err != nil {
		return Skin{}, err
	}
	for i := range joints {
		skin.InverseBind[i] = affine(matrices[16*i:])
	}
	return skin, nil
}

func (l *loader) makeSkeleton(nodes []anim.Node) error {
	l.markHidden(nodes)
	if err := l.model.measureSkeleton(nodes); err != nil {
		return err
	}
	world := l.model.Skeleton.RestWorld()
	for _, i := range l.model.Skeleton.Order() {
		if tooLarge(world[i].Scale().Len() + world[i].T.Len()) {
			return fmt.Errorf("%s is too large or too far away to compute with; check its scale and its parents'", describe(l.doc.Root, "nodes", i))
		}
	}
	if l.model.markScenery(nodes) { // which took a skeleton to find, and changes its size
		return l.model.measureSkeleton(nodes)
	}
	return nil
}

// measureSkeleton makes the skeleton from a copy of the nodes.
func (m *Model) measureSkeleton(nodes []anim.Node) (err error) {
	nodes = slices.Clone(nodes)
	summariseSkin(nodes, m.Parts, m.Skins)
	m.Skeleton, err = anim.NewSkeleton(nodes)
	return err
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
	if slices.ContainsFunc(l.model.Parts, func(part Part) bool { return shown[part.Node] }) {
		for i := range l.model.Parts {
			l.model.Parts[i].Hidden = !shown[l.model.Parts[i].Node]
		}
	}
}
