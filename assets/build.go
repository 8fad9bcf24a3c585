package assets

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"sinew/assets/gltf"
	"sinew/assets/internal/jsontree"
	"sinew/solver/anim"
)

// Build writes a model made by hand as a GLB, from its skeleton, parts, skins, materials, images
// and clips. A node's parts become one mesh, so they share a skin. A skin may leave out its
// inverse binds, which then undo the rest pose, and a texture its transform.
func Build(m *Model) ([]byte, error) {
	fresh := *m
	fresh.file = nil
	return fresh.EncodeGLB(m.ownClips(), EncodeOptions{Baked: m.Baked})
}

// builder writes a model's fields into a new document.
type builder struct {
	doc        *gltf.Document
	model      *Model
	primitives map[*Geometry]jsontree.Value
	textures   []jsontree.Value
	samplers   []jsontree.Value
}

func buildDocument(m *Model) (*gltf.Document, error) {
	if m.Skeleton == nil || len(m.Skeleton.Nodes) == 0 {
		return nil, errors.New("the model has no nodes")
	}
	b := &builder{doc: gltf.New("Sinew"), model: m, primitives: map[*Geometry]jsontree.Value{}}
	parts := make([][]Part, len(m.Skeleton.Nodes))
	for i, part := range m.Parts {
		if err := b.checkPart(part); err != nil {
			return nil, fmt.Errorf("part %d: %w", i, err)
		}
		parts[part.Node] = append(parts[part.Node], part)
	}
	b.addNodes(parts)
	b.set("skins", jsontree.ArrayOf(m.Skins, b.skin))
	b.set("materials", jsontree.ArrayOf(m.Materials, b.material))
	b.set("textures", jsontree.Array(b.textures...))
	b.set("samplers", jsontree.Array(b.samplers...))
	b.set("images", jsontree.ArrayOf(m.Images, b.image))
	return b.doc, nil
}

func (b *builder) set(key string, value jsontree.Value) {
	b.doc.Root = b.doc.Root.With(key, value.OmitEmpty())
}

func (b *builder) checkPart(p Part) error {
	m := b.model
	switch {
	case p.Node < 0 || p.Node >= len(m.Skeleton.Nodes) || p.Skin >= len(m.Skins) || p.Material >= len(m.Materials):
		return errors.New("its node, skin or material is not in the model; -1 means no skin or material")
	case p.Geometry == nil || p.Vertices() == 0 || !allFinite(p.Positions):
		return errors.New("it has no vertices, or one that is not finite")
	case p.Influences%4 != 0 || len(p.Joints) != p.Influences*p.Vertices() || len(p.Weights) != len(p.Joints):
		return errors.New("each vertex needs Influences joints and weights, a multiple of 4")
	}
	return nil
}

func named(name string) jsontree.Value { return jsontree.String(name).As("name").If(name != "") }

func (b *builder) addNodes(parts [][]Part) {
	skeleton := b.model.Skeleton
	nodes := make([]jsontree.Value, len(skeleton.Nodes))
	var roots []int
	var meshes []jsontree.Value
	numbers := map[string]int{}
	for i, node := range skeleton.Nodes {
		children := jsontree.ArrayOf(skeleton.Children(i), jsontree.Int).OmitEmpty()
		nodes[i] = withTransform(jsontree.Object(named(node.Name), children.As("children")), node.Rest)
		if node.Parent < 0 && !slices.ContainsFunc(parts[i], func(part Part) bool { return part.Hidden }) {
			roots = append(roots, i)
		}
		if len(parts[i]) == 0 {
			continue
		}
		mesh := jsontree.Object(
			jsontree.ArrayOf(parts[i], b.primitive).As("primitives"),
			jsontree.Floats(node.Morphs...).OmitEmpty().As("weights"),
			morphNamesJSON(parts[i][0].Morphs).As("extras"),
		)
		text := mesh.String()
		if _, seen := numbers[text]; !seen {
			numbers[text], meshes = len(meshes), append(meshes, mesh.With("name", named(node.Name)))
		}
		skin := parts[i][0].Skin
		nodes[i] = nodes[i].WithInt("mesh", numbers[text]).With("skin", jsontree.Int(skin).If(skin >= 0))
	}
	b.set("scene", jsontree.Int(0))
	b.set("scenes", jsontree.Array(jsontree.Object(jsontree.ArrayOf(roots, jsontree.Int).OmitEmpty().As("nodes"))))
	b.set("nodes", jsontree.Array(nodes...))
	b.set("meshes", jsontree.Array(meshes...))
}

func (b *builder) primitive(part Part) jsontree.Value {
	if _, ok := b.primitives[part.Geometry]; !ok {
		b.primitives[part.Geometry] = b.geometry(part.Geometry)
	}
	return b.primitives[part.Geometry].With("material", jsontree.Int(part.Material).If(part.Material >= 0))
}

func (b *builder) geometry(g *Geometry) jsontree.Value {
	mode := [...]int{Triangles: modeTriangles, Lines: modeLines, Points: modePoints}[g.Topology]
	json := jsontree.Object(
		jsontree.Object(
			b.attribute("POSITION", g.Positions, gltf.Vec3),
			b.attribute("NORMAL", g.Normals, gltf.Vec3),
			b.attribute("TEXCOORD_0", g.UVs[0], gltf.Vec2),
			b.attribute("TEXCOORD_1", g.UVs[1], gltf.Vec2),
			b.attribute("COLOR_0", g.Colors, gltf.Vec4),
		).As("attributes"),
		jsontree.Int(mode).As("mode").If(mode != modeTriangles),
		jsontree.ArrayOf(g.Morphs, func(morph Morph) jsontree.Value {
			if morph.Positions == nil && morph.Normals == nil {
				morph.Positions = make([]float32, len(g.Positions))
			}
			return jsontree.Object(b.attribute("POSITION", morph.Positions, gltf.Vec3), b.attribute("NORMAL", morph.Normals, gltf.Vec3))
		}).OmitEmpty().As("targets"),
	)
	if len(g.Indices) > 0 {
		format := gltf.Format{Component: gltf.Uint32}
		if slices.Max(g.Indices) < math.MaxUint16 {
			format.Component = gltf.Uint16
		}
		json = json.WithInt("indices", gltf.Add(b.doc, g.Indices, format, gltf.Indices))
	}
	if g.Influences == 0 {
		return json
	}
	in := influences{perVertex: g.Influences, joints: g.Joints, weights: g.Weights}
	in.write(b.doc)
	return in.storeIn(json)
}

func (b *builder) attribute(name string, values []float32, shape gltf.Shape) jsontree.Value {
	if len(values) == 0 {
		return jsontree.Value{}
	}
	use := gltf.Attribute
	if name == "POSITION" {
		use = gltf.Positions
	}
	return jsontree.Int(gltf.Add(b.doc, values, floatFormat(shape), use)).As(name)
}

func (b *builder) skin(skin Skin) jsontree.Value {
	if skin.InverseBind == nil {
		for _, joint := range skin.Joints {
			inverse, _ := b.model.Skeleton.RestWorld()[joint].Inverse()
			skin.InverseBind = append(skin.InverseBind, inverse)
		}
	}
	return withSkin(jsontree.Object(), skin, b.doc)
}

// withSkin replaces a skin's joints and inverse binds.
func withSkin(json jsontree.Value, skin Skin, doc *gltf.Document) jsontree.Value {
	matrices := make([]float32, 0, 16*len(skin.Joints))
	for _, m := range skin.InverseBind {
		for _, column := range [...]anim.Vec3{m.X, m.Y, m.Z, m.T} {
			matrices = append(matrices, float32(column.X), float32(column.Y), float32(column.Z), 0)
		}
		matrices[len(matrices)-1] = 1
	}
	return json.With("joints", jsontree.ArrayOf(skin.Joints, jsontree.Int)).
		WithInt("inverseBindMatrices", gltf.Add(doc, matrices, floatFormat(gltf.Mat4), gltf.Data))
}

func morphNamesJSON(morphs []Morph) jsontree.Value {
	names := jsontree.ArrayOf(morphs, func(morph Morph) jsontree.Value { return jsontree.String(morph.Name) })
	return jsontree.Object(names.As("targetNames")).If(slices.ContainsFunc(morphs, func(morph Morph) bool { return morph.Name != "" }))
}
