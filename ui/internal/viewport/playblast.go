package viewport

import (
	"context"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app"
	"sinew/app/words"
	"sinew/assets"
	"sinew/render"
	"sinew/ui/internal/film"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/scene"
	"sinew/ui/internal/shell"
	"sinew/ui/internal/widget"
)

// recorder is the playblast dialog. While it records, the viewport draws one of the film's frames
// in each of the window's, and a job encodes them.
type recorder struct {
	*shell.Context
	viewport *Viewport
	output   string
	Size     int // one of playblastSizes

	plan     scene.Playblast
	writing  *app.Job
	pictures chan *image.RGBA
	Taken    int
	// resume puts playback back as it was. It is nil unless a recording is under way.
	resume func()
}

var playblastSizes = [...]float32{0.5, 1, 1.5, 2}

// InstallPlayblast adds the Playblast command and its dialog.
func (v *Viewport) InstallPlayblast() {
	r := &v.Recorder
	v.sh.OnOpen(func() { *r = recorder{Context: v.sh, viewport: v, Size: slices.Index(playblastSizes[:], 1)} })
	v.sh.AddCommands("File", shell.Command{
		Name: "Playblast…", Help: "Record the viewport, as it is shown, to a GIF or to numbered PNG files.",
		Enabled: func() bool { return v.Model != nil && v.sh.Animated() }, Run: r.open,
	})
}

func (r *recorder) open() {
	if path := r.Doc.Model().Path; r.output == "" {
		r.output, _ = filepath.Abs(app.OutputStem(path) + ".gif")
	}
	r.plan = scene.Playblast{}
	r.ShowDialog(func() bool {
		open := kit.Modal("Playblast", 560, 0, r.draw)
		if !open {
			r.stop()
		}
		return open
	})
}

// pixels returns the film's size for one of playblastSizes. Video encoders want it even.
func (r *recorder) pixels(size int) (width, height int) {
	scale := playblastSizes[size] * widget.Density() / 2
	return 2 * max(1, int(r.viewport.Area.Width()*scale)), 2 * max(1, int(r.viewport.Area.Height()*scale))
}

func (r *recorder) draw() bool {
	if r.resume != nil {
		kit.Paragraph(kit.Ink, fmt.Sprintf("Frame %d of %d", r.Taken, r.plan.Frames))
		kit.Progress(r.writing.Fraction(), imgui.ContentRegionAvail().X)
		return kit.Footer(kit.Button{Label: "Cancel"}) == "" && r.writing.Running()
	}
	r.drawSettings()
	width, height := r.pixels(r.Size)
	plan, err := r.viewport.Playblast(strings.TrimSpace(r.output), width, height, 0)
	if err != nil {
		kit.Notice(icons.AlertError, kit.Danger, err.Error())
	} else {
		kit.Paragraph(kit.Muted, fmt.Sprintf("%s, %.2f s. It follows the timeline's loop range and speed.",
			words.Count(plan.Frames, "frame", "frames"), plan.Seconds))
	}
	pressed := kit.Footer(kit.Button{Label: "Close"},
		kit.Button{Label: "Record", Icon: icons.AVVideocam, Primary: true, Disabled: err != nil})
	if pressed == "Record" {
		r.Replacing("Replace the file?", plan.Files(), func() { r.start(plan) })
	}
	return pressed != "Close"
}

func (r *recorder) drawSettings() {
	kit.Row("Format", nil, func() {
		format := 1
		if film.IsGIF(strings.TrimSpace(r.output)) {
			format = 0
		}
		if kit.Choice("Format", []string{"GIF", "Numbered PNG files"}, &format, 0) {
			r.output = strings.TrimSuffix(r.output, filepath.Ext(r.output)) + [...]string{".gif", ".png"}[format]
		}
	})
	kit.Row("Size", []string{"In pixels. The picture has the viewport's shape."}, func() {
		var sizes []string
		for i := range playblastSizes {
			width, height := r.pixels(i)
			sizes = append(sizes, fmt.Sprintf("%d × %d", width, height))
		}
		kit.Choice("Size", sizes, &r.Size, 0)
	})
	kit.Row("File", nil, func() {
		kit.Input("Output", "", &r.output, kit.WidthBefore(1))
		kit.Beside()
		if kit.IconButton("Browse", icons.FileFolderOpen) {
			dialog := &kit.FileDialog{
				Title: "Save the playblast", Verb: "Choose", Save: true,
				Start: r.output, Endings: []string{".gif", ".png"},
				Chosen: func(path string) { r.output = path },
			}
			r.ShowDialog(dialog.Show)
		}
	})
}

func (r *recorder) start(plan scene.Playblast) {
	doc, time, quality := r.Doc, r.Doc.Playback.Time(), r.viewport.Renderer.Quality
	_, playing := doc.Playback.Elapsed()
	r.resume = func() {
		doc.Playback.Seek(time)
		doc.Playback.SetPlaying(playing)
		r.viewport.Renderer.Quality = quality
	}
	doc.Playback.SetPlaying(false)
	r.viewport.Renderer.Quality = render.HighQuality()

	pictures, wake := make(chan *image.RGBA, 2), r.Native.Wake
	r.plan, r.pictures, r.Taken = plan, pictures, 0
	r.writing = r.Jobs.Start("Recording", func(ctx context.Context, job *app.Job) (func(), error) {
		var backups []assets.Backup
		plan.Kept = func(kept []assets.Backup) { backups = kept }
		err := plan.Write(ctx, func() (*image.RGBA, error) {
			wake()
			select {
			case picture := <-pictures:
				return picture, nil
			case <-ctx.Done():
				return nil, ctx.Err()
			}
		}, job.Report)
		return func() {
			r.Toasts.Add(kit.Success, "Wrote "+describeFiles(plan.Files())+shell.DescribeBackups(backups))
		}, err
	})
}

func describeFiles(files []string) string {
	if len(files) == 1 {
		return files[0]
	}
	return files[0] + " to " + filepath.Base(files[len(files)-1])
}

func (r *recorder) stop() {
	r.writing.Cancel()
	if r.resume != nil {
		r.resume()
	}
	r.resume, r.pictures = nil, nil
}

// record takes the next frame, if the encoder has room for it.
func (r *recorder) record() {
	if r.Taken == r.plan.Frames || len(r.pictures) == cap(r.pictures) {
		return
	}
	v := r.viewport
	camera, scale := &v.Scene.Camera, v.Scene.PixelScale
	width, height, headroom := camera.Width, camera.Height, v.Contact.Headroom
	v.Scene.PixelScale *= float32(r.plan.Height) / float32(height)
	camera.Width, camera.Height, v.Contact.Headroom = r.plan.Width, r.plan.Height, 0
	v.Cue(r.plan, r.Taken)
	v.buildWithOverlays()
	picture, err := v.Photograph(r.viewport.Renderer)
	camera.Width, camera.Height, v.Scene.PixelScale, v.Contact.Headroom = width, height, scale, headroom
	if err != nil {
		r.Fail(err)
		r.writing.Cancel()
		return
	}
	r.pictures <- picture
	r.Taken++
	r.WakeIn(0)
}
