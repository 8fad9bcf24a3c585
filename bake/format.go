package bake

import (
	"fmt"
	"path/filepath"
	"strings"

	"sinew/assets"
	"sinew/solver/anim"
)

// Format is the kind of file that a bake writes.
type Format uint8

// The formats.
const (
	GLB Format = iota
	FBX
)

// FormatFor returns the format that a file's name asks for.
func FormatFor(path string) (Format, error) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".glb", ".vrm":
		return GLB, nil
	case ".fbx":
		return FBX, nil
	default:
		return GLB, fmt.Errorf("cannot write %s: the name must end in .glb or .fbx", path)
	}
}

// encodeGLB returns a file, and the clips as a reader of that file gets them.
func encodeGLB(
	model *assets.Model, clips []assets.ExportClip, options assets.EncodeOptions,
) ([]byte, []*anim.Clip, error) {
	options.Signed = true
	data, err := model.EncodeGLB(clips, options)
	if err != nil {
		return nil, nil, err
	}
	decoded, err := assets.Decode(data, "") // in no folder, so that missing textures are not looked for
	if err != nil {
		return nil, nil, fmt.Errorf("the result cannot be read back: %w", err)
	}
	if len(decoded.Clips) != len(clips) {
		return nil, nil, fmt.Errorf("the result has %d clips, and should have %d", len(decoded.Clips), len(clips))
	}
	return data, decoded.Clips, nil
}
