package check

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"sinew/solver"
	"sinew/solver/parallel"
	"sinew/solver/rig"
)

// examination is a check that is under way. Its motions are played as they are asked for.
type examination struct {
	*subject
	checked *rig.Rig // before any cycle was muted
	options Options
	motions []*solver.Motion
	inRig   []Finding
	// inMotion has an entry for each motion that has been played, by its label.
	inMotion map[string][]Finding
}

// examine compiles a rig, and applies the rules that need no motion.
func examine(model *solver.Program, r *rig.Rig, options Options, known *studies) (*examination, error) {
	p, cycles, err := compileAroundCycles(model, r)
	if err != nil {
		return nil, err
	}
	options.Previous, options.Progress = nil, nil
	e := &examination{
		subject: newSubject(p, known), checked: r, options: options, inRig: cycles, inMotion: map[string][]Finding{},
	}
	e.hinges = options.Hinges
	e.motions, err = e.choose(options.Clips)
	if err != nil {
		return nil, err
	}
	for _, rule := range rigRules {
		e.inRig = append(e.inRig, rule(e.subject)...)
	}
	return e, nil
}

// choose returns the motions with some names, each once; or else all that are played, or the rest pose.
func (s *subject) choose(names []string) ([]*solver.Motion, error) {
	motions, err := s.program.FindMotions(names)
	if err != nil {
		return nil, err
	}
	s.asked = motions
	if len(motions) == 0 {
		motions = slices.DeleteFunc(s.program.Played(), (*solver.Motion).PreviewOnly)
	}
	if len(motions) == 0 {
		motions = append(motions, s.program.Rest())
	}
	return motions, nil
}

// play checks those of some motions that have not been played. Each reuses what it can of its entry in runs, and
// replaces that. Found hears of one motion at a time, and its error stops the rest.
func (e *examination) play(
	ctx context.Context, motions []*solver.Motion, runs map[string]*solver.Run, found func([]Finding) error,
) error {
	var lock sync.Mutex
	return parallel.Each(ctx, len(motions), func(ctx context.Context, i int) error {
		m := motions[i]
		lock.Lock()
		_, played := e.inMotion[m.Label]
		earlier := runs[m.Label]
		lock.Unlock()
		if played {
			return nil
		}
		run, findings, err := e.checkMotion(ctx, m, earlier)
		if err != nil {
			return err
		}
		lock.Lock()
		defer lock.Unlock()
		runs[m.Label], e.inMotion[m.Label] = run, findings
		return found(findings)
	})
}

func (e *examination) checkMotion(
	ctx context.Context, m *solver.Motion, earlier *solver.Run,
) (*solver.Run, []Finding, error) {
	t, err := newMotionCheck(e.subject, m, e.options.FPS)
	if err != nil {
		return nil, nil, err
	}
	t.run, err = e.program.Solve(ctx, m, earlier)
	if err != nil {
		return nil, nil, err
	}
	if err := t.findHingesOutOfRange(ctx); err != nil {
		return nil, nil, err
	}
	findings, err := t.check(ctx)
	return t.run, findings, err
}

// report gathers the findings. A motion that has not been played keeps those that it had before an edit.
func (e *examination) report(runs map[string]*solver.Run, before []Finding) *Report {
	r := &Report{
		Findings: slices.Clone(e.inRig), rig: e.checked, program: e.program, options: e.options,
		runs: map[string]*solver.Run{}, studies: e.studies,
	}
	carried := map[string][]Finding{}
	for _, f := range before {
		carried[f.Clip] = append(carried[f.Clip], f)
	}
	for _, m := range e.motions {
		findings, played := e.inMotion[m.Label]
		if !played {
			findings, r.partial = carried[m.Label], true
		}
		r.Findings, r.runs[m.Label] = append(r.Findings, findings...), runs[m.Label]
	}
	slices.SortStableFunc(r.Findings, func(a, b Finding) int {
		return cmp.Compare(a.Severity.rank(), b.Severity.rank())
	})
	if e.motions[0] != e.program.Rest() {
		r.Clips = len(e.motions)
	}
	return r
}
