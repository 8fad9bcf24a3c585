package anim

import (
	"cmp"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strings"
)

// Event is a named moment of a clip, such as a footstep or the frame on which a blow lands.
type Event struct {
	Name string
	Time float64
	// Data is whatever else its author said of it, as the text of a JSON object, or "".
	Data string
}

// FootstepPrefix starts the name of every footstep.
const FootstepPrefix = "footstep"

// IsFootstep goes by the event's name, in any case.
func (e Event) IsFootstep() bool { return strings.HasPrefix(strings.ToLower(e.Name), FootstepPrefix) }

// Among reports whether a list has an event of the same name within some seconds.
func (e Event) Among(events []Event, slack float64) bool {
	return slices.ContainsFunc(events, func(other Event) bool {
		return other.Name == e.Name && math.Abs(other.Time-e.Time) <= slack
	})
}

// CompareEvents orders events by time.
func CompareEvents(a, b Event) int { return cmp.Compare(a.Time, b.Time) }

// MovedEvents returns a copy with each time moved to (time - origin)·stretch.
func MovedEvents(events []Event, origin, stretch float64) []Event {
	moved := slices.Clone(events)
	for i := range moved {
		moved[i].Time = (moved[i].Time - origin) * stretch
	}
	return moved
}

// MarshalJSON writes {"name", "time"}, followed by the members of its data.
func (e Event) MarshalJSON() ([]byte, error) {
	text, err := json.Marshal(struct {
		Name string  `json:"name"`
		Time float64 `json:"time"`
	}{e.Name, e.Time})
	members := strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(e.Data), "{"))
	if err != nil || len(members) <= len("}") {
		return text, err
	}
	return append(text[:len(text)-1], ","+members...), nil
}

// UnmarshalJSON reads an object that has at least a name and a time.
func (e *Event) UnmarshalJSON(text []byte) error {
	const latest = 1e9 // seconds
	var members map[string]json.RawMessage
	var time *float64
	*e = Event{}
	err := errors.Join(json.Unmarshal(text, &members),
		json.Unmarshal(members["name"], &e.Name), json.Unmarshal(members["time"], &time))
	if err != nil || e.Name == "" || time == nil || math.Abs(*time) > latest {
		return errors.New("an event needs a name and a time")
	}
	e.Time = *time
	delete(members, "name")
	delete(members, "time")
	if len(members) > 0 {
		text, err = json.Marshal(members)
		e.Data = string(text)
	}
	return err
}

// EventSlack is the seconds within which two events of one name are the same: under half a frame.
func (t Timing) EventSlack() float64 { return 0.4 / t.Rate }

// Covers reports whether a time is within the first pass, give or take [Timing.EventSlack].
func (t Timing) Covers(time float64) bool {
	return time >= t.Start-t.EventSlack() && time <= t.Start+t.Period()+t.EventSlack()
}

// Between returns the seconds from one time in a pass to another. A loop goes round to get there.
func (t Timing) Between(from, to float64) float64 {
	if period := t.Period(); t.Loop != OneShot && period > 0 {
		return to - from - period*math.Floor((to-from)/period)
	}
	return to - from
}
