package constraint

import (
	"strings"

	"sinew/solver/anim"
	"sinew/solver/internal/eval"
	"sinew/solver/rig"
)

type copyTransforms struct {
	pair
	mix     transformMix
	unshear bool
}

func init() {
	register(func(b *binder, c *rig.CopyTransforms) eval.Evaluator {
		return &copyTransforms{
			b.pair(c.Target, &c.AtPoint, c.Spaces), parseTransformMix(c.MixMode), c.RemoveTargetShear,
		}
	})
}

func (c *copyTransforms) Apply(f *eval.Frame, influence float64) {
	copied := c.target.matrix(f)
	if c.unshear {
		copied = unshear(copied, c.target.tail.LongAxis())
	}
	c.mix.apply(f, &c.owner, copied, influence)
}

// transformMix is a way of joining a whole transform to a bone's own.
type transformMix struct{ replace, before, full, split bool }

func parseTransformMix(choice string) transformMix {
	order, kind, _ := strings.Cut(choice, "_")
	return transformMix{order == "replace", order == "before", kind == "full", kind == "split"}
}

func (x transformMix) apply(f *eval.Frame, owner *view, other anim.Affine, influence float64) {
	if x.replace {
		owner.write(f, other, influence)
		return
	}
	outer, inner := owner.read(f), other
	if x.before {
		outer, inner = inner, outer
	}
	if x.full {
		owner.write(f, outer.Mul(inner), influence)
		return
	}
	// The outer scale moves inside the inner rotation, where it cannot shear.
	scale := outer.Scale()
	mixed := scaled(scaled(outer, ratio(ones(), scale)).Mul(inner), scale)
	mixed.T = outer.Point(inner.T)
	if x.split {
		mixed.T = outer.T.Add(inner.T)
	}
	owner.write(f, mixed, influence)
}

// scaled multiplies the length of each of a matrix's axes.
func scaled(m anim.Affine, by anim.Vec3) anim.Affine {
	return anim.Affine{X: m.X.Scale(by.X), Y: m.Y.Scale(by.Y), Z: m.Z.Scale(by.Z), T: m.T}
}
