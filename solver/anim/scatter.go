package anim

import "math"

// Scatter returns the nth of a sequence of barycentric coordinates that fills a triangle evenly.
func Scatter(n int) [3]float64 {
	const plastic = 1.324717957244746
	_, u := math.Modf(float64(n) / plastic)
	_, v := math.Modf(float64(n) / (plastic * plastic))
	if u+v > 1 {
		u, v = 1-u, 1-v
	}
	return [3]float64{1 - u - v, u, v}
}
