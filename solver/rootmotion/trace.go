package rootmotion

import (
	"math"

	"sinew/solver/anim"
	"sinew/solver/internal/motion"
)

// A node that has tipped by more than this since the first frame has no heading.
const mostTilt = 75 * degree

const degree = math.Pi / 180

var up = anim.Vec3{Y: 1}

// trace is how one node moves through the world.
type trace struct {
	at []anim.Vec3
	// yaw is its turn since the first frame, which passes a whole turn without wrapping.
	yaw []float64
	// endsTipped is set if it has no heading on the last frame.
	endsTipped bool
}

func newTrace(worlds []anim.Affine) trace {
	t := trace{at: make([]anim.Vec3, len(worlds)), yaw: make([]float64, len(worlds))}
	fromFirst, known := worlds[0].Rotation().Inverse(), 0
	for i, world := range worlds {
		swing, yaw := world.Rotation().Mul(fromFirst).SwingTwist(up)
		t.at[i], t.yaw[i] = world.T, t.yaw[known]
		t.endsTipped = swing.Angle(anim.IdentityQuat()) > mostTilt || world.Det() == 0
		if t.endsTipped {
			continue
		}
		// A somersault comes out of its turn the short way.
		turn := math.Remainder(yaw-t.yaw[known], 2*math.Pi)
		for k := known + 1; k <= i; k++ {
			t.yaw[k] += turn * float64(k-known) / float64(i-known)
		}
		known = i
	}
	return t
}

// shift returns how far it has gone over the ground by its end.
func (t trace) shift() anim.Vec3 { return t.at[len(t.at)-1].Sub(t.at[0]).Reject(up) }

// turn returns the short way from its first heading to its last. A spin that ends as it began has none.
func (t trace) turn() float64 { return math.Remainder(net(t.yaw), 2*math.Pi) }

func (t trace) heights() []float64 {
	return signal(len(t.at), func(i int) float64 { return t.at[i].Y })
}

// detour returns the farthest that it goes, over the ground, from the straight way between its ends.
func (t trace) detour() (farthest float64) {
	way, length := t.shift().Unit(), t.shift().Len()
	for _, at := range t.at {
		gone := at.Sub(t.at[0]).Reject(up)
		farthest = max(farthest, gone.Dist(way.Scale(min(max(gone.Dot(way), 0), length))))
	}
	return farthest
}

// course is where something that starts on a pivot is, and how far it has turned, at each of some times.
type course struct {
	pivot        anim.Vec3
	x, y, z, yaw []float64
}

func stillCourse(pivot anim.Vec3, length int) *course {
	constant := func(value float64) []float64 { return signal(length, func(int) float64 { return value }) }
	return &course{pivot, constant(pivot.X), constant(pivot.Y), constant(pivot.Z), constant(0)}
}

func (c *course) point(i int) anim.Vec3 { return anim.Vec3{X: c.x[i], Y: c.y[i], Z: c.z[i]} }

func (c *course) setLevel(i int, at anim.Vec3) { c.x[i], c.z[i] = at.X, at.Z }

// placement is nowhere for a nil course.
func (c *course) placement(i int) motion.Placement {
	if c == nil {
		return motion.Placement{}
	}
	return c.placed(c.point(i), c.yaw[i])
}

// placementAt is placement between the samples.
func (c *course) placementAt(times clock, time float64) motion.Placement {
	if c == nil {
		return motion.Placement{}
	}
	at := anim.Vec3{X: times.at(c.x, time), Y: times.at(c.y, time), Z: times.at(c.z, time)}
	return c.placed(at, times.at(c.yaw, time))
}

func (c *course) placed(at anim.Vec3, yaw float64) motion.Placement {
	return motion.Placement{Yaw: yaw, Shift: at.Sub(turned(c.pivot, yaw))}
}

// within returns the course as it is seen from outside another that carries it. Either may be nil.
func (c *course) within(carrier *course) *course {
	if c == nil {
		return carrier
	}
	whole := stillCourse(c.pivot, len(c.x))
	for i := range c.x {
		by := carrier.placement(i)
		at := by.Point(c.point(i))
		whole.x[i], whole.y[i], whole.z[i], whole.yaw[i] = at.X, at.Y, at.Z, c.yaw[i]+by.Yaw
	}
	return whole
}

func turned(v anim.Vec3, yaw float64) anim.Vec3 { return anim.AxisAngle(up, yaw).Rotate(v) }

// moved returns a world matrix at a placement.
func moved(world anim.Affine, by motion.Placement) anim.Affine {
	world = world.Turned(anim.AxisAngle(up, by.Yaw))
	world.T = by.Point(world.T)
	return world
}
