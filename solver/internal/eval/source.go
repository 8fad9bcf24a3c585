package eval

import (
	"sinew/solver/anim"
	"sinew/solver/inspect"
)

// Source is a motion as the solver plays it: a clip, a mix or a take, with whatever the rig adds. It is
// read-only, and a pointer, so that what is learnt of it can be kept under it.
type Source interface {
	Timing() anim.Timing
	NewSampler() Sampler
}

// Sampler computes a source's poses. It may keep buffers, but no result depends on an earlier call.
type Sampler interface {
	// Sample overwrites dst, which has the graph's layout, with the pose at any time.
	// What is outside the subset may be left holding anything.
	Sample(time float64, dst anim.Pose, only Subset)
	// ClipWeights mirrors what Sample does to morph weights, for values of some nodes that are outside the pose.
	ClipWeights(nodes []int) ClipWeightsAt
}

// ClipWeightsAt says which clips play at a time.
type ClipWeightsAt func(time float64) []inspect.ClipWeight
