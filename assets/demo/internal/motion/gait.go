package motion

import "math"

// gait is how the feet move in a cycle that starts as the left one lands.
type gait struct {
	seconds float64
	speed   float64 // metres a second
	duty    float64 // the share of the cycle that a foot is down
	reach   float64 // how far ahead of the root it lands
	track   float64 // half the distance between the feet
	roll    curve   // over the cycle
	lift    curve   // over the swing
	// follow is how much of the ground's speed a foot keeps as it leaves and as it lands.
	follow float64
}

var (
	walking = gait{
		seconds: 1, speed: 0.8, duty: 0.6, reach: 0.2, track: 0.072, follow: 1,
		roll: curve{{0, -20}, {0.12, 0}, {0.33, 0}, {0.5, 22}, {0.66, 56}, {0.84, 10}, {1, -20}},
		lift: curve{{0, 0}, {0.35, 0.035}, {0.75, 0.025}, {1, 0}},
	}
	running = gait{
		seconds: 0.6, speed: 2.4, duty: 1.0 / 3, reach: 0.18, track: 0.062, follow: 0.6,
		roll: curve{{0, -10}, {0.055, 0}, {0.14, 0}, {1.0 / 3, 58}, {0.52, 98}, {0.74, 40}, {0.92, -12}, {1, -10}},
		lift: curve{{0, 0}, {0.12, 0.05}, {0.38, 0.18}, {0.62, 0.15}, {0.86, 0.075}, {1, 0}},
	}
)

func (g *gait) leg(side int, phase float64) leg {
	phase = fraction(phase + 0.5*float64(side))
	stride := g.speed * g.seconds
	l := leg{at: vec(outward[side]*g.track, 0, g.reach-stride*phase), roll: g.roll.at(phase), splay: 5}
	if phase > g.duty {
		swing, slope := (phase-g.duty)/(1-g.duty), -stride*(1-g.duty)*g.follow
		l.at.Y, l.at.Z = g.lift.at(swing), hermite(g.reach-stride*g.duty, slope, g.reach, slope, swing)
		l.point = 0.8 * ease(0.05, 0.6, swing)
	}
	return l
}

func walk(time float64) stance {
	phase := time / walking.seconds
	step := 2 * phase
	s := stance{
		shift: vec(0.018*wave(phase-0.28), -0.021-0.016*wave(step-0.1), 0.004*wave(step-0.1)),
		hips:  vec(3, -9*wave(phase), 4.5*wave(phase-0.2)),
		chest: vec(4+1.8*wave(step-0.22), 8*wave(phase-0.03), -2.5*wave(phase-0.24)),
		head:  vec(-1+2.2*wave(step-0.36), 2*wave(phase-0.1), -2*wave(phase-0.36)),
	}
	for side, out := range outward {
		swing := func(lag float64) float64 { return -out * wave(phase-lag) }
		s.legs[side] = walking.leg(side, phase)
		s.arms[side] = arm{
			swing: 3 + 26*swing(0.04), spread: 21 + 2*wave(step-0.3), elbow: 14 + 14*swing(0.13),
			wrist: 9 * swing(0.22), shrug: -3 + 1.5*wave(step-0.7), curl: 26,
		}
	}
	return s
}

func run(time float64) stance {
	phase := time / running.seconds
	step := 2 * phase
	s := stance{
		shift: vec(0.011*wave(phase-0.2), -0.034-0.033*wave(step-0.3), 0.015),
		hips:  vec(11+2*wave(step-0.6), -12*wave(phase+0.1), 5*wave(phase-0.16)),
		chest: vec(16+3.5*wave(step-0.42), 15*wave(phase+0.08), -3*wave(phase-0.2)),
		head:  vec(3+3*wave(step-0.56), 3*wave(phase), -2*wave(phase-0.3)),
	}
	for side, out := range outward {
		swing := func(lag float64) float64 { return -out * wave(phase+0.08-lag) }
		s.legs[side] = running.leg(side, phase)
		s.arms[side] = arm{
			swing: 10 + 46*swing(0), spread: 27 - 7*swing(0), elbow: 60 + 20*swing(0.08),
			wrist: 10 * swing(0.18), shrug: 3 * wave(step-0.9), curl: 68,
		}
	}
	return s
}

const (
	// brakeAt is when the left foot lands to stop the run, after two cycles.
	brakeAt      = 1.2
	brakeSeconds = 0.24
)

// stop runs, brakes in one step, lurches forward, and stands.
func stop(time float64) stance {
	s := run(time)
	since := time - brakeAt
	braking := min(max(since, 0), brakeSeconds)
	slid := running.speed * braking * (1 - braking/(2*brakeSeconds))
	s.root.Z = running.speed*min(time, brakeAt) + slid
	if since <= 0 {
		return s
	}

	halt := standing()
	halt.shift.Y = curve{{0, -0.04}, {0.24, -0.115}, {0.52, -0.02}, {0.7, -0.028}}.at(since)
	halt.shift.Z = curve{{0.1, -0.03}, {0.32, 0.035}, {0.7, 0}}.at(since)
	halt.hips = vec(curve{{0.1, -4}, {0.32, 16}, {0.62, 0}}.at(since), 10, 0)
	halt.chest = vec(curve{{0.1, -9}, {0.36, 27}, {0.64, -3}, {0.86, 0}}.at(since), 4, 0)
	halt.head.X = curve{{0.14, -10}, {0.42, 15}, {0.7, -5}, {0.92, -1}}.at(since)
	halt.blink = blink(since, 0.3)
	for side := range halt.arms {
		a, late := &halt.arms[side], since-0.04*float64(side)
		a.swing = curve{{0.08, 10}, {0.34, 72}, {0.66, -10}, {0.9, a.swing}}.at(late)
		a.spread = curve{{0.1, 44}, {0.36, 34}, {0.7, a.spread}}.at(late)
		a.elbow = curve{{0.1, 45}, {0.42, 34}, {0.72, 4}, {0.92, a.elbow}}.at(late)
		a.curl = curve{{0.3, 0}, {0.8, a.curl}}.at(late)
	}
	s = s.toward(halt, ease(0, 0.16, since))

	s.legs[0] = running.leg(0, 0)
	s.legs[0].at.Z -= slid
	s.legs[0].roll = curve{{0, s.legs[0].roll}, {0.06, 0}, {0.16, 0}, {0.32, 20}, {0.6, 0}}.at(since)

	const landAt, landAhead = 0.2, 0.42
	swing, from := min(since/landAt, 1), running.leg(1, 0)
	s.legs[1] = leg{
		at: vec(lerp(from.at.X, -0.1, swing), from.at.Y*math.Cos(swing*math.Pi/2),
			hermite(from.at.Z, 0.7, landAhead, 0, swing)-slid),
		roll:  curve{{0, from.roll}, {landAt, -18}, {landAt + 0.08, 0}}.at(since),
		splay: from.splay, point: from.point,
	}
	return s
}
