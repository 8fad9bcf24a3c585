package check

import (
	"context"
	"errors"
	"maps"
	"slices"

	"sinew/solver"
	"sinew/solver/rig"
)

// fixSearch tries the remedies of one report's findings. A remedy is tried first on its finding's own clip, where most
// fail, and is dropped at the first new fault.
type fixSearch struct {
	before *Report
	// ranks has the worst severity of each of its findings.
	ranks    map[identity]int
	hasCycle bool
	// Many findings propose the same remedy, and many remedies come to the same rig.
	byRemedy map[remedyKey]*trial
	byRig    map[string]*trial
	// runs has the latest trial's run of each clip, apart for the trials that change the colliders and so every spring.
	runs, refittedRuns map[string]*solver.Run
}

type remedyKey struct {
	stack, constraint, node int
	title, clip             string
}

// trial is an edited rig, as far as it has been checked.
type trial struct {
	*examination
	// worse is set once it has shown a new fault, and failed once it could not be solved.
	worse, failed bool
}

func newFixSearch(r *Report) *fixSearch {
	x := &fixSearch{
		before: r, ranks: map[identity]int{}, byRemedy: map[remedyKey]*trial{}, byRig: map[string]*trial{},
		runs: maps.Clone(r.runs), refittedRuns: maps.Clone(r.runs),
	}
	for _, f := range slices.Backward(r.Findings) { // the worst come first
		x.ranks[f.identity()], x.hasCycle = f.Severity.rank(), x.hasCycle || f.Code == cycleCode
	}
	return x
}

// firstFix returns the first of a finding's remedies that removes it and adds no other, or nil.
func (x *fixSearch) firstFix(ctx context.Context, f *Finding) (*Fix, *trial, error) {
	// Other edits start from the program, and would save a cycle's constraint as muted.
	if x.hasCycle && f.Code != cycleCode {
		return nil, nil, nil
	}
	for _, remedy := range f.remedies {
		t := x.trialOf(ctx, remedy, f)
		works := t != nil && x.fixes(ctx, t, f)
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		if works {
			return &Fix{remedy.title, t.checked}, t, nil
		}
	}
	return nil, nil, nil
}

// trialOf returns nil for an edit that does not apply, fails, or does not compile.
func (x *fixSearch) trialOf(ctx context.Context, remedy remedy, f *Finding) *trial {
	key := remedyKey{f.Stack, f.Constraint, f.Node, remedy.title, ""}
	if f.scope != everyClip {
		key.clip = f.Clip
	}
	t, tried := x.byRemedy[key]
	if tried {
		return t
	}
	edited, err := remedy.edit(ctx, x.before.program)
	if err == nil && edited != nil {
		t = x.trialOfRig(edited)
	}
	x.byRemedy[key] = t
	return t
}

func (x *fixSearch) trialOfRig(edited *rig.Rig) *trial {
	text := string(edited.Encode())
	if t, tried := x.byRig[text]; tried {
		return t
	}
	e, err := examine(x.before.program, edited, x.before.options, x.before.studies)
	if err != nil {
		return nil
	}
	x.byRig[text] = &trial{examination: e, worse: x.isWorse(e.inRig)}
	return x.byRig[text]
}

func (x *fixSearch) fixes(ctx context.Context, t *trial, f *Finding) bool {
	// A muted constraint had no findings, so those that it has once it runs are not the fix's doing.
	isHarmless := func() bool { return !t.failed && (!t.worse || f.Code == cycleCode) }
	play := func(motions []*solver.Motion) bool {
		if !isHarmless() {
			return false
		}
		err := t.play(ctx, motions, x.runsFor(t), func(found []Finding) error {
			t.worse = t.worse || x.isWorse(found)
			if !isHarmless() {
				return errWorse
			}
			return nil
		})
		t.failed = err != nil && !errors.Is(err, errWorse)
		return err == nil
	}
	own := slices.DeleteFunc(slices.Clone(t.motions), func(m *solver.Motion) bool { return m.Label != f.Clip })
	return !f.isAmong(t.inRig) && play(own) && !f.isAmong(t.inMotion[f.Clip]) && play(t.changedBy(f))
}

var errWorse = errors.New("the edit adds a fault")

func (x *fixSearch) runsFor(t *trial) map[string]*solver.Run {
	if len(t.rig.Colliders) != len(x.before.rig.Colliders) {
		return x.refittedRuns
	}
	return x.runs
}

// changedBy lists the motions that a finding's remedies can change, besides its own. So mending a library takes time
// in proportion to its size.
func (t *trial) changedBy(f *Finding) []*solver.Motion {
	if f.scope == everyClip || f.Clip == "" || len(t.rig.Mixes)+len(t.rig.Takes) > 0 { // which may play any clip
		return t.motions
	}
	if f.scope == ownClip {
		return nil
	}
	var follows func(m *solver.Motion) bool
	follows = func(m *solver.Motion) bool {
		return m != nil && (m.Label == f.Clip || follows(m.Transitions().From) || follows(m.Transitions().Into))
	}
	return slices.DeleteFunc(slices.Clone(t.motions), func(m *solver.Motion) bool {
		return !follows(m) && !follows(m.Transitions().Before) && !follows(m.Transitions().After)
	})
}

// isWorse reports whether there is an error or a warning that is new, or that was milder.
func (x *fixSearch) isWorse(found []Finding) bool {
	return slices.ContainsFunc(found, func(f Finding) bool {
		rank, had := x.ranks[f.identity()]
		return f.Severity != Note && (!had || f.Severity.rank() < rank)
	})
}

// isAmong reports whether a finding from before an edit is still there, and no milder.
func (f *Finding) isAmong(found []Finding) bool {
	return slices.ContainsFunc(found, func(other Finding) bool {
		return other.identity() == f.identity() && other.Severity.rank() <= f.Severity.rank()
	})
}
