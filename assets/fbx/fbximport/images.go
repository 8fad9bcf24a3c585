package fbximport

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"

	"sinew/assets/fbx/internal/graph"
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
func loadImages(g *graph.Graph, images []material.Image, file *modelfile.File) ([]neutral.Image, error) {
	loaded := make([]neutral.Image, len(images))
	for i, image := range images {
		data, err := findImage(image, file)
		if err == nil {
			loaded[i].Data, loaded[i].MIMEType, err = picture.ForGLTF(data, file)
		}
		switch {
		case errors.Is(err, modelfile.ErrTooLarge) || errors.Is(err, modelfile.ErrOverBudget):
			return nil, fmt.Errorf("the texture %.200q: %w", image.Reference(), err)
		case errors.Is(err, fs.ErrNotExist):
			g.Warn("The texture %.200q was not found, so an export holds only its reference; put it beside the model.",
				image.Reference())
		case err != nil:
			g.Warn("The texture %.200q is not read, so an export holds only its reference: %v.", image.Reference(), err)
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
