package app

import (
	"context"
	"path/filepath"
	"strings"

	"sinew/assets"
	"sinew/assets/spec"
	"sinew/bake"
	"sinew/solver/rig"
)

// OutputStem is the path of a model or a spec without its ending, for naming what is made from it.
func OutputStem(path string) string {
	if end := len(path) - len(spec.Extension); end > 0 && strings.EqualFold(path[end:], spec.Extension) {
		return path[:end]
	}
	return strings.TrimSuffix(path, filepath.Ext(path))
}

// Export bakes a document in memory whenever its rig changes, so that what is reported is what will
// be written.
type Export struct {
	// Result is the last bake, or nil, and Rig is what it is of. Err says why a bake or a write failed.
	Result *bake.Result
	Rig    *rig.Rig
	Err    error

	doc     *Document
	cache   bake.Cache
	baking  keyedJob[exportKey]
	writing *Job
}

type exportKey struct {
	rig    *rig.Rig
	format bake.Format
}

// NewExport returns an export of an attached document.
func NewExport(d *Document) *Export { return &Export{doc: d} }

// Keep bakes the current rig. Call it each frame. In a drag it lets each bake finish, so that the figures move.
func (e *Export) Keep(format bake.Format, dragging bool) {
	model, r := e.doc.model, e.doc.Rig()
	if !e.doc.Settled() || e.doc.Preview.Straining() || !e.baking.due(exportKey{r, format}, dragging) {
		return
	}
	options := bake.OptionsFor(r)
	options.Cache, options.Format, e.Err = &e.cache, format, nil
	e.baking.job = e.doc.jobs.Start("Baking", func(ctx context.Context, job *Job) (func(), error) {
		options.Progress = job.Report
		result, err := bake.Bake(ctx, model, r, options)
		return func() { e.Result, e.Rig, e.Err = result, r, err }, nil
	})
}

// Current reports whether the result is that of the rig as it is now.
func (e *Export) Current(format bake.Format) bool {
	return e.Result != nil && e.baking.key == exportKey{e.doc.Rig(), format} && !e.Baking()
}

// Baking reports whether a bake is under way, or waits for the document's clips.
func (e *Export) Baking() bool { return e.baking.job.Running() || !e.doc.Settled() }

// Fraction says how much of it is done.
func (e *Export) Fraction() float64 { return e.baking.job.Fraction() }

// Cancel stops the bake. A write is left to finish.
func (e *Export) Cancel() { e.baking.job.Cancel() }

// Write saves the result in the background, and calls done if that succeeds.
func (e *Export) Write(output string, done func([]assets.Backup)) {
	result := e.Result
	rigPath, _ := e.doc.File.SavePath()
	e.writing = e.doc.jobs.Start("Writing", func(context.Context, *Job) (func(), error) {
		backups, err := result.Save(output, rigPath)
		return func() {
			e.Err = err
			if err == nil {
				done(backups)
			}
		}, nil
	})
}

// Writing reports whether a write is under way.
func (e *Export) Writing() bool { return e.writing.Running() }
