package lanes

import (
	"math"

	"sinew/solver/anim"
)

// Probes is a curve that is being fitted, at a moment in each lane. A step is a small change from the opened value:
// a difference or, for a rotation, twice the vector part of a turn in the parent's space.
type Probes struct {
	// A moment is Late seconds after its Knot. An unused lane's knot is infinite.
	Knot, Late Floats
	// Slerp is 1 where a rotation turns at an even speed, and 0 where it is blended along the chord.
	Slerp Floats
	// Opened and Remainder add up to the value that steps are taken from, with the digits of a float64.
	Opened, Remainder Value
	Costs             Costs
	// Standing is where the curve is, and Tried where the last chord that was played would put it.
	Standing, Tried Move
}

// Move is a step and its cost.
type Move struct {
	Step Vec3
	Cost Floats
}

// Copy takes one lane from another move.
func (m *Move) Copy(lane int, from *Move) {
	m.Step.set(lane, from.Step.at(lane))
	m.Cost[lane] = from.Cost[lane]
}

// Open gives a lane the value that its steps are taken from.
func (p *Probes) Open(lane int, v anim.Value) {
	p.Opened.Set(lane, v)
	rounded := p.Opened.Lane(lane)
	p.Remainder.Set(lane, anim.Value{X: v.X - rounded.X, Y: v.Y - rounded.Y, Z: v.Z - rounded.Z, W: v.W - rounded.W})
}

// OpenedAt returns what [Probes.Open] was given.
func (p *Probes) OpenedAt(lane int) anim.Value {
	v, rest := p.Opened.Lane(lane), p.Remainder.Lane(lane)
	return anim.Value{X: v.X + rest.X, Y: v.Y + rest.Y, Z: v.Z + rest.Z, W: v.W + rest.W}
}

// Chord is the way from one key to the next. It decides the probes whose knots are from its start up to its end.
type Chord struct {
	from, span       [4]float32
	start, end, rate float32
	// tangent is the square of that of a quarter of the turn.
	tangent float32
	turns   bool
}

// Set makes it the chord between two keys, whose values are float32's.
func (c *Chord) Set(path anim.Path, from, to *anim.Value, start, end float32) {
	a, b := *from, *to
	c.start, c.end, c.rate, c.turns, c.tangent = start, end, 1/(end-start), path == anim.Rotation, 0
	if c.turns {
		b = b.Near(a)
	}
	span := anim.Value{X: b.X - a.X, Y: b.Y - a.Y, Z: b.Z - a.Z, W: b.W - a.W}
	if c.turns {
		square := span.Dot(span)
		c.tangent = float32(square / (square + 4*a.Dot(b)))
	}
	c.from[0], c.from[1], c.from[2], c.from[3] = float32(a.X), float32(a.Y), float32(a.Z), float32(a.W)
	c.span[0], c.span[1], c.span[2], c.span[3] = float32(span.X), float32(span.Y), float32(span.Z), float32(span.W)
}

// Play tries the chord at the probes that it decides, and returns the change in their cost.
func (c *Chord) Play(blocks []Probes) float32 {
	if hasAVX {
		return playAVX(c, blocks)
	}
	var change Floats
	for b := range blocks {
		p := &blocks[b]
		for lane := range Width {
			u, decided := c.share(p, lane)
			if !decided {
				continue
			}
			step := c.stepAt(p, lane, u)
			cost := step.dot(p.Costs.pull(lane, step).add(p.Costs.G.at(lane)))
			p.Tried.Step.set(lane, step)
			p.Tried.Cost[lane] = cost
			change[lane] += cost - p.Standing.Cost[lane]
		}
	}
	return change.total()
}

// share returns how far along the chord a probe is, and whether the chord decides it.
func (c *Chord) share(p *Probes, lane int) (float32, bool) {
	knot := p.Knot[lane]
	return mul(knot-c.start+p.Late[lane], c.rate), knot >= c.start && knot < c.end
}

// Adding and subtracting this rounds away steps whose squares would be denormal, which some processors are slow with.
const coarse = 1.0 / (1 << 16)

// stepAt subtracts before it rounds, so that a step's error is in proportion to the chord and not to the value.
func (c *Chord) stepAt(p *Probes, lane int, u float32) vec {
	if !c.turns {
		along := func(i int) float32 {
			return c.from[i] - p.Opened[i][lane] + (mul(c.span[i], u) - p.Remainder[i][lane])
		}
		return vec{along(0), along(1), along(2)}
	}
	u = evenShare(u, mul(c.tangent, p.Slerp[lane]))
	var o, along, d [4]float32
	var side, square float32
	for i := range o {
		o[i], along[i] = p.Opened[i][lane], mul(c.span[i], u)
		v := c.from[i] + along[i]
		side, square = side+mul(v, o[i]), square+mul(v, v)
	}
	sign := float32(math.Copysign(1, float64(side)))
	for i := range d {
		d[i] = mul(sign, c.from[i]) - o[i] + (mul(sign, along[i]) - p.Remainder[i][lane])
	}
	scale := 2 / sqrt(square)
	turn := func(x, y, z int) float32 {
		return mul(mul(d[x], o[3])-mul(d[3], o[x])+mul(d[z], o[y])-mul(d[y], o[z]), scale) + coarse - coarse
	}
	return vec{turn(0, 1, 2), turn(1, 2, 0), turn(2, 0, 1)}
}

// evenShare returns the share of a chord that lies under a share of its arc, by Euler's continued fraction for
// tan(x·atan t). It is as good as a float32 for turns of up to 120°.
func evenShare(u, tangent float32) float32 {
	x := u + u - 1
	square, above, below := mul(x, x), float32(11), float32(1)
	for n := float32(5); n > 0; n-- {
		above, below = mul(above, 2*n-1)+mul(mul(n*n-square, tangent), below), above
	}
	return mul(mul(below/above, x), 0.5) + 0.5
}

// pull returns half the slope of the cost at a step.
func (c *Costs) pull(lane int, step vec) vec {
	xx, yy, zz, xy, xz, yz := c.H[0][lane], c.H[1][lane], c.H[2][lane], c.H[3][lane], c.H[4][lane], c.H[5][lane]
	return vec{step.dot(vec{xx, xy, xz}), step.dot(vec{xy, yy, yz}), step.dot(vec{xz, yz, zz})}.add(c.G.at(lane))
}

// Sums is what a chord's probes add to the least-squares equations of its two keys. Matrices are as [Costs.H].
type Sums struct {
	Left      [6]float32
	LeftPull  [3]float32
	Across    [6]float32
	RightPull [3]float32
	Right     [6]float32
}

// Sum sums the probes that the chord decides, at the steps that were tried or at the standing ones.
func (c *Chord) Sum(dst *Sums, blocks []Probes, tried bool) {
	if hasAVX {
		sumAVX(c, dst, blocks, tried)
		return
	}
	*dst = Sums{}
	for b := range blocks {
		p := &blocks[b]
		move := &p.Standing
		if tried {
			move = &p.Tried
		}
		var h [6]Floats
		var pull Vec3
		var left, right Floats
		for lane := range Width {
			if u, decided := c.share(p, lane); decided {
				left[lane], right[lane] = 1-u, u
				pull.set(lane, p.Costs.pull(lane, move.Step.at(lane)))
				for i := range h {
					h[i][lane] = p.Costs.H[i][lane]
				}
			}
		}
		addWeighted(dst.Left[:], h[:], left.times(&left))
		addWeighted(dst.LeftPull[:], pull[:], left)
		addWeighted(dst.Across[:], h[:], left.times(&right))
		addWeighted(dst.RightPull[:], pull[:], right)
		addWeighted(dst.Right[:], h[:], right.times(&right))
	}
}

func addWeighted(dst []float32, rows []Floats, weights Floats) {
	for i := range rows {
		weighted := rows[i].times(&weights)
		dst[i] += weighted.total()
	}
}

// Turning sets dst to what a step adds to a rotation, as [Differ] takes it.
func Turning(dst, rotation *Value, step *Vec3) {
	if hasAVX {
		turningAVX(dst, rotation, step)
		return
	}
	for lane := range Width {
		half := step.at(lane).scale(0.5)
		square := half.dot(half)
		// The cosine is 1 less this.
		dip := square / (sqrt(higher(1-square, 0)) + 1)
		s, q := [3]float32{half.x, half.y, half.z}, [4]float32{}
		for i := range q {
			q[i] = rotation[i][lane]
		}
		for x := range s {
			y, z := (x+1)%3, (x+2)%3
			dst[x][lane] = mul(s[x], q[3]) - mul(dip, q[x]) + mul(s[y], q[z]) - mul(s[z], q[y])
		}
		dst[3][lane] = 0 - (half.dot(vec{q[0], q[1], q[2]}) + mul(dip, q[3]))
	}
}
