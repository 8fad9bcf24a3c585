package app

import (
	"slices"

	"sinew/solver"
	"sinew/solver/rig"
)

// Mix returns which of the rig's mixes is the chosen clip, or -1.
func (d *Document) Mix() int {
	return slices.IndexFunc(d.Rig().Mixes, func(m rig.Mix) bool { return m.Name == d.playback.clip })
}

// Mixable lists the clips that a mix may use: the model's, and the mixes above it.
func (d *Document) Mixable(mix int) []string {
	later := d.Rig().Mixes[mix:]
	return slices.DeleteFunc(d.Drivable(), func(name string) bool {
		return slices.ContainsFunc(later, func(m rig.Mix) bool { return m.Name == name })
	})
}

// AddLayeredMix starts a mix of layers from what is playing, the preview's blend included, and plays it.
func (d *Document) AddLayeredMix() {
	mix := rig.Default[rig.Mix]()
	mix.Name, mix.Layers = "Mix", []rig.Layer{rig.NewLayer(d.chosenLabel(), 1)}
	if other, weight := d.Blend(); other >= 0 {
		mix.Sync, mix.Layers = true, append(mix.Layers, rig.NewLayer(d.Clips()[other].Label, weight))
	}
	d.addMix(mix)
}

// AddBlendSpace starts a blend space from the model's idle and gaits, each at the speed of its own
// feet, or else from the chosen clip, and plays it.
func (d *Document) AddBlendSpace() {
	mix := rig.Default[rig.Mix]()
	mix.Name, mix.BlendSpace.Clips = "Locomotion", d.program.GuessBlendSpace()
	if len(mix.BlendSpace.Clips) == 0 {
		mix.BlendSpace.Clips = []rig.BlendPoint{{Clip: d.chosenLabel()}}
	}
	mix.BlendSpace.Speed = mix.BlendSpace.Clips[len(mix.BlendSpace.Clips)/2].Speed
	d.addMix(mix)
}

// AddSequence starts a sequence with the chosen clip, and plays it.
func (d *Document) AddSequence() {
	mix := rig.Default[rig.Mix]()
	mix.Name, mix.Sync, mix.Sequence = "Sequence", true, []rig.Strip{rig.NewStrip(d.chosenLabel())}
	d.addMix(mix)
}

func (d *Document) addMix(mix rig.Mix) {
	mix.Name = UnusedName(mix.Name, d.Names(rig.RefersToClip))
	d.Edit("Add "+mix.Name, func(r *rig.Rig) { r.Mixes = append(r.Mixes, mix) })
	d.choose(mix.Name)
}

// RemoveMix removes a mix, with its settings and its place in other mixes. One that is left
// with no clips goes too.
func (d *Document) RemoveMix(index int) {
	name := d.Rig().Mixes[index].Name
	d.Edit("Remove "+name, func(r *rig.Rig) {
		r.Mixes = slices.Delete(r.Mixes, index, index+1)
		r.Forget(rig.RefersToClip, name)
	})
}

// Strips says when each strip plays, if a sequence is on show.
func (d *Document) Strips() []solver.StripTime { return d.shown.run.Motion().Strips() }
