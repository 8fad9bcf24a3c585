package ui

import (
	"bytes"
	"image"
	"math"
	"slices"
	"testing"

	"sinew/assets/demo"
	"sinew/solver/testenv"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/uitest"
)

func TestTheMouseMovesTheCamera(t *testing.T) {
	u := open(t, "demo")
	camera, from := &u.viewport.Scene.Camera, u.Find("Scene").At(0.2, 0.7)
	start, picture := *camera, u.Pixels("Scene")

	u.Drag(uitest.Left, from, from.Add(kit.XY(120, 0)))
	if camera.Yaw >= start.Yaw || camera.Target != start.Target || uitest.Changed(picture, u.Pixels("Scene")) < 5000 {
		t.Errorf("a drag did not orbit: %+v", camera)
	}
	before, _ := u.viewport.OnScreen(start.Target)
	u.Drag(uitest.Right, from, from.Add(kit.XY(60, -40)))
	if after, _ := u.viewport.OnScreen(start.Target); kit.Distance(after.Sub(before), kit.XY(60, -40)) > 2 {
		t.Errorf("a pan of (60, -40) moved the model by %v", after.Sub(before))
	}
	u.Scroll(3)
	if camera.Distance >= start.Distance {
		t.Error("the wheel did not zoom in")
	}

	u.Click("Tree/hand.L")
	u.Key("f")
	off := kit.Distance(u.boneOnScreen("hand.L"), u.Find("Scene").Center())
	if off > 2 || camera.Distance > start.Distance/2 {
		t.Errorf("the framed hand is %g pixels off centre, at distance %g", off, camera.Distance)
	}
}

func TestBonesArePickedThroughTheMesh(t *testing.T) {
	u := open(t, bareDemo(t))
	u.Key("3", "Home")
	unselected := uitest.Colored(u.Pixels("Scene"), kit.Chosen)
	u.MoveTo(u.boneOnScreen("tail_4"))
	if u.viewport.Hovered != u.node("tail_4") {
		t.Errorf("hovering over tail_4 finds node %d", u.viewport.Hovered)
	}
	u.ClickAt(uitest.Left, u.boneOnScreen("tail_4"))
	u.Holding("shift", func() { u.ClickAt(uitest.Left, u.boneOnScreen("tail_7")) })
	u.Holding("ctrl", func() { u.ClickAt(uitest.Left, u.boneOnScreen("tail_5")) })
	if got := u.Doc.Selection.Names(); !slices.Equal(got, []string{"tail_4", "tail_6", "tail_7"}) {
		t.Errorf("selected %v", got)
	}
	if selected := uitest.Colored(u.Pixels("Scene"), kit.Chosen); selected < unselected+30 {
		t.Errorf("%d pixels have the selection's colour, and %d before", selected, unselected)
	}
	u.ClickAt(uitest.Left, u.Find("Scene").At(0.1, 0.9))
	if len(u.Doc.Selection.Nodes()) > 0 {
		t.Error("a click on nothing kept the selection")
	}
}

func TestTheTreeSearchesAndFolds(t *testing.T) {
	u := open(t, "demo")
	u.Find("Tree/hips") // the demo opens scrolled to its tail
	u.Click("Fold hips")
	if u.Has("Tree/tail_1") {
		t.Error("a folded branch shows")
	}
	u.Fill("Skeleton/Search", "EAR_ .l")
	got := u.Doc.Selection.Names()
	if !slices.Equal(got, []string{"ear_1.L", "ear_2.L", "ear_3.L", "ear_4.L"}) || u.Has("Tree/head") {
		t.Errorf("the search selected %v", got)
	}
}

func TestTheRulerScrubsByFrames(t *testing.T) {
	u := open(t, "demo")
	u.Click("Clips/Walk")
	u.idle()
	ruler := u.Find("Ruler")
	u.Drag(uitest.Left, ruler.At(0.9, 0.5), ruler.Center())
	start, end := u.Doc.Playback.Span()
	if frame := (u.Doc.Playback.Time() - start) * u.Doc.Playback.Rate(); math.Abs(u.Doc.Playback.Time()-
		(start+end)/2) > 1/u.Doc.Playback.Rate() || math.Abs(frame-math.Round(frame)) > 1e-6 {
		t.Errorf("the middle of the ruler is frame %g", frame)
	}
	scrubbed, frame := u.tip("tail_8"), u.Doc.Playback.Frame()
	u.Click("Timeline/First frame")
	for range frame {
		u.Key("Right")
	}
	if stepped := u.tip("tail_8"); stepped.Dist(scrubbed) > 1e-9 {
		t.Errorf("stepping to frame %d differs from scrubbing by %g", frame, stepped.Dist(scrubbed))
	}
}

func TestAShotIsTheViewportsScene(t *testing.T) {
	u := open(t, "demo")
	u.Key("Right", "Right", "Home")
	shown := u.Pixels("Scene")
	options := ShotOptions{Width: shown.Rect.Dx(), Height: shown.Rect.Dy(), Bones: true}
	toolbox := int(u.Find("Toolbox/Select tool").Max.X) + 4 // only the window has one
	var changed int
	var err error
	u.Do(func() {
		shot, _, shotErr := shoot(t.Context(), u.Doc, options)
		err = shotErr
		if err == nil {
			shot.Rect = shown.Rect
			beside := shown.Rect
			beside.Min.X = toolbox
			changed = uitest.Changed(shown.SubImage(beside).(*image.RGBA), shot)
		}
	})
	// The window adds its tools, and a software renderer draws it with rougher edges.
	if most := (shown.Rect.Max.X - toolbox) * options.Height / 25; err != nil || changed > most {
		t.Errorf("%d pixels differ, want at most %d (%v)", changed, most, err)
	}
}

func TestNamesInOtherScriptsAreDrawn(t *testing.T) {
	// Each new name has as many bytes as the old, so that the file stays sound.
	data := bytes.ReplaceAll(demo.GLB(), []byte(`"tail_1"`), []byte(`"尻尾"`))
	u := open(t, write(t, t.TempDir(), "fox.glb", bytes.ReplaceAll(data, []byte(`"tail_2"`), []byte(`"髪毛"`))))
	u.Find("Tree/髪毛")
	first, second := u.Pixels("Tree/尻尾"), u.Pixels("Tree/髪毛")
	u.Snap("scripts")
	if !kit.CanDraw('尻') {
		testenv.Missing(t, "a font with Japanese letters")
	}
	second.Rect = first.Rect
	if changed := uitest.Changed(first, second); changed < 150 {
		t.Errorf("two names differ in only %d pixels, so they are drawn as boxes", changed)
	}
}
