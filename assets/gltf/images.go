package gltf

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"

	"sinew/assets/gltf/internal/jsontree"
	"sinew/assets/modelfile"
	"sinew/assets/neutral"
)

const (
	mimePNG  = "image/png"
	mimeJPEG = "image/jpeg"
	mimeWebP = "image/webp"
	mimeKTX2 = "image/ktx2"
)

// missingImageKey is the member of an image's extras in which the first release kept the URI of a
// texture that it exported blank.
const missingImageKey = "sinewMissing"

// imageType trusts an image's first bytes over what the file calls it.
func imageType(data []byte, declared string) string {
	for _, magic := range [...]struct {
		offset     int
		text, mime string
	}{{0, "\x89PNG", mimePNG}, {0, "\xff\xd8\xff", mimeJPEG}, {8, "WEBP", mimeWebP}, {0, "\xabKTX 20", mimeKTX2},
		{4, "ftypavif", "image/avif"}} {
		if len(data) > magic.offset && bytes.HasPrefix(data[magic.offset:], []byte(magic.text)) {
			return magic.mime
		}
	}
	return cmp.Or(declared, "application/octet-stream")
}

// embedImages moves the images that have a URI into views, so that the document stands alone. One
// that is missing keeps its URI, by which an engine or a later copy can still find it.
func (l *loader) embedImages() error {
	// An export refers only to images that were missing, so one that is out of reach is no new loss.
	exported := markOf(l.doc.Root).Get(checksumKey).Exists()
	images, views := slices.Clone(l.doc.Root.Get("images").Items()), map[*byte]int{}
	l.lost = map[int]*neutral.LostImage{}
	for i, json := range images {
		uri := json.Get("uri")
		if !uri.Exists() || json.Get("bufferView").Exists() {
			continue
		}
		data, err := l.file.Open(uri.Text())
		if errors.Is(err, modelfile.ErrOutsideFolder) && !exported || errors.Is(err, modelfile.ErrTooLarge) {
			return fmt.Errorf("images[%d]: %w", i, err)
		}
		if err == nil && len(data) == 0 {
			err = fmt.Errorf("%.200q is empty", uri.Text())
		}
		if err != nil {
			l.lost[i] = &neutral.LostImage{Reason: err.Error(), Warning: fmt.Sprintf(
				"The texture of images[%d] is missing, so an export holds only its reference: %v.", i, err)}
			l.model.Warn("%s", l.lost[i].Warning)
			continue
		}
		if _, added := views[&data[0]]; !added {
			views[&data[0]] = l.doc.AddView(data)
		}
		mime := jsontree.String(imageType(data, json.Get("mimeType").Text()))
		images[i] = json.Without("uri").With("mimeType", mime).WithInt("bufferView", views[&data[0]])
	}
	l.doc.Root = l.doc.Root.With("images", jsontree.ArrayOf(images, withLostReference).OmitEmpty())
	return nil
}

// withLostReference turns a blank pixel that stands in for a missing texture back into a reference.
func withLostReference(image jsontree.Value) jsontree.Value {
	extras := image.Get("extras")
	uri := extras.Get(missingImageKey)
	if uri.Text() == "" {
		return image
	}
	return image.Without("bufferView", "mimeType").With("uri", uri).
		With("extras", extras.Without(missingImageKey).OmitEmpty())
}
