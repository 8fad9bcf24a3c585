package ui

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/ui/internal/kit"
	"sinew/ui/internal/platform"
	"sinew/ui/internal/uitest"
)

func TestNothingIsClippedAtAnySize(t *testing.T) {
	u := open(t, "demo")
	u.Click("Stacks/tail", "Spring/Title")
	for _, size := range []struct {
		width, height int
		scale         float64
	}{{1280, 720, 1}, {1920, 1080, 1.25}, {2560, 1440, 2}} {
		u.Resize(size.width, size.height, size.scale)
		for _, p := range u.Panels() {
			u.Do(func() { u.ShowPanel(p.Title) })
			u.Frames(2)
			u.CheckNothingClipped()
		}
		u.menu("Reset layout")
		if uitest.Colored(u.Pixels("Toolbar/Export"), kit.White) < 20 {
			t.Errorf("at %v the far corner is not drawn", size)
		}
		u.Snap(fmt.Sprint("size-", size.width))
	}
}

func TestCommandsAndShortcutsAreDistinct(t *testing.T) {
	u := open(t, "demo")
	names, chords := map[string]bool{}, map[imgui.Key]string{}
	for _, c := range u.Commands() {
		if names[c.Name] {
			t.Errorf("two commands are called %q", c.Name)
		}
		names[c.Name] = true
		for _, chord := range c.Keys {
			if other, taken := chords[chord]; taken {
				t.Errorf("%q and %q share a key", other, c.Name)
			}
			chords[chord] = c.Name
		}
	}
	u.Key("F1")
	u.Sees("Save rig Ctrl+S")
	u.Snap("shortcuts")
}

func TestAShortcutSurvivesASlowFrame(t *testing.T) {
	u := open(t, "demo")
	// Ctrl is seen in one frame. E and the release of Ctrl arrive together, before the next.
	u.Holding("ctrl", func() { u.Key("ctrl+e") })
	if !u.Has("Export/Close") {
		t.Error("Ctrl+E did not open the dialog")
	}
}

func TestTypingRunsNoShortcut(t *testing.T) {
	u := open(t, "demo")
	u.Click("Skeleton/Search")
	u.Type("a b")
	if u.Doc.Playback.Playing() || !u.viewport.ShowBones || u.HasSelection() {
		t.Error("typed letters ran commands")
	}
	u.Key("ctrl+a", "ctrl+c", "End", "ctrl+v")
	u.Sees("a ba b")
}

func TestTheLayoutIsRemembered(t *testing.T) {
	u := open(t, "demo")
	u.menu("Falloff panel")
	edge := u.Find("Scene").At(0, 0.5).Sub(kit.XY(2, 0))
	u.Drag(uitest.Left, edge, edge.Add(kit.XY(80, 0)))
	arranged := u.Find("Scene")

	var again *window
	u.Do(func() {
		u.Close()
		u.Native.Reset()
		again, _ = newWindow(u.Native, u.Doc)
		u.Replace(again)
	})
	u.Frames(3)
	if got := u.Find("Scene"); got != arranged || arranged.Min.X < edge.X+70 || u.Has("Falloff tab") {
		t.Errorf("the viewport is at %v, and was left at %v", got, arranged)
	}
}

// counted is a window that notes its frames, and ends its loop when told.
type counted struct {
	*window
	frames int
	stop   chan struct{}
}

func (c *counted) Frame(dt float64, paint bool) {
	c.frames++
	c.window.Frame(dt, paint)
}

func (c *counted) Done() bool { return len(c.stop) > 0 }

func TestAPausedWindowSleepsUntilWoken(t *testing.T) {
	u := open(t, "demo")
	u.Resize(800, 500, 0.5)
	u.Do(func() { u.viewport.Model = nil }) // frames are then quick, so that a busy loop would draw many
	if u.Rest() != platform.Forever {
		t.Errorf("a paused window wants a frame in %v", u.Rest())
	}
	client := &counted{window: u.window, stop: make(chan struct{}, 1)}
	time.AfterFunc(1500*time.Millisecond, func() {
		client.stop <- struct{}{}
		u.Native.Wake() // without which the loop would never return
	})
	u.RunLoop(client)
	if client.frames > 12 {
		t.Errorf("an idle window drew %d frames", client.frames)
	}
	u.Key("space")
	if u.Rest() != 0 {
		t.Error("a playing window would sleep")
	}
}

func TestTheWindowMenuRaisesACoveredPanel(t *testing.T) {
	u := open(t, "demo")
	u.menu("Limbs panel")
	u.Snap("five-tabs")
	u.menu("Colliders panel")
	if !u.Panel("Colliders").Open || u.Panel("Colliders").Behind {
		t.Error("a panel behind another was not brought to the front")
	}
	u.menu("Colliders panel")
	if u.Panel("Colliders").Open {
		t.Error("a panel in front was not closed")
	}
}

func TestATypedNumberIsOneEdit(t *testing.T) {
	u := open(t, "demo")
	u.Click("Ground tab")
	u.Fill("Ground/Slope", "12.5")
	u.Fill("Ground/Slope", "20")
	if names, _ := u.Doc.History.List(); len(names) != 2 {
		t.Errorf("two typed numbers made the edits %q", names)
	}
}

func TestAFailureOutlastsARunOfWarnings(t *testing.T) {
	u := open(t, "demo")
	u.Do(func() {
		u.Fail(errors.New("the disk is full"))
		u.Warn([]string{"warning 1", "warning 2", "warning 3", "warning 4", "warning 5"})
	})
	if !u.Shows("the disk is full") || !u.Shows("warning 5") {
		t.Errorf("the messages are %v", u.Texts("Toast"))
	}
}

func TestANarrowTimelineLeavesOutTheBlend(t *testing.T) {
	u := open(t, "demo")
	u.Find("Timeline/Blend with")
	u.Resize(860, 600, 1)
	if u.Has("Timeline/Blend with") || !u.Has("Timeline/Ruler") {
		t.Error("the blend is squeezed in beside the transport")
	}
}
