package plant

import (
	"sinew/solver/anim"
	"sinew/solver/internal/eval"
	"sinew/solver/internal/motion"
)

// A source tells planting about its feet through the pose's channels. A clip fills them in from its gait, and a source
// that is made of others gets them by blending.

func beltOf(pose anim.Pose) anim.Vec3 {
	return anim.Vec3{X: pose.Channels[eval.BeltX], Z: pose.Channels[eval.BeltZ]}
}

// StandOn marks an incoming pose as one that its source has carried through the world, and has
// raised by a height: 0 will do, and planting then lifts the body. Its feet are from then on
// expected to stand still, rather than to pass under the body as an in-place clip's do.
func StandOn(incoming anim.Pose, height float64) {
	incoming.Channels[eval.FloorHeight], incoming.Channels[eval.BeltX], incoming.Channels[eval.BeltZ] = height, 0, 0
}

// WithContacts returns a source that plays a clip, and also says when its feet are down if the rig plants any.
func (a *GaitAnalyzer) WithContacts(clip *motion.Clip) eval.Source {
	if a.planting == nil {
		return clip
	}
	return &contactSource{clip, a}
}

type contactSource struct {
	*motion.Clip
	analyzer *GaitAnalyzer
}

func (s *contactSource) NewSampler() eval.Sampler {
	return &contactSampler{s.Clip.NewSampler(), s.Layout.Feet, s.analyzer.OfClip(s.Clip)}
}

type contactSampler struct {
	eval.Sampler
	feet      []eval.FootChannels
	footfalls *Footfalls
}

func (s *contactSampler) Sample(time float64, dst anim.Pose, only eval.Subset) {
	s.Sampler.Sample(time, dst, only)
	for i, foot := range s.feet {
		dst.Channels[foot.Contact], dst.Channels[foot.Remaining] = s.footfalls.At(i, time)
	}
	dst.Channels[eval.BeltX], dst.Channels[eval.BeltZ] = s.footfalls.Belt.X, s.footfalls.Belt.Z
}
