package ui

import (
	"math"
	"slices"
	"testing"
	"time"

	"sinew/app"
	"sinew/render"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/solver/tools/autorig"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/platform"
	"sinew/ui/internal/scene"
	"sinew/ui/internal/uitest"
	"sinew/ui/internal/viewport"
)

// switchShown turns a switch of the viewport's Show menu over, and closes the menu.
func (u *user) switchShown(name string) {
	u.t.Helper()
	u.Click("Tools/Show", "Show/"+name)
	u.Key("Escape")
}

func (u *user) trailEnds() (ends []anim.Vec3) {
	for _, point := range u.viewport.Readers.Trail {
		ends = append(ends, point.Tails...)
	}
	return ends
}

func TestTheDemoOpensOnItsTail(t *testing.T) {
	u := openAsItIs(t, "demo")
	u.Find("Spring/Damping")
	u.Find("Falloff/Curve")
	u.Hover("Falloff/Responses")
	if !u.Shows("lags by") {
		t.Error("the falloff does not tell of lag")
	}
	u.MoveTo(kit.XY(640, 2))
	picture := u.Pixels("Scene")
	u.Key("t")
	if uitest.Changed(picture, u.Pixels("Scene")) < 150 {
		t.Error("the tail had no trail")
	}
	u.Key("t")
	u.Snap("first-screen")
	u.Resize(2400, 1440, 1.6)
	u.CheckNothingClipped()
}

func TestTrailsAndLagFollowADrag(t *testing.T) {
	u := openAsItIs(t, "demo")
	trail := u.viewport.Readers.Trail
	if len(trail[0].Tails) != 1 || !slices.ContainsFunc(trail, func(p app.TrailPoint) bool {
		return p.OnFrame && p.Tails[0].Dist(u.tip("tail_8")) < 1e-9
	}) {
		t.Error("the trail is not the tip's alone, with a tick where that is now")
	}
	before, figures := u.trailEnds(), u.Pixels("Falloff/Responses")
	handle := u.Find("Curve/Point 2").Center()
	u.MoveTo(handle)
	u.Press(uitest.Left)
	u.MoveTo(handle.Sub(kit.XY(0, 25)))
	u.idle()
	if slices.Equal(before, u.trailEnds()) || uitest.Changed(figures, u.Pixels("Falloff/Responses")) < 30 {
		t.Error("the trail or the lag waits for the end of the drag")
	}
	u.Release(uitest.Left)
	u.switchShown("Show trails of every bone")
	if len(u.viewport.Readers.Trail[0].Tails) != 8 {
		t.Error("not every bone has a trail")
	}
}

func TestEachSwitchChangesThePictureAndIsRemembered(t *testing.T) {
	u := openAsItIs(t, "demo")
	switches := []string{
		"Show ghost", "Show onion skins", "Show weights", "Show wireframe",
		"Show bone axes", "Show bone names", "Show statistics",
	}
	picture := u.Pixels("Scene")
	for _, name := range switches {
		u.switchShown(name)
		if changed := uitest.Changed(picture, u.Pixels("Scene")); changed < 150 {
			t.Errorf("%s changes %d pixels", name, changed)
		}
		u.Snap(name)
		u.Do(u.Command(name).Run)
	}
	for _, name := range switches {
		u.Do(u.Command(name).Run)
	}
	u.Find("Label tail_1")
	u.Find("Weights legend")
	u.Find("Statistics/Draw calls")
	u.idle()
	if u.Rest() != platform.Forever {
		t.Errorf("a paused window wants a frame in %v", u.Rest())
	}
	var again *window
	u.Do(func() {
		u.Close()
		u.Native.Reset()
		again, _ = newWindow(u.Native, u.Doc)
		u.Replace(again)
	})
	for _, name := range switches {
		if !again.Command(name).On() {
			t.Errorf("%s was forgotten", name)
		}
	}
}

func TestViewsAreSquareUntilOrbited(t *testing.T) {
	u := open(t, "demo")
	camera := &u.viewport.Scene.Camera
	looksFrom := func(what string, want anim.Vec3) {
		t.Helper()
		if _, _, back := camera.Axes(); back.Dist(want) > 1e-9 || !camera.Orthographic {
			t.Errorf("%s looks from %v, orthographic: %t", what, back, camera.Orthographic)
		}
	}
	// In order, since the gizmo's X would look from the far side if the last key had looked from X.
	for _, view := range []struct {
		key  string
		want anim.Vec3
	}{
		{"1", anim.Vec3{Z: 1}}, {"ctrl+1", anim.Vec3{Z: -1}}, {"3", anim.Vec3{X: 1}}, {"ctrl+3", anim.Vec3{X: -1}},
		{"7", anim.Vec3{Y: 1}}, {"ctrl+7", anim.Vec3{Y: -1}},
	} {
		u.Key(view.key)
		looksFrom(view.key, view.want)
	}
	u.Click("Look from X")
	looksFrom("the gizmo's X", anim.Vec3{X: 1})
	u.Snap("side")
	u.Click("Look from X")
	looksFrom("a second click", anim.Vec3{X: -1})
	from := u.Find("Scene").At(0.2, 0.7)
	u.Drag(uitest.Left, from, from.Add(kit.XY(60, 0)))
	if camera.Orthographic {
		t.Error("orbiting did not bring the perspective back")
	}
}

func TestAnOldVRMOpensOnItsFront(t *testing.T) {
	u := open(t, sharedModel(t, "godette.vrm"))
	if _, _, back := u.viewport.Scene.Camera.Axes(); back.Z > -0.5 {
		t.Errorf("it faces -Z, and is seen from %v", back)
	}
	u.Snap("vrm")
}

func TestTheCameraKeepsUpWithRootMotion(t *testing.T) {
	u := open(t, "demo")
	home := u.viewport.Scene.Camera.Target
	deviation := func() (furthest float32) {
		for _, share := range [...]float32{0.03, 0.3, 0.6, 0.97} {
			u.ClickAt(uitest.Left, u.Find("Ruler").At(share, 0.5))
			furthest = max(furthest, kit.Distance(u.boneOnScreen("hips"), u.Find("Scene").Center()))
		}
		return furthest
	}
	for _, clip := range []string{"Climb", "Stop"} {
		u.Click("Clips/" + clip)
		u.idle()
		if deviation() > 130 {
			t.Errorf("in %s the hips get %g pixels from the middle", clip, deviation())
		}
	}
	u.Click("Clips/Walk")
	u.idle()
	if u.viewport.Scene.Camera.Target.Dist(home) > 1e-9 {
		t.Error("the camera did not come back for a clip that plays in place")
	}
	u.switchShown("Follow root motion")
	u.Click("Clips/Stop")
	u.idle()
	if deviation() < 300 {
		t.Error("the camera still follows")
	}
}

func TestARangeOfTheRulerLoops(t *testing.T) {
	u := open(t, "demo")
	u.Click("Clips/Walk")
	u.idle()
	ruler := u.Find("Ruler")
	u.Drag(uitest.Right, ruler.At(0.6, 0.5), ruler.At(0.3, 0.5))
	from, to := u.Doc.Playback.LoopRange()
	if math.Abs(from-0.3) > 0.04 || math.Abs(to-0.6) > 0.04 {
		t.Fatalf("the range is %g to %g s", from, to)
	}
	u.Key("space")
	for range 12 {
		u.Advance(0.11)
		if u.Doc.Playback.Time() < from || u.Doc.Playback.Time() > to {
			t.Errorf("playback got to %g s", u.Doc.Playback.Time())
		}
	}
	u.Snap("loop-range")
	u.RightClick("Ruler")
	if u.Has("Loop range") || !u.Doc.Playback.Playing() {
		t.Error("a right click kept the range, or paused")
	}
}

func TestPlaybackSendsNoVertices(t *testing.T) {
	u := openAsItIs(t, "demo")
	u.Key("space")
	u.Screenshot()
	objects, vertices := u.viewport.Renderer.LiveObjects(), 0
	for _, part := range u.Doc.Model().Parts {
		vertices += part.Vertices()
	}
	u.Advance(0.1)
	u.Screenshot()
	sent := u.viewport.Stats.Drawn.Uploaded
	if sent == 0 || sent > 12*vertices/2 || u.viewport.Renderer.LiveObjects() != objects {
		t.Errorf("a frame of %d vertices sent %d bytes", vertices, sent)
	}
}

// BenchmarkFrame times the CPU's share of a whole frame of the window, with a sprung tail playing
// and its trail on show. The driver's time is apart, since a software renderer draws in it.
func BenchmarkFrame(b *testing.B) {
	doc, err := app.Open(b.Context(), app.Source{Path: sharedModel(b, "dragon.glb")})
	if err != nil {
		b.Fatal(err)
	}
	sprung, _, err := autorig.Build(doc.Rig(),
		autorig.Model{Skeleton: doc.Model().Skeleton, Clips: doc.Model().Clips, VRM: doc.Model().VRM},
		autorig.Body(doc.Model().Skeleton, doc.Model().VRM))
	if err != nil {
		b.Fatal(err)
	}
	doc.Edit("Set up", func(r *rig.Rig) { *r = *sprung })
	var w *window
	driver := uitest.Start(b, func(native *platform.Window) (uitest.Client, error) {
		w, err = newWindow(native, doc)
		return w, err
	})
	driver.Do(w.OpenFirstSpring)
	driver.Until("background jobs", func() bool { return len(w.Jobs.Running()) == 0 })
	var sum viewport.FrameTimes
	driver.Do(func() {
		kit.Record(false) // only tests pay for it
		defer kit.Record(true)
		w.Frame(1.0/60, true) // compiles the shaders
		for b.Loop() {
			w.Frame(1.0/60, true)
			now := w.viewport.Stats.Now
			sum = viewport.FrameTimes{
				Solve: sum.Solve + now.Solve, Build: sum.Build + now.Build,
				Submit: sum.Submit + now.Submit, UI: sum.UI + now.UI,
			}
		}
	})
	for unit, spent := range map[string]time.Duration{
		"cpu-ms": sum.Total() - sum.Submit, "solve-ms": sum.Solve,
		"build-ms": sum.Build, "ui-ms": sum.UI, "driver-ms": sum.Submit,
	} {
		b.ReportMetric(spent.Seconds()*1000/float64(b.N), unit)
	}
}

func TestBonesAreTintedOnlyByANumberThatVaries(t *testing.T) {
	u := openAsItIs(t, "demo")
	colors := func() int {
		seen := map[render.Color]bool{}
		for _, bone := range u.viewport.Scene.Through.Bones {
			if bone.Selected && bone.Color != kit.Chosen.Scene() {
				seen[bone.Color] = true
			}
		}
		return len(seen)
	}
	varied := colors()
	u.Click("Falloff/Number", "Number/Influence")
	if varied < 2 || colors() != 0 {
		t.Errorf("a falloff gives %d tints, and one value %d", varied, colors())
	}
}

func TestACrowdOfBonesGetsOnlySomeTrails(t *testing.T) {
	u := open(t, "demo")
	u.Key("a")
	u.switchShown("Show trails of every bone")
	selection, trailed := u.Doc.Selection.Nodes(), u.viewport.Trailed()
	if len(selection) <= scene.MostDetailed || len(slices.Compact(slices.Clone(trailed))) != scene.MostDetailed ||
		trailed[scene.MostDetailed-1] != selection[len(selection)-1] {
		t.Errorf("of %d bones, these have trails: %v", len(selection), trailed)
	}
}
