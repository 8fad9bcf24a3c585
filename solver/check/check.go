// Package check finds faults in a rig and in the motion that it makes, says what causes each, and
// finds edits that fix them.
//
// Each kind of finding is one file, which adds itself to rigRules or to motionRules.
package check

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"

	"sinew/solver"
	"sinew/solver/parallel"
	"sinew/solver/rig"
)

// Options says what to check. The zero value checks everything.
type Options struct {
	// Clips names the motions to check, as [solver.Program.FindMotion] takes them. Without any it
	// is all that are played.
	Clips []string
	// FPS is the rate that frames count at. 0 means the rig's export rate, or else each clip's own.
	FPS float64
	// Hinges are a spec's. Each is judged by its range alone, as the spec is.
	Hinges Hinges
	// Previous may be the report from before an edit. Springs that the edit left alone are not solved again.
	Previous *Report
	// Progress, if not nil, is told what share of the clips is done. Calls come from any goroutine, one at a time.
	Progress func(done float64)
}

// Report is what was found in one rig. It is read-only.
type Report struct {
	// Findings is in order of severity, and then with the rig's first and the clips' in their order.
	Findings []Finding
	// Clips is how many motions were checked. If there are none, the rest pose was.
	Clips int

	rig     *rig.Rig
	program *solver.Program
	options Options
	runs    map[string]*solver.Run
	// partial is set if some findings were carried over from before an edit.
	partial bool
}

// Check examines a rig. Model is any program for its model, such as the last that compiled. A
// cycle is a finding, but any other rig that does not compile is an error.
func Check(ctx context.Context, model *solver.Program, r *rig.Rig, options Options) (*Report, error) {
	p, cycles, err := compileAroundCycles(model, r)
	if err != nil {
		return nil, err
	}
	report := &Report{Findings: cycles, rig: r, program: p, options: options, runs: map[string]*solver.Run{}}
	report.options.Previous, report.options.Progress = nil, nil
	s := newSubject(p)
	s.hinges = options.Hinges
	motions, err := s.choose(options.Clips)
	if err != nil {
		return nil, err
	}
	for _, rule := range rigRules {
		report.Findings = append(report.Findings, rule(s)...)
	}
	if err := report.checkMotions(ctx, s, motions, options); err != nil {
		return nil, err
	}
	report.sortFindings()
	return report, nil
}

func (r *Report) sortFindings() {
	slices.SortStableFunc(r.Findings, func(a, b Finding) int {
		return cmp.Compare(a.Severity.rank(), b.Severity.rank())
	})
}

// Count returns how many findings have a severity.
func (r *Report) Count(severity Severity) int {
	count := 0
	for i := range r.Findings {
		if r.Findings[i].Severity == severity {
			count++
		}
	}
	return count
}

// Rig returns the rig that was checked.
func (r *Report) Rig() *rig.Rig { return r.rig }

// Program returns that rig compiled, with one constraint on each cycle muted.
func (r *Report) Program() *solver.Program { return r.program }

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

func (r *Report) checkMotions(ctx context.Context, s *subject, motions []*solver.Motion, options Options) error {
	var earlier map[string]*solver.Run
	if options.Previous != nil {
		earlier = options.Previous.runs
	}
	found := make([][]Finding, len(motions))
	var lock sync.Mutex
	group, ctx := parallel.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, m := range motions {
		group.Go(func() error {
			t, err := newMotionCheck(s, m, options.FPS)
			if err != nil {
				return err
			}
			if t.run, err = s.program.Solve(ctx, m, earlier[m.Label]); err != nil {
				return err
			}
			if err := t.findHingesOutOfRange(ctx); err != nil {
				return err
			}
			if found[i], err = t.check(ctx); err != nil {
				return err
			}
			lock.Lock()
			defer lock.Unlock()
			r.runs[m.Label] = t.run
			if options.Progress != nil {
				options.Progress(float64(len(r.runs)) / float64(len(motions)))
			}
			return nil
		})
	}
	err := group.Wait()
	r.Findings = append(r.Findings, slices.Concat(found...)...)
	if motions[0] != s.program.Rest() {
		r.Clips = len(motions)
	}
	return err
}
