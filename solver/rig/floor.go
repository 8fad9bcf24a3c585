package rig

func init() {
	declare[Floor](Type{
		Name: "floor", Label: "Floor", Category: Limiting,
		Help: "Keeps the bone's head on one side of a plane through its target.",
	})
}

// Floor keeps a bone's head on one side of a plane through its target.
type Floor struct {
	Common
	Target        Target `rig:"target" refers:"node" required:"" help:"The bone or control that the floor passes through."`
	FloorLocation string `rig:"floor_location" default:"floor_z" choices:"up,floor_x,floor_y,floor_z,floor_negative_x,floor_negative_y,floor_negative_z" label:"Stay toward" help:"The side that the head stays on. Up is the rig's up, whichever axis that is."`
	Offset        Number `rig:"offset" unit:"units" help:"Moves the floor along its axis, the positive way even for a ceiling."`
	UseRotation   bool   `rig:"use_rotation" label:"Tilt with target" help:"Use the target's own axes and scale, so that the floor tilts with it."`
	Spaces
}

func (c *Floor) suggest(s Context) { c.Target, c.FloorLocation = s.lowest(), "up" }
