package check

import (
	"fmt"
	"slices"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/cleanup"
	"sinew/solver/rig"
)

func init() { motionRules = append(motionRules, checkSeam) }

// jump is the bone whose local transform changes most across a loop's wrap.
type jump struct {
	node        int
	turn, shift float64
	// size is the larger of the two, as a multiple of the least that is worth reporting.
	size float64
}

// checkSeam compares the last instant of a loop with the first of its next pass.
func checkSeam(t *motionCheck) {
	const instant = 1e-4
	timing := t.run.Motion().Timing()
	if timing.Loop == anim.OneShot {
		return
	}
	end := timing.Start + timing.Period()
	sampler, player := t.run.Motion().NewSampler(), t.run.NewPlayer()
	incoming := func(time float64) anim.Pose { return sampler.At(time).Clone() }
	solved := func(time float64) anim.Pose { player.Seek(time); return player.Pose().Clone() }
	last, first := incoming(end), incoming(end+instant)
	if j := t.largestJump(solved(end), solved(end+instant), 1, last, first); j.size > 1 {
		t.reportSeam(j, Warning, "rig", "because the rig's keys or targets do not end as they start")
	} else if seam := t.run.Seam(); !seam.Converged && seam.Angle > rig.Degree {
		f := t.seamFinding(seam.Node, Note, "springs", fmt.Sprintf(
			"The springs from %s never repeat: each pass differs by %.0f°, so the last two are crossfaded. More "+
				"damping lets them settle.", t.name(seam.Node), degrees(seam.Angle)))
		t.findings = append(t.findings, f)
	}
	if slices.ContainsFunc(t.run.Motion().Faults(), func(f cleanup.Fault) bool { return f.Cause == cleanup.PoseSeam }) {
		return // findClipFaults reports it, with a fix
	}
	if playback := t.run.Motion().Playback(); playback != nil { // as it was before its gap was closed
		incoming = func(time float64) anim.Pose {
			pose := t.skeleton.RestPose()
			playback.Source().Sample(time, pose, nil)
			return pose
		}
		last, first = incoming(end), incoming(end+instant)
	}
	// The clip's own gap counts only where it stands out from the steps on either side.
	const stepsInAJump = 3
	j := t.largestJump(last, first, stepsInAJump, incoming(end-1/t.rate), last, first, incoming(end+1/t.rate))
	if j.size > stepsInAJump {
		severity := Note
		if t.mustLoop() {
			severity = Warning
		}
		t.reportSeam(j, severity, "clip", "because the clip itself does not end as it starts")
	}
}

// largestJump compares two poses, less some times the change within each pair of excuses.
func (t *motionCheck) largestJump(from, to anim.Pose, times float64, excuses ...anim.Pose) jump {
	const leastTurn, leastShift = rig.Degree, 1.0 / 400
	var worst jump
	for node, n := range t.skeleton.Nodes {
		if t.program.IsControl(node) || n.Skin.Weight == 0 && !n.Joint {
			continue
		}
		scale := 1.0
		if n.Parent >= 0 {
			scale = t.skeleton.RestWorld()[n.Parent].Y.Len()
		}
		between := func(a, b anim.Pose) (turn, shift float64) {
			from, to := a.Local[node], b.Local[node]
			return from.Rotation.Angle(to.Rotation), scale * from.Translation.Dist(to.Translation)
		}
		j := jump{node: node}
		j.turn, j.shift = between(from, to)
		var usualTurn, usualShift float64
		for pair := range slices.Chunk(excuses, 2) {
			turn, shift := between(pair[0], pair[1])
			usualTurn, usualShift = max(usualTurn, times*turn), max(usualShift, times*shift)
		}
		j.size = max((j.turn-usualTurn)/leastTurn, (j.shift-usualShift)/(leastShift*t.skeleton.Size()))
		if j.size > worst.size {
			worst = j
		}
	}
	return worst
}

// mustLoop reports whether the rig or the motion's name says that it loops, so that it is no guess.
func (t *motionCheck) mustLoop() bool {
	m := t.run.Motion()
	return t.rig.Loop == "on" || m.Settings().Loop == "on" || anim.SaysLoop(m.Name)
}

func (t *motionCheck) reportSeam(j jump, severity Severity, cause, why string) {
	amount := fmt.Sprintf("%.0f°", degrees(j.turn))
	if j.shift/t.skeleton.Size() > j.turn/8 {
		amount = fmt.Sprintf("by %.3g", j.shift)
	}
	message := fmt.Sprintf("%s jumps %s where the loop wraps, %s.", t.name(j.node), amount, why)
	t.findings = append(t.findings, t.seamFinding(j.node, severity, cause, message))
}

func (t *motionCheck) seamFinding(node int, severity Severity, cause, message string) Finding {
	f := t.finding("loop-seam", severity, &solver.Operation{Stack: -1, Constraint: -1, Node: node}, "%s", message)
	f.Cause = cause
	timing := t.run.Motion().Timing()
	return t.at(f, timing.Start+timing.Period())
}
