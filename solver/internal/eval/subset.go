package eval

import (
	"iter"

	"sinew/solver/anim"
)

// Subset is some entries of a pose's Local, or nil for all. A chain among thousands is sampled
// at the cost of its own bones and their ancestors.
type Subset []int

// Of yields the entries, for a pose.
func (s Subset) Of(pose anim.Pose) iter.Seq[int] {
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

// Set is [anim.Pose.Set] on the subset, the weights and the channels.
func (s Subset) Set(dst, from anim.Pose) {
	if s == nil {
		copy(dst.Local, from.Local)
	}
	for _, i := range s {
		dst.Local[i] = from.Local[i]
	}
	copy(dst.Weights, from.Weights)
	copy(dst.Channels, from.Channels)
}

// Blend is [anim.Pose.Blend] on the subset, the weights and the channels.
func (s Subset) Blend(dst, toward anim.Pose, weight float64) {
	for _, i := range s {
		anim.Pose{Local: dst.Local[i : i+1]}.Blend(anim.Pose{Local: toward.Local[i:]}, weight)
	}
	if s != nil {
		dst.Local = nil
	}
	dst.Blend(toward, weight)
}
