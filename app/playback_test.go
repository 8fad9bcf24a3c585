package app

import (
	"math"
	"testing"

	"sinew/solver/rig"
)

func onFrame(d *Document) bool { return math.Abs(d.FrameAt(d.Time())-float64(d.Frame())) < 1e-6 }

func TestPausingLandsOnAFrame(t *testing.T) {
	d := bare(t)
	d.SetPlaying(true)
	d.Advance(4.7 / d.Rate())
	d.SetPlaying(false)
	if d.Frame() != 5 || !onFrame(d) {
		t.Errorf("it paused at frame %g", d.FrameAt(d.Time()))
	}
	d.Edit("Rate", func(r *rig.Rig) { r.Export.FPS = 25 })
	if d.Rate() != 25 || d.Frame() != 4 || !onFrame(d) {
		t.Errorf("at %g fps it stands at frame %g", d.Rate(), d.FrameAt(d.Time()))
	}
	d.Seek(0.1)
	if d.SetPlaying(false); onFrame(d) {
		t.Error("a scrub between frames was undone")
	}
}

func TestTheSheetsClockKeepsToThePlayhead(t *testing.T) {
	d := bare(t)
	agree := func(after string) {
		t.Helper()
		seconds, _ := d.Elapsed()
		if shown := NewReel(d.Run()).After(seconds); math.Abs(shown-d.Time()) > 1e-6 {
			t.Errorf("after %s the sheet shows %g s, and the timeline %g s", after, shown, d.Time())
		}
	}
	d.SetPlaying(true)
	d.Advance(7.31)
	agree("playing")
	d.SetClip(1)
	agree("a change of clip")
	d.Advance(3.33)
	d.SetLoopRange(0.1, 0.3)
	d.Advance(0.77)
	agree("looping a range")
	d.SetPlaying(false)
	agree("pausing")
}
