package constraint

import (
	"math"
	"strings"

	"sinew/solver/anim"
	"sinew/solver/internal/eval"
	"sinew/solver/rig"
)

type transformation struct {
	owner, target view
	from, to      channels
	angles        string // how a rotation is read
	follows       [3]int
	extrapolate   bool
	mix           string
	order         anim.EulerOrder
}

// channels is a range on each axis of a location, a rotation in degrees, or a scale.
type channels struct {
	path      anim.Path
	low, high numbers
}

func init() {
	register(func(b *binder, c *rig.Transform) eval.Evaluator {
		e := &transformation{
			owner: b.ownerIn(c.InSpace), target: b.targetIn(c.Target, c.Spaces), from: b.sourceChannels(c),
			angles: c.FromRotationMode, extrapolate: c.UseMotionExtrapolate, order: eulerOrder(c.ToEulerOrder),
			follows: [3]int{axisOf(c.MapToXFrom), axisOf(c.MapToYFrom), axisOf(c.MapToZFrom)},
		}
		e.to, e.mix = b.resultChannels(c)
		return e
	})
}

func (b *binder) sourceChannels(c *rig.Transform) channels {
	switch c.MapFrom {
	case "rotation":
		return channels{
			anim.Rotation, b.numbers(&c.FromMinXRot, &c.FromMinYRot, &c.FromMinZRot),
			b.numbers(&c.FromMaxXRot, &c.FromMaxYRot, &c.FromMaxZRot),
		}
	case "scale":
		return channels{
			anim.Scale, b.numbers(&c.FromMinXScale, &c.FromMinYScale, &c.FromMinZScale),
			b.numbers(&c.FromMaxXScale, &c.FromMaxYScale, &c.FromMaxZScale),
		}
	}
	return channels{
		anim.Translation, b.numbers(&c.FromMinX, &c.FromMinY, &c.FromMinZ),
		b.numbers(&c.FromMaxX, &c.FromMaxY, &c.FromMaxZ),
	}
}

func (b *binder) resultChannels(c *rig.Transform) (result channels, mix string) {
	switch c.MapTo {
	case "rotation":
		return channels{anim.Rotation, b.numbers(&c.ToMinXRot, &c.ToMinYRot, &c.ToMinZRot),
			b.numbers(&c.ToMaxXRot, &c.ToMaxYRot, &c.ToMaxZRot)}, c.MixModeRot
	case "scale":
		return channels{anim.Scale, b.numbers(&c.ToMinXScale, &c.ToMinYScale, &c.ToMinZScale),
			b.numbers(&c.ToMaxXScale, &c.ToMaxYScale, &c.ToMaxZScale)}, c.MixModeScale
	}
	return channels{anim.Translation, b.numbers(&c.ToMinX, &c.ToMinY, &c.ToMinZ),
		b.numbers(&c.ToMaxX, &c.ToMaxY, &c.ToMaxZ)}, c.MixMode
}

func (c *transformation) Apply(f *eval.Frame, influence float64) {
	result := c.mapped(f)
	switch c.to.path {
	case anim.Translation:
		if c.mix == "add" {
			result = result.Add(c.owner.read(f).T)
		}
		c.owner.move(f, result, influence)
	case anim.Rotation:
		own := c.owner.transform(f)
		own.Rotation = c.turn(own.Rotation, result.Scale(rig.Degree))
		c.owner.set(f, own, influence)
	default:
		if c.mix == "replace" {
			result = ratio(result, c.owner.read(f).Scale())
		}
		c.owner.rescale(f, result, influence)
	}
}

// mapped takes the target's channels from their ranges to the owner's.
func (c *transformation) mapped(f *eval.Frame) anim.Vec3 {
	var along [3]float64
	for axis, value := range c.source(f).Array() {
		low, high := f.Number(c.from.low[axis]), f.Number(c.from.high[axis])
		switch {
		case math.Abs(high-low) < 1e-12, !c.extrapolate && value < low:
		case !c.extrapolate && value > high: // so a range that is upside down is a switch, as in Blender
			along[axis] = 1
		default:
			along[axis] = (value - low) / (high - low)
		}
	}
	low := c.to.low.at(f)
	return low.Add(c.to.high.at(f).Sub(low).Mul(anim.Vec3{
		X: along[c.follows[0]], Y: along[c.follows[1]], Z: along[c.follows[2]],
	}))
}

func (c *transformation) source(f *eval.Frame) anim.Vec3 {
	if c.from.path == anim.Rotation {
		return splitAngles(c.target.transform(f).Rotation, c.angles).Scale(1 / rig.Degree)
	}
	m := c.target.read(f)
	if c.from.path == anim.Translation {
		return m.T
	}
	if m.Det() < 0 {
		return m.Scale().Scale(-1)
	}
	return m.Scale()
}

// splitAngles returns a rotation as an angle about each axis, by one of Blender's rotation modes.
func splitAngles(q anim.Quat, mode string) anim.Vec3 {
	var twist anim.Vec3
	switch {
	case strings.HasPrefix(mode, "swing_twist"):
		axis := anim.UnitAxis(axisOf(mode))
		swing, angle := q.SwingTwist(axis)
		q, twist = swing, axis.Scale(angle)
	case mode != "quaternion":
		return eulerOrder(mode).Angles(q)
	}
	q = q.Near(anim.IdentityQuat())
	angle := func(part float64) float64 { return 2 * math.Asin(min(max(part, -1), 1)) }
	return twist.Add(anim.Vec3{X: angle(q.X), Y: angle(q.Y), Z: angle(q.Z)})
}

func (c *transformation) turn(own anim.Quat, angles anim.Vec3) anim.Quat {
	switch c.mix {
	case "add":
		return c.order.Quat(c.order.Angles(own).Add(angles))
	case "before":
		return c.order.Quat(angles).Mul(own)
	case "after":
		return own.Mul(c.order.Quat(angles))
	}
	return c.order.Quat(angles)
}

func (c *transformation) Guide(f *eval.Frame, s *eval.Sketch) { s.LinkTo(f, c.target.node) }
