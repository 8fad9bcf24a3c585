package fbximport

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"

	"sinew/assets/fbx/internal/material"
	"sinew/assets/internal/picture"
	"sinew/assets/modelfile"
	"sinew/assets/neutral"
)

// places lists where an image may be: where the file says, beside it, and in the folders that exporters use.
// A path on the artist's machine is never among them.
func places(image material.Image, stem string) (found []string) {
	if image.Relative != "" && !path.IsAbs(image.Relative) && !strings.Contains(image.Relative, ":") {
		found = append(found, path.Clean(image.Relative))
	}
	for _, folder := range [...]string{".", stem + ".fbm", "textures"} {
		place := path.Join(folder, image.FileName())
		if !slices.Contains(found, place) {
			found = append(found, place)
		}
	}
	return found
}

// loadImages returns the images in formats that glTF can hold. One that cannot be had keeps its reference.
func loadImages(images []material.Image, file *modelfile.File) ([]neutral.Image, error) {
	loaded := make([]neutral.Image, len(images))
	for i, image := range images {
		data, err := findImage(image, file)
		if err == nil {
			loaded[i].Data, loaded[i].MIMEType, err = picture.ForGLTF(data, conversionBudget{file})
		}
		switch {
		case errors.Is(err, modelfile.ErrTooLarge):
			return nil, fmt.Errorf("the texture %.200q: %w", image.Reference(), err)
		case errors.Is(err, fs.ErrNotExist):
			loaded[i].Lost = &neutral.LostImage{Reason: "put it beside the model", Warning: fmt.Sprintf(
				"The texture %.200q was not found, so an export holds only its reference; put it beside the model.",
				image.Reference())}
		case err != nil:
			loaded[i].Lost = &neutral.LostImage{Reason: err.Error(), Warning: fmt.Sprintf(
				"The texture %.200q is not read, so an export holds only its reference: %v.", image.Reference(), err)}
		}
		loaded[i].Name = image.FileName()
		if loaded[i].Data == nil {
			loaded[i].URI = referenceURI(image)
		}
	}
	return loaded, nil
}

func findImage(image material.Image, file *modelfile.File) ([]byte, error) {
	if len(image.Data) > 0 {
		return image.Data, nil
	}
	return file.Search(places(image, file.Stem()))
}

// referenceURI returns the URI by which an engine, or a later copy, can still find a missing image.
func referenceURI(image material.Image) string {
	return (&url.URL{Path: places(image, "")[0]}).String()
}

// conversionBudget pays for converting one picture. That memory is freed before the next, so the file is charged only
// a share, which bounds the time.
type conversionBudget struct{ file *modelfile.File }

func (b conversionBudget) Spend(count, size int) error {
	const share = 4
	if err := modelfile.New(nil, "", false).Spend(count, size); err != nil {
		return err
	}
	return b.file.Spend(count, size/share)
}

// dropUnusedImages drops those that were only joined into others, or are on meshes without UVs.
func dropUnusedImages(m *neutral.Model) {
	var kept []neutral.Image
	numbers := map[int]int{}
	for i := range m.Materials {
		for _, texture := range m.Materials[i].Textures() {
			if texture == nil {
				continue
			}
			if _, seen := numbers[texture.Image]; !seen {
				numbers[texture.Image], kept = len(kept), append(kept, m.Images[texture.Image])
			}
			texture.Image = numbers[texture.Image]
		}
	}
	m.Images = kept
}
