package livesprings

import "sinew/solver/anim"

// keyer gathers keys into tracks. Its zero value has none.
type keyer struct {
	tracks []anim.Track
	index  map[anim.Property]int
}

func (k *keyer) key(node int, path anim.Path, time float64, value anim.Value) {
	property := anim.Property{Node: node, Path: path}
	if _, known := k.index[property]; !known {
		if k.index == nil {
			k.index = map[anim.Property]int{}
		}
		k.index[property], k.tracks = len(k.tracks), append(k.tracks, anim.Track{Node: node, Path: path})
	}
	track := &k.tracks[k.index[property]]
	track.Times = append(track.Times, float32(time))
	track.Append(value)
}
