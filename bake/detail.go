package bake

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"sinew/assets/gltf"
	"sinew/assets/neutral"
	"sinew/bake/internal/verify"
	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
	"sinew/solver/parallel"
	"sinew/solver/rig"
)

// Loss is the error that one step of a level of detail causes, on the frames of every clip.
type Loss struct {
	// Step is "game_skeleton", "frozen", "removed", "strip_bones", "root_motion" or "four_influences".
	Step string `json:"step"`
	// Bones lists those that it froze or removed.
	Bones []string `json:"bones"`
	Clip  string   `json:"clip"`
	Worst MaxError `json:"worst"`
}

// lowerDetail takes the steps that the settings ask for, and measures each.
func (p *prepared) lowerDetail(ctx context.Context) error {
	if err := p.arrangeGameSkeleton(ctx); err != nil {
		return err
	}
	steps := []struct {
		name   string
		wanted bool
		apply  func() ([]int, error)
	}{
		{p.settings.Detail, p.settings.Detail != "full", p.dropSecondary},
		{"strip_bones", p.settings.StripBones, func() ([]int, error) {
			named := p.namedBones()
			nodes := slices.DeleteFunc(marked(idleBones(p.model.Skeleton)), func(node int) bool { return named[node] })
			return nodes, p.remove(nodes)
		}},
		{"four_influences", p.settings.FourInfluences, func() ([]int, error) {
			return nil, p.derive(gltf.WithFourInfluences(p.model))
		}},
	}
	for _, step := range steps {
		if !step.wanted {
			continue
		}
		before, clips := p.model, p.exactClips()
		nodes, err := step.apply()
		if err != nil {
			return fmt.Errorf("cannot lower the detail of %s: %w", p.source.Path, err)
		}
		loss := Loss{Step: step.name, Bones: labels(before.Skeleton, nodes)}
		onFrames := func(m *sampledMotion) []float32 { return m.frames }
		if _, err := p.measure(ctx, &loss, before, clips, onFrames); err != nil {
			return err
		}
		p.losses = append(p.losses, loss)
	}
	return nil
}

func (p *prepared) exactClips() []*anim.Clip {
	clips := make([]*anim.Clip, len(p.motions))
	for i, m := range p.motions {
		clips[i] = m.exact
	}
	return clips
}

// measure fills in how far the model and the motions now are from what they were, or at rest if there are no motions.
// It returns each motion's own error.
func (p *prepared) measure(
	ctx context.Context, loss *Loss, before *neutral.Model, clips []*anim.Clip, times func(*sampledMotion) []float32,
) ([]verify.MaxError, error) {
	motions := p.motions
	if len(motions) == 0 {
		motions = []*sampledMotion{{motion: p.program.Rest(), exact: &anim.Clip{}, frames: []float32{0}}}
		clips = []*anim.Clip{{}}
	}
	found := make([]verify.MaxError, len(motions))
	err := parallel.Each(ctx, len(motions), func(ctx context.Context, i int) (err error) {
		found[i], err = verify.Models(ctx, before, p.model, clips[i], motions[i].exact, times(motions[i]))
		return err
	})
	for i, worst := range found {
		if worst.Distance > max(loss.Worst.Distance, untouched*before.Skeleton.Size()) {
			loss.Clip = cmp.Or(motions[i].motion.Label, motions[i].motion.Name)
			loss.Worst = motions[i].maxError(before.Skeleton, worst)
		}
	}
	return found, err
}

// dropSecondary takes away the secondary bones' tracks and, if they are to be removed, those of
// them that carry no mesh. A bone that is saved from removal keeps its tracks. It returns the bones.
func (p *prepared) dropSecondary() ([]int, error) {
	s, secondary := p.model.Skeleton, p.secondaryBones()
	if p.settings.Detail == "removed" {
		for _, node := range marked(p.saved) {
			if kept := p.renumbered(node); kept >= 0 {
				secondary[kept] = false
			}
		}
	}
	for _, m := range p.motions {
		m.each(func(clip *anim.Clip) *anim.Clip {
			return clipedit.Filter(clip, func(track *anim.Track) bool {
				return !secondary[track.Node] || track.Path == anim.Weights
			})
		})
	}
	p.driven = slices.DeleteFunc(p.driven, func(node int) bool { return secondary[node] })
	nodes := marked(secondary)
	if p.settings.Detail == "frozen" {
		return nodes, nil
	}
	carries := spreadUp(s, func(n *anim.Node) bool { return n.Mesh })
	named := p.namedBones()
	nodes = slices.DeleteFunc(nodes, func(node int) bool { return carries[node] || named[node] })
	return nodes, p.remove(nodes)
}

// removableBones marks the bones that the level of detail would remove, if none were named. A socket counts even
// while it holds a mesh, since whoever names one means to keep it.
func (p *prepared) removableBones() []bool {
	s := p.model.Skeleton
	removable := make([]bool, len(s.Nodes))
	if p.settings.StripBones || p.settings.GameSkeleton {
		removable = bonesWithout(s, isSkinned)
	}
	if p.settings.Detail == "removed" {
		carries := spreadUp(s, func(n *anim.Node) bool { return n.Mesh })
		for _, node := range marked(p.secondaryBones()) {
			removable[node] = !carries[node]
		}
	}
	return removable
}

// secondaryBones marks the bones that only follow the body, and all below them: those of a stack
// with follow-through, or of a chain that is not a limb.
func (p *prepared) secondaryBones() []bool {
	s := p.model.Skeleton
	secondary := make([]bool, len(s.Nodes))
	for _, stack := range p.program.Rig().Stacks {
		follows, limb := false, false
		for _, constraint := range stack.Constraints {
			kind := rig.TypeOf(constraint)
			follows = follows || kind.Category == rig.FollowThrough
			limb = limb || kind.Name == "ik" || kind.Name == "plant"
		}
		for _, name := range stack.Bones {
			if node, ok := s.Lookup(name); ok && !limb && (follows || len(stack.Bones) > 1) {
				secondary[node] = true
			}
		}
	}
	spreadDown(s, secondary)
	return secondary
}

// askedFor lists, by the source's numbers, the sockets and the bones that the settings name.
func (p *prepared) askedFor() []int {
	named, _ := p.source.Skeleton.FindAll(p.settings.Bones) // chooseBones has checked them
	return slices.Concat(p.sockets, named)
}

// namedBones marks the bones that are asked for, and those that they hang from.
func (p *prepared) namedBones() []bool {
	s := p.model.Skeleton
	named := make([]bool, len(s.Nodes))
	for _, node := range p.askedFor() {
		for node = p.renumbered(node); node >= 0; node = s.Nodes[node].Parent {
			named[node] = true
		}
	}
	return named
}

// renumbered returns the number that one of the source's nodes has in the model, or -1 if it is gone.
func (p *prepared) renumbered(node int) int {
	for _, numbers := range p.renumberings {
		if node >= 0 {
			node = numbers[node]
		}
	}
	return node
}

// idleBones marks the joints, and the nodes below joints, that move no vertex and have none below
// them that does. A skeleton without any skin has no way to tell, and so has none.
func idleBones(s *anim.Skeleton) []bool {
	return bonesWithout(s, func(n *anim.Node) bool { return n.Mesh || n.Skin.Weight > 0 })
}

func isSkinned(n *anim.Node) bool { return n.Joint && n.Skin.Weight > 0 }

// bonesWithout is [idleBones] for any test of whether a node is of use.
func bonesWithout(s *anim.Skeleton, useful func(n *anim.Node) bool) []bool {
	idle := make([]bool, len(s.Nodes))
	if !slices.ContainsFunc(s.Nodes, func(n anim.Node) bool { return isSkinned(&n) }) {
		return idle
	}
	for node := range idle {
		idle[node] = s.Nodes[node].Joint
	}
	spreadDown(s, idle)
	for node, used := range spreadUp(s, useful) {
		idle[node] = idle[node] && !used
	}
	return idle
}

// spreadUp marks the nodes that pass a test, and all above them.
func spreadUp(s *anim.Skeleton, test func(n *anim.Node) bool) []bool {
	marks := make([]bool, len(s.Nodes))
	for _, node := range slices.Backward(s.Order()) {
		n := &s.Nodes[node]
		marks[node] = marks[node] || test(n)
		if marks[node] && n.Parent >= 0 {
			marks[n.Parent] = true
		}
	}
	return marks
}

func marked(marks []bool) (nodes []int) {
	for node, mark := range marks {
		if mark {
			nodes = append(nodes, node)
		}
	}
	return nodes
}

func (p *prepared) remove(nodes []int) error {
	if len(nodes) == 0 {
		return nil
	}
	return p.derive(gltf.WithoutNodes(p.model, nodes))
}

// derive goes over to a derived model.
func (p *prepared) derive(model *neutral.Model, numbers neutral.NodeMap, err error) error {
	if err != nil {
		return err
	}
	written, driven := make([]bool, len(model.Skeleton.Nodes)), []int(nil)
	for old, node := range numbers {
		if node < 0 {
			continue
		}
		written[node] = p.written[old]
		if slices.Contains(p.driven, old) {
			driven = append(driven, node)
		}
	}
	p.model, p.written, p.driven = model, written, driven
	p.renumberings = append(p.renumberings, numbers)
	for _, m := range p.motions {
		m.each(func(clip *anim.Clip) *anim.Clip { return clipedit.Renumber(clip, numbers) })
	}
	return nil
}

// each changes all of a motion's clips.
func (m *sampledMotion) each(change func(*anim.Clip) *anim.Clip) {
	m.own, m.base, m.exact, m.reference = change(m.own), change(m.base), change(m.exact), change(m.reference)
}
