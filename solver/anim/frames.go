package anim

import "math"

// FrameGrid numbers a clip's frames, for everything that shows or takes a frame number. Frames fall
// a whole number of steps after the clip's first key, and are numbered from time 0 of its own clock.
type FrameGrid struct {
	// Start is the time of the clip's first key, and Rate the frames in a second.
	Start, Rate float64
}

// First returns the number of the frame at the clip's start.
func (g FrameGrid) First() int { return int(math.Round(g.Start * g.Rate)) }

// At returns the number at a time, with a fraction between frames.
func (g FrameGrid) At(time float64) float64 { return float64(g.First()) + (time-g.Start)*g.Rate }

// Nearest returns the number of the frame that is nearest to a time.
func (g FrameGrid) Nearest(time float64) int {
	return g.First() + int(math.Round((time-g.Start)*g.Rate))
}

// Time is the inverse of [FrameGrid.At].
func (g FrameGrid) Time(frame float64) float64 { return g.Start + (frame-float64(g.First()))/g.Rate }
