package ui

import (
	"testing"

	"sinew/solver/rig"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/uitest"
)

func TestTouchingASliderKeepsAValueBeyondItsEnds(t *testing.T) {
	u := open(t, bareDemo(t))
	u.springTheTail()
	for _, c := range []struct {
		name, typed string
		number      func() rig.Number
		by          float32
		least, most float64
	}{
		{"Inertia", "4", func() rig.Number { return u.spring().Inertia }, -12, 3.9, 3.99},
		{"Damping", "3", func() rig.Number { return u.spring().Damping }, 12, 3.01, 3.1},
		{"Gravity", "-5", func() rig.Number { return u.spring().Gravity }, 12, -4.99, -4.8},
	} {
		u.Fill("Spring/"+c.name, c.typed)
		u.DragBy("Spring/"+c.name, c.by, 0)
		if got := c.number().Value; got < c.least || got > c.most {
			t.Errorf("touching %s at %s gave %g", c.name, c.typed, got)
		}
	}

	// A drag that goes inside the usual range can come back out.
	u.Fill("Spring/Inertia", "1.2")
	at := u.Find("Spring/Inertia").Center()
	u.MoveTo(at)
	u.Press(uitest.Left)
	u.MoveTo(at.Sub(kit.XY(80, 0)))
	u.MoveTo(at)
	u.Release(uitest.Left)
	if got := u.spring().Inertia.Value; got != 1.2 {
		t.Errorf("a drag there and back gave %g", got)
	}
	u.Fill("Spring/Inertia", "9")
	if u.spring().Inertia.Value != 4 {
		t.Errorf("typing past the field's range gave %g", u.spring().Inertia.Value)
	}
}

func TestAFalloffBeyondItsSliderIsDraggedFromWhereItIs(t *testing.T) {
	u := open(t, bareDemo(t))
	u.springTheTail()
	u.Do(func() {
		u.Doc.Edit("Fade", func(r *rig.Rig) { r.Stacks[0].Constraints[0].(*rig.Spring).Inertia = rig.Fade(4, 2) })
	})
	u.DragBy("Spring/Inertia to", -12, 0)
	u.DragBy("Falloff/Curve/Point 1", 0, 4)
	if got := u.spring().Inertia.Falloff; got.From < 3.5 || got.From >= 4 || got.To < 1.9 || got.To >= 2 {
		t.Errorf("touching a falloff from 4 to 2 gave %+v", got)
	}
}

func TestABlendSpaceKeepsASpeedBeyondItsClips(t *testing.T) {
	u := open(t, bareDemo(t))
	u.Do(func() {
		mix := rig.Default[rig.Mix]()
		mix.Name = "Gaits"
		clips := []rig.BlendPoint{{Clip: "Walk", Speed: 1}, {Clip: "Run", Speed: 3}}
		mix.BlendSpace = rig.BlendSpace{Speed: 9, Clips: clips}
		u.Doc.Edit("Mix", func(r *rig.Rig) { r.Mixes = []rig.Mix{mix} })
	})
	u.idle()
	u.Do(func() {
		u.Doc.Playback.SetClip(len(u.Doc.Playback.Clips()) - 1)
		u.ShowPanel("Clip")
	})
	u.idle()
	u.DragBy("Clip/Speed", -12, 0)
	if got := u.Doc.Rig().Mixes[0].BlendSpace.Speed; got < 8.8 || got >= 9 {
		t.Errorf("touching a speed of 9 gave %g", got)
	}
}
