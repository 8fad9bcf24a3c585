package constraint

import (
	"math"

	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/internal/eval"
	"sinew/solver/rig"
)

type floor struct {
	owner, target view
	normal        anim.Vec3 // along an axis, toward the side that the head stays on
	offset        eval.Number
	tilts         bool
}

func init() {
	register(func(b *binder, c *rig.Floor) eval.Evaluator {
		e := &floor{
			owner: b.ownerIn(c.InSpace), target: b.targetIn(c.Target, c.Spaces), offset: b.Number(&c.Offset),
			tilts: c.UseRotation,
		}
		if c.FloorLocation != "up" {
			e.normal = b.axis(c.FloorLocation)
			return e
		}
		toFloor, _ := e.axes(b.RestFrame()).Inverse()
		up := toFloor.Vector(b.up(c.OwnerSpace))
		e.normal = anim.UnitAxis(up.LongAxis()).Scale(math.Copysign(1, up.Array()[up.LongAxis()]))
		return e
	})
}

// axes returns the floor's own space.
func (c *floor) axes(f *eval.Frame) anim.Affine {
	m := c.target.read(f)
	if !c.tilts {
		m.X, m.Y, m.Z = anim.UnitAxis(0), anim.UnitAxis(1), anim.UnitAxis(2)
	}
	return m
}

// drop returns the floor's space, the head in it, and how far the head is above the floor.
func (c *floor) drop(f *eval.Frame) (space anim.Affine, head anim.Vec3, height float64) {
	space = c.axes(f)
	toFloor, ok := space.Inverse()
	if !ok {
		return space, head, 0
	}
	head = toFloor.Point(c.owner.read(f).T)
	return space, head, head.Sub(ones().Scale(f.Number(c.offset))).Dot(c.normal)
}

func (c *floor) Apply(f *eval.Frame, influence float64) {
	if space, head, height := c.drop(f); height < 0 {
		c.owner.move(f, space.Point(head.AddScaled(c.normal, -height)), influence)
	}
}

// Guide draws the part of the floor that is under the head.
func (c *floor) Guide(f *eval.Frame, s *eval.Sketch) {
	space, head, height := c.drop(f)
	space = c.owner.toWorld(f).Mul(space)
	under, axis := space.Point(head.AddScaled(c.normal, -height)), c.normal.LongAxis()
	s.Patch(s.Bound, under, space.Vector(anim.UnitAxis((axis+1)%3)), space.Vector(anim.UnitAxis((axis+2)%3)))
	s.Dashed(s.Bound, under, s.After.T)
	s.Point(inspect.GuideTarget, f.World[c.target.node].T)
	s.Ghost()
}
