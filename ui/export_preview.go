package ui

import (
	"context"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app"
	"sinew/assets"
	"sinew/bake"
	"sinew/render"
	"sinew/solver/anim"
	"sinew/ui/internal/kit"
)

// exportPreview plays a bake's reduced clip, coloured by how far it strays from the exact one.
type exportPreview struct {
	*window
	// picture is a renderer of its own, since the viewport stays in sight behind the dialog.
	picture *render.Renderer
	scene   render.Scene
	source  *assets.Model // what scene.Model is of, or is being made of
	loading *app.Job

	clip           string // the source's label; "" follows the clip with the largest error
	time           float64
	moved          bool // the user has left the worst frame
	playing, ghost bool
	exact, reduced posed
}

// posed is a clip at one time.
type posed struct {
	pose, rest anim.Pose
	world      []anim.Affine
}

func newPosed(s *anim.Skeleton) posed {
	return posed{s.RestPose(), s.RestPose(), slices.Clone(s.RestWorld())}
}

func (p *posed) at(s *anim.Skeleton, clip *anim.Clip, time float64) render.Pose {
	p.pose.Set(p.rest)
	clip.Sample(s, time, p.pose, nil)
	s.ToWorld(p.world, p.pose.Local)
	return render.Pose{World: p.world, Weights: p.pose.Weights}
}

func (p *exportPreview) close() {
	p.loading.Cancel()
	if p.picture != nil {
		p.scene.Model.Free()
		p.picture.Close()
	}
	*p = exportPreview{window: p.window}
}

// load puts a bake's model on the GPU, unless it is there. A level of detail makes another model.
func (p *exportPreview) load(model *assets.Model) {
	if model == p.source {
		return
	}
	p.scene.Model.Free()
	p.source, p.scene.Model = model, nil
	p.exact, p.reduced = newPosed(model.Skeleton), newPosed(model.Skeleton)
	p.loading = p.jobs.Start("Loading the preview", func(ctx context.Context, _ *app.Job) (func(), error) {
		prepared, err := render.Prepare(ctx, model)
		return func() {
			if p.picture == nil {
				p.picture, err = render.New()
			}
			if err == nil {
				p.scene.Model, err = p.picture.Upload(prepared)
			}
			if err != nil {
				p.fail(err)
			}
		}, err
	})
}

func (p *exportPreview) draw(result *bake.Result) {
	if result == nil || len(result.Clips) == 0 {
		return
	}
	p.load(result.Model)
	index := p.drawClipChoice(result.Report.Clips)
	clip, report := result.Clips[index], &result.Report.Clips[index]
	start, end := clip.Exact.Span()
	switch {
	case p.playing && end > start:
		p.time = start + math.Mod(max(p.time-start, 0)+float64(imgui.CurrentIO().DeltaTime()), end-start)
		p.wakeIn(0)
	case !p.moved:
		p.time = report.Worst.Frame / report.FPS
	}
	p.time = min(max(p.time, start), end)
	size := imgui.ContentRegionAvail()
	size.Y -= imgui.FrameHeightWithSpacing() + kit.Px(34)
	p.drawPicture(clip, size, max(result.Report.Tolerance, 1e-12))
	p.drawTransport(start, end, report.FPS)
	drawErrorLegend(result.Report.Tolerance)
}

func (p *exportPreview) drawClipChoice(clips []bake.ClipReport) (index int) {
	var labels []string
	for i, clip := range clips {
		if labels = append(labels, clip.Source); clip.Worst.Distance > clips[index].Worst.Distance {
			index = i
		}
	}
	if chosen := slices.Index(labels, p.clip); chosen >= 0 {
		index = chosen
	}
	names := shortNames(labels)
	kit.Dropdown("Clip", names[index], kit.Ink, 0, func() {
		if picked, ok := kit.PickList(names, names[index]); ok {
			p.clip, p.moved = labels[slices.Index(names, picked)], p.playing
		}
	})
	kit.Tooltip("The clip to preview. It opens on the frame with its largest error.")
	return index
}

func (p *exportPreview) drawPicture(clip bake.Clip, size imgui.Vec2, tolerance float64) {
	imgui.InvisibleButton("Picture", kit.XY(max(size.X, 8), max(size.Y, 8)))
	kit.Mark("Picture")
	area, camera, s := kit.ItemRect(), &p.scene.Camera, p.source.Skeleton
	if p.scene.Model == nil {
		area.Fill(kit.Well)
		return
	}
	exact := p.exact.at(s, clip.Exact, p.time)
	width, height := int(area.Width()*density()), int(area.Height()*density())
	if camera.Width == 0 {
		*camera = render.NewCamera(p.scene.Model.Bounds, width, height)
	}
	camera.Width, camera.Height = width, height
	if io := imgui.CurrentIO(); imgui.IsItemActive() {
		camera.Orbit(-0.01*float64(io.MouseDelta().X), 0.01*float64(io.MouseDelta().Y))
	} else if imgui.IsItemHovered() {
		camera.Zoom(math.Pow(0.85, float64(io.MouseWheel())))
	}
	// Root motion would take it out of so small a picture.
	offset := app.Center(s, s.RestWorld()).Sub(app.Center(s, exact.World))
	p.scene.Reset()
	p.scene.NoGrid, p.scene.NoShadow, p.scene.HeatRange, p.scene.PixelScale = true, true, tolerance, density()*p.native.Scale()
	p.scene.Instances = append(p.scene.Instances,
		render.Instance{Pose: p.reduced.at(s, clip.Reduced, p.time), Reference: exact, Style: render.StyleDistance, Offset: offset})
	if p.ghost {
		p.scene.Instances = append(p.scene.Instances, render.Instance{Pose: exact, Style: render.StyleGhost, Tint: kit.White.Alpha(0.25).Scene(), Offset: offset})
	}
	if p.painting {
		if err := p.picture.Draw(&p.scene); err != nil {
			p.fail(err)
		}
	}
	kit.DrawTexture(p.picture.Texture(), area)
}

func (p *exportPreview) drawTransport(start, end, rate float64) {
	icon := icons.AVPlayArrow
	if p.playing {
		icon = icons.AVPause
	}
	if kit.IconButton("Play the reduced clip", icon) {
		p.playing, p.moved = !p.playing, true
	}
	kit.Beside()
	frame := p.time * rate
	slider := kit.Number{Name: "Frame", Prefix: "frame ", Min: start * rate, Max: max(end*rate, start*rate+1e-3), Decimals: 1, Bar: true}
	if slider.Width = kit.WidthBefore(1); slider.Edit(&frame) {
		p.time, p.playing, p.moved = frame/rate, false, true
	}
	kit.Tooltip("The moment on show, in frames at the bake's rate.")
	kit.Beside()
	if kit.IconToggle("Show the exact bake", icons.MapsLayers, p.ghost, "Draws it as a ghost over the reduced one.") {
		p.ghost = !p.ghost
	}
}

func drawErrorLegend(tolerance float64) {
	imgui.Dummy(kit.XY(imgui.ContentRegionAvail().X, kit.Px(24)))
	drawHeatScale(kit.ItemRect(), "exact", "off by "+kit.Figure(tolerance))
}
