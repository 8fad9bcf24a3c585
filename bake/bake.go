// Package bake turns a rig's motion into files for an engine. [Bake] samples every clip, folds and
// reduces its keys, writes the file, decodes it again and verifies the error on the skinned mesh.
// Neither the model nor the rig is changed, and the same inputs always give the same bytes.
package bake

import (
	"context"
	"sync"

	"sinew/assets"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

// Options says what to bake and how. Start from [OptionsFor].
type Options struct {
	rig.Export
	Format Format
	// Cache, if not nil, keeps the solved samples for the next bake.
	Cache *Cache
	// Progress, if not nil, is told what share of the work is done. Calls come from any goroutine, one at a time.
	Progress func(done float64)
}

// OptionsFor returns the settings that are saved in a rig, or the defaults if it is nil.
func OptionsFor(r *rig.Rig) Options {
	if r == nil {
		r = rig.New()
	}
	return Options{Export: rig.Copy(r.Export)}
}

// DefaultTolerance returns a 2000th of the diagonal of the model at rest: about 1 mm on a person.
func DefaultTolerance(model *assets.Model) float64 {
	const parts = 2000
	if size := model.Bounds().Diagonal(); size > 0 {
		return size / parts
	}
	return model.Skeleton.Size() / parts
}

// Result is a finished bake, which is not on disk until [Result.Write].
type Result struct {
	Files  []File
	Report Report
	// Model is the model that Clips play on: the source, less what a level of detail removed.
	Model *assets.Model
	// Clips has one entry for each of the report's.
	Clips []Clip

	source *assets.Model
	ground rig.Ground
	// noEvents has the empty lists that are written only over those of an earlier bake.
	noEvents []File
}

// Clip is one baked clip, before and after reduction. Both are on the clock of the written clip.
type Clip struct {
	// Exact has a key on every frame of each track that the rig changes.
	Exact *anim.Clip
	// Reduced is what the file's keys give: decoded from its bytes and, if they are additive, added to their base.
	Reduced *anim.Clip
	// FrameOffset is the number of the source's frame at time 0 of the written clip.
	FrameOffset float64
	// Sprung is Exact with the springs and cloth that are live, as Sinew moves them, and Live is Reduced as VRM's
	// runtime plays it. Both are nil without live springs.
	Sprung, Live *anim.Clip
}

// Bake bakes a model with a rig, which may be nil. It works on as many clips at once as there are cores.
func Bake(ctx context.Context, model *assets.Model, r *rig.Rig, options Options) (*Result, error) {
	// These are about the shares of the time that sampling, reducing and verifying take.
	sampling, reducing, verifying := 0.15, 0.75, 0.1
	if options.LiveSprings {
		sampling, reducing, verifying = 0.85, 0.1, 0.05
	}
	if err := options.checkLiveSprings(); err != nil {
		return nil, err
	}
	progress := &progress{tell: options.Progress}
	p, err := options.Cache.prepare(ctx, model, r, options.Export, progress.part(sampling))
	if err != nil {
		return nil, err
	}
	b := &baking{prepared: p, tolerance: p.tolerance(options.Tolerance), format: options.Format}
	if err := b.reduce(ctx, progress.part(reducing)); err != nil {
		return nil, err
	}
	for again := true; again; {
		if err := b.encode(); err != nil {
			return nil, err
		}
		if err := b.verify(ctx, progress.part(verifying)); err != nil {
			return nil, err
		}
		again, err = b.tightenKeys(ctx)
		if err != nil {
			return nil, err
		}
	}
	if err := b.measureResampling(ctx); err != nil {
		return nil, err
	}
	return b.result(), nil
}

// baking is one bake on its way from samples to files.
type baking struct {
	*prepared
	tolerance float64
	format    Format
	outputs   []output // one for each motion
	files     []File
	noEvents  []File   // for each FBX that has none
	leftOut   []string // what the format could not hold
}

func (b *baking) result() *Result {
	result := &Result{
		Files: b.files, Report: b.report(), Model: b.model, source: b.source, ground: b.program.Rig().Ground,
		noEvents: b.noEvents,
	}
	for i, m := range b.motions {
		result.Clips = append(result.Clips, Clip{
			Exact: m.exact, Reduced: b.outputs[i].played, FrameOffset: m.grid().At(m.origin),
		})
		b.live.addMotions(&result.Clips[i], i)
	}
	return result
}

// progress adds up the work that is done.
type progress struct {
	mutex sync.Mutex
	done  float64
	tell  func(done float64)
}

// part returns the function that hears of each share done of one part of the work.
func (p *progress) part(weight float64) func(share float64) {
	return func(share float64) {
		if p.tell == nil {
			return
		}
		p.mutex.Lock()
		defer p.mutex.Unlock()
		p.done = min(1, p.done+weight*share)
		p.tell(p.done)
	}
}
