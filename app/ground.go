package app

import (
	"context"
	"strings"

	"sinew/assets"
	"sinew/solver/rig"
)

// AddStairs makes the ground a flight of stairs, sized for the character.
func (d *Document) AddStairs() {
	d.Edit("Add stairs", func(r *rig.Rig) { reshape(&r.Ground, "stairs") })
}

// ClimbsNothing reports whether the clip is named for climbing, and the ground has nothing to climb.
func (d *Document) ClimbsNothing() bool {
	clip := d.Clip()
	return clip >= 0 && clip < len(d.model.Clips) && strings.Contains(strings.ToLower(d.model.Clips[clip].Name), "climb") &&
		d.program.Ground().Flat() && d.HasLegs()
}

// ClimbWall makes the ground a wall, and plants the hands and feet on it in the clips that climb.
func (d *Document) ClimbWall() {
	body, _ := d.Body()
	d.Edit("Climb a wall", func(r *rig.Rig) {
		reshape(&r.Ground, "wall")
		r.PlantFeet(d.program.Skeleton(), d.model.Clips, body)
	})
}

// reshape leaves the new shape's sizes to the character.
func reshape(g *rig.Ground, shape string) { g.Shape, g.Distance, g.Height, g.Length = shape, 0, 0, 0 }

// UseTerrain reads a model in the background, and makes its meshes the ground.
func (d *Document) UseTerrain(path string) {
	terrain, rigPath := rig.New(), d.rigPath()
	terrain.Ground.Shape, terrain.Ground.File = "mesh", assets.ModelReference(path, rigPath)
	d.jobs.Start("Loading the terrain", func(context.Context, *Job) (func(), error) {
		err := assets.LoadOptions{}.LoadGround(terrain, rigPath)
		return func() { d.Edit("Use terrain", func(r *rig.Rig) { r.Ground = terrain.Ground }) }, err
	})
}
