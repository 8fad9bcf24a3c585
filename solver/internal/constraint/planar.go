package constraint

import (
	"math"

	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/internal/eval"
	"sinew/solver/rig"
)

type planar struct {
	owner          view
	normal         anim.Vec3
	play, softness eval.Number
}

func init() {
	register(func(b *binder, c *rig.Planar) eval.Evaluator {
		owner := b.ownerIn(rig.InSpace{OwnerSpace: c.OwnerSpace, SpaceObject: c.SpaceObject})
		return &planar{owner, c.Normal.Unit(), b.Number(&c.Play), b.Number(&c.Softness)}
	})
}

func (c *planar) Apply(f *eval.Frame, influence float64) {
	m := c.owner.read(f)
	along := m.Vector(c.owner.tail).Unit()
	flat := along.Reject(c.normal)
	lean, play := math.Atan2(along.Dot(c.normal), flat.Len()), f.Number(c.play)*rig.Degree
	if flat.Len() < 1e-9 {
		flat = c.normal.Perpendicular()
	}
	held := softClamp(lean, -play, play, f.Number(c.softness)*rig.Degree)
	c.owner.write(f, m.Turned(anim.AxisAngle(flat.Unit().Cross(c.normal), held-lean)), influence)
}

func (c *planar) Guide(f *eval.Frame, s *eval.Sketch) {
	space := c.owner.toWorld(f)
	s.Sector(inspect.GuidePlane, space, c.normal, c.normal.Perpendicular(), s.Size, 0, 2*math.Pi)
	s.Arrow(inspect.GuideAxis, s.After.T, space.Vector(c.normal).Unit().Scale(s.Size/2))
	s.Ghost()
}
