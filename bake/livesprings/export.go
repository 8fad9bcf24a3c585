package livesprings

import (
	"fmt"
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
	"sinew/solver/vrm"
)

// Export is what live springs add to a file.
type Export struct {
	// Skeleton has the model's nodes, with their own numbers, and then those that the runtime needs: one at each
	// tail that has none, one above each joint that has keys, and one for colliders that have no unscaled node.
	Skeleton *anim.Skeleton
	// Avatar has the springs and colliders on it.
	Avatar vrm.Avatar
	// keysOn has, for each node, the one that takes its keys in the file. It maps that one back too.
	keysOn []int
	// chainOf has the layout's chain for each of the avatar's springs.
	chainOf []int
}

// SwapKeys moves the keys of a clip of the model to the nodes that have them in the file, or moves them back.
func (e *Export) SwapKeys(clip *anim.Clip) *anim.Clip {
	swapped := clipedit.Renumber(clip, e.keysOn)
	for i, track := range clip.Tracks {
		if track.Path == anim.Weights { // these stay with the mesh
			swapped.Tracks[i].Node = track.Node
		}
	}
	return swapped
}

// exporter builds an [Export].
type exporter struct {
	*layout
	Export
	nodes []anim.Node
	// holders has the node that was added for the colliders of a bone, or of the world for -1.
	holders map[int]int
	// written has the number in the avatar of each of the layout's colliders that is there.
	written map[int]int
}

func (l *layout) export() (Export, error) {
	e := &exporter{layout: l, nodes: slices.Clone(l.skeleton.Nodes), holders: map[int]int{}, written: map[int]int{}}
	if !l.legacy {
		e.Avatar.Version = 1
	}
	for node := range e.nodes {
		e.keysOn = append(e.keysOn, node)
	}
	for _, j := range l.joints {
		if j.keyed {
			e.liftKeys(j.node)
		}
	}
	for i := range l.chains {
		e.addChain(i)
	}
	var err error
	e.Skeleton, err = anim.NewSkeleton(e.nodes)
	return e.Export, err
}

// addNode appends a node that is named for a bone, or for the world if that is -1, and for its job.
func (e *exporter) addNode(bone int, job string, parent int, rest anim.Transform) int {
	stem := "world_" + job
	if bone >= 0 {
		stem = e.skeleton.Label(bone) + "_" + job
	}
	name := stem
	for n := 2; slices.ContainsFunc(e.nodes, func(node anim.Node) bool { return node.Name == name }); n++ {
		name = fmt.Sprint(stem, n)
	}
	node := len(e.nodes)
	e.nodes, e.keysOn = append(e.nodes, anim.Node{Name: name, Parent: parent, Rest: rest}), append(e.keysOn, node)
	return node
}

// liftKeys gives a bone's place and keys to a new parent. The runtime then swings it about its keyed direction.
func (e *exporter) liftKeys(bone int) {
	above := e.addNode(bone, "keys", e.nodes[bone].Parent, e.nodes[bone].Rest)
	e.nodes[bone].Parent, e.nodes[bone].Rest = above, anim.IdentityTransform()
	e.keysOn[bone], e.keysOn[above] = above, bone
}

// addChain writes a chain as one spring, or as one for each run of joints that has no keys between them. Players
// take a joint's tail to be its direct child.
func (e *exporter) addChain(index int) {
	c := &e.chains[index]
	shared := vrm.Chain{Name: e.stackName(e.first(c).Stack), Center: c.center}
	for _, collider := range c.colliders {
		shared.Colliders = append(shared.Colliders, e.addCollider(collider))
	}
	for i, joint := range c.joints {
		j, settings := &e.joints[joint], &e.runtime[joint].Settings
		if i == 0 || j.keyed {
			e.Avatar.Springs, e.chainOf = append(e.Avatar.Springs, shared), append(e.chainOf, index)
		}
		spring, direction := &e.Avatar.Springs[len(e.Avatar.Springs)-1], anim.Vec3{Y: -1}
		if settings.Gravity != (anim.Vec3{}) {
			direction = settings.Gravity.Unit()
		}
		spring.Joints = append(spring.Joints, vrm.Joint{
			Node: j.node, Stiffness: settings.Stiffness, Drag: settings.Drag, HitRadius: settings.HitRadius,
			GravityPower: settings.Gravity.Len(), GravityDirection: direction,
		})
		spring.End = e.endOf(j)
	}
}

// endOf returns the node at a joint's tail, which it adds unless VRM 0.x assumes one there.
func (e *exporter) endOf(j *joint) int {
	switch {
	case j.end >= 0:
		return e.keysOn[j.end]
	case e.legacy && !j.keyed && nearly(vrm.LeafTail(e.skeleton, j.node), j.tail):
		return -1
	}
	rest := anim.IdentityTransform()
	rest.Translation = j.tail
	return e.addNode(j.node, "end", j.node, rest)
}

// addCollider returns a collider's number in the avatar. Players differ on whether a node's scale applies to a
// radius, so that of a scaled bone goes on a child which undoes the scale.
func (e *exporter) addCollider(index int) int {
	if number, known := e.written[index]; known {
		return number
	}
	c, scale := e.colliders[index], 1.0
	if c.Node >= 0 {
		scale = max(vrm.MeanScale(e.skeleton, c.Node), tiny)
	}
	if c.Node < 0 || math.Abs(scale-1) > vrm.Unscaled {
		if _, known := e.holders[c.Node]; !known {
			rest := anim.IdentityTransform()
			rest.Scale = rest.Scale.Scale(1 / scale)
			e.holders[c.Node] = e.addNode(c.Node, "colliders", c.Node, rest)
		}
		c.Node, c.Offset, c.Tail = e.holders[c.Node], c.Offset.Scale(scale), c.Tail.Scale(scale)
	}
	e.written[index], e.Avatar.Colliders = len(e.Avatar.Colliders), append(e.Avatar.Colliders, c)
	return e.written[index]
}
