//go:build cgo

package main

import (
	"bytes"
	"context"
	"image/png"

	"sinew/app"
	"sinew/assets"
	"sinew/solver/rig"
	"sinew/ui"
)

func (c *shotCommand) draw(ctx context.Context, doc *app.Document) error {
	options := ui.ShotOptions{
		Width: c.Width, Height: c.Height, Yaw: c.Yaw * rig.Degree, Pitch: c.Pitch * rig.Degree, Zoom: c.Zoom,
		Orthographic: c.Orthographic, Still: !c.Follow,
		Bones: c.Bones, Names: c.Names, Axes: c.Axes, Trails: c.Trails, Ghost: c.Ghost, OnionSkins: c.Onion,
		Weights: c.Weights, Wireframe: c.Wireframe, Sheet: c.SheetClip, BeforeAndAfter: c.BeforeAfter,
	}
	if c.moving() {
		return c.film(ctx, doc, options)
	}
	picture, warnings, err := ui.Shot(ctx, doc, options)
	if err != nil {
		return err
	}
	sayUndrawn(doc, warnings)
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		return err
	}
	backups, err := assets.WriteOutputs(assets.Output{Path: c.Output, Data: assets.SignPicture(encoded.Bytes())})
	if err != nil {
		return err
	}
	sayBackups(backups)
	say("Wrote %s: %s at %.3f s.", c.Output, c.subject(doc), doc.Playback.Time())
	return nil
}

func (c *shotCommand) film(ctx context.Context, doc *app.Document, options ui.ShotOptions) error {
	bar := newProgressBar("Recording")
	files, warnings, err := ui.Playblast(ctx, doc, ui.PlayblastOptions{
		ShotOptions: options, Path: c.Output, Rate: c.FPS, Progress: bar.show, Kept: sayBackups,
	})
	bar.clear()
	if err != nil {
		return err
	}
	sayUndrawn(doc, warnings)
	if len(files) > 1 {
		say("Wrote %s to %s: %s.", files[0], files[len(files)-1], c.subject(doc))
	} else {
		say("Wrote %s: %s.", files[0], c.subject(doc))
	}
	return nil
}

func (c *shotCommand) subject(doc *app.Document) string {
	if len(c.SheetClip) > 0 {
		return "the contact sheet"
	}
	return plain(doc.Preview.Run().Motion().Name)
}

func sayUndrawn(doc *app.Document, warnings []string) {
	for _, warning := range warnings {
		say("warning: %s: %s", doc.Model().Path, plain(warning))
	}
}
