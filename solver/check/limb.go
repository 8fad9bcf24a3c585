package check

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/iktools"
	"sinew/solver/inspect"
	"sinew/solver/internal/ik"
)

// bearing is a limb as the parent of its chain sees it, so that the body's own turning drops out.
type bearing struct {
	// line, bend and pole are unit directions from the root: to the tip, the knee's side and the pole.
	line, bend, pole anim.Vec3
	// target is the way to the target, in the limb's lengths.
	target anim.Vec3
	first  anim.Affine
	// bowed is whether the knee stands far enough from the line for its direction to be seen.
	bowed bool
}

func bearingOf(l *inspect.LimbPose, length float64) bearing {
	const visible = 0.05
	into, _ := l.Parent.Inverse()
	from := func(p anim.Vec3) anim.Vec3 { return into.Vector(p.Sub(l.Root)).Unit() }
	return bearing{
		line: from(l.Tip), bend: into.Vector(l.Bend).Unit(), pole: from(l.Pole), first: into.Mul(l.First),
		target: from(l.Target).Scale(reachOf(l, length)),
		bowed:  l.Knee.Sub(l.Root).Reject(l.Tip.Sub(l.Root).Unit()).Len() > visible*l.Length,
	}
}

// bearings returns a limb as it comes into its ik, and as it leaves.
func bearings(e *solver.Effect) (incoming, solved bearing) {
	return bearingOf(&e.LimbBefore, e.LimbBefore.Length), bearingOf(&e.LimbAfter, e.LimbBefore.Length)
}

// reachOf returns the distance to the target as a share of a length.
func reachOf(l *inspect.LimbPose, length float64) float64 {
	if !(length > 0) {
		return 0
	}
	return l.Target.Dist(l.Root) / length
}

// swivel returns how far the bend plane turns about the line from one bearing to another. A
// plane that cannot be seen is taken to turn with the first bone.
func swivel(from, to *bearing) float64 {
	was, now := from.line.Cross(from.bend), to.line.Cross(to.bend)
	if !from.bowed || !to.bowed {
		back, _ := from.first.Inverse()
		now = to.first.Vector(back.Vector(was))
	}
	return ik.Swivel(anim.Between(from.line, to.line).Rotate(was), now, to.line)
}

// danger returns the direction that the target must keep clear of, as an offset square to the
// target's own, whose length is the sine of the angle between them. That is the pole, on either side
// of the root; with no pole, it is straight behind the incoming pose.
func danger(incoming, solved *bearing, hasPole bool) anim.Vec3 {
	aim := solved.target.Unit()
	if hasPole {
		return solved.pole.Reject(aim)
	}
	offset := incoming.line.Reject(aim)
	if incoming.line.Dot(aim) > 0 {
		return cmp.Or(offset.Unit(), aim.Perpendicular())
	}
	return offset
}

func angleOfSine(sine float64) float64 { return math.Asin(min(sine, 1)) }

// nearest returns how close the straight path between two points comes to the origin.
func nearest(a, b anim.Vec3) float64 {
	op := b.Sub(a)
	if op == (anim.Vec3{}) {
		return a.Len()
	}
	return a.Lerp(b, min(max(-a.Dot(op)/op.Dot(op), 0), 1)).Len()
}

// kneeBend returns how far a limb is from straight.
func kneeBend(l *inspect.LimbPose) float64 { return l.Knee.Sub(l.Root).Angle(l.Tip.Sub(l.Knee)) }

// Series is a limb's measures on each frame of a motion, for a plot.
type Series struct {
	Times []float64
	// Swivel is how many degrees the bend plane has turned about the line since the frame before.
	Swivel []float64
	// Reach is the distance to the target, as a share of the limb's length.
	Reach []float64
	// Clearance is the degrees between the pole and the line to the target, from 0 to 90. With no
	// pole it is those between the target and straight behind the incoming pose.
	Clearance []float64
}

// Plot measures a limb over a run, as the checks do. FPS is as in [Options].
func Plot(ctx context.Context, run *solver.Run, limb iktools.Ref, fps float64) (*Series, error) {
	t, err := newMotionCheck(newSubject(run.Program(), &studies{}), run.Motion(), fps)
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(t.ops, func(s solver.Operation) bool {
		return s.Limb != nil && s.Stack == limb.Stack && s.Constraint == limb.Constraint &&
			(limb.Node < 0 || s.Node == limb.Node)
	})
	if at < 0 {
		return nil, errors.New("this constraint bends no limb")
	}
	t.run, t.watched = run, []*solver.Operation{&t.ops[at]}
	s := &Series{}
	err = t.play(ctx, func() {
		_, was := bearings(&t.was[at])
		incoming, now := bearings(&t.now[at])
		s.Times = append(s.Times, t.time)
		s.Swivel, s.Reach = append(s.Swivel, math.Abs(degrees(swivel(&was, &now)))), append(s.Reach, now.target.Len())
		s.Clearance = append(s.Clearance, degrees(angleOfSine(danger(&incoming, &now, t.ops[at].Limb.Pole >= 0).Len())))
	})
	return s, err
}
