package plant

import (
	"context"
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/internal/eval"
	"sinew/solver/internal/footing"
)

// warmUpTicks is how long a loop is planted for before the pass that is kept.
const warmUpTicks = 2 * eval.TickRate

// planter feeds poses to a stance.
type planter struct {
	*footing.Stance
	planting *Stage
	frame    *eval.Frame
	input    footing.Input
}

func (e *Stage) newPlanter(tick float64) *planter {
	pl := &planter{Stance: footing.NewStance(e.ground, len(e.legs), tick), planting: e, frame: e.graph.NewFrame()}
	for _, leg := range e.legs {
		pl.input.Limbs = append(pl.input.Limbs, footing.Limb{Grip: make([]anim.Vec3, 0, len(leg.grip))})
	}
	return pl
}

// capture describes the incoming pose in the planter's frame, once the stacks before planting have had it.
func (pl *planter) capture() *footing.Input {
	e, f, in := pl.planting, pl.frame, &pl.input
	for i := range e.pass.Steps {
		e.pass.Prepare(f, &e.pass.Steps[i])
		e.pass.Steps[i].Op.Run(f)
	}
	e.skeleton.UpdateWorld(f.World, f.Local, e.pass.Finish)
	for i, leg := range e.legs {
		leg.capture(f, &in.Limbs[i])
	}
	in.Pivot = in.Limbs[0].Hip
	if e.body >= 0 {
		in.Pivot = f.World[e.body].T
	}
	in.Floor, in.Belt = f.Pose.Channels[eval.FloorHeight], beltOf(f.Pose)
	return in
}

// sample is capture for a tick of a run. In a loop it may lie outside the first pass.
func (pl *planter) sample(r *eval.Timeline, source eval.Sampler, tick int) *footing.Input {
	source.Sample(r.Timing.Start+float64(tick)*r.Clock.Tick, pl.frame.Pose, pl.planting.pass.Uses)
	return pl.capture()
}

// record plants one pass of a run, and writes the corrections at each of its ticks.
func (pl *planter) record(ctx context.Context, r *eval.Timeline, source eval.Sampler, pass int,
	dst []footing.Correction) error {
	first, start := pass*r.Ticks, 0
	if r.Timing.Loop != anim.OneShot {
		start = -warmUpTicks
	}
	pl.Settle(pl.sample(r, source, first+start))
	for tick := start; tick <= r.Ticks; tick++ {
		if tick > start {
			pl.Step(pl.sample(r, source, first+tick))
		}
		if tick >= 0 {
			copy(dst[tick*len(pl.Corrections):], pl.Corrections)
		}
		if err := ctx.Err(); err != nil { // at every tick, since one may hold many long IK chains
			return err
		}
	}
	return nil
}

// recording is planting's results over a motion.
type recording struct {
	planting    *Stage
	timeline    *eval.Timeline
	corrections []footing.Correction // every tick of the first pass; recordings may share them
	// travels is set for a loop with root motion, whose every pass meets other ground.
	travels bool
}

// Solve plants a motion's first pass, unless the previous recording has.
func (e *Stage) Solve(ctx context.Context, j *eval.Job) (eval.Recording, bool, error) {
	line := j.Timeline
	r := &recording{planting: e, timeline: line}
	if previous, ok := j.Previous.(*recording); ok && e.plantsAs(previous.planting) {
		r.corrections, r.travels = previous.corrections, previous.travels
		return r, true, nil
	}
	pl, source := e.newPlanter(line.Clock.Tick), line.Source.NewSampler()
	r.corrections = make([]footing.Correction, (line.Ticks+1)*len(pl.Corrections))
	if err := pl.record(ctx, line, source, 0, r.corrections); err != nil || line.Timing.Loop == anim.OneShot {
		return r, false, err
	}
	end := slices.Clone(pl.input.Limbs)
	returned := func(a, b footing.Limb) bool { return a.Hip.Dist(b.Hip) <= a.Length/50 }
	r.travels = !slices.EqualFunc(pl.sample(line, source, 0).Limbs, end, returned)
	if !r.travels {
		r.closeLoop(len(pl.Corrections))
	}
	return r, false, nil
}

// closeLoop spreads out what a foot that is never lifted has crept.
func (r *recording) closeLoop(width int) {
	ticks := r.timeline.Ticks
	for i := range width {
		gap := r.corrections[i].Plus(r.corrections[ticks*width+i], -1)
		for tick := range ticks + 1 {
			c := &r.corrections[tick*width+i]
			*c = c.Plus(gap, float64(tick)/float64(ticks))
		}
	}
}

// plantsAs reports whether another compile has the same plants, after the same operations.
func (e *Stage) plantsAs(other *Stage) bool {
	upTo := func(e *Stage) []*eval.Operation { return e.graph.Operations[:e.legs[len(e.legs)-1].op.Rank+1] }
	return slices.EqualFunc(upTo(e), upTo(other), func(a, b *eval.Operation) bool {
		return a.Owner == b.Owner && a.Same(b)
	})
}

// reader also plants the passes of a travelling loop that the recording does not hold. It keeps an odd and an
// even one, so that looking across a seam plants nothing twice.
type reader struct {
	*recording
	planter *planter
	sampler eval.Sampler
	numbers [2]int
	later   [2][]footing.Correction
}

func (r *recording) NewReader() eval.Reader {
	rd := &reader{recording: r}
	if r.travels {
		rd.planter, rd.sampler = r.planting.newPlanter(r.timeline.Clock.Tick), r.timeline.Source.NewSampler()
		rd.later = [2][]footing.Correction{slices.Clone(r.corrections), slices.Clone(r.corrections)}
	}
	return rd
}

func (rd *reader) LoadTick(f *eval.Frame, tick int) {
	copy(f.Corrections, rd.corrections[tick*len(f.Corrections):])
}

func (rd *reader) Load(f *eval.Frame, pass int, position float64) {
	all, last := rd.corrections, rd.timeline.Ticks
	if rd.travels && pass != 0 {
		all = rd.later[pass&1]
		if rd.numbers[pass&1] != pass {
			rd.numbers[pass&1] = pass
			// only a context can fail it
			_ = rd.planter.record(context.Background(), rd.timeline, rd.sampler, pass, all)
		}
	}
	tick, width := max(min(int(math.Floor(position)), last-1), 0), len(f.Corrections)
	loadBetween(f, all[tick*width:], all[min(tick+1, last)*width:], position-float64(tick))
}

func loadBetween(f *eval.Frame, from, to []footing.Correction, fraction float64) {
	for i := range f.Corrections {
		f.Corrections[i] = from[i].Lerp(to[i], fraction)
	}
}

type live struct {
	planter *planter
	before  []footing.Correction // at the tick before the last
}

// NewLive returns planting's live state. It is the first stage, so nothing is upstream.
func (e *Stage) NewLive([]eval.Live) eval.Live {
	pl := e.newPlanter(eval.TickSeconds)
	return &live{pl, slices.Clone(pl.Corrections)}
}

func (l *live) Reset(t eval.Tick) {
	l.planter.frame.Pose.Set(t.Pose)
	l.planter.Settle(l.planter.capture())
	copy(l.before, l.planter.Corrections)
}

func (l *live) Step(t eval.Tick) {
	copy(l.before, l.planter.Corrections)
	l.planter.frame.Pose.Set(t.Pose)
	l.planter.Step(l.planter.capture())
}

func (l *live) Load(f *eval.Frame, fraction float64) {
	if fraction == 1 { // to the last bit, as a recording gives them to the springs
		copy(f.Corrections, l.planter.Corrections)
	} else {
		loadBetween(f, l.before, l.planter.Corrections, fraction)
	}
}

func (l *live) CopyFrom(other eval.Live) {
	from := other.(*live)
	l.planter.Set(from.planter.Stance)
	copy(l.before, from.before)
}
