package solver

import (
	"cmp"
	"fmt"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/internal/drive"
	"sinew/solver/rig"
)

// firstTake returns the number of the motion that follows the clips and the mixes.
func (p *Program) firstTake() int { return len(p.library.character.Clips) + len(p.graph.Rig.Mixes) }

// IsTake reports whether the motion is one of the rig's takes.
func (m *Motion) IsTake() bool {
	_, is := m.origin.(*drive.Take)
	return is
}

// Steering says what a take is doing at a time. It returns false for any other motion.
func (m *Motion) Steering(time float64) (inspect.Steering, bool) {
	if take, ok := m.origin.(*drive.Take); ok {
		return take.Steering(time), true
	}
	return inspect.Steering{}, false
}

// DriveSetup works out a take's drive settings. It is empty for any other motion.
func (m *Motion) DriveSetup() inspect.DriveSetup {
	if take, ok := m.origin.(*drive.Take); ok {
		return take.Setup()
	}
	return inspect.DriveSetup{}
}

// DriveSetup works out the rig's own drive settings.
func (p *Program) DriveSetup() inspect.DriveSetup { return p.actor.Setup(p.graph.Rig.Drive) }

// GuessBlendSpace picks an idle and some gaits from the model's clips, in order of speed. A speed is
// the one at which the clip's planted feet would not skate. It returns none if no clip suits.
func (p *Program) GuessBlendSpace() []rig.BlendPoint {
	return p.actor.GuessBlendSpace()
}

// playTakes binds the rig's takes.
func (p *Program) playTakes(names []string) error {
	if err := p.checkDrive(&p.graph.Rig.Drive, "drive"); err != nil {
		return err
	}
	for i := range p.graph.Rig.Takes {
		take, index, path := &p.graph.Rig.Takes[i], p.firstTake()+i, fmt.Sprintf("takes[%d]", i)
		if slices.Index(names, take.Name) < index && !p.motions[index].Superseded() {
			return p.errorAt(path+".name", "there is a clip or a mix %q already; rename the take", take.Name)
		}
		if err := p.checkDrive(&take.Drive, path); err != nil {
			return err
		}
		source := p.actor.NewTake(take)
		p.motions[index].play(index, source, source)
	}
	return nil
}

// checkDrive finds a name in some settings that means the wrong kind of motion.
func (p *Program) checkDrive(settings *rig.Drive, path string) error {
	if name := settings.BlendSpace; name != "" && len(p.motions[p.graph.MotionIndex(name)].blendSpace()) == 0 {
		return p.errorAt(path+".blend_space", "%q is not a mix with a blend space; name one, or leave this out", name)
	}
	for i, name := range settings.Clips {
		path := fmt.Sprintf("%s.clips[%d]", path, i)
		if name == "" {
			return p.errorAt(path, "is empty; name a clip or remove it")
		}
		if p.graph.MotionIndex(name) >= p.firstTake() {
			return p.errorAt(path, "%q is a take, which cannot be searched; name a clip or a mix", name)
		}
	}
	return nil
}

// castActor gives driving the finished clips and mixes.
func (p *Program) castActor() {
	cast := func(m *Motion) *drive.Candidate {
		return &drive.Candidate{
			Source: m.source, Name: m.Name, Label: m.Label, BlendSpace: m.blendSpace(), Footfalls: m.footfalls,
		}
	}
	p.actor.Rest = cast(p.rest)
	for _, m := range p.motions[:p.firstTake()] {
		p.actor.Motions = append(p.actor.Motions, cast(m))
	}
}

// motionDatabase returns what driving has learnt of the clips and mixes, which no stack affects.
func (p *Program) motionDatabase() *drive.Database {
	bare := rig.New()
	bare.Mixes, bare.Body = p.graph.Rig.Mixes, p.graph.Rig.Body
	bare.Export.CloseLoops = p.graph.Rig.Export.CloseLoops
	for _, control := range p.graph.Rig.Controls { // a layer's mask may name them
		named := rig.Default[rig.Control]()
		named.Name = control.Name
		bare.Controls = append(bare.Controls, named)
	}
	for _, m := range p.motions[:p.firstTake()] {
		if mode := m.loopMode(); mode != anim.GuessLoop || len(m.settings.Cleanup) > 0 {
			choice := [...]string{anim.GuessLoop: "auto", anim.ForceLoop: "on", anim.ForbidLoop: "off"}[mode]
			bare.Clips = append(bare.Clips, rig.ClipSettings{Clip: m.Label, Loop: choice, Cleanup: m.settings.Cleanup})
		}
	}
	return p.library.databases.Lookup(bare, func() *drive.Actor {
		program, _ := p.Recompile(bare) // a part of a rig that compiled
		return cmp.Or(program, p).actor
	})
}
