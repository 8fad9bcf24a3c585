package motion

import "math"

// standing is the relaxed pose that clips start from and settle to.
func standing() stance {
	s := stance{shift: vec(0, -0.008, 0), head: vec(-1, 0, 0)}
	for side, out := range outward {
		s.legs[side] = leg{at: vec(0.092*out, 0, 0), splay: 11}
		s.arms[side] = arm{swing: 1, spread: 20, elbow: 12, shrug: -3, curl: 24}
	}
	return s
}

const idleSeconds = 4

// idle breathes, shifts its weight, and glances to each side.
func idle(time float64) stance {
	phase := time / idleSeconds
	sway := func(lag float64) float64 { return wave(phase - 0.25 - lag) }
	breath := func(lag float64) float64 { return wave(3*phase - lag) }
	glance := curve{{0.5, 0}, {0.8, 27}, {1.6, 23}, {2, -24}, {2.9, -20}, {3.3, 0}}
	dip := curve{{0.5, 0}, {0.63, 4}, {0.85, -4}, {1.6, -3}, {1.8, 6}, {2.1, -2}, {2.9, 0}, {3.1, 4}, {3.4, 0}}

	s := standing()
	s.shift = vec(0.026*sway(0), -0.015+0.006*breath(0), 0)
	s.hips = vec(0, -6*sway(0.06), 4.5*sway(0))
	s.chest = vec(-1-1.8*breath(0.1), 0.3*glance.at(time-0.1), -2.5*sway(0.05))
	s.head = vec(-1+dip.at(time)-1.2*breath(0.25), glance.at(time), -0.22*glance.at(time-0.12))
	s.blink = blink(time, 1.7) + blink(time, 3.4)
	for side, out := range outward {
		a := &s.arms[side]
		a.swing += 3 * out * sway(0.15)
		a.spread += 1.5*breath(0.25) + 3*out*sway(0.08)
		a.elbow += 3 * breath(0.35)
		a.shrug += 2 * breath(0.12)
		a.curl += 4 * breath(0.45)
	}
	return s
}

// jump crouches, leaps on the spot, lands and recovers.
func jump(time float64) stance {
	const (
		crouched, takeOff, landing = 0.4, 17.0 / rate, 35.0 / rate
		gravity, tiptoe            = 9.81, 0.03
		launchSpeed                = gravity * (landing - takeOff) / 2
		absorbed                   = landing + 0.15
	)
	s := standing()
	var flight float64
	switch {
	case time < crouched:
		s.shift.Y = lerp(s.shift.Y, -0.17, ease(0.05, crouched, time))
	case time < takeOff:
		s.shift.Y = hermite(-0.17, 0, tiptoe, launchSpeed*(takeOff-crouched), (time-crouched)/(takeOff-crouched))
	case time < landing:
		flight = gravity / 2 * (time - takeOff) * (landing - time)
		s.shift.Y = tiptoe + flight
	case time < absorbed:
		s.shift.Y = hermite(tiptoe, -launchSpeed*(absorbed-landing), -0.16, 0, (time-landing)/(absorbed-landing))
	default:
		s.shift.Y = lerp(-0.16, s.shift.Y, ease(absorbed, 1.72, time))
	}
	s.shift.Z = curve{{0.05, 0}, {crouched, -0.05}, {takeOff, 0.015}, {landing, 0.01}, {absorbed, -0.045},
		{1.72, 0}}.at(time)
	s.hips.X = curve{{0.05, 0}, {crouched, 14}, {0.6, 2}, {0.9, 8}, {landing, 6}, {absorbed, 12}, {1.72, 0}}.at(time)
	s.chest.X = curve{{0, 0}, {0.1, -3}, {0.42, 36}, {0.64, -10}, {0.95, 6}, {landing, 4}, {1.36, 34}, {1.72, -3},
		{1.9, 0}}.at(time)
	s.head.X += curve{{0.08, 0}, {0.36, 14}, {0.62, -16}, {0.9, -6}, {landing, 6}, {1.4, 22}, {1.76, -3},
		{1.96, 0}}.at(time)
	s.blink = blink(time, landing+1.0/rate)

	for side := range outward {
		// One side trails the other, so that the leap is not a mirror image of itself.
		late := time - 0.03*float64(side)
		a, l := &s.arms[side], &s.legs[side]
		a.swing += curve{{0, 0}, {0.36, -38}, {0.62, 78}, {0.85, 40}, {1.12, 22}, {1.36, 46}, {1.68, -6},
			{1.92, 0}}.at(late)
		a.spread += curve{{0, 0}, {0.36, 12}, {0.56, 10}, {0.9, 62}, {1.14, 66}, {1.38, 14}, {1.8, 0}}.at(late)
		a.elbow += curve{{0.3, 0}, {0.64, 42}, {0.95, 12}, {1.4, 30}, {1.9, 0}}.at(late)
		a.shrug += curve{{0.4, 0}, {0.7, 12}, {1.15, 14}, {1.4, -3}, {1.8, 0}}.at(late)
		a.curl += curve{{0.05, 0}, {crouched, 42}, {0.75, -22}, {1.2, -20}, {1.8, 0}}.at(late)

		tuck := curve{{takeOff + 0.03, 0}, {0.88, 1}, {landing - 0.02, 0}}.at(time)
		l.at.Y = flight + tuck*(0.17-0.07*float64(side))
		l.at.Z = tuck * (0.07 - 0.17*float64(side))
		l.roll = curve{{0.46, 0}, {takeOff, 44}, {0.68, 58}, {0.95, 36}, {landing, 40}, {landing + 0.07, 0}}.at(time)
		l.point = ease(0, 0.15, flight)
		l.kneeOut = 8 * ease(-0.02, -0.15, s.shift.Y)
	}
	return s
}

// The climb's wall is the plane z = WallZ.
const (
	WallZ        = 0.3
	climbSeconds = 1.6
	climbRise    = 0.4
)

// climb goes up a wall, moving a hand and then the opposite foot.
func climb(time float64) stance {
	const moving = 0.3 // the share of the cycle that a limb is off the wall
	phase := time / climbSeconds
	// grip gives a limb's height, about a mean of 0, and how far it is drawn back, from 0 to 1.
	grip := func(start float64) (height, away float64) {
		own := fraction(phase - start)
		swing := min(own/moving, 1)
		return climbRise * (ease(0, 1, swing) - own - (1-moving)/2), math.Pow(math.Sin(math.Pi*swing), 2)
	}
	s := stance{
		root:  vec(0, climbRise*phase, 0),
		shift: vec(-0.028*wave(phase-0.2), 0.095+0.02*wave(2*phase-0.3), -0.005+0.012*wave(2*phase-0.3)),
		hips:  vec(6, 5*wave(phase-0.45), -7*wave(phase-0.42)),
		chest: vec(5+2*wave(2*phase-0.1), -6*wave(phase-0.3), 7*wave(phase-0.3)),
		head:  vec(-27+4*wave(2*phase-0.7), 17*wave(phase-0.15), 3*wave(phase-0.3)),
	}
	for side, out := range outward {
		const palm, toes = 0.03, 12 // the wrist's distance from the wall, and the boot's tilt
		height, away := grip(0.5 * float64(side))
		wrist := vec(0.235*out, 0.97+height, WallZ-palm-0.07*away)
		s.arms[side] = arm{hold: &wrist, shrug: 8 + 60*height, swing: 60, curl: 4 + 30*away}

		height, away = grip(0.7 - 0.5*float64(side))
		s.legs[side] = leg{at: vec(0.1*out, 0.275+height, WallZ-0.1595-0.06*away), roll: -toes + 25*away, splay: 14,
			kneeOut: 30, point: 1}
	}
	return s
}
