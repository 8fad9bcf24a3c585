// Package gltf reads glTF, GLB, VRM and VRMA files as models, and writes any model as a GLB. What it does
// not understand in a file is carried into that model's exports.
package gltf

import (
	"errors"
	"fmt"
	"slices"

	"sinew/assets/gltf/internal/document"
	"sinew/assets/gltf/internal/jsontree"
	"sinew/assets/modelfile"
	"sinew/assets/neutral"
	"sinew/solver/anim"
)

// Accepts reports whether a file starts as glTF does.
func Accepts(file *modelfile.File) bool { return document.Plausible(file.Data) }

// Decode reads a model, which keeps the file's data.
func Decode(file *modelfile.File) (*neutral.Model, error) {
	doc, err := document.Open(file)
	if err != nil {
		return nil, err
	}
	l := &loader{doc: doc, file: file, source: &source{doc: doc}, floats: make([][]float32, doc.Accessors())}
	l.model = &neutral.Model{Source: l.source, Warnings: doc.Warnings}
	if err := l.embedImages(); err != nil {
		return nil, err
	}
	nodes, err := l.readNodes()
	if err != nil {
		return nil, err
	}
	l.readMaterials()
	for _, read := range []func([]anim.Node) error{l.readSkins, l.readClips, l.readParts} {
		if err := read(nodes); err != nil {
			return nil, err
		}
	}
	l.markHidden(nodes)
	l.completeVRMA(nodes)
	l.model.Scene = l.readScene()
	if err := l.model.Finish(nodes); err != nil {
		return nil, err
	}
	l.finishClips()
	l.finishSource()
	l.readExtensions()
	return l.model, nil
}

// loader turns a document into a model.
type loader struct {
	doc    *document.Document
	file   *modelfile.File
	model  *neutral.Model
	source *source
	floats [][]float32                // by accessor, shared by all that use it
	lost   map[int]*neutral.LostImage // by image
}

// finishSource records the finished model, against which the writer finds edits.
func (l *loader) finishSource() {
	m, s := l.model, l.source
	s.nodes, s.skins, s.materials = m.Skeleton.Nodes, slices.Clone(m.Skins), len(m.Materials)
	for i, part := range m.Parts {
		s.parts[i].Part = part
		mesh := l.doc.Root.Get("meshes").At(l.doc.Root.Get("nodes").At(part.Node).Get("mesh").IntOr(0))
		if isDraco(mesh.Get("primitives").At(s.parts[i].primitive)) { // a repair is not worth its compression
			s.parts[i].joints, s.parts[i].weights = part.Joints, part.Weights
		}
	}
}

// readExtensions reads what needs the skeleton, and warns of what is only carried.
func (l *loader) readExtensions() {
	doc, m := l.doc, l.model
	m.Baked = readBaked(doc.Root, m)
	if m.Baked != nil { // the first release left a VRM's springs on the bones that it baked
		doc.Root = withoutRuntimeMotion(doc.Root, m.Baked.Driven, m.Skeleton)
	}
	m.VRM = readAvatar(doc.Root, m.Skeleton)
	for _, name := range doc.Root.Get("extensionsRequired").Items() {
		if !document.Known(name.Text()) {
			m.Warn("The file requires the extension %q, which Sinew does not know: "+
				"it may not look right here, and is exported as it is.", name.Text())
		}
	}
	if place, found := doc.Root.Find("nodes/*/extensions/EXT_mesh_gpu_instancing", jsontree.Value.Exists); found {
		m.Warn("Instanced meshes (%s) are drawn once, at their node. They are exported intact.", place)
	}
}

// read decodes the accessor that a reference names, which must have one of some shapes.
func (l *loader) read(reference jsontree.Value, shapes ...document.Shape) ([]float32, error) {
	index, err := l.accessor(reference, shapes...)
	if err != nil {
		return nil, err
	}
	if l.floats[index] == nil {
		if err := l.file.Spend(l.numbers(reference), 4); err != nil {
			return nil, err
		}
		l.floats[index] = l.doc.Floats(index)
	}
	return l.floats[index], nil
}

// numbers counts what an optional accessor holds.
func (l *loader) numbers(reference jsontree.Value) int {
	index, ok := reference.Int()
	if !ok {
		return 0
	}
	a := l.doc.Accessor(index)
	return a.Count * a.Shape.Width()
}

// describe names an item of a top-level array for a message, as `meshes[2] ("Cape")`.
func describe(root jsontree.Value, array string, index int) string {
	if name := root.Get(array).At(index).Get("name").Text(); name != "" {
		return fmt.Sprintf("%s[%d] (%.80q)", array, index, name)
	}
	return fmt.Sprintf("%s[%d]", array, index)
}

func (l *loader) accessor(reference jsontree.Value, shapes ...document.Shape) (int, error) {
	index, ok := reference.Int()
	if !ok {
		return 0, errors.New("an accessor that it needs is missing; export it again")
	}
	if shape := l.doc.Accessor(index).Shape; len(shapes) > 0 && !slices.Contains(shapes, shape) {
		return 0, fmt.Errorf("%s (accessor %d) is %s and should be %s; export it again", reference.Key(), index, shape,
			shapes[0])
	}
	return index, nil
}
