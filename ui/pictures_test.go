package ui

import (
	"bytes"
	"flag"
	"image/jpeg"
	"testing"

	"sinew/render"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/uitest"
)

var picturesFolder = flag.String("pictures", "", "the folder to save the manual's pictures in")

// crossedPoleRig has a pole that crosses the line of the demo's arm in the middle of Walk.
const crossedPoleRig = `{
  "version": 1, "model": "demo",
  "controls": [
    {"name": "hand", "parent": "shoulder.L", "translation": [0, 0.3, 0]},
    {"name": "elbow", "parent": "shoulder.L", "translation": [0.15, 0.45, 0]}
  ],
  "stacks": [{"name": "arm", "bones": ["forearm.L"], "constraints": [
    {"type": "ik", "target": "hand", "pole_target": "elbow", "chain_count": 2}
  ]}],
  "clips": [{"clip": "Walk", "loop": "off", "tracks": [{"node": "elbow", "keys": [
    {"time": 0, "ease": "linear"}, {"time": 1, "translation": [-0.31, 0, 0]}
  ]}]}]
}`

// TestPictures follows the guide's steps on the demo. make pictures saves what each leaves on the screen.
func TestPictures(t *testing.T) {
	for _, picture := range []struct {
		name, rig string
		steps     func(u *user)
	}{
		{name: "window", steps: func(u *user) {
			u.Key("Right", "Right", "Right", "Home")
			u.Find("Spring/Damping")
		}},
		{name: "colliders", steps: func(u *user) {
			u.Click("Colliders tab")
			u.Key("t", "b", "Right", "Right", "Right", "Home")
			u.adjustView(-170, 1)
		}},
		{name: "contact-sheet", steps: func(u *user) {
			u.Click("Tools/Compare", "Compare/Contact sheet")
			u.ClickAt(uitest.Left, u.Find("Ruler").At(0.7, 0.5))
			u.Find("Label Climb")
		}},
		{name: "sequence", steps: func(u *user) {
			u.Click("New mix", "New sequence", "Add strip", "Add strip/Stop", "Add strip", "Add strip/Idle")
			u.Key("t", "b", "Home")
			u.Find("Sequence/Strip 3/Middle")
		}},
		{name: "posing", steps: func(u *user) {
			u.Key("Right", "Right", "i")
			u.idle()
			u.Key("Right", "Right", "Right", "Right", "Right", "Right", "i", "r", "b", "Home")
			u.Find("tail_1 at 8")
		}},
		{name: "ground", steps: func(u *user) {
			u.Click("Clips/List/Walk", "Ground tab")
			u.Fill("Ground/Slope", "20")
			u.Click("Ground/Plant the feet")
			u.Key("t", "b", "Home")
			u.adjustView(-80, 0)
		}},
		{name: "driving", steps: func(u *user) {
			u.Key("t", "b")
			u.Click("New take", "New take/Stairs", "Clip/Plant and lock the feet")
			u.idle()
			u.Key("space")
			u.ClickAt(uitest.Left, u.Find("Ruler").At(0.2, 0.5))
			u.adjustView(-200, -1)
		}},
		{name: "problems", rig: crossedPoleRig, steps: func(u *user) {
			u.Click("Status/Problem count")
			u.Sees("is near the line")
			u.Find("ik-flip 1/Fix")
			u.Click("ik-flip 1/Go")
		}},
		{name: "export", steps: func(u *user) {
			u.Click("Toolbar/Export")
			u.idle()
			u.Fill("Output", "demo.baked.glb") // not this checkout's path
			u.Sees("worst error")
		}},
	} {
		t.Run(picture.name, func(t *testing.T) {
			path := "demo"
			if picture.rig != "" {
				path = write(t, t.TempDir(), "arm.rig.json", []byte(picture.rig))
			}
			u := openAsItIs(t, path)
			if *picturesFolder != "" {
				u.Do(func() { u.viewport.Renderer.Quality = render.HighQuality() })
			}
			picture.steps(u)
			u.MoveTo(kit.XY(640, 2))
			u.idle()
			u.CheckNothingClipped()
			if *picturesFolder != "" {
				u.savePicture(picture.name + ".jpg")
			}
		})
	}
}

// adjustView orbits by a drag across an empty corner of the viewport, and zooms in.
func (u *user) adjustView(pixels float32, notches int) {
	u.t.Helper()
	corner := u.Find("Scene").At(0.9, 0.8)
	u.Drag(uitest.Left, corner, kit.XY(corner.X+pixels, corner.Y))
	if notches != 0 {
		u.Scroll(notches)
	}
}

func (u *user) savePicture(name string) {
	u.t.Helper()
	u.Until("the checks", func() bool { return !u.Shows("Checking") })
	var encoded bytes.Buffer
	if err := jpeg.Encode(&encoded, u.Screenshot(), &jpeg.Options{Quality: 85}); err != nil {
		u.t.Fatal(err)
	}
	write(u.t, *picturesFolder, name, encoded.Bytes())
}
