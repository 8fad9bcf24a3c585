// Package gltf reads and writes glTF 2.0 documents without interpreting the scene in them.
//
// The JSON is kept as it was read, so what a caller does not edit is written back unchanged.
// The package looks after the binary side: buffers, views, accessors and their numbering.
// It serves package assets, whose Load is the way in; no type of it appears in that package's API.
package gltf

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"sinew/assets/internal/jsontree"
)

// Document is a glTF file. Every index in its core JSON is in range.
type Document struct {
	// Root is the JSON. Its accessors, bufferViews and buffers are rewritten by [Document.GLB].
	Root jsontree.Value
	// Warnings says what was mended in reading.
	Warnings []string

	accessors []Accessor
	views     []view
	buffers   [][]byte // nil for one that only stands in for compressed data
	blobs     []*Blob  // the file's own buffers, likewise, until they are loaded
	source    *source
}

// opener finds the bytes that a URI names. It may refuse a file of under the least size.
type opener func(uri string, least int) (*Blob, error)

// Open reads the JSON of a .glb or a .gltf, and checks where everything lies. Of the buffers it
// reads only sparse indices and compressed data; [Document.Load] reads the rest.
func Open(file *Blob, open opener) (*Document, error) {
	d := &Document{}
	text, chunk, err := d.split(file)
	if err != nil {
		return nil, err
	}
	if d.Root, err = jsontree.Parse(text); err != nil {
		return nil, err
	}
	if err := checkVersion(d.Root); err != nil {
		return nil, err
	}
	if err := checkCounts(d.Root); err != nil {
		return nil, err
	}
	if err := d.checkReferences(); err != nil {
		return nil, err
	}
	if err := d.findBuffers(chunk, open); err != nil {
		return nil, err
	}
	for _, step := range []func() error{d.readViews, d.readAccessors, d.checkCompressed, d.checkSparse} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return d, nil
}

// Load reads and decompresses the data of a document from [Open], which may then be read and edited.
func (d *Document) Load() (err error) {
	for _, i := range d.compressedViews() { // first, since damage can show in them
		if err := d.loadView(i); err != nil {
			return err
		}
	}
	for i := range d.views {
		if err := d.loadView(i); err != nil {
			return err
		}
	}
	d.buffers = make([][]byte, len(d.blobs))
	for i, blob := range d.blobs {
		if blob == nil {
			continue
		}
		if d.buffers[i], err = d.readBytes(span{i, 0, blob.size}); err != nil {
			return err
		}
	}
	d.blobs, d.source = nil, d.survey()
	return nil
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
