package app

import (
	"context"

	"sinew/app/project"
	"sinew/solver/rig"
)

// UseTerrain reads a model in the background, and makes its meshes the ground.
func (d *Document) UseTerrain(path string) {
	from, rigPath := d.origin, d.File.rigPath()
	d.editing = d.jobs.Start("Loading the terrain", func(context.Context, *Job) (func(), error) {
		ground, err := from.readTerrain(project.ModelReference(path, rigPath), rigPath)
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
	for _, e := range d.History.entries {
		file := e.rig.Ground.File
		if _, done := read[file]; done || file == "" {
			continue
		}
		ground, err := d.origin.readTerrain(file, d.File.rigPath())
		if err != nil && file == current.File && current.Shape == "mesh" && current.Mesh() != nil {
			return nil, err
		}
		read[file], paths = ground, append(paths, ground.Path(d.File.rigPath()))
	}
	d.File.rewrite(func(r *rig.Rig) *rig.Rig {
		if r.Ground.File == "" {
			return r
		}
		updated := *r // the rest of it is read-only, and so can be shared
		updated.Ground.ShareMesh(read[r.Ground.File])
		return &updated
	})
	return paths, nil
}
