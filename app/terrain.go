package app

import (
	"context"
	"slices"

	"sinew/app/project"
	"sinew/solver/rig"
)

// UseTerrain reads a model in the background, and makes its meshes the ground.
func (d *Document) UseTerrain(path string) {
	terrains, rigPath, r := d.origin.terrains, d.File.rigPath(), rig.New()
	r.Ground.Shape, r.Ground.File = "mesh", project.ModelReference(path, rigPath)
	d.editing = d.jobs.Start("Loading the terrain", func(context.Context, *Job) (func(), error) {
		use := func() { d.Edit("Use terrain", func(edited *rig.Rig) { edited.Ground = r.Ground }) }
		return use, terrains.Read(r, rigPath)
	})
}

// readTerrains reads the terrain of every rig in the history, and lists the files. Only losing the
// one that the character stood on, before a reload, is an error.
func (d *Document) readTerrains(before *project.Terrains) (paths []string, err error) {
	rigPath := d.File.rigPath()
	for _, e := range d.History.entries {
		path := e.rig.Ground.Path(rigPath)
		if path == "" || slices.Contains(paths, path) {
			continue
		}
		paths = append(paths, path)
		if err := d.origin.terrains.Read(e.rig, rigPath); err != nil && path == d.Rig().Ground.Path(rigPath) {
			if _, lacked := before.Apply(d.model, e.rig, rigPath); lacked == nil {
				return nil, err
			}
		}
	}
	return paths, nil
}
