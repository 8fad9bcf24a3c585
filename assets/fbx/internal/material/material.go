// Package material reads FBX materials as metallic-roughness surfaces.
package material

import (
	"cmp"
	"math"

	"sinew/assets/fbx/internal/graph"
	"sinew/solver/anim"
)

// Material is a surface. Its colours are linear, and a nil texture is absent.
type Material struct {
	Name                         string
	Color, Emission              anim.Vec3
	Opacity, Metallic, Roughness float64

	ColorMap, NormalMap, EmissionMap, OcclusionMap *Texture
	// OpacityMap may have the image of ColorMap, whose alpha is then meant.
	OpacityMap, MetallicMap, RoughnessMap *Texture
}

// shader names the properties in which one program's physical material keeps each input.
type shader struct {
	color, colorFactor, emission, emissionFactor, metallic, roughness string
	colorMap, normalMap, emissionMap, occlusionMap, opacityMap        string
	metallicMap, roughnessMap                                         string
}

var shaders = [...]shader{
	{ // Maya's and Arnold's Standard Surface
		color: "Maya|baseColor", colorFactor: "Maya|base", emission: "Maya|emissionColor",
		emissionFactor: "Maya|emission",
		metallic:       "Maya|metalness", roughness: "Maya|specularRoughness", colorMap: "Maya|baseColor",
		normalMap: "Maya|normalCamera", emissionMap: "Maya|emissionColor", opacityMap: "Maya|opacity",
		metallicMap: "Maya|metalness", roughnessMap: "Maya|specularRoughness",
	},
	{ // Maya's Stingray PBS
		color: "Maya|base_color", emission: "Maya|emissive", emissionFactor: "Maya|emissive_intensity",
		metallic: "Maya|metallic", roughness: "Maya|roughness", colorMap: "Maya|TEX_color_map",
		normalMap: "Maya|TEX_normal_map", emissionMap: "Maya|TEX_emissive_map", occlusionMap: "Maya|TEX_ao_map",
		metallicMap: "Maya|TEX_metallic_map", roughnessMap: "Maya|TEX_roughness_map",
	},
	{ // 3ds Max's Physical Material
		color: "3dsMax|Parameters|base_color", colorFactor: "3dsMax|Parameters|base_weight",
		emission: "3dsMax|Parameters|emit_color", emissionFactor: "3dsMax|Parameters|emission",
		metallic: "3dsMax|Parameters|metalness", roughness: "3dsMax|Parameters|roughness",
		colorMap: "3dsMax|Parameters|base_color_map", emissionMap: "3dsMax|Parameters|emit_color_map",
		opacityMap:  "3dsMax|Parameters|cutout_map",
		metallicMap: "3dsMax|Parameters|metalness_map", roughnessMap: "3dsMax|Parameters|roughness_map",
	},
	{ // 3ds Max's PBR Material
		color: "3dsMax|main|basecolor", emission: "3dsMax|main|emit_color",
		metallic: "3dsMax|main|metalness", roughness: "3dsMax|main|roughness", colorMap: "3dsMax|main|base_color_map",
		normalMap: "3dsMax|main|norm_map", emissionMap: "3dsMax|main|emit_color_map",
		occlusionMap: "3dsMax|main|ao_map", opacityMap: "3dsMax|main|opacity_map",
		metallicMap: "3dsMax|main|metalness_map", roughnessMap: "3dsMax|main|roughness_map",
	},
}

// phong is FBX's own material. Exporters fill it in beside their physical one, more or less.
var phong = shader{
	color: "DiffuseColor", colorFactor: "DiffuseFactor", emission: "EmissiveColor", emissionFactor: "EmissiveFactor",
	colorMap: "DiffuseColor", normalMap: "NormalMap", emissionMap: "EmissiveColor", opacityMap: "TransparentColor",
}

var white = anim.Vec3{X: 1, Y: 1, Z: 1}

// Read reads a material, or gives a plain one for nil. Version 6 puts the colour's texture on the mesh instead.
func (l *Library) Read(o, legacyTexture *graph.Object) Material {
	o = cmp.Or(o, &graph.Object{})
	s := &phong
	for i := range shaders {
		if o.Has(shaders[i].color) {
			s = &shaders[i]
		}
	}
	texture := func(physical, own string) *Texture { return cmp.Or(l.input(o, physical), l.input(o, own)) }
	m := Material{
		Name: o.Name, Opacity: opacity(o),
		Color:     o.Vector(s.color, white.Scale(0.8)).Scale(o.Number(s.colorFactor, 1)),
		Emission:  o.Vector(s.emission, anim.Vec3{}).Scale(o.Number(s.emissionFactor, 1)),
		Metallic:  unit(o.Number(s.metallic, l.phongMetallic(o))),
		Roughness: unit(o.Number(s.roughness, phongRoughness(o))),
		ColorMap:  cmp.Or(texture(s.colorMap, phong.colorMap), l.texture(legacyTexture)),
		NormalMap: texture(s.normalMap, phong.normalMap), EmissionMap: texture(s.emissionMap, phong.emissionMap),
		OcclusionMap: l.input(o, s.occlusionMap),
	}
	// In FBX a texture takes the colour's place, where in glTF it is multiplied by it.
	if m.ColorMap != nil {
		m.Color = white
	}
	if m.EmissionMap != nil {
		m.Emission = white.Scale(o.Number(s.emissionFactor, 1))
	}
	m.Color, m.Emission = clamp(m.Color, 1), clamp(m.Emission, math.MaxFloat32)
	m.MetallicMap, m.RoughnessMap = l.input(o, s.metallicMap), l.input(o, s.roughnessMap)
	if s == &phong && l.reflectionIsMetal {
		m.MetallicMap, m.RoughnessMap = l.input(o, "ReflectionFactor"), l.input(o, "ShininessExponent")
	}
	m.OpacityMap = cmp.Or(texture(s.opacityMap, phong.opacityMap), l.input(o, "TransparencyFactor"))
	if m.OpacityMap != nil {
		m.Opacity = 1
	}
	glossy := m.RoughnessMap == nil && o.Texture("ShininessExponent") != nil
	if glossy || o.Texture("SpecularColor") != nil || o.Texture("Bump") != nil {
		l.graph.Warn("The specular, gloss or bump texture of material %.80q is left out.", o.Name)
	}
	return m
}

// opacity prefers the value that exporters work out, since they disagree on what the two transparencies mean.
func opacity(o *graph.Object) float64 {
	filter := o.Vector("TransparentColor", anim.Vec3{})
	value := 1 - o.Number("TransparencyFactor", 0)*(filter.X+filter.Y+filter.Z)/3
	if o.Has("Opacity") {
		value = o.Number("Opacity", 1)
	}
	if value <= 0 { // nobody means that: it is how some exporters say opaque
		return 1
	}
	return unit(value)
}

// phongRoughness takes the exponent to be 100(1 - roughness)², as Sinew and Blender write it.
func phongRoughness(o *graph.Object) float64 {
	return 1 - math.Sqrt(max(0, o.Number("ShininessExponent", o.Number("Shininess", 0))))/10
}

// phongMetallic is 0 unless the file is from a program that keeps metalness in the reflection.
// Maya's is 0.5 on anything.
func (l *Library) phongMetallic(o *graph.Object) float64 {
	if l.reflectionIsMetal && o.Has("ReflectionFactor") {
		return o.Number("ReflectionFactor", 0)
	}
	return 0
}

func unit(x float64) float64 { return max(0, min(x, 1)) }

func clamp(v anim.Vec3, most float64) anim.Vec3 {
	return anim.Vec3{X: max(0, min(v.X, most)), Y: max(0, min(v.Y, most)), Z: max(0, min(v.Z, most))}
}
