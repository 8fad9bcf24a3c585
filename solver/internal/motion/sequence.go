package motion

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/internal/eval"
)

// strip is a sequence's strip, bound to its motion.
type strip struct {
	inspect.StripTime
	motion        eval.Source
	speed, offset float64
	follow        bool
	// placement moves it to where the strips before it left the character.
	placement Placement
}

// clock returns the strip's motion's time at a time in the sequence.
func (s *strip) clock(time float64) float64 {
	return s.motion.Timing().Start + s.offset + (time-s.Start)*s.speed
}

func (x *mixer) sequence() (eval.Source, error) {
	var strips []strip
	timing := anim.Timing{}
	for _, given := range x.mix.Sequence {
		motion, err := x.find(given.Clip)
		if err != nil {
			return nil, err
		}
		own := motion.Timing()
		s := strip{motion: motion, speed: cmp.Or(given.Speed, 1), offset: given.Offset, follow: given.Follow}
		once := own.Period()
		if own.Loop == anim.OneShot {
			once = max(once-s.offset, 0)
		}
		length := cmp.Or(given.Length, once/s.speed, given.Crossfade)
		if n := len(strips); n > 0 { // no more than two overlap
			before := &strips[n-1]
			s.Crossfade = min(given.Crossfade, length, before.End-before.Start-before.Crossfade)
			s.Start = before.End - s.Crossfade
		}
		s.End = s.Start + length
		strips, x.strips = append(strips, s), append(x.strips, s.StripTime)
		timing.End, timing.Rate = s.End, max(timing.Rate, own.Rate)
	}
	joined := sync.OnceValue(func() []strip { return joinStrips(x.graph, strips, x.mix.Sync, x.mix.Footfalls) })
	carriers := sync.OnceValues(func() (Carrier, Carrier) { return carriersOf(x.graph, strips) })
	events := func(of EventsOf) []anim.Event { return stripEvents(joined(), of) }
	return &composite{timing: timing, events: events, build: func() eval.Sampler {
		s := &sequenceSampler{strips: joined(), end: timing.End, scratch: x.graph.Layout.Rest.Clone()}
		s.carrier, s.lowest = carriers()
		for i := range s.strips {
			s.samplers = append(s.samplers, s.strips[i].motion.NewSampler())
		}
		return s
	}}, nil
}

// carriersOf returns the highest bones that any strip travels by, which take the placements, and the lowest if those
// are others. A turned root and the far-off hips below it would be blended apart, which throws the body off its path.
func carriersOf(g *eval.Graph, strips []strip) (highest, lowest Carrier) {
	var nodes []int
	for i := range strips {
		nodes = append(nodes, travellers(g, strips[i].motion)...)
	}
	s, top := g.Skeleton, NewCarrier(g.Skeleton)
	if len(nodes) == 0 {
		return top, nil
	}
	slices.SortFunc(nodes, func(a, b int) int { return s.Depth(a) - s.Depth(b) })
	if last := nodes[len(nodes)-1]; last != nodes[0] {
		lowest = top.downTo(s, last)
	}
	return top.downTo(s, nodes[0]), lowest
}

// joinStrips puts each strip in step with the one before, and where that one is in the middle of their crossfade.
func joinStrips(g *eval.Graph, strips []strip, synced, footfalls bool) []strip {
	strips = slices.Clone(strips)
	for i := 1; i < len(strips); i++ {
		before, s := &strips[i-1], &strips[i]
		middle := s.Start + s.Crossfade/2
		a, b := before.motion.Timing(), s.motion.Timing()
		if synced && a.Loop != anim.OneShot && b.Loop != anim.OneShot {
			phase := (before.clock(middle) - a.Start) / a.Period()
			if footfalls {
				phase += PhaseAhead(TraceFeet(g, before.motion), TraceFeet(g, s.motion))
			}
			s.offset += (phase-math.Floor(phase))*b.Period() - (middle-s.Start)*s.speed
		}
		if s.follow {
			reached := rootMotionAt(g, before.motion, before.clock(middle)).Then(before.placement)
			s.placement = rootMotionAt(g, s.motion, s.clock(middle)).Inverse().Then(reached)
		}
	}
	return strips
}

type sequenceSampler struct {
	strips   []strip
	samplers []eval.Sampler
	end      float64
	carrier  Carrier
	// lowest has the bones whose places are blended in the world.
	lowest  Carrier
	places  []anim.Vec3
	scratch anim.Pose
}

func (s *sequenceSampler) Sample(time float64, dst anim.Pose, only eval.Subset) {
	time = min(max(time, 0), s.end)
	i := len(s.strips) - 1
	for s.strips[i].Start > time {
		i--
	}
	faded := time - s.strips[i].Start
	if faded >= s.strips[i].Crossfade {
		s.sampleStrip(i, time, dst, only)
		return
	}
	s.sampleStrip(i-1, time, dst, only)
	s.sampleStrip(i, time, s.scratch, only)
	share := anim.Smoothstep(faded / s.strips[i].Crossfade)
	s.places = s.lowest.blendPlaces(s.places[:0], dst.Local, s.scratch.Local, share)
	only.Blend(dst, s.scratch, share)
	s.lowest.put(dst.Local, s.places)
}

func (s *sequenceSampler) sampleStrip(i int, time float64, dst anim.Pose, only eval.Subset) {
	s.samplers[i].Sample(s.strips[i].clock(time), dst, only)
	pace(dst, s.strips[i].speed)
	s.carrier.Move(dst.Local, s.strips[i].placement)
}
