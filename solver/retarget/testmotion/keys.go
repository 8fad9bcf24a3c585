package testmotion

import (
	"math"

	"sinew/solver/anim"
)

// keyed eases between values. Its arguments after the time are pairs of a time and a value.
func keyed(time float64, keys ...float64) float64 {
	for i := 2; i < len(keys); i += 2 {
		if time < keys[i] {
			return keys[i-1] + (keys[i+1]-keys[i-1])*ease((time-keys[i-2])/(keys[i]-keys[i-2]))
		}
	}
	return keys[len(keys)-1]
}

func ease(u float64) float64 {
	u = min(max(u, 0), 1)
	return u * u * (3 - 2*u)
}

// wave is a cosine, of cycles rather than radians.
func wave(cycles float64) float64 { return math.Cos(2 * math.Pi * cycles) }

func lerp(a, b, share float64) float64 { return a + (b-a)*share }

// swing returns a foot part way from leaving the floor to meeting it again. It is highest early, as the heel kicks up.
func swing(from, to footPose, share, lift float64) footPose {
	ankle := from.ankle.Lerp(to.ankle, lerp(ease(share), share, 0.25))
	ankle.Y += lift * math.Sin(math.Pi*math.Pow(share, 0.75)) * math.Sqrt(math.Sin(math.Pi*share)+1e-9)
	return footPose{ankle, lerp(from.heading, to.heading, share), lerp(from.pitch, to.pitch, ease(share*share))}
}

// toward blends all but the feet and the travel into another posture's.
func (p posture) toward(q posture, share float64) posture {
	blend := func(a, b turn) turn {
		return turn{lerp(a.lean, b.lean, share), lerp(a.twist, b.twist, share), lerp(a.tilt, b.tilt, share)}
	}
	p.pelvis = p.pelvis.Lerp(q.pelvis, share)
	p.hips, p.back, p.head = blend(p.hips, q.hips), blend(p.back, q.back), blend(p.head, q.head)
	for side, a := range p.arms {
		b := q.arms[side]
		p.arms[side] = armPose{
			lerp(a.swing, b.swing, share),
			lerp(a.spread, b.spread, share),
			lerp(a.elbow, b.elbow, share),
		}
	}
	return p
}

// standing is the posture that the actions start and end in.
func standing() (p posture) {
	p.pelvis = up.Scale(standingHeight)
	for side := range 2 {
		p.feet[side], p.arms[side] = standingFoot(side, 0), armPose{2, 12, 12}
	}
	return p
}

func standingFoot(side int, pitch float64) footPose {
	return planted(anim.Vec3{X: outward(side) * 0.11, Z: -0.02}, outward(side)*6, pitch)
}

// squatting is how far down it is, from 0 for standing to 1 for thighs level.
func squatting(depth float64) posture {
	low := standing()
	low.pelvis = anim.Vec3{Y: 0.5, Z: -0.19}
	low.hips.lean, low.back.lean, low.head.lean = 24, 16, -28
	low.arms = [2]armPose{{55, 16, 45}, {55, 16, 45}}
	return standing().toward(low, depth)
}
