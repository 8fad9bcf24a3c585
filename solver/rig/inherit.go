package rig

func init() {
	declare[Inherit](Type{
		Name: "inherit", Label: "Inherit", Category: Relating,
		Help: "Keeps some of the parent's rotation or scale from reaching the bone, whose head still goes with the " +
			"parent. It belongs at the top of the stack.",
	})
}

// Inherit keeps some of a parent's rotation or scale from reaching a bone. Blender sets these on the bone.
type Inherit struct {
	Common
	UseInheritRotation bool   `rig:"use_inherit_rotation" default:"true" label:"Rotation" help:"Turn with the parent. Off, the bone turns only with the armature."`
	InheritScale       string `rig:"inherit_scale" default:"full" choices:"full,fix_shear,aligned,average,none,none_legacy" label:"Scale" help:"How the parent's scale arrives: in full; squared up at the bone's rest; axis for axis, however the bone is turned; as one even scale of the same volume; or not at all. None legacy keeps the parent's shear."`
}

func (c *Inherit) suggest(Context) { c.InheritScale = "none" }

func (c *Inherit) incomplete() string {
	if c.UseInheritRotation && c.InheritScale == "full" {
		return "it inherits everything, as any bone does"
	}
	return ""
}
