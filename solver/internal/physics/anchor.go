package physics

import (
	"math"

	"sinew/solver/anim"
)

// Continuity says whether the change that ends in a tick is motion, or a jump that nothing should feel.
type Continuity uint8

const (
	// Unknown leaves it to the simulator, which takes a violent change for a cut until it has
	// lasted longer than a frame at 30 fps.
	Unknown Continuity = iota
	// Continuous is felt, however fast.
	Continuous
	// Cut is a cut or a teleport.
	Cut
)

const (
	// ViolentSpeed is the least that a teleport has, in body lengths a second.
	ViolentSpeed = 9
	// ViolentTurn is the least that a cut has, in radians a tick.
	ViolentTurn = 22 * math.Pi / 180
	// doubtTicks is how many ticks a frame at 30 fps can touch.
	doubtTicks = 5
	// hushTicks covers the tick that a teleport ends in, and the change from that to the next.
	hushTicks = 2
)

var violentCos = math.Cos(ViolentTurn)

func turnsViolently(before, now *Goal) bool {
	return before.Along.Dot(now.Along) < violentCos || before.Side.Dot(now.Side) < violentCos
}

// burst counts the ticks for which a violent change has gone on.
type burst int

// judge takes in a tick that may start a burst or sustain one. It reports whether the tick is a cut,
// and whether it shows that those before it, which were taken for one, were motion.
func (b *burst) judge(told Continuity, starts, sustains bool) (cut, lasted bool) {
	doubted := *b > 0 && *b <= doubtTicks
	switch {
	case told == Cut:
		*b = 0
		return true, false
	case !starts && (*b == 0 || !sustains):
		*b = 0
		return false, false
	case told == Continuous || *b >= doubtTicks:
		*b = doubtTicks + 1
		return false, doubted
	}
	*b++
	return true, false
}

// anchor follows the head of a chain's first bone.
type anchor struct {
	travel anim.Vec3 // its velocity over the last tick
	// airspeed is travel, as it was before any cut.
	airspeed anim.Vec3
	// jolt is the change of velocity that the chain feels at this tick, and held one that it has yet to feel.
	jolt, held anim.Vec3
	cut        bool
	burst      burst
	// hush counts the ticks that are left of a cut's wake.
	hush int
	// known is false until it has a velocity to compare with, so that a clip may start at speed.
	known bool
}

// follow takes the anchor through one tick.
func (a *anchor) follow(from, to *Goal, told Continuity, body, tick float64) {
	travel, limit := to.Head.Sub(from.Head).Scale(1/tick), ViolentSpeed*body
	change := travel.Sub(a.travel)
	fast, turns := travel.Dot(travel) > limit*limit, turnsViolently(from, to)
	cut, lasted := a.burst.judge(told, turns || fast && change.Dot(change) > limit*limit, fast)
	a.travel, a.jolt, a.cut = travel, anim.Vec3{}, cut
	switch {
	case cut:
		a.hush = hushTicks
		return
	case a.known && lasted:
		a.hush = 0
		a.feel(travel.Sub(a.airspeed), limit)
	case a.known && a.hush == 0:
		a.feel(change, limit)
	default:
		a.hush, a.held = max(a.hush-1, 0), anim.Vec3{}
	}
	a.airspeed, a.known = travel, true
}

// feel passes a change of velocity on to the chain. A sharp one waits for a tick, since it may be
// the first sliver of a teleport that starts between two ticks.
func (a *anchor) feel(change anim.Vec3, limit float64) {
	sharp := 0.1 * limit
	a.jolt, a.held = a.held, anim.Vec3{}
	if change.Dot(change) <= sharp*sharp {
		a.jolt = a.jolt.Add(change)
	} else {
		a.held = change
	}
}

func (a *anchor) rotate(q anim.Quat) {
	a.travel, a.airspeed, a.held = q.Rotate(a.travel), q.Rotate(a.airspeed), q.Rotate(a.held)
}

// CutJudge tells cuts from motion, tick by tick, for a body that carries a simulation.
type CutJudge struct {
	burst  burst
	travel anim.Vec3
}

// IsCut takes in a tick over which the body, of some length, goes from one frame to another at a velocity.
func (j *CutJudge) IsCut(told Continuity, from, to *anim.Affine, travel anim.Vec3, body float64) bool {
	limit, change := ViolentSpeed*body, travel.Sub(j.travel)
	fast := travel.Dot(travel) > limit*limit
	turns := from.X.Dot(to.X) < violentCos*from.X.Len()*to.X.Len() ||
		from.Y.Dot(to.Y) < violentCos*from.Y.Len()*to.Y.Len()
	j.travel = travel
	cut, _ := j.burst.judge(told, turns || fast && change.Dot(change) > limit*limit, fast)
	return cut
}
