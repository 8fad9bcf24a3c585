package anim

import (
	"math"
	"testing"
)

func TestFramesOfAClipThatStartsOffTheGridAreNumberedInOrder(t *testing.T) {
	for _, start := range []float64{0, 1.0 / 60, 1.0 / 24, -0.25, 2} {
		grid := FrameGrid{Start: start, Rate: 30}
		for step := range 300 {
			time, want := start+float64(step)/30, grid.First()+step
			if got := grid.Nearest(time); got != want || math.Abs(grid.Time(grid.At(time))-time) > 1e-12 {
				t.Fatalf("from %g s, step %d is frame %d, want %d", start, step, got, want)
			}
		}
	}
}
