package retarget

import (
	"slices"

	"sinew/solver/anim"
	"sinew/solver/retarget/figure"
)

// A source's pose has two more joints for each limb, after those of its nodes: the line from the limb's
// top to its tip, for a target of one bone, and its hand or foot, whether or not it has one.
const (
	spanOfLimb = iota
	endOfLimb
	extrasPerLimb
)

func (m *Map) extra(place, which int) int {
	return len(m.Source.Skeleton.Nodes) + extrasPerLimb*place + which
}

// blend links a bone, unless it is missing or is linked already.
func (m *Map) blend(target, from, to int, share float64) {
	if target != None && from != None && !m.linked[target] {
		m.links, m.linked[target] = append(m.links, link{target, from, to, share}), true
	}
}

func (m *Map) link(target, source int) { m.blend(target, source, source, 0) }

func (m *Map) linkPairs(pairs []Pair) {
	for _, pair := range pairs {
		m.link(pair.Target, pair.Source)
		m.linked[pair.Target] = true
	}
}

func (m *Map) linkTrunk() {
	s, t := m.Source, m.Target
	// Rigify swings the pelvis below the bone that carries both halves of the body.
	pelvis := figure.CommonAncestor(s.Skeleton, []int{s.Limbs[0].Upper, s.Limbs[1].Upper})
	if pelvis == None || !s.Skeleton.Below(pelvis, s.Hips) || slices.Contains(s.Spine, pelvis) {
		pelvis = s.Hips
	}
	m.link(t.Hips, pelvis)
	m.linkChain(slices.Concat([]int{t.Hips}, t.Spine), slices.Concat([]int{pelvis}, s.Spine))
	if t.Head != None && s.Head != None {
		m.linkChain(fromChest(t), fromChest(s))
	}
	if len(s.Tail) > 0 && len(t.Tail) > 0 {
		m.linkChain(slices.Concat([]int{t.Hips}, t.Tail), slices.Concat([]int{pelvis}, s.Tail))
	}
}

func fromChest(f *figure.Figure) []int { return f.Trunk()[len(f.Spine):] }

// linkChain spreads the bend of one chain over another. Their ends turn alike, and each bone between as
// the source does at the same share of its length.
func (m *Map) linkChain(targets, sources []int) {
	if len(sources) == 0 {
		return
	}
	along, among := shares(m.Target, targets), shares(m.Source, sources)
	for i, target := range targets {
		switch {
		case len(targets) == len(sources):
			m.link(target, sources[i])
		case len(sources) == 1:
			m.link(target, sources[0])
		default:
			next, _ := slices.BinarySearch(among, along[i])
			next = min(max(next, 1), len(sources)-1)
			share := (along[i] - among[next-1]) / (among[next] - among[next-1])
			m.blend(target, sources[next-1], sources[next], share)
		}
	}
}

// shares returns how far along a chain each bone starts, rising from 0 to 1. A lone bone is half way.
func shares(f *figure.Figure, chain []int) []float64 {
	along := make([]float64, len(chain))
	if len(chain) == 1 {
		return []float64{0.5}
	}
	for i := 1; i < len(chain); i++ {
		step := f.StanceAt(chain[i]).Dist(f.StanceAt(chain[i-1]))
		along[i] = along[i-1] + min(max(step, 0.01*f.LegLength), 0.5*f.LegLength)
	}
	for i := range along {
		along[i] /= along[len(along)-1]
	}
	return along
}

func (m *Map) linkLimb(place int) {
	s, t := &m.Source.Limbs[place], &m.Target.Limbs[place]
	if !s.Exists() || !t.Exists() {
		return
	}
	m.link(t.Girdle, s.Girdle)
	if len(t.Segments) == 1 {
		m.link(t.Upper, m.extra(place, spanOfLimb))
	}
	m.linkChain(t.Segments, s.Segments)
	m.link(t.End, s.End)
	m.link(t.End, m.extra(place, endOfLimb))
	m.link(t.Toes, s.Toes)
	m.link(t.Toes, s.End)
	m.link(t.Toes, m.extra(place, endOfLimb))
	for finger, bones := range t.Fingers {
		m.linkChain(bones, nearestFinger(s, finger))
	}
	m.listTwists(t)
}

// nearestFinger returns a finger of a hand, or else its neighbour. Nothing stands in for a thumb.
func nearestFinger(l *figure.Limb, finger int) []int {
	for _, step := range []int{0, -1, 1, -2, 2, -3, 3} {
		other := finger + step
		fits := step == 0 || finger != figure.Thumb && other > figure.Thumb && other <= figure.Little
		if fits && len(l.Fingers[other]) > 0 {
			return l.Fingers[other]
		}
	}
	return nil
}

// linkNamesakes links what is left, such as a jaw or ears, where names and places agree and the source moves it.
func (m *Map) linkNamesakes() {
	s, t := m.Source, m.Target
	moved, used := make([]bool, len(m.named)), make([]bool, len(m.named))
	for _, clip := range s.Clips {
		for _, track := range clip.Tracks {
			moved[track.Node] = moved[track.Node] || track.Path == anim.Rotation
		}
	}
	for _, l := range m.links {
		for _, node := range []int{l.from, l.to} {
			if node < len(used) {
				used[node] = true
			}
		}
	}
	for _, node := range s.Order {
		target := m.named[node]
		if target == None || used[node] || !moved[node] || !t.Skeleton.Nodes[target].Joint || m.carriesLinked(target) {
			continue
		}
		if t.Carrier[target] != None && s.Carrier[node] != None && m.Follows(t.Carrier[target]) == s.Carrier[node] {
			m.link(target, node)
		}
	}
}

func (m *Map) carriesLinked(bone int) bool {
	return slices.ContainsFunc(m.links, func(l link) bool { return m.Target.Carries(bone, l.target) })
}
