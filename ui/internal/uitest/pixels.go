package uitest

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"

	"sinew/ui/internal/kit"
)

// Screenshot paints the window, with no time passing, and returns its pixels.
func (d *Driver) Screenshot() (picture *image.RGBA) {
	onMain(func() {
		d.client.Frame(0, true)
		session.window.Paint()
		picture = session.window.Pixels()
		session.window.Present()
	})
	return picture
}

// Pixels returns the part of a screenshot that a widget covers.
func (d *Driver) Pixels(name string) *image.RGBA {
	d.t.Helper()
	area := d.Find(name)
	return d.Screenshot().SubImage(image.Rect(int(area.Min.X),
		int(area.Min.Y), int(area.Max.X), int(area.Max.Y))).(*image.RGBA)
}

// SaveScreenshot writes a screenshot as a PNG file.
func (d *Driver) SaveScreenshot(path string) {
	d.t.Helper()
	var encoded bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, d.Screenshot())
	if err == nil {
		err = os.WriteFile(path, encoded.Bytes(), 0o644)
	}
	if err != nil {
		d.t.Error(err)
	}
}

// Snap saves a screenshot for people to look at, if SINEW_SNAPS names a folder.
func (d *Driver) Snap(name string) {
	if folder := os.Getenv("SINEW_SNAPS"); folder != "" {
		d.SaveScreenshot(filepath.Join(folder, name+".png"))
	}
}

// Changed counts the pixels that clearly differ between two pictures of one area.
func Changed(before, after *image.RGBA) int {
	return count(before, func(x, y int) bool { return distance(before.RGBAAt(x, y), after.RGBAAt(x, y)) > 12 })
}

// Colored counts the pixels that are close to a colour.
func Colored(picture *image.RGBA, c kit.Color) int {
	want := color.RGBA{R: uint8(c >> 24), G: uint8(c >> 16), B: uint8(c >> 8)}
	return count(picture, func(x, y int) bool { return distance(picture.RGBAAt(x, y), want) <= 30 })
}

func count(picture *image.RGBA, counts func(x, y int) bool) (total int) {
	for y := picture.Rect.Min.Y; y < picture.Rect.Max.Y; y++ {
		for x := picture.Rect.Min.X; x < picture.Rect.Max.X; x++ {
			if counts(x, y) {
				total++
			}
		}
	}
	return total
}

func distance(a, b color.RGBA) uint8 {
	return max(max(a.R, b.R)-min(a.R, b.R), max(a.G, b.G)-min(a.G, b.G), max(a.B, b.B)-min(a.B, b.B))
}
