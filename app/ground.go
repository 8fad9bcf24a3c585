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
	from, rigPath := d.origin, d.rigPath()
	d.editing = d.jobs.Start("Loading the terrain", func(context.Context, *Job) (func(), error) {
		ground, err := from.readTerrain(assets.ModelReference(path, rigPath), rigPath)
		return func() { d.Edit("Use terrain", func(r *rig.Rig) { r.Ground = ground }) }, err
	})
}

// readTerrain returns the ground of a file, as a rig at some path names it. After an error it has no mesh.
func (o origin) readTerrain(file, rigPath string) (rig.Ground, error) {
	r := rig.New()
	r.Ground.Shape, r.Ground.File = "mesh", file
	err := o.options.LoadGround(r, rigPath)
	return r.Ground, err
}

// rereadTerrains gives every rig of the history its terrain as that file is now, and lists the
// files. Only losing the one that the character stands on is an error.
func (d *Document) rereadTerrains() (paths []string, err error) {
	read, current := map[string]rig.Ground{}, d.Rig().Ground
	for _, step := range d.history.steps {
		file := step.rig.Ground.File
		if _, done := read[file]; done || file == "" {
			continue
		}
		ground, err := d.origin.readTerrain(file, d.rigPath())
		if err != nil && file == current.File && current.Shape == "mesh" && current.Mesh() != nil {
			return nil, err
		}
		read[file], paths = ground, append(paths, ground.Path(d.rigPath()))
	}
	d.rewrite(func(r *rig.Rig) *rig.Rig {
		if r.Ground.File == "" {
			return r
		}
		updated := *r // the rest of it is read-only, and so can be shared
		updated.Ground.ShareMesh(read[r.Ground.File])
		return &updated
	})
	return paths, nil
}
