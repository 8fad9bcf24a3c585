// Package reparent gives a model's nodes other parents, and keeps them where they were in the world.
//
// A node holds no shear, which one needs when it comes to hang from a stretched bone. Such a bone is split: it
// keeps its name, its place and its children, and gives its scale and its skin to a stretch bone below it.
package reparent

import (
	"math"
	"slices"

	"sinew/solver/anim"
)

// Layout is a new hierarchy for a skeleton. Nodes keep their numbers, and stretch bones come after them.
type Layout struct {
	source *anim.Skeleton
	// parents and kept are as they were asked for.
	parents []int
	kept    []bool
	choices []choice

	// All that follows is built from the choices.
	nodes []node
	order []int
	// skin has, for each of the source's nodes, the one that takes over its vertices.
	skin []int
	rest []anim.Transform
}

// choice is what is done about the shear of one of the source's nodes.
type choice struct {
	// stretchBones counts those below it. One holds a scale. Each further one stands for one more of its former
	// ancestors, whose scales together are a shear.
	stretchBones int
	// inheritsStretch hangs it from its parent's last stretch bone, so that it is scaled as before.
	inheritsStretch bool
}

// node is one node of the new hierarchy.
type node struct {
	parent int
	// follows is the source's node whose place in the world it takes.
	follows int
	// refitted is set unless it keeps that node's local transform, and rigid if it takes none of its stretch.
	refitted, rigid bool
}

// New returns the layout in which the kept nodes have some parents. The others stay where they are, and no kept
// node may be below them.
func New(source *anim.Skeleton, parents []int, kept []bool) *Layout {
	l := &Layout{source: source, parents: parents, kept: kept, choices: make([]choice, len(parents))}
	l.build()
	return l
}

// Refitted lists the nodes that get new local transforms. Without any, clips play as they are.
func (l *Layout) Refitted() []int {
	return slices.DeleteFunc(slices.Clone(l.order), func(i int) bool { return !l.nodes[i].refitted })
}

func (l *Layout) build() {
	l.nodes, l.skin = make([]node, len(l.parents)), make([]int, len(l.parents))
	for i, c := range l.choices {
		l.skin[i] = i
		for above := c.stretchBones - 1; above >= 0; above-- {
			l.nodes = append(l.nodes, node{parent: l.skin[i], follows: l.ancestor(i, above), refitted: true})
			l.skin[i] = len(l.nodes) - 1
		}
	}
	for i, c := range l.choices {
		was := l.source.Nodes[i].Parent
		n := node{parent: was, follows: i}
		if l.kept[i] {
			n.parent, n.rigid = l.parents[i], c.stretchBones > 0
			if c.inheritsStretch && !n.rigid {
				n.parent = l.skin[was]
			}
			n.refitted = n.rigid || l.parents[i] != was || was >= 0 && n.parent != l.skin[was]
		}
		l.nodes[i] = n
	}
	l.sortParentsFirst()
	l.rest = nil
	at := l.newPoser()
	at.fit(l.source.RestPose().Local)
	l.rest = at.local
}

// ancestor returns the source's node that is some steps above another.
func (l *Layout) ancestor(i, steps int) int {
	for range steps {
		i = l.source.Nodes[i].Parent
	}
	return i
}

func (l *Layout) sortParentsFirst() {
	l.order = nil
	listed := make([]bool, len(l.nodes))
	var list func(i int)
	list = func(i int) {
		if i >= 0 && !listed[i] {
			listed[i] = true
			list(l.nodes[i].parent)
			l.order = append(l.order, i)
		}
	}
	for i := range l.nodes {
		if i >= len(l.kept) || l.kept[i] {
			list(i)
		}
	}
}

// poser takes poses from the source to a layout.
type poser struct {
	*Layout
	pose anim.Pose
	// want is the source's world matrices. The other two are the layout's.
	want, world []anim.Affine
	local       []anim.Transform
}

func (l *Layout) newPoser() *poser {
	return &poser{
		Layout: l, pose: l.source.RestPose(), want: make([]anim.Affine, len(l.parents)),
		world: make([]anim.Affine, len(l.nodes)), local: make([]anim.Transform, len(l.nodes)),
	}
}

func (p *poser) fitClip(clip *anim.Clip, time float32) {
	clip.Sample(p.source, float64(time), p.pose, nil)
	p.fit(p.pose.Local)
}

func (p *poser) fit(source []anim.Transform) {
	p.source.ToWorld(p.want, source)
	copy(p.local, source)
	for _, i := range p.order {
		if p.nodes[i].refitted {
			p.local[i] = p.refit(i)
		}
		p.place(i)
	}
}

func (p *poser) parentWorld(i int) anim.Affine {
	if parent := p.nodes[i].parent; parent >= 0 {
		return p.world[parent]
	}
	return anim.IdentityAffine()
}

func (p *poser) place(i int) { p.world[i] = p.parentWorld(i).Mul(p.local[i].Affine()) }

// refit returns the local transform that comes nearest to a node's place.
func (p *poser) refit(i int) anim.Transform {
	n := &p.nodes[i]
	toLocal, ok := p.parentWorld(i).Inverse()
	local := toLocal.Mul(p.want[n.follows]).DecomposeLike(p.source.Nodes[n.follows].Rest.Scale)
	switch {
	case p.rest == nil:
		if n.rigid {
			local.Scale = evened(local.Scale)
		}
	case !ok: // what is scaled to nothing may be anywhere
		return p.rest[i]
	case n.rigid:
		local.Scale = p.rest[i].Scale
	}
	return local
}

// evened returns the even scale with the volume and the signs of another.
func evened(scale anim.Vec3) anim.Vec3 {
	size := math.Cbrt(math.Abs(scale.X * scale.Y * scale.Z))
	if size == 0 {
		size = 1
	}
	return anim.Vec3{X: math.Copysign(size, scale.X), Y: math.Copysign(size, scale.Y), Z: math.Copysign(size, scale.Z)}
}

// gap returns how far the skin and the ends of one of the source's nodes are from where they should be.
func (p *poser) gap(i int) float64 {
	got, want, n := &p.world[p.skin[i]], &p.want[i], &p.source.Nodes[i]
	if *got == *want {
		return 0
	}
	off := anim.Affine{X: got.X.Sub(want.X), Y: got.Y.Sub(want.Y), Z: got.Z.Sub(want.Z), T: got.T.Sub(want.T)}
	most := off.T.Dot(off.T)
	for _, point := range n.Skin.Points {
		gap := off.Point(point)
		most = max(most, gap.Dot(gap))
	}
	if n.Skin.Weight > 0 {
		return max(math.Sqrt(most), off.Point(n.Skin.Centroid).Len(), off.Point(n.Tail).Len())
	}
	return math.Sqrt(most)
}
