package dynamics

import (
	"cmp"
	"slices"

	"sinew/solver/internal/cloth"
	"sinew/solver/internal/eval"
	"sinew/solver/internal/physics"
	"sinew/solver/rig"
)

// clothNumbers is a cloth's fields, bound for one bone.
type clothNumbers struct {
	*rig.Cloth
	stiffness, damping, gravity, inertia, limit, stretch eval.Number
	drag, headwind, wind, gust, gustFrequency            eval.Number
	thickness, friction                                  eval.Number
	driven                                               bool
}

func init() {
	eval.Implement(func(b *eval.Binder, c *rig.Cloth) eval.Evaluator {
		s := newSimulated(b)
		s.cloth = &clothNumbers{
			Cloth: c, stiffness: b.Number(&c.Stiffness), damping: b.Number(&c.Damping), gravity: b.Number(&c.Gravity),
			inertia: b.Number(&c.Inertia), limit: b.Number(&c.Limit), stretch: b.Number(&c.Stretch),
			drag: b.Number(&c.Drag), headwind: b.Number(&c.Headwind), wind: b.Number(&c.Wind), gust: b.Number(&c.Gust),
			gustFrequency: b.Number(&c.GustFrequency), thickness: b.Number(&c.Thickness),
			friction: b.Number(&c.Friction), driven: isDriven(b, &c.Common),
		}
		return s
	})
}

func (n *clothNumbers) tuning(properties []float64) cloth.Tuning {
	return cloth.Tuning{
		Stiffness: n.stiffness.At(properties), Damping: n.damping.At(properties), Gravity: n.gravity.At(properties),
		Inertia: n.inertia.At(properties), Limit: n.limit.At(properties) * rig.Degree,
		Stretch: n.stretch.At(properties),
		Drag:    n.drag.At(properties), Thickness: n.thickness.At(properties), Friction: n.friction.At(properties),
		Wind: cloth.Wind{
			Velocity: n.WindDirection.Unit().Scale(n.wind.At(properties)), Headwind: n.headwind.At(properties),
			Gust: n.gust.At(properties), Frequency: n.gustFrequency.At(properties), Seed: n.Seed,
		},
	}
}

// findCloth makes a group of each cloth constraint's bones.
func (x grouper) findCloth() []*group {
	var groups []*group
	for _, op := range x.graph.Operations {
		s, ok := op.Evaluator.(*simulated)
		if !ok || s.cloth == nil {
			continue
		}
		i := slices.IndexFunc(groups, func(g *group) bool { return g.members[0].cloth.Cloth == s.cloth.Cloth })
		if i < 0 {
			i, groups = len(groups), append(groups, &group{})
		}
		groups[i].members = append(groups[i].members, member{simulated: s, op: op, tier: tier{cloth: i + 1}})
	}
	if len(groups) == 0 {
		return nil
	}
	meter := x.graph.Character.Meter()
	meshes := make([]*cloth.Mesh, len(groups))
	for i, g := range groups {
		slices.SortFunc(g.members, func(a, b member) int { return cmp.Compare(x.position[a.node], x.position[b.node]) })
		meshes[i] = x.clothMesh(g, meter)
	}
	for i, g := range groups {
		setting := x.clothSetting(g, meter)
		for _, other := range meshes {
			if g.members[0].cloth.CollideCloth && x.liesOver(meshes[i], other) {
				setting.Under = append(setting.Under, other)
			}
		}
		g.cloth = cloth.NewPart(x.graph.Skeleton, meshes[i], setting)
		g.newSimulator = g.cloth.NewSimulator
	}
	return groups
}

func (x grouper) clothMesh(g *group, meter float64) *cloth.Mesh {
	rest := &eval.Frame{Local: x.graph.Layout.Rest.Local, World: x.graph.Skeleton.RestWorld()}
	nodes, goals := make([]int, len(g.members)), make([]physics.Goal, len(g.members))
	for i, m := range g.members {
		nodes[i] = m.node
		m.capture(rest, &goals[i])
	}
	var links [][2]int
	for _, link := range x.graph.Rig.Links {
		var firsts []int
		for _, name := range link.Chains {
			top := x.graph.Node(name)
			within := func(node int) bool { return node == top || x.graph.Skeleton.Below(node, top) }
			firsts = append(firsts, slices.IndexFunc(nodes, within))
		}
		if link.Closed && len(firsts) > 2 {
			firsts = append(firsts, firsts[0])
		}
		for i := 1; i < len(firsts); i++ {
			links = append(links, [2]int{firsts[i-1], firsts[i]})
		}
	}
	return x.meshes.Mesh(x.graph.Skeleton, nodes, goals, links, meter)
}

func (x grouper) clothSetting(g *group, meter float64) cloth.Setting {
	c, setting := g.members[0].cloth, cloth.Setting{Floor: -1, Meter: meter}
	for _, m := range g.members {
		setting.Bones = append(setting.Bones, cloth.Bone{Tune: m.cloth.tuning, Driven: m.cloth.driven})
	}
	for i, shape := range x.colliders {
		chosen := len(c.Colliders) == 0 || slices.Contains(c.Colliders, x.graph.Rig.Colliders[i].Name)
		if c.Collide && chosen && g.nearestMember(x.graph.Skeleton, shape.node) < 0 {
			g.colliders = append(g.colliders, shape)
		}
	}
	if c.CollideGround {
		setting.Floor, g.colliders = len(g.colliders), append(g.colliders, x.groundCollider())
	}
	for i := range g.colliders {
		setting.Shapes = append(setting.Shapes, g.colliders[i].inWorld(x.graph.Skeleton.RestWorld()))
		setting.Carriers = append(setting.Carriers, g.colliders[i].node)
	}
	return setting
}

// liesOver reports whether one piece of cloth has to keep outside another.
func (x grouper) liesOver(outer, inner *cloth.Mesh) bool {
	carried := slices.ContainsFunc(
		outer.Nodes(),
		func(node int) bool { return x.graph.Skeleton.Below(inner.Nodes()[0], node) },
	)
	return inner.IsSheet() && outer.Height() > inner.Height()+0.01*x.graph.Skeleton.Size() && outer.CanReach(inner) &&
		!carried
}
