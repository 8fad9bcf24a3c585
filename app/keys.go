package app

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"sinew/solver"
	"sinew/solver/rig"
)

// ChannelKind is what a [Channel] keys.
type ChannelKind uint8

// The kinds of channel.
const (
	NodeChannel ChannelKind = iota
	PropertyChannel
	InfluenceChannel
)

// Channel is something that can be keyed over a clip.
type Channel struct {
	Kind ChannelKind
	// Name is the node's label, or the property's name.
	Name string
	// Stack and Constraint are the place of an influence's constraint.
	Stack, Constraint int
}

// Key is a key of any channel. A node's has an offset, and the others have a value.
type Key struct {
	rig.PoseKey
	Value float64
}

// Keys is the keys and settings that the rig has for the chosen clip.
type Keys struct {
	// Auto makes posing key the current frame at once.
	Auto bool

	doc   *Document
	loose loosePose
	index *KeyIndex
}

// clipKeys reads and writes the keys that a rig has for one clip.
type clipKeys struct {
	program *solver.Program // resolves names
	rig     *rig.Rig
	clip    string // its label, or "" if the model has no clips
}

func (ks *Keys) in(r *rig.Rig) clipKeys {
	k := clipKeys{program: ks.doc.program, rig: r}
	if len(ks.doc.Playback.Clips()) > 0 {
		k.clip = ks.doc.Playback.ClipLabel()
	}
	return k
}

func (k clipKeys) isClip(name string) bool { return k.program.MeansMotion(name, k.clip) }

func (k clipKeys) nodeLabel(name string) string {
	if !strings.HasPrefix(name, "#") { // only a number can stand for another label, and this runs for every track
		return name
	}
	if node, found := k.program.Skeleton().Lookup(name); found {
		return k.program.Skeleton().Label(node)
	}
	return name
}

func (k clipKeys) isInfluence(c rig.ClipInfluence) bool { return k.isClip(c.Clip) }

// constraint returns an influence's constraint, or nil if it has gone.
func (k clipKeys) constraint(c Channel) *rig.Common {
	if c.Stack >= len(k.rig.Stacks) || c.Constraint >= len(k.rig.Stacks[c.Stack].Constraints) {
		return nil
	}
	return k.rig.Stacks[c.Stack].Constraints[c.Constraint].Base()
}

// firstOf returns the first element that matches, or the zero value.
func firstOf[T any](list []T, matches func(T) bool) (element T) {
	if i := slices.IndexFunc(list, matches); i >= 0 {
		element = list[i]
	}
	return element
}

// upsert changes the first element that matches, or else a blank one. An element that ends up
// saying no more than the blank is left out.
func upsert[T any](list []T, matches func(T) bool, blank T, change func(*T) (keep bool)) []T {
	i := slices.IndexFunc(list, matches)
	if i < 0 {
		i, list = len(list), append(list, blank)
	}
	if !change(&list[i]) {
		list = slices.Delete(list, i, i+1)
	}
	return list
}

func (k clipKeys) read(c Channel) (keys []Key) {
	var values []rig.ValueKey
	switch settings := k.settings(); c.Kind {
	case NodeChannel:
		for _, key := range firstOf(settings.Tracks,
			func(t rig.NodeTrack) bool { return k.nodeLabel(t.Node) == c.Name }).Keys {
			keys = append(keys, Key{PoseKey: key})
		}
	case PropertyChannel:
		values = firstOf(settings.Properties, func(t rig.PropertyTrack) bool { return t.Property == c.Name }).Keys
	case InfluenceChannel:
		if base := k.constraint(c); base != nil {
			values = firstOf(base.Clips, k.isInfluence).Keys
		}
	}
	for _, key := range values {
		keys = append(keys, Key{rig.PoseKey{Key: key.Key}, key.Value})
	}
	return keys
}

func split(keys []Key) (poses []rig.PoseKey, values []rig.ValueKey) {
	for _, key := range keys {
		poses, values = append(poses, key.PoseKey), append(values, rig.ValueKey{Key: key.Key, Value: key.Value})
	}
	return poses, values
}

// write replaces a channel's keys, which are in order. What is left empty is taken out of the rig.
func (k clipKeys) write(c Channel, keys []Key) {
	poses, values := split(keys)
	if c.Kind == InfluenceChannel {
		k.editInfluence(c, func(own *rig.ClipInfluence) { own.Keys = values })
		return
	}
	k.editSettings(func(s *rig.ClipSettings) {
		if c.Kind == NodeChannel {
			s.Tracks = upsert(s.Tracks, func(t rig.NodeTrack) bool { return k.nodeLabel(t.Node) == c.Name },
				rig.NodeTrack{Node: c.Name},
				func(t *rig.NodeTrack) bool { t.Keys = poses; return len(keys) > 0 })
		} else {
			s.Properties = upsert(s.Properties, func(t rig.PropertyTrack) bool { return t.Property == c.Name },
				rig.PropertyTrack{Property: c.Name},
				func(t *rig.PropertyTrack) bool { t.Keys = values; return len(keys) > 0 })
		}
	})
}

func (k clipKeys) editInfluence(c Channel, change func(*rig.ClipInfluence)) {
	if base := k.constraint(c); base != nil {
		base.Clips = upsert(base.Clips, k.isInfluence,
			rig.ClipInfluence{Clip: k.clip}, func(own *rig.ClipInfluence) bool {
				change(own)
				return own.Influence != nil || len(own.Keys) > 0
			})
	}
}

// at returns a key that holds what a channel does at a time already.
func (k clipKeys) at(c Channel, time float64) Key {
	keys := k.read(c)
	key := Key{PoseKey: rig.Default[rig.PoseKey]()}
	for _, earlier := range keys {
		if sameTime(earlier.Time, time) {
			return earlier
		} else if earlier.Time < time {
			key.Ease = earlier.Ease
		}
	}
	key.Time = time
	switch _, values := split(keys); {
	case len(keys) == 0 && c.Kind == PropertyChannel:
		key.Value = firstOf(k.rig.Properties, func(p rig.Property) bool { return p.Name == c.Name }).Value
	case len(keys) == 0 && c.Kind == InfluenceChannel:
		key.Value = 1
	case len(keys) == 0:
	case c.Kind != NodeChannel:
		key.Value = tidy(rig.ValueAt(values, time))
	default:
		key.Translation = vectorAt(keys, time, func(k *Key) *vec3 { return &k.Translation })
		key.Rotation = vectorAt(keys, time, func(k *Key) *vec3 { return &k.Rotation })
		key.Scale = vectorAt(keys, time, func(k *Key) *vec3 { return &k.Scale })
	}
	return key
}

// vectorAt evaluates part of an offset number by number, so that angles keep their whole turns.
func vectorAt(keys []Key, time float64, part func(*Key) *vec3) vec3 {
	axis := func(i int) float64 {
		values := make([]rig.ValueKey, len(keys))
		for j := range keys {
			values[j] = rig.ValueKey{Key: keys[j].Key, Value: part(&keys[j]).Array()[i]}
		}
		return tidy(rig.ValueAt(values, time))
	}
	return vec3{X: axis(0), Y: axis(1), Z: axis(2)}
}

// sameTime allows for times that were written by hand with few digits.
func sameTime(a, b float64) bool { return math.Abs(a-b) < 6e-4 }

// withKeys returns keys with others added, which replace any at their times.
func withKeys(keys []Key, added ...Key) []Key {
	keys = slices.Clone(keys)
	for _, key := range added {
		keys = append(slices.DeleteFunc(keys, func(old Key) bool { return sameTime(old.Time, key.Time) }), key)
	}
	slices.SortFunc(keys, func(a, b Key) int { return cmp.Compare(a.Time, b.Time) })
	return keys
}

// Of returns a channel's keys in the chosen clip, in order of time.
func (ks *Keys) Of(c Channel) []Key { return ks.in(ks.doc.Rig()).read(c) }

// Now returns the key that a channel has on the current frame, or else what it would get there.
func (ks *Keys) Now(c Channel) (key Key, exists bool) {
	key = ks.in(ks.doc.Rig()).at(c, ks.doc.Playback.FrameTime(ks.doc.Playback.Frame()))
	return key, slices.Contains(ks.Of(c), key)
}

// Channels lists what has keys in the chosen clip.
func (ks *Keys) Channels() (channels []Channel) {
	k := ks.in(ks.doc.Rig())
	settings := k.settings()
	for _, track := range settings.Tracks {
		channels = append(channels, Channel{Name: k.nodeLabel(track.Node)})
	}
	for _, track := range settings.Properties {
		channels = append(channels, Channel{Kind: PropertyChannel, Name: track.Property})
	}
	for s, stack := range k.rig.Stacks {
		for c := range stack.Constraints {
			channels = append(channels, Channel{Kind: InfluenceChannel, Stack: s, Constraint: c})
		}
	}
	return slices.DeleteFunc(channels, func(c Channel) bool { return len(k.read(c)) == 0 })
}

// ClipInfluence returns the influence that a constraint of a rig has on the chosen clip instead of
// its usual one, or nil. The rig is the document's, or a copy that is being edited.
func (ks *Keys) ClipInfluence(r *rig.Rig, c Channel) *rig.Number {
	k := ks.in(r)
	if base := k.constraint(c); base != nil {
		return firstOf(base.Clips, k.isInfluence).Influence
	}
	return nil
}

// OverrideInfluence gives a constraint an influence of its own on the chosen clip, which starts as
// a copy of its usual one; or takes that away.
func (ks *Keys) OverrideInfluence(c Channel, own bool) {
	ks.doc.Edit("Override influence", func(r *rig.Rig) {
		k := ks.in(r)
		k.editInfluence(c, func(entry *rig.ClipInfluence) {
			entry.Influence = nil
			if own {
				entry.Influence = new(rig.Copy(k.constraint(c).Influence))
			}
		})
	})
}

// Settings returns the chosen clip's settings and keys, which must not be changed.
// There must be a clip.
func (ks *Keys) Settings() rig.ClipSettings { return ks.in(ks.doc.Rig()).settings() }

// EditSettings is [Document.Edit] for the chosen clip's settings. Settings that say nothing are left out of the rig.
func (ks *Keys) EditSettings(name string, change func(*rig.ClipSettings)) {
	ks.doc.Edit(name, func(r *rig.Rig) { ks.in(r).editSettings(change) })
}

func (k clipKeys) settings() rig.ClipSettings {
	return *k.program.SettingsFor(&rig.Rig{Clips: slices.Clip(k.rig.Clips)}, k.clip) // adding to a copy
}

func (k clipKeys) editSettings(change func(*rig.ClipSettings)) {
	settings := k.program.SettingsFor(k.rig, k.clip)
	change(settings)
	if blank := rig.NewClipSettings(settings.Clip); rig.Same(*settings, blank) {
		k.rig.Clips = slices.DeleteFunc(k.rig.Clips, func(s rig.ClipSettings) bool { return s.Clip == blank.Clip })
	}
}

// EditSettingsIn changes the settings that a copy of the rig has for any clip, by its label.
func (ks *Keys) EditSettingsIn(r *rig.Rig, clip string, change func(*rig.ClipSettings)) {
	k := ks.in(r)
	k.clip = clip
	k.editSettings(change)
}
