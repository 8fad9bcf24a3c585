package bake_test

import (
	"math"
	"slices"
	"testing"

	"sinew/assets"
	"sinew/assets/neutral"
	"sinew/bake"
	"sinew/solver/anim"
)

func TestAFloorLeavesTheDefaultToleranceAlone(t *testing.T) {
	model, err := assets.Load(assets.DemoPath)
	if err != nil {
		t.Fatal(err)
	}
	want := bake.DefaultTolerance(model)

	nodes := append(slices.Clone(model.Skeleton.Nodes), anim.Node{Parent: -1, Rest: anim.IdentityTransform()})
	skeleton, err := anim.NewSkeleton(nodes)
	if err != nil {
		t.Fatal(err)
	}
	floor := &neutral.Geometry{Positions: []float32{-50, 0, -50, 0, 0, 50, 50, 0, -50}, Indices: []uint32{0, 1, 2}}
	parts := append(slices.Clone(model.Parts), neutral.Part{Node: len(nodes) - 1, Skin: -1, Geometry: floor})
	data, err := assets.Build(&neutral.Model{
		Skeleton: skeleton, Parts: parts, Skins: model.Skins, Materials: model.Materials,
	})
	if err != nil {
		t.Fatal(err)
	}
	floored, err := assets.Decode(data, "")
	if err != nil {
		t.Fatal(err)
	}
	if got := bake.DefaultTolerance(floored); math.Abs(got-want) > want/1e4 {
		t.Errorf("the tolerance is %g with a floor, and %g without", got, want)
	}
}
