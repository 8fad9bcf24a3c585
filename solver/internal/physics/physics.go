// Package physics simulates follow-through: springs with their contacts, and delays.
//
// A simulator is fed the unsprung pose of its bones, tick by tick, and answers with how far each
// is deflected from it. It reads no clock and knows no rig.
package physics

import "sinew/solver/anim"

// Goal is where a bone would be, in the world, without the simulation.
type Goal struct {
	Head anim.Vec3
	// Along points to the tail, and Side marks the roll. They are unit vectors at right angles.
	Along, Side anim.Vec3
	Length      float64
	// Handedness is -1 under a mirroring parent, and otherwise 1.
	Handedness float64
	// SkewedSide and SkewedThird are where an uneven scale above the bone takes its other two axes,
	// when it takes the first to Along. They are zero under an even scale.
	SkewedSide, SkewedThird anim.Vec3
}

func (g *Goal) orientation() anim.Quat { return anim.FromAxes(g.Along, g.Side, g.Along.Cross(g.Side)) }

// toBone expresses a turn about world axes in the bone's: Along, Side, and the third.
func (g *Goal) toBone(turn anim.Quat) anim.Quat {
	axis := anim.Vec3{X: turn.X, Y: turn.Y, Z: turn.Z}
	return anim.Quat{
		X: g.Handedness * axis.Dot(g.Along), Y: g.Handedness * axis.Dot(g.Side),
		Z: axis.Dot(g.Along.Cross(g.Side)), W: turn.W,
	}
}

// Deflection is how a bone departs from its goal, once its parent's departure has carried it.
// Being local, it holds at any time between ticks, and across root motion.
type Deflection struct {
	// Rotation has X along the bone and Y along its side.
	Rotation anim.Quat
	// AxialOffset is how far it moves along itself, as a share of its length.
	AxialOffset float64
}

// Undeflected returns the deflection that changes nothing.
func Undeflected() Deflection { return Deflection{Rotation: anim.IdentityQuat()} }

// Lerp blends toward another deflection.
func (d Deflection) Lerp(to Deflection, t float64) Deflection {
	return Deflection{d.Rotation.Nlerp(to.Rotation, t), d.AxialOffset + (to.AxialOffset-d.AxialOffset)*t}
}

// Input is what a simulator needs of one tick.
type Input struct {
	Time   float64 // from the start of the motion
	Goals  []Goal
	Shapes []Shape
	// Centers has one for each of the group's Centered.
	Centers []Center
	// Anchors has the world matrices of the nodes that a cloth asks for.
	Anchors []anim.Affine
	// GroundVelocity is how fast a loop that stays in place would carry the character.
	GroundVelocity anim.Vec3
	// Continuity is that of the change from the tick before.
	Continuity Continuity
	// Properties are the rig's, for the fields that they drive.
	Properties []float64
	// WindYaw turns every wind about the vertical.
	WindYaw float64
}

// Clock is the fixed step.
type Clock struct {
	Tick float64
	// Period is a loop's length, which wind is fitted to; 0 for no loop.
	Period float64
}

// Simulator is a group of bones that step together, and their state.
type Simulator interface {
	// Settle brings it to rest on a still pose.
	Settle(in *Input)
	// Step advances it one tick, to in.
	Step(in *Input)
	// Wrap carries its motion from the end of a loop over to the start.
	Wrap(in *Input)
	// Continue takes up the motion of a simulator of the same bones, from a new pose, with no kick.
	Continue(from Simulator, in *Input)
	// ComeToRest lets it stop from where it is, on a still pose, so that each chain stays on its side of the shapes.
	ComeToRest(in *Input)
	// StartAt puts its bones at some deflections, from which Steer takes them to others, a tick at a
	// time and as far as the shapes let them go.
	StartAt(in *Input, deflections []Deflection)
	Steer(in *Input, deflections []Deflection)
	// Deflections returns the result of the last call.
	Deflections() []Deflection
	// Set makes it a copy of a simulator of the same bones and clock, without allocating.
	Set(from Simulator)
	// Gap measures how far its state is from such a simulator's, in radians.
	Gap(other Simulator) float64
}
