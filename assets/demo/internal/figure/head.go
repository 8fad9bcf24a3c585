package figure

import (
	"math"

	"sinew/assets/demo/internal/shape"
	"sinew/solver/anim"
)

// skullCenter can see all of the head's surface, so a direction from it names a point there.
var skullCenter = vec(0, 1.058, 0.02)

// skullDistance is roughly the signed distance to the head: a cranium, cheeks, a muzzle and a chin.
func skullDistance(p anim.Vec3) float64 {
	p.X = math.Abs(p.X)
	egg := func(center, radii anim.Vec3) float64 {
		q := p.Sub(center)
		return (vec(q.X/radii.X, q.Y/radii.Y, q.Z/radii.Z).Len() - 1) * min(radii.X, radii.Y, radii.Z)
	}
	cone := func(from, to anim.Vec3, fromRadius, toRadius float64) float64 {
		axis := to.Sub(from)
		t := min(max(p.Sub(from).Dot(axis)/axis.Dot(axis), 0), 1)
		off := p.Sub(from.Lerp(to, t))
		off.X *= 0.85
		return off.Len() - shape.Lerp(fromRadius, toRadius, t)
	}
	d := egg(vec(0, 1.125, 0), vec(0.182, 0.168, 0.165))
	d = melt(d, egg(vec(0, 1.048, 0.01), vec(0.205, 0.092, 0.14)), 0.04)
	d = melt(d, cone(vec(0, 1.052, 0.11), vec(0, 1.056, 0.232), 0.056, 0.027), 0.045)
	return melt(d, cone(vec(0, 1.012, 0.09), vec(0, 1.026, 0.195), 0.042, 0.02), 0.02)
}

// melt joins two distances with a fillet.
func melt(a, b, fillet float64) float64 {
	overlap := max(fillet-math.Abs(a-b), 0) / fillet
	return min(a, b) - overlap*overlap*fillet/4
}

// onSkull returns the head's surface in line with a point, raised by lift.
func onSkull(toward anim.Vec3, lift float64) anim.Vec3 {
	direction := toward.Sub(skullCenter).Unit()
	inside, outside := 0.05, 0.3
	for range 16 {
		if middle := (inside + outside) / 2; skullDistance(skullCenter.AddScaled(direction, middle)) < 0 {
			inside = middle
		} else {
			outside = middle
		}
	}
	return skullCenter.AddScaled(direction, inside+lift)
}

func (b *builder) addHead() {
	skull := shape.Surface(36, 26, func(u, v float64) anim.Vec3 {
		// Rings crowd toward the muzzle, where the shape turns fastest.
		radius, z := math.Sincos(math.Pi * math.Pow(1-v, 1.7))
		x, y := math.Sincos(2 * math.Pi * u)
		return onSkull(skullCenter.Add(vec(x*radius, -y*radius, z)), 0)
	})
	crown := func(v *shape.Vertex) float64 { return 0.45 * shape.Ease(1.14, 1.32, v.Pos.Y-0.4*v.Pos.Z) }
	skull.Fill(orange).Shade(russet, crown)
	skull.Paint(cream, func(v *shape.Vertex) float64 {
		x := math.Abs(v.Pos.X)
		return v.Pos.Y - (1.058 + 0.026*shape.Ease(0.07, 0.19, x) - 0.2*shape.Ease(0.02, -0.16, v.Pos.Z))
	})
	neck := shape.Tube{Across: left, Sides: 10, Steps: 3, Rings: []shape.Ring{
		ring(vec(0, 0.88, 0), 0.058, 0.055), ring(vec(0, 1, 0), 0.062, 0.06),
	}}.Mesh().Fill(cream).Bind(b.limb(0.03, b.Chest, b.Neck, b.Head))

	cheek := new(shape.Mesh).Add(
		tuft(vec(0.13, 1.082, 0.01), vec(0.196, 1.08, -0.004), vec(0.262, 1.098, -0.04), 0.044).Fill(orange),
		tuft(vec(0.12, 1.048, 0.035), vec(0.196, 1.043, 0.012), vec(0.278, 1.036, -0.026), 0.048).Fill(cream),
		tuft(vec(0.1, 1.024, 0.03), vec(0.168, 1.01, 0.012), vec(0.238, 0.98, -0.02), 0.042).Fill(cream),
	).Each(growFromSkull).Add(
		stroke(0.0085, vec(0.054, 1.212, 0.14), vec(0.086, 1.223, 0.125), vec(0.122, 1.206, 0.105)).Fill(darkBrown),
	).Mirror(b.opposite)
	forelock := new(shape.Mesh).Add(
		tuft(vec(0, 1.255, 0.03), vec(0.002, 1.305, 0.06), vec(0.014, 1.33, 0.118), 0.032),
		tuft(vec(-0.01, 1.26, 0.01), vec(-0.022, 1.315, 0.018), vec(-0.036, 1.352, 0.056), 0.028),
		tuft(vec(0.015, 1.26, -0.01), vec(0.026, 1.305, -0.012), vec(0.046, 1.335, 0.008), 0.024),
	).Each(growFromSkull).Fill(orange).Shade(russet, crown)
	b.fur.Add(skull.Add(cheek, mouth().Mirror(b.opposite)).Attach(b.Head),
		forelock.Bind(b.limb(0.05, b.Head, b.forelock)), neck)

	noseAt := vec(0, 1.068, 0.254)
	nose := shape.Blob(noseAt, vec(0.026, 0.019, 0.019), 0.85, 12).Fill(ink).Each(func(v *shape.Vertex) {
		v.Pos.X *= 1 + 18*(v.Pos.Y-noseAt.Y)
	})
	b.gloss.Add(nose.Attach(b.Head))
}

// growFromSkull shades a tuft's root like the head around it, which hides the seam.
func growFromSkull(v *shape.Vertex) {
	slope := func(axis anim.Vec3) float64 {
		return skullDistance(v.Pos.AddScaled(axis, 1e-3)) - skullDistance(v.Pos.AddScaled(axis, -1e-3))
	}
	skull := vec(slope(left), slope(up), slope(forward)).Unit()
	soften(v, skull, 0.7*shape.Ease(0.035, 0, skullDistance(v.Pos)))
}

// soften turns a normal toward that of the surface under it, except on the side that faces that surface.
func soften(v *shape.Vertex, under anim.Vec3, amount float64) {
	v.Normal = v.Normal.Lerp(under, amount*shape.Ease(-0.6, 0, under.Dot(v.Normal))).Unit()
}

// mouth is the left half of a smile.
func mouth() *shape.Mesh {
	return stroke(0.003,
		vec(-0.002, 1.041, 0.25), vec(0.02, 1.034, 0.232), vec(0.041, 1.027, 0.196), vec(0.06, 1.029, 0.164),
		vec(0.078, 1.048, 0.146),
	).Add(stroke(0.0025, vec(0, 1.06, 0.26), vec(0, 1.041, 0.25))).Fill(darkBrown)
}

// tuft is a pointed lock of fur.
func tuft(root, middle, tip anim.Vec3, radius float64) *shape.Mesh {
	return shape.Tube{Across: tip.Sub(root).Perpendicular(), Sides: 8, Steps: 3, Rings: []shape.Ring{
		ring(root, radius, radius), ring(middle, 0.7*radius, 0.7*radius), ring(tip, 0, 0),
	}}.Mesh()
}

// stroke is a line with round ends, drawn on the head.
func stroke(radius float64, points ...anim.Vec3) *shape.Mesh {
	steps := 3*len(points) - 2
	tube := shape.Tube{Across: points[len(points)/2].Sub(skullCenter), Sides: 6, Steps: 1}
	for i := range steps + 1 {
		t := shape.Ease(0, 1, float64(i)/float64(steps))
		r := radius * math.Pow(4*t*(1-t), 0.3)
		tube.Rings = append(tube.Rings, ring(onSkull(shape.Spline(points).At(t), 0), 0.7*r, r))
	}
	return tube.Mesh()
}

var earAcross = vec(1, 0, -0.3)

func earPath() shape.Spline {
	return shape.Spline{vec(0.1, 1.225, -0.012), vec(0.158, 1.38, -0.022), vec(0.226, 1.53, -0.012)}
}

func (b *builder) addEars() {
	path := earPath()
	ear := shape.Tube{
		Across: earAcross, Sides: 20, Steps: 3,
		Rings: []shape.Ring{
			ring(path.At(-0.14), 0.055, 0.05), ring(path.At(0.1), 0.074, 0.062), ring(path.At(0.34), 0.08, 0.06),
			ring(path.At(0.58), 0.066, 0.047), ring(path.At(0.82), 0.038, 0.027), ring(path.At(1), 0, 0),
		},
		// The front is pressed in, to make a cup with a thick rim.
		Section: func(x, z, _ float64) (float64, float64) { return x, z - 1.35*math.Pow(max(z, 0), 3) + 0.15 },
	}.Mesh()
	fromFront := func(v *shape.Vertex) float64 { return math.Abs(v.U - 0.5) }
	ear.Fill(orange).Shade(russet, func(v *shape.Vertex) float64 { return 0.5 * shape.Ease(0.4, 0, v.V) })
	ear.Paint(chestnut, func(v *shape.Vertex) float64 { return 0.67 - v.V + 0.05*zigzag(5*v.U) })
	cup := func(v *shape.Vertex) float64 { return fromFront(v) - 0.14 + 0.18*shape.Ease(0.5, 0.92, v.V) }
	ear.Paint(cream, cup).Shade(blush, func(v *shape.Vertex) float64 { return shape.Ease(-0.02, -0.11, cup(v)) })
	ear.Add(
		tuft(vec(0.1, 1.235, 0.005), vec(0.125, 1.29, 0.004), vec(0.146, 1.35, 0.008), 0.022).Fill(cream),
		tuft(vec(0.12, 1.225, 0), vec(0.152, 1.27, 0), vec(0.183, 1.312, 0), 0.02).Fill(cream),
	)
	b.fur.Add(ear.Bind(b.limb(0.055, append([]int{b.Head}, b.Sides[0].ear...)...)).Mirror(b.opposite))
}

// zigzag is a triangle wave from 0, at whole numbers, to 1.
func zigzag(x float64) float64 { return 2 * math.Abs(x-math.Round(x)) }
