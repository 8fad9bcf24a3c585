package solver

import (
	"slices"

	"sinew/solver/anim"
	"sinew/solver/internal/physics"
	"sinew/solver/rig"
)

// springNumbers is a spring's fields, bound for one bone.
type springNumbers struct {
	*rig.Spring
	frequency, damping, gravity, inertia, limit           number
	exaggeration, overshoot, settle, stretch, twistFollow number
	drag, wind, gust, gustFrequency, radius, friction     number
	center                                                int // a node, or -1
	driven                                                bool
}

func init() {
	implement(func(b *binder, c *rig.Spring) evaluator {
		s := b.simulated()
		s.spring = &springNumbers{
			Spring: c, center: b.program.node(c.Center.At(b.op.place)),
			frequency: b.number(&c.Frequency), damping: b.number(&c.Damping), gravity: b.number(&c.Gravity),
			inertia: b.number(&c.Inertia), limit: b.number(&c.Limit), exaggeration: b.number(&c.Exaggeration),
			overshoot: b.number(&c.Overshoot), settle: b.number(&c.Settle), stretch: b.number(&c.Stretch),
			twistFollow: b.number(&c.TwistFollow), drag: b.number(&c.Drag), wind: b.number(&c.Wind), gust: b.number(&c.Gust),
			gustFrequency: b.number(&c.GustFrequency), radius: b.number(&c.Radius), friction: b.number(&c.Friction),
			driven: slices.ContainsFunc(b.fields, func(f rig.Field) bool {
				return f.Number != nil && f.Number != &c.Influence && f.Number.Property != ""
			}),
		}
		return s
	})
}

func (n *springNumbers) tuning(properties []float64) physics.Tuning {
	t := physics.Tuning{
		Frequency: n.frequency.at(properties), Damping: n.damping.at(properties), Gravity: n.gravity.at(properties),
		Inertia: n.inertia.at(properties), Limit: n.limit.at(properties) * rig.Degree,
		Exaggeration: n.exaggeration.at(properties), Stretch: n.stretch.at(properties), TwistFollow: n.twistFollow.at(properties),
		Drag: n.drag.at(properties), Radius: n.radius.at(properties), Friction: n.friction.at(properties),
		Wind: physics.Wind{
			Strength: n.wind.at(properties), Direction: n.WindDirection, Seed: n.Seed,
			Gust: n.gust.at(properties), Frequency: n.gustFrequency.at(properties),
		},
	}
	if overshoot := n.overshoot.at(properties); overshoot > 0 {
		t.Damping = physics.DampingFor(overshoot)
	}
	if settle := n.settle.at(properties); settle > 0 {
		const slowest, fastest = 0.05, 60
		t.Frequency = min(max(physics.FrequencyFor(settle, t.Damping), slowest), fastest)
	}
	return t
}

// buildSprings readies a group of springs for stepping.
func (p *Program) buildSprings(g *group) {
	springs := &physics.Group{Bones: make([]physics.Bone, len(g.members))}
	reach := make([]float64, len(g.members)) // from the chain's root to each tail
	for i, m := range g.members {
		bone := &springs.Bones[i]
		*bone = physics.Bone{Parent: g.parents[i], Root: i, Tune: m.spring.tuning, Driven: m.spring.driven}
		if reach[i] = p.skeleton.Length(m.node); bone.Parent >= 0 {
			bone.Root, reach[i] = springs.Bones[bone.Parent].Root, reach[i]+reach[bone.Parent]
			for skipped := m.parent; skipped != g.members[bone.Parent].node; skipped = p.skeleton.Nodes[skipped].Parent {
				reach[i] += p.skeleton.Length(skipped)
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
		chain, own := slices.Max(reach[bone.Root:bone.End]), p.skeleton.Length(m.node)
		if bone.Chain, bone.Body = 1, 1; own > 0 {
			bone.Position, bone.Chain, bone.Body = reach[i]/chain, chain/own, p.library.skeleton.Size()/own
		}
	}
	p.pairColliders(g, springs)
	springs.Links = p.linkChains(g)
	g.springs = springs
	g.newSimulator = func(clock physics.Clock) physics.Simulator { return physics.NewSprings(springs, clock) }
}

// linkChains ties the bones of the rig's linked chains that are in this group, depth by depth.
func (p *Program) linkChains(g *group) []physics.Link {
	var links []physics.Link
	for _, link := range p.rig.Links {
		var chains [][]int
		for _, name := range link.Chains {
			if chain := g.chainFrom(p.skeleton, p.node(name)); len(chain) > 0 {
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
