package motion

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/render"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/ui/internal/platform"
	"sinew/ui/internal/shell"
	"sinew/ui/internal/viewport"
)

// DriveMode steers the character with the keyboard or a gamepad, and chases it with the camera.
type DriveMode struct {
	*shell.Context
	viewport *viewport.Viewport
	// Gamepad reads the controller, and pad is what it gave last.
	Gamepad func() platform.Gamepad
	pad     platform.Gamepad

	// chasing is set while the camera is the drive's, and parked is the one to go back to.
	chasing bool
	parked  render.Camera
	// chased trails the character, and the camera's target moves with it.
	chased  anim.Vec3
	showWay bool
	// hadKeys is last frame's hasKeys, so that the Escape which closes a menu does no more.
	hadKeys bool
}

const (
	driveCommand  = "Drive"
	recordCommand = "Record a take"
)

// InstallDrive adds driving and the recording of takes.
func InstallDrive(sh *shell.Context, v *viewport.Viewport, clip *ClipPanel) *DriveMode {
	d := &DriveMode{Context: sh, viewport: v, Gamepad: sh.Native.Gamepad, showWay: true}
	sh.AddCommands("Playback",
		shell.Command{
			Name: driveCommand, Keys: shell.Keys(imgui.KeyF6), Run: d.toggle,
			Checked: func() bool { return sh.Doc.Mode.Driving() },
			Help:    "Steer the character over the ground with the keyboard or a gamepad, with the whole rig live.",
		},
		shell.Command{
			Name: recordCommand, Keys: shell.Keys(imgui.KeyF7), Run: d.toggleRecording, Checked: d.recording,
			Help: "Drive from the start, and keep it as a take, which plays and exports like any clip.",
		},
	)
	sh.AddCommands(shell.ShowMenu, shell.Showing("Drive trajectories",
		"The way that is wanted and the way of the matched clip, in a drive or a take.", &d.showWay))
	sh.AddPanel(shell.Panel{Title: "Drive", Dock: shell.DockLeft, Optional: true, Draw: d.drawPanel})
	clip.editors = append(clip.editors, d.drawTake)
	v.AddTool(viewport.PriorityButtons, d.drawStatus)
	v.AddOverlay(d.addWays)
	sh.OnFrame(d.advance)
	sh.OnOpen(func() { d.chasing = false })
	v.AddButton(d.drawButton)
	return d
}

func (d *DriveMode) recording() bool {
	_, recording := d.Doc.Mode.Recording()
	return recording
}

func (d *DriveMode) toggle() {
	if d.Doc.Mode.Driving() {
		d.stop()
	} else {
		d.Doc.Mode.StartDriving()
	}
}

func (d *DriveMode) toggleRecording() {
	if d.recording() {
		d.stop()
	} else {
		d.Doc.Mode.Record()
		d.rewindCamera()
	}
}

func (d *DriveMode) stop() {
	if d.recording() {
		d.ShowPanel("Clip")
	}
	d.Doc.Mode.StopDriving()
}

func (d *DriveMode) backToStart() {
	d.Doc.Mode.BackToStart()
	d.rewindCamera()
}

func (d *DriveMode) advance() {
	if d.Doc.Mode.Driving() {
		if !d.chasing {
			d.beginChase()
		}
		seconds, pad := min(float64(imgui.CurrentIO().DeltaTime()), 0.25), d.Gamepad()
		started := pad.Start && !d.pad.Start
		d.pad = pad
		d.Doc.Mode.Drive(seconds, d.stick())
		d.chase(seconds)
		d.WakeIn(0)
		pressed := func(key imgui.Key) bool { return d.hadKeys && d.hasKeys() && imgui.IsKeyPressedBoolV(key, false) }
		switch {
		case pressed(imgui.KeyEscape):
			d.stop()
		case pressed(imgui.KeyR) || started:
			d.toggleRecording()
		case pressed(imgui.KeyBackspace) && !d.recording():
			d.backToStart()
		}
		d.hadKeys = d.hasKeys()
	}
	if d.chasing && !d.Doc.Mode.Driving() {
		camera := &d.viewport.Scene.Camera
		d.parked.Width, d.parked.Height = camera.Width, camera.Height
		*camera, d.chasing = d.parked, false
		d.HidePanel("Drive")
	}
}

// hasKeys is false while the keyboard is typing, answering or giving a shortcut.
func (d *DriveMode) hasKeys() bool {
	io := imgui.CurrentIO()
	return !d.InDialog() && !io.WantTextInput() && !io.KeyCtrl() && !imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup)
}

// tilt returns how far a stick is pushed beyond the slack at its centre, from 0 to 1.
func tilt(s platform.Stick) float64 {
	const slack, full = 0.2, 0.9
	return min(max((math.Hypot(s.Right, s.Up)-slack)/(full-slack), 0), 1)
}

// stick reads the controls, for which up is away from the camera.
func (d *DriveMode) stick() rig.Stick {
	move, sprint := d.pad.Move, d.pad.Trigger
	if d.pad.South {
		sprint = 1
	}
	if d.hasKeys() {
		if pushed := d.Native.MoveKeys(); pushed != (platform.Stick{}) {
			move = pushed
		}
		if imgui.CurrentIO().KeyShift() {
			sprint = 1
		}
	}
	forward := d.Doc.Preview.Run().Program().DriveSetup().Forward
	heading := d.viewport.Scene.Camera.Yaw + math.Pi -
		math.Atan2(move.Right, move.Up) - math.Atan2(forward.X, forward.Z)
	return rig.Stick{Heading: heading / rig.Degree, Pace: tilt(move) * (1 + sprint)}
}

func (d *DriveMode) beginChase() {
	d.parked, d.chasing, d.viewport.Toolbox.Mode = d.viewport.Scene.Camera, true, viewport.SelectTool
	d.rewindCamera()
	d.ShowPanel("Drive")
}

// rewindCamera puts the camera behind the character, with room to see where it is going.
func (d *DriveMode) rewindCamera() {
	if !d.chasing {
		return
	}
	steering, _ := d.Doc.Mode.Steering()
	camera := &d.viewport.Scene.Camera
	camera.Yaw, camera.Pitch, camera.Orthographic = math.Atan2(-steering.Facing.X, -steering.Facing.Z), 0.38, false
	camera.Frame(d.viewport.Bounds())
	camera.Zoom(2)
	d.chased = steering.Place
}

// chase trails the character a little, so that starts and turns can be felt. It leaves the
// camera's angle to the user, since turning it would turn the controls.
func (d *DriveMode) chase(seconds float64) {
	const eagerness, lookRate = 9, 2.5
	steering, _ := d.Doc.Mode.Steering()
	camera := &d.viewport.Scene.Camera
	step := steering.Place.Sub(d.chased).Scale(1 - math.Exp(-eagerness*seconds))
	d.chased, camera.Target = d.chased.Add(step), camera.Target.Add(step)
	if look := tilt(d.pad.Look) * lookRate * seconds; look > 0 {
		camera.Orbit(-look*d.pad.Look.Right, -look*d.pad.Look.Up/2)
	}
}
