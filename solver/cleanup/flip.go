package cleanup

import (
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/rig"
)

const leastBackwardBend = 8 * degree

// findFlips finds knees and elbows that change sides while the hand or foot carries on.
func (f *finder) findFlips() {
	for _, l := range f.limbs {
		if upper := f.channel(l.Upper, anim.Rotation); !upper.moves() || upper.stepped {
			continue
		}
		poses := f.posesOf(l, f.all())
		f.findSwivels(l, poses)
		f.findBackwardBends(l, poses)
	}
}

func (m *motion) posesOf(l *limb, frames span) []limbPose {
	poses := make([]limbPose, frames.count())
	for i := range poses {
		poses[i] = m.poseOf(l, frames.first+i)
	}
	return poses
}

// swivelOf returns how far a limb has turned about the line from its root to its tip, as X, from some first frame on.
func (m *motion) swivelOf(l *limb, first int, poses []limbPose) *channel {
	upper := m.channel(l.Upper, anim.Rotation)
	swivel := &channel{Property: anim.Property{Path: anim.Rotation}, frames: len(poses), reach: 1}
	angle := 0.0
	for i := range poses {
		if i > 0 {
			_, twist := upper.at(first + i).Mul(upper.at(first + i - 1).Inverse()).SwingTwist(poses[i-1].line())
			angle += twist
		}
		swivel.values = append(swivel.values, anim.AxisAngle(anim.Vec3{X: 1}, angle))
	}
	return swivel
}

// tipStays reports whether a limb's tip moves over some steps much as it does on each side of them.
func tipStays(poses []limbPose, steps span) bool {
	move := func(i int) anim.Vec3 {
		i = min(max(i, 0), len(poses)-2)
		return poses[i+1].tip.Sub(poses[i].tip)
	}
	p, before, after := poses[steps.first], move(steps.first-1), move(steps.last+1)
	allowed := 0.1*(p.root.Dist(p.knee)+p.knee.Dist(p.tip)) + before.Dist(after)
	for i := steps.first; i <= steps.last; i++ {
		if move(i).Dist(before.Lerp(after, 0.5)) > allowed {
			return false
		}
	}
	return true
}

func (f *finder) findSwivels(l *limb, poses []limbPose) {
	const leastStep = 45 * degree
	steps := f.swivelOf(l, 0, poses).steps(f.all())
	jumps := slices.DeleteFunc(findJumps(steps, anim.Rotation), func(j jump) bool {
		fastest := 0.0
		for _, step := range steps[j.steps.first : j.steps.last+1] {
			fastest = max(fastest, step.Len())
		}
		return fastest < leastStep || j.peak.Len() < 60*degree || !tipStays(poses, j.steps) ||
			f.isExplained(l.Upper, j.arrival())
	})
	for i := 0; i < len(jumps); i++ {
		j := &jumps[i]
		frames := j.inside()
		switch {
		case j.returns():
		case i+1 < len(jumps) && jumps[i+1].undoes(j, anim.Rotation):
			i++
			frames.last = jumps[i].steps.last
		default:
			frames = f.flippedSide(l, poses, j, len(jumps) == 1)
		}
		fault := f.fault(Swivel, anim.Property{Node: l.Upper, Path: anim.Rotation}, frames, j.peak.Len(), rig.Unflip)
		fault.Time = f.time(j.arrival().first)
		f.explain(frames, l.bones...)
		f.faults = append(f.faults, fault)
	}
}

// flippedSide returns the frames to mend for a flip that never comes back: all those on the side of it that is twisted
// far from the rest pose, or else some on each side to spread it over.
func (f *finder) flippedSide(l *limb, poses []limbPose, j *jump, alone bool) span {
	upper := f.channel(l.Upper, anim.Rotation)
	twist := func(frame int) float64 {
		turn := upper.at(frame).Mul(f.Skeleton.Nodes[l.Upper].Rest.Rotation.Inverse())
		_, angle := turn.SwingTwist(poses[frame].line())
		return math.Abs(math.Remainder(angle, 2*math.Pi))
	}
	sides := [...]span{{0, j.steps.last}, {j.steps.first + 1, f.lastFrame()}}
	for i, side := range sides {
		other := sides[1-i]
		twisted := min(twist(side.first), twist(side.last)) > math.Pi/2
		if alone && twisted && twist(other.first+(other.count()-1)*(1-i)) < math.Pi/2 {
			return side
		}
	}
	frames := upper.widened(j.inside(), max(2, f.framesIn(stepSpread)))
	return span{max(1, frames.first), min(f.lastFrame()-1, frames.last)}
}

// backwardBend returns how far a knee is bent against its hinge. A bend to the side counts for nothing.
func (m *motion) backwardBend(l *limb, frame int, p limbPose) float64 {
	bend := m.bendOf(l, frame, p)
	if bend.Unit().Dot(m.hingeOf(l)) > -0.8 {
		return 0
	}
	return bend.Len()
}

// findBackwardBends finds a knee that snaps through straight. One that eases through is taken as meant.
func (f *finder) findBackwardBends(l *limb, poses []limbPose) {
	const leastSnap = 35 * degree
	bend := func(frame int) float64 { return f.bendOf(l, frame, poses[frame]).Dot(f.hingeOf(l)) }
	snaps := func(step int) bool {
		if step < 1 || step+2 > f.lastFrame() {
			return false
		}
		around := max(math.Abs(bend(step)-bend(step-1)), math.Abs(bend(step+2)-bend(step+1)))
		return math.Abs(bend(step+1)-bend(step)) > max(leastSnap, 2*around) && tipStays(poses, span{step, step})
	}
	backward := func(frame int) bool { return f.backwardBend(l, frame, poses[frame]) > leastBackwardBend }
	for _, frames := range runsOf(f.all(), backward) {
		if f.isExplained(l.Upper, frames) || !snaps(frames.first-1) && !snaps(frames.last) {
			continue
		}
		size := max(-bend(frames.first), -bend(frames.last))
		f.explain(frames, l.bones...)
		f.faults = append(f.faults,
			f.fault(BackwardBend, anim.Property{Node: l.knee, Path: anim.Rotation}, frames, size, rig.Unflip))
	}
}

// unflip brings a knee back to its side, and leaves the hand or foot where it is.
func (m *motion) unflip(l *limb, frames span) {
	around := m.channel(l.Upper, anim.Rotation).widened(frames, jumpMargin)
	poses := m.posesOf(l, around)
	swivel, within := m.swivelOf(l, around.first, poses), span{frames.first - around.first, frames.last - around.first}
	swivel.removeSteps(within)
	if len(swivel.before) == 0 {
		if m.bendForward(l, frames) {
			return
		}
		swivel.fill(within)
	}
	keepsEnd := m.endIgnoresFlip(l, around)
	for i := within.first; i <= within.last; i++ {
		before, ok := swivel.before[i]
		if !ok {
			continue
		}
		frame := around.first + i
		turn := func() {
			turned := swivel.between(before, swivel.at(i)).X
			m.turn(l, l.Upper, frame, anim.AxisAngle(poses[i].line(), turned))
		}
		if keepsEnd {
			m.keepingEnd(l, frame, turn)
		} else {
			turn()
		}
	}
}

// endIgnoresFlip reports whether a hand or foot kept its own direction, as under IK, rather than going with the limb.
func (m *motion) endIgnoresFlip(l *limb, frames span) bool {
	if !l.carriesEnd() {
		return false
	}
	var onBody, onLimb float64
	for frame := frames.first; frame < frames.last; frame++ {
		onBody = max(onBody, m.endRotation(l, frame).Angle(m.endRotation(l, frame+1)))
		onLimb = max(onLimb, m.channel(l.End, anim.Rotation).step(frame).Len())
	}
	return onBody < onLimb
}

// bendForward mirrors a knee across its limb wherever it bends backward, and reports whether it did.
func (m *motion) bendForward(l *limb, frames span) (mirrored bool) {
	for frame := frames.first; frame <= frames.last; frame++ {
		if p := m.poseOf(l, frame); m.backwardBend(l, frame, p) > 0 {
			m.place(l, frame, p.knee.AddScaled(p.knee.Sub(p.root).Reject(p.line()), -2), p.tip)
			mirrored = true
		}
	}
	return mirrored
}
