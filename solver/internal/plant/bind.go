// Package plant holds feet and hands on the ground: the plant constraint, the stage that remembers where they
// landed, and the analysis of gait that tells it when. Package footing does the geometry.
package plant

import (
	"fmt"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/internal/eval"
	"sinew/solver/internal/footing"
	"sinew/solver/rig"
	"sinew/solver/terrain"
)

func init() { eval.Implement(bindPlant) }

func bindPlant(b *eval.Binder, c *rig.Plant) eval.Evaluator {
	g, s := b.Graph, b.Skeleton
	e := &plantedLimb{
		skeleton: s, op: b.Op, chain: findLimb(g, b.Owner, c.ChainCount), lock: c.Lock,
		tilt: b.Number(&c.Tilt), body: b.Number(&c.Body), pitch: b.Number(&c.Pitch), spineWeight: b.Number(&c.Spine),
		blendTime: b.Number(&c.BlendTime), speed: b.Number(&c.Speed),
		maxCorrection: b.Number(&c.MaxCorrection), maxTilt: b.Number(&c.MaxTilt),
	}
	e.leg, e.limits = legOf(g, &e.chain)
	if len(e.bones) == 0 {
		b.Lacking = fmt.Sprintf("no bone above %q can turn; put it on a foot or a hand", s.Label(b.Owner))
		return e
	}
	e.Foot = footOf(g, e.chain, c.Surface == "wall")
	if slices.ContainsFunc(g.Operations, func(op *eval.Operation) bool {
		other, plants := op.Evaluator.(*plantedLimb)
		return plants && op.Constraint == b.Op.Constraint && other.Node == e.Node
	}) { // the stack has several bones of this limb
		return eval.Idle{}
	}
	if e.grips {
		e.grip = e.sole[:1]
		if e.end >= 0 && len(footing.SkinOf(s, e.end)) > 0 {
			e.grip = footing.Outermost(s, footing.SkinOf(s, e.end))
		}
	}
	for _, node := range append(slices.Clone(e.bones), e.Node) {
		if !slices.Contains(b.Op.Writes, b.Need(node)) {
			b.Op.Writes = append(b.Op.Writes, node)
		}
	}
	for _, point := range slices.Concat(e.sole[:], e.grip) {
		b.Need(point.Node)
	}
	g.LongestChain = max(g.LongestChain, len(e.bones))
	return e
}

// Stage is all of a rig's plants, which act as one [eval.Stage]: first on the body, then on each limb.
type Stage struct {
	skeleton *anim.Skeleton
	graph    *eval.Graph
	ground   *terrain.Placed
	legs     []*plantedLimb
	// body carries every limb; it is -1 if nothing does. Loose lists the feet that it does not carry.
	body  int
	loose []int
	// spine bends to help the arms, and reach is the nodes whose world matrices that takes.
	spine, reach []int
	// pass works out the pose that planting starts from.
	pass eval.Pass
}

// Withdraw takes the plants out of a graph that is yet to be scheduled. It returns nil if there are none.
func Withdraw(g *eval.Graph, ground *terrain.Placed) *Stage {
	var legs []*plantedLimb
	g.Operations = slices.DeleteFunc(g.Operations, func(op *eval.Operation) bool {
		leg, plants := op.Evaluator.(*plantedLimb)
		if plants {
			leg.index, legs = len(legs), append(legs, leg)
		}
		return plants
	})
	if len(legs) == 0 {
		return nil
	}
	return newPlanting(g, ground, legs)
}

// Insert puts planting into the scheduled graph as early as it can go: after whatever poses the limbs and the body,
// and before all else, springs included.
func (e *Stage) Insert() {
	g := e.graph
	own := e.operations()
	var needs []int
	for _, op := range own {
		needs = append(needs, op.Needs...)
	}
	before := posing(g, needs)
	own[0].After = before
	later := slices.DeleteFunc(slices.Clone(g.Operations), func(op *eval.Operation) bool {
		return slices.Contains(before, op)
	})
	for _, op := range later {
		op.After = append(op.After, own[len(own)-1])
	}
	g.SetOrder(slices.Concat(before, own, later))
	e.pass = g.NewPass(before, needs)
}

// posing lists, in order, the operations without a memory that move some nodes, and all that they wait for.
func posing(g *eval.Graph, nodes []int) []*eval.Operation {
	moves := func(written int) bool {
		return slices.ContainsFunc(nodes, func(node int) bool {
			return node == written || g.Skeleton.Below(node, written)
		})
	}
	wanted := slices.DeleteFunc(slices.Clone(g.Operations), func(op *eval.Operation) bool {
		return op.Simulated || !slices.ContainsFunc(op.Writes, moves)
	})
	return eval.WithDependencies(wanted)
}

func newPlanting(g *eval.Graph, ground *terrain.Placed, legs []*plantedLimb) *Stage {
	s, known := g.Skeleton, g.Character.Body()
	e := &Stage{skeleton: s, graph: g, ground: ground, legs: legs, body: known.Hips}
	if e.body < 0 {
		e.body = legs[0].bones[0]
	}
	for _, leg := range legs {
		for e.body >= 0 && !s.Below(leg.bones[0], e.body) {
			e.body = s.Nodes[e.body].Parent
		}
	}
	for _, leg := range legs {
		leg.planting = e
		g.Layout.AddFoot(leg.Node)
		if e.body >= 0 && !s.Below(leg.Node, e.body) && !slices.Contains(e.loose, leg.Node) {
			e.loose = append(e.loose, leg.Node)
		}
	}
	e.spine = slices.DeleteFunc(slices.Clone(known.Spine), func(bone int) bool {
		carries := func(grips bool) bool {
			return slices.ContainsFunc(legs, func(leg *plantedLimb) bool {
				return leg.grips == grips && s.Below(leg.bones[0], bone)
			})
		}
		return !carries(true) || carries(false)
	})
	for _, node := range s.Order() {
		leadsToGrip := func(leg *plantedLimb) bool { return leg.grips && (node == leg.Node || s.Below(leg.Node, node)) }
		if len(e.spine) > 0 && slices.ContainsFunc(legs, leadsToGrip) {
			e.reach = append(e.reach, node)
		}
	}
	return e
}

// operations returns the body's operation and then the limbs', each after the last.
func (e *Stage) operations() []*eval.Operation {
	first := e.legs[0].op
	whole := &eval.Operation{
		Evaluator: e, Stack: first.Stack, Index: first.Index, Constraint: first.Constraint, Place: first.Place,
		Owner: first.Owner, Influence: eval.Constant(1), Channel: eval.NoChannel,
		Writes: slices.Concat(e.loose, e.spine),
	}
	if e.body >= 0 {
		whole.Owner, whole.Writes = e.body, append([]int{e.body}, whole.Writes...)
	}
	whole.Needs = slices.Concat(whole.Writes, e.reach)
	ops := []*eval.Operation{whole}
	for i, leg := range e.legs {
		leg.op.After, ops = []*eval.Operation{ops[i]}, append(ops, leg.op)
	}
	return ops
}
