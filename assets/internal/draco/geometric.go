package draco

import (
	"math"
	"slices"
)

// vector is a quantized position. Predictions must match the encoder's exactly, so they are worked in integers.
type vector struct{ x, y, z int64 }

func (v vector) add(w vector) vector { return vector{v.x + w.x, v.y + w.y, v.z + w.z} }
func (v vector) sub(w vector) vector { return vector{v.x - w.x, v.y - w.y, v.z - w.z} }
func (v vector) dot(w vector) int64  { return v.x*w.x + v.y*w.y + v.z*w.z }
func (v vector) taxicab() int64      { return abs(v.x) + abs(v.y) + abs(v.z) }

func (v vector) cross(w vector) vector {
	return vector{v.y*w.z - v.z*w.y, v.z*w.x - v.x*w.z, v.x*w.y - v.y*w.x}
}

func (v vector) scale(times, over int64) vector {
	return vector{v.x * times / over, v.y * times / over, v.z * times / over}
}

func abs[N int32 | int64](n N) N { return max(n, -n) }

func floorSqrt(n uint64) int64 {
	root := min(uint64(math.Sqrt(float64(n))), math.MaxUint32)
	if root*root > n {
		root--
	} else if root < math.MaxUint32 && (root+1)*(root+1) <= n {
		root++
	}
	return int64(root)
}

func (p *predictor) position(c corner) vector {
	xyz := p.positions.integers[3*int(p.positions.entryOf[p.points[c]]):]
	return vector{int64(xyz[0]), int64(xyz[1]), int64(xyz[2])}
}

// readUVs predicts that a face has the same shape in the texture as in space. A flag says which way up it lies.
func (p *predictor) readUVs() predictFunc {
	count := int(p.int32())
	unchanged := readFlags(p.reader)
	if count < 0 || count > len(p.corners) {
		p.fail("it has more orientations than UVs")
		return p.previous
	}
	orientations, last := make([]bool, count), true
	for i := range orientations {
		last = last == unchanged.next()
		orientations[i] = last
	}
	slices.Reverse(orientations)
	return func(entry int, prediction []int32) {
		c := p.corners[entry]
		next, previous := p.entry(c.next()), p.entry(c.previous())
		if next >= entry {
			p.previous(entry, prediction)
			return
		}
		copy(prediction, p.value(next))
		edge := p.position(c.previous()).sub(p.position(c.next()))
		if previous >= entry || slices.Equal(prediction, p.value(previous)) || edge.dot(edge) == 0 {
			return
		}
		if len(orientations) == 0 {
			p.fail("it runs out of orientations")
			return
		}
		unfold(prediction, p.value(previous), edge, p.position(c).sub(p.position(c.next())), orientations[0])
		orientations = orientations[1:]
	}
}

// unfold moves a UV from the start of an edge to a face's third corner, given the UV at the edge's end,
// and the ways in space from its start to its end and to that corner.
func unfold(uv, end []int32, edge, toTip vector, clockwise bool) {
	square, along := edge.dot(edge), edge.dot(toTip)
	height := toTip.sub(edge.scale(along, square))
	across := floorSqrt(uint64(height.dot(height) * square))
	if !clockwise {
		across = -across
	}
	u, v := int64(uv[0]), int64(uv[1])
	du, dv := int64(end[0])-u, int64(end[1])-v
	uv[0], uv[1] = int32((u*square+du*along+dv*across)/square), int32((v*square+dv*along-du*across)/square)
}

func (p *predictor) readNormalMethod(method int, o octahedron) predictFunc {
	if method == fromPrevious {
		return p.previous
	}
	if method != fromFaceNormals || p.positions == nil {
		p.fail("the normals' prediction is unknown")
	}
	flipped := readFlags(p.reader)
	return func(entry int, prediction []int32) {
		var normal vector
		center := p.position(p.corners[entry])
		for c := range p.around(p.corners[entry]) {
			normal = normal.add(p.position(c.next()).sub(center).cross(p.position(c.previous()).sub(center)))
		}
		const longest = 1 << 29
		length := normal.taxicab()
		if length > longest {
			normal = normal.scale(1, length/longest)
		}
		normal = o.project(normal)
		if flipped.next() {
			normal = vector{}.sub(normal)
		}
		prediction[0], prediction[1] = o.coordinates(normal)
	}
}
