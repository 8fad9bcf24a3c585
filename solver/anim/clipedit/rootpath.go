package clipedit

import (
	"slices"

	"sinew/solver/anim"
)

// leastShift is the share of its own size that a character must cover for a clip to have root motion.
const leastShift = 0.01

// RootPath is the course of a clip's [anim.RootMotion] over the ground, which is level in Y.
type RootPath struct {
	skeleton *anim.Skeleton
	// Carrier is the node that moves the body, and Root the topmost joint at or above it.
	Carrier, Root int
	times         []float32
	path          []anim.Vec3 // in world space, from where it starts
}

// FindRootPath returns a clip's path from its first frame given to its last, or nil if it plays in
// place. That of a loop's hips is taken as steady, so that their sway stays in the clip.
func FindRootPath(s *anim.Skeleton, clip *anim.Clip, frames []float32, loop bool) *RootPath {
	// As a one-shot, so that only level motion counts.
	span, pose := anim.Timing{Start: float64(frames[0]), End: float64(frames[len(frames)-1])}, s.RestPose()
	motion := anim.ExtractRootMotion(s, span, func(time float64) anim.Pose {
		clip.Sample(s, time, pose, nil)
		return pose
	})
	// Under a root that is animated itself, a small shift of the hips is a change of stance.
	if motion.Shift.Len() < leastShift*s.Size() ||
		!motion.Far && !slices.Contains(topMovers(s, clip, -1), motion.Node) {
		return nil
	}
	p := &RootPath{skeleton: s, Carrier: motion.Node, Root: motion.Node}
	for node := p.Carrier; node >= 0; node = s.Nodes[node].Parent {
		if s.Nodes[node].Joint {
			p.Root = node
		}
	}
	p.times = Knots(frames, []*anim.Track{clip.ByProperty()[anim.Property{Node: p.Carrier}]})
	p.each(clip, func(_ int, _ anim.Pose, world []anim.Affine) {
		p.path = append(p.path, world[p.Carrier].T.Reject(anim.Vec3{Y: 1}))
	})
	start, net := p.path[0], p.path[len(p.path)-1].Sub(p.path[0])
	for i, time := range p.times {
		p.path[i] = p.path[i].Sub(start)
		if loop && !p.OnRoot() {
			p.path[i] = net.Scale(float64((time - p.times[0]) / (p.times[len(p.times)-1] - p.times[0])))
		}
	}
	return p
}

// OnRoot reports whether the motion is on a root that carries no skin of its own, where engines look for it.
func (p *RootPath) OnRoot() bool {
	return p.Carrier == p.Root && p.skeleton.Nodes[p.Root].Skin.Weight == 0
}

// Remove returns the clip, or another with the same root motion, playing in place.
func (p *RootPath) Remove(clip *anim.Clip) *anim.Clip {
	return p.shifted(clip, topMovers(p.skeleton, clip, -1), -1)
}

// MoveToRoot returns the clip with its root motion on the root, and the body where it was.
func (p *RootPath) MoveToRoot(clip *anim.Clip) *anim.Clip {
	return p.shifted(p.shifted(clip, topMovers(p.skeleton, clip, p.Root), -1), []int{p.Root}, 1)
}

// shifted moves some nodes, none below another, along the path or against it.
func (p *RootPath) shifted(clip *anim.Clip, nodes []int, sign float64) *anim.Clip {
	tracks := make([]anim.Track, len(nodes))
	p.each(clip, func(key int, pose anim.Pose, world []anim.Affine) {
		for i, node := range nodes {
			step := p.path[key].Scale(sign)
			if parent := p.skeleton.Nodes[node].Parent; parent >= 0 {
				toLocal, _ := world[parent].Inverse() // What is scaled to nothing can go anywhere.
				step = toLocal.Vector(step)
			}
			at := pose.Local[node].Translation.Add(step)
			tracks[i].Node, tracks[i].Times = node, p.times
			tracks[i].Append(at.Value())
		}
	})
	return Overlay(clip, tracks...)
}

func (p *RootPath) each(clip *anim.Clip, visit func(key int, pose anim.Pose, world []anim.Affine)) {
	pose, world := p.skeleton.RestPose(), make([]anim.Affine, len(p.skeleton.Nodes))
	for key, time := range p.times {
		clip.Sample(p.skeleton, float64(time), pose, nil)
		p.skeleton.ToWorld(world, pose.Local)
		visit(key, pose, world)
	}
}

// topMovers lists the nodes that a clip translates and that have no such node above them, in all
// the skeleton or below one node. Feet that hang from the root beside the hips are among them.
func topMovers(s *anim.Skeleton, clip *anim.Clip, below int) (movers []int) {
	tracks := clip.ByProperty()
	for _, node := range s.Order() {
		if below >= 0 && !s.Below(node, below) || len(movers) > 0 && s.Below(node, movers[len(movers)-1]) {
			continue
		}
		track, lever := tracks[anim.Property{Node: node}], 1.0
		if parent := s.Nodes[node].Parent; parent >= 0 {
			lever = s.RestWorld()[parent].Scale().Len()
		}
		if track != nil && !StaysNear(track, track.At(0), Noise*s.Size()/lever) {
			movers = append(movers, node)
		}
	}
	return movers
}
