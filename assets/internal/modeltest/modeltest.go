// Package modeltest has what the importers' tests share.
package modeltest

import (
	"math"
	"slices"
	"testing"

	"sinew/assets"
	"sinew/solver/anim"
)

// Check fails a test unless a model keeps the promises of its types.
func Check(t testing.TB, m *assets.Model) {
	t.Helper()
	for _, clip := range m.Clips {
		for _, track := range clip.Tracks {
			width := [...]int{3, 4, 3, len(m.Skeleton.Nodes[track.Node].Morphs)}[track.Path]
			rising := slices.IsSorted(track.Times) && len(slices.Compact(slices.Clone(track.Times))) == len(track.Times)
			if !rising || track.Times[0] != 0 || !finite(track.Times) || !sized(track.Values, width*len(track.Times)) {
				t.Fatalf("clip %q has an unsound track: %v", clip.Name, track)
			}
		}
	}
	for i, part := range m.Parts {
		count := part.Vertices()
		sound := int(slices.Max(part.Indices)) < count && len(part.Indices)%3 == 0 &&
			part.Material < len(m.Materials) &&
			finite(part.Positions) && sized(part.Normals, 3*count) && sized(part.Colors, 4*count) &&
			sized(part.UVs[0], 2*count) && sized(part.UVs[1], 2*count) &&
			len(part.Morphs) == len(m.Skeleton.Nodes[part.Node].Morphs) && (part.Skin >= 0) == (part.Influences > 0)
		for _, morph := range part.Morphs {
			sound = sound && sized(morph.Positions, 3*count) && sized(morph.Normals, 3*count)
		}
		if !sound || part.Skin >= 0 && !soundWeights(part, m.Skins[part.Skin]) {
			t.Fatalf("part %d is unsound: %+v", i, part.Geometry)
		}
	}
}

func soundWeights(part assets.Part, skin assets.Skin) bool {
	for weights := range slices.Chunk(part.Weights, part.Influences) {
		total := 0.0
		for _, weight := range weights {
			total += float64(weight)
		}
		if !(math.Abs(total-1) < 1e-4) {
			return false
		}
	}
	return len(part.Weights) == part.Influences*part.Vertices() && int(slices.Max(part.Joints)) < len(skin.Joints)
}

func finite(numbers []float32) bool {
	return !slices.ContainsFunc(numbers, func(x float32) bool { return !(math.Abs(float64(x)) <= math.MaxFloat32) })
}

func sized(numbers []float32, size int) bool {
	return numbers == nil || len(numbers) == size && finite(numbers)
}

// Pose returns the pose of a model's first clip at a time, or its rest pose if it has none.
func Pose(m *assets.Model, time float64) anim.Pose {
	pose := m.Skeleton.RestPose()
	if len(m.Clips) > 0 {
		m.Clips[0].Sample(m.Skeleton, time, pose, nil)
	}
	return pose
}

// World returns a node's world matrix in [Pose].
func World(t testing.TB, m *assets.Model, name string, time float64) anim.Affine {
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
