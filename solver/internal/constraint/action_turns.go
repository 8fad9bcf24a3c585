package constraint

import (
	"math"
	"slices"
	"sync"

	"sinew/solver/anim"
	"sinew/solver/internal/eval"
	"sinew/solver/rig"
)

// A rotation does not say how many whole turns led to it, and an evaluator has no memory. So the
// angle of each unwrapped driver is followed through each motion beforehand, and travels in the
// incoming pose, where it blends as any other value does.

// countedDrivers lists the drivers that have a channel, one for each.
func countedDrivers(g *eval.Graph) (drivers []*driver) {
	for _, op := range g.Operations {
		a, ok := op.Evaluator.(*action)
		if !ok || a.driver == nil || a.driver.turns == eval.NoChannel {
			continue
		}
		if !slices.ContainsFunc(drivers, func(d *driver) bool { return d.turns == a.driver.turns }) {
			drivers = append(drivers, a.driver)
		}
	}
	return drivers
}

// countTurnsOf gives a driver a channel. Those that read alike share one.
func (b *binder) countTurnsOf(d *driver) {
	for _, other := range countedDrivers(b.Graph) {
		same := *other
		same.turns = d.turns
		if same == *d {
			d.turns = other.turns
			return
		}
	}
	d.turns = b.Graph.Layout.Alloc(d.firstAngle(b.RestFrame()), eval.Unlayered)
}

// middle returns the middle of the driver's range, in radians.
func (d *driver) middle(f *eval.Frame) float64 {
	return (f.Number(d.low) + f.Number(d.high)) / 2 * rig.Degree
}

// firstAngle reads an angle that has no past.
func (d *driver) firstAngle(f *eval.Frame) float64 {
	if math.Abs(f.Number(d.high)-f.Number(d.low)) >= 360 {
		return d.angleNear(f, 0)
	}
	return d.angleNear(f, d.middle(f))
}

// expected returns roughly where the angle is. It leans toward the range, so that there is room
// for whatever a constraint or a live drag adds to the counted angle.
func (d *driver) expected(f *eval.Frame) float64 {
	const lean = 135 * rig.Degree
	if d.turns == eval.NoChannel {
		return 0
	}
	counted := f.Pose.Channels[d.turns]
	return min(max(d.middle(f), counted-lean), counted+lean)
}

// WithTurns returns a source that also fills in the counted angles, if the graph has any.
func WithTurns(g *eval.Graph, source eval.Source) eval.Source {
	drivers := countedDrivers(g)
	if len(drivers) == 0 {
		return source
	}
	return &turnSource{source, drivers, sync.OnceValue(func() []float64 {
		return followAngles(g, drivers, source.NewSampler(), source.Timing())
	})}
}

// followAngles returns each counted driver's angle at each tick.
func followAngles(g *eval.Graph, drivers []*driver, source eval.Sampler, timing anim.Timing) []float64 {
	var wanted []int
	for _, d := range drivers {
		wanted = append(wanted, d.node, d.anchor)
	}
	f, plan := g.NewFrame(), g.NewPass(nil, wanted)
	var angles []float64
	for tick := range int(timing.Period()*eval.TickRate) + 1 {
		source.Sample(timing.Start+float64(tick)/eval.TickRate, f.Pose, plan.Uses)
		g.Skeleton.UpdateWorld(f.World, f.Local, plan.Finish)
		for _, d := range drivers {
			if tick == 0 {
				angles = append(angles, d.firstAngle(f))
			} else {
				angles = append(angles, d.angleNear(f, angles[len(angles)-len(drivers)]))
			}
		}
	}
	return angles
}

type turnSource struct {
	eval.Source
	drivers []*driver
	angles  func() []float64
}

func (s *turnSource) NewSampler() eval.Sampler {
	return &turnSampler{s.Source.NewSampler(), s.Timing(), s.drivers, s.angles()}
}

type turnSampler struct {
	eval.Sampler
	timing  anim.Timing
	drivers []*driver
	angles  []float64
}

func (s *turnSampler) Sample(time float64, dst anim.Pose, only eval.Subset) {
	s.Sampler.Sample(time, dst, only)
	time, _ = s.timing.Wrap(time)
	tick := min(int(math.Round((time-s.timing.Start)*eval.TickRate)), len(s.angles)/len(s.drivers)-1)
	for i, d := range s.drivers {
		dst.Channels[d.turns] = s.angles[tick*len(s.drivers)+i]
	}
}
