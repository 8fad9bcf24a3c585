package rig_test

import (
	"fmt"
	"slices"
	"testing"

	"sinew/solver/rig"
)

func TestAStackFollowsItsRecipesCounts(t *testing.T) {
	const text = `{"version": 1, "stacks": [{"bones": [%s], "constraints": [{"type": "cloth"}]}], "add_bones": [
		{"name": "cape", "parent": "chest", "shape": "fan", "chains": %d, "bones": %d, "tip": [0, -1, 0]}]}`
	for _, counts := range [][2]int{{1, 1}, {2, 2}, {5, 3}} {
		all := `"cape_1_1", "cape_1_2", "cape_2_1", "cape_2_2"`
		r, err := rig.Decode(fmt.Appendf(nil, text, all, counts[0], counts[1]), "")
		if err != nil || !slices.Equal(r.Stacks[0].Bones, r.AddBones[0].BoneNames()) {
			t.Errorf("with counts of %v: %v, %+v", counts, err, r)
		}
	}
	r, err := rig.Decode(fmt.Appendf(nil, text, `"cape_1_2", "cape_2_2"`, 2, 2), "")
	if err != nil || len(r.Stacks[0].Bones) != 2 {
		t.Errorf("a stack on chosen bones became %+v: %v", r, err)
	}
}
