package app

import (
	"cmp"
	"math"
	"slices"

	"sinew/bake"
	"sinew/solver"
	"sinew/solver/anim"
)

// Clip is one of the model's clips or the rig's mixes and takes.
type Clip struct {
	// Label is its name, or "#3" if that does not tell it from the others.
	Label    string
	Duration float64
	Loops    bool
}

type playback struct {
	choice
	// phase is how far through the clip it is, from 0 to 1, so that a blend can change the length.
	phase   float64
	playing bool
	// from and to are the phases of the loop range. There is none while they are equal.
	from, to float64
	// earlier is the seconds played before this pass, since the last seek or change of clip.
	earlier float64
}

// Clips lists the model's clips, and then the rig's mixes and takes.
func (d *Document) Clips() []Clip { return d.shown.clips }

func (d *Document) clipIndex(label string) int {
	return slices.IndexFunc(d.Clips(), func(c Clip) bool { return c.Label == label })
}

// Clip returns which of the clips is chosen, or 0 if there are none.
func (d *Document) Clip() int { return max(d.clipIndex(d.playback.clip), 0) }

func (d *Document) chosenLabel() string { return d.Clips()[d.Clip()].Label }

// SetClip chooses one of the clips, from its start and unblended.
func (d *Document) SetClip(index int) { d.choose(d.Clips()[index].Label) }

// FindClip is SetClip by full name, by a unique name after "|", or as "#3".
func (d *Document) FindClip(name string) error {
	motion, err := d.program.FindMotion(name)
	if err == nil {
		d.choose(motion.Label)
	}
	return err
}

func (d *Document) choose(label string) {
	d.StopDriving()
	d.playback = playback{choice: choice{clip: label}, playing: d.playback.playing}
	d.refresh()
}

// Blend returns the clip that the chosen one is blended toward, or -1, and by how much.
func (d *Document) Blend() (other int, weight float64) {
	if other = d.clipIndex(d.playback.other); other < 0 {
		return -1, 0
	}
	return other, d.playback.weight
}

// SetBlend blends toward another clip, in one phase with it, by a weight from 0 to 1.
// -1 ends the blend. It is a preview, and no part of the rig.
func (d *Document) SetBlend(other int, weight float64) {
	d.playback.other, d.playback.weight = "", min(max(weight, 0), 1)
	if other >= 0 && other != d.Clip() {
		d.playback.other = d.Clips()[other].Label
	}
	d.refresh()
}

// Playing reports whether time is passing.
func (d *Document) Playing() bool { return d.playback.playing && d.shown.timing.Period() > 0 }

// SetPlaying plays, or pauses on the nearest frame.
func (d *Document) SetPlaying(playing bool) {
	if playing {
		d.StopDriving()
	}
	pausing := d.Playing() && !playing
	d.playback.playing = playing
	if pausing {
		d.snapToFrame()
		d.pose()
	}
}

func (d *Document) snapToFrame() {
	if period := d.shown.timing.Period(); period > 0 {
		d.playback.phase = min(float64(d.Frame())/d.Rate()/period, 1)
	}
}

// Span returns the times at which one pass of the clip starts and ends.
func (d *Document) Span() (start, end float64) {
	timing := d.shown.timing
	return timing.Start, timing.Start + timing.Period()
}

// Loop returns how the clip on show repeats.
func (d *Document) Loop() anim.LoopKind { return d.shown.timing.Loop }

// Rate returns the frames in a second that the clip would be baked at, which checks count by too.
func (d *Document) Rate() float64 { return d.shown.rate }

// Frames returns the numbers that people see for the clip's frames.
func (d *Document) Frames() anim.FrameGrid {
	return anim.FrameGrid{Start: d.shown.timing.Start, Rate: d.Rate()}
}

// bakeRate returns the export's frame rate, or else a motion's own.
func bakeRate(run *solver.Run) float64 {
	options := bake.Options{Export: run.Program().Rig().Export}
	return cmp.Or(options.Rate(), run.Motion().Timing().Rate)
}

// Time returns the time on the clip's own clock.
func (d *Document) Time() float64 {
	start, end := d.Span()
	return start + d.playback.phase*(end-start)
}

// Frame returns the nearest frame, counting from 0 at the clip's start.
func (d *Document) Frame() int {
	return int(math.Round((d.Time() - d.shown.timing.Start) * d.Rate()))
}

// Seek goes to a time, or to the nearer end of the span.
func (d *Document) Seek(time float64) {
	if start, end := d.Span(); end > start && !math.IsNaN(time) {
		d.playback.phase = min(max((time-start)/(end-start), 0), 1)
		d.playback.earlier = 0
		d.pose()
	}
}

// Step pauses, and moves by whole frames, round from the end to the start.
func (d *Document) Step(frames int) {
	start, end := d.Span()
	count := int(math.Round((end-start)*d.Rate())) + 1
	d.playback.playing = false
	d.Seek(start + float64(((d.Frame()+frames)%count+count)%count)/d.Rate())
}

// LoopRange returns the times between which playback repeats: by default, the whole span.
func (d *Document) LoopRange() (from, to float64) {
	start, end := d.Span()
	if p := d.playback; p.from != p.to {
		return start + p.from*(end-start), start + p.to*(end-start)
	}
	return start, end
}

// HasLoopRange reports whether playback repeats only a part of the clip.
func (d *Document) HasLoopRange() bool { return d.playback.from != d.playback.to }

// SetLoopRange makes playback repeat between two times, in either order, until another clip is
// chosen. Equal times bring the whole clip back.
func (d *Document) SetLoopRange(from, to float64) {
	start, end := d.Span()
	phase := func(time float64) float64 { return min(max((time-start)/(end-start), 0), 1) }
	p := &d.playback
	p.from, p.to, p.earlier = phase(min(from, to)), phase(max(from, to)), 0
	if !(p.from < p.to) || p.to-p.from > 1-1e-9 {
		p.from, p.to = 0, 0
	}
}

// Elapsed returns a clock for other clips to play by. It is the playhead's time from the clip's start
// and the whole passes before it, and runs even while the chosen clip is a single pose.
func (d *Document) Elapsed() (seconds float64, running bool) {
	return d.playback.earlier + d.playback.phase*d.shown.timing.Period(), d.playback.playing
}

// Advance lets some seconds pass, if it is playing. At the end of the loop range it starts again.
func (d *Document) Advance(seconds float64) {
	p := &d.playback
	if !p.playing || !(seconds > 0) {
		return
	}
	if !d.Playing() {
		p.earlier += seconds * d.Speed
		return
	}
	from, length := 0.0, 1.0
	if d.HasLoopRange() {
		from, length = p.from, p.to-p.from
	}
	if p.phase < from || p.phase > from+length {
		p.phase = from
	}
	period := d.shown.timing.Period()
	reached := p.phase + seconds*d.Speed/period
	p.phase = from + math.Mod(reached-from, length)
	if !d.HasLoopRange() {
		p.earlier += (reached - p.phase) * period
	}
	d.pose()
}

func (d *Document) pose() {
	if d.cut != nil {
		d.shown.player.SeekThrough(d.Time(), d.cut.stack, d.cut.count)
	} else {
		d.shown.player.Seek(d.Time())
	}
}
