package fbx

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"net/url"
	"path"
	"strconv"
	"strings"

	"golang.org/x/image/webp"

	"sinew/assets/fbx/internal/record"
	"sinew/assets/neutral"
	"sinew/solver/anim"
)

// video is an image in the file. Its id is 0 if the image could not be written.
type video struct {
	id   objectID
	file string
}

func (s *scene) addTexture(slot textureSlot, material objectID, materialName string) {
	picture := s.video(slot.Image)
	if picture.id == 0 {
		return
	}
	name := materialName + "_" + slot.property
	texture, id := s.object("Texture", "Texture", "", name)
	texture.Add("Type", record.Text("TextureVideoClip"))
	texture.Add("Version", record.Int(202))
	texture.Add("TextureName", record.Text(name+nameEnd+"Texture"))
	p, wraps := addProperties(texture), map[neutral.Wrap]int{neutral.WrapClamp: 1}
	p.text("UVSet", uvSetNames[slot.UVSet])
	p.choice("WrapModeU", wraps[slot.WrapS])
	p.choice("WrapModeV", wraps[slot.WrapT])
	p.on("UseMaterial")
	s.addScrolling(p, id, slot.use)
	texture.Add("Media", record.Text(path.Base(picture.file)+nameEnd+"Video"))
	texture.Add("FileName", record.Text(picture.file))
	texture.Add("RelativeFilename", record.Text(picture.file))
	s.connect(picture.id, id)
	s.drive(id, material, slot.property)
}

// addScrolling moves a texture from its rest offset, which is in the mesh's UVs already.
func (s *scene) addScrolling(p properties, texture objectID, use neutral.TextureUse) {
	offset := source{neutral.Object{Kind: neutral.MaterialObject, Index: use.Material}, neutral.TextureOffset, use.Slot}
	track := s.animated(offset)
	if track == nil {
		return
	}
	p.vector("Translation", "Vector", anim.Vec3{})
	s.follow(texture, "Translation", 3, offset, func(v []float64) anim.Vec3 {
		return anim.Vec3{X: v[0] - track.Rest[0], Y: track.Rest[1] - v[1]}
	})
}

func (s *scene) video(index int) video {
	if v, tried := s.videos[index]; tried {
		return v
	}
	file, data := s.imageFile(index)
	if file == "" {
		s.videos[index] = video{}
		return video{}
	}
	object, id := s.object("Video", "Video", "Clip", path.Base(file))
	object.Add("Type", record.Text("Clip"))
	addProperties(object).add("Path", "KString", "XRefUrl", "", record.Text(file))
	object.Add("UseMipMap", record.Int(0))
	object.Add("Filename", record.Text(file))
	object.Add("RelativeFilename", record.Text(file))
	if data != nil {
		object.Add("Content", record.Raw(data))
	}
	s.videos[index] = video{id, file}
	return s.videos[index]
}

// imageFile returns an image's file name and its bytes. A missing image has only the name that the
// source gave it, and one that cannot be written has neither.
func (s *scene) imageFile(index int) (file string, data []byte) {
	picture := s.model.Images[index]
	if picture.Data == nil && picture.URI != "" && !strings.HasPrefix(picture.URI, "data:") {
		if plain, err := url.PathUnescape(picture.URI); err == nil {
			return clean(plain), nil
		}
		return clean(picture.URI), nil
	}
	stem := strings.TrimSuffix(picture.Name, path.Ext(picture.Name))
	name := s.imageNames.claim(fileName(stem), "Image"+strconv.Itoa(index))
	switch picture.MIMEType {
	case "image/png":
		file, data = name+".png", picture.Data
	case "image/jpeg":
		file, data = name+".jpg", picture.Data
	case "image/webp":
		file, data = name+".png", webpToPNG(picture.Data)
	default:
		file, data = name+"."+fileName(path.Base(picture.MIMEType)), picture.Data
		if data != nil {
			s.warn("texture %q has no PNG or JPEG fallback, and is embedded in the FBX as it is; "+
				"convert it if the importer shows it blank", file)
		}
	}
	if data == nil {
		s.warn("texture %q cannot be read, and is left out of the FBX", name)
		return "", nil
	}
	return file, data
}

// webpToPNG converts an image that FBX importers do not read. It returns nil if that is damaged or vast.
func webpToPNG(data []byte) []byte {
	const mostPixels = 8192 * 8192
	if size, err := webp.DecodeConfig(bytes.NewReader(data)); err != nil || size.Width*size.Height > mostPixels {
		return nil
	}
	decoded, err := webp.Decode(bytes.NewReader(data))
	if err != nil {
		return nil
	}
	switch lossy := decoded.(type) {
	case *image.YCbCr:
		decoded = fromVideoLevels(lossy, image.Opaque)
	case *image.NYCbCrA:
		decoded = fromVideoLevels(&lossy.YCbCr, lossy)
	}
	var converted bytes.Buffer
	if png.Encode(&converted, decoded) != nil {
		return nil
	}
	return converted.Bytes()
}

// fromVideoLevels converts by BT.601 with black at 16, as lossy WebP is. Package image takes black to be 0.
func fromVideoLevels(planes *image.YCbCr, alpha image.Image) image.Image {
	out := image.NewNRGBA(planes.Rect)
	level := func(v float64) uint8 { return uint8(min(max(v+0.5, 0), 255)) }
	for y := planes.Rect.Min.Y; y < planes.Rect.Max.Y; y++ {
		for x := planes.Rect.Min.X; x < planes.Rect.Max.X; x++ {
			c := planes.YCbCrAt(x, y)
			luma, blue, red := 1.164*(float64(c.Y)-16), float64(c.Cb)-128, float64(c.Cr)-128
			_, _, _, a := alpha.At(x, y).RGBA()
			r, g, b := luma+1.596*red, luma-0.392*blue-0.813*red, luma+2.017*blue
			out.SetNRGBA(x, y, color.NRGBA{level(r), level(g), level(b), uint8(a >> 8)})
		}
	}
	return out
}
