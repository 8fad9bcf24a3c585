// Package film writes a run of pictures as a GIF or as numbered PNG files.
package film

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"

	"sinew/assets"
)

// Film describes what is to be written.
type Film struct {
	// Path ends in .gif or in .png. PNG files get their frame's number before the ending.
	Path          string
	Width, Height int
	Frames        int
	// Seconds is how long all the frames last.
	Seconds float64
	// Kept, if not nil, is told of the backups that writing made.
	Kept func([]assets.Backup)
}

const (
	// FastestGIF is the most frames a second that browsers play at the right speed.
	FastestGIF = 50
	// largestGIF bounds the pixels of all frames, which are in memory until the palette is known.
	largestGIF = 500e6
	longest    = 100_000
)

// IsGIF reports whether a path is that of a GIF.
func IsGIF(path string) bool { return strings.EqualFold(filepath.Ext(path), ".gif") }

// Check says why the film cannot be written, or is nil.
func (f Film) Check() error {
	switch {
	case !IsGIF(f.Path) && !strings.EqualFold(filepath.Ext(f.Path), ".png"):
		return fmt.Errorf("%s: end the name in .gif, or in .png for numbered pictures", f.Path)
	case f.Frames > longest:
		return fmt.Errorf("%s: %d frames are more than the limit of %d; lower the frame rate, or take a part "+
			"of the clip", f.Path, f.Frames, longest)
	case IsGIF(f.Path) && float64(f.Width)*float64(f.Height)*float64(f.Frames) > largestGIF:
		return fmt.Errorf("%s: %d frames of %d × %d are too much for a GIF; make it smaller or shorter, or "+
			"write PNG files",
			f.Path, f.Frames, f.Width, f.Height)
	}
	if folder, err := os.Stat(filepath.Dir(f.Path)); err != nil || !folder.IsDir() {
		return fmt.Errorf("cannot write %s: create its folder first", f.Path)
	}
	return nil
}

// Files lists what will be written.
func (f Film) Files() []string {
	if IsGIF(f.Path) {
		return []string{f.Path}
	}
	ending, digits := filepath.Ext(f.Path), max(4, len(fmt.Sprint(f.Frames-1)))
	files := make([]string, f.Frames)
	for i := range files {
		files[i] = fmt.Sprintf("%s_%0*d%s", strings.TrimSuffix(f.Path, ending), digits, i, ending)
	}
	return files
}

// Source gives the next picture, which must be of the film's size.
type Source func() (*image.RGBA, error)

// Write takes each frame from a source, and reports its progress from 0 to 1. Nothing is written
// or replaced unless every frame has been made, and files that Sinew did not write are kept.
func (f Film) Write(ctx context.Context, next Source, progress func(float64)) error {
	if err := f.Check(); err != nil {
		return err
	}
	write := f.writePNGs
	if IsGIF(f.Path) {
		write = f.writeGIF
	}
	var batch assets.Batch
	defer batch.Discard()
	if err := write(ctx, next, progress, &batch); err != nil {
		return err
	}
	backups, err := batch.Commit()
	if f.Kept != nil && len(backups) > 0 {
		f.Kept(backups)
	}
	return err
}

func (f Film) writePNGs(ctx context.Context, next Source, progress func(float64), batch *assets.Batch) error {
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	for i, file := range f.Files() {
		picture, err := next()
		if err != nil {
			return err
		}
		var encoded bytes.Buffer
		if err := encoder.Encode(&encoded, picture); err != nil {
			return fmt.Errorf("cannot write %s: %w", file, err)
		}
		if err := batch.Add(file, assets.SignPicture(encoded.Bytes())); err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		progress(float64(i+1) / float64(f.Frames))
	}
	return nil
}

// delay returns a frame's hundredths of a second. Rounding its ends keeps the total right.
func (f Film) delay(frame int) int {
	end := func(frames int) int { return int(math.Round(100 * f.Seconds * float64(frames) / float64(f.Frames))) }
	return max(end(frame+1)-end(frame), 100/FastestGIF)
}
