package edits

import (
	"slices"

	"sinew/app"
	"sinew/solver/rig"
)

// Bone returns a node's settings, which are the defaults if the rig has none for it.
func Bone(d *app.Document, node int) rig.Bone {
	scratch := rig.Rig{Bones: slices.Clip(d.Rig().Bones)} // so that adding to it copies the list
	return *scratch.BoneSettings(d.Skeleton(), node)
}

// SetBone changes a node's settings. The rig lists only bones that have some.
func SetBone(d *app.Document, change string, node int, bone rig.Bone) {
	plain := rig.Default[rig.Bone]()
	plain.Name = bone.Name
	d.Edit(change, func(r *rig.Rig) {
		*r.BoneSettings(d.Skeleton(), node) = bone
		r.Bones = slices.DeleteFunc(r.Bones, func(b rig.Bone) bool { return b == plain })
	})
}

// Mapping returns the character's trunk and limbs by name, for the user to correct.
func Mapping(d *app.Document) rig.Body {
	return d.Rig().Body.Filled(d.Model().Skeleton, d.RecognizedBody())
}

// SetMapping keeps in the rig those parts of a mapping that differ from what was recognized.
func SetMapping(d *app.Document, name string, mapping rig.Body) {
	found := rig.Body{}.Filled(d.Model().Skeleton, d.RecognizedBody())
	if mapping.Hips == found.Hips {
		mapping.Hips = ""
	}
	if mapping.Head == found.Head {
		mapping.Head = ""
	}
	if slices.Equal(mapping.Spine, found.Spine) {
		mapping.Spine = nil
	}
	if slices.Equal(mapping.Legs, found.Legs) {
		mapping.Legs = nil
	}
	if slices.Equal(mapping.Arms, found.Arms) {
		mapping.Arms = nil
	}
	d.Edit(name, func(r *rig.Rig) { r.Body = rig.Copy(mapping) })
}
