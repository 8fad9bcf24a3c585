package bake_test

import (
	"slices"
	"strings"
	"testing"

	"sinew/solver/vrm"
)

func TestABakeNamesTheBonesThatLoseTheirVRM0Springs(t *testing.T) {
	model, chain := creature(t), vrm.Chain{End: -1, Center: -1}
	for i := range 4 {
		chain.Joints = append(chain.Joints, vrm.Joint{Node: tailRoot + i})
	}
	model.VRM = &vrm.Avatar{Springs: []vrm.Chain{chain}}
	for bones, want := range map[string]bool{`"b2", "b3"`: true, `"b0", "b1", "b2", "b3"`: false} {
		r := rigFrom(t, `{"version": 1, "stacks": [{"bones": [`+bones+`], "constraints": [{"type": "spring"}]}]}`)
		warnings := baked(t, model, r, everyFrame, only("Stop")).Report.Warnings
		named := func(warning string) bool { return strings.HasPrefix(warning, `"b0", "b1": a VRM 0.x spring`) }
		if slices.ContainsFunc(warnings, named) != want {
			t.Errorf("with %s baked, the warnings are %q", bones, warnings)
		}
	}
}
