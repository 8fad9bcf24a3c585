package ik

import (
	"math"

	"sinew/solver/anim"
)

// swingTwist is a rotation from rest as Blender's locks and limits see it: a twist about Y, and then a swing.
type swingTwist struct {
	swing anim.Quat
	twist float64
}

func splitAboutY(q anim.Quat) swingTwist {
	swing, twist := q.SwingTwist(anim.Vec3{Y: 1})
	return swingTwist{swing, twist}
}

func (s swingTwist) quat() anim.Quat { return s.swing.Mul(anim.AxisAngle(anim.Vec3{Y: 1}, s.twist)) }

// bend returns the angle of a swing that is about X or Z alone.
func (s swingTwist) bend() float64 { return 2 * math.Atan2(s.swing.X+s.swing.Z, s.swing.W) }

// bendAxis returns X or Z if the joint swings about just that one, and otherwise -1.
func (j *Joint) bendAxis() int {
	switch {
	case j.Locked[0] == j.Locked[2]:
		return -1
	case j.Locked[0]:
		return 2
	}
	return 0
}

func bendAbout(axis int, angle float64) anim.Quat { return anim.AxisAngle(anim.UnitAxis(axis), angle) }

// withoutLocked takes out of a local rotation what it has about the locked axes.
func (j *Joint) withoutLocked(rotation anim.Quat) anim.Quat {
	fromRest := j.Rest.Inverse().Mul(rotation)
	s := splitAboutY(fromRest)
	if axis := j.bendAxis(); axis >= 0 {
		s.swing = bendAbout(axis, anim.EulerOrder{2, 1, 0}.Angles(fromRest).Array()[axis])
	} else if j.Locked[0] {
		s.swing = anim.IdentityQuat()
	}
	if j.Locked[1] {
		s.twist = 0
	}
	return j.Rest.Mul(s.quat())
}

// turned returns a local rotation after a step, which may take it past a limit that has not stopped it.
func (j *Joint) turned(rotation anim.Quat, step *jointState) (s swingTwist) {
	fromRest, by := j.Rest.Inverse().Mul(rotation), step.change
	if axis := j.bendAxis(); axis >= 0 {
		s = splitAboutY(fromRest)
		s = swingTwist{bendAbout(axis, s.bend()+by[axis]), s.twist + by[1]}
	} else {
		s = splitAboutY(fromRest.Mul(anim.Exp(anim.Vec3{X: by[0], Y: by[1], Z: by[2]})).Unit())
	}
	if j.Locked[1] {
		s.twist = 0
	}
	return step.stops.apply(s)
}

// limit brings a rotation within the joint's limits. Those on both X and Z make an ellipse in each quadrant.
func (j *Joint) limit(s swingTwist) swingTwist {
	s.twist = min(max(s.twist, j.Min[1]), j.Max[1])
	if !j.Limited(0) && !j.Limited(2) {
		return s
	}
	if axis := j.bendAxis(); axis >= 0 {
		s.swing = bendAbout(axis, min(max(s.bend(), j.Min[axis]), j.Max[axis]))
		return s
	}
	if j.Locked[1] && j.Limited(0) != j.Limited(2) { // Blender lets such a joint pass its one limit
		return s
	}
	x, z := s.swing.X, s.swing.Z
	switch overX, overZ := j.swingShare(0, x), j.swingShare(2, z); {
	case j.Limited(0) && j.Limited(2) && !math.IsInf(overX+overZ, 0):
		over := max(1, math.Hypot(overX, overZ))
		x, z = x/over, z/over
	default:
		x, z = x/max(1, overX), z/max(1, overZ)
	}
	s.swing = anim.Quat{X: x, Z: z, W: math.Sqrt(max(0, 1-x*x-z*z))}
	return s
}

// swingShare returns one part of a swing's quaternion as a share of the most that the limit on its side allows.
func (j *Joint) swingShare(axis int, part float64) float64 {
	if !j.Limited(axis) || part == 0 {
		return 0
	}
	bound := j.Max[axis]
	if part < 0 {
		bound = -j.Min[axis]
	}
	return math.Abs(part) / math.Sin(max(bound, 0)/2)
}

// stops are the freedoms of a joint that limits have stopped in one step, and the rotation that they stopped at.
type stops struct {
	stopped [freedoms]bool
	at      swingTwist
}

func (s *stops) apply(free swingTwist) swingTwist {
	if s.stopped[0] || s.stopped[2] {
		free.swing = s.at.swing
	}
	if s.stopped[1] {
		free.twist = s.at.twist
	}
	return free
}

func (s *stops) add(more stops) {
	s.at = more.apply(s.at)
	for freedom, stopped := range more.stopped {
		s.stopped[freedom] = s.stopped[freedom] || stopped
	}
}

// overrun is how a step breaks a joint's limits.
type overrun struct {
	stops
	allowed change  // the change that reaches the limits
	size    float64 // how far past them the step goes
}

func (j *Joint) overrun(rotation anim.Quat, step *jointState) (over overrun) {
	const rounding = 1e-9
	free, was := j.turned(rotation, step), j.Rest.Inverse().Mul(rotation)
	over.at = j.limit(free)
	swung, twisted := free.swing.Angle(over.at.swing) > rounding, math.Abs(free.twist-over.at.twist) > rounding
	over.stopped = [freedoms]bool{swung && !j.Locked[0], twisted, swung && !j.Locked[2]}
	turn := was.Inverse().Mul(over.at.quat()).Log()
	over.allowed = change{turn.X, turn.Y, turn.Z}
	if axis := j.bendAxis(); axis >= 0 {
		before := splitAboutY(was)
		over.allowed[axis], over.allowed[1] = over.at.bend()-before.bend(), over.at.twist-before.twist
	}
	over.size = free.quat().Angle(over.at.quat())
	return over
}

// shortfall is the overrun of a step that leaves a bone shorter than it may be.
func (s *jointState) shortfall() (over overrun) {
	const shortest = 1e-3 // chain lengths
	over.allowed[lengthening] = shortest - s.growth*s.share
	over.size = over.allowed[lengthening] - s.change[lengthening]
	over.stopped[lengthening] = over.size > 0
	return over
}
