package check

import (
	"math"
	"slices"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/rig"
)

func init() { motionRules = append(motionRules, watchKnees, watchHinges) }

// offHinge returns how far a knee bends backward, and how far sideways.
func offHinge(l *inspect.LimbPose) (backward, sideways float64) {
	upper, lower := l.Knee.Sub(l.Root).Unit(), l.Tip.Sub(l.Knee).Unit()
	// Or it is folded flat.
	if angle := math.Atan2(upper.Cross(lower).Dot(l.Hinge), upper.Dot(lower)); angle > -170*rig.Degree {
		backward = max(0, -angle)
	}
	return backward, angleOfSine(math.Abs(lower.Dot(l.Hinge)))
}

// hingeCode keeps hinge-violation, on a joint with a declared range, for what the spec calls one.
func (s *subject) hingeCode(node int) string {
	if s.hinges.has(node) {
		return "off-hinge"
	}
	return "hinge-violation"
}

// watchKnees finds a knee that IK bends the wrong way, by more than the pose that came in did.
func watchKnees(t *motionCheck) {
	const mostBackward, mostSideways = 10 * rig.Degree, 30 * rig.Degree
	t.eachLimb(func(i int, op *solver.Operation) {
		if len(op.Limb.Joints) != 2 {
			return
		}
		var angle float64
		var way string
		declared := t.hinges.has(op.Limb.Knee()) // its range says how far back it may bend
		t.watch(op, func() float64 {
			wasBack, wasSide := offHinge(&t.now[i].LimbBefore)
			switch back, side := offHinge(&t.now[i].LimbAfter); {
			case side-wasSide > mostSideways && side > back:
				angle, way = side, "sideways"
			case back-wasBack > mostBackward && !declared:
				angle, way = back, "backward"
			default:
				angle = 0
			}
			return angle
		}, func() Finding {
			f := t.limbFinding(t.hingeCode(op.Limb.Knee()), Warning, i, "%s bends %.0f° %s, "+
				"because it comes into the IK already bent a little that way, and IK carries the bend on.",
				t.name(op.Limb.Knee()), degrees(angle), way)
			f.Cause, f.remedies = way, []remedy{t.hingeRemedy(op)}
			return f
		})
	})
}

// hingeRemedy limits a knee to turning about its own axis that is nearest to its hinge, from straight to folded.
func (s *subject) hingeRemedy(op *solver.Operation) remedy {
	limb := op.Limb
	return editing("Limit "+s.name(limb.Knee())+" to a hinge", func(r *rig.Rig) bool {
		knee := &s.skeleton.Nodes[limb.Knee()]
		hinge := knee.Rest.Rotation.Inverse().Rotate(limb.Hinge)
		squares := hinge.Mul(hinge).Array()
		axis := slices.Index(squares[:], slices.Max(squares[:]))
		bent := math.Floor(degrees(knee.Rest.Translation.Angle(knee.Rest.Rotation.Rotate(knee.Tail))))
		low, high := -bent, 180-bent
		if hinge.Array()[axis] < 0 {
			low, high = -high, -low
		}
		bone := r.BoneSettings(s.skeleton, limb.Knee())
		for other := range squares {
			limitIK(bone, other, 0, 0)
		}
		limitIK(bone, axis, low, high)
		return hinge != anim.Vec3{}
	})
}

// watchHinges finds a finished pose that breaks a hinge constraint.
func watchHinges(t *motionCheck) {
	const slack = 2 * rig.Degree
	for i := range t.ops {
		op := &t.ops[i]
		hinge, ok := t.constraint(op).(*rig.Hinge)
		if !ok {
			continue
		}
		var excess float64
		t.watch(nil, func() float64 {
			// A soft bound moves a bone again each time that it is applied.
			excess = t.tracer.Excess(i)
			if t.now[i].Influence < 1 || excess < slack+t.tracer.Value(&hinge.Softness, op.Place)*rig.Degree {
				return 0
			}
			return excess
		}, func() Finding {
			culprit, remedies := t.overrider(op)
			f := t.finding(t.hingeCode(op.Node), Warning, op, "%s ends up %.0f° outside its hinge, because %s.",
				t.name(op.Node), degrees(excess), culprit)
			f.Cause, f.remedies = "overridden", remedies
			return f
		})
	}
}

// overrider says what moves an operation's bone after it, and how to give the operation the last word.
func (s *subject) overrider(op *solver.Operation) (string, []remedy) {
	for i := len(s.ops) - 1; &s.ops[i] != op; i-- {
		if last := &s.ops[i]; slices.Contains(last.Writes, op.Node) && !s.alwaysOff(last) {
			reorder := moving("Move "+s.title(op)+" below "+s.title(last), op, last)
			return s.title(last) + " moves it afterwards", []remedy{reorder}
		}
	}
	return "a hand-keyed offset moves it afterwards", nil
}
