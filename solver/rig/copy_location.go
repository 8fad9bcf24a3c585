package rig

import "sinew/solver/anim"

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
