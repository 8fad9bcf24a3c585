package export

import (
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/solver/rig"
	"sinew/ui/internal/form"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/widget"
)

func (e *exporter) drawSettings() {
	f, fields := e.Form(), rig.Fields(&e.Draft.Export)
	drawn := []string{"frames"}
	// lift takes a field out of its group, to be drawn before the others.
	lift := func(name string) rig.Field {
		field := fields[slices.IndexFunc(fields, func(field rig.Field) bool { return field.Name == name })]
		field.Group, drawn = "", append(drawn, name)
		return field
	}
	e.Commit(f.Edit([]rig.Field{lift("profile")}))
	e.drawTolerance(f, lift("tolerance"))
	e.drawFrameRange()
	if onGround := lift("on_ground"); !e.Draft.Ground.Flat() { // on flat ground it means nothing
		e.Commit(f.Edit([]rig.Field{onGround}))
	}
	e.Commit(f.Edit(fields, drawn...))
	kit.Gap(6)
	kit.Small(func() { kit.Paragraph(kit.Muted, describeExport(&e.Draft.Export)) })
}

// describeExport says what the settings come to, since a profile decides some of them.
func describeExport(export *rig.Export) string {
	tracks := "Only the rig's tracks are reduced."
	start, loops := "Clips keep their start times", "loops are left as they are."
	if export.ReducesAllTracks() {
		tracks = "Every track is reduced."
	}
	engine := export.Profile != "gltf"
	if export.Trim || engine {
		start = "Clips start at time 0"
	}
	switch {
	case export.CloseLoops:
		loops = "loops are closed."
	case engine:
		loops = "loops keep any gap, though one that is a frame short gets its closing key."
	}
	return tracks + " " + start + ", and " + loops
}

func (e *exporter) drawTolerance(f *form.Form, field rig.Field) {
	help := []string{field.Help, "In the model's units. The default is about 1 mm on a person."}
	kit.Row(field.Label, help, func() {
		tolerance, automatic := *field.Float, *field.Float == rig.AutoTolerance
		if automatic {
			tolerance = e.tolerance
		}
		slider := f.Slider(field.Declaration)
		slider.Min, slider.Least, slider.Max, slider.Step, slider.Bar = 0, 0, 10*e.tolerance, e.tolerance/20, true
		slider.Decimals, slider.Width = slider.Decimals+2, kit.WidthBefore(1)
		if slider.Edit(&tolerance) {
			*field.Float = tolerance
			e.Commit("Change tolerance")
		}
		kit.Tooltip(help...)
		kit.Beside()
		imgui.BeginDisabledV(automatic)
		if kit.IconButton("Default tolerance", icons.ActionSettingsBackupRestore) {
			*field.Float = rig.AutoTolerance
			e.Commit("Reset tolerance")
		}
		imgui.EndDisabled()
	})
}

func (e *exporter) drawFrameRange() {
	frames := &e.Draft.Export.Frames
	kit.Row("Frame range", []string{"Write only some frames of each clip, as the timeline numbers them."}, func() {
		if limited := len(*frames) > 0; kit.Checkbox("Frame range", "", &limited) {
			*frames = nil
			if limited {
				first, last := widget.FrameNumber(e.Doc, 0), widget.FrameNumber(e.Doc, e.Doc.Playback.LastFrame())
				*frames = []float64{float64(max(first, 0)), float64(max(last, 0))}
			}
			e.Commit("Change frame range")
		}
		for i := range *frames {
			kit.Beside()
			name := [...]string{"First frame", "Last frame"}[i]
			field := kit.Number{Name: name, Max: 1e6, Step: 0.2, Width: kit.Share(2 - i)}
			if frame := (*frames)[i]; field.Edit(&frame) {
				frame = math.Round(frame)
				(*frames)[i] = frame
				(*frames)[0], (*frames)[1] = min((*frames)[0], frame), max((*frames)[1], frame)
				e.Commit("Change frame range")
			}
		}
	})
}
