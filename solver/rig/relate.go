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

func init() {
	declare[Transform](Type{
		Name: "transform", Label: "Transformation", Category: Relating,
		Help: "Maps a range of the target's location, rotation or scale onto a range of the bone's.",
	})
}

// Transform maps a range of its target's location, rotation or scale onto a range of a bone's.
type Transform struct {
	Common
	Target               Target `rig:"target" refers:"node" required:"" help:"The bone or control that drives it."`
	UseMotionExtrapolate bool   `rig:"use_motion_extrapolate" label:"Extrapolate" help:"Carry on past the ends of the source's range, instead of stopping there. Without it, a source range whose min is above its max is a switch."`

	MapFrom          string `rig:"map_from" default:"location" choices:"location,rotation,scale" group:"From" essential:"" label:"Read" help:"What is read from the target."`
	FromRotationMode string `rig:"from_rotation_mode" default:"auto" choices:"auto,xyz,xzy,yxz,yzx,zxy,zyx,quaternion,swing_twist_x,swing_twist_y,swing_twist_z" group:"From" label:"Angles" when:"map_from=rotation" help:"How the rotation is split into three angles: by an Euler order (auto is XYZ), by the quaternion's parts, or as a twist about one axis and a swing of it."`
	FromMinX         Number `rig:"from_min_x" unit:"units" group:"From" label:"Min X" when:"map_from=location" help:"The target's location along X at the start of the range."`
	FromMaxX         Number `rig:"from_max_x" unit:"units" group:"From" label:"Max X" when:"map_from=location" help:"The target's location along X at the end of the range."`
	FromMinY         Number `rig:"from_min_y" unit:"units" group:"From" label:"Min Y" when:"map_from=location" help:"The target's location along Y at the start of the range."`
	FromMaxY         Number `rig:"from_max_y" unit:"units" group:"From" label:"Max Y" when:"map_from=location" help:"The target's location along Y at the end of the range."`
	FromMinZ         Number `rig:"from_min_z" unit:"units" group:"From" label:"Min Z" when:"map_from=location" help:"The target's location along Z at the start of the range."`
	FromMaxZ         Number `rig:"from_max_z" unit:"units" group:"From" label:"Max Z" when:"map_from=location" help:"The target's location along Z at the end of the range."`
	FromMinXRot      Number `rig:"from_min_x_rot" slider:"-180,180" unit:"°" group:"From" label:"Min X" when:"map_from=rotation" help:"The target's angle about X at the start of the range."`
	FromMaxXRot      Number `rig:"from_max_x_rot" slider:"-180,180" unit:"°" group:"From" label:"Max X" when:"map_from=rotation" help:"The target's angle about X at the end of the range."`
	FromMinYRot      Number `rig:"from_min_y_rot" slider:"-180,180" unit:"°" group:"From" label:"Min Y" when:"map_from=rotation" help:"The target's angle about Y at the start of the range."`
	FromMaxYRot      Number `rig:"from_max_y_rot" slider:"-180,180" unit:"°" group:"From" label:"Max Y" when:"map_from=rotation" help:"The target's angle about Y at the end of the range."`
	FromMinZRot      Number `rig:"from_min_z_rot" slider:"-180,180" unit:"°" group:"From" label:"Min Z" when:"map_from=rotation" help:"The target's angle about Z at the start of the range."`
	FromMaxZRot      Number `rig:"from_max_z_rot" slider:"-180,180" unit:"°" group:"From" label:"Max Z" when:"map_from=rotation" help:"The target's angle about Z at the end of the range."`
	FromMinXScale    Number `rig:"from_min_x_scale" default:"1" slider:"0,3" group:"From" label:"Min X" when:"map_from=scale" help:"The target's scale along X at the start of the range."`
	FromMaxXScale    Number `rig:"from_max_x_scale" default:"1" slider:"0,3" group:"From" label:"Max X" when:"map_from=scale" help:"The target's scale along X at the end of the range."`
	FromMinYScale    Number `rig:"from_min_y_scale" default:"1" slider:"0,3" group:"From" label:"Min Y" when:"map_from=scale" help:"The target's scale along Y at the start of the range."`
	FromMaxYScale    Number `rig:"from_max_y_scale" default:"1" slider:"0,3" group:"From" label:"Max Y" when:"map_from=scale" help:"The target's scale along Y at the end of the range."`
	FromMinZScale    Number `rig:"from_min_z_scale" default:"1" slider:"0,3" group:"From" label:"Min Z" when:"map_from=scale" help:"The target's scale along Z at the start of the range."`
	FromMaxZScale    Number `rig:"from_max_z_scale" default:"1" slider:"0,3" group:"From" label:"Max Z" when:"map_from=scale" help:"The target's scale along Z at the end of the range."`

	MapTo        string `rig:"map_to" default:"location" choices:"location,rotation,scale" group:"To" essential:"" label:"Change" help:"What is changed on the bone."`
	MixMode      string `rig:"mix_mode" default:"add" choices:"replace,add" group:"To" label:"Mix" when:"map_to=location" help:"How the result joins the bone's own location."`
	MixModeRot   string `rig:"mix_mode_rot" default:"add" choices:"replace,add,before,after" group:"To" label:"Mix" when:"map_to=rotation" help:"How the result joins the bone's own rotation: replacing it, adding Euler angles, or applied as a parent (before) or as a child (after)."`
	MixModeScale string `rig:"mix_mode_scale" default:"replace" choices:"replace,multiply" group:"To" label:"Mix" when:"map_to=scale" help:"How the result joins the bone's own scale."`
	ToEulerOrder string `rig:"to_euler_order" default:"auto" choices:"auto,xyz,xzy,yxz,yzx,zxy,zyx" group:"To" label:"Euler order" when:"map_to=rotation" help:"The order of the resulting angles, from the first turn to the last. Auto is XYZ."`
	MapToXFrom   string `rig:"map_to_x_from" default:"x" choices:"x,y,z" group:"To" label:"X follows" help:"The target's axis that drives the bone's X."`
	MapToYFrom   string `rig:"map_to_y_from" default:"y" choices:"x,y,z" group:"To" label:"Y follows" help:"The target's axis that drives the bone's Y."`
	MapToZFrom   string `rig:"map_to_z_from" default:"z" choices:"x,y,z" group:"To" label:"Z follows" help:"The target's axis that drives the bone's Z."`
	ToMinX       Number `rig:"to_min_x" unit:"units" group:"To" label:"Min X" when:"map_to=location" help:"The bone's location along X at the start of the range."`
	ToMaxX       Number `rig:"to_max_x" unit:"units" group:"To" label:"Max X" when:"map_to=location" help:"The bone's location along X at the end of the range."`
	ToMinY       Number `rig:"to_min_y" unit:"units" group:"To" label:"Min Y" when:"map_to=location" help:"The bone's location along Y at the start of the range."`
	ToMaxY       Number `rig:"to_max_y" unit:"units" group:"To" label:"Max Y" when:"map_to=location" help:"The bone's location along Y at the end of the range."`
	ToMinZ       Number `rig:"to_min_z" unit:"units" group:"To" label:"Min Z" when:"map_to=location" help:"The bone's location along Z at the start of the range."`
	ToMaxZ       Number `rig:"to_max_z" unit:"units" group:"To" label:"Max Z" when:"map_to=location" help:"The bone's location along Z at the end of the range."`
	ToMinXRot    Number `rig:"to_min_x_rot" slider:"-180,180" unit:"°" group:"To" label:"Min X" when:"map_to=rotation" help:"The bone's angle about X at the start of the range."`
	ToMaxXRot    Number `rig:"to_max_x_rot" slider:"-180,180" unit:"°" group:"To" label:"Max X" when:"map_to=rotation" help:"The bone's angle about X at the end of the range."`
	ToMinYRot    Number `rig:"to_min_y_rot" slider:"-180,180" unit:"°" group:"To" label:"Min Y" when:"map_to=rotation" help:"The bone's angle about Y at the start of the range."`
	ToMaxYRot    Number `rig:"to_max_y_rot" slider:"-180,180" unit:"°" group:"To" label:"Max Y" when:"map_to=rotation" help:"The bone's angle about Y at the end of the range."`
	ToMinZRot    Number `rig:"to_min_z_rot" slider:"-180,180" unit:"°" group:"To" label:"Min Z" when:"map_to=rotation" help:"The bone's angle about Z at the start of the range."`
	ToMaxZRot    Number `rig:"to_max_z_rot" slider:"-180,180" unit:"°" group:"To" label:"Max Z" when:"map_to=rotation" help:"The bone's angle about Z at the end of the range."`
	ToMinXScale  Number `rig:"to_min_x_scale" default:"1" slider:"0,3" group:"To" label:"Min X" when:"map_to=scale" help:"The bone's scale along X at the start of the range."`
	ToMaxXScale  Number `rig:"to_max_x_scale" default:"1" slider:"0,3" group:"To" label:"Max X" when:"map_to=scale" help:"The bone's scale along X at the end of the range."`
	ToMinYScale  Number `rig:"to_min_y_scale" default:"1" slider:"0,3" group:"To" label:"Min Y" when:"map_to=scale" help:"The bone's scale along Y at the start of the range."`
	ToMaxYScale  Number `rig:"to_max_y_scale" default:"1" slider:"0,3" group:"To" label:"Max Y" when:"map_to=scale" help:"The bone's scale along Y at the end of the range."`
	ToMinZScale  Number `rig:"to_min_z_scale" default:"1" slider:"0,3" group:"To" label:"Min Z" when:"map_to=scale" help:"The bone's scale along Z at the start of the range."`
	ToMaxZScale  Number `rig:"to_max_z_scale" default:"1" slider:"0,3" group:"To" label:"Max Z" when:"map_to=scale" help:"The bone's scale along Z at the end of the range."`
	Spaces
}

func (c *Transform) suggest(s Context) {
	c.Target, c.MapFrom, c.MapTo = s.leader(), "rotation", "rotation"
	c.OwnerSpace, c.TargetSpace = "local", "local_owner_orient"
	c.FromMinXRot, c.FromMinYRot, c.FromMinZRot = Constant(-90), Constant(-90), Constant(-90)
	c.FromMaxXRot, c.FromMaxYRot, c.FromMaxZRot = Constant(90), Constant(90), Constant(90)
	c.ToMinXRot, c.ToMinYRot, c.ToMinZRot = Constant(-30), Constant(-30), Constant(-30)
	c.ToMaxXRot, c.ToMaxYRot, c.ToMaxZRot = Constant(30), Constant(30), Constant(30)
}
