package scene

import (
	"fmt"
	"image"
	"math"
	"slices"

	"sinew/render"
	"sinew/ui/internal/film"
)

// Playblast is a film, and the stretch of the clip that it shows.
type Playblast struct {
	film.Film
	// start is the time of its first frame, and step the clip's time between frames.
	start, step float64
}

// Playblast plans a film of the loop range at the playback speed. A contact sheet plays for as
// long as its longest clip. A rate of 0 is the clip's own.
func (s *Stage) Playblast(path string, width, height int, rate float64) (Playblast, error) {
	start, end := s.Doc.Playback.LoopRange()
	first, last := s.Doc.Playback.Span()
	closed := start == first && end == last && len(s.Doc.Playback.Clips()) > 0 &&
		s.Doc.Playback.Clips()[s.Doc.Playback.Clip()].Loops
	if cells, readers := s.Contact.Cells(); len(cells) > 0 && cells[0].Clip != "" {
		start, end, closed = first, first, true
		for _, reader := range readers {
			end = max(end, first+reader.Run().Motion().Timing().Period())
		}
	}
	if rate == 0 {
		rate = s.Doc.Preview.Run().Motion().Timing().Rate
	}
	if film.IsGIF(path) {
		rate = min(rate, film.FastestGIF)
	}
	seconds := (end - start) / s.Doc.Playback.Speed
	steps := int(min(max(math.Round(seconds*rate), 1), math.MaxInt32))
	p := Playblast{
		film.Film{Path: path, Width: width, Height: height, Frames: steps, Seconds: seconds},
		start, (end - start) / float64(steps),
	}
	if !closed && end > start { // a loop's last frame would repeat its first
		p.Frames, p.Seconds = steps+1, seconds+seconds/float64(steps)
	}
	if err := p.Check(); err != nil {
		return p, err
	}
	if files := p.Files(); len(s.Doc.Model().Inputs) > 1 && slices.ContainsFunc(files, s.Doc.Model().IsInput) {
		return p, fmt.Errorf("%s would replace one of the model's own files; choose another name", path)
	}
	return p, nil
}

// Cue puts the stage at one of a playblast's frames.
func (s *Stage) Cue(p Playblast, frame int) {
	time := p.start + p.step*float64(frame)
	first, _ := s.Doc.Playback.Span()
	s.Doc.Playback.Seek(time)
	s.Contact.Clock = time - first
	s.Follow(false)
}

// Photograph draws the scene that was built, with its labels.
func (s *Stage) Photograph(renderer *render.Renderer) (*image.RGBA, error) {
	if err := s.Draw(renderer); err != nil {
		return nil, err
	}
	picture := renderer.Image()
	return picture, letter(picture, s.Labels(), s.pixelScale())
}
