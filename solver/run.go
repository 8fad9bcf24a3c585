package solver

import (
	"cmp"
	"context"
	"errors"
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"sinew/solver/anim"
	"sinew/solver/internal/physics"
	"sinew/solver/parallel"
)

// TickRate is how many times a second springs are stepped. A loop's rate is adjusted a little, so
// that its period is a whole number of ticks.
const TickRate = 120

const tickSeconds = 1.0 / TickRate

// Run is a motion with its springs solved.
type Run struct {
	program *Program
	motion  *Motion
	timing  anim.Timing
	clock   physics.Clock
	ticks   int         // there is a state at each tick from 0 to this
	tracks  []*track    // by group
	planted *plantTrack // nil if the rig plants nothing
	// This run starts from the end of from, and ends as into does. Either may be nil.
	from, into *Run
	rests      bool
}

// Solve steps the springs over one of the program's motions: a loop until it repeats, anything
// else once, between its [Transitions]. Previous may be nil. If it is a run
// from before an edit, whatever the edit did not affect is reused; the result is the same.
func (p *Program) Solve(ctx context.Context, m *Motion, previous *Run) (*Run, error) {
	if m.program != p {
		return nil, errors.New("solver: the motion belongs to another program")
	}
	r := &Run{program: p, motion: m, timing: m.Timing(), clock: physics.Clock{Tick: tickSeconds}}
	period := r.timing.Period()
	r.ticks = int(math.Ceil(period*TickRate - 1e-3))
	if r.timing.Loop != anim.OneShot {
		r.ticks = max(1, int(math.Round(period*TickRate)))
		r.clock = physics.Clock{Tick: period / float64(r.ticks), Period: period}
	}
	if !r.hasSameSource(previous) {
		previous = nil
	}
	if err := r.solveNeighbours(ctx, previous); err != nil {
		return nil, err
	}
	if err := r.solvePlanting(ctx, previous); err != nil {
		return nil, err
	}
	if previous != nil && previous.planted != r.planted { // every limb has a say in where the body goes
		previous = nil
	}
	if err := r.solveGroups(ctx, previous); err != nil {
		return nil, err
	}
	return r, nil
}

func (r *Run) solveNeighbours(ctx context.Context, previous *Run) (err error) {
	if len(r.program.groups) == 0 {
		return nil
	}
	previous = cmp.Or(previous, &Run{})
	t := r.motion.Transitions()
	r.rests = t.Rests
	if r.from, err = t.From.SharedRun(ctx, previous.from); err != nil {
		return err
	}
	r.into, err = t.Into.SharedRun(ctx, previous.into)
	return err
}

// sharedRun is a motion's run, kept because other motions start from it or end in it.
type sharedRun struct {
	mutex sync.Mutex
	run   *Run
}

// SharedRun is [Program.Solve] for one of a motion's [Transitions]: it is solved once, for all that
// ask. A nil motion gives a nil run.
func (m *Motion) SharedRun(ctx context.Context, previous *Run) (run *Run, err error) {
	if m == nil {
		return nil, nil
	}
	m.shared.mutex.Lock()
	defer m.shared.mutex.Unlock()
	if m.shared.run == nil {
		m.shared.run, err = m.program.Solve(ctx, m, previous)
	}
	return m.shared.run, err
}

// workerSteps is the steps of single bones that are worth another goroutine: about a millisecond's.
const workerSteps = 4000

// solveGroups makes every track. Groups of one level do not depend on each other, and share the cores.
func (r *Run) solveGroups(ctx context.Context, previous *Run) error {
	p := r.program
	r.tracks = make([]*track, len(p.groups))
	readers := make([]*reader, min(runtime.GOMAXPROCS(0), 1+r.ticks*p.slots/workerSteps))
	for _, level := range p.levels {
		var taken atomic.Int64
		work := func(worker int) (err error) {
			if readers[worker] == nil {
				readers[worker] = newReader(r)
			}
			for i := int(taken.Add(1)) - 1; i < len(level) && err == nil; i = int(taken.Add(1)) - 1 {
				r.tracks[level[i]], err = r.solveGroup(ctx, level[i], readers[worker], previous)
			}
			return err
		}
		var others parallel.Group
		for worker := 1; worker < min(len(readers), len(level)); worker++ {
			others.Go(func() error { return work(worker) })
		}
		if err := cmp.Or(work(0), others.Wait()); err != nil {
			return err
		}
	}
	return nil
}

// Program returns the program that was run.
func (r *Run) Program() *Program { return r.program }

// Motion returns the motion that was solved.
func (r *Run) Motion() *Motion { return r.motion }

// Seam is how well a loop's springs repeat.
type Seam struct {
	// Angle is the largest difference, in radians, between a bone's state at the start of the
	// last pass and at its end. Node is the first bone of that chain, or -1 if nothing is sprung.
	Angle float64
	Node  int
	// Passes is how many times the slowest chain went round.
	Passes int
	// Converged is false if a chain never came to repeat. Its last two passes are then
	// crossfaded, so that the loop still closes.
	Converged bool
}

// Seam reports how well the springs repeat. A one-shot has none: it is converged, in one pass.
func (r *Run) Seam() Seam {
	seam := Seam{Node: -1, Converged: true}
	for i, t := range r.tracks {
		if seam.Node < 0 || t.gap > seam.Angle {
			seam.Angle, seam.Node = t.gap, r.program.groups[i].members[0].node
		}
		seam.Passes = max(seam.Passes, t.passes)
	}
	seam.Converged = seam.Angle <= closeEnough
	return seam
}
