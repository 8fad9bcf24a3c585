package locomotion

import (
	"math"

	"sinew/solver/anim"
)

// BlendSpace plays the two gaits nearest to the speed in one phase, at the rate at which their feet keep up.
type BlendSpace struct {
	// Idle is the clip for standing, or -1 for a character that can only slow its walk to a halt.
	Idle int
	// Gaits are in order of speed, and no two are equally fast. There is one at least, or an idle.
	Gaits []Gait
}

// Gait is a loop that travels.
type Gait struct {
	Clip          int
	Speed, Period float64
	// Phase is how far into its cycle it is when the slowest gait starts its own.
	Phase float64
}

func (g *Gait) play(phase, period float64) Play {
	phase += g.Phase
	return Play{g.Clip, (phase - math.Floor(phase)) * g.Period, g.Period / period}
}

func (s *BlendSpace) begin(p *Plan, m *State) { s.choose(p, m) }

func (s *BlendSpace) step(p *Plan, m *State) {
	if top := m.Plays[1]; len(s.Gaits) > 0 && m.speed > 0 {
		for _, gait := range s.Gaits {
			if gait.Clip == top.Clip {
				_, m.phase = math.Modf(m.phase + p.Tick*top.Rate/gait.Period)
			}
		}
	}
	if m.Share == 0 && m.Plays[0].Clip == s.Idle && m.speed > 0 && len(s.Gaits) > 0 {
		m.phase = s.firstStep(p)
	}
	s.choose(p, m)
}

// firstStep returns the phase at which the slowest gait's planted feet are most nearly where they
// stand in the idle, so that setting off drags none.
func (s *BlendSpace) firstStep(p *Plan) (phase float64) {
	standing, frames, least := p.Clips[s.Idle].Frames[0].Points, p.Clips[s.Gaits[0].Clip].Frames, math.Inf(1)
	for i, frame := range frames {
		furthest := 0.0
		for k, point := range frame.Points {
			if frame.Down[k] {
				furthest = max(furthest, point.Dist(standing[k]))
			}
		}
		if furthest > 0 && furthest < least {
			phase, least = float64(i)/float64(len(frames)-1), furthest
		}
	}
	return phase
}

func (s *BlendSpace) choose(p *Plan, m *State) {
	m.velocity, m.Share = anim.Vec3{Z: m.speed}, 0
	idle := Play{s.Idle, float64(m.Tick) * p.Tick, 1}
	if len(s.Gaits) == 0 {
		m.Plays = [2]Play{idle, idle}
		return
	}
	next := 0
	for next < len(s.Gaits) && s.Gaits[next].Speed < m.speed {
		next++
	}
	switch fast := &s.Gaits[min(next, len(s.Gaits)-1)]; {
	case next == 0 && s.Idle >= 0:
		// Shorter steps come a little slower too, as a walker's do.
		const slowest = 0.7
		share := m.speed / fast.Speed
		rate := slowest + (1-slowest)*share
		m.Plays, m.Share = [2]Play{idle, fast.play(m.phase, fast.Period/rate)}, share/rate
	case next == 0 || next == len(s.Gaits):
		alone := fast.play(m.phase, fast.Period)
		alone.Rate = m.speed / fast.Speed
		m.Plays = [2]Play{alone, alone}
	default:
		// Strides and periods blend linearly, and speed is their ratio.
		slow := &s.Gaits[next-1]
		short, long := slow.Period*(m.speed-slow.Speed), fast.Period*(fast.Speed-m.speed)
		m.Share = short / (short + long)
		period := slow.Period + (fast.Period-slow.Period)*m.Share
		m.Plays = [2]Play{slow.play(m.phase, period), fast.play(m.phase, period)}
	}
}
