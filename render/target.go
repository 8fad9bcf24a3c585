package render

import (
	"fmt"
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// target is where the picture is drawn. Its texture keeps one id for the renderer's life.
type target struct {
	owned                  objects
	width, height, samples int32
	texture                uint32
	// drawn is resolved itself when there is no multisampling.
	drawn, resolved uint32
	// backdrop keeps the background as backdropView saw it. It is 0 with multisampling.
	backdrop     uint32
	backdropView frameBlock
}

func (t *target) resize(width, height, samples int32) error {
	if width == t.width && height == t.height && samples == t.samples {
		return nil
	}
	t.owned.free()
	t.width, t.height, t.samples = width, height, samples
	gl.BindTexture(gl.TEXTURE_2D, t.texture)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
	t.backdrop, t.backdropView = 0, frameBlock{}
	if samples == 0 {
		t.backdrop = t.newColorTarget()
	}
	t.resolved = t.owned.framebuffer(gl.COLOR_ATTACHMENT0, t.texture)
	t.drawn = t.resolved
	if samples > 0 {
		t.drawn = t.newColorTarget()
	}
	t.attach(gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24)
	if gl.CheckFramebufferStatus(gl.FRAMEBUFFER) != gl.FRAMEBUFFER_COMPLETE {
		t.width, t.height = 0, 0
		return fmt.Errorf("the GPU cannot draw %d×%d pixels with %d samples; try a smaller picture or a lower quality",
			width, height, samples)
	}
	return nil
}

// newColorTarget makes a framebuffer with its own colour buffer, and leaves it bound.
func (t *target) newColorTarget() uint32 {
	id := t.owned.create(framebufferObject)
	gl.BindFramebuffer(gl.FRAMEBUFFER, id)
	t.attach(gl.COLOR_ATTACHMENT0, gl.RGBA8)
	return id
}

func (t *target) attach(attachment, format uint32) {
	id := t.owned.create(renderbufferObject)
	gl.BindRenderbuffer(gl.RENDERBUFFER, id)
	gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, t.samples, format, t.width, t.height)
	gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, id)
}

func (t *target) resolve() {
	if t.drawn != t.resolved {
		t.copyTo(t.resolved)
	}
}

// copyTo copies the colours of the bound framebuffer to another.
func (t *target) copyTo(framebuffer uint32) {
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer)
	gl.BlitFramebuffer(0, 0, t.width, t.height, 0, 0, t.width, t.height, gl.COLOR_BUFFER_BIT, gl.NEAREST)
}

func (t *target) read() *image.RGBA {
	out := image.NewRGBA(image.Rect(0, 0, int(t.width), int(t.height)))
	if len(out.Pix) > 0 {
		gl.BindFramebuffer(gl.READ_FRAMEBUFFER, t.resolved)
		gl.ReadPixels(0, 0, t.width, t.height, gl.RGBA, gl.UNSIGNED_BYTE, pointerTo(out.Pix))
		gl.BindFramebuffer(gl.READ_FRAMEBUFFER, 0)
	}
	return out
}
