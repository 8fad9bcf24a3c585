// Package document reads and writes glTF 2.0 documents without interpreting the scene in them.
//
// The JSON is kept as it was read, so what a caller does not edit is written back unchanged.
// The package looks after the binary side: buffers, views, accessors and their numbering.
package document

import (
	"errors"
	"fmt"
	"sinew/assets/gltf/internal/jsontree"
	"sinew/assets/modelfile"
	"slices"
	"strings"
)

// Document is a glTF file. Every index in its core JSON is in range.
type Document struct {
	// Root is the JSON. Its accessors, bufferViews and buffers are rewritten by [Document.GLB].
	Root jsontree.Value
	// Warnings says what was repaired in reading.
	Warnings []string

	accessors []Accessor
	views     []view
	buffers   [][]byte // nil for one that only stands in for compressed data
	source    *source
	decoded   map[string]decodedPrimitive
}

// Open reads a .glb or a .gltf with its buffers, and checks where everything lies.
func Open(file *modelfile.File) (*Document, error) {
	root, chunk, err := split(file.Data)
	if err != nil {
		return nil, err
	}
	d := &Document{Root: root}
	for _, stage := range []func() error{
		func() error { return checkVersion(root) },
		func() error { return spendOnObjects(root, file) },
		d.checkReferences,
		func() error { return d.readBuffers(chunk, file) },
		d.readViews,
		d.readAccessors,
		func() error { return d.decompress(file) },
		d.checkSparse,
	} {
		if err := stage(); err != nil {
			return nil, err
		}
	}
	d.source = d.survey()
	if err := d.decodeDraco(file); err != nil {
		return nil, err
	}
	return d, nil
}

// New returns a document with nothing in it.
func New(generator string) *Document {
	asset := jsontree.Object(jsontree.String("2.0").As("version"), jsontree.String(generator).As("generator"))
	return &Document{Root: jsontree.Object(asset.As("asset")), source: &source{}}
}

// Clone returns a document that can be edited without changing d. It copies no data.
func (d *Document) Clone() *Document {
	return &Document{
		Root:      d.Root,
		accessors: slices.Clip(d.accessors),
		views:     slices.Clip(d.views),
		buffers:   slices.Clip(d.buffers),
		source:    d.source,
		decoded:   d.decoded,
	}
}

func checkVersion(root jsontree.Value) error {
	version := root.Get("asset").Get("version")
	switch text := strings.Trim(version.String(), `"`); {
	case !version.Exists():
		return errors.New(`this is JSON but not glTF: it has no "asset" with a "version"`)
	case text != "2" && !strings.HasPrefix(text, "2."):
		return fmt.Errorf("this is glTF version %.20s, and only 2.0 can be read; export it again as glTF 2.0", text)
	}
	return nil
}

// size reads a count or an offset, which is fallback if absent and negative if it is nonsense.
// It is small enough that products of sizes and strides cannot overflow.
func size(v jsontree.Value, fallback int) int {
	if !v.Exists() {
		return fallback
	}
	if n, ok := v.Int(); ok && n <= 1<<48 {
		return n
	}
	return -1
}

// objectLists are the lists whose items are read.
var objectLists = []string{
	"accessors", "bufferViews", "buffers", "animations", "animations/*/channels", "animations/*/samplers", "nodes",
	"meshes", "meshes/*/primitives", "skins", "materials", "textures", "samplers", "images",
}

// maxMembers bounds the objects in which members are looked up again and again. glTF gives none twenty.
const maxMembers = 256

func spendOnObjects(root jsontree.Value, file *modelfile.File) error {
	crowded := func(v jsontree.Value) bool { return len(v.Members()) > maxMembers }
	if crowded(root) {
		return fmt.Errorf("the JSON has more members than the limit of %d; move them under extras", maxMembers)
	}
	count := 0
	for _, path := range objectLists {
		root.Each(path, func(list jsontree.Value) { count += list.Len() })
		if place, found := root.Find(path+"/*", crowded); found {
			return fmt.Errorf("%s has more members than the limit of %d; move them under extras", place, maxMembers)
		}
	}
	return file.Spend(count, modelfile.ObjectBytes)
}
