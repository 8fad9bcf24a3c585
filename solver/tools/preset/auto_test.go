package preset_test

import (
	"slices"
	"testing"

	"sinew/solver/anim"
	m "sinew/solver/internal/bodytest"
	"sinew/solver/rig"
	"sinew/solver/tools/preset"
)

func TestAutoAddsOnlyWhatIsMissing(t *testing.T) {
	s := m.Build(m.Beast(), m.Style{})
	mine := parse(`"stacks": [{"name": "mine", "bones": ["ear2.L"], "constraints": [{"type": "delay"}]}]`)
	r := edited(preset.Auto(mine, character(s, mine)))
	if len(r.Stacks) != 3 || !rig.Same(r.Stacks[0], mine.Stacks[0]) ||
		!slices.Equal(r.Stacks[1].Bones, []string{"ear1.R", "ear2.R", "ear3.R"}) {
		t.Errorf("it made\n%s", r.Encode())
	}
	if len(r.Colliders) == 0 || slices.ContainsFunc(r.Colliders, func(c rig.Collider) bool {
		return c.Name == "head"
	}) {
		t.Errorf("the tail can reach the rump and not the head, but got %+v", r.Colliders)
	}
	again, report, err := preset.Auto(r, character(s, r))
	if err != nil || !again.Equal(r) || len(report.Kept) != 2 {
		t.Errorf("a second run reported %+v, %v", report, err)
	}
}

func TestAutoKeepsLegsOutOfTheWayOfAKeyedTail(t *testing.T) {
	s := m.Build(m.Beast(), m.Style{})
	wag := anim.Track{Node: starting(s, "tail")[0], Path: anim.Rotation, Times: []float32{0, 1},
		Values: []float32{0, 0, 0, 1, 0, 0.6, 0, 0.8}}
	for _, clips := range [][]*anim.Clip{nil, {{Tracks: []anim.Track{wag}}}} {
		c := character(s, rig.New())
		c.Clips = clips
		r := edited(preset.Auto(rig.New(), c))
		if legs := slices.ContainsFunc(r.Colliders, func(c rig.Collider) bool {
			return c.Name == "left thigh"
		}); legs != (clips == nil) {
			t.Errorf("with %d clips it fitted %+v", len(clips), r.Colliders)
		}
	}
}
