package check

import (
	"context"
	"fmt"
	"math"
	"slices"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/solver/tools/controlrig"
)

// Hinges is the joints whose bend should stay in a range that nothing need enforce, as a spec declares them.
type Hinges struct {
	Joints []HingeRange
	// Times is the frames of the clip that they were declared for. It is measured on those, whatever
	// rate it is baked at.
	Times []float64
	// Strict makes a violation an error.
	Strict bool
}

// HingeRange is one joint, and how many degrees from straight it may be bent.
type HingeRange struct {
	Node int
	controlrig.Hinge
	Range controlrig.Range
}

// Violation is a frame on which a joint is out of its range.
type Violation struct {
	// Frame is an index into [Hinges.Times].
	Frame int
	// Angle is the degrees from straight, and Excess those by which it is past the range: negative below it.
	Angle, Excess float64
}

// Violations returns each joint's violations in a run.
func (h *Hinges) Violations(ctx context.Context, run *solver.Run) ([][]Violation, error) {
	const slack = 0.5 // degrees
	found := make([][]Violation, len(h.Joints))
	if len(h.Joints) == 0 {
		return found, nil
	}
	player, nodes := run.NewPlayer(), run.Program().Skeleton().Nodes
	for frame, time := range h.Times {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		player.Seek(time)
		for i, joint := range h.Joints {
			turn := nodes[joint.Node].Rest.Rotation.Inverse().Mul(player.Pose().Local[joint.Node].Rotation)
			angle := joint.Rest + joint.Sign*rig.EulerDegrees(turn, anim.Vec3{}).Array()[joint.Axis]
			excess := angle - min(max(angle, joint.Range[0]), joint.Range[1])
			if math.Abs(excess) > slack {
				found[i] = append(found[i], Violation{frame, angle, excess})
			}
		}
	}
	return found, nil
}

func (h *Hinges) has(node int) bool {
	return slices.ContainsFunc(h.Joints, func(joint HingeRange) bool { return joint.Node == node })
}

// findHingesOutOfRange reports each run of frames on which a joint is past one end of its range.
func (t *motionCheck) findHingesOutOfRange(ctx context.Context) error {
	hinges := t.hinges
	if t.run.Motion().Clip < 0 {
		hinges.Times = t.times
	}
	all, err := hinges.Violations(ctx, t.run)
	for i, left := range all {
		for len(left) > 0 {
			end := 1
			for end < len(left) && left[end].Frame == left[end-1].Frame+1 && left[end].Excess*left[0].Excess > 0 {
				end++
			}
			t.findings = append(t.findings, t.describeOutOfRange(&hinges, hinges.Joints[i], left[:end]))
			left = left[end:]
		}
	}
	return err
}

func (t *motionCheck) describeOutOfRange(hinges *Hinges, joint HingeRange, run []Violation) Finding {
	worst := run[0]
	for _, v := range run {
		if math.Abs(v.Excess) > math.Abs(worst.Excess) {
			worst = v
		}
	}
	frames := "1 frame"
	if len(run) > 1 {
		frames = fmt.Sprintf("%d frames", len(run))
	}
	f := t.at(Finding{
		Code: "hinge-violation", Cause: "overflexion", Severity: Warning,
		Bone: t.skeleton.Label(joint.Node), Node: joint.Node, Stack: -1, Constraint: -1,
		Message: fmt.Sprintf("%s is outside its range of %g° to %g° on %s, and reaches %.1f°. "+
			"Change the pose or the target, or give it a hinge constraint.",
			t.name(joint.Node), joint.Range[0], joint.Range[1], frames, worst.Angle),
	}, hinges.Times[worst.Frame])
	f.Start, f.End = hinges.Times[run[0].Frame], hinges.Times[run[len(run)-1].Frame]
	f.First, f.Last = t.frameAt(f.Start), t.frameAt(f.End)
	if worst.Excess < 0 {
		f.Cause = "hyperextension"
	}
	if hinges.Strict {
		f.Severity = Error
	}
	t.eachLimb(func(_ int, op *solver.Operation) {
		if len(op.Limb.Joints) == 2 && op.Limb.Knee() == joint.Node {
			f.Stack, f.Constraint, f.remedies = op.Stack, op.Constraint, []remedy{t.hingeRemedy(op)}
		}
	})
	return f
}
