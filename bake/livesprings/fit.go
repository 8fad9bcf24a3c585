package livesprings

import (
	"context"
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/parallel"
	"sinew/solver/rig"
	"sinew/solver/vrm/springbone"
)

const (
	// The fit looks at about fitFrames of the clips, and at leastFrames of each.
	fitFrames, leastFrames = 2400, 60
	// fitRunUp is the frames of a loop that are played before it is judged.
	fitRunUp = 30
	// trialWeight is what a frame of the trial counts for, against one of a clip.
	trialWeight = 0.5
	// A gap of more than glaring, as a share of the chain's length, counts by its fourth power.
	glaring = 0.1
	// mostKnots is how many places along a chain have numbers of their own.
	mostKnots = 4
)

// sample is a take that is held in memory, and what its frames count for.
type sample struct {
	take
	weight float64
}

// record samples the start of a clip, up to some frames. Each frame keeps only the colliders that lie near each chain.
func (l *layout) record(clip *Clip, frames int, weight float64) sample {
	t := l.newSampler(clip).take()
	if t.frames > frames {
		t.frames, t.wrap = frames, nil
	}
	moments := make([]moment, t.frames+1)
	for frame := range moments {
		m, kept := t.at(frame), &moments[frame]
		kept.Bones, kept.tails, kept.centers = slices.Clone(m.Bones), slices.Clone(m.tails), slices.Clone(m.centers)
		kept.Shapes, kept.Colliders = slices.Clone(m.Shapes), make([][]int, len(l.chains))
		for i := range l.chains {
			kept.Colliders[i] = l.collidersNear(&l.chains[i], m)
		}
	}
	t.at = func(frame int) *moment { return &moments[frame] }
	return sample{t, weight}
}

// collidersNear lists those of a chain's colliders that it could touch, if the runtime has it near where Sinew does.
func (l *layout) collidersNear(c *chain, m *moment) (near []int) {
	const margin = 0.25 // of its length
	for _, collider := range c.colliders {
		if slices.ContainsFunc(c.joints, func(joint int) bool {
			return m.Shapes[collider].Clearance(m.tails[joint]) < margin*c.length+l.runtime[joint].HitRadius
		}) {
			near = append(near, collider)
		}
	}
	return near
}

// dropUnreachable takes from the fitted chains the colliders that are out of their reach in every sample.
func (l *layout) dropUnreachable(samples []sample) {
	const reach = 1.25 // of its length
	for i := range l.chains {
		c := &l.chains[i]
		c.colliders = slices.DeleteFunc(c.colliders, func(collider int) bool {
			for _, s := range samples {
				for frame := range s.frames + 1 {
					if m := s.at(frame); m.Shapes[collider].Clearance(m.Bones[c.joints[0]].Head) < reach*c.length {
						return false
					}
				}
			}
			return !c.exact && !l.colliders[collider].Plane
		})
	}
}

// fit finds the numbers of the chains that the rig has none for.
func (l *layout) fit(ctx context.Context, clips []Clip, trial *Clip, done func(share float64)) error {
	samples := []sample{l.record(trial, math.MaxInt, trialWeight)}
	for i := range clips {
		s := l.record(&clips[i], max(fitFrames/len(clips), leastFrames), 1)
		samples = append(samples, s)
		// The runtime drags against the world, so numbers that suit a run in place may stream when a game moves it.
		if s.pace != (anim.Vec3{}) {
			s.travelling = true
			samples = append(samples, s)
		}
	}
	l.dropUnreachable(samples)
	// A chain is fitted once those that it hangs from are.
	for depth, more := 0, true; more; depth++ {
		known := slices.Clone(l.runtime)
		var ready []int
		more = false
		for i := range l.chains {
			lineage := l.lineage(known, i)
			more = more || len(lineage) > depth+1
			if len(lineage) == depth+1 {
				ready = append(ready, i)
			}
		}
		err := parallel.Each(ctx, len(ready), func(ctx context.Context, i int) error {
			defer done(1 / float64(len(l.chains)))
			if l.chains[ready[i]].exact {
				return nil
			}
			return l.newFitter(known, l.lineage(known, ready[i]), samples).run(ctx)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// lineage lists the chains that one hangs from, from the top down, and then that one.
func (l *layout) lineage(joints []springbone.Joint, chain int) []int {
	if parent := joints[l.chains[chain].joints[0]].Parent; parent >= 0 {
		return append(l.lineage(joints, joints[parent].Spring), chain)
	}
	return []int{chain}
}

// knot is the numbers at one place along a chain, on scales where a step of 1 is a clear change in any of them.
type knot [4]float64

const (
	// stiffness is the logarithm of how far a frame draws the tail, as a share of the bone's length.
	stiffness = iota
	// drag is a logarithm too.
	drag
	// gravity is 4 times the root of its ratio to the stiffness, which is what sets the sag.
	gravity
	// thickness is the logarithm of the hit radius, as a multiple of the rig's.
	thickness
)

var lowest, highest = knot{-8, -7, -4, -3}, knot{5, 0, 12, 3}

// fitter searches for one chain's numbers.
type fitter struct {
	*layout
	chain   *chain
	lineage []int
	samples []sample
	player  *springbone.Runtime
	// given has the joints as the rig describes them.
	given []springbone.Joint
	best  []knot
	least float64
}

func (l *layout) newFitter(known []springbone.Joint, lineage []int, samples []sample) *fitter {
	f := &fitter{
		layout: l, chain: &l.chains[lineage[len(lineage)-1]], lineage: lineage, samples: samples, given: known,
		player: springbone.New(slices.Clone(known)), least: math.Inf(1),
	}
	var joints []int
	for _, c := range lineage {
		joints = append(joints, l.chains[c].joints...)
	}
	f.player.Only(joints)
	return f
}

// run tries a coarse grid, improves the best as one set of numbers, and then lets those vary along the chain.
func (f *fitter) run(ctx context.Context) error {
	for _, k := range []float64{1, -1, -3, -5} {
		for _, d := range []float64{-0.5, -2, -4} {
			f.try([]knot{{stiffness: k, drag: d}})
		}
	}
	f.descend(ctx, 2, 0.25)
	if knots := min(len(f.chain.joints), mostKnots); knots > 1 && !f.legacy {
		f.best = slices.Repeat(f.best, knots)
		f.descend(ctx, 1, 0.25)
	}
	f.tune(f.best)
	for _, joint := range f.chain.joints {
		f.runtime[joint].Settings = f.player.Joints[joint].Settings
	}
	return ctx.Err()
}

// descend is a compass search, with steps that halve from the first to the last.
func (f *fitter) descend(ctx context.Context, first, last float64) {
	const mostRounds = 4
	// Stiffness and drag together set the lag, so the cost has a valley along which both change.
	directions := []knot{{stiffness: 1}, {drag: 1}, {stiffness: 1, drag: 1}, {gravity: 1}}
	if len(f.chain.colliders) > 0 {
		directions = append(directions, knot{thickness: 1})
	}
	for step := first; step >= last; step /= 2 {
		for round, improved := 0, true; improved && round < mostRounds && ctx.Err() == nil; round++ {
			improved = false
			for at := range f.best {
				for _, direction := range directions {
					improved = f.move(at, direction, step) || f.move(at, direction, -step) || improved
				}
			}
		}
	}
}

// move tries a step from the best so far.
func (f *fitter) move(at int, direction knot, step float64) bool {
	knots := slices.Clone(f.best)
	for i := range direction {
		knots[at][i] = min(max(knots[at][i]+step*direction[i], lowest[i]), highest[i])
	}
	return knots[at] != f.best[at] && f.try(knots)
}

// try keeps some numbers if they are clearly the best so far.
func (f *fitter) try(knots []knot) bool {
	const clearly = 0.995
	f.tune(knots)
	cost, limit := 0.0, clearly*f.least
	for i := 0; i < len(f.samples) && cost < limit; i++ {
		s := &f.samples[i]
		s.play(f.player, f.layout, f.lineage, fitRunUp, func(_ int, m *moment) bool {
			cost += s.weight * f.cost(m)
			return cost < limit
		})
	}
	if f.best != nil && !(cost < limit) {
		return false
	}
	f.best, f.least = knots, cost
	return true
}

func (f *fitter) cost(m *moment) (sum float64) {
	for _, joint := range f.chain.joints {
		gap := f.player.Poses[joint].Tail.Sub(m.tails[joint])
		square := gap.Dot(gap) / (f.chain.length * f.chain.length)
		sum += square * (1 + square/(glaring*glaring))
	}
	return sum
}

// tune gives each joint the numbers at its place between the knots. In VRM 0.x all have the same.
func (f *fitter) tune(knots []knot) {
	length, radius, clearance := 0.0, 0.0, math.Inf(1)
	for _, index := range f.chain.joints {
		length += f.joints[index].length / float64(len(f.chain.joints))
		radius, clearance = max(radius, f.given[index].HitRadius), min(clearance, f.joints[index].clearance)
	}
	for i, index := range f.chain.joints {
		if !f.legacy {
			length, radius, clearance = f.joints[index].length, f.given[index].HitRadius, f.joints[index].clearance
		}
		k := between(knots, f.chain.along[i])
		speed := math.Exp2(k[stiffness]) * length * springbone.FrameRate
		f.player.Joints[index].Settings = springbone.Settings{
			Stiffness: tidy(speed), Drag: tidy(math.Exp2(k[drag])),
			Gravity:   anim.Vec3{Y: tidy(-speed * k[gravity] * math.Abs(k[gravity]) / 16)},
			HitRadius: tidy(min(radius*math.Exp2(k[thickness]), 0.99*clearance)),
		}
	}
}

// between interpolates knots that are spread evenly from 0 to 1.
func between(knots []knot, along float64) (k knot) {
	whole, share := math.Modf(along * float64(len(knots)-1))
	from, to := knots[int(whole)], knots[min(int(whole)+1, len(knots)-1)]
	for i := range k {
		k[i] = from[i] + (to[i]-from[i])*share
	}
	return k
}

// tidy rounds to the figures that someone would type into an engine.
func tidy(value float64) float64 { return rig.Round(value, rig.Decimals(3, math.Abs(value))) }
