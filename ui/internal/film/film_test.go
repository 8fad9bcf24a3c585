package film

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// frame is a coloured square that moves over a gradient.
func frame(number int) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, 96, 48))
	for y := range 48 {
		for x := range 96 {
			c := color.RGBA{R: uint8(30 + x/2), G: uint8(30 + y), B: 70, A: 255}
			if x/8 == number && y/8 == 2 {
				c = color.RGBA{R: 250, G: uint8(100 + 10*(x%8)), B: 20, A: 255}
			}
			picture.SetRGBA(x, y, c)
		}
	}
	return picture
}

func frames(each func(number int)) Source {
	number := -1
	return func() (*image.RGBA, error) {
		number++
		each(number)
		return frame(number), nil
	}
}

func TestAGIFPlaysWhatWentIn(t *testing.T) {
	f := Film{Path: filepath.Join(t.TempDir(), "out.GIF"), Width: 96, Height: 48, Frames: 6, Seconds: 0.2}
	if err := f.Write(t.Context(), frames(func(int) {}), func(float64) {}); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(f.Path)
	movie, err := gif.DecodeAll(bytes.NewReader(data))
	if err != nil || !slices.Equal(movie.Delay, []int{3, 4, 3, 3, 4, 3}) {
		t.Fatalf("it is %+v: %v", movie, err)
	}
	shown := image.NewRGBA(frame(0).Rect)
	for i, patch := range movie.Image {
		draw.Draw(shown, patch.Rect, patch, patch.Rect.Min, draw.Over)
		want, worst := frame(i), 0
		for at := 0; at < len(shown.Pix); at += 4 {
			worst = max(worst, rgb(shown.Pix[at:]).distance(rgb(want.Pix[at:])))
		}
		if worst > 36 || i > 0 && patch.Rect.Dx() > 16 {
			t.Errorf("frame %d redraws %v, and a colour is off by the root of %d", i, patch.Rect, worst)
		}
	}
}

func TestAFilmIsWrittenWholeOrNotAtAll(t *testing.T) {
	for name, want := range map[string]string{"out.gif": "out.gif", "out.png": "out_0003.png"} {
		folder := t.TempDir()
		f := Film{Path: filepath.Join(folder, name), Width: 96, Height: 48, Frames: 4, Seconds: 1}
		ctx, cancel := context.WithCancel(t.Context())
		err := f.Write(ctx, frames(func(number int) {
			if number == 3 {
				cancel()
			}
		}), func(float64) {})
		cancel()
		if left, _ := os.ReadDir(folder); err == nil || len(left) > 0 {
			t.Errorf("a cancelled %s left %v: %v", name, left, err)
		}
		err = f.Write(t.Context(), frames(func(int) {}), func(float64) {})
		if left, _ := os.ReadDir(folder); err != nil ||
			len(left) != len(f.Files()) || left[len(left)-1].Name() != want {
			t.Errorf("%s wrote %v: %v", name, left, err)
		}
	}
}
