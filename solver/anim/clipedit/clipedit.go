// Package clipedit holds passes from one clip to another: on its tracks, its times, its loop
// and its additive form. Each is pure: it leaves its arguments as they were, and its
// result may share their slices. So the preview and the bake can run the same ones.
package clipedit

import (
	"slices"

	"sinew/solver/anim"
)

func clone(clip *anim.Clip) *anim.Clip {
	out := *clip
	out.Tracks = slices.Clone(clip.Tracks)
	return &out
}

// MapTracks returns a clip with every track changed.
func MapTracks(clip *anim.Clip, change func(t *anim.Track) anim.Track) *anim.Clip {
	out := clone(clip)
	for i := range clip.Tracks {
		out.Tracks[i] = change(&clip.Tracks[i])
	}
	return out
}

// Filter returns a clip with just the tracks that are wanted.
func Filter(clip *anim.Clip, wanted func(t *anim.Track) bool) *anim.Clip {
	out := *clip
	out.Tracks = nil
	for i := range clip.Tracks {
		if t := &clip.Tracks[i]; wanted(t) {
			out.Tracks = append(slices.Grow(out.Tracks, len(clip.Tracks)-i), *t)
		}
	}
	return &out
}

// Overlay returns a clip with some tracks in place of its own for the same properties, or after them.
func Overlay(clip *anim.Clip, tracks ...anim.Track) *anim.Clip {
	out := *clip
	out.Tracks = append(make([]anim.Track, 0, len(clip.Tracks)+len(tracks)), clip.Tracks...)
	own := clip.ByProperty()
	for _, t := range tracks {
		if i := own.Place(t.Property()); i >= 0 {
			out.Tracks[i] = t
		} else {
			out.Tracks = append(out.Tracks, t)
		}
	}
	return &out
}

// Renumber returns a clip for a model whose nodes have other numbers. The tracks of those at -1 are left out.
func Renumber(clip *anim.Clip, numbers []int) *anim.Clip {
	out := Filter(clip, func(t *anim.Track) bool { return numbers[t.Node] >= 0 })
	for i := range out.Tracks {
		out.Tracks[i].Node = numbers[out.Tracks[i].Node]
	}
	out.Baked = anim.RenumberBaked(clip.Baked, func(node int) int { return numbers[node] })
	return out
}

// RestTrack returns a track that holds a node's rest translation, rotation or scale from a time.
func RestTrack(s *anim.Skeleton, property anim.Property, time float32) anim.Track {
	t := anim.Track{Node: property.Node, Path: property.Path, Times: []float32{time}}
	t.Append(s.Nodes[t.Node].Rest.Get(t.Path))
	return t
}
