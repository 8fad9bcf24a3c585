package solver_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

func eventsOf(t *testing.T, p *solver.Program, name string, footsteps bool) []solver.Event {
	t.Helper()
	m, err := p.FindMotion(name)
	if err != nil {
		t.Fatal(err)
	}
	return m.Events(footsteps)
}

func listEvents(events []solver.Event) string {
	var parts []string
	for _, e := range events {
		parts = append(parts, fmt.Sprint(e.Name, " ", rig.Round(e.Time, 3)))
	}
	return strings.Join(parts, ", ")
}

func TestMixesHaveTheEventsOfWhatTheyPlay(t *testing.T) {
	const marked = `"clips": [
		{"clip": "walk", "events": [{"name": "footstep", "time": 0}, {"name": "dust", "time": 0.5}, {"name": "late", "time": 3}]},
		{"clip": "run", "events": [{"name": "footstep", "time": 0.06}, {"name": "dust", "time": 0.36}]},
		{"clip": "idle", "events": [{"name": "round", "time": 2}]},
		{"clip": "wave", "loop": "off", "events": [{"name": "hello", "time": 0.05}, {"name": "footstep", "time": 0.05},
			{"name": "bye", "time": 1}]},
		{"clip": "inner", "events": [{"name": "own", "time": 0.1}], "omit_events": [{"name": "dust", "time": 0.25}]}]`
	for name, c := range map[string]struct{ mix, want string }{
		"speed":        {`"layers": [{"clip": "walk", "speed": 2}]`, "footstep 0, dust 0.25"},
		"offset":       {`"layers": [{"clip": "walk", "offset": 0.2}]`, "dust 0.3, footstep 0.8"},
		"passes":       {`"length": 2, "layers": [{"clip": "walk"}]`, "footstep 0, dust 0.5, footstep 1, dust 1.5"},
		"a loop's end": {`"sequence": [{"clip": "idle", "length": 4}]`, "round 2, round 4"},
		"covered":      {`"layers": [{"clip": "walk"}, {"clip": "run", "speed": 0.6}]`, "footstep 0.1, dust 0.6"},
		"muted":        {`"layers": [{"clip": "walk"}, {"clip": "run", "mute": true}]`, "footstep 0, dust 0.5"},
		"synced": {
			`"sync": true, "footfalls": false, "layers": [{"clip": "walk"}, {"clip": "run", "weight": 0.25}]`,
			"footstep 0, dust 0.45",
		},
		"a blend space": {
			`"footfalls": false, "blend_space": {"speed": 3, "clips": [{"clip": "walk", "speed": 0}, {"clip": "run", "speed": 4}]}`,
			"footstep 0.07, dust 0.42",
		},
		"an arm's layer": {
			`"layers": [{"clip": "walk"}, {"clip": "wave", "except": ["foot"]}]`, "footstep 0, hello 0.05, dust 0.5, bye 1",
		},
		"a crossfade": {
			`"sequence": [{"clip": "walk"}, {"clip": "wave"}]`, "footstep 0, dust 0.5, hello 0.85, bye 1.8",
		},
		"one step in a crossfade": {
			`"sequence": [{"clip": "walk", "length": 1.15}, {"clip": "run"}]`, "footstep 0, dust 0.5, footstep 1, dust 1.31",
		},
		"a trimmed strip": {`"sequence": [{"clip": "wave", "offset": 0.5, "speed": 0.5}]`, "bye 1"},
		"a mix of a mix":  {`"sequence": [{"clip": "inner", "length": 1}]`, "footstep 0, own 0.1, footstep 0.5, own 0.6"},
	} {
		s, _, _ := walker()
		p := s.Compile(t, marked+`, "mixes": [{"name": "inner", "layers": [{"clip": "walk", "speed": 2}]},
			{"name": "mix", `+c.mix+`}]`)
		if got := listEvents(eventsOf(t, p, "mix", false)); got != c.want {
			t.Errorf("%s: got %s, and want %s", name, got, c.want)
		}
	}
}

// checkFootsteps wants the feet to take turns, each on the floor and lower than it was a little earlier.
func checkFootsteps(t *testing.T, p *solver.Program, name string, steps []solver.Event) {
	t.Helper()
	m, _ := p.FindMotion(name)
	s, sampler := p.Skeleton(), m.NewSampler()
	world := make([]anim.Affine, len(s.Nodes))
	for i, step := range steps {
		foot, _ := s.Lookup(map[string]string{"footstep_left": "foot.L", "footstep_right": "foot.R"}[step.Name])
		height := func(time float64) float64 {
			s.ToWorld(world, sampler.At(time).Local)
			return world[foot].T.Y - s.RestWorld()[foot].T.Y
		}
		if now := height(step.Time); now > 0.03*s.Size() || height(step.Time-0.12) <= now {
			t.Errorf("%s: at %s the foot is %g up, and was %g",
				name, listEvents(steps[i:i+1]), now, height(step.Time-0.12))
		}
		if i > 0 && step.Name == steps[i-1].Name {
			t.Errorf("%s: one foot steps twice in %s", name, listEvents(steps))
		}
	}
}

func TestFootstepsAreWhereTheFeetLand(t *testing.T) {
	opened := openDemo(t)
	p, err := solver.Compile(opened.Model.Skeleton, opened.Model.Clips, rig.New())
	if err != nil {
		t.Fatal(err)
	}
	for name, count := range map[string]int{"Idle": 0, "Walk": 2, "Run": 2} {
		steps := eventsOf(t, p, name, true)
		if len(steps) != count || len(eventsOf(t, p, name, false)) > 0 {
			t.Errorf("%s has %s", name, listEvents(steps))
		}
		checkFootsteps(t, p, name, steps)
	}
	if both := eventsOf(t, p, "Jump", true); len(both) != 2 || math.Abs(both[0].Time-both[1].Time) > 0.1 {
		t.Errorf("the jump lands with %s", listEvents(both))
	}
	planted := edited(t, p, func(r *rig.Rig) { plantDemo(r, true, "plane") })
	if got, want := eventsOf(t, planted, "Walk", true), eventsOf(t, p, "Walk", true); !slices.Equal(got, want) {
		t.Errorf("planting changed %s to %s", listEvents(want), listEvents(got))
	}
	chosen := edited(t, p, func(r *rig.Rig) {
		p.SettingsFor(r, "Walk").Footsteps = "off"
		p.SettingsFor(r, "Run").Footsteps = "on"
	})
	if len(eventsOf(t, chosen, "Walk", true)) != 0 || len(eventsOf(t, chosen, "Run", false)) != 2 {
		t.Error("a clip's own choice is not followed")
	}
}

func TestATakeHasItsClipsEventsAndItsOwnFootsteps(t *testing.T) {
	opened := openDemo(t)
	p, err := solver.Compile(opened.Model.Skeleton, opened.Model.Clips, rig.New())
	if err != nil {
		t.Fatal(err)
	}
	p = edited(t, p, func(r *rig.Rig) {
		for _, gait := range []string{"Walk", "Run"} {
			left := eventsOf(t, p, gait, true)
			left = slices.DeleteFunc(left, func(e solver.Event) bool { return e.Name != "footstep_left" })
			p.SettingsFor(r, gait).Events = []rig.Event{{Name: "dust", Time: left[0].Time}}
		}
	})
	take := rig.Default[rig.Take]()
	take.Name, take.Length, take.Inputs = "Drive", 5, []string{"0 0 1"}
	_, m := withTake(t, p, take)
	var dust, left []anim.Event
	for _, e := range m.Events(true) {
		if e.Name == "dust" && e.Time > 1 {
			dust = append(dust, e.Event)
		} else if e.Name == "footstep_left" && e.Time > 1 {
			left = append(left, anim.Event{Name: "dust", Time: e.Time})
		}
	}
	if len(dust) < 3 || len(dust) != len(left) ||
		slices.ContainsFunc(dust, func(e anim.Event) bool { return !e.Among(left, 0.07) }) {
		t.Errorf("the take has %s", listEvents(m.Events(true)))
	}
}
