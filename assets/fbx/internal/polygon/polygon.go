// Package polygon cuts polygons into triangles.
package polygon

import (
	"math"
	"slices"

	"sinew/solver/anim"
)

// effort is how many steps each corner earns for clipping ears, which keeps the time linear in the mesh's size.
// A concave polygon of a few thousand corners is within it; what is left of a larger one becomes a fan.
const effort = 2000

// Triangulator keeps its buffers from one polygon to the next. Its zero value is ready.
type Triangulator struct {
	triangles [][3]int
	ring      []corner
	reflex    []int
}

// corner is a point in the polygon's plane, and its neighbours among those not yet clipped.
type corner struct {
	x, y           float64
	previous, next int
	clipped        bool
}

// Normal returns a polygon's normal, at a length of twice its area.
func Normal(points []anim.Vec3) (normal anim.Vec3) {
	for i := 2; i < len(points); i++ {
		normal = normal.Add(points[i-1].Sub(points[0]).Cross(points[i].Sub(points[0])))
	}
	return normal
}

// Triangulate returns triangles that cover a polygon, concave or not, and wind as it does.
// They index its points, and are good until the next call.
func (t *Triangulator) Triangulate(points []anim.Vec3) [][3]int {
	t.triangles = t.triangles[:0]
	if len(points) < 3 {
		return nil
	}
	t.flatten(points)
	at, left := 1, len(points)
	for misses, steps := 0, effort*len(points); left > 3 && len(t.reflex) > 0 && misses < left && steps > 0; {
		steps -= len(t.reflex)
		if !t.isEar(at) {
			at, misses = t.ring[at].next, misses+1
			continue
		}
		// Stepping over a corner makes fatter triangles than fanning from one.
		at, left, misses = t.ring[t.clip(at)].next, left-1, 0
		t.reflex = slices.DeleteFunc(t.reflex, func(i int) bool { return t.ring[i].clipped || t.turnAt(i) > 0 })
	}
	for ; left >= 3; left-- {
		at = t.clip(at)
	}
	return t.triangles
}

// flatten lays the polygon in its plane, anticlockwise, and lists the corners that are not convex.
func (t *Triangulator) flatten(points []anim.Vec3) {
	count, normal := len(points), Normal(points)
	axis := normal.LongAxis()
	side := math.Copysign(1, normal.Array()[axis])
	t.ring, t.reflex = t.ring[:0], t.reflex[:0]
	for i, point := range points {
		p := point.Array()
		t.ring = append(t.ring, corner{
			x: side * p[(axis+1)%3], y: p[(axis+2)%3], previous: (i + count - 1) % count, next: (i + 1) % count,
		})
	}
	for i := range t.ring {
		if t.turnAt(i) <= 0 {
			t.reflex = append(t.reflex, i)
		}
	}
}

// turn is positive if c lies to the left of the line from a to b.
func turn(a, b, c *corner) float64 { return (b.x-a.x)*(c.y-a.y) - (b.y-a.y)*(c.x-a.x) }

func (t *Triangulator) turnAt(i int) float64 {
	c := &t.ring[i]
	return turn(&t.ring[c.previous], c, &t.ring[c.next])
}

func (t *Triangulator) isEar(i int) bool {
	b := &t.ring[i]
	a, c := &t.ring[b.previous], &t.ring[b.next]
	return turn(a, b, c) > 0 && !slices.ContainsFunc(t.reflex, func(j int) bool {
		p := &t.ring[j]
		// The edge that joins a hole to the outline is there twice, so corners can coincide.
		coincides := p.x == a.x && p.y == a.y || p.x == b.x && p.y == b.y || p.x == c.x && p.y == c.y
		return !coincides && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0
	})
}

// clip cuts off a corner, and returns the next.
func (t *Triangulator) clip(i int) int {
	c := &t.ring[i]
	t.triangles = append(t.triangles, [3]int{c.previous, i, c.next})
	t.ring[c.previous].next, t.ring[c.next].previous, c.clipped = c.next, c.previous, true
	return c.next
}
