package rig

func init() {
	declare[LimitRotation](Type{
		Name: "limit_rotation", Label: "Limit Rotation", Category: Limiting,
		Help: "Keeps the bone's Euler angles within bounds.",
	})
}

// LimitRotation keeps a bone's Euler angles within bounds.
type LimitRotation struct {
	Common
	UseLimitX bool   `rig:"use_limit_x" label:"Limit X" help:"Limit the angle about X."`
	MinX      Number `rig:"min_x" range:"-360,360" slider:"-180,180" unit:"°" when:"use_limit_x" help:"The least angle about X."`
	MaxX      Number `rig:"max_x" range:"-360,360" slider:"-180,180" unit:"°" when:"use_limit_x" help:"The greatest angle about X."`
	UseLimitY bool   `rig:"use_limit_y" label:"Limit Y" help:"Limit the angle about Y."`
	MinY      Number `rig:"min_y" range:"-360,360" slider:"-180,180" unit:"°" when:"use_limit_y" help:"The least angle about Y."`
	MaxY      Number `rig:"max_y" range:"-360,360" slider:"-180,180" unit:"°" when:"use_limit_y" help:"The greatest angle about Y."`
	UseLimitZ bool   `rig:"use_limit_z" label:"Limit Z" help:"Limit the angle about Z."`
	MinZ      Number `rig:"min_z" range:"-360,360" slider:"-180,180" unit:"°" when:"use_limit_z" help:"The least angle about Z."`
	MaxZ      Number `rig:"max_z" range:"-360,360" slider:"-180,180" unit:"°" when:"use_limit_z" help:"The greatest angle about Z."`
	Soft
	InOrder
	WhileEditing
	InSpace
}

func (c *LimitRotation) suggest(s Context) {
	const bend = 25
	c.OwnerSpace = "local"
	along := s.longAxis()
	c.UseLimitX, c.UseLimitY, c.UseLimitZ = along != 0, along != 1, along != 2
	c.MinX, c.MinY, c.MinZ = Constant(-bend), Constant(-bend), Constant(-bend)
	c.MaxX, c.MaxY, c.MaxZ = Constant(bend), Constant(bend), Constant(bend)
}

func (c *LimitRotation) incomplete() string {
	if !c.UseLimitX && !c.UseLimitY && !c.UseLimitZ {
		return "no limit is on"
	}
	return ""
}
