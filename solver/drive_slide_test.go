package solver_test

import (
	"slices"
	"testing"

	"sinew/solver/rig"
)

// TestCourseSlide gives the figures of docs/dev/measurements.md, with -v.
func TestCourseSlide(t *testing.T) {
	demo := openDemo(t).Program
	for _, ground := range []string{"plane", "stairs"} {
		for _, mode := range driveModes {
			for _, lock := range []bool{false, true} {
				p, m := withTake(t, edited(t, demo, func(r *rig.Rig) {
					r.Stacks, r.Links = nil, nil
					plantDemo(r, lock, ground)
				}), courseTake("all", mode))
				run, err := p.Solve(t.Context(), m, nil)
				if err != nil {
					t.Fatal(err)
				}
				var millimetres []float64
				for _, slide := range run.Slides() {
					millimetres = append(millimetres, 1000*slide.Distance)
				}
				slices.Sort(millimetres)
				if len(millimetres) < 30 {
					t.Fatalf("the course has only %d contacts", len(millimetres))
				}
				median, worst := millimetres[len(millimetres)/2], slices.Max(millimetres)
				t.Logf("%s, %s, lock %t: %d contacts, median %.1f mm, worst %.1f mm", ground, mode, lock,
					len(millimetres), median, worst)
				if lock && worst >= 5 || median >= 50 {
					t.Error("that is too much")
				}
			}
		}
	}
}
