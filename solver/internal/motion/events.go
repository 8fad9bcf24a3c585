package motion

import (
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/internal/eval"
)

// EventsOf returns the events of a source, on its own clock.
type EventsOf func(source eval.Source) []anim.Event

// Events returns those that the mix gets from what it plays, on its own clock and in no order.
func (m *Mix) Events(ofPart EventsOf) []anim.Event {
	var of EventsOf
	of = func(source eval.Source) []anim.Event {
		if c, ok := source.(*composite); ok {
			return c.events(of)
		}
		return ofPart(source)
	}
	return of(m.Source)
}

// mostEvents is far above real use. A short loop that plays fast through a long mix multiplies its events.
const mostEvents = 20_000

// passage is a stretch of a mix in which it plays a source: from a time on that source's clock, at a speed.
type passage struct {
	source                  eval.Source
	start, end, from, speed float64
}

// events returns the source's, for each time that it passes them. A loop's first frame belongs to the pass that it
// starts and its last to the pass that it ends, so each event comes once in a pass.
func (p passage) events(of EventsOf) (met []anim.Event) {
	const slack = 1e-4 // seconds
	timing := p.source.Timing()
	period, to := timing.Period(), p.from+(p.end-p.start)*p.speed
	for _, e := range of(p.source) {
		if !timing.Covers(e.Time) {
			continue
		}
		time := min(max(e.Time, timing.Start), timing.Start+period)
		first, last, step := p.from-slack, to+slack, math.Inf(1)
		if timing.Loop != anim.OneShot && period > 0 {
			if time > timing.Start+period-slack {
				first = p.from + slack
			} else {
				last = to - slack
			}
			time, step = time+period*math.Ceil((first-time)/period), period
		}
		for ; time >= first && time <= last && len(met) < mostEvents; time += step {
			e.Time = min(max(p.start+(time-p.from)/p.speed, p.start), p.end)
			met = append(met, e)
		}
	}
	return met
}

// layerEvents gives the footsteps of the layer that has most say over the legs, and every other event of the layers
// that show. Where whole-body layers share a name, as a walk and a run may, it is the heaviest one's.
func layerEvents(g *eval.Graph, layers []layer, length float64, of EventsOf) (all []anim.Event) {
	shows := shownShares(layers, func(l *layer) float64 {
		if l.leads() {
			return l.weight
		}
		return 0
	})
	steps := shownShares(layers, func(l *layer) float64 { return l.shareOfLegs(g) })
	met := make([][]anim.Event, len(layers))
	for i, l := range layers {
		if l.weight > 0 && !covered(layers[i+1:]) {
			met[i] = passage{l.motion, 0, length, l.motion.Timing().Start + l.offset, l.speed}.events(of)
		}
	}
	for i := range layers {
		outweighed, stepsMost := map[string]bool{}, steps[i] > 0
		for j := range layers {
			stepsMost = stepsMost && !outweighs(steps, j, i)
			for _, e := range met[j] {
				outweighed[e.Name] = outweighed[e.Name] ||
					layers[i].leads() && layers[j].leads() && outweighs(shows, j, i)
			}
		}
		for _, e := range met[i] {
			if e.IsFootstep() && stepsMost || !e.IsFootstep() && !outweighed[e.Name] {
				all = append(all, e)
			}
		}
	}
	return all
}

// shownShares returns what is left of each layer's share, under those above it.
func shownShares(layers []layer, shareOf func(*layer) float64) []float64 {
	shares, left := make([]float64, len(layers)), 1.0
	for i := range slices.Backward(layers) {
		shares[i] = left * shareOf(&layers[i])
		left -= shares[i]
	}
	return shares
}

// outweighs gives a tie to the later of two.
func outweighs(weights []float64, a, b int) bool {
	return weights[a] > weights[b] || weights[a] == weights[b] && a > b
}

func (l *layer) shareOfLegs(g *eval.Graph) (share float64) {
	switch {
	case l.additive:
		return 0
	case l.mask == nil:
		return l.weight
	}
	legs := g.Character.Body().Legs
	for _, leg := range legs {
		share += l.weight * l.mask[leg.Upper] / float64(len(legs))
	}
	return share
}

// stripEvents gives each strip's events for as long as it plays. In a crossfade, one that both strips have at about
// the same time is the stronger strip's, and the weaker strip takes no footsteps.
func stripEvents(strips []strip, of EventsOf) (all []anim.Event) {
	const together = 0.2 // seconds
	met := make([][]anim.Event, len(strips))
	for i, s := range strips {
		met[i] = passage{s.motion, s.Start, s.End, s.clock(s.Start), s.speed}.events(of)
	}
	weight := func(i int, time float64) float64 {
		if i+1 < len(strips) && time > strips[i+1].Start {
			return 1 - strips[i+1].fadedIn(time)
		}
		return strips[i].fadedIn(time)
	}
	for i := range strips {
		for _, e := range met[i] {
			own, kept := weight(i, e.Time), !e.IsFootstep() || weight(i, e.Time) >= 0.5
			for _, j := range [...]int{i - 1, i + 1} {
				if own == 1 || j < 0 || j == len(strips) {
					continue
				}
				twin := slices.IndexFunc(met[j], func(other anim.Event) bool {
					return other.Name == e.Name && math.Abs(other.Time-e.Time) < together
				})
				if twin >= 0 {
					other := weight(j, met[j][twin].Time)
					kept = own > other || own == other && i > j
				}
			}
			if kept {
				all = append(all, e)
			}
		}
	}
	return all
}

// fadedIn returns how far through its crossfade the strip is, from 0 to 1.
func (s *strip) fadedIn(time float64) float64 {
	if time >= s.Start+s.Crossfade {
		return 1
	}
	return max(time-s.Start, 0) / s.Crossfade
}
