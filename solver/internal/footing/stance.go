package footing

import (
	"math"

	"sinew/solver/anim"
	"sinew/solver/terrain"
)

// Input is one tick of the authored pose, in the world.
type Input struct {
	Limbs []Limb
	// Pivot is the point that the body's correction turns about.
	Pivot anim.Vec3
	// Floor is the height of the level floor that the pose is made for, and Belt its velocity.
	Floor float64
	Belt  anim.Vec3
}

// Limb is a leg or an arm, and its settings.
type Limb struct {
	Hip, Ankle anim.Vec3
	Length     float64
	Rotation   anim.Quat // the foot's
	Print      Print
	// Grip is the outermost skin of a limb that holds a wall, and empty for one on the floor.
	Grip []anim.Vec3
	// Down is whether it is in contact, and Remaining how far it has to go until it is.
	Down      bool
	Remaining float64

	Lock                         bool
	Influence, Tilt, Body, Pitch float64
	BlendTime                    float64
	// Speed and MaxCorrection are in lengths of the limb.
	Speed, MaxCorrection float64
	MaxTilt              float64
}

// Correction is a turn, as an axis times its angle, and a shift, both in the world.
type Correction struct{ Rotation, Translation anim.Vec3 }

// Plus returns c with a share of another added.
func (c Correction) Plus(other Correction, share float64) Correction {
	return Correction{c.Rotation.AddScaled(other.Rotation, share), c.Translation.AddScaled(other.Translation, share)}
}

// Lerp blends toward another correction.
func (c Correction) Lerp(to Correction, t float64) Correction { return c.Plus(to.Plus(c, -1), t) }

// Carry returns how far the correction, turning about a pivot, moves a point.
func (c Correction) Carry(pivot, p anim.Vec3) anim.Vec3 {
	arm := p.Sub(pivot)
	return anim.Exp(c.Rotation).Rotate(arm).Sub(arm).Add(c.Translation)
}

// Stance is the memory of planting. It sees only the past, so it gives the same live as cached.
type Stance struct {
	ground *terrain.Placed
	tick   float64
	feet   []footState
	body   bodyState
	// Corrections has the body's last. A limb's is what is left to do once the body has carried it.
	Corrections []Correction
}

// NewStance returns a stance of some limbs, to be settled before it is stepped.
func NewStance(ground *terrain.Placed, limbs int, tick float64) *Stance {
	return &Stance{ground: ground, tick: tick, feet: make([]footState, limbs), Corrections: make([]Correction, limbs+1)}
}

// Set makes it a copy of a stance of the same limbs, without allocating.
func (s *Stance) Set(from *Stance) {
	s.body = from.body
	copy(s.feet, from.feet)
	copy(s.Corrections, from.Corrections)
}

// Settle forgets the past, and stands on a still pose.
func (s *Stance) Settle(in *Input) {
	s.body = bodyState{pivot: in.Pivot}
	s.advance(in, 0)
}

// Step advances one tick. A pose that has leapt further than a limb is long is a cut.
func (s *Stance) Step(in *Input) {
	longest := 0.0
	for i := range in.Limbs {
		longest = max(longest, in.Limbs[i].Length)
	}
	if !(in.Pivot.Dist(s.body.pivot) < longest) {
		s.Settle(in)
		return
	}
	s.advance(in, s.tick)
}

// advance settles if dt is 0.
func (s *Stance) advance(in *Input, dt float64) {
	travel := level(in.Pivot.Sub(s.body.pivot))
	s.body.pivot = in.Pivot
	for i := range in.Limbs {
		limb, foot := &in.Limbs[i], &s.feet[i]
		switch {
		case !limb.active():
			*foot = footState{}
		case limb.grips():
			foot.hold(s.ground, in.Floor, limb, s.body.hung.Translation, dt)
		default:
			foot.stand(s.ground, in, limb, travel, dt)
		}
	}
	clear(s.Corrections)
	s.share(in, false, s.body.stand(s.ground, in, s.feet, travel, dt))
	s.body.hung = hang(in, s.feet)
	s.share(in, true, s.body.hung)
}

func (l *Limb) grips() bool  { return len(l.Grip) > 0 }
func (l *Limb) active() bool { return l.Influence > 0 && l.Length > 0 }

// share divides the work between the body and the limbs of one kind, by their influences.
func (s *Stance) share(in *Input, grips bool, body Correction) {
	var most, length float64
	for i := range in.Limbs {
		limb, foot := &in.Limbs[i], &s.feet[i]
		if !limb.active() || limb.grips() != grips {
			continue
		}
		most, length = max(most, limb.Influence), limb.Length
		left := Correction{
			Translation: atMost(foot.Translation.Sub(body.Carry(in.Pivot, limb.Ankle)), limb.MaxCorrection*limb.Length),
		}
		left.Rotation = anim.Exp(foot.Rotation).Mul(anim.Exp(body.Rotation).Inverse()).Log()
		s.Corrections[i] = Correction{}.Plus(left.rounded(length), limb.Influence)
	}
	whole := &s.Corrections[len(in.Limbs)]
	*whole = whole.Plus(body.rounded(length), most)
}

// rounded drops what is only rounding, so that level ground leaves a pose exactly as it was.
func (c Correction) rounded(length float64) Correction {
	const rounding = 1e-7
	if !(c.Rotation.Len()+c.Translation.Len()/length > rounding) {
		return Correction{}
	}
	return c
}

func atMost(v anim.Vec3, length float64) anim.Vec3 {
	if own := v.Len(); own > length {
		return v.Scale(length / own)
	}
	return v
}

// eased is a value that follows a goal as a critically damped spring does.
type eased struct{ at, velocity anim.Vec3 }

// timeConstants is how many of those an ease takes; 4% of the way is then left.
const timeConstants = 5

// toward takes an exact step of an ease that lasts some seconds. A step of 0 settles.
func (e *eased) toward(goal anim.Vec3, seconds, dt float64) {
	if dt == 0 {
		*e = eased{at: goal}
		return
	}
	rate, gap := timeConstants/seconds, e.at.Sub(goal)
	push, decay := e.velocity.AddScaled(gap, rate), math.Exp(-rate*dt)
	e.at = goal.AddScaled(gap.AddScaled(push, dt), decay)
	e.velocity = e.velocity.AddScaled(push, -rate*dt).Scale(decay)
}
