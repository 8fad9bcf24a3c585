package app

import (
	"context"
	"slices"
	"time"

	"sinew/bake"
	"sinew/solver"
	"sinew/solver/check"
	"sinew/solver/iktools"
	"sinew/solver/rig"
)

// checkDelay lets a run of edits end before any of them is checked.
const checkDelay = 250 * time.Millisecond

// Checker keeps a document's findings up to date. Its work is not the user's, so it has jobs of its
// own, which nothing shows or waits for.
type Checker struct {
	doc  *Document
	jobs *Jobs
	job  *Job

	report *check.Report
	// checklist is what an export would warn of, and findings is that and the report's, worst first.
	checklist, findings []check.Finding
	failure             error
	// asked is the rig that the job is for. Checked and fixed are the last to have had their
	// findings, and their fixes, looked for.
	asked, checked, fixed *rig.Rig

	plotted plotSubject
	series  *check.Series
}

type plotSubject struct {
	run  *solver.Run
	limb iktools.Ref
}

// NewChecker returns a checker with no document. Wake and failed are as for [NewJobs].
func NewChecker(wake func(), failed func(error)) *Checker {
	return &Checker{jobs: NewJobs(wake, failed)}
}

// Watch turns to another document.
func (c *Checker) Watch(doc *Document) {
	c.jobs.CancelAll()
	*c = Checker{doc: doc, jobs: c.jobs}
}

// Close stops its work.
func (c *Checker) Close() { c.jobs.Close() }

// Update takes in results, and starts whatever is due. A drag gets the processor to itself.
func (c *Checker) Update(dragging bool) {
	c.jobs.Poll()
	r := c.doc.Rig()
	if c.job.Running() && (dragging || r != c.asked) {
		c.job.Cancel()
		c.asked = nil
	}
	switch {
	case dragging || r == c.asked || !c.doc.Settled():
	case r != c.checked:
		c.asked, c.job = r, c.findFaults(r)
	case r != c.fixed:
		c.asked, c.job = r, c.findFixes(r)
	}
}

func (c *Checker) findFaults(r *rig.Rig) *Job {
	model, program, previous, export := c.doc.model, c.doc.program, c.report, bake.OptionsFor(r)
	options := check.Options{FPS: export.Rate(), Hinges: c.doc.Hinges(), Previous: previous}
	return c.jobs.Start("Checking", func(ctx context.Context, _ *Job) (func(), error) {
		select {
		case <-time.After(checkDelay):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
		report, err := check.Check(ctx, program, r, options)
		var checklist []check.Finding
		if err == nil {
			checklist, err = bake.Problems(ctx, model, report, export)
		}
		return func() {
			c.failure, c.asked, c.checked, c.fixed = err, nil, r, nil
			if err != nil {
				c.report, c.findings, c.fixed = nil, nil, r
				return
			}
			c.checklist = checklist
			c.setReport(report)
		}, nil
	})
}

func (c *Checker) setReport(report *check.Report) {
	c.report, c.findings = report, nil
	all := slices.Concat(report.Findings, c.checklist)
	for _, severity := range []check.Severity{check.Error, check.Warning, check.Note} {
		for _, f := range all {
			if f.Severity == severity {
				c.findings = append(c.findings, f)
			}
		}
	}
}

func (c *Checker) findFixes(r *rig.Rig) *Job {
	report := c.report
	return c.jobs.Start("Looking for fixes", func(ctx context.Context, _ *Job) (func(), error) {
		fixed, err := report.WithFixes(ctx)
		return func() {
			c.setReport(fixed)
			c.fixed = r
		}, err
	})
}

// Findings lists the faults last found, worst first, with the export's checklist. They must not be changed.
func (c *Checker) Findings() []check.Finding { return c.findings }

// Failure says why the rig last asked about could not be checked, or is nil.
func (c *Checker) Failure() error { return c.failure }

// Current reports whether the findings are those of the rig as it is now.
func (c *Checker) Current() bool { return c.checked == c.doc.Rig() }

// Done reports whether their fixes have been looked for too.
func (c *Checker) Done() bool { return c.Current() && c.fixed == c.checked }

// Working reports whether a check is waiting or under way.
func (c *Checker) Working() bool { return c.job.Running() }

// Count returns how many findings have a severity.
func (c *Checker) Count(severity check.Severity) (count int) {
	for i := range c.findings {
		if c.findings[i].Severity == severity {
			count++
		}
	}
	return count
}

// CountIn returns the errors and warnings in a clip, and whether it has been checked.
func (c *Checker) CountIn(clip string) (count int, known bool) {
	for i, all := 0, c.Findings(); i < len(all); i++ {
		if all[i].Clip == clip && all[i].Severity != check.Note {
			count++
		}
	}
	return count, c.report != nil
}

// CanFix reports whether a finding has a fix for the rig as it is now.
func (c *Checker) CanFix(f *check.Finding) bool { return f.Fix != nil && c.Current() }

// Fix applies a finding's fix, as one step.
func (c *Checker) Fix(f *check.Finding) {
	if c.CanFix(f) {
		c.doc.Replace(f.Fix.Title, f.Fix.Rig)
	}
}

// CanFixAll reports whether any error or warning has a fix.
func (c *Checker) CanFixAll() bool {
	return slices.ContainsFunc(c.Findings(), func(f check.Finding) bool {
		return f.Severity != check.Note && c.CanFix(&f)
	})
}

// FixAll fixes errors and warnings until none that has a fix is left, as one step.
func (c *Checker) FixAll() {
	if report := c.report; c.CanFixAll() {
		c.doc.Rework("Fix all problems", false, func(ctx context.Context) (*rig.Rig, error) {
			fixed, _, err := report.ApplyFixes(ctx)
			if err != nil {
				return nil, err
			}
			return fixed.Rig(), nil
		})
	}
}

// Plot returns a limb's measures over the motion on show, or nil until there are some. After an edit
// it keeps those from before, until the new ones are ready.
func (c *Checker) Plot(limb iktools.Ref) *check.Series {
	wanted := plotSubject{c.doc.Preview.Run(), limb}
	if was := c.plotted; wanted != was {
		c.plotted = wanted
		if was.limb != limb || was.run == nil || was.run.Motion().Label != wanted.run.Motion().Label {
			c.series = nil
		}
		c.jobs.Start("Plotting", func(ctx context.Context, _ *Job) (func(), error) {
			series, err := check.Plot(ctx, wanted.run, limb, bakeRate(wanted.run))
			if err != nil { // the check meets it too, and says so
				series = nil
			}
			return func() { c.series = series }, nil
		})
	}
	return c.series
}

// GoTo pauses on a finding's clip and frame, and selects its bone in the stack at fault.
func (d *Document) GoTo(f *check.Finding) {
	if d.Mode.Driving() {
		d.Mode.StopDriving()
	}
	if motion, err := d.program.FindMotion(f.Clip); f.Clip != "" && err == nil {
		d.Playback.playhead = playhead{choice: choice{clip: motion.Label}}
		if timing := motion.Timing(); timing.Period() > 0 { // the clip on show may still be another
			d.Playback.phase = min(max((f.Time-timing.Start)/timing.Period(), 0), 1)
		}
		d.Preview.refresh()
	}
	if f.Bone != "" {
		d.Selection.stack = f.Stack + 1
		d.Selection.SetNames(f.Bone)
	}
}
