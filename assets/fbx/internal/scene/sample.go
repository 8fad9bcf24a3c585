package scene

import (
	"math"
	"slices"
	"sort"

	"sinew/solver/anim"
)

// sampler turns one take into a clip.
type sampler struct {
	*builder
	take     *take
	clip     *anim.Clip
	switches []anim.Track
	// scales has each source's scale through the take.
	scales []scaleHistory
	// used marks the properties that the clip plays.
	used map[target]bool
	// placements and numbers are buffers, used again for each node.
	placements []placement
	numbers    []float64
}

// scaleHistory has one value if it never changes, and otherwise one for each time.
type scaleHistory struct {
	times  []float64
	values []scales
}

func (h *scaleHistory) at(time float64) scales {
	next := sort.SearchFloat64s(h.times, time)
	if next == 0 || next == len(h.times) {
		return h.values[max(next-1, 0)]
	}
	a, b := h.values[next-1], h.values[next]
	share := (time - h.times[next-1]) / (h.times[next] - h.times[next-1])
	return scales{a.taken.Lerp(b.taken, share), a.total.Lerp(b.total, share)}
}

// sampleTake returns nil if the take has no curve for any node or blend shape. Switches show and hide nodes.
func (b *builder) sampleTake(t *take) (clip *anim.Clip, switches []anim.Track) {
	if !b.Spend(len(b.sources), sampleCost) {
		return nil, nil
	}
	s := &sampler{
		builder: b, take: t, clip: &anim.Clip{Name: t.name, StatedRate: b.FrameRate, Baked: b.bakedIn(t)},
		scales: make([]scaleHistory, len(b.sources)), used: map[target]bool{},
	}
	s.clip.FormerName = t.formerName
	s.clip.Events, s.clip.BakedEvents = anim.MovedEvents(b.eventsIn(t.events), t.start, 1), b.eventsIn(t.bakedEvents)
	for i := 0; i < len(b.sources) && b.Err() == nil; i++ {
		s.sampleNode(i)
		s.sampleMorphs(b.content(i))
		s.sampleVisibility(i)
	}
	s.warnOfUnplayed()
	for property := range s.used {
		if t.properties[property].keyed() && len(s.clip.Tracks)+len(s.switches) > 0 {
			return s.clip, s.switches
		}
	}
	return nil, nil
}

func (s *sampler) motionOf(property target) motion {
	m := s.take.properties[property]
	if m != nil {
		s.used[property] = true
	}
	return m
}

func (s *sampler) sampleNode(node int) {
	source := &s.sources[node]
	var motions [linkCount]motion
	for link, property := range linkProperties {
		motions[link] = s.motionOf(target{source.Object, property})
	}
	parent := &scaleHistory{values: []scales{{}}}
	if source.inherit != wholeMatrix {
		parent = &s.scales[source.parent]
	}
	times := s.sampleTimes(s.take, parent.times, motions[:]...)
	if times == nil || !s.Spend(len(parent.times), sampleCost) {
		return
	}
	const bufferCost = 320 // a placement, and its numbers
	if !s.Spend(max(0, len(times)-cap(s.placements)), bufferCost) {
		return
	}
	s.placements, s.numbers = slices.Grow(s.placements[:0], len(times)), slices.Grow(s.numbers[:0], 4*len(times))
	c := source.chain
	for _, time := range times {
		for link, m := range motions {
			c.links[link] = m.at(s.take.start+time, source.chain.links[link], link, c.order)
		}
		s.placements = append(s.placements, s.place(source, &c, parent.at(time)))
	}
	s.keepScales(node, times)
	s.addTransformTrack(node, anim.Translation, times, motions[translation].keyed())
	s.addTransformTrack(node, anim.Rotation, times, motions[rotation].keyed())
	s.addTransformTrack(node, anim.Scale, times, motions[scaling].keyed() && source.helper < 0)
	if source.helper >= 0 {
		for i := range s.placements {
			s.placements[i].node = s.placements[i].helper
		}
		s.addTransformTrack(source.helper, anim.Scale, times, motions[scaling].keyed())
	}
}

func (s *sampler) keepScales(node int, times []float64) {
	history, first := &s.scales[node], s.placements[0].scales
	history.values = []scales{first}
	if slices.ContainsFunc(s.placements, func(p placement) bool { return p.scales != first }) {
		history.times, history.values = times, make([]scales, len(times))
		for i := range s.placements {
			history.values[i] = s.placements[i].scales
		}
	}
}

func appendPath(numbers []float64, t *anim.Transform, path anim.Path) []float64 {
	switch path {
	case anim.Translation:
		return append(numbers, t.Translation.X, t.Translation.Y, t.Translation.Z)
	case anim.Scale:
		return append(numbers, t.Scale.X, t.Scale.Y, t.Scale.Z)
	}
	return append(numbers, t.Rotation.X, t.Rotation.Y, t.Rotation.Z, t.Rotation.W)
}

// addTransformTrack adds a track if the file keys it, or if something else takes it from its rest value.
func (s *sampler) addTransformTrack(node int, path anim.Path, times []float64, keyed bool) {
	previous := &s.Nodes[node].Rest
	rest := appendPath(make([]float64, 0, 4), previous, path)
	s.numbers = s.numbers[:0]
	for i := range s.placements {
		t := &s.placements[i].node
		t.Rotation = t.Rotation.Near(previous.Rotation)
		s.numbers, previous = appendPath(s.numbers, t, path), t
	}
	if keyed || leaves(s.numbers, rest) {
		s.clip.Tracks = append(s.clip.Tracks, newTrack(node, path, times, s.numbers))
	}
}

// leaves reports whether a run of values ever differs from one, by more than rounding.
func leaves(numbers, value []float64) bool {
	const rounding = 1e-9
	for i, x := range numbers {
		if !(math.Abs(x-value[i%len(value)]) <= rounding) {
			return true
		}
	}
	return false
}

func (s *sampler) sampleMorphs(node int) {
	m, width := s.Nodes[node].Mesh, len(s.Nodes[node].MorphWeights)
	if width == 0 || !s.Spend(width, sampleCost) {
		return
	}
	motions := make([]motion, len(m.Channels))
	for i, channel := range m.Channels {
		motions[i] = s.motionOf(target{channel.Owner, channel.Property})
	}
	times := s.sampleTimes(s.take, nil, motions...)
	const weightCost = 12
	if times == nil || !s.Spend(len(times), weightCost*width) {
		return
	}
	s.numbers = slices.Grow(s.numbers[:0], width*len(times))[:width*len(times)]
	for k, time := range times {
		morphWeights(m, s.numbers[k*width:], func(i int) float64 {
			return motions[i].at(s.take.start+time, anim.Vec3{X: m.Channels[i].Rest}, translation, anim.XYZ()).X
		})
	}
	if slices.ContainsFunc(motions, motion.keyed) || leaves(s.numbers, s.Nodes[node].MorphWeights) {
		s.clip.Tracks = append(s.clip.Tracks, newTrack(node, anim.Weights, times, s.numbers))
	}
}

// newTrack stores samples. If they only ever jump, or never change, it keeps just the jumps and the ends.
func newTrack(node int, path anim.Path, times, numbers []float64) anim.Track {
	track := anim.Track{Node: node, Path: path}
	track.Times, track.Values = make([]float32, len(times)), make([]float32, len(numbers))
	for i, time := range times {
		track.Times[i] = float32(time)
	}
	for i, x := range numbers {
		track.Values[i] = float32(x)
	}
	width := len(numbers) / len(times)
	value := func(key int) []float32 { return track.Values[key*width:][:width] }
	held := anim.Track{Node: node, Path: path}
	for key := range times {
		changes := key > 0 && !slices.Equal(value(key), value(key-1))
		if changes && times[key]-times[key-1] > 1.5*jumpTime {
			return track
		}
		if changes {
			held.Interpolation = anim.Step
		}
		if changes || key == 0 || key == len(times)-1 {
			held.Times, held.Values = append(held.Times, track.Times[key]), append(held.Values, value(key)...)
		}
	}
	return held
}

// warnOfUnplayed names the first property, in the alphabet's order, that changes in the file and not in the clip.
func (s *sampler) warnOfUnplayed() {
	var names []string
	for property, m := range s.take.properties {
		// Maya also animates a copy of each blend shape's slider on the mesh.
		if s.used[property] || property.owner.Is("Geometry") || property.owner.Subclass == "BlendShapeChannel" {
			continue
		}
		for curve := range m.curves {
			if !s.Spend(len(curve.Keys), 1) {
				return
			}
			from, to := curve.Active()
			if from <= to {
				names = append(names, property.owner.Name+"."+property.property)
				break
			}
		}
	}
	if len(names) > 0 {
		s.Warn("Take %.80q animates %.120q, which is left out: only transforms, blend shapes and visibility are read.",
			s.take.name, slices.Min(names))
	}
}
