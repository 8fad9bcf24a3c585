package edits

import (
	"slices"

	"sinew/app"
	"sinew/solver/rig"
)

// Mixable lists the clips that a mix may use: the model's, and the mixes above it.
func Mixable(d *app.Document, mix int) []string {
	later := d.Rig().Mixes[mix:]
	return slices.DeleteFunc(d.Drivable(), func(name string) bool {
		return slices.ContainsFunc(later, func(m rig.Mix) bool { return m.Name == name })
	})
}

// AddLayeredMix starts a mix of layers from what is playing, the preview's blend included, and plays it.
func AddLayeredMix(d *app.Document) {
	mix := rig.Default[rig.Mix]()
	mix.Name, mix.Layers = "Mix", []rig.Layer{rig.NewLayer(d.Playback.ClipLabel(), 1)}
	if other, weight := d.Playback.Blend(); other >= 0 {
		mix.Sync, mix.Layers = true, append(mix.Layers, rig.NewLayer(d.Playback.Clips()[other].Label, weight))
	}
	addMix(d, mix)
}

// AddBlendSpace starts a blend space from the model's idle and gaits, each at the speed of its own
// feet, or else from the chosen clip, and plays it.
func AddBlendSpace(d *app.Document) {
	mix := rig.Default[rig.Mix]()
	mix.Name, mix.BlendSpace.Clips = "Locomotion", d.Program().GuessBlendSpace()
	if len(mix.BlendSpace.Clips) == 0 {
		mix.BlendSpace.Clips = []rig.BlendPoint{{Clip: d.Playback.ClipLabel()}}
	}
	mix.BlendSpace.Speed = mix.BlendSpace.Clips[len(mix.BlendSpace.Clips)/2].Speed
	addMix(d, mix)
}

// AddSequence starts a sequence with the chosen clip, and plays it.
func AddSequence(d *app.Document) {
	mix := rig.Default[rig.Mix]()
	mix.Name, mix.Sync, mix.Sequence = "Sequence", true, []rig.Strip{rig.NewStrip(d.Playback.ClipLabel())}
	addMix(d, mix)
}

func addMix(d *app.Document, mix rig.Mix) {
	mix.Name = app.UnusedName(mix.Name, d.Names(rig.RefersToClip))
	d.Edit("Add "+mix.Name, func(r *rig.Rig) { r.Mixes = append(r.Mixes, mix) })
	d.Playback.Choose(mix.Name)
}

// RemoveMix removes a mix, with its settings and its place in other mixes. One that is left
// with no clips goes too.
func RemoveMix(d *app.Document, index int) {
	name := d.Rig().Mixes[index].Name
	d.Edit("Remove "+name, func(r *rig.Rig) {
		r.Mixes = slices.Delete(r.Mixes, index, index+1)
		r.Forget(rig.RefersToClip, name)
	})
}
