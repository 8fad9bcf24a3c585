package rig

func init() {
	declare[Ball](Type{
		Name: "ball", Label: "Ball Joint", Category: Limiting,
		Help: "Keeps the bone within a round or oval cone and limits its twist, as a shoulder or a hip. It has no gimbal lock.",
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
