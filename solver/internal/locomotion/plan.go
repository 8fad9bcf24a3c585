// Package locomotion steers a character and chooses what it plays, one tick at a time. It reads no clock,
// knows no rig and samples no pose: what it makes is a list of states, from which poses follow.
//
// A yaw of 0 faces +Z and a quarter turn +X. In the character's own space +Z is ahead.
package locomotion

import (
	"math"

	"sinew/solver/anim"
	"sinew/solver/terrain"
)

// Plan is all that a drive depends on, but for its ground and its goals. It is read-only.
type Plan struct {
	Tick float64 // seconds
	// Origin and Facing are where the character stands at rest.
	Origin anim.Vec3
	Facing float64
	// Leg is the height of its hips, Reach the length of a limb, and Front how far ahead of its
	// origin its foremost foot stands.
	Leg, Reach, Front float64
	// Walk and Sprint are its speeds at paces 1 and 2.
	Walk, Sprint float64
	Response     float64 // seconds
	TurnRate     float64 // radians a second
	// Clips are all that it may play. Their frames all have as many points.
	Clips    []*Clip
	Animator Animator
}

// Animator is a way to animate a drive: a [*BlendSpace] or a [*Matcher].
type Animator interface {
	// begin chooses what a state with no past plays, and step moves that on by a tick.
	// Both set the state's velocity.
	begin(p *Plan, m *State)
	step(p *Plan, m *State)
}

// Goal is where the stick says to go: a yaw and a speed.
type Goal struct{ Yaw, Speed float64 }

// Play is one clip, playing. Time counts from its start.
type Play struct {
	Clip       int
	Time, Rate float64
}

// State is the whole state of a drive at one tick.
type State struct {
	Tick int
	Body
	// Plays is what is seen: the second covers the first by Share.
	Plays [2]Play
	Share float64
	// Transition is the latest switch of clip. Its Tick is 0 if there has been none.
	Transition Transition

	velocity anim.Vec3 // in its own space, until the next tick
	pivot    anim.Vec3 // what it turns about, in its own space
	phase    float64   // of the gait, from 0 to 1
	waited   float64   // how long a transition has been put off, in seconds
}

// Transition is a jump from one clip to another, which inertialization hides.
type Transition struct {
	Tick     int
	From, To Play
	drift    anim.Vec3 // the old velocity less the new
}

// GoalOf turns a heading from the rest facing, in radians, and a pace from 0 to 2 into a goal.
func (p *Plan) GoalOf(heading, pace float64) Goal {
	return Goal{p.Facing + heading, p.Walk*min(pace, 1) + (p.Sprint-p.Walk)*max(pace-1, 0)}
}

// Start returns the character standing at its origin.
func (p *Plan) Start(ground *terrain.Placed) State {
	m := State{Body: Body{Place: p.Origin, Yaw: p.Facing}}
	m.Place.Y = p.floorAt(ground, m.Place)
	return p.Resume(m)
}

// Resume takes over a state from a plan with other clips.
func (p *Plan) Resume(from State) State {
	m := State{Tick: from.Tick, Body: from.Body}
	p.Animator.begin(p, &m)
	return m
}

// Step returns the state after m.
func (p *Plan) Step(m State, goal Goal, ground *terrain.Placed) State {
	m.Tick, m.Goal = m.Tick+1, goal
	velocity := Turn(m.velocity, m.Yaw)
	m.Place = m.Place.AddScaled(velocity, p.Tick)
	p.turn(&m)
	p.meetGround(&m.Body, velocity, ground)
	p.Animator.step(p, &m)
	return m
}

// turn steers, and swings the body round the foot that bears it, which therefore need not slip.
func (p *Plan) turn(m *State) {
	const handover = 0.03 // seconds, from one foot to the next
	support := func(play Play) anim.Vec3 { return p.Clips[play.Clip].at(play.Time).support() }
	m.pivot = m.pivot.Lerp(support(m.Plays[0]).Lerp(support(m.Plays[1]), m.Share), 1-math.Exp(-p.Tick/handover))
	before := Turn(m.pivot, m.Yaw)
	p.steer(&m.Body, p.Tick)
	m.Place = m.Place.Add(before.Sub(Turn(m.pivot, m.Yaw)))
}

// Speed returns how fast the character is going.
func (m *State) Speed() float64 { return m.velocity.Len() }

// Turn turns a vector about the vertical.
func Turn(v anim.Vec3, yaw float64) anim.Vec3 {
	sin, cos := math.Sincos(yaw)
	return anim.Vec3{X: cos*v.X + sin*v.Z, Y: v.Y, Z: cos*v.Z - sin*v.X}
}

// Fade returns how much is left, some share of the way through an inertial blend, of a difference
// in position, and of one in velocity times the blend's length.
func Fade(u float64) (position, velocity float64) {
	left := max(1-u, 0)
	return left * left * (1 + 2*u), left * left * u
}
