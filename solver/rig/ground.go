package rig

import (
	"sinew/solver/anim"
)

// Ground is the terrain under the character. A size of 0 is worked out from the character's.
type Ground struct {
	Shape string  `rig:"shape" default:"plane" choices:"plane,stairs,bumps,wall,mesh" help:"A plane, which is flat or a slope; stairs up and down again; bumps; a wall with a ledge; or the meshes of another model."`
	Slope float64 `rig:"slope" range:"-60,60" unit:"°" when:"shape=plane|bumps" help:"How steeply it rises along +Z, through the origin."`

	Distance float64 `rig:"distance" range:"0," unit:"units" when:"shape=stairs|wall" help:"How far along +Z the first step or the wall stands. 0 suits the character."`
	Height   float64 `rig:"height" range:"0," unit:"units" when:"shape=stairs|bumps|wall" help:"The height of one step, of the bumps or of the ledge. 0 suits the character."`
	Length   float64 `rig:"length" range:"0," unit:"units" when:"shape=stairs|bumps" help:"The depth of one step, or the way from a bump to a hollow. 0 suits the character."`
	Steps    int     `rig:"steps" default:"6" range:"1,200" slider:"1,20" when:"shape=stairs" help:"How many steps go up."`
	Seed     int     `rig:"seed" range:"0," slider:"0,100" when:"shape=bumps" help:"Another number gives other bumps."`
	Lean     float64 `rig:"lean" range:"0,45" unit:"°" when:"shape=wall" help:"How far the wall leans away from the character."`

	File   string    `rig:"file" when:"shape=mesh" help:"The terrain's model, relative to this file. Without one the ground is flat."`
	Scale  float64   `rig:"scale" default:"1" range:"0.000001," slider:"0.01,10" when:"shape=mesh" help:"Multiplies the size of the terrain's model."`
	Offset anim.Vec3 `rig:"offset" unit:"units" help:"Moves the whole ground."`
}

// Flat reports whether the ground is the level plane through the origin.
func (g Ground) Flat() bool {
	level := g.Shape == "plane" && g.Slope == 0 || g.Shape == "mesh" && g.File == ""
	return level && g.Offset.Y == 0
}

// Path returns the path of the terrain's model, given the rig's own path; or "" if it uses none.
func (g Ground) Path(rigPath string) string {
	if g.Shape != "mesh" {
		return ""
	}
	return (&Rig{Model: g.File}).ModelPath(rigPath)
}
