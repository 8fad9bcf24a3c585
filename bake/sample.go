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

// sampledMotion is one motion, sampled.
type sampledMotion struct {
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
	// travelling is exact before its root motion was removed, which a game puts back. It is nil if none was.
	travelling *anim.Clip
	// changed lists what the rig changes.
	changed []anim.Property
	seam    *Seam
	shear   shear
	// events is on the written clock, and strayEvents counts those that are outside the motion.
	events      []anim.Event
	strayEvents int
	// rootMotion is nil unless some was moved or removed.
	rootMotion *RootMotion
	// skeletonError is how far a game skeleton moves the skin.
	skeletonError float64
}

// schedule settles which times are sampled, and where they are written.
func (p *prepared) schedule(m *sampledMotion) error {
	timing := m.motion.Timing()
	m.rate, m.loop, m.stretch = cmp.Or(p.settings.FPS, p.profile.rate, timing.Rate), timing.Loop, 1
	m.gridRate = m.rate
	if p.settings.FPS == 0 && len(m.program.Driven()) > 0 {
		m.rate *= math.Ceil(slowestRigRate / m.rate)
	}
	start, end := timing.Start, timing.End
	if m.loop == anim.ShortLoop && p.closesLoops() {
		m.loop, end = anim.ClosedLoop, start+timing.Period()
	}
	if frames, slack := p.settings.Frames, clipedit.FrameSlack/m.rate; len(frames) > 0 {
		grid := m.grid()
		first, last := grid.Time(frames[0]), grid.Time(frames[1])
		if first > end+slack || last < start-slack {
			return fmt.Errorf("it runs from frame %.0f to %.0f, so it has none of the frames %g to %g; "+
				"choose other frames or clips",
				grid.At(start), grid.At(end), frames[0], frames[1])
		}
		m.cut = first > start+slack || last < end-slack
		if m.cut {
			m.loop, start, end = anim.OneShot, min(max(start, first), end), max(min(end, last), start)
		}
	}
	if (end-start)*m.rate > mostFrames {
		return fmt.Errorf("it has %.0f frames, and at most %d can be baked; lower the frame rate or choose a range",
			(end-start)*m.rate, mostFrames)
	}
	if p.profile.wholeFrames {
		end = m.fitFrames(start, end)
	}
	if p.settings.Trim || p.profile.tidy {
		m.origin = start
	}
	m.times = clipedit.FrameTimes(start, end, m.rate*m.stretch)
	m.frames = m.written(m.times)
	return nil
}

// grid numbers the frames of the motion's source, as the timeline does.
func (m *sampledMotion) grid() anim.FrameGrid {
	return anim.FrameGrid{Start: m.motion.Timing().Start, Rate: m.gridRate}
}

// written returns where some of the motion's times are in the written clip.
func (m *sampledMotion) written(times []float32) []float32 {
	return m.retimed(&anim.Clip{Tracks: []anim.Track{{Times: times}}}).Tracks[0].Times
}

// fitFrames makes the motion a whole number of frames long, and returns its end. A loop is
// stretched, by half a frame at most, and anything else holds its last pose.
func (m *sampledMotion) fitFrames(start, end float64) float64 {
	frames := (end - start) * m.rate
	if m.loop == anim.OneShot {
		return start + max(1, math.Ceil(frames-clipedit.FrameSlack/20))/m.rate
	}
	if whole := max(1, math.Round(frames)); math.Abs(whole-frames) > clipedit.FrameSlack/20 {
		m.stretch = whole / frames
	}
	return end
}

func (m *sampledMotion) retimed(clip *anim.Clip) *anim.Clip {
	return clipedit.Retime(clip, m.origin, m.stretch, m.rate)
}

// sample solves a motion and fills in its clips.
func (p *prepared) sample(ctx context.Context, m *sampledMotion) error {
	m.own = p.ownTracks(m, m.motion.Playback())
	m.base, m.exact, m.reference, m.keys = m.own, m.own, m.own, m.frames
	if !m.unsolved {
		if err := p.solve(ctx, m); err != nil {
			return err
		}
	}
	m.base, m.exact = p.playable(m, m.base), p.playable(m, m.exact)
	m.exact.Name = m.name
	p.placeEvents(m)
	return nil
}

// ownTracks returns a playback's clip on the written clock. A mix has no tracks of its own.
func (p *prepared) ownTracks(m *sampledMotion, playback *anim.Playback) *anim.Clip {
	if m.motion.Clip < 0 {
		return &anim.Clip{}
	}
	clip := m.motion.Cleaned()
	if m.unsolved {
		playback = playback.Source()
	}
	closingKey := m.loop != anim.ShortLoop && float64(m.times[len(m.times)-1]) > m.motion.Timing().End
	if closingKey || playback != playback.Source() {
		clip = playback.Closed()
	}
	if m.cut {
		clip = clipedit.Cut(clip, m.times)
	}
	if p.profile.tidy {
		clip = clipedit.ContinuousSigns(clip)
	}
	return m.retimed(clip)
}
