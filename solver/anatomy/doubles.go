package anatomy

import "slices"

// A double is a bone without skin that lies exactly on one with skin. A control rig hangs its limbs from
// doubles, and has the skinned bones copy them, so the doubles tell where those limbs belong.

// doubled returns the skinned bone that a node lies on, or None. Of several, it is the one best in line.
func (f *finder) doubled(node int) int {
	const samePlace, sameWay = 0.002, 0.99 // a share of the size, and a cosine
	if f.s.Nodes[node].Skin.Weight > 0 {
		return None
	}
	world := f.s.RestWorld()
	bone, found := best(f.bones, 2*sameWay, func(bone int) float64 {
		if f.s.Nodes[bone].Skin.Weight == 0 || f.head(bone).Dist(f.head(node)) > samePlace*f.s.Size() ||
			f.names[bone].Has(twistWords...) {
			return 0
		}
		a, b := &world[node], &world[bone]
		return a.X.Unit().Dot(b.X.Unit()) + a.Y.Unit().Dot(b.Y.Unit())
	})
	if !found {
		return None
	}
	return bone
}

// findHeadPastDouble finds the neck and the head where the limbs hang from a double of the chest: they go on
// from the skinned chest, which is in another branch.
func (f *finder) findHeadPastDouble() {
	if f.Head != None || len(f.Spine) == 0 {
		return
	}
	var path []int
	for bone := f.doubled(f.Spine[len(f.Spine)-1]); bone != None; {
		next, found := best(f.children[bone], 0, f.trunkFlesh)
		if !found {
			break
		}
		path, bone = append(path, next), next
	}
	// The face has bones of its own, so the skull may have less skin than the neck. A crown has far less.
	heaviest, _ := best(path, 0, func(bone int) float64 { return f.own[bone] })
	for i, bone := range path {
		if f.own[bone] >= f.own[heaviest]/4 {
			f.Neck, f.Head = slices.Clip(path[:i]), bone
		}
	}
}
