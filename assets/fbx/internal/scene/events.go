package scene

import (
	"sinew/assets/neutral"
	"sinew/solver/anim"
)

// eventsIn returns the events in the text of a take's user property.
func (b *builder) eventsIn(text string) []anim.Event {
	const byteCost = 64
	if !b.Spend(len(text), byteCost) {
		return nil
	}
	return neutral.ParseEvents(text)
}
