package footing

import (
	"math"

	"sinew/solver/anim"
	"sinew/solver/terrain"
)

// deepestSink is how far the body drops for a leg that cannot reach, in lengths of that leg.
const deepestSink = 0.3

type bodyState struct {
	pivot anim.Vec3 // the last tick's
	// height.at.Y is the floor's height plus the lift.
	height, tilt eased
	started      bool
	hung         Correction
}

func (l *Limb) stands() bool { return l.active() && !l.grips() }

// footprint is the means over the limbs that stand, by influence.
type footprint struct {
	legs                        int
	hip, ankle, gradient        anim.Vec3
	rise, climb, body, pitch    float64
	length, blendTime, steepest float64
}

func measure(in *Input, feet []footState) (m footprint) {
	var total float64
	for i := range in.Limbs {
		if l := &in.Limbs[i]; l.stands() {
			m.legs, total = m.legs+1, total+l.Influence
			share := l.Influence / total
			mix := func(mean *float64, value float64) { *mean += (value - *mean) * share }
			m.hip, m.ankle = m.hip.Lerp(l.Hip, share), m.ankle.Lerp(l.Ankle.Add(feet[i].held.at), share)
			m.gradient = m.gradient.Lerp(feet[i].gradient, share)
			mix(&m.rise, feet[i].Translation.Y)
			mix(&m.climb, feet[i].climb)
			mix(&m.length, l.Length)
			mix(&m.body, l.Body)
			mix(&m.pitch, l.Pitch)
			mix(&m.blendTime, l.BlendTime)
			mix(&m.steepest, l.MaxTilt)
		}
	}
	return m
}

// stand lifts and leans the body over its feet. On two legs it stays upright and goes by the
// lower foot; on more it follows the plane through them all.
func (b *bodyState) stand(ground *terrain.Placed, in *Input, feet []footState, travel anim.Vec3,
	dt float64) Correction {
	m := measure(in, feet)
	if !b.started {
		dt = 0
	}
	b.started = m.legs > 0
	if !b.started {
		return Correction{}
	}
	var tilt anim.Vec3
	lift := m.rise
	if m.legs > 2 {
		gradient := fitGradient(in, feet, &m)
		tilt = atMost(anim.Between(up, up.Sub(gradient).Unit()).Log().Scale(m.pitch), m.steepest)
		lift += gradient.Dot(m.hip.Sub(m.ankle))
		// A low belly must clear a crest between the feet, but not climb a wall.
		if crest := ground.Under(m.hip.AddScaled(up, lift)).Point.Y - in.Floor; crest < lift+m.length/2 {
			lift = max(lift, crest-max(m.hip.Y-in.Floor, 0)/4)
		}
	} else {
		lift = lowerFoot(in, feet, &m)
	}
	b.tilt.toward(tilt, 2*m.blendTime, dt)
	b.height.at.Y += m.gradient.Dot(travel)
	b.height.toward(anim.Vec3{Y: b.nextHeight(in.Floor+lift, &m, travel, dt)}, m.blendTime, dt)

	c := Correction{Rotation: b.tilt.at}
	c.Translation = c.Carry(m.hip, in.Pivot) // so that it turns about the middle of the hips
	eased := b.height.at.Y - in.Floor
	reaching := eased
	for i := range in.Limbs {
		if l := &in.Limbs[i]; l.stands() {
			highest := l.highest(c.Carry(in.Pivot, l.Hip).Sub(feet[i].Translation))
			highest = max(highest, min(lift, feet[i].Translation.Y)-deepestSink*l.Length)
			reaching = min(reaching, eased+(highest-eased)*l.Influence)
		}
	}
	b.height.at.Y += reaching - eased
	c.Translation.Y += reaching * m.body
	return c
}

// nextHeight holds the body's goal back, so that it takes a step at a pace that legs could lift it at.
func (b *bodyState) nextHeight(goal float64, m *footprint, travel anim.Vec3, dt float64) float64 {
	if dt == 0 {
		return goal
	}
	lead := (m.length + travel.Len()/dt/2) * 2 * m.blendTime / timeConstants // an ease moves at a speed set by its lead
	return min(max(goal, b.height.at.Y-lead), b.height.at.Y+lead)
}

// lowerFoot returns how far the lower of two feet has risen, plus what its knee can make up. While
// they pass each other on a slope it is a little less, or the knee that takes over would snap straight.
func lowerFoot(in *Input, feet []footState, m *footprint) float64 {
	const passing = 0.2 // seconds
	var drop, rate float64
	for i := range in.Limbs {
		if l := &in.Limbs[i]; l.stands() {
			drop = max(drop, (m.rise-feet[i].Translation.Y-feet[i].dip/2-l.slack())*l.Influence)
			rate = max(rate, (feet[i].climb-m.climb)*l.Influence)
		}
	}
	return m.rise - math.Hypot(drop, min(rate*passing, m.length/16))
}

// fitGradient fits a plane to how far the feet have risen. The fit is shy of the direction in
// which they spread least, so that a narrow body pitches and hardly rolls.
func fitGradient(in *Input, feet []footState, m *footprint) anim.Vec3 {
	const shyness = 0.15
	var xx, xz, zz float64
	var pull anim.Vec3
	for i := range in.Limbs {
		if l := &in.Limbs[i]; l.stands() {
			d := level(l.Ankle.Add(feet[i].held.at).Sub(m.ankle))
			xx, xz, zz = xx+l.Influence*d.X*d.X, xz+l.Influence*d.X*d.Z, zz+l.Influence*d.Z*d.Z
			pull = pull.AddScaled(d, l.Influence*(feet[i].Translation.Y-m.rise))
		}
	}
	ridge := shyness * (xx + zz)
	xx, zz = xx+ridge, zz+ridge
	det := xx*zz - xz*xz
	if !(det > 0) {
		return anim.Vec3{}
	}
	return anim.Vec3{X: zz*pull.X - xz*pull.Z, Z: xx*pull.Z - xz*pull.X}.Scale((1 + shyness) / det)
}

// slack is how much further the leg may reach than the clip has it: half of the way to nearly
// straight, so that it never snaps.
func (l *Limb) slack() float64 {
	const straight = 0.98
	return max(straight*l.Length-l.Hip.Dist(l.Ankle), 0) / 2
}

// highest returns how far the hip can be lifted, once it has moved some way from the foot.
func (l *Limb) highest(moved anim.Vec3) float64 {
	authored := l.Hip.Sub(l.Ankle)
	reach := authored.Len() + l.slack()
	span := authored.Add(moved)
	across := level(span)
	return math.Sqrt(max(reach*reach-across.Dot(across), authored.Y*authored.Y/4)) - span.Y
}

// hang moves the body with the limbs that hold a wall, and further for any that would not reach.
func hang(in *Input, feet []footState) Correction {
	var sum anim.Vec3
	var total float64
	for i := range in.Limbs {
		if l := &in.Limbs[i]; l.active() && l.grips() {
			sum, total = sum.AddScaled(feet[i].Translation, l.Influence*l.Body), total+l.Influence
		}
	}
	if total == 0 {
		return Correction{}
	}
	shift := sum.Scale(1 / total)
	for i := range in.Limbs {
		if l := &in.Limbs[i]; l.active() && l.grips() {
			span := l.Ankle.Add(feet[i].Translation).Sub(l.Hip).Sub(shift)
			shift = shift.AddScaled(span.Unit(), l.Body*max(span.Len()-l.Hip.Dist(l.Ankle)-2*l.slack(), 0))
		}
	}
	return Correction{Translation: shift}
}
