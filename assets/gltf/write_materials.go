package gltf

import (
	"cmp"
	"math"
	"net/url"
	"sinew/assets/gltf/internal/document"
	"sinew/assets/gltf/internal/jsontree"
	"sinew/assets/neutral"
	"slices"
)

// imageExtensions names the extension that each type of image needs.
var imageExtensions = map[string]string{
	mimeWebP: "EXT_texture_webp", mimeKTX2: "KHR_texture_basisu", "image/avif": "EXT_texture_avif",
}

func (w *writer) writeMaterials() {
	materials := make([]jsontree.Value, len(w.model.Materials))
	for i, m := range w.model.Materials {
		for slot, texture := range [...]**neutral.Texture{
			&m.BaseColorTexture, &m.MetallicRoughnessTexture, &m.NormalTexture, &m.OcclusionTexture, &m.EmissiveTexture,
		} {
			undrawn := w.model.Scene.Undrawn[neutral.TextureUse{Material: i, Slot: neutral.TextureSlot(slot)}]
			if undrawn != nil && imageExtensions[imageType(w.model.Images[undrawn.Image].Data, "")] != "" {
				*texture = undrawn
			}
		}
		materials[i] = w.material(m)
	}
	w.set("materials", jsontree.Array(materials...))
	w.set("textures", jsontree.Array(w.textures...))
	w.set("samplers", jsontree.Array(w.samplers...))
	w.set("images", jsontree.ArrayOf(w.model.Images, w.image))
}

// extension declares an extension, and returns its object as a member of "extensions".
func (w *writer) extension(name string, members ...jsontree.Value) jsontree.Value {
	w.doc.Root = document.Declare(w.doc.Root, "extensionsUsed", name)
	return jsontree.Object(members...).As(name)
}

func (w *writer) material(m neutral.Material) jsontree.Value {
	var extensions []jsontree.Value
	if m.Unlit {
		extensions = append(extensions, w.extension("KHR_materials_unlit"))
	}
	if strength := slices.Max(m.Emissive[:]); strength > 1 {
		extensions = append(extensions, w.extension("KHR_materials_emissive_strength",
			jsontree.Float(strength).As("emissiveStrength")))
		m.Emissive = [3]float32{m.Emissive[0] / strength, m.Emissive[1] / strength, m.Emissive[2] / strength}
	}
	return jsontree.Object(
		named(m.Name),
		jsontree.Object(
			jsontree.Floats(m.BaseColor[:]...).As("baseColorFactor"),
			jsontree.Float(m.Metallic).As("metallicFactor"),
			jsontree.Float(m.Roughness).As("roughnessFactor"),
			w.texture(m.BaseColorTexture).As("baseColorTexture"),
			w.texture(m.MetallicRoughnessTexture).As("metallicRoughnessTexture"),
		).As("pbrMetallicRoughness"),
		w.texture(m.NormalTexture, jsontree.Float(m.NormalScale).As("scale")).As("normalTexture"),
		w.texture(m.OcclusionTexture, jsontree.Float(m.OcclusionStrength).As("strength")).As("occlusionTexture"),
		w.texture(m.EmissiveTexture).As("emissiveTexture"),
		jsontree.Floats(m.Emissive[:]...).As("emissiveFactor").If(m.Emissive != [3]float32{}),
		jsontree.String(alphaModes[m.Alpha]).As("alphaMode").If(m.Alpha != neutral.AlphaOpaque),
		jsontree.Float(m.AlphaCutoff).As("alphaCutoff").If(m.Alpha == neutral.AlphaMask),
		jsontree.Bool(true).As("doubleSided").If(m.DoubleSided),
		jsontree.Object(extensions...).OmitEmpty().As("extensions"),
	)
}

// texture adds a texture and its sampler, and returns a material's reference to it.
func (w *writer) texture(t *neutral.Texture, more ...jsontree.Value) jsontree.Value {
	if t == nil {
		return jsontree.Value{}
	}
	source := jsontree.Int(t.Image).As("source")
	if name := imageExtensions[imageType(w.model.Images[t.Image].Data, "")]; name != "" {
		source = jsontree.Object(w.extension(name, source)).As("extensions")
		w.doc.Root = document.Declare(w.doc.Root, "extensionsRequired", name)
	}
	index := len(w.textures)
	w.textures = append(w.textures, jsontree.Object(jsontree.Int(index).As("sampler"), source))
	w.samplers = append(w.samplers, jsontree.Object(
		jsontree.Int(nearestFilter).As("magFilter").If(t.Nearest),
		jsontree.Int(wrapModes[t.WrapS]).As("wrapS"),
		jsontree.Int(wrapModes[t.WrapT]).As("wrapT"),
	))
	return jsontree.Object(append(more,
		jsontree.Int(index).As("index"),
		jsontree.Int(t.UVSet).As("texCoord").If(t.UVSet != 0),
		w.textureTransform(t.Transform).As("extensions"),
	)...)
}

func (w *writer) textureTransform(m [2][3]float32) jsontree.Value {
	if m == [2][3]float32{} || m == [2][3]float32{{1, 0, 0}, {0, 1, 0}} {
		return jsontree.Value{}
	}
	rotation := math.Atan2(float64(0-m[1][0]), float64(m[0][0]))
	sin, cos := float32(math.Sin(rotation)), float32(math.Cos(rotation))
	return jsontree.Object(w.extension("KHR_texture_transform",
		jsontree.Floats(m[0][2], m[1][2]).As("offset"),
		jsontree.Float(rotation).As("rotation"),
		jsontree.Floats(m[0][0]*cos-m[1][0]*sin, m[0][1]*sin+m[1][1]*cos).As("scale"),
	))
}

func (w *writer) image(image neutral.Image) jsontree.Value {
	if len(image.Data) == 0 {
		return jsontree.Object(named(image.Name),
			jsontree.String(cmp.Or(image.URI, url.PathEscape(image.Name))).As("uri"))
	}
	return jsontree.Object(
		named(image.Name),
		jsontree.String(imageType(image.Data, image.MIMEType)).As("mimeType"),
		jsontree.Int(w.doc.AddView(image.Data)).As("bufferView"),
	)
}
