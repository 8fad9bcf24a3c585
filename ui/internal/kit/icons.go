package kit

import (
	"image"
	"image/draw"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/gl/v4.1-core/gl"
	"golang.org/x/exp/shiny/iconvg"
)

// Icon is a picture from golang.org/x/exp/shiny/materialdesign/icons. Nil is no icon.
type Icon = []byte

type iconKey struct {
	data   *byte
	pixels int
}

// IconSize is the width and height of an icon.
func IconSize() float32 { return Px(16) }

// DrawIcon draws an icon around a point, in the current window.
func DrawIcon(icon Icon, center imgui.Vec2, size float32, color Color) {
	key := iconKey{&icon[0], int(size * imgui.CurrentIO().DisplayFramebufferScale().X)}
	texture := shared.icons[key]
	if texture == nil {
		texture = rasterize(icon, key.pixels)
		shared.icons[key] = texture
	}
	corner := OnPixel(center.Sub(XY(size/2, size/2)))
	imgui.WindowDrawList().AddImageV(*texture, corner, corner.Add(XY(size, size)), XY(0, 0), XY(1, 1), color.Packed())
}

// Glyph lays out an icon as an item as tall as a line of text.
func Glyph(icon Icon, color Color) {
	imgui.Dummy(XY(IconSize(), imgui.TextLineHeight()))
	DrawIcon(icon, ItemRect().Center(), IconSize(), color)
}

// rasterize makes a white texture of an icon at the very size that it is shown, to keep it crisp.
func rasterize(icon Icon, pixels int) *imgui.TextureRef {
	picture := image.NewRGBA(image.Rect(0, 0, pixels, pixels))
	var rasterizer iconvg.Rasterizer
	rasterizer.SetDstImage(picture, picture.Bounds(), draw.Src)
	_ = iconvg.Decode(&rasterizer, icon, nil) // the icons are built in; a bad one would be blank
	for i := range picture.Pix {
		if i%4 != 3 {
			picture.Pix[i] = 255
		}
	}
	var texture uint32
	gl.GenTextures(1, &texture)
	gl.BindTexture(gl.TEXTURE_2D, texture)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, int32(pixels),
		int32(pixels), 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(picture.Pix))
	return imgui.NewTextureRefTextureID(imgui.TextureID(texture))
}

// DrawTexture fills a rectangle with an OpenGL texture.
func DrawTexture(texture uint32, area Rect) {
	ref := imgui.NewTextureRefTextureID(imgui.TextureID(texture))
	defer ref.Destroy()
	imgui.WindowDrawList().AddImage(*ref, area.Min, area.Max)
}
