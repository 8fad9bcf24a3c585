package solver

import (
	"fmt"
	"slices"
	"sync"

	"sinew/solver/anim"
	"sinew/solver/internal/drive"
	"sinew/solver/rig"
)

// Motion is a source of incoming poses: a clip, a mix or a take, with the keys that the rig adds to it.
type Motion struct {
	// Name is the clip's or the mix's, and Label is what [Program.FindMotion] takes to it.
	Name, Label string
	// Clip is the number of the model's clip, or -1 if it is not one.
	Clip int

	program    *Program
	settings   rig.ClipSettings
	mix        *rig.Mix // nil unless it is one
	timing     func() anim.Timing
	playback   func() *anim.Playback // nil unless it is a clip
	newSampler func() sampler
	strips     []StripTime
	journey    func() (*drivePlan, []drive.Moment) // nil unless it is a take
	// clipsMixed counts the clips that a mix plays, through other mixes too.
	clipsMixed int
	// startFrom and endIn are the neighbours that its settings name, or nil.
	startFrom, endIn *Motion
	transitions      func() Transitions // nil unless it is one of the program's
	loopPoses        func() *loopPoses
	shared           *sharedRun
}

// sampler computes a motion's poses. It may keep buffers, but no result depends on an earlier call.
type sampler interface {
	// sample overwrites dst, which has the program's layout, with the pose at any time.
	// What is outside the subset may be left holding anything.
	sample(time float64, dst anim.Pose, only subset)
}

// Timing says when the motion plays, and whether it loops.
func (m *Motion) Timing() anim.Timing { return m.timing() }

// Playback returns the model's clip as it is played, or nil if the motion is not a clip.
func (m *Motion) Playback() *anim.Playback {
	if m.playback == nil {
		return nil
	}
	return m.playback()
}

// Motions lists the model's clips, and then the rig's mixes and its takes.
func (p *Program) Motions() []*Motion { return p.motions }

// Rest returns the rest pose, as a motion of no length.
func (p *Program) Rest() *Motion { return p.rest }

// FindMotion picks one of [Program.Motions]: by full name, by a unique name after "|", or as "#3".
func (p *Program) FindMotion(name string) (*Motion, error) {
	index, err := anim.FindClip(p.motionNames(), name)
	if err != nil {
		return nil, err
	}
	return p.motions[index], nil
}

func (p *Program) motionNames() []string {
	var names []string
	for _, clip := range p.library.clips {
		names = append(names, clip.Name)
	}
	for _, mix := range p.rig.Mixes {
		names = append(names, mix.Name)
	}
	for _, take := range p.rig.Takes {
		names = append(names, take.Name)
	}
	return names
}

// motionIndex returns the number of a motion whose name checkNames has passed.
func (p *Program) motionIndex(name string) int {
	index, _ := anim.FindClip(p.motionNames(), name)
	return index
}

func (p *Program) buildMotions() error {
	names := p.motionNames()
	for i, name := range names {
		p.motions = append(p.motions, &Motion{Name: name, Label: anim.ClipLabel(names, i), Clip: -1, program: p, shared: &sharedRun{}})
	}
	if err := p.assignSettings(); err != nil {
		return err
	}
	for i := range p.library.clips {
		p.playClip(p.motions[i], i)
		p.addContacts(p.motions[i])
		p.addKeys(p.motions[i], i)
	}
	for i := range p.rig.Mixes {
		index, path := len(p.library.clips)+i, fmt.Sprintf("mixes[%d]", i)
		if slices.Index(names, names[index]) < index && !p.motions[index].Superseded() {
			return p.rig.ErrorAt(path+".name", fmt.Errorf("the model has a clip %q already; rename the mix", names[index]))
		}
		if err := p.playMix(p.motions[index], &p.rig.Mixes[i], p.motions[:index]); err != nil {
			return p.rig.ErrorAt(path, err)
		}
		p.addKeys(p.motions[index], index)
	}
	p.rest = &Motion{
		Name: "Rest pose", Clip: -1, program: p,
		timing:     func() anim.Timing { return anim.Timing{Rate: 30} },
		newSampler: func() sampler { return clipSampler{rest: p.layout.rest} },
	}
	if err := p.playTakes(names); err != nil {
		return err
	}
	return p.bindTransitions()
}

func (p *Program) assignSettings() error {
	for i, settings := range p.rig.Clips {
		m := p.motions[p.motionIndex(settings.Clip)]
		if m.settings.Clip != "" {
			return p.rig.ErrorAt(fmt.Sprintf("clips[%d]", i), fmt.Errorf("%q has settings already; join the two", m.Label))
		}
		m.settings = settings
	}
	return nil
}

// loopMode returns who decides whether the motion loops.
func (m *Motion) loopMode() anim.LoopMode {
	for _, choice := range []string{m.settings.Loop, m.program.rig.Loop} {
		switch choice {
		case "on":
			return anim.ForceLoop
		case "off":
			return anim.ForbidLoop
		}
	}
	if m.settings.IsForOneShot() {
		return anim.ForbidLoop
	}
	return anim.GuessLoop
}

func (p *Program) playClip(m *Motion, clip int) {
	m.Clip, m.playback = clip, p.library.playbacks[clip][m.loopMode()]
	m.timing = sync.OnceValue(func() anim.Timing { return m.playback().Timing })
	m.newSampler = func() sampler { return clipSampler{p.layout.rest, m.playback()} }
}

type clipSampler struct {
	rest     anim.Pose
	playback *anim.Playback // nil for the rest pose
}

func (s clipSampler) sample(time float64, dst anim.Pose, only subset) {
	only.set(dst, s.rest)
	if s.playback != nil {
		s.playback.Sample(time, dst, only)
	}
}

// Sampler reads a motion's incoming poses, before any stack.
type Sampler struct {
	motion *Motion
	source sampler
	pose   anim.Pose
}

// NewSampler returns a sampler of the motion.
func (m *Motion) NewSampler() *Sampler {
	return &Sampler{m, m.newSampler(), m.program.layout.rest.Clone()}
}

// At returns the pose at a time, in a buffer that the next call overwrites. Past the nodes and
// morphs of [Program.Skeleton] it holds the rig's keyed values, which a [Stepper] needs.
func (s *Sampler) At(time float64) anim.Pose {
	s.source.sample(time, s.pose, nil)
	s.motion.stamp(s.pose, time)
	return s.pose
}
