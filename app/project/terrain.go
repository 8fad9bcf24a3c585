package project

import (
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"sinew/assets"
	"sinew/assets/neutral"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/solver/terrain"
)

// Terrains holds the terrain files that have been read, so that an undo need not read one again.
// Goroutines may share it. Its methods take the path where the rig is kept, and return [*rig.Error].
type Terrains struct {
	Options Options
	meshes  sync.Map // absolute path to *terrain.Mesh
}

// Apply returns the model with the rig's terrain. That is m itself if it has it, or the rig names none.
func (t *Terrains) Apply(m *assets.Model, r *rig.Rig, rigPath string) (*assets.Model, error) {
	path := r.Ground.Path(rigPath)
	if path == "" {
		return m, nil
	}
	mesh, ok := t.meshes.Load(absolute(path))
	if !ok {
		if err := t.Read(r, rigPath); err != nil {
			return nil, err
		}
		mesh, _ = t.meshes.Load(absolute(path))
	}
	if mesh == m.Terrain {
		return m, nil
	}
	placed := *m
	placed.Terrain = mesh.(*terrain.Mesh)
	return &placed, nil
}

// Read reads the terrain file that a rig names, if it names one, as that file is now.
func (t *Terrains) Read(r *rig.Rig, rigPath string) error {
	path := r.Ground.Path(rigPath)
	if path == "" {
		return nil
	}
	model, err := t.Options.Load(path)
	if err != nil {
		return r.ErrorAt("ground.file", err)
	}
	mesh := terrain.NewMesh(restTriangles(model))
	if mesh == nil {
		return r.ErrorAt("ground.file",
			fmt.Errorf("%s: it has no triangles to stand on; pick a model with a mesh", path))
	}
	t.meshes.Store(absolute(path), mesh)
	return nil
}

func absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}

// restTriangles lists the triangles that the model shows, in the world.
func restTriangles(m *assets.Model) [][3]anim.Vec3 {
	world, weights := m.Skeleton.RestWorld(), m.Skeleton.RestPose().Weights
	var triangles [][3]anim.Vec3
	var points []anim.Vec3
	for i := range m.Parts {
		part := &m.Parts[i]
		if part.Hidden || part.Topology != neutral.Triangles {
			continue
		}
		points = m.Deform(points[:0], part, world, weights)
		mirrored := world[part.Node].Det() < 0
		for corners := range slices.Chunk(part.Indices[:len(part.Indices)/3*3], 3) {
			t := [3]anim.Vec3{points[corners[0]], points[corners[1]], points[corners[2]]}
			if mirrored {
				t[1], t[2] = t[2], t[1]
			}
			triangles = append(triangles, t)
		}
	}
	return triangles
}
