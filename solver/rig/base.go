package rig

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"sinew/solver/rig/internal/codec"
	"sinew/solver/rig/internal/jsontext"
)

// The lists that a rig changes entry by entry in its base.
func init() {
	codec.Identify[BoneRecipe]("name")
	codec.Identify[ClipFile]("file")
	codec.Identify[Control]("name")
	codec.Identify[Stack]("name", "bones")
	codec.Identify[Constraint]("type")
	codec.Identify[Collider]("name", "bone")
	codec.Identify[Link]("chains")
	codec.Identify[ClipSettings]("clip")
	codec.Identify[PropertyTrack]("property")
	codec.Identify[NodeTrack]("node")
	codec.Identify[Mix]("name")
	codec.Identify[Take]("name")
}

// inheritance is what a rig got from its base, as that was when it was read. It is read-only.
type inheritance struct {
	// rig has its paths relative to the rig that builds on it, and nothing that is about its own file.
	rig *Rig
	// files is the base, then its base, and so on.
	files []baseFile
}

type baseFile struct {
	path string
	text []byte
}

func (r *Rig) inheritance() *inheritance {
	if r.origin == nil || r.Base == "" {
		return nil
	}
	return r.origin.inherited
}

// BaseFiles lists the absolute paths of the rigs that r builds on, nearest first.
func (r *Rig) BaseFiles() (paths []string) {
	if inherited := r.inheritance(); inherited != nil {
		for _, file := range inherited.files {
			paths = append(paths, file.path)
		}
	}
	return paths
}

// BuildsOn reports whether a file is one of [Rig.BaseFiles], by whatever name.
func (r *Rig) BuildsOn(path string) bool {
	return slices.ContainsFunc(r.BaseFiles(), func(base string) bool { return isSameFile(base, path) })
}

// BaseChanged reports whether a rig that r builds on has been written since r was read.
func (r *Rig) BaseChanged() bool {
	inherited := r.inheritance()
	return inherited != nil && slices.ContainsFunc(inherited.files, func(file baseFile) bool {
		text, err := read(file.path)
		return err == nil && !bytes.Equal(text, file.text)
	})
}

// WithBase returns what is r's own, on top of another base. That is named relative to rigPath, where r is kept.
func (r *Rig) WithBase(base, rigPath string) (*Rig, error) {
	own := r.encode()
	own.Items = slices.DeleteFunc(own.Items, func(member *jsontext.Value) bool { return member.Key == "base" })
	own.Add("base", jsontext.NewString(base))
	rebased, err := Decode(jsontext.Format(own, r.comments()), rigPath)
	if placed, ok := errors.AsType[*Error](err); ok && placed.File == rigPath {
		placed.Line, placed.Column = 0, 0 // they are of a text that is in no file
	}
	return rebased, err
}

// inherit lays a document over its base, if it names one. Heirs lists the files that build on it, and then its own.
func inherit(document *jsontext.Document, heirs []string) (*inheritance, *codec.Fault) {
	named := document.Root.Member("base")
	if named == nil || named.Text == "" {
		return nil, nil
	}
	file := heirs[len(heirs)-1]
	inherited, err := readBase((&Rig{Model: named.Text}).ModelPath(file), heirs)
	if err != nil {
		return nil, &codec.Fault{At: named, Err: err}
	}
	_, fault := codec.Overlay(codec.Encode(inherited.rig), document.Root, reflect.TypeFor[Rig]())
	return inherited, fault
}

func readBase(path string, heirs []string) (*inheritance, error) {
	if at := slices.IndexFunc(heirs, func(heir string) bool { return isSameFile(heir, path) }); at >= 0 {
		return nil, fmt.Errorf("a rig cannot build on itself (%s → %s); take one of these bases away",
			strings.Join(heirs[at:], " → "), path)
	}
	text, err := readRigFile(path)
	if err != nil {
		return nil, err
	}
	base, err := decodeDraft(text, append(slices.Clip(heirs), path))
	if err != nil {
		return nil, err
	}
	base.followRecipes()
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	inherited := &inheritance{files: []baseFile{{absolute, text}}}
	if further := base.inheritance(); further != nil {
		inherited.files = append(inherited.files, further.files...)
	}
	base.Schema, base.Model, base.Base, base.origin = "", "", "", nil
	inherited.rig = base.Moved(path, heirs[len(heirs)-1])
	return inherited, nil
}

func isSameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	if errors.Is(firstErr, fs.ErrNotExist) { // a rig that is about to be saved
		return filepath.Clean(a) == filepath.Clean(b)
	}
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// encode returns the JSON of the rig's file: where it has a base, only what differs from that.
func (r *Rig) encode() *jsontext.Value {
	inherited := r.inheritance()
	if inherited == nil {
		return codec.Encode(r)
	}
	base := *inherited.rig
	base.Version = 0 // every file states its own
	own := codec.Difference(reflect.ValueOf(&base).Elem(), reflect.ValueOf(r).Elem())
	if export := own.Member("export"); export != nil && export.Member("all_tracks") != nil &&
		export.Member("keep_keys") == nil {
		export.Add("keep_keys", jsontext.NewBool(r.Export.KeepKeys)) // or a false all_tracks would set it
	}
	return own
}
