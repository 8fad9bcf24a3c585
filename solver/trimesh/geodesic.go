package trimesh

import (
	"math"
	"slices"
)

// Walker measures distances along a mesh by fast marching. A walk costs only as much as it covers.
type Walker struct {
	mesh *Mesh
	// Distance is that of each vertex in the last walk. It is finite for those that were reached and their
	// neighbours.
	Distance []float64
	settled  []bool
	touched  []int32
	queue    []step
}

type step struct {
	vertex   int32
	distance float64
}

// NewWalker returns a walker for one goroutine.
func (m *Mesh) NewWalker() *Walker {
	return &Walker{
		mesh: m, Distance: slices.Repeat([]float64{math.Inf(1)}, len(m.Points)), settled: make([]bool, len(m.Points)),
	}
}

// Reached reports whether the last walk returned a vertex.
func (w *Walker) Reached(v int32) bool { return w.settled[v] }

// Walk returns the vertices within some distance of the sources, nearest first. It passes only through
// those that are allowed, or through all if that is nil.
func (w *Walker) Walk(sources []int32, limit float64, allowed func(int32) bool) (reached []int32) {
	for _, v := range w.touched {
		w.Distance[v], w.settled[v] = math.Inf(1), false
	}
	w.touched, w.queue = w.touched[:0], w.queue[:0]
	for _, v := range sources {
		w.offer(v, 0)
	}
	for len(w.queue) > 0 && w.queue[0].distance <= limit {
		next := w.pop()
		v := next.vertex
		if w.settled[v] || next.distance > 0 && allowed != nil && !allowed(v) {
			continue
		}
		w.settled[v] = true
		reached = append(reached, v)
		for _, t := range w.mesh.Around(v) {
			corners := w.mesh.Triangles[t]
			at := slices.Index(corners[:], v)
			a, b := corners[(at+1)%3], corners[(at+2)%3]
			w.advance(v, a, b)
			w.advance(v, b, a)
		}
	}
	return reached
}

// advance offers a triangle's corner the way along its edge from a settled one, or across the triangle.
func (w *Walker) advance(from, other, to int32) {
	if w.settled[to] {
		return
	}
	points, near := w.mesh.Points, w.Distance[from]
	edge := points[to].Sub(points[from])
	distance := near + edge.Len()
	if w.settled[other] {
		// Unfold the triangle, with the source where it is at the known distances from both corners.
		base := points[other].Sub(points[from])
		length, far := base.Len(), w.Distance[other]
		x := edge.Dot(base) / length
		y := math.Sqrt(max(edge.Dot(edge)-x*x, 0))
		sourceX := (near*near - far*far + length*length) / (2 * length)
		depth := math.Sqrt(near*near - sourceX*sourceX) // NaN where there is no such point
		crossing := sourceX + (x-sourceX)*depth/(depth+y)
		if crossing > 0 && crossing < length {
			distance = max(near, math.Sqrt((x-sourceX)*(x-sourceX)+(y+depth)*(y+depth)))
		}
	}
	w.offer(to, distance)
}

func (w *Walker) offer(v int32, distance float64) {
	if !(distance < w.Distance[v]) {
		return
	}
	if math.IsInf(w.Distance[v], 1) {
		w.touched = append(w.touched, v)
	}
	w.Distance[v] = distance
	w.queue = append(w.queue, step{v, distance})
	for i := len(w.queue) - 1; i > 0 && w.queue[(i-1)/2].distance > distance; i = (i - 1) / 2 {
		w.queue[i], w.queue[(i-1)/2] = w.queue[(i-1)/2], w.queue[i]
	}
}

// pop takes the nearest step from the heap, which container/heap would allocate for.
func (w *Walker) pop() step {
	nearest, last := w.queue[0], len(w.queue)-1
	w.queue[0] = w.queue[last]
	w.queue = w.queue[:last]
	for i, child := 0, 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && w.queue[child+1].distance < w.queue[child].distance {
			child++
		}
		if w.queue[i].distance <= w.queue[child].distance {
			break
		}
		w.queue[i], w.queue[child] = w.queue[child], w.queue[i]
	}
	return nearest
}
