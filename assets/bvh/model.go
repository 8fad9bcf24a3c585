package bvh

import (
	"errors"

	"sinew/assets"
	"sinew/solver/anim"
)

// Decode reads a BVH file as a model with no mesh, and one clip unless it has no frames.
// An End Site becomes a node named after its joint, such as "Head_end". Errors do not name the file.
func Decode(data []byte, options Options) (*assets.Model, *Source, error) {
	c, err := read(data, options)
	if err != nil {
		return nil, nil, err
	}
	source := c.guessSource()
	nodes := make([]anim.Node, len(c.joints))
	for i := range c.joints {
		j := &c.joints[i]
		nodes[i] = anim.Node{Name: j.name, Parent: j.parent, Rest: source.convert(j.rest(), j), Joint: !j.endSite}
	}
	skeleton, err := anim.NewSkeleton(nodes)
	if err != nil {
		return nil, nil, err
	}
	tracks, rising := c.tracks(source)
	if !rising {
		return nil, nil, errors.New("it has too many frames for their times to be told apart; split it")
	}
	model := &assets.Model{Skeleton: skeleton, Warnings: c.warnings}
	if len(tracks) > 0 {
		model.Clips = []*anim.Clip{{Name: clipName(options.Name), Tracks: tracks}}
	}
	return model, source, nil
}
