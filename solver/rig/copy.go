package rig

import (
	"sinew/solver/anim"
)

func init() {
	declare[CopyLocation](Type{
		Name: "copy_location", Label: "Copy Location", Category: Copying,
		Help: "Moves the bone to where its target is.",
	})
}

// CopyLocation moves a bone to where its target is.
type CopyLocation struct {
	Common
	Target Target `rig:"target" refers:"node" required:"" help:"The bone or control to copy."`
	AtPoint
	UseOffset bool `rig:"use_offset" label:"Offset" help:"Add the copy to the bone's own location, instead of replacing it."`
	UseX      bool `rig:"use_x" default:"true" group:"Axes" label:"X" help:"Copy the location along X."`
	UseY      bool `rig:"use_y" default:"true" group:"Axes" label:"Y" help:"Copy the location along Y."`
	UseZ      bool `rig:"use_z" default:"true" group:"Axes" label:"Z" help:"Copy the location along Z."`
	InvertX   bool `rig:"invert_x" group:"Invert" label:"X" when:"use_x" help:"Reverse the location along X."`
	InvertY   bool `rig:"invert_y" group:"Invert" label:"Y" when:"use_y" help:"Reverse the location along Y."`
	InvertZ   bool `rig:"invert_z" group:"Invert" label:"Z" when:"use_z" help:"Reverse the location along Z."`
	Spaces
}

func (c *CopyLocation) suggest(s Context) {
	c.Target, c.UseOffset = s.animated(anim.Translation), true
	c.OwnerSpace, c.TargetSpace = "local", "local_owner_orient"
	c.Influence = s.falloff(0.5, 0.2)
}

func init() {
	declare[CopyRotation](Type{
		Name: "copy_rotation", Label: "Copy Rotation", Category: Copying,
		Help: "Turns the bone as its target is turned.",
	})
}

// CopyRotation turns a bone as its target is turned.
type CopyRotation struct {
	Common
	Target    Target `rig:"target" refers:"node" required:"" help:"The bone or control to copy."`
	MixMode   string `rig:"mix_mode" default:"replace" choices:"replace,add,before,after,offset" label:"Mix" help:"How the copy joins the bone's own rotation: replacing it, adding Euler angles, or applied as a parent (before) or as a child (after). Offset is Blender's old way of adding."`
	UseOffset bool   `rig:"use_offset" label:"Offset" when:"use_offset" help:"Blender's old switch, which turns the mix Replace into Offset."`
	InOrder
	UseLegacyEuler bool `rig:"use_legacy_euler" label:"Blender 3's angles" when:"use_legacy_euler" help:"Of the target's two sets of Euler angles, take the one that Blender 3.4 does, which is not always the nearer to the bone's own."`
	UseX           bool `rig:"use_x" default:"true" group:"Axes" label:"X" help:"Copy the angle about X."`
	UseY           bool `rig:"use_y" default:"true" group:"Axes" label:"Y" help:"Copy the angle about Y."`
	UseZ           bool `rig:"use_z" default:"true" group:"Axes" label:"Z" help:"Copy the angle about Z."`
	InvertX        bool `rig:"invert_x" group:"Invert" label:"X" when:"use_x" help:"Reverse the angle about X."`
	InvertY        bool `rig:"invert_y" group:"Invert" label:"Y" when:"use_y" help:"Reverse the angle about Y."`
	InvertZ        bool `rig:"invert_z" group:"Invert" label:"Z" when:"use_z" help:"Reverse the angle about Z."`
	Spaces
}

func (c *CopyRotation) suggest(s Context) {
	c.Target, c.MixMode = s.leader(), "add"
	c.OwnerSpace, c.TargetSpace = "local", "local"
	c.Influence = s.falloff(0.45, 0.15)
	if len(s.Bones) > 1 { // roll would add up along the chain and wring it
		*[]*bool{&c.UseX, &c.UseY, &c.UseZ}[s.longAxis()] = false
	}
}

func init() {
	declare[CopyScale](Type{
		Name: "copy_scale", Label: "Copy Scale", Category: Copying,
		Help: "Scales the bone as its target is scaled.",
	})
}

// CopyScale scales a bone as its target is scaled.
type CopyScale struct {
	Common
	Target         Target `rig:"target" refers:"node" required:"" help:"The bone or control to copy."`
	Power          Number `rig:"power" default:"1" slider:"-2,2" help:"Raises the target's scale to this power: 0.5 softens it, and -1 undoes it."`
	UseMakeUniform bool   `rig:"use_make_uniform" label:"Make uniform" help:"Scale all three axes alike, by as much as gives the same change in volume."`
	UseOffset      bool   `rig:"use_offset" label:"Offset" help:"Multiply the bone's own scale by the copy, instead of replacing it."`
	UseAdd         bool   `rig:"use_add" label:"Additive" when:"use_offset" help:"Add the change in scale instead of multiplying by it."`
	UseX           bool   `rig:"use_x" default:"true" group:"Axes" label:"X" help:"Copy the scale along X."`
	UseY           bool   `rig:"use_y" default:"true" group:"Axes" label:"Y" help:"Copy the scale along Y."`
	UseZ           bool   `rig:"use_z" default:"true" group:"Axes" label:"Z" help:"Copy the scale along Z."`
	Spaces
}

func (c *CopyScale) suggest(s Context) {
	c.Target, c.OwnerSpace, c.TargetSpace = s.animated(anim.Scale), "local", "local"
}

func init() {
	declare[CopyTransforms](Type{
		Name: "copy_transforms", Label: "Copy Transforms", Category: Copying,
		Help: "Gives the bone its target's location, rotation and scale.",
	})
}

// CopyTransforms gives a bone its target's location, rotation and scale.
type CopyTransforms struct {
	Common
	Target Target `rig:"target" refers:"node" required:"" help:"The bone or control to copy."`
	AtPoint
	MixMode           string `rig:"mix_mode" default:"replace" choices:"replace,before_full,before,before_split,after_full,after,after_split" label:"Mix" help:"How the copy joins the bone's own transform. Before applies it as a parent would, and after as a child. Full multiplies the matrices, the plain forms keep scale apart so that nothing shears, and split keeps location apart too."`
	RemoveTargetShear bool   `rig:"remove_target_shear" help:"Square the target's axes up first, keeping its direction and its volume."`
	Spaces
}

func (c *CopyTransforms) suggest(s Context) {
	c.Target, c.MixMode = s.leader(), "after"
	c.OwnerSpace, c.TargetSpace = "local", "local_owner_orient"
	c.Influence = s.falloff(0.45, 0.15)
}

func init() {
	declare[Twist](Type{
		Name: "twist", Label: "Twist", Category: Copying,
		Help: "Gives the bone a share of its target's twist and none of its swing, as a forearm follows the wrist.",
	})
}

// Twist gives a bone a share of its target's twist, and none of its swing.
type Twist struct {
	Common
	Target       Target `rig:"target" refers:"node" required:"" help:"The bone whose twist is shared, such as the hand."`
	Axis         string `rig:"axis" default:"bone" choices:"bone,x,y,z" help:"The axis to twist about. Bone is the line that this bone runs along at rest, for the target too; X, Y and Z are each bone's own."`
	Share        Number `rig:"share" default:"1" range:"-4,4" slider:"-1,1" help:"How much of the target's twist it takes. Below 0 it undoes the twist, as at the top of an upper arm."`
	MixMode      string `rig:"mix_mode" default:"replace" choices:"replace,add" label:"Mix" help:"Whether the share replaces the bone's own twist or adds to it."`
	KeepChildren bool   `rig:"keep_children" help:"Turn its children back, so that a twist bone inside a limb leaves the hand where it is."`
}

func (c *Twist) suggest(s Context) {
	c.MixMode, c.KeepChildren = "add", true
	steps := float64(len(s.Bones) + 1)
	c.Share = s.falloff(twoDigits(1/steps), twoDigits(1-1/steps))
	c.Target = s.beyond()
}

func init() {
	declare[VRMConstraint](Type{
		Name: "vrm_constraint", Label: "VRM Constraint", Category: Copying,
		Help: "Turns the bone from its rest rotation as a roll, aim or rotation constraint of " +
			"VRMC_node_constraint does.",
	})
}

// VRMConstraint is a constraint of VRMC_node_constraint. It starts from the bone's rest rotation,
// whatever the clip has.
type VRMConstraint struct {
	Common
	Target Target `rig:"target" refers:"node" required:"" help:"The source."`
	Mode   string `rig:"mode" default:"rotation" choices:"rotation,roll,aim" help:"Copy the target's turn from rest, copy only its part about the axis, or point the axis at the target."`
	Axis   string `rig:"axis" default:"x" choices:"x,y,z,negative_x,negative_y,negative_z" when:"mode=roll|aim" help:"The bone's own axis that it rolls about, or that points."`
	Weight Number `rig:"weight" default:"1" range:"0,1" help:"How far it goes from its rest rotation to that result. Influence then blends from the clip's."`
}

func (c *VRMConstraint) suggest(s Context) { c.Target = s.leader() }
