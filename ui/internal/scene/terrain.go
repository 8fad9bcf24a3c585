package scene

import (
	"math"

	"sinew/render"
	"sinew/solver"
	"sinew/solver/anim"
)

// Terrain is the part of the rig's ground that is on the GPU.
type Terrain struct {
	Renderer *render.Renderer
	Model    *render.Model
	ground   *solver.Ground
	center   anim.Vec3
}

func addTerrain(s *Stage) {
	s.Terrain.AddTo(&s.Scene, s.Doc.Preview.Run().Program().Ground(), s.Doc.Skeleton().Size())
}

// AddTo draws any ground but the flat one, in place of the grid, under a character of some size.
func (t *Terrain) AddTo(scene *render.Scene, ground *solver.Ground, size float64) {
	if ground.Flat() {
		t.Model.Free()
		t.Model, t.ground = nil, nil
		return
	}
	// It reaches well beyond the camera, and is made again when that has travelled.
	stride := 3 * size
	var center anim.Vec3
	if ground.Settings().Shape != "mesh" {
		target := scene.Camera.Target
		center = anim.Vec3{X: math.Round(target.X/stride) * stride, Z: math.Round(target.Z/stride) * stride}
	}
	if ground != t.ground || center != t.center {
		t.Model.Free()
		t.Model, t.ground, t.center = t.upload(ground.Triangles(center, 4*stride)), ground, center
	}
	if t.Model != nil {
		scene.NoGrid, scene.Terrain = true, append(scene.Terrain, render.Terrain{Model: t.Model})
	}
}

// upload returns nil for triangles that the GPU cannot take, which leaves the grid in their place.
func (t *Terrain) upload(triangles [][3]anim.Vec3) *render.Model {
	points, indices := make([]anim.Vec3, 0, 3*len(triangles)), make([]uint32, 3*len(triangles))
	for _, corners := range triangles {
		points = append(points, corners[:]...)
	}
	for i := range indices {
		indices[i] = uint32(i)
	}
	prepared, err := render.PrepareTerrain(points, indices)
	if err != nil {
		return nil
	}
	model, _ := t.Renderer.Upload(prepared)
	return model
}
