package retarget

import (
	"math"

	"sinew/solver/anim"
	"sinew/solver/retarget/figure"
)

// settleSeconds is how long the pelvis takes over a correction, on each side of it.
const settleSeconds = 0.07

// kneeSpeed is the fastest that a correction bends a knee, in radians a second. A faster one is seen as a pop.
const kneeSpeed = 6

// footing is the corrections that keep a clip's contacts on other legs.
type footing struct {
	m    *Map
	legs []int // places among the limbs
	feet []*footTrack
	// sunk is how far the trunk is under the floor in each frame, and hipHeight how high the source's hips are
	// in lengths of a leg.
	sunk, hipHeight []float64
	// rise is added to the pelvis, and lift to the whole body.
	rise, lift []anim.Vec3
	// tilts turn the pelvis alone.
	tilts   []anim.Vec3
	scratch sole
}

func newFooting(m *Map) *footing {
	f := &footing{m: m}
	for place := range m.Target.Limbs {
		l := &m.Target.Limbs[place]
		if l.Exists() && l.Kind.Stands() && m.Source.Limbs[place].Exists() {
			f.legs, f.feet = append(f.legs, place), append(f.feet, &footTrack{})
		}
	}
	return f
}

// footHeight returns the height of one of the source's feet, at the target's scale.
func (m *Map) footHeight(source *reader, place int) float64 {
	if !m.Target.Upright {
		return m.scale * source.soles[place].height()
	}
	return m.scale * source.footHeight(place, 1.3*m.Target.Limbs[place].Lever/m.scale)
}

// record takes the next frame.
func (f *footing) record(source *reader, target pose) {
	m := f.m
	for i, place := range f.legs {
		l := &m.Target.Limbs[place]
		f.scratch = target.sole(f.scratch[:0], l)
		frame := footfall{
			sourceHeight: m.footHeight(source, place), height: f.scratch.height(),
			hip: target[l.Upper].at, ankle: target.tip(m.Target, l),
		}
		f.feet[i].record(frame, source.soles[place], f.scratch, m.scale, m.Target.LegLength)
	}
	f.sunk = append(f.sunk, -m.lowestOfTrunk(target))
	f.hipHeight = append(f.hipHeight, m.Source.Pelvis(source.pose.position).Y/m.Source.LegLength)
}

// plan works out the corrections, once every frame is recorded.
// Share is how much of them is made.
func (f *footing) plan(t timeline, share float64) {
	leg := f.m.Target.LegLength
	ground := groundStep(f.feet, t, leg)
	fitting := leastGaps(f.feet, leg)
	for i, foot := range f.feet {
		source, target := &f.m.Source.Limbs[f.legs[i]], &f.m.Target.Limbs[f.legs[i]]
		foot.shorter = f.m.Target.Upright && source.End != None && f.m.scale*source.Lever > 1.3*target.Lever
		foot.findContacts(t, ground, fitting, leg)
		foot.hold(t, ground, leg)
		t.bridge(foot.offsets, foot.planted)
	}
	f.planTilt(t)
	for i := range f.tilts {
		f.tilts[i] = f.tilts[i].Scale(share)
	}
	f.allowForTilt()
	f.planRise(t)
	f.planLift(t)
	for _, foot := range f.feet {
		// In the air a foot goes with the pelvis, and keeps clear of the floor.
		for i := range foot.offsets {
			foot.offsets[i] = foot.offsets[i].Sub(f.rise[i])
		}
		t.bridge(foot.offsets, foot.planted)
		for i, frame := range foot.frames {
			least := min(frame.wantedHeight(leg), 0.2*max(frame.sourceHeight, 0))
			foot.offsets[i].Y = max(foot.offsets[i].Y, least-frame.height-f.rise[i].Y-f.lift[i].Y)
		}
	}
	f.scale(share)
	for leg, foot := range f.feet {
		length, bends := f.m.Target.Limbs[f.legs[leg]].Length, make([]float64, len(foot.frames))
		for i, frame := range foot.frames {
			was := frame.ankle.Dist(frame.hip)
			wanted := easedDistance(was, frame.ankle.Add(foot.offsets[i]).Dist(frame.hip), length)
			bends[i] = bendAt(wanted, length) - bendAt(was, length)
		}
		foot.bends = t.slew(bends, kneeSpeed)
	}
}

// bearing returns a foot's contact as a weight that comes and goes smoothly, in Y.
func (f *footTrack) bearing(t timeline) []anim.Vec3 {
	weights := make([]anim.Vec3, len(f.planted))
	for i, planted := range f.planted {
		if planted {
			weights[i].Y = 1
		}
	}
	return t.blur(weights, settleSeconds)
}

// planRise moves the pelvis so that the standing legs stay as bent as they were. A nearly straight knee
// would otherwise snap to make up a few millimetres.
func (f *footing) planRise(t timeline) {
	rise, totals := make([]anim.Vec3, len(t.times)), make([]float64, len(t.times))
	standing := make([]bool, len(t.times))
	for leg, foot := range f.feet {
		for i, bearing := range foot.bearing(t) {
			wanted, say := f.riseFor(leg, i, 0)
			rise[i].Y, totals[i] = rise[i].Y+wanted*say*bearing.Y, totals[i]+say*bearing.Y
			standing[i] = standing[i] || foot.planted[i]
		}
	}
	for i := range rise {
		rise[i].Y /= max(totals[i], 0.03)
	}
	t.bridge(rise, standing)
	f.rise = t.blur(rise, settleSeconds/2)
	const deepestDrop = 0.12 // of a leg
	drops := make([]anim.Vec3, len(rise))
	for leg, foot := range f.feet {
		for i, planted := range foot.planted {
			most, say := f.riseFor(leg, i, freeSlack)
			if planted {
				drop := max(most-f.rise[i].Y, -deepestDrop*f.m.Target.LegLength)
				drops[i].Y = min(drops[i].Y, drop*ramp(say, 0.05, 0.25))
			}
		}
	}
	for i, drop := range t.cover(drops, settleSeconds) {
		f.rise[i] = f.rise[i].Add(drop)
	}
}

// planLift keeps a large head or belly out of the floor, except while the feet bear the body or it swims.
func (f *footing) planLift(t timeline) {
	lifts := make([]anim.Vec3, len(f.rise))
	for i := range lifts {
		lifts[i].Y = max(0, f.sunk[i]-f.rise[i].Y) * ramp(f.hipHeight[i], -0.1, 0)
	}
	f.lift = t.cover(lifts, settleSeconds)
	for _, foot := range f.feet {
		for i, bearing := range t.cover(foot.bearing(t), settleSeconds) {
			f.lift[i].Y *= 1 - min(1.5*bearing.Y, 1)*ramp(f.hipHeight[i], 0.2, 0.35)
		}
	}
}

// riseFor returns the rise at which a leg reaches its foot having used a share of its slack, and how much
// say the leg has: all if it is upright, and little if it lies along the floor.
func (f *footing) riseFor(leg, frame int, slack float64) (rise, say float64) {
	at, length := &f.feet[leg].frames[frame], f.m.Target.Limbs[f.legs[leg]].Length
	offset := f.feet[leg].offsets[frame]
	was, now := at.ankle.Dist(at.hip), at.ankle.Add(offset.Reject(up)).Sub(at.hip)
	down := max(-now.Unit().Y, 0)
	spare := was + slack*(length-was) - now.Len()
	return offset.Y + spare*down/(down*down+0.1*(1-down*down)), down*down + 0.04
}

// planTilt rolls the pelvis toward the leg that has further to reach, where both stand. Hips of another width
// need another tilt for the same knees.
func (f *footing) planTilt(t timeline) {
	const steepest = 0.25 // radians
	f.tilts = make([]anim.Vec3, len(t.times))
	if !f.m.Target.Upright || len(f.feet) != 2 {
		return
	}
	bearings := [2][]anim.Vec3{f.feet[0].bearing(t), f.feet[1].bearing(t)}
	for i := range f.tilts {
		leftRise, leftSay := f.riseFor(0, i, 0)
		rightRise, rightSay := f.riseFor(1, i, 0)
		across := f.feet[0].frames[i].hip.Sub(f.feet[1].frames[i].hip).Reject(up)
		// Narrow hips would have to tilt far to make any difference.
		width, leg := across.Len(), f.m.Target.LegLength
		angle := min(max((leftRise-rightRise)*width/(width*width+0.06*leg*leg), -steepest), steepest)
		weight := min(bearings[0][i].Y, bearings[1][i].Y) * ramp(min(leftSay, rightSay), 0.05, 0.2)
		f.tilts[i] = across.Unit().Cross(up).Scale(angle * weight)
	}
	f.tilts = t.blur(f.tilts, settleSeconds)
}

// allowForTilt moves each recorded leg as the tilt will.
func (f *footing) allowForTilt() {
	for i, tilt := range f.tilts {
		if tilt == (anim.Vec3{}) {
			continue
		}
		half := f.feet[0].frames[i].hip.Sub(f.feet[1].frames[i].hip).Scale(0.5)
		shift := anim.Exp(tilt).Rotate(half).Sub(half)
		for _, foot := range f.feet {
			frame := &foot.frames[i]
			frame.hip, frame.ankle, frame.height = frame.hip.Add(shift), frame.ankle.Add(shift), frame.height+shift.Y
			foot.offsets[i], shift = foot.offsets[i].Sub(shift), shift.Scale(-1)
		}
	}
}

// apply corrects one frame.
func (f *footing) apply(frame int, p pose) {
	m := f.m
	pelvis, hips := m.Target.Pelvis(p.position), &p[m.Target.Hips]
	hips.turn = anim.Exp(f.tilts[frame]).Mul(hips.turn)
	for _, node := range m.driven {
		if !m.linked[node] {
			p[node].turn = p[m.Target.Carrier[node]].turn
		}
	}
	m.place(p, pelvis.Add(f.rise[frame]).Add(f.lift[frame]))
	for i, place := range f.legs {
		l, foot := &m.Target.Limbs[place], f.feet[i]
		if len(l.Segments) == 1 {
			f.slideLeg(p, l, foot.offsets[frame])
			continue
		}
		bend := bendAt(foot.frames[frame].ankle.Dist(foot.frames[frame].hip), l.Length) + foot.bends[frame]
		m.reach(p, l, p.tip(m.Target, l).Add(foot.offsets[frame]), distanceAt(bend, l.Length))
	}
}

// slideLeg moves a leg that has no knee at the hip, as a toy's moves, and swings it for what is too far for that.
func (f *footing) slideLeg(p pose, l *figure.Limb, offset anim.Vec3) {
	const furthest, highest = 0.25, 0.5
	m, level := f.m, offset.Reject(up)
	f.scratch = p.sole(f.scratch[:0], l)
	floor := f.scratch.height() + offset.Y
	slide := level.Scale(min(1, furthest*l.Length/max(level.Len(), 1e-30)))
	m.reach(p, l, p.tip(m.Target, l).Add(level.Sub(slide)), l.Length)
	f.scratch = p.sole(f.scratch[:0], l)
	slide.Y = min(max(floor-f.scratch.height(), -furthest*l.Length), highest*l.Length)
	p.shift(m.carried[l.Upper], slide)
}

// fitFoot suits a foot's turn to its size, near the floor; height is the source's, in lengths of a leg. A long
// foot rocks less, or it would jack the leg up, and toes bend rather than dig in.
func (m *Map) fitFoot(p pose, place int, height float64) {
	const mostLeveled = 0.95 // radians; more would fold the ankle
	s, l := &m.Source.Limbs[place], &m.Target.Limbs[place]
	if l.End == None || !m.turned[l.End] {
		return
	}
	tilted := p[l.End].turn.Rotate(up)
	share := ramp(math.Abs(height), 0.6, 0.2) * ramp(tilted.Y, -0.8, -0.1)
	if l.Lever > 0 && s.End != None {
		excess := 1 - min(max(m.scale*s.Lever/l.Lever, 0.3), 1)
		back := min(excess*tilted.Angle(up), mostLeveled) * share
		p[l.End].turn = anim.AxisAngle(tilted.Cross(up).Unit(), back).Mul(p[l.End].turn)
	}
	if l.Toes == None {
		return
	}
	if s.Toes == None {
		p[l.Toes].turn = p[l.End].turn
	}
	along := p[l.Toes].turn.Rotate(anim.Vec3{Z: 1})
	if along.Y < 0 {
		upright := ramp(p[l.Toes].turn.Rotate(up).Y, 0, 0.4)
		bend := math.Asin(min(-along.Y, 1)) * ramp(math.Abs(height), 0.12, 0.02) * upright
		p[l.Toes].turn = anim.AxisAngle(along.Cross(up).Unit(), bend).Mul(p[l.Toes].turn)
	}
}

func (f *footing) scale(share float64) {
	for i := range f.rise {
		f.rise[i], f.lift[i] = f.rise[i].Scale(share), f.lift[i].Scale(share)
		for _, foot := range f.feet {
			foot.offsets[i] = foot.offsets[i].Scale(share)
		}
	}
}
