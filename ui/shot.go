package ui

import (
	"context"
	"image"
	"slices"

	"sinew/app"
	"sinew/assets"
	"sinew/bake"
	"sinew/render"
	"sinew/solver/check"
	"sinew/ui/internal/scene"
)

// ShotOptions says how to picture a document.
type ShotOptions struct {
	Width, Height int
	// Yaw and Pitch turn the camera from its usual three-quarter view, in radians.
	Yaw, Pitch float64
	// Zoom magnifies the picture. 0 means 1.
	Zoom         float64
	Orthographic bool
	// Still keeps the camera from following root motion.
	Still bool

	// Bones draws the bones and controls through the mesh. The others are the switches of the
	// window's Show menu; trails and weights are those of the document's selection.
	Bones, Names, Axes, Trails, Ghost, OnionSkins, Weights, Wireframe bool

	// Sheet holds the labels of clips to show side by side, each with its count of problems.
	Sheet []string
	// BeforeAndAfter shows the clip without the rig, beside the clip with it.
	BeforeAndAfter bool
}

// Shot draws a document at its current time, as the viewport would, without showing a window.
// It returns what could not be drawn as warnings. Call it from the main goroutine.
func Shot(
	ctx context.Context, doc *app.Document, options ShotOptions,
) (picture *image.RGBA, warnings []string, err error) {
	native, err := render.OpenWindow("Sinew", 64, 64)
	if err != nil {
		return nil, nil, err
	}
	defer render.CloseWindow(native)
	return shoot(ctx, doc, options)
}

// shoot is Shot in the current OpenGL context.
func shoot(
	ctx context.Context, doc *app.Document, options ShotOptions,
) (picture *image.RGBA, warnings []string, err error) {
	warnings, err = options.onStage(ctx, doc, (*scene.Stage).Bounds,
		func(s *scene.Stage, renderer *render.Renderer) error {
			s.Build()
			picture, err = s.Photograph(renderer)
			return err
		})
	return picture, warnings, err
}

// PlayblastOptions says how to film a document.
type PlayblastOptions struct {
	ShotOptions
	// Path ends in .gif, or in .png for numbered files.
	Path string
	// Rate is the frames in a second. 0 means the clip's own.
	Rate float64
	// Progress is told what share is done.
	Progress func(done float64)
	// Kept, if not nil, is told of the files that Sinew did not write, and kept before replacing them.
	Kept func([]assets.Backup)
}

// Playblast is [Shot] for every frame of the document's loop range, at its speed. It writes all
// of its files or none, and returns their paths.
func Playblast(ctx context.Context, doc *app.Document, options PlayblastOptions) (files, warnings []string, err error) {
	native, err := render.OpenWindow("Sinew", 64, 64)
	if err != nil {
		return nil, nil, err
	}
	defer render.CloseWindow(native)
	warnings, err = options.onStage(ctx, doc, (*scene.Stage).Sweep,
		func(s *scene.Stage, renderer *render.Renderer) error {
			plan, err := s.Playblast(options.Path, options.Width, options.Height, options.Rate)
			if err != nil {
				return err
			}
			files, plan.Kept = plan.Files(), options.Kept
			frame := 0
			return plan.Write(ctx, func() (*image.RGBA, error) {
				s.Cue(plan, frame)
				frame++
				s.Build()
				return s.Photograph(renderer)
			}, options.Progress)
		})
	return files, warnings, err
}

// onStage sets a document up to be drawn, with its camera framing a box, and calls a function.
func (o ShotOptions) onStage(
	ctx context.Context, doc *app.Document, subject scene.Framing, use func(*scene.Stage, *render.Renderer) error,
) ([]string, error) {
	renderer, err := render.New()
	if err != nil {
		return nil, err
	}
	defer renderer.Close()
	renderer.Quality = render.HighQuality()
	prepared, err := render.Prepare(ctx, doc.Model())
	if err != nil {
		return nil, err
	}
	s := &scene.Stage{
		ShowGrid: true, ShowBones: o.Bones || len(doc.Model().Parts) == 0, ShowControls: o.Bones,
		ShowNames: o.Names, ShowAxes: o.Axes, ShowTrails: o.Trails,
		ShowGhost: o.Ghost, ShowOnionSkins: o.OnionSkins, ShowWeights: o.Weights, Following: !o.Still,
	}
	s.Terrain.Renderer = renderer
	s.Model, err = renderer.Upload(prepared)
	if err != nil {
		return nil, err
	}
	camera := &s.Scene.Camera
	camera.Width, camera.Height = o.Width, o.Height
	s.Scene.Wireframe, s.Scene.PixelScale = o.Wireframe, max(1, float32(min(o.Width, o.Height))/720)
	s.SetDocument(doc)
	camera.Orthographic = o.Orthographic
	camera.Orbit(o.Yaw, o.Pitch)
	s.Frame(subject(s))
	if o.Zoom > 0 {
		s.Magnify(o.Zoom)
	}
	if err := o.fillSheet(ctx, s); err != nil {
		return nil, err
	}
	return s.Model.Warnings, use(s, renderer)
}

func (o ShotOptions) fillSheet(ctx context.Context, s *scene.Stage) error {
	program := s.Doc.Program()
	s.Contact.Clock, _ = s.Doc.Playback.Elapsed()
	switch {
	case o.BeforeAndAfter:
		return s.Contact.Keep(ctx, s.Doc,
			[]app.Cell{{Title: "No rig", Program: program, Unrigged: true}, {Title: "With the rig", Program: program}})
	case len(o.Sheet) == 0:
		return nil
	}
	export := bake.OptionsFor(program.Rig())
	options := check.Options{Clips: o.Sheet, FPS: export.Rate(), Hinges: s.Doc.Hinges()}
	report, err := check.Check(ctx, program, program.Rig(), options)
	if err != nil {
		return err
	}
	s.Problems = func(clip string) (count int, known bool) {
		for _, finding := range report.Findings {
			if finding.Clip == clip && finding.Severity != check.Note {
				count++
			}
		}
		return count, true
	}
	return s.Contact.Keep(ctx, s.Doc,
		scene.ClipCells(s.Doc, func(label string) bool { return slices.Contains(o.Sheet, label) }))
}
