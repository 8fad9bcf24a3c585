package motion

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app/words"
	"sinew/render"
	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/ui/internal/kit"
)

const (
	wantedColor  kit.Color = 0x5bc8f8ff
	matchedColor kit.Color = 0xffa63dff
)

// drawButton is the way in and out, in the viewport's row of tools.
func (d *DriveMode) drawButton() {
	c, button := d.Command(driveCommand), kit.Button{Label: "Drive", Icon: icons.HardwareVideogameAsset}
	if d.Doc.Mode.Driving() {
		button.Label, button.Icon, button.Primary = "Stop driving", icons.AVStop, true
	}
	button.Help = c.Help + " (" + c.Shortcut() + ")"
	if button.Pressed() {
		c.Run()
	}
}

// drawStatus says what a drive or a take is playing, at the foot of the viewport.
func (d *DriveMode) drawStatus() (captured bool) {
	steering, steered := d.Doc.Mode.Steering()
	if !steered || !d.Doc.Mode.Driving() && !d.showWay {
		return false
	}
	height := imgui.FrameHeight() + kit.Px(14)
	kit.Overlay("Driving", d.viewport.Area.At(0, 1).Add(kit.XY(kit.Px(8), -height)), func() {
		if d.Doc.Mode.Driving() {
			d.drawControls()
		} else {
			imgui.Dummy(kit.Size(0, 1))
		}
		imgui.SameLine()
		if steering.Matching && d.showWay {
			kit.Caption(wantedColor, "Wanted")
			imgui.SameLine()
			kit.Caption(matchedColor, "Matched")
			imgui.SameLine()
		}
		kit.Caption(kit.Ink, playing(&steering))
		imgui.SameLine()
		kit.Caption(kit.Muted, fmt.Sprintf("%.2f units/s ", steering.Speed))
	})
	return false
}

func (d *DriveMode) drawControls() {
	d.Hint = "WASD or arrows to move  ·  Shift to sprint  ·  Drag to look round  ·  R records  ·  Backspace goes " +
		"back to the start  ·  Esc stops"
	record := kit.Button{Label: "Record", Icon: icons.AVFiberManualRecord, Help: d.Command(recordCommand).Help + " (R)"}
	seconds, recording := d.Doc.Mode.Recording()
	if recording {
		record = kit.Button{Label: "Finish", Icon: icons.AVStop, Primary: true, Help: "Keep the take, and play it. (R)"}
	}
	if record.Pressed() {
		d.toggleRecording()
	}
	kit.Beside()
	if recording {
		kit.Caption(kit.Danger, fmt.Sprintf("  Recording %.1f s", seconds))
	} else if kit.IconButton("Back to the start", icons.AVReplay, "Backspace") {
		d.backToStart()
	}
}

func playing(s *inspect.Steering) string {
	if s.Other != "" {
		return fmt.Sprintf("%s %.0f%%, %s %.0f%%", words.ShortName(s.Clip),
			100*(1-s.Share), words.ShortName(s.Other), 100*s.Share)
	}
	return fmt.Sprintf("%s, frame %02d", words.ShortName(s.Clip), s.Frame)
}

// addWays draws the next second on the ground: as the stick asks for it, and as the matched clip has it.
func (d *DriveMode) addWays(scene *render.Scene) {
	steering, steered := d.Doc.Mode.Steering()
	if !steered || !d.showWay {
		return
	}
	size := d.Doc.Skeleton().Size() / 25
	if steering.Matching {
		addWay(&scene.Through, steering.Matched[:], 1.3*size, 5, matchedColor.Scene())
	}
	addWay(&scene.Through, steering.Wanted[:], size, 2.5, wantedColor.Scene())
}

// addWay ends in an arrowhead that shows the facing, which is all that there is of a way that stands still.
func addWay(overlay *render.Overlay, way []inspect.Waypoint, head float64, width float32, color render.Color) {
	for i := 1; i < len(way); i++ {
		overlay.Lines = append(overlay.Lines,
			render.Line{From: way[i-1].Place, To: way[i].Place, Width: width, Color: color})
		if i%3 == 0 {
			overlay.Points = append(overlay.Points, render.Point{At: way[i].Place, Size: width + 5, Color: color})
		}
	}
	end := way[len(way)-1]
	side := end.Facing.Cross(anim.Vec3{Y: head * 0.7})
	overlay.Polyline([]anim.Vec3{end.Place.Add(side), end.Place.AddScaled(end.Facing, head), end.Place.Sub(side)},
		width, color)
}
