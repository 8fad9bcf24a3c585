package gltf

import (
	"math"
	"slices"

	"sinew/assets/gltf/internal/jsontree"
	"sinew/assets/modelfile"
	"sinew/assets/neutral"
)

var (
	alphaModes = [...]string{neutral.AlphaOpaque: "OPAQUE", neutral.AlphaMask: "MASK", neutral.AlphaBlend: "BLEND"}
	wrapModes  = [...]int{neutral.WrapRepeat: 10497, neutral.WrapClamp: 33071, neutral.WrapMirror: 33648}
)

const nearestFilter = 9728

func (l *loader) readMaterials() {
	for i, json := range l.doc.Root.Get("images").Items() {
		image := neutral.Image{Name: json.Get("name").Text(), Lost: l.lost[i]}
		if view, ok := json.Get("bufferView").Int(); ok {
			image.Data = l.doc.View(view)
			image.MIMEType = imageType(image.Data, json.Get("mimeType").Text())
		} else if uri := json.Get("uri").Text(); !modelfile.IsDataURI(uri) {
			image.URI = uri
		}
		l.model.Images = append(l.model.Images, image)
	}
	for _, json := range l.doc.Root.Get("materials").Items() {
		l.model.Materials = append(l.model.Materials, l.readMaterial(json))
	}
}

func (l *loader) readMaterial(json jsontree.Value) neutral.Material {
	pbr, extensions := json.Get("pbrMetallicRoughness"), json.Get("extensions")
	m := neutral.Material{
		Name:              json.Get("name").Text(),
		BaseColor:         [4]float32{1, 1, 1, 1},
		Metallic:          factor(pbr.Get("metallicFactor"), 1),
		Roughness:         factor(pbr.Get("roughnessFactor"), 1),
		NormalScale:       factor(json.Get("normalTexture").Get("scale"), 1),
		OcclusionStrength: factor(json.Get("occlusionTexture").Get("strength"), 1),
		Alpha:             neutral.AlphaMode(max(0, slices.Index(alphaModes[:], json.Get("alphaMode").Text()))),
		AlphaCutoff:       factor(json.Get("alphaCutoff"), 0.5),
		DoubleSided:       json.Get("doubleSided").Bool(),
		Unlit:             extensions.Get("KHR_materials_unlit").Exists(),

		BaseColorTexture:         l.readTexture(pbr.Get("baseColorTexture")),
		MetallicRoughnessTexture: l.readTexture(pbr.Get("metallicRoughnessTexture")),
		NormalTexture:            l.readTexture(json.Get("normalTexture")),
		OcclusionTexture:         l.readTexture(json.Get("occlusionTexture")),
		EmissiveTexture:          l.readTexture(json.Get("emissiveTexture")),
	}
	color := pbr.Get("baseColorFactor")
	if gloss := extensions.Get("KHR_materials_pbrSpecularGlossiness"); gloss.Exists() && m.BaseColorTexture == nil {
		color, m.BaseColorTexture = gloss.Get("diffuseFactor"), l.readTexture(gloss.Get("diffuseTexture"))
		m.Metallic, m.Roughness, m.MetallicRoughnessTexture = 0, 1-factor(gloss.Get("glossinessFactor"), 1), nil
		if gloss.Get("specularGlossinessTexture").Exists() {
			m.Roughness = (1 + m.Roughness) / 2 // as if the map, which is not drawn, were mid-grey
		}
	}
	for i := range m.BaseColor {
		m.BaseColor[i] = factor(color.At(i), 1)
	}
	strength := factor(extensions.Get("KHR_materials_emissive_strength").Get("emissiveStrength"), 1)
	for i := range m.Emissive {
		m.Emissive[i] = strength * factor(json.Get("emissiveFactor").At(i), 0)
	}
	return m
}

// factor reads a material's number, which is fallback if it is absent or absurd.
func factor(json jsontree.Value, fallback float32) float32 {
	if value, ok := json.Float(); ok && math.Abs(value) < 1e12 {
		return float32(value)
	}
	return fallback
}

// readTexture returns nil if there is none, or none that Sinew can decode.
func (l *loader) readTexture(info jsontree.Value) *neutral.Texture {
	image := l.drawableImage(l.doc.Root.Get("textures").At(info.Get("index").IntOr(-1)))
	if image < 0 {
		return nil
	}
	return l.textureOn(info, image)
}

func (l *loader) textureOn(info jsontree.Value, image int) *neutral.Texture {
	json := l.doc.Root.Get("textures").At(info.Get("index").IntOr(-1))
	sampler := l.doc.Root.Get("samplers").At(json.Get("sampler").IntOr(-1))
	wrap := func(key string) neutral.Wrap {
		return neutral.Wrap(max(0, slices.Index(wrapModes[:], sampler.Get(key).IntOr(0))))
	}
	transform := info.Get("extensions").Get("KHR_texture_transform")
	offset, scale := transform.Get("offset"), transform.Get("scale")
	sin, cos := math.Sincos(float64(factor(transform.Get("rotation"), 0)))
	u, v := factor(scale.At(0), 1), factor(scale.At(1), 1)
	t := &neutral.Texture{
		Image:   image,
		UVSet:   transform.Get("texCoord").IntOr(info.Get("texCoord").IntOr(0)),
		WrapS:   wrap("wrapS"),
		WrapT:   wrap("wrapT"),
		Nearest: sampler.Get("magFilter").IntOr(0) == nearestFilter,
		Transform: [2][3]float32{
			{u * float32(cos), v * float32(sin), factor(offset.At(0), 0)},
			{-u * float32(sin), v * float32(cos), factor(offset.At(1), 0)},
		},
	}
	if t.UVSet != 0 && t.UVSet != 1 {
		l.model.Warn("Textures that use a UV set after the second are not drawn. They are exported intact.")
		return nil
	}
	return t
}

// drawableImage picks the first of a texture's sources that can be decoded, or else one that is missing, or -1.
func (l *loader) drawableImage(texture jsontree.Value) int {
	sources := []jsontree.Value{texture.Get("source")}
	texture.Each("extensions/*/source", func(source jsontree.Value) { sources = append(sources, source) })
	other, missing := "", -1
	for _, source := range sources {
		index := source.IntOr(-1)
		if index < 0 || index >= len(l.model.Images) {
			continue
		}
		if image := &l.model.Images[index]; image.Data == nil {
			if missing < 0 && image.URI != "" {
				missing = index
			}
			continue
		}
		other = l.model.Images[index].MIMEType
		if other == mimePNG || other == mimeJPEG || other == mimeWebP {
			return index
		}
	}
	if other == mimeKTX2 {
		l.model.Warn("KTX2 textures are not drawn, since Sinew has no Basis Universal decoder. They are exported " +
			"intact.")
	} else if other != "" {
		l.model.Warn("Textures of type %.40q are not drawn, since Sinew decodes only PNG, JPEG and WebP. They are "+
			"exported intact.", other)
	}
	return missing
}
