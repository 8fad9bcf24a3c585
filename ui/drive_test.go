package ui

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/rig"
	"sinew/ui/internal/platform"
	"sinew/ui/internal/uitest"
	"sinew/ui/internal/viewport"
)

// pass lets some seconds go by, and says what the drive is then doing.
func (u *user) pass(seconds float64) inspect.Steering {
	u.t.Helper()
	for range int(seconds * 10) {
		u.Advance(0.1)
	}
	steering, steered := u.Doc.Mode.Steering()
	if !steered {
		u.t.Fatal("nothing is being driven")
	}
	return steering
}

func (u *user) heads(way anim.Vec3, clip string) {
	u.t.Helper()
	if s := u.pass(2); s.Facing.Dist(way) > 0.03 || s.Clip != clip {
		u.t.Errorf("it faces %v in %s, and should face %v in %s", s.Facing, s.Clip, way, clip)
	}
}

func TestDriveWithKeys(t *testing.T) {
	u := open(t, "demo")
	camera, clip, before := u.viewport.Scene.Camera, u.Doc.Playback.Clip(), u.Doc.Rig()
	u.Click("Tools/Drive")
	u.Holding("w", func() { u.heads(anim.Vec3{Z: 1}, "Walk") })
	u.Holding("shift", func() {
		u.Holding("a", func() {
			u.heads(anim.Vec3{X: 1}, "Run")
			u.CheckNothingClipped()
			u.Snap("drive-blend")
			if u.Has("Timeline/Ruler") || !u.Has("Timeline/Speed") {
				t.Error("the timeline should keep only its speed while driving")
			}
		})
	})
	u.Holding("Down", func() { u.heads(anim.Vec3{Z: -1}, "Walk") })
	u.Key("s", "d", "g", "i", "space", "Up")
	if u.Doc.Rig() != before || u.Doc.Playback.Clip() != clip || u.HasSelection() ||
		u.viewport.Toolbox.Mode != viewport.SelectTool || !u.Doc.Mode.Driving() {
		t.Error("a key for steering ran a shortcut")
	}
	if at, visible := u.viewport.OnScreen(u.pass(1).Place); !visible || !u.viewport.Area.Inset(100, 50).Contains(at) {
		t.Errorf("the camera has lost the character, which is at %v", at)
	}

	middle := u.viewport.Area.At(0.2, 0.3)
	u.Drag(uitest.Left, middle, middle.Add(middle.Mul(0.3)))
	_, _, back := u.viewport.Scene.Camera.Axes()
	away := anim.Vec3{X: -back.X, Z: -back.Z}.Unit()
	u.Holding("Up", func() { u.heads(away, "Walk") })
	u.Key("BackSpace")
	if u.pass(0).Place.Len() > 0.1 || away.Z > 0.9 {
		t.Errorf("after Backspace it is at %v; the camera looked along %v", u.pass(0).Place, away)
	}
	u.Key("Escape")
	if u.Doc.Mode.Driving() || u.viewport.Scene.Camera.Yaw != camera.Yaw {
		t.Error("Escape did not bring the clip and the camera back")
	}
}

func TestDriveByMatchingWithLiveEdits(t *testing.T) {
	u := open(t, "demo")
	u.Key("F6")
	u.Click("Drive/Matching")
	u.idle()
	u.Holding("shift", func() {
		u.Holding("w", func() { u.heads(anim.Vec3{Z: 1}, "Run") })
		u.Holding("d", func() {
			u.Sees("Run, frame")
			u.CheckNothingClipped()
			u.Snap("drive-matching")
		})
	})
	place := u.pass(2).Place
	u.Click("Drive/Search", "Search/Run", "Search/Stop")
	u.ClickAt(uitest.Left, u.viewport.Area.At(0.8, 0.3))
	u.Fill("Drive/Trajectory", "2")
	u.idle()
	if !u.Doc.Mode.Driving() || u.pass(0).Place.Dist(place) > 0.1 {
		t.Fatalf("the edits moved the character from %v to %v", place, u.pass(0).Place)
	}
	settings := u.Doc.Rig().Drive
	if !slices.Equal(settings.Clips, []string{"Idle", "Walk"}) || settings.TrajectoryWeight != 2 {
		t.Errorf("the settings are %+v", settings)
	}
	u.Holding("shift", func() { u.Holding("w", func() { u.heads(anim.Vec3{Z: 1}, "Walk") }) })
	u.Doc.Edit("Raise the ground", func(r *rig.Rig) { r.Ground.Offset.Y = 0.2 })
	u.idle()
	if math.Abs(u.pass(1).Place.Y-0.2) > 1e-3 {
		t.Errorf("it stands at %v on the raised ground", u.pass(0).Place)
	}
}

func TestRecordATake(t *testing.T) {
	u := open(t, "demo")
	u.Click("Tools/Drive", "Driving/Record")
	u.Holding("w", func() { u.pass(1) })
	u.Holding("d", func() { u.pass(1) })
	time, _ := u.Doc.Mode.Recording()
	seen := u.Doc.Preview.World()[u.node("tail_8")].T
	u.Snap("drive-recording")
	u.Key("r")
	u.idle()
	if u.Doc.Mode.Driving() || u.Doc.Playback.Take() != 0 || !u.Doc.Playback.Playing() {
		t.Fatalf("the take is not playing: %v", u.Doc.Problem())
	}
	u.Doc.Playback.SetPlaying(false)
	u.Doc.Playback.Seek(time)
	if u.Doc.Preview.World()[u.node("tail_8")].T.Dist(seen) > 1e-9 {
		t.Errorf("the tail was at %v, and is at %v in the take", seen, u.Doc.Preview.World()[u.node("tail_8")].T)
	}
	u.moves("matching", "foot.L", func() { u.Click("Clip/Matching") })
	u.CheckNothingClipped()
	u.Snap("drive-take")
	u.Fill("Clip/Name", "Lap")
	u.idle()
	if u.Doc.Playback.Clips()[u.Doc.Playback.Clip()].Label != "Lap" {
		t.Errorf("after renaming, %s is playing", u.Doc.Playback.Clips()[u.Doc.Playback.Clip()].Label)
	}
	u.Click("Remove take")
	if len(u.Doc.Rig().Takes) > 0 || u.Doc.Problem() != nil {
		t.Errorf("the take is still there: %v", u.Doc.Problem())
	}
}

func TestChoosingAClipKeepsTheRecording(t *testing.T) {
	u := open(t, "demo")
	u.Key("F7")
	u.Holding("w", func() { u.pass(0.5) })
	u.Click("Clips/List/Walk")
	u.idle()
	if u.Doc.Mode.Driving() || len(u.Doc.Rig().Takes) != 1 || u.Doc.Playback.Take() >= 0 {
		t.Errorf("the rig has the takes %+v", u.Doc.Rig().Takes)
	}
}

func TestCourseInOneClick(t *testing.T) {
	u := open(t, "demo")
	u.Click("New take", "New take/Stairs")
	u.Doc.Edit("Unplant", func(r *rig.Rig) { r.Stacks = r.Stacks[:1]; r.Links = nil })
	u.moves("locking", "foot.L", func() { u.Click("Clip/Plant and lock the feet") })
	u.Doc.Playback.SetPlaying(false)
	u.Doc.Playback.Seek(3)
	if s := u.pass(0.2); s.Place.Y < 0.2 {
		t.Errorf("3 s into the stairs it is at %v", s.Place)
	}
	u.Snap("drive-stairs")
}

func TestDriveWithAGamepad(t *testing.T) {
	u := open(t, "demo")
	var state glfw.GamepadState
	state.Axes[glfw.AxisRightTrigger], state.Axes[glfw.AxisLeftX] = -1, 0.1
	u.drive.Gamepad = func() platform.Gamepad { return platform.GamepadOf("Stand-in", &state) }
	u.Key("F6")
	u.Sees("Stand-in")
	if u.pass(1).Speed != 0 {
		t.Error("a stick at rest moves the character")
	}
	state.Axes[glfw.AxisLeftX], state.Axes[glfw.AxisLeftY] = 0, -0.55
	if s := u.pass(2); math.Abs(s.Speed-0.4) > 0.05 || s.Facing.Z < 0.99 {
		t.Errorf("half a stick forward goes %g along %v", s.Speed, s.Facing)
	}
	state.Axes[glfw.AxisLeftX], state.Axes[glfw.AxisLeftY], state.Axes[glfw.AxisRightTrigger] = 1, 0, 1
	u.heads(anim.Vec3{X: -1}, "Run")
	yaw := u.viewport.Scene.Camera.Yaw
	state.Axes[glfw.AxisRightX] = 1
	u.pass(0.2)
	if u.viewport.Scene.Camera.Yaw == yaw {
		t.Error("the right stick does not turn the camera")
	}
	state.Buttons[glfw.ButtonStart] = glfw.Press
	u.pass(0.5)
	if _, recording := u.Doc.Mode.Recording(); !recording {
		t.Error("Start does not record")
	}
}

func TestDriveSampleModels(t *testing.T) {
	for name, fastest := range map[string]string{"mage": "Running_A", "horse": "Run", "wolf": "AnimalArmature|Gallop"} {
		t.Run(name, func(t *testing.T) {
			u := open(t, sharedModel(t, name+".glb"))
			u.Click("Tools/Drive", "Drive/Matching")
			u.idle()
			u.Holding("shift", func() {
				u.Holding("a", func() { u.heads(anim.Vec3{X: 1}, fastest) })
				u.Holding("w", func() { u.Snap("drive-" + name) })
			})
		})
	}
}
