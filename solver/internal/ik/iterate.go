package ik

import (
	"math"

	"sinew/solver/anim"
)

const (
	// arrived is the miss, in chain lengths, at which iterating stops.
	arrived = 1e-8
	// longestStride keeps each step nearly linear, so that the pose changes smoothly with the target.
	longestStride = 0.1
	// Damping is in squared chain lengths. It rises with the miss, and after each step that failed.
	leastDamping, mostDamping = 1e-12, 1e4
)

// iterate takes damped least-squares steps toward a target, within the locks and limits. A step
// that brings the tip no nearer is undone, so the chain cannot jitter.
func (c *Chain) iterate(p *Pose, target anim.Vec3, length float64) {
	caution := 0.1
	for range c.iterations {
		miss := target.Sub(p.End()).Scale(1 / length)
		size := miss.Len()
		damping := max(caution*size, leastDamping)
		if size < arrived || damping > mostDamping {
			return
		}
		c.linearise(p, length)
		stride := miss.Scale(min(1, longestStride/size))
		pull := c.pull(p, stride, damping)
		for c.freezeBlocked(p, pull) {
			pull = c.pull(p, stride, damping)
		}
		c.advance(p, pull)
		switch gain := size - target.Dist(p.End())/length; {
		case !(gain >= 0):
			c.undo(p)
			caution *= 4
		case gain < arrived*size:
			return
		default:
			caution = max(caution/2, 0.01)
		}
	}
}

// linearise notes how the tip moves, in chain lengths, for a turn about each axis of each joint.
func (c *Chain) linearise(p *Pose, length float64) {
	toTip := p.Tip
	for i := len(p.Local) - 1; i >= 0; i-- {
		joint, state, local := &c.joints[i], &p.joints[i], &p.Local[i]
		arm := local.Rotation.Rotate(local.Scale.Mul(toTip))
		toTip = arm.Add(local.Translation)
		if c.restricted[i] {
			state.axes = joint.Axes(state.angles)
		} else {
			own := anim.Transform{Rotation: local.Rotation, Scale: anim.Vec3{X: 1, Y: 1, Z: 1}}.Affine()
			state.axes = [3]anim.Vec3{own.X, own.Y, own.Z}
		}
		for axis := range state.axes {
			motion := state.axes[axis].Cross(arm).Scale(1 / length)
			if i > 0 {
				motion = p.joints[i-1].world.Vector(motion)
			}
			state.motion[axis], state.give[axis] = motion, 1-joint.Stiffness[axis]
			if joint.Locked[axis] {
				state.give[axis] = 0
			}
		}
	}
}

// pull solves (J·W·Jᵀ + damping)·pull = stride. Each angle then moves by its give times motion·pull.
func (c *Chain) pull(p *Pose, stride anim.Vec3, damping float64) anim.Vec3 {
	m := anim.Affine{X: anim.Vec3{X: damping}, Y: anim.Vec3{Y: damping}, Z: anim.Vec3{Z: damping}}
	for _, i := range c.moving {
		state := &p.joints[i]
		for axis, v := range state.motion {
			weighted := v.Scale(state.give[axis])
			m.X, m.Y, m.Z = m.X.AddScaled(weighted, v.X), m.Y.AddScaled(weighted, v.Y), m.Z.AddScaled(weighted, v.Z)
		}
	}
	inverse, _ := m.Inverse() // the identity makes it a gradient step
	return inverse.Vector(stride)
}

// freezeBlocked takes out of this step the angles that it would push through a limit they are at.
func (c *Chain) freezeBlocked(p *Pose, pull anim.Vec3) (frozen bool) {
	for i, restricted := range c.restricted {
		joint, state := &c.joints[i], &p.joints[i]
		for axis := 0; restricted && axis < 3; axis++ {
			change, angle := state.give[axis]*state.motion[axis].Dot(pull), state.angles[axis]
			if change < 0 && angle <= joint.Min[axis]+1e-12 || change > 0 && angle >= joint.Max[axis]-1e-12 {
				state.give[axis], frozen = 0, true
			}
		}
	}
	return frozen
}

func (c *Chain) advance(p *Pose, pull anim.Vec3) {
	for _, i := range c.moving {
		joint, state := &c.joints[i], &p.joints[i]
		state.kept, state.keptAngles = p.Local[i].Rotation, state.angles
		var turn anim.Vec3
		for axis, motion := range state.motion {
			change := min(max(state.give[axis]*motion.Dot(pull), -math.Pi/4), math.Pi/4)
			turn = turn.AddScaled(state.axes[axis], change/2)
			state.angles[axis] += change
		}
		if c.restricted[i] {
			state.angles = joint.allow(state.angles, state.incoming)
			p.Local[i].Rotation = joint.rotation(state.angles)
		} else {
			p.turn(i, anim.Quat{X: turn.X, Y: turn.Y, Z: turn.Z, W: 1})
		}
	}
	p.place()
}

func (c *Chain) undo(p *Pose) {
	for _, i := range c.moving {
		p.Local[i].Rotation, p.joints[i].angles = p.joints[i].kept, p.joints[i].keptAngles
	}
	p.place()
}
