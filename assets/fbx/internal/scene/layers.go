package scene

import (
	"math"
	"slices"

	"sinew/assets/fbx/internal/fcurve"
	"sinew/assets/fbx/internal/graph"
	"sinew/solver/anim"
)

// blendMode is how a layer meets those below it, by the file's number for it.
type blendMode int64

const (
	additive blendMode = iota
	override
	// passThrough overrides by as much as its weight.
	passThrough
)

// layer is one of a take's animation layers.
type layer struct {
	mode        blendMode
	percent     float64
	weightCurve *fcurve.Curve // nil unless the percent is animated
	// composesRotation and composesScale are clear if those are blended number by number, as translation is.
	composesRotation, composesScale bool
}

func newLayer(o *graph.Object, base bool) *layer {
	l := &layer{
		mode: blendMode(o.Int("BlendMode", 0)), percent: o.Number("Weight", 100),
		composesRotation: o.Int("RotationAccumulationMode", 0) == 0,
		composesScale:    o.Int("ScaleAccumulationMode", 0) == 0,
	}
	if base || l.mode != additive && l.mode != passThrough {
		l.mode = override
	}
	return l
}

// contribution is what one layer gives one property, of up to three numbers.
type contribution struct {
	layer  *layer
	curves [3]*fcurve.Curve
	// values stand in for missing curves, where they are stated.
	values [3]float64
	stated [3]bool
}

func (c *contribution) set(component int, value float64) {
	c.values[component], c.stated[component] = value, math.Abs(value) <= math.MaxFloat32
}

// at returns the contribution at a time, with a fallback's numbers where it has none.
func (c *contribution) at(time float64, fallback anim.Vec3) anim.Vec3 {
	numbers := fallback.Array()
	for i, curve := range c.curves {
		if curve != nil {
			numbers[i] = curve.At(time)
		} else if c.stated[i] {
			numbers[i] = c.values[i]
		}
	}
	return anim.VecOf(numbers)
}

// motion is a property's layers in one take, from the bottom up.
type motion []contribution

// curves yields every curve that the property depends on.
func (m motion) curves(yield func(*fcurve.Curve) bool) {
	for i := range m {
		c := &m[i]
		for _, curve := range [...]*fcurve.Curve{c.curves[0], c.curves[1], c.curves[2], c.layer.weightCurve} {
			if curve != nil && !yield(curve) {
				return
			}
		}
	}
}

// keyed reports whether the property has any curve.
func (m motion) keyed() bool {
	return slices.ContainsFunc(m, func(c contribution) bool { return c.curves != [3]*fcurve.Curve{} })
}

// at returns a property's value at a time, given its value at rest, and which link of a chain it blends like.
func (m motion) at(time float64, value anim.Vec3, link int, order anim.EulerOrder) anim.Vec3 {
	for i := range m {
		c, l := &m[i], m[i].layer
		if l.mode == override {
			value = c.at(time, value)
			continue
		}
		percent := l.percent
		if l.weightCurve != nil {
			percent = l.weightCurve.At(time)
		}
		weight, neutral := max(0, min(percent/100, 1)), anim.Vec3{}
		multiplies := link == scaling && l.composesScale
		if l.mode == passThrough {
			neutral = value
		} else if multiplies {
			neutral = ones
		}
		own := c.at(time, neutral)
		switch {
		case link == rotation && l.composesRotation:
			value = blendRotation(l.mode, value, own, weight, order)
		case multiplies && l.mode == additive:
			value = value.Mul(power(own, weight))
		case multiplies:
			value = power(value, 1-weight).Mul(power(own, weight))
		case l.mode == additive:
			value = value.AddScaled(own, weight)
		default:
			value = value.Lerp(own, weight)
		}
	}
	return value
}

func blendRotation(mode blendMode, below, own anim.Vec3, weight float64, order anim.EulerOrder) anim.Vec3 {
	from, to := fromDegrees(order, below), fromDegrees(order, own)
	if mode == additive {
		to = from.Mul(to)
	}
	return order.Angles(from.Slerp(to, weight)).Scale(1 / radiansInDegree)
}

// power raises each factor of a scale, keeping its sign.
func power(scale anim.Vec3, exponent float64) anim.Vec3 {
	if exponent == 0 {
		return ones
	}
	raise := func(x float64) float64 { return math.Copysign(math.Pow(math.Abs(x), exponent), x) }
	return anim.Vec3{X: raise(scale.X), Y: raise(scale.Y), Z: raise(scale.Z)}
}
