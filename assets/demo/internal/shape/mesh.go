// Package shape is a small modelling kit: smooth surfaces that can be cut, coloured and skinned.
package shape

import (
	"math"

	"sinew/solver/anim"
)

// Color is linear RGB.
type Color struct{ R, G, B float64 }

// Hex converts an sRGB colour written as 0xRRGGBB.
func Hex(rgb uint32) Color {
	linear := func(shift int) float64 {
		c := float64(rgb>>shift&0xff) / 255
		if c <= 0.04045 {
			return c / 12.92
		}
		return math.Pow((c+0.055)/1.055, 2.4)
	}
	return Color{linear(16), linear(8), linear(0)}
}

func (c Color) mix(d Color, t float64) Color {
	return Color{Lerp(c.R, d.R, t), Lerp(c.G, d.G, t), Lerp(c.B, d.B, t)}
}

// Vertex is a point of a mesh.
type Vertex struct {
	Pos, Normal anim.Vec3
	U, V        float64 // where it lies on the surface that made it, from 0 to 1
	Color       Color
	Skin        Skin
	Morph       anim.Vec3 // its offset in the one morph target
}

// Mesh is triangles, wound anticlockwise. Its methods change it and return it, unless they say otherwise.
type Mesh struct {
	Vertices  []Vertex
	Triangles [][3]int
}

// Field gives a number for each vertex.
type Field func(v *Vertex) float64

// Add appends copies of other meshes.
func (m *Mesh) Add(others ...*Mesh) *Mesh {
	for _, other := range others {
		base := len(m.Vertices)
		m.Vertices = append(m.Vertices, other.Vertices...)
		for _, t := range other.Triangles {
			m.Triangles = append(m.Triangles, [3]int{base + t[0], base + t[1], base + t[2]})
		}
	}
	return m
}

// Each edits every vertex.
func (m *Mesh) Each(edit func(v *Vertex)) *Mesh {
	for i := range m.Vertices {
		edit(&m.Vertices[i])
	}
	return m
}

// Fill gives every vertex one colour.
func (m *Mesh) Fill(c Color) *Mesh { return m.Each(func(v *Vertex) { v.Color = c }) }

// Shade blends toward a colour by an amount from 0 to 1.
func (m *Mesh) Shade(c Color, amount Field) *Mesh {
	return m.Each(func(v *Vertex) { v.Color = v.Color.mix(c, amount(v)) })
}

// Paint colours the region where a field is negative, with a crisp edge. Call it before [Mesh.Bind].
func (m *Mesh) Paint(c Color, region Field) *Mesh {
	inside := m.Clip(region).Fill(c)
	*m = *m.Clip(func(v *Vertex) float64 { return -region(v) }).Add(inside)
	return m
}

// Inflate moves every vertex along its normal.
func (m *Mesh) Inflate(distance float64) *Mesh {
	return m.Each(func(v *Vertex) { v.Pos = v.Pos.AddScaled(v.Normal, distance) })
}

// Bind skins every vertex.
func (m *Mesh) Bind(skin func(v *Vertex) Skin) *Mesh {
	return m.Each(func(v *Vertex) { v.Skin = skin(v) })
}

// Attach binds every vertex to one joint.
func (m *Mesh) Attach(joint int) *Mesh { return m.Each(func(v *Vertex) { v.Skin = Rigid(joint) }) }

// Flip reflects the mesh in x = 0, and skins it to the joints that opposite gives.
func (m *Mesh) Flip(opposite []int) *Mesh {
	for i, t := range m.Triangles {
		m.Triangles[i] = [3]int{t[0], t[2], t[1]}
	}
	return m.Each(func(v *Vertex) {
		v.Pos.X, v.Normal.X, v.Morph.X = -v.Pos.X, -v.Normal.X, -v.Morph.X
		for i := range v.Skin {
			v.Skin[i].Joint = opposite[v.Skin[i].Joint]
		}
	})
}

// Mirror adds a flipped copy.
func (m *Mesh) Mirror(opposite []int) *Mesh { return m.Add(new(Mesh).Add(m).Flip(opposite)) }

// Clip returns a new mesh: the region where a field is negative.
func (m *Mesh) Clip(region Field) *Mesh {
	out := &Mesh{}
	values, kept := make([]float64, len(m.Vertices)), make([]int, len(m.Vertices))
	for i := range m.Vertices {
		values[i] = region(&m.Vertices[i])
		if values[i] <= 0 {
			kept[i] = len(out.Vertices)
			out.Vertices = append(out.Vertices, m.Vertices[i])
		}
	}
	for _, t := range m.Triangles {
		corners := make([]int, 0, 4)
		for i, a := range t {
			if values[a] <= 0 {
				corners = append(corners, kept[a])
			}
			if b := t[(i+1)%3]; values[a]*values[b] < 0 {
				// Both triangles on an edge must find exactly the same point.
				a, b = min(a, b), max(a, b)
				corners = append(corners, len(out.Vertices))
				out.Vertices = append(out.Vertices,
					between(&m.Vertices[a], &m.Vertices[b], values[a]/(values[a]-values[b])))
			}
		}
		for i := 2; i < len(corners); i++ {
			out.Triangles = append(out.Triangles, [3]int{corners[0], corners[i-1], corners[i]})
		}
	}
	return out
}

func between(a, b *Vertex, t float64) Vertex {
	return Vertex{
		Pos: a.Pos.Lerp(b.Pos, t), Normal: a.Normal.Lerp(b.Normal, t).Unit(),
		U: Lerp(a.U, b.U, t), V: Lerp(a.V, b.V, t), Color: a.Color.mix(b.Color, t),
	}
}

// cell names a position to within a hundredth of a millimetre.
type cell [3]int32

func cellOf(p anim.Vec3) cell {
	const perMetre = 1e5
	return cell{int32(math.Round(p.X * perMetre)), int32(math.Round(p.Y * perMetre)), int32(math.Round(p.Z * perMetre))}
}

// Weld joins vertices that look alike, and drops collapsed triangles and unused vertices.
func (m *Mesh) Weld() *Mesh {
	type look struct {
		pos, normal cell
		color       Color
	}
	seen := make(map[look]int, len(m.Vertices))
	joined := make([]int, len(m.Vertices)) // one more than the new index; 0 until it is used
	var out Mesh
	for _, t := range m.Triangles {
		a, b, c := cellOf(m.Vertices[t[0]].Pos), cellOf(m.Vertices[t[1]].Pos), cellOf(m.Vertices[t[2]].Pos)
		if a == b || b == c || c == a {
			continue
		}
		for i, old := range t {
			if joined[old] == 0 {
				v := &m.Vertices[old]
				key := look{cellOf(v.Pos), cellOf(v.Normal), v.Color}
				if seen[key] == 0 {
					out.Vertices = append(out.Vertices, *v)
					seen[key] = len(out.Vertices)
				}
				joined[old] = seen[key]
			}
			t[i] = joined[old] - 1
		}
		out.Triangles = append(out.Triangles, t)
	}
	*m = out
	return m
}
