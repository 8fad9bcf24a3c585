package check

import (
	"sinew/solver"
	"sinew/solver/internal/ik"
	"sinew/solver/rig"
)

func init() {
	motionRules = append(motionRules, func(t *motionCheck) {
		t.eachLimb(func(i int, op *solver.Operation) {
			if len(op.Limb.Joints) >= 2 { // one bone only aims
				t.watch(op, func() float64 { return t.shortfall(i) }, func() Finding { return t.describeShortfall(i) })
			}
		})
	})
}

// shortfall returns by what share of its length a limb misses its target, beyond what soft reach gives up.
func (t *motionCheck) shortfall(op int) float64 {
	const noticeable = 0.02
	effect, softness := &t.now[op], &t.constraint(&t.ops[op]).(*rig.IK).Softness
	l := &effect.LimbAfter
	if effect.Influence < 1 || !(l.Length > 0) {
		return 0
	}
	distance := l.Target.Dist(l.Root)
	givenUp := min(distance, l.Length) - ik.Soften(distance, l.Length, t.tracer.Value(softness, t.ops[op].Place))
	if miss := (l.Tip.Dist(l.Target) - givenUp) / l.Length; miss > noticeable {
		return miss
	}
	return 0
}

func (t *motionCheck) describeShortfall(i int) Finding {
	l := &t.now[i].LimbAfter
	miss, distance := l.Tip.Dist(l.Target), l.Target.Dist(l.Root)
	cause, why := "limits", "its locks and limits do not let it get there"
	switch fold := l.Knee.Dist(l.Root) - l.Tip.Dist(l.Knee); {
	case distance-l.Length > miss/2:
		cause, why = "too-far", "the target is further away than the limb is long"
	case len(t.ops[i].Limb.Joints) == 2 && max(fold, -fold)-distance > miss/2:
		cause, why = "too-near", "the target is nearer to its root than it can fold"
	}
	f := t.limbFinding("out-of-reach", Warning, i,
		"The limb misses its target %s by %.3g, %.0f%% of its length, because %s.",
		t.name(t.ops[i].Limb.Target), miss, 100*miss/l.Length, why)
	f.Cause = cause
	return f
}
