package solver_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/internal/dancertest"
	"sinew/solver/internal/ropetest"
	"sinew/solver/rig"
)

const tailRig = `"properties": {"p": 0.5}, "takes": [{"name": "dash", "length": 0.5, "inputs": ["0 40 2"]}],
	"mixes": [{"name": "half", "sync": true, "layers": [{"clip": "Walk"}, {"clip": "Run", "weight": 0.5}]}],
	"stacks": [{"bones": ["tail_1", "tail_2", "tail_3"], "constraints": [%s]}]`

func tailPlay(t *testing.T, motion, constraints string) ropetest.Play {
	t.Helper()
	return ropetest.Solve(t, demoWalker.compile(t, ropetest.Rig(t, fmt.Sprintf(tailRig, constraints))), motion, nil)
}

// apart returns the furthest that any node is between two plays, at a few times.
func apart(a, b ropetest.Play) (most float64) {
	for _, time := range []float64{0, 0.21, 0.47} {
		a.Seek(time)
		b.Seek(time)
		for node, world := range a.World() {
			most = max(most, world.T.Dist(b.World()[node].T))
		}
	}
	return most
}

func TestAnOverrideMovesAsTheNumberItselfWould(t *testing.T) {
	const fade = `"frequency": {"from": 4, "to": 2}`
	for _, c := range []struct{ motion, usual, overrides, same string }{
		{"Run", fade, `{"clips": ["Walk", "Run"], "field": "frequency", "value": 8}`,
			`"frequency": {"from": 8, "to": 4}`},
		{"Run", fade, `{"clips": ["Run"], "field": "frequency", "mode": "scale", "value": 0.5}`,
			`"frequency": {"from": 2, "to": 1}`},
		{"Walk", fade, `{"clips": ["Run"], "field": "frequency", "value": 8}`, fade},
		{"half", fade, `{"clips": ["Run"], "field": "frequency", "value": 8}`, `"frequency": {"from": 6, "to": 3}`},
		{"half", fade, `{"clips": ["half"], "field": "frequency", "value": 8}`, `"frequency": {"from": 8, "to": 4}`},
		{"dash", fade, `{"clips": ["dash"], "field": "frequency", "value": 8}`, `"frequency": {"from": 8, "to": 4}`},
		{"dash", fade, `{"clips": ["Idle", "Walk", "Run"], "field": "frequency", "value": 8}`,
			`"frequency": {"from": 8, "to": 4}`},
		{"Run", `"wind": 0`, `{"clips": ["Run"], "field": "wind", "value": 2}`, `"wind": 2`},
		{"Run", `"wind": {"property": "p"}`, `{"clips": ["Run"], "field": "wind", "mode": "scale", "value": 4}`,
			`"wind": 2`},
		{"Run", `"limit": 60`, `{"clips": ["Run"], "field": "limit", "mode": "scale", "value": 9}`, `"limit": 180`},
		{"Run", `"damping": 1`, `{"clips": ["Run"], "field": "damping", "value": 0.2},
			{"clips": ["Run"], "field": "damping", "mode": "scale", "value": 2}`, `"damping": 0.4`},
	} {
		got := tailPlay(t, c.motion, `{"type": "spring", `+c.usual+`, "overrides": [`+c.overrides+`]}`)
		if gap := apart(got, tailPlay(t, c.motion, `{"type": "spring", `+c.same+`}`)); gap > 1e-6 {
			t.Errorf("on %s, %s with %s is %g from %s", c.motion, c.usual, c.overrides, gap, c.same)
		}
	}
}

func TestClothTakesOverrides(t *testing.T) {
	play := func(change func(c *rig.Cloth)) ropetest.Play {
		d := dancertest.New(t, dancertest.Usual())
		d.Rig.Stacks = d.Rig.Stacks[dancertest.Hair:]
		change(d.Rig.Stacks[0].Constraints[0].(*rig.Cloth))
		return danceOf(t, d, "Run").Play
	}
	overridden := play(func(c *rig.Cloth) {
		c.Stiffness = rig.Fade(0.25, 0.125)
		c.Overrides = []rig.Override{{Clips: []string{"Run"}, Field: "stiffness", Mode: "replace", Value: 1}}
	})
	stiff := play(func(c *rig.Cloth) { c.Stiffness = rig.Fade(1, 0.5) })
	limp := play(func(c *rig.Cloth) { c.Stiffness = rig.Fade(0.25, 0.125) })
	if same, other := apart(overridden, stiff), apart(overridden, limp); same > 1e-6 || other < 0.01 {
		t.Errorf("it is %g from cloth that is as stiff, and %g from what it overrides", same, other)
	}
}

func TestAFaultyOverrideIsNamed(t *testing.T) {
	for override, want := range map[string]string{
		`"field": "dampng", "value": 1`:                    `"damping"`,
		`"field": "influence", "value": 1`:                 `"clips"`,
		`"field": "limit", "value": 200`:                   "overrides[0].value",
		`"field": "limit", "mode": "scale", "value": -0.5`: "0 or more",
	} {
		text := fmt.Sprintf(tailRig, `{"type": "cloth", "overrides": [{"clips": ["Run"], `+override+`}]}`)
		_, err := rig.Decode([]byte(`{"version": 1, `+text+`}`), "test.rig.json")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", override, err)
		}
	}
}

func TestForgettingAClipLeavesTheOverridesOfOthers(t *testing.T) {
	r := ropetest.Rig(t, fmt.Sprintf(tailRig, `{"type": "cloth", "overrides": [
		{"clips": ["Jump"], "field": "drag", "value": 1}, {"clips": ["Jump", "Run"], "field": "wind", "value": 1}]}`))
	r.Forget(rig.RefersToClip, "Jump")
	want := []rig.Override{{Clips: []string{"Run"}, Field: "wind", Mode: "replace", Value: 1}}
	if got := rig.SimulationOf(r.Stacks[0].Constraints[0]).Overrides; !rig.Same(got, want) {
		t.Errorf("the overrides are %+v", got)
	}
}

func TestAChainIgnoresItsKeysButNotTheConstraintsAboveIt(t *testing.T) {
	const above = `{"type": "copy_rotation", "target": "body", "influence": 0.3}, `
	play := func(wag float64, constraints string) ropetest.Play {
		s := ropetest.New()
		body := s.Add("body", -1, anim.Vec3{Y: 1})
		chain := s.Chain("rope", body, 3, anim.Vec3{}, anim.Vec3{Y: -0.2})
		s.Clip("wag", 1, 30, func(time float64, node int, local *anim.Transform) {
			angle := wag * math.Sin(2*math.Pi*time)
			if node == body {
				angle = 0.4 * math.Sin(2*math.Pi*time)
			}
			local.Rotation = anim.AxisAngle(anim.Vec3{X: 1}, angle)
		}, append(chain, body)...)
		return ropetest.Solve(t, s.Compile(t, `"stacks": [`+s.Stack(chain, constraints)+`]`), "wag", nil)
	}
	for _, kind := range []string{"spring", "cloth"} {
		plain, ignoring := `{"type": "`+kind+`"}`, `{"type": "`+kind+`", "ignore_keys": true`
		if gap := apart(play(0.5, ignoring+`}`), play(0, plain)); gap > 1e-6 {
			t.Errorf("a %s that ignores keys is %g from one with none", kind, gap)
		}
		if gap := apart(play(0.5, plain), play(0, plain)); gap < 0.01 {
			t.Errorf("keys move a %s by only %g", kind, gap)
		}
		tracking := `{"type": "limit_rotation", "owner_space": "local", "use_limit_x": true, "min_x": 20, "max_x": 90}, `
		for _, first := range []string{above, tracking} {
			if gap := apart(play(0.5, first+ignoring+`}`), play(0, first+plain)); gap > 1e-6 {
				t.Errorf("under %s a %s that ignores keys is %g from one with none", first, kind, gap)
			}
		}
		if gap := apart(play(0.5, ignoring+`, "influence": 0}`), play(0.5, ``)); gap > 0 {
			t.Errorf("a %s with no influence is %g from the keys", kind, gap)
		}
	}
}

func TestClothLagsMoreTowardItsHemAndLessWhenStiff(t *testing.T) {
	lags := func(stiffness float64) (root, hem float64) {
		d := dancertest.New(t, dancertest.Usual())
		d.Rig.Stacks = d.Rig.Stacks[dancertest.Cape : dancertest.Cape+1]
		d.Rig.Stacks[0].Constraints[0].(*rig.Cloth).Stiffness = rig.Constant(stiffness)
		program, err := solver.Compile(d.Skeleton, d.Clips, d.Rig)
		if err != nil {
			t.Fatal(err)
		}
		responses, err := program.Responses(t.Context())
		if err != nil || len(responses) != len(d.Rig.Stacks[0].Bones) {
			t.Fatalf("%d responses: %v", len(responses), err)
		}
		for _, r := range responses {
			if r.Overshoot > 2 || r.Settle > 4 {
				t.Errorf("at a stiffness of %g a bone answers with %+v", stiffness, r)
			}
		}
		return responses[0].Lag, responses[len(responses)-1].Lag
	}
	root, hem := lags(0.3)
	if _, stiff := lags(1); !(hem > root && root > 0 && stiff < hem/2) {
		t.Errorf("the root lags %g s and the hem %g s, or %g s when stiff", root, hem, stiff)
	}
}
