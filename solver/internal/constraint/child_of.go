package constraint

import (
	"sinew/solver/anim"
	"sinew/solver/internal/eval"
	"sinew/solver/rig"
)

type childOf struct {
	owner, target             view
	inverse                   anim.Affine
	location, rotation, scale [3]bool
}

func init() {
	register(func(b *binder, c *rig.ChildOf) eval.Evaluator {
		e := &childOf{
			owner: b.ownerInWorld(), target: b.targetInWorld(c.Target),
			location: [3]bool{c.UseLocationX, c.UseLocationY, c.UseLocationZ},
			rotation: [3]bool{c.UseRotationX, c.UseRotationY, c.UseRotationZ},
			scale:    [3]bool{c.UseScaleX, c.UseScaleY, c.UseScaleZ},
		}
		if m := c.InverseMatrix; len(m) > 0 && !c.SetInversePending {
			column := func(i int) anim.Vec3 { return anim.Vec3{X: m[i], Y: m[4+i], Z: m[8+i]} }
			e.inverse = e.filter(anim.Affine{X: column(0), Y: column(1), Z: column(2), T: column(3)})
		} else {
			e.inverse, _ = e.filter(e.target.read(b.RestFrame())).Inverse()
		}
		return e
	})
}

func (c *childOf) Apply(f *eval.Frame, influence float64) {
	own := c.owner.read(f)
	moved := c.filter(c.target.read(f)).Mul(c.inverse).Mul(own)
	moved.T = choose(c.location, moved.T, own.T)
	c.owner.write(f, moved, influence)
}

// filter takes the channels that are not followed out of a matrix.
func (c *childOf) filter(m anim.Affine) anim.Affine {
	if all := [3]bool{true, true, true}; c.location == all && c.rotation == all && c.scale == all {
		return m
	}
	t := m.Decompose()
	t.Translation = choose(c.location, t.Translation, anim.Vec3{})
	t.Rotation = anim.XYZ().Quat(choose(c.rotation, anim.XYZ().Angles(t.Rotation), anim.Vec3{}))
	t.Scale = choose(c.scale, t.Scale, ones())
	return t.Affine()
}

func (c *childOf) Guide(f *eval.Frame, s *eval.Sketch) { s.LinkTo(f, c.target.node) }
