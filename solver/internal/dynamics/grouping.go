package dynamics

import (
	"cmp"
	"slices"

	"sinew/solver/internal/cloth"
	"sinew/solver/internal/eval"
	"sinew/solver/terrain"
)

// grouper sorts a graph's simulated operations into groups.
type grouper struct {
	*Stage
	writers [][]*eval.Operation
	// position has each node's place in the skeleton's order.
	position []int
	// groupOf has, by rank, each simulated operation's group.
	groupOf []*group
	// added has the number of each group that has its place in the stepping order.
	added map[*group]int
}

// New sorts a scheduled graph's simulated operations into groups, and the groups into stepping order.
func New(
	graph *eval.Graph, ground *terrain.Placed, meshes *cloth.MeshCache, groundVelocity GroundVelocity,
) *Stage {
	d := &Stage{graph: graph, ground: ground, meshes: meshes, groundVelocity: groundVelocity}
	for i := range d.graph.Rig.Colliders {
		d.colliders = append(d.colliders, d.bindCollider(&d.graph.Rig.Colliders[i]))
	}
	x := grouper{
		d, d.graph.Writers(), make([]int, len(d.graph.Skeleton.Nodes)), make([]*group, len(d.graph.Operations)),
		map[*group]int{},
	}
	for i, node := range d.graph.Skeleton.Order() {
		x.position[node] = i
	}
	d.groupsFrom = map[int][]int{}
	groups := x.joinColliding(append(d.joinLinked(d.findChains(x.writers)), x.findCloth()...))
	fedBy := x.feeders(groups)
	waiting := func(g *group) bool { _, added := x.added[g]; return !added }
	for len(groups) > 0 {
		// Groups can wait for each other only through different tiers; the earlier operation then goes first.
		next := max(0, slices.IndexFunc(groups, func(g *group) bool { return !slices.ContainsFunc(fedBy[g], waiting) }))
		x.add(groups[next], fedBy[groups[next]])
		copy(groups[1:], groups[:next])
		groups = groups[1:]
	}
	return d
}

// findChains makes a group of each run of simulated bones. A branch off another stack's bone is
// a chain of its own, and so feels how that bone moves. But a run with no branch is one chain,
// however it is shared among stacks and whichever bones are skipped, or swing would grow down it.
func (d *Stage) findChains(writers [][]*eval.Operation) []*group {
	type key struct {
		node int
		tier tier
	}
	type found struct {
		group  *group
		member member
	}
	var chains []*group
	at := map[key]found{}
	lone := func(op *eval.Operation) bool { return len(d.graph.Rig.Stacks[op.Stack].Bones) == 1 }
	unbranched := func(node int) bool { return node >= 0 && len(d.graph.Skeleton.Children(node)) == 1 }
	for _, op := range d.graph.Operations {
		s, ok := op.Evaluator.(*simulated)
		if !ok || s.cloth != nil {
			continue
		}
		m := member{simulated: s, op: op, tier: tier{isDelay: s.delay != nil, isVRM: s.vrm != nil}, top: s.node}
		for at[key{s.node, m.tier}].group != nil {
			m.tier.nth++
		}
		node := s.parent
		for unbranched(node) && len(writers[node]) == 0 {
			node = d.graph.Skeleton.Nodes[node].Parent
		}
		above := at[key{node, m.tier}]
		g := above.group
		if g != nil && (unbranched(node) || above.member.op.Stack == op.Stack || lone(op) && lone(above.member.op)) {
			m.top = above.member.top
		} else {
			g = &group{}
			chains = append(chains, g)
		}
		if s.delay == nil {
			m.colliders = d.collidersOf(m)
		}
		g.members = append(g.members, m)
		at[key{s.node, m.tier}] = found{g, m}
	}
	return chains
}

// merge moves into groups[into] the members of the later groups of its tier that joins accepts.
func merge(groups []*group, into int, joins func(*group) bool) []*group {
	g := groups[into]
	return slices.DeleteFunc(groups, func(other *group) bool {
		if other == g || other.members[0].tier != g.members[0].tier || !joins(other) {
			return false
		}
		g.members = append(g.members, other.members...)
		return true
	})
}

func (d *Stage) joinLinked(groups []*group) []*group {
	for _, link := range d.graph.Rig.Links {
		linked := func(g *group) bool {
			return g.members[0].tier == tier{} && slices.ContainsFunc(link.Chains, func(name string) bool {
				return len(g.chainFrom(d.graph.Skeleton, d.graph.Node(name))) > 0
			})
		}
		if first := slices.IndexFunc(groups, linked); first >= 0 {
			groups = merge(groups, first, linked)
		}
	}
	return groups
}

// joinColliding merges groups that feed each other, as two chains do that each carry a collider.
func (x grouper) joinColliding(groups []*group) []*group {
	fedBy := x.feeders(groups)
	for _, g := range groups {
		for i := 0; i < len(fedBy[g]); i++ {
			for _, further := range fedBy[fedBy[g][i]] {
				if !slices.Contains(fedBy[g], further) {
					fedBy[g] = append(fedBy[g], further)
				}
			}
		}
	}
	for i := 0; i < len(groups); i++ {
		if g := groups[i]; slices.Contains(fedBy[g], g) {
			groups = merge(groups, i, func(other *group) bool {
				return slices.Contains(fedBy[g], other) && slices.Contains(fedBy[other], g)
			})
		}
	}
	return groups
}

// inputs returns a group's operations and all that its goals and colliders depend on, in solving order.
func (x grouper) inputs(g *group) []*eval.Operation {
	var wanted []*eval.Operation
	for _, m := range g.members {
		wanted = append(wanted, m.op)
	}
	for _, node := range g.watchedNodes() {
		wanted = append(wanted, x.graph.Finishers(node, x.writers)...)
	}
	return eval.WithDependencies(wanted)
}

// feeders returns, for each group, the others that move its goals or colliders.
func (x grouper) feeders(groups []*group) map[*group][]*group {
	for _, g := range groups {
		for _, m := range g.members {
			x.groupOf[m.op.Rank] = g
		}
	}
	fedBy := make(map[*group][]*group, len(groups))
	for _, g := range groups {
		for _, op := range x.inputs(g) {
			if other := x.groupOf[op.Rank]; other != nil && other != g && !slices.Contains(fedBy[g], other) {
				fedBy[g] = append(fedBy[g], other)
			}
		}
	}
	return fedBy
}

// add completes a group, as the next to be stepped.
func (x grouper) add(g *group, feeders []*group) {
	slices.SortFunc(g.members, func(a, b member) int { return cmp.Compare(x.position[a.node], x.position[b.node]) })
	g.firstSlot = x.graph.Slots
	for _, m := range g.members {
		g.parents = append(g.parents, g.nearestMember(x.graph.Skeleton, m.parent))
		m.slot = x.graph.Slots
		x.graph.Slots++
	}
	for _, feeder := range feeders {
		if index, added := x.added[feeder]; added {
			g.upstream, g.level = append(g.upstream, index), max(g.level, feeder.level+1)
		}
	}
	slices.Sort(g.upstream)
	number := len(x.groups)
	x.added[g] = number
	// A group that steps later has no deflections to give yet.
	ops := slices.DeleteFunc(x.inputs(g), func(op *eval.Operation) bool {
		_, added := x.added[x.groupOf[op.Rank]]
		return x.groupOf[op.Rank] != nil && !added
	})
	g.pass = x.graph.NewPass(ops, g.watchedNodes())
	for _, op := range ops {
		member := -1
		if x.groupOf[op.Rank] == g {
			member = op.Evaluator.(*simulated).slot - g.firstSlot
		}
		g.captures = append(g.captures, member)
	}
	switch kind := g.members[0].tier; {
	case kind.isDelay:
		g.buildDelays()
	case kind.isVRM:
		x.buildVRMSprings(g)
	case g.cloth == nil:
		x.buildSprings(g)
	}
	if g.level == len(x.levels) {
		x.levels = append(x.levels, nil)
	}
	x.levels[g.level] = append(x.levels[g.level], number)
	first := g.members[0].node
	x.groupsFrom[first] = append(x.groupsFrom[first], number)
	x.groups = append(x.groups, g)
}
