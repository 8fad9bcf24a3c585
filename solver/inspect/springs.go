package inspect

import "sinew/solver/anim"

// Shape is a collider in the world: a capsule from A to B, which is a sphere if they coincide,
// or the plane through A with unit normal B.
type Shape struct {
	A, B   anim.Vec3
	Radius float64
	// Taper is how much larger a capsule's radius is at B than at A.
	Taper float64
	Plane bool
	// Inside is set for a capsule that keeps bones in.
	Inside bool
	// Stretch takes the ball of that radius to the ellipsoid that an uneven scale makes of it.
	// It is zero for a round shape.
	Stretch anim.Affine
}

// SprungBone is a bone with a spring, in a finished pose.
type SprungBone struct {
	Node int
	// Shape is the bone as colliders feel it.
	Shape
	// Depth is how far it lies on the wrong side of a collider's surface, or 0. A chain that is
	// rooted on that side is excused as much of that as it cannot help.
	Depth float64
	// Collider is that one's number in the rig, or -1 for the ground.
	Collider int
}

// Response is how a simulated bone follows the base of its chain.
type Response struct {
	Node int
	// Lag is how many seconds it trails a sway of once a second.
	Lag float64
	// Overshoot is how far it swings past the end of a sudden turn or, for cloth, a sudden step, as a share of that.
	Overshoot float64
	// Settle is the 2% settling time after that turn, in seconds.
	Settle float64
}

// Seam is how well a loop's springs repeat.
type Seam struct {
	// Angle is the largest difference, in radians, between a bone's state at the start of the
	// last pass and at its end. Node is the first bone of that chain, or -1 if nothing is sprung.
	Angle float64
	Node  int
	// Passes is how many times the slowest chain went round.
	Passes int
	// Converged is false if a chain never came to repeat. Its last two passes are then
	// crossfaded, so that the loop still closes.
	Converged bool
}
