package render

import (
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"

	"sinew/shaders"
	"sinew/solver/anim"
)

// shadowMaps is the key light's depth map, and a blurred copy that lets the ground show a wide
// penumbra with one look-up: how much is covered, and by something how far away.
type shadowMaps struct {
	owned          objects
	size, softSize int32
	depth, compare uint32
	depthTarget    uint32
	soft           [2]uint32
	softTargets    [2]uint32
}

func (s *shadowMaps) resize(size int32) {
	if size == s.size {
		return
	}
	s.owned.free()
	s.size, s.softSize = size, max(size/4, 64)
	s.depth = s.owned.surface(gl.NEAREST)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.DEPTH_COMPONENT16, size, size, 0, gl.DEPTH_COMPONENT, gl.UNSIGNED_SHORT, nil)
	s.depthTarget = s.owned.framebuffer(gl.DEPTH_ATTACHMENT, s.depth)
	gl.DrawBuffer(gl.NONE)
	gl.ReadBuffer(gl.NONE)
	for i := range s.soft {
		s.soft[i] = s.owned.surface(gl.LINEAR)
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RG16, s.softSize, s.softSize, 0, gl.RG, gl.UNSIGNED_SHORT, nil)
		s.softTargets[i] = s.owned.framebuffer(gl.COLOR_ATTACHMENT0, s.soft[i])
	}
	s.compare = s.owned.create(samplerObject)
	for _, setting := range [...][2]int32{
		{gl.TEXTURE_MIN_FILTER, gl.LINEAR}, {gl.TEXTURE_MAG_FILTER, gl.LINEAR},
		{gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE}, {gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE},
		{gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE}, {gl.TEXTURE_COMPARE_FUNC, gl.LEQUAL},
	} {
		gl.SamplerParameteri(s.compare, uint32(setting[0]), setting[1])
	}
}

// aimShadow fits the light's view around the casters, and reports whether there are any.
func (r *Renderer) aimShadow(scene *Scene, size float64) bool {
	box := anim.EmptyBox()
	for i := range r.batches {
		if b := &r.batches[i]; b.isSolidModel() {
			for i := range b.model.parts {
				if part := &b.model.parts[i]; !part.scenery {
					box = union(box, r.placements[b.placed+part.palette].box)
				}
			}
		}
	}
	f, extent := &r.frame[0], box.Diagonal()
	if scene.NoShadow || !(extent > 0) || math.IsInf(extent, 0) {
		f.toShadow, f.shadow = [16]float32{}, texel{}
		return false
	}
	// The size changes in steps and the centre in whole texels, so that edges do not crawl.
	radius := math.Exp2(math.Ceil(4*math.Log2(0.53*extent+0.04*size)) / 4)
	x := keyLight.Perpendicular()
	y, step := keyLight.Cross(x), 2*radius/float64(r.shadows.softSize)
	center := box.Center()
	for _, axis := range [...]anim.Vec3{x, y} {
		center = center.AddScaled(axis, -math.Remainder(center.Add(scene.Camera.Target).Dot(axis), step))
	}
	f.toShadow = viewMatrix(x.Scale(1/radius), y.Scale(1/radius), keyLight.Scale(-1/radius), center)
	blur := min(max(0.005*size, 0.4*step), 0.008*radius)
	f.shadow = texel{float32(2 * radius), 1 / float32(r.shadows.size), float32(blur / (2 * radius)), 1}
	f.footprint = footprint(box, scene.Floor-scene.Camera.Target.Y, 10*blur+2*step)
	return true
}

// footprint returns the rectangle, with a margin, that a box shades on a floor at some height.
func footprint(box anim.Box, floor, margin float64) texel {
	shaded := anim.EmptyBox()
	for _, y := range [...]float64{box.Min.Y, box.Max.Y} {
		slide := keyLight.Scale(-max(y-floor, 0) / keyLight.Y)
		shaded = shaded.With(box.Min.Add(slide)).With(box.Max.Add(slide))
	}
	return texel{
		float32(shaded.Min.X - margin), float32(shaded.Min.Z - margin), float32(shaded.Max.X + margin),
		float32(shaded.Max.Z + margin),
	}
}

func (r *Renderer) drawShadow() {
	s := &r.shadows
	gl.BindFramebuffer(gl.FRAMEBUFFER, s.depthTarget)
	gl.Viewport(0, 0, s.size, s.size)
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	gl.Enable(gl.POLYGON_OFFSET_FILL)
	gl.PolygonOffset(2, 4)
	for i := range r.batches {
		if b := &r.batches[i]; b.isSolidModel() {
			for part := range b.model.parts {
				if !b.model.parts[part].scenery {
					r.drawPart(b, part, asShadow)
				}
			}
		}
	}
	gl.Disable(gl.POLYGON_OFFSET_FILL)
	gl.Viewport(0, 0, s.softSize, s.softSize)
	for pass, source := range [...]uint32{s.depth, s.soft[0]} {
		gl.BindFramebuffer(gl.FRAMEBUFFER, s.softTargets[pass])
		bindTexture(unitSoftShadow, gl.TEXTURE_2D, source)
		r.fillTarget(programKey{shaders.Blur, featureIf(pass == 0, fromDepth)})
	}
}

func (s *shadowMaps) bind() {
	bindTexture(unitShadow, gl.TEXTURE_2D, s.depth)
	gl.BindSampler(unitShadow, s.compare)
	bindTexture(unitSoftShadow, gl.TEXTURE_2D, s.soft[1])
}

// fineShadows reports whether the quality asks for more samples of the shadow on the model.
func (r *Renderer) fineShadows() bool { return r.shadows.size > 1024 }
