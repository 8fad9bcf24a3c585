package physics

import (
	"math"
	"sort"

	"sinew/solver/anim"
)

// Station is where the first bone of a chain is.
type Station struct {
	Goal
	// Body is the character's length, or 0 if the chain does not feel travel.
	Body float64
}

// Cuts is the times at which a motion jumps, and those at which it only moves fast.
type Cuts struct{ jumps, fast spans }

// During returns the continuity of the tick between two times.
func (c *Cuts) During(from, to float64) Continuity {
	switch {
	case c.jumps.overlap(from, to):
		return Cut
	case c.fast.overlap(from, to):
		return Continuous
	}
	return Unknown
}

type span struct{ from, to float64 }

// spans are in order, and apart.
type spans []span

func (s *spans) add(from, to float64) {
	if last := len(*s) - 1; last >= 0 && from <= (*s)[last].to {
		(*s)[last] = span{min(from, (*s)[last].from), max(to, (*s)[last].to)}
	} else {
		*s = append(*s, span{from, to})
	}
}

func (s spans) overlap(from, to float64) bool {
	const slack = 1e-6 // a tick that only touches a span is outside it
	i := sort.Search(len(s), func(i int) bool { return s[i].to > from+slack })
	return i < len(s) && s[i].from < to-slack
}

const (
	// subframes is how many parts a frame is examined in, since keys need not lie on frames.
	subframes = 8
	// margin is how many frames on each side of a jump are examined.
	margin = 3
	// isolation is how many times a jump is larger than what is left of it in the frames on each side.
	isolation = 6
	// usualTicks is the ticks in a frame at 30 fps. A slower clip's frame need hold no more to be a jump.
	usualTicks = 4
)

// CutFinder tells cuts and teleports from fast motion by how long they last: a violent change that
// is over within one of the source's frames is a jump, and any other is motion.
type CutFinder struct {
	// Stations fills dst, which has one for each of Chains, for any time from the motion's start.
	Stations    func(time float64, dst []Station)
	Chains      int
	Frame, Tick float64 // seconds
}

// Find examines a motion of some length.
func (f *CutFinder) Find(seconds float64) *Cuts {
	cuts := &Cuts{}
	frames := int(math.Ceil(seconds/f.Frame - 1e-3))
	// A frame that holds less than this cannot hold a violent tick.
	least := min(1, f.Frame/f.Tick) / 2
	channels := f.steps(-f.Frame, f.Frame, frames+2)
	for frame := range frames {
		start, fast := float64(frame)*f.Frame, false
		var fine [][]anim.Vec3
		for channel, steps := range channels {
			before, step, after := steps[frame], steps[frame+1], steps[frame+2]
			if step.Len() < least {
				continue
			}
			fast = true
			if step.Len() < max(before.Len(), after.Len()) || max(step.Dist(before), step.Dist(after)) < least {
				continue
			}
			if fine == nil {
				fine = f.steps(start-margin*f.Frame, f.Frame/subframes, (2*margin+1)*subframes)
			}
			if first, end := f.jump(fine[channel]); first < end {
				cuts.jumps.add(start+(float64(first)/subframes-margin)*f.Frame,
					start+(float64(end)/subframes-margin)*f.Frame)
			}
		}
		if fast {
			cuts.fast.add(start, start+f.Frame)
		}
	}
	return cuts
}

// steps returns each chain's travel and its turn over some successive intervals, as vectors in which
// a violent tick has the length 1.
func (f *CutFinder) steps(start, interval float64, count int) [][]anim.Vec3 {
	channels := make([][]anim.Vec3, 2*f.Chains)
	for i := range channels {
		channels[i] = make([]anim.Vec3, count)
	}
	before, now := make([]Station, f.Chains), make([]Station, f.Chains)
	f.Stations(start, before)
	for i := range count {
		f.Stations(start+float64(i+1)*interval, now)
		for chain := range now {
			from, to := &before[chain], &now[chain]
			if body := max(from.Body, to.Body); body > 0 {
				channels[2*chain][i] = to.Head.Sub(from.Head).Scale(1 / (ViolentSpeed * body * f.Tick))
			}
			channels[2*chain+1][i] = to.orientation().Mul(from.orientation().Inverse()).Log().Scale(1 / ViolentTurn)
		}
		before, now = now, before
	}
	return channels
}

// jump returns the subframes that a jump in or about the middle frame takes up, which are none if it is motion.
func (f *CutFinder) jump(steps []anim.Vec3) (first, end int) {
	frameAt := func(first int) (sum anim.Vec3) {
		for _, step := range steps[first : first+subframes] {
			sum = sum.Add(step)
		}
		return sum
	}
	// What a frame holds beyond the steady motion of the one further out.
	excess := func(near, far anim.Vec3) float64 { return min(near.Len(), near.Dist(far)) }
	best := 1.0 / isolation
	for at := margin*subframes - subframes/2; at <= margin*subframes+subframes/2; at++ {
		before, inside, after := frameAt(at-subframes), frameAt(at), frameAt(at+subframes)
		size := min(inside.Len(), inside.Dist(before), inside.Dist(after))
		spill := max(excess(before, frameAt(at-2*subframes)), excess(after, frameAt(at+2*subframes)))
		if spill < best*size && f.isViolent(steps[at:at+subframes], size) {
			best, first, end = spill/size, at-subframes/4, at+subframes+subframes/4
		}
	}
	// Slices that only go on as their neighbours do are no part of it.
	calm := 0.1 * f.Frame / subframes / f.Tick
	for first < end && steps[first].Dist(steps[first-1]) < calm {
		first++
	}
	for first < end && steps[end-1].Dist(steps[end]) < calm {
		end--
	}
	return first, end
}

// isViolent reports whether a frame, which stands out from its neighbours by size, is fast enough for a jump.
func (f *CutFinder) isViolent(steps []anim.Vec3, size float64) bool {
	ticks := f.Frame / f.Tick
	if size >= min(ticks, usualTicks) {
		return true
	}
	for _, step := range steps { // a STEP key is all in one slice
		if min(step.Len(), size) >= max(1, ticks/subframes) {
			return true
		}
	}
	return false
}
