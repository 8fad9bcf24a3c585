package rootmotion

import (
	"slices"

	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
)

// role is what becomes of a node's world matrix. One with none keeps its keys, and goes where its parent does.
type role uint8

const (
	// follows goes with the body: it stays where it was, or in place if the body does.
	follows role = iota + 1
	// carries is the root bone, or above it. It loses its own course.
	carries
)

// Remove returns the clip, or another with the same root motion, playing in place.
func (p *Path) Remove(clip *anim.Clip) *anim.Clip { return p.rekeyed(clip, -1) }

// MoveToRoot returns the clip with its root motion on the root bone, which the skeleton must have, and the skin where
// it was.
func (p *Path) MoveToRoot(clip *anim.Clip) *anim.Clip { return p.rekeyed(clip, p.site.Bone) }

// rekeyed moves the path to a root, or to nothing if that is -1. Tracks that it does not change keep their keys.
func (p *Path) rekeyed(clip *anim.Clip, root int) *anim.Clip {
	s, roles := p.skeleton, p.roles(clip, root)
	var nodes, involved []int
	for _, node := range s.Order() {
		parent := s.Nodes[node].Parent
		if roles[node] == carries || roles[node] == follows && (parent < 0 || roles[parent] != follows) {
			nodes, involved = append(nodes, node), append(involved, lineage(s, node)...)
		}
	}
	times := knots(clip, p.knots, involved)
	tracks, changed := make([]anim.Track, 2*len(nodes)), make([]bool, 2*len(nodes))
	for i := range tracks {
		tracks[i] = anim.Track{Node: nodes[i/2], Path: anim.Path(i % 2), Times: times}
	}
	after := make([]anim.Affine, len(s.Nodes))
	p.play(clip, times, func(key int, pose anim.Pose, before []anim.Affine) {
		local, time := slices.Clone(pose.Local), float64(times[key]-p.knots[0])
		for _, node := range s.Order() {
			parent := worldOf(after, s.Nodes[node].Parent)
			if i := slices.Index(nodes, node); i >= 0 {
				local[node] = under(parent, p.goal(node, roles[node], root, before[node], time), local[node])
				slip := parent.Vector(local[node].Translation.Sub(pose.Local[node].Translation)).Len() / s.Size()
				changed[2*i] = changed[2*i] || slip > rounding
				changed[2*i+1] = changed[2*i+1] || local[node].Rotation.Angle(pose.Local[node].Rotation) > rounding
				tracks[2*i].Append(local[node].Translation.Value())
				tracks[2*i+1].Append(local[node].Rotation)
			}
			after[node] = parent.Mul(local[node].Affine())
		}
	})
	var kept []anim.Track
	for i := range tracks {
		if changed[i] {
			kept = append(kept, clipedit.LinearToStep(&tracks[i], rounding))
		}
	}
	return clipedit.Overlay(clip, kept...)
}

// rounding is the change, in radians or sizes, that is only arithmetic's.
const rounding = 2e-6

// goal returns the world matrix that a node is to have.
func (p *Path) goal(node int, r role, root int, world anim.Affine, time float64) anim.Affine {
	whole := p.whole.placementAt(p.time, time)
	switch {
	case node == root && p.start != nil:
		return moved(*p.start, whole)
	case node == root:
		return world
	case r == carries:
		return moved(world, p.keyed[node].placementAt(p.time, time).Inverse())
	case root < 0:
		return moved(world, whole.Inverse())
	}
	return world
}

// roles finds what goes with the body, wherever it hangs: feet, IK controls and props as well as the hips.
func (p *Path) roles(clip *anim.Clip, root int) []role {
	s := p.skeleton
	fromCarrier, fromPath := p.drift(clip, p.keyed[p.carrier]), p.drift(clip, p.whole)
	roles := make([]role, len(s.Nodes))
	for _, node := range s.Order() {
		parent := s.Nodes[node].Parent
		switch {
		case node == root, p.carrier >= 0 && (node == p.carrier || s.Below(p.carrier, node)):
			roles[node] = carries
		case node == p.hips, slices.Contains(p.feet, node),
			parent >= 0 && (roles[parent] == follows || parent == p.hips),
			root >= 0 && s.Nodes[node].Skin.Weight > 0, fromPath[node] < fromCarrier[node]-rounding*s.Size():
			roles[node] = follows
		}
	}
	return roles
}

// drift returns how far each node moves from where it starts, as seen from a course.
func (p *Path) drift(clip *anim.Clip, from *course) []float64 {
	const reach = 0.1 // sizes: the lever by which a turn counts
	farthest, first := make([]float64, len(p.skeleton.Nodes)), make([]anim.Affine, len(p.skeleton.Nodes))
	p.play(clip, p.knots, func(i int, _ anim.Pose, world []anim.Affine) {
		back := from.placement(i).Inverse()
		for node := range world {
			now := moved(world[node], back)
			if i == 0 {
				first[node] = now
			}
			turn := now.X.Unit().Dist(first[node].X.Unit()) + now.Z.Unit().Dist(first[node].Z.Unit())
			farthest[node] = max(farthest[node], now.T.Dist(first[node].T)+reach*p.skeleton.Size()*turn)
		}
	})
	return farthest
}

// worldOf returns a node's world matrix, or the scene's for -1.
func worldOf(world []anim.Affine, node int) anim.Affine {
	if node < 0 {
		return anim.IdentityAffine()
	}
	return world[node]
}

// under returns a node's transform, moved and turned to have a world matrix. What is scaled to nothing keeps its turn.
func under(parent, world anim.Affine, local anim.Transform) anim.Transform {
	toParent, ok := parent.Inverse()
	if !ok {
		return local
	}
	own := toParent.Mul(world)
	local.Translation = own.T
	if own.Det() != 0 {
		local.Rotation = own.DecomposeLike(local.Scale).Rotation
	}
	return local
}
