package export

import (
	"context"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app"
	"sinew/app/words"
	"sinew/assets"
	"sinew/bake"
	"sinew/render"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/scene"
	"sinew/ui/internal/shell"
	"sinew/ui/internal/widget"
)

// exportPreview plays a bake's reduced clip, coloured by how far it strays from the exact one.
type exportPreview struct {
	*shell.Context
	// picture is a renderer of its own, since the viewport stays in sight behind the dialog.
	picture *render.Renderer
	scene   render.Scene
	terrain scene.Terrain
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
		p.terrain.Model.Free()
		p.picture.Close()
	}
	*p = exportPreview{Context: p.Context}
}

// load puts a bake's model on the GPU, unless it is there. A level of detail makes another model.
func (p *exportPreview) load(model *assets.Model) {
	if model == p.source {
		return
	}
	p.scene.Model.Free()
	p.source, p.scene.Model = model, nil
	p.exact, p.reduced = newPosed(model.Skeleton), newPosed(model.Skeleton)
	p.loading = p.Jobs.Start("Loading the preview", func(ctx context.Context, _ *app.Job) (func(), error) {
		prepared, err := render.Prepare(ctx, model)
		return func() {
			if p.picture == nil {
				p.picture, err = render.New()
				p.terrain.Renderer = p.picture
			}
			if err == nil {
				p.scene.Model, err = p.picture.Upload(prepared)
			}
			if err != nil {
				p.Fail(err)
			}
		}, err
	})
}

// draw shows the result of baking a rig.
func (p *exportPreview) draw(result *bake.Result, baked *rig.Rig) {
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
		p.WakeIn(0)
	case !p.moved:
		p.time = report.Reduction.Frame / report.FPS
	}
	p.time = min(max(p.time, start), end)
	size := imgui.ContentRegionAvail()
	size.Y -= imgui.FrameHeightWithSpacing() + kit.Px(34)
	p.drawPicture(clip, size, max(result.Report.Tolerance, 1e-12), standsOnTerrain(baked, report.Source))
	p.drawTransport(start, end, report.FPS, clip.FrameOffset)
	drawErrorLegend(result.Report.Tolerance)
}

// standsOnTerrain reports whether a clip is baked on the rig's ground, and still travels over it.
func standsOnTerrain(r *rig.Rig, clip string) bool {
	isTake := slices.ContainsFunc(r.Takes, func(take rig.Take) bool { return take.Name == clip })
	return (r.Export.OnGround || isTake) && r.Export.RootMotion != "remove"
}

func (p *exportPreview) drawClipChoice(clips []bake.ClipReport) (index int) {
	var labels []string
	for i, clip := range clips {
		labels = append(labels, clip.Source)
		if clip.Reduction.Distance > clips[index].Reduction.Distance {
			index = i
		}
	}
	if chosen := slices.Index(labels, p.clip); chosen >= 0 {
		index = chosen
	}
	names := words.ShortNames(labels)
	kit.Dropdown("Clip", names[index], kit.Ink, 0, func() {
		if picked, ok := kit.PickList(names, names[index]); ok {
			p.clip, p.moved = labels[slices.Index(names, picked)], p.playing
		}
	})
	kit.Tooltip("The clip to preview. It opens on the frame with its largest error.")
	return index
}

func (p *exportPreview) drawPicture(clip bake.Clip, size imgui.Vec2, tolerance float64, onTerrain bool) {
	imgui.InvisibleButton("Picture", kit.XY(max(size.X, 8), max(size.Y, 8)))
	kit.Mark("Picture")
	area, camera, s := kit.ItemRect(), &p.scene.Camera, p.source.Skeleton
	if p.scene.Model == nil {
		area.Fill(kit.Well)
		return
	}
	exact := p.exact.at(s, clip.Exact, p.time)
	width, height := int(area.Width()*widget.Density()), int(area.Height()*widget.Density())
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
	home := camera.Target
	camera.Target = home.Add(app.Center(s, exact.World).Sub(app.Center(s, s.RestWorld())))
	defer func() { camera.Target = home }()
	p.scene.Reset()
	p.scene.NoGrid, p.scene.NoShadow, p.scene.HeatRange, p.scene.PixelScale = true,
		true, tolerance, widget.Density()*p.Native.Scale()
	p.scene.Instances = append(p.scene.Instances,
		render.Instance{Pose: p.reduced.at(s, clip.Reduced, p.time), Reference: exact, Style: render.StyleDistance})
	if onTerrain {
		p.terrain.AddTo(&p.scene, p.Doc.Preview.Run().Program().Ground(), s.Size())
	}
	if p.ghost {
		p.scene.Instances = append(p.scene.Instances,
			render.Instance{Pose: exact, Style: render.StyleGhost, Tint: kit.White.Alpha(0.25).Scene()})
	}
	if p.Painting {
		if err := p.picture.Draw(&p.scene); err != nil {
			p.Fail(err)
		}
	}
	kit.DrawTexture(p.picture.Texture(), area)
	if len(p.scene.Terrain) > 0 {
		kit.MarkArea("Terrain", area)
	}
}

// drawTransport numbers frames as the timeline does: offset is the number at the written clip's time 0.
func (p *exportPreview) drawTransport(start, end, rate, offset float64) {
	icon := icons.AVPlayArrow
	if p.playing {
		icon = icons.AVPause
	}
	if kit.IconButton("Play the reduced clip", icon) {
		p.playing, p.moved = !p.playing, true
		p.time = min(start+math.Round((p.time-start)*rate)/rate, end)
	}
	kit.Beside()
	frame := offset + p.time*rate
	slider := kit.Number{Name: "Frame", Prefix: "frame ", Decimals: 1, Bar: true, Width: kit.WidthBefore(1)}
	slider.Min, slider.Max = offset+start*rate, offset+max(end*rate, start*rate+1e-3)
	if slider.Edit(&frame) {
		p.time, p.playing, p.moved = (frame-offset)/rate, false, true
	}
	kit.Tooltip("The moment on show, as the timeline numbers it.")
	kit.Beside()
	if kit.IconToggle("Show the exact bake", icons.MapsLayers, p.ghost, "Draws it as a ghost over the reduced one.") {
		p.ghost = !p.ghost
	}
}

func drawErrorLegend(tolerance float64) {
	imgui.Dummy(kit.XY(imgui.ContentRegionAvail().X, kit.Px(24)))
	widget.DrawHeatScale(kit.ItemRect(), "exact", "off by "+kit.Figure(tolerance))
}
