package cleanup

import (
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
)

// limbsPerBody compares shifts with turns: a limb that turns one radian moves its end a quarter of the body's size.
const limbsPerBody = 4

// channel is one property of a node on every frame. Its differences are vectors in the parent's space, in radians.
type channel struct {
	anim.Property
	frames int
	// values has one element if the property is still.
	values []anim.Value
	// reach turns a translation into the same measure as an angle.
	reach float64
	// stepped is set for keys that hold and jump by design.
	stepped bool

	// changed marks the frames that any repair set, and before has the values that the one in hand replaced.
	changed []bool
	before  map[int]anim.Value
}

func (c *channel) moves() bool { return len(c.values) > 1 }

func (c *channel) at(frame int) anim.Value { return c.values[min(frame, len(c.values)-1)] }

func (c *channel) set(frame int, v anim.Value) {
	if !(c.between(c.at(frame), v).Len() > clipedit.Noise/10) {
		return
	}
	if !c.moves() {
		c.values = slices.Repeat(c.values, c.frames)
	}
	if c.changed == nil {
		c.changed = make([]bool, c.frames)
	}
	if c.before == nil {
		c.before = map[int]anim.Value{}
	}
	if _, ok := c.before[frame]; !ok {
		c.before[frame] = c.values[frame]
	}
	c.values[frame], c.changed[frame] = v, true
}

func (c *channel) between(from, to anim.Value) anim.Vec3 {
	if c.Path == anim.Rotation {
		return to.Mul(from.Inverse()).Log()
	}
	return to.Vec().Sub(from.Vec()).Scale(c.reach)
}

// moved is the inverse of [channel.between].
func (c *channel) moved(v anim.Value, by anim.Vec3) anim.Value {
	if c.Path == anim.Rotation {
		return anim.Exp(by).Mul(v).Unit()
	}
	return v.Vec().AddScaled(by, 1/c.reach).Value()
}

// step returns the change from a frame to the next, which is none outside the clip.
func (c *channel) step(frame int) anim.Vec3 {
	if frame < 0 || frame+1 >= c.frames {
		return anim.Vec3{}
	}
	return c.between(c.at(frame), c.at(frame+1))
}

// steps returns the changes between some frames.
func (c *channel) steps(frames span) []anim.Vec3 {
	steps := make([]anim.Vec3, frames.count()-1)
	for i := range steps {
		steps[i] = c.step(frames.first + i)
	}
	return steps
}

// widened returns some frames with more on each side, as far as the clip goes.
func (c *channel) widened(frames span, by int) span {
	return span{max(0, frames.first-by), min(c.frames-1, frames.last+by)}
}

// bridge returns what the frames on each side of some others say that they should be.
func (c *channel) bridge(frames span) func(frame int) anim.Value {
	before, after := frames.first-1, frames.last+1
	switch {
	case before < 0 && after >= c.frames:
		return c.at
	case before < 0:
		return c.coast(after, c.step(after))
	case after >= c.frames:
		return c.coast(before, c.step(before-1))
	}
	from, length := c.at(before), float64(after-before)
	gap, leaving, arriving := c.between(from, c.at(after)), c.step(before-1), c.step(after)
	return func(frame int) anim.Value {
		t := float64(frame-before) / length
		by := gap.Scale(anim.Smoothstep(t)).AddScaled(leaving, length*t*(1-t)*(1-t)).
			AddScaled(arriving, -length*t*t*(1-t))
		return c.moved(from, by)
	}
}

// coast carries a frame's motion on, slowing to a stop within a few frames.
func (c *channel) coast(from int, step anim.Vec3) func(frame int) anim.Value {
	const frames = 4
	return func(frame int) anim.Value {
		return c.moved(c.at(from), step.Scale(frames*math.Tanh(float64(frame-from)/frames)))
	}
}

// fill replaces some frames by a curve through their neighbours.
func (c *channel) fill(frames span) {
	bridge := c.bridge(frames)
	for frame := frames.first; frame <= frames.last; frame++ {
		c.set(frame, bridge(frame))
	}
}

func median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(values))[len(values)/2]
}

// runsOf lists the runs of frames for which something holds.
func runsOf(frames span, holds func(frame int) bool) []span {
	var runs []span
	for frame := frames.first; frame <= frames.last; frame++ {
		switch last := len(runs) - 1; {
		case !holds(frame):
		case last >= 0 && runs[last].last == frame-1:
			runs[last].last = frame
		default:
			runs = append(runs, span{frame, frame})
		}
	}
	return runs
}
