package film

import (
	"bytes"
	"compress/flate"
	"context"
	"image"
	"image/color"
	"image/gif"
	"io"

	"sinew/assets"
)

const (
	// unchanged is the palette's transparent entry, through which the frame before is seen.
	unchanged = 0
	// unnoticed is the squared distance that a pixel's colour may drift by without being redrawn.
	// Redrawing the dither of a gradient would double the file.
	unnoticed = 14
)

// writeGIF gives all frames one palette, so that flat colours do not flicker.
func (f Film) writeGIF(ctx context.Context, next Source, progress func(float64), batch *assets.Batch) error {
	const drawing = 0.8 // the share of the time that taking the frames is likely to need
	packed, counts := make([][]byte, f.Frames), histogram{}
	for i := range packed {
		picture, err := next()
		if err != nil {
			return err
		}
		counts.add(picture)
		packed[i], err = pack(picture.Pix)
		if err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		progress(drawing * float64(i+1) / float64(f.Frames))
	}

	area := image.Rect(0, 0, f.Width, f.Height)
	screen := newScreen(counts.palette(255), area)
	movie := gif.GIF{Config: image.Config{ColorModel: screen.colors, Width: f.Width, Height: f.Height}}
	picture := image.NewRGBA(area)
	for i := range packed {
		if _, err := io.ReadFull(flate.NewReader(bytes.NewReader(packed[i])), picture.Pix); err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		packed[i] = nil
		movie.Image = append(movie.Image, screen.update(picture))
		movie.Delay, movie.Disposal = append(movie.Delay, f.delay(i)), append(movie.Disposal, gif.DisposalNone)
		progress(drawing + (1-drawing)*float64(i)/float64(f.Frames))
	}
	var encoded bytes.Buffer
	if err := gif.EncodeAll(&encoded, &movie); err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return batch.Add(f.Path, assets.SignPicture(encoded.Bytes()))
}

func pack(pixels []byte) ([]byte, error) {
	var packed bytes.Buffer
	writer, err := flate.NewWriter(&packed, flate.BestSpeed)
	if err == nil {
		_, err = writer.Write(pixels)
	}
	if err == nil {
		err = writer.Close()
	}
	return packed.Bytes(), err
}

// screen is what a player shows after the frames so far.
type screen struct {
	entries []rgb // from the palette's second on
	colors  color.Palette
	nearest []uint8 // by colour; unchanged until it is needed
	shown   *image.Paletted
}

func newScreen(entries []rgb, area image.Rectangle) *screen {
	s := &screen{entries: entries, colors: color.Palette{color.RGBA{}}, nearest: make([]uint8, 1<<24)}
	for _, c := range entries {
		s.colors = append(s.colors, color.RGBA{R: c[0], G: c[1], B: c[2], A: 255})
	}
	s.shown = image.NewPaletted(area, s.colors)
	return s
}

func (s *screen) index(c rgb) uint8 {
	found := &s.nearest[int(c[0])<<16|int(c[1])<<8|int(c[2])]
	if *found == unchanged {
		*found = uint8(1 + nearest(s.entries, c))
	}
	return *found
}

// update returns the frame that turns the screen into a picture, cut to what changes.
func (s *screen) update(picture *image.RGBA) *image.Paletted {
	frame, changed := image.NewPaletted(s.shown.Rect, s.colors), image.Rectangle{}
	for i, old := range s.shown.Pix {
		c := rgb(picture.Pix[4*i:])
		index := s.index(c)
		if old != unchanged && c.distance(s.entries[old-1]) <= c.distance(s.entries[index-1])+unnoticed {
			continue
		}
		frame.Pix[i], s.shown.Pix[i] = index, index
		x, y := i%frame.Stride, i/frame.Stride
		changed = changed.Union(image.Rect(x, y, x+1, y+1))
	}
	if changed.Empty() {
		changed = image.Rect(0, 0, 1, 1)
	}
	return frame.SubImage(changed).(*image.Paletted)
}
