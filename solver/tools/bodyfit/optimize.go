package bodyfit

import (
	"math"
	"slices"

	"sinew/solver/anim"
)

const (
	// tolerated is the height above which skin counts as proud. It is under [Tolerance], as the penalty is soft.
	tolerated = 0.65 * Tolerance
	// proudWeight is how much worse it is for skin to be proud than to be swallowed.
	proudWeight = 60
	// outlier is the excess beyond which the penalty grows only linearly, so that a horn cannot inflate a head.
	outlier = 2 * Tolerance
	// boundsWeight, for each unit of area, keeps capsules from reaching into the air where no skin says so.
	boundsWeight = 0.15
	// parameters are a capsule's: one end and its radius, then the other's.
	parameters = 8
)

// normalEquations are those of one capsule's least-squares step. Only the lower triangle is kept.
type normalEquations struct {
	hessian  [parameters][parameters]float64
	gradient [parameters]float64
}

// add records a residual that falls as the capsule's sphere at along moves in a direction, and by growth
// times as much as it grows.
func (n *normalEquations) add(kind symmetry, along float64, direction anim.Vec3, growth, weight, weighted float64) {
	rest := 1 - along
	row := [parameters]float64{
		rest * direction.X, rest * direction.Y, rest * direction.Z, rest * growth,
		along * direction.X, along * direction.Y, along * direction.Z, along * growth,
	}
	switch kind {
	case inPlane:
		row[0], row[4] = 0, 0
	case across:
		row = [parameters]float64{row[0] - row[4], direction.Y, direction.Z, growth}
	}
	for i, value := range row {
		n.gradient[i] += weighted * value
		value *= weight
		for j := 0; j <= i; j++ {
			n.hessian[i][j] += value * row[j]
		}
	}
}

// step returns the capsule that the equations ask for, by Cholesky's method. Damping shortens the step.
func (n *normalEquations) step(c capsule, damping float64) capsule {
	lower, x := n.hessian, n.gradient
	for i := range parameters {
		lower[i][i] += damping
		for j := range i + 1 {
			sum := lower[i][j]
			for k := range j {
				sum -= lower[i][k] * lower[j][k]
			}
			if j < i {
				lower[i][j] = sum / lower[j][j]
				x[i] -= lower[i][j] * x[j]
			} else {
				lower[i][i] = math.Sqrt(max(sum, damping))
			}
		}
		x[i] /= lower[i][i]
	}
	for i := parameters - 1; i >= 0; i-- {
		for k := i + 1; k < parameters; k++ {
			x[i] -= lower[k][i] * x[k]
		}
		x[i] /= lower[i][i]
	}
	c.a, c.radiusA = c.a.Add(anim.Vec3{X: x[0], Y: x[1], Z: x[2]}), c.radiusA+x[3]
	c.b, c.radiusB = c.b.Add(anim.Vec3{X: x[4], Y: x[5], Z: x[6]}), c.radiusB+x[7]
	return c.constrained()
}

// penalty returns what a target's height costs, and the weight and the weighted residual of its equation.
// Firmness scales the cost of proud skin.
func (t *target) penalty(height, firmness float64) (loss, weight, weighted float64) {
	if height < 0 {
		return t.inside * height * height, t.inside, t.inside * height
	}
	loss, weight, weighted = t.outside*height*height, t.outside, t.outside*height
	excess, proud := height-tolerated, t.proud*firmness
	switch {
	case excess > outlier:
		return loss + proud*outlier*(2*excess-outlier), weight + proud*outlier/excess, weighted + proud*outlier
	case excess > 0:
		return loss + proud*excess*excess, weight + proud, weighted + proud*excess
	}
	return loss, weight, weighted
}

// measure returns the loss of some capsules, and fills in the equations that would lower it.
func (p *patch) measure(capsules []capsule, firmness float64, equations []normalEquations) (total float64) {
	var all [mostPerPatch]field
	fields := all[:len(capsules)]
	for i := range capsules {
		fields[i], equations[i] = capsules[i].field(), normalEquations{}
		total += p.measureBounds(&capsules[i], &equations[i])
	}
	for k := range p.targets {
		t := &p.targets[k]
		nearest := 0
		least, along, offset := fields[0].height(t.at)
		for i := 1; i < len(fields); i++ {
			if height, share, apart := fields[i].height(t.at); height < least {
				nearest, least, along, offset = i, height, share, apart
			}
		}
		if loss, weight, weighted := t.penalty(least, firmness); weight > 0 {
			total += loss
			equations[nearest].add(capsules[nearest].symmetry, along, offset.Unit(), 1, weight, weighted)
		}
	}
	return total
}

// measureBounds keeps a capsule's spheres from straying where no target would notice them.
func (p *patch) measureBounds(c *capsule, equations *normalEquations) (total float64) {
	// A sphere under a shallow cap of skin has its centre outside that skin's hull, by up to this share of its radius.
	const deepest = 0.6
	weight := boundsWeight * p.area
	for end, center := range [2]anim.Vec3{c.a, c.b} {
		radius := c.radiusA + float64(end)*(c.radiusB-c.radiusA)
		limit := func(outward anim.Vec3, growth, bound float64) {
			if excess := center.Dot(outward) + growth*radius - bound; excess > 0 {
				total += weight * excess * excess
				equations.add(c.symmetry, float64(end), outward, growth, weight, -weight*excess)
			}
		}
		for _, joint := range p.joints {
			limit(joint.normal, 0, joint.point.Dot(joint.normal))
		}
		for i, axis := range axes {
			for side, outward := range [2]anim.Vec3{axis, axis.Scale(-1)} {
				limit(outward, 1, p.bounds[i][side]+Tolerance)
				limit(outward, -deepest, p.core[i][side])
			}
		}
	}
	return total
}

// optimize improves some capsules in place, by the Levenberg-Marquardt method, and returns their loss.
func (p *patch) optimize(capsules []capsule, firmness float64, rounds int) float64 {
	var buffers [2][mostPerPatch]normalEquations
	current, next := &buffers[0], &buffers[1]
	loss, trial := p.measure(capsules, firmness, current[:]), slices.Clone(capsules)
	damping := 0.02 * p.area
	for range rounds {
		for i := range capsules {
			trial[i] = current[i].step(capsules[i], damping)
		}
		after := p.measure(trial, firmness, next[:])
		if !(after < loss) {
			damping *= 6
			continue
		}
		settled := after > 0.998*loss
		copy(capsules, trial)
		loss, current, next, damping = after, next, current, damping/2
		if settled {
			break
		}
	}
	return loss
}
