// Package picture decodes a model's images into mipmaps, within fixed limits.
package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	_ "image/jpeg" // a format of glTF
	_ "image/png"  // a format of glTF
	"math"
	"sync"

	_ "golang.org/x/image/webp" // a format of EXT_texture_webp
)

// The largest image that is decoded.
const (
	MaxSide   = 16384
	MaxPixels = 8192 * 8192
)

// maxPixelsPerByte is beyond what PNG and JPEG can pack, so a header that claims more is lying.
// WebP can hold a flat colour of any size in a few bytes.
const maxPixelsPerByte = 10000

// Measure reads an image's size from its header. Its error completes "the image ...".
func Measure(data []byte) (image.Point, error) {
	switch {
	case len(data) == 0:
		return image.Point{}, errors.New("is missing")
	case bytes.HasPrefix(data, []byte("\xabKTX")):
		return image.Point{}, errors.New("is KTX2, which the viewport cannot show")
	}
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	switch pixels := int64(config.Width) * int64(config.Height); {
	case errors.Is(err, image.ErrFormat):
		return image.Point{}, errors.New("is not PNG, JPEG or WebP")
	case err != nil:
		return image.Point{}, fmt.Errorf("is damaged (%w)", err)
	case config.Width > MaxSide || config.Height > MaxSide || pixels > MaxPixels:
		return image.Point{}, fmt.Errorf("is %d×%d, and the viewport shows up to 8192×8192", config.Width,
			config.Height)
	case pixels <= 0 || format != "webp" && pixels > maxPixelsPerByte*int64(len(data)):
		return image.Point{}, fmt.Errorf("is damaged (%d bytes cannot hold %d×%d pixels)", len(data), config.Width,
			config.Height)
	}
	return image.Pt(config.Width, config.Height), nil
}

// Decode returns an image's mipmaps, largest first, leaving out those with a side over maxSide.
// Its error completes "the image ...".
func Decode(data []byte, sRGB bool, maxSide int) ([]*image.NRGBA, error) {
	if _, err := Measure(data); err != nil {
		return nil, err
	}
	decoded, format, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("is damaged (%w)", err)
	}
	if format == "webp" {
		widenVideoRange(decoded)
	}
	var levels []*image.NRGBA
	for level := straight(decoded); ; level = halve(level, sRGB) {
		side := max(level.Rect.Dx(), level.Rect.Dy())
		if side <= maxSide {
			levels = append(levels, level)
		}
		if side <= 1 {
			return levels, nil
		}
	}
}

// widenVideoRange mends a lossy WebP, whose levels run from 16 to 235 (240 for chroma). The decoder
// hands them on as if they were JPEG's 0 to 255, which would wash the colours out.
func widenVideoRange(decoded image.Image) {
	planes, lossy := decoded.(*image.YCbCr)
	if withAlpha, ok := decoded.(*image.NYCbCrA); ok {
		planes, lossy = &withAlpha.YCbCr, true
	}
	if !lossy {
		return
	}
	widen := func(plane []uint8, from, span, to float64) {
		var table [256]uint8
		for v := range table {
			table[v] = uint8(min(max(math.Round((float64(v)-from)*255/span+to), 0), 255))
		}
		for i, v := range plane {
			plane[i] = table[v]
		}
	}
	widen(planes.Y, 16, 219, 0)
	widen(planes.Cb, 128, 224, 128)
	widen(planes.Cr, 128, 224, 128)
}

// straight converts to tightly packed pixels, keeping the colour of transparent ones.
func straight(source image.Image) *image.NRGBA {
	bounds := source.Bounds()
	if ready, ok := source.(*image.NRGBA); ok && ready.Stride == 4*bounds.Dx() {
		return ready
	}
	if solid, ok := source.(interface{ Opaque() bool }); ok && solid.Opaque() {
		// With no alpha the two layouts are the same, and this one has the fast conversions.
		rgba, ready := source.(*image.RGBA)
		if !ready || rgba.Stride != 4*bounds.Dx() {
			rgba = image.NewRGBA(bounds)
			draw.Draw(rgba, bounds, source, bounds.Min, draw.Src)
		}
		return (*image.NRGBA)(rgba)
	}
	out := image.NewNRGBA(bounds)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			out.Set(x, y, unmultiplied(source.At(x, y)))
		}
	}
	return out
}

// unmultiplied avoids the standard conversion's trip through premultiplied alpha.
func unmultiplied(c color.Color) color.Color {
	switch c := c.(type) {
	case color.NRGBA64:
		return color.NRGBA{R: uint8(c.R >> 8), G: uint8(c.G >> 8), B: uint8(c.B >> 8), A: uint8(c.A >> 8)}
	case color.NYCbCrA:
		r, g, b := color.YCbCrToRGB(c.Y, c.Cb, c.Cr)
		return color.NRGBA{R: r, G: g, B: b, A: c.A}
	}
	return c
}

// gamma converts between sRGB bytes and linear light in 14 bits.
type gamma struct {
	linear  [256]uint16
	encoded [1 << 14]uint8
}

var gammaTables = sync.OnceValue(func() *gamma {
	g := new(gamma)
	for i := range g.linear {
		v := float64(i) / 255
		light := v / 12.92
		if v > 0.04045 {
			light = math.Pow((v+0.055)/1.055, 2.4)
		}
		g.linear[i] = uint16(math.Round(light * float64(len(g.encoded)-1)))
	}
	code := 0
	for light := range g.encoded {
		if code < 255 && 2*light > int(g.linear[code])+int(g.linear[code+1]) {
			code++
		}
		g.encoded[light] = uint8(code)
	}
	return g
})

// halve averages each block of four pixels, in linear light.
func halve(source *image.NRGBA, sRGB bool) *image.NRGBA {
	width, height := source.Rect.Dx(), source.Rect.Dy()
	out := image.NewNRGBA(image.Rect(0, 0, max(width/2, 1), max(height/2, 1)))
	g, next := gammaTables(), 4*min(width-1, 1)
	for y := range out.Rect.Dy() {
		top, bottom := source.Pix[2*y*source.Stride:], source.Pix[min(2*y+1, height-1)*source.Stride:]
		row := out.Pix[y*out.Stride:][:out.Stride]
		for i := range row {
			at := i + i&^3
			a, b, c, d := top[at], top[at+next], bottom[at], bottom[at+next]
			if sRGB && i&3 != 3 {
				row[i] = g.encoded[(g.linear[a]+g.linear[b]+g.linear[c]+g.linear[d])/4]
			} else {
				row[i] = uint8((int(a) + int(b) + int(c) + int(d) + 2) / 4)
			}
		}
	}
	return out
}
