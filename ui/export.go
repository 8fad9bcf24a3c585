package ui

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app"
	"sinew/assets"
	"sinew/bake"
	"sinew/solver/rig"
	"sinew/ui/internal/kit"
)

// exporter is the export dialog. It bakes in memory whenever the rig changes, so that what it
// reports is what will be written.
type exporter struct {
	*window
	output string
	// approved are the files that the user has agreed to overwrite, or that the last export wrote.
	approved []string

	cache     *bake.Cache
	tolerance float64 // the model's default
	baking    *app.Job
	asked     *rig.Rig    // what the newest bake is of
	format    bake.Format // and in what format
	result    *bake.Result
	baked     *rig.Rig // what the result is of
	preview   exportPreview
	trouble   error

	// wanted is set from pressing Export until there is a bake to write.
	wanted  bool
	writing *app.Job
	written bool
}

func installExport(w *window) {
	e, model := &exporter{}, ""
	w.onOpen = append(w.onOpen, func() {
		path := w.doc.Model().Path
		output, _ := filepath.Abs(outputStem(path) + ".baked.glb")
		if path == model { // a reload
			output = e.output
		}
		model = path
		e = &exporter{window: w, output: output, preview: exportPreview{window: w}}
	})
	w.addCommands("File", command{
		name: "Export…", keys: keys(imgui.ModCtrl | imgui.KeyE), help: "Bake the rig into every clip, and write a file for an engine.",
		run: func() { e.open() },
	})
}

func (e *exporter) open() {
	e.cache, e.tolerance = &bake.Cache{}, bake.DefaultTolerance(e.doc.Model())
	e.asked, e.result, e.wanted, e.written = nil, nil, false, false
	e.showDialog(func() bool {
		e.keepBaked()
		open := kit.Modal("Export", 1220, 620, e.draw)
		if !open {
			e.baking.Cancel()
			e.preview.close()
			e.cache, e.result = nil, nil // they can be large
		}
		return open
	})
}

// keepBaked bakes the current rig. In a drag it lets each bake finish, so that the figures move.
func (e *exporter) keepBaked() {
	model, r := e.doc.Model(), e.doc.Rig()
	if r == e.asked && e.format == e.wantedFormat() || e.baking.Running() && imgui.IsMouseDown(imgui.MouseButtonLeft) {
		return
	}
	options := bake.OptionsFor(r)
	options.Cache, options.Format = e.cache, e.wantedFormat()
	e.asked, e.format, e.trouble = r, options.Format, nil
	e.baking = e.jobs.Start("Baking", func(ctx context.Context, job *app.Job) (func(), error) {
		options.Progress = job.Report
		result, err := bake.Bake(ctx, model, r, options)
		return func() { e.result, e.baked, e.trouble = result, r, err }, nil
	})
}

// wantedFormat follows the output's name, and is GLB while that asks for none.
func (e *exporter) wantedFormat() bake.Format {
	if format, err := bake.FormatFor(strings.TrimSpace(e.output)); err == nil {
		return format
	}
	return bake.GLB
}

// current reports whether the result is that of the rig as it is now.
func (e *exporter) current() bool {
	return e.result != nil && e.asked == e.doc.Rig() && e.format == e.wantedFormat() && !e.baking.Running()
}

func (e *exporter) draw() bool {
	height := imgui.ContentRegionAvail().Y - kit.FooterHeight() - imgui.FrameHeightWithSpacing() - kit.Px(8)
	width, gap := imgui.ContentRegionAvail().X, kit.Px(14)
	settings := min(kit.Px(300), width*0.36)
	report := min(max(kit.Px(560), width*0.47), width-settings-gap)
	kit.Pane("Settings", kit.XY(settings, height), e.drawSettings)
	imgui.SameLineV(0, gap)
	kit.Pane("Report", kit.XY(report, height), e.drawReport)
	if width-settings-report > kit.Px(160) {
		imgui.SameLineV(0, gap)
		kit.Pane("Preview", kit.XY(0, height), func() { e.preview.draw(e.result, e.baked) })
	}
	kit.Gap(2)
	e.drawOutput()

	failed := e.result == nil && !e.baking.Running()
	pressed := kit.Footer(kit.Button{Label: "Close"},
		kit.Button{Label: "Export", Icon: icons.FileFileUpload, Primary: true, Disabled: failed || e.wanted || e.writing.Running()})
	if e.wanted = !failed && (e.wanted || pressed == "Export"); e.wanted && e.current() {
		e.wanted = false
		e.confirmAndWrite()
	}
	return pressed != "Close" && !e.written
}

// extensions names each [bake.Format].
var extensions = []string{bake.GLB: ".glb", bake.FBX: ".fbx"}

func (e *exporter) drawOutput() {
	browse := kit.Button{Label: "Browse…", Icon: icons.FileFolderOpen}
	kit.Caption(kit.Muted, "Write to")
	imgui.SameLine()
	if format := int(e.wantedFormat()); kit.Choice("Format", []string{bake.GLB: "GLB", bake.FBX: "FBX"}, &format, kit.Px(70)) {
		e.output = strings.TrimSuffix(e.output, filepath.Ext(e.output)) + extensions[format]
	}
	kit.Tooltip("The kind of file.",
		"GLB keeps everything in the source. What FBX cannot hold is listed under the clips.")
	imgui.SameLine()
	kit.Input("Output", "", &e.output, imgui.ContentRegionAvail().X-browse.Measure()-kit.Px(6))
	imgui.SameLine()
	if browse.Pressed() {
		dialog := &kit.FileDialog{
			Title: "Export to", Verb: "Choose", Save: true, Start: e.output, Endings: extensions,
			Chosen: func(path string) { e.output, e.approved = path, []string{path} },
		}
		e.showDialog(dialog.Show)
	}
}

func (e *exporter) confirmAndWrite() {
	if e.output = strings.TrimSpace(e.output); filepath.Ext(e.output) == "" {
		e.output += ".glb"
	}
	if _, e.trouble = bake.FormatFor(e.output); e.trouble == nil {
		e.trouble = bake.CheckOutput(e.output, e.doc.Model())
	}
	if e.trouble != nil {
		return
	}
	var files, unapproved []string
	foreign := ""
	for _, file := range e.result.Files {
		path := file.Path(e.output)
		files = append(files, path)
		if slices.Contains(e.approved, path) {
			continue
		}
		unapproved = append(unapproved, path)
		if kept, _ := assets.NeedsBackup(path, file.Data); kept { // writing reports a file that cannot be read
			foreign = cmp.Or(foreign, path)
		}
	}
	const title = "Replace the file?"
	write := func() { e.write(files) }
	if foreign == "" {
		e.replacing(title, unapproved, write)
		return
	}
	const notOurs = " already exists, and Sinew did not write it. It will be kept beside the new one, as a .bak."
	e.askToReplace(title, foreign+notOurs, write)
}

func (e *exporter) write(files []string) {
	result, output := e.result, e.output
	rigFile, _ := e.doc.SavePath()
	e.writing = e.jobs.Start("Writing", func(context.Context, *app.Job) (func(), error) {
		backups, err := result.Save(output, rigFile)
		return func() {
			if e.trouble, e.written = err, err == nil; e.written {
				e.approved = files
				clips := count(len(result.Report.Clips), "clip", "clips")
				e.toasts.Add(kit.Success, "Exported "+clips+" to "+output+describeBackups(backups))
			}
		}, nil
	})
}
