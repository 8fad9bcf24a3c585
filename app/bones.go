package app

import (
	"slices"

	"sinew/solver/rig"
)

// Bone returns a node's settings, which are the defaults if the rig has none for it.
func (d *Document) Bone(node int) rig.Bone {
	scratch := rig.Rig{Bones: slices.Clip(d.Rig().Bones)} // so that adding to it copies the list
	return *scratch.BoneSettings(d.Skeleton(), node)
}

// SetBone changes a node's settings. The rig lists only bones that have some.
func (d *Document) SetBone(change string, node int, bone rig.Bone) {
	plain := rig.Default[rig.Bone]()
	plain.Name = bone.Name
	d.Edit(change, func(r *rig.Rig) {
		*r.BoneSettings(d.Skeleton(), node) = bone
		r.Bones = slices.DeleteFunc(r.Bones, func(b rig.Bone) bool { return b == plain })
	})
}
