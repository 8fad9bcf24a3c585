package demo

import (
	"sinew/assets/demo/internal/figure"
	"sinew/assets/demo/internal/motion"
	"sinew/assets/demo/internal/shape"
	"sinew/assets/neutral"
	"sinew/solver/anim"
	"strconv"
)

// build makes the character. Its nodes are the bones, then the body, then the eyes.
func build() *neutral.Model {
	skeleton := figure.NewSkeleton()
	m := &neutral.Model{Path: Path, Skins: make([]neutral.Skin, 1)}
	var nodes []anim.Node
	for i, bone := range skeleton.Bones {
		nodes = append(nodes, anim.Node{Name: bone.Name, Parent: bone.Parent, Rest: restOf(skeleton.Rest(i))})
		world := anim.Transform{Translation: bone.Head, Rotation: bone.Rotation, Scale: shape.V(1, 1, 1)}
		bind, _ := world.Affine().Inverse()
		bind = anim.Affine{X: single(bind.X), Y: single(bind.Y), Z: single(bind.Z), T: single(bind.T)}
		m.Skins[0].Joints, m.Skins[0].InverseBind = append(m.Skins[0].Joints, i), append(m.Skins[0].InverseBind, bind)
	}
	body, eyes := len(nodes), len(nodes)+1
	nodes = append(nodes,
		anim.Node{Name: "Body", Parent: -1, Rest: anim.IdentityTransform()},
		anim.Node{Name: "Eyes", Parent: -1, Rest: anim.IdentityTransform(), Morphs: []float64{0}},
	)
	addParts(m, body, figure.Body(skeleton), false)
	addParts(m, eyes, figure.Eyes(skeleton), true)
	m.Clips = motion.Clips(skeleton, eyes)
	if err := m.Finish(nodes); err != nil {
		panic("the demo cannot be made: " + err.Error()) // It has no inputs, so only a bug gets here.
	}
	return m
}

// single rounds to the float32 in which an export holds inverse binds.
func single(v anim.Vec3) anim.Vec3 { return neutral.Vec3At(appendVector(nil, v), 0) }

// restOf rounds a transform to the few digits that an exporter would write.
func restOf(t anim.Transform) anim.Transform {
	p, q := &t.Translation, &t.Rotation
	for _, x := range []*float64{&p.X, &p.Y, &p.Z, &q.X, &q.Y, &q.Z, &q.W} {
		*x, _ = strconv.ParseFloat(strconv.FormatFloat(*x, 'g', -1, 32), 64)
	}
	return anim.Transform{Translation: *p, Rotation: q.Unit(), Scale: shape.V(1, 1, 1)}
}

func appendVector(dst []float32, v anim.Vec3) []float32 {
	return append(dst, float32(v.X), float32(v.Y), float32(v.Z))
}

func addParts(m *neutral.Model, node int, parts []figure.Part, blinks bool) {
	for _, part := range parts {
		g, blink := &neutral.Geometry{Influences: 4}, neutral.Morph{Name: "Blink"}
		for _, v := range part.Mesh.Vertices {
			g.Positions, g.Normals = appendVector(g.Positions, v.Pos), appendVector(g.Normals, v.Normal)
			g.Colors = append(g.Colors, float32(v.Color.R), float32(v.Color.G), float32(v.Color.B), 1)
			blink.Positions = appendVector(blink.Positions, v.Morph)
			for _, influence := range v.Skin {
				g.Joints = append(g.Joints, uint16(influence.Joint))
				g.Weights = append(g.Weights, float32(influence.Weight))
			}
		}
		for _, t := range part.Mesh.Triangles {
			g.Indices = append(g.Indices, uint32(t[0]), uint32(t[1]), uint32(t[2]))
		}
		if blinks {
			g.Morphs = []neutral.Morph{blink}
		}
		m.Parts = append(m.Parts, neutral.Part{Node: node, Material: len(m.Materials), Geometry: g})
		m.Materials = append(m.Materials, material(part.Finish))
	}
}

func material(finish figure.Finish) neutral.Material {
	glow := float32(finish.Glow)
	return neutral.Material{
		Name: finish.Name, BaseColor: [4]float32{1, 1, 1, 1}, Emissive: [3]float32{glow, glow, glow},
		Metallic: float32(finish.Metallic), Roughness: float32(finish.Roughness),
		NormalScale: 1, OcclusionStrength: 1, AlphaCutoff: 0.5,
	}
}
