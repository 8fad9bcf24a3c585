package fbximport

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"sinew/assets/fbx/internal/graph"
	"sinew/assets/fbx/internal/material"
	"sinew/assets/internal/picture"
	"sinew/assets/modelfile"
	"sinew/assets/neutral"
)

// materialMaker makes a model's materials, and the images in which glTF joins two of FBX's maps.
type materialMaker struct {
	graph  *graph.Graph
	budget conversionBudget
	model  *neutral.Model
	// joined has the number of each such image, or -1 if it could not be made.
	joined map[imagePair]int
}

// imagePair is the numbers of two images, of which one may be -1, and what they are joined for.
type imagePair struct {
	first, second int
	use           string
}

func (mm *materialMaker) material(m *material.Material, uvSets []string) neutral.Material {
	wraps := map[bool]neutral.Wrap{false: neutral.WrapRepeat, true: neutral.WrapClamp}
	texture := func(t *material.Texture) *neutral.Texture {
		if t == nil || len(uvSets) == 0 {
			return nil
		}
		return &neutral.Texture{
			Image: t.Image, UVSet: max(0, slices.Index(uvSets, t.UVSet)),
			WrapS: wraps[t.ClampU], WrapT: wraps[t.ClampV], Transform: t.Transform,
		}
	}
	result := neutral.Material{
		Name:      m.Name,
		BaseColor: [4]float32{float32(m.Color.X), float32(m.Color.Y), float32(m.Color.Z), float32(m.Opacity)},
		Emissive:  [3]float32{float32(m.Emission.X), float32(m.Emission.Y), float32(m.Emission.Z)},
		Metallic:  float32(m.Metallic), Roughness: float32(m.Roughness),
		NormalScale: 1, OcclusionStrength: 1, AlphaCutoff: 0.5,
		// FBX does not say, and the programs that write it draw both sides.
		DoubleSided:      true,
		BaseColorTexture: texture(m.ColorMap), NormalTexture: texture(m.NormalMap),
		EmissiveTexture: texture(m.EmissionMap), OcclusionTexture: texture(m.OcclusionMap),
	}
	if m.Opacity < 1 {
		result.Alpha = neutral.AlphaBlend
	}
	mm.addOpacity(&result, texture(m.OpacityMap))
	mm.addMetallicRoughness(&result, texture(m.MetallicMap), texture(m.RoughnessMap))
	return result
}

func (mm *materialMaker) addOpacity(m *neutral.Material, mask *neutral.Texture) {
	if mask == nil {
		return
	}
	if m.BaseColorTexture != nil && m.BaseColorTexture.Image == mask.Image {
		m.Alpha = neutral.AlphaMask
		return
	}
	if joined := mm.join(m.BaseColorTexture, mask, "opacity", picture.WithOpacity); joined != nil {
		m.BaseColorTexture, m.Alpha = joined, neutral.AlphaMask
	}
}

// addMetallicRoughness lets each map take its number's place, where in glTF it is multiplied by it.
func (mm *materialMaker) addMetallicRoughness(m *neutral.Material, metallic, roughness *neutral.Texture) {
	if metallic == nil && roughness == nil {
		return
	}
	m.MetallicRoughnessTexture = mm.join(metallic, roughness, "metallic_roughness", picture.MetallicRoughness)
	if m.MetallicRoughnessTexture != nil && metallic != nil {
		m.Metallic = 1
	}
	if m.MetallicRoughnessTexture != nil && roughness != nil {
		m.Roughness = 1
	}
}

// join returns a texture that combines two, of which one may be nil. It returns nil if an image is missing or unfit.
func (mm *materialMaker) join(
	first, second *neutral.Texture, use string, combine func(a, b []byte, budget modelfile.Budget) ([]byte, error),
) *neutral.Texture {
	numbers, data := [2]int{-1, -1}, [2][]byte{}
	for i, t := range [...]*neutral.Texture{first, second} {
		if t == nil {
			continue
		}
		numbers[i], data[i] = t.Image, mm.model.Images[t.Image].Data
		if data[i] == nil {
			return nil
		}
	}
	result, pair := *cmp.Or(first, second), imagePair{numbers[0], numbers[1], use}
	if _, tried := mm.joined[pair]; !tried {
		name := mm.model.Images[result.Image].Name
		png, err := combine(data[0], data[1], mm.budget)
		mm.joined[pair] = len(mm.model.Images)
		if err != nil {
			mm.joined[pair] = -1
			mm.graph.Warn("The %s map that goes with %.80q is left out: %v.", use, name, err)
			return nil
		}
		name = strings.TrimSuffix(name, path.Ext(name)) + "_" + use + ".png"
		mm.model.Images = append(mm.model.Images, neutral.Image{Name: name, MIMEType: "image/png", Data: png})
	}
	result.Image = mm.joined[pair]
	if result.Image < 0 {
		return nil
	}
	return &result
}
