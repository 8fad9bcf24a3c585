package anim

import "math"

const degree = math.Pi / 180

// wrap measures the gap from a clip's last frame to its first. Angles are in radians.
type wrap struct {
	// These are sums of squares over all channels. Unexplained is what is left of the gap after a
	// step like those on each side of it, and extent is the farthest that the clip gets from its first pose.
	gap, step, unexplained, extent float64
	// widest is the largest gap of one channel, and farthest the largest extent.
	widest, farthest float64
	// isStep is set if the gap could be a frame's motion: the moving channels have one, and none stands out.
	isStep bool
	// isAbrupt is set if it is still at one end, and moving fast at the other.
	isAbrupt bool
	// peak and ending are the clip's highest speed and that of its last tenth, over its mean.
	peak, ending float64
}

// guess returns the likelier kind of loop, and whether the clip is one at all, by its name and its moving tracks.
func (e *ends) guess(name string, moving *Clip, start, end float64) (LoopKind, bool) {
	w := e.measureGap()
	e.measureCourse(&w, moving, start, end)
	kind, meets := w.kind(e.hasRootMotion())
	switch RoleOf(name) {
	case EventRole:
		return kind, false
	case GestureRole:
		return kind, meets && e.hasRootMotion()
	case CycleRole, IdleRole:
		return kind, meets || w.isStill() || w.isFlawedLoop(SaysLoop(name))
	default:
		return kind, meets && (e.hasRootMotion() || !w.isBurst() && !w.isAbrupt)
	}
}

func (e *ends) measureGap() (w wrap) {
	gaps, leaving, arriving := e.change(e.last, e.first), e.change(e.first, e.second), e.change(e.penultimate, e.last)
	var moving, repeating, excess, out, in float64
	for i, g := range gaps {
		gap, step := g.Len(), max(leaving[i].Len(), arriving[i].Len())
		miss, over := g.Sub(leaving[i].Lerp(arriving[i], 0.5)), max(0, gap-2*step)
		w.gap += gap * gap
		w.step += (leaving[i].Dot(leaving[i]) + arriving[i].Dot(arriving[i])) / 2
		w.unexplained += miss.Dot(miss)
		w.widest = max(w.widest, gap)
		moving += step
		out, in = out+leaving[i].Len(), in+arriving[i].Len()
		excess += over * over
		if gap < 0.02*step {
			repeating += step
		}
	}
	w.isStep = repeating <= moving/2 && excess < 0.16*w.gap
	w.isAbrupt = max(out, in) > 5*degree && min(out, in) < 0.05*max(out, in)
	return w
}

func (e *ends) measureCourse(w *wrap, moving *Clip, start, end float64) {
	const samples, lastSamples = 31, 3 // a prime, so that no wave hides between them
	before, pose := e.first.Clone(), e.first.Clone()
	var total, last float64
	for i := 1; i <= samples; i++ {
		moving.Sample(e.skeleton, start+(end-start)*float64(i)/samples, pose, nil)
		extent, farthest := e.distance(e.first, pose)
		step, _ := e.distance(before, pose)
		step, w.farthest = math.Sqrt(step), max(w.farthest, farthest)
		w.extent, w.peak, total = max(w.extent, extent), max(w.peak, step), total+step
		if i > samples-lastSamples {
			last += step
		}
		before.Set(pose)
	}
	if mean := total / samples; mean > 0 {
		w.peak, w.ending = w.peak/mean, last/lastSamples/mean
	}
}

const poseNoise = 1e-9

func (w *wrap) isStill() bool { return w.extent < poseNoise }

// kind returns the likelier kind of loop, and whether the clip's ends meet as a loop's do.
func (w *wrap) kind(travels bool) (LoopKind, bool) {
	switch {
	case w.isStill():
		return ClosedLoop, travels
	case w.isStep && w.gap > poseNoise && w.unexplained < 0.3*w.gap && w.gap < 0.7*w.extent:
		return ShortLoop, true
	case w.gap < max(0.1*w.step, 2e-4*w.extent):
		return ClosedLoop, true
	case !w.isStep:
		return ClosedLoop, w.widest < 4*degree && w.gap < 0.03*w.extent
	case w.gap < 3*w.step && w.gap < 0.2*w.extent, w.gap < 6*w.step && w.gap < 0.03*w.extent:
		return ShortLoop, true
	case w.gap < 8*w.step && w.gap < 0.1*w.extent && travels: // a short loop that was resampled at twice its rate
		return ShortLoop, true
	}
	return ClosedLoop, false
}

// isFlawedLoop reports whether a clip that is named as a cycle comes back near enough to be one,
// rather than being a stretch of motion capture that stops anywhere.
func (w *wrap) isFlawedLoop(saysLoop bool) bool {
	if saysLoop {
		return w.widest < 10*degree || w.gap < 0.5*w.extent
	}
	return w.widest < 5*degree || w.widest < 25*degree && w.gap < 0.25*w.extent
}

// isBurst reports whether the motion is one effort and a recovery, where a cycle keeps going.
func (w *wrap) isBurst() bool {
	return w.peak > 1.7 && w.ending < 0.5 && w.farthest > 15*degree || w.peak > 2.8 && w.farthest > 30*degree
}
