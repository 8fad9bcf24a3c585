package solver

import (
	"slices"

	"sinew/solver/anim"
	"sinew/solver/internal/eval"
	"sinew/solver/rig"
)

// A baked clip already holds what some constraints did, and [anim.Clip.Baked] says which: by bone
// and type, once for each constraint. Those are not applied to it again. All else is, so a second
// rig can add to a baked clip, and unbaked clips beside it get the whole rig.

// The names in [anim.Baked] that are not types of constraint.
const (
	// bakedKeys is the rig's own keys on a bone.
	bakedKeys = "keys"
	// bakedOnGround is a plant on ground that is not flat. A clip that was planted on the flat can
	// still be fitted to such ground, and this one cannot be fitted to any other.
	bakedOnGround = "plant_on_ground"
)

// tally counts constraints, by bone and type.
type tally map[anim.Baked]int

func tallyOf(list []anim.Baked) tally {
	t := tally{}
	for _, entry := range list {
		t[entry]++
	}
	return t
}

// holds reports whether more than some number of a constraint are counted.
func (t tally) holds(entry anim.Baked, earlier int) bool {
	count := t[entry]
	if entry.Type == "plant" {
		count += t[anim.Baked{Node: entry.Node, Type: bakedOnGround}]
	}
	return count > earlier || t[anim.Baked{Node: entry.Node, Type: anim.BakedAny}] > 0
}

// bakedType returns the name by which a clip lists an operation.
func (p *Program) bakedType(op *eval.Operation) string {
	name := rig.TypeOf(op.Constraint).Name
	if name == "plant" && !p.graph.Rig.Ground.Flat() {
		return bakedOnGround
	}
	return name
}

// findBaked notes which clips hold each operation's result. The operations are still in file order.
func (p *Program) findBaked() {
	for clip, source := range p.library.character.Clips {
		if len(source.Baked) == 0 {
			continue
		}
		held, seen := tallyOf(source.Baked), tally{}
		for _, op := range p.graph.Operations {
			baked := false
			for _, node := range op.Writes {
				entry := anim.Baked{Node: node, Type: p.bakedType(op)}
				baked = baked || held.holds(entry, seen[entry])
				seen[entry]++
			}
			if !baked {
				continue
			}
			if op.BakedIn == nil {
				op.BakedChannel = p.graph.Layout.Alloc(0, eval.WithNodes, op.Owner)
			}
			op.BakedIn = append(op.BakedIn, clip)
		}
	}
}

// holdsKeys reports whether a motion is a clip into which the rig's keys on a node were baked.
func (m *Motion) holdsKeys(node int) bool {
	clips := m.program.library.character.Clips
	return m.Clip >= 0 && slices.ContainsFunc(clips[m.Clip].Baked, func(entry anim.Baked) bool {
		return entry.Node == node && (entry.Type == bakedKeys || entry.Type == anim.BakedAny)
	})
}

// AlreadyBaked lists, in order, the nodes on which some of the rig is left out of the motion,
// because a clip that it may play holds the result.
func (m *Motion) AlreadyBaked() []int {
	var nodes []int
	for _, op := range m.program.graph.Operations {
		if m.Clip < 0 && op.BakedIn != nil || slices.Contains(op.BakedIn, m.Clip) {
			nodes = append(nodes, op.Owner)
		}
	}
	for _, track := range m.settings.Tracks {
		if node := m.program.graph.Node(track.Node); m.holdsKeys(node) {
			nodes = append(nodes, node)
		}
	}
	slices.Sort(nodes)
	return slices.Compact(nodes)
}

// KeyedBones lists the bones on which the motion may have the rig's keys.
func (m *Motion) KeyedBones() []int {
	g := m.program.graph
	return slices.DeleteFunc(slices.Clone(g.Layout.KeyedBones), func(node int) bool {
		keyed := func(track rig.NodeTrack) bool { return g.Node(track.Node) == node }
		return m.Clip >= 0 && !slices.ContainsFunc(m.settings.Tracks, keyed)
	})
}

// Baked returns what a bake of the motion holds, given the nodes that the rig changed in it.
func (m *Motion) Baked(changed []int) []anim.Baked {
	p, all := m.program, tally{}
	for _, op := range p.graph.Operations {
		for _, node := range op.Writes {
			all[anim.Baked{Node: node, Type: p.bakedType(op)}]++
		}
	}
	for _, node := range m.KeyedBones() {
		all[anim.Baked{Node: node, Type: bakedKeys}]++
	}
	for entry := range all {
		if !slices.Contains(changed, entry.Node) {
			delete(all, entry)
		}
	}
	sources := p.library.character.Clips // a mix or a take may play any
	if m.Clip >= 0 {
		sources = sources[m.Clip : m.Clip+1]
	}
	for _, clip := range sources {
		for entry, count := range tallyOf(clip.Baked) {
			all[entry] = max(all[entry], count)
		}
	}
	var list []anim.Baked
	for entry, count := range all {
		list = append(list, slices.Repeat([]anim.Baked{entry}, count)...)
	}
	return anim.SortBaked(list)
}

// Superseded reports whether the motion is a mix or a take that was baked into the model, as the
// clip that has or had its name. That clip then stands for it.
func (m *Motion) Superseded() bool {
	return m.Clip < 0 && slices.ContainsFunc(m.program.library.character.Clips, func(clip *anim.Clip) bool {
		return clip.Name == m.Name && len(clip.Baked) > 0 || clip.FormerName != "" && clip.FormerName == m.Name
	})
}
