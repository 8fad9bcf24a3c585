package solver

import (
	"slices"

	"sinew/solver/anim"
	"sinew/solver/internal/eval"
	"sinew/solver/internal/plant"
	"sinew/solver/rig"
)

// EventOrigin says why a motion has an event.
type EventOrigin uint8

// An event is listed in the motion's settings, comes with its clip's file, is found from its feet, or belongs to
// something that it plays.
const (
	FromRig EventOrigin = iota
	FromFile
	FromFeet
	FromPart
)

// Event is one of a motion's named moments, on its own clock.
type Event struct {
	anim.Event
	Origin EventOrigin
}

// Events lists the motion's events in order of time, with any that lie outside it. Footsteps says whether those are
// found in a motion whose own settings leave it open. That takes a pass over a take, and once over each clip.
func (m *Motion) Events(footsteps bool) []Event {
	if choice := m.settings.Footsteps; choice == "on" || choice == "off" {
		footsteps = choice == "on"
	}
	var events []Event
	var given []anim.Event
	slack, omitted := m.Timing().EventSlack(), rig.ClipEvents(m.settings.OmitEvents)
	add := func(origin EventOrigin, list []anim.Event) {
		for _, e := range list {
			unwanted := m.settings.Footsteps == "off" && origin == FromPart && e.IsFootstep()
			if !unwanted && !e.Among(omitted, slack) {
				events, given = append(events, Event{e, origin}), append(given, e)
			}
		}
	}
	var baked []anim.Event
	switch {
	case m.Clip >= 0:
		clip := m.program.library.character.Clips[m.Clip]
		add(FromFile, clip.Events)
		baked = clip.BakedEvents
		if footsteps && !slices.ContainsFunc(given, anim.Event.IsFootstep) {
			add(FromFeet, m.footsteps())
		}
	case m.IsTake():
		played := m.takeEvents()
		if footsteps { // a drive cuts from clip to clip, so its own feet are the better guide
			played = slices.DeleteFunc(played, anim.Event.IsFootstep)
			add(FromFeet, m.footsteps())
		}
		add(FromPart, played)
	case m.parts != nil:
		add(FromPart, m.asMix().Events(func(part eval.Source) []anim.Event {
			return plainEvents(m.parts[part].Events(footsteps))
		}))
	}
	for _, e := range rig.ClipEvents(m.settings.Events) {
		if !e.Among(given, slack) && !e.Among(baked, 0) {
			events = append(events, Event{e, FromRig})
		}
	}
	slices.SortStableFunc(events, func(a, b Event) int { return anim.CompareEvents(a.Event, b.Event) })
	return events
}

func plainEvents(events []Event) []anim.Event {
	plain := make([]anim.Event, len(events))
	for i, e := range events {
		plain[i] = e.Event
	}
	return plain
}

// footsteps looks at every leg, whichever the rig plants.
func (m *Motion) footsteps() []anim.Event {
	p := m.program
	gaits := plant.NewGaitAnalyzer(p.graph, nil, &p.library.footfalls)
	return m.footfallsBy(gaits).Footsteps(p.Body().Legs)
}

// takeEvents returns the events that the clips of a take pass while they have a fair share of it.
func (m *Motion) takeEvents() (met []anim.Event) {
	const longestStep = 8 * eval.TickSeconds // further in one tick, a clip was cut to and not played
	const together = 0.2                     // seconds within which two clips that blend have the one event
	clips := m.program.motions[:len(m.program.library.character.Clips)]
	events, some := make([][]anim.Event, len(clips)), false
	for i, clip := range clips {
		events[i] = plainEvents(clip.Events(false))
		some = some || len(events[i]) > 0
	}
	if !some {
		return nil
	}
	weights := m.ClipWeights(nil)
	before := weights(0)
	for tick := 1; float64(tick) <= m.Timing().End*TickRate; tick++ {
		time := float64(tick) / TickRate
		now := weights(time)
		for _, w := range now {
			timing := clips[w.Clip].Timing()
			for _, was := range before {
				step := timing.Between(was.Time, w.Time)
				if was.Clip != w.Clip || step <= 0 || step > longestStep || w.Weight < 1.0/3 {
					continue
				}
				for _, e := range events[w.Clip] {
					ahead := timing.Between(was.Time, e.Time)
					passed := timing.Covers(e.Time) && ahead >= 0 && ahead < step
					e.Time = time - (1-ahead/step)/TickRate
					if passed && (w.Weight == 1 || !e.Among(met, together)) {
						met = append(met, e)
					}
				}
			}
		}
		before = now
	}
	return met
}
