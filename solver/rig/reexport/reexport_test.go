package reexport_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sinew/solver/rig"
	"sinew/solver/rig/reexport"
)

const (
	track  = `{"type": "damped_track", "target": "a"}`
	limit  = `{"type": "limit_scale"}`
	spring = `{"type": "spring"}`
	keys   = `"keys": [{"time": 0, "rotation": [1, 2, 3]}]`
)

func stack(bone string, constraints ...string) string {
	return `{"name": "` + bone + `", "bones": ["` + bone + `"], "constraints": [` + strings.Join(constraints, ",") + `]}`
}

func stacks(list ...string) string { return `"stacks": [` + strings.Join(list, ",") + `]` }

func with(constraint, fields string) string {
	return strings.TrimSuffix(constraint, "}") + ", " + fields + "}"
}

func parse(t *testing.T, members string) *rig.Rig {
	t.Helper()
	r, err := rig.Decode([]byte(`{"version": 1, `+members+"\n}"), "test.rig.json")
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func apply(t *testing.T, own, exported *rig.Rig) reexport.Merged {
	t.Helper()
	merged, err := reexport.Apply(own, exported)
	if err != nil {
		t.Fatal(err)
	}
	return merged
}

// after returns a rig that last had an export.
func after(t *testing.T, exported, own string) *rig.Rig {
	r := parse(t, own)
	r.LastExport = apply(t, rig.New(), parse(t, exported)).Rig.LastExport
	return r
}

func check(t *testing.T, got reexport.Merged, want *rig.Rig, overridden ...string) {
	t.Helper()
	if !got.Rig.Equal(want) || !slices.Equal(got.Overridden, overridden) {
		t.Errorf("got %s\nwith %q overridden, and want %s", got.Rig.Encode(), got.Overridden, want.Encode())
	}
}

func TestBothSidesChangesAreKept(t *testing.T) {
	half, renamed := with(track, `"influence": 0.5`), strings.Replace(stack("x", track), `"x"`, `"mine"`, 1)
	for name, c := range map[string]struct {
		last, own, exported, want string
		overridden                []string
	}{
		"the user's stack stays last": {
			last: stacks(stack("x", track)), own: stacks(stack("x", track), stack("tail", spring)),
			exported: stacks(stack("x", half), stack("y", limit)),
			want:     stacks(stack("x", half), stack("y", limit), stack("tail", spring)),
		},
		"a spring outlives Blender's stack": {
			last:     stacks(stack("x", track), stack("y", limit)),
			own:      stacks(stack("x", track, spring), stack("y", limit)),
			exported: `"up": "z"`, want: `"up": "z", ` + stacks(stack("x", spring)),
		},
		"a like constraint above Blender's is the user's": {
			last: stacks(stack("x", track)), own: stacks(stack("x", with(track, `"head_tail": 1`), track)),
			exported: stacks(stack("x", half)), want: stacks(stack("x", with(track, `"head_tail": 1`), half)),
		},
		"each side sets a field": {
			last: stacks(stack("x", track)), own: stacks(stack("x", with(track, `"clips": [{"clip": "Run"}]`))),
			exported: stacks(stack("x", half)), want: stacks(stack("x", with(half, `"clips": [{"clip": "Run"}]`))),
		},
		"a renamed stack is still Blender's": {
			last: stacks(stack("x", track)), own: stacks(renamed), exported: stacks(stack("x", half)),
			want: stacks(strings.Replace(renamed, track, half, 1)),
		},
		"what the user removed stays out": {
			last: stacks(stack("x", track, limit)), own: stacks(stack("x", track)),
			exported: stacks(stack("x", half, limit)), want: stacks(stack("x", half)),
		},
		"a clip's settings and the export's": {
			last: `"export": {"fps": 24}`,
			own: `"export": {"fps": 24, "profile": "unity"},
				"clips": [{"clip": "Run", "lengthen": true, "tracks": [{"node": "x", ` + keys + `}]}]`,
			exported: `"export": {"fps": 30}, "clips": [{"clip": "Run", "tracks": [{"node": "y", ` + keys + `}]}]`,
			want: `"export": {"fps": 30, "profile": "unity"}, "clips": [{"clip": "Run", "lengthen": true,
				"tracks": [{"node": "y", ` + keys + `}, {"node": "x", ` + keys + `}]}]`,
		},
		"controls stay while the user needs them": {
			last:     `"controls": [{"name": "p"}, {"name": "a", "parent": "p"}, {"name": "b"}]`,
			own:      `"controls": [{"name": "p"}, {"name": "a", "parent": "p"}, {"name": "b"}], ` + stacks(stack("x", track)),
			exported: `"up": "y"`,
			want:     `"controls": [{"name": "a", "parent": "p"}, {"name": "p"}], ` + stacks(stack("x", track)),
		},
		"both set one number": {
			last: stacks(stack("x", track)), own: stacks(stack("x", with(track, `"influence": {"from": 1, "to": 0}`))),
			exported:   `"properties": {"p": 1}, ` + stacks(stack("x", with(track, `"influence": {"property": "p"}`))),
			want:       `"properties": {"p": 1}, ` + stacks(stack("x", with(track, `"influence": {"property": "p"}`))),
			overridden: []string{"stacks > x > constraints > damped_track > influence"},
		},
		"Blender removes what the user tuned": {
			last: stacks(stack("x", track)), own: stacks(stack("x", half)), exported: `"up": "y"`, want: `"up": "y"`,
			overridden: []string{"stacks > x > constraints > damped_track"},
		},
		"Blender's order stands": {
			last: stacks(stack("x", track, limit)), own: stacks(stack("x", limit, track)),
			exported: stacks(stack("x", half, limit)), want: stacks(stack("x", half, limit)),
			overridden: []string{"stacks > x > constraints > their order"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			exported := parse(t, c.exported)
			got := apply(t, after(t, c.last, c.own), exported)
			check(t, got, after(t, c.exported, c.want), c.overridden...)
			check(t, apply(t, got.Rig, exported), got.Rig)
		})
	}
}

func TestCommentsAreKept(t *testing.T) {
	own := after(t, stacks(stack("x", track)), stacks(stack("x", track, spring+" // floppy\n")))
	text := string(apply(t, own, parse(t, stacks(stack("x", limit)))).Rig.Encode())
	if !strings.Contains(text, spring+" // floppy") {
		t.Errorf("the rig is %s", text)
	}
}

func TestARigStillBuildsOnItsSharedOne(t *testing.T) {
	folder := t.TempDir()
	shared := parse(t, stacks(stack("tail", with(spring, `"frequency": 7`))))
	if err := os.WriteFile(filepath.Join(folder, "shared.rig.json"), shared.Encode(), 0o644); err != nil {
		t.Fatal(err)
	}
	path, first := filepath.Join(folder, "hero.rig.json"), stacks(stack("x", track))
	own, err := after(t, first, first).WithBase("shared.rig.json", path)
	if err != nil {
		t.Fatal(err)
	}
	text := apply(t, own, parse(t, stacks(stack("y", limit)))).Rig.Encode()
	got, err := rig.Decode(text, path)
	if err != nil {
		t.Fatal(err)
	}
	if len(got.Stacks) != 2 || !got.BuildsOn(filepath.Join(folder, "shared.rig.json")) ||
		strings.Contains(string(text), "frequency") || strings.Contains(string(text), "damped_track") {
		t.Errorf("the rig is %s", text)
	}
}

func TestARigWithNoRecordLosesOnlyItsBonesOwnStacks(t *testing.T) {
	named := `{"name": "look", "bones": ["z"], "constraints": [` + track + `]}`
	exported := stacks(stack("y", limit))
	got, err := reexport.ApplyUnrecorded(parse(t, stacks(stack("x", track, spring), stack("y", track), named)),
		parse(t, exported))
	if err != nil {
		t.Fatal(err)
	}
	check(t, got, after(t, exported, stacks(stack("x", spring), stack("y", limit), named)))
}

func TestUnsavedEditsSurviveAnExportEvenAfterAnUndoPastTheLast(t *testing.T) {
	first, second, third := stacks(stack("x", track)), stacks(stack("x", limit)), stacks(stack("x", limit), stack("y"))
	edited := after(t, first, stacks(stack("x", track, spring)))
	got, err := reexport.Rebase(edited, after(t, second, second), after(t, third, third))
	if err != nil {
		t.Fatal(err)
	}
	check(t, got, after(t, third, stacks(stack("x", limit, spring), stack("y"))))
}

func TestADamagedRecordIsAnError(t *testing.T) {
	_, err := reexport.Apply(parse(t, `"last_export": "AAAA"`), rig.New())
	if err == nil || !strings.Contains(err.Error(), "last_export: it is damaged") {
		t.Errorf("got %v", err)
	}
}
