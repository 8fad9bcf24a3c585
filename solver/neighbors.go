package solver

import (
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/internal/eval"
	"sinew/solver/rig"
)

const (
	// nearPose is the distance at which a game would still go from one pose to the other with a short blend.
	nearPose = 12 * rig.Degree
	// idleBias is how much nearer than an idle another loop has to be to win.
	idleBias = 2 * rig.Degree
)

// bodyPose is the world rotation of each bone that poses are compared on, and their centroid.
type bodyPose struct {
	rotations []anim.Quat
	// centroid is in limb lengths, which makes a distance comparable with an angle.
	centroid anim.Vec3
}

// loopPoses is the first pose of each loop, which one-shots start and end in.
type loopPoses struct {
	bones   []int
	weights []float64 // summing to 1
	loops   []loopPose
}

type loopPose struct {
	motion *Motion
	pose   bodyPose
	speed  float64 // in radians a second
	idle   bool
}

func (p *Program) findLoopPoses() *loopPoses {
	l, total := &loopPoses{bones: p.bodyBones()}, 0.0
	for _, bone := range l.bones {
		s := p.graph.Skeleton
		l.weights = append(l.weights, min(max(s.Length(bone), s.Size()/1000), s.Size()/4))
		total += l.weights[len(l.weights)-1]
	}
	for i := range l.weights {
		l.weights[i] /= total
	}
	f := p.graph.NewFrame()
	for _, m := range p.Played() {
		if m.Clip < 0 || m.loopMode() == anim.ForbidLoop || m.Playback().Loop == anim.OneShot {
			continue
		}
		at, timing := l.reader(m, f), m.Playback().Timing
		speed := min(l.speed(at, timing.Start), l.speed(at, timing.Start+timing.Period()-speedSpan))
		l.loops = append(l.loops, loopPose{m, at(timing.Start), speed, anim.RoleOf(m.Name) == anim.IdleRole})
	}
	// Of loops with one pose, "Idle" comes before "Idle_2".
	slices.SortStableFunc(l.loops, func(a, b loopPose) int { return len(a.motion.Name) - len(b.motion.Name) })
	return l
}

// bodyBones lists the bones that are seen and not simulated, and those that chains hang from.
func (p *Program) bodyBones() (bones []int) {
	nodes := p.graph.Skeleton.Nodes
	simulated, carries := make([]bool, len(nodes)), make([]bool, len(nodes))
	groups := p.dynamics.GroupNodes()
	for _, g := range groups {
		for _, node := range g {
			simulated[node] = true
			if parent := nodes[node].Parent; parent >= 0 {
				carries[parent] = true
			}
		}
	}
	skinned := slices.ContainsFunc(nodes, func(n anim.Node) bool { return n.Joint })
	for i, n := range nodes {
		if !simulated[i] && (carries[i] || n.Skin.Weight > 0 && n.Joint == skinned) {
			bones = append(bones, i)
		}
	}
	if len(bones) == 0 { // the chain is all that there is
		for _, g := range groups {
			bones = append(bones, g[0])
		}
	}
	return bones
}

// reader returns a motion's pose at any time, with the rig and without secondary motion.
func (l *loopPoses) reader(m *Motion, f *eval.Frame) func(time float64) bodyPose {
	source := m.source.NewSampler()
	return func(time float64) bodyPose {
		source.Sample(time, f.Pose, nil)
		m.program.graph.Evaluate(f)
		pose, limb := bodyPose{rotations: make([]anim.Quat, len(l.bones))}, m.program.graph.Skeleton.Size()/4
		for i, bone := range l.bones {
			pose.rotations[i] = f.World[bone].Rotation()
			pose.centroid = pose.centroid.AddScaled(f.World[bone].T, l.weights[i]/limb)
		}
		return pose
	}
}

// distance returns the root mean square of the angles between two poses' bones.
func (l *loopPoses) distance(a, b bodyPose, yaw anim.Quat) float64 {
	sum := 0.0
	for i, weight := range l.weights {
		angle := yaw.Mul(a.rotations[i]).Angle(b.rotations[i])
		sum += weight * angle * angle
	}
	return math.Sqrt(sum)
}

// yawBetween returns the turn about the vertical that takes one pose nearest to another.
func (l *loopPoses) yawBetween(a, b bodyPose) anim.Quat {
	var sin, cos float64
	for i, weight := range l.weights {
		q := b.rotations[i].Mul(a.rotations[i].Inverse())
		sin, cos = sin+weight*2*q.Y*q.W, cos+weight*(q.W*q.W-q.Y*q.Y)
	}
	return anim.AxisAngle(anim.Vec3{Y: 1}, math.Atan2(sin, cos))
}

// speedSpan is the seconds over which a pose's speed is taken.
const speedSpan = 1.0 / 30

func (l *loopPoses) speed(at func(float64) bodyPose, from float64) float64 {
	a, b := at(from), at(from+speedSpan)
	return (l.distance(a, b, anim.IdentityQuat()) + a.centroid.Dist(b.centroid)) / speedSpan
}

// nearest returns the loop that starts in about a pose of a one-shot, facing any way, or nil.
func (l *loopPoses) nearest(m *Motion, pose bodyPose, speed float64) (nearest *Motion) {
	best := math.Inf(1)
	for _, loop := range l.loops {
		distance := l.distance(pose, loop.pose, l.yawBetween(pose, loop.pose))
		// A run passes through a standing pose, and what stands still there does not lead into it.
		const slow = 30 * rig.Degree
		meets := distance <= nearPose && (loop.idle || loop.speed <= slow || speed >= loop.speed/4)
		if !meets && (distance > 2*nearPose || !anim.NamesShareAWord(m.Name, loop.motion.Name)) {
			continue
		}
		if !loop.idle {
			distance += idleBias
		}
		if distance < best-1e-3 {
			nearest, best = loop.motion, distance
		}
	}
	return nearest
}

// hasNeighbors is false for a pose, however long it is held, and for a take, which plays as it was driven.
func (m *Motion) hasNeighbors() bool {
	isPose := m.Timing().Period() == 0 || m.Clip >= 0 && m.Playback().IsStill()
	return !isPose && !m.IsTake() && m.program.graph.Slots > 0
}

// matchStart returns the loop whose first pose a one-shot starts in, or nil.
func (m *Motion) matchStart() *Motion {
	if !m.hasNeighbors() {
		return nil
	}
	l, start := m.loopPoses(), m.Timing().Start
	at := l.reader(m, m.program.graph.NewFrame())
	return l.nearest(m, at(start), l.speed(at, start))
}

// matchEnd returns the loop whose first pose a one-shot ends in. Without one, it reports whether
// the motion stops there, rather than being cut off at full speed, as a steady spin is.
func (m *Motion) matchEnd() (loop *Motion, stops bool) {
	if !m.hasNeighbors() {
		return nil, false
	}
	l, timing := m.loopPoses(), m.Timing()
	at := l.reader(m, m.program.graph.NewFrame())
	speed, peak := l.speed(at, timing.End-speedSpan), 0.0
	const samples = 16
	for i := 0; i < samples && speed > 1e-4; i++ {
		peak = max(peak, l.speed(at, timing.Start+timing.Period()*float64(i)/samples))
	}
	role := anim.RoleOf(m.Name)
	cutOff := peak > 0 && speed > peak/2 && role != anim.EventRole && role != anim.GestureRole
	last := at(timing.End)
	loop = l.nearest(m, last, speed)
	// A body that spins or slides may stand as an idle does all the while.
	earlier := at(timing.End - speedSpan)
	asAWhole := l.yawBetween(earlier, last).Angle(anim.IdentityQuat()) + earlier.centroid.Dist(last.centroid)
	if cutOff && asAWhole > 0.8*speed*speedSpan {
		loop = nil
	}
	return loop, loop == nil && !cutOff
}
