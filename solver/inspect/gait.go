package inspect

import "sinew/solver/anim"

// Gait is how a motion uses its feet, before any stack. It must not be changed.
type Gait struct {
	// Feet lists those that the rig plants in this motion, or else those that the character has.
	Feet []FootContacts
	// Velocity is how fast, and which way, a motion that stays in place would carry the character
	// if its planted feet held. It is level, and zero for a motion that travels by itself.
	Velocity anim.Vec3
}

// FootContacts is when one foot is down, or one hand holds on.
type FootContacts struct {
	Node     int
	Contacts []Interval
}

// Interval is a stretch of a motion's own clock. In a loop the last may run on past the period's end.
type Interval struct{ Start, End float64 }

// Slide is how far a foot drifts over the ground during one contact.
type Slide struct {
	Node int
	Interval
	// Distance is the furthest that it gets from where it landed, in world units, which is at Time.
	Distance, Time float64
	// Leg is the length of its leg.
	Leg float64
	// Planted and Locked say whether the rig has a plant on it, and whether that locks.
	Planted, Locked bool
}
