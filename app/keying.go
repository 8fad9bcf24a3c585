package app

import (
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/rig"
)

type vec3 = anim.Vec3

// tidy rounds a key's number to six figures, and noise to zero.
func tidy(value float64) float64 {
	if math.Abs(value) < 1e-10 {
		return 0
	}
	return rig.Round(value, rig.Decimals(6, value))
}

func tidyVector(v vec3) vec3 { return vec3{X: tidy(v.X), Y: tidy(v.Y), Z: tidy(v.Z)} }

// KeyID names one key of the chosen clip.
type KeyID struct {
	Channel Channel
	Time    float64
}

// KeySet returns keys in a form that is quick to search, since a clip may have thousands.
func KeySet(ids []KeyID) map[KeyID]bool {
	set := make(map[KeyID]bool, len(ids))
	for _, id := range ids {
		set[id] = true
	}
	return set
}

// edit changes the keys of some channels in the chosen clip, as one step.
func (ks *Keys) edit(name string, channels []Channel, change func(k clipKeys, c Channel) []Key) {
	if len(ks.doc.Playback.Clips()) == 0 {
		return
	}
	ks.doc.Edit(name, func(r *rig.Rig) {
		k := ks.in(r)
		for _, c := range channels {
			k.write(c, change(k, c))
		}
	})
}

func channelsOf(ids []KeyID) (channels []Channel) {
	for _, id := range ids {
		if !slices.Contains(channels, id.Channel) {
			channels = append(channels, id.Channel)
		}
	}
	return channels
}

// Insert keys channels on a frame, with what they do there already. It keeps a loose pose.
func (ks *Keys) Insert(frame int, channels ...Channel) {
	ks.keepLoosePose()
	ks.edit("Insert key", channels, func(k clipKeys, c Channel) []Key {
		return withKeys(k.read(c), k.at(c, ks.doc.Playback.FrameTime(frame)))
	})
}

// Reset keys nodes on the current frame with no offset.
func (ks *Keys) Reset(channels ...Channel) {
	ks.keepLoosePose()
	ks.edit("Reset pose", channels, func(k clipKeys, c Channel) []Key {
		key := Key{PoseKey: rig.Default[rig.PoseKey]()}
		key.Key = k.at(c, ks.doc.Playback.FrameTime(ks.doc.Playback.Frame())).Key
		return withKeys(k.read(c), key)
	})
}

// Clear removes every key that channels have in the chosen clip.
func (ks *Keys) Clear(channels ...Channel) {
	ks.edit("Clear keys", channels, func(clipKeys, Channel) []Key { return nil })
}

// Delete removes some keys.
func (ks *Keys) Delete(ids ...KeyID) {
	chosen := KeySet(ids)
	ks.edit("Delete keys", channelsOf(ids), func(k clipKeys, c Channel) []Key {
		return slices.DeleteFunc(k.read(c), func(key Key) bool { return chosen[KeyID{c, key.Time}] })
	})
}

// Change changes the eases or values of some keys, but not their times.
func (ks *Keys) Change(name string, ids []KeyID, change func(*Key)) {
	chosen := KeySet(ids)
	ks.edit(name, channelsOf(ids), func(k clipKeys, c Channel) []Key {
		keys := k.read(c)
		for i := range keys {
			if chosen[KeyID{c, keys[i].Time}] {
				change(&keys[i])
			}
		}
		return keys
	})
}

// JumpsAtLoop reports whether the chosen clip loops, and a channel does not end as it starts.
func (ks *Keys) JumpsAtLoop(c Channel) bool {
	if ks.doc.Preview.shown.timing.Loop == anim.OneShot {
		return false
	}
	k := ks.in(ks.doc.Rig())
	// A stored key may have more digits than one that is worked out.
	numbers := func(frame int) []float64 {
		key := k.at(c, ks.doc.Playback.FrameTime(frame))
		all := []float64{tidy(key.Value)}
		for _, v := range []vec3{key.Translation, key.Rotation, key.Scale} {
			all = append(all, tidy(v.X), tidy(v.Y), tidy(v.Z))
		}
		return all
	}
	return !slices.Equal(numbers(0), numbers(ks.doc.Playback.LastFrame()))
}

// CloseLoop keys the first and the last frame of channels alike, as they are on the first.
func (ks *Keys) CloseLoop(channels ...Channel) {
	ks.edit("Close the loop", channels, func(k clipKeys, c Channel) []Key {
		first := k.at(c, ks.doc.Playback.FrameTime(0))
		last := first
		last.Time = ks.doc.Playback.FrameTime(ks.doc.Playback.LastFrame())
		return withKeys(k.read(c), first, last)
	})
}

// KeyShift is a move of some keys in time. Keys that it passes over are not lost.
type KeyShift struct {
	doc    *Document
	ids    []KeyID
	before clipKeys
}

// Shift readies some keys to be moved.
func (ks *Keys) Shift(ids []KeyID) *KeyShift {
	return &KeyShift{ks.doc, slices.Clone(ids), ks.in(ks.doc.Rig())}
}

// By puts the keys, or copies of them, some frames from where they began, on whole frames and no
// further than the clip's ends. They replace the keys that they land on. It returns where they are.
func (s *KeyShift) By(frames int, copied bool) (moved []KeyID) {
	d, name := s.doc, "Move keys"
	if copied {
		name = "Duplicate keys"
	}
	frameOf := func(time float64) int { return int(math.Round(d.Playback.FrameAt(time))) }
	for _, id := range s.ids {
		frames = min(max(frames, min(-frameOf(id.Time), 0)), max(d.Playback.LastFrame()-frameOf(id.Time), 0))
	}
	set := KeySet(s.ids)
	d.Keys.edit(name, channelsOf(s.ids), func(_ clipKeys, c Channel) []Key {
		var staying, going []Key
		for _, key := range s.before.read(c) {
			chosen := set[KeyID{c, key.Time}]
			if !chosen || copied {
				staying = append(staying, key)
			}
			if chosen && frames != 0 {
				key.Time = d.Playback.FrameTime(frameOf(key.Time) + frames)
			}
			if chosen {
				going, moved = append(going, key), append(moved, KeyID{c, key.Time})
			}
		}
		return withKeys(staying, going...)
	})
	return moved
}
