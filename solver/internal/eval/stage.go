package eval

import (
	"context"
	"math"

	"sinew/solver/anim"
	"sinew/solver/internal/physics"
)

// TickRate is how many times a second stages are stepped, and TickSeconds is one tick.
const (
	TickRate    = 120
	TickSeconds = 1.0 / TickRate
)

// Stage is a part of the rig that has a memory, such as planting or springs. It steps on a fixed clock, and hands
// its operations their results through the frame, so that those stay functions of the frame alone. Stages run in
// order, and each sees the results of those before it, which are upstream.
type Stage interface {
	// Solve steps through a whole motion. Unchanged says that the result is that of job.Previous.
	Solve(ctx context.Context, j *Job) (r Recording, unchanged bool, err error)
	// NewLive returns a state for live input, to be reset before it is stepped.
	NewLive(upstream []Live) Live
}

// Timeline is a motion, cut into ticks.
type Timeline struct {
	Source Source
	Timing anim.Timing
	Clock  physics.Clock
	// Ticks is the last: there is a state at each from 0 to this.
	Ticks int
	// Plays is set for a take, which plays as it was driven: it sees ahead in its clips, and no further.
	Plays func(time float64) Plays
}

// Play is a stretch of a source: the Elapsed seconds that end at Time.
type Play struct {
	Source        Source
	Time, Elapsed float64
}

// Plays is what a drive plays over one tick. Those that it does not use have no source.
type Plays [2]Play

// NewTimeline fits the clock to a source. A loop's is adjusted a little, so that it lasts a whole number of ticks.
func NewTimeline(source Source) *Timeline {
	t := &Timeline{Source: source, Timing: source.Timing(), Clock: physics.Clock{Tick: TickSeconds}}
	period := t.Timing.Period()
	t.Ticks = int(math.Ceil(period*TickRate - 1e-3))
	if t.Timing.Loop != anim.OneShot {
		t.Ticks = max(1, int(math.Round(period*TickRate)))
		t.Clock = physics.Clock{Tick: period / float64(t.Ticks), Period: period}
	}
	return t
}

// Job is what a stage needs to solve a motion.
type Job struct {
	Timeline *Timeline
	Upstream []Recording
	// Previous is the stage's recording from before an edit, with the same poses and upstream results, or nil.
	Previous Recording
	// A one-shot starts from the end of From, and ends as Into does or else may come to rest. Either may be nil.
	From, Into Recording
	Rests      bool
}

// Recording is a stage's results over a motion. It is read-only, and any goroutine may share it.
type Recording interface {
	NewReader() Reader
}

// Reader gets results out of a recording, in any order. It belongs to one goroutine.
type Reader interface {
	// LoadTick fills a frame with the results at a tick of the first pass.
	LoadTick(f *Frame, tick int)
	// Load fills a frame with the results at a position, counted in ticks, in any pass of a loop.
	Load(f *Frame, pass int, position float64)
}

// NewReaders returns a reader of each recording.
func NewReaders(recordings []Recording) []Reader {
	readers := make([]Reader, len(recordings))
	for i, r := range recordings {
		readers[i] = r.NewReader()
	}
	return readers
}

// Tick is one tick of live input.
type Tick struct {
	Pose anim.Pose
	// Time counts from the reset.
	Time float64
	// Source is the motion that this pose and the last both came from, or nil if what comes cannot be foreseen.
	// The pose is at SourceTime in it, which is Elapsed seconds after the last.
	Source              Source
	SourceTime, Elapsed float64
	// Plays says which clips the pose was made of, if it comes from a drive.
	Plays Plays
}

// Live is a stage's memory under live input. Those upstream are reset and stepped first.
type Live interface {
	// Reset settles it on a still pose, and Step advances it by a tick.
	Reset(t Tick)
	Step(t Tick)
	// Load fills a frame with the results a fraction of the way through the last tick.
	Load(f *Frame, fraction float64)
	// CopyFrom takes over another state of the same stage, without allocating.
	CopyFrom(other Live)
}
