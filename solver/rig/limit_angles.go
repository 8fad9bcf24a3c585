package rig

import (
	"sinew/solver/anim"
)

func init() {
	declare[LimitRotation](Type{
		Name: "limit_rotation", Label: "Limit Rotation", Category: Limiting,
		Help: "Keeps the bone's Euler angles within bounds.",
	})
}

// LimitRotation keeps a bone's Euler angles within bounds.
type LimitRotation struct {
	Common
	UseLimitX         bool   `rig:"use_limit_x" label:"Limit X" help:"Limit the angle about X."`
	MinX              Number `rig:"min_x" range:"-360,360" slider:"-180,180" unit:"°" when:"use_limit_x" help:"The least angle about X."`
	MaxX              Number `rig:"max_x" range:"-360,360" slider:"-180,180" unit:"°" when:"use_limit_x" help:"The greatest angle about X."`
	UseLimitY         bool   `rig:"use_limit_y" label:"Limit Y" help:"Limit the angle about Y."`
	MinY              Number `rig:"min_y" range:"-360,360" slider:"-180,180" unit:"°" when:"use_limit_y" help:"The least angle about Y."`
	MaxY              Number `rig:"max_y" range:"-360,360" slider:"-180,180" unit:"°" when:"use_limit_y" help:"The greatest angle about Y."`
	UseLimitZ         bool   `rig:"use_limit_z" label:"Limit Z" help:"Limit the angle about Z."`
	MinZ              Number `rig:"min_z" range:"-360,360" slider:"-180,180" unit:"°" when:"use_limit_z" help:"The least angle about Z."`
	MaxZ              Number `rig:"max_z" range:"-360,360" slider:"-180,180" unit:"°" when:"use_limit_z" help:"The greatest angle about Z."`
	UseLegacyBehavior bool   `rig:"use_legacy_behavior" default:"true" label:"Plain clamp" help:"Clamp each angle as a number from -180° to 180°, as Blender did before 4.2. Off, a range may cross 180°, and an angle outside it goes to the end that is nearer round the circle."`
	Soft
	InOrder
	WhileEditing
	InSpace
}

func (c *LimitRotation) suggest(s Context) {
	const bend = 25
	c.OwnerSpace, c.UseLegacyBehavior = "local", false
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

func init() {
	declare[Hinge](Type{
		Name: "hinge", Label: "Hinge", Category: Limiting,
		Help: "Lets the bone turn about one axis only, between two angles, as a knee or an elbow.",
	})
}

// Hinge lets a bone turn about one axis only, between two angles.
type Hinge struct {
	Common
	Axis        string `rig:"axis" default:"x" choices:"bend,x,y,z,negative_x,negative_y,negative_z" help:"The bone's axis that it turns about. Bend is the one about which it is bent from its parent at rest, and X if it is straight."`
	Min         Number `rig:"min" range:"-360,360" slider:"-180,180" unit:"°" help:"The least angle."`
	Max         Number `rig:"max" default:"160" range:"-360,360" slider:"-180,180" unit:"°" help:"The greatest angle."`
	MeasureFrom string `rig:"measure_from" default:"rest" choices:"rest,straight" help:"Where the angle is 0: in the rest pose, or in line with the parent."`
	Soft
}

// suggest allows what the clips do already.
func (c *Hinge) suggest(s Context) {
	axis, low, high := s.widestTurn(s.Bones[0])
	if high-low < 10 {
		axis, low, high = max(0, 1-s.longAxis()), 0, 160
	}
	c.Axis, c.Min, c.Max = axisName(axis), Constant(low), Constant(high)
}

func init() {
	declare[Ball](Type{
		Name: "ball", Label: "Ball Joint", Category: Limiting,
		Help: "Keeps the bone within a round or oval cone and limits its twist, as a shoulder or a hip. It has no " +
			"gimbal lock.",
	})
}

// Ball keeps a bone within a cone, and limits its twist.
type Ball struct {
	Common
	MinX Number `rig:"min_x" default:"-45" range:"-180,180" unit:"°" help:"The least turn from rest about X: a swing, or the twist if the bone runs along X."`
	MaxX Number `rig:"max_x" default:"45" range:"-180,180" unit:"°" help:"The greatest turn from rest about X."`
	MinY Number `rig:"min_y" default:"-45" range:"-180,180" unit:"°" help:"The least turn from rest about Y: a swing, or the twist if the bone runs along Y."`
	MaxY Number `rig:"max_y" default:"45" range:"-180,180" unit:"°" help:"The greatest turn from rest about Y."`
	MinZ Number `rig:"min_z" default:"-45" range:"-180,180" unit:"°" help:"The least turn from rest about Z: a swing, or the twist if the bone runs along Z."`
	MaxZ Number `rig:"max_z" default:"45" range:"-180,180" unit:"°" help:"The greatest turn from rest about Z."`
	Soft
}

func (c *Ball) suggest(Context) { c.Softness = Constant(10) }

func init() {
	declare[Planar](Type{
		Name: "planar", Label: "Planar", Category: Limiting,
		Help: "Keeps the bone lying in a plane through its head, and leaves its twist free.",
	})
}

// Planar keeps a bone lying in a plane through its head.
type Planar struct {
	Common
	Normal anim.Vec3 `rig:"normal" default:"[1,0,0]" help:"The direction at right angles to the plane. In local space it is in the bone's rest axes."`
	Play   Number    `rig:"play" range:"0,90" unit:"°" help:"How far it may lean out of the plane, to either side."`
	Soft
	OwnerSpace  string `rig:"owner_space" default:"local" choices:"world,local,local_with_parent,pose,custom" group:"Spaces" help:"The space that the plane is fixed in. Local is carried by the bone's parent."`
	SpaceObject Target `rig:"space_object" refers:"node" group:"Spaces" label:"Custom space" when:"owner_space=custom" help:"The bone or control whose axes are the custom space."`
}

// suggest keeps the plane in which the clips swing the bone most.
func (c *Planar) suggest(s Context) {
	axis, _, _ := s.widestTurn(s.Bones[0])
	if axis == s.longAxis() {
		axis = (axis + 1) % 3
	}
	var normal [3]float64
	normal[axis] = 1
	c.Normal = anim.VecOf(normal)
}

func (c *Planar) incomplete() string {
	if c.Normal.Unit() == (anim.Vec3{}) {
		return "its normal is zero"
	}
	return ""
}
