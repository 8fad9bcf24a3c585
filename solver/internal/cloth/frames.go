package cloth

import (
	"math"

	"sinew/solver/anim"
	"sinew/solver/internal/physics"
)

// A joint bends by at most 150° at a chain's root and 120° below it, so that no turn is ambiguous.
const rootFoldCos, foldCos = -0.866, -0.5

// carried returns a bone's frame with its parent's deflection, and none of its own.
func (s *simulator) carried(i int) anim.Affine {
	if parent := s.bones[i].parent; parent >= 0 {
		return s.frames[parent].Mul(s.joints[i].onParent)
	}
	return s.now.goals[i]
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
	for i := range s.bones {
		s.middles[i] = s.head(i).Lerp(s.particles[i].position, 0.5)
	}
	for i := range s.bones {
		b, p, carried := &s.bones[i], &s.particles[i], s.carried(i)
		pointing, least := inFrame(&carried, p.position.Sub(carried.T)).Unit(), foldCos
		if b.parent < 0 {
			least = rootFoldCos
		}
		if pointing.X < least {
			pointing = anim.Vec3{Y: pointing.Y, Z: pointing.Z}.Unit().Scale(math.Sqrt(1 - least*least))
			pointing.X = least
		}
		swing := anim.Quat{Y: -pointing.Z, Z: pointing.Y, W: 1 + pointing.X}
		if b.left != b.right && rolling > 0 {
			across := swing.Unit().Inverse().Rotate(inFrame(&carried, s.middles[b.right].Sub(s.middles[b.left])))
			was := s.joints[i].across
			// Neighbours that have gathered or crossed say little, and it then keeps its parent's roll.
			const keep = 0.15
			cos, sin := anim.Clamp(was.Y*across.Y+was.Z*across.Z, 0, math.MaxFloat64)+keep, was.Y*across.Z-was.Z*across.Y
			p.roll += rolling * (sin/(cos+math.Sqrt(cos*cos+sin*sin)) - p.roll)
		}
		s.turnBone(i, &carried, swing.Mul(anim.Quat{X: p.roll, W: 1}).Unit())
	}
}

// placeBones sets the bones and their particles by deflections, which are by slot.
func (s *simulator) placeBones(deflections []physics.Deflection) {
	for i := range s.bones {
		carried, turn := s.carried(i), deflections[s.bones[i].slot].Rotation
		s.particles[i].roll = 0
		if turn.W != 0 {
			s.particles[i].roll = turn.X / turn.W
		}
		s.turnBone(i, &carried, turn)
	}
}

func (s *simulator) turnBone(i int, carried *anim.Affine, q anim.Quat) {
	b, p, f := &s.bones[i], &s.particles[i], &s.frames[i]
	xx, yy, zz, xy, xz, yz := 2*q.X*q.X, 2*q.Y*q.Y, 2*q.Z*q.Z, 2*q.X*q.Y, 2*q.X*q.Z, 2*q.Y*q.Z
	wx, wy, wz := 2*q.W*q.X, 2*q.W*q.Y, 2*q.W*q.Z
	f.X = carried.Vector(anim.Vec3{X: 1 - yy - zz, Y: xy + wz, Z: xz - wy})
	f.Y = carried.Vector(anim.Vec3{X: xy - wz, Y: 1 - xx - zz, Z: yz + wx})
	f.Z = carried.Vector(anim.Vec3{X: xz + wy, Y: yz - wx, Z: 1 - xx - yy})
	f.T = carried.T
	scale := f.X.Len()
	p.position, p.length, p.direction = b.tailIn(f), scale*b.length, f.X.Scale(1/scale)
	p.bend = p.direction.AddScaled(carried.X, -1/scale)
	if b.parent >= 0 {
		p.gap = f.T.Sub(s.particles[b.parent].position)
	}
	s.deflections[b.slot].Rotation = q
}

// keepLengths moves the particles the least that gives every bone its length. Each strand is a
// tridiagonal system, solved directly, so a long chain is as taut as a short one.
func (s *simulator) keepLengths() {
	for first := 0; first < len(s.bones); {
		end := first
		for ; end < len(s.bones) && s.bones[end].strand == s.bones[first].strand; end++ {
			b, row := &s.bones[end], &s.rows[end]
			span := s.particles[end].position.Sub(s.head(end))
			length := span.Len()
			row.direction = s.particles[end].direction
			if length > 0 {
				row.direction = span.Scale(1 / length)
			}
			row.excess, row.diagonal = length-s.particles[end].length, 1/b.mass
			if b.parent >= 0 {
				row.diagonal += 1 / s.bones[b.parent].mass
			}
			if end > first {
				above := &s.rows[end-1]
				above.coupling = -above.direction.Dot(row.direction) / s.bones[end-1].mass
				factor := above.coupling / above.diagonal
				row.diagonal, row.excess = row.diagonal-factor*above.coupling, row.excess-factor*above.excess
			}
			row.coupling = 0
		}
		tension := 0.0
		for i := end - 1; i >= first; i-- {
			b, row, p := &s.bones[i], &s.rows[i], &s.particles[i]
			tension = (row.excess - row.coupling*tension) / row.diagonal
			p.position = p.position.AddScaled(row.direction, -tension/b.mass)
			if b.parent >= 0 {
				above := &s.particles[b.parent]
				above.position = above.position.AddScaled(row.direction, tension/s.bones[b.parent].mass)
			}
		}
		first = end
	}
}

// row is one bone's equation in keepLengths.
type row struct {
	direction                  anim.Vec3
	diagonal, coupling, excess float64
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
