package cloth

import (
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/internal/kernel"
)

const (
	// softness is a contact's compliance, as a share of its particle's.
	softness = 0.05
	// yielding is how many times softer a hand on a skirt is than the thigh under it.
	yielding = 40
	// A sample that is left inside something is eased out at between leastEasing and that more than
	// mostEasing, in meters a second. Its particles lose their speed once it is pinnedDepth in.
	leastEasing, mostEasing, pinnedDepth = 0.08, 0.3, 0.008
)

// mostShares is how many particles a push on a sample is shared among.
const mostShares = 8

// contact is a sample that is in or near an obstacle. To first order it is clear once the sum of its
// particles' positions, each dotted with its gradient, has reached its bound.
type contact struct {
	particles []int32
	gradients [mostShares]anim.Vec3
	bound     float64
	// mobility is how far a unit of push moves the sample, and give how far it may stay inside under that.
	mobility, give float64
	push           float64
	// drift is how far the obstacle has moved there in this step.
	drift anim.Vec3
}

// lever is a bone that moves a sample. Tail and head are its particles' places among the sample's, or -1.
type lever struct {
	kernel.Influence
	tail, head int
}

// findLevers works out which particles a push on a sample is shared among.
func (m *Mesh) findLevers(s *sample) {
	place := func(particle int) int {
		if particle >= 0 && len(s.particles) < mostShares {
			return indexOrAppend(&s.particles, int32(particle))
		}
		return slices.Index(s.particles, int32(particle))
	}
	for _, in := range s.influences {
		if in.Frame < len(m.bones) && in.Weight >= 0.03 {
			s.levers = append(s.levers, lever{in, place(in.Frame), place(m.bones[in.Frame].parent)})
		}
	}
}

// addContact returns how far the sample can be expected to move.
func (s *simulator) addContact(k int, t *touch, easing float64) float64 {
	normal := t.normal
	if len(s.contacts) == cap(s.contacts) {
		return 0
	}
	s.contacts = s.contacts[:len(s.contacts)+1]
	c, sample := &s.contacts[len(s.contacts)-1], &s.samples[k]
	c.particles, c.push, c.drift = sample.particles, 0, t.drift
	clear(c.gradients[:])
	for n := range sample.levers {
		in := &sample.levers[n]
		// Moving the tail swings the sample about the head, and moving both carries it along.
		p, arm := &s.particles[in.Frame], s.frames[in.Frame].Vector(in.Local)
		swing := normal.Scale(arm.Dot(p.direction)).AddScaled(arm, -normal.Dot(p.direction)).Scale(1 / p.length)
		c.share(in.tail, swing)
		c.share(in.head, normal.Scale(in.Weight).Sub(swing))
	}
	var bound, mobility float64
	for j, i := range sample.particles {
		gradient := c.gradients[j]
		bound += gradient.Dot(s.particles[i].position)
		mobility += gradient.Dot(gradient) / s.bones[i].mass
	}
	c.bound, c.mobility = bound, mobility
	// A sample by the waistband can hardly be moved, and must not throw its bone about in trying.
	c.give = softness / s.bones[sample.bone].mass
	if t.yields {
		c.give *= yielding
	}
	leverage := c.mobility / (c.mobility + 0.1/s.bones[sample.bone].mass)
	// What could not be mended in the last step is only eased out, or cloth that is pinned would thrash.
	depth := t.depth
	if left := t.stale - easing*leverage; left > 0 {
		depth -= left
		for _, i := range c.particles {
			s.work[i].pinned = max(s.work[i].pinned, min(leverage*left/(pinnedDepth*s.Meter), 1))
		}
	}
	c.bound += depth
	return depth * leverage
}

func (c *contact) share(place int, gradient anim.Vec3) {
	if place >= 0 {
		c.gradients[place] = c.gradients[place].Add(gradient)
	}
}

// pushContacts takes one Gauss-Seidel sweep over the contacts. A push that others have made needless is taken back.
func (s *simulator) pushContacts() {
	for n := range s.contacts {
		c := &s.contacts[n]
		depth := c.bound - c.give*c.push
		for j, i := range c.particles {
			depth -= c.gradients[j].Dot(s.particles[i].position)
		}
		if depth <= 0 && c.push == 0 {
			continue
		}
		change := anim.Clamp(depth/(c.mobility+c.give), -c.push, math.MaxFloat64)
		c.push += change
		for j, i := range c.particles {
			p := &s.particles[i]
			p.position = p.position.AddScaled(c.gradients[j], change/s.bones[i].mass)
		}
	}
}

// applyFriction takes back each particle's slip over what it touches, by up to the friction
// coefficient times how far it has been pushed.
func (s *simulator) applyFriction() {
	for i := range s.work {
		s.work[i].pushed, s.work[i].drift, s.work[i].load = anim.Vec3{}, anim.Vec3{}, 0
	}
	for n := range s.contacts {
		c := &s.contacts[n]
		for j := 0; j < len(c.particles) && c.push > 0; j++ {
			w := &s.work[c.particles[j]]
			load := c.push * c.gradients[j].Len()
			w.pushed, w.drift = w.pushed.AddScaled(c.gradients[j], c.push), w.drift.AddScaled(c.drift, load)
			w.load += load
		}
	}
	for i := range s.work {
		p, w := &s.particles[i], &s.work[i]
		if w.load == 0 {
			continue
		}
		slip := p.position.Sub(w.start).AddScaled(w.drift, -1/w.load).Reject(w.pushed.Unit())
		if length := slip.Len(); length > 0 {
			p.position = p.position.AddScaled(slip, -min(1, s.tuned[i].Friction*w.load/s.bones[i].mass/length))
		}
	}
}

// stick is static friction, which sets in as a pose is held.
func (s *simulator) stick(seconds float64) {
	const speed = 1.5 // meters a second, for a coefficient of 1
	grip := s.settling() * speed * s.Meter * seconds
	if grip == 0 {
		return
	}
	for i := range s.particles {
		p, w := &s.particles[i], &s.work[i]
		if slip := p.position.Dist(w.start); w.load > 0 && slip > 0 {
			p.position = p.position.Lerp(w.start, min(1, grip*s.tuned[i].Friction/slip))
		}
	}
}
