package plant

import (
	"fmt"
	"math"
	"slices"

	"sinew/solver/anatomy"
	"sinew/solver/anim"
	"sinew/solver/internal/footing"
)

// Footsteps returns an event for each landing, from the footfalls of an analyzer that has no planting.
func (s *Footfalls) Footsteps(legs []anatomy.Limb) (steps []anim.Event) {
	for i, foot := range s.Feet {
		for _, step := range foot.Landings {
			time := s.span(footing.Run{First: step}).Start
			steps = append(steps, anim.Event{Name: footstepName(legs, i), Time: math.Round(time*1e6) / 1e6})
		}
	}
	return steps
}

// footstepName tells the pairs of legs apart only if there are several.
func footstepName(legs []anatomy.Limb, leg int) string {
	side, pair := legs[leg].Side, legs[leg].Pair
	switch slices.MaxFunc(legs, func(a, b anatomy.Limb) int { return a.Pair - b.Pair }).Pair {
	case 0:
		return fmt.Sprintf("%s_%s", anim.FootstepPrefix, side)
	case 1:
		return fmt.Sprintf("%s_%s_%s", anim.FootstepPrefix, [...]string{"front", "back"}[pair], side)
	}
	return fmt.Sprintf("%s_%s_%d", anim.FootstepPrefix, side, pair+1)
}
