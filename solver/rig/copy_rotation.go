package rig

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
	UseX    bool `rig:"use_x" default:"true" group:"Axes" label:"X" help:"Copy the angle about X."`
	UseY    bool `rig:"use_y" default:"true" group:"Axes" label:"Y" help:"Copy the angle about Y."`
	UseZ    bool `rig:"use_z" default:"true" group:"Axes" label:"Z" help:"Copy the angle about Z."`
	InvertX bool `rig:"invert_x" group:"Invert" label:"X" when:"use_x" help:"Reverse the angle about X."`
	InvertY bool `rig:"invert_y" group:"Invert" label:"Y" when:"use_y" help:"Reverse the angle about Y."`
	InvertZ bool `rig:"invert_z" group:"Invert" label:"Z" when:"use_z" help:"Reverse the angle about Z."`
	Spaces
}

func (c *CopyRotation) suggest(s Context) {
	c.Target, c.MixMode = s.driver(), "add"
	c.OwnerSpace, c.TargetSpace = "local", "local"
	c.Influence = s.falloff(0.45, 0.15)
	if len(s.Bones) > 1 { // roll would add up along the chain and wring it
		*[]*bool{&c.UseX, &c.UseY, &c.UseZ}[s.longAxis()] = false
	}
}
