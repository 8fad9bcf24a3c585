package scene

import (
	"sinew/assets/fbx/internal/bakemark"
	"sinew/solver/anim"
)

// bakedIn returns the rig's work that a take says it holds.
func (b *builder) bakedIn(t *take) []anim.Baked {
	const nameCost, byteCost = 64, 16
	if t.bakeMark == "" || !b.Spend(len(b.Nodes), nameCost) || !b.Spend(len(t.bakeMark), byteCost) {
		return nil
	}
	numbers := make(map[string]int, len(b.Nodes))
	for i, node := range b.Nodes {
		if _, taken := numbers[node.Name]; !taken || node.Bone {
			numbers[node.Name] = i
		}
	}
	baked, err := bakemark.Decode(t.bakeMark, numbers)
	if err != nil {
		b.Warn("Take %.80q was baked by Sinew and no longer says how, so a rig may add its motion twice.", t.name)
	}
	return baked
}
