package reparent

import (
	"slices"

	"sinew/assets/neutral"
	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
)

// Model returns the source's model in the layout, with its own clips converted. The nodes that are not kept are
// still there, and hold nothing. Name gives a stretch bone a name, given that of the bone which it serves.
func (l *Layout) Model(source *neutral.Model, name func(bone string) string) (*neutral.Model, error) {
	nodes := slices.Grow(slices.Clone(l.source.Nodes), len(l.nodes))[:len(l.nodes)]
	for bone, skin := range l.skin {
		for i := skin - l.choices[bone].stretchBones + 1; skin != bone && i <= skin; i++ {
			nodes[i] = anim.Node{Name: name(nodes[bone].Name), Joint: true}
		}
	}
	for _, i := range l.order {
		nodes[i].Parent, nodes[i].Rest = l.nodes[i].parent, l.rest[i]
	}
	model := *source
	model.Skins, model.Clips = nil, nil
	for _, skin := range source.Skins {
		model.Skins = append(model.Skins, l.rebound(skin))
	}
	for _, clip := range source.Clips {
		start, end := clip.Span()
		frames := clipedit.FrameTimes(start, end, clip.Rate())
		model.Clips = append(model.Clips, l.Convert(clip, clipedit.Knots(frames, l.sourceTracks(clip))))
	}
	return &model, model.Finish(nodes)
}

// rebound gives each split bone's weights to its last stretch bone. The bone stays in the skin, from which engines
// tell the joints.
func (l *Layout) rebound(old neutral.Skin) neutral.Skin {
	skin := neutral.Skin{Joints: slices.Clone(old.Joints), InverseBind: slices.Clone(old.InverseBind)}
	rest := l.newPoser()
	rest.fit(l.source.RestPose().Local)
	for slot, bone := range old.Joints {
		skin.Joints[slot] = l.skin[bone]
		for i := l.skin[bone]; i != bone; {
			i = l.nodes[i].parent
			fromWorld, _ := rest.world[i].Inverse()
			skin.Joints = append(skin.Joints, i)
			skin.InverseBind = append(skin.InverseBind, fromWorld.Mul(rest.want[bone]).Mul(old.InverseBind[slot]))
		}
	}
	return skin
}
