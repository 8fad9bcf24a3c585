package rig

import "sinew/solver/anim"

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
