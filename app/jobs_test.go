package app_test

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sinew/app"
	"sinew/app/edits"
	"sinew/solver/rig"
)

// pool is jobs, polled as a window polls them.
type pool struct {
	*app.Jobs
	woken    chan struct{}
	failures []string
}

func newPool(t *testing.T) *pool {
	p := &pool{woken: make(chan struct{}, 1000)}
	p.Jobs = app.NewJobs(func() { p.woken <- struct{}{} }, func(err error) {
		p.failures = append(p.failures, err.Error())
	})
	t.Cleanup(p.Close)
	return p
}

func (p *pool) drain() {
	for len(p.Running()) > 0 {
		<-p.woken
		p.Poll()
	}
}

func TestANewerJobCancelsTheOlder(t *testing.T) {
	p, stopped := newPool(t), make(chan struct{})
	var finished []string
	p.Start("Baking", func(ctx context.Context, _ *app.Job) (func(), error) {
		<-ctx.Done()
		close(stopped)
		return func() { finished = append(finished, "older") }, nil
	})
	p.Poll() // would hang if it waited
	newer := p.Start("Baking", func(_ context.Context, job *app.Job) (func(), error) {
		<-stopped
		job.Report(0.5)
		return func() { finished = append(finished, "newer") }, nil
	})
	p.drain()
	if !slices.Equal(finished, []string{"newer"}) || newer.Fraction() != 0.5 || len(p.failures) > 0 {
		t.Errorf("finished %v at %g, failures %v", finished, newer.Fraction(), p.failures)
	}
}

func TestErrorsAndPanicsAreReported(t *testing.T) {
	p := newPool(t)
	p.Start("Opening", func(context.Context, *app.Job) (func(), error) {
		return func() { t.Error("a failed job was finished") }, errors.New("no such file")
	})
	p.drain()
	p.Start("Baking", func(context.Context, *app.Job) (func(), error) { panic("oops") })
	p.drain()
	if len(p.failures) != 2 || p.failures[0] != "no such file" || !strings.Contains(p.failures[1], "oops") {
		t.Errorf("the failures are %q", p.failures)
	}
}

func TestADragDoesNotStarveThePreview(t *testing.T) {
	d, p := bare(t), newPool(t)
	springTheTail(d)
	d.Attach(p.Jobs)
	before := d.Preview.Run()

	d.History.SetDragging(true)
	setDamping(d, 0.1)
	first := app.SolveJob(d)
	setDamping(d, 0.2)
	setDamping(d, 0.3)
	if !first.Running() || d.Preview.Run() != before {
		t.Fatal("an edit in a drag cancelled the solve under way, or waited for it")
	}
	p.drain()
	if d.Preview.Run().Program() != d.Program() {
		t.Error("the preview did not catch up with the last edit")
	}

	d.History.SetDragging(false)
	setDamping(d, 0.4)
	first = app.SolveJob(d)
	setDamping(d, 0.5)
	if first.Running() {
		t.Error("outside a drag, an edit left an outdated solve running")
	}
}

// The race detector makes the most of this one.
func TestEveryKindOfJobRunsBesideTheFrame(t *testing.T) {
	d, folder := openFox(t, `{"version": 1}`)
	jobs, sheet, autosave := newPool(t), &app.Sheet{}, app.NewAutosave(t.TempDir(), func() {})
	defer autosave.Close(true)
	d.Attach(jobs.Jobs)
	d.Playback.SetPlaying(true)
	springTheTail(d)
	model, run := d.Model(), d.Preview.Run()
	jobs.Start("Reloading", d.Reload(true, func(app.Reloaded) {}))
	jobs.Start("Reading clips", d.ReadClips([]string{filepath.Join(folder, "more.glb")}, d.AddClips))
	jobs.Start("Adding controls", edits.WithPuppet(d, "head_look", func(*rig.Rig) {}))
	jobs.Start("Baking", func(ctx context.Context, job *app.Job) (func(), error) {
		_, err := app.Reduce(ctx, model, run, job.Report)
		return nil, err
	})
	jobs.Start("Saving", func(context.Context, *app.Job) (func(), error) {
		_, err := autosave.Flush()
		return nil, err
	})
	for frame := 0; frame < 5 || len(jobs.Running()) > 0; frame++ {
		if frame < 5 {
			setDamping(d, 0.1*float64(frame+1))
		}
		must(t, sheet.Keep(t.Context(), d, []app.Cell{{Program: d.Program(), Clip: "Walk"}, {Program: d.Program()}}))
		must(t, autosave.Keep(d))
		d.Playback.Advance(0.01)
		d.Preview.Contributions()
		<-jobs.woken
		jobs.Poll()
	}
	clips := len(d.Playback.Clips())
	if len(jobs.failures) > 0 || clips != 2*len(model.Clips) || !d.Preview.Run().Program().Rig().Equal(d.Rig()) {
		t.Errorf("%d clips are on show, and the failures are %q", clips, jobs.failures)
	}
}
