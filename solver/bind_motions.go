package solver

import (
	"fmt"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/internal/constraint"
	"sinew/solver/internal/drive"
	"sinew/solver/internal/eval"
	"sinew/solver/internal/motion"
	"sinew/solver/rig"
)

func (p *Program) buildMotions() error {
	names := p.graph.MotionNames()
	p.actor = &drive.Actor{Graph: p.graph, Ground: &p.ground.placed, Feet: p.gaits.Feet, Database: p.motionDatabase}
	for i, name := range names {
		p.motions = append(p.motions, &Motion{
			Name: name, Label: anim.ClipLabel(names, i), Clip: -1, program: p, shared: &sharedRun{},
		})
	}
	if err := p.assignSettings(); err != nil {
		return err
	}
	for i := range p.library.character.Clips {
		m := p.motions[i]
		m.cleaned = p.library.cleaned(i, m.loopMode(), m.settings.Cleanup)
		clip := &motion.Clip{Layout: &p.graph.Layout, Index: i, Playback: m.cleaned.source}
		if p.graph.Rig.Export.CloseLoops {
			clip.Playback = m.cleaned.closed
		}
		m.Clip = i
		m.play(i, clip, p.gaits.WithContacts(clip))
	}
	for i := range p.graph.Rig.Mixes {
		index, path := len(p.library.character.Clips)+i, fmt.Sprintf("mixes[%d]", i)
		if slices.Index(names, names[index]) < index && !p.motions[index].Superseded() {
			return p.errorAt(path+".name", "the model has a clip %q already; rename the mix", names[index])
		}
		mix, err := p.motions[index].bindMix(&p.graph.Rig.Mixes[i], p.motions[:index])
		if err != nil {
			return p.graph.Rig.ErrorAt(path, err)
		}
		p.motions[index].play(index, mix, mix)
	}
	rest := &motion.Rest{Layout: &p.graph.Layout}
	p.rest = &Motion{Name: "Rest pose", Clip: -1, program: p, origin: rest, source: rest}
	if err := p.playTakes(names); err != nil {
		return err
	}
	if err := p.bindTransitions(); err != nil {
		return err
	}
	for _, m := range p.motions {
		m.source = constraint.WithTurns(p.graph, m.source)
	}
	p.castActor()
	return nil
}

func (p *Program) assignSettings() error {
	for i, settings := range p.graph.Rig.Clips {
		index := p.graph.MotionIndex(settings.Clip)
		m := p.motions[index]
		if len(settings.Cleanup) > 0 && index >= len(p.library.character.Clips) {
			return p.errorAt(fmt.Sprintf("clips[%d].cleanup", i),
				"%q has no keys of its own to mend; move the repairs to the clips that it plays", m.Label)
		}
		if m.settings.Clip != "" {
			return p.errorAt(fmt.Sprintf("clips[%d]", i), "%q has settings already; join the two", m.Label)
		}
		m.settings = settings
	}
	return nil
}

// play makes the motion with a given number play a source, with the rig's keys laid over it.
func (m *Motion) play(index int, origin, source eval.Source) {
	m.origin, m.source = origin, motion.WithKeys(m.program.graph, source, index, &m.settings, m.holdsKeys)
}

// Mix returns a motion for a mix that is not in the rig, such as a preview's blend of two clips.
func (p *Program) Mix(mix rig.Mix) (*Motion, error) {
	mix = rig.Copy(mix)
	m := &Motion{Name: mix.Name, Clip: -1, program: p}
	source, err := m.bindMix(&mix, p.motions)
	if err != nil {
		return nil, err
	}
	m.origin, m.source = source, source
	return m, nil
}

// mostMixedClips is far above real use. Mixes of mixes multiply it.
const mostMixedClips = 256

// bindMix binds the motion's mix, which may use the motions in earlier.
func (m *Motion) bindMix(mix *rig.Mix, earlier []*Motion) (*motion.Mix, error) {
	p := m.program
	m.parts = map[eval.Source]*Motion{}
	return motion.NewMix(p.graph, mix, m.loopMode(), func(name string) (eval.Source, error) {
		part, err := p.FindMotion(name)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(earlier, part) {
			if slices.Index(p.motions, part) >= p.firstTake() {
				return nil, fmt.Errorf(
					"it uses the take %q, and takes are made from mixes; bake the take, and mix the baked clip", name)
			}
			return nil, fmt.Errorf("it uses %q, which is not above it in the list of mixes; move that up", name)
		}
		m.clipsMixed += max(1, part.clipsMixed)
		if m.clipsMixed > mostMixedClips {
			return nil, fmt.Errorf(
				"it plays more than the limit of %d clips, counting those in other mixes; bake some of them first",
				mostMixedClips)
		}
		m.parts[part.source] = part
		return part.source, nil
	})
}
