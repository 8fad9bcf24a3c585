package dynamics

import (
	"sync"

	"sinew/solver/anim"
	"sinew/solver/internal/eval"
	"sinew/solver/internal/physics"
)

// cutCache holds a group's cuts in each motion that has been asked about.
type cutCache struct {
	lock     sync.Mutex
	bySource map[eval.Source]*physics.Cuts
}

// continuity says whether a group's chains move or jump in the tick that ends at a time on the motion's clock.
// It may overwrite f: a frame of its own would cost each chain as much as the whole skeleton.
func (d *Stage) continuity(g *group, m eval.Source, f *eval.Frame, time, tick float64) physics.Continuity {
	timing := m.Timing()
	middle, _ := timing.Wrap(time - tick/2)
	middle -= timing.Start
	return d.cutsIn(g, m, f).During(middle-tick/2, middle+tick/2)
}

// drivenContinuity is a cut where a clip that is playing has one. Steering may add others, so the rest is unknown.
func (d *Stage) drivenContinuity(g *group, plays eval.Plays, f *eval.Frame) physics.Continuity {
	for _, play := range plays {
		if play.Source != nil && d.continuity(g, play.Source, f, play.Time, play.Elapsed) == physics.Cut {
			return physics.Cut
		}
	}
	return physics.Unknown
}

func (d *Stage) cutsIn(g *group, m eval.Source, f *eval.Frame) *physics.Cuts {
	g.cuts.lock.Lock()
	defer g.cuts.lock.Unlock()
	if g.cuts.bySource == nil {
		g.cuts.bySource = map[eval.Source]*physics.Cuts{}
	}
	if g.cuts.bySource[m] == nil {
		g.cuts.bySource[m] = d.findCuts(g, m, f)
	}
	return g.cuts.bySource[m]
}

// findCuts goes by the motion and the constraints alone: springs and planting make no cuts.
func (d *Stage) findCuts(g *group, m eval.Source, f *eval.Frame) *physics.Cuts {
	clear(f.Corrections)
	clear(f.Drift)
	for _, upstream := range g.upstream {
		deflections := d.groups[upstream].deflections(f)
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
	timing, source := m.Timing(), m.NewSampler()
	in := &g.newInputs(1, d.graph.Layout.PropertyCount())[0]
	finder := physics.CutFinder{Chains: len(roots), Frame: 1 / timing.Rate, Tick: eval.TickSeconds}
	finder.Stations = func(time float64, dst []physics.Station) {
		if timing.Loop == anim.OneShot {
			time = min(max(time, 0), timing.Period())
		}
		source.Sample(timing.Start+time, f.Pose, g.pass.Uses)
		g.capture(f, in)
		for chain, root := range roots {
			dst[chain] = physics.Station{Goal: in.Goals[root]}
			if g.cloth != nil || g.members[0].tier.isVRM {
				dst[chain].Body = d.graph.Skeleton.Size()
			} else if g.springs != nil {
				dst[chain].Body = g.springs.Bones[root].Body * in.Goals[root].Length
			}
		}
	}
	return finder.Find(timing.Period())
}
