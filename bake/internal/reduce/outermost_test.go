package reduce

import (
	"testing"

	"sinew/bake/internal/surface"
	"sinew/solver/anim"
)

func TestAVertexOnAnAxisCountsOnlyIfItOverhangs(t *testing.T) {
	const alongX = corners
	for brim, want := range map[float64]bool{1.1: false, 2: true} {
		var e extremes
		part := &surface.Part{}
		for k := range corners {
			e.offer(pick{part, k}, direction(k))
		}
		e.offer(pick{part, corners}, anim.Vec3{X: brim})
		if e[alongX].vertex != corners || e.counts(alongX) != want {
			t.Errorf("with a brim at %g, vertex %d is outermost, and counts: %v", brim, e[alongX].vertex, !want)
		}
	}
}
