// Package play turns keys into poses the way each engine does.
package play

import (
	"slices"

	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
)

// Player is one way of playing keys. Its zero value follows the glTF specification.
type Player struct {
	// Nlerp blends LINEAR rotations along the chord, as Unity's importers do.
	Nlerp bool
	// Rate, unless it is 0, is the frame rate at which the engine resamples a clip on import.
	Rate float64
}

// Motion is a clip, alone or as an additive layer.
type Motion struct {
	Clip *anim.Clip
	// Base is the clip that an additive Clip is played on top of, by Rule. It is nil otherwise.
	Base *anim.Clip
	Rule clipedit.AdditiveRule
}

// With returns the motion with another clip in place of its own.
func (m Motion) With(clip *anim.Clip) Motion {
	m.Clip = clip
	return m
}

// Sampler poses a skeleton. It belongs to one goroutine.
type Sampler struct {
	skeleton *anim.Skeleton
	motion   Motion
	nlerp    bool
	only     []bool
	// keyed is the clip's own values, and base those of the clip under it.
	keyed, base, sum anim.Pose
}

// Sampler returns a sampler for the nodes that only marks, or for all of them if it is nil.
func (p Player) Sampler(s *anim.Skeleton, motion Motion, only []bool) *Sampler {
	motion = p.importedMotion(motion, only)
	sampler := &Sampler{skeleton: s, motion: motion, nlerp: p.Nlerp, only: only, keyed: s.RestPose()}
	if motion.Base != nil {
		sampler.base, sampler.sum = s.RestPose(), s.RestPose()
	}
	return sampler
}

func (p Player) importedMotion(m Motion, only []bool) Motion {
	return Motion{p.imported(m.Clip, only), p.imported(m.Base, only), m.Rule}
}

// imported returns a clip's wanted tracks as the engine holds them.
func (p Player) imported(clip *anim.Clip, only []bool) *anim.Clip {
	if clip == nil {
		return nil
	}
	var frames []float32
	if p.Rate > 0 {
		_, end := clip.Span()
		frames = clipedit.FrameTimes(0, max(end, 0), p.Rate)
	}
	held := &anim.Clip{Name: clip.Name}
	for _, track := range clip.Tracks {
		if only != nil && !only[track.Node] {
			continue
		}
		if frames != nil && len(track.Times) > 1 {
			track = clipedit.Resample(&track, frames)
		}
		held.Tracks = append(held.Tracks, track)
	}
	return held
}

// At returns the pose at a time, which is good until the next call.
func (s *Sampler) At(time float64) anim.Pose {
	s.sample(s.motion.Clip, time, s.keyed)
	if s.motion.Base == nil {
		return s.keyed
	}
	s.sample(s.motion.Base, time, s.base)
	for i := range s.sum.Local {
		if s.only == nil || s.only[i] {
			s.sum.Local[i] = s.motion.Rule.Add(s.skeleton.Nodes[i].Rest, s.base.Local[i], s.keyed.Local[i])
		}
	}
	copy(s.sum.Weights, s.base.Weights)
	return s.sum
}

func (s *Sampler) sample(clip *anim.Clip, time float64, dst anim.Pose) {
	clip.Sample(s.skeleton, time, dst, nil)
	if !s.nlerp {
		return
	}
	for i := range clip.Tracks {
		t := &clip.Tracks[i]
		if t.Path != anim.Rotation || t.Interpolation != anim.Linear {
			continue
		}
		if after, _ := slices.BinarySearch(t.Times, float32(time)); after > 0 && after < len(t.Times) {
			from, to := float64(t.Times[after-1]), float64(t.Times[after])
			dst.Local[t.Node].Rotation = t.Key(after-1).Nlerp(t.Key(after), (time-from)/(to-from))
		}
	}
}

// Steep reports whether a rotation track has tangents too large for normalised integers.
func Steep(t *anim.Track) bool { return max(slices.Max(t.Values), -slices.Min(t.Values)) > 1.001 }
