package bake

import (
	"cmp"
	"fmt"
	"slices"

	"sinew/assets"
	"sinew/assets/gltf"
	"sinew/assets/neutral"
	"sinew/bake/internal/play"
	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
)

// encode writes the files into memory, and decodes each clip from them again.
func (b *baking) encode() error {
	b.files, b.noEvents, b.leftOut = nil, nil, nil
	model := b.model
	if b.settings.NoMesh {
		var err error
		model, _, err = gltf.WithoutMeshes(model)
		if err != nil {
			return err
		}
	}
	clips := make([]assets.ExportClip, len(b.motions))
	for i, m := range b.motions {
		clips[i] = assets.ExportClip{Clip: b.markedClip(i), Properties: b.properties(model, m)}
		if m.motion.Clip >= 0 && !b.settings.Additive {
			clips[i].Source = model.Clips[m.motion.Clip]
		}
	}
	if !b.settings.Split || len(clips) == 0 {
		return b.encodeFile(model, "", clips, b.outputs)
	}
	taken := map[string]bool{}
	for i, m := range b.motions {
		suffix := "@" + unique(cmp.Or(plain(m.name), fmt.Sprintf("Clip%d", i)), taken)
		if err := b.encodeFile(model, suffix, clips[i:i+1], b.outputs[i:i+1]); err != nil {
			return err
		}
	}
	return nil
}

func (b *baking) encodeFile(model *assets.Model, suffix string, clips []assets.ExportClip, outputs []output) error {
	floats := slices.ContainsFunc(clips, func(c assets.ExportClip) bool {
		return slices.ContainsFunc(c.Clip.Tracks, needsFloats)
	})
	options := assets.EncodeOptions{Int16Rotations: b.packed() && !floats}
	if b.settings.Additive && b.profile.restClip {
		clips = append(slices.Clip(clips), assets.ExportClip{Clip: b.restClip(clips)})
	}
	if b.format == FBX {
		return b.encodeFBX(model, suffix, clips, outputs)
	}
	data, decoded, err := b.encodeWithSprings(model, clips, options)
	if err != nil {
		return fmt.Errorf("cannot export %s: %w", b.source.Path, err)
	}
	for i := range outputs {
		outputs[i].decoded, outputs[i].keys, outputs[i].bytes = decoded[i], decoded[i].Keys(), b.keyBytes(decoded[i])
	}
	b.files = append(b.files, File{Suffix: suffix, Data: data})
	return nil
}

// needsFloats reports whether 16 bits would change a rotation track, as when the tolerance is finer
// than they are. One with steep tangents is written as floats in any case.
func needsFloats(t anim.Track) bool {
	return t.Path == anim.Rotation && !play.Steep(&t) && slices.ContainsFunc(t.Values, func(v float32) bool {
		return neutral.SnapInt16(v) != v
	})
}

// restClipName returns the name of the reference pose for additive clips.
func (p *prepared) restClipName() string {
	taken := map[string]bool{}
	for _, m := range p.motions {
		unique(m.name, taken)
	}
	return unique("AdditiveRest", taken)
}

// restClip returns one frame of the rest pose, for every property that some clips key.
func (b *baking) restClip(clips []assets.ExportClip) *anim.Clip {
	rest := &anim.Clip{Name: b.restClipName()}
	for _, c := range clips {
		rest = clipedit.Overlay(rest, clipedit.MapTracks(c.Clip, func(t *anim.Track) anim.Track {
			return clipedit.RestTrack(b.model.Skeleton, t.Property(), 0)
		}).Tracks...)
	}
	return clipedit.Extend(b.model.Skeleton, rest, 0, 1.0/30)
}
