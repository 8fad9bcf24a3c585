package solver

import (
	"slices"
	"sync"

	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
	"sinew/solver/cleanup"
	"sinew/solver/rig"
)

// cleanedClip is one of the model's clips, under one loop mode and one list of repairs. Each part is worked out when it
// is first needed.
type cleanedClip struct {
	repairs []rig.Repair
	mended  func() (*anim.Clip, []cleanup.Change)
	// source plays the mended clip, and closed does with any gap in its loop closed.
	source, closed func() *anim.Playback
	faults         func() []cleanup.Fault
}

// clipVersions has a clip with no repairs, and with the lists of them that were last asked for.
type clipVersions struct {
	plain  *cleanedClip
	lock   sync.Mutex
	recent []*cleanedClip
}

// cleaner is lazy, and holds nothing of the library, which a clip's versions may outlive.
func (l *library) cleaner() func() cleanup.Character {
	skeleton, body := l.character.Skeleton, l.character.Body
	return func() cleanup.Character { return cleanup.Character{Skeleton: skeleton, Body: body()} }
}

func (l *library) newCleanedClip(mode anim.LoopMode, mended func() (*anim.Clip, []cleanup.Change)) *cleanedClip {
	c, s, cleaner := &cleanedClip{mended: sync.OnceValues(mended)}, l.character.Skeleton, l.cleaner()
	c.source = sync.OnceValue(func() *anim.Playback { return anim.NewPlayback(s, c.clip(), mode) })
	c.closed = sync.OnceValue(func() *anim.Playback { return clipedit.CloseLoop(s, c.source()) })
	c.faults = sync.OnceValue(func() []cleanup.Fault { return cleaner().Find(c.clip(), c.source()) })
	return c
}

func (c *cleanedClip) clip() *anim.Clip {
	clip, _ := c.mended()
	return clip
}

// cleaned returns the same value for the same repairs, so that what is cached for its playbacks outlives other edits.
func (l *library) cleaned(clip int, mode anim.LoopMode, repairs []rig.Repair) *cleanedClip {
	const kept = 8 // a drag makes one for each frame that it crosses
	v := &l.versions[clip][mode]
	if len(repairs) == 0 {
		return v.plain
	}
	v.lock.Lock()
	defer v.lock.Unlock()
	var found *cleanedClip
	if i := slices.IndexFunc(v.recent, func(c *cleanedClip) bool { return rig.Same(c.repairs, repairs) }); i >= 0 {
		found = v.recent[i]
		v.recent = slices.Delete(v.recent, i, i+1)
	} else {
		cleaner := l.cleaner()
		found = l.newCleanedClip(mode, func() (*anim.Clip, []cleanup.Change) {
			return cleaner().Apply(v.plain.clip(), v.plain.source(), repairs)
		})
		found.repairs = repairs
	}
	v.recent = append(v.recent, found)
	if len(v.recent) > kept {
		v.recent = slices.Delete(v.recent, 0, 1)
	}
	return found
}

// WithoutRepairs returns the program on the clips as their files have them, which is itself if it mends none.
func (p *Program) WithoutRepairs() (*Program, error) {
	if !slices.ContainsFunc(p.Rig().Clips, func(s rig.ClipSettings) bool { return len(s.Cleanup) > 0 }) {
		return p, nil
	}
	r := p.Rig().Clone()
	for i := range r.Clips {
		r.Clips[i].Cleanup = nil
	}
	return p.Recompile(r)
}

// Cleaned returns the model's clip with the rig's repairs made, or nil if the motion is not a clip.
func (m *Motion) Cleaned() *anim.Clip {
	if m.cleaned == nil {
		return nil
	}
	return m.cleaned.clip()
}

// RepairChanges says what each of the repairs in [Motion.Settings] changed.
func (m *Motion) RepairChanges() []cleanup.Change {
	if m.cleaned == nil {
		return nil
	}
	_, changes := m.cleaned.mended()
	return changes
}

// Faults lists what is still wrong in the keys of [Motion.Cleaned]. It must not be changed.
func (m *Motion) Faults() []cleanup.Fault {
	if m.cleaned == nil {
		return nil
	}
	return m.cleaned.faults()
}
