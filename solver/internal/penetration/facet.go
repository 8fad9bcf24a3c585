package penetration

import (
	"math"

	"sinew/solver/anim"
	"sinew/solver/internal/kernel"
)

// facet is a small piece of one of a part's triangles.
type facet struct {
	vertices [3]int32
	corners  [3]barycentric
	center   barycentric
	// bone is the simulated node with the largest share of it.
	bone int
	// reach is about how far the simulation can move it. Nothing could free it from deeper than that.
	reach float64
	// buried is set if it is modelled inside the body, as the roots of hair are.
	buried bool
}

// barycentric is the shares of a triangle's second and third vertices.
type barycentric struct{ u, v float64 }

func (f *facet) place(points []kernel.Ball, at barycentric) anim.Vec3 {
	a, b, c := points[f.vertices[0]].Center, points[f.vertices[1]].Center, points[f.vertices[2]].Center
	return a.AddScaled(b.Sub(a), at.u).AddScaled(c.Sub(a), at.v)
}

// facets cuts a part's triangles to about some number of pieces. Where the triangles are smaller than that, it
// keeps them all, or else a sample in which each stands for the same area.
func (g *Gauge) facets(skin *mesh, moved []bool, count int, all bool) (facets []facet) {
	points := skin.place(nil, g.skeleton.RestWorld())
	areas, total := make([]float64, len(skin.Triangles)), 0.0
	for i, t := range skin.Triangles {
		a, b, c := points[t[0]].Center, points[t[1]].Center, points[t[2]].Center
		if area := b.Sub(a).Cross(c.Sub(a)).Len(); area < math.MaxFloat64 {
			areas[i] = area
			total += area
		}
	}
	if total == 0 {
		return nil
	}
	owed := 0.5
	for i, t := range skin.Triangles {
		worth := areas[i] / total * float64(count)
		rows := max(int(math.Ceil(math.Sqrt(worth))), 1)
		subdivide(rows, func(corners [3]barycentric) {
			owed += worth / float64(rows*rows)
			if owed < 1 && !all {
				return
			}
			owed--
			f := facet{vertices: t, corners: corners}
			mix := [3]float64{1.0 / 3, 1.0 / 3, 1.0 / 3}
			if !all { // centroids would lie in rows
				mix = anim.Scatter(len(facets) + 1)
			}
			for k, corner := range corners {
				f.center.u += corner.u * mix[k]
				f.center.v += corner.v * mix[k]
			}
			at := f.place(points, f.center)
			f.bone, f.reach = g.leverage(skin, &f, at, moved)
			f.buried = g.resting.enclosure(at) >= touching
			facets = append(facets, f)
		})
	}
	return facets
}

// subdivide visits the rows² equal triangles that make up one.
func subdivide(rows int, visit func([3]barycentric)) {
	at := func(i, j int) barycentric { return barycentric{float64(i) / float64(rows), float64(j) / float64(rows)} }
	for i := range rows {
		for j := range rows - i {
			visit([3]barycentric{at(i, j), at(i+1, j), at(i, j+1)})
			if i+j < rows-1 {
				visit([3]barycentric{at(i+1, j), at(i+1, j+1), at(i, j+1)})
			}
		}
	}
}

// leverage returns a facet's bone, and how far it goes when its chains turn half a radian about their roots.
func (g *Gauge) leverage(skin *mesh, f *facet, at anim.Vec3, moved []bool) (bone int, reach float64) {
	s, most := g.skeleton, -1.0
	for corner, mix := range [3]float64{1 - f.center.u - f.center.v, f.center.u, f.center.v} {
		vertex := &skin.Vertices[f.vertices[corner]]
		for k, weight := range vertex.Weights {
			node, share := skin.Joints[vertex.Joints[k]].Node, mix*float64(weight)
			if weight == 0 || !moved[node] {
				continue
			}
			if share > most {
				bone, most = node, share
			}
			for s.Nodes[node].Parent >= 0 && moved[s.Nodes[node].Parent] {
				node = s.Nodes[node].Parent
			}
			reach += share * at.Dist(s.RestWorld()[node].T) / 2
		}
	}
	return bone, reach
}
