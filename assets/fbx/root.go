package fbx

import (
	"slices"

	"sinew/assets/neutral"
	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
)

// lifted has, for each root that is taken out of the nodes above it, the matrix of those.
type lifted map[int]anim.Affine

// liftRoots goes over to a model whose skeletons start at the top of the scene, and returns the takes for it.
func (s *scene) liftRoots(takes []Take) ([]Take, lifted, error) {
	skeleton, lifts := s.model.Skeleton, lifted{}
	nodes := slices.Clone(skeleton.Nodes)
	for _, root := range s.skeletonRoots(takes) {
		parent := nodes[root].Parent
		if parent < 0 {
			continue
		}
		above := skeleton.RestWorld()[parent]
		if !above.ScalesEvenly() {
			s.warn("%q is scaled unevenly, so it stays above %q and becomes the root bone; "+
				"apply its scale in the source", skeleton.Label(parent), skeleton.Label(root))
			continue
		}
		lifts[root] = above
		nodes[root].Parent, nodes[root].Rest = -1, nodes[root].Rest.Under(above)
	}
	model := *s.model
	var err error
	model.Skeleton, err = anim.NewSkeleton(nodes)
	s.model, takes = &model, slices.Clone(takes)
	for i := range takes {
		takes[i].Clip = lifts.apply(takes[i].Clip)
	}
	return takes, lifts, err
}

// skeletonRoots returns, for each tree of nodes with joints, the lowest node that has all its joints and all its
// motion. The model's own clips count too, so that a file of some of them has the same skeleton.
func (s *scene) skeletonRoots(takes []Take) (roots []int) {
	skeleton := s.model.Skeleton
	all := slices.Clone(takes)
	for _, clip := range s.model.Clips {
		all = append(all, Take{Clip: clip})
	}
	moved, jointed := movedPaths(skeleton, all), make([]bool, len(skeleton.Nodes))
	for i, n := range skeleton.Nodes {
		jointed[i] = n.Joint
	}
	markAncestors(skeleton, jointed)
	for root, n := range skeleton.Nodes {
		if n.Parent >= 0 || !jointed[root] {
			continue
		}
		for !skeleton.Nodes[root].Joint && !slices.Contains(moved[root][:anim.Weights], true) {
			onward := slices.DeleteFunc(slices.Clone(skeleton.Children(root)), func(i int) bool { return !jointed[i] })
			if len(onward) > 1 {
				break
			}
			root = onward[0]
		}
		roots = append(roots, root)
	}
	return roots
}

func (l lifted) apply(clip *anim.Clip) *anim.Clip {
	return clipedit.MapTracks(clip, func(t *anim.Track) anim.Track {
		track := *t
		if above, ok := l[t.Node]; ok && t.Path != anim.Weights {
			track.Values = neutral.UnderTransform(t, above)
		}
		return track
	})
}

// inverse takes clips that are read from the file back to the model.
func (l lifted) inverse() lifted {
	inverse := lifted{}
	for root, above := range l {
		inverse[root], _ = above.Inverse()
	}
	return inverse
}
