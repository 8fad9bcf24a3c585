package reparent

import (
	"slices"

	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
)

// mostHalvings is how often the time between two keys may be halved.
const mostHalvings = 3

// Convert returns a clip of the source as it plays on the layout, with new tracks keyed at some times.
func (l *Layout) Convert(clip *anim.Clip, times []float32) *anim.Clip {
	var tracks []anim.Track
	for _, i := range l.Refitted() {
		for _, path := range [...]anim.Path{anim.Translation, anim.Rotation, anim.Scale} {
			tracks = append(tracks, anim.Track{Node: i, Path: path, Times: times})
		}
	}
	if tracks == nil {
		return clip
	}
	at := l.newPoser()
	for _, time := range times {
		at.fitClip(clip, time)
		for i := range tracks {
			tracks[i].Append(at.local[tracks[i].Node].Get(tracks[i].Path))
		}
	}
	for i := range tracks {
		if clipedit.HasJumps(&tracks[i]) {
			tracks[i] = clipedit.LinearToStep(&tracks[i], clipedit.Noise/100)
		}
	}
	return clipedit.Overlay(clip, tracks...)
}

// KeyTimes returns when a motion needs keys in the layout: on its frames, its own keys and both sides of its jumps.
// A bone that is blended in another parent's space takes another path, so more go wherever that strays by some slack.
func (l *Layout) KeyTimes(m Motion, slack float64) []float32 {
	if len(l.Refitted()) == 0 {
		return m.Frames
	}
	knots := clipedit.Knots(m.Frames, l.sourceTracks(m.Clip))
	r := refinement{poser: l.newPoser(), clip: m.Clip, slack: slack, times: []float32{knots[0]}}
	from := r.keyAt(knots[0])
	for _, time := range knots[1:] {
		to := r.keyAt(time)
		r.fill(from, to, 0)
		from = to
	}
	return r.times
}

// sourceTracks lists the tracks that the refitted nodes' transforms depend on, with holds as straight keys.
func (l *Layout) sourceTracks(clip *anim.Clip) (tracks []*anim.Track) {
	matters := make([]bool, len(l.parents))
	for _, i := range l.Refitted() {
		for _, start := range [...]int{i, l.nodes[i].parent} {
			if start < 0 {
				continue
			}
			for above := l.nodes[start].follows; above >= 0; above = l.source.Nodes[above].Parent {
				matters[above] = true
			}
		}
	}
	for _, track := range clip.Tracks {
		if !matters[track.Node] || track.Path == anim.Weights || !clipedit.IsAnimated(&track) {
			continue
		}
		if track.Interpolation == anim.Step {
			track = clipedit.StepToLinear(&track)
		}
		tracks = append(tracks, &track)
	}
	return tracks
}

// refinement gathers key times.
type refinement struct {
	*poser
	clip  *anim.Clip
	slack float64
	times []float32
}

type key struct {
	time  float32
	local []anim.Transform
}

func (r *refinement) keyAt(time float32) key {
	r.fitClip(r.clip, time)
	return key{time, slices.Clone(r.local)}
}

// fill appends the times after one key, up to and including another.
func (r *refinement) fill(from, to key, halvings int) {
	if halvings < mostHalvings && !clipedit.IsInstant(from.time, to.time) {
		middle := r.keyAt((from.time + to.time) / 2)
		if r.blendStrays(from, to) {
			r.fill(from, middle, halvings+1)
			r.fill(middle, to, halvings+1)
			return
		}
	}
	r.times = append(r.times, to.time)
}

// blendStrays reports whether blending two keys loses more than the slack against the pose that was fitted last.
func (r *refinement) blendStrays(from, to key) bool {
	for i, skin := range r.skin {
		r.want[i] = r.world[skin]
	}
	for _, i := range r.order {
		if r.nodes[i].refitted {
			r.local[i] = from.local[i].Lerp(to.local[i], 0.5)
		}
		r.place(i)
	}
	return slices.ContainsFunc(r.order, func(i int) bool { return i < len(r.want) && r.gap(i) > r.slack })
}
