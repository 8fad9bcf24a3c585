package constraint

import (
	"math"

	"sinew/solver/anim"
	"sinew/solver/internal/eval"
	"sinew/solver/rig"
)

type copyRotation struct {
	owner, target view
	order         anim.EulerOrder
	use, invert   [3]bool
	mode          string
	legacyEuler   bool
}

func init() {
	register(func(b *binder, c *rig.CopyRotation) eval.Evaluator {
		mode := c.MixMode
		if c.UseOffset && mode == "replace" {
			mode = "offset"
		}
		return &copyRotation{
			owner: b.ownerIn(c.InSpace), target: b.targetIn(c.Target, c.Spaces), order: eulerOrder(c.EulerOrder),
			mode: mode, use: [3]bool{c.UseX, c.UseY, c.UseZ}, invert: [3]bool{c.InvertX, c.InvertY, c.InvertZ},
			legacyEuler: c.UseLegacyEuler,
		}
	})
}

func (c *copyRotation) Apply(f *eval.Frame, influence float64) {
	own, copied := c.owner.transform(f), c.target.transform(f).Rotation
	whole := c.use == [3]bool{true, true, true} && c.invert == [3]bool{}
	if !whole || c.mode == "add" || c.mode == "offset" {
		copied = c.order.Quat(c.mixAngles(own.Rotation, copied))
	}
	switch c.mode {
	case "before":
		own.Rotation = copied.Mul(own.Rotation)
	case "after":
		own.Rotation = own.Rotation.Mul(copied)
	default:
		own.Rotation = copied
	}
	c.owner.set(f, own, influence)
}

func (c *copyRotation) Guide(f *eval.Frame, s *eval.Sketch) { s.LinkTo(f, c.target.node) }

// mixAngles picks, inverts and adds Euler angles.
func (c *copyRotation) mixAngles(ownRotation, copiedRotation anim.Quat) anim.Vec3 {
	ownAngles := c.order.Angles(ownRotation)
	own, angles := ownAngles.Array(), c.order.AnglesNear(copiedRotation, ownAngles).Array()
	if c.legacyEuler {
		angles = legacyAnglesNear(c.order, copiedRotation, ownAngles).Array()
	}
	for axis := range angles {
		switch {
		case !c.use[axis] && (c.mode == "replace" || c.mode == "offset"):
			angles[axis] = own[axis]
			continue
		case !c.use[axis]:
			angles[axis] = 0
		case c.mode == "offset":
			var turn [3]float64
			turn[axis] = own[axis]
			angles = c.order.Angles(c.order.Quat(anim.VecOf(angles)).Mul(c.order.Quat(anim.VecOf(turn)))).Array()
		}
		if c.invert[axis] {
			angles[axis] = -angles[axis]
		}
		if c.mode == "add" {
			angles[axis] += own[axis]
		}
	}
	return anim.VecOf(angles)
}

// legacyAnglesNear is [anim.EulerOrder.AnglesNear] as measured on Blender 3.4, which leaves some whole turns in
// before it compares the two sets.
func legacyAnglesNear(order anim.EulerOrder, q anim.Quat, near anim.Vec3) anim.Vec3 {
	first := order.Angles(q)
	second := first.Add(ones().Scale(math.Pi)).Array()
	second[order[1]] = math.Pi - first.Array()[order[1]]
	if legacyDistance(second, near.Array()) < legacyDistance(first.Array(), near.Array()) {
		return anim.VecOf(second)
	}
	return first
}

func legacyDistance(angles, near [3]float64) (distance float64) {
	// A gap is taken the short way round if it is wide, or if it is over a half turn and the other two are narrow.
	const wide, overHalfTurn, narrow = 5.1, 3.2, 1.6
	var gaps [3]float64
	for axis, angle := range angles {
		gaps[axis] = math.Abs(nearAngle(angle, 0) - near[axis])
		if gaps[axis] > wide {
			gaps[axis] = 2*math.Pi - gaps[axis]
		}
	}
	for axis, gap := range gaps {
		if gap > overHalfTurn && max(gaps[(axis+1)%3], gaps[(axis+2)%3]) < narrow {
			gap = 2*math.Pi - gap
		}
		distance += gap
	}
	return distance
}
