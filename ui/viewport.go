package ui

import (
	"context"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app"
	"sinew/render"
	"sinew/solver/anim"
	"sinew/ui/internal/kit"
)

// viewport is the 3D view, and the places where features join it.
type viewport struct {
	stage
	// area is where it is in the window.
	area kit.Rect
	// hint is the status bar's advice. It is reset each frame.
	hint string
	// navigation is how the user prefers to move the camera.
	navigation navigation

	// overlays add to the scene after the layers.
	overlays []func(*render.Scene)
	// tools draw over the picture with ImGui, and may take the mouse from picking and the camera.
	tools []func() (captured bool)
	// buttons are the commands that have an icon in the corner.
	buttons []commandButton

	compare  comparer
	recorder recorder
	stats    statistics
	square   squareView

	unframed bool // the camera has yet to be fitted to the picture's shape
	dragged  bool // the press in progress has moved, so is no click
}

func installViewport(w *window) {
	v := &w.viewport
	v.showBones, v.showControls, v.showGrid, v.showTrails, v.following = true, true, true, true, true
	v.contact.headroom = 48
	w.addPanel(panel{title: "Viewport", dock: dockCenter, draw: w.drawViewport})
	w.onOpen = append(w.onOpen, w.showModel)
	w.addCommands("View",
		command{name: "Frame selection", keys: keys(imgui.KeyF, imgui.KeyKeypadDecimal), run: v.frameSelection},
		command{name: "Frame all", keys: keys(imgui.KeyHome), run: func() { v.frame(v.bounds()) }},
	)
	installViews(w)
	installCompare(w)
	w.addCommands(showMenu,
		showing("Trails", "The paths of the selected chains' tips, with a tick on each frame. The past is pink.", &v.showTrails, imgui.KeyT),
		showing("Trails of every bone", "A trail for each selected bone, and not only for the tips.", &v.trailEveryBone),
		showing("Ghost", "The motion as it would be with no rig.", &v.showGhost, imgui.KeyU),
		showing("Onion skins", "Some frames before this one, in pink, and after it.", &v.showOnionSkins, imgui.KeyO),
	)
	w.addCommands(showMenu,
		showing("Weights", "How much the selected bones move each vertex.", &v.showWeights),
		showing("Wireframe", "", &v.scene.Wireframe, imgui.ModShift|imgui.KeyZ),
		showing("Grid", "", &v.showGrid),
	)
	follow := toggle("Follow root motion", &v.following)
	follow.help = "Keep the camera with the character in a clip that travels."
	w.addCommands(showMenu, follow,
		showing("Statistics", "What a frame costs.", &v.stats.shown),
	)
	w.addCommands(showMenu,
		showing("Bones", "", &v.showBones, imgui.KeyB),
		showing("Bone names", "Those of the selection, or all that there is room for.", &v.showNames),
		showing("Bone axes", "X is red, Y green and Z blue.", &v.showAxes),
		showing("Controls", "", &v.showControls),
	)
	v.buttons = append(v.buttons,
		commandButton{"Frame selection", icons.ImageCenterFocusStrong},
		commandButton{"Show bones", icons.ActionAccessibility},
		commandButton{"Show trails", icons.ContentGesture},
	)
}

// showModel replaces the model on the GPU. Its images are decoded in the background.
func (w *window) showModel() {
	v, model := &w.viewport, w.doc.Model()
	v.model.Free()
	v.model, v.unframed = nil, true
	v.setDocument(w.doc)
	w.jobs.Start("Loading textures", func(ctx context.Context, _ *app.Job) (func(), error) {
		prepared, err := render.Prepare(ctx, model)
		return func() {
			if v.model, err = w.renderer.Upload(prepared); err != nil {
				w.fail(err)
				return
			}
			w.warn(v.model.Warnings)
		}, err
	})
}

func (v *viewport) frameSelection() {
	if selection := v.doc.Selection(); len(selection) > 0 {
		v.frame(v.boundsOf(selection))
	} else {
		v.frame(v.bounds())
	}
}

func (w *window) drawViewport() {
	v := &w.viewport
	size := imgui.ContentRegionAvail()
	if size.X < 8 || size.Y < 8 {
		return
	}
	v.area = kit.RectAt(imgui.CursorScreenPos(), size)
	camera := &v.scene.Camera
	camera.Width, camera.Height = int(size.X*density()), int(size.Y*density())
	v.scene.PixelScale = density() * w.native.Scale()
	if v.unframed && imgui.FrameCount() > 2 { // docks take two frames to find their sizes
		v.unframed = false
		v.frame(v.bounds())
		camera.Zoom(1.1) // room to move in
	}

	v.follow(imgui.IsMouseDown(imgui.MouseButtonLeft))
	v.leaveSquareView()

	kit.DrawTexture(w.renderer.Texture(), v.area)
	kit.MarkArea("Scene", v.area)
	v.hovered, v.hint = -1, v.navigation.hint
	if v.recorder.resume != nil {
		return
	}
	v.drawAxes()
	if v.contact.shown() {
		w.handleSheetMouse()
	} else {
		w.useTools()
	}
	v.drawLabels()
	if v.stats.shown {
		kit.Scope("Statistics", func() { kit.Small(w.drawStatistics) })
	}
	if v.showWeights {
		v.drawWeightsLegend()
	}
	kit.Overlay("Tools", v.area.Min.Add(kit.Size(8, 8)), w.drawViewportButtons)
}

func (w *window) useTools() {
	captured := false
	for _, tool := range w.viewport.tools {
		captured = tool() || captured
	}
	if !captured {
		w.handleMouse()
	}
}

func (w *window) drawViewportButtons() {
	v := &w.viewport
	if v.compare.mode == compareNothing {
		for _, button := range v.buttons {
			w.command(button.command).iconButton(button.icon)
			kit.Beside()
		}
	}
	kit.ButtonMenu(kit.Button{Label: "Show", Icon: icons.ActionVisibility}, func() {
		imgui.PushItemFlag(imgui.ItemFlagsAutoClosePopups, false) // switches are tried several at a time
		w.drawMenu(showMenu)
		imgui.PopItemFlag()
	})
	kit.Beside()
	v.compare.drawMenu()
	if kit.Beside(); v.compare.mode == compareNothing {
		w.drive.drawButton()
	} else {
		v.compare.drawChoices()
	}
}

// paintViewport draws the picture that the panel shows. It follows every panel, so that it has
// their edits.
func (w *window) paintViewport() {
	v := &w.viewport
	v.compare.keepSolved()
	if v.recorder.resume != nil {
		v.recorder.record()
		return
	}
	began := time.Now()
	v.buildWithOverlays()
	v.stats.now.build = time.Since(began)
	if !w.painting {
		return
	}
	if err := v.draw(w.renderer); err != nil {
		w.fail(err)
	}
	v.stats.drawn = w.renderer.Stats()
	v.stats.now.build, v.stats.now.submit = v.stats.now.build+v.stats.drawn.Build, v.stats.drawn.Submit
}

func (v *viewport) buildWithOverlays() {
	v.follow(imgui.IsMouseDown(imgui.MouseButtonLeft))
	v.build()
	for _, add := range v.overlays {
		if !v.contact.shown() {
			add(&v.scene)
		}
	}
	clear(v.tints)
}

// density is how many of the picture's pixels one of ImGui's spans.
func density() float32 { return imgui.CurrentIO().DisplayFramebufferScale().X }

// onScreen returns where a point of the world is in the window, and false if it is behind the camera.
func (v *viewport) onScreen(point anim.Vec3) (imgui.Vec2, bool) {
	x, y, visible := v.scene.Camera.Project(point)
	return v.area.Min.Add(kit.XY(float32(x), float32(y)).Mul(1 / density())), visible
}

// mousePixel returns the mouse's place in the picture, as the camera takes it.
func (v *viewport) mousePixel() (x, y float64) {
	at := imgui.MousePos().Sub(v.area.Min).Mul(density())
	return float64(at.X), float64(at.Y)
}
