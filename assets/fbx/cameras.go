package fbx

import (
	"cmp"
	"math"

	"sinew/assets/fbx/internal/record"
	"sinew/assets/neutral"
	"sinew/solver/anim"
)

const (
	// filmHeight is a full frame's, in millimetres. With the focal length it gives the field of view.
	filmHeight        = 24
	millimetersInInch = 25.4
	usualAspect       = 16.0 / 9
	// farthest stands for no far plane, in the model's units.
	farthest = 10_000
)

// addCameras hangs each camera from its nodes. An FBX camera looks along its +X axis.
func (s *scene) addCameras() {
	for i := range s.model.Scene.Cameras {
		c, owner := &s.model.Scene.Cameras[i], neutral.Object{Kind: neutral.CameraObject, Index: i}
		for _, node := range c.Nodes {
			attribute, id := s.addAimed(node, "Camera", cmp.Or(c.Name, "Camera"), anim.Vec3{Y: 1})
			p := addProperties(attribute)
			s.describeCamera(binder{s, p, id, owner}, c)
			s.addExtras(p, owner)
			attribute.Add("TypeFlags", record.Text("Camera"))
			attribute.Add("GeometryVersion", record.Int(124))
		}
	}
}

// addAimed adds a camera or a light under a node, turned a quarter about an axis so that it faces
// along the node's -Z. Turning the node itself would turn its children.
func (s *scene) addAimed(node int, class, name string, axis anim.Vec3) (*record.Record, objectID) {
	turned := anim.IdentityTransform()
	turned.Rotation = anim.AxisAngle(axis, math.Pi/2)
	if s.nodeNames.has(name) {
		name = s.nodes[node].name + "_" + class
	}
	name = s.nodeNames.claim(name, class)
	model, p := s.addModel(name, class, s.nodes[node].id, turned, 0, inheritWholeMatrix)
	s.addVisibility(p, model, node)
	attribute, id := s.object("NodeAttribute", "NodeAttribute", class, name)
	s.connect(id, model)
	return attribute, id
}

func (s *scene) describeCamera(b binder, c *neutral.Camera) {
	const byFocalLength, fixedResolution, pixelsHigh = 3, 2, 1080
	aspect := cmp.Or(c.Aspect, usualAspect)
	b.choice("AspectRatioMode", fixedResolution)
	b.double("AspectWidth", math.Round(pixelsHigh*aspect))
	b.double("AspectHeight", pixelsHigh)
	b.double("FilmWidth", filmHeight*aspect/millimetersInInch)
	b.double("FilmHeight", filmHeight/millimetersInInch)
	b.double("FilmAspectRatio", aspect)
	b.choice("ApertureMode", byFocalLength)
	b.scalar("NearPlane", "Number", neutral.NearClip, c.Near, times(s.unit))
	b.scalar("FarPlane", "Number", neutral.FarClip, cmp.Or(c.Far, farthest), times(s.unit))
	if c.FieldOfView == 0 {
		b.choice("CameraProjectionType", 1)
		b.scalar("OrthoZoom", "Number", neutral.HalfHeight, c.HalfHeight, times(2*max(aspect, 1)))
		return
	}
	b.choice("CameraProjectionType", 0)
	// Importers differ in which of these they read.
	across := func(view float64) float64 { return 2 * math.Atan(aspect*math.Tan(view/2)) * degreesInRadian }
	b.scalar("FocalLength", "Number", neutral.FieldOfView, c.FieldOfView, func(view float64) float64 {
		return filmHeight / 2 / math.Tan(view/2)
	})
	b.scalar("FieldOfView", "FieldOfView", neutral.FieldOfView, c.FieldOfView, across)
	b.scalar("FieldOfViewX", "FieldOfViewX", neutral.FieldOfView, c.FieldOfView, across)
	b.scalar("FieldOfViewY", "FieldOfViewY", neutral.FieldOfView, c.FieldOfView, times(degreesInRadian))
}
