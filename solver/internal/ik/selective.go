package ik

import (
	"math"

	"sinew/solver/anim"
)

// A joint's freedoms are its turns about its own X, Y and Z, and then the lengthening of its bone.
const (
	lengthening = 3
	freedoms    = 4
)

// change is an amount of each of a joint's freedoms, in radians and chain lengths.
type change [freedoms]float64

// column is one freedom's part of the Jacobian.
type column struct {
	// motion is how the tip moves for a unit of the freedom, in chain lengths. Weight is 0 if it is held.
	motion anim.Vec3
	weight float64
	// rotated is the weighted motion in the Jacobian's left singular vectors, and size is its length.
	rotated [3]float64
	size    float64
}

// largestTurn is the paper's γmax.
const largestTurn = math.Pi / 4

// selectiveStep finds each joint's change for a move of the tip, by Buss and Kim's selectively damped least squares
// (Journal of Graphics Tools 10(3), 2005). How weights enter, and the share of the step that is taken, were measured
// from single iterations of Blender's solver.
func selectiveStep(joints []jointState, move anim.Vec3) {
	const taken = 0.8
	for i := range joints {
		joints[i].change = change{}
	}
	along := rotateToSingular(joints, move)
	for k := range along {
		var squared, spread, widest float64
		for i := range joints {
			for j := range joints[i].columns {
				c := &joints[i].columns[j]
				size := math.Abs(c.rotated[k])
				squared, spread = squared+size*size, spread+size*c.size
				widest = max(widest, size*math.Sqrt(c.weight))
			}
		}
		if squared < 1e-20 || along[k] == 0 {
			continue
		}
		gain := along[k] / squared
		damping := largestTurn * min(1, squared/spread) / (widest * math.Abs(gain))
		for i := range joints {
			for j := range joints[i].columns {
				c := &joints[i].columns[j]
				joints[i].change[j] += taken * gain * c.rotated[k] * min(c.weight, damping)
			}
		}
	}
	limitStep(joints)
}

// limitStep scales the whole step down until no joint turns too far.
func limitStep(joints []jointState) {
	largest := largestTurn
	for i := range joints {
		for _, amount := range joints[i].change {
			largest = max(largest, math.Abs(amount))
		}
	}
	for i := range joints {
		for j := range joints[i].change {
			joints[i].change[j] *= largestTurn / largest
		}
	}
}

// rotateToSingular makes the weighted Jacobian's three rows orthogonal by Hestenes' one-sided rotations, which
// leaves each a right singular vector times its value. It returns a move of the tip, rotated with them.
func rotateToSingular(joints []jointState, move anim.Vec3) [3]float64 {
	for i := range joints {
		for j := range joints[i].columns {
			c := &joints[i].columns[j]
			weighted := c.motion.Scale(math.Sqrt(c.weight))
			c.rotated, c.size = weighted.Array(), weighted.Len()
		}
	}
	const mostRotations = 30
	along := move.Array()
	for n, orthogonal := 0, 0; n < mostRotations && orthogonal < 3; n++ {
		orthogonal++
		if rotateRows(joints, &along, n%3, (n+1)%3) {
			orthogonal = 1
		}
	}
	return along
}

// rotateRows makes two rows orthogonal, and reports whether they were not.
func rotateRows(joints []jointState, along *[3]float64, a, b int) bool {
	var aa, bb, ab float64
	for i := range joints {
		for j := range joints[i].columns {
			r := &joints[i].columns[j].rotated
			aa, bb, ab = aa+r[a]*r[a], bb+r[b]*r[b], ab+r[a]*r[b]
		}
	}
	if !(ab*ab > 1e-18*aa*bb+1e-50) {
		return false
	}
	cot := (bb - aa) / (2 * ab)
	tan := math.Copysign(1, cot) / (math.Abs(cot) + math.Sqrt(1+cot*cot))
	cos := 1 / math.Sqrt(1+tan*tan)
	rotate := func(r *[3]float64) { r[a], r[b] = cos*(r[a]-tan*r[b]), cos*(r[b]+tan*r[a]) }
	for i := range joints {
		for j := range joints[i].columns {
			rotate(&joints[i].columns[j].rotated)
		}
	}
	rotate(along)
	return true
}
