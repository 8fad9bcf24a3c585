package solver

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"sinew/solver/internal/drive"
	"sinew/solver/internal/eval"
	"sinew/solver/rig"
)

// TickRate is how many times a second springs are stepped. A loop's rate is adjusted a little, so
// that its period is a whole number of ticks.
const TickRate = eval.TickRate

// Run is a motion with its springs solved.
type Run struct {
	program    *Program
	motion     *Motion
	timeline   *eval.Timeline
	recordings []eval.Recording // by stage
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
	r := &Run{program: p, motion: m, timeline: eval.NewTimeline(m.source)}
	if take, ok := m.origin.(*drive.Take); ok {
		r.timeline.Plays = take.Plays
	}
	if !r.hasSameSource(previous) {
		previous = nil
	}
	if err := r.solveNeighbors(ctx, previous); err != nil {
		return nil, err
	}
	if previous != nil && len(previous.recordings) != len(p.stages) {
		previous = nil
	}
	for i, s := range p.stages {
		recorded, unchanged, err := s.Solve(ctx, &eval.Job{
			Timeline: r.timeline, Upstream: r.recordings, Previous: previous.recording(i),
			From: r.from.recording(i), Into: r.into.recording(i), Rests: r.rests,
		})
		if err != nil {
			return nil, err
		}
		r.recordings = append(r.recordings, recorded)
		if !unchanged { // the later stages have other inputs
			previous = nil
		}
	}
	return r, nil
}

// recording returns a stage's recording, or nil if there is no run.
func (r *Run) recording(stage int) eval.Recording {
	if r == nil {
		return nil
	}
	return r.recordings[stage]
}

func (r *Run) solveNeighbors(ctx context.Context, previous *Run) (err error) {
	if r.program.graph.Slots == 0 {
		return nil
	}
	previous = cmp.Or(previous, &Run{})
	t := r.motion.Transitions()
	r.rests = t.Rests
	r.from, err = t.From.SharedRun(ctx, previous.from)
	if err != nil {
		return err
	}
	r.into, err = t.Into.SharedRun(ctx, previous.into)
	return err
}

// hasSameSource reports whether another run's motion gives the same incoming poses, on the same skeleton.
func (r *Run) hasSameSource(other *Run) bool {
	if other == nil || other.program.library != r.program.library ||
		other.timeline.Timing != r.timeline.Timing || other.program.ground != r.program.ground {
		return false
	}
	a, b := r.motion, other.motion
	return a.Label == b.Label && a.Clip == b.Clip && rig.Same(a.asMix().Settings, b.asMix().Settings) &&
		withoutStacks(r.program.graph.Rig).Equal(withoutStacks(other.program.graph.Rig))
}

// withoutStacks leaves out what the stages compare for themselves. Any other edit solves everything again.
func withoutStacks(r *rig.Rig) *rig.Rig {
	rest := *r
	rest.Stacks, rest.Colliders, rest.Links = nil, nil, nil
	return &rest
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

// Program returns the program that was run.
func (r *Run) Program() *Program { return r.program }

// Motion returns the motion that was solved.
func (r *Run) Motion() *Motion { return r.motion }
