// Package rootmotion moves a clip's travel, turning and climbing to the root bone, or takes them out. Y is up.
package rootmotion

import (
	"slices"

	"sinew/solver/anatomy"
	"sinew/solver/anim"
)

// Site is the top of a character's skeleton: where its root bone is, or would go.
type Site struct {
	// Bone is the root bone, or -1 if there is none: the one top joint, which lies low and moves no vertex.
	Bone int
	// Parent and Children are those that a new root bone would have. Parent is -1 at the top of the scene.
	Parent   int
	Children []int
}

// FindSite looks at the rest pose alone, so that all of a model's exports have one skeleton.
func FindSite(s *anim.Skeleton, body *anatomy.Body) Site {
	hips, low := hipsOf(s, body), lowLevel(s)
	top := hips
	for node := hips; node >= 0; node = s.Nodes[node].Parent {
		// A null at the height of the hips, such as a Biped's, is part of the body.
		if s.Nodes[node].Joint || s.Nodes[node].Skin.Weight > 0 || s.RestWorld()[node].T.Y > low {
			top = node
		}
	}
	site := Site{Bone: -1, Parent: s.Nodes[top].Parent}
	trees := 0
	for _, node := range s.Order() {
		if s.Nodes[node].Parent != site.Parent {
			continue
		}
		jointed := anyWithin(s, node, func(n *anim.Node) bool { return n.Joint })
		if jointed {
			trees++
		}
		if node == top || jointed || anyWithin(s, node, showsBody) {
			site.Children = append(site.Children, node)
		}
	}
	isBody := s.Nodes[top].Skin.Weight > 0 || top == hips && !hasSkin(s) || s.RestWorld()[top].T.Y > low
	if !isBody && trees <= 1 && (s.Nodes[top].Joint || trees == 0) {
		site.Bone = top
	}
	if above := site.Parent; trees == 0 && above >= 0 { // with no joints, any empty parent will do
		site.Bone = above
	}
	return site
}

func showsBody(n *anim.Node) bool { return n.Skin.Weight > 0 && !n.Scenery }

func hasSkin(s *anim.Skeleton) bool {
	return slices.ContainsFunc(s.Nodes, func(n anim.Node) bool { return showsBody(&n) })
}

// anyWithin reports whether a node, or any below it, passes a test.
func anyWithin(s *anim.Skeleton, node int, test func(n *anim.Node) bool) bool {
	return test(&s.Nodes[node]) ||
		slices.ContainsFunc(s.Children(node), func(child int) bool { return anyWithin(s, child, test) })
}

// hipsOf returns the node that stands for the body, even if it has no hips.
func hipsOf(s *anim.Skeleton, body *anatomy.Body) int {
	for _, node := range []int{body.Hips, body.Root} {
		if node != anatomy.None {
			return node
		}
	}
	return s.Order()[0]
}

// lowLevel returns the height below which a node counts as on the floor. A take's rest pose may hang below that.
func lowLevel(s *anim.Skeleton) float64 {
	box := anim.EmptyBox()
	for node := range s.Nodes {
		world := &s.RestWorld()[node]
		if s.Nodes[node].Joint {
			box = box.With(world.T)
		}
		for _, point := range s.BodyPoints(node) {
			box = box.With(world.Point(point))
		}
	}
	if box.Empty() {
		return s.Size()
	}
	return max(box.Min.Lerp(box.Max, 0.2).Y, 0) + 1e-6*s.Size()
}
