package cloth

import (
	"math"

	"sinew/solver/anim"
)

// facet is a triangle between the bones of a sheet, anticlockwise as seen from outside.
type facet struct {
	corners [3]corner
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
	// outward has the unit normal of the edge from each corner, in the triangle's plane.
	outward [3]anim.Vec3
	bulge   float64
}

func (f *facet) place(world []anim.Affine) triangle {
	t := triangle{bulge: f.bulge}
	for k := range f.corners {
		t.corners[k] = world[f.corners[k].node].Point(f.corners[k].local)
	}
	t.normal = t.corners[1].Sub(t.corners[0]).Cross(t.corners[2].Sub(t.corners[0])).Unit()
	for k, from := range t.corners {
		t.outward[k] = t.corners[(k+1)%3].Sub(from).Cross(t.normal).Unit()
	}
	return t
}

func (t *triangle) center() anim.Vec3 {
	return t.corners[0].Add(t.corners[1]).Add(t.corners[2]).Scale(1.0 / 3)
}

// isFar reports whether a point is surely more than a distance outside the sheet, or than a depth under it.
func (t *triangle) isFar(p anim.Vec3, distance, depth float64) bool {
	offset, reach := p.Sub(t.corners[0]), distance+t.bulge
	height := offset.Dot(t.normal)
	return height > reach || height < -depth || offset.Dot(t.outward[0]) > reach || offset.Dot(t.outward[2]) > reach ||
		p.Sub(t.corners[1]).Dot(t.outward[1]) > reach
}

// distance returns how far a point is outside the sheet here, and the way out. It reports false
// for a point that is behind the triangle's plane, unless that is squarely under it.
func (t *triangle) distance(p anim.Vec3) (distance float64, normal anim.Vec3, faces bool) {
	height := p.Sub(t.corners[0]).Dot(t.normal)
	distance = math.Inf(1)
	for k := range t.corners {
		offset := p.Sub(t.corners[k])
		if offset.Dot(t.outward[k]) <= 0 {
			continue
		}
		if height <= 0 {
			return 0, normal, false
		}
		edge := t.corners[(k+1)%3].Sub(t.corners[k])
		away := offset.AddScaled(edge, -clamp(offset.Dot(edge)/edge.Dot(edge), 0, 1))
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
	world, axis := skeleton.RestWorld(), worldOf(skeleton, m.anchors[0]).T
	ends := func(i int) (head, tail corner) {
		node := m.nodes[m.bones[i].slot]
		return corner{node: node}, corner{node, skeleton.Nodes[node].Tail}
	}
	var placed []triangle
	for _, s := range m.ties {
		headA, tailA := ends(s.a)
		headB, tailB := ends(s.b)
		for _, corners := range [][3]corner{{headA, tailA, tailB}, {headA, tailB, headB}} {
			f := facet{corners: corners}
			t := f.place(world)
			if t.normal.Dot(t.center().Sub(axis).Reject(anim.Vec3{Y: 1})) < 0 {
				f.corners[1], f.corners[2] = f.corners[2], f.corners[1]
			}
			m.facets, placed = append(m.facets, f), append(placed, f.place(world))
		}
	}
	for i := range placed {
		t := &placed[i]
		most := t.corners[0].Dist(t.corners[1]) / 4
		for _, s := range m.samples {
			if t.isFar(s.rest, most, 0) {
				continue
			}
			if height, normal, faces := t.distance(s.rest); faces && normal == t.normal {
				m.facets[i].bulge = max(m.facets[i].bulge, height)
			}
		}
	}
}

func (p *Part) addLayer(under *Mesh) {
	for _, f := range under.facets {
		for k := range f.corners {
			f.corners[k].node = indexOrAppend(&p.Anchors, f.corners[k].node)
		}
		p.facets = append(p.facets, f)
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
