package cleanup

import (
	"math/rand/v2"

	"sinew/solver/anim"
)

// Score counts what became of the faults of one kind that were planted. Mended ones are gone, and Near ones are within
// the kind's distance of the sound clip as well.
type Score struct {
	Name                         string
	Planted, Found, Mended, Near int
}

// PlantFaults adds to each kind's score by planting it some times in each clip.
func PlantFaults(scores []Score, c Character, clips []*anim.Clip, times int) []Score {
	const mostSlide = 0.005 / 1.9 // 5 mm on a person
	random := rand.New(rand.NewPCG(19, uint64(len(clips))))
	for i, p := range plantings {
		if i == len(scores) {
			scores = append(scores, Score{Name: p.name})
		}
		for k := range times * len(clips) {
			result, suits := p.try(c, clips[k/times], random)
			near := (p.within == 0 || result.miss < p.within) && result.slide < mostSlide*c.Skeleton.Size()
			s := &scores[i]
			for _, count := range []struct {
				n     *int
				holds bool
			}{{&s.Planted, suits}, {&s.Found, result.found}, {&s.Mended, result.gone}, {&s.Near, near}} {
				if !count.holds {
					break
				}
				*count.n++
			}
		}
	}
	return scores
}

var (
	LargestAngle = largestAngle
	LargestSlide = largestSlide
	RepairsOf    = repairsOf
)
