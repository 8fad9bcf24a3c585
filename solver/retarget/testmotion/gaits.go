package testmotion

import (
	"math"

	"sinew/solver/anim"
)

// gait is a cycle that starts as the left heel lands. Lengths are in metres and angles in degrees.
type gait struct {
	// contact is the share of the period that a foot is down, and ahead how far in front of the hips it lands.
	period, speed, contact, ahead float64
	// A foot lands pitched by strike, leaves pitched by push, and then rises by lift.
	strike, push, lift float64
	// The hips are lowest, by bob, at the share dip of the period.
	height, bob, dip, sway  float64
	lean, twist             float64
	armSwing, armBias, bend float64
}

var (
	walk = gait{
		period: 32.0 / rate, speed: 1.25, contact: 0.6, ahead: 0.32, strike: -16, push: 48, lift: 0.05,
		height: 0.9, bob: 0.022, dip: 0.03, sway: 0.02, lean: 3, twist: 6, armSwing: 20, armBias: -2, bend: 20,
	}
	run = gait{
		period: 20.0 / rate, speed: 3.6, contact: 0.3, ahead: 0.22, strike: -6, push: 50, lift: 0.3,
		height: 0.885, bob: 0.035, dip: 0.14, sway: 0.01, lean: 11, twist: 9, armSwing: 38, armBias: -12, bend: 88,
	}
)

func (g gait) at(time float64) (p posture) {
	phase := time / g.period
	p.travel = forward.Scale(g.speed * time)
	p.pelvis = anim.Vec3{X: g.sway * wave(phase-g.contact/2), Y: g.height - g.bob*wave(2*(phase-g.dip))}
	twist, tilt := -g.twist*wave(phase+g.dip/2), 3*wave(phase-g.contact/3)
	p.hips = turn{g.lean / 2, twist, tilt}
	p.back = turn{g.lean/2 + wave(2*(phase-g.dip)), -2 * twist, -1.3 * tilt}
	p.head = turn{-0.8 * g.lean, twist, 0.3 * tilt}
	for side := range 2 {
		own := phase - float64(side)/2
		back := wave(own + g.dip/2)
		p.feet[side] = g.foot(side, own)
		p.arms[side] = armPose{g.armBias - g.armSwing*back, 13, g.bend - 10*back}
	}
	return p
}

// foot returns a foot some cycles after one of its landings.
func (g gait) foot(side int, cycles float64) footPose {
	step, phase := math.Floor(cycles), cycles-math.Floor(cycles)
	if phase > g.contact {
		share := (phase - g.contact) / (1 - g.contact)
		return swing(g.footprint(side, step, g.push), g.footprint(side, step+1, g.strike), share, g.lift)
	}
	share := phase / g.contact
	heelOff := max(0, share-0.5) / 0.5
	return g.footprint(side, step, g.strike*(1-ease(share/0.22))+g.push*heelOff*heelOff)
}

func (g gait) footprint(side int, step, pitch float64) footPose {
	at := anim.Vec3{X: outward(side) * 0.08, Z: (step+float64(side)/2)*g.period*g.speed + g.ahead}
	return planted(at, outward(side)*4, pitch)
}

// suddenStop runs two strides, brakes in two steps, and stands while what hangs from it settles.
func suddenStop(time float64) posture {
	const braking = 0.42
	start := 2 * run.period
	after := time - start
	slowed := min(max(after, 0), braking)
	end := run.speed * (start + braking/2)

	halted := squatting(keyed(after, 0.3, 0.32, 1.1, 0))
	halted.back.lean += keyed(after, 0, -18, 0.2, -18, 0.5, 14, 1.1, 0)
	halted.pelvis.Z = keyed(after, 0.4, 0, 1.1, -0.06)
	p := run.at(min(time, start+0.1)).toward(halted, ease((after+0.1)/0.3))
	p.travel = forward.Scale(run.speed * (min(time, start) + slowed - slowed*slowed/(2*braking)))

	// Each foot's last swing is a long one, to where it stays.
	for side, last := range [2]struct{ step, lands, at float64 }{{1, 0.05, -0.2}, {1, 0.3, 0.12}} {
		leaves := (last.step + float64(side)/2 + run.contact) * run.period
		spot := anim.Vec3{X: outward(side) * 0.11, Z: end + last.at}
		switch {
		case after >= last.lands:
			p.feet[side] = planted(spot, outward(side)*6, keyed(after-last.lands, 0, -18, 0.1, 0))
		case time > leaves:
			share := (time - leaves) / (start + last.lands - leaves)
			p.feet[side] = swing(
				run.footprint(side, last.step, run.push),
				planted(spot, outward(side)*6, -18),
				share,
				0.22,
			)
		}
	}
	return p
}
