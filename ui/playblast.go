package ui

import (
	"fmt"
	"image"
	"math"
	"slices"

	"sinew/render"
	"sinew/ui/internal/film"
)

// playblast is a film, and the stretch of the clip that it shows.
type playblast struct {
	film.Film
	// start is the time of its first frame, and step the clip's time between frames.
	start, step float64
}

// playblast plans a film of the loop range at the playback speed. A contact sheet plays for as
// long as its longest clip. A rate of 0 is the clip's own.
func (s *stage) playblast(path string, width, height int, rate float64) (playblast, error) {
	start, end := s.doc.LoopRange()
	first, last := s.doc.Span()
	closed := start == first && end == last && len(s.doc.Clips()) > 0 && s.doc.Clips()[s.doc.Clip()].Loops
	if cells, reels := s.contact.Cells(); len(cells) > 0 && cells[0].Clip != "" {
		start, end, closed = first, first, true
		for _, reel := range reels {
			end = max(end, first+reel.Run().Motion().Timing().Period())
		}
	}
	if rate == 0 {
		rate = s.doc.Run().Motion().Timing().Rate
	}
	if film.IsGIF(path) {
		rate = min(rate, film.FastestGIF)
	}
	seconds := (end - start) / s.doc.Speed
	steps := int(min(max(math.Round(seconds*rate), 1), math.MaxInt32))
	p := playblast{film.Film{Path: path, Width: width, Height: height, Frames: steps, Seconds: seconds}, start, (end - start) / float64(steps)}
	if !closed && end > start { // a loop's last frame would repeat its first
		p.Frames, p.Seconds = steps+1, seconds+seconds/float64(steps)
	}
	if err := p.Check(); err != nil {
		return p, err
	}
	if files := p.Files(); len(s.doc.Model().Inputs()) > 1 && slices.ContainsFunc(files, s.doc.Model().IsInput) {
		return p, fmt.Errorf("%s would replace one of the model's own files; choose another name", path)
	}
	return p, nil
}

// cue puts the stage at one of a playblast's frames.
func (s *stage) cue(p playblast, frame int) {
	time := p.start + p.step*float64(frame)
	first, _ := s.doc.Span()
	s.doc.Seek(time)
	s.contact.clock = time - first
	s.follow(false)
}

// photograph draws the scene that was built, with its labels.
func (s *stage) photograph(renderer *render.Renderer) (*image.RGBA, error) {
	if err := s.draw(renderer); err != nil {
		return nil, err
	}
	picture := renderer.Image()
	return picture, letter(picture, s.labels(), s.pixelScale())
}
