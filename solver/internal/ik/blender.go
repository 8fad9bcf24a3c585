package ik

import (
	"math"

	"sinew/solver/anim"
)

// These were measured by giving Blender one more iteration at a time.
const (
	fewestSteps = 12
	leastWeight = 0.01 // of a bone that may stretch
)

// SolveAsBlender is [Chain.Solve] with the pose that Blender's standard solver finds. A chain has more freedoms than
// its target pins down, so that pose depends on every step on the way to it, and the steps are matched too. Bones
// that may stretch take part from the first step, and end up scaled evenly.
func (c *Chain) SolveAsBlender(p *Pose, g Goal) {
	length, stride := c.measure(p, g.Stretch)
	if !(length > 1e-30) {
		return
	}
	for i := range c.joints {
		joint := &c.joints[i]
		onlyStretches := joint.Held() && g.Stretch && joint.Stretch > 0 // and then keeps its pose
		if !onlyStretches {
			p.Local[i].Rotation = joint.withoutLocked(p.Local[i].Rotation)
		}
		p.joints[i].growth = 1
	}
	p.place()
	root := p.Local[0].Translation
	toward := g.Target.Sub(root)
	if g.Softness > 0 && !g.Stretch {
		toward = toward.Unit().Scale(Soften(toward.Len(), c.Length(p), g.Softness))
	}
	// A pole turns the whole chain, limits and all, so the target is turned the other way instead.
	aim := anim.IdentityQuat()
	if g.Side != (anim.Vec3{}) {
		aim = Aim(p.span(), p.joints[0].world.Vector(g.Side), toward, g.Pole.Sub(root))
	}
	target := root.Add(aim.Inverse().Rotate(toward))
	for iteration := range c.iterations {
		miss := target.Sub(p.End()).Scale(1 / length)
		c.fillJacobian(p, length, g.Stretch, iteration == 0)
		c.stepWithinLimits(p, miss.Scale(stride/max(stride, miss.Len())))
		if c.takeStep(p) && iteration+1 >= fewestSteps {
			break
		}
	}
	p.turn(0, aim)
	c.growByScale(p)
}

// measure returns the length of the bones and the gaps between them, and the share of it that one step may cover.
func (c *Chain) measure(p *Pose, stretch bool) (length, stride float64) {
	links := 0
	for i := range c.joints {
		joint, world := &c.joints[i], &p.joints[i].world
		length += world.Vector(joint.Tail).Len() + world.Vector(p.step(i).Sub(joint.Tail)).Len()
		links++
		if stretch && joint.Stretch > 0 && !joint.Held() {
			links++
		}
	}
	return length, 0.5 / float64(links)
}

// fillJacobian notes how each freedom moves the tip. A joint that twists, and bends about one axis, is taken to bend
// about its own axis for the first step, and about its parent's, as it really does, from then on.
func (c *Chain) fillJacobian(p *Pose, length float64, stretch, first bool) {
	toTip := p.Tip
	for i := len(c.joints) - 1; i >= 0; i-- {
		joint, state, local := &c.joints[i], &p.joints[i], &p.Local[i]
		arm := local.Rotation.Rotate(local.Scale.Mul(toTip))
		toTip = arm.Add(local.Translation)
		state.columns = [freedoms]column{}
		for axis, locked := range joint.Locked {
			if locked {
				continue
			}
			frame := local.Rotation
			if !first && axis == joint.bendAxis() {
				frame = joint.Rest
			}
			motion := frame.Rotate(anim.UnitAxis(axis)).Cross(arm).Scale(1 / length)
			if i > 0 {
				motion = p.joints[i-1].world.Vector(motion)
			}
			state.columns[axis] = column{motion: motion, weight: 1 - joint.Stiffness[axis]}
		}
		if stretch && joint.Stretch > 0 {
			bone := state.world.Vector(joint.Tail)
			state.share = bone.Len() / length
			weight := max(joint.Stretch*joint.Stretch, leastWeight)
			state.columns[lengthening] = column{motion: bone.Unit(), weight: weight}
		}
	}
}

// stepWithinLimits finds each joint's change. While some would pass a limit, the worst is stopped at its limit, and
// the others make up the rest of the move.
func (c *Chain) stepWithinLimits(p *Pose, move anim.Vec3) {
	joints := p.joints[:len(c.joints)]
	for i := range joints {
		joints[i].stops = stops{}
	}
	for {
		selectiveStep(joints, move)
		at, worst := c.worstOverrun(p)
		if at < 0 {
			return
		}
		joints[at].stops.add(worst.stops)
		for freedom, stopped := range worst.stopped {
			if column := &joints[at].columns[freedom]; stopped {
				column.weight, move = 0, move.AddScaled(column.motion, -worst.allowed[freedom])
			}
		}
	}
}

// worstOverrun returns the joint that the step takes furthest past a limit that has not stopped it yet, or -1.
func (c *Chain) worstOverrun(p *Pose) (at int, worst overrun) {
	at = -1
	for i := range c.joints {
		joint, state := &c.joints[i], &p.joints[i]
		overruns := [2]overrun{state.shortfall()}
		if joint.Limited(0) || joint.Limited(1) || joint.Limited(2) {
			overruns[1] = joint.overrun(p.Local[i].Rotation, state)
		}
		for _, over := range overruns {
			for freedom, stopped := range over.stopped {
				if stopped && state.columns[freedom].weight > 0 && over.size > worst.size {
					at, worst = i, over
				}
			}
		}
	}
	return at, worst
}

// takeStep changes the joints, and reports whether by so little that Blender would stop.
func (c *Chain) takeStep(p *Pose) (settled bool) {
	negligible := change{1e-3, 1e-3, 1e-3, 1e-5}
	settled = true
	for i := range c.joints {
		joint, state := &c.joints[i], &p.joints[i]
		if !joint.Held() {
			p.Local[i].Rotation = joint.Rest.Mul(joint.limit(joint.turned(p.Local[i].Rotation, state)).quat())
		}
		longer := state.change[lengthening]
		if state.stops.stopped[lengthening] {
			longer = state.shortfall().allowed[lengthening]
		}
		if longer != 0 {
			*p.step(i) = p.step(i).AddScaled(joint.Tail, longer/state.share)
			state.growth += longer / state.share
		}
		for freedom, amount := range state.change {
			settled = settled && !(math.Abs(amount) > negligible[freedom])
		}
	}
	p.place()
	return settled
}

// growByScale puts the joints back where they were on their bones, and scales the bones instead.
func (c *Chain) growByScale(p *Pose) {
	inherited := 1.0
	for i := range c.joints {
		growth := p.joints[i].growth
		*p.step(i) = p.step(i).AddScaled(c.joints[i].Tail, 1-growth)
		p.Local[i].Scale, inherited = p.Local[i].Scale.Scale(growth/inherited), growth
	}
	p.place()
}

// Growth returns the factor by which [Chain.SolveAsBlender] scaled the last bone.
func (p *Pose) Growth() float64 { return p.joints[len(p.Local)-1].growth }
