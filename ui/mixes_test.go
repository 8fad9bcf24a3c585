package ui

import (
	"math"
	"testing"

	"sinew/solver/anim"
	"sinew/ui/internal/uitest"
)

func (u *user) period() float64 {
	u.idle()
	start, end := u.Doc.Playback.Span()
	return end - start
}

func TestLayeredMix(t *testing.T) {
	u := open(t, "demo")
	u.Click("Clips/List/Walk", "Blend with", "Blend with/Run", "New mix", "New layered mix")
	if period := u.period(); u.Doc.Playback.Mix() != 0 || math.Abs(period-0.8) > 1e-6 {
		t.Fatalf("the blend of a 1 s and a 0.6 s loop became mix %d, %g s long", u.Doc.Playback.Mix(), period)
	}
	u.moves("the weight", "foot.L", func() { u.Fill("Layer 2/Weight", "0.9") })
	u.moves("muting", "foot.L", func() { u.Click("Layer 2/Mute") })
	u.Click("Add layer", "Add layer/Climb", "Layer 3/Title")
	u.Doc.Selection.SetNames("shoulder.L")
	u.moves("the mask", "foot.L", func() { u.Click("Layer 3/Mask/Mask", "Mask/Bones", "Use the selection") })
	u.moves("additive", "hand.L", func() { u.Click("Layer 3/Mode", "Mode/Additive") })
	u.moves("solo", "foot.L", func() { u.Click("Layer 3/Solo") })
	u.CheckNothingClipped()
	u.Snap("mix-layers")

	u.Fill("Clip/Name", "Jog")
	u.idle()
	if u.Doc.Playback.Clips()[u.Doc.Playback.Clip()].Label != "Jog" {
		t.Errorf("after renaming, %s is playing", u.Doc.Playback.Clips()[u.Doc.Playback.Clip()].Label)
	}
	u.Click("Remove mix")
	if len(u.Doc.Rig().Mixes) > 0 || u.Doc.Problem() != nil {
		t.Errorf("the mix is still there: %v", u.Doc.Problem())
	}
}

func TestBlendSpace(t *testing.T) {
	u := open(t, "demo")
	u.Click("New mix", "New blend space")
	walking := u.period()
	u.DragBy("Blend space/Speed", 400, 0)
	if running := u.period(); math.Abs(walking-1) > 1e-6 || math.Abs(running-0.6) > 1e-6 {
		t.Errorf("it starts %g s long, and is %g s at full speed", walking, running)
	}
	u.CheckNothingClipped()
	u.Snap("mix-blend-space")
}

func TestSequenceStrips(t *testing.T) {
	u := open(t, "demo")
	u.Click("New mix", "New sequence", "Add strip", "Add strip/Stop", "Add strip", "Add strip/Idle")
	before := u.period()
	_, steps := u.Doc.History.List()
	u.DragBy("Sequence/Strip 1/End", 60, 0)
	if _, now := u.Doc.History.List(); u.period() < before+0.5 || now != steps+1 {
		t.Errorf("a drag took it from %g s to %g s, in %d steps", before, u.period(), now-steps)
	}
	u.DragBy("Sequence/Strip 3/Start", -25, 0)
	u.idle()
	if u.Doc.Preview.Strips()[2].Crossfade < 0.4 {
		t.Errorf("the strips are %v", u.Doc.Preview.Strips())
	}
	u.CheckNothingClipped()
	u.Snap("mix-sequence")
	u.Drag(uitest.Left, u.Find("Sequence/Strip 3/Middle").Center(), u.Find("Sequence/Strip 1/Middle").Center())
	if s := u.Doc.Rig().Mixes[0].Sequence; s[0].Clip != "Idle" || s[1].Clip != "Run" || s[2].Clip != "Stop" {
		t.Errorf("after the drag the strips are %v", s)
	}
}

func TestClipSettings(t *testing.T) {
	u := open(t, "demo")
	u.Click("Clip tab")
	u.Sees("Seam error")
	u.moves("not looping", "tail_8", func() { u.Click("Clip/Loop", "Loop/Off") })
	u.moves("starting from another clip", "tail_8", func() { u.Click("Clip/Start from", "Start from/Walk") })
	u.Sees("Plays once")
	if u.Doc.Playback.Loop() != anim.OneShot {
		t.Errorf("it is a %s", u.Doc.Playback.Loop())
	}
}
