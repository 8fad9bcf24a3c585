// Package fcurve reads and evaluates FBX animation curves, each of which animates one number.
package fcurve

import (
	"math"
	"sort"
)

// Interpolation is how a curve goes from a key to the next.
type Interpolation uint8

// The interpolations. Hold keeps a key's value until the next key; HoldNext takes the next key's value at once.
const (
	Linear Interpolation = iota
	Cubic
	Hold
	HoldNext
)

// Key is a point of a curve. Times are in seconds.
type Key struct {
	Time, Value   float64
	In, Out       Tangent
	Interpolation Interpolation
}

// Tangent is a Bézier handle: its slope, and the share of its segment's time that it spans.
type Tangent struct{ Slope, Weight float32 }

// evenWeight is the weight with which a Bézier segment is a Hermite one.
const evenWeight = float32(1.0 / 3)

// Extrapolation is what a curve does beyond its keys.
type Extrapolation struct {
	// Mode is the file's letter for it. Any but those below keeps the end key's value.
	Mode byte
	// Repeats is how many times the keys repeat before the value holds. It is negative for ever.
	Repeats int64
}

// The modes of extrapolation.
const (
	repeat         = 'R'
	repeatMirrored = 'M'
	repeatRelative = 'A'
	keepSlope      = 'K'
)

func (e Extrapolation) moves() bool {
	return e.Mode == keepSlope ||
		e.Repeats != 0 && (e.Mode == repeat || e.Mode == repeatMirrored || e.Mode == repeatRelative)
}

// Curve has at least one key, and its keys' times never fall.
type Curve struct {
	Keys          []Key
	Before, After Extrapolation
}

// Active returns the times outside which the value never changes. For a constant curve, start is above end.
func (c *Curve) Active() (start, end float64) {
	first, last := c.Keys[0], c.Keys[len(c.Keys)-1]
	if c.constant() {
		return math.Inf(1), math.Inf(-1)
	}
	start, end = first.Time, last.Time
	if c.Before.moves() {
		start = math.Inf(-1)
	}
	if c.After.moves() {
		end = math.Inf(1)
	}
	return start, end
}

func (c *Curve) constant() bool {
	for i := range c.Keys {
		k := &c.Keys[i]
		if k.Value != c.Keys[0].Value || k.In.Slope != 0 || k.Out.Slope != 0 {
			return false
		}
	}
	return true
}

// sameInstant is far less than any frame, and more than the rounding of a frame's time or of a file's ticks.
const sameInstant = 1e-7

// At returns the curve's value at a time.
func (c *Curve) At(time float64) float64 {
	first, last := &c.Keys[0], &c.Keys[len(c.Keys)-1]
	switch {
	case time < first.Time-sameInstant:
		return c.beyond(time, c.Before, first, last, first.Out)
	case time > last.Time+sameInstant:
		return c.beyond(time, c.After, last, first, last.In)
	}
	return c.within(time)
}

// beyond extrapolates past the near end of the keys.
func (c *Curve) beyond(time float64, e Extrapolation, near, far *Key, tangent Tangent) float64 {
	period := near.Time - far.Time // negative before the keys
	switch {
	case e.Mode == keepSlope:
		return near.Value + float64(tangent.Slope)*(time-near.Time)
	case !e.moves() || period == 0:
		return near.Value
	}
	cycles, phase := math.Modf((time - near.Time + math.Copysign(sameInstant/2, period)) / period)
	if e.Repeats > 0 && cycles >= float64(e.Repeats) {
		cycles, phase = float64(e.Repeats-1), 1
	}
	if e.Mode == repeatMirrored && math.Mod(cycles, 2) == 0 {
		phase = 1 - phase
	}
	value := c.within(far.Time + phase*period)
	if e.Mode == repeatRelative {
		value += (cycles + 1) * (near.Value - far.Value)
	}
	return value
}

func (c *Curve) within(time float64) float64 {
	next := sort.Search(len(c.Keys), func(i int) bool { return c.Keys[i].Time > time+sameInstant })
	a := &c.Keys[max(next-1, 0)]
	if next == len(c.Keys) || time <= a.Time+sameInstant {
		return a.Value
	}
	b := &c.Keys[next]
	span := b.Time - a.Time
	u := (time - a.Time) / span
	switch a.Interpolation {
	case Hold:
		return a.Value
	case HoldNext:
		return b.Value
	case Linear:
		return a.Value + u*(b.Value-a.Value)
	}
	out, in := float64(a.Out.Weight), float64(b.In.Weight)
	if a.Out.Weight != evenWeight || b.In.Weight != evenWeight {
		u = bezierParameter(out, 1-in, u)
	}
	return bezier(a.Value, a.Value+float64(a.Out.Slope)*out*span, b.Value-float64(b.In.Slope)*in*span, b.Value, u)
}

func bezier(p0, p1, p2, p3, u float64) float64 {
	v := 1 - u
	return v*v*(v*p0+3*u*p1) + u*u*(3*v*p2+u*p3)
}

// bezierParameter finds where a segment from 0 to 1 reaches x. Bisection is safe where the handles make it stall.
func bezierParameter(p1, p2, x float64) float64 {
	u := 0.5
	for step := 0.25; step > 1e-9; step /= 2 {
		u += math.Copysign(step, x-bezier(0, p1, p2, 1, u))
	}
	return u
}
