package document

import (
	"fmt"
	"sinew/assets/gltf/internal/jsontree"
	"slices"
	"strings"
)

// source is what the file held when it was read, which decides what may be dropped or moved.
type source struct {
	extensions map[string]bool
	unknown    []string
	// Nothing that we know uses these, so something that we do not may, such as extras.
	unusedAccessors, unusedViews []int
}

// fixed reports whether surviving accessors and views must keep their numbers.
func (s *source) fixed() bool { return len(s.unknown)+len(s.unusedAccessors)+len(s.unusedViews) > 0 }

// UnknownExtensions lists the extensions in the file that are not [Known].
func (d *Document) UnknownExtensions() []string { return d.source.unknown }

func (d *Document) survey() *source {
	s := &source{extensions: map[string]bool{}}
	EachExtension(d.Root, func(extension jsontree.Value) {
		if name := extension.Key(); !s.extensions[name] && !Known(name) {
			s.unknown = append(s.unknown, name)
		}
		s.extensions[extension.Key()] = true
	})
	accessors, views := mark(d.Root, accessorPaths, len(d.accessors)), mark(d.Root, viewPaths, len(d.views))
	for i := range d.accessors {
		if !accessors[i] && d.accessors[i].JSON.String() != vacantAccessor.String() {
			s.unusedAccessors = append(s.unusedAccessors, i)
		}
		for _, r := range d.accessors[i].regions() {
			if r.size > 0 {
				views[r.view] = true
			}
		}
	}
	for i, used := range views {
		if !used && d.views[i].json.String() != vacantView.String() {
			s.unusedViews = append(s.unusedViews, i)
		}
	}
	return s
}

// usage is what a document's JSON refers to, or may.
type usage struct {
	accessors, wholeViews []bool
	wholeBuffer           bool // buffer 0 is addressed directly
}

func (d *Document) usage() (u usage, err error) {
	u.accessors, u.wholeViews = mark(d.Root, accessorPaths, len(d.accessors)), mark(d.Root, viewPaths, len(d.views))
	for _, i := range d.source.unusedAccessors {
		u.accessors[i] = true
	}
	for _, i := range d.source.unusedViews {
		u.wholeViews[i] = true
	}
	if len(d.source.unknown) == 0 {
		return u, nil
	}
	codecs := map[string]bool{} // their buffers are moved with their views
	for i := range d.views {
		codecs[d.views[i].codec] = true
	}
	EachExtension(d.Root, func(extension jsontree.Value) {
		if name := extension.Key(); !Known(name) && !codecs[name] && err == nil {
			err = u.pin(d.Root, extension)
		}
	})
	return u, err
}

// otherNumbers are member names that by convention hold something other than an accessor.
var otherNumbers = []string{
	"node", "nodes", "joint", "joints", "bone", "bones", "mesh", "skin", "material", "texture", "image",
	"camera", "light", "animation", "texcoord", "version", "byteoffset", "bytelength", "count",
}

// pin keeps whatever a whole number in an unknown extension could be the index of.
func (u *usage) pin(root, extension jsontree.Value) (err error) {
	accessors, views, buffers := root.Get("accessors").Len(), root.Get("bufferViews").Len(), root.Get("buffers").Len()
	extension.Scalars(func(key string, v jsontree.Value) {
		index := v.IntOr(-1)
		key = strings.ToLower(key)
		switch {
		case index < 0 || slices.Contains(otherNumbers, key):
		case key == "buffer" && index < buffers:
			u.wholeBuffer = true
			if index > 0 {
				err = fmt.Errorf("the extension %.80q refers to buffer %d, and a GLB holds only one; "+
					"convert the model to GLB with the tool that made it",
					extension.Key(), index)
			}
		case strings.Contains(key, "view") && index < views:
			u.wholeViews[index] = true
		case index < accessors:
			u.accessors[index] = true
		}
	})
	return err
}
