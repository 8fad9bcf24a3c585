package constraint

import (
	"math"

	"sinew/solver/anim"
	"sinew/solver/internal/eval"
	"sinew/solver/rig"
)

type copyScale struct {
	owner, target        view
	use                  [3]bool
	power                eval.Number
	uniform, offset, add bool
}

func init() {
	register(func(b *binder, c *rig.CopyScale) eval.Evaluator {
		return &copyScale{
			b.ownerIn(c.InSpace), b.targetIn(c.Target, c.Spaces), [3]bool{c.UseX, c.UseY, c.UseZ},
			b.Number(&c.Power), c.UseMakeUniform, c.UseOffset, c.UseAdd,
		}
	})
}

func (c *copyScale) Apply(f *eval.Frame, influence float64) {
	own, target := c.owner.read(f).Scale(), c.target.read(f)
	copied, use, all := target.Scale(), c.use, [3]bool{true, true, true}
	if c.uniform {
		picked := choose(use, copied, ones())
		volume := picked.X * picked.Y * picked.Z
		if use == all {
			volume = math.Abs(target.Det())
		}
		copied, use = ones().Scale(math.Cbrt(volume)), all
	}
	power := f.Number(c.power)
	copied = anim.Vec3{X: math.Pow(copied.X, power), Y: math.Pow(copied.Y, power), Z: math.Pow(copied.Z, power)}
	if c.offset && c.add {
		copied = copied.Add(own).Sub(ones())
	} else if c.offset {
		copied = copied.Mul(own)
	}
	c.owner.rescale(f, choose(use, ratio(copied, own), ones()), influence)
}

func (c *copyScale) Guide(f *eval.Frame, s *eval.Sketch) { s.LinkTo(f, c.target.node) }
