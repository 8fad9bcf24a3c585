package render

import (
	"context"
	"fmt"

	"sinew/assets/neutral"
	"sinew/solver/anim"
)

// maxMorphOffsets limits targets times vertices, over a whole model.
const maxMorphOffsets = 32_000_000

// Prepared is a model with its images decoded and its data laid out, ready for [Renderer.Upload].
type Prepared struct {
	layout       poseLayout
	bounds       anim.Box
	parts        []part
	blocks       []partBlock
	meshes       []meshData
	images       map[imageUse]mipmaps
	warnings     []string
	morphOffsets int64
}

// part is one draw call's worth of a model.
type part struct {
	node        int
	hidden      bool
	mesh        int
	palette     int
	features    features
	doubleSided bool
	scenery     bool // it casts no shadow, so that the shadow map is spent on the character
	maps        [materialMaps]partMap
}

type partMap struct {
	use              imageUse
	sampling         sampling
	texture, sampler uint32 // set on upload
}

// partBlock is the Part uniform block of part.glsl, padded to the largest alignment that OpenGL may ask.
type partBlock struct {
	baseColor, emissive, factors texel
	uvRows                       [2 * materialMaps]texel

	palette, morphWeights       int32
	influenceTexels, vertices   int32
	morphStride, paletteSlot, _ int32
	_                           [5]int32
}

// meshData is a geometry, and what of it does not fit vertex attributes.
type meshData struct {
	*neutral.Geometry
	// moreInfluences holds each vertex's influences past the fourth, as joint and weight.
	moreInfluences []float32
	// morphs holds, by target and then by vertex, morphStride offsets: position, and maybe normal.
	morphs      []float32
	morphStride int
}

// Prepare does the slow part of showing a model, on any goroutine. It fails only when cancelled.
func Prepare(ctx context.Context, model *neutral.Model) (*Prepared, error) {
	p := newPrepared(model)
	if err := p.decodeImages(ctx, model); err != nil {
		return nil, err
	}
	if err := p.layOut(ctx, model); err != nil {
		return nil, err
	}
	return p, nil
}

func newPrepared(model *neutral.Model) *Prepared {
	return &Prepared{
		images: map[imageUse]mipmaps{},
		layout: poseLayout{skeleton: model.Skeleton, restWeights: model.Skeleton.RestPose().Weights},
	}
}

// layOut packs the meshes and the parts.
func (p *Prepared) layOut(ctx context.Context, model *neutral.Model) error {
	meshes, builder := map[*neutral.Geometry]int{}, newLayoutBuilder(&p.layout, model)
	for i := range model.Parts {
		if err := ctx.Err(); err != nil {
			return err
		}
		source := &model.Parts[i]
		if source.Hidden || len(source.Indices) == 0 {
			continue
		}
		if _, known := meshes[source.Geometry]; !known {
			meshes[source.Geometry] = len(p.meshes)
			p.meshes = append(p.meshes, packMesh(p.affordable(model, source)))
		}
		shown, mesh := *source, meshes[source.Geometry]
		shown.Geometry = p.meshes[mesh].Geometry
		p.addPart(&shown, mesh, materialOf(model, source), builder)
	}
	builder.finish()
	p.bounds = model.Bounds()
	return nil
}

// PrepareTerrain is [Prepare] for bare triangles, three indices each, such as a slope or stairs.
// They are seen from both sides.
func PrepareTerrain(points []anim.Vec3, indices []uint32) (*Prepared, error) {
	geometry := &neutral.Geometry{Indices: indices}
	for _, p := range points {
		geometry.Positions = append(geometry.Positions, float32(p.X), float32(p.Y), float32(p.Z))
	}
	if err := checkIndices(indices, len(points)); err != nil {
		return nil, err
	}
	skeleton, err := anim.NewSkeleton([]anim.Node{{Parent: -1, Rest: anim.IdentityTransform(), Mesh: true}})
	if err != nil {
		return nil, err
	}
	return Prepare(context.Background(), &neutral.Model{Skeleton: skeleton,
		Parts: []neutral.Part{{Skin: -1, Material: -1, Geometry: geometry}}})
}

// affordable returns a part's geometry, without its morph targets if they pass the model's limit.
func (p *Prepared) affordable(model *neutral.Model, part *neutral.Part) *neutral.Geometry {
	offsets := int64(len(part.Morphs)) * int64(part.Vertices())
	if p.morphOffsets+offsets <= maxMorphOffsets {
		p.morphOffsets += offsets
		return part.Geometry
	}
	p.warnings = append(p.warnings, fmt.Sprintf("The mesh of %s is drawn without its %d morph targets, since the "+
		"viewport holds %d million morphed vertices for a model.",
		model.Skeleton.Label(part.Node), len(part.Morphs), maxMorphOffsets/1_000_000))
	plain := *part.Geometry
	plain.Morphs = nil
	return &plain
}

func (p *Prepared) addPart(source *neutral.Part, mesh int, material *neutral.Material, builder *layoutBuilder) {
	data := &p.meshes[mesh]
	out := part{node: source.Node, mesh: mesh, palette: builder.addPalette(source), scenery: source.Scenery}
	block := partBlock{vertices: int32(source.Vertices()), morphStride: int32(data.morphStride)}
	block.palette = int32(p.layout.palettes[out.palette].offset)
	block.paletteSlot = int32(p.layout.palettes[out.palette].first)
	if source.Skin >= 0 && source.Influences > 0 {
		block.influenceTexels = int32(source.Influences-4) / 2
		out.features |= withSkin | featureIf(source.Influences > 4, withMoreInfluences)
	}
	if len(data.morphs) > 0 {
		block.morphWeights = int32(builder.addMorphs(source))
		out.features |= withMorphs
	}
	out.features |= featureIf(source.Normals != nil, withNormals) | featureIf(source.Colors != nil, withColors) |
		featureIf(source.Topology != neutral.Triangles, withNoSurface)
	p.dress(&out, &block, source.Geometry, material)
	p.parts, p.blocks = append(p.parts, out), append(p.blocks, block)
}

func packMesh(g *neutral.Geometry) meshData {
	data, vertices := meshData{Geometry: g, morphStride: 1}, g.Vertices()
	if g.Influences > 4 {
		data.moreInfluences = make([]float32, 0, 2*vertices*(g.Influences-4))
		for i, joint := range g.Joints {
			if i%g.Influences >= 4 {
				data.moreInfluences = append(data.moreInfluences, float32(joint), g.Weights[i])
			}
		}
	}
	for _, morph := range g.Morphs {
		if morph.Normals != nil && g.Normals != nil {
			data.morphStride = 2
		}
	}
	step := 3 * data.morphStride
	data.morphs = make([]float32, len(g.Morphs)*vertices*step)
	for target, morph := range g.Morphs {
		sources := [...][]float32{morph.Positions, morph.Normals}
		for kind, offsets := range sources[:data.morphStride] {
			for v := range len(offsets) / 3 {
				copy(data.morphs[(target*vertices+v)*step+3*kind:], offsets[3*v:3*v+3])
			}
		}
	}
	return data
}

func checkIndices(indices []uint32, points int) error {
	for _, index := range indices {
		if int(index) >= points {
			return fmt.Errorf("the terrain uses point %d, and has only %d", index, points)
		}
	}
	return nil
}
