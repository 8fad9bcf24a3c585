package bake

import (
	"encoding/json"
	"math"
	"slices"

	"sinew/assets/fbx"
	"sinew/assets/neutral"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

// placeEvents puts a motion's events on the written clock. An additive clip has none, since its base has them.
func (p *prepared) placeEvents(m *sampledMotion) {
	m.events = []anim.Event{}
	if p.settings.Additive {
		return
	}
	timing := m.motion.Timing()
	written := anim.Timing{Start: float64(m.times[0]), End: float64(m.times[len(m.times)-1]), Rate: timing.Rate}
	last := math.Floor(float64(m.frames[len(m.frames)-1])*1e6+0.25) / 1e6 // never past the clip's end by rounding
	for _, e := range m.motion.Events(p.settings.Footsteps && !m.unsolved) {
		switch {
		case !timing.Covers(e.Time):
			m.strayEvents++
		case !m.cut || written.Covers(e.Time):
			e.Time = min(rig.Round((max(e.Time, written.Start)-m.origin)*m.stretch, rig.TimeDecimals), last)
			m.events = append(m.events, e.Event)
		}
	}
}

// bakedEvents lists the rig's events that the written clip does not have at the rig's own times, so that a later
// bake does not add them again.
func (p *prepared) bakedEvents(m *sampledMotion) (baked []anim.Event) {
	if p.settings.Additive {
		return nil
	}
	if m.motion.Clip >= 0 {
		baked = slices.Clone(p.source.Clips[m.motion.Clip].BakedEvents)
	}
	timing := m.motion.Timing()
	for _, e := range rig.ClipEvents(m.motion.Settings().Events) {
		if timing.Covers(e.Time) && !e.Among(m.events, timing.EventSlack()/2) && !e.Among(baked, 0) {
			baked = append(baked, anim.Event{Name: e.Name, Time: e.Time})
		}
	}
	return baked
}

// eventsFile is what goes beside an FBX, whose importers read no events.
type eventsFile struct {
	Version int          `json:"sinew_events"`
	Clips   []clipEvents `json:"clips"`
}

type clipEvents struct {
	Name string `json:"name"`
	// Length is in seconds. Unity's importer takes an event's time as a share of it.
	Length float64      `json:"length"`
	Events []anim.Event `json:"events"`
}

// encodeEvents adds the events file of an FBX, whose takes may have had to change their names.
func (b *baking) encodeEvents(suffix string, clips []neutral.ExportClip, takes []fbx.Written) error {
	list, some := eventsFile{Version: 1, Clips: []clipEvents{}}, false
	for i, c := range clips {
		start, end := c.Clip.Span() // a take is imported from its first key
		events := append([]anim.Event{}, c.Clip.Events...)
		for k := range events {
			events[k].Time = rig.Round(max(events[k].Time-start, 0), rig.TimeDecimals)
		}
		list.Clips = append(list.Clips, clipEvents{takes[i].Clip.Name, rig.Round(end-start, rig.TimeDecimals), events})
		some = some || len(events) > 0
	}
	data, err := json.MarshalIndent(list, "", "  ")
	file := File{Suffix: suffix, Extension: ".events.json", Data: append(data, '\n')}
	if some {
		b.files = append(b.files, file)
	} else {
		b.noEvents = append(b.noEvents, file)
	}
	return err
}
