// Package inspect is what the solver tells editors and checks about its work: drawings of constraints, limbs,
// colliders, gaits and the state of a drive. It is plain data.
package inspect

import "sinew/solver/anim"

// Guides is a drawing, in world space, of what some constraints do. The zero value is empty, and
// gathering into it again reuses its memory.
type Guides struct {
	Lines     []GuideLine
	Points    []GuidePoint
	Triangles []GuideTriangle
}

// GuideLine is a straight line. Arcs and circles come as runs of them.
type GuideLine struct {
	From, To anim.Vec3
	Role     GuideRole
	Dashed   bool
}

// GuidePoint is a marker, to be drawn at a fixed size on screen.
type GuidePoint struct {
	At   anim.Vec3
	Role GuideRole
}

// GuideTriangle is part of a surface, to be drawn translucent and from both sides.
type GuideTriangle struct {
	A, B, C anim.Vec3
	Role    GuideRole
}

// GuideRole is what a guide stands for, which decides its color.
type GuideRole uint8

// The roles.
const (
	GuideTarget  GuideRole = iota // a target, or the way to it
	GuideAxis                     // a direction that the constraint aims, or turns about
	GuidePole                     // a pole, or an up direction
	GuidePlane                    // a plane that the bone stays in or on
	GuideLimit                    // a bound that the bone is within
	GuideStopped                  // a bound that is stopping the bone now
	GuideBefore                   // where the bone was before the constraint
)

// GuideFilter picks what to draw, by a constraint's place in the rig and the node that it is on.
type GuideFilter func(stack, constraint, node int) bool
