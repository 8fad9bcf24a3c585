package fbx

import (
	"cmp"
	"math"
	"slices"

	"sinew/assets/fbx/internal/curve"
	"sinew/assets/neutral"
	"sinew/solver/anim"
	"sinew/solver/parallel"
)

// motion is a take, as curves.
type motion struct {
	name             string
	start, end, rate float64
	slack            float64
	channels         []channel
	properties       map[source]*anim.Track
	extras           []neutral.Extra
	baked            []anim.Baked
	formerName       string
}

// channel is the keys of one property: a node's translation, rotation or scale, or one morph weight.
type channel struct {
	track  *anim.Track
	target int // which of its weights
	keys   []curve.Key
}

const ticksInSecond = 46_186_158_000

// ticks returns a time in the file's unit, exactly on a frame if only rounding had it off one.
func (m *motion) ticks(time float64) int64 {
	if frame := math.Round(time * m.rate); float32(frame/m.rate) == float32(time) {
		time = frame / m.rate
	}
	return int64(math.Round(time * ticksInSecond))
}

// fit returns the fit for a property of which one unit moves the mesh by some distance.
func (m *motion) fit(lever float64) curve.Fit {
	const finest, coarsest = 2e-6, 0.02 // below float32's reach, and visible on what a bone may come to carry
	return curve.Fit{Limit: min(max(m.slack/lever, finest), coarsest), Start: m.start, Rate: m.rate}
}

// fitTakes turns every track into keys, and chooses each node's rotation order.
func (s *scene) fitTakes(takes []Take) []motion {
	motions, wanted := make([]motion, len(takes)), make([]string, len(takes))
	for i, take := range takes {
		wanted[i] = take.Clip.Name
	}
	reach, turns := s.reaches(), make([][]turn, len(s.nodes))
	for i, name := range (names{}).claimAll(wanted, "Take") {
		m, take := &motions[i], takes[i]
		m.name, m.rate, m.slack = name, take.rate(),
			cmp.Or(take.Slack, s.model.Skeleton.Size()/20_000)
		m.start, m.end = take.Clip.Span()
		m.extras, m.baked, m.properties = take.Extras, take.Clip.Baked, map[source]*anim.Track{}
		m.formerName = take.Clip.FormerName
		for p := range take.Properties {
			m.properties[sourceOf(&take.Properties[p])] = &take.Properties[p].Keys
		}
		for t := range take.Clip.Tracks {
			track := &take.Clip.Tracks[t]
			if track.Path == anim.Rotation {
				turns[track.Node] = append(turns[track.Node], turn{m, len(m.channels)})
			}
			m.channels = append(m.channels, s.channelsOf(m, track, reach[max(s.host(track.Node), 0)])...)
		}
	}
	parallel.For(len(turns), func(node int) { s.fitRotations(node, turns[node], reach[node]) })
	return motions
}

// channelsOf leaves a rotation without keys, since those depend on the node's order.
func (s *scene) channelsOf(m *motion, track *anim.Track, reach float64) []channel {
	node := &s.model.Skeleton.Nodes[track.Node]
	switch track.Path {
	case anim.Translation:
		lever := 1.0
		if node.Parent >= 0 {
			lever = largest(s.model.Skeleton.RestWorld()[node.Parent].Scale())
		}
		if helper, ok := s.escapedScale(track.Node); ok {
			lever *= max(1, largest(s.model.Skeleton.Nodes[helper].Rest.Scale))
		}
		return []channel{{track: track, keys: m.fit(lever).Vectors(track)}}
	case anim.Scale:
		return []channel{{track: track, keys: m.fit(reach / cmp.Or(largest(node.Rest.Scale), 1)).Vectors(track)}}
	case anim.Weights:
		channels := make([]channel, track.Width())
		for target := range channels {
			channels[target] = channel{track, target, m.fit(s.model.Skeleton.Size()).Weight(track, target)}
		}
		return channels
	}
	return []channel{{track: track}}
}

// turn is where a motion has one node's rotation.
type turn struct {
	motion  *motion
	channel int
}

func (t turn) track() *anim.Track { return t.motion.channels[t.channel].track }

// fitRotations takes the order that needs the fewest keys over all takes, which is the one that
// keeps furthest from gimbal lock. XYZ, as the best known, has a head start.
func (s *scene) fitRotations(node int, turns []turn, reach float64) {
	const headStart = 0.9
	rest, fewest := s.model.Skeleton.Nodes[node].Rest.Rotation.Unit(), math.Inf(1)
	given := 0.0
	for _, t := range turns {
		given += float64(len(t.track().Times))
	}
	for index, order := range curve.Orders {
		// Keys are only ever added, so an order is dropped as soon as it has added too many.
		fitted, count := make([][]curve.Key, len(turns)), given
		for i := 0; i < len(turns) && count < fewest; i++ {
			track := turns[i].track()
			fitted[i] = turns[i].motion.fit(reach).Angles(track, order, order.Angles(rest))
			count += float64(len(fitted[i]) - len(track.Times))
		}
		if count >= fewest {
			continue
		}
		s.nodes[node].order, fewest = index, count
		if index == 0 {
			fewest *= headStart
		}
		for i, t := range turns {
			t.motion.channels[t.channel].keys = fitted[i]
		}
	}
}

// reaches returns how far from each node the things that it carries are, at rest.
func (s *scene) reaches() []float64 {
	skeleton := s.model.Skeleton
	reach, world := make([]float64, len(s.nodes)), skeleton.RestWorld()
	for _, i := range slices.Backward(skeleton.Order()) {
		reach[i] = max(reach[i], skeleton.Length(i), skeleton.Size()/100)
		for _, p := range skeleton.Nodes[i].Skin.Points {
			reach[i] = max(reach[i], world[i].Vector(p).Len())
		}
		if parent := skeleton.Nodes[i].Parent; parent >= 0 {
			reach[parent] = max(reach[parent], reach[i]+world[i].T.Dist(world[parent].T))
		}
	}
	return reach
}

func largest(v anim.Vec3) float64 { return max(math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z)) }
