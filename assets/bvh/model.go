package bvh

import (
	"cmp"
	"errors"

	"sinew/assets/modelfile"
	"sinew/assets/neutral"
	"sinew/solver/anim"
)

// Decode reads a BVH file as a model with no mesh, and one clip unless it has no frames.
// An End Site becomes a node named after its joint, such as "Head_end". The clip is named after the file.
func Decode(file *modelfile.File) (*neutral.Model, error) {
	c, err := read(file)
	if err != nil {
		return nil, err
	}
	source := c.guessSource()
	nodes := make([]anim.Node, len(c.joints))
	for i := range c.joints {
		j := &c.joints[i]
		nodes[i] = anim.Node{Name: j.name, Parent: j.parent, Rest: source.convert(j.rest(), j), Joint: !j.endSite}
	}
	tracks, rising := c.tracks(source)
	if !rising {
		return nil, errors.New("it has too many frames for their times to be told apart; split it")
	}
	model := &neutral.Model{Warnings: c.warnings}
	if len(tracks) > 0 {
		model.Clips = []*anim.Clip{{Name: cmp.Or(file.Stem(), "Motion"), Tracks: tracks}}
	}
	if err := model.Finish(nodes); err != nil {
		return nil, err
	}
	return model, nil
}
