package dynamics

import (
	"slices"

	"sinew/solver/anim"
	"sinew/solver/internal/cloth"
	"sinew/solver/internal/eval"
	"sinew/solver/internal/physics"
)

// group is simulated operations that step together: a chain, or chains that are linked or
// collide with each other. It is fed by a pass of its own, which leaves out all else.
type group struct {
	members []member // each chain together, parents first
	parents []int    // each member's nearest ancestor among them, or -1
	// firstSlot is where its deflections start in a frame's.
	firstSlot int
	colliders []collider
	// colliderNumbers has the place of each among the rig's, or -1 for the ground. Only springs have it.
	colliderNumbers []int
	centers         []int // the node for each of springs.Centered
	// One of these is set, unless it is a group of delays or of VRM springs.
	springs *physics.Group
	cloth   *cloth.Part

	pass eval.Pass
	// captures has, for each step of pass, the member that it is, or -1.
	captures []int
	// upstream holds the earlier groups whose results move its goals.
	upstream []int
	// level is one more than the highest of those has, or 0.
	level        int
	newSimulator func(physics.Clock) physics.Simulator
	cuts         cutCache
}

// member is a simulated operation.
type member struct {
	*simulated
	op *eval.Operation
	// tier tells apart several simulations on one bone, which never step together.
	tier tier
	// top is the first bone of its chain.
	top       int
	colliders []collider
}

type tier struct {
	isDelay, isVRM bool
	nth            int
	// cloth numbers a piece of cloth from 1. Each steps by itself.
	cloth int
}

// watchedNodes lists the nodes that carry the group's colliders, and its centers or its anchors.
func (g *group) watchedNodes() []int {
	nodes := slices.Clone(g.anchors())
	if g.cloth != nil {
		for _, c := range g.colliders {
			nodes = append(nodes, c.node)
		}
		slices.Sort(nodes)
		return slices.DeleteFunc(slices.Compact(nodes), func(node int) bool { return node < 0 })
	}
	for _, m := range g.members {
		if center := m.center(); center >= 0 && !slices.Contains(nodes, center) {
			nodes = append(nodes, center)
		}
		for _, c := range m.colliders {
			if c.node >= 0 && !slices.Contains(nodes, c.node) {
				nodes = append(nodes, c.node)
			}
		}
	}
	return nodes
}

func (g *group) anchors() []int {
	if g.cloth == nil {
		return nil
	}
	return g.cloth.Anchors
}

// nearestMember returns the member on a node or on its nearest ancestor that has one, or -1.
func (g *group) nearestMember(s *anim.Skeleton, node int) int {
	for ; node >= 0; node = s.Nodes[node].Parent {
		if i := slices.IndexFunc(g.members, func(m member) bool { return m.node == node }); i >= 0 {
			return i
		}
	}
	return -1
}

// deflections returns the group's part of a frame's.
func (g *group) deflections(f *eval.Frame) []physics.Deflection {
	return f.Deflections[g.firstSlot : g.firstSlot+len(g.members)]
}

// newInputs makes room for some ticks' input, in a few allocations.
func (g *group) newInputs(ticks, properties int) []physics.Input {
	bones, shapes := len(g.members), len(g.colliders)
	goals, placed := make([]physics.Goal, ticks*bones), make([]physics.Shape, ticks*shapes)
	values, centers := make([]float64, ticks*properties), make([]physics.Center, ticks*len(g.centers))
	anchors := len(g.anchors())
	inputs, matrices := make([]physics.Input, ticks), make([]anim.Affine, ticks*anchors)
	for i := range inputs {
		inputs[i] = physics.Input{
			Goals: goals[i*bones:][:bones], Shapes: placed[i*shapes:][:shapes],
			Properties: values[i*properties:][:properties], Anchors: matrices[i*anchors:][:anchors],
		}
		inputs[i].Centers = centers[i*len(g.centers):][:len(g.centers)]
	}
	return inputs
}

// capture runs the group's pass over a frame, which holds the incoming pose and the deflections
// of upstream groups, and notes what the simulation needs.
func (g *group) capture(f *eval.Frame, in *physics.Input) {
	for i := range g.pass.Steps {
		s := &g.pass.Steps[i]
		g.pass.Prepare(f, s)
		if m := g.captures[i]; m >= 0 {
			g.members[m].capture(f, &in.Goals[m])
		} else {
			s.Op.Run(f)
		}
	}
	g.pass.Skeleton.UpdateWorld(f.World, f.Local, g.pass.Finish)
	for i := range g.colliders {
		g.colliders[i].place(&in.Shapes[i], f.World)
	}
	for i, node := range g.centers {
		in.Centers[i] = physics.Center{Position: f.World[node].T, Rotation: f.World[node].Rotation()}
	}
	for i, node := range g.anchors() {
		in.Anchors[i] = f.ParentWorld(node)
	}
	copy(in.Properties, f.Properties)
	in.WindYaw = f.Pose.Channels[eval.Heading]
}
