package rootmotion

import (
	"slices"

	"sinew/solver/anatomy"
	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
)

// Height says when the root leaves the floor.
type Height uint8

// The root rises with a clip that ends on another level, with that and with jumps, or never.
const (
	Climbs Height = iota
	Jumps
	Level
)

// Options says what a clip is, and what its root follows.
type Options struct {
	Loop   bool
	Height Height
}

// Character is a skeleton with the nodes that root motion goes by.
type Character struct {
	skeleton *anim.Skeleton
	site     Site
	hips     int
	feet     []int
}

// NewCharacter takes a skeleton and its anatomy.
func NewCharacter(s *anim.Skeleton, body *anatomy.Body) Character {
	c := Character{skeleton: s, site: FindSite(s, body), hips: hipsOf(s, body)}
	for _, leg := range body.Legs {
		c.feet = append(c.feet, leg.End)
		if segments := leg.Segments(); leg.End == anatomy.None {
			c.feet[len(c.feet)-1] = segments[len(segments)-1]
		}
	}
	return c
}

// Path is the course of one clip's root.
type Path struct {
	Character
	knots []float32
	time  clock
	// whole is the root's course. keyed has those that the root and the nodes above it came with, by node.
	whole *course
	keyed map[int]*course
	// carrier is the lowest of those nodes, or -1.
	carrier int
	// start is where the root bone begins, if it needs new keys. It is nil if the path is all as it was keyed.
	start *anim.Affine
}

// Find returns a clip's path from its first frame given to its last, or nil if it plays in place. A root that is
// animated is taken at its word, and gains only what the body does besides.
func (c Character) Find(clip *anim.Clip, frames []float32, o Options) *Path {
	if len(frames) < 2 {
		return nil
	}
	p := &Path{Character: c.following(clip, frames), keyed: map[int]*course{}, carrier: c.site.Bone}
	if p.carrier < 0 || p.carrier == p.hips {
		p.carrier = c.site.Parent
	}
	s, above := c.skeleton, lineage(c.skeleton, p.carrier)
	p.knots = knots(clip, frames, lineage(s, p.hips))
	p.time = clock{signal(len(p.knots), func(i int) float64 { return float64(p.knots[i] - p.knots[0]) }), o.Loop}
	worlds := p.record(clip, slices.Concat(above, []int{p.hips}, p.feet))
	for _, node := range above {
		p.keyed[node] = keyedCourse(newTrace(worlds[node]), s.Size(), o)
	}
	own := p.walker(worlds, o).course()
	p.whole = own.within(p.keyed[p.carrier])
	if p.whole == nil {
		return nil
	}
	if own == nil {
		return p
	}
	p.keepHolds(worlds[p.hips])
	switch root := c.site.Bone; {
	case root < 0:
	case root == p.carrier:
		p.start = &worlds[root][0]
	default: // its keys are the body's, which its children take over
		p.start = &s.RestWorld()[root]
	}
	return p
}

// following returns the character as one clip moves it. One with no hips to speak of may travel on a lower bone,
// and one with no legs stands on its hips.
func (c Character) following(clip *anim.Clip, frames []float32) Character {
	s, pose := c.skeleton, c.skeleton.RestPose()
	span := anim.Timing{Start: float64(frames[0]), End: float64(frames[len(frames)-1])}
	found := anim.ExtractRootMotion(s, span, func(time float64) anim.Pose {
		clip.Sample(s, time, pose, nil)
		return pose
	})
	if found.Node >= 0 && s.Below(found.Node, c.hips) && (found.Far || c.hips == c.site.Bone) {
		c.hips = found.Node
	}
	if len(c.feet) == 0 {
		c.feet = []int{c.hips}
	}
	return c
}

// lineage lists a node and all above it.
func lineage(s *anim.Skeleton, node int) (nodes []int) {
	for ; node >= 0; node = s.Nodes[node].Parent {
		nodes = append(nodes, node)
	}
	return nodes
}

// knots merges frames with the keys of some nodes, and with both sides of their jumps.
func knots(clip *anim.Clip, frames []float32, nodes []int) []float32 {
	var tracks []*anim.Track
	for _, track := range clip.Tracks {
		if track.Path == anim.Weights || !slices.Contains(nodes, track.Node) {
			continue
		}
		if track.Interpolation == anim.Step {
			track = clipedit.StepToLinear(&track)
		}
		tracks = append(tracks, &track)
	}
	return slices.DeleteFunc(clipedit.Knots(frames, tracks), func(time float32) bool {
		return time < frames[0] || time > frames[len(frames)-1]
	})
}

// record returns some nodes' world matrices at each knot.
func (p *Path) record(clip *anim.Clip, nodes []int) map[int][]anim.Affine {
	worlds := map[int][]anim.Affine{}
	for _, node := range nodes {
		worlds[node] = make([]anim.Affine, len(p.knots))
	}
	p.play(clip, p.knots, func(i int, _ anim.Pose, world []anim.Affine) {
		for _, node := range nodes {
			worlds[node][i] = world[node]
		}
	})
	return worlds
}

func (c Character) play(clip *anim.Clip, times []float32, visit func(i int, pose anim.Pose, world []anim.Affine)) {
	pose, world := c.skeleton.RestPose(), make([]anim.Affine, len(c.skeleton.Nodes))
	for i, time := range times {
		clip.Sample(c.skeleton, float64(time), pose, nil)
		c.skeleton.ToWorld(world, pose.Local)
		visit(i, pose, world)
	}
}

func (p *Path) walker(worlds map[int][]anim.Affine, o Options) *walker {
	keyed, rest := p.keyed[p.carrier], p.skeleton.RestWorld()
	traceOf := func(node int) trace {
		own := make([]anim.Affine, len(p.knots))
		for i, world := range worlds[node] {
			own[i] = moved(world, keyed.placement(i).Inverse())
		}
		return newTrace(own)
	}
	w := &walker{Options: o, size: p.skeleton.Size(), hips: traceOf(p.hips), time: p.time}
	for _, foot := range p.feet {
		w.feet = append(w.feet, traceOf(foot))
		if len(p.feet) > 2 {
			w.lever = w.lever.AddScaled(rest[p.hips].T.Sub(rest[foot].T).Reject(up), 1/float64(len(p.feet)))
		}
	}
	if p.carrier >= 0 {
		w.home = worlds[p.carrier][0].T
	}
	if hasSkin(p.skeleton) { // a bare skeleton rests wherever its take began
		w.home = w.home.Add(rest[p.hips].T.Sub(w.lever).Sub(worldOf(rest, p.carrier).T))
	}
	_, w.facing = worlds[p.hips][0].Rotation().Mul(rest[p.hips].Rotation().Inverse()).SwingTwist(up)
	return w
}

// keepHolds makes the root wait and jump with hips that do, so that a stepped clip does not slide within its holds.
func (p *Path) keepHolds(hips []anim.Affine) {
	first := 0
	for i := 1; i < len(hips); i++ {
		if hips[i] == hips[i-1] {
			continue
		}
		for k := first + 1; k < i && clipedit.IsInstant(p.knots[i-1], p.knots[i]); k++ {
			for _, values := range [][]float64{p.whole.x, p.whole.y, p.whole.z, p.whole.yaw} {
				values[k] = values[first]
			}
		}
		first = i
	}
}

// Totals returns the length of the path over the ground, how far it rises, and its turn to the left in radians.
func (p *Path) Totals() (distance, rise, turn float64) {
	for i := 1; i < len(p.knots); i++ {
		distance += p.whole.point(i).Sub(p.whole.point(i - 1)).Reject(up).Len()
	}
	return distance, net(p.whole.y), net(p.whole.yaw)
}
