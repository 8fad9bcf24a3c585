package assets

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"sinew/assets/demo"
	"sinew/assets/gltf"
	"sinew/assets/internal/jsontree"
	"sinew/solver/anim"
)

// DemoPath is the path that [Load] takes to mean the built-in demo.
const DemoPath = "demo"

// LoadOptions holds what a user must allow before a model is read. The zero value allows nothing.
type LoadOptions struct {
	// AllowOutside lets buffers and images be read, and so exported, from outside the model's folder.
	AllowOutside bool
}

// Load reads a .glb, .gltf or .vrm, or the demo if path is [DemoPath].
func Load(path string) (*Model, error) { return LoadOptions{}.Load(path) }

// Decode reads a model from memory, and keeps data, which must not change afterwards.
// Path names it in errors, and its buffers and images are found beside it.
func Decode(data []byte, path string) (*Model, error) {
	return LoadOptions{}.read(gltf.BlobOf(data), path)
}

// Load is the function [Load], with options.
func (o LoadOptions) Load(path string) (*Model, error) {
	if path == DemoPath {
		return o.read(gltf.BlobOf(demo.GLB()), path)
	}
	file, err := findModelFile(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return o.read(file, path)
}

func (o LoadOptions) read(file *gltf.Blob, path string) (*Model, error) {
	m, err := decode(file, path, newFolder(path, file.Size(), o.AllowOutside))
	if err != nil && path != "" {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, err
}

func decode(source *gltf.Blob, path string, files *folder) (*Model, error) {
	if err := checkFormat(source, path); err != nil {
		return nil, err
	}
	doc, err := gltf.Open(source, files.open)
	if err != nil {
		return nil, err
	}
	images, err := findImages(doc.Root, files)
	if err != nil {
		return nil, err
	}
	l := &loader{doc: doc, model: &Model{Path: path, file: &file{doc: doc, inputs: files.inputs}}, floats: map[int]*floatArray{}}
	nodes, err := l.checkedNodes()
	if err != nil {
		return nil, err
	}
	if err := doc.Load(); err != nil {
		return nil, err
	}
	embedImages(doc, images, files)
	doc.Root = doc.Root.Rewrite("images/*", withLostReference)
	if err := l.readModel(nodes); err != nil {
		return nil, err
	}
	l.model.Warnings = fewWarnings(slices.Concat(doc.Warnings, files.warnings, l.model.Warnings))
	return l.model, nil
}

// file is what a model keeps of its source, to export it.
type file struct {
	doc        *gltf.Document // mended, with every image that was found embedded
	animations []animation
	geometries [][]*Geometry // by mesh and primitive; nil where nothing is drawn
	inputs     []string
}

// loader turns a document into a model, mending the document as it goes.
type loader struct {
	doc    *gltf.Document
	model  *Model
	floats map[int]*floatArray
}

// checkedNodes reads the nodes of a file that is within the limits, and true to its sizes.
func (l *loader) checkedNodes() ([]anim.Node, error) {
	if err := l.checkLimits(); err != nil {
		return nil, err
	}
	nodes, err := l.readNodes()
	if err != nil {
		return nil, err
	}
	return nodes, l.audit(nodes)
}

func (l *loader) readModel(nodes []anim.Node) error {
	doc := l.doc
	l.readMaterials()
	for _, read := range []func([]anim.Node) error{l.readSkins, l.readClips, l.readParts, l.makeSkeleton} {
		if err := read(nodes); err != nil {
			return err
		}
	}
	l.model.Scene = l.readScene()
	l.model.Baked = readBaked(doc.Root, l.model)
	if l.model.Baked != nil { // the first release left a VRM's springs on the bones that it baked
		doc.Root = withoutRuntimeMotion(doc.Root, l.model.Baked.Driven, l.model.Skeleton)
	}
	l.model.VRM = readAvatar(doc.Root, l.model.Skeleton)
	for _, name := range doc.Root.Get("extensionsRequired").Items() {
		if !gltf.Known(name.Text()) {
			l.warn("The file requires the extension %q, which Sinew does not know: it may not look right here, and is exported as it is.", name.Text())
		}
	}
	if place, found := doc.Root.Find("nodes/*/extensions/EXT_mesh_gpu_instancing", jsontree.Value.Exists); found {
		l.warn("Instanced meshes (%s) are drawn once, at their node. They are exported intact.", place)
	}
	return nil
}

func (l *loader) warn(format string, args ...any) {
	const enough = 1000
	if list := l.model.Warnings; len(list) < enough {
		if text := fmt.Sprintf(format, args...); len(list) == 0 || list[len(list)-1] != text {
			l.model.Warnings = append(l.model.Warnings, text)
		}
	}
}

// fewWarnings drops repeats, and cuts short a list too long to read.
func fewWarnings(warnings []string) []string {
	const most = 30
	seen := map[string]bool{}
	warnings = slices.DeleteFunc(warnings, func(warning string) bool {
		repeat := seen[warning]
		seen[warning] = true
		return repeat
	})
	if len(warnings) > most {
		return append(warnings[:most], fmt.Sprintf("There are at least %d more warnings.", len(warnings)-most))
	}
	return warnings
}

// describe names an item of a top-level array for a message, as `meshes[2] ("Cape")`.
func describe(root jsontree.Value, array string, index int) string {
	if name := root.Get(array).At(index).Get("name").Text(); name != "" {
		return fmt.Sprintf("%s[%d] (%.80q)", array, index, name)
	}
	return fmt.Sprintf("%s[%d]", array, index)
}

// floatArray is a decoded accessor, shared by all that use it.
type floatArray struct {
	values []float32
	finite bool
}

// read decodes the accessor that a reference names, which must have one of some shapes.
func (l *loader) read(reference jsontree.Value, shapes ...gltf.Shape) (*floatArray, error) {
	index, err := l.accessor(reference, shapes...)
	if err != nil {
		return nil, err
	}
	if l.floats[index] == nil {
		values := l.doc.Floats(index)
		l.floats[index] = &floatArray{values, allFinite(values)}
	}
	return l.floats[index], nil
}

// readFinite is [loader.read] for data that is useless with a NaN in it.
func (l *loader) readFinite(reference jsontree.Value, shapes ...gltf.Shape) ([]float32, error) {
	array, err := l.read(reference, shapes...)
	if err != nil {
		return nil, err
	}
	if !array.finite {
		return nil, notFinite(reference)
	}
	return array.values, nil
}

func notFinite(reference jsontree.Value) error {
	return fmt.Errorf("%s (accessor %s) holds NaN or infinity; mend the source and export it again", reference.Key(), reference)
}

func (l *loader) accessor(reference jsontree.Value, shapes ...gltf.Shape) (int, error) {
	index, ok := reference.Int()
	if !ok {
		return 0, errors.New("an accessor that it needs is missing; export it again")
	}
	if shape := l.doc.Accessor(index).Shape; len(shapes) > 0 && !slices.Contains(shapes, shape) {
		return 0, fmt.Errorf("%s (accessor %d) is %s and should be %s; export it again", reference.Key(), index, shape, shapes[0])
	}
	return index, nil
}

func allFinite(values []float32) bool {
	const exponent = 0x7f800000
	for _, value := range values {
		if math.Float32bits(value)&exponent == exponent {
			return false
		}
	}
	return true
}
