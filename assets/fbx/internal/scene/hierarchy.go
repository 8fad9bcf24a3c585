package scene

import (
	"slices"
	"strings"

	"sinew/assets/fbx/internal/graph"
	"sinew/solver/anim"
)

// source is one of the file's nodes.
type source struct {
	*graph.Object
	parent  int // -1 for a top node
	chain   chain
	inherit inheritance
	// helper is the node that holds this one's scale, or -1 if it holds that itself.
	helper     int
	restScales scales
	// lowerLOD is set on and below each child of a LOD group but the first.
	lowerLOD bool
}

// content returns the node that has the source's whole matrix, scale and all.
func (b *builder) content(node int) int {
	helper := b.sources[node].helper
	if helper >= 0 {
		return helper
	}
	return node
}

// parentOf returns a node's first parent, which may be the scene, or nil.
func (b *builder) parentOf(o *graph.Object) *graph.Object {
	for _, link := range o.Targets {
		if link.Property == "" && (link.Is("Model") || link.Object == b.Graph.Scene) {
			return link.Object
		}
	}
	return nil
}

// isViewport tells the cameras that MotionBuilder keeps for its own views, outside the scene.
func isViewport(o *graph.Object) bool {
	return o.Subclass == "CameraSwitcher" || o.Subclass == "Camera" && strings.HasPrefix(o.Name, "Producer ")
}

// readHierarchy numbers the nodes depth first, with siblings in the order of their connections.
func (b *builder) readHierarchy() {
	const nodeCost = 2048
	parents := map[*graph.Object]*graph.Object{}
	var loose []*graph.Object
	for _, o := range b.Objects {
		if !o.Is("Model") {
			continue
		}
		parents[o] = b.parentOf(o)
		if parents[o] == nil && !isViewport(o) {
			loose = append(loose, o)
		}
	}
	if !b.Spend(len(parents), nodeCost) {
		return
	}
	childrenOf := func(o *graph.Object) []*graph.Object {
		return slices.DeleteFunc(o.Inputs("Model", ""), func(child *graph.Object) bool { return parents[child] != o })
	}
	b.numbers = make(map[*graph.Object]int, len(parents))
	pending := append(childrenOf(b.Graph.Scene), loose...)
	slices.Reverse(pending)
	for len(pending) > 0 {
		o := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		_, seen := b.numbers[o]
		if seen {
			continue
		}
		b.addSource(o, parents[o])
		children := childrenOf(o)
		slices.Reverse(children)
		pending = append(pending, children...)
	}
	for _, o := range b.Objects {
		_, placed := b.numbers[o]
		if !placed && parents[o] != nil && !isViewport(parents[o]) {
			b.Damaged("the ancestors of node %.80q form a circle", o.Name)
		}
	}
}

func (b *builder) addSource(o, parent *graph.Object) {
	s := source{Object: o, parent: -1, chain: readChain(o), inherit: wholeMatrix, helper: -1}
	number := len(b.sources)
	above, found := b.numbers[parent]
	if found {
		firstChild := number == above+1
		s.parent, s.inherit = above, inheritanceOf(o)
		s.lowerLOD = b.sources[above].lowerLOD || parent.Subclass == "LodGroup" && !firstChild
	}
	b.numbers[o], b.sources = number, append(b.sources, s)
	b.Nodes = append(b.Nodes, Node{
		Name: o.Name, Parent: s.parent, Object: o, Skin: -1, Invisible: o.Number(visibility, 1) == 0,
		Bone: o.Subclass == "LimbNode" || o.Subclass == "Limb" || o.Subclass == "Root",
	})
}

// addCommonRoot puts everything under one node, if some skin's joints have no ancestor in common.
func (b *builder) addCommonRoot() {
	tops := make([]int, len(b.Nodes))
	for i := range b.Nodes {
		switch {
		case i >= len(b.sources):
			tops[i] = tops[b.Nodes[i].Parent]
		case b.sources[i].parent >= 0:
			tops[i] = tops[b.sources[i].parent]
		default:
			tops[i] = i
		}
	}
	if !slices.ContainsFunc(b.Skins, func(skin Skin) bool {
		return slices.ContainsFunc(skin.Joints, func(joint int) bool { return tops[joint] != tops[skin.Joints[0]] })
	}) {
		return
	}
	for i := range b.Nodes {
		if b.Nodes[i].Parent < 0 {
			b.Nodes[i].Parent = len(b.Nodes)
		}
	}
	root := Node{Name: "RootNode", Role: CommonRoot, Parent: -1, Rest: anim.IdentityTransform(), Skin: -1}
	b.Nodes = append(b.Nodes, root)
}
