package render

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"runtime"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"sinew/assets/neutral"
	"sinew/solver/anim"
	"sinew/solver/testenv"
)

var (
	testWindow *glfw.Window
	// sharedRenderer saves compiling the shaders for each test.
	sharedRenderer *Renderer
	noWindow       error
)

// GLFW wants the main thread.
func init() { runtime.LockOSThread() }

func TestMain(m *testing.M) {
	testWindow, noWindow = OpenWindow("test", 16, 16)
	if noWindow != nil {
		if !errors.Is(noWindow, errNoDisplay) || os.Getenv("DISPLAY") != "" {
			fmt.Fprintln(os.Stderr, noWindow)
			os.Exit(1)
		}
		m.Run()
		return
	}
	defer CloseWindow(testWindow)
	glfw.DetachCurrentContext()
	m.Run()
}

// testRenderer makes the context current on the test's goroutine.
func testRenderer(t testing.TB) *Renderer {
	t.Helper()
	if noWindow != nil {
		testenv.Missing(t, "a display")
	}
	runtime.LockOSThread()
	testWindow.MakeContextCurrent()
	t.Cleanup(func() {
		if code := gl.GetError(); code != gl.NO_ERROR {
			t.Errorf("OpenGL error %#x", code)
		}
		glfw.DetachCurrentContext()
		runtime.UnlockOSThread()
	})
	if sharedRenderer == nil {
		sharedRenderer = must(New())
	}
	sharedRenderer.Quality = LowQuality()
	return sharedRenderer
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func upload(t testing.TB, r *Renderer, model *neutral.Model) *Model {
	m := must(r.Upload(must(Prepare(context.Background(), model))))
	t.Cleanup(m.Free)
	return m
}

func draw(t testing.TB, r *Renderer, scene *Scene) *image.RGBA {
	t.Helper()
	if err := r.Draw(scene); err != nil {
		t.Fatal(err)
	}
	return r.Image()
}

func vec(x, y, z float64) anim.Vec3 { return anim.Vec3{X: x, Y: y, Z: z} }

// frontScene looks along -Z at a model, showing -1.5 to 1.5 each way.
func frontScene(m *Model) *Scene {
	camera := Camera{Distance: 6, FieldOfView: 2 * math.Atan(0.25), extent: 3, Width: 96, Height: 96}
	return &Scene{Camera: camera, Model: m, Instances: []Instance{{}}, NoGrid: true, NoShadow: true}
}

// seen returns the colour of the pixel that shows a point.
func seen(picture *image.RGBA, scene *Scene, p anim.Vec3) color.RGBA {
	x, y, _ := scene.Camera.Project(p)
	return picture.RGBAAt(int(x), int(y))
}

func brightness(c color.RGBA) int { return (int(c.R) + int(c.G) + int(c.B)) / 3 }

func difference(a, b color.RGBA) int {
	d := func(x, y uint8) int { return int(max(x, y) - min(x, y)) }
	return max(d(a.R, b.R), d(a.G, b.G), d(a.B, b.B), d(a.A, b.A))
}

// changed counts the pixels that differ visibly.
func changed(a, b *image.RGBA) int {
	count := 0
	for y := range a.Rect.Dy() {
		for x := range a.Rect.Dx() {
			if difference(a.RGBAAt(x, y), b.RGBAAt(x, y)) > 8 {
				count++
			}
		}
	}
	return count
}

// square faces +Z and spans -1 to 1, with V running down as in glTF.
func square() *neutral.Geometry {
	return &neutral.Geometry{
		Indices:   []uint32{0, 1, 2, 0, 2, 3},
		Positions: []float32{-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0},
		Normals:   []float32{0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1},
		UVs:       [2][]float32{{0, 1, 1, 1, 1, 0, 0, 0}, {1, 1, 0, 1, 0, 0, 1, 0}},
	}
}

// sphere has radius 1.
func sphere(rings int) *neutral.Geometry {
	g, columns := &neutral.Geometry{}, 2*rings+1
	for ring := range rings + 1 {
		for column := range columns {
			across, y := math.Sincos(math.Pi * float64(ring) / float64(rings))
			x, z := math.Sincos(math.Pi * float64(column) / float64(rings))
			g.Positions = append(g.Positions, float32(across*x), float32(y), float32(across*z))
			if at, below := uint32(ring*columns+column), uint32((ring+1)*columns+column); ring < rings &&
				column+1 < columns {
				g.Indices = append(g.Indices, at, below, below+1, at, below+1, at+1)
			}
		}
	}
	g.Normals = g.Positions
	return g
}

func rootNodes(count int) []anim.Node {
	nodes := make([]anim.Node, count)
	for i := range nodes {
		nodes[i] = anim.Node{Parent: -1, Rest: anim.IdentityTransform()}
	}
	return nodes
}

// rigid returns a model with a node and a part for each material.
func rigid(g *neutral.Geometry, materials ...neutral.Material) *neutral.Model {
	model := &neutral.Model{Skeleton: must(anim.NewSkeleton(rootNodes(len(materials)))), Materials: materials}
	for i := range materials {
		model.Parts = append(model.Parts, neutral.Part{Node: i, Skin: -1, Material: i, Geometry: g})
	}
	return model
}

func matte(r, g, b float32) neutral.Material {
	return neutral.Material{
		BaseColor: [4]float32{r, g, b, 1}, Roughness: 1, NormalScale: 1, OcclusionStrength: 1, AlphaCutoff: 0.5,
	}
}

func unlit(r, g, b float32) neutral.Material {
	m := matte(r, g, b)
	m.Unlit = true
	return m
}

func placed(translation, scale anim.Vec3) anim.Affine {
	return anim.Transform{Translation: translation, Rotation: anim.IdentityQuat(), Scale: scale}.Affine()
}

func moved(x, y, z float64) anim.Affine { return placed(vec(x, y, z), vec(1, 1, 1)) }
