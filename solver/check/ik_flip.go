package check

import (
	"context"
	"math"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/iktools"
	"sinew/solver/rig"
)

// The causes of an ik-flip.
const (
	noPole            = "no-pole"
	poleNearLine      = "pole-near-line"
	targetPassingRoot = "target-passing-root"
	// incomingPose is a flip with the pole well clear: the pose that comes in bends the other way.
	incomingPose = "incoming-pose"
	// betweenFrames is a spin for want of a pole that no frame shows, and so no bake at this rate.
	betweenFrames = "between-frames"
)

func init() {
	motionRules = append(motionRules, func(t *motionCheck) {
		t.eachLimb(func(i int, op *solver.Operation) {
			var found flip
			t.watch(op, func() float64 {
				found = t.findFlip(i)
				return found.size()
			}, func() Finding { return t.describeFlip(i, found) })
		})
	})
}

// flip is a limb's turn between two frames. Cause is empty if it is sound.
type flip struct {
	cause string
	turn  float64
	// clearance is the angle by which the cause was missed, or for the root a share of the limb's length.
	clearance float64
}

func (f flip) size() float64 {
	switch f.cause {
	case "":
		return 0
	case betweenFrames: // any roll that a frame shows is worse
		return math.SmallestNonzeroFloat64
	case targetPassingRoot: // it brings the others with it
		return 2*math.Pi + f.turn
	}
	return f.turn
}

// findFlip tells a flip from a fast swing by comparing the limb's turn with what asked for it.
func (t *motionCheck) findFlip(op int) flip {
	const (
		leastSwivel, leastGain = 20, 4
		nearRoot, leastSweep   = 0.15, 30
		// A quick crossing has no great gain, and shows instead as a large swivel from a near miss.
		largeSwivel, nearMiss = 60 * rig.Degree, 10 * rig.Degree
		wellClear             = 30 * rig.Degree
	)
	if !t.steady(op) || !(t.now[op].LimbBefore.Length > 0 && t.was[op].LimbBefore.Length > 0) {
		return flip{}
	}
	cameWas, was := bearings(&t.was[op])
	came, now := bearings(&t.now[op])
	sweep, passing := was.target.Angle(now.target), nearest(was.target, now.target)
	followed := was.line.Angle(now.line) > t.perFrame(leastSweep)
	if followed && passing < nearRoot && min(was.target.Len(), now.target.Len()) < 2*nearRoot {
		return flip{targetPassingRoot, was.line.Angle(now.line), passing}
	}
	hasPole := t.ops[op].Limb.Pole >= 0
	asked := max(sweep, was.pole.Angle(now.pole))
	if !hasPole || t.now[op].Influence < 1 {
		asked = max(asked, cameWas.line.Angle(came.line), math.Abs(swivel(&cameWas, &came)))
	}
	found := flip{turn: math.Abs(swivel(&was, &now))}
	from, to := danger(&cameWas, &was, hasPole), danger(&came, &now, hasPole)
	found.clearance = angleOfSine(nearest(from, to))
	near := found.clearance < nearMiss && asked < math.Pi/2 && (hasPole || came.line.Dot(now.target) < 0)
	crossed := near && found.turn > largeSwivel
	switch {
	case !crossed && !(found.turn > t.perFrame(leastSwivel) && found.turn > leastGain*asked):
		// With no pole the limb rolls twice as far as the target goes round the point behind it, so
		// a whole turn can hide between two frames.
		if near && !hasPole && 2*from.Angle(to) > largeSwivel && t.spinsUnseen(op) {
			found.cause = betweenFrames
		}
	case !hasPole:
		found.cause = noPole
	case found.clearance < wellClear:
		found.cause = poleNearLine
	default:
		found.cause = incomingPose
	}
	return found
}

// spinsUnseen reports whether a limb rolls sharply at some moment since the frame before. It closes
// in on the target's nearest pass behind the limb, solving as it goes: a dead-centre pass has no roll.
func (t *motionCheck) spinsUnseen(op int) bool {
	// The cut is off the middle, where a symmetrical pass would put it dead on the centre.
	const cuts, cutAt, sharp = 8, 0.47, 60 * rig.Degree
	type moment struct {
		time   float64
		solved bearing
		danger anim.Vec3
	}
	momentOf := func(time float64, effect *solver.Effect) moment {
		incoming, solved := bearings(effect)
		return moment{time, solved, danger(&incoming, &solved, false)}
	}
	tracer := t.run.NewTracer(nil)
	before, after := momentOf(t.time-1/t.rate, &t.was[op]), momentOf(t.time, &t.now[op])
	for range cuts {
		time := before.time + cutAt*(after.time-before.time)
		tracer.Trace(time)
		cut := momentOf(time, &tracer.Effects[op])
		if before.danger.Angle(cut.danger) > cut.danger.Angle(after.danger) {
			after = cut
		} else {
			before = cut
		}
		if math.Abs(swivel(&before.solved, &after.solved)) > sharp {
			return true
		}
	}
	return false
}

func (t *motionCheck) describeFlip(i int, found flip) Finding {
	op := &t.ops[i]
	limb, turn := op.Limb, degrees(found.turn)
	root, target := t.name(limb.Nodes[0]), t.name(limb.Target)
	var f Finding
	switch found.cause {
	case targetPassingRoot:
		f = t.limbFinding("ik-flip", Error, i, "The limb swings %.0f° in one frame because its target %s passes the "+
			"root of the chain, %s, at only %.0f%% of its length. Keep the target further out.",
			turn, target, root, 100*found.clearance)
	case noPole:
		f = t.limbFinding("ik-flip", Error, i, "The limb rolls %.0f° in one frame because it has no pole: nothing "+
			"says which way to bend as %s moves away from the incoming pose.", turn, target)
		f.remedies = poleRemedies(op, "Add a pole", "Add a pole, keyed to stay clear of the limb")
	case betweenFrames:
		f = t.limbFinding("ik-flip", Note,
			i, "The limb has no pole, and spins between two frames as %s passes behind it. "+
				"The frames miss that at this rate, and may not at another.", target)
		f.remedies = poleRemedies(op, "Add a pole", "Add a pole, keyed to stay clear of the limb")
	case poleNearLine:
		f = t.limbFinding("ik-flip", Error, i, "The limb rolls %.0f° in one frame because its pole %s is near the "+
			"line from %s to the target, %.0f° from it. Move the pole sideways; further out does not help.",
			turn, t.name(limb.Pole), root, degrees(found.clearance))
		f.remedies = poleRemedies(op, "Move the pole clear of the line", "Key the pole to stay clear of the line")
	default:
		f = t.limbFinding("ik-flip", Error, i, "The limb rolls %.0f° in one frame with its pole well clear, because "+
			"the pose that comes into the IK changes the way it bends. Limit %s to one way.",
			turn, t.name(limb.Knee()))
		f.remedies = []remedy{t.hingeRemedy(op)}
	}
	f.Cause = found.cause
	return f
}

func poleRemedies(op *solver.Operation, still, keyed string) []remedy {
	return []remedy{
		{still, func(ctx context.Context, p *solver.Program) (*rig.Rig, error) {
			return iktools.PlacePole(ctx, p, refTo(op))
		}},
		{keyed, func(ctx context.Context, p *solver.Program) (*rig.Rig, error) {
			return iktools.SteerPole(ctx, p, refTo(op))
		}},
	}
}
