package retarget

import (
	"cmp"
	"math"
	"slices"

	"sinew/solver/anim"
)

// These are in lengths of a leg, and seconds.
const (
	// plantedHeight and plantedSpeed are how low and slow a foot is that stands.
	plantedHeight, plantedSpeed = 0.045, 0.6
	// creepSpeed is the speed under which a standing foot's motion is a flaw, and mostCreep how much of it is removed.
	creepSpeed, mostCreep = 0.4, 0.03
	// widestGap is how much further down than the other a foot will reach, and widestOffset how far sideways.
	widestGap, widestOffset = 0.12, 0.3
	// briefLift is the longest that a foot can seem to leave the floor without having done so.
	briefLift = 0.07
)

// deepestSink is how far under the floor a foot can be by mistake. Lower than that it is meant, as in a swim.
const deepestSink = 0.15

// sole is the outside of a foot in a pose.
type sole []solePoint

type solePoint struct {
	at    anim.Vec3
	along float64
}

func (s sole) height() float64 {
	lowest := math.Inf(1)
	for _, p := range s {
		lowest = min(lowest, p.at.Y)
	}
	return lowest
}

// pivot returns the level step, since an earlier pose, of the part of the foot that it stands on, and how far
// along the foot that is. Of the points that are equally low, favor picks those that count most.
func (s sole) pivot(earlier sole, leg float64, favor func(step anim.Vec3, along float64) float64) (anim.Vec3, float64) {
	var step anim.Vec3
	along, total, floor := 0.0, 1e-300, s.height()+earlier.height()
	for i, p := range s {
		above := (p.at.Y + earlier[i].at.Y - floor) / (0.02 * leg)
		own := p.at.Sub(earlier[i].at).Reject(up)
		weight := math.Exp(-min(above, 100)) * favor(own, p.along)
		step, along, total = step.AddScaled(own, weight), along+p.along*weight, total+weight
	}
	return step.Scale(1 / total), along / total
}

// footfall is one leg in one frame, before any correction. The source's measures are scaled to the target.
type footfall struct {
	// The heights are those of the soles, and the steps how far their pivots have come since the frame before.
	sourceHeight, height float64
	sourceStep, step     anim.Vec3
	hip, ankle           anim.Vec3
}

// wantedHeight is the source's, without what it hovers or sinks by mistake.
func (f *footfall) wantedHeight(leg float64) float64 {
	if f.sourceHeight < 0 {
		return f.sourceHeight * ramp(-f.sourceHeight, deepestSink*leg, 3*deepestSink*leg)
	}
	return f.sourceHeight * ramp(f.sourceHeight, 0, 1.3*plantedHeight*leg)
}

func (f *footfall) isLow(leg float64) bool {
	return f.sourceHeight < plantedHeight*leg && f.sourceHeight > -2*deepestSink*leg
}

// footTrack is one leg through a clip.
type footTrack struct {
	frames  []footfall
	planted []bool
	// shorter is set if the foot is much shorter, for its leg, than the source's.
	shorter bool
	// offsets take the foot from where the angles of the leg put it to where it should be.
	offsets []anim.Vec3
	// bends is what that adds to the knee.
	bends []float64
	// The soles are those of the last frame recorded.
	source, sole sole
}

// record takes the next frame, and fills in its steps from the soles, which are copied.
func (f *footTrack) record(frame footfall, source, target sole, scale, leg float64) {
	if len(f.frames) > 0 {
		// A flat foot turns about its slowest point, and the target's about the same part of its own.
		step, pivot := source.pivot(f.source, leg/scale, func(step anim.Vec3, _ float64) float64 {
			return 1 / (scale*scale*step.Dot(step) + 1e-8*leg*leg)
		})
		frame.sourceStep = step.Scale(scale)
		frame.step, _ = target.pivot(f.sole, leg, func(_ anim.Vec3, along float64) float64 {
			return 1 / (0.1 + (along-pivot)*(along-pivot))
		})
	}
	f.frames, f.source, f.sole = append(f.frames, frame), append(f.source[:0], source...), append(f.sole[:0], target...)
}

// groundStep returns how far the floor goes by in a frame, which in a clip that runs on the spot is not zero.
func groundStep(feet []*footTrack, t timeline, leg float64) anim.Vec3 {
	var steps []anim.Vec3
	for i := 1; i < len(t.times) && len(feet) > 0; i++ {
		height := func(f *footTrack) float64 { return math.Abs(f.frames[i].sourceHeight + f.frames[i-1].sourceHeight) }
		f := slices.MinFunc(feet, func(a, b *footTrack) int { return cmp.Compare(height(a), height(b)) })
		if f.frames[i].isLow(leg) && f.frames[i-1].isLow(leg) {
			steps = append(steps, f.frames[i].sourceStep)
		}
	}
	if len(steps) == 0 {
		return anim.Vec3{}
	}
	slices.SortFunc(steps, func(a, b anim.Vec3) int { return cmp.Compare(a.X, b.X) })
	median := anim.Vec3{X: steps[len(steps)/2].X}
	slices.SortFunc(steps, func(a, b anim.Vec3) int { return cmp.Compare(a.Z, b.Z) })
	median.Z = steps[len(steps)/2].Z
	onward := slices.DeleteFunc(slices.Clone(steps), func(s anim.Vec3) bool { return s.Dot(median) <= 0 })
	if median.Len()*t.rate < 0.15*leg || 5*len(onward) < 4*len(steps) {
		return anim.Vec3{}
	}
	// A foot is still gathering speed as it lands, so the faster steps are the truer.
	slices.SortFunc(onward, func(a, b anim.Vec3) int { return cmp.Compare(a.Dot(median), b.Dot(median)) })
	return median.Unit().Scale(onward[len(onward)*3/5].Dot(median.Unit()))
}

// gap is how far the angles of the leg leave the foot above where it should be.
func (f *footfall) gap(leg float64) float64 { return f.height - f.wantedHeight(leg) }

// leastGaps returns for each frame the least gap of the feet that are low.
func leastGaps(feet []*footTrack, leg float64) (gaps []float64) {
	for _, f := range feet {
		for i := range f.frames {
			if i == len(gaps) {
				gaps = append(gaps, math.Inf(1))
			}
			if f.frames[i].isLow(leg) {
				gaps[i] = min(gaps[i], f.frames[i].gap(leg))
			}
		}
	}
	return gaps
}

// pace returns how far the body has gone over the floor in the step to a frame. The faster that is, the more a
// standing foot seems to slip.
func (f *footTrack) pace(frame int, ground anim.Vec3) float64 {
	return f.frames[frame].hip.Sub(f.frames[frame-1].hip).Reject(up).Dist(ground)
}

// findContacts marks the frames in which the source's foot is low, and keeps pace with the floor. It gives up
// one that the target could make only by lunging, since the source makes it with the tip of a longer foot.
func (f *footTrack) findContacts(t timeline, ground anim.Vec3, leastGaps []float64, leg float64) {
	last := len(f.frames) - 1
	slow := make([]bool, last+2) // by the frame that a step ends on
	for i := 1; i <= last; i++ {
		slow[i] = f.frames[i].sourceStep.Dist(ground) < plantedSpeed*leg/t.rate+0.5*f.pace(i, ground)
	}
	if t.loops {
		slow[0], slow[last+1] = slow[last], slow[min(1, last)]
	}
	found := make([]bool, last+1)
	for i := range found {
		found[i] = f.frames[i].isLow(leg) && (slow[i] || slow[i+1] || last == 0) &&
			(!f.shorter || f.frames[i].gap(leg) < max(leastGaps[i], 0)+widestGap*leg)
	}
	f.planted = slices.Clone(found)
	for i := range found {
		for gap := 1; gap <= t.radius(briefLift) && found[i] && !found[t.frame(i+1)]; gap++ {
			for j := 1; j <= gap && found[t.frame(i+gap+1)]; j++ {
				f.planted[t.frame(i+j)] = true
			}
		}
	}
	if t.loops {
		f.planted[last] = f.planted[0]
	}
}

// hold finds the offsets that keep the foot on the floor through each contact, moving no more than the source's.
func (f *footTrack) hold(t timeline, ground anim.Vec3, leg float64) {
	last := len(f.frames) - 1
	f.offsets = make([]anim.Vec3, last+1)
	first, end := 0, last+1
	if lifted := slices.Index(f.planted, false); t.loops && lifted >= 0 {
		first, end = lifted, lifted+last // so that no contact is cut in two
	}
	for start := first; start < end; start++ {
		stop := start
		for stop < end && f.planted[t.frame(stop)] {
			stop++
		}
		if stop == start {
			continue
		}
		offsets := f.holdContact(t, start, stop, ground, leg)
		for i, offset := range offsets {
			t.set(f.offsets, start+i, offset)
		}
		start = stop
	}
	for i, frame := range f.frames {
		f.offsets[i].Y = -frame.gap(leg)
	}
	if t.loops {
		f.offsets[last] = t.at(f.offsets, last)
	}
}

// holdContact returns level offsets for the frames of one contact, as small as they can be on the whole.
func (f *footTrack) holdContact(t timeline, start, stop int, ground anim.Vec3, leg float64) []anim.Vec3 {
	offsets := make([]anim.Vec3, stop-start)
	var drift, creep, mean anim.Vec3
	for i := 1; i < len(offsets); i++ {
		frame := &f.frames[t.frame(start+i-1)+1]
		drift = drift.Add(t.turned(frame.sourceStep.Sub(frame.step), start+i-1, 1))
		slip := t.turned(frame.sourceStep.Sub(ground), start+i-1, 1)
		creep = creep.AddScaled(
			slip,
			1-ramp(slip.Len(), 0, creepSpeed*leg/t.rate+0.5*f.pace(t.frame(start+i-1)+1, ground)),
		)
		creep = creep.Scale(min(1, mostCreep*leg/max(creep.Len(), 1e-30)))
		offsets[i] = drift.Sub(creep)
	}
	if t.loops && len(offsets) == len(t.times) {
		gap := offsets[len(offsets)-1]
		for i := range offsets {
			offsets[i] = offsets[i].AddScaled(gap, -float64(i)/float64(max(len(offsets)-1, 1)))
		}
	}
	for _, offset := range offsets {
		mean = mean.AddScaled(offset, 1/float64(len(offsets)))
	}
	for i := range offsets {
		offsets[i] = offsets[i].Sub(mean)
		offsets[i] = offsets[i].Scale(min(1, widestOffset*leg/max(offsets[i].Len(), 1e-30)))
	}
	return offsets
}
