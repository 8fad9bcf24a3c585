// Package reduce thins a clip's keys while no point of the skin goes beyond a tolerance.
//
// Error is followed in world space on a few sample vertices. Passes go over the tracks, parents
// first. Each removes the keys whose loss costs less than the pass's price, and refits the others
// to the error of the whole skin, so a child makes up for its parents. The price rises from pass
// to pass, which spends the tolerance first where it buys most. The verifier then looks at every
// vertex; any beyond the tolerance becomes a sample vertex, and the keys around it are repaired.
package reduce

import (
	"context"
	"slices"

	"sinew/bake/internal/play"
	"sinew/bake/internal/surface"
	"sinew/bake/internal/verify"
	"sinew/solver/anim"
	"sinew/solver/parallel"
)

const (
	// aimShare and accept are the shares of the tolerance that sample vertices are held to, and that the
	// verifier lets by. The gap saves repair for the sake of a hair.
	aimShare    = 0.985
	acceptShare = 1 - 2*verify.Precision
	// packedAim leaves room for players that do not normalise 16-bit rotations.
	packedAim = 0.95
	// windowKnots bounds the stretch of a clip that is worked on at once, and windowPoses its
	// knots times its nodes, and so the memory.
	windowKnots  = 192
	windowPoses  = 100_000
	repairRounds = 4
	// retryShare is how much of its limit a stretch gets once it has defeated those.
	retryShare = 0.9
)

// Job is a clip to reduce.
type Job struct {
	Body   *Body
	Motion play.Motion
	// Free marks the tracks that may change.
	Free []bool
	// Spare marks the properties whose tracks may be left out if they hold the rest value.
	Spare map[anim.Property]bool
	// Frames runs from the clip's start to its end. Keys go on these times or on those of the free tracks.
	Frames    []float32
	Tolerance float64
	// Players are the ways of playing keys under which the tolerance must hold.
	Players []play.Player
	// Packed asks for the fewest bytes rather than the fewest keys: rotations that fit 16 bits,
	// cubic keys where they are smaller, and more shared times.
	Packed bool
	// Workers is how many goroutines a long clip may use. The result does not depend on it.
	Workers int
	// Progress, if not nil, hears of each share of the clip that is done, from any goroutine.
	Progress func(share float64)
}

func (j *Job) tell(share float64) {
	if j.Progress != nil {
		j.Progress(share)
	}
}

// Clip returns the reduced clip. It has the same length and, but for spare ones, the same tracks in
// the same order. A track that still moves keeps its first and last values, so a loop stays closed.
func Clip(ctx context.Context, job Job) (*anim.Clip, error) {
	if job.Tolerance <= 0 || !slices.Contains(job.Free, true) {
		job.tell(1)
		return job.Motion.Clip, nil
	}
	// An attempt that cannot be repaired is begun again with the sample vertices that it found. A tolerance
	// near the precision of the keys can defeat them all, and the exact clip always holds.
	var learned []surface.Point
	for _, share := range []float64{1, retryShare, 0.6, 0.3} {
		r := newReduction(job, share)
		r.watch(learned)
		if held, err := r.run(ctx); held || err != nil {
			return r.finished(), err
		}
		learned, job.Progress = r.sampleVertices, nil
	}
	if job.Packed {
		job.Packed = false
		return Clip(ctx, job)
	}
	return job.Motion.Clip, nil
}

// reduction is one attempt at a job.
type reduction struct {
	Job
	skeleton *anim.Skeleton
	// limit is the error that a sample vertex may have, and accepted what any vertex may have.
	limit, accepted float64
	clip            *anim.Clip
	// fitted lists the tracks whose keys are being fitted, by node in the skeleton's order.
	fitted         []int
	knots          []float32
	scope          surface.Scope
	sampleVertices []surface.Point
	tree
	// suspect has the times, in order, at which the verifier found something.
	suspect []float64
	// mayLean lets curves count on their followers.
	mayLean bool
}

func newReduction(job Job, share float64) *reduction {
	r := &reduction{
		Job: job, skeleton: job.Body.Model.Skeleton, limit: aimShare * share * job.Tolerance,
		accepted: acceptShare * job.Tolerance,
	}
	if job.Packed {
		r.limit, r.accepted = packedAim*r.limit, packedAim*r.accepted
	}
	r.clip = &anim.Clip{Name: job.Motion.Clip.Name, Tracks: slices.Clone(job.Motion.Clip.Tracks)}
	r.prepare()
	changed := make([]bool, len(r.skeleton.Nodes))
	for _, i := range r.fitted {
		changed[r.clip.Tracks[i].Node] = true
	}
	r.scope = job.Body.Scope(changed)
	all := job.Body.sampleVertices(changed, r.scope)
	r.sampleVertices = thinned(r.skeleton, all, changed)
	// A follower needs all of its sample vertices to turn back by, and a first attempt that failed may be its fault.
	r.mayLean = share == 1 && len(r.sampleVertices) == len(all) && r.limit < coarse*r.skeleton.Size()
	r.numberSlots()
	return r
}

// run reports whether it reached a clip that holds the tolerance.
func (r *reduction) run(ctx context.Context) (bool, error) {
	dense := slices.Clone(r.clip.Tracks)
	stubborn, err := r.thinAndRepair(ctx, dense, nil)
	// A long clip is likely to have some such place, so only those stretches are begun again.
	if len(stubborn) > 0 && r.windows() > 1 {
		r.limit, r.mayLean = retryShare*r.limit, false
		stubborn, err = r.thinAndRepair(ctx, dense, r.learn(stubborn))
	}
	return len(stubborn) == 0, err
}

// thinAndRepair reduces some dense tracks around some times, or everywhere, and returns what it could not repair.
func (r *reduction) thinAndRepair(
	ctx context.Context, dense []anim.Track, times []float64,
) ([]verify.Violation, error) {
	if err := r.eachWindow(ctx, dense, times, (*window).thin); err != nil {
		return nil, err
	}
	for round := 0; ; round++ {
		violations, err := r.violations(ctx)
		if err != nil || len(violations) == 0 || round == repairRounds {
			return violations, err
		}
		if err := r.eachWindow(ctx, r.clip.Tracks, r.learn(violations), (*window).repair); err != nil {
			return nil, err
		}
	}
}

func (r *reduction) violations(ctx context.Context) ([]verify.Violation, error) {
	var all []verify.Violation
	for _, player := range r.Players {
		check := verify.Check{
			Surface: r.Body.Surface, Want: r.Motion, Got: r.Motion.With(r.clip), Frames: r.Frames, Player: player,
			Workers: r.Workers,
		}
		violations, err := check.Violations(ctx, r.accepted)
		if err != nil {
			return nil, err
		}
		all = append(all, violations...)
	}
	return all, nil
}

// learn has later windows watch the places and times that were beyond it, and returns the times in order.
func (r *reduction) learn(violations []verify.Violation) (times []float64) {
	points := make([]surface.Point, len(violations))
	for i, violation := range violations {
		times, points[i] = append(times, violation.Time), violation.Point
	}
	r.watch(points)
	slices.Sort(times)
	r.suspect = append(r.suspect, times...)
	slices.Sort(r.suspect)
	r.suspect = slices.Compact(r.suspect)
	return times
}

// watch makes sample vertices of the points that are not yet.
func (r *reduction) watch(points []surface.Point) {
	known := map[surface.Anchor]bool{}
	for _, vertex := range r.sampleVertices {
		known[vertex[0]] = true
	}
	for _, point := range points {
		if within(point, r.scope) && !known[point[0]] {
			known[point[0]], r.sampleVertices = true, append(r.sampleVertices, point)
		}
	}
}

// windows returns how many stretches the clip is worked on in.
func (r *reduction) windows() int {
	length := min(max(windowPoses/len(r.skeleton.Nodes), 16), windowKnots)
	return (len(r.knots) + length - 2) / length
}

// eachWindow works on the stretches of the clip that hold one of the times, or on all if there are
// none, and joins the results. Those stretches start from some tracks, and the others stay as they are.
func (r *reduction) eachWindow(
	ctx context.Context, from []anim.Track, times []float64, work func(*window, context.Context) error,
) error {
	if len(r.fitted) == 0 {
		if times == nil {
			r.tell(1)
		}
		return nil
	}
	r.findInfluences()
	spans := len(r.knots) - 1
	windows := make([][]curve, r.windows())
	err := parallel.EachOn(ctx, r.Workers, len(windows), func(ctx context.Context, i int) error {
		first, last := i*spans/len(windows), (i+1)*spans/len(windows)
		if times != nil && len(timesIn(times, r.knots[first], r.knots[last])) == 0 {
			windows[i] = r.curves(r.clip.Tracks, first, last)
			return nil
		}
		windows[i] = r.curves(from, first, last)
		w := r.newWindow(first, last, windows[i])
		defer w.release()
		if times == nil {
			defer r.tell(1 / float64(len(windows)))
		}
		return work(w, ctx)
	})
	if err != nil {
		return err
	}
	for c, track := range r.fitted {
		r.clip.Tracks[track] = r.join(windows, c)
	}
	return nil
}

// timesIn returns those of some ordered times that lie from start to end.
func timesIn(times []float64, start, end float32) []float64 {
	first, _ := slices.BinarySearch(times, float64(start))
	last := first
	for last < len(times) && times[last] <= float64(end) {
		last++
	}
	return times[first:last]
}
