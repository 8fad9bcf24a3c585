package app

import (
	"cmp"
	"math"
	"slices"

	"sinew/bake"
	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

// Clip is one of the model's clips or the rig's mixes and takes.
type Clip struct {
	// Label is its name, or "#3" if that does not tell it from the others.
	Label    string
	Duration float64
	Loops    bool
}

// Playback is which clip is chosen, and the time in it.
type Playback struct {
	// Speed multiplies the rate of playback.
	Speed float64

	doc *Document
	playhead
}

type playhead struct {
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
func (p *Playback) Clips() []Clip { return p.doc.Preview.shown.clips }

func (p *Playback) clipIndex(label string) int {
	return slices.IndexFunc(p.Clips(), func(c Clip) bool { return c.Label == label })
}

// Clip returns which of the clips is chosen, or 0 if there are none.
func (p *Playback) Clip() int { return max(p.clipIndex(p.clip), 0) }

// ClipLabel returns the chosen clip's label. There must be a clip.
func (p *Playback) ClipLabel() string { return p.Clips()[p.Clip()].Label }

// SetClip chooses one of the clips, from its start and unblended.
func (p *Playback) SetClip(index int) { p.Choose(p.Clips()[index].Label) }

// FindClip is SetClip by full name, by a unique name after "|", or as "#3".
func (p *Playback) FindClip(name string) error {
	motion, err := p.doc.program.FindMotion(name)
	if err == nil {
		p.Choose(motion.Label)
	}
	return err
}

// Choose is [Playback.SetClip] by label, which may be that of a clip that has just been added.
func (p *Playback) Choose(label string) {
	p.doc.Mode.StopDriving()
	p.playhead = playhead{choice: choice{clip: label}, playing: p.playing}
	p.doc.Preview.refresh()
}

// Blend returns the clip that the chosen one is blended toward, or -1, and by how much.
func (p *Playback) Blend() (other int, weight float64) {
	other = p.clipIndex(p.other)
	if other < 0 {
		return -1, 0
	}
	return other, p.weight
}

// SetBlend blends toward another clip, in one phase with it, by a weight from 0 to 1.
// -1 ends the blend. It is a preview, and no part of the rig.
func (p *Playback) SetBlend(other int, weight float64) {
	p.other, p.weight = "", min(max(weight, 0), 1)
	if other >= 0 && other != p.Clip() {
		p.other = p.Clips()[other].Label
	}
	p.doc.Preview.refresh()
}

// Playing reports whether time is passing.
func (p *Playback) Playing() bool { return p.playing && p.doc.Preview.shown.timing.Period() > 0 }

// SetPlaying plays, or pauses on the nearest frame.
func (p *Playback) SetPlaying(playing bool) {
	if playing {
		p.doc.Mode.StopDriving()
	}
	pausing := p.Playing() && !playing
	p.playing = playing
	if pausing {
		p.snapToFrame()
		p.doc.Preview.pose()
	}
}

func (p *Playback) snapToFrame() {
	if period := p.doc.Preview.shown.timing.Period(); period > 0 {
		p.phase = min(float64(p.Frame())/p.Rate()/period, 1)
	}
}

// Span returns the times at which one pass of the clip starts and ends.
func (p *Playback) Span() (start, end float64) {
	timing := p.doc.Preview.shown.timing
	return timing.Start, timing.Start + timing.Period()
}

// Loop returns how the clip on show repeats.
func (p *Playback) Loop() anim.LoopKind { return p.doc.Preview.shown.timing.Loop }

// Rate returns the frames in a second that the clip would be baked at, which checks count by too.
func (p *Playback) Rate() float64 { return p.doc.Preview.shown.rate }

// Frames returns the numbers that people see for the clip's frames.
func (p *Playback) Frames() anim.FrameGrid {
	return anim.FrameGrid{Start: p.doc.Preview.shown.timing.Start, Rate: p.Rate()}
}

// bakeRate returns the export's frame rate, or else a motion's own.
func bakeRate(run *solver.Run) float64 {
	options := bake.Options{Export: run.Program().Rig().Export}
	return cmp.Or(options.Rate(), run.Motion().Timing().Rate)
}

// Time returns the time on the clip's own clock.
func (p *Playback) Time() float64 {
	start, end := p.Span()
	return start + p.phase*(end-start)
}

// Frame returns the nearest frame, counting from 0 at the clip's start.
func (p *Playback) Frame() int {
	return int(math.Round((p.Time() - p.doc.Preview.shown.timing.Start) * p.Rate()))
}

// Seek goes to a time, or to the nearer end of the span.
func (p *Playback) Seek(time float64) {
	if start, end := p.Span(); end > start && !math.IsNaN(time) {
		p.phase = min(max((time-start)/(end-start), 0), 1)
		p.earlier = 0
		p.doc.Preview.pose()
	}
}

// StepFrames pauses, and moves by whole frames, round from the end to the start.
func (p *Playback) StepFrames(frames int) {
	start, end := p.Span()
	count := int(math.Round((end-start)*p.Rate())) + 1
	p.playing = false
	p.Seek(start + float64(((p.Frame()+frames)%count+count)%count)/p.Rate())
}

// LoopRange returns the times between which playback repeats: by default, the whole span.
func (p *Playback) LoopRange() (from, to float64) {
	start, end := p.Span()
	if p.from != p.to {
		return start + p.from*(end-start), start + p.to*(end-start)
	}
	return start, end
}

// HasLoopRange reports whether playback repeats only a part of the clip.
func (p *Playback) HasLoopRange() bool { return p.from != p.to }

// SetLoopRange makes playback repeat between two times, in either order, until another clip is
// chosen. Equal times bring the whole clip back.
func (p *Playback) SetLoopRange(from, to float64) {
	start, end := p.Span()
	phase := func(time float64) float64 { return min(max((time-start)/(end-start), 0), 1) }

	p.from, p.to, p.earlier = phase(min(from, to)), phase(max(from, to)), 0
	if !(p.from < p.to) || p.to-p.from > 1-1e-9 {
		p.from, p.to = 0, 0
	}
}

// Elapsed returns a clock for other clips to play by. It is the playhead's time from the clip's start
// and the whole passes before it, and runs even while the chosen clip is a single pose.
func (p *Playback) Elapsed() (seconds float64, running bool) {
	return p.earlier + p.phase*p.doc.Preview.shown.timing.Period(), p.playing
}

// Advance lets some seconds pass, if it is playing. At the end of the loop range it starts again.
func (p *Playback) Advance(seconds float64) {

	if !p.playing || !(seconds > 0) {
		return
	}
	if !p.Playing() {
		p.earlier += seconds * p.Speed
		return
	}
	from, length := 0.0, 1.0
	if p.HasLoopRange() {
		from, length = p.from, p.to-p.from
	}
	if p.phase < from || p.phase > from+length {
		p.phase = from
	}
	period := p.doc.Preview.shown.timing.Period()
	reached := p.phase + seconds*p.Speed/period
	p.phase = from + math.Mod(reached-from, length)
	if !p.HasLoopRange() {
		p.earlier += (reached - p.phase) * period
	}
	p.doc.Preview.pose()
}

// Mix returns which of the rig's mixes is the chosen clip, or -1.
func (p *Playback) Mix() int {
	return slices.IndexFunc(p.doc.Rig().Mixes, func(m rig.Mix) bool { return m.Name == p.clip })
}

// Take returns which of the rig's takes is the chosen clip, or -1.
func (p *Playback) Take() int { return p.doc.takeNamed(p.clip) }

// FrameTime returns the time of a frame of the chosen clip, as keys hold it.
func (p *Playback) FrameTime(frame int) float64 {
	start, _ := p.Span()
	return rig.Round(start+float64(frame)/p.Rate(), rig.TimeDecimals)
}

// FrameAt returns how many frames into the chosen clip a time is.
func (p *Playback) FrameAt(time float64) float64 {
	start, _ := p.Span()
	return (time - start) * p.Rate()
}

// LastFrame returns the frame on which the chosen clip ends.
func (p *Playback) LastFrame() int {
	_, end := p.Span()
	return int(math.Round(p.FrameAt(end)))
}

// StopOnFrame pauses on a whole frame of the chosen clip alone, where a key shows just as it is.
func (p *Playback) StopOnFrame() {
	if other, _ := p.Blend(); other >= 0 {
		p.SetBlend(-1, 0)
	}
	p.SetPlaying(false)
	start, _ := p.Span()
	p.Seek(start + float64(p.Frame())/p.Rate())
}

// Running reports whether playback is on, even if the clip is a single pose.
func (p *Playback) Running() bool { return p.playing }
