// Package export is the export dialog.
package export

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app"
	"sinew/app/words"
	"sinew/assets"
	"sinew/bake"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/shell"
)

// exporter is the export dialog. It bakes in memory whenever the rig changes, so that what it
// reports is what will be written.
type exporter struct {
	*shell.Context
	output string
	// approved are the files that the user has agreed to overwrite, or that the last export wrote.
	approved []string

	// job is nil while the dialog is closed, since a bake can be large.
	job       *app.Export
	tolerance float64 // the model's default
	preview   exportPreview

	// wanted is set from pressing Export until there is a bake to write.
	wanted bool

	written bool
}

// Install adds the Export command and its dialog.
func Install(sh *shell.Context) {
	e, model := &exporter{}, ""
	sh.OnOpen(func() {
		path := sh.Doc.Model().Path
		output, _ := filepath.Abs(app.OutputStem(path) + ".baked.glb")
		if path == model { // a reload
			output = e.output
		}
		model = path
		e = &exporter{Context: sh, output: output, preview: exportPreview{Context: sh}}
	})
	sh.AddCommands("File", shell.Command{
		Name: "Export…", Keys: shell.Keys(imgui.ModCtrl | imgui.KeyE),
		Help: "Bake the rig into every clip, and write a file for an engine.",
		Run:  func() { e.open() },
	})
}

func (e *exporter) open() {
	e.job, e.tolerance = app.NewExport(e.Doc), bake.DefaultTolerance(e.Doc.Model())
	e.wanted, e.written = false, false
	e.ShowDialog(func() bool {
		e.job.Keep(e.wantedFormat(), imgui.IsMouseDown(imgui.MouseButtonLeft))
		open := kit.Modal("Export", 1220, 620, e.draw)
		if !open {
			e.job.Cancel()
			e.preview.close()
			e.job = nil
		}
		return open
	})
}

// wantedFormat follows the output's name, and is GLB while that asks for none.
func (e *exporter) wantedFormat() bake.Format {
	if format, err := bake.FormatFor(strings.TrimSpace(e.output)); err == nil {
		return format
	}
	return bake.GLB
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
		kit.Pane("Preview", kit.XY(0, height), func() { e.preview.draw(e.job.Result, e.job.Rig) })
	}
	kit.Gap(2)
	e.drawOutput()

	failed := e.job.Result == nil && !e.job.Baking()
	pressed := kit.Footer(kit.Button{Label: "Close"},
		kit.Button{
			Label: "Export", Icon: icons.FileFileUpload, Primary: true, Disabled: failed || e.wanted || e.job.Writing(),
		})
	e.wanted = !failed && (e.wanted || pressed == "Export")
	if e.wanted && e.job.Current(e.wantedFormat()) {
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
	format := int(e.wantedFormat())
	if kit.Choice("Format", []string{bake.GLB: "GLB", bake.FBX: "FBX"}, &format, kit.Px(70)) {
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
		e.ShowDialog(dialog.Show)
	}
}

func (e *exporter) confirmAndWrite() {
	e.output = strings.TrimSpace(e.output)
	if filepath.Ext(e.output) == "" {
		e.output += ".glb"
	}
	_, e.job.Err = bake.FormatFor(e.output)
	if e.job.Err == nil {
		e.job.Err = bake.CheckOutput(e.output, e.Doc.Model())
	}
	if e.job.Err != nil {
		return
	}
	var files, unapproved []string
	foreign := ""
	for _, file := range e.job.Result.Files {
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
		e.Replacing(title, unapproved, write)
		return
	}
	const notOurs = " already exists, and Sinew did not write it. It will be kept beside the new one, as a .bak."
	e.AskToReplace(title, foreign+notOurs, write)
}

func (e *exporter) write(files []string) {
	output, clips := e.output, words.Count(len(e.job.Result.Report.Clips), "clip", "clips")
	e.job.Write(output, func(backups []assets.Backup) {
		e.written, e.approved = true, files
		e.Toasts.Add(kit.Success, "Exported "+clips+" to "+output+shell.DescribeBackups(backups))
	})
}
