// Package fbximport reads FBX files, binary and ASCII, of versions 6 and 7.
//
// The model is Y up and in metres, and each take starts at 0. Its nodes keep their names, their hierarchy and their
// own axes. Pivots, pre- and post-rotations, inherit modes, layers and curves are evaluated on every frame and key.
package fbximport

import (
	"bytes"

	"sinew/assets/fbx/internal/graph"
	"sinew/assets/fbx/internal/scene"
	"sinew/assets/fbx/internal/syntax"
	"sinew/assets/modelfile"
	"sinew/assets/neutral"
	"sinew/solver/anim"
	"sinew/solver/textfile"
)

// Accepts reports whether a file starts as FBX does.
func Accepts(file *modelfile.File) bool {
	start := textfile.Start(file.Data)
	return syntax.IsBinary(file.Data) || bytes.HasPrefix(start, []byte("; FBX ")) ||
		bytes.Contains(start, []byte("FBXHeaderExtension:"))
}

// Decode reads a model, which keeps the file's data.
func Decode(file *modelfile.File) (*neutral.Model, error) {
	file.UnpackWhole()
	parsed, err := syntax.Parse(file.Data, file)
	if err != nil {
		return nil, err
	}
	g, err := graph.Read(parsed)
	if err != nil {
		return nil, err
	}
	s, err := scene.Evaluate(g)
	if err != nil {
		return nil, err
	}
	model := &neutral.Model{Clips: s.Clips, Convention: conventionOf(s)}
	for _, skin := range s.Skins {
		model.Skins = append(model.Skins, neutral.Skin(skin))
	}
	addNodeData(&model.Scene, g, s)
	model.Images, err = loadImages(s.Images, file)
	if err != nil {
		return nil, err
	}
	addParts(model, g, s, conversionBudget{file})
	dropUnusedImages(model)
	addSwitches(&model.Scene, s)
	if g.Err() != nil {
		return nil, g.Err()
	}
	if driven := anim.BakedNodes(model.Clips); len(driven) > 0 {
		model.Baked = &neutral.Baked{Driven: driven}
	}
	model.NameLoneClip(file.Stem())
	model.Warnings = append(g.Warnings(), model.LostImageWarnings()...)
	if err := model.Finish(nodesOf(s)); err != nil {
		return nil, err
	}
	return model, nil
}

func conventionOf(s *scene.Scene) *neutral.Convention {
	c := &neutral.Convention{
		MetersPerUnit: s.Space.MetersPerUnit, Right: s.Space.Right, Up: s.Space.Up, Front: s.Space.Front,
		Mirrored: s.Space.Mirrored, Turn: s.Space.Turn,
	}
	for _, node := range s.Nodes {
		switch node.Role {
		case scene.ScaleHelper:
			c.ScaleHelpers = append(c.ScaleHelpers, node.Name)
		case scene.CommonRoot:
			c.CommonRoot = node.Name
		}
	}
	return c
}
