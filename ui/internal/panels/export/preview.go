package export

import (
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app/words"
	"sinew/bake"
	"sinew/render"
	"sinew/solver/rig"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/shell"
	"sinew/ui/internal/widget"
)

// exportPreview plays a bake's reduced clip, coloured by how far it strays from the exact one.
type exportPreview struct {
	*shell.Context
	// written shows what the file plays. With live springs, own shows Sinew's motion beside it.
	written, own view
	camera       render.Camera

	clip           string // the source's label; "" follows the clip with the largest error
	time           float64
	moved          bool // the user has left the worst frame
	playing, ghost bool
	// keysOnly is set to see the error of the keys, though there are live springs.
	keysOnly bool
	// comparing is set while the camera is framed for two views.
	comparing bool
}

func (p *exportPreview) close() {
	p.written.close()
	p.own.close()
	*p = exportPreview{Context: p.Context}
}

// draw shows the result of baking a rig.
func (p *exportPreview) draw(result *bake.Result, baked *rig.Rig) {
	if result == nil || len(result.Clips) == 0 {
		return
	}
	springs := result.Report.LiveSprings
	if comparing := springs != nil && !p.keysOnly; comparing != p.comparing {
		p.comparing, p.camera = comparing, render.Camera{}
	}
	worst, worstTime := p.worstMoment(&result.Report)
	index := p.drawClipChoice(result.Report.Clips, worst)
	clip, report := result.Clips[index], &result.Report.Clips[index]
	start, end := clip.Exact.Span()
	switch {
	case p.playing && end > start:
		p.time = start + math.Mod(max(p.time-start, 0)+float64(imgui.CurrentIO().DeltaTime()), end-start)
		p.WakeIn(0)
	case !p.moved && p.comparing:
		p.time = start
		if index == worst {
			p.time = worstTime
		}
	case !p.moved:
		p.time = report.Reduction.Frame / report.FPS
	}
	p.time = min(max(p.time, start), end)
	size := imgui.ContentRegionAvail()
	size.Y -= imgui.FrameHeightWithSpacing() + kit.Px(34)
	imgui.InvisibleButton("Picture", kit.XY(max(size.X, 8), max(size.Y, 8)))
	kit.Mark("Picture")
	p.steerCamera()
	shown := shot{
		name: "the preview", model: result.Model, clip: clip.Reduced, reference: clip.Exact,
		time: p.time, ghost: p.ghost,
		heatRange: max(result.Report.Tolerance, 1e-12), onTerrain: standsOnTerrain(baked, report.Source),
	}
	cold := "exact"
	if p.comparing {
		shown.clip, shown.reference, shown.heatRange, cold = clip.Live, clip.Sprung, gapRange(springs), "as in Sinew"
		p.drawComparison(shown, springs, kit.ItemRect())
	} else {
		p.written.draw(p.Context, shown, &p.camera, kit.ItemRect())
	}
	p.drawTransport(start, end, report.FPS, clip.FrameOffset, springs != nil)
	imgui.Dummy(kit.XY(imgui.ContentRegionAvail().X, kit.Px(24)))
	widget.DrawHeatScale(kit.ItemRect(), cold, "off by "+kit.Figure(shown.heatRange))
}

// worstMoment returns the clip with the largest error of the kind on show and, for live springs, its time.
func (p *exportPreview) worstMoment(report *bake.Report) (index int, time float64) {
	if p.comparing {
		gap := widestGap(report.LiveSprings)
		index = slices.IndexFunc(report.Clips, func(clip bake.ClipReport) bool { return clip.Source == gap.Clip })
		return max(index, 0), gap.Time
	}
	for i, clip := range report.Clips {
		if clip.Reduction.Distance > report.Clips[index].Reduction.Distance {
			index = i
		}
	}
	return index, 0
}

// steerCamera follows a drag or a scroll on the last item.
func (p *exportPreview) steerCamera() {
	io := imgui.CurrentIO()
	if imgui.IsItemActive() {
		p.camera.Orbit(-0.01*float64(io.MouseDelta().X), 0.01*float64(io.MouseDelta().Y))
	} else if imgui.IsItemHovered() {
		p.camera.Zoom(math.Pow(0.85, float64(io.MouseWheel())))
	}
}

// standsOnTerrain reports whether a clip is baked on the rig's ground, and still travels over it.
func standsOnTerrain(r *rig.Rig, clip string) bool {
	isTake := slices.ContainsFunc(r.Takes, func(take rig.Take) bool { return take.Name == clip })
	return (r.Export.OnGround || isTake) && r.Export.RootMotion != "remove"
}

func (p *exportPreview) drawClipChoice(clips []bake.ClipReport, index int) int {
	var labels []string
	for _, clip := range clips {
		labels = append(labels, clip.Source)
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

// drawTransport numbers frames as the timeline does: offset is the number at the written clip's time 0.
func (p *exportPreview) drawTransport(start, end, rate, offset float64, hasSprings bool) {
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
	if hasSprings {
		slider.Width = kit.WidthBefore(2)
	}
	slider.Min, slider.Max = offset+start*rate, offset+max(end*rate, start*rate+1e-3)
	if slider.Edit(&frame) {
		p.time, p.playing, p.moved = (frame-offset)/rate, false, true
	}
	kit.Tooltip("The moment on show, as the timeline numbers it.")
	kit.Beside()
	if kit.IconToggle("Show the exact bake", icons.MapsLayers, p.ghost, "Draws it as a ghost over the reduced one.") {
		p.ghost = !p.ghost
	}
	if !hasSprings {
		return
	}
	kit.Beside()
	if kit.IconToggle("Compare live springs", icons.ImageCompare, !p.keysOnly,
		"Plays VRM's spring runtime beside Sinew's motion. Off, it shows the error of the keys.") {
		p.keysOnly = !p.keysOnly
	}
}
