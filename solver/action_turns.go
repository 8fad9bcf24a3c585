package solver

import (
	"math"
	"slices"
	"sync"

	"sinew/solver/anim"
	"sinew/solver/rig"
)

// A rotation does not say how many whole turns led to it, and an evaluator has no memory. So the
// angle of each unwrapped driver is followed through each motion beforehand, and travels in the
// incoming pose, where it blends as any other value does.

// countTurnsOf gives a driver a place in the pose. Those that read alike share one.
func (b *binder) countTurnsOf(d *driver) {
	l := &b.program.layout
	if i := slices.IndexFunc(l.counted, func(other *driver) bool {
		same := *other
		same.turns = d.turns
		return same == *d
	}); i >= 0 {
		d.turns = l.counted[i].turns
		return
	}
	start := d.firstAngle(b.restFrame())
	d.turns, l.rest.Weights, l.counted = len(l.rest.Weights), append(l.rest.Weights, start), append(l.counted, d)
}

// middle returns the middle of the driver's range, in radians.
func (d *driver) middle(f *frame) float64 {
	return (f.number(d.low) + f.number(d.high)) / 2 * rig.Degree
}

// firstAngle reads an angle that has no past.
func (d *driver) firstAngle(f *frame) float64 {
	if math.Abs(f.number(d.high)-f.number(d.low)) >= 360 {
		return d.angleNear(f, 0)
	}
	return d.angleNear(f, d.middle(f))
}

// expected returns roughly where the angle is. It leans toward the range, so that there is room
// for whatever a constraint or a live drag adds to the counted angle.
func (d *driver) expected(f *frame) float64 {
	const lean = 135 * rig.Degree
	if d.turns < 0 {
		return 0
	}
	counted := f.pose.Weights[d.turns]
	return min(max(d.middle(f), counted-lean), counted+lean)
}

// countTurns makes each motion fill in the counted angles.
func (p *Program) countTurns() error {
	if len(p.layout.counted) == 0 {
		return nil
	}
	for _, m := range p.motions {
		newInner := m.newSampler
		angles := sync.OnceValue(func() []float64 { return p.followAngles(newInner(), m.Timing()) })
		m.newSampler = func() sampler { return &turnSampler{newInner(), m.Timing(), p.layout.counted, angles()} }
	}
	return nil
}

// followAngles returns each counted driver's angle at each tick.
func (p *Program) followAngles(source sampler, timing anim.Timing) []float64 {
	var wanted []int
	for _, d := range p.layout.counted {
		wanted = append(wanted, d.node, d.anchor)
	}
	f, plan := p.newFrame(), p.newPass(nil, wanted)
	var angles []float64
	for tick := range int(timing.Period()*TickRate) + 1 {
		source.sample(timing.Start+float64(tick)/TickRate, f.pose, plan.uses)
		p.skeleton.UpdateWorld(f.world, f.local, plan.finish)
		for _, d := range p.layout.counted {
			if tick == 0 {
				angles = append(angles, d.firstAngle(f))
			} else {
				angles = append(angles, d.angleNear(f, angles[len(angles)-len(p.layout.counted)]))
			}
		}
	}
	return angles
}

type turnSampler struct {
	inner   sampler
	timing  anim.Timing
	drivers []*driver
	angles  []float64
}

func (s *turnSampler) sample(time float64, dst anim.Pose, only subset) {
	s.inner.sample(time, dst, only)
	time, _ = s.timing.Wrap(time)
	tick := min(int(math.Round((time-s.timing.Start)*TickRate)), len(s.angles)/len(s.drivers)-1)
	for i, d := range s.drivers {
		dst.Weights[d.turns] = s.angles[tick*len(s.drivers)+i]
	}
}
