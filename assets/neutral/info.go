package neutral

import (
	"sinew/solver/anim"
)

// Info is a summary of a model, as `sinew info` prints it.
type Info struct {
	File         string `json:"file"`
	Joints       int    `json:"joints"`
	Skins        int    `json:"skins"`
	Primitives   int    `json:"primitives"`
	Vertices     int    `json:"vertices"`
	Triangles    int    `json:"triangles"`
	Materials    int    `json:"materials"`
	MorphTargets int    `json:"morph_targets"`
	// Size is the diagonal of the rest pose's bounding box, in the model's units.
	Size     float64    `json:"size"`
	Nodes    []NodeInfo `json:"nodes"`
	Clips    []ClipInfo `json:"clips"`
	Warnings []string   `json:"warnings"`
}

// NodeInfo describes a node. They are listed depth first.
type NodeInfo struct {
	Index int    `json:"index"`
	Name  string `json:"name"`
	// Label is what a rig calls it: its name, or "#12".
	Label  string `json:"label"`
	Parent int    `json:"parent"` // an index, or -1
	Depth  int    `json:"depth"`
	Joint  bool   `json:"joint"`
	Mesh   bool   `json:"mesh"`
}

// ClipInfo describes a clip.
type ClipInfo struct {
	Index int    `json:"index"`
	Name  string `json:"name"`
	// Label is what --clip calls it: its name, or "#3".
	Label    string  `json:"label"`
	Start    float32 `json:"start"`
	End      float32 `json:"end"`
	Duration float32 `json:"duration"`
	FPS      float64 `json:"fps"`
	Tracks   int     `json:"tracks"`
	Keys     int     `json:"keys"`
	// Loop is "none", "closed" (the last frame repeats the first) or "short" (it is one frame before the repeat).
	Loop       string `json:"loop"`
	RootMotion bool   `json:"root_motion"`
}

// Info summarises the model.
func (m *Model) Info() Info {
	s := m.Skeleton
	info := Info{
		File: m.Path, Skins: len(m.Skins), Primitives: len(m.Parts), Materials: len(m.Materials),
		Size:  m.Bounds().Diagonal(),
		Nodes: []NodeInfo{}, Clips: []ClipInfo{}, Warnings: append([]string{}, m.Warnings...),
	}
	for _, i := range s.Order() {
		node := &s.Nodes[i]
		info.Nodes = append(info.Nodes, NodeInfo{i, node.Name, s.Label(i), node.Parent, s.Depth(i), node.Joint,
			node.Mesh})
		info.MorphTargets += len(node.Morphs)
		if node.Joint {
			info.Joints++
		}
	}
	for _, part := range m.Parts {
		info.Vertices += part.Vertices()
		if part.Topology == Triangles {
			info.Triangles += len(part.Indices) / 3
		}
	}
	var names []string
	for i, clip := range m.Clips {
		names = append(names, clip.Name)
		p := anim.NewPlayback(s, clip, anim.GuessLoop)
		info.Clips = append(info.Clips, ClipInfo{
			Index: i, Name: clip.Name, Label: anim.ClipLabel(names, i),
			Start: float32(p.Start), End: float32(p.End), Duration: float32(p.End - p.Start), FPS: p.Rate,
			Tracks: len(clip.Tracks), Keys: clip.Keys(), Loop: [...]string{"none", "closed", "short"}[p.Loop],
			RootMotion: p.HasRootMotion(),
		})
	}
	return info
}
