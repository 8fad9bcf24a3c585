package footing

import (
	"math"
	"slices"

	"sinew/solver/anim"
)

// Samples is how some feet move, at even steps from a motion's start to its end.
type Samples struct {
	Interval float64 // seconds
	Loop     bool
	// Leg is the length that heights and speeds are judged by.
	Leg float64
	// Body is the path of the hips.
	Body []anim.Vec3
	Feet []Path
}

// Path is one foot's part of a recording.
type Path struct {
	Prints []Print
	// Floor is the height of its sole when it stands.
	Floor float64
	// Grips is set for a hand or foot that holds on to a wall, at any height.
	Grips bool
}

// Gait is what was learnt of a recording.
type Gait struct {
	// Belt is the velocity of the ground under a motion that stays in place.
	Belt anim.Vec3
	Feet []Footfalls
}

// Footfalls has an entry for each step of a recording, from one print to the next.
type Footfalls struct {
	Down []bool
	// Remaining is how far the foot has yet to go over the ground before it is down.
	Remaining []float64
	// Landings lists the steps on which it is heard to come down.
	Landings []int
}

// Analyze finds the contacts: a foot is down while it is low, and is not swinging forward.
func (r *Samples) Analyze() Gait {
	var roams, climbs bool
	for _, at := range r.Body {
		away := at.Sub(r.Body[0])
		roams, climbs = roams || level(away).Len() > r.Leg, climbs || away.Len() > r.Leg/2
	}
	var steps Gait
	if !roams {
		steps.Belt = r.belt()
	}
	for i := range r.Feet {
		steps.Feet = append(steps.Feet, r.footfalls(&r.Feet[i], steps.Belt, climbs))
	}
	return steps
}

// low marks the steps in which a foot is about as low as it gets, if that is near its floor.
func (r *Samples) low(path *Path) []bool {
	heights := make([]float64, len(path.Prints)-1)
	for i := range heights {
		a, b := &path.Prints[i], &path.Prints[i+1]
		heights[i] = (a[a.Lowest()].Y + b[b.Lowest()].Y) / 2
	}
	// A clip may press a foot into the floor, or hover a little above it.
	floor, lift := max(quantile(heights, 0.15), path.Floor), slices.Max(heights)
	limit := floor + min(max(0.3*(lift-floor), 0.015*r.Leg), 0.05*r.Leg)
	low := make([]bool, len(heights))
	for i, height := range heights {
		low[i] = height <= limit && height < path.Floor+0.15*r.Leg
	}
	return low
}

// backward returns the way that the feet tend to go while they are lower than usual.
func (r *Samples) backward() anim.Vec3 {
	var sum anim.Vec3
	for _, path := range r.Feet {
		heights := make([]float64, len(path.Prints))
		for i, sole := range path.Prints {
			heights[i] = sole[0].Y + sole[1].Y + sole[2].Y
		}
		highest := slices.Max(heights)
		for i := 1; i < len(heights) && !path.Grips; i++ {
			sum = sum.AddScaled(level(path.Prints[i][1].Sub(path.Prints[i-1][1])), 2*highest-heights[i]-heights[i-1])
		}
	}
	return sum.Unit()
}

// belt returns the velocity of the feet that are low and going backward: the one that most of them
// keep, or else the mean, since hand-keyed feet often ease in and out.
func (r *Samples) belt() anim.Vec3 {
	var moves []anim.Vec3
	var mean anim.Vec3
	backward, lows := r.backward(), 0
	for i := range r.Feet {
		path := &r.Feet[i]
		for step, low := range r.low(path) {
			if !low || path.Grips {
				continue
			}
			now, next := &path.Prints[step], &path.Prints[step+1]
			move := level(next[now.Lowest()].Sub(now[now.Lowest()]))
			lows++
			if move.Dot(backward) > 0.02*r.Leg*r.Interval {
				moves = append(moves, move)
				mean = mean.Lerp(move, 1/float64(len(moves)))
			}
		}
	}
	usual := median(moves)
	others := slices.DeleteFunc(slices.Clone(moves), func(move anim.Vec3) bool {
		return move.Dist(usual) < usual.Len()/10
	})
	if 3*len(others) > len(moves) {
		usual = mean
	}
	// Feet that mostly stand, or that go back no more than they go forth, are not walking.
	if belt := usual.Scale(1 / r.Interval); belt.Len() > 0.1*r.Leg && 5*len(moves) > 2*lows && r.strides(belt) {
		return belt
	}
	return anim.Vec3{}
}

// strides reports whether every foot ranges along a direction, as it does in a walk and not in a fight.
func (r *Samples) strides(direction anim.Vec3) bool {
	return !slices.ContainsFunc(r.Feet, func(path Path) bool {
		least, most := math.Inf(1), math.Inf(-1)
		for _, sole := range path.Prints {
			along := sole[1].Dot(direction.Unit())
			least, most = min(least, along), max(most, along)
		}
		return !path.Grips && most-least < 0.1*r.Leg
	})
}

func (r *Samples) footfalls(path *Path, belt anim.Vec3, climbs bool) Footfalls {
	count, ground := len(path.Prints)-1, belt.Scale(r.Interval)
	strides := make([]anim.Vec3, count)
	for i := range strides {
		strides[i] = path.Prints[i+1][1].Sub(path.Prints[i][1])
	}
	if path.Grips {
		ground = median(strides)
	}
	still := 0.15 * r.Leg * r.Interval
	f := Footfalls{Down: r.low(path), Remaining: make([]float64, count)}
	for i := range f.Down {
		slip, pace := path.Prints[i+1].Slip(&path.Prints[i], ground), level(r.Body[i+1].Sub(r.Body[i]).Sub(ground))
		// A foot that the body is overtaking bears it, however badly it slides.
		overtaken := slip.Dot(pace) < pace.Dot(pace) && slip.Len() < 2*pace.Len()
		f.Down[i] = f.Down[i] && !path.Grips && (overtaken || slip.Len() < 2*still) ||
			slip.Len() < still && (climbs || path.Grips)
	}
	const shortestGap, shortestContact = 0.06, 0.04 // seconds
	r.flipShort(f.Down, false, shortestGap)
	r.flipShort(f.Down, true, shortestContact)
	f.Landings = r.landings(path, f.Down, ground)

	remaining, passes := anim.Vec3{}, 1
	if r.Loop && slices.Contains(f.Down, true) {
		passes = 2
	}
	for range passes {
		for i := count - 1; i >= 0; i-- {
			remaining = remaining.Add(level(strides[i].Sub(ground)))
			if f.Down[i] {
				remaining = anim.Vec3{}
			}
			f.Remaining[i] = remaining.Len()
		}
	}
	return f
}

// flipShort turns over each run of a value that is too short to be meant.
func (r *Samples) flipShort(down []bool, value bool, seconds float64) {
	for _, run := range Runs(down, value, r.Loop) {
		cutOff := !r.Loop && (run.First == 0 || run.End == len(down))
		if length := run.End - run.First; cutOff || length == len(down) || float64(length)*r.Interval >= seconds {
			continue
		}
		for i := run.First; i < run.End; i++ {
			down[i%len(down)] = !value
		}
	}
}

// Run is some steps in a row. In a loop, the last may end beyond the recording.
type Run struct{ First, End int }

// Runs lists the runs of one value.
func Runs(values []bool, value, loop bool) []Run {
	var runs []Run
	for i, v := range values {
		switch {
		case v != value:
		case i > 0 && values[i-1] == value:
			runs[len(runs)-1].End++
		default:
			runs = append(runs, Run{i, i + 1})
		}
	}
	if last := len(runs) - 1; loop && last > 0 && runs[0].First == 0 && runs[last].End == len(values) {
		runs[last].End += runs[0].End
		return runs[1:]
	}
	return runs
}

// At returns the contact weight, from 0 to 1, and the remaining way, some steps into the recording.
func (f *Footfalls) At(position float64, loop bool) (contact, remaining float64) {
	first, count := math.Floor(position-0.5), len(f.Down)
	for side, weight := range [...]float64{1.5 + first - position, position - 0.5 - first} {
		i := min(max(int(first)+side, 0), count-1)
		if loop {
			i = (int(first) + side + count) % count
		}
		remaining += weight * f.Remaining[i]
		if f.Down[i] {
			contact += weight
		}
	}
	return contact, remaining
}

func quantile(values []float64, share float64) float64 {
	if len(values) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(values))[int(share*float64(len(values)))]
}

// median goes axis by axis.
func median(vectors []anim.Vec3) anim.Vec3 {
	var middle [3]float64
	values := make([]float64, len(vectors))
	for axis := range middle {
		for i, v := range vectors {
			values[i] = v.Array()[axis]
		}
		middle[axis] = quantile(values, 0.5)
	}
	return anim.VecOf(middle)
}
