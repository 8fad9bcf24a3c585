// Package fbximport reads FBX files, binary and ASCII, of versions 6 and 7.
//
// The model is Y up and in metres, and each take starts at 0. Its nodes keep their names, their hierarchy and their
// own axes. Pivots, pre- and post-rotations, inherit modes, layers and curves are evaluated on every frame and key.
package fbximport

import (
	"bytes"

	"sinew/assets/fbx/internal/graph"
	"sinew/assets/fbx/internal/scene"
	"sinew/assets/fbx/internal/syntax"
	"sinew/assets/internal/quota"
	"sinew/solver/anim"
)

// Options says how a file is read.
type Options struct {
	// Name is the file's name. Its textures may be in a folder named after it.
	Name string
	// ReadFile returns a file by its path from the FBX file's folder, with forward slashes, and decides what may be
	// reached. It is asked for several places in turn, until one gives no error. If it is nil, only embedded
	// textures are found.
	ReadFile func(path string) ([]byte, error)
	// MemoryLimit bounds what reading allocates, in bytes. 0 is a default that suits a process of 1 GiB.
	MemoryLimit int
}

// Source is what an FBX export must undo to give the engine the skeleton that it imported from this file.
type Source struct {
	// MetersPerUnit is what every length was multiplied by.
	MetersPerUnit float64
	// Right, Up and Front are the file's CoordAxis, UpAxis and FrontAxis, with their signs.
	Right, Up, Front anim.Vec3
	// Mirrored is set if those are left-handed. Then X was negated in the space of every node.
	Mirrored bool
	// Turn is what the file's top nodes were then turned by, about the origin.
	Turn anim.Quat
	// FrameRate is in frames a second.
	FrameRate float64
	// ScaleHelpers lists the added nodes that hold their parent's scale. The parent's other children do not inherit it.
	ScaleHelpers []int
	// CommonRoot is the node that was added above the file's top nodes, or -1.
	CommonRoot int
}

// Sniff reports whether a file's first few hundred bytes are those of FBX.
func Sniff(start []byte) bool {
	return syntax.IsBinary(start) || bytes.Contains(start, []byte("; FBX ")) ||
		bytes.Contains(start, []byte("FBXHeaderExtension:"))
}

func evaluate(data []byte, options Options) (*graph.Graph, *scene.Scene, error) {
	budget := quota.New(options.MemoryLimit)
	if err := budget.Spend(len(data), 1); err != nil {
		return nil, nil, err
	}
	file, err := syntax.Parse(data, budget)
	if err != nil {
		return nil, nil, err
	}
	g, err := graph.Read(file)
	if err != nil {
		return nil, nil, err
	}
	s, err := scene.Evaluate(g)
	return g, s, err
}

func sourceOf(s *scene.Scene) *Source {
	source := &Source{
		MetersPerUnit: s.Space.MetersPerUnit, Right: s.Space.Right, Up: s.Space.Up, Front: s.Space.Front,
		Mirrored: s.Space.Mirrored, Turn: s.Space.Turn, FrameRate: s.FrameRate, CommonRoot: -1,
	}
	for i, node := range s.Nodes {
		switch node.Role {
		case scene.ScaleHelper:
			source.ScaleHelpers = append(source.ScaleHelpers, i)
		case scene.CommonRoot:
			source.CommonRoot = i
		}
	}
	return source
}
