package physics

import (
	"math"
	"math/rand/v2"

	"sinew/solver/anim"
)

// Wind is a steady push with gusts.
type Wind struct {
	Strength  float64 // in the measure of [Tuning.Gravity]
	Direction anim.Vec3
	Gust      float64
	Frequency float64
	Seed      int
}

// Turbulence draws the waves of a wind's gusts, one after another.
type Turbulence struct {
	random rand.PCG
	period float64
}

// NewTurbulence fits the waves to a loop's period, if there is one. Each kind of simulation has a stream of its own.
func NewTurbulence(seed int, stream uint64, period float64) Turbulence {
	return Turbulence{*rand.NewPCG(uint64(seed), stream), period}
}

// Next returns the angular frequency and the phase of a wave of about some frequency.
func (t *Turbulence) Next(frequency float64) (omega, phase float64) {
	frequency *= 0.85 + 0.3*t.uniform()
	if t.period > 0 {
		frequency = max(1, math.Round(frequency*t.period)) / t.period
	}
	return 2 * math.Pi * frequency, 2 * math.Pi * t.uniform()
}

func (t *Turbulence) uniform() float64 { return float64(t.random.Uint64()>>11) / (1 << 53) }

// wave is one sine of the gusts.
type wave struct {
	push         anim.Vec3
	omega, phase float64
}

// gusts is a wind made ready for one bone.
type gusts struct {
	steady anim.Vec3
	waves  [6]wave
	blows  bool
}

// newGusts fits the waves to a loop's period, if there is one. Delay is how far down its chain
// the bone is, from 0 to 1, so that gusts ripple along it.
func newGusts(w Wind, period, delay float64) gusts {
	along := w.Direction.Unit()
	if w.Strength == 0 || along == (anim.Vec3{}) {
		return gusts{}
	}
	g := gusts{steady: along.Scale(w.Strength * earth), blows: true}
	side := along.Perpendicular()
	up := along.Cross(side)
	turbulence := NewTurbulence(w.Seed, 0x51e3, period)
	for i, shape := range [len(g.waves)]struct {
		axis        anim.Vec3
		share, rate float64
	}{
		{along, 0.55, 0.6}, {along, 0.3, 1.3}, {along, 0.15, 2.7}, {side, 0.25, 0.9}, {up, 0.25, 1.1},
		{side, 0.12, 2.2},
	} {
		omega, phase := turbulence.Next(w.Frequency * shape.rate)
		push := shape.axis.Scale(w.Strength * earth * w.Gust * shape.share)
		g.waves[i] = wave{push, omega, phase - 2*delay*shape.rate}
	}
	return g
}

func (g *gusts) at(time, yaw float64) anim.Vec3 {
	push := g.steady
	for i := range g.waves {
		w := &g.waves[i]
		push = push.AddScaled(w.push, math.Sin(w.omega*time+w.phase))
	}
	if yaw != 0 {
		push = anim.AxisAngle(anim.Vec3{Y: 1}, yaw).Rotate(push)
	}
	return push
}
