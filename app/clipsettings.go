package app

import (
	"slices"

	"sinew/solver/rig"
)

// ClipSettings returns the chosen clip's settings and keys, which must not be changed.
// There must be a clip.
func (d *Document) ClipSettings() rig.ClipSettings { return d.keysIn(d.Rig()).settings() }

// EditClip is [Document.Edit] for the chosen clip's settings. Settings that say nothing are left out of the rig.
func (d *Document) EditClip(name string, change func(*rig.ClipSettings)) {
	d.Edit(name, func(r *rig.Rig) { d.keysIn(r).editSettings(change) })
}

func (k clipKeys) isSettings(s rig.ClipSettings) bool { return k.isClip(s.Clip) }

func (k clipKeys) settings() rig.ClipSettings {
	if i := slices.IndexFunc(k.rig.Clips, k.isSettings); i >= 0 {
		return k.rig.Clips[i]
	}
	return rig.NewClipSettings(k.clip)
}

func (k clipKeys) editSettings(change func(*rig.ClipSettings)) {
	k.rig.Clips = upsert(k.rig.Clips, k.isSettings, rig.NewClipSettings(k.clip), func(s *rig.ClipSettings) bool {
		change(s)
		return !rig.Same(*s, rig.NewClipSettings(s.Clip))
	})
}
