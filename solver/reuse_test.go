package solver_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"sinew/solver"
	"sinew/solver/internal/ropetest"
)

// editable is a rig for the demo, with a choice of texts at each %s.
const editable = `"properties": {"p": %s}, "up": %s, "ground": {%s},
	"controls": [{"name": "goal", "parent": %s, "translation": [0.1, 0.3, 0.2]}],
	"colliders": [{"name": "a", "bone": %s, "radius": %s}, {"name": "b", "bone": "hips", "radius": 0.15}],
	"links": [{"chains": ["cape_1", %s], "stiffness": %s}],
	"mixes": [{"name": "mix", "sync": true, "layers": [{"clip": "Walk"}, {"clip": "Run", "weight": %s}]},
		{"name": "halt", "sync": true, "sequence": [{"clip": "Walk", "length": 0.3}, {"clip": "Run", "length": 0.3, "crossfade": 0.1}]}],
	"takes": [{"name": "dash", "length": 0.5, "inputs": ["0 40 2"]}],
	"clips": [{"clip": "Jump", %s}, {"clip": "Run", %s}],
	"stacks": [
		{"bones": ["hips"], "constraints": [%s]},
		{"bones": %s, "constraints": [%s]},
		{"bones": %s, "constraints": [%s]},
		{"bones": %s, "falloff": %s, "constraints": [%s]},
		{"bones": %s, "constraints": [%s]},
		{"bones": ["cape_1", "cape_2", "cape_inner_1.L", "cape_inner_2.L"], "constraints": [%s]},
		{"bones": ["ear_1.L", "ear_2.L"], "constraints": [%s]},
		{"bones": ["thigh.L"], "constraints": [%s]}]`

func choicesOfEdits() [][]string {
	const (
		spring = `{"type": "spring", "damping": 0.9}`
		action = `{"type": "action", "action": "Idle", "target": "thigh.R", "transform_channel": "rotation_x", "target_space": "local", "min": -40, "max": 40, "frame_end": 20`
	)
	stacks := []string{
		spring, ``, `{"type": "spring", "frequency": {"from": 5, "to": 3}, "colliders": ["a"]}`,
		`{"type": "spring", "collide": false}`,
		`{"type": "spring", "wind": {"property": "p"}, "collide_ground": true, "radius": 0.3}`, `{"type": "delay"}`,
		`{"type": "spring", "clips": [{"clip": "Run", "influence": 0.3}]}`, `{"type": "spring", "influence": 0.5}`,
		`{"type": "spring", "overrides": [{"clips": ["Run", "Jump"], "field": "frequency", "value": 6}]}`,
		`{"type": "spring", "frequency": 2, "overrides": [{"clips": ["Run", "Jump"], "field": "frequency", "value": 6}]}`,
		`{"type": "spring", "overrides": [{"clips": ["Walk"], "field": "damping", "mode": "scale", "value": 2}]}`,
		`{"type": "spring", "ignore_keys": true}`, `{"type": "spring", "ignore_keys": true, "influence": 0.5}`,
		`{"type": "delay"}, ` + spring, spring + `, ` + spring, action + `}, ` + spring,
		action + `, "unwrap": true}, ` + spring,
		spring + `, {"type": "limit_rotation", "owner_space": "local", "use_limit_x": true}`,
		`{"type": "damped_track", "target": "goal", "influence": {"property": "p"}}, ` + spring,
	}
	reaches := []string{
		``, `{"type": "ik", "target": "goal", "chain_count": 3}`,
		`{"type": "ik", "target": "goal", "chain_count": 2}, ` + spring,
	}
	tails := []string{
		`["tail_1", "tail_2", "tail_3"]`, `["tail_1", "tail_3"]`, `["tail_3", "tail_2", "tail_1"]`, `["tail_2"]`,
		`["tail_2", "tail_4"]`,
	}
	return [][]string{
		{`0.5`, `1`}, {`"y"`, `"z"`}, {``, `"slope": 15`, `"shape": "stairs"`}, {`"root"`, `"chest"`, `"ear_2.L"`},
		{`"chest"`, `"tail_2"`, `"cape_1"`, `"thigh.L"`}, {`0.1`, `0.16`}, {`"cape_inner_1.L"`, `"tail_1"`},
		{`0.5`, `0.9`}, {`0.5`, `0.2`},
		{`"start_from": "Run"`, `"start_from": "Walk"`, `"loop": "off"`},
		{`"loop": "auto"`, `"properties": [{"property": "p", "keys": [{"time": 0, "value": 0.1}]}]`},
		{``, spring, `{"type": "copy_rotation", "target": "root", "influence": 0.3}`},
		{`["foot.L", "foot.R"]`, `["foot.L"]`, `["foot.R"]`},
		{
			`{"type": "plant"}`, ``, `{"type": "plant", "lock": true}`,
			`{"type": "plant", "clips": [{"clip": "Run", "influence": 0.5}]}`,
		},
		{`["shin.L"]`, `["thigh.L", "shin.L"]`, `["thigh.L"]`}, reaches,
		tails, {`"list"`, `"depth"`}, stacks, tails, reaches, stacks, stacks, {``, spring},
	}
}

func TestReuseIsNeverStale(t *testing.T) {
	choices, random := choicesOfEdits(), rand.New(rand.NewPCG(1, 2))
	picked := make([]any, len(choices))
	for i := range picked {
		picked[i] = choices[i][0]
	}
	program := demoWalker.compile(t, ropetest.Rig(t, fmt.Sprintf(editable, picked...)))
	edits := 40
	if testing.Short() {
		edits = 10
	}
	for _, motion := range []string{"Jump", "mix", "halt", "dash"} {
		var run *solver.Run
		for range edits {
			at := random.IntN(len(choices))
			if at < 11 { // most edits are to the stacks, since only those leave anything to reuse
				at = random.IntN(len(choices))
			}
			was := picked[at]
			picked[at] = choices[at][random.IntN(len(choices[at]))]
			text := fmt.Sprintf(editable, picked...)
			edited, err := program.Recompile(ropetest.Rig(t, text))
			if err != nil && strings.Contains(err.Error(), "wait for each other") {
				picked[at] = was
				continue
			} else if err != nil {
				t.Fatal(err)
			}
			reused, fresh := ropetest.Solve(t, edited, motion, run), ropetest.Solve(t, edited, motion, nil)
			program, run = edited, reused.Run
			for _, time := range []float64{0, 0.21, 0.47} {
				reused.Seek(time)
				fresh.Seek(time)
				if !slices.Equal(reused.World(), fresh.World()) {
					t.Fatalf("%s is stale after %s became %s in\n%s", motion, was, picked[at], text)
				}
			}
		}
	}
}
