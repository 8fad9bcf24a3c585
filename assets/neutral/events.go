package neutral

import (
	"encoding/json"

	"sinew/solver/anim"
)

// EventsExtra and BakedEventsExtra name the extras of a clip that hold [anim.Clip.Events] and
// [anim.Clip.BakedEvents], each as a JSON list.
const (
	EventsExtra      = "events"
	BakedEventsExtra = "sinew_baked_events"
)

// ParseEvents returns nil for anything but a list of events, since another tool may mean something else by the name.
func ParseEvents(text string) []anim.Event {
	var events []anim.Event
	if json.Unmarshal([]byte(text), &events) != nil {
		return nil
	}
	return events
}

// EventExtras returns the extras that hold a clip's events, as text.
func EventExtras(clip *anim.Clip) (extras []Extra, err error) {
	for i, events := range [][]anim.Event{clip.Events, clip.BakedEvents} {
		if len(events) == 0 {
			continue
		}
		text, err := json.Marshal(events)
		if err != nil {
			return nil, err
		}
		extras = append(extras, Extra{Name: [...]string{EventsExtra, BakedEventsExtra}[i], Text: string(text)})
	}
	return extras, nil
}
