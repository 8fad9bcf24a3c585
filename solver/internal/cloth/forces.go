package cloth

import (
	"math"

	"sinew/solver/anim"
	"sinew/solver/internal/physics"
)

const (
	// At a damping of 1, motion relative to the goal dies at dampingRate, and bending at bendingRate, a second.
	dampingRate, bendingRate = 10, 40
	// Below about creep, in meters a second, damping grows.
	creep = 0.08
	// edgeOn is the air's drag along the cloth, as a share of that across it.
	edgeOn = 0.12
)

// blow works out the air's velocity at each particle.
func (s *simulator) blow(in *physics.Input) {
	var shared phases
	turn := anim.AxisAngle(anim.Vec3{Y: 1}, in.WindYaw)
	for i := range s.bones {
		t := &s.tuned[i]
		air := in.GroundVelocity.Scale(-t.Wind.Headwind)
		if t.Wind.Velocity != (anim.Vec3{}) {
			air = air.AddScaled(turn.Rotate(t.Wind.Velocity), s.Meter)
		}
		if flow := air.Sub(s.travel); t.Wind.Gust > 0 && t.Drag > 0 && flow != (anim.Vec3{}) {
			air = air.AddScaled(t.gusts.at(in.Time, flow, &shared), t.Wind.Gust)
		}
		s.work[i].air = air
	}
}

// accelerate applies every force for a step. Each is implicit, so that none can blow up, and weight
// comes last, so that nothing damps it. LeastDamping overrides the tuning's where that is less.
func (s *simulator) accelerate(dt, leastDamping float64) {
	s.straighten(dt, leastDamping)
	extra := 1 + s.settling()
	for i := range s.bones {
		b, p, t, goal := &s.bones[i], &s.particles[i], &s.tuned[i], &s.now.goals[i]
		s.drag(i, dt)
		// Damping and the pull act on what is left once the goal's own motion is taken away.
		moving, damping := s.work[i].goalVelocity, dampingRate*max(extra*t.Damping, leastDamping)*dt
		offset := p.position.AddScaled(moving, dt).Sub(b.tailIn(goal))
		relative := p.velocity.Sub(moving).AddScaled(offset, -t.pull*dt)
		// Cloth rubs on itself too, which brings a small swing to a full stop.
		if leastDamping == 0 { // on the way to rest it would only hold the cloth short of that
			damping *= 1 + creep*s.Meter/(relative.Len()+creep*s.Meter/4)
		}
		p.velocity = moving.AddScaled(relative, 1/(1+damping+t.pull*dt*dt))

		support := goal.Vector(t.support).Scale(dt / goal.X.Len())
		p.velocity = p.velocity.AddScaled(support, 1/b.mass)
		p.velocity.Y -= t.Gravity * earthGravity * s.Meter * dt
		if b.parent >= 0 {
			above := &s.particles[b.parent]
			above.velocity = above.velocity.AddScaled(support, -1/s.bones[b.parent].mass)
		}
	}
}

func (s *simulator) drag(i int, dt float64) {
	b, p := &s.bones[i], &s.particles[i]
	flow := s.work[i].air.Sub(p.velocity)
	loss := s.tuned[i].Drag * flow.Len() * dt
	if loss == 0 {
		return
	}
	facing := flow.Reject(p.direction)
	if b.left != b.right {
		normal := s.particles[b.right].position.Sub(s.particles[b.left].position).Cross(p.direction).Unit()
		facing = normal.Scale(normal.Dot(flow))
	}
	p.velocity = p.velocity.AddScaled(facing.Lerp(flow, edgeOn), loss/(1+loss))
}

// straighten applies the stiffness and the damping of each joint. It trades momentum among the
// three particles about the joint, so it cannot drive a chain as a pull toward the parent would.
func (s *simulator) straighten(dt, leastDamping float64) {
	for i := range s.bones {
		b, t := &s.bones[i], &s.tuned[i]
		if t.bending == 0 && t.Damping == 0 {
			continue
		}
		// The joint's bend is a weighted sum of the particles.
		particles, weights, count := [3]int{i}, [3]float64{1 / b.length}, 1
		if b.parent >= 0 {
			parent := &s.bones[b.parent]
			particles[1], weights[1], count = b.parent, -1/b.length-1/parent.length, 2
			if parent.parent >= 0 {
				particles[2], weights[2], count = parent.parent, 1/parent.length, 3
			}
		}
		var rate anim.Vec3
		mobility := 0.0
		for k, j := range particles[:count] {
			rate = rate.AddScaled(s.particles[j].velocity.Sub(s.work[j].goalVelocity), weights[k])
			mobility += weights[k] * weights[k] / s.bones[j].mass
		}
		firmness, viscosity := t.bending*dt*dt*mobility, bendingRate*max(t.Damping, leastDamping)*dt
		change := rate.Scale(firmness+viscosity).AddScaled(s.particles[i].bend, firmness/dt)
		impulse := change.Scale(-1 / ((1 + firmness + viscosity) * mobility))
		for k, j := range particles[:count] {
			s.particles[j].velocity = s.particles[j].velocity.AddScaled(impulse, weights[k]/s.bones[j].mass)
		}
	}
}

// limitSpeed keeps a teleported collider or a bone that is scaled up from nothing from flinging the cloth.
func (s *simulator) limitSpeed(i int) {
	const fastest = 15 // meters a second, relative to the goal
	p, goal := &s.particles[i], s.work[i].goalVelocity
	relative, bound := p.velocity.Sub(goal), fastest*s.Meter+goal.Sub(s.travel).Len()
	if square := relative.Dot(relative); square > bound*bound {
		p.velocity = goal.AddScaled(relative, bound/math.Sqrt(square))
	}
}
