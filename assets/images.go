package assets

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"slices"
	"sync"

	"sinew/assets/gltf"
	"sinew/assets/internal/jsontree"
)

const (
	mimePNG  = "image/png"
	mimeJPEG = "image/jpeg"
	mimeWebP = "image/webp"
	mimeKTX2 = "image/ktx2"
)

// missingImageKey is the member of a blank image's extras that keeps the URI it stands in for.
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
	for i, json := range root.Get("images").Items() {
		if uri := json.Get("uri"); uri.Exists() && !json.Get("bufferView").Exists() {
			blob, err := files.open(uri.Text(), 0)
			if errors.Is(err, ErrOutsideFolder) || errors.Is(err, errTooLarge) {
				return nil, fmt.Errorf("images[%d]: %w", i, err)
			}
			found = append(found, foundImage{i, blob, err})
		}
	}
	return found, nil
}

// embedImages moves those images into views, so that the document stands alone.
func embedImages(doc *gltf.Document, found []foundImage, files *folder) {
	images := slices.Clone(doc.Root.Get("images").Items())
	views, normalMaps := map[*byte]int{}, normalMapImages(doc.Root)
	for _, image := range found {
		i, json, err := image.index, images[image.index], image.err
		uri := json.Get("uri")
		var data []byte
		if err == nil {
			data, err = image.blob.Bytes()
		}
		if err == nil && len(data) == 0 {
			err = fmt.Errorf("%.200q is empty", uri.Text())
		}
		if err != nil {
			files.warn("The texture of images[%d] is missing, and is exported blank: %v.", i, err)
			data = blankImages()[normalMaps[i]]
			if extras := json.Get("extras"); extras.IsObject() || !extras.Exists() {
				json = json.With("extras", extras.With(missingImageKey, jsontree.String(fmt.Sprintf("%.200s", uri.Text()))))
			}
		}
		if _, added := views[&data[0]]; !added {
			views[&data[0]] = doc.AddView(data)
		}
		mime := jsontree.String(imageType(data, json.Get("mimeType").Text()))
		images[i] = json.Without("uri").With("mimeType", mime).WithInt("bufferView", views[&data[0]])
	}
	doc.Root = doc.Root.With("images", jsontree.Array(images...).OmitEmpty())
}

func normalMapImages(root jsontree.Value) map[int]bool {
	images := map[int]bool{}
	root.Each("materials/*/normalTexture/index", func(index jsontree.Value) {
		images[root.Get("textures").At(index.IntOr(-1)).Get("source").IntOr(-1)] = true
	})
	return images
}

// blankImages returns one-pixel PNGs that leave a material as it is, by whether they are normal maps.
var blankImages = sync.OnceValue(func() map[bool][]byte {
	encode := func(c color.RGBA) []byte {
		pixel := image.NewRGBA(image.Rect(0, 0, 1, 1))
		pixel.SetRGBA(0, 0, c)
		var data bytes.Buffer
		_ = png.Encode(&data, pixel) // a buffer never fails
		return data.Bytes()
	}
	return map[bool][]byte{false: encode(color.RGBA{255, 255, 255, 255}), true: encode(color.RGBA{128, 128, 255, 255})}
})
