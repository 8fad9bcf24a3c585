package ui

import (
	"cmp"
	"slices"

	"sinew/app"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

// keyIndex is the keys that the rig adds to the chosen clip. It is kept between frames, since
// there may be thousands of channels, or a key on each frame of a long clip.
type keyIndex struct {
	source   keySource
	channels []app.Channel
	keys     map[app.Channel][]app.Key
	// times are those of any key, in order.
	times []float64
	// jumping are the channels that do not end as they start, in a clip that loops.
	jumping []app.Channel
}

// keySource is all that a keyIndex depends on.
type keySource struct {
	doc    *app.Document
	rig    *rig.Rig
	clip   string
	timing anim.Timing
}

// keyed returns the chosen clip's keys, which must not be changed.
func (w *window) keyed() *keyIndex {
	source := keySource{doc: w.doc, rig: w.doc.Rig(), timing: w.doc.Run().Motion().Timing()}
	if w.animated() {
		source.clip = w.doc.Clips()[w.doc.Clip()].Label
	}
	if w.keyIndex != nil && w.keyIndex.source == source {
		return w.keyIndex
	}
	k := &keyIndex{source: source, channels: w.doc.KeyedChannels(), keys: map[app.Channel][]app.Key{}}
	for _, c := range k.channels {
		k.keys[c] = w.doc.Keys(c)
		for _, key := range k.keys[c] {
			k.times = append(k.times, key.Time)
		}
		if len(k.keys[c]) > 1 && w.doc.JumpsAtLoop(c) {
			k.jumping = append(k.jumping, c)
		}
	}
	slices.Sort(k.times)
	k.times, w.keyIndex = slices.Compact(k.times), k
	return k
}

func (k *keyIndex) has(c app.Channel) bool { return len(k.keys[c]) > 0 }

func (k *keyIndex) find(id app.KeyID) (key app.Key, found bool) {
	keys := k.keys[id.Channel]
	i, found := slices.BinarySearchFunc(keys, id.Time, func(key app.Key, time float64) int { return cmp.Compare(key.Time, time) })
	if found {
		key = keys[i]
	}
	return key, found
}

func (k *keyIndex) all() (ids []app.KeyID) {
	for _, c := range k.channels {
		for _, key := range k.keys[c] {
			ids = append(ids, app.KeyID{Channel: c, Time: key.Time})
		}
	}
	return ids
}
