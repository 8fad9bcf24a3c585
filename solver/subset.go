package solver

import (
	"iter"

	"sinew/solver/anim"
)

// subset is some entries of a pose's Local, or nil for all. A chain among thousands is sampled
// at the cost of its own bones and their ancestors.
type subset []int

// of yields the entries, for a pose.
func (s subset) of(pose anim.Pose) iter.Seq[int] {
	return func(yield func(int) bool) {
		count := len(s)
		if s == nil {
			count = len(pose.Local)
		}
		for i := range count {
			if s != nil {
				i = s[i]
			}
			if !yield(i) {
				return
			}
		}
	}
}

// set is [anim.Pose.Set] on the subset and the weights.
func (s subset) set(dst, from anim.Pose) {
	if s == nil {
		copy(dst.Local, from.Local)
	}
	for _, i := range s {
		dst.Local[i] = from.Local[i]
	}
	copy(dst.Weights, from.Weights)
}

// blend is [anim.Pose.Blend] on the subset and the weights.
func (s subset) blend(dst, toward anim.Pose, weight float64) {
	for _, i := range s {
		anim.Pose{Local: dst.Local[i : i+1]}.Blend(anim.Pose{Local: toward.Local[i:]}, weight)
	}
	if s != nil {
		dst.Local = nil
	}
	dst.Blend(toward, weight)
}
