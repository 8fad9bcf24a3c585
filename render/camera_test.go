package render

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"sinew/solver/anim"
)

// forCameras calls check with cameras that frame boxes of every size, near zero and far from it.
func forCameras(check func(c Camera, box anim.Box)) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 400 {
		size := math.Pow(10, -3+7*random.Float64())
		corner := vec(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()).
			Scale(size * math.Pow(10, 6*random.Float64()))
		box := anim.Box{
			Min: corner, Max: corner.AddScaled(vec(random.Float64(), 0.1+random.Float64(), random.Float64()), size),
		}
		c := NewCamera(box, 200+random.IntN(1500), 200+random.IntN(1500))
		c.Orthographic = i%2 == 0
		c.Orbit(7*random.Float64(), 4*random.Float64()-2)
		c.Frame(box)
		check(c, box)
	}
}

func corners(box anim.Box) (points []anim.Vec3) {
	for _, x := range []float64{box.Min.X, box.Max.X} {
		for _, y := range []float64{box.Min.Y, box.Max.Y} {
			points = append(points, vec(x, y, box.Min.Z), vec(x, y, box.Max.Z))
		}
	}
	return points
}

func TestFrameFillsThePicture(t *testing.T) {
	forCameras(func(c Camera, box anim.Box) {
		reach := 0.0
		for _, p := range corners(box) {
			x, y, visible := c.Project(p)
			if !visible {
				t.Fatalf("%+v clips %v", c, p)
			}
			reach = max(reach, math.Abs(2*x/float64(c.Width)-1), math.Abs(2*y/float64(c.Height)-1))
		}
		// A long box seen end on stays small, or the camera would be inside it.
		if reach > 1 || reach < 0.85 && c.Distance > 0.56*box.Diagonal() {
			t.Errorf("%+v: the box reaches %.2f of the way to the edge", c, reach)
		}
	})
}

func TestMatricesAndRaysAgreeWithProject(t *testing.T) {
	forCameras(func(c Camera, box anim.Box) {
		toClip := mgl32.Mat4(c.projection()).Mul4(c.view())
		for _, p := range corners(box) {
			x, y, _ := c.Project(p)
			clip := toClip.Mul4x1(mgl32.Vec4(texelOf(p.Sub(c.Target), 1)))
			ndc := clip.Mul(1 / clip[3])
			if math.Hypot(float64(1+ndc[0])/2*float64(c.Width)-x, float64(1-ndc[1])/2*float64(c.Height)-y) > 0.02 ||
				math.Abs(float64(ndc[2])) >= 1 {
				t.Fatalf("%+v: the matrices give %v for pixel %g, %g", c, ndc, x, y)
			}
			origin, direction := c.Ray(x, y)
			if to := p.Sub(origin); to.Dot(direction) <= 0 || to.Reject(direction).Len() > 0.01*c.PixelSize(p) {
				t.Fatalf("%+v: the ray through %v misses it", c, p)
			}
		}
	})
}

func TestPanAndZoomFollowThePointer(t *testing.T) {
	forCameras(func(c Camera, box anim.Box) {
		x, y := float64(c.Width)/2+40, float64(c.Height)/2-25
		c.Pan(40, -25)
		for _, step := range []string{"pan", "zoom"} {
			if gotX, gotY, _ := c.Project(box.Center()); math.Hypot(gotX-x, gotY-y) > 0.01 {
				t.Fatalf("after a %s the point is at %g, %g, want %g, %g", step, gotX, gotY, x, y)
			}
			c.ZoomAt(x, y, 0.5)
		}
	})
}

func TestCloseUpKeepsTheSubjectUnclipped(t *testing.T) {
	forCameras(func(c Camera, box anim.Box) {
		c.Zoom(1e-30)
		if near, far := c.clip(); c.Distance <= 0 || near >= c.Distance || far < c.Distance+box.Diagonal() {
			t.Fatalf("%+v clips at %g and %g", c, near, far)
		}
	})
}

func TestCameraSurvivesBoxesWithNoSize(t *testing.T) {
	at := vec(1, 2, 3)
	for _, box := range []anim.Box{anim.EmptyBox(), {Min: at, Max: at}} {
		c := NewCamera(box, 100, 100)
		if x, y, visible := c.Project(box.Center()); !visible || x != 50 || y != 50 {
			t.Errorf("%v is shown at %g, %g", box, x, y)
		}
		if _, _, visible := c.Project(c.eye().Lerp(c.Target, -1)); visible {
			t.Error("a point behind the camera is visible")
		}
	}
}
