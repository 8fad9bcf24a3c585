package bake

import (
	"context"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/parallel"
	"sinew/solver/rig"
	"sinew/solver/rootmotion"
)

// RootMotion is what a clip's root bone was given, or what was removed from the clip.
type RootMotion struct {
	// Distance is the length of the path over the ground, and Rise how much higher it ends.
	Distance float64 `json:"distance"`
	Rise     float64 `json:"rise"`
	// Turn is in degrees, to the left.
	Turn float64 `json:"turn"`
}

var rootHeights = map[string]rootmotion.Height{
	"climbs": rootmotion.Climbs, "jumps": rootmotion.Jumps, "level": rootmotion.Level,
}

// placeRootMotion moves each motion's root motion to the root bone, or removes it, as the settings ask.
func (p *prepared) placeRootMotion(ctx context.Context) error {
	switch p.settings.RootMotion {
	case "remove":
		for _, m := range p.motions {
			m.travelling = m.exact
		}
		return p.rekeyRootMotion(ctx, (*rootmotion.Path).Remove)
	case "root":
		return p.moveMotionToRoot(ctx)
	}
	return nil
}

func (p *prepared) rekeyRootMotion(ctx context.Context, rekey func(*rootmotion.Path, *anim.Clip) *anim.Clip) error {
	character := rootmotion.NewCharacter(p.model.Skeleton, p.anatomy())
	return parallel.Each(ctx, len(p.motions), func(_ context.Context, i int) error {
		m := p.motions[i]
		options := rootmotion.Options{Loop: m.loop != anim.OneShot, Height: rootHeights[p.settings.RootHeight]}
		followed := m.exact // the rig may be what moves the body
		if p.settings.Additive {
			followed = m.base // as it is exported with no rig
		}
		path := character.Find(followed, m.keys, options)
		if path == nil {
			return nil
		}
		distance, rise, turn := path.Totals()
		m.rootMotion = &RootMotion{rig.Round(distance, 4), rig.Round(rise, 4), rig.Round(turn/rig.Degree, 2)}
		m.base, m.exact = p.playable(m, rekey(path, m.base)), p.playable(m, rekey(path, m.exact))
		m.reference = rekey(path, m.reference)
		return nil
	})
}

func (p *prepared) moveMotionToRoot(ctx context.Context) error {
	nodes := len(p.model.Skeleton.Nodes)
	root, err := p.ensureRootBone()
	if err != nil {
		return err
	}
	for _, child := range p.model.Skeleton.Children(root) {
		p.written[root] = p.written[root] || p.written[child]
	}
	loss := Loss{Step: "root_motion", Bones: []string{}}
	if root == nodes {
		loss.Bones = append(loss.Bones, p.model.Skeleton.Label(root))
	}
	before := p.exactClips()
	if err := p.rekeyRootMotion(ctx, (*rootmotion.Path).MoveToRoot); err != nil {
		return err
	}
	if err := p.measureRootMotion(ctx, &loss, before); err != nil {
		return err
	}
	p.losses = append(p.losses, loss)
	p.keyRootEverywhere(root)
	return nil
}

// measureRootMotion fills in how far the skin has moved. It looks between the frames, where a turning root and the
// hips that make up for it are blended apart.
func (p *prepared) measureRootMotion(ctx context.Context, loss *Loss, before []*anim.Clip) error {
	_, err := p.measure(ctx, loss, p.model, before, func(m *sampledMotion) (between []float32) {
		for k := 1; k < len(m.frames) && m.rootMotion != nil; k++ {
			between = append(between, (m.frames[k-1]+m.frames[k])/2)
		}
		return between
	})
	return err
}

// keyRootEverywhere holds the root at rest in the clips that leave it alone, if any moves it. Some engines leave an
// unkeyed bone as the last clip left it.
func (p *prepared) keyRootEverywhere(root int) {
	for _, property := range []anim.Property{{Node: root, Path: anim.Translation}, {Node: root, Path: anim.Rotation}} {
		keys := func(m *sampledMotion) bool { return m.exact.ByProperty().Find(property) != nil }
		if !slices.ContainsFunc(p.motions, keys) {
			continue
		}
		for _, m := range p.motions {
			p.holdUnkeyed(m, []anim.Property{property})
		}
	}
}
