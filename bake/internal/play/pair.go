package play

import (
	"slices"

	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
)

// Pair is two motions of one skeleton: the one that was got, and the one that is wanted. It is read-only.
type Pair struct {
	Skeleton  *anim.Skeleton
	got, want side
	// differs marks, for each node, the properties that the two play differently.
	differs [][anim.Weights + 1]bool
	// Changed marks the nodes that have any, and Tracks lists the tracks of those properties.
	Changed []bool
	Tracks  []*anim.Track
}

// side is a motion's tracks.
type side struct {
	// A property has a layer only if one is added to its own track, by the rule.
	own, layer anim.TrackIndex
	rule       clipedit.AdditiveRule
}

func newSide(m Motion) side {
	if m.Base == nil {
		return side{own: m.Clip.ByProperty()}
	}
	return side{own: m.Base.ByProperty(), layer: m.Clip.ByProperty(), rule: m.Rule}
}

// tracks returns a property's own track and its layer. Either may be nil.
func (s *side) tracks(node int, path anim.Path) (own, layer *anim.Track) {
	property := anim.Property{Node: node, Path: path}
	return s.own.Find(property), s.layer.Find(property)
}

// Pair compares two motions as the player's engine holds them.
func (p Player) Pair(s *anim.Skeleton, got, want Motion) *Pair {
	pair := &Pair{
		Skeleton: s, got: newSide(got), want: newSide(want),
		differs: make([][anim.Weights + 1]bool, len(s.Nodes)), Changed: make([]bool, len(s.Nodes)),
	}
	for node := range s.Nodes {
		for path := range anim.Weights + 1 {
			a, c := pair.got.tracks(node, path)
			b, d := pair.want.tracks(node, path)
			if !alike(a, b) || !alike(c, d) {
				pair.differs[node][path], pair.Changed[node] = true, true
				pair.Tracks = append(pair.Tracks, a, b, c, d)
			}
		}
	}
	pair.Tracks = slices.DeleteFunc(pair.Tracks, func(t *anim.Track) bool { return t == nil })
	if p.Rate > 0 {
		pair.got, pair.want = newSide(p.importedMotion(got, nil)), newSide(p.importedMotion(want, nil))
	}
	return pair
}

func alike(a, b *anim.Track) bool { return a == b || a != nil && b != nil && clipedit.Equal(a, b) }

// Channel samples one property of a motion. It belongs to one goroutine.
type Channel struct {
	own, layer cursor
	layered    bool
	rule       clipedit.AdditiveRule
	path       anim.Path
	rest       anim.Value
}

func (s *side) channel(skeleton *anim.Skeleton, node int, path anim.Path) Channel {
	rest := skeleton.Nodes[node].Rest.Get(path)
	own, layer := s.tracks(node, path)
	return Channel{
		own: newCursor(own, rest), layer: newCursor(layer, rest), layered: layer != nil,
		rule: s.rule, path: path, rest: rest,
	}
}

// Got returns a property of the motion that was got.
func (p *Pair) Got(node int, path anim.Path) Channel { return p.got.channel(p.Skeleton, node, path) }

func (c *Channel) still() bool { return c.own.track == nil && c.layer.track == nil }

func (c *Channel) holds(first, last float64) bool {
	return c.own.holds(first, last) && c.layer.holds(first, last)
}

func (c *Channel) at(time float64, nlerp bool) anim.Value {
	if !c.layered {
		return c.own.at(time, nlerp)
	}
	return c.With(c.layer.at(time, nlerp), time, nlerp)
}

// With returns what the property would be, were the motion's clip at some value at a time.
func (c *Channel) With(keyed anim.Value, time float64, nlerp bool) anim.Value {
	if !c.layered {
		return keyed
	}
	var rest, base, layer anim.Transform
	rest.Set(c.path, c.rest)
	base.Set(c.path, c.own.at(time, nlerp))
	layer.Set(c.path, keyed)
	sum := c.rule.Add(rest, base, layer)
	return sum.Get(c.path)
}

// Weights samples a node's morph weights in both motions. No layer adds to them.
func (p *Pair) Weights(node int, time float64, got, want []float64) {
	sample := func(s *side, dst []float64) {
		if track, _ := s.tracks(node, anim.Weights); track != nil {
			track.WeightsAt(time, dst)
		} else {
			copy(dst, p.Skeleton.Nodes[node].Morphs)
		}
	}
	sample(&p.want, want)
	if p.differs[node][anim.Weights] {
		sample(&p.got, got)
	} else {
		copy(got, want)
	}
}
