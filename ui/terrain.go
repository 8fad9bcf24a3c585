package ui

import (
	"math"

	"sinew/render"
	"sinew/solver"
	"sinew/solver/anim"
)

// terrain is the part of the rig's ground that is on the GPU.
type terrain struct {
	renderer *render.Renderer
	model    *render.Model
	ground   *solver.Ground
	center   anim.Vec3
}

func addTerrain(s *stage) {
	s.terrain.addTo(&s.scene, s.doc.Run().Program().Ground(), s.doc.Skeleton().Size())
}

// addTo draws any ground but the flat one, in place of the grid, under a character of some size.
func (t *terrain) addTo(scene *render.Scene, ground *solver.Ground, size float64) {
	if ground.Flat() {
		t.model.Free()
		t.model, t.ground = nil, nil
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
		t.model.Free()
		t.model, t.ground, t.center = t.upload(ground.Triangles(center, 4*stride)), ground, center
	}
	if t.model != nil {
		scene.NoGrid, scene.Terrain = true, append(scene.Terrain, render.Terrain{Model: t.model})
	}
}

// upload returns nil for triangles that the GPU cannot take, which leaves the grid in their place.
func (t *terrain) upload(triangles [][3]anim.Vec3) *render.Model {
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
	model, _ := t.renderer.Upload(prepared)
	return model
}
