package app_test

import (
	"math"
	"testing"

	"sinew/app"
	"sinew/solver/rig"
)

func onFrame(d *app.Document) bool {
	return math.Abs(d.Playback.FrameAt(d.Playback.Time())-float64(d.Playback.Frame())) < 1e-6
}

func TestPausingLandsOnAFrame(t *testing.T) {
	d := bare(t)
	d.Playback.SetPlaying(true)
	d.Playback.Advance(4.7 / d.Playback.Rate())
	d.Playback.SetPlaying(false)
	if d.Playback.Frame() != 5 || !onFrame(d) {
		t.Errorf("it paused at frame %g", d.Playback.FrameAt(d.Playback.Time()))
	}
	d.Edit("Rate", func(r *rig.Rig) { r.Export.FPS = 25 })
	if d.Playback.Rate() != 25 || d.Playback.Frame() != 4 || !onFrame(d) {
		t.Errorf("at %g fps it stands at frame %g", d.Playback.Rate(), d.Playback.FrameAt(d.Playback.Time()))
	}
	d.Playback.Seek(0.1)
	d.Playback.SetPlaying(false)
	if onFrame(d) {
		t.Error("a scrub between frames was undone")
	}
}

func TestTheSheetsClockKeepsToThePlayhead(t *testing.T) {
	d := bare(t)
	agree := func(after string) {
		t.Helper()
		seconds, _ := d.Playback.Elapsed()
		if shown := app.NewPoseReader(d.Preview.Run()).After(seconds); math.Abs(shown-d.Playback.Time()) > 1e-6 {
			t.Errorf("after %s the sheet shows %g s, and the timeline %g s", after, shown, d.Playback.Time())
		}
	}
	d.Playback.SetPlaying(true)
	d.Playback.Advance(7.31)
	agree("playing")
	d.Playback.SetClip(1)
	agree("a change of clip")
	d.Playback.Advance(3.33)
	d.Playback.SetLoopRange(0.1, 0.3)
	d.Playback.Advance(0.77)
	agree("looping a range")
	d.Playback.SetPlaying(false)
	agree("pausing")
}
