// Package reskintest builds a figure of tubes whose loose parts and props have no bones, for tests and benchmarks.
package reskintest

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"sinew/assets"
	"sinew/assets/neutral"
	"sinew/solver/anim"
)

// Figure is a person 1.75 m tall, facing +Z, who is being dressed. Its meshes have the names that they are given.
type Figure struct {
	// Detail multiplies the rows and the columns of each surface.
	Detail int
	// Nodes may be posed before the model is made. The bind pose stays as it was.
	Nodes []anim.Node

	places []anim.Vec3
	parts  []neutral.Part
	joints int
}

// Surface gives a point for each place across it and down it, from 0 to 1.
type Surface func(across, down float64) anim.Vec3

// New returns a bare figure.
func New(detail int) *Figure {
	f := &Figure{Detail: detail}
	f.addJoint("hips", "", anim.Vec3{Y: 0.98})
	f.addJoint("spine", "hips", anim.Vec3{Y: 1.1})
	f.addJoint("chest", "spine", anim.Vec3{Y: 1.28})
	f.addJoint("neck", "chest", anim.Vec3{Y: 1.48})
	f.addJoint("head", "neck", anim.Vec3{Y: 1.56})
	type limb struct {
		bone     string
		from, to anim.Vec3
		radius   float64
	}
	limbs := []limb{
		{"hips", anim.Vec3{Y: 1.12}, anim.Vec3{Y: 0.86}, 0.125}, {"spine", anim.Vec3{Y: 1.3}, anim.Vec3{Y: 1.08}, 0.11},
		{"chest", anim.Vec3{Y: 1.48}, anim.Vec3{Y: 1.24}, 0.12}, {"neck", anim.Vec3{Y: 1.6}, anim.Vec3{Y: 1.45}, 0.04},
		{"head", anim.Vec3{Y: 1.75}, anim.Vec3{Y: 1.54}, 0.09},
	}
	for i, side := range []string{".L", ".R"} {
		at := func(x, y, z float64) anim.Vec3 { return anim.Vec3{X: x * float64(1-2*i), Y: y, Z: z} }
		for _, chain := range []struct {
			names  []string
			places []anim.Vec3
			radius float64
		}{
			{[]string{"hips", "thigh" + side, "shin" + side, "foot" + side},
				[]anim.Vec3{at(0.08, 0.92, 0), at(0.08, 0.5, 0.01), at(0.08, 0.06, 0), at(0.08, 0.05, 0.18)}, 0.05},
			{[]string{"chest", "upper_arm" + side, "forearm" + side, "hand" + side},
				[]anim.Vec3{at(0.16, 1.42, 0), at(0.44, 1.42, -0.01), at(0.7, 1.42, 0), at(0.82, 1.42, 0)}, 0.035},
		} {
			for k, name := range chain.names[1:] {
				f.addJoint(name, chain.names[k], chain.places[k])
				limbs = append(limbs, limb{name, chain.places[k], chain.places[k+1], chain.radius})
			}
		}
	}
	for _, l := range limbs {
		f.Skinned("Body", l.bone, Tube(l.from, l.to, func(float64) float64 { return l.radius }))
	}
	return f
}

func (f *Figure) node(name string) int {
	return slices.IndexFunc(f.Nodes, func(n anim.Node) bool { return n.Name == name })
}

func (f *Figure) addJoint(name, parent string, place anim.Vec3) {
	f.addNode(name, parent, place)
	f.joints++
}

func (f *Figure) addNode(name, parent string, place anim.Vec3) {
	n := anim.Node{Name: name, Parent: f.node(parent), Rest: anim.IdentityTransform()}
	n.Rest.Translation = place
	if n.Parent >= 0 {
		n.Rest.Translation = place.Sub(f.places[n.Parent])
	}
	f.Nodes, f.places = append(f.Nodes, n), append(f.places, place)
}

// Turn poses a bone at rest.
func (f *Figure) Turn(bone string, by anim.Quat) { f.Nodes[f.node(bone)].Rest.Rotation = by }

// Tube is closed at both ends, and has a seam down its side.
func Tube(from, to anim.Vec3, radius func(down float64) float64) Surface {
	along := to.Sub(from).Unit()
	return func(across, down float64) anim.Vec3 {
		out := anim.AxisAngle(along, 2*math.Pi*across).Rotate(along.Perpendicular())
		if down == 0 || down == 1 {
			out = anim.Vec3{}
		}
		return from.Lerp(to, down).AddScaled(out, radius(down))
	}
}

// Skirt flares from the waist down to some height.
func Skirt(hem float64) Surface {
	return func(across, down float64) anim.Vec3 {
		sin, cos := math.Sincos(-2 * math.Pi * across)
		radius := 0.15 + 0.15*down
		return anim.Vec3{X: radius * sin, Y: 1.05 + (hem-1.05)*down, Z: radius * cos}
	}
}

// Cape hangs from the shoulders down to some height.
func Cape(hem float64) Surface {
	return func(across, down float64) anim.Vec3 {
		return anim.Vec3{X: (2*across - 1) * (0.15 + 0.1*down), Y: 1.45 + (hem-1.45)*down, Z: -0.14 - 0.22*down}
	}
}

// Ponytail hangs behind the head.
func Ponytail() Surface {
	return Tube(anim.Vec3{Y: 1.7, Z: -0.1}, anim.Vec3{Y: 1.3, Z: -0.28}, func(float64) float64 { return 0.025 })
}

// Skinned adds a surface to a mesh, all on one bone, and returns its geometry.
func (f *Figure) Skinned(mesh, bone string, s Surface) *neutral.Geometry {
	if f.node(mesh) < 0 {
		f.addNode(mesh, "", anim.Vec3{})
	}
	g := f.grid(s, anim.Vec3{})
	g.Influences, g.Joints = 4, slices.Repeat([]uint16{uint16(f.node(bone)), 0, 0, 0}, g.Vertices())
	g.Weights = slices.Repeat([]float32{1, 0, 0, 0}, g.Vertices())
	f.parts = append(f.parts, neutral.Part{Node: f.node(mesh), Material: -1, Geometry: g})
	return g
}

// GlueToThighs shares a geometry between the hips and the thigh on each side.
func (f *Figure) GlueToThighs(g *neutral.Geometry) {
	for v := range g.Vertices() {
		p, thigh := neutral.Vec3At(g.Positions, v), "thigh.R"
		if p.X > 0 {
			thigh = "thigh.L"
		}
		share := float32(min(max(3*(0.95-p.Y), 0), 0.8) * min(10*math.Abs(p.X), 1))
		g.Joints[4*v+1], g.Weights[4*v], g.Weights[4*v+1] = uint16(f.node(thigh)), 1-share, share
	}
}

// Rigid adds a mesh that has no skin, and is parented to a bone.
func (f *Figure) Rigid(mesh, bone string, s Surface) {
	origin := anim.Vec3{X: 0.1, Y: 1}
	f.addNode(mesh, bone, origin)
	f.parts = append(f.parts, neutral.Part{Node: f.node(mesh), Skin: -1, Material: -1, Geometry: f.grid(s, origin)})
}

func (f *Figure) grid(s Surface, origin anim.Vec3) *neutral.Geometry {
	g, columns, rows := &neutral.Geometry{}, 12*f.Detail, 10*f.Detail
	for row := range rows + 1 {
		for column := range columns + 1 {
			across, down := float64(column)/float64(columns), float64(row)/float64(rows)
			p := s(across, down).Sub(origin)
			g.Positions = append(g.Positions, float32(p.X), float32(p.Y), float32(p.Z))
			g.UVs[0] = append(g.UVs[0], float32(across), float32(down))
			if a, below := uint32(row*(columns+1)+column), uint32(columns+1); row < rows && column < columns {
				g.Indices = append(g.Indices, a, a+1, a+below, a+1, a+below+1, a+below)
			}
		}
	}
	return g
}

// Model finishes the figure, with a clip called Run.
func (f *Figure) Model(tb testing.TB) *assets.Model {
	tb.Helper()
	m := &assets.Model{Parts: slices.Clone(f.parts), Skins: make([]neutral.Skin, 1)}
	for joint, place := range f.places[:f.joints] {
		bind := anim.IdentityAffine()
		bind.T = place.Scale(-1)
		m.Skins[0].Joints = append(m.Skins[0].Joints, joint)
		m.Skins[0].InverseBind = append(m.Skins[0].InverseBind, bind)
	}
	run := &anim.Clip{Name: "Run"}
	for i, bone := range []string{"thigh.L", "thigh.R", "spine"} {
		track := anim.Track{Node: f.node(bone), Path: anim.Rotation}
		for frame := range 25 {
			swing := [...]float64{0.7, -0.7, 0.15}[i] * math.Sin(2*math.Pi*float64(frame)/24)
			track.Times = append(track.Times, float32(frame)/30)
			track.Append(anim.AxisAngle(anim.Vec3{X: 1}, swing))
		}
		run.Tracks = append(run.Tracks, track)
	}
	m.Clips = []*anim.Clip{run}
	if err := m.Finish(f.Nodes); err != nil {
		tb.Fatal(err)
	}
	return m
}

// Dressed returns a figure in a skirt, a rigid cape and a ponytail, none of which is named for what it is.
func Dressed(detail int) *Figure {
	f := New(detail)
	f.GlueToThighs(f.Skinned("Body", "hips", Skirt(0.55)))
	f.Rigid("Object1", "chest", Cape(0.7))
	f.Skinned("Object2", "head", Ponytail())
	return f
}

// Save writes the figure as a GLB in a folder, and returns its path.
func (f *Figure) Save(tb testing.TB, folder string) string {
	tb.Helper()
	path := filepath.Join(folder, "figure.glb")
	data, err := assets.Build(f.Model(tb))
	if err == nil {
		err = os.WriteFile(path, data, 0o600)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return path
}
