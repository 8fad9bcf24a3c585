// Package check finds faults in a rig and in the motion that it makes, says what causes each, and
// finds edits that fix them.
//
// Each kind of finding is one file, which adds itself to rigRules or to motionRules.
package check

import (
	"context"
	"maps"

	"sinew/solver"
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
	studies *studies
	// partial is set if some findings were carried over from before an edit.
	partial bool
}

// Check examines a rig. Model is any program for its model, such as the last that compiled. A
// cycle is a finding, but any other rig that does not compile is an error.
func Check(ctx context.Context, model *solver.Program, r *rig.Rig, options Options) (*Report, error) {
	e, err := examine(model, r, options, &studies{})
	if err != nil {
		return nil, err
	}
	runs := map[string]*solver.Run{}
	if options.Previous != nil {
		maps.Copy(runs, options.Previous.runs)
	}
	err = e.play(ctx, e.motions, runs, func([]Finding) error {
		if options.Progress != nil {
			options.Progress(float64(len(e.inMotion)) / float64(len(e.motions)))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return e.report(runs, nil), nil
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
