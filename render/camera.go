package render

import (
	"math"

	"sinew/solver/anim"
)

// Camera orbits a target, with Y up. Angles are in radians.
type Camera struct {
	Target anim.Vec3
	// Yaw 0 looks from +Z and a quarter turn from +X. Pitch is positive from above.
	Yaw, Pitch float64
	Distance   float64
	// FieldOfView is vertical. An orthographic camera shows what it would span at the target.
	FieldOfView  float64
	Orthographic bool
	// extent is the size of the subject, which stays unclipped however close the camera comes.
	extent float64
	// Width and Height are the picture's size in pixels.
	Width, Height int
}

// NewCamera returns a three-quarter view that frames a box.
func NewCamera(box anim.Box, width, height int) Camera {
	c := Camera{
		Yaw: 0.68, Pitch: 0.27, Distance: 3, FieldOfView: 32 * math.Pi / 180, extent: 1, Width: width, Height: height,
	}
	if box.Diagonal() > 0 {
		c.extent = box.Diagonal()
	}
	c.Frame(box)
	return c
}

// Axes returns the directions of the picture's right and top, and of the viewer.
func (c Camera) Axes() (right, up, back anim.Vec3) {
	sinYaw, cosYaw := math.Sincos(c.Yaw)
	sinPitch, cosPitch := math.Sincos(c.Pitch)
	right = anim.Vec3{X: cosYaw, Z: -sinYaw}
	back = anim.Vec3{X: sinYaw * cosPitch, Y: sinPitch, Z: cosYaw * cosPitch}
	return right, back.Cross(right), back
}

// eye returns where the camera is.
func (c Camera) eye() anim.Vec3 {
	_, _, back := c.Axes()
	return c.Target.AddScaled(back, c.Distance)
}

// Orbit turns the camera about its target, stopping at the poles.
func (c *Camera) Orbit(yaw, pitch float64) {
	c.Yaw = math.Remainder(c.Yaw+yaw, 2*math.Pi)
	c.Pitch = min(max(c.Pitch+pitch, -math.Pi/2), math.Pi/2)
}

// Pan slides the camera so that what is at the target follows a drag of some pixels.
func (c *Camera) Pan(dx, dy float64) {
	right, up, _ := c.Axes()
	pixel := c.PixelSize(c.Target)
	c.Target = c.Target.AddScaled(right, -dx*pixel).AddScaled(up, dy*pixel)
}

// Zoom multiplies the distance to the target, within wide limits set by the subject's size.
func (c *Camera) Zoom(factor float64) {
	if !(factor > 0) {
		return
	}
	c.Distance *= factor
	if c.extent > 0 {
		c.Distance = min(max(c.Distance, c.extent*1e-3), c.extent*1e3)
	}
}

// ZoomAt is [Camera.Zoom] toward a pixel, which keeps showing the same thing.
func (c *Camera) ZoomAt(x, y, factor float64) {
	before := c.offsetAt(x, y)
	c.Zoom(factor)
	c.Target = c.Target.Add(before.Sub(c.offsetAt(x, y)))
}

// Frame keeps the camera's direction and moves it so that a box fills the picture.
// A box with no size is only centred.
func (c *Camera) Frame(box anim.Box) {
	const margin = 1.08
	size := box.Diagonal()
	if box.Empty() || math.IsNaN(size) || math.IsInf(size, 0) {
		return
	}
	c.Target = box.Center()
	if size == 0 {
		return
	}
	right, up, back := c.Axes()
	slopeX, slopeY := c.slopes()
	half := box.Max.Sub(c.Target)
	c.Distance, c.extent = size/2, max(c.extent, size)
	for corner := range 8 {
		p := half.Mul(anim.Vec3{X: float64(corner&1*2 - 1), Y: float64(corner&2 - 1), Z: float64(corner&4/2 - 1)})
		need := margin * max(math.Abs(p.Dot(right))/slopeX, math.Abs(p.Dot(up))/slopeY)
		if !c.Orthographic {
			need += p.Dot(back)
		}
		c.Distance = max(c.Distance, need, 1.1*p.Dot(back))
	}
}

// clip returns the distances of the near and far planes from the eye.
// An orthographic camera sees behind itself too.
func (c Camera) clip() (near, far float64) {
	if c.Orthographic {
		reach := max(20*c.Distance, 4*c.extent)
		return c.Distance - reach, c.Distance + reach
	}
	return c.Distance / 50, max(200*c.Distance, 20*c.extent)
}

// Project returns the pixel that shows a point, and false if it is behind the near plane.
func (c Camera) Project(p anim.Vec3) (x, y float64, visible bool) {
	right, up, back := c.Axes()
	p = p.Sub(c.Target)
	depth := c.Distance - p.Dot(back)
	if near, _ := c.clip(); depth < near {
		return 0, 0, false
	}
	pixel := c.pixelAt(depth)
	return float64(c.Width)/2 + p.Dot(right)/pixel, float64(c.Height)/2 - p.Dot(up)/pixel, true
}

// Ray returns the line of sight through a pixel: where it starts, and its unit direction.
func (c Camera) Ray(x, y float64) (origin, direction anim.Vec3) {
	_, _, back := c.Axes()
	offset := c.offsetAt(x, y)
	if c.Orthographic {
		near, _ := c.clip()
		return c.eye().Add(offset).AddScaled(back, -near), back.Scale(-1)
	}
	return c.eye(), offset.AddScaled(back, -c.Distance).Unit()
}

// PixelSize returns the length that one pixel covers at a point.
func (c Camera) PixelSize(at anim.Vec3) float64 {
	_, _, back := c.Axes()
	return c.pixelAt(math.Abs(c.Distance - at.Sub(c.Target).Dot(back)))
}

// view returns the view matrix by columns, for points given relative to the target, which keeps
// float32's precision far from zero.
func (c Camera) view() [16]float32 {
	right, up, back := c.Axes()
	return viewMatrix(right, up, back, back.Scale(c.Distance))
}

// projection returns OpenGL's usual projection matrix by columns.
func (c Camera) projection() [16]float32 {
	x, y := c.slopes()
	near, far := c.clip()
	if c.Orthographic {
		return [16]float32{
			0: float32(1 / (x * c.Distance)), 5: float32(1 / (y * c.Distance)),
			10: float32(2 / (near - far)), 14: float32((near + far) / (near - far)), 15: 1,
		}
	}
	return [16]float32{
		0: float32(1 / x), 5: float32(1 / y),
		10: float32((near + far) / (near - far)), 11: -1, 14: float32(2 * near * far / (near - far)),
	}
}

// viewMatrix takes a point to its coordinates along three perpendicular axes through eye.
func viewMatrix(x, y, z, eye anim.Vec3) [16]float32 {
	m := [16]float32{15: 1}
	for row, axis := range [...]anim.Vec3{x, y, z} {
		m[row], m[4+row], m[8+row], m[12+row] = float32(axis.X), float32(axis.Y), float32(axis.Z),
			float32(-axis.Dot(eye))
	}
	return m
}

// slopes returns half the picture's width and height at unit distance.
func (c Camera) slopes() (x, y float64) {
	y = math.Tan(c.FieldOfView / 2)
	return y * float64(max(c.Width, 1)) / float64(max(c.Height, 1)), y
}

func (c Camera) pixelAt(depth float64) float64 {
	if c.Orthographic {
		depth = c.Distance
	}
	_, slope := c.slopes()
	return 2 * slope * depth / float64(max(c.Height, 1))
}

// offsetAt returns the step from the target, across the view, to what a pixel shows.
func (c Camera) offsetAt(x, y float64) anim.Vec3 {
	right, up, _ := c.Axes()
	pixel := c.pixelAt(c.Distance)
	return right.Scale((x-float64(c.Width)/2)*pixel).AddScaled(up, (float64(c.Height)/2-y)*pixel)
}
