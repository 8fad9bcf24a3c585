package testmotion

import "sinew/solver/anim"

const idleSeconds = 4

// idle breathes twice, shifts its weight and looks about.
func idle(time float64) posture {
	p, phase := standing(), time/idleSeconds
	shift, breath := wave(phase-0.25), wave(2*phase)
	p.pelvis = p.pelvis.Add(anim.Vec3{X: 0.025 * shift, Y: -0.003 * shift * shift})
	p.hips = turn{0, 2 * shift, 1.5 * shift}
	p.back = turn{1 - breath, -shift, -3 * shift}
	p.head = turn{1 + 0.5*breath, 14 * wave(phase-0.35), 1.5 * shift}
	for side := range p.arms {
		p.arms[side].swing += 1.5 * wave(phase-0.4) * outward(side)
		p.arms[side].spread += 0.6 * breath
	}
	return p
}

func crouch(time float64) posture { return squatting(keyed(time, 0.2, 0, 0.9, 1, 1.8, 1, 2.5, 0)) }

// jump goes straight up, and falls as gravity has it.
func jump(time float64) posture {
	const (
		gravity, takeOff, flight = 9.81, 0.6, 0.6
		speed, landing           = gravity * flight / 2, takeOff + flight
		// It drives up from a squat this deep, in the time that an even push needs to reach its speed.
		depth, tiptoe, pitch = 0.24, 0.06, 38.0
		drive                = 2 * (depth + tiptoe) / speed
	)
	var rise float64
	switch outside := max(takeOff-time, time-landing); {
	case outside < 0:
		rise = tiptoe + gravity/2*(time-takeOff)*(landing-time)
	case outside < drive:
		rise = tiptoe - speed*outside*(1-outside/(2*drive))
	default:
		rise = -depth * keyed(time, 0.05, 0, takeOff-drive, 1, landing+drive, 1, 1.9, 0)
	}
	p := squatting(max(-rise, 0) / (standingHeight - squatting(1).pelvis.Y))
	p.pelvis.Y = standingHeight + rise
	tuck := keyed(time, takeOff, 0, takeOff+flight/2, 0.16, landing, 0)
	for side := range 2 {
		p.feet[side] = standingFoot(side, pitch*ease(rise/tiptoe))
		p.feet[side].ankle.Y += max(rise-tiptoe, 0) + tuck
		p.arms[side] = armPose{
			keyed(time, 0.05, 2, 0.35, -35, 0.8, 100, 1.35, 35, 1.9, 2),
			keyed(time, 0.4, 12, 0.9, 28, 1.9, 12), keyed(time, 0.4, 12, 0.7, 45, 1.9, 12),
		}
	}
	return p
}

// spin turns twice on the ball of the left foot, with the arms out.
func spin(time float64) posture {
	p, onOneFoot := standing(), keyed(time, 0.15, 0, 0.55, 1, 2.2, 1, 2.6, 0)
	lifted := keyed(time, 0.35, 0, 0.65, 1, 2.1, 1, 2.4, 0)
	p.heading = keyed(time, 0.4, 0, 2.35, 720)
	p.back.twist = keyed(time, 0.1, 0, 0.4, -22, 0.9, 10, 1.9, 0, 2.4, 12, 2.9, 0)
	flat := standingFoot(0, 0)
	ball := flat.ankle.Add(anim.AxisAngle(up, flat.heading*degree).Rotate(anim.Vec3{Y: -ankleHeight, Z: ballAhead}))
	turned := func(point anim.Vec3) anim.Vec3 {
		return ball.Add(anim.AxisAngle(up, p.heading*degree).Rotate(point.Sub(ball)))
	}
	p.pelvis = turned(p.pelvis.AddScaled(ball, 0.8*onOneFoot).AddScaled(up, 0.02*lifted-0.015*onOneFoot))
	for side := range 2 {
		foot := standingFoot(side, 20*lifted)
		if side == 1 {
			foot.ankle = foot.ankle.AddScaled(anim.Vec3{X: 0.09, Y: 0.12, Z: -0.04}, lifted)
		}
		p.feet[side] = footPose{turned(foot.ankle), foot.heading + p.heading, foot.pitch}
		p.arms[side].spread += 45 * onOneFoot
		p.arms[side].elbow += 15 * onOneFoot
	}
	return p
}
