package check

import (
	"sinew/solver"
	"sinew/solver/rig"
)

func init() {
	motionRules = append(motionRules, func(t *motionCheck) {
		for i := range t.ops {
			op := &t.ops[i]
			c := t.constraint(op)
			if rig.TypeOf(c).Category == rig.Tracking && changes(c)&swing != 0 && len(op.Targets) > 0 && !isIK(c) {
				var turn float64
				var through bool
				t.watch(op, func() float64 {
					turn, through = t.trackFlip(i)
					return turn
				}, func() Finding { return t.describeTrackFlip(op, turn, through) })
			}
		}
	})
}

// trackFlip returns a tracking bone's turn in the frame, if that is far more than its target and
// its incoming pose asked for; and whether the target went through its head.
func (t *motionCheck) trackFlip(op int) (turn float64, through bool) {
	const leastTurn, leastGain, largeTurn, nearHead = 20, 4, 90 * rig.Degree, 0.15
	was, now := &t.was[op], &t.now[op]
	_, wasSeen := was.After.Inverse()
	if _, seen := now.After.Inverse(); !t.steady(op) || !wasSeen || !seen {
		return 0, false
	}
	from, to := was.Target.Sub(was.After.T), now.Target.Sub(now.After.T)
	turn = was.After.Rotation().Angle(now.After.Rotation())
	asked := max(from.Angle(to), was.Before.Rotation().Angle(now.Before.Rotation()))
	length := t.skeleton.Length(t.ops[op].Node)
	switch {
	case turn < t.perFrame(leastTurn):
		return 0, false
	case from.Angle(to) > largeTurn/2 && nearest(from, to) < nearHead*length && min(from.Len(), to.Len()) < length:
		return turn, true
	case turn > leastGain*asked || turn > largeTurn && turn > leastGain/2*asked:
		return turn, false
	}
	return 0, false
}

func (t *motionCheck) describeTrackFlip(op *solver.Operation, turn float64, through bool) Finding {
	cause, where := "behind", "behind it, where the shortest turn changes sides"
	var remedies []remedy
	switch c := t.constraint(op).(type) {
	case *rig.TrackTo:
		cause, where = "along-up", "straight above or below it, where upright has no meaning"
	case *rig.LockedTrack:
		cause, where = "along-lock", "along its locked axis, where any turn is as good as another"
	case *rig.Aim:
		if c.UpAxis != "none" {
			where = "behind it, or in line with its up direction"
		}
		remedies = []remedy{editing("Let go of the target behind", func(r *rig.Rig) bool {
			constraintIn[*rig.Aim](r, op).FadeBehind = true
			return !c.FadeBehind
		})}
	}
	if through {
		cause, where = "through-head", "through the bone's head"
	}
	f := t.finding("track-flip", Error, op, "%s spins %.0f° in one frame because the target of %s, %s, passes %s.",
		t.name(op.Node), degrees(turn), t.title(op), t.name(op.Targets[0]), where)
	f.Cause, f.remedies = cause, remedies
	return f
}
