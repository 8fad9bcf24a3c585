package iktools

import (
	"errors"
	"math"
	"slices"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

const angleDecimals, scaleDecimals = 3, 5

var errNoClip = errors.New("keys belong to a clip or a saved mix; choose one first")

// names reports whether two names mean the same node.
func (d *draft) names(a, b string) bool {
	first, known := d.base.Skeleton().Lookup(a)
	second, _ := d.base.Skeleton().Lookup(b)
	return a == b || known && first == second
}

// track returns a node's keys on a motion, which it adds if there are none.
func (d *draft) track(m *solver.Motion, node string) *rig.NodeTrack {
	settings := d.base.SettingsFor(d.rig, m.Label)
	at := slices.IndexFunc(settings.Tracks, func(t rig.NodeTrack) bool { return d.names(t.Node, node) })
	if at < 0 {
		at, settings.Tracks = len(settings.Tracks), append(settings.Tracks, rig.NodeTrack{Node: node})
	}
	return &settings.Tracks[at]
}

// unkey removes some nodes' keys from a motion.
func (d *draft) unkey(m *solver.Motion, nodes ...string) {
	settings := d.base.SettingsFor(d.rig, m.Label)
	settings.Tracks = slices.DeleteFunc(settings.Tracks, func(t rig.NodeTrack) bool {
		return slices.ContainsFunc(nodes, func(node string) bool { return d.names(t.Node, node) })
	})
}

// finish drops the tracks and settings that the edit left empty, and checks the result.
func (d *draft) finish() (*rig.Rig, error) {
	for i := range d.rig.Clips {
		d.rig.Clips[i].Tracks = slices.DeleteFunc(d.rig.Clips[i].Tracks, func(t rig.NodeTrack) bool {
			return len(t.Keys) == 0
		})
	}
	d.rig.Clips = slices.DeleteFunc(d.rig.Clips, func(s rig.ClipSettings) bool {
		return rig.Same(s, rig.NewClipSettings(s.Clip))
	})
	if _, err := d.compile(); err != nil {
		return nil, err
	}
	return d.rig, nil
}

func keyAt(time float64, ease string) rig.Key {
	return rig.Key{Time: rig.Round(time, rig.TimeDecimals), Ease: ease}
}

// offsetKey returns the key that takes a node from one local transform to another. Its angles
// are as near as they can be to near, and unit is the least distance that matters.
func offsetKey(key rig.Key, from, to anim.Transform, near anim.Vec3, unit float64) rig.PoseKey {
	divide := func(v anim.Vec3, otherwise float64) anim.Vec3 {
		quotient := v.Array()
		for axis, scale := range from.Scale.Array() {
			quotient[axis] /= scale
			if math.Abs(scale) < 1e-9 {
				quotient[axis] = otherwise
			}
		}
		return anim.VecOf(quotient)
	}
	back := from.Rotation.Inverse()
	return rig.PoseKey{
		Key: key,
		Translation: rig.RoundVector(divide(back.Rotate(to.Translation.Sub(from.Translation)), 0),
			rig.Decimals(1, unit)),
		Rotation: rig.RoundVector(rig.EulerDegrees(back.Mul(to.Rotation), near), angleDecimals),
		Scale:    rig.RoundVector(divide(to.Scale, 1), scaleDecimals),
	}
}

func samePose(a, b rig.PoseKey) bool {
	a.Key = b.Key
	return a == b
}

func doesNothing(key rig.PoseKey) bool { return samePose(key, rig.Default[rig.PoseKey]()) }

// thin drops the keys inside a hold, and all of a track that does nothing.
func thin(keys []rig.PoseKey) []rig.PoseKey {
	var kept []rig.PoseKey
	for i, key := range keys {
		if i == 0 || !samePose(key, keys[i-1]) || i+1 < len(keys) && !samePose(key, keys[i+1]) {
			kept = append(kept, key)
		}
	}
	if len(kept) == 1 && doesNothing(kept[0]) {
		return nil
	}
	return kept
}

// insert puts a key among others, in place of any at its time.
func insert[K any](keys []K, key K, timeOf func(K) float64) []K {
	const sameTime = 1e-4
	keys = slices.DeleteFunc(keys, func(k K) bool { return math.Abs(timeOf(k)-timeOf(key)) < sameTime })
	at := slices.IndexFunc(keys, func(k K) bool { return timeOf(k) > timeOf(key) })
	if at < 0 {
		at = len(keys)
	}
	return slices.Insert(keys, at, key)
}

func poseTime(k rig.PoseKey) float64   { return k.Time }
func valueTime(k rig.ValueKey) float64 { return k.Time }
