package terrain

import (
	"math"

	"sinew/solver/anim"
)

// Bumps is smooth noise over a plane, without end. It passes through the origin.
type Bumps struct {
	Plane
	// Height is from the lowest hollow to the highest top, and Width from one to the next.
	Height, Width float64
	Seed          int
}

// knot returns the noise at a lattice point, from -½ to ½.
func (s Bumps) knot(x, z int64) float64 {
	if x == 0 && z == 0 {
		return 0
	}
	h := uint64(x)*0x9e3779b97f4a7c15 + uint64(z)*0xc2b2ae3d27d4eb4f + uint64(s.Seed+1)*0x165667b19e3779f9
	h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>27) * 0x94d049bb133111eb
	return float64(h>>11)/(1<<53) - 0.5
}

// cell returns the lattice cell of a coordinate, and the weight of its far side, with its derivative.
func (s Bumps) cell(at float64) (index int64, weight, rate float64) {
	whole := math.Floor(at / s.Width)
	u := at/s.Width - whole
	return int64(whole), u * u * (3 - 2*u), 6 * u * (1 - u) / s.Width
}

// Under implements [Shape].
func (s Bumps) Under(p anim.Vec3) Hit {
	x, u, du := s.cell(p.X)
	z, v, dv := s.cell(p.Z)
	a, b, c, d := s.knot(x, z), s.knot(x+1, z), s.knot(x, z+1), s.knot(x+1, z+1)
	twist := a - b - c + d
	p.Y = s.Gradient*p.Z + s.Height*(a+(b-a)*u+(c-a)*v+twist*u*v)
	return Hit{
		p, anim.Vec3{X: -s.Height * du * (b - a + twist*v), Y: 1, Z: -s.Gradient - s.Height*dv*(c-a+twist*u)}.Unit(),
	}
}

// Nearest implements [Shape]. It is exact at the surface, and near enough close to it.
func (s Bumps) Nearest(p anim.Vec3) Hit { return s.Under(s.Under(p).facing(p).Point).facing(p) }

// Triangles implements [Shape]. Its corners are on a fixed lattice, so the ground does not swim
// when the center moves.
func (s Bumps) Triangles(center anim.Vec3, reach float64) []Triangle {
	const perBump, mostCells = 6, 256
	cell := max(s.Width/perBump, 2*reach/mostCells)
	corner := func(at float64) float64 { return math.Floor((at-reach)/cell) * cell }
	return grid(s, corner(center.X), corner(center.Z), cell, int(2*reach/cell)+2)
}
