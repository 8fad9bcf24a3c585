package trimesh

import (
	"math"
	"sort"

	"sinew/solver/anim"
)

// Segment is where a level crosses a triangle. Those of a consistently wound surface run the same way round.
type Segment struct {
	From, To anim.Vec3
	Triangle int32
	edges    [2][2]int32 // that its ends lie on
}

// Curve is some segments, in no order.
type Curve []Segment

// Slice cuts some triangles at rising levels of a value that each vertex has.
func (m *Mesh) Slice(triangles []int32, value, levels []float64) []Curve {
	curves := make([]Curve, len(levels))
	for _, triangle := range triangles {
		t := m.Triangles[triangle]
		low, high := value[t[0]], value[t[1]]
		if low > high {
			low, high = high, low
		}
		if third := value[t[2]]; third < low {
			low = third
		} else if third > high {
			high = third
		}
		if math.IsInf(high, 1) {
			continue
		}
		for i := sort.SearchFloat64s(levels, low); i < len(levels) && levels[i] < high; i++ {
			curves[i] = append(curves[i], m.cut(triangle, value, levels[i]))
		}
	}
	return curves
}

func (m *Mesh) cut(triangle int32, value []float64, level float64) Segment {
	s, t := Segment{Triangle: triangle}, m.Triangles[triangle]
	for k, a := range t {
		b := t[(k+1)%3]
		switch {
		case value[a] <= level && value[b] > level:
			s.From, s.edges[0] = m.Points[a].Lerp(m.Points[b], (level-value[a])/(value[b]-value[a])), [2]int32{a, b}
		case value[b] <= level && value[a] > level:
			s.To, s.edges[1] = m.Points[b].Lerp(m.Points[a], (level-value[b])/(value[a]-value[b])), [2]int32{b, a}
		}
	}
	return s
}

// Contours divides a curve into its connected pieces.
func (c Curve) Contours() (contours []Curve) {
	sets, first := NewSets(len(c)), make(map[[2]int32]int32, len(c))
	for i := range c {
		for _, edge := range c[i].edges {
			if other, ok := first[edge]; ok {
				sets.Join(int32(i), other)
			} else {
				first[edge] = int32(i)
			}
		}
	}
	numbers := make([]int, len(c)) // one more than each set has among the contours
	for i := range c {
		set := sets.Find(int32(i))
		if numbers[set] == 0 {
			contours = append(contours, nil)
			numbers[set] = len(contours)
		}
		contours[numbers[set]-1] = append(contours[numbers[set]-1], c[i])
	}
	return contours
}

// Closed reports whether a curve has no loose end.
func (c Curve) Closed() bool {
	uses := make(map[[2]int32]int, len(c))
	for i := range c {
		uses[c[i].edges[0]]++
		uses[c[i].edges[1]]++
	}
	for _, count := range uses {
		if count == 1 {
			return false
		}
	}
	return true
}

// Length sums the segments.
func (c Curve) Length() (length float64) {
	for i := range c {
		length += c[i].From.Dist(c[i].To)
	}
	return length
}

// Spread returns a curve's centroid, and the root mean square of its distance from that.
func (c Curve) Spread() (center anim.Vec3, radius float64) {
	length := c.Length()
	if length == 0 {
		if len(c) > 0 {
			center = c[0].From
		}
		return center, 0
	}
	for _, s := range c {
		center = center.AddScaled(s.From.Add(s.To), s.From.Dist(s.To)/length/2)
	}
	for _, s := range c {
		a, b := s.From.Sub(center), s.To.Sub(center)
		radius += (a.Dot(a) + a.Dot(b) + b.Dot(b)) / 3 * a.Dist(b) / length
	}
	return center, math.Sqrt(radius)
}

// Area returns what a closed curve encloses.
func (c Curve) Area() float64 {
	var sum anim.Vec3
	for _, s := range c {
		sum = sum.Add(s.From.Sub(c[0].From).Cross(s.To.Sub(c[0].From)))
	}
	return sum.Len() / 2
}

// Outline is how far a flat curve reaches from a point, in even directions round it. It is 0 where there is no curve.
type Outline [24]float64

// OutlineFrom measures a curve from a point in its plane, given that plane's unit normal.
func (c Curve) OutlineFrom(center, normal anim.Vec3) (outline Outline) {
	const sector = 2 * math.Pi / float64(len(outline))
	x := normal.Perpendicular().Unit()
	y := normal.Cross(x)
	for _, s := range c {
		from, to := s.From.Sub(center), s.To.Sub(center)
		ax, ay, bx, by := from.Dot(x), from.Dot(y), to.Dot(x), to.Dot(y)
		start, cross := math.Atan2(ay, ax), ax*by-ay*bx
		end := start + math.Atan2(cross, ax*bx+ay*by)
		for i := math.Ceil(min(start, end)/sector - 1e-9); i <= max(start, end)/sector+1e-9; i++ {
			sin, cos := math.Sincos(i * sector)
			at := (int(i) + 2*len(outline)) % len(outline)
			if reach := cross / (cos*(by-ay) - sin*(bx-ax)); reach > outline[at] {
				outline[at] = min(reach, max(from.Len(), to.Len()))
			}
		}
	}
	return outline
}

// Coverage returns the share of directions in which there is some curve.
func (o *Outline) Coverage() float64 {
	covered := 0
	for _, reach := range o {
		if reach > 0 {
			covered++
		}
	}
	return float64(covered) / float64(len(o))
}

// Area returns what the outline would enclose if it went all the way round.
func (o *Outline) Area() (area float64) {
	for _, reach := range o {
		area += math.Pi * reach * reach / float64(len(o))
	}
	return area / max(o.Coverage(), 1e-9)
}
