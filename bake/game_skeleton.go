package bake

import (
	"context"
	"fmt"
	"slices"

	"sinew/assets/gltf"
	"sinew/assets/neutral"
	"sinew/bake/internal/reparent"
	"sinew/bake/internal/verify"
	"sinew/solver/anatomy"
	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
	"sinew/solver/parallel"
)

// A game skeleton may spend these shares of the default tolerance on lost shear, and on blending between keys.
const (
	shearShare    = 0.2
	blendingShare = 0.15
)

// GameSkeleton is the skeleton that [rig.Export.GameSkeleton] made. Its error is among the report's losses.
type GameSkeleton struct {
	Root string `json:"root"`
	// Bones counts the joints that are written, and SourceBones those of the model.
	Bones       int `json:"bones"`
	SourceBones int `json:"source_bones"`
	// Sockets lists the nodes that were kept for their names, or because the settings list them.
	Sockets []string `json:"sockets"`
	// StretchBones lists the bones that were added to hold the scale and the skin of others.
	StretchBones []string `json:"stretch_bones"`
}

// Summary says it in a sentence or two.
func (g *GameSkeleton) Summary() string {
	text := fmt.Sprintf("The game skeleton has %d bones under %q, from %d.", g.Bones, g.Root, g.SourceBones)
	if len(g.Sockets) > 0 {
		text += fmt.Sprintf(" Sockets: %s.", listed(g.Sockets))
	}
	if len(g.StretchBones) > 0 {
		text += fmt.Sprintf(" Added to keep stretch from shearing other bones: %s.", listed(g.StretchBones))
	}
	return text
}

// chooseSockets finds, by the source's numbers, the nodes that no step may remove.
func (p *prepared) chooseSockets() error {
	if p.settings.GameSkeleton {
		p.sockets = anatomy.Sockets(p.source.Skeleton)
	}
	listed, err := p.source.Skeleton.FindAll(p.settings.Sockets)
	if err != nil {
		return fmt.Errorf("cannot keep a socket: %w", err)
	}
	for _, node := range listed {
		if !slices.Contains(p.sockets, node) {
			p.sockets = append(p.sockets, node)
		}
	}
	return nil
}

// arrangeGameSkeleton goes over to one root with the deform bones below it, if the settings ask for that.
// It is the first step that changes the model.
func (p *prepared) arrangeGameSkeleton(ctx context.Context) error {
	s := p.source.Skeleton
	if !p.settings.GameSkeleton || countJoints(s) == 0 {
		return nil
	}
	hierarchy := anatomy.FindHierarchy(s, p.neededNodes())
	layout := reparent.New(s, hierarchy.Parent, hierarchy.Kept)
	if err := p.addStretchBones(ctx, layout); err != nil {
		return err
	}
	game, loss, clips := &GameSkeleton{Sockets: labels(s, p.sockets), StretchBones: []string{}}, Loss{}, p.exactClips()
	var removed []int
	for node, kept := range hierarchy.Kept {
		if !kept {
			removed = append(removed, node)
		}
	}
	if err := p.applyLayout(ctx, layout, game); err != nil {
		return err
	}
	if err := p.remove(removed); err != nil {
		return fmt.Errorf("cannot give %s a game skeleton: %w", p.source.Path, err)
	}
	// Root motion must find the root that it wants here, so that files with it and without have one skeleton.
	if _, err := p.ensureRootBone(); err != nil {
		return err
	}
	p.game = game
	loss.Step, loss.Bones = "game_skeleton", labels(s, removed)
	if len(layout.Refitted()) > 0 {
		if err := p.measureGameSkeleton(ctx, &loss, clips); err != nil {
			return err
		}
	}
	p.losses = append(p.losses, loss)
	return nil
}

// neededNodes lists what a game skeleton keeps though it may move no vertex.
func (p *prepared) neededNodes() []int {
	model, s := p.source, p.source.Skeleton
	nodes := slices.Concat(p.askedFor(), gltf.NeededNodes(model))
	for _, camera := range model.Scene.Cameras {
		nodes = append(nodes, camera.Nodes...)
	}
	for _, light := range model.Scene.Lights {
		nodes = append(nodes, light.Nodes...)
	}
	for _, node := range s.Nodes { // the bone that a helper holds the skin for
		if model.Convention != nil && slices.Contains(model.Convention.ScaleHelpers, node.Name) && node.Parent >= 0 {
			nodes = append(nodes, node.Parent)
		}
	}
	return nodes
}

// addStretchBones looks at every clip, chosen or not, so that all of a model's files have one skeleton.
func (p *prepared) addStretchBones(ctx context.Context, layout *reparent.Layout) error {
	if len(layout.Refitted()) == 0 {
		return nil
	}
	all := p
	if len(p.settings.Clips) > 0 || len(p.settings.Frames) > 0 {
		settings := p.settings
		settings.Clips, settings.Frames = nil, nil
		all = &prepared{
			source: p.source, model: p.source, program: p.program, settings: settings, profile: p.profile,
			holds: p.holds, defaultTolerance: p.defaultTolerance, body: p.body,
		}
		if err := all.sampleMotions(ctx, func(float64) {}); err != nil {
			return err
		}
	}
	motions := make([]reparent.Motion, len(all.motions))
	for i, m := range all.motions {
		motions[i] = reparent.Motion{Clip: m.exact, Frames: m.frames}
	}
	return layout.AddStretchBones(ctx, motions, shearShare*p.defaultTolerance())
}

// applyLayout goes over to a layout's model and motions.
func (p *prepared) applyLayout(ctx context.Context, layout *reparent.Layout, game *GameSkeleton) error {
	taken := map[string]bool{}
	for _, node := range p.model.Skeleton.Nodes {
		unique(node.Name, taken)
	}
	model, err := layout.Model(p.model, func(bone string) string {
		game.StretchBones = append(game.StretchBones, unique(bone+"_stretch", taken))
		return game.StretchBones[len(game.StretchBones)-1]
	})
	if err := p.derive(model, neutral.SameNodes(p.model), err); err != nil {
		return fmt.Errorf("cannot give %s a game skeleton: %w", p.source.Path, err)
	}
	spreadDown(model.Skeleton, p.written)
	refitted := layout.Refitted()
	if len(p.driven) > 0 { // the rig may move them through bones that are gone
		p.driven = append(p.driven, slices.DeleteFunc(slices.Clone(refitted), func(node int) bool {
			return slices.Contains(p.driven, node)
		})...)
	}
	return parallel.Each(ctx, len(p.motions), func(_ context.Context, i int) error {
		p.convertMotion(p.motions[i], layout, refitted)
		return nil
	})
}

func (p *prepared) convertMotion(m *sampledMotion, layout *reparent.Layout, refitted []int) {
	keyTimes := func(clip *anim.Clip) []float32 {
		return layout.KeyTimes(reparent.Motion{Clip: clip, Frames: m.keys}, blendingShare*p.defaultTolerance())
	}
	times := keyTimes(m.exact)
	m.own = clipedit.Filter(m.own, func(t *anim.Track) bool {
		return t.Path == anim.Weights || !slices.Contains(refitted, t.Node)
	})
	m.base, m.exact = p.playable(m, layout.Convert(m.base, times)), p.playable(m, layout.Convert(m.exact, times))
	m.reference = layout.Convert(m.reference, keyTimes(m.reference))
}

// measureGameSkeleton finds how far each motion now is from the clip that it was: on its frames and, unless the
// engine keeps only those, between them.
func (p *prepared) measureGameSkeleton(ctx context.Context, loss *Loss, clips []*anim.Clip) error {
	const offKeys = 0.4 // no halving puts a key there
	found, err := p.measure(ctx, loss, p.source, clips, func(m *sampledMotion) []float32 {
		times := slices.Clone(m.frames)
		for i := 1; i < len(m.frames) && p.profile.rate == 0; i++ {
			times = append(times, m.frames[i-1]+offKeys*(m.frames[i]-m.frames[i-1]))
		}
		return times
	})
	for i, m := range p.motions {
		m.skeletonError = found[i].Distance * (1 + verify.Precision)
	}
	return err
}

// skeletonShare returns what a game skeleton has spent of a motion's tolerance. A tolerance that is too fine to
// hold that is left whole, and holds against the game skeleton.
func (b *baking) skeletonShare(m *sampledMotion) float64 {
	const most = 0.6
	if m.skeletonError > most*b.tolerance {
		return 0
	}
	return m.skeletonError
}

func (p *prepared) gameSkeletonReport() *GameSkeleton {
	if p.game == nil {
		return nil
	}
	game, s := *p.game, p.model.Skeleton
	game.Bones, game.SourceBones = countJoints(s), countJoints(p.source.Skeleton)
	game.Root = s.Label(s.Order()[slices.IndexFunc(s.Order(), func(node int) bool { return s.Nodes[node].Joint })])
	return &game
}

func countJoints(s *anim.Skeleton) (count int) {
	for _, node := range s.Nodes {
		if node.Joint {
			count++
		}
	}
	return count
}

func labels(s *anim.Skeleton, nodes []int) []string {
	labels := make([]string, len(nodes))
	for i, node := range nodes {
		labels[i] = s.Label(node)
	}
	return labels
}
