package bodyfit

import (
	"math"
	"slices"

	"sinew/solver/anatomy"
	"sinew/solver/anim"
)

const (
	sampleCount = 14000
	// looseShare is the share of a triangle's weight that makes it part of what hangs loose.
	looseShare = 0.3
)

// sample is a point on the skin.
type sample struct {
	at anim.Vec3
	// node has the largest share of it.
	node int32
	// island is the same for all the samples of a connected piece of mesh.
	island int32
	// corner is set for a vertex, which must be covered but stands for no area.
	corner bool
	// exposed is set if it can be seen from outside: it is no eyeball, and not under clothes.
	exposed bool
}

// Apart marks the nodes whose skin is no part of the body: loose parts, simulated nodes, meshes that an arm holds,
// and everything below those.
func Apart(s *anim.Skeleton, body *anatomy.Body, simulated []int) []bool {
	apart := make([]bool, len(s.Nodes))
	for _, part := range body.Loose(s) {
		simulated = slices.Concat(simulated, part.Bones)
	}
	for _, node := range simulated {
		apart[node] = true
	}
	inSkinnedArm := make([]bool, len(s.Nodes))
	for _, arm := range body.Arms {
		segments := arm.Segments()
		if last := segments[len(segments)-1]; s.Nodes[last].Skin.Weight > 0 {
			for _, child := range s.Children(last) {
				inSkinnedArm[child] = !s.Nodes[child].Mesh // a mesh on the forearm itself is a bracer
			}
		}
	}
	for _, node := range s.Order() {
		if n := &s.Nodes[node]; n.Parent >= 0 {
			inSkinnedArm[node] = inSkinnedArm[node] || inSkinnedArm[n.Parent]
			apart[node] = apart[node] || apart[n.Parent] || inSkinnedArm[node] && n.Mesh && !n.Joint
		}
	}
	return apart
}

// sampleSkin spreads samples evenly over the body's triangles, and reports whether there are any.
func (c *character) sampleSkin() bool {
	surface := c.skeleton.Surface()
	world := slices.Clone(c.skeleton.RestWorld())
	for i := range world {
		world[i] = c.toBody.Mul(world[i])
	}
	points := surface.Skin(make([]anim.Vec3, 0, len(surface.Vertices)), world)
	islands := islandsOf(surface)
	areas, total := c.bodyAreas(points, islands)
	if total == 0 {
		return false
	}
	c.sampleArea = total / sampleCount
	c.samples = make([]sample, 0, 2*sampleCount)
	listed := make([]bool, len(points))
	owed, count := 0.5, 0
	for i, triangle := range surface.Triangles {
		island := islands[triangle[0]]
		for owed += areas[i] / c.sampleArea; owed >= 1; owed-- {
			count++
			mix := anim.Scatter(count)
			at := points[triangle[0]].Scale(mix[0]).
				AddScaled(points[triangle[1]], mix[1]).AddScaled(points[triangle[2]], mix[2])
			c.samples = append(c.samples, sample{at: at, node: c.heaviest(triangle, mix), island: island})
		}
		if areas[i] < 0.3*c.sampleArea { // the samples show the shape of so fine a mesh
			continue
		}
		for _, vertex := range triangle {
			if !listed[vertex] {
				listed[vertex] = true
				node := c.heaviest([3]int32{vertex, vertex, vertex}, [3]float64{1, 0, 0})
				c.samples = append(c.samples, sample{at: points[vertex], node: node, island: island, corner: true})
			}
		}
	}
	return true
}

// bodyAreas returns each triangle's area, which is 0 unless it is part of the body. A waistband or a collar is
// not: the body carries it, but it is a small part of an island that hangs loose.
func (c *character) bodyAreas(points []anim.Vec3, islands []int32) (areas []float64, total float64) {
	surface := c.skeleton.Surface()
	shares := make([]float64, len(points))
	for i := range shares {
		shares[i] = surface.Share(int32(i), c.apart)
	}
	areas = make([]float64, len(surface.Triangles))
	loose, carried, allCarried := make([]float64, len(points)), make([]float64, len(points)), 0.0
	for i, t := range surface.Triangles {
		area := points[t[1]].Sub(points[t[0]]).Cross(points[t[2]].Sub(points[t[0]])).Len() / 2
		switch {
		case !(area < math.MaxFloat64):
		case shares[t[0]]+shares[t[1]]+shares[t[2]] > 3*looseShare:
			loose[islands[t[0]]] += area
		default:
			areas[i] = area
			carried[islands[t[0]]] += area
			allCarried += area
		}
	}
	for i, t := range surface.Triangles {
		if island := islands[t[0]]; loose[island] > 2*carried[island] && carried[island] < 0.1*allCarried {
			areas[i] = 0
		}
		total += areas[i]
	}
	return areas, total
}

// heaviest returns the node of the body that has the largest share of a point in a triangle.
func (c *character) heaviest(triangle [3]int32, mix [3]float64) int32 {
	surface := c.skeleton.Surface()
	var nodes [12]int
	var shares [12]float64
	count, winner := 0, 0
	for corner, index := range triangle {
		vertex := &surface.Vertices[index]
		for k, weight := range vertex.Weights {
			if weight == 0 {
				break
			}
			node := surface.Joints[vertex.Joints[k]].Node
			if c.apart[node] {
				continue
			}
			slot := slices.Index(nodes[:count], node)
			if slot < 0 {
				slot, nodes[count] = count, node
				count++
			}
			shares[slot] += mix[corner] * float64(weight)
			if shares[slot] > shares[winner] {
				winner = slot
			}
		}
	}
	return int32(nodes[winner])
}

// islandsOf gives each vertex the number of one vertex of its connected piece.
func islandsOf(surface *anim.Surface) []int32 {
	parent := make([]int32, len(surface.Vertices))
	for i := range parent {
		parent[i] = int32(i)
	}
	root := func(i int32) int32 {
		for parent[i] != i {
			parent[i] = parent[parent[i]]
			i = parent[i]
		}
		return i
	}
	for _, t := range surface.Triangles {
		first := root(t[0])
		parent[root(t[1])] = first
		parent[root(t[2])] = first
	}
	for i := range parent {
		parent[i] = root(int32(i))
	}
	return parent
}

// axes point to the faces, edges and corners of a cube; one of each opposite pair.
var axes = func() (all [13]anim.Vec3) {
	for i := range all {
		n := i + 14
		all[i] = anim.Vec3{X: float64(n/9 - 1), Y: float64(n/3%3 - 1), Z: float64(n%3 - 1)}.Unit()
	}
	return all
}()

// markExposed looks at the samples from both ends of each axis, through a coarse depth map. Unlike a test for
// what is inside, that needs neither a closed mesh nor sound normals.
func (c *character) markExposed() {
	box := anim.EmptyBox()
	for i := range c.samples {
		box = box.With(c.samples[i].at)
	}
	const widest = 256
	cell := max(2.6*math.Sqrt(c.sampleArea), box.Diagonal()/widest)
	width := int(box.Diagonal()/cell) + 2
	near, far := make([]float64, width*width), make([]float64, width*width)
	cells, views := make([]int, len(c.samples)), make([]uint8, len(c.samples))
	center, middle := box.Center(), float64(width)/2
	for _, axis := range axes {
		u := axis.Perpendicular().Scale(1 / cell)
		v := axis.Cross(u)
		for i := range near {
			near[i], far[i] = math.Inf(1), math.Inf(-1)
		}
		for i := range c.samples {
			p := c.samples[i].at.Sub(center)
			at, depth := int(p.Dot(u)+middle)*width+int(p.Dot(v)+middle), p.Dot(axis)
			cells[i] = at
			if depth < near[at] {
				near[at] = depth
			}
			if depth > far[at] {
				far[at] = depth
			}
		}
		for i, at := range cells {
			if depth := c.samples[i].at.Sub(center).Dot(axis); depth < near[at]+cell/3 || depth > far[at]-cell/3 {
				views[i]++
			}
		}
	}
	for i := range c.samples {
		c.samples[i].exposed = views[i] >= 2 // one view may be through a gap between samples
	}
}
