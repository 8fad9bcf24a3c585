// Package scene evaluates an FBX file's objects into what a game needs: nodes that only translate, rotate and scale,
// triangles, and sampled clips, all Y up and in metres.
package scene

import (
	"errors"
	"fmt"
	"math"

	"sinew/assets/fbx/internal/graph"
	"sinew/assets/fbx/internal/material"
	"sinew/assets/fbx/internal/mesh"
	"sinew/solver/anim"
)

// Scene is an evaluated file.
type Scene struct {
	// Nodes has the file's own nodes, parents first, and then any that were added.
	Nodes     []Node
	Skins     []Skin
	Materials []material.Material
	Images    []material.Image
	Clips     []*anim.Clip
	// Switches has, by clip, the stepped tracks that show nodes with 1 and hide them with 0.
	Switches [][]anim.Track
	Space    Space
	// FrameRate is the file's, in frames a second.
	FrameRate float64
}

// Role is why a node is there.
type Role uint8

// The roles.
const (
	// Authored is a node of the file.
	Authored Role = iota
	// ScaleHelper holds its parent's scale, which some of the parent's children must not inherit as a matrix.
	ScaleHelper
	// CommonRoot stands above all the others, since glTF wants the joints of a skin under one node.
	CommonRoot
)

// Node is one node.
type Node struct {
	Name   string
	Role   Role
	Parent int // -1 for a root
	Rest   anim.Transform
	// Object is the file's node, or nil for an added one.
	Object          *graph.Object
	Bone, Invisible bool

	Mesh *mesh.Mesh // nil if it has none
	// Materials has, for each of the mesh's primitives, an index into [Scene.Materials] or -1.
	Materials []int
	Skin      int // -1 for none
	// MorphWeights is at rest.
	MorphWeights []float64
}

// Skin binds a mesh to nodes.
type Skin struct {
	Joints      []int
	InverseBind []anim.Affine
}

type builder struct {
	*graph.Graph
	*Scene
	// sources has the file's nodes, numbered as in Nodes.
	sources []source
	numbers map[*graph.Object]int
}

// Evaluate builds the scene of a file.
func Evaluate(g *graph.Graph) (*Scene, error) {
	b := &builder{Graph: g, Scene: &Scene{Space: readSpace(g), FrameRate: frameRate(g)}}
	b.readHierarchy()
	takes := b.readTakes()
	if g.Err() != nil {
		return nil, g.Err()
	}
	if len(b.sources) == 0 {
		return nil, errors.New("it has no nodes; select the character or its skeleton, and export again")
	}
	b.addScaleHelpers(takes)
	b.poseAtRest()
	b.addMeshes()
	b.addCommonRoot()
	for _, t := range takes {
		clip, switches := b.sampleTake(t)
		if clip != nil {
			b.Clips, b.Switches = append(b.Clips, clip), append(b.Switches, switches)
		}
	}
	b.warnOfOmissions()
	if g.Err() != nil {
		return nil, g.Err()
	}
	return b.Scene, b.checkFinite()
}

func (b *builder) warnOfOmissions() {
	for _, o := range b.Objects {
		switch {
		case o.Is("Constraint") && o.Subclass != "Character" && o.Number("Active", 1) != 0:
			b.Warn("The constraint %.80q is not evaluated; if it matters, export with animation baked.", o.Name)
		case o.Is("Deformer") && o.Subclass == "VertexCacheDeformer":
			b.Warn("The geometry cache %.80q is not played.", o.Name)
		}
	}
	for _, s := range b.sources {
		switch s.Subclass {
		case "Camera", "Light":
			b.Warn("The camera or light %.80q is kept only as an empty node.", s.Name)
		case "Nurb", "NurbsSurface", "TrimNurbsSurface", "Patch":
			b.Warn("The NURBS surface %.80q is left out; convert it to polygons and export again.", s.Name)
		}
	}
}

// checkFinite catches what overflowed when the file's finite numbers were multiplied.
func (s *Scene) checkFinite() error {
	const advice = "is too large to be a transform; the file is damaged, so export it again"
	fits := func(m anim.Affine) bool { return m.X.Len()+m.Y.Len()+m.Z.Len()+m.T.Len() <= math.MaxFloat32 }
	for _, node := range s.Nodes {
		sound := fits(node.Rest.Affine())
		for _, weight := range node.MorphWeights {
			sound = sound && math.Abs(weight) <= math.MaxFloat32
		}
		if node.Skin >= 0 {
			for _, matrix := range s.Skins[node.Skin].InverseBind {
				sound = sound && fits(matrix)
			}
		}
		if !sound {
			return fmt.Errorf("a value of node %.80q %s", node.Name, advice)
		}
	}
	for _, clip := range s.Clips {
		for _, track := range clip.Tracks {
			for _, x := range track.Values {
				if !(math.Abs(float64(x)) <= math.MaxFloat32) {
					return fmt.Errorf("a key of %.80q in take %.80q %s", s.Nodes[track.Node].Name, clip.Name, advice)
				}
			}
		}
	}
	return nil
}
