package trimesh

import (
	"math"
	"slices"

	"sinew/solver/anim"
)

// Tree is a bounding volume hierarchy over some of a mesh's triangles.
type Tree struct {
	mesh      *Mesh
	triangles []int32
	nodes     []treeNode
}

// treeNode holds a range of the triangles. Its first child follows it, and second is 0 in a leaf.
type treeNode struct {
	box                anim.Box
	first, end, second int
}

// Hit is a point on a triangle.
type Hit struct {
	Triangle int32
	// Shares are its barycentric coordinates.
	Shares   [3]float64
	Point    anim.Vec3
	Distance float64
}

// NewTree indexes some triangles.
func (m *Mesh) NewTree(triangles []int32) *Tree {
	t := &Tree{mesh: m, triangles: slices.Clone(triangles)}
	centers := make([][3]float64, len(triangles))
	for i, triangle := range triangles {
		a, b, c := m.Corners(triangle)
		centers[i] = a.Add(b).Add(c).Array()
	}
	if len(triangles) > 0 {
		t.build(centers, 0, len(triangles))
	}
	return t
}

func (t *Tree) build(centers [][3]float64, first, end int) anim.Box {
	const leaf, probes = 8, 16
	at, box := len(t.nodes), anim.EmptyBox()
	t.nodes = append(t.nodes, treeNode{first: first, end: end})
	if end-first <= leaf {
		for _, triangle := range t.triangles[first:end] {
			a, b, c := t.mesh.Corners(triangle)
			box = box.With(a).With(b).With(c)
		}
		t.nodes[at].box = box
		return box
	}
	for i := first; i < end; i += 1 + (end-first)/probes {
		box = box.With(anim.VecOf(centers[i]))
	}
	axis, middle := box.Max.Sub(box.Min).LongAxis(), first
	split := box.Center().Array()[axis]
	for i := first; i < end; i++ {
		if centers[i][axis] < split {
			centers[i], centers[middle] = centers[middle], centers[i]
			t.triangles[i], t.triangles[middle] = t.triangles[middle], t.triangles[i]
			middle++
		}
	}
	if middle == first || middle == end {
		middle = (first + end) / 2
	}
	box = t.build(centers, first, middle)
	t.nodes[at].second = len(t.nodes)
	other := t.build(centers, middle, end)
	t.nodes[at].box = box.With(other.Min).With(other.Max)
	return t.nodes[at].box
}

// Nearest returns the closest point within some distance, on the triangles that are allowed, or on any if that is nil.
func (t *Tree) Nearest(p anim.Vec3, within float64, allowed func(triangle int32) bool) (Hit, bool) {
	best := Hit{Triangle: -1, Distance: within}
	if len(t.nodes) > 0 {
		t.search(0, p, allowed, &best)
	}
	return best, best.Triangle >= 0
}

func (t *Tree) search(at int, p anim.Vec3, allowed func(int32) bool, best *Hit) {
	node := &t.nodes[at]
	if node.second == 0 {
		for _, triangle := range t.triangles[node.first:node.end] {
			if allowed != nil && !allowed(triangle) {
				continue
			}
			if hit := t.mesh.Closest(triangle, p); hit.Distance < best.Distance {
				*best = hit
			}
		}
		return
	}
	near, far := at+1, node.second
	nearGap, farGap := gap(&t.nodes[near].box, p), gap(&t.nodes[far].box, p)
	if farGap < nearGap {
		near, far, nearGap, farGap = far, near, farGap, nearGap
	}
	if nearGap < best.Distance {
		t.search(near, p, allowed, best)
	}
	if farGap < best.Distance {
		t.search(far, p, allowed, best)
	}
}

func gap(box *anim.Box, p anim.Vec3) float64 {
	return anim.Vec3{
		X: max(box.Min.X-p.X, p.X-box.Max.X, 0), Y: max(box.Min.Y-p.Y, p.Y-box.Max.Y, 0),
		Z: max(box.Min.Z-p.Z, p.Z-box.Max.Z, 0),
	}.Len()
}

// Closest returns the point of one triangle that is nearest to p.
func (m *Mesh) Closest(triangle int32, p anim.Vec3) Hit {
	a, b, c := m.Corners(triangle)
	normal := b.Sub(a).Cross(c.Sub(a))
	u := c.Sub(b).Cross(p.Sub(b)).Dot(normal) / normal.Dot(normal)
	v := a.Sub(c).Cross(p.Sub(c)).Dot(normal) / normal.Dot(normal)
	if u >= 0 && v >= 0 && u+v <= 1 {
		on := a.Scale(u).AddScaled(b, v).AddScaled(c, 1-u-v)
		return Hit{triangle, [3]float64{u, v, 1 - u - v}, on, on.Dist(p)}
	}
	best, corners := Hit{Distance: math.Inf(1)}, [3]anim.Vec3{a, b, c}
	for k, from := range corners {
		share := Along(from, corners[(k+1)%3], p)
		on := from.Lerp(corners[(k+1)%3], share)
		if on.Dist(p) < best.Distance {
			best = Hit{Triangle: triangle, Point: on, Distance: on.Dist(p)}
			best.Shares[k], best.Shares[(k+1)%3] = 1-share, share
		}
	}
	return best
}

// Along returns how far along a segment the point nearest to p is, from 0 to 1.
func Along(from, to, p anim.Vec3) float64 {
	edge := to.Sub(from)
	if edge == (anim.Vec3{}) {
		return 0
	}
	return min(max(p.Sub(from).Dot(edge)/edge.Dot(edge), 0), 1)
}

// Cast returns the first of some triangles that a ray meets. The direction has unit length.
func (m *Mesh) Cast(origin, direction anim.Vec3, allowed func(triangle int32) bool) (Hit, bool) {
	best := Hit{Triangle: -1, Distance: math.Inf(1)}
	for i := range m.Triangles {
		a, b, c := m.Corners(int32(i))
		ab, ac, offset := b.Sub(a), c.Sub(a), origin.Sub(a)
		across, turned := direction.Cross(ac), offset.Cross(ab)
		volume := ab.Dot(across)
		u, v, distance := offset.Dot(across)/volume, direction.Dot(turned)/volume, ac.Dot(turned)/volume
		if u >= 0 && v >= 0 && u+v <= 1 && distance > 0 && distance < best.Distance && allowed(int32(i)) {
			best = Hit{int32(i), [3]float64{1 - u - v, u, v}, origin.AddScaled(direction, distance), distance}
		}
	}
	return best, best.Triangle >= 0
}
