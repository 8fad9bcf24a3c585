package assets

import (
	"cmp"
	"math"
	"net/url"
	"slices"

	"sinew/assets/gltf"
	"sinew/assets/internal/jsontree"
)

// extension declares an extension, and returns its object as a member of "extensions".
func (b *builder) extension(name string, members ...jsontree.Value) jsontree.Value {
	b.doc.Root = gltf.Declare(b.doc.Root, "extensionsUsed", name)
	return jsontree.Object(members...).As(name)
}

func (b *builder) material(m Material) jsontree.Value {
	var extensions []jsontree.Value
	if m.Unlit {
		extensions = append(extensions, b.extension("KHR_materials_unlit"))
	}
	if strength := slices.Max(m.Emissive[:]); strength > 1 {
		extensions = append(extensions, b.extension("KHR_materials_emissive_strength", jsontree.Float(strength).As("emissiveStrength")))
		m.Emissive = [3]float32{m.Emissive[0] / strength, m.Emissive[1] / strength, m.Emissive[2] / strength}
	}
	return jsontree.Object(
		named(m.Name),
		jsontree.Object(
			jsontree.Floats(m.BaseColor[:]...).As("baseColorFactor"),
			jsontree.Float(m.Metallic).As("metallicFactor"),
			jsontree.Float(m.Roughness).As("roughnessFactor"),
			b.texture(m.BaseColorTexture).As("baseColorTexture"),
			b.texture(m.MetallicRoughnessTexture).As("metallicRoughnessTexture"),
		).As("pbrMetallicRoughness"),
		b.texture(m.NormalTexture, jsontree.Float(m.NormalScale).As("scale")).As("normalTexture"),
		b.texture(m.OcclusionTexture, jsontree.Float(m.OcclusionStrength).As("strength")).As("occlusionTexture"),
		b.texture(m.EmissiveTexture).As("emissiveTexture"),
		jsontree.Floats(m.Emissive[:]...).As("emissiveFactor").If(m.Emissive != [3]float32{}),
		jsontree.String(alphaModes[m.Alpha]).As("alphaMode").If(m.Alpha != AlphaOpaque),
		jsontree.Float(m.AlphaCutoff).As("alphaCutoff").If(m.Alpha == AlphaMask),
		jsontree.Bool(true).As("doubleSided").If(m.DoubleSided),
		jsontree.Object(extensions...).OmitEmpty().As("extensions"),
	)
}

// texture adds a texture and its sampler, and returns a material's reference to it.
func (b *builder) texture(t *Texture, more ...jsontree.Value) jsontree.Value {
	if t == nil {
		return jsontree.Value{}
	}
	source := jsontree.Int(t.Image).As("source")
	if t.Image >= 0 && t.Image < len(b.model.Images) && imageType(b.model.Images[t.Image].Data, "") == mimeWebP {
		source = jsontree.Object(b.extension("EXT_texture_webp", source)).As("extensions")
		b.doc.Root = gltf.Declare(b.doc.Root, "extensionsRequired", "EXT_texture_webp")
	}
	index := len(b.textures)
	b.textures = append(b.textures, jsontree.Object(jsontree.Int(index).As("sampler"), source))
	b.samplers = append(b.samplers, jsontree.Object(
		jsontree.Int(nearestFilter).As("magFilter").If(t.Nearest),
		jsontree.Int(wrapModes[t.WrapS]).As("wrapS"),
		jsontree.Int(wrapModes[t.WrapT]).As("wrapT"),
	))
	return jsontree.Object(append(more,
		jsontree.Int(index).As("index"),
		jsontree.Int(t.UVSet).As("texCoord").If(t.UVSet != 0),
		b.textureTransform(t.Transform).As("extensions"),
	)...)
}

func (b *builder) textureTransform(m [2][3]float32) jsontree.Value {
	if m == [2][3]float32{} || m == [2][3]float32{{1, 0, 0}, {0, 1, 0}} {
		return jsontree.Value{}
	}
	rotation := math.Atan2(float64(0-m[1][0]), float64(m[0][0]))
	sin, cos := float32(math.Sin(rotation)), float32(math.Cos(rotation))
	return jsontree.Object(b.extension("KHR_texture_transform",
		jsontree.Floats(m[0][2], m[1][2]).As("offset"),
		jsontree.Float(rotation).As("rotation"),
		jsontree.Floats(m[0][0]*cos-m[1][0]*sin, m[0][1]*sin+m[1][1]*cos).As("scale"),
	))
}

func (b *builder) image(image Image) jsontree.Value {
	if len(image.Data) == 0 {
		return jsontree.Object(named(image.Name), jsontree.String(cmp.Or(image.URI, url.PathEscape(image.Name))).As("uri"))
	}
	return jsontree.Object(
		named(image.Name),
		jsontree.String(imageType(image.Data, image.MIMEType)).As("mimeType"),
		jsontree.Int(b.doc.AddView(image.Data)).As("bufferView"),
	)
}
