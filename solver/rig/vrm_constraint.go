package rig

func init() {
	declare[VRMConstraint](Type{
		Name: "vrm_constraint", Label: "VRM Constraint", Category: Copying,
		Help: "Turns the bone from its rest rotation as a roll, aim or rotation constraint of VRMC_node_constraint does.",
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

func (c *VRMConstraint) suggest(s Context) { c.Target = s.driver() }
