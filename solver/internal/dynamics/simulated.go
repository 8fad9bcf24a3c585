package dynamics

import (
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/internal/eval"
	"sinew/solver/internal/physics"
	"sinew/solver/rig"
)

// simulated is the evaluator of a constraint with a memory. While its group is stepped it gives
// the simulation a goal; afterwards it applies the deflection that came back.
type simulated struct {
	node, parent int
	tail         anim.Vec3
	along, side  anim.Vec3 // unit vectors: toward the tail, and across
	slot         int       // in frame.deflections
	// One of these is set.
	spring *springNumbers
	delay  *eval.Number
	cloth  *clothNumbers
	vrm    *vrmNumbers
}

func newSimulated(b *eval.Binder) *simulated {
	b.Op.Simulated = true
	if simulation := rig.SimulationOf(b.Op.Constraint); simulation != nil {
		b.Op.IgnoresKeys = simulation.IgnoreKeys && !b.Graph.IsControl(b.Owner) // a control's keys are the rig's own
	}
	node := &b.Skeleton.Nodes[b.Owner]
	return &simulated{
		node: b.Owner, parent: b.Need(node.Parent), tail: node.Tail, along: node.Tail.Unit(),
		side: node.Tail.Perpendicular(),
	}
}

// center returns the node whose own motion the bone does not feel, or -1.
func (s *simulated) center() int {
	switch {
	case s.spring != nil:
		return s.spring.center
	case s.vrm != nil:
		return s.vrm.center
	}
	return -1
}

// isDriven reports whether a property or an override changes any of a constraint's numbers but its influence.
// They must be bound already.
func isDriven(b *eval.Binder, c *rig.Common) bool {
	return len(b.Op.Overrides) > 0 || slices.ContainsFunc(b.Fields, func(f rig.Field) bool {
		return f.Number != nil && f.Number != &c.Influence && f.Number.Property != ""
	})
}

// axes returns the bone's reach and two unit axes, after its scale and before its rotation.
func (s *simulated) axes(local *anim.Transform) (reach, along, side anim.Vec3) {
	scale := local.Scale
	reach = scale.Mul(s.tail)
	if math.Abs(scale.Y-scale.X)+math.Abs(scale.Z-scale.X) < 1e-5*scale.X { // even, but for float32 rounding
		return reach, s.along, s.side
	}
	along = reach.Unit()
	if along == (anim.Vec3{}) {
		along = s.along
	}
	side = s.side.Reject(along).Unit()
	if side == (anim.Vec3{}) {
		side = along.Perpendicular()
	}
	return reach, along, side
}

var noParent = anim.IdentityAffine()

func (s *simulated) capture(f *eval.Frame, goal *physics.Goal) {
	local, parent := &f.Local[s.node], &noParent
	if s.parent >= 0 {
		parent = &f.World[s.parent]
	}
	reach, along, side := s.axes(local)
	along, side = local.Rotation.Rotate(along), local.Rotation.Rotate(side)
	scaled, across := parent.Vector(along), parent.Vector(side)
	square := scaled.Dot(scaled)
	stretch := math.Sqrt(square)
	goal.Head, goal.Length, goal.Handedness = parent.Vector(local.Translation).Add(parent.T), stretch*reach.Len(), 1
	if math.Abs(across.Dot(across)-square)+math.Abs(across.Dot(scaled)) < 1e-9*square {
		// even scale: one root serves both
		goal.Along, goal.Side = scaled.Scale(1/stretch), across.Scale(1/stretch)
	} else {
		goal.Along = scaled.Unit()
		goal.Side = across.Reject(goal.Along).Unit()
		if goal.Along == (anim.Vec3{}) || goal.Side == (anim.Vec3{}) {
			goal.Along, goal.Side = along, side // scaled to nothing, and so unseen
		}
	}
	goal.SkewedSide, goal.SkewedThird = anim.Vec3{}, anim.Vec3{}
	if stretch > 0 && !physics.IsEven(parent.X, parent.Y, parent.Z) {
		goal.SkewedSide, goal.SkewedThird = across.Scale(1/stretch), parent.Vector(along.Cross(side)).Scale(1/stretch)
	}
	if parent.Det() < 0 {
		goal.Handedness = -1
	}
}

func (s *simulated) Apply(f *eval.Frame, influence float64) {
	local, d := &f.Local[s.node], &f.Deflections[s.slot]
	reach, along, side := s.axes(local)
	axis := along.Scale(d.Rotation.X).AddScaled(side, d.Rotation.Y).AddScaled(along.Cross(side), d.Rotation.Z)
	turn := anim.Quat{X: axis.X, Y: axis.Y, Z: axis.Z, W: d.Rotation.W}
	if influence < 1 {
		turn = anim.IdentityQuat().Slerp(turn, influence)
	}
	local.Rotation = local.Rotation.Mul(turn)
	if d.AxialOffset != 0 {
		local.Translation = local.Translation.AddScaled(local.Rotation.Rotate(reach), d.AxialOffset*influence)
	}
}

// Guide shows the goal that the bone lags behind, and a spring's cone about it.
func (s *simulated) Guide(f *eval.Frame, pen *eval.Sketch) {
	pen.Ghost()
	if s.spring == nil {
		return
	}
	goal, limit := pen.Before.Vector(s.tail), f.Number(s.spring.limit)*rig.Degree
	if limit >= math.Pi {
		return
	}
	role := inspect.GuideLimit
	if goal.Angle(pen.After.Vector(s.tail)) > limit-rig.Degree/2 {
		role = inspect.GuideStopped
	}
	pen.Cone(role, pen.Before.T, goal.Unit(), limit, goal.Len()/2)
}
