package edits

import (
	"slices"

	"sinew/app"
	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

// AddEvent gives the chosen clip an event, and returns it.
func AddEvent(d *app.Document, name string, time float64) solver.Event {
	added := solver.Event{Event: anim.Event{Name: name, Time: rig.Round(time, rig.TimeDecimals)}}
	d.Keys.EditSettings("Add event", func(s *rig.ClipSettings) { s.Events = withEvent(s.Events, added.Event) })
	return added
}

func withEvent(events []rig.Event, e anim.Event) []rig.Event {
	events = append(slices.Clone(events), rig.Event(e))
	slices.SortStableFunc(events, func(a, b rig.Event) int { return anim.CompareEvents(anim.Event(a), anim.Event(b)) })
	return events
}

// EventEdit changes one of the chosen clip's events. Each call starts again from the settings that it was made with,
// as a drag needs. An event that is not the rig's own is left out, and the rig gets the changed one.
type EventEdit struct {
	// Was is the event before the edit.
	Was           solver.Event
	doc           *app.Document
	own, omitting []rig.Event
}

// EditEvent starts an edit of an event.
func EditEvent(d *app.Document, e solver.Event) EventEdit {
	s := d.Keys.Settings()
	return EventEdit{e, d, s.Events, s.OmitEvents}
}

// Move puts it at another time, and returns what it has become.
func (e EventEdit) Move(time float64) solver.Event {
	moved := e.Was.Event
	moved.Time = rig.Round(time, rig.TimeDecimals)
	return e.replace("Move event", moved)
}

// Rename returns what it has become. An empty name changes nothing.
func (e EventEdit) Rename(name string) solver.Event {
	renamed := e.Was.Event
	if name != "" {
		renamed.Name = name
	}
	return e.replace("Rename event", renamed)
}

// Delete takes it away.
func (e EventEdit) Delete() {
	own, omitting := e.without()
	e.set("Delete event", own, omitting)
}

func (e EventEdit) replace(step string, with anim.Event) solver.Event {
	if with == e.Was.Event {
		e.set(step, e.own, e.omitting)
		return e.Was
	}
	own, omitting := e.without()
	e.set(step, withEvent(own, with), omitting)
	return solver.Event{Event: with}
}

func (e EventEdit) without() (own, omitting []rig.Event) {
	own = slices.Clone(e.own)
	if e.Was.Origin == solver.FromRig {
		if i := slices.Index(own, rig.Event(e.Was.Event)); i >= 0 {
			own = slices.Delete(own, i, i+1)
		}
		return own, e.omitting
	}
	slack := anim.Timing{Rate: e.doc.Playback.Rate()}.EventSlack()
	hidden := func(other rig.Event) bool { return anim.Event(other).Among([]anim.Event{e.Was.Event}, slack) }
	omitted := anim.Event{Name: e.Was.Name, Time: rig.Round(e.Was.Time, rig.TimeDecimals)}
	return slices.DeleteFunc(own, hidden), withEvent(e.omitting, omitted)
}

func (e EventEdit) set(step string, own, omitting []rig.Event) {
	e.doc.Keys.EditSettings(step, func(s *rig.ClipSettings) {
		s.Events, s.OmitEvents = slices.Clone(own), slices.Clone(omitting)
	})
}
