package rig

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"

	"sinew/solver/rig/internal/codec"
	"sinew/solver/rig/internal/jsontext"
	"sinew/solver/suggest"
	"sinew/solver/textfile"
)

// Extension ends the name of a rig file.
const Extension = ".rig.json"

// PathBeside returns where a model's rig is kept: NAME.rig.json, beside it.
func PathBeside(model string) string {
	return strings.TrimSuffix(model, filepath.Ext(model)) + Extension
}

// ModelPath returns the path of the model that the rig names, given the rig's own path, or "".
func (r *Rig) ModelPath(rigPath string) string {
	model := filepath.FromSlash(strings.ReplaceAll(r.Model, `\`, "/"))
	if model == "" || filepath.IsAbs(model) {
		return model
	}
	return filepath.Join(filepath.Dir(rigPath), model)
}

// Load reads and validates a rig file. If there is none the error matches [fs.ErrNotExist].
func Load(path string) (*Rig, error) {
	data, err := readRigFile(path)
	if err != nil {
		return nil, err
	}
	return Decode(data, path)
}

// readRigFile is read, with errors for a user.
func readRigFile(path string) ([]byte, error) {
	data, err := read(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%w; %s", fs.ErrNotExist, similarFile(path))
	} else if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("cannot be read: %w", inner.Err)
	}
	if err != nil {
		return nil, &Error{File: path, Err: err}
	}
	return data, nil
}

func read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, jsontext.MaxBytes+1))
}

func similarFile(path string) string {
	entries, _ := os.ReadDir(filepath.Dir(path)) // no folder, no suggestions
	var names []string
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), ".json") {
			names = append(names, entry.Name())
		}
	}
	if name, ok := suggest.Closest(filepath.Base(path), names); ok {
		return fmt.Sprintf("did you mean %q?", name)
	}
	return "check the path"
}

// Decode reads and validates a rig file's bytes. File names it in errors, which are [*Error],
// and its base is found from there.
// It takes JSON as people save it: in UTF-8 or UTF-16, with comments and trailing commas.
func Decode(data []byte, file string) (*Rig, error) {
	r, err := DecodeDraft(data, file)
	if err == nil {
		err = r.Validate()
	}
	if err != nil {
		return nil, err
	}
	r.followRecipes()
	return r, nil
}

// DecodeDraft is [Decode] without [Rig.Validate], for a rig that was written in mid-edit or is part of another.
func DecodeDraft(data []byte, file string) (*Rig, error) { return decodeDraft(data, []string{file}) }

// decodeDraft decodes the last of some files, each of which builds on the next.
func decodeDraft(data []byte, files []string) (*Rig, error) {
	file := files[len(files)-1]
	document, err := jsontext.Parse(data)
	if err != nil {
		placed := &Error{File: file, Err: err}
		if syntax, ok := errors.AsType[*textfile.Error](err); ok {
			placed.Line, placed.Column = syntax.Line, syntax.Column
		}
		return nil, placed
	}
	var r Rig
	from := &origin{file: file, document: document, comments: document.Comments()}
	fault := checkVersion(document.Root)
	if fault == nil {
		from.inherited, fault = inherit(document, files)
	}
	if fault == nil {
		r, fault = codec.Decode[Rig](document.Root)
	}
	if fault != nil {
		line, column := document.Position(fault.At)
		return nil, &Error{file, line, column, fault.At.Path(), fault.Err}
	}
	if export := document.Root.Member("export"); export != nil {
		r.Export.decoded(export)
	}
	r.origin = from
	return &r, nil
}

// IsNewer reports whether a file's bytes are a rig of a later [Version], which must not be written over.
func IsNewer(data []byte) bool {
	document, err := jsontext.Parse(data)
	if err != nil || document.Root.Kind != jsontext.Object {
		return false
	}
	version := document.Root.Member("version")
	return version != nil && version.Kind == jsontext.Number && version.Number > Version
}

// checkVersion comes first, since a newer file's unknown fields are not misspellings.
func checkVersion(root *jsontext.Value) *codec.Fault {
	if root.Kind != jsontext.Object {
		return codec.Expected(root, `a rig, such as {"version": 1}`)
	}
	version := root.Member("version")
	switch {
	case version == nil && root.Member("asset") != nil:
		return codec.Faultf(root, "this is a glTF model, not a rig; give a NAME.rig.json")
	case version == nil:
		return codec.Faultf(root, `it has no version; add "version": %d`, Version)
	case version.Kind != jsontext.Number || version.Number < 1:
		return codec.Expected(version, fmt.Sprintf("the number %d", Version))
	case version.Number > Version:
		return codec.Faultf(version,
			"this rig is version %g, and this Sinew reads up to version %d; update Sinew to open it",
			version.Number, Version)
	}
	return nil
}

// Encode returns the rig as the text of a file. Fields at their defaults, or as its base has them, are
// left out, and the comments of the file that it came from are kept. The same rig always gives the same bytes.
func (r *Rig) Encode() []byte { return jsontext.Format(r.encode(), r.comments()) }

func (r *Rig) comments() []jsontext.Comment {
	if r.origin == nil {
		return nil
	}
	return r.origin.comments
}

// Schema returns the JSON Schema of the rig file, for editors to complete and check it with.
func Schema() []byte {
	return jsontext.Format(codec.SchemaOf("Sinew rig", reflect.TypeFor[Rig]()), nil)
}
