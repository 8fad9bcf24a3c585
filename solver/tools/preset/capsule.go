package preset

import (
	"cmp"
	"math"
	"slices"

	"sinew/solver/anim"
)

// capsule is a segment with a radius, in the world at rest.
type capsule struct {
	from, to anim.Vec3
	radius   float64
}

func (c capsule) distance(p anim.Vec3) float64 {
	axis := c.to.Sub(c.from)
	along := min(max(p.Sub(c.from).Dot(axis.Unit()), 0), axis.Len())
	return p.Dist(c.from.AddScaled(axis.Unit(), along))
}

// gap is the space between two capsules, and negative where they overlap.
func (c capsule) gap(other capsule) float64 {
	low, high := 0.0, 1.0
	at := func(t float64) float64 { return c.distance(other.from.Lerp(other.to, t)) }
	for range 24 { // the distance has one dip along a segment
		if a, b := low+(high-low)/3, high-(high-low)/3; at(a) < at(b) {
			high = b
		} else {
			low = a
		}
	}
	return at(low) - c.radius - other.radius
}

func (c capsule) volume() float64 { return c.radius * c.radius * (c.from.Dist(c.to) + c.radius*4/3) }

// fitCapsule boxes some vertices, but for a few outliers, and lays a capsule along the box.
func (c Character) fitCapsule(points []anim.Vec3, part region) capsule {
	across := c.Body.Left.Reject(part.along).Unit()
	if math.Abs(part.along.Dot(c.Body.Left)) > 0.9 {
		across = c.Body.Forward.Reject(part.along).Unit()
	}
	axes := [3]anim.Vec3{part.along, across, part.along.Cross(across)}
	var center anim.Vec3
	var half [3]float64
	long, reaches := 0, make([]float64, len(points))
	for i, axis := range axes {
		for j, p := range points {
			reaches[j] = p.Dot(axis)
		}
		slices.Sort(reaches)
		outliers := len(reaches) / 40
		low, high := reaches[outliers], reaches[len(reaches)-1-outliers]
		center, half[i] = center.AddScaled(axis, (low+high)/2), (high-low)/2
		if !part.limb && half[i] > half[long] {
			long = i
		}
	}
	// A body is seldom round, and a collider that stands proud of it is worse than one that sinks in.
	a, b := half[(long+1)%3], half[(long+2)%3]
	radius := 0.7*min(a, b) + 0.2*max(a, b)
	radius = min(radius, 1.1*min(a, b))
	reach := half[long] - radius
	if part.limb {
		reach = half[long] - radius/2 // so that its ends meet at the joints
	}
	if reach < 0.15*radius {
		reach = 0
	}
	shape := capsule{center.AddScaled(axes[long], -reach), center.AddScaled(axes[long], reach), radius}
	for i, p := range points {
		reaches[i] = shape.distance(p)
	}
	slices.Sort(reaches)
	shape.radius = min(radius, max(reaches[len(reaches)/2], 0.75*radius)) // ears and horns stretch the box
	return shape
}

// keepClear returns the largest capsule inside a shape that touches no colliding spring, unless little is left.
func keepClear(shape capsule, springs []sprung) (capsule, bool) {
	springs = slices.DeleteFunc(slices.Clone(springs), func(s sprung) bool {
		return !s.collides || shape.gap(s.rod) > 0.1*shape.radius
	})
	if len(springs) == 0 {
		return shape, true
	}
	nearest := slices.MinFunc(springs, func(a, b sprung) int { return cmp.Compare(shape.gap(a.rod), shape.gap(b.rod)) })
	away := shape.from.Lerp(shape.to, 0.5).Sub(nearest.rod.from).Unit()
	var clearest capsule
	for _, trim := range [][2]float64{{0, 1}, {0.25, 1}, {0, 0.75}, {0.5, 1}, {0, 0.5}, {0.25, 0.75}, {1, 1}, {0, 0}} {
		for _, shift := range []float64{0, 0.1, 0.2, 0.3, 0.45} {
			moved := away.Scale(shift * shape.radius)
			trial := capsule{shape.from.Lerp(shape.to, trim[0]).Add(moved),
				shape.from.Lerp(shape.to, trim[1]).Add(moved), (1 - shift) * shape.radius}
			for _, s := range springs {
				trial.radius += min(trial.gap(s.rod)-0.03*shape.radius, 0)
			}
			if trial.radius >= 0.45*shape.radius && trial.volume() > clearest.volume() {
				clearest = trial
			}
		}
	}
	return clearest, clearest.radius > 0
}
