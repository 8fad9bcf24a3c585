package cleanup

import (
	"maps"
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
)

// span is some frames in a row, both ends included.
type span struct{ first, last int }

func (s span) count() int { return s.last - s.first + 1 }

// motion is a clip on its own frames. Channels are sampled when they are first needed.
type motion struct {
	Character
	clip        *anim.Clip
	timing      anim.Timing
	accumulates map[anim.Property]bool
	times       []float32
	tracks      anim.TrackIndex
	channels    [][anim.Scale + 1]*channel
	limbs       []*limb
}

func (c Character) sample(clip *anim.Clip, playback *anim.Playback) *motion {
	const mostFrames = 1 << 20 // no longer clip is baked
	m := &motion{
		Character: c, clip: clip, timing: playback.Timing, accumulates: playback.Accumulating(),
		tracks: clip.ByProperty(), channels: make([][anim.Scale + 1]*channel, len(c.Skeleton.Nodes)),
	}
	if m.timing.Period()*m.timing.Rate <= mostFrames {
		m.times = clipedit.FrameTimes(m.timing.Start, m.timing.End, m.timing.Rate)
	}
	m.limbs = c.bendingLimbs()
	return m
}

func (m *motion) lastFrame() int { return len(m.times) - 1 }

func (m *motion) all() span { return span{0, m.lastFrame()} }

func (m *motion) time(frame int) float64 { return float64(m.times[frame]) }

func (m *motion) framesIn(seconds float64) int {
	return int(math.Round(min(max(seconds*m.timing.Rate, -1), math.MaxInt32)))
}

func (m *motion) frameAt(time float64) int {
	if math.Abs(time-m.timing.End) < clipedit.FrameSlack/m.timing.Rate { // the last frame may come early
		return m.lastFrame()
	}
	return m.framesIn(time - m.timing.Start)
}

// perFrame turns degrees in a frame at 30 fps into radians in one of the clip's.
func (m *motion) perFrame(degrees float64) float64 {
	return degrees * degree * min(1, 30/m.timing.Rate)
}

func (m *motion) channel(node int, path anim.Path) *channel {
	if c := m.channels[node][path]; c != nil {
		return c
	}
	n := &m.Skeleton.Nodes[node]
	c := &channel{Property: anim.Property{Node: node, Path: path}, frames: len(m.times), reach: 1}
	c.values = []anim.Value{n.Rest.Get(path)}
	if path == anim.Translation {
		c.reach = limbsPerBody / m.Skeleton.Size()
		if n.Parent >= 0 {
			c.reach *= max(1e-12, m.Skeleton.RestWorld()[n.Parent].Y.Len())
		}
	}
	if t := m.tracks.Find(c.Property); t != nil && clipedit.IsAnimated(t) {
		c.stepped = t.Interpolation == anim.Step || clipedit.HasJumps(t)
		c.values = make([]anim.Value, len(m.times))
		for i, time := range m.times {
			c.values[i] = t.At(float64(time))
		}
	} else if t != nil {
		c.values[0] = t.At(0)
	}
	m.channels[node][path] = c
	return c
}

// world returns a node's matrix on a frame. Node -1 is the world itself.
func (m *motion) world(node, frame int) anim.Affine { return m.below(-1, node, frame) }

// below returns a node's matrix in the space of an ancestor.
func (m *motion) below(ancestor, node, frame int) anim.Affine {
	if node == ancestor || node < 0 {
		return anim.IdentityAffine()
	}
	local := anim.Transform{
		Translation: m.channel(node, anim.Translation).at(frame).Vec(),
		Rotation:    m.channel(node, anim.Rotation).at(frame),
		Scale:       m.channel(node, anim.Scale).at(frame).Vec(),
	}
	return m.below(ancestor, m.parent(node), frame).Mul(local.Affine())
}

func (m *motion) parent(node int) int { return m.Skeleton.Nodes[node].Parent }

// intoParent takes a direction in the world into the space that a node moves in.
func (m *motion) intoParent(node, frame int, v anim.Vec3) anim.Vec3 {
	inverse, _ := m.world(m.parent(node), frame).Inverse()
	return inverse.Vector(v)
}

// shift moves a node by a distance in the world.
func (m *motion) shift(node, frame int, by anim.Vec3) {
	c := m.channel(node, anim.Translation)
	c.set(frame, c.at(frame).Vec().Add(m.intoParent(node, frame, by)).Value())
}

func (m *motion) eachSampled(visit func(c *channel)) {
	for node := range m.channels {
		for _, c := range m.channels[node] {
			if c != nil {
				visit(c)
			}
		}
	}
}

// commit ends a repair, and measures it.
func (m *motion) commit() Change {
	change := Change{Node: -1}
	var edited []*channel
	frames := map[int]bool{}
	m.eachSampled(func(c *channel) {
		for frame, before := range c.before {
			frames[frame] = true
			if c.Path == anim.Rotation {
				change.Angle = max(change.Angle, before.Angle(c.values[frame]))
			}
		}
		if len(c.before) > 0 {
			edited = append(edited, c)
		}
	})
	var moved []int
	for node, n := range m.Skeleton.Nodes {
		if slices.ContainsFunc(edited, func(c *channel) bool {
			return c.Node == node || n.Joint && m.Skeleton.Below(node, c.Node)
		}) {
			moved = append(moved, node)
		}
	}
	was := make([]anim.Affine, len(moved))
	for _, frame := range slices.Sorted(maps.Keys(frames)) {
		swapAll(edited, frame)
		for i, node := range moved {
			was[i] = m.world(node, frame)
		}
		swapAll(edited, frame)
		for i, node := range moved {
			now, tail := m.world(node, frame), m.Skeleton.Nodes[node].Tail
			distance := max(now.T.Dist(was[i].T), now.Point(tail).Dist(was[i].Point(tail)))
			if change.Node < 0 || distance > change.Distance {
				change.Node, change.Time, change.Distance = node, m.time(frame), distance
			}
		}
	}
	for _, c := range edited {
		c.before = nil
	}
	return change
}

// swapAll exchanges a frame's values with those from before the repair in hand.
func swapAll(channels []*channel, frame int) {
	for _, c := range channels {
		if before, ok := c.before[frame]; ok {
			c.before[frame], c.values[frame] = c.values[frame], before
		}
	}
}

// written returns the clip with the channels that were changed.
func (m *motion) written() *anim.Clip {
	var tracks []anim.Track
	m.eachSampled(func(c *channel) {
		if c.changed != nil {
			tracks = append(tracks, m.track(c))
		}
	})
	if len(tracks) == 0 {
		return m.clip
	}
	return clipedit.Overlay(m.clip, tracks...)
}

// track has a key on every frame, and keeps the source's keys between any two frames that did not change.
func (m *motion) track(c *channel) anim.Track {
	out, source := anim.Track{Node: c.Node, Path: c.Path}, m.tracks.Find(c.Property)
	var keys []float32
	if source != nil {
		keys = source.Times
		if source.Interpolation == anim.Step && c.stepped { // exporters also write still tracks as STEP
			out.Interpolation = anim.Step
		}
	}
	slack := float32(clipedit.FrameSlack / m.timing.Rate)
	if c.stepped { // the key that ends a hold is only just before a frame
		slack = clipedit.Instant(0) / 4
	}
	for frame, time := range m.times {
		for ; len(keys) > 0 && keys[0] < time+slack; keys = keys[1:] {
			if keys[0] < time-slack && frame > 0 && !c.changed[frame-1] && !c.changed[frame] {
				out.Times = append(out.Times, keys[0])
				out.Append(source.At(float64(keys[0])))
			}
		}
		out.Times = append(out.Times, time)
		out.Append(c.values[frame])
	}
	return out
}
