package app

import (
	"context"
	"math"

	"sinew/assets"
	"sinew/bake"
	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

// CurvePoint is a bone's translation, rotation or scale at a time. A rotation is XYZ Euler angles
// from the bone's rest, in degrees.
type CurvePoint struct {
	Time  float64
	Value anim.Vec3
}

// Curves is one property of a bone over a clip, at each stage on its way to a file.
type Curves struct {
	Source, Solved []CurvePoint
	// Reduced is what the exported keys play as, and Keys is those keys. Both are empty without a reduction.
	Reduced, Keys []CurvePoint
}

// CurvePlot keeps the active bone's curves plotted, in the background.
type CurvePlot struct {
	// Curves trails [CurvePlot.Keep]. Err says why the motion cannot be baked.
	Curves Curves
	Err    error

	reduction *reduction
	reducing  keyedJob[*solver.Run]
	plotting  keyedJob[plotKey]
}

type plotKey struct {
	run       *solver.Run
	reduction *reduction
	node      int
	path      anim.Path
}

// Keep is called each frame. One plot finishes before the next starts, so that the curves keep moving in a drag.
func (c *CurvePlot) Keep(d *Document, path anim.Path, dragging bool) {
	c.keepReduced(d, dragging)
	if key := (plotKey{d.Preview.Run(), c.reduction, d.Selection.Active(), path}); c.plotting.due(key, true) {
		c.plotting.job = d.jobs.Start("Plotting", func(ctx context.Context, _ *Job) (func(), error) {
			curves, err := plot(ctx, key.run, key.reduction, key.node, key.path)
			return func() { c.Curves = curves }, err
		})
	}
}

// keepReduced waits for the end of a drag, since a bake is slow.
func (c *CurvePlot) keepReduced(d *Document, dragging bool) {
	run, model := d.Preview.Run(), d.model
	if !c.reducing.due(run, false) {
		return
	}
	c.reducing.job.Cancel()
	c.reduction, c.Err = nil, nil
	if other, _ := d.Playback.Blend(); other >= 0 || dragging {
		c.reducing.key = nil
		return
	}
	c.reducing.job = d.jobs.Start("Reducing", func(ctx context.Context, job *Job) (func(), error) {
		reduced, err := reduce(ctx, model, run, job.Report)
		return func() { c.reduction, c.Err = reduced, err }, nil
	})
}

// Abandoned reports whether the bake ended with no result, as when the user cancels it.
func (c *CurvePlot) Abandoned() bool {
	return c.reduction == nil && c.reducing.key != nil && !c.reducing.job.Running()
}

// reduction is one clip as an export would write it.
type reduction struct {
	clip *anim.Clip
	// The written clip runs from first to last, and pace of its seconds are one of the motion's.
	first, last, pace float64
}

// plotter turns a node's transforms into points, keeping its angles continuous.
type plotter struct {
	rest   anim.Transform
	path   anim.Path
	points []CurvePoint
}

func (p *plotter) add(time float64, local anim.Transform) {
	var near vec3
	if len(p.points) > 0 {
		near = p.points[len(p.points)-1].Value
	}
	p.points = append(p.points, p.point(time, local, near))
}

func (p *plotter) point(time float64, local anim.Transform, near vec3) CurvePoint {
	switch p.path {
	case anim.Translation:
		return CurvePoint{time, local.Translation}
	case anim.Scale:
		return CurvePoint{time, local.Scale}
	}
	return CurvePoint{time, rig.EulerDegrees(p.rest.Rotation.Inverse().Mul(local.Rotation), near)}
}

// plot samples a node's written track at the times of its solved curve, and at its keys.
func (r *reduction) plot(solved *plotter, node int) (curve, keys []CurvePoint) {
	track := firstOf(r.clip.Tracks, func(t anim.Track) bool { return t.Node == node && t.Path == solved.path })
	start, last := solved.points[0].Time, len(solved.points)-1
	spacing := max((solved.points[last].Time-start)/float64(last), 1e-9)
	at := func(written float64) CurvePoint {
		local, time := solved.rest, start+(written-r.first)/r.pace
		if len(track.Times) > 0 && solved.path == anim.Rotation {
			local.Rotation = track.QuatAt(written)
		} else if len(track.Times) > 0 {
			local.Translation = track.Vec3At(written)
			local.Scale = local.Translation
		}
		return solved.point(time, local, solved.points[min(max(int((time-start)/spacing), 0), last)].Value)
	}
	for _, point := range solved.points {
		if written := r.first + (point.Time-start)*r.pace; written <= r.last+1e-6 {
			curve = append(curve, at(written))
		}
	}
	for _, time := range track.Times {
		keys = append(keys, at(float64(time)))
	}
	return curve, keys
}

// reduce bakes one motion in memory, with the profile, rate and tolerance that are saved in its rig.
// Any goroutine may call it.
func reduce(ctx context.Context, model *assets.Model, run *solver.Run, progress func(float64)) (*reduction, error) {
	r, timing := run.Program().Rig(), run.Motion().Timing()
	options := bake.OptionsFor(nil) // what would leave out or move the bone is not taken from the rig
	options.Profile, options.Tolerance, options.AllTracks = r.Export.Profile, r.Export.Tolerance, r.Export.AllTracks
	options.KeepKeys, options.FPS, options.CloseLoops = r.Export.KeepKeys, r.Export.FPS, r.Export.CloseLoops
	options.OnGround = true // as the solved curve is
	options.Clips, options.Progress = []string{run.Motion().Label}, progress
	result, err := bake.Bake(ctx, model, r, options)
	if err != nil {
		return nil, err
	}
	reduced := &reduction{clip: result.Clips[0].Reduced, pace: 1}
	reduced.first, reduced.last = result.Clips[0].Exact.Span()
	// Some profiles stretch a loop to a whole number of frames.
	if length := reduced.last - reduced.first; timing.Loop != anim.OneShot && length > 0 &&
		math.Abs(length-timing.Period())*result.Report.Clips[0].FPS < 0.51 {
		reduced.pace = length / timing.Period()
	}
	return reduced, nil
}

// plot samples one property of a node. The reduction may be nil. Any goroutine may call it.
func plot(ctx context.Context, run *solver.Run, reduced *reduction, node int, path anim.Path) (Curves, error) {
	timing := run.Motion().Timing()
	source := plotter{rest: run.Program().Skeleton().Nodes[node].Rest, path: path}
	solved := source
	sampler, player := run.Motion().NewSampler(), run.NewPlayer()
	frames := max(int(math.Round(timing.Period()*timing.Rate)), 1)
	samples := frames * max(600/frames, 1)
	for i := range samples + 1 {
		if err := ctx.Err(); err != nil {
			return Curves{}, err
		}
		time := timing.Start + timing.Period()*float64(i)/float64(samples)
		player.Seek(time)
		source.add(time, sampler.At(time).Local[node])
		solved.add(time, player.Pose().Local[node])
	}
	curves := Curves{Source: source.points, Solved: solved.points}
	if reduced != nil && !run.Program().IsControl(node) {
		curves.Reduced, curves.Keys = reduced.plot(&solved, node)
	}
	return curves, nil
}
