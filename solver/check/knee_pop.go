package check

import (
	"context"
	"fmt"
	"math"

	"sinew/solver"
	"sinew/solver/iktools"
	"sinew/solver/rig"
)

func init() {
	motionRules = append(motionRules, func(t *motionCheck) {
		t.eachLimb(func(i int, op *solver.Operation) {
			if len(op.Limb.Joints) >= 2 {
				t.watch(op, func() float64 { return t.kneePop(i) }, func() Finding { return t.describePop(i) })
			}
		})
	})
}

// kneePop returns the bend that a knee gains or loses in the frame's travel next to being straight.
func (t *motionCheck) kneePop(op int) float64 {
	// A knee bent by 47° turns leastGain radians for each length that its target travels.
	const straight, leastPop, leastGain = 3 * rig.Degree, 10, 5
	bent, locked := &t.was[op], &t.now[op]
	if kneeBend(&bent.LimbAfter) < kneeBend(&locked.LimbAfter) {
		bent, locked = locked, bent
	}
	near, far := reachOf(&bent.LimbAfter, bent.LimbBefore.Length), reachOf(&locked.LimbAfter, locked.LimbBefore.Length)
	bend, least := kneeBend(&bent.LimbAfter), kneeBend(&locked.LimbAfter)
	authored := math.Abs(bend-kneeBend(&bent.LimbBefore)) < straight &&
		math.Abs(least-kneeBend(&locked.LimbBefore)) < straight
	if !t.steady(op) || authored || bend <= straight {
		return 0
	}
	pop, crosses := bend-least, near < 1 && far > 1
	if least > straight { // soft reach keeps it from locking, but may be too slight for this speed
		if !crosses || pop < leastGain*(far-near) {
			return 0
		}
	} else if crosses { // wherever the frames happen to fall, the last step into the lock is this large
		pop = max(pop, min(2*math.Acos(max(1-(far-near), 0)), 2*pop))
	}
	if pop < t.perFrame(leastPop) {
		return 0
	}
	return pop
}

func (t *motionCheck) describePop(i int) Finding {
	op := &t.ops[i]
	was, now := kneeBend(&t.was[i].LimbAfter), kneeBend(&t.now[i].LimbAfter)
	way := "snaps straight"
	if now > was {
		way = "snaps out of straight"
	}
	f := t.limbFinding("knee-pop", Warning,
		i, "%s %s, by %.0f° in one frame, because the target %s crosses the end of the limb's reach.",
		t.name(op.Limb.Knee()), way, degrees(math.Abs(now-was)), t.name(op.Limb.Target))
	for _, softness := range []float64{0.02, 0.05, 0.1, 0.15} {
		if own := t.constraint(op).(*rig.IK).Softness; own.Property == "" && softness > own.At(op.Place) {
			f.remedies = append(f.remedies, remedy{fmt.Sprintf("Soften the reach to %g", softness),
				func(_ context.Context, p *solver.Program) (*rig.Rig, error) {
					return iktools.SetSoftness(p, refTo(op), softness)
				}})
		}
	}
	return f
}
