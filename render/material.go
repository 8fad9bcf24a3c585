package render

import (
	"context"
	"errors"
	"fmt"
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"

	"sinew/assets/neutral"
	"sinew/render/internal/picture"
)

// Limits on all of a model's images together, in pixels. Past the first they are shown smaller,
// and past the second the rest are left out.
const (
	maxKeptPixels    = 96 << 20
	maxDecodedPixels = 1 << 30
)

var defaultMaterial = neutral.Material{BaseColor: [4]float32{0.55, 0.55, 0.57, 1}, Roughness: 0.55}

// imageUse is an image and how its values are read.
type imageUse struct {
	image int
	sRGB  bool
}

type mipmaps []*image.NRGBA

func materialOf(model *neutral.Model, part *neutral.Part) *neutral.Material {
	if part.Material < 0 {
		return &defaultMaterial
	}
	return &model.Materials[part.Material]
}

// mapsOf lists a material's textures by texture unit.
func mapsOf(m *neutral.Material) [materialMaps]*neutral.Texture {
	return [...]*neutral.Texture{
		m.BaseColorTexture, m.MetallicRoughnessTexture, m.NormalTexture, m.OcclusionTexture, m.EmissiveTexture,
	}
}

func useOf(unit int, texture *neutral.Texture) imageUse {
	return imageUse{texture.Image, features(1<<unit)&(withBaseColorMap|withEmissiveMap) != 0}
}

// shownImages lists the images that visible parts use, each once.
func shownImages(model *neutral.Model) []imageUse {
	var uses []imageUse
	seen := map[imageUse]bool{}
	for i := range model.Parts {
		for unit, texture := range mapsOf(materialOf(model, &model.Parts[i])) {
			if texture == nil || model.Parts[i].Hidden || texture.Image < 0 || texture.Image >= len(model.Images) {
				continue
			}
			if model.Images[texture.Image].URI != "" { // it is missing, as the loader has said
				continue
			}
			if use := useOf(unit, texture); !seen[use] {
				seen[use], uses = true, append(uses, use)
			}
		}
	}
	return uses
}

// sideThatFits returns the longest side that images may keep if all are to fit maxKeptPixels.
func sideThatFits(sizes []image.Point) int {
	side := picture.MaxSide
	for ; side > 1; side /= 2 {
		total := int64(0)
		for _, size := range sizes {
			total += int64(min(size.X, side) * min(size.Y, side))
		}
		if total <= maxKeptPixels {
			break
		}
	}
	return side
}

// decodeImages works through the images one at a time, which bounds its memory.
func (p *Prepared) decodeImages(ctx context.Context, model *neutral.Model) error {
	uses := shownImages(model)
	sizes, faults := make([]image.Point, len(uses)), make([]error, len(uses))
	for i, use := range uses {
		sizes[i], faults[i] = picture.Measure(model.Images[use.image].Data)
	}
	side, decoded, told := sideThatFits(sizes), int64(0), map[int]bool{}
	for i, use := range uses {
		if err := ctx.Err(); err != nil {
			return err
		}
		fault := faults[i]
		decoded += int64(sizes[i].X * sizes[i].Y)
		if fault == nil && decoded > maxDecodedPixels {
			fault = errors.New("is past the viewport's limit of a billion pixels for a model")
		}
		if fault == nil {
			p.images[use], fault = picture.Decode(model.Images[use.image].Data, use.sRGB, side)
		}
		if fault != nil && !told[use.image] {
			told[use.image] = true
			p.warnings = append(p.warnings, fmt.Sprintf("Image %s %v, so its materials are drawn without it.",
				imageLabel(model, use.image), fault))
		}
	}
	return nil
}

func imageLabel(model *neutral.Model, index int) string {
	if name := model.Images[index].Name; name != "" {
		return fmt.Sprintf("%q", name)
	}
	return fmt.Sprintf("#%d", index)
}

// dress gives a part its material, less the maps that cannot be shown.
func (p *Prepared) dress(out *part, block *partBlock, geometry *neutral.Geometry, m *neutral.Material) {
	block.baseColor = m.BaseColor
	block.emissive = texel{m.Emissive[0], m.Emissive[1], m.Emissive[2], m.AlphaCutoff}
	block.factors = texel{m.Metallic, m.Roughness, m.NormalScale, m.OcclusionStrength}
	for unit, texture := range mapsOf(m) {
		if texture == nil {
			continue
		}
		if p.images[useOf(unit, texture)] == nil || geometry.UVs[texture.UVSet&1] == nil {
			// These factors are usually 1 only so that their maps decide.
			switch features(1 << unit) {
			case withEmissiveMap:
				block.emissive = texel{3: m.AlphaCutoff}
			case withMetalRoughMap:
				block.factors[0] = 0
			}
			continue
		}
		out.features |= 1 << unit
		out.maps[unit] = partMap{use: useOf(unit, texture),
			sampling: sampling{texture.WrapS, texture.WrapT, texture.Nearest}}
		for row, t := range texture.Transform {
			block.uvRows[2*unit+row] = texel{t[0], t[1], t[2], float32(texture.UVSet & 1)}
		}
	}
	out.doubleSided = m.DoubleSided
	out.features |= featureIf(m.Unlit, withUnlit) | featureIf(m.Alpha == neutral.AlphaMask, withMask) |
		featureIf(m.Alpha == neutral.AlphaBlend, withBlend)
}

func featureIf(on bool, f features) features {
	if on {
		return f
	}
	return 0
}

// sampling is how a texture is filtered and wrapped.
type sampling struct {
	wrapS, wrapT neutral.Wrap
	nearest      bool
}

func (r *Renderer) uploadSampler(owner *objects, s sampling) uint32 {
	wraps := [...]int32{
		neutral.WrapRepeat: gl.REPEAT, neutral.WrapClamp: gl.CLAMP_TO_EDGE, neutral.WrapMirror: gl.MIRRORED_REPEAT,
	}
	id := owner.create(samplerObject)
	gl.SamplerParameteri(id, gl.TEXTURE_WRAP_S, wraps[s.wrapS])
	gl.SamplerParameteri(id, gl.TEXTURE_WRAP_T, wraps[s.wrapT])
	gl.SamplerParameteri(id, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR)
	if s.nearest {
		gl.SamplerParameteri(id, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
	} else if r.device.anisotropy > 1 {
		gl.SamplerParameterf(id, gl.TEXTURE_MAX_ANISOTROPY, r.device.anisotropy)
	}
	return id
}

func (r *Renderer) uploadImage(owner *objects, levels mipmaps, sRGB bool) uint32 {
	for max(levels[0].Rect.Dx(), levels[0].Rect.Dy()) > r.device.maxSide {
		levels = levels[1:]
	}
	format := int32(gl.RGBA8)
	if sRGB {
		format = gl.SRGB8_ALPHA8
	}
	id := owner.create(textureObject)
	gl.BindTexture(gl.TEXTURE_2D, id)
	for i, level := range levels {
		width, height := int32(level.Rect.Dx()), int32(level.Rect.Dy())
		gl.TexImage2D(gl.TEXTURE_2D, int32(i), format, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE,
			pointerTo(level.Pix))
	}
	return id
}
