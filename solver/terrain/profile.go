package terrain

import (
	"math"
	"slices"
	"sort"

	"sinew/solver/anim"
)

// Profile is ground that is the same all along X: corners in order of Z, level beyond both ends.
type Profile []anim.Vec3

// Stairs go up along +Z from a distance, over a landing, and down again.
func Stairs(distance, rise, tread float64, steps int) Profile {
	const landing = 6 // treads
	var p Profile
	for i := range steps {
		z := distance + float64(i)*tread
		p = append(p, anim.Vec3{Y: float64(i) * rise, Z: z}, anim.Vec3{Y: float64(i+1) * rise, Z: z})
	}
	middle := p[len(p)-1].Z + landing*tread/2
	for _, corner := range slices.Backward(p) {
		p = append(p, anim.Vec3{Y: corner.Y, Z: 2*middle - corner.Z})
	}
	return p
}

// Wall stands across +Z at a distance, leans away by an angle, and ends in a level ledge.
func Wall(distance, height, lean float64) Profile {
	return Profile{{Z: distance}, {Y: height, Z: distance + height*math.Tan(lean)}}
}

// after returns the number of the first corner beyond z.
func (s Profile) after(z float64) int {
	return sort.Search(len(s), func(i int) bool { return s[i].Z > z })
}

// Under implements [Shape].
func (s Profile) Under(p anim.Vec3) Hit {
	i := s.after(p.Z)
	if i == 0 || i == len(s) {
		return Hit{anim.Vec3{X: p.X, Y: s[max(i-1, 0)].Y, Z: p.Z}, up}
	}
	span := s[i].Sub(s[i-1])
	return Hit{
		anim.Vec3{X: p.X, Y: s[i-1].Y + span.Y*(p.Z-s[i-1].Z)/span.Z, Z: p.Z}, anim.Vec3{Y: span.Z, Z: -span.Y}.Unit(),
	}
}

// Nearest implements [Shape].
func (s Profile) Nearest(p anim.Vec3) Hit {
	best := s.Under(p)
	outside, least := p.Y >= best.Point.Y, math.Abs(p.Y-best.Point.Y)
	for i := max(s.after(p.Z-least), 1); i < len(s) && s[i-1].Z <= p.Z+least; i++ {
		a, b := s[i-1], s[i]
		a.X, b.X = p.X, p.X
		if at := nearestOnSegment(a, b, p); at.Dist(p) < least {
			best, least = Hit{at, anim.Vec3{Y: b.Z - a.Z, Z: a.Y - b.Y}.Unit()}, at.Dist(p)
		}
	}
	return best.toward(p, outside)
}

// toward turns the normal along the line to p, which rounds off edges.
func (h Hit) toward(p anim.Vec3, outside bool) Hit {
	const touching = 1e-9
	if line := p.Sub(h.Point); line.Len() > touching*(1+p.Len()) {
		h.Normal = line.Unit()
		if !outside {
			h.Normal = h.Normal.Scale(-1)
		}
	}
	return h
}

func nearestOnSegment(a, b, p anim.Vec3) anim.Vec3 {
	span := b.Sub(a)
	square := span.Dot(span)
	if square == 0 {
		return a
	}
	return a.AddScaled(span, min(max(p.Sub(a).Dot(span)/square, 0), 1))
}

// Triangles implements [Shape].
func (s Profile) Triangles(center anim.Vec3, reach float64) []Triangle {
	first, last := s[0], s[len(s)-1]
	first.Z, last.Z = min(first.Z, center.Z)-reach, max(last.Z, center.Z)+reach
	corners := slices.Concat(Profile{first}, s, Profile{last})
	left, right := anim.Vec3{X: center.X - reach}, anim.Vec3{X: center.X + reach}
	var triangles []Triangle
	for i, far := range corners[1:] {
		near := corners[i]
		triangles = appendQuad(triangles, near.Add(left), far.Add(left), far.Add(right), near.Add(right))
	}
	return triangles
}
