package project_test

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"testing"

	"sinew/solver/anim"
)

// This file judges a retargeted clip by where the joints and the skin go. It uses nothing of package retarget
// or anatomy: the joints are named in a table.

// person is a sample, and the names of its joints with "*" for the side: hip, knee, ankle, shoulder, elbow and
// wrist. "-" is one that it lacks.
type person struct {
	file, joints, sides string
	// facesBack is set for VRM 0.x, which faces -Z.
	facesBack bool
}

// subject is a person's skeleton, with its joints found.
type subject struct {
	person
	skeleton *anim.Skeleton
	// limbs has the left and right legs, then the arms. feet has the nodes of each foot.
	limbs [4][3]int
	feet  [2][]int
	leg   float64
}

func newSubject(t testing.TB, p person, s *anim.Skeleton) *subject {
	b := &subject{person: p, skeleton: s}
	for side, letter := range strings.Fields(p.sides) {
		for i, pattern := range strings.Fields(p.joints) {
			if both := strings.Split(pattern, "/"); len(both) == 2 {
				pattern = both[side]
			}
			name := strings.ToLower(strings.ReplaceAll(pattern, "*", letter))
			node := slices.IndexFunc(s.Nodes, func(n anim.Node) bool {
				own, isPrefix := strings.ToLower(n.Name), strings.HasSuffix(name, "_")
				return !n.Mesh && (own == name || isPrefix && strings.HasPrefix(own, name))
			})
			if node < 0 && name != "-" {
				t.Fatalf("%s has no %s", p.file, name)
			}
			b.limbs[side+i/3*2][i%3] = node
		}
		foot := max(b.limbs[side][2], -1)
		if foot < 0 {
			foot = b.limbs[side][0]
		}
		for node := range s.Nodes {
			if node == foot || s.Below(node, foot) {
				b.feet[side] = append(b.feet[side], node)
			}
		}
	}
	for _, segment := range b.segments(s.RestWorld(), 0) {
		b.leg += segment.Len()
	}
	return b
}

// segments returns the steps along a limb: two, or one if it has no knee or elbow.
func (b *subject) segments(world []anim.Affine, limb int) []anim.Vec3 {
	top, middle, end := b.limbs[limb][0], b.limbs[limb][1], b.limbs[limb][2]
	if middle < 0 {
		return []anim.Vec3{world[top].Vector(b.skeleton.Nodes[top].Tail)}
	}
	tip := world[middle].Point(b.skeleton.Nodes[middle].Tail)
	if end >= 0 {
		tip = world[end].T
	}
	return []anim.Vec3{world[middle].T.Sub(world[top].T), tip.Sub(world[middle].T)}
}

// frame is a pose, facing +Z and in lengths of a leg.
type frame struct {
	limbs [4][]anim.Vec3
	// feet has the skin of each foot, or its joints if it has none.
	feet [2][]anim.Vec3
	hips [2]float64 // their heights
}

func worldAt(s *anim.Skeleton, clip *anim.Clip, time float64) []anim.Affine {
	pose, world := s.RestPose(), make([]anim.Affine, len(s.Nodes))
	clip.Sample(s, time, pose, nil)
	s.ToWorld(world, pose.Local)
	return world
}

func (b *subject) frame(clip *anim.Clip, time float64) (f frame) {
	s := b.skeleton
	world, scale := worldAt(s, clip, time), anim.Vec3{X: 1 / b.leg, Y: 1 / b.leg, Z: 1 / b.leg}
	if b.facesBack {
		scale.X, scale.Z = -scale.X, -scale.Z
	}
	for limb := range f.limbs {
		for _, segment := range b.segments(world, limb) {
			f.limbs[limb] = append(f.limbs[limb], segment.Mul(scale))
		}
	}
	for side, nodes := range b.feet {
		f.hips[side] = world[b.limbs[side][0]].T.Y / b.leg
		for _, node := range nodes {
			for _, p := range s.Nodes[node].Skin.Points {
				f.feet[side] = append(f.feet[side], world[node].Point(p).Mul(scale))
			}
		}
		for _, node := range nodes {
			if b.isBare() {
				f.feet[side] = append(f.feet[side], world[node].T.Mul(scale))
			}
		}
	}
	return f
}

func (b *subject) isBare() bool {
	return !slices.ContainsFunc(b.feet[0], func(node int) bool { return b.skeleton.Nodes[node].Skin.Weight > 0 })
}

func lowestOf(points []anim.Vec3) float64 {
	low := math.Inf(1)
	for _, p := range points {
		low = min(low, p.Y)
	}
	return low
}

// slip returns the step of that point of a foot, among those near its lowest, which best keeps pace with the floor.
func slip(was, now []anim.Vec3, floor anim.Vec3, near float64) anim.Vec3 {
	best, low := anim.Vec3{X: math.Inf(1)}, lowestOf(now)
	for i := range now {
		step := now[i].Sub(was[i]).Reject(anim.Vec3{Y: 1}).Sub(floor)
		if now[i].Y < low+near && step.Len() < best.Len() {
			best = step
		}
	}
	return best
}

// performance is a source's clip at some of its frames, each with the frame after it.
type performance struct {
	times  []float64
	step   float64
	frames [][2]frame
	// standing marks the feet that are on the floor and keep pace with it; floor is its step in a frame.
	standing [][2]bool
	floor    anim.Vec3
	slide    float64
}

func perform(b *subject, clip *anim.Clip) *performance {
	const mostFrames, onFloor, keepsPace, swimming, lying = 40, 0.015, 0.3, 0.1, 0.35
	start, end := clip.Span()
	p := &performance{step: 1 / clip.Rate()}
	count := max(int(math.Round((end-start)/p.step)), 1)
	for i := 0; i < count; i += 1 + count/mostFrames {
		time := start + float64(i)*p.step
		p.times, p.frames = append(
			p.times,
			time,
		), append(
			p.frames,
			[2]frame{b.frame(clip, time), b.frame(clip, time+p.step)},
		)
	}
	level, near := 0.0, 0.02
	if b.isBare() { // its joints are above the floor by an unknown amount
		var lows []float64
		for _, f := range p.frames {
			lows = append(lows, min(lowestOf(f[0].feet[0]), lowestOf(f[0].feet[1])))
		}
		slices.Sort(lows)
		level, near = lows[len(lows)/5], 0.15
	}
	isDown := func(f [2]frame, side int) bool {
		was, now := lowestOf(f[0].feet[side])-level, lowestOf(f[1].feet[side])-level
		return max(was, now) < onFloor && min(was, now) > -swimming && f[0].hips[side]-level > lying
	}
	var steps []anim.Vec3
	for _, f := range p.frames {
		for side := range 2 {
			if isDown(f, side) {
				steps = append(steps, slip(f[0].feet[side], f[1].feet[side], anim.Vec3{}, near))
			}
		}
	}
	if median(steps).Len() > keepsPace*p.step {
		p.floor = median(steps)
	}
	for _, f := range p.frames {
		var standing [2]bool
		for side := range standing {
			slid := slip(f[0].feet[side], f[1].feet[side], p.floor, near).Len()
			standing[side] = isDown(f, side) && slid < keepsPace*p.step+0.3*p.floor.Len()
		}
		p.standing = append(p.standing, standing)
	}
	p.slide = p.slideOf(p.frames, near)
	return p
}

func median(steps []anim.Vec3) anim.Vec3 {
	if len(steps) == 0 {
		return anim.Vec3{}
	}
	slices.SortFunc(steps, func(a, b anim.Vec3) int { return cmp.Compare(a.Len(), b.Len()) })
	return steps[len(steps)/2]
}

// slideOf returns the mean speed of anyone's feet over the floor while the source's stand. On the spot the
// floor moves as that character's own feet mostly do, since a game would move it at that speed.
func (p *performance) slideOf(frames [][2]frame, near float64) (speed float64) {
	slips := func(floor anim.Vec3) (steps []anim.Vec3) {
		for i, f := range frames {
			for side, standing := range p.standing[i] {
				if standing {
					steps = append(steps, slip(f[0].feet[side], f[1].feet[side], floor, near).Add(floor))
				}
			}
		}
		return steps
	}
	floor := p.floor
	if floor != (anim.Vec3{}) {
		floor = median(slips(floor))
	}
	steps := slips(floor)
	for _, step := range steps {
		speed += step.Dist(floor) / p.step / float64(len(steps))
	}
	return speed
}

// verdict is how one clip came out on one target.
type verdict struct {
	// legs and arms are the mean angle from the source's, in degrees, of the segment for which that is largest.
	legs, arms float64
	// hover is the furthest that a standing foot is from the floor, in lengths of a leg.
	hover float64
	// slide and sourceSlide are the mean speeds of the standing feet over the floor, in lengths of a leg a second.
	slide, sourceSlide float64
	// kneeSnap is the most that a knee turns in a frame beyond what the source's does, in degrees at 30 frames a
	// second.
	kneeSnap float64
}

func judge(p *performance, target *subject, clip *anim.Clip) (v verdict) {
	var angles [4][2]float64
	var frames [][2]frame
	for i, time := range p.times {
		source, was, now := p.frames[i], target.frame(clip, time), target.frame(clip, time+p.step)
		frames = append(frames, [2]frame{was, now})
		for limb, segments := range was.limbs {
			theirs := source[0].limbs[limb]
			if len(segments) < len(theirs) {
				theirs = []anim.Vec3{theirs[0].Add(theirs[1])}
			}
			for k, segment := range segments {
				angles[limb][k] += segment.Angle(theirs[min(k, len(theirs)-1)]) * 180 / math.Pi / float64(len(p.times))
			}
		}
		for side, standing := range p.standing[i] {
			snap := math.Abs(bend(now.limbs[side])-bend(was.limbs[side])) -
				math.Abs(bend(source[1].limbs[side])-bend(source[0].limbs[side]))
			v.kneeSnap = max(v.kneeSnap, snap*180/math.Pi/(30*p.step))
			if standing {
				v.hover = max(v.hover, math.Abs(lowestOf(was.feet[side])))
			}
		}
	}
	v.legs = max(angles[0][0], angles[0][1], angles[1][0], angles[1][1])
	v.arms = max(angles[2][0], angles[2][1], angles[3][0], angles[3][1])
	v.slide, v.sourceSlide = p.slideOf(frames, 0.02), p.slide
	return v
}

func bend(segments []anim.Vec3) float64 { return segments[0].Angle(segments[len(segments)-1]) }
