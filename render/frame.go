package render

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"sinew/solver/anim"
)

// frameBlock is the Frame uniform block of frame.glsl, which explains its fields. Positions are
// relative to the camera's target, so that float32 is enough however far that is from zero.
type frameBlock struct {
	viewProjection, toShadow [16]float32
	eye, right, up, back     texel
	screen                   texel
	key, fill, rim           texel
	shadow, footprint        texel
	plane, grid              texel
	gridPhase, worldOrigin   texel
	heat                     [len(heatStops)]texel
}

// keyLight points at the light that casts the shadow. It is fixed in the world, so the shadow
// stays put during an orbit; the other two follow the camera, so no side is dark.
var keyLight = anim.Vec3{X: -0.22, Y: 0.82, Z: 0.53}.Unit()

func (f *frameBlock) setCamera(c *Camera, pixelScale float32) {
	right, up, back := c.Axes()
	slopeX, slopeY := c.slopes()
	projection := c.projection()
	// Drawn upside down, the picture has its top row first, as ImGui and image files expect.
	projection[5] = -projection[5]
	f.viewProjection = mgl32.Mat4(projection).Mul4(c.view())
	f.eye = texelOf(back.Scale(c.Distance), 1)
	if c.Orthographic {
		f.eye[3] = 0
	}
	f.right, f.up, f.back = texelOf(right, slopeX*c.Distance), texelOf(up, slopeY*c.Distance), texelOf(back, c.Distance)
	f.screen = texel{float32(c.Width), float32(c.Height), cmp.Or(pixelScale, 1)}
	f.key = texelOf(keyLight, 0)
	f.fill = texelOf(back.AddScaled(right, 0.55).AddScaled(up, 0.15).Unit(), 0)
	f.rim = texelOf(right.Scale(0.65).AddScaled(up, 0.45).AddScaled(back, -0.75).Unit(), 0)
}

// setGround scales the grid to the model, or to the view when that is far wider.
func (f *frameBlock) setGround(scene *Scene, size float64) {
	c := &scene.Camera
	span := max(size, c.Distance/2.5)
	level := math.Log10(span / 5)
	cell := math.Pow(10, math.Floor(level))
	origin := anim.Vec3{Y: scene.Floor}.Sub(c.Target)
	normal := anim.Vec3{Y: 1}
	f.plane = texelOf(normal, origin.Y)
	if _, _, back := c.Axes(); c.Orthographic && math.Abs(back.Y) < 0.02 {
		// Edge on, the floor would vanish, so the grid stands up behind the model.
		normal = (anim.Vec3{X: math.Copysign(1, back.X)})
		if math.Abs(back.Z) > math.Abs(back.X) {
			normal = anim.Vec3{Z: math.Copysign(1, back.Z)}
		}
		f.plane = texelOf(normal, 0)
	}
	f.grid = texel{float32(1 / cell), float32(level - math.Floor(level)), float32(1 / (2.2 * span)), 1}
	if scene.NoGrid {
		f.grid[3] = 0
	}
	period := 100 * cell
	f.gridPhase = texelOf(anim.Vec3{X: math.Mod(-origin.X, period), Y: math.Mod(-origin.Y, period),
		Z: math.Mod(-origin.Z, period)}, 0)
	if !scene.NoGrid && len(scene.Terrain) == 0 {
		f.gridPhase[3] = 1
	}
	f.worldOrigin = texelOf(origin, size)
}

func (f *frameBlock) setHeat(distance float64) {
	for i, stop := range heatStops {
		f.heat[i] = stop.texel()
	}
	f.heat[0][3] = float32(1 / max(distance, 1e-20))
}

// subjectSize returns the length that the grid, the shadow's softness and bones are scaled to.
func subjectSize(scene *Scene) float64 {
	if scene.Model != nil {
		if size := scene.Model.Bounds.Diagonal(); size > 0 && !math.IsInf(size, 0) {
			return size
		}
	}
	return cmp.Or(scene.Camera.extent, 1)
}
