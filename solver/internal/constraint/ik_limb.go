package constraint

import (
	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/internal/eval"
	"sinew/solver/internal/ik"
)

func (e *ikReach) limb() *inspect.Limb {
	if e.chain == nil {
		return nil
	}
	l := &inspect.Limb{
		Nodes: e.nodes, Target: e.target, Pole: e.pole, Tail: e.tail, SideX: e.sideX, SideZ: e.sideZ,
		Stretches: e.stretches,
	}
	for _, i := range e.chain.Moving() {
		l.Joints = append(l.Joints, e.nodes[i])
	}
	l.Hinge = e.chain.Joint(e.knee()).Hinge
	return l
}

// knee returns the place in the chain of its middle joint.
func (e *ikReach) knee() int { return e.chain.Moving()[len(e.chain.Moving())/2] }

// pose measures the limb. The world matrices of all that it reads and writes are up to date.
func (e *ikReach) pose(f *eval.Frame) inspect.LimbPose {
	knee, own := e.knee(), &f.World[e.owner]
	l := inspect.LimbPose{
		Root: f.World[e.nodes[0]].T, Knee: f.World[e.nodes[knee]].T, Tip: own.T, Target: f.World[e.target].T,
		Parent: f.ParentWorld(e.parent), First: f.World[e.nodes[0]],
	}
	if e.endsInTail() {
		l.Tip = own.Point(e.solvedTail(f))
	} else {
		l.Target = l.Target.Sub(own.Vector(e.tail))
	}
	l.Pole = l.Root
	if e.pole >= 0 {
		l.Pole = f.World[e.pole].T
	}
	end, moving := l.Tip, e.chain.Moving()
	for i := len(moving) - 1; i >= 0; i-- {
		head := f.World[e.nodes[moving[i]]].T
		l.Length, end = l.Length+end.Dist(head), head
	}
	preferred := l.First.Vector(e.sideX)
	if knee > 0 {
		above, along := &f.World[e.nodes[knee-1]], f.Local[e.nodes[knee]].Translation
		preferred = above.Vector(along.Cross(e.chain.Joint(knee).Hinge))
		l.Hinge = preferred.Cross(above.Vector(along)).Unit()
	}
	const straight = 0.01 // of the length, between the knee and the line
	line := l.Tip.Sub(l.Root).Unit()
	l.Bend = l.Knee.Sub(l.Root).Reject(line)
	if l.Bend.Len() <= straight*l.Length {
		l.Bend = preferred.Reject(line)
	}
	l.Bend = l.Bend.Unit()
	return l
}

// solvedTail returns the owner's tail, moved out as far as stretching has moved its children.
func (e *ikReach) solvedTail(f *eval.Frame) anim.Vec3 {
	if e.tailChild >= 0 {
		return f.Local[e.tailChild].Translation
	}
	return e.tail
}

func (e *ikReach) Guide(f *eval.Frame, s *eval.Sketch) {
	target := f.World[e.target].T
	s.Point(inspect.GuideTarget, target)
	s.Ghost()
	if e.chain == nil {
		s.Link(target)
		return
	}
	l := e.pose(f)
	s.Dashed(inspect.GuideTarget, l.Root, target)
	if l.Tip.Dist(l.Target) > l.Length/100 {
		s.Line(inspect.GuideStopped, l.Tip, l.Target)
	}
	s.Triangle(inspect.GuidePlane, l.Root, l.Knee, l.Tip)
	s.Line(inspect.GuidePlane, l.Root, l.Knee)
	s.Line(inspect.GuidePlane, l.Knee, l.Tip)
	if e.pole >= 0 {
		s.Dashed(inspect.GuidePole, l.Knee, l.Pole)
		s.Point(inspect.GuidePole, l.Pole)
	} else if l.Knee != l.Root {
		s.Arrow(inspect.GuideAxis, l.Knee, l.Bend.Scale(l.Length/5))
	}
	for _, i := range e.chain.Moving() {
		end := l.Tip
		if i+1 < len(e.nodes) {
			end = f.World[e.nodes[i+1]].T
		}
		parent := e.parent
		if i > 0 {
			parent = e.nodes[i-1]
		}
		guideLimits(s, e.chain.Joint(i), f.Local[e.nodes[i]].Rotation, f.ParentWorld(parent), f.World[e.nodes[i]].T,
			end)
	}
}

// guideLimits fans out, for each limited axis, how far a joint's bone may swing from where it is.
func guideLimits(s *eval.Sketch, joint *ik.Joint, rotation anim.Quat, parent anim.Affine, head, end anim.Vec3) {
	angles := joint.Angles(rotation)
	for i, axis := range joint.Axes(angles) {
		if !joint.Limited(i) {
			continue
		}
		axis = parent.Vector(axis).Unit()
		if parent.Det() < 0 {
			axis = axis.Scale(-1)
		}
		spoke, role := end.Sub(head).Scale(0.5), inspect.GuideLimit
		if spoke.Reject(axis).Len() < spoke.Len()/4 { // a limit on roll
			spoke = axis.Perpendicular().Scale(spoke.Len() / 2)
		}
		below, above := joint.Min[i]-angles[i], joint.Max[i]-angles[i]
		if min(-below, above) < 1e-6 {
			role = inspect.GuideStopped
		}
		s.Fan(role, head, axis, spoke, below, above)
	}
}

// LimbOf returns the limb that an operation bends, or nil unless it is an ik with a chain.
func LimbOf(op *eval.Operation) *inspect.Limb {
	if reach, ok := op.Evaluator.(*ikReach); ok {
		return reach.limb()
	}
	return nil
}

// MeasureLimb overwrites dst if the operation bends a limb. The world matrices of its bone's lineage are up to date.
func MeasureLimb(op *eval.Operation, f *eval.Frame, dst *inspect.LimbPose) {
	if reach, ok := op.Evaluator.(*ikReach); ok && reach.chain != nil {
		*dst = reach.pose(f)
	}
}
