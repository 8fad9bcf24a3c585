// Package assets reads and writes files. It holds the table of importers, each of which makes a
// [neutral.Model], and replaces a user's files safely.
package assets

import (
	"fmt"
	"path/filepath"
	"sinew/assets/bvh"
	"sinew/assets/demo"
	"sinew/assets/fbx/fbximport"
	"sinew/assets/gltf"
	"sinew/assets/modelfile"
	"sinew/assets/neutral"
	"sinew/assets/spec"
	"slices"
	"strings"
)

// The types that a program needs to load a model and write it again.
type (
	// Model is a loaded file.
	Model = neutral.Model
	// ExportClip is one animation to write.
	ExportClip = neutral.ExportClip
	// EncodeOptions says how a GLB is written.
	EncodeOptions = neutral.EncodeOptions
)

// DemoPath is the path that [Load] takes to mean the built-in demo.
const DemoPath = demo.Path

// LoadOptions says how a model is read. The zero value allows nothing.
type LoadOptions struct {
	// AllowOutside lets buffers and images be read, and so exported, from outside the model's folder.
	AllowOutside bool
	// SpecModel replaces a spec's input_armature.
	SpecModel string
}

// importer reads one format. Decode takes its memory from the file's budget, and ends with
// [neutral.Model.Finish].
type importer struct {
	// extensions are those of its models, for file dialogs and suggestions.
	extensions []string
	accepts    func(*modelfile.File) bool
	decode     func(*modelfile.File) (*Model, error)
}

// importers is the table of formats. The first that accepts a file reads it.
func (o LoadOptions) importers() []importer {
	return []importer{
		{nil, func(f *modelfile.File) bool { return spec.IsPath(f.Path) }, o.decodeSpec},
		{[]string{".glb", ".gltf", ".vrm", ".vrma"}, gltf.Accepts, gltf.Decode},
		{[]string{".fbx"}, fbximport.Accepts, fbximport.Decode},
		{[]string{".bvh"}, bvh.Accepts, bvh.Decode},
	}
}

// Extensions lists how the names of models end, in lower case. A spec is not among them: it names a model.
func Extensions() (extensions []string) {
	for _, importer := range (LoadOptions{}).importers() {
		extensions = append(extensions, importer.extensions...)
	}
	return extensions
}

// IsModelPath reports whether a path ends in one of [Extensions].
func IsModelPath(path string) bool {
	return slices.Contains(Extensions(), strings.ToLower(filepath.Ext(path)))
}

// Load reads a model or a spec, or the demo if path is [DemoPath].
func Load(path string) (*Model, error) { return LoadOptions{}.Load(path) }

// Decode reads a model from memory, and keeps data, which must not change afterwards.
// Path names it in errors, and its buffers and images are found beside it.
func Decode(data []byte, path string) (*Model, error) { return LoadOptions{}.decode(data, path) }

// Build writes a model made by hand as a GLB: see [gltf.Build].
func Build(m *Model) ([]byte, error) { return gltf.Build(m) }

// Load is the function [Load], with options.
func (o LoadOptions) Load(path string) (*Model, error) {
	if path == DemoPath {
		return demo.Model(), nil
	}
	data, err := readModelFile(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return o.decode(data, path)
}

func (o LoadOptions) decode(data []byte, path string) (*Model, error) {
	file := modelfile.New(data, path, o.AllowOutside)
	m, err := o.decodeFile(file)
	if err != nil {
		if path != "" && !spec.IsPath(path) { // a spec's errors give the file with the line
			err = fmt.Errorf("%s: %w", path, err)
		}
		return nil, err
	}
	m.Path, m.Inputs = path, slices.Concat(m.Inputs, file.Inputs)
	m.Warnings = fewWarnings(slices.Concat(file.Warnings, m.Warnings))
	return m, nil
}

func (o LoadOptions) decodeFile(file *modelfile.File) (*Model, error) {
	for _, importer := range o.importers() {
		if importer.accepts(file) {
			return importer.decode(file)
		}
	}
	return nil, unknownFormat(file)
}

func (o LoadOptions) decodeSpec(file *modelfile.File) (*Model, error) {
	return spec.Decode(file, o.SpecModel, o.Load)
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
