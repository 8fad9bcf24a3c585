package gltf

import (
	"slices"
	"testing"

	"sinew/assets/neutral"
	"sinew/solver/anim"
)

// block is the corners of a box with some sides, centred on the origin.
func block(x, y, z float32) *neutral.Geometry {
	g := &neutral.Geometry{Indices: []uint32{0, 1, 2, 5, 6, 7}}
	for corner := range 8 {
		side := func(bit int) float32 { return float32(corner>>bit&1) - 0.5 }
		g.Positions = append(g.Positions, x*side(0), y*side(1), z*side(2))
	}
	return g
}

// withNode adds a node to a model, with a rigid mesh unless that is nil.
func withNode(m *neutral.Model, parent int, rest anim.Transform, mesh *neutral.Geometry) *neutral.Model {
	nodes := append(slices.Clone(m.Skeleton.Nodes), anim.Node{Parent: parent, Rest: rest})
	m.Skeleton = must(anim.NewSkeleton(nodes))
	if mesh != nil {
		m.Parts = append(m.Parts, neutral.Part{Node: len(nodes) - 1, Skin: -1, Material: -1, Geometry: mesh})
	}
	return m
}

// robot is a trunk, a head and an arm of rigid meshes under one group, of which only the arm is keyed.
func robot() *neutral.Model {
	m := &neutral.Model{Skeleton: must(anim.NewSkeleton([]anim.Node{{Parent: -1, Rest: at(0, 0)}}))}
	withNode(m, 0, at(0.75, 0), block(0.5, 1.5, 0.3))
	withNode(m, 1, at(0.9, 0), block(0.3, 0.3, 0.3))
	withNode(m, 1, at(0.5, 0.4), block(0.1, 0.1, 0.6))
	wave := anim.Track{Node: 3, Path: anim.Rotation, Times: []float32{0, 1}, Values: turns(0, 1)}
	m.Clips = []*anim.Clip{{Name: "wave", Tracks: []anim.Track{wave}}}
	return m
}

func sizes(t *testing.T, m *neutral.Model) anim.Vec3 {
	t.Helper()
	loaded := load(t, must(Build(m)))
	return anim.Vec3{X: loaded.Bounds().Diagonal(), Y: loaded.Skeleton.Size(), Z: loaded.Info().Size}
}

func TestSceneryDoesNotCountForSize(t *testing.T) {
	statue := func() *neutral.Model { m := robot(); m.Clips = nil; return m }
	bare := func() *neutral.Model { m := robot(); m.Parts = nil; return m }
	floor := block(100, 0, 100)
	for who, character := range map[string]func() *neutral.Model{"skinned": creature, "rigid": robot, "still": statue} {
		want := sizes(t, character())
		for what, set := range map[string]*neutral.Model{
			"a floor":              withNode(character(), -1, at(0, 0), floor),
			"a floor in its group": withNode(character(), 0, at(0, 0), floor),
			"a floor on a bone":    withNode(character(), 1, at(-0.5, 0), floor),
			"a sky":                withNode(character(), -1, at(0, 0), block(900, 900, 900)),
			"a far house":          withNode(character(), 0, at(0, 80), block(8, 8, 8)),
			"a far empty":          withNode(character(), 0, at(0, 500), nil),
			"a floor and a wall": withNode(withNode(character(), -1, at(0, 0), floor), -1, at(0, 3),
				block(100, 50, 1)),
		} {
			equal(t, who+", with "+what, sizes(t, set), want)
		}
	}
	equal(t, "a crate beside it", sizes(t, withNode(creature(), 0, at(0, 1), block(3, 3, 3))), sizes(t, creature()))
	equal(t, "no mesh, and a far camera", sizes(t, withNode(bare(), -1, at(0, 500), nil)), sizes(t, bare()))

	rigid := anim.Vec3{X: 0.5, Y: 1.8, Z: 0.85}.Len()
	equal(t, "all of the robot", sizes(t, robot()), anim.Vec3{X: rigid, Y: rigid, Z: rigid})
}

func TestAFloorInTheSkinAndAFarJointDoNotCountForSize(t *testing.T) {
	floored, floor := creature(), block(100, 0, 100)
	floor.Influences, floor.Joints, floor.Weights = 4, make([]uint16, 32), slices.Repeat([]float32{1, 0, 0, 0}, 8)
	withNode(floored, -1, at(0, 0), floor).Parts[2].Skin = 0
	equal(t, "a skinned floor", sizes(t, floored), sizes(t, creature()))

	filmed := withNode(creature(), hips, at(0, 200), nil)
	filmed.Skins[0].Joints = append(filmed.Skins[0].Joints, hat+1)
	equal(t, "a camera's bone", sizes(t, filmed), sizes(t, creature()))
}
