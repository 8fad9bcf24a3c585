package solver

import (
	"slices"

	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/internal/eval"
	"sinew/solver/internal/motion"
	"sinew/solver/rig"
)

// Motion is a source of incoming poses: a clip, a mix or a take, with the keys that the rig adds to it.
type Motion struct {
	// Name is the clip's or the mix's, and Label is what [Program.FindMotion] takes to it.
	Name, Label string
	// Clip is the number of the model's clip, or -1 if it is not one.
	Clip int

	program  *Program
	settings rig.ClipSettings
	cleaned  *cleanedClip // nil unless it is a clip
	// origin is the clip, the mix, the take or the rest pose, and source is that with all that the rig adds.
	origin, source eval.Source
	// parts has the motion behind each source that a mix plays.
	parts map[eval.Source]*Motion
	// clipsMixed counts the clips that a mix plays, through other mixes too.
	clipsMixed int
	// startFrom and endIn are the neighbours that its settings name, or nil.
	startFrom, endIn *Motion
	transitions      func() Transitions // nil unless it is one of the program's
	loopPoses        func() *loopPoses
	shared           *sharedRun
	groundVelocity   func() anim.Vec3 // nil unless it is one of the program's
}

// Timing says when the motion plays, and whether it loops.
func (m *Motion) Timing() anim.Timing { return m.source.Timing() }

// Playback returns the model's clip as it is played, or nil if the motion is not a clip.
func (m *Motion) Playback() *anim.Playback {
	if clip, ok := m.origin.(*motion.Clip); ok {
		return clip.Playback()
	}
	return nil
}

// Strips says when each strip of the motion's sequence plays, if it has one.
func (m *Motion) Strips() []inspect.StripTime { return m.asMix().Strips }

func (m *Motion) blendSpace() []rig.BlendPoint { return m.asMix().Settings.BlendSpace.Clips }

// asMix returns the motion's mix, or an empty one.
func (m *Motion) asMix() *motion.Mix {
	if mix, ok := m.origin.(*motion.Mix); ok {
		return mix
	}
	return &motion.Mix{Settings: &rig.Mix{}}
}

// ClipWeights returns a function that says which clips play at a time, for values outside the pose
// that must be blended as the bones are. The values belong to some nodes, or to none: a masked
// layer gives them its largest share of those.
func (m *Motion) ClipWeights(nodes []int) func(time float64) []inspect.ClipWeight {
	at := m.source.NewSampler().ClipWeights(nodes)
	return func(time float64) []inspect.ClipWeight {
		return slices.DeleteFunc(at(time), func(w inspect.ClipWeight) bool { return w.Weight == 0 })
	}
}

func (m *Motion) loopMode() anim.LoopMode { return motion.LoopMode(m.program.graph.Rig, &m.settings) }

// Motions lists the model's clips, and then the rig's mixes and its takes.
func (p *Program) Motions() []*Motion { return p.motions }

// Rest returns the rest pose, as a motion of no length.
func (p *Program) Rest() *Motion { return p.rest }

// FindMotion picks one of [Program.Motions]: by full name, by a unique name after "|", or as "#3".
func (p *Program) FindMotion(name string) (*Motion, error) {
	index, err := anim.FindMotion(p.graph.Character.Clips, p.graph.MotionNames(), name)
	if err != nil {
		return nil, err
	}
	return p.motions[index], nil
}

// Sampler reads a motion's incoming poses, before any stack.
type Sampler struct {
	motion *Motion
	source eval.Sampler
	pose   anim.Pose
}

// NewSampler returns a sampler of the motion.
func (m *Motion) NewSampler() *Sampler {
	return &Sampler{m, m.source.NewSampler(), m.program.graph.Layout.Rest.Clone()}
}

// At returns the pose at a time, in a buffer that the next call overwrites. Its channels, and what follows
// the nodes of [Program.Skeleton], hold the rig's keyed values, which a [Stepper] needs.
func (s *Sampler) At(time float64) anim.Pose {
	s.source.Sample(time, s.pose, nil)
	// The stamp lets a stepper know the cuts that a run does.
	s.pose.Channels[eval.StampMotion] = float64(slices.Index(s.motion.program.motions, s.motion) + 1)
	s.pose.Channels[eval.StampTime] = time
	return s.pose
}

// MeansMotion reports whether a name in a rig stands for the motion with a label.
func (p *Program) MeansMotion(name, label string) bool {
	if name == label {
		return true
	}
	found, err := p.FindMotion(name)
	return err == nil && found.Label == label
}

// SettingsFor returns the settings that a rig being edited has for the motion with a label, by whichever of its
// names they go. It appends them if there are none.
func (p *Program) SettingsFor(r *rig.Rig, label string) *rig.ClipSettings {
	for i := range r.Clips {
		if p.MeansMotion(r.Clips[i].Clip, label) {
			return &r.Clips[i]
		}
	}
	r.Clips = append(r.Clips, rig.NewClipSettings(label))
	return &r.Clips[len(r.Clips)-1]
}

// Settings returns what the rig says of the motion, which must not be changed. Its Clip is empty if that is nothing.
func (m *Motion) Settings() *rig.ClipSettings { return &m.settings }
