package project

import (
	"fmt"
	"slices"

	"sinew/assets"
	"sinew/assets/neutral"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

// LoadGround reads the terrain file that a rig names, if it names one, into the rig; copies of the
// rig then carry it. RigPath is where the rig is kept, or empty. Errors are [*rig.Error].
func (o Options) LoadGround(r *rig.Rig, rigPath string) error {
	path := r.Ground.Path(rigPath)
	if path == "" {
		return nil
	}
	model, err := o.Load(path)
	if err != nil {
		return r.ErrorAt("ground.file", err)
	}
	if err := r.Ground.SetMesh(restTriangles(model)); err != nil {
		return r.ErrorAt("ground.file", fmt.Errorf("%s: %w", path, err))
	}
	return nil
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
