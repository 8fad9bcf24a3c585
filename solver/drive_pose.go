package solver

import (
	"math"

	"sinew/solver/anim"
	"sinew/solver/internal/drive"
)

// poser turns the moments of a drive into incoming poses. Live driving and takes share it, and so agree.
type poser struct {
	program *Program
	plan    *drivePlan
	// moments has one for each tick, from any tick on.
	moments  []drive.Moment
	samplers []sampler // by the plan's clip number, made when they are first needed
	carrier  carrier
	scratch  [3]anim.Pose
	// seams holds the differences across the last few cuts.
	seams    []seam
	nextSeam int
	// level keeps the character at height 0, whatever the ground.
	level bool
}

// seam is what takes the pose after a cut to the pose before it, and how fast that is changing.
type seam struct {
	from, to drive.Play
	known    bool
	nodes    []nodeSeam
	before   anim.Pose
}

type nodeSeam struct{ shift, shiftRate, turn, turnRate, growth anim.Vec3 }

func (p *Program) newPoser(plan *drivePlan, moments []drive.Moment) *poser {
	const overlapping = 8 // cuts in the longest blend
	s := &poser{
		program: p, plan: plan, moments: moments, carrier: newCarrier(p.skeleton),
		samplers: make([]sampler, len(plan.motions)), seams: make([]seam, overlapping),
	}
	for i := range s.scratch {
		s.scratch[i] = p.layout.rest.Clone()
	}
	return s
}

func (s *poser) sample(time float64, dst anim.Pose, only subset) {
	position := time * TickRate
	if whole := math.Round(position); math.Abs(position-whole) < 1e-6 {
		position = whole
	}
	s.sampleTicks(position, dst, only)
}

// around returns the moments on either side of a number of ticks, and how far it is between them.
func (s *poser) around(position float64) (now, next *drive.Moment, fraction float64) {
	last := len(s.moments) - 1
	position = min(max(position-float64(s.moments[0].Tick), 0), float64(last))
	return &s.moments[int(position)], &s.moments[min(int(position)+1, last)], position - math.Floor(position)
}

func (s *poser) sampleTicks(position float64, dst anim.Pose, only subset) {
	now, next, fraction := s.around(position)
	share := now.Share
	if next.Plays[0].Clip == now.Plays[0].Clip && next.Plays[1].Clip == now.Plays[1].Clip {
		share += (next.Share - share) * fraction
	}
	if s.play(now.Plays[0], fraction*tickSeconds, dst, only); share > 0 {
		s.play(now.Plays[1], fraction*tickSeconds, s.scratch[0], only)
		s.blendGaits(dst, s.scratch[0], share, only)
	}
	for cut := &now.Cut; cut.Tick > s.moments[0].Tick; cut = &s.moments[cut.Tick-1-s.moments[0].Tick].Cut {
		elapsed := (float64(now.Tick-cut.Tick) + fraction) * tickSeconds
		if elapsed >= s.plan.settings.BlendTime {
			break
		}
		s.hide(s.seamOf(cut), elapsed, dst, only)
	}
	place := now.Place.Lerp(next.Place, fraction)
	if s.level {
		place.Y = 0
	}
	to := placement{yaw: now.Yaw + (next.Yaw-now.Yaw)*fraction - s.plan.Facing}
	to.shift = place.Sub(to.point(s.plan.Origin))
	s.carrier.move(dst.Local, to)
	s.program.StandOn(dst, place.Y)
	*s.program.layout.turnOf(dst) = to.yaw
}

// play samples a clip some seconds after a play, with its root motion taken out.
func (s *poser) play(play drive.Play, later float64, dst anim.Pose, only subset) {
	if s.samplers[play.Clip] == nil {
		s.samplers[play.Clip] = s.program.motion(s.plan.motions[play.Clip]).newSampler()
	}
	study := s.plan.studies[play.Clip]
	time := study.Wrap(play.Time + later*play.Rate)
	s.samplers[play.Clip].sample(study.start+time, dst, only)
	if study.travel != nil {
		s.carrier.move(dst.Local, study.travelled(time).inverse())
	}
}

// blendGaits lays a faster gait over a slower. A small share of a step is enough to lift a foot,
// so it is down only while it is down in both.
func (s *poser) blendGaits(dst, faster anim.Pose, share float64, only subset) {
	const leastStep = 0.05
	l, contacts := &s.program.layout, s.scratch[1]
	for i := range l.planted {
		slow, fast := l.limbOf(dst, i)[contactChannel], l.limbOf(faster, i)[contactChannel]
		l.limbOf(contacts, i)[contactChannel] = min(1-(1-slow)*min((1-share)/(2*leastStep), 1), 1-(1-fast)*min(share/(2*leastStep), 1))
	}
	only.blend(dst, faster, share)
	for i := range l.planted {
		l.limbOf(dst, i)[contactChannel] = l.limbOf(contacts, i)[contactChannel]
	}
}

func (s *poser) seamOf(cut *drive.Cut) *seam {
	for i := range s.seams {
		if known := &s.seams[i]; known.known && known.from == cut.From && known.to == cut.To {
			return known
		}
	}
	seam := &s.seams[s.nextSeam]
	if s.nextSeam = (s.nextSeam + 1) % len(s.seams); !seam.known {
		seam.known, seam.before, seam.nodes = true, s.program.layout.rest.Clone(), make([]nodeSeam, len(s.scratch[0].Local))
	}
	seam.from, seam.to = cut.From, cut.To
	after, beforeNext, afterNext := s.scratch[0], s.scratch[1], s.scratch[2]
	s.play(cut.From, 0, seam.before, nil)
	s.play(cut.To, 0, after, nil)
	s.play(cut.From, tickSeconds, beforeNext, nil)
	s.play(cut.To, tickSeconds, afterNext, nil)
	for i := range seam.nodes {
		a, b, nextA, nextB := &seam.before.Local[i], &after.Local[i], &beforeNext.Local[i], &afterNext.Local[i]
		shift, turn := a.Translation.Sub(b.Translation), a.Rotation.Mul(b.Rotation.Inverse())
		seam.nodes[i] = nodeSeam{
			shift: shift, shiftRate: nextA.Translation.Sub(nextB.Translation).Sub(shift).Scale(TickRate),
			turn: turn.Log(), turnRate: nextA.Rotation.Mul(nextB.Rotation.Inverse()).Mul(turn.Inverse()).Log().Scale(TickRate),
			growth: a.Scale.Sub(b.Scale),
		}
	}
	return seam
}

// hide adds to a pose what is left of a cut's difference. That is inertial blending: the old clip
// is not played on, yet positions and velocities carry over.
func (s *poser) hide(seam *seam, elapsed float64, dst anim.Pose, only subset) {
	left, carried := drive.Fade(elapsed / s.plan.settings.BlendTime)
	carried *= s.plan.settings.BlendTime
	for i := range only.of(dst) {
		n, local := &seam.nodes[i], &dst.Local[i]
		local.Translation = local.Translation.AddScaled(n.shift, left).AddScaled(n.shiftRate, carried)
		local.Rotation = anim.Exp(n.turn.Scale(left).AddScaled(n.turnRate, carried)).Mul(local.Rotation)
		local.Scale = local.Scale.AddScaled(n.growth, left)
	}
	// Weights must not overshoot, so they fade. A foot that the new clip has lifted is not held down.
	l := &s.program.layout
	for i := range l.planted {
		l.limbOf(s.scratch[0], i)[contactChannel] = l.limbOf(dst, i)[contactChannel]
	}
	for i, before := range seam.before.Weights {
		dst.Weights[i] += (before - dst.Weights[i]) * left
	}
	for i := range l.planted {
		contact := &l.limbOf(dst, i)[contactChannel]
		*contact = min(*contact, l.limbOf(s.scratch[0], i)[contactChannel])
	}
}
