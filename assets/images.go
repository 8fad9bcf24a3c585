package assets

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"

	"sinew/assets/gltf"
	"sinew/assets/internal/jsontree"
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
	}{{0, "\x89PNG", mimePNG}, {0, "\xff\xd8\xff", mimeJPEG}, {8, "WEBP", mimeWebP}, {0, "\xabKTX 20", mimeKTX2}, {4, "ftypavif", "image/avif"}} {
		if len(data) > magic.offset && bytes.HasPrefix(data[magic.offset:], []byte(magic.text)) {
			return magic.mime
		}
	}
	return cmp.Or(declared, "application/octet-stream")
}

// foundImage is what an image's URI leads to, or why it leads nowhere.
type foundImage struct {
	index int
	blob  *gltf.Blob
	err   error
}

// findImages looks for every image that has a URI, and reads none.
func findImages(root jsontree.Value, files *folder) (found []foundImage, err error) {
	// An export refers only to images that were missing, so one that is out of reach is no new loss.
	exported := markOf(root).Get(checksumKey).Exists()
	for i, json := range root.Get("images").Items() {
		if uri := json.Get("uri"); uri.Exists() && !json.Get("bufferView").Exists() {
			blob, err := files.open(uri.Text(), 0)
			if errors.Is(err, ErrOutsideFolder) && !exported || errors.Is(err, errTooLarge) {
				return nil, fmt.Errorf("images[%d]: %w", i, err)
			}
			found = append(found, foundImage{i, blob, err})
		}
	}
	return found, nil
}

// embedImages moves those images into views, so that the document stands alone. One that is
// missing keeps its URI, by which an engine or a later copy can still find it.
func embedImages(doc *gltf.Document, found []foundImage, files *folder) {
	images := slices.Clone(doc.Root.Get("images").Items())
	views := map[*byte]int{}
	for _, image := range found {
		i, json, err := image.index, images[image.index], image.err
		var data []byte
		if err == nil {
			data, err = image.blob.Bytes()
		}
		if err == nil && len(data) == 0 {
			err = fmt.Errorf("%.200q is empty", json.Get("uri").Text())
		}
		if err != nil {
			files.warn("The texture of images[%d] is missing, so an export holds only its reference: %v.", i, err)
			continue
		}
		if _, added := views[&data[0]]; !added {
			views[&data[0]] = doc.AddView(data)
		}
		mime := jsontree.String(imageType(data, json.Get("mimeType").Text()))
		images[i] = json.Without("uri").With("mimeType", mime).WithInt("bufferView", views[&data[0]])
	}
	doc.Root = doc.Root.With("images", jsontree.Array(images...).OmitEmpty())
}

// withLostReference turns a blank pixel that stands in for a missing texture back into a reference.
func withLostReference(image jsontree.Value) jsontree.Value {
	extras := image.Get("extras")
	uri := extras.Get(missingImageKey)
	if uri.Text() == "" {
		return image
	}
	return image.Without("bufferView", "mimeType").With("uri", uri).With("extras", extras.Without(missingImageKey).OmitEmpty())
}
