package bodyfit

import (
	"math"

	"sinew/solver/anim"
)

// symmetry is how a capsule lies with respect to the plane X = 0.
type symmetry uint8

const (
	free    symmetry = iota
	inPlane          // both ends are on it
	across           // each end is the other's mirror image
)

// capsule is the convex hull of two spheres, in body space.
type capsule struct {
	a, b             anim.Vec3
	radiusA, radiusB float64
	symmetry         symmetry
}

func mirror(p anim.Vec3) anim.Vec3 { return anim.Vec3{X: -p.X, Y: p.Y, Z: p.Z} }

func (c capsule) mirrored() capsule {
	c.a, c.b = mirror(c.a), mirror(c.b)
	return c
}

// constrained returns the nearest capsule that has its symmetry, and is no thinner than the tolerance.
func (c capsule) constrained() capsule {
	c.radiusA, c.radiusB = max(c.radiusA, Tolerance), max(c.radiusB, Tolerance)
	switch c.symmetry {
	case inPlane:
		c.a.X, c.b.X = 0, 0
	case across:
		c.a.X = math.Abs(c.a.X)
		c.b, c.radiusB = mirror(c.a), c.radiusA
	}
	return c
}

// simplified returns the larger sphere if the capsule is little more than that.
func (c capsule) simplified() capsule {
	length := c.a.Dist(c.b)
	switch {
	case length < Tolerance:
		c.a, c.radiusA = c.a.Lerp(c.b, 0.5), (c.radiusA+c.radiusB)/2
	case c.radiusB+length < c.radiusA+Tolerance/4:
	case c.radiusA+length < c.radiusB+Tolerance/4:
		c.a, c.radiusA = c.b, c.radiusB
	default:
		return c
	}
	c.b, c.radiusB = c.a, c.radiusA
	return c
}

// field is a capsule made ready to measure many points.
type field struct {
	a, span       anim.Vec3
	radius, taper float64
	perSquare     float64 // 1 over the square of its length
	// lean is how far along it, as a share, the nearest sphere shifts for each unit of distance from the axis.
	lean float64
}

func (c *capsule) field() field {
	f := field{a: c.a, span: c.b.Sub(c.a), radius: c.radiusA, taper: c.radiusB - c.radiusA}
	square := max(f.span.Dot(f.span), 1e-12)
	f.perSquare = 1 / square
	f.lean = f.taper / math.Sqrt(square*max(square-f.taper*f.taper, 1e-18))
	return f
}

// height returns how far a point is outside, how far along the capsule the nearest of its spheres is, and the
// offset from that sphere's centre.
func (f *field) height(p anim.Vec3) (height, along float64, offset anim.Vec3) {
	offset = p.Sub(f.a)
	dot := offset.Dot(f.span)
	along = dot * f.perSquare
	if aside := offset.Dot(offset) - dot*along; aside > 0 {
		along += f.lean * math.Sqrt(aside)
	}
	if along < 0 {
		along = 0
	} else if along > 1 {
		along = 1
	}
	offset = offset.AddScaled(f.span, -along)
	return math.Sqrt(offset.Dot(offset)) - f.radius - along*f.taper, along, offset
}

// union is some capsules made ready to measure many points.
type union []field

func unionOf(capsules []capsule) union {
	u := make(union, len(capsules))
	for i := range capsules {
		u[i] = capsules[i].field()
	}
	return u
}

// nearest returns the capsule that a point is least far outside, and how far that is.
func (u union) nearest(p anim.Vec3) (nearest int, least float64) {
	least = math.Inf(1)
	for i := range u {
		if height, _, _ := u[i].height(p); height < least {
			nearest, least = i, height
		}
	}
	return nearest, least
}

// spread returns the mean of some points, and their principal axes, longest first. Each is a standard deviation long.
func spread(points []anim.Vec3) (mean anim.Vec3, principal [3]anim.Vec3) {
	share := 1 / float64(len(points))
	for _, p := range points {
		mean = mean.AddScaled(p, share)
	}
	var covariance anim.Affine
	for _, p := range points {
		d := p.Sub(mean)
		covariance.X = covariance.X.AddScaled(d, d.X*share)
		covariance.Y = covariance.Y.AddScaled(d, d.Y*share)
		covariance.Z = covariance.Z.AddScaled(d, d.Z*share)
	}
	first, second := anim.Vec3{X: 0.3, Y: 0.8, Z: 0.5}, anim.Vec3{X: 0.8, Y: -0.1, Z: -0.3}
	for range 24 {
		first = covariance.Vector(first).Unit()
		second = covariance.Vector(second).Reject(first).Unit()
	}
	for i, axis := range [3]anim.Vec3{first, second, first.Cross(second)} {
		principal[i] = axis.Scale(math.Sqrt(max(axis.Dot(covariance.Vector(axis)), 0)))
	}
	return mean, principal
}

// seed returns a first guess at a capsule round some points. If it is to be symmetrical, they are its left half.
func seed(points []anim.Vec3, kind symmetry) capsule {
	if kind != free {
		both := make([]anim.Vec3, 0, 2*len(points))
		for _, p := range points {
			both = append(both, p, mirror(p))
		}
		points = both
	}
	mean, principal := spread(points)
	long := 0
	for long < 2 && kind != free && (math.Abs(principal[long].Unit().X) > 0.7) != (kind == across) {
		long++
	}
	radius := math.Hypot(principal[(long+1)%3].Len(), principal[(long+2)%3].Len())
	half := principal[long].Unit().Scale(max(math.Sqrt(3)*principal[long].Len()-0.7*radius, 0.2*radius))
	return capsule{mean.Add(half), mean.Sub(half), radius, radius, kind}.constrained()
}
