package cloth

import (
	"math"

	"sinew/solver/anim"
	"sinew/solver/internal/physics"
)

// Wind is the air's motion, and how much that varies.
type Wind struct {
	Velocity anim.Vec3 // in meters a second
	// Headwind is how much of the speed that an in-place clip stands for is added to that.
	Headwind        float64
	Gust, Frequency float64
	Seed            int
}

// gusts is three waves as one bone feels them: along the flow, across it, and up.
type gusts [3]struct{ omega, sin, cos float64 }

// newGusts fits the waves to a loop's period, if there is one. They ripple down the chain, of which
// the bone is some share along, and across the body, by some meters.
func newGusts(w Wind, period, down, aside float64) (g gusts) {
	turbulence := physics.NewTurbulence(w.Seed, 0xc107, period)
	for i, rate := range [len(g)]float64{0.7, 1.1, 1.9} {
		omega, phase := turbulence.Next(w.Frequency * rate)
		g[i].omega = omega
		g[i].sin, g[i].cos = math.Sincos(phase - 2.5*rate*(down+aside))
	}
	return g
}

// phases keeps the sines of one moment, which a part's bones usually share.
type phases [3]struct{ angle, sin, cos float64 }

// at returns the turbulence in a flow, for a gustiness of 1.
func (g *gusts) at(time float64, flow anim.Vec3, shared *phases) anim.Vec3 {
	var waves [len(g)]float64
	for i, wave := range g {
		phase := &shared[i]
		if angle := wave.omega * time; angle != phase.angle || phase.cos == 0 {
			phase.angle = angle
			phase.sin, phase.cos = math.Sincos(angle)
		}
		waves[i] = phase.sin*wave.cos + phase.cos*wave.sin
	}
	side := anim.Vec3{X: flow.Z, Z: -flow.X}
	return flow.Scale(0.6*waves[0]).AddScaled(side, 0.3*waves[1]).Add(anim.Vec3{Y: 0.5 * waves[2] * side.Len()})
}
