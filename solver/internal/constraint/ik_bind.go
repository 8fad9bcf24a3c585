package constraint

import (
	"fmt"
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/internal/eval"
	"sinew/solver/internal/ik"
	"sinew/solver/rig"
)

func init() { register(bindIK) }

func bindIK(b *binder, c *rig.IK) eval.Evaluator {
	anatomy := ik.Anatomy{Skeleton: b.Skeleton, Clips: b.Graph.Character.Clips}
	if b.bentFromBelow(anatomy, c) {
		return eval.Idle{}
	}
	e := &ikReach{
		IK: c, owner: b.Owner, ownerJoint: b.Graph.IKJoint(b.Owner), target: b.ReadWorld(b.Target(c.Target)),
		pole: -1, tailChild: -1, asBlender: c.Solver == "blender",
		poleAngle: b.Number(&c.PoleAngle), softness: b.Number(&c.Softness),
		weight: b.Number(&c.Weight), orientWeight: b.Number(&c.OrientWeight),
	}
	if c.UseTail {
		e.tail = b.Skeleton.Nodes[b.Owner].Tail
	}
	if c.UseLocation {
		e.nodes = ikChain(anatomy, c, b.Owner)
		e.buildChain(b.Graph, anatomy)
	}
	first := b.Owner
	if e.chain != nil {
		first = e.nodes[0]
		e.sideX, e.sideZ = ik.PoleAxes(anatomy.End(e.nodes, 0, e.restTip(b.Skeleton)))
		if pole := b.Graph.Node(c.PoleTarget.At(b.Op.Place)); pole >= 0 {
			e.pole = b.ReadWorld(pole)
		}
	} else if !c.UseRotation {
		b.Lacking = fmt.Sprintf("no bone in the chain of %q can turn", b.Skeleton.Label(b.Owner))
	}
	e.parent = b.Need(b.Skeleton.Nodes[first].Parent)
	for _, node := range slices.Concat(e.nodes, e.followers) {
		if node != b.Owner {
			b.Op.Writes = append(b.Op.Writes, node)
		}
	}
	b.Graph.LongestChain = max(b.Graph.LongestChain, len(e.nodes))
	return e
}

// ikChain lists the nodes that an ik on a bone counts, root first.
func ikChain(anatomy ik.Anatomy, c *rig.IK, owner int) []int {
	if !c.UseTail {
		owner = anatomy.Skeleton.Nodes[owner].Parent
	}
	return anatomy.Chain(owner, c.ChainCount)
}

// bentFromBelow reports whether another bone of the stack has the owner in its chain, and the same target.
func (b *binder) bentFromBelow(anatomy ik.Anatomy, c *rig.IK) bool {
	for i, name := range b.Graph.Rig.Stacks[b.Op.Stack].Bones {
		other := b.Graph.Node(name)
		if other != b.Owner && c.Target.At(rig.Place{Index: i}) == c.Target.At(b.Op.Place) &&
			slices.Contains(ikChain(anatomy, c, other), b.Owner) {
			return true
		}
	}
	return false
}

// buildChain trims e.nodes to those that turn to reach the position, and describes their joints.
func (e *ikReach) buildChain(g *eval.Graph, anatomy ik.Anatomy) {
	if e.UseTail && e.UseRotation {
		e.nodes = e.nodes[:len(e.nodes)-1]
	}
	var joints []ik.Joint
	for _, node := range e.nodes {
		joints = append(joints, g.IKJoint(node))
	}
	first := slices.IndexFunc(joints, func(j ik.Joint) bool { return !j.Held() })
	if first < 0 {
		e.nodes = nil
		return
	}
	if !e.asBlender { // where a held bone still counts toward the length of a step, and may stretch
		joints, e.nodes = joints[first:], e.nodes[first:]
	}
	tip := e.restTip(g.Skeleton)
	twists := anatomy.Twists(e.nodes, tip)
	for i := 1; i < len(joints); i++ {
		if joints[i].Hinge == (anim.Vec3{}) {
			joints[i].Hinge = anatomy.Hinge(e.nodes[i], anatomy.End(e.nodes, i, tip))
		}
		if twists[i] && e.UseTwistBones && !e.asBlender && !joints[i].Restricted() {
			joints[i].Locked = [3]bool{true, true, true}
		}
	}
	e.fillHinges(g, joints, anatomy.End(e.nodes, 0, tip))
	e.chain = ik.NewChain(joints, e.Iterations)
	e.stretches = e.UseStretch && slices.ContainsFunc(joints, func(j ik.Joint) bool { return j.Stretch > 0 })
	if e.stretches && !e.asBlender && e.endsInTail() {
		e.followers = g.Skeleton.Children(e.owner)
		atTail := func(child int) bool { return g.Skeleton.Nodes[child].Rest.Translation == e.tail }
		if at := slices.IndexFunc(e.followers, atTail); at >= 0 {
			e.tailChild = e.followers[at]
		}
	}
}

// fillHinges gives a bend to the joints that were never seen bent: toward the side that faces the pole.
func (e *ikReach) fillHinges(g *eval.Graph, joints []ik.Joint, along anim.Vec3) {
	x, z := ik.PoleAxes(along)
	sin, cos := math.Sincos(e.poleAngle.At(g.Layout.PropertiesOf(g.Layout.Rest)) * rig.Degree)
	hinge := x.Scale(cos).AddScaled(z, sin).Cross(along).Unit()
	for i := 1; i < len(joints); i++ {
		if joints[i].Hinge == (anim.Vec3{}) {
			joints[i].Hinge = hinge
		}
		hinge = joints[i].Rest.Inverse().Rotate(hinge)
	}
}

// endsInTail reports whether the chain's tip is the owner's tail, rather than its head.
func (e *ikReach) endsInTail() bool { return e.UseTail && !e.UseRotation }

func (e *ikReach) restTip(s *anim.Skeleton) anim.Vec3 {
	if e.endsInTail() {
		return e.tail
	}
	return s.Nodes[e.owner].Rest.Translation
}
