package anim

import (
	"cmp"
	"math"
	"slices"
	"sync"
)

// Timing is when a clip plays, and how it repeats.
type Timing struct {
	// Start and End are the times of the first and the last key.
	Start, End float64
	// Rate is the frames in a second.
	Rate float64
	Loop LoopKind
}

// Period is how long one pass takes: a frame more than the keys' span for a [ShortLoop].
func (t Timing) Period() float64 {
	if t.Loop == ShortLoop {
		return t.End - t.Start + 1/t.Rate
	}
	return t.End - t.Start
}

// Wrap returns the time in the first pass that stands for another, and how many passes lie between.
// The pass's two ends stand for themselves, and a one-shot holds them.
func (t Timing) Wrap(time float64) (wrapped float64, passes int) {
	const slack = 1e-5 // float32 keys miss their frames by less than this
	period := t.Period()
	if t.Loop == OneShot || period <= 0 || time >= t.Start-slack && time <= t.Start+period+slack {
		return min(max(time, t.Start), t.Start+period), 0
	}
	whole := math.Floor((time - t.Start) / period)
	return time - whole*period, int(whole)
}

// LoopMode says who decides whether a clip loops.
type LoopMode uint8

// The loop modes.
const (
	GuessLoop LoopMode = iota
	ForceLoop
	ForbidLoop
)

// Playback is a clip made ready to play at any time: a loop goes on for ever, and its root motion adds up.
type Playback struct {
	Timing
	skeleton *Skeleton
	closed   *Clip
	whole    splitTracks
	byNode   func() []splitTracks
	offsets  []loopOffset
	source   *Playback // nil unless it was mended
}

// loopOffset is what each period adds to a node: a turn, then a shift. Beside the node of the
// [RootMotion], feet that hang from the armature have one.
type loopOffset struct {
	node  int
	turn  Quat
	shift Vec3
}

// NewPlayback works out a clip's timing.
func NewPlayback(s *Skeleton, clip *Clip, mode LoopMode) *Playback {
	p := (&Playback{skeleton: s, closed: clip}).split()
	p.Start, p.End = clip.Span()
	p.Rate = clip.Rate()
	if mode != ForbidLoop && (p.End-p.Start)*p.Rate > 1.5 {
		e := newEnds(s, clip, p.Start, p.End, p.Rate)
		if kind, loops := e.guess(clip.Name, &p.whole.moving, p.Start, p.End); loops || mode == ForceLoop {
			p.Loop, p.offsets = kind, e.offsets(kind)
		}
	}
	if p.Loop == ShortLoop {
		p.closed = p.close(clip)
		p.split()
	}
	return p
}

func (p *Playback) split() *Playback {
	p.whole = splitHeld(p.closed.Tracks)
	p.byNode = sync.OnceValue(p.splitByNode)
	return p
}

// Mended returns a playback of an edit of [Playback.Closed], with the same timing and root motion.
func (p *Playback) Mended(closed *Clip) *Playback {
	return (&Playback{Timing: p.Timing, skeleton: p.skeleton, closed: closed, offsets: p.offsets, source: p}).split()
}

// Source returns the playback as it was before it was mended.
func (p *Playback) Source() *Playback { return cmp.Or(p.source, p) }

// Accumulating marks the root motion of a loop, which its next pass does not bring back.
func (p *Playback) Accumulating() map[Property]bool {
	marks := map[Property]bool{}
	for _, t := range p.offsets {
		marks[Property{Node: t.node, Path: Translation}] = true
		marks[Property{Node: t.node, Path: Rotation}] = t.turn != IdentityQuat()
	}
	return marks
}

func (p *Playback) splitByNode() []splitTracks {
	tracks, split := make([][]Track, len(p.skeleton.Nodes)), make([]splitTracks, len(p.skeleton.Nodes))
	for _, t := range p.closed.Tracks {
		tracks[t.Node] = append(tracks[t.Node], t)
	}
	for node := range split {
		split[node] = splitHeld(tracks[node])
	}
	return split
}

// Closed returns the clip over its whole period. For a [ShortLoop] that is a copy with the
// closing key appended, its tracks in the same order; otherwise it is the clip itself.
func (p *Playback) Closed() *Clip { return p.closed }

// IsStill reports whether the clip holds one pose throughout.
func (p *Playback) IsStill() bool { return len(p.whole.moving.Tracks) == 0 }

// HasRootMotion reports whether a loop ends somewhere other than where it starts.
func (p *Playback) HasRootMotion() bool { return len(p.offsets) > 0 }

// Sample is [Clip.Sample] at any time. If nodes is not nil, it writes those alone, at a cost
// that does not depend on how many others there are.
func (p *Playback) Sample(time float64, dst Pose, nodes []int) {
	wrapped, passes := p.Wrap(time)
	at := locator{time: wrapped}
	if nodes == nil {
		p.whole.sample(p.skeleton, &at, dst)
	} else {
		byNode := p.byNode()
		for _, node := range nodes {
			if node < len(byNode) {
				byNode[node].sample(p.skeleton, &at, dst)
			}
		}
	}
	if passes == 0 {
		return
	}
	for _, t := range p.offsets {
		if nodes == nil || slices.Contains(nodes, t.node) {
			t.times(passes).move(&dst.Local[t.node])
		}
	}
}

func (t loopOffset) move(local *Transform) {
	local.Translation = t.turn.Rotate(local.Translation).Add(t.shift)
	local.Rotation = t.turn.Mul(local.Rotation)
}

func (t loopOffset) then(next loopOffset) loopOffset {
	return loopOffset{t.node, next.turn.Mul(t.turn).Unit(), next.turn.Rotate(t.shift).Add(next.shift)}
}

// times repeats the offset, by squaring.
func (t loopOffset) times(count int) loopOffset {
	if count < 0 {
		back := t.turn.Inverse()
		t, count = loopOffset{t.node, back, back.Rotate(t.shift).Scale(-1)}, -count
	}
	total := loopOffset{node: t.node, turn: IdentityQuat()}
	for ; count > 0; count >>= 1 {
		if count&1 == 1 {
			total = total.then(t)
		}
		t = t.then(t)
	}
	return total
}

// close appends to each track the key that repeats its first, a period later.
func (p *Playback) close(clip *Clip) *Clip {
	closed := &Clip{Name: clip.Name, Tracks: slices.Clone(clip.Tracks)}
	extended := map[*float32][]float32{} // shared times stay shared
	for i := range closed.Tracks {
		t := &closed.Tracks[i]
		size := len(t.Values) / len(t.Times)
		first, last := t.Values[:size], t.Values[len(t.Values)-size:]
		endsEarly := float64(t.Times[len(t.Times)-1]) < p.End-0.5/p.Rate
		if endsEarly && slices.Equal(first, last) {
			continue
		}
		added, values := []float32{float32(p.Start + p.Period())}, p.closingKey(t, first, last)
		if endsEarly {
			added, values = []float32{float32(p.End), added[0]}, slices.Concat(last, values)
		}
		times := extended[&t.Times[0]]
		if len(times) != len(t.Times)+len(added) {
			times = slices.Concat(t.Times, added)
			extended[&t.Times[0]] = times
		}
		t.Times, t.Values = times, slices.Concat(t.Values, values)
	}
	return closed
}

// closingKey returns a track's first key, moved on by any root motion and on the last key's side
// of the quaternion sphere.
func (p *Playback) closingKey(t *Track, first, last []float32) []float32 {
	key, width := slices.Clone(first), t.Width()
	value := len(key) / width / 2 // the middle one of a cubic key's three
	motion := loopOffset{turn: IdentityQuat()}
	if i := slices.IndexFunc(p.offsets, func(m loopOffset) bool { return m.node == t.Node }); i >= 0 {
		motion = p.offsets[i]
	}
	for k := range len(key) / width {
		switch t.Path {
		case Translation:
			v := motion.turn.Rotate(vec3Key(first, k))
			if k == value {
				v = v.Add(motion.shift)
			}
			copy(key[3*k:], []float32{float32(v.X), float32(v.Y), float32(v.Z)})
		case Rotation:
			q := motion.turn.Mul(quatKey(first, k))
			if motion.turn.Mul(quatKey(first, value)).Dot(quatKey(last, value)) < 0 {
				q = Quat{-q.X, -q.Y, -q.Z, -q.W}
			}
			copy(key[4*k:], []float32{float32(q.X), float32(q.Y), float32(q.Z), float32(q.W)})
		}
	}
	return key
}
