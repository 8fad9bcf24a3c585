package app

import (
	"math"
	"slices"

	"sinew/solver"
	"sinew/solver/anim"
)

// PoseReader reads a motion at any time, apart from the document's own playback: its poses, the paths
// of its bones, and where it carries the character. It belongs to one goroutine.
type PoseReader struct {
	run    *solver.Run
	timing anim.Timing
	// player is nil in an unrigged reader, which poses world from sampler.
	player  *solver.Player
	sampler *solver.Sampler
	world   []anim.Affine

	travel *travel // nil until it is asked for
	traced []int
	// tails holds the ends of the traced bones, by sample, for as much as has been looked at.
	tails map[int][]anim.Vec3
}

// NewPoseReader returns a reader of a solved motion.
func NewPoseReader(run *solver.Run) *PoseReader {
	return &PoseReader{run: run, timing: run.Motion().Timing(), player: run.NewPlayer()}
}

// NewUnriggedPoseReader returns a reader of the poses that go into a run's stacks.
func NewUnriggedPoseReader(run *solver.Run) *PoseReader {
	motion := run.Motion()
	return &PoseReader{
		run: run, timing: motion.Timing(), sampler: motion.NewSampler(),
		world: slices.Clone(run.Program().Skeleton().RestWorld()),
	}
}

// Run returns the run that the reader was made of. A nil reader has none.
func (r *PoseReader) Run() *solver.Run {
	if r == nil {
		return nil
	}
	return r.run
}

// At returns the world matrices and morph weights at a time. The reader's next call may overwrite them.
func (r *PoseReader) At(time float64) (world []anim.Affine, weights []float64) {
	if r.player != nil {
		r.player.Seek(time)
		return r.player.World(), r.player.Pose().Weights
	}
	skeleton, pose := r.run.Program().Skeleton(), r.sampler.At(time)
	skeleton.ToWorld(r.world, pose.Local[:len(r.world)])
	_, morphs := skeleton.MorphRange(len(r.world) - 1)
	return r.world, pose.Weights[:morphs]
}

// After returns the motion's own time once it has played for some seconds, over and over.
func (r *PoseReader) After(seconds float64) float64 {
	if period := r.timing.Period(); period > 0 && seconds > period {
		seconds = math.Mod(seconds, period)
	}
	return r.timing.Start + seconds
}

// TrailPoint is a moment of a trail.
type TrailPoint struct {
	// Tails holds where each of the bones ends.
	Tails []anim.Vec3
	// Age runs from -1, at the oldest that a trail can be, through 0 for now, to 1.
	Age     float64
	OnFrame bool
}

const (
	// trailReach is how many seconds a trail shows on each side of now, and trailRate is the
	// fewest points that it has in a second.
	trailReach = 1.0
	trailRate  = 90.0
)

// Trail replaces dst with the paths of some bones' tails around a time: one pass of a short loop.
func (r *PoseReader) Trail(dst []TrailPoint, nodes []int, time float64) []TrailPoint {
	dst = dst[:0]
	period, reach := r.timing.Period(), trailReach
	if period <= 0 || len(nodes) == 0 {
		return dst
	}
	if r.tails == nil || !slices.Equal(nodes, r.traced) {
		r.traced, r.tails = slices.Clone(nodes), map[int][]anim.Vec3{}
	}
	frameRate := bakeRate(r.run)
	between := int(math.Ceil(trailRate / frameRate))
	rate, now := frameRate*float64(between), time-r.timing.Start
	from, to := max(now-reach, 0), min(now+reach, period)
	if r.timing.Loop != anim.OneShot {
		reach = min(reach, period/2)
		from, to = now-reach, now+reach
	}
	for i := int(math.Floor(from * rate)); i <= int(math.Ceil(to*rate)); i++ {
		at := float64(i) / rate
		dst = append(dst, TrailPoint{
			Tails: r.tailsAt(i, r.timing.Start+at), Age: min(max((at-now)/reach, -1), 1), OnFrame: i%between == 0,
		})
	}
	return dst
}

func (r *PoseReader) tailsAt(sample int, time float64) []anim.Vec3 {
	tails, known := r.tails[sample]
	if !known {
		world, _ := r.At(time)
		for _, node := range r.traced {
			tail := world[node].T
			if !r.run.Program().IsControl(node) {
				tail = world[node].Point(r.run.Program().Skeleton().Nodes[node].Tail)
			}
			tails = append(tails, tail)
		}
		r.tails[sample] = tails
	}
	return tails
}
