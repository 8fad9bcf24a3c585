package eval

import (
	"math"

	"sinew/solver/anim"
	"sinew/solver/inspect"
)

// Sketch is the pen that one operation draws its guides with. Everything is in world space.
type Sketch struct {
	guides *inspect.Guides
	// Before and After are the owner's world matrix on either side of the operation.
	Before, After anim.Affine
	// Tail is the owner's tail in its own space.
	Tail anim.Vec3
	// Size is a length that suits the owner: its own, unless that is too small to see.
	Size float64
	// Bound is the role for a limit: GuideStopped if the operation changed the owner.
	Bound inspect.GuideRole
}

func (s *Sketch) place(skeleton *anim.Skeleton, owner int, after anim.Affine, changed bool) {
	s.After, s.Tail, s.Bound = after, skeleton.Nodes[owner].Tail, inspect.GuideLimit
	s.Size = min(max(skeleton.Length(owner), skeleton.Size()/30), skeleton.Size()/4)
	if changed {
		s.Bound = inspect.GuideStopped
	}
}

// Line draws a solid line.
func (s *Sketch) Line(role inspect.GuideRole, from, to anim.Vec3) {
	s.guides.Lines = append(s.guides.Lines, inspect.GuideLine{From: from, To: to, Role: role})
}

// Dashed draws a dashed line.
func (s *Sketch) Dashed(role inspect.GuideRole, from, to anim.Vec3) {
	s.guides.Lines = append(s.guides.Lines, inspect.GuideLine{From: from, To: to, Role: role, Dashed: true})
}

// Point draws a marker.
func (s *Sketch) Point(role inspect.GuideRole, at anim.Vec3) {
	s.guides.Points = append(s.guides.Points, inspect.GuidePoint{At: at, Role: role})
}

// Triangle fills a triangle.
func (s *Sketch) Triangle(role inspect.GuideRole, a, b, c anim.Vec3) {
	s.guides.Triangles = append(s.guides.Triangles, inspect.GuideTriangle{A: a, B: b, C: c, Role: role})
}

// Link ties the owner's head to a target.
func (s *Sketch) Link(target anim.Vec3) {
	s.Dashed(inspect.GuideTarget, s.After.T, target)
	s.Point(inspect.GuideTarget, target)
}

// LinkTo ties the owner to a target's head, and shows where it was before.
func (s *Sketch) LinkTo(f *Frame, target int) {
	s.Link(f.World[target].T)
	s.Ghost()
}

// Ghost shows where the bone was before the operation, if it has moved.
func (s *Sketch) Ghost() {
	if was := s.Before.Point(s.Tail); was.Dist(s.After.Point(s.Tail))+s.Before.T.Dist(s.After.T) > s.Size/100 {
		s.Dashed(inspect.GuideBefore, s.Before.T, was)
		s.Point(inspect.GuideBefore, was)
	}
}

// Arrow runs from a point along a vector.
func (s *Sketch) Arrow(role inspect.GuideRole, from, along anim.Vec3) {
	tip, side := from.Add(along), along.Perpendicular().Scale(along.Len()/16)
	s.Line(role, from, tip)
	neck, other := from.AddScaled(along, 0.85), along.Unit().Cross(side)
	for _, barb := range [...]anim.Vec3{side, other, side.Scale(-1), other.Scale(-1)} {
		s.Line(role, tip, neck.Add(barb))
	}
}

// Pointer draws one of the owner's own axes, long enough to stand clear of the bone.
func (s *Sketch) Pointer(role inspect.GuideRole, axis anim.Vec3) {
	s.Arrow(role, s.After.T, s.After.Vector(axis).Unit().Scale(1.5*s.Size))
}

// Sector is a fan at the owner's head, whose axis and spoke are given in another space.
func (s *Sketch) Sector(role inspect.GuideRole, space anim.Affine, axis, spoke anim.Vec3, radius, from, to float64) {
	spoke = spoke.Reject(axis).Unit()
	if spoke == (anim.Vec3{}) {
		spoke = axis.Perpendicular()
	}
	across := space.Vector(axis.Cross(spoke))
	spoke = space.Vector(spoke).Unit()
	s.Fan(role, s.After.T, spoke.Cross(across).Unit(), spoke.Scale(radius), from, to)
}

// Patch is a square of a plane, with a cross through its centre.
func (s *Sketch) Patch(role inspect.GuideRole, center, u, v anim.Vec3) {
	u, v = u.Unit().Scale(s.Size), v.Unit().Scale(s.Size)
	s.Quad(role, center, u, v)
	s.Dashed(role, center.Sub(u), center.Add(u))
	s.Dashed(role, center.Sub(v), center.Add(v))
}

// Arc draws the path of centre + spoke as the spoke turns about a unit axis, between two angles.
func (s *Sketch) Arc(role inspect.GuideRole, center, axis, spoke anim.Vec3, from, to float64) {
	eachChord(center, axis, spoke, from, to, func(a, b anim.Vec3) { s.Line(role, a, b) })
}

// Fan is an arc filled to its centre, with its two ends drawn unless it is a whole turn.
func (s *Sketch) Fan(role inspect.GuideRole, center, axis, spoke anim.Vec3, from, to float64) {
	eachChord(center, axis, spoke, from, to, func(a, b anim.Vec3) {
		s.Line(role, a, b)
		s.Triangle(role, center, a, b)
	})
	if math.Abs(to-from) < 2*math.Pi {
		s.Line(role, center, center.Add(anim.AxisAngle(axis, from).Rotate(spoke)))
		s.Line(role, center, center.Add(anim.AxisAngle(axis, to).Rotate(spoke)))
	}
}

func eachChord(center, axis, spoke anim.Vec3, from, to float64, draw func(a, b anim.Vec3)) {
	const longest = math.Pi / 24
	sweep := min(max(to-from, -2*math.Pi), 2*math.Pi)
	chords := math.Ceil(math.Abs(sweep) / longest)
	spoke = anim.AxisAngle(axis, from).Rotate(spoke)
	turn := anim.AxisAngle(axis, sweep/max(chords, 1))
	for range int(chords) {
		next := turn.Rotate(spoke)
		draw(center.Add(spoke), center.Add(next))
		spoke = next
	}
}

// Circle draws a circle about a unit axis.
func (s *Sketch) Circle(role inspect.GuideRole, center, axis anim.Vec3, radius float64) {
	s.Arc(role, center, axis, axis.Perpendicular().Scale(radius), 0, 2*math.Pi)
}

// Cone opens from an apex about a unit axis, by a half angle, with sides of a given length.
func (s *Sketch) Cone(role inspect.GuideRole, apex, axis anim.Vec3, angle, length float64) {
	spoke := anim.AxisAngle(axis.Perpendicular(), angle).Rotate(axis).Scale(length)
	s.Fan(role, apex, axis, spoke, 0, 2*math.Pi)
}

// Quad is a filled parallelogram that reaches u and v to either side of its centre.
func (s *Sketch) Quad(role inspect.GuideRole, center, u, v anim.Vec3) {
	corners := [4]anim.Vec3{center.Add(u).Add(v), center.Sub(u).Add(v), center.Sub(u).Sub(v), center.Add(u).Sub(v)}
	for i, corner := range corners {
		s.Line(role, corner, corners[(i+1)%4])
	}
	s.Triangle(role, corners[0], corners[1], corners[2])
	s.Triangle(role, corners[0], corners[2], corners[3])
}

// Box outlines the box from low to high in a space.
func (s *Sketch) Box(role inspect.GuideRole, space anim.Affine, low, high anim.Vec3) {
	corner := func(bits int) anim.Vec3 {
		ends := [2]anim.Vec3{low, high}
		return space.Point(anim.Vec3{X: ends[bits&1].X, Y: ends[bits>>1&1].Y, Z: ends[bits>>2].Z})
	}
	for bits := range 8 {
		for axis := range 3 {
			if other := bits | 1<<axis; other != bits {
				s.Line(role, corner(bits), corner(other))
			}
		}
	}
}

// Guider is an evaluator that can draw its effect. It is called just after apply, even at an
// influence of 0, when the world matrices of its owner, of all that it declared and of their
// ancestors are up to date.
type Guider interface {
	Guide(f *Frame, s *Sketch)
}

// EvaluateGuides is [Graph.Evaluate] that also replaces dst with the guides of the chosen operations.
func (g *Graph) EvaluateGuides(f *Frame, dst *inspect.Guides, chosen inspect.GuideFilter) {
	*dst = inspect.Guides{Lines: dst.Lines[:0], Points: dst.Points[:0], Triangles: dst.Triangles[:0]}
	s := &Sketch{guides: dst}
	for i := range g.Whole.Steps {
		step := &g.Whole.Steps[i]
		g.Whole.Prepare(f, step)
		op := step.Op
		drawer, draws := op.Evaluator.(Guider)
		if !draws || chosen != nil && !chosen(op.Stack, op.Index, op.Owner) {
			op.Run(f)
			continue
		}
		g.UpdateLineage(f, op.Owner)
		was := f.Local[op.Owner]
		s.Before = f.World[op.Owner]
		op.Run(f)
		for _, nodes := range [][]int{op.Writes, op.Needs, op.peeks} {
			for _, node := range nodes {
				g.UpdateLineage(f, node)
			}
		}
		s.place(g.Skeleton, op.Owner, f.World[op.Owner], was != f.Local[op.Owner])
		drawer.Guide(f, s)
	}
	g.Finish(f)
}
