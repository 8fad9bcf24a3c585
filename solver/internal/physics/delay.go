package physics

import (
	"math"

	"sinew/solver/anim"
)

// LongestDelay bounds the delays that add up along a chain, in seconds.
const LongestDelay = 4

// Lagging is a delayed bone. A group lists parents first.
type Lagging struct {
	Parent int // -1 for the first of a chain
	// Seconds gives its delay behind its parent for some property values, and Most the largest it can be.
	Seconds func(properties []float64) float64
	Most    float64
}

// echo is a delayed bone's state.
type echo struct {
	goal    Goal
	turn    anim.Quat
	seconds float64 // behind the chain's root
	cut     bool
	burst   burst
}

// delays gives each bone the orientation that its goal had a moment ago.
type delays struct {
	bones  []Lagging
	clock  Clock
	echoes []echo
	// history is a ring of ticks, each with every bone's orientation. Newest is the last written.
	history       []anim.Quat
	ticks, newest int
	deflections   []Deflection
}

// NewDelays returns a simulator for a group of delayed bones.
func NewDelays(bones []Lagging, clock Clock) Simulator {
	total, longest := make([]float64, len(bones)), 0.0
	for i, bone := range bones {
		total[i] = bone.Most
		if bone.Parent >= 0 {
			total[i] += total[bone.Parent]
		}
		longest = max(longest, total[i])
	}
	ticks := int(min(longest, LongestDelay)/clock.Tick) + 3
	return &delays{
		bones: bones, clock: clock, ticks: ticks, echoes: make([]echo, len(bones)),
		history: make([]anim.Quat, ticks*len(bones)), deflections: make([]Deflection, len(bones)),
	}
}

func (d *delays) Deflections() []Deflection { return d.deflections }

// past returns a bone's orientation some ticks ago, or the oldest that is known.
func (d *delays) past(bone, ago int) *anim.Quat {
	return &d.history[(d.newest+d.ticks-min(ago, d.ticks-1))%d.ticks*len(d.bones)+bone]
}

func (d *delays) Set(from Simulator) {
	other := from.(*delays)
	copy(d.echoes, other.echoes)
	copy(d.history, other.history)
	copy(d.deflections, other.deflections)
	d.newest = other.newest
}

func (d *delays) Gap(other Simulator) float64 {
	gap := 0.0
	for i := range d.bones {
		for ago := range d.ticks {
			gap = max(gap, d.past(i, ago).Angle(*other.(*delays).past(i, ago)))
		}
	}
	return gap
}

func (d *delays) Settle(in *Input) {
	for i := range d.bones {
		d.echoes[i] = echo{goal: in.Goals[i]}
		for ago := range d.ticks {
			*d.past(i, ago) = in.Goals[i].orientation()
		}
	}
	d.publish(in)
}

func (d *delays) Wrap(in *Input) {
	for i := range d.bones {
		d.carry(i, &in.Goals[i])
	}
	d.publish(in)
}

func (d *delays) Continue(from Simulator, in *Input) {
	other := from.(*delays)
	copy(d.echoes, other.echoes)
	for i := range d.bones {
		for ago := range d.ticks {
			*d.past(i, ago) = *other.past(i, ago)
		}
	}
	d.Wrap(in)
}

// carry turns a bone's whole history to end at a new goal.
func (d *delays) carry(bone int, to *Goal) {
	turn := to.orientation().Mul(d.past(bone, 0).Inverse())
	for ago := range d.ticks {
		q := d.past(bone, ago)
		*q = turn.Mul(*q)
	}
	d.echoes[bone].goal = *to
}

func (d *delays) Step(in *Input) {
	for i, bone := range d.bones {
		e := &d.echoes[i]
		if bone.Parent >= 0 {
			e.cut = d.echoes[bone.Parent].cut
		} else {
			e.cut, _ = e.burst.judge(in.Continuity, turnsViolently(&e.goal, &in.Goals[i]), false)
		}
		if e.cut {
			d.carry(i, &in.Goals[i])
		}
	}
	d.newest = (d.newest + 1) % d.ticks
	for i := range d.bones {
		d.echoes[i].goal, *d.past(i, 0) = in.Goals[i], in.Goals[i].orientation()
	}
	d.publish(in)
}

func (d *delays) publish(in *Input) {
	for i, bone := range d.bones {
		e, parent := &d.echoes[i], anim.IdentityQuat()
		e.seconds = bone.Seconds(in.Properties)
		if bone.Parent >= 0 {
			e.seconds += d.echoes[bone.Parent].seconds
			parent = d.echoes[bone.Parent].turn
		}
		whole, part := math.Modf(min(e.seconds, LongestDelay) / d.clock.Tick)
		then := d.past(i, int(whole)).Slerp(*d.past(i, int(whole)+1), part)
		e.turn = then.Mul(d.past(i, 0).Inverse())
		d.deflections[i] = Deflection{
			Rotation: in.Goals[i].toBone(parent.Inverse().Mul(e.turn).Near(anim.IdentityQuat())),
		}
	}
}
