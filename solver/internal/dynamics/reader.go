package dynamics

import (
	"sinew/solver/internal/eval"
	"sinew/solver/internal/physics"
)

// reader gets inputs and deflections out of a run. For a long run it steps again from the nearest
// checkpoint, which gives the very same numbers.
type reader struct {
	run    *Recording
	groups []groupReader
	// sampler and upstream are made at the first capture.
	sampler  eval.Sampler
	upstream []eval.Reader
	// frames has one for each level of group, since capturing one may step those upstream.
	frames []*eval.Frame
	// into reads the run that this one ends as, once that is needed.
	into *reader
	pace pace
}

// groupReader is a reader's working memory for one group.
type groupReader struct {
	input *physics.Input
	// block holds the deflections from the tick first to the next checkpoint.
	block     []physics.Deflection
	first     int
	simulator physics.Simulator
}

func newReader(r *Recording) *reader {
	rd := &reader{run: r, groups: make([]groupReader, len(r.dynamics.groups))}
	if !r.isLong() {
		return rd
	}
	for i, g := range r.dynamics.groups {
		rd.groups[i] = groupReader{
			input: &g.newInputs(1, r.dynamics.graph.Layout.PropertyCount())[0],
			block: make([]physics.Deflection, (blockTicks+1)*len(g.members)), first: -2 * blockTicks,
			simulator: g.newSimulator(r.Clock),
		}
	}
	return rd
}

func (rd *reader) LoadTick(f *eval.Frame, tick int) {
	for i, g := range rd.run.dynamics.groups {
		copy(g.deflections(f), rd.deflections(i, tick))
	}
}

func (rd *reader) Load(f *eval.Frame, _ int, position float64) {
	for i, g := range rd.run.dynamics.groups {
		rd.between(i, position, g.deflections(f))
	}
}

// capture works out a group's input at a tick.
func (rd *reader) capture(index, tick int, in *physics.Input) {
	d := rd.run.dynamics
	if rd.sampler == nil {
		rd.sampler, rd.upstream = rd.run.Source.NewSampler(), eval.NewReaders(rd.run.upstream)
	}
	g := d.groups[index]
	for len(rd.frames) <= g.level {
		rd.frames = append(rd.frames, d.graph.NewFrame())
	}
	f := rd.frames[g.level]
	for _, upstream := range g.upstream {
		copy(d.groups[upstream].deflections(f), rd.deflections(upstream, tick))
	}
	for _, stage := range rd.upstream {
		stage.LoadTick(f, tick)
	}
	in.Time = float64(tick) * rd.run.Clock.Tick
	rd.sampler.Sample(rd.run.Timing.Start+in.Time, f.Pose, g.pass.Uses)
	g.capture(f, in)
	if g.cloth != nil {
		in.GroundVelocity = rd.pace.velocity(d, rd.run.Source, rd.run.Timing.Start+in.Time)
	}
	if rd.run.Plays != nil {
		in.Continuity = d.drivenContinuity(g, rd.run.Plays(in.Time), f)
	} else {
		in.Continuity = d.continuity(g, rd.run.Source, f, rd.run.Timing.Start+in.Time, rd.run.Clock.Tick)
	}
}

// input is capture for a long run, into a buffer that the next call overwrites.
func (rd *reader) input(index, tick int) *physics.Input {
	in := rd.groups[index].input
	rd.capture(index, tick, in)
	return in
}

// deflections returns a group's result at a tick. For a long run the next call may overwrite it.
func (rd *reader) deflections(index, tick int) []physics.Deflection {
	t, bones := rd.run.caches[index], len(rd.run.dynamics.groups[index].members)
	t.solved.await(tick)
	if first := rd.run.Ticks + 1 - len(t.ending)/bones; tick >= first {
		return t.ending[(tick-first)*bones:][:bones]
	}
	return rd.simulated(index, tick)
}

// between writes a group's result at a position that is counted in ticks.
func (rd *reader) between(index int, position float64, dst []physics.Deflection) {
	tick := max(min(int(position), rd.run.Ticks-1), 0)
	copy(dst, rd.deflections(index, tick))
	if rd.run.Ticks == 0 {
		return
	}
	for bone, next := range rd.deflections(index, tick+1) {
		dst[bone] = dst[bone].Lerp(next, position-float64(tick))
	}
}

// simulated is deflections without the track's ending.
func (rd *reader) simulated(index, tick int) []physics.Deflection {
	t, bones := rd.run.caches[index], len(rd.run.dynamics.groups[index].members)
	if !rd.run.isLong() {
		return t.deflections[tick*bones:][:bones]
	}
	own := &rd.groups[index]
	if tick < own.first || tick > own.first+blockTicks {
		own.first = tick / blockTicks * blockTicks
		own.simulator.Set(t.checkpoints[tick/blockTicks])
		copy(own.block, own.simulator.Deflections())
		for i := 1; i <= min(blockTicks, rd.run.Ticks-own.first); i++ {
			own.simulator.Step(rd.input(index, own.first+i))
			copy(own.block[i*bones:], own.simulator.Deflections())
		}
	}
	return own.block[(tick-own.first)*bones:][:bones]
}
