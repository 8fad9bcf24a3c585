package cloth

import (
	"math"

	"sinew/solver/anim"
	"sinew/solver/internal/kernel"
)

// facet is a triangle between the bones of a sheet, anticlockwise as seen from outside.
type facet struct {
	corners [3]int // among those of its mesh or its part
	// bulge is how far the skinned surface stands outside it.
	bulge float64
}

// corner is a point in a node's space. In a [Part] the node is given as an anchor.
type corner struct {
	node  int
	local anim.Vec3
}

// triangle is a facet in the world.
type triangle struct {
	corners [3]anim.Vec3
	normal  anim.Vec3
	// bound has a side square to the triangle on the edge from each corner, and then a lid. All are out by the bulge.
	bound kernel.Cell
	bulge float64
}

// placeCorners fills dst, given the matrices that the corners name.
func placeCorners(dst []anim.Vec3, corners []corner, world []anim.Affine) []anim.Vec3 {
	dst = dst[:0]
	for i := range corners {
		dst = append(dst, world[corners[i].node].Point(corners[i].local))
	}
	return dst
}

func (f *facet) place(t *triangle, corners []anim.Vec3) {
	a, b, c := corners[f.corners[0]], corners[f.corners[1]], corners[f.corners[2]]
	normal := b.Sub(a).Cross(c.Sub(a)).Unit()
	t.corners[0], t.corners[1], t.corners[2], t.normal, t.bulge = a, b, c, normal, f.bulge
	side := func(on, normal anim.Vec3) kernel.HalfSpace {
		return kernel.HalfSpace{Normal: normal, Offset: on.Dot(normal) + f.bulge}
	}
	t.bound[0] = side(a, b.Sub(a).Cross(normal).Unit())
	t.bound[1] = side(b, c.Sub(b).Cross(normal).Unit())
	t.bound[2] = side(c, a.Sub(c).Cross(normal).Unit())
	t.bound[3] = side(a, normal)
}

func (f *facet) center(corners []anim.Vec3) anim.Vec3 {
	return corners[f.corners[0]].Add(corners[f.corners[1]]).Add(corners[f.corners[2]]).Scale(1.0 / 3)
}

// height returns how far a point is over the triangle's plane.
func (t *triangle) height(p anim.Vec3) float64 { return p.Sub(t.corners[0]).Dot(t.normal) }

// isFar reports whether a point is surely more than a distance outside the sheet, or than a depth under it.
func (t *triangle) isFar(p anim.Vec3, distance, depth float64) bool {
	return t.height(p) < -depth || t.bound.IsFar(kernel.Ball{Center: p, Radius: distance})
}

// distance returns how far a point is outside the sheet here, and the way out. It reports false
// for a point that is behind the triangle's plane, unless that is squarely under it.
func (t *triangle) distance(p anim.Vec3) (distance float64, normal anim.Vec3, faces bool) {
	height := t.height(p)
	distance = math.Inf(1)
	for k := range t.corners {
		offset := p.Sub(t.corners[k])
		if offset.Dot(t.bound[k].Normal) <= 0 {
			continue
		}
		if height <= 0 {
			return 0, normal, false
		}
		edge := t.corners[(k+1)%3].Sub(t.corners[k])
		away := offset.AddScaled(edge, -anim.Clamp(offset.Dot(edge)/edge.Dot(edge), 0, 1))
		if length := away.Len(); length < distance {
			distance, normal = length, away.Scale(1/length)
		}
	}
	if math.IsInf(distance, 1) {
		return height - t.bulge, t.normal, t.normal != anim.Vec3{}
	}
	return distance - t.bulge, normal, true
}

// findFacets spans each tie with two triangles, which face away from what carries the sheet.
func (m *Mesh) findFacets(skeleton *anim.Skeleton) {
	ends := func(i int) (head, tail int) {
		node := m.nodes[m.bones[i].slot]
		head = indexOrAppend(&m.corners, corner{node: node})
		return head, indexOrAppend(&m.corners, corner{node, skeleton.Nodes[node].Tail})
	}
	for _, s := range m.ties {
		headA, tailA := ends(s.a)
		headB, tailB := ends(s.b)
		m.facets = append(m.facets, facet{corners: [3]int{headA, tailA, tailB}})
		m.facets = append(m.facets, facet{corners: [3]int{headA, tailB, headB}})
	}
	corners, axis := placeCorners(nil, m.corners, skeleton.RestWorld()), worldOf(skeleton, m.anchors[0]).T
	var t triangle
	for i := range m.facets {
		f := &m.facets[i]
		f.place(&t, corners)
		if t.normal.Dot(f.center(corners).Sub(axis).Reject(anim.Vec3{Y: 1})) < 0 {
			f.corners[1], f.corners[2] = f.corners[2], f.corners[1]
			f.place(&t, corners)
		}
		f.bulge = m.bulgeOver(&t)
	}
}

// bulgeOver returns how far the samples stand outside a triangle at rest.
func (m *Mesh) bulgeOver(t *triangle) (bulge float64) {
	most := t.corners[0].Dist(t.corners[1]) / 4
	for i := range m.samples {
		rest := m.samples[i].rest
		if t.isFar(rest, most, 0) {
			continue
		}
		if height, normal, faces := t.distance(rest); faces && normal == t.normal {
			bulge = max(bulge, height)
		}
	}
	return bulge
}

func (p *Part) addLayer(under *Mesh) {
	for _, f := range under.facets {
		for k := range f.corners {
			f.corners[k] += len(p.corners)
		}
		p.facets = append(p.facets, f)
	}
	for _, c := range under.corners {
		p.corners = append(p.corners, corner{indexOrAppend(&p.Anchors, c.node), c.local})
	}
}

// layerDepth is how far under another cloth, in meters, a sample is still brought back over it.
const layerDepth = 0.08

// layerClearance returns how far a point is outside some sheets. One that was modeled well under
// them, as hair is under a hood, is left there.
func (p *Part) layerClearance(point anim.Vec3, sheets []triangle) float64 {
	clearance := math.Inf(1)
	for i := range sheets {
		if sheets[i].isFar(point, layerDepth*p.Meter, layerDepth*p.Meter) {
			continue
		}
		distance, _, near := sheets[i].distance(point)
		if near && distance+sheets[i].bulge < -0.02*p.Meter {
			return math.Inf(-1)
		}
		if near {
			clearance = min(clearance, distance)
		}
	}
	return clearance
}
