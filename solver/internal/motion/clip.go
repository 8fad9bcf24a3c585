// Package motion has the sources of incoming poses: the rest pose, clips, and mixes of layers, blend spaces and
// sequences; and the keys that a rig lays over any of them.
package motion

import (
	"sinew/solver/anim"
	"sinew/solver/internal/eval"
	"sinew/solver/rig"
)

// Rest is the rest pose, as a motion of no length.
type Rest struct{ Layout *eval.Layout }

// Timing has no length.
func (*Rest) Timing() anim.Timing { return anim.Timing{Rate: 30} }

// NewSampler returns a sampler of the rest pose.
func (r *Rest) NewSampler() eval.Sampler { return clipSampler{rest: r.Layout.Rest} }

// Clip is one of the model's clips.
type Clip struct {
	Layout *eval.Layout
	// Index is its number in the model.
	Index    int
	Playback func() *anim.Playback
}

// Timing says when it plays.
func (c *Clip) Timing() anim.Timing { return c.Playback().Timing }

// NewSampler returns a sampler of the clip.
func (c *Clip) NewSampler() eval.Sampler { return clipSampler{c.Layout.Rest, c.Playback(), c.Index} }

type clipSampler struct {
	rest     anim.Pose
	playback *anim.Playback // nil for the rest pose
	index    int
}

func (s clipSampler) Sample(time float64, dst anim.Pose, only eval.Subset) {
	only.Set(dst, s.rest)
	if s.playback != nil {
		s.playback.Sample(time, dst, only)
	}
}

// Retimed returns a source with the poses of another, and a timing of its own.
func Retimed(source eval.Source, timing func() anim.Timing) eval.Source {
	return &retimedSource{source, timing}
}

type retimedSource struct {
	eval.Source
	timing func() anim.Timing
}

func (s *retimedSource) Timing() anim.Timing { return s.timing() }

// LoopMode returns who decides whether a motion with some settings loops.
func LoopMode(r *rig.Rig, settings *rig.ClipSettings) anim.LoopMode {
	for _, choice := range []string{settings.Loop, r.Loop} {
		switch choice {
		case "on":
			return anim.ForceLoop
		case "off":
			return anim.ForbidLoop
		}
	}
	if settings.IsForOneShot() {
		return anim.ForbidLoop
	}
	return anim.GuessLoop
}
