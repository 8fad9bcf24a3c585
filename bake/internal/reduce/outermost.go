package reduce

import (
	"math"
	"slices"

	"sinew/bake/internal/surface"
	"sinew/solver/anim"
)

// directions are those in which a node's outermost vertices are sought, each both ways: to the corners of a cube,
// and then along the axes, for what the corners miss, such as the brim of a hat.
var directions = [...]anim.Vec3{
	{X: 1, Y: 1, Z: 1}, {X: 1, Y: 1, Z: -1}, {X: 1, Y: -1, Z: 1}, {X: -1, Y: 1, Z: 1}, {X: 1}, {Y: 1}, {Z: 1},
}

const (
	corners = 8
	// A vertex along an axis counts if it is beyond those at the corners by this share of the width.
	overhang = 0.1
)

func direction(k int) anim.Vec3 { return directions[k/2].Scale(float64(1 - k%2*2)) }

// pick is a vertex.
type pick struct {
	part   *surface.Part
	vertex int
}

// extremes is the vertex that lies furthest along each of the directions, and against each.
type extremes [2 * len(directions)]struct {
	pick
	place    anim.Vec3
	distance float64
}

func (e *extremes) offer(vertex pick, place anim.Vec3) {
	for k := range e {
		if distance := place.Dot(direction(k)); e[k].part == nil || distance > e[k].distance {
			e[k].pick, e[k].place, e[k].distance = vertex, place, distance
		}
	}
}

// counts reports whether one of the extremes is worth following.
func (e *extremes) counts(k int) bool {
	if k < corners {
		return e[k].part != nil
	}
	reached := math.Inf(-1)
	for _, corner := range e[:corners] {
		reached = max(reached, corner.place.Dot(direction(k)))
	}
	return e[k].distance-reached > overhang*(e[k].distance+e[k^1].distance)
}

// outermost returns, for each node, the vertices that it moves most: those furthest out in each
// direction, by weight.
func outermost(s *surface.Surface) [][]surface.Point {
	nodes := s.Model.Skeleton.Nodes
	records := make([]extremes, len(nodes))
	var shares []surface.Share
	for _, group := range s.Groups {
		part := group.Part
		if part == nil {
			continue
		}
		group.Each(func(vertex int) {
			shares = part.AppendShares(shares[:0], vertex)
			for _, share := range shares {
				place := part.Binding.InverseBind[share.Joint].Point(surface.Vec3(part.Positions, vertex))
				records[part.Binding.Joints[share.Joint]].offer(pick{part, vertex}, place.Scale(share.Weight))
			}
		})
	}
	points := make([][]surface.Point, len(nodes))
	for node := range records {
		var picks []pick
		for k, best := range records[node] {
			if !records[node].counts(k) || slices.Contains(picks, best.pick) {
				continue
			}
			picks = append(picks, best.pick)
			if point := best.part.Point(best.vertex, nodes[best.part.Node].Morphs); len(point) > 0 {
				points[node] = append(points[node], point)
			}
		}
	}
	return points
}
