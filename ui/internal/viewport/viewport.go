// Package viewport is the 3D view: its camera, picking, the gizmo, comparisons and playblasts. Panels join it
// with overlays and tools.
package viewport

import (
	"context"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app"
	"sinew/render"
	"sinew/solver/anim"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/scene"
	"sinew/ui/internal/shell"
	"sinew/ui/internal/widget"
)

// Viewport is the 3D view, and the places where features join it.
type Viewport struct {
	scene.Stage
	// Area is where it is in the window.
	Area     kit.Rect
	sh       *shell.Context
	Renderer *render.Renderer
	// navigation is how the user prefers to move the camera.
	navigation navigation

	// overlays add to the scene after the layers.
	overlays []func(*render.Scene)
	// tools are in order of priority.
	tools []tool
	// buttons end the row in the corner.
	buttons []func()
	Toolbox toolbox

	compare  comparer
	Recorder recorder
	Stats    statistics
	square   squareView

	unframed bool // the camera has yet to be fitted to the picture's shape
	Dragged  bool // the press in progress has moved, so is no click
}

// New returns a viewport that draws with a renderer. It is not in the window until it is installed.
func New(sh *shell.Context, renderer *render.Renderer) *Viewport {
	v := &Viewport{sh: sh, Renderer: renderer}
	v.ShowBones, v.ShowControls, v.ShowGrid, v.ShowTrails, v.Following = true, true, true, true, true
	v.Contact.Headroom, v.Terrain.Renderer, v.Problems = 48, renderer, sh.Checker.CountIn
	return v
}

// AddOverlay adds a function that draws in the scene after the layers.
func (v *Viewport) AddOverlay(add func(*render.Scene)) { v.overlays = append(v.overlays, add) }

// AddButton adds a function that draws at the end of the corner's row, except during a comparison.
func (v *Viewport) AddButton(draw func()) { v.buttons = append(v.buttons, draw) }

// KeepCamera opens a document that carries on from the last, and leaves the camera where it is.
func (v *Viewport) KeepCamera(open func()) {
	camera := v.Scene.Camera
	open()
	v.Scene.Camera, v.unframed = camera, false
}

// Install adds the viewport's panel and commands to the shell.
func (v *Viewport) Install() {
	v.installNavigation()
	v.sh.AddPanel(shell.Panel{Title: "Viewport", Dock: shell.DockCenter, Draw: v.drawViewport})
	v.sh.OnOpen(v.showModel)
	v.sh.AddCommands("View",
		shell.Command{
			Name: "Frame selection", Keys: shell.Keys(imgui.KeyF, imgui.KeyKeypadDecimal), Run: v.frameSelection,
		},
		shell.Command{Name: "Frame all", Keys: shell.Keys(imgui.KeyHome), Run: func() { v.Frame(v.Bounds()) }},
	)
	v.installViews()
	v.installCompare()
	v.sh.AddCommands(shell.ShowMenu,
		shell.Showing("Trails", "The paths of the selected chains' tips, with a tick on each frame. The past is pink.",
			&v.ShowTrails, imgui.KeyT),
		shell.Showing("Trails of every bone",
			"A trail for each selected bone, and not only for the tips.", &v.TrailEveryBone),
		shell.Showing("Ghost", "The motion as it would be with no rig.", &v.ShowGhost, imgui.KeyU),
		shell.Showing("Onion skins", "Some frames before this one, in pink, and after it.",
			&v.ShowOnionSkins, imgui.KeyO),
	)
	v.sh.AddCommands(shell.ShowMenu,
		shell.Showing("Weights", "How much the selected bones move each vertex.", &v.ShowWeights),
		shell.Showing("Wireframe", "", &v.Scene.Wireframe, imgui.ModShift|imgui.KeyZ),
		shell.Showing("Grid", "", &v.ShowGrid),
	)
	follow := shell.Toggle("Follow root motion", &v.Following)
	follow.Help = "Keep the camera with the character in a clip that travels."
	v.sh.AddCommands(shell.ShowMenu, follow,
		shell.Showing("Statistics", "What a frame costs.", &v.Stats.shown),
	)
	v.sh.AddCommands(shell.ShowMenu,
		shell.Showing("Bones", "", &v.ShowBones, imgui.KeyB),
		shell.Showing("Bone names", "Those of the selection, or all that there is room for.", &v.ShowNames),
		shell.Showing("Bone axes", "X is red, Y green and Z blue.", &v.ShowAxes),
		shell.Showing("Controls", "", &v.ShowControls),
		shell.Showing("Control bones", "The model's IK targets and poles, which move no skin.", &v.ShowControlBones),
	)
	v.sh.AddCommands("View",
		shell.Command{
			Name: "Hide selection", Keys: shell.Keys(imgui.KeyH), Enabled: v.sh.HasSelection, Run: v.hideSelection,
			Help: "Leave the selected bones and meshes out of the picture. They are still exported.",
		},
		shell.Command{Name: "Show hidden", Keys: shell.Keys(imgui.ModAlt | imgui.KeyH), Run: v.ShowAll},
	)
	v.installToolbox()
}

// showModel replaces the model on the GPU. Its images are decoded in the background.
func (v *Viewport) showModel() {
	model := v.sh.Doc.Model()
	v.Model.Free()
	v.Model, v.unframed = nil, true
	v.SetDocument(v.sh.Doc)
	v.sh.Jobs.Start("Loading textures", func(ctx context.Context, _ *app.Job) (func(), error) {
		prepared, err := render.Prepare(ctx, model)
		return func() {
			v.Model, err = v.Renderer.Upload(prepared)
			if err != nil {
				v.sh.Fail(err)
				return
			}
			v.sh.Warn(v.Model.Warnings)
		}, err
	})
}

func (v *Viewport) hideSelection() {
	for _, node := range v.Doc.Selection.Nodes() {
		v.SetHidden(node, true)
	}
	v.Doc.Selection.Set()
}

func (v *Viewport) frameSelection() {
	if selection := v.Doc.Selection.Nodes(); len(selection) > 0 {
		v.Frame(v.BoundsOf(selection))
	} else {
		v.Frame(v.Bounds())
	}
}

func (v *Viewport) drawViewport() {
	size := imgui.ContentRegionAvail()
	if size.X < 8 || size.Y < 8 {
		return
	}
	v.Area = kit.RectAt(imgui.CursorScreenPos(), size)
	camera := &v.Scene.Camera
	camera.Width, camera.Height = int(size.X*widget.Density()), int(size.Y*widget.Density())
	v.Scene.PixelScale = widget.Density() * v.sh.Native.Scale()
	if v.unframed && imgui.FrameCount() > 2 { // docks take two frames to find their sizes
		v.unframed = false
		v.Frame(v.Bounds())
		camera.Zoom(1.1) // room to move in
	}

	v.Follow(imgui.IsMouseDown(imgui.MouseButtonLeft))
	v.leaveSquareView()

	kit.DrawTexture(v.Renderer.Texture(), v.Area)
	kit.MarkArea("Scene", v.Area)
	v.Hovered, v.sh.Hint = -1, v.navigation.hint
	if v.Recorder.resume != nil {
		return
	}
	v.drawAxes()
	if v.Contact.Shown() {
		v.handleSheetMouse()
	} else {
		v.useTools()
	}
	v.drawLabels()
	if v.Stats.shown {
		kit.Scope("Statistics", func() { kit.Small(v.drawStatistics) })
	}
	if v.ShowWeights {
		v.drawWeightsLegend()
	}
	kit.Overlay("Tools", v.Area.Min.Add(kit.Size(8, 8)), v.drawViewportButtons)
}

func (v *Viewport) drawViewportButtons() {
	if v.compare.mode == compareNothing {
		for _, button := range []shell.CommandButton{
			{Command: "Frame selection", Icon: icons.ImageCenterFocusStrong},
			{Command: "Show bones", Icon: icons.ActionAccessibility},
			{Command: "Show trails", Icon: icons.ContentGesture},
		} {
			v.sh.Command(button.Command).IconButton(button.Icon)
			kit.Beside()
		}
	}
	kit.ButtonMenu(kit.Button{Label: "Show", Icon: icons.ActionVisibility}, func() {
		imgui.PushItemFlag(imgui.ItemFlagsAutoClosePopups, false) // switches are tried several at a time
		v.sh.DrawMenu(shell.ShowMenu)
		imgui.PopItemFlag()
	})
	kit.Beside()
	v.compare.drawMenu()
	kit.Beside()
	if v.compare.mode == compareNothing {
		for _, draw := range v.buttons {
			draw()
		}
	} else {
		v.compare.drawChoices()
	}
}

// Paint draws the picture that the panel shows. It follows every panel, so that it has
// their edits.
func (v *Viewport) Paint() {
	v.compare.keepSolved()
	if v.Recorder.resume != nil {
		v.Recorder.record()
		return
	}
	began := time.Now()
	v.buildWithOverlays()
	v.Stats.Now.Build = time.Since(began)
	if !v.sh.Painting {
		return
	}
	if err := v.Draw(v.Renderer); err != nil {
		v.sh.Fail(err)
	}
	v.Stats.Drawn = v.Renderer.Stats()
	v.Stats.Now.Build, v.Stats.Now.Submit = v.Stats.Now.Build+v.Stats.Drawn.Build, v.Stats.Drawn.Submit
}

func (v *Viewport) buildWithOverlays() {
	v.Follow(imgui.IsMouseDown(imgui.MouseButtonLeft))
	v.Build()
	for _, add := range v.overlays {
		if !v.Contact.Shown() {
			add(&v.Scene)
		}
	}
	clear(v.Tints)
}

// OnScreen returns where a point of the world is in the window, and false if it is behind the camera.
func (v *Viewport) OnScreen(point anim.Vec3) (imgui.Vec2, bool) {
	x, y, visible := v.Scene.Camera.Project(point)
	return v.Area.Min.Add(kit.XY(float32(x), float32(y)).Mul(1 / widget.Density())), visible
}

// mousePixel returns the mouse's place in the picture, as the camera takes it.
func (v *Viewport) mousePixel() (x, y float64) {
	at := imgui.MousePos().Sub(v.Area.Min).Mul(widget.Density())
	return float64(at.X), float64(at.Y)
}
