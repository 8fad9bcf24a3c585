// Package render draws a described [Scene] with OpenGL 4.1 core.
//
// A [Renderer] and its models belong to the thread whose context made them. [Prepare] and
// [Camera] need no context. Pixels count from the top left.
package render

import "sinew/solver/anim"

// Color is an sRGB colour with straight alpha, each from 0 to 1, as ImGui's are.
type Color struct{ R, G, B, A float32 }

// Scene describes one picture. Drawing keeps no reference to it, so its slices can be reused.
type Scene struct {
	// Camera also gives the size of the picture.
	Camera Camera
	// PixelScale multiplies the widths of lines and points, for dense screens. 0 means 1.
	PixelScale float32

	// Model is what the instances show. It may be nil.
	Model     *Model
	Instances []Instance
	// Wireframe draws the edges over every solid instance.
	Wireframe bool
	// HeatJoints lists the nodes whose summed weight [StyleWeights] shows.
	HeatJoints []int
	// HeatRange is the distance that [StyleDistance] shows hottest.
	HeatRange float64

	// Floor is the height of the grid. With terrain and NoGrid there is no floor at all.
	Floor            float64
	NoGrid, NoShadow bool
	Terrain          []Terrain

	// Through is drawn over everything, so that it shows through the model.
	Through Overlay
}

// Reset empties the scene's lists and keeps their memory.
func (s *Scene) Reset() {
	s.Instances, s.HeatJoints, s.Terrain = s.Instances[:0], s.HeatJoints[:0], s.Terrain[:0]
	o := &s.Through
	*o = Overlay{o.Bones[:0], o.Capsules[:0], o.Triangles[:0], o.Lines[:0], o.Points[:0]}
}

// Style is how an instance looks.
type Style uint8

// The styles.
const (
	StyleShaded   Style = iota // the model's own materials
	StyleWeights               // a heat map of [Scene.HeatJoints]
	StyleDistance              // a heat map of each vertex's distance from [Instance.Reference]
	StyleGhost                 // translucent, in [Instance.Tint], with no shadow
	styleTerrain
)

func (s Style) solid() bool { return s != StyleGhost }

// Pose is a model's world matrices, one for each node, and its morph weights, as in
// [anim.Pose.Weights]. Either may be nil for the rest pose's.
type Pose struct {
	World   []anim.Affine
	Weights []float64
}

// Instance is one posed copy of the scene's model.
type Instance struct {
	Pose
	Offset anim.Vec3
	Style  Style
	// Tint is the colour of a ghost; zero gives a default. A shaded instance is
	// mixed toward it by its alpha.
	Tint Color
	// Reference is the pose that [StyleDistance] measures from.
	Reference Pose
}

// Terrain is a model at rest, drawn as ground: it carries the grid and receives the shadow.
type Terrain struct {
	Model *Model
}

// Overlay holds annotations, in world space. Each list is one draw call.
type Overlay struct {
	Bones     []Bone
	Capsules  []Capsule
	Triangles []Triangle
	Lines     []Line
	Points    []Point
}

// Polyline adds the lines that join points in order.
func (o *Overlay) Polyline(points []anim.Vec3, width float32, color Color) {
	for i := 1; i < len(points); i++ {
		o.Lines = append(o.Lines, Line{points[i-1], points[i], width, color})
	}
}

// Bone is a shaded octahedron, whose width goes by its length and the model's size.
type Bone struct {
	Head, Tail anim.Vec3
	// Side sets the roll: one face looks that way. Zero picks a direction.
	Side     anim.Vec3
	Color    Color
	Selected bool
}

// Capsule is a translucent shell around a segment: a sphere when From equals To.
type Capsule struct {
	From, To anim.Vec3
	Radius   float64
	// Taper is how much larger the radius is at To.
	Taper float64
	Color Color
}

// Triangle is flat, translucent and seen from both sides.
type Triangle struct {
	A, B, C anim.Vec3
	Color   Color
}

// Line is a smooth segment, Width pixels wide.
type Line struct {
	From, To anim.Vec3
	Width    float32
	Color    Color
}

// Point is a disc, Size pixels across.
type Point struct {
	At    anim.Vec3
	Size  float32
	Color Color
}

// heatStops is the heat maps' ramp, evenly spaced from cold to hot.
var heatStops = [...]Color{
	{0.16, 0.22, 0.62, 1}, {0.10, 0.66, 0.86, 1}, {0.28, 0.80, 0.36, 1}, {0.98, 0.84, 0.18, 1}, {0.94, 0.20, 0.14, 1},
}

// HeatColor returns the colour that the heat maps give a value from 0 to 1, for legends.
func HeatColor(heat float32) Color {
	if !(heat > 0) {
		return heatStops[0]
	}
	at := min(heat, 1) * float32(len(heatStops)-1)
	i := min(int(at), len(heatStops)-2)
	a, b, f := heatStops[i], heatStops[i+1], at-float32(i)
	return Color{a.R + (b.R-a.R)*f, a.G + (b.G-a.G)*f, a.B + (b.B-a.B)*f, 1}
}
