package cloth

import (
	"math"

	"sinew/solver/anim"
	"sinew/solver/internal/physics"
)

// A joint bends by at most 150° at a chain's root and 120° below it, so that no turn is ambiguous.
const rootFoldCos, foldCos = -0.866, -0.5

// A bone's sums are one long chain of roots and quotients, and it waits for its parent's. So they are taken a stage at
// a time over all the bones of one depth, which the processor then overlaps.

// aiming is a bone's working memory while it is aimed.
type aiming struct {
	// carried is its frame with its parent's deflection, and none of its own.
	carried anim.Affine
	middle  anim.Vec3
	// pointing is the way to its particle, and across that between its neighbors, in that frame.
	pointing, across anim.Vec3
	turn             anim.Quat
}

func (s *simulator) carry(bones []int) {
	for _, i := range bones {
		if parent := s.bones[i].parent; parent >= 0 {
			s.aims[i].carried.SetProduct(&s.frames[parent], &s.joints[i].onParent)
		} else {
			s.aims[i].carried = s.now.goals[i]
		}
	}
}

// head returns where a bone starts, as the particles lie.
func (s *simulator) head(i int) anim.Vec3 {
	if parent := s.bones[i].parent; parent >= 0 {
		return s.particles[parent].position.Add(s.particles[i].gap)
	}
	return s.now.goals[i].T
}

// aimBones points each bone at its particle, and puts the particle at its tail. Each rolls some
// share of the way to where its neighbors across the sheet would have it.
func (s *simulator) aimBones(rolling float64) {
	for i := 0; i < len(s.bones) && rolling > 0; i++ {
		s.aims[i].middle = s.head(i).Lerp(s.particles[i].position, 0.5)
	}
	for _, bones := range s.levels {
		s.carry(bones)
		s.swingBones(bones)
		if rolling > 0 {
			s.rollBones(bones, rolling)
		}
		for _, i := range bones {
			a := &s.aims[i]
			a.turn = a.turn.Mul(anim.Quat{X: s.particles[i].roll, W: 1}).Unit()
		}
		s.turnBones(bones)
	}
}

// swingBones finds the shortest turn of each bone toward its particle, which is not of unit length.
func (s *simulator) swingBones(bones []int) {
	for _, i := range bones {
		a := &s.aims[i]
		a.pointing = inFrame(&a.carried, s.particles[i].position.Sub(a.carried.T))
	}
	for _, i := range bones {
		a := &s.aims[i]
		pointing, least := a.pointing.Unit(), foldCos
		if s.bones[i].parent < 0 {
			least = rootFoldCos
		}
		if pointing.X < least {
			pointing = anim.Vec3{Y: pointing.Y, Z: pointing.Z}.Unit().Scale(math.Sqrt(1 - least*least))
			pointing.X = least
		}
		a.turn = anim.Quat{Y: -pointing.Z, Z: pointing.Y, W: 1 + pointing.X}
	}
}

func (s *simulator) rollBones(bones []int, share float64) {
	for _, i := range bones {
		if a, b := &s.aims[i], &s.bones[i]; b.left != b.right {
			a.across = inFrame(&a.carried, s.aims[b.right].middle.Sub(s.aims[b.left].middle))
			a.across = a.turn.Unit().Inverse().Rotate(a.across)
		}
	}
	for _, i := range bones {
		if b := &s.bones[i]; b.left == b.right {
			continue
		}
		p, was, across := &s.particles[i], s.joints[i].across, s.aims[i].across
		// Neighbours that have gathered or crossed say little, and it then keeps its parent's roll.
		const keep = 0.15
		cos, sin := anim.Clamp(was.Y*across.Y+was.Z*across.Z, 0, math.MaxFloat64)+keep, was.Y*across.Z-was.Z*across.Y
		p.roll += share * (sin/(cos+math.Sqrt(cos*cos+sin*sin)) - p.roll)
	}
}

// placeBones sets the bones and their particles by deflections, which are by slot.
func (s *simulator) placeBones(deflections []physics.Deflection) {
	for _, bones := range s.levels {
		s.carry(bones)
		for _, i := range bones {
			turn := deflections[s.bones[i].slot].Rotation
			s.aims[i].turn, s.particles[i].roll = turn, 0
			if turn.W != 0 {
				s.particles[i].roll = turn.X / turn.W
			}
		}
		s.turnBones(bones)
	}
}

// turnBones gives some bones the turns that have been found for them, and puts their particles at their tails.
func (s *simulator) turnBones(bones []int) {
	for _, i := range bones {
		carried, q, f := &s.aims[i].carried, s.aims[i].turn, &s.frames[i]
		xx, yy, zz, xy, xz, yz := 2*q.X*q.X, 2*q.Y*q.Y, 2*q.Z*q.Z, 2*q.X*q.Y, 2*q.X*q.Z, 2*q.Y*q.Z
		wx, wy, wz := 2*q.W*q.X, 2*q.W*q.Y, 2*q.W*q.Z
		f.X = carried.Vector(anim.Vec3{X: 1 - yy - zz, Y: xy + wz, Z: xz - wy})
		f.Y = carried.Vector(anim.Vec3{X: xy - wz, Y: 1 - xx - zz, Z: yz + wx})
		f.Z = carried.Vector(anim.Vec3{X: xz + wy, Y: yz - wx, Z: 1 - xx - yy})
		f.T = carried.T
		s.deflections[s.bones[i].slot].Rotation = q
	}
	for _, i := range bones {
		b, p, f := &s.bones[i], &s.particles[i], &s.frames[i]
		scale := f.X.Len()
		p.position, p.length, p.direction = b.tailIn(f), scale*b.length, f.X.Scale(1/scale)
		p.bend = p.direction.AddScaled(s.aims[i].carried.X, -1/scale)
		if b.parent >= 0 {
			p.gap = f.T.Sub(s.particles[b.parent].position)
		}
	}
}

// keepLimits holds each bone within its cone about the goal's direction. One that the body has pushed
// out of that is only drawn back gradually, or it would be taken through the body.
func (s *simulator) keepLimits(seconds float64) {
	const drawnBack = 1 // radians a second
	for i := range s.bones {
		p := &s.particles[i]
		limit := s.tuned[i].Limit + max(p.overLimit-drawnBack*seconds, 0)
		if limit >= math.Pi {
			continue
		}
		head, goal := s.head(i), s.now.goals[i].X.Unit()
		sin, cos := math.Sincos(limit)
		if direction := p.position.Sub(head).Unit(); direction.Dot(goal) < cos {
			p.position = head.AddScaled(goal.Scale(cos).AddScaled(direction.Reject(goal).Unit(), sin), p.length)
		}
	}
}

func (s *simulator) noteOverLimits() {
	for i := range s.bones {
		if p, limit := &s.particles[i], s.tuned[i].Limit; limit < math.Pi {
			p.overLimit = max(p.direction.Angle(s.now.goals[i].X)-limit, 0)
		}
	}
}
