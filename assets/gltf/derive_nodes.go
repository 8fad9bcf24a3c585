package gltf

import (
	"errors"
	"fmt"
	"slices"

	"sinew/assets/neutral"
	"sinew/solver/anim"
)

// WithoutNodes returns the model with some nodes and their tracks removed, and their skin weights
// given to their nearest remaining ancestors. Its clips match the model's, one for one.
//
// Children that remain take over a removed parent's transform, and move in the world as before.
// It refuses when they could not (the parent is animated, or scaled unevenly), when a node carries
// a mesh or something else that would be lost, and when an extension may refer to nodes in a way
// that it does not know.
func WithoutNodes(m *neutral.Model, nodes []int) (*neutral.Model, neutral.NodeMap, error) {
	m, err := fromFile(m)
	if err != nil {
		return nil, nil, err
	}
	if len(nodes) == 0 {
		return m, neutral.SameNodes(m), nil
	}
	r, err := newRemoval(m, nodes)
	if err != nil {
		return nil, nil, err
	}
	for _, check := range []func() error{r.checkJSON, r.checkOrphans} {
		if err := check(); err != nil {
			return nil, nil, err
		}
	}
	m = withoutChannels(m, func(c *channel) bool { return r.pointsAtRemoved(c.json.Get("target")) })
	doc, err := animatedDocument(m, r.clips(), false)
	if err != nil {
		return nil, nil, err
	}
	if err := r.rewriteSkins(doc); err != nil {
		return nil, nil, err
	}
	doc.Root = r.rewriteNodes(doc.Root)
	return derived(m, doc, r.numbers)
}

// removal is the plan for taking nodes out. Everything in it is by the old numbers.
type removal struct {
	model   *neutral.Model
	numbers neutral.NodeMap
	heirs   []int // each node's nearest remaining ancestor, or -1
	// lost is the product of the removed transforms between each node and its heir.
	lost []anim.Affine
}

func newRemoval(m *neutral.Model, nodes []int) (*removal, error) {
	all := m.Skeleton.Nodes
	r := &removal{m, make(neutral.NodeMap, len(all)), make([]int, len(all)), make([]anim.Affine, len(all))}
	for _, node := range nodes {
		if node < 0 || node >= len(all) {
			return nil, fmt.Errorf("node %d is not one of the model's %d", node, len(all))
		}
		r.numbers[node] = -1
	}
	next := 0
	for i := range r.numbers {
		if !r.removed(i) {
			r.numbers[i] = next
			next++
		}
	}
	if next == 0 {
		return nil, errors.New("every node would be removed")
	}
	for _, i := range m.Skeleton.Order() {
		r.heirs[i], r.lost[i] = all[i].Parent, anim.IdentityAffine()
		if parent := all[i].Parent; r.removed(parent) {
			r.heirs[i], r.lost[i] = r.heirs[parent], r.lost[parent].Mul(all[parent].Rest.Affine())
		}
	}
	return r, nil
}

// removed is false for a number that names no node.
func (r *removal) removed(node int) bool {
	return node >= 0 && node < len(r.numbers) && r.numbers[node] < 0
}

// orphan reports whether a node remains and its parent does not.
func (r *removal) orphan(node int) bool {
	return !r.removed(node) && r.removed(r.model.Skeleton.Nodes[node].Parent)
}

func (r *removal) refuse(node int, format string, args ...any) error {
	return fmt.Errorf("%q cannot be removed: %s", r.model.Skeleton.Label(node), fmt.Sprintf(format, args...))
}

// sameSlack is the relative difference below which a transform counts as unchanged.
const sameSlack = 2e-5

// checkOrphans makes sure that each child that loses its parent can keep its motion.
func (r *removal) checkOrphans() error {
	skeleton := r.model.Skeleton
	keyed, moving := r.animated()
	for i := range skeleton.Nodes {
		if !r.orphan(i) {
			continue
		}
		for above := skeleton.Nodes[i].Parent; above != r.heirs[i]; above = skeleton.Nodes[above].Parent {
			if moving[above] {
				return r.refuse(above, "it is animated, and %q below it would move differently; remove both or neither",
					skeleton.Label(i))
			}
		}
		whole := r.lost[i].Mul(skeleton.Nodes[i].Rest.Affine())
		if !r.lost[i].ScalesEvenly() && (keyed[i] || sheared(whole, r.rest(i))) {
			return r.refuse(skeleton.Nodes[i].Parent,
				"%q below it cannot take over its uneven scale; remove both or neither", skeleton.Label(i))
		}
	}
	return nil
}

// animated returns which nodes have transform tracks, and which of the removed ones leave their rest.
func (r *removal) animated() (keyed, moving []bool) {
	keyed, moving = make([]bool, len(r.numbers)), make([]bool, len(r.numbers))
	for _, clip := range r.model.Clips {
		for i := range clip.Tracks {
			if t := &clip.Tracks[i]; t.Path != anim.Weights {
				keyed[t.Node] = true
				moving[t.Node] = moving[t.Node] || r.removed(t.Node) && leavesRest(t, r.model.Skeleton)
			}
		}
	}
	return keyed, moving
}

// leavesRest looks at the keys, and between them, where tangents can move a cubic track.
func leavesRest(t *anim.Track, skeleton *anim.Skeleton) bool {
	node := &skeleton.Nodes[t.Node]
	toWorld := anim.IdentityAffine()
	if node.Parent >= 0 {
		toWorld = skeleton.RestWorld()[node.Parent]
	}
	differs := func(time float64) bool {
		switch t.Path {
		case anim.Translation:
			return toWorld.Vector(t.Vec3At(time).Sub(node.Rest.Translation)).Len() > sameSlack*skeleton.Size()
		case anim.Rotation:
			return t.QuatAt(time).Angle(node.Rest.Rotation) > sameSlack
		default:
			return t.Vec3At(time).Dist(node.Rest.Scale) > sameSlack*node.Rest.Scale.Len()
		}
	}
	for k, time := range t.Times {
		if before := t.Times[max(k-1, 0)]; differs(float64(time)) || differs(float64(2*before+time)/3) {
			return true
		}
	}
	return false
}

// rest returns a remaining node's transform under its heir.
func (r *removal) rest(node int) anim.Transform {
	old := r.model.Skeleton.Nodes[node].Rest
	if !r.orphan(node) {
		return old
	}
	composed := old.Under(r.lost[node])
	if whole := r.lost[node].Mul(old.Affine()); sheared(whole, composed) {
		return whole.DecomposeLike(old.Scale)
	}
	return composed
}

func (r *removal) clips() []neutral.ExportClip {
	clips, first := ownClips(r.model), slices.Index(r.numbers, 0)
	for i, clip := range r.model.Clips {
		var tracks []anim.Track
		for _, track := range clip.Tracks {
			if r.orphan(track.Node) && track.Path != anim.Weights {
				track.Values = neutral.UnderTransform(&track, r.lost[track.Node])
			}
			if !r.removed(track.Node) {
				tracks = append(tracks, track)
			}
		}
		clips[i].Clip = keepingSpan(clip, tracks, first, r.rest(first))
	}
	return clips
}
