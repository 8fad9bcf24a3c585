package drive

import (
	"iter"
	"math"

	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/internal/eval"
	"sinew/solver/internal/locomotion"
	"sinew/solver/internal/motion"
	"sinew/solver/internal/plant"
)

// poser turns the states of a drive into incoming poses. Live driving and takes share it, and so agree.
type poser struct {
	actor *Actor
	plan  *drivePlan
	// states has one for each tick, from any tick on.
	states   []locomotion.State
	samplers []eval.Sampler // by the plan's clip number, made when they are first needed
	carrier  motion.Carrier
	scratch  [3]anim.Pose
	// inertializers holds the differences across the last few transitions.
	inertializers    []inertializer
	nextInertializer int
	// level keeps the character at height 0, whatever the ground.
	level bool
}

// inertializer is what takes the pose after a transition to the pose before it, and how fast that is changing.
type inertializer struct {
	from, to locomotion.Play
	known    bool
	nodes    []nodeOffset
	before   anim.Pose
}

type nodeOffset struct{ shift, shiftRate, turn, turnRate, growth anim.Vec3 }

func (a *Actor) newPoser(plan *drivePlan, states []locomotion.State) *poser {
	const overlapping = 8 // transitions in the longest blend
	s := &poser{
		actor: a, plan: plan, states: states, carrier: motion.NewCarrier(a.Graph.Skeleton),
		samplers: make([]eval.Sampler, len(plan.motions)), inertializers: make([]inertializer, overlapping),
	}
	for i := range s.scratch {
		s.scratch[i] = a.Graph.Layout.Rest.Clone()
	}
	return s
}

func (s *poser) Sample(time float64, dst anim.Pose, only eval.Subset) {
	position := time * eval.TickRate
	if whole := math.Round(position); math.Abs(position-whole) < 1e-6 {
		position = whole
	}
	s.SampleTicks(position, dst, only)
}

// around returns the states on either side of a number of ticks, and how far it is between them.
func (s *poser) around(position float64) (now, next *locomotion.State, fraction float64) {
	last := len(s.states) - 1
	position = min(max(position-float64(s.states[0].Tick), 0), float64(last))
	return &s.states[int(position)], &s.states[min(int(position)+1, last)], position - math.Floor(position)
}

// SampleTicks is Sample at a position that is counted in ticks.
func (s *poser) SampleTicks(position float64, dst anim.Pose, only eval.Subset) {
	now, next, fraction := s.around(position)
	share := now.Share
	if next.Plays[0].Clip == now.Plays[0].Clip && next.Plays[1].Clip == now.Plays[1].Clip {
		share += (next.Share - share) * fraction
	}
	s.play(now.Plays[0], fraction*eval.TickSeconds, dst, only)
	if share > 0 {
		s.play(now.Plays[1], fraction*eval.TickSeconds, s.scratch[0], only)
		s.blendGaits(dst, s.scratch[0], share, only)
	}
	for change, elapsed := range s.fading(now, fraction) {
		s.inertialize(s.inertializerOf(change), elapsed, dst, only)
	}
	place := now.Place.Lerp(next.Place, fraction)
	if s.level {
		place.Y = 0
	}
	to := motion.Placement{Yaw: now.Yaw + (next.Yaw-now.Yaw)*fraction - s.plan.Facing}
	to.Shift = place.Sub(to.Point(s.plan.Origin))
	s.carrier.Move(dst.Local, to)
	plant.StandOn(dst, place.Y)
	dst.Channels[eval.Heading] = to.Yaw
}

// PlaysAt returns the stretches of clips that were played in the step that ends at a tick.
func (s *poser) PlaysAt(tick int) (plays eval.Plays) {
	now, _, _ := s.around(float64(tick))
	for i, play := range now.Plays {
		if i == 0 || now.Share > 0 {
			plays[i] = eval.Play{
				Source: s.actor.motion(s.plan.motions[play.Clip]).Source,
				Time:   s.plan.features[play.Clip].start + play.Time, Elapsed: play.Rate * eval.TickSeconds,
			}
		}
	}
	return plays
}

// fading yields, latest first, the transitions that are still being blended, and the seconds since each.
func (s *poser) fading(now *locomotion.State, fraction float64) iter.Seq2[*locomotion.Transition, float64] {
	return func(yield func(*locomotion.Transition, float64) bool) {
		first := s.states[0].Tick
		for change := &now.Transition; change.Tick > first; change = &s.states[change.Tick-1-first].Transition {
			elapsed := (float64(now.Tick-change.Tick) + fraction) * eval.TickSeconds
			if elapsed >= s.plan.settings.BlendTime || !yield(change, elapsed) {
				return
			}
		}
	}
}

func (s *poser) samplerOf(clip int) eval.Sampler {
	if s.samplers[clip] == nil {
		s.samplers[clip] = s.actor.motion(s.plan.motions[clip]).NewSampler()
	}
	return s.samplers[clip]
}

// play samples a clip some seconds after a play, with its root motion taken out.
func (s *poser) play(play locomotion.Play, later float64, dst anim.Pose, only eval.Subset) {
	features := s.plan.features[play.Clip]
	time := features.Wrap(play.Time + later*play.Rate)
	s.samplerOf(play.Clip).Sample(features.start+time, dst, only)
	if features.rootMotion != nil {
		s.carrier.Move(dst.Local, features.rootMotionAt(time).Inverse())
	}
}

// blendGaits lays a faster gait over a slower. A small share of a step is enough to lift a foot,
// so it is down only while it is down in both.
func (s *poser) blendGaits(dst, faster anim.Pose, share float64, only eval.Subset) {
	const leastStep = 0.05
	feet, contacts := s.actor.Graph.Layout.Feet, s.scratch[1]
	for _, foot := range feet {
		slow, fast := dst.Channels[foot.Contact], faster.Channels[foot.Contact]
		contacts.Channels[foot.Contact] = min(1-(1-slow)*min((1-share)/(2*leastStep), 1),
			1-(1-fast)*min(share/(2*leastStep), 1))
	}
	only.Blend(dst, faster, share)
	for _, foot := range feet {
		dst.Channels[foot.Contact] = contacts.Channels[foot.Contact]
	}
}

func (s *poser) inertializerOf(change *locomotion.Transition) *inertializer {
	for i := range s.inertializers {
		if known := &s.inertializers[i]; known.known && known.from == change.From && known.to == change.To {
			return known
		}
	}
	offsets := &s.inertializers[s.nextInertializer]
	s.nextInertializer = (s.nextInertializer + 1) % len(s.inertializers)
	if !offsets.known {
		offsets.known, offsets.before = true, s.actor.Graph.Layout.Rest.Clone()
		offsets.nodes = make([]nodeOffset, len(s.scratch[0].Local))
	}
	offsets.from, offsets.to = change.From, change.To
	after, beforeNext, afterNext := s.scratch[0], s.scratch[1], s.scratch[2]
	s.play(change.From, 0, offsets.before, nil)
	s.play(change.To, 0, after, nil)
	s.play(change.From, eval.TickSeconds, beforeNext, nil)
	s.play(change.To, eval.TickSeconds, afterNext, nil)
	for i := range offsets.nodes {
		a, b, nextA, nextB := &offsets.before.Local[i], &after.Local[i], &beforeNext.Local[i], &afterNext.Local[i]
		shift, turn := a.Translation.Sub(b.Translation), a.Rotation.Mul(b.Rotation.Inverse())
		offsets.nodes[i] = nodeOffset{
			shift: shift, shiftRate: nextA.Translation.Sub(nextB.Translation).Sub(shift).Scale(eval.TickRate),
			turn:     turn.Log(),
			turnRate: nextA.Rotation.Mul(nextB.Rotation.Inverse()).Mul(turn.Inverse()).Log().Scale(eval.TickRate),
			growth:   a.Scale.Sub(b.Scale),
		}
	}
	return offsets
}

// inertialize adds to a pose what is left of a transition's difference. The old clip
// is not played on, yet positions and velocities carry over.
func (s *poser) inertialize(offsets *inertializer, elapsed float64, dst anim.Pose, only eval.Subset) {
	left, carried := locomotion.Fade(elapsed / s.plan.settings.BlendTime)
	carried *= s.plan.settings.BlendTime
	for i := range only.Of(dst) {
		n, local := &offsets.nodes[i], &dst.Local[i]
		local.Translation = local.Translation.AddScaled(n.shift, left).AddScaled(n.shiftRate, carried)
		local.Rotation = anim.Exp(n.turn.Scale(left).AddScaled(n.turnRate, carried)).Mul(local.Rotation)
		local.Scale = local.Scale.AddScaled(n.growth, left)
	}
	// Weights must not overshoot, so they fade. A foot that the new clip has lifted is not held down.
	feet := s.actor.Graph.Layout.Feet
	for _, foot := range feet {
		s.scratch[0].Channels[foot.Contact] = dst.Channels[foot.Contact]
	}
	anim.Pose{Weights: dst.Weights, Channels: dst.Channels}.Blend(offsets.before, left)
	for _, foot := range feet {
		contact := &dst.Channels[foot.Contact]
		*contact = min(*contact, s.scratch[0].Channels[foot.Contact])
	}
}

func (s *poser) ClipWeights(nodes []int) eval.ClipWeightsAt {
	finders := make([]eval.ClipWeightsAt, len(s.plan.motions))
	play := func(p locomotion.Play, later float64) []inspect.ClipWeight {
		if finders[p.Clip] == nil {
			finders[p.Clip] = s.samplerOf(p.Clip).ClipWeights(nodes)
		}
		features := s.plan.features[p.Clip]
		return finders[p.Clip](features.start + features.Wrap(p.Time+later*p.Rate))
	}
	return func(time float64) []inspect.ClipWeight {
		now, _, fraction := s.around(time * eval.TickRate)
		weights := play(now.Plays[0], fraction*eval.TickSeconds)
		if now.Share > 0 {
			weights = motion.Crossfaded(weights, play(now.Plays[1], fraction*eval.TickSeconds), now.Share)
		}
		for change, elapsed := range s.fading(now, fraction) {
			left, _ := locomotion.Fade(elapsed / s.plan.settings.BlendTime)
			weights = motion.Crossfaded(weights, play(change.From, 0), left)
		}
		return weights
	}
}
