package bake

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
)

// mostFrames is over nine hours at 30 frames a second.
const mostFrames = 1_000_000

// slowestRigRate is the lowest frame rate at which a rig's motion looks smooth. A slower clip is baked
// at a multiple of its rate.
const slowestRigRate = 23

// take is one motion, sampled.
type take struct {
	// program is the one that motion belongs to.
	program *solver.Program
	motion  *solver.Motion
	name    string // in the file
	// unsolved is set for a clip that only feeds an action.
	unsolved bool
	// rate is the written frames in a second, and gridRate the numbered ones.
	rate, gridRate float64
	// skipsFrames is set if some of the motion's own frames fall between the written ones.
	skipsFrames bool
	loop        anim.LoopKind // as it is written
	// cut is set if only some of the motion's frames are written.
	cut bool
	// times has the motion's own time for each of the written frames, which is origin + frame/stretch.
	times, frames   []float32
	origin, stretch float64
	// keys is the frames, and both sides of each jump.
	keys []float32

	// All on the written clock: the source's own tracks, the motion without the rig, and with it.
	own, base, exact *anim.Clip
	// reference is exact before any resampling, with the motion's own frames as well.
	reference *anim.Clip
	// changed lists what the rig changes.
	changed []anim.Property
	seam    *Seam
	shear   shear
	// rootless is set if root motion was to move to a root bone, and there is none.
	rootless bool
}

// schedule settles which times are sampled, and where they are written.
func (p *prepared) schedule(t *take) error {
	timing := t.motion.Timing()
	t.rate, t.loop, t.stretch = cmp.Or(p.settings.FPS, p.profile.rate, timing.Rate), timing.Loop, 1
	t.gridRate = t.rate
	if p.settings.FPS == 0 && len(t.program.Driven()) > 0 {
		t.rate *= math.Ceil(slowestRigRate / t.rate)
	}
	start, end := timing.Start, timing.End
	if t.loop == anim.ShortLoop && p.closesLoops() {
		t.loop, end = anim.ClosedLoop, start+timing.Period()
	}
	if frames, slack := p.settings.Frames, clipedit.FrameSlack/t.rate; len(frames) > 0 {
		grid := t.grid()
		first, last := grid.Time(frames[0]), grid.Time(frames[1])
		if first > end+slack || last < start-slack {
			return fmt.Errorf("it runs from frame %.0f to %.0f, so it has none of the frames %g to %g; choose other frames or clips",
				grid.At(start), grid.At(end), frames[0], frames[1])
		}
		if t.cut = first > start+slack || last < end-slack; t.cut {
			t.loop, start, end = anim.OneShot, min(max(start, first), end), max(min(end, last), start)
		}
	}
	if (end-start)*t.rate > mostFrames {
		return fmt.Errorf("it has %.0f frames, and at most %d can be baked; lower the frame rate or choose a range", (end-start)*t.rate, mostFrames)
	}
	if p.profile.wholeFrames {
		end = t.fitFrames(start, end)
	}
	if p.settings.Trim || p.profile.tidy {
		t.origin = start
	}
	t.times = clipedit.FrameTimes(start, end, t.rate*t.stretch)
	t.frames = t.written(t.times)
	return nil
}

// grid numbers the frames of the take's source, as the timeline does.
func (t *take) grid() anim.FrameGrid {
	return anim.FrameGrid{Start: t.motion.Timing().Start, Rate: t.gridRate}
}

// written returns where some of the motion's times are in the written clip.
func (t *take) written(times []float32) []float32 {
	return t.retimed(&anim.Clip{Tracks: []anim.Track{{Times: times}}}).Tracks[0].Times
}

// fitFrames makes the take a whole number of frames long, and returns its end. A loop is
// stretched, by half a frame at most, and anything else holds its last pose.
func (t *take) fitFrames(start, end float64) float64 {
	frames := (end - start) * t.rate
	if t.loop == anim.OneShot {
		return start + max(1, math.Ceil(frames-clipedit.FrameSlack/20))/t.rate
	}
	if whole := max(1, math.Round(frames)); math.Abs(whole-frames) > clipedit.FrameSlack/20 {
		t.stretch = whole / frames
	}
	return end
}

func (t *take) retimed(clip *anim.Clip) *anim.Clip {
	return clipedit.Retime(clip, t.origin, t.stretch, t.rate)
}

// sample solves a take and fills in its clips.
func (p *prepared) sample(ctx context.Context, t *take) error {
	t.own = p.ownTracks(t)
	t.base, t.exact, t.reference, t.keys = t.own, t.own, t.own, t.frames
	if !t.unsolved {
		if err := p.solve(ctx, t); err != nil {
			return err
		}
	}
	p.placeRootMotion(t)
	t.base, t.exact = p.playable(t, t.base), p.playable(t, t.exact)
	t.exact.Name = t.name
	return nil
}

// ownTracks returns the source clip on the written clock. A mix has no tracks of its own.
func (p *prepared) ownTracks(t *take) *anim.Clip {
	if t.motion.Clip < 0 {
		return &anim.Clip{}
	}
	clip := p.model.Clips[t.motion.Clip]
	if t.loop != anim.ShortLoop && float64(t.times[len(t.times)-1]) > t.motion.Timing().End {
		clip = t.motion.Playback().Closed()
	}
	if t.cut {
		clip = clipedit.Cut(clip, t.times)
	}
	if p.profile.tidy {
		clip = clipedit.ContinuousSigns(clip)
	}
	return t.retimed(clip)
}

func (p *prepared) placeRootMotion(t *take) {
	if p.settings.RootMotion == "keep" {
		return
	}
	travel := clipedit.FindRootPath(p.model.Skeleton, t.base, t.keys, t.loop != anim.OneShot)
	switch {
	case travel == nil:
	case p.settings.RootMotion == "remove":
		t.base, t.exact, t.reference = travel.Remove(t.base), travel.Remove(t.exact), travel.Remove(t.reference)
	case travel.Root != travel.Carrier:
		t.base, t.exact = travel.MoveToRoot(t.base), travel.MoveToRoot(t.exact)
		t.reference = travel.MoveToRoot(t.reference)
	default:
		t.rootless = !travel.OnRoot()
	}
}
