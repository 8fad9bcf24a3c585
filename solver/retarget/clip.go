package retarget

import (
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
	"sinew/solver/internal/words"
)

// Options says how a clip is retargeted. The zero value is right for most.
type Options struct {
	// Mirror swaps left and right, and InPlace takes out the travel.
	Mirror, InPlace bool
	// ArmSpacing turns hanging arms away from the body, in radians.
	ArmSpacing float64
	// LooseFeet, LooseArms and LooseHands go from 0 to 1, where a correction is left out: holding the contacts,
	// keeping the arms out of the trunk, and joining the hands.
	LooseFeet, LooseArms, LooseHands float64
}

// pass is the work on one clip. Corrections need to see ahead, so every frame is posed twice: to measure it,
// and to write it.
type pass struct {
	m       *Map
	clip    *anim.Clip
	options Options
	frames  timeline
	reader  *reader
	target  pose

	feet   *footing
	arms   []*arm
	course []anim.Vec3
	// travels marks the nodes of a twin that go anywhere.
	travels []bool
}

// Clip returns one of the source's clips for the target, with a key on each of its frames.
func (m *Map) Clip(clip *anim.Clip, options Options) *anim.Clip {
	playback := anim.NewPlayback(m.Source.Skeleton, clip, anim.GuessLoop)
	start, end := playback.Closed().Span()
	from, to := m.origins()
	p := &pass{
		m: m, clip: playback.Closed(), options: options,
		frames: timeline{
			times: clipedit.FrameTimes(start, end, playback.Rate), rate: playback.Rate,
			loops: playback.Loop != anim.OneShot,
		},
		reader: newReader(m.Source, from, m.twin == nil), target: make(pose, len(m.linked)),
		arms: m.arms(), travels: make([]bool, len(m.linked)),
	}
	if m.twin == nil {
		p.feet = newFooting(m)
	}
	if m.twin == nil || options.InPlace {
		p.measure()
	}
	w := newWriter(m, to, p.frames.times)
	for frame := range p.frames.times {
		source := p.follow(frame)
		p.correct(frame, source)
		w.write(p.target, p.rootMotion(source), p.reader.local)
	}
	tracks := slices.Concat(w.tracks(), m.morphTracks(clip))
	events := slices.Clone(clip.Events)
	for i := 0; options.Mirror && i < len(events); i++ {
		events[i].Name = MirroredEvent(events[i].Name)
	}
	return &anim.Clip{Name: clip.Name, Tracks: tracks, StatedRate: clip.StatedRate, Events: events}
}

// MirroredEvent returns an event's name with any left or right in it swapped.
func MirroredEvent(name string) string {
	return words.OtherSide(name)
}

// origins returns the points of the two characters' floors that stand for each other.
func (m *Map) origins() (source, target anim.Vec3) {
	source, target = m.Source.Home, m.Target.Home
	if m.twin == nil {
		source.Y = m.floor
	} else if source.Scale(m.scale).Dist(target) < 0.3*m.Target.LegLength && m.Source != m.Target {
		target = source.Scale(m.scale)
	}
	return source, target
}

// follow poses the target for a frame with no corrections, and returns the source's pose.
func (p *pass) follow(frame int) pose {
	source := p.reader.read(p.clip, float64(p.frames.times[frame]), p.options.Mirror)
	p.m.follow(p.target, p.reader)
	if p.options.ArmSpacing != 0 {
		for _, a := range p.arms {
			p.m.spread(p.target, a.limb, p.options.ArmSpacing)
		}
	}
	return source
}

func (p *pass) measure() {
	m := p.m
	var path []anim.Vec3
	var first pose
	for frame := range p.frames.times {
		source := p.follow(frame)
		path = append(path, m.Source.Pelvis(source.position).Scale(m.scale).Reject(up))
		if frame == 0 {
			first = slices.Clone(p.target)
		}
		for _, node := range m.driven {
			p.travels[node] = p.travels[node] || p.target[node].at.Dist(first[node].at) > same*m.Target.LegLength
		}
		if p.feet != nil {
			p.feet.record(p.reader, p.target)
			for _, a := range p.arms {
				m.recordClearance(p.target, a)
			}
		}
	}
	if p.options.InPlace {
		p.course = p.frames.course(path)
	}
	if p.feet != nil {
		const leastYaw = 0.1 // radians; less is a seam
		inWorld := p.frames
		_, yaw := p.target[m.Target.Hips].turn.Mul(first[m.Target.Hips].turn.Inverse()).SwingTwist(up)
		if inWorld.loops && math.Abs(yaw) > leastYaw {
			inWorld.yaw = yaw
		}
		p.feet.plan(inWorld, 1-p.options.LooseFeet)
		for _, a := range p.arms {
			a.swings = p.frames.blur(a.swings, swingSeconds)
		}
	}
}

func (p *pass) correct(frame int, source pose) {
	m := p.m
	if p.feet != nil {
		p.feet.apply(frame, p.target)
		for _, a := range p.arms {
			m.clearTrunk(p.target, a, frame, 1-p.options.LooseArms)
		}
		m.joinHands(p.target, source, p.arms, 1-p.options.LooseHands)
	}
	for _, node := range m.driven {
		if p.course != nil && (m.twin == nil || p.travels[node]) {
			p.target[node].at = p.target[node].at.Sub(p.course[frame])
		}
	}
}

// rootMotion returns how far the source's root joint has gone from its rest, for the target's to do the same.
// Engines look for travel there.
func (p *pass) rootMotion(source pose) joint {
	m, s := p.m, p.m.Source
	if m.twin != nil || s.Root == None || p.options.InPlace {
		return joint{turn: anim.IdentityQuat()}
	}
	rest := s.Facing.Inverse().Rotate(s.Skeleton.RestWorld()[s.Root].T).Sub(p.reader.origin)
	if p.options.Mirror {
		rest.X = -rest.X
	}
	_, yaw := source[s.Root].turn.SwingTwist(up)
	return joint{anim.AxisAngle(up, yaw), source[s.Root].at.Sub(rest).Reject(up).Scale(m.scale)}
}

// morphTracks returns the morph weights of the meshes that both characters have.
func (m *Map) morphTracks(clip *anim.Clip) (tracks []anim.Track) {
	for _, track := range clip.Tracks {
		node := m.named[track.Node]
		if track.Path == anim.Weights && node != None && track.Width() == len(m.Target.Skeleton.Nodes[node].Morphs) {
			track.Node = node
			tracks = append(tracks, track)
		}
	}
	return tracks
}
