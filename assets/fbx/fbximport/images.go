package fbximport

import (
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"sinew/assets/fbx/internal/graph"
	"sinew/assets/fbx/internal/material"
	"sinew/assets/internal/picture"
)

// places lists where an image may be: where the file says, beside it, and in the folders that exporters use.
// A path on the artist's machine is never among them.
func places(image material.Image, fbxName string) (found []string) {
	if image.Relative != "" && !path.IsAbs(image.Relative) && !strings.Contains(image.Relative, ":") {
		found = append(found, path.Clean(image.Relative))
	}
	stem := strings.TrimSuffix(filepath.Base(fbxName), filepath.Ext(fbxName))
	for _, folder := range [...]string{".", stem + ".fbm", "textures", "Textures"} {
		place := path.Join(folder, image.FileName())
		if !slices.Contains(found, place) {
			found = append(found, place)
		}
	}
	return found
}

// loadImage returns an image in a format that glTF can hold, with its MIME type, or nil and a warning.
func loadImage(g *graph.Graph, image material.Image, options Options) (data []byte, mimeType string) {
	data = image.Data
	for _, place := range places(image, options.Name) {
		if len(data) > 0 || options.ReadFile == nil {
			break
		}
		if found, err := options.ReadFile(place); err == nil && g.Spend(len(found), 1) {
			data = found
		}
	}
	if len(data) == 0 {
		g.Warn("The texture %.200q was not found, so an export holds only its reference; put it beside the model.",
			image.Reference())
		return nil, ""
	}
	data, mimeType, err := picture.ForGLTF(data, g.Budget)
	if err != nil {
		g.Warn("The texture %.200q cannot be read, so an export holds only its reference: %v.", image.Reference(), err)
	}
	return data, mimeType
}

// referenceURI returns the URI by which an engine, or a later copy, can still find a missing image.
func referenceURI(image material.Image) string {
	return (&url.URL{Path: places(image, "")[0]}).String()
}
