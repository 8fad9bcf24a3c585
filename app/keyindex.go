package app

import (
	"cmp"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/rig"
)

// KeyIndex is the keys that the rig adds to the chosen clip. It is kept between frames, since
// there may be thousands of channels, or a key on each frame of a long clip.
type KeyIndex struct {
	source   keySource
	Channels []Channel
	Keys     map[Channel][]Key
	// Times are those of any key, in order.
	Times []float64
	// Jumping are the channels that do not end as they start, in a clip that loops.
	Jumping []Channel
}

// keySource is all that a KeyIndex depends on.
type keySource struct {
	rig    *rig.Rig
	clip   string
	timing anim.Timing
}

// Index returns the chosen clip's keys, which must not be changed.
func (ks *Keys) Index() *KeyIndex {
	source := keySource{rig: ks.doc.Rig(), timing: ks.doc.Preview.Run().Motion().Timing()}
	if len(ks.doc.Playback.Clips()) > 0 {
		source.clip = ks.doc.Playback.Clips()[ks.doc.Playback.Clip()].Label
	}
	if ks.index != nil && ks.index.source == source {
		return ks.index
	}
	k := &KeyIndex{source: source, Channels: ks.Channels(), Keys: map[Channel][]Key{}}
	for _, c := range k.Channels {
		k.Keys[c] = ks.Of(c)
		for _, key := range k.Keys[c] {
			k.Times = append(k.Times, key.Time)
		}
		if len(k.Keys[c]) > 1 && ks.JumpsAtLoop(c) {
			k.Jumping = append(k.Jumping, c)
		}
	}
	slices.Sort(k.Times)
	k.Times, ks.index = slices.Compact(k.Times), k
	return k
}

// Has reports whether a channel has keys.
func (k *KeyIndex) Has(c Channel) bool { return len(k.Keys[c]) > 0 }

// Find returns a key, if it is there.
func (k *KeyIndex) Find(id KeyID) (key Key, found bool) {
	keys := k.Keys[id.Channel]
	i, found := slices.BinarySearchFunc(keys, id.Time,
		func(key Key, time float64) int { return cmp.Compare(key.Time, time) })
	if found {
		key = keys[i]
	}
	return key, found
}

// All lists every key.
func (k *KeyIndex) All() (ids []KeyID) {
	for _, c := range k.Channels {
		for _, key := range k.Keys[c] {
			ids = append(ids, KeyID{Channel: c, Time: key.Time})
		}
	}
	return ids
}

// InfluenceOf is the channel of a constraint's influence.
func InfluenceOf(stack, constraint int) Channel {
	return Channel{Kind: InfluenceChannel, Stack: stack, Constraint: constraint}
}
