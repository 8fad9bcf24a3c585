package draco

import "math"

// octahedron maps directions to a square of side 2·center. The half with +X is the diamond in its middle.
type octahedron struct{ center int32 }

func readOctahedron(r *reader) octahedron {
	levels := r.int32()
	r.int32() // the centre, which follows from that
	if levels < 3 || levels >= 1<<30 || levels&(levels+1) != 0 {
		r.fail("the normals' quantization is out of range")
	}
	return octahedron{levels / 2}
}

// project scales a vector onto the octahedron's surface.
func (o octahedron) project(v vector) vector {
	center := int64(o.center)
	if v.taxicab() == 0 {
		return vector{x: center}
	}
	p := v.scale(center, v.taxicab())
	p.z = center - abs(p.x) - abs(p.y)
	if v.z < 0 {
		p.z = -p.z
	}
	return p
}

// coordinates returns where a point of the surface is in the square. Of two places on its rim it picks the agreed one.
func (o octahedron) coordinates(v vector) (s, t int32) {
	y, z, side := int32(v.y), int32(v.z), 2*o.center
	s, t = y+o.center, z+o.center
	if v.x < 0 {
		s, t = abs(z), abs(y)
		if y >= 0 {
			s = side - s
		}
		if z >= 0 {
			t = side - t
		}
	}
	switch {
	case s%side == 0 && t%side == 0:
		return side, side
	case s == 0 && t > o.center, s == side && t < o.center:
		return s, side - t
	case t == 0 && s > o.center, t == side && s < o.center:
		return side - s, t
	}
	return s, t
}

// direction returns the unit vector for a place in the square.
func (o octahedron) direction(s, t int32) []float32 {
	center := float64(max(o.center, 1))
	y, z := float64(s)/center-1, float64(t)/center-1
	x := 1 - math.Abs(y) - math.Abs(z)
	if x < 0 {
		y, z = y-math.Copysign(x, y), z-math.Copysign(x, z)
	}
	length := math.Sqrt(x*x + y*y + z*z)
	return []float32{float32(x / length), float32(y / length), float32(z / length)}
}

// fold swaps a place, measured from the centre, between the diamond and the corner beside it.
func (o octahedron) fold(s, t int32) (int32, int32) {
	switch c := o.center; {
	case s >= 0 && t >= 0:
		return c - t, c - s
	case s <= 0 && t <= 0:
		return -c - t, -c - s
	case s > 0:
		return c + t, s - c
	default:
		return t - c, c + s
	}
}

// wrap brings a coordinate that has left the square back in at the other side.
func (o octahedron) wrap(n int32) int32 {
	switch levels := 2*o.center + 1; {
	case n > o.center:
		return n - levels
	case n < -o.center:
		return n + levels
	}
	return n
}

// correct adds a prediction to a correction, which was measured with the prediction
// folded into the diamond and turned into its lower left quarter.
func (o octahedron) correct(prediction, value []int32) {
	s, t := prediction[0]-o.center, prediction[1]-o.center
	outside := abs(s)+abs(t) > o.center
	if outside {
		s, t = o.fold(s, t)
	}
	turns := 0
	for ; turns < 4 && (s >= 0 || t > 0); turns++ { // the centre goes all the way round
		s, t = t, -s
	}
	s, t = o.wrap(s+value[0]), o.wrap(t+value[1])
	for range turns {
		s, t = -t, s
	}
	if outside {
		s, t = o.fold(s, t)
	}
	value[0], value[1] = s+o.center, t+o.center
}
