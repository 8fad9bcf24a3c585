// Package constraint has the evaluator of each constraint that has no memory. A type's file registers a function
// that binds it to one bone.
package constraint

import (
	"sinew/solver/internal/eval"
	"sinew/solver/rig"
)

// binder adds Blender's spaces and axes to the graph's binder.
type binder struct{ *eval.Binder }

func register[C rig.Constraint](bind func(b *binder, c C) eval.Evaluator) {
	eval.Implement(func(b *eval.Binder, c C) eval.Evaluator { return bind(&binder{b}, c) })
}
