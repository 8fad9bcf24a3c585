package rig

func init() {
	declare[ChildOf](Type{
		Name: "child_of", Label: "Child Of", Category: Relating,
		Help: "Moves the bone with its target, as if that were a parent. It has no effect at rest.",
	})
}

// ChildOf moves a bone with its target, as if that were a parent.
type ChildOf struct {
	Common
	Target            Target    `rig:"target" refers:"node" required:"" help:"The bone or control to move with."`
	UseLocationX      bool      `rig:"use_location_x" default:"true" group:"Location" label:"X" help:"Follow the target's location along X."`
	UseLocationY      bool      `rig:"use_location_y" default:"true" group:"Location" label:"Y" help:"Follow the target's location along Y."`
	UseLocationZ      bool      `rig:"use_location_z" default:"true" group:"Location" label:"Z" help:"Follow the target's location along Z."`
	UseRotationX      bool      `rig:"use_rotation_x" default:"true" group:"Rotation" label:"X" help:"Follow the target's rotation about X."`
	UseRotationY      bool      `rig:"use_rotation_y" default:"true" group:"Rotation" label:"Y" help:"Follow the target's rotation about Y."`
	UseRotationZ      bool      `rig:"use_rotation_z" default:"true" group:"Rotation" label:"Z" help:"Follow the target's rotation about Z."`
	UseScaleX         bool      `rig:"use_scale_x" default:"true" group:"Scale" label:"X" help:"Follow the target's scale along X."`
	UseScaleY         bool      `rig:"use_scale_y" default:"true" group:"Scale" label:"Y" help:"Follow the target's scale along Y."`
	UseScaleZ         bool      `rig:"use_scale_z" default:"true" group:"Scale" label:"Z" help:"Follow the target's scale along Z."`
	InverseMatrix     []float64 `rig:"inverse_matrix" help:"Blender's inverse matrix: 4 rows of 4 numbers. Without it, the inverse of the target at rest."`
	SetInversePending bool      `rig:"set_inverse_pending" when:"set_inverse_pending" help:"Blender's request to work the inverse out again: the inverse matrix is passed over, and the target at rest is used."`
}

func (c *ChildOf) suggest(s Context) { c.Target = s.ahead() }

func (c *ChildOf) check() (field, problem string) {
	if n := len(c.InverseMatrix); n != 0 && n != 16 {
		return "inverse_matrix", "needs 4 rows of 4 numbers"
	}
	return "", ""
}
