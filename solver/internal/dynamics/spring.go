package dynamics

import (
	"slices"

	"sinew/solver/anim"
	"sinew/solver/internal/eval"
	"sinew/solver/internal/physics"
	"sinew/solver/rig"
)

// springNumbers is a spring's fields, bound for one bone.
type springNumbers struct {
	*rig.Spring
	frequency, damping, gravity, inertia, limit           eval.Number
	exaggeration, overshoot, settle, stretch, twistFollow eval.Number
	drag, wind, gust, gustFrequency, radius, friction     eval.Number
	center                                                int // a node, or -1
	driven                                                bool
}

func init() {
	eval.Implement(func(b *eval.Binder, c *rig.Spring) eval.Evaluator {
		s := newSimulated(b)
		s.spring = &springNumbers{
			Spring: c, center: b.Graph.Node(c.Center.At(b.Op.Place)),
			frequency: b.Number(&c.Frequency), damping: b.Number(&c.Damping), gravity: b.Number(&c.Gravity),
			inertia: b.Number(&c.Inertia), limit: b.Number(&c.Limit), exaggeration: b.Number(&c.Exaggeration),
			overshoot: b.Number(&c.Overshoot), settle: b.Number(&c.Settle), stretch: b.Number(&c.Stretch),
			twistFollow: b.Number(&c.TwistFollow), drag: b.Number(&c.Drag), wind: b.Number(&c.Wind),
			gust: b.Number(&c.Gust), gustFrequency: b.Number(&c.GustFrequency),
			radius: b.Number(&c.Radius), friction: b.Number(&c.Friction),
			driven: isDriven(b, &c.Common),
		}
		return s
	})
}

func (n *springNumbers) tuning(properties []float64) physics.Tuning {
	t := physics.Tuning{
		Frequency: n.frequency.At(properties), Damping: n.damping.At(properties), Gravity: n.gravity.At(properties),
		Inertia: n.inertia.At(properties), Limit: n.limit.At(properties) * rig.Degree,
		Exaggeration: n.exaggeration.At(properties), Stretch: n.stretch.At(properties),
		TwistFollow: n.twistFollow.At(properties),
		Drag:        n.drag.At(properties), Radius: n.radius.At(properties), Friction: n.friction.At(properties),
		Wind: physics.Wind{
			Strength: n.wind.At(properties), Direction: n.WindDirection, Seed: n.Seed,
			Gust: n.gust.At(properties), Frequency: n.gustFrequency.At(properties),
		},
	}
	if overshoot := n.overshoot.At(properties); overshoot > 0 {
		t.Damping = physics.DampingFor(overshoot)
	}
	if settle := n.settle.At(properties); settle > 0 {
		const slowest, fastest = 0.05, 60
		t.Frequency = min(max(physics.FrequencyFor(settle, t.Damping), slowest), fastest)
	}
	return t
}

// buildSprings readies a group of springs for stepping.
func (d *Stage) buildSprings(g *group) {
	springs := &physics.Group{Bones: make([]physics.Bone, len(g.members))}
	reach := make([]float64, len(g.members)) // from the chain's root to each tail
	for i, m := range g.members {
		bone := &springs.Bones[i]
		*bone = physics.Bone{Parent: g.parents[i], Root: i, Tune: m.spring.tuning, Driven: m.spring.driven}
		reach[i] = d.graph.Skeleton.Length(m.node)
		if bone.Parent >= 0 {
			bone.Root, reach[i] = springs.Bones[bone.Parent].Root, reach[i]+reach[bone.Parent]
			above := g.members[bone.Parent].node
			for skipped := m.parent; skipped != above; skipped = d.graph.Skeleton.Nodes[skipped].Parent {
				reach[i] += d.graph.Skeleton.Length(skipped)
			}
		}
		springs.Bones[bone.Root].End = i + 1
		if bone.Parent < 0 && m.spring.center >= 0 {
			springs.Centered, g.centers = append(springs.Centered, i), append(g.centers, m.spring.center)
		}
	}
	for i, m := range g.members {
		bone := &springs.Bones[i]
		bone.End = springs.Bones[bone.Root].End
		chain, own := slices.Max(reach[bone.Root:bone.End]), d.graph.Skeleton.Length(m.node)
		bone.Chain, bone.Body = 1, 1
		if own > 0 {
			bone.Position, bone.Chain, bone.Body = reach[i]/chain, chain/own, d.graph.Character.Skeleton.Size()/own
		}
	}
	d.pairColliders(g, springs)
	springs.Links = d.linkChains(g)
	g.springs = springs
	g.newSimulator = func(clock physics.Clock) physics.Simulator { return physics.NewSprings(springs, clock) }
}

// linkChains ties the bones of the rig's linked chains that are in this group, depth by depth.
func (d *Stage) linkChains(g *group) []physics.Link {
	var links []physics.Link
	for _, link := range d.graph.Rig.Links {
		var chains [][]int
		for _, name := range link.Chains {
			if chain := g.chainFrom(d.graph.Skeleton, d.graph.Node(name)); len(chain) > 0 {
				chains = append(chains, chain)
			}
		}
		if link.Closed && len(chains) > 2 {
			chains = append(chains, chains[0])
		}
		for c := 1; c < len(chains); c++ {
			for depth := range min(len(chains[c-1]), len(chains[c])) {
				if a, b := chains[c-1][depth], chains[c][depth]; a != b {
					links = append(links, physics.Link{A: a, B: b, Stiffness: link.Stiffness})
				}
			}
		}
	}
	return links
}

// chainFrom lists the members from the first at or below a node, through each one's first child.
func (g *group) chainFrom(s *anim.Skeleton, node int) []int {
	var chain []int
	i := slices.IndexFunc(g.members, func(m member) bool { return m.node == node || s.Below(m.node, node) })
	for ; i >= 0; i = slices.Index(g.parents, i) {
		chain = append(chain, i)
	}
	return chain
}
