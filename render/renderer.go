package render

import (
	"fmt"
	"image"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"

	"sinew/shaders"
)

// Renderer draws scenes into a texture of its own.
type Renderer struct {
	// Quality may be changed between frames.
	Quality Quality

	device   device
	owned    objects
	models   []*Model
	programs map[programKey]program
	current  uint32 // the program in use
	broken   error  // why a shader would not compile
	target   target
	shadows  shadowMaps
	stats    Stats

	noVertices                             uint32
	frameBuffer, streamBuffer, streamTable uint32

	// These are refilled for each frame. frame has one element: C may not be shown a struct that holds pointers.
	frame      []frameBlock
	stream     []texel
	batches    []batch
	placements []placement
	blended    []blendedPart
}

// Stats describes the last frame.
type Stats struct {
	DrawCalls int
	// Triangles counts those of every instance and terrain, once each.
	Triangles int
	// Uploaded is how many bytes were sent: poses, overlays and the camera, never vertices.
	Uploaded int
	// Build is the time spent working out what to send, and Submit the time spent in the driver.
	// A software renderer does much of its drawing there.
	Build, Submit time.Duration
}

// New returns a renderer for the current context. See [OpenWindow].
func New() (*Renderer, error) {
	d, err := openDevice()
	if err != nil {
		return nil, err
	}
	r := &Renderer{Quality: HighQuality(), device: d, programs: map[programKey]program{}, frame: make([]frameBlock, 1)}
	if d.software {
		r.Quality = LowQuality()
	}
	r.noVertices = r.owned.create(vertexArrayObject)
	r.frameBuffer = r.owned.create(bufferObject)
	r.streamBuffer = r.owned.buffer(gl.TEXTURE_BUFFER, bytesOf(make([]texel, 1)))
	r.streamTable = r.owned.table(gl.RGBA32F, r.streamBuffer)
	r.target.texture = r.owned.surface(gl.LINEAR)
	return r, nil
}

// Close frees everything that the renderer made, its models too.
func (r *Renderer) Close() {
	for len(r.models) > 0 {
		r.models[0].Free()
	}
	r.target.owned.free()
	r.shadows.owned.free()
	r.owned.free()
}

// Device returns the driver's name for the GPU.
func (r *Renderer) Device() string { return r.device.name }

// Texture returns the GL texture that holds the last picture. Its id never changes, and its top
// row comes first, so ImGui's default texture coordinates show it upright.
func (r *Renderer) Texture() uint32 { return r.target.texture }

// Image reads the last picture back.
func (r *Renderer) Image() *image.RGBA { return r.target.read() }

// Stats describes the last frame.
func (r *Renderer) Stats() Stats { return r.stats }

// LiveObjects counts the GL objects that the renderer and its models hold. Shaders are compiled
// when first needed and kept, so the count settles once each kind of part has been drawn.
func (r *Renderer) LiveObjects() int {
	count := len(r.owned) + len(r.target.owned) + len(r.shadows.owned)
	for _, m := range r.models {
		count += len(m.owned)
	}
	return count
}

// Draw draws a scene, and leaves the window's framebuffer bound. Once its buffers have grown to
// fit, it allocates nothing.
func (r *Renderer) Draw(scene *Scene) error {
	start := time.Now()
	defer r.restoreState()
	if err := r.fitTargets(&scene.Camera); err != nil {
		return err
	}
	r.stream, r.stats = r.stream[:0], Stats{}
	if err := r.gatherBatches(scene); err != nil {
		return err
	}
	size, frame := subjectSize(scene), &r.frame[0]
	overlay := r.gatherOverlay(&scene.Through, scene.Camera.Target, size)
	if len(r.stream) > r.device.maxTexels {
		return fmt.Errorf("the scene's poses and overlays take %d texels, and this GPU holds %d; show fewer at once",
			len(r.stream), r.device.maxTexels)
	}
	frame.setCamera(&scene.Camera, scene.PixelScale)
	frame.setGround(scene, size)
	frame.setHeat(scene.HeatRange)
	shadowed := r.aimShadow(scene, size)
	r.stats.Build = time.Since(start)

	r.send()
	setState()
	if shadowed {
		r.drawShadow()
	}
	r.drawBackdrop()
	r.drawMeshes(scene, shadowed)
	r.drawOverlay(overlay)
	r.target.resolve()
	r.stats.Submit = time.Since(start) - r.stats.Build
	return r.broken
}

func (r *Renderer) fitTargets(c *Camera) error {
	if max(c.Width, c.Height) > r.device.maxSide {
		return fmt.Errorf("a picture of %d×%d is too large: this GPU draws up to %d pixels a side", c.Width, c.Height,
			r.device.maxSide)
	}
	gl.ActiveTexture(gl.TEXTURE0)
	r.shadows.resize(r.device.shadowSize(r.Quality))
	return r.target.resize(int32(max(c.Width, 1)), int32(max(c.Height, 1)), r.device.samples(r.Quality))
}

// send uploads all that changes from frame to frame. Replacing a buffer's storage lets the
// driver go on without waiting for the frame before.
func (r *Renderer) send() {
	frame, stream := bytesOf(r.frame), bytesOf(r.stream)
	gl.BindBufferBase(gl.UNIFORM_BUFFER, frameBinding, r.frameBuffer)
	gl.BufferData(gl.UNIFORM_BUFFER, len(frame), pointerTo(frame), gl.STREAM_DRAW)
	if len(stream) > 0 {
		gl.BindBuffer(gl.TEXTURE_BUFFER, r.streamBuffer)
		gl.BufferData(gl.TEXTURE_BUFFER, len(stream), pointerTo(stream), gl.STREAM_DRAW)
	}
	bindTexture(unitStream, gl.TEXTURE_BUFFER, r.streamTable)
	gl.TexBuffer(gl.TEXTURE_BUFFER, gl.RGBA32F, r.streamBuffer)
	r.stats.Uploaded = len(frame) + len(stream)
}

// drawBackdrop starts the picture. On a software renderer the grid costs more than the model, so
// it is kept for as long as the camera is still.
func (r *Renderer) drawBackdrop() {
	t, key := &r.target, programKey{shader: shaders.Backdrop}
	gl.Viewport(0, 0, t.width, t.height)
	gl.Disable(gl.DEPTH_TEST)
	if t.backdrop == 0 {
		gl.BindFramebuffer(gl.FRAMEBUFFER, t.drawn)
		r.fillTarget(key)
		return
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.backdrop)
	view := r.frame[0]
	view.toShadow, view.shadow, view.footprint = [16]float32{}, texel{}, texel{}
	if view != t.backdropView {
		t.backdropView = view
		r.fillTarget(key)
	}
	t.copyTo(t.drawn)
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.drawn)
}

func (r *Renderer) drawMeshes(scene *Scene, shadowed bool) {
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	r.shadows.bind()
	if hasFloor := !scene.NoGrid || len(scene.Terrain) == 0; shadowed && hasFloor {
		gl.Enable(gl.BLEND)
		gl.CullFace(gl.BACK)
		gl.BindVertexArray(r.noVertices)
		r.drawShapes(shaders.FloorShadow, shapes{count: 1}, quadVertices, true)
		gl.Disable(gl.BLEND)
	}
	gl.Enable(gl.DEPTH_TEST)
	r.drawSolids(&scene.Camera)
	gl.Enable(gl.BLEND)
	r.drawBlended()
	r.drawGhosts()
	if scene.Wireframe {
		r.drawWires()
	}
}

// fillTarget runs a fragment shader on every pixel.
func (r *Renderer) fillTarget(key programKey) {
	if _, ok := r.use(key); ok {
		gl.Disable(gl.CULL_FACE)
		gl.BindVertexArray(r.noVertices)
		gl.DrawArrays(gl.TRIANGLES, 0, 3)
		r.stats.DrawCalls++
	}
}

func setState() {
	gl.Disable(gl.SCISSOR_TEST)
	gl.Disable(gl.BLEND)
	gl.Enable(gl.DEPTH_TEST)
	gl.Enable(gl.PROGRAM_POINT_SIZE)
	gl.DepthFunc(gl.LEQUAL)
	gl.DepthMask(true)
	gl.FrontFace(gl.CW) // the picture is drawn upside down
	gl.BlendEquation(gl.FUNC_ADD)
	gl.BlendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE)
}

// restoreState puts back the defaults that other users of the context rely on.
func (r *Renderer) restoreState() {
	r.current = 0
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
	gl.BindVertexArray(0)
	gl.UseProgram(0)
	gl.ActiveTexture(gl.TEXTURE0)
	gl.BindSampler(0, 0)
	gl.Disable(gl.BLEND)
	gl.Disable(gl.DEPTH_TEST)
	gl.Disable(gl.CULL_FACE)
	gl.DepthMask(true)
	gl.FrontFace(gl.CCW)
}
