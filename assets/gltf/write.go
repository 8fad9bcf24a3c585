package gltf

import (
	"errors"
	"sinew/assets/gltf/internal/document"
	"sinew/assets/gltf/internal/jsontree"
	"sinew/assets/neutral"
	"sinew/solver/anim"
	"slices"
)

// Build writes a model as a GLB from its fields alone, whatever file it came from. A node's parts
// become one mesh, so they share a skin. A skin may leave out its inverse binds, which then undo the
// rest pose, and a texture its transform.
func Build(m *neutral.Model) ([]byte, error) {
	fresh := *m
	fresh.Source = nil
	return Encode(&fresh, ownClips(m), neutral.EncodeOptions{Baked: m.Baked})
}

// writer writes into a document all that a model has and its source lacks.
type writer struct {
	doc        *document.Document
	model      *neutral.Model
	source     *source
	nodes      []jsontree.Value
	primitives map[*neutral.Geometry]jsontree.Value
	influences map[influenceArrays]*influences
	textures   []jsontree.Value
	samplers   []jsontree.Value
}

// documentOf returns a model as a document that may be edited. Its animations are the source's.
func documentOf(m *neutral.Model) (*document.Document, error) {
	if m.Skeleton == nil {
		return nil, errors.New("the model has no nodes")
	}
	w := &writer{
		doc: document.New("Sinew"), model: withInverseBinds(m), source: sourceOf(m),
		primitives: map[*neutral.Geometry]jsontree.Value{}, influences: map[influenceArrays]*influences{},
	}
	if w.source.doc != nil {
		w.doc = w.source.doc.Clone()
	}
	if err := w.check(); err != nil {
		return nil, err
	}
	if w.source.doc == nil {
		listEveryJoint(w.model)
	}
	w.writeNodes()
	if err := w.writeMeshes(); err != nil {
		return nil, err
	}
	w.writeSkins()
	w.set("nodes", jsontree.Array(w.nodes...))
	if w.source.doc == nil {
		w.writeMaterials()
		w.writeScene()
	}
	return w.doc, nil
}

// withInverseBinds returns a copy in which the skins that have none undo the rest pose.
func withInverseBinds(m *neutral.Model) *neutral.Model {
	bound, world := *m, m.Skeleton.RestWorld()
	bound.Skins = slices.Clone(m.Skins)
	for i, skin := range m.Skins {
		for _, joint := range skin.Joints {
			if skin.InverseBind == nil && joint >= 0 && joint < len(world) {
				inverse, _ := world[joint].Inverse()
				bound.Skins[i].InverseBind = append(bound.Skins[i].InverseBind, inverse)
			}
		}
	}
	return &bound
}

// listEveryJoint adds to a model's skins the joints that none lists, such as an FBX's bare root bone. Only a skin
// tells an engine that a glTF node is a bone.
func listEveryJoint(m *neutral.Model) {
	s := m.Skeleton
	listed, top := make([]bool, len(s.Nodes)), make([]int, len(s.Nodes))
	for _, node := range s.Order() {
		top[node] = node
		if parent := s.Nodes[node].Parent; parent >= 0 && s.Nodes[parent].Joint {
			top[node] = top[parent]
		}
	}
	skinOf := map[int]*neutral.Skin{} // by top joint
	for i := range slices.Backward(m.Skins) {
		for _, joint := range m.Skins[i].Joints {
			listed[joint], skinOf[top[joint]] = true, &m.Skins[i]
		}
	}
	for _, node := range s.Order() {
		if skin := skinOf[top[node]]; skin != nil && !listed[node] && s.Nodes[node].Joint {
			*skin = skin.WithJoint(s, node, 0)
		}
	}
}

// check refuses an edit that could be written only by losing some of the source.
func (w *writer) check() error {
	m, s := *w.model, w.source
	if s.doc != nil && s.matches(&m) {
		return nil
	}
	if len(m.Skeleton.Nodes) < len(s.nodes) || len(m.Skins) < len(s.skins) || len(m.Parts) < len(s.parts) ||
		s.doc != nil && len(m.Materials) != s.materials {
		return errors.New("a model from glTF must keep its nodes, skins, parts and materials, and can gain no material")
	}
	m.Clips = nil // those that are written are checked then
	return m.Validate(m.Skeleton.Nodes)
}

func (w *writer) set(key string, value jsontree.Value) {
	w.doc.Root = w.doc.Root.With(key, value.OmitEmpty())
}

func named(name string) jsontree.Value { return jsontree.String(name).As("name").If(name != "") }

func indexList(indices []int) jsontree.Value {
	return jsontree.ArrayOf(indices, jsontree.Int).OmitEmpty()
}

// writeNodes appends the new nodes, and gives the old their names, transforms and children.
func (w *writer) writeNodes() {
	skeleton, old := w.model.Skeleton, w.source.nodes
	w.nodes = make([]jsontree.Value, len(skeleton.Nodes))
	copy(w.nodes, w.doc.Root.Get("nodes").Items())
	var newRoots, parents []int
	for i, node := range skeleton.Nodes {
		added := i >= len(old)
		if added {
			w.nodes[i] = jsontree.Object()
		}
		if added || node.Name != old[i].Name {
			w.nodes[i] = w.nodes[i].With("name", named(node.Name))
		}
		if added || node.Rest != old[i].Rest {
			w.nodes[i] = withTransform(w.nodes[i], node.Rest)
		}
		if !added && node.Parent == old[i].Parent {
			continue
		}
		parents = append(parents, node.Parent)
		if !added {
			parents = append(parents, old[i].Parent)
		}
		if node.Parent < 0 {
			newRoots = append(newRoots, i)
		}
	}
	slices.Sort(parents)
	for _, parent := range slices.Compact(parents) {
		if parent >= 0 {
			w.nodes[parent] = w.nodes[parent].With("children", indexList(skeleton.Children(parent)))
		}
	}
	if len(parents) > 0 {
		w.writeRoots(newRoots)
	}
}

// writeRoots keeps the scenes to root nodes, and shows the new ones unless their meshes are hidden.
func (w *writer) writeRoots(newRoots []int) {
	if w.source.doc == nil {
		w.set("scene", jsontree.Int(0))
		w.set("scenes", jsontree.Array(jsontree.Object()))
	}
	hidden := map[int]bool{}
	for _, part := range w.model.Parts {
		hidden[part.Node] = hidden[part.Node] || part.Hidden
	}
	newRoots = slices.DeleteFunc(newRoots, func(node int) bool { return hidden[node] })
	scenes, top := slices.Clone(w.doc.Root.Get("scenes").Items()), neutral.Roots(w.model.Skeleton)
	for i, scene := range scenes {
		var roots []int
		for _, node := range scene.Get("nodes").Items() {
			roots = append(roots, top[node.IntOr(0)])
		}
		if i == w.doc.Root.Get("scene").IntOr(0) {
			roots = append(roots, newRoots...)
		}
		slices.Sort(roots)
		scenes[i] = scene.With("nodes", indexList(slices.Compact(roots)))
	}
	w.set("scenes", jsontree.Array(scenes...))
}

func (w *writer) writeSkins() {
	skins := make([]jsontree.Value, len(w.model.Skins))
	copy(skins, w.doc.Root.Get("skins").Items())
	edited := !w.source.matches(w.model)
	for i, skin := range w.model.Skins {
		if i >= len(w.source.skins) || !sameSkin(skin, w.source.skins[i]) {
			skins[i] = withSkin(skins[i], skin, w.doc)
		}
		root, ok := skins[i].Get("skeleton").Int()
		outside := func(joint int) bool { return joint != root && !w.model.Skeleton.Below(joint, root) }
		if ok && edited && slices.ContainsFunc(skin.Joints, outside) {
			skins[i] = skins[i].Without("skeleton") // it must be above every joint, and may be left out
		}
	}
	if w.source.doc == nil && len(skins) == 0 {
		skins = w.bareSkins()
	}
	w.set("skins", jsontree.Array(skins...))
}

// bareSkins lists each tree of joints of a model that has no skin, since engines tell the joints by that.
func (w *writer) bareSkins() (skins []jsontree.Value) {
	joints := make([][]int, len(w.nodes))
	for i, root := range neutral.Roots(w.model.Skeleton) {
		if w.model.Skeleton.Nodes[i].Joint {
			joints[root] = append(joints[root], i)
		}
	}
	bare := &neutral.Model{Skeleton: w.model.Skeleton}
	for _, tree := range joints {
		if tree != nil {
			bare.Skins = append(bare.Skins, neutral.Skin{Joints: tree})
		}
	}
	for _, skin := range withInverseBinds(bare).Skins {
		skins = append(skins, withSkin(jsontree.Object(), skin, w.doc))
	}
	return skins
}

// withSkin replaces a skin's joints and inverse binds.
func withSkin(json jsontree.Value, skin neutral.Skin, doc *document.Document) jsontree.Value {
	matrices := make([]float32, 0, 16*len(skin.Joints))
	for _, m := range skin.InverseBind {
		for _, column := range [...]anim.Vec3{m.X, m.Y, m.Z, m.T} {
			matrices = append(matrices, float32(column.X), float32(column.Y), float32(column.Z), 0)
		}
		matrices[len(matrices)-1] = 1
	}
	return json.With("joints", jsontree.ArrayOf(skin.Joints, jsontree.Int)).
		WithInt("inverseBindMatrices", document.Add(doc, matrices, floatFormat(document.Mat4), document.Data))
}
