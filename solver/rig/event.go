package rig

import (
	"encoding/json"

	"sinew/solver/anim"
)

// Event is a named moment of a clip or a mix.
type Event struct {
	Name string  `rig:"name" required:"" help:"What the game calls it. A name that starts with \"footstep\" counts as one."`
	Time float64 `rig:"time" required:"" unit:"s" help:"When, on the clip's own clock."`
	Data string  `rig:"data" help:"The text of a JSON object, whose members are written beside the name and the time."`
}

func (e *Event) check() (field, problem string) {
	if e.Data == "" {
		return "", ""
	}
	var members map[string]json.RawMessage
	switch {
	case json.Unmarshal([]byte(e.Data), &members) != nil || members == nil:
		return "data", `must be the text of a JSON object, such as "{\"volume\": 0.5}"`
	case members["name"] != nil || members["time"] != nil:
		return "data", "has a name or a time, which the event has already; call that member something else"
	}
	return "", ""
}

// ClipEvents returns some of a rig's events as a clip's.
func ClipEvents(events []Event) (converted []anim.Event) {
	for _, e := range events {
		converted = append(converted, anim.Event(e))
	}
	return converted
}
