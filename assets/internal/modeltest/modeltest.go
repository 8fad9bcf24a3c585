// Package modeltest has what the importers' tests share.
package modeltest

import (
	"testing"

	"sinew/assets/gltf"
	"sinew/assets/modelfile"
	"sinew/assets/neutral"
	"sinew/solver/anim"
)

// File returns a file that is in no folder.
func File(data []byte) *modelfile.File { return modelfile.New(data, "", false) }

// Starved returns a file with little left of its budget, so that a test reaches the limit quickly.
func Starved(data []byte, left int) *modelfile.File {
	file, total := File(data), 0
	file.UnpackWhole()
	for file.Spend(1, left) == nil {
		total += left
	}
	file = File(data)
	file.UnpackWhole()
	_ = file.Spend(1, total-left) // it has had more
	return file
}

// CheckExports fails a test unless a model can be written as a GLB.
func CheckExports(t testing.TB, m *neutral.Model) {
	t.Helper()
	if _, err := gltf.Build(m); err != nil {
		t.Error(err)
	}
}

// Pose returns the pose of a model's first clip at a time, or its rest pose if it has none.
func Pose(m *neutral.Model, time float64) anim.Pose {
	pose := m.Skeleton.RestPose()
	if len(m.Clips) > 0 {
		m.Clips[0].Sample(m.Skeleton, time, pose, nil)
	}
	return pose
}

// World returns a node's world matrix in [Pose].
func World(t testing.TB, m *neutral.Model, name string, time float64) anim.Affine {
	t.Helper()
	node, err := m.Skeleton.Find(name)
	if err != nil {
		t.Fatal(err)
	}
	world := make([]anim.Affine, len(m.Skeleton.Nodes))
	m.Skeleton.ToWorld(world, Pose(m, time).Local)
	return world[node]
}

// Near fails a test unless a vector is within float32's rounding of three numbers.
func Near(t testing.TB, what string, got anim.Vec3, x, y, z float64) {
	t.Helper()
	want := anim.Vec3{X: x, Y: y, Z: z}
	if !(got.Dist(want) <= 2e-5*max(1, want.Len())) {
		t.Errorf("%s is %.5f, want %.5f", what, got, want)
	}
}
