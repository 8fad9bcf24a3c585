package solver

import (
	"math"
	"slices"
	"sync"

	"sinew/solver/anim"
	"sinew/solver/internal/physics"
)

// cutCache holds a group's cuts in each motion that has been asked about.
type cutCache struct {
	lock     sync.Mutex
	byMotion map[*Motion]*physics.Cuts
}

// continuity says whether a group's chains move or jump in the tick that ends at a time on the motion's clock.
// It may overwrite f: a frame of its own would cost each chain as much as the whole skeleton.
func (g *group) continuity(m *Motion, f *frame, time, tick float64) physics.Continuity {
	if m.journey != nil { // a take plays as it was driven, with no sight of what comes
		return physics.Unknown
	}
	timing := m.Timing()
	middle, _ := timing.Wrap(time - tick/2)
	middle -= timing.Start
	return g.cutsIn(m, f).During(middle-tick/2, middle+tick/2)
}

func (g *group) cutsIn(m *Motion, f *frame) *physics.Cuts {
	g.cuts.lock.Lock()
	defer g.cuts.lock.Unlock()
	if g.cuts.byMotion == nil {
		g.cuts.byMotion = map[*Motion]*physics.Cuts{}
	}
	if g.cuts.byMotion[m] == nil {
		g.cuts.byMotion[m] = g.findCuts(m, f)
	}
	return g.cuts.byMotion[m]
}

// findCuts goes by the motion and the constraints alone: springs and planting make no cuts.
func (g *group) findCuts(m *Motion, f *frame) *physics.Cuts {
	clear(f.plant.corrections)
	clear(f.plant.drift)
	for _, upstream := range g.upstream {
		deflections := m.program.groups[upstream].deflections(f)
		for i := range deflections {
			deflections[i] = physics.Undeflected()
		}
	}
	var roots []int
	for i, parent := range g.parents {
		if parent < 0 {
			roots = append(roots, i)
		}
	}
	p, timing, source := m.program, m.Timing(), m.newSampler()
	in := &g.newInputs(1, len(p.rig.Properties))[0]
	finder := physics.CutFinder{Chains: len(roots), Frame: 1 / timing.Rate, Tick: tickSeconds}
	finder.Stations = func(time float64, dst []physics.Station) {
		if timing.Loop == anim.OneShot {
			time = min(max(time, 0), timing.Period())
		}
		source.sample(timing.Start+time, f.pose, g.pass.uses)
		g.capture(f, in)
		for chain, root := range roots {
			dst[chain] = physics.Station{Goal: in.Goals[root]}
			if g.springs != nil {
				dst[chain].Body = g.springs.Bones[root].Body * in.Goals[root].Length
			}
		}
	}
	return finder.Find(timing.Period())
}

// stampOf returns the part of a pose that says where it came from: one more than the number of its
// motion, or 0 for none, and then the time.
func (l *layout) stampOf(pose anim.Pose) []float64 {
	return pose.Weights[l.firstProperty+len(l.properties)+1:][:2]
}

// stamp notes in a pose where it came from, so that a [Stepper] knows the cuts that a [Run] does.
func (m *Motion) stamp(pose anim.Pose, time float64) {
	stamp := m.program.layout.stampOf(pose)
	stamp[0], stamp[1] = float64(slices.Index(m.program.motions, m)+1), time
}

// playhead follows the stamps of live poses.
type playhead struct{ motion, time float64 }

// advance moves to a pose, and returns the continuity of that tick for a group. It is unknown unless
// the pose follows the last in one motion.
func (h *playhead) advance(p *Program, g *group, f *frame, pose anim.Pose) physics.Continuity {
	was, stamp := *h, p.layout.stampOf(pose)
	*h = playhead{stamp[0], stamp[1]}
	index, passed := int(h.motion)-1, h.time-was.time
	follows := h.motion == was.motion && math.Abs(passed-tickSeconds) < tickSeconds/2
	if !follows || index < 0 || index >= len(p.motions) {
		return physics.Unknown
	}
	return g.continuity(p.motions[index], f, h.time, passed)
}
