package gltf

import (
	"slices"

	"sinew/assets/gltf/internal/jsontree"
	"sinew/assets/neutral"
	"sinew/solver/anim"
)

// eventsIn returns the events under a key of an animation's extras, or nil if it has none.
func eventsIn(extras jsontree.Value, key string) []anim.Event {
	if !extras.Get(key).IsArray() {
		return nil
	}
	return neutral.ParseEvents(extras.Get(key).String())
}

// withoutEvents returns the rest of an animation's extras.
func withoutEvents(extras jsontree.Value) jsontree.Value {
	for _, key := range []string{neutral.EventsExtra, neutral.BakedEventsExtra} {
		if eventsIn(extras, key) != nil {
			extras = extras.Without(key)
		}
	}
	return extras
}

// withEvents returns an animation with a clip's events in place of its own. Whatever else is in their way is renamed.
func withEvents(animation jsontree.Value, clip *anim.Clip) (jsontree.Value, error) {
	extras := animation.Get("extras")
	if clip.Events == nil || slices.Equal(clip.Events, eventsIn(extras, neutral.EventsExtra)) &&
		slices.Equal(clip.BakedEvents, eventsIn(extras, neutral.BakedEventsExtra)) {
		return animation, nil
	}
	if extras.Exists() && !extras.IsObject() {
		extras = jsontree.Object(extras.As("original"))
	}
	extras = withoutEvents(extras)
	lists, err := neutral.EventExtras(clip)
	if err != nil {
		return animation, err
	}
	for _, list := range lists {
		json, err := jsontree.Parse(list.Text)
		if err != nil {
			return animation, err
		}
		if other := extras.Get(list.Name); other.Exists() {
			extras = extras.With("original_"+list.Name, other)
		}
		extras = extras.With(list.Name, json)
	}
	return animation.With("extras", extras.OmitEmpty()), nil
}
