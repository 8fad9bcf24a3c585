package check

import (
	"sinew/solver"
	"sinew/solver/rig"
)

func init() { motionRules = append(motionRules, watchShear) }

// watchShear follows the worst bone of each stack, since a whole chain shears for one reason.
func watchShear(t *motionCheck) {
	noticeable := t.skeleton.Size() / 1000
	for stack := range t.rig.Stacks {
		var worst int
		t.watch(nil, func() float64 {
			most := 0.0
			for i := range t.ops {
				if shear := t.now[i].Shear; t.ops[i].Stack == stack && shear > max(most, noticeable) {
					worst, most = i, shear
				}
			}
			return most
		}, func() Finding {
			op := &t.ops[worst]
			f := t.finding("shear-lost", Warning, op,
				"%s is off by up to %.3g, because %s needs it sheared under uneven scale, and glTF cannot hold shear.",
				t.name(op.Node), t.now[worst].Shear, t.title(op))
			f.remedies = []remedy{editing("Stretch by translation", func(r *rig.Rig) bool {
				return t.stretchByTranslation(r, op)
			})}
			return f
		})
	}
}

// stretchByTranslation stops every stretch_to on an operation's bone or above it from scaling.
func (s *subject) stretchByTranslation(r *rig.Rig, op *solver.Operation) (changed bool) {
	for node := op.Node; node >= 0; node = s.skeleton.Nodes[node].Parent {
		for _, other := range s.onBone[node] {
			if c, ok := constraintIn[rig.Constraint](r, other).(*rig.StretchTo); ok && c.StretchBy == "scale" {
				c.StretchBy, changed = "translation", true
			}
		}
	}
	return changed
}
