package check

import (
	"cmp"
	"fmt"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/cleanup"
	"sinew/solver/rig"
)

func init() { motionRules = append(motionRules, findClipFaults) }

// faultWording has a fault's code, what follows the bone's name, with the amount as %s, and its fix's title.
type faultWording struct{ code, message, fix string }

var faultWordings = map[cleanup.Cause]faultWording{
	cleanup.Swivel: {"limb-flip", "swings %s about its limb while the limb's end stays put, " +
		"as when IK was baked while its pole crossed the limb", "Bring the joint back"},
	cleanup.BackwardBend: {"limb-flip", "snaps through straight and bends %s backward, " +
		"as when IK was baked with no pole or hinge", "Bend the joint forward"},
	cleanup.Winding: {"roll", "winds %s about its own length, " +
		"as when Euler angles or a quaternion's sign wrapped between two keys", "Unwind the roll"},
	cleanup.TwistJump: {"roll", "jumps %s about its own length, " +
		"as when a twist or an aim's up axis wrapped", "Take out the twist"},
	cleanup.Spike: {"pop", "jumps %s out of its motion for a moment, " +
		"as from a stray key or a lost marker", "Fill the pop from its neighbours"},
	cleanup.Step: {"pop", "steps %s while the rest of the body moves on, " +
		"as where a constraint was switched or two takes were joined", "Take out the step"},
	cleanup.Jitter: {"pop", "jitters by about %s from frame to frame, as raw motion capture does", "Smooth the jitter"},
	cleanup.Skate: {"foot-slide", "skates %s while it stands, " +
		"because the body does not travel as far as the legs step, or travels further", "Hold the feet still"},
	cleanup.Sink: {"foot-slide", "sinks %s into the floor, as when the hips were lowered without IK", "Lift the foot"},
	cleanup.PoseSeam: {"loop-seam", "jumps %s where the loop wraps, " +
		"because the clip itself does not end as it starts", "Spread the gap over the loop"},
	cleanup.VelocitySeam: {"loop-seam", "changes speed by %s a frame where the loop wraps, " +
		"because its first and last tangents differ", "Match the speed at the wrap"},
}

// findClipFaults reports faults in a clip's own keys. All those of one cause on one bone are one finding, so a long
// take has no more findings, or fixes to try, than a short one.
func findClipFaults(t *motionCheck) {
	type kind struct {
		cause cleanup.Cause
		node  int
	}
	var groups [][]cleanup.Fault
	places := map[kind]int{}
	for _, fault := range t.run.Motion().Faults() {
		key := kind{fault.Cause, fault.Node}
		if _, seen := places[key]; !seen {
			places[key], groups = len(groups), append(groups, nil)
		}
		groups[places[key]] = append(groups[places[key]], fault)
	}
	for _, faults := range groups {
		t.findings = append(t.findings, t.describeFaults(faults))
	}
}

func (t *motionCheck) describeFaults(faults []cleanup.Fault) Finding {
	worst := slices.MaxFunc(faults, func(a, b cleanup.Fault) int { return cmp.Compare(a.Size, b.Size) })
	wording := faultWordings[worst.Cause]
	amount := fmt.Sprintf("%.0f°", degrees(worst.Size))
	if worst.Path == anim.Translation {
		amount = fmt.Sprintf("%.3g", worst.Size)
	}
	message := t.name(worst.Node) + " " + fmt.Sprintf(wording.message, amount) + "."
	if worst.Others > 0 {
		message += fmt.Sprintf(" It shows on %d bones.", worst.Others+1)
	}
	if len(faults) > 1 {
		message += fmt.Sprintf(" This is the worst of %d times.", len(faults))
	}
	f := t.at(NewFinding(wording.code, t.severityOf(worst.Cause), message), worst.Time)
	f.Cause, f.Node, f.Bone = string(worst.Cause), worst.Node, t.skeleton.Label(worst.Node)
	if wording.code != "loop-seam" {
		f.Start, f.End, f.First, f.Last = worst.Start, worst.End, t.frameAt(worst.Start), t.frameAt(worst.End)
	}
	program, label := t.program, f.Clip
	mend := editing(wording.fix, func(r *rig.Rig) bool {
		settings := program.SettingsFor(r, label)
		count := len(settings.Cleanup)
		for _, fault := range faults {
			for _, repair := range fault.Repairs {
				same := func(had rig.Repair) bool { return rig.Same(had, repair) }
				if !slices.ContainsFunc(settings.Cleanup[:count], same) {
					settings.Cleanup = append(settings.Cleanup, rig.Copy(repair))
				}
			}
		}
		return len(settings.Cleanup) > count
	})
	f.remedies, f.scope = []remedy{mend}, ownClip
	return f
}

// severityOf makes a note of what may well be meant.
func (t *motionCheck) severityOf(cause cleanup.Cause) Severity {
	name := t.run.Motion().Name
	switch cause {
	case cleanup.PoseSeam, cleanup.VelocitySeam:
		if !t.mustLoop() {
			return Note
		}
	case cleanup.Skate, cleanup.Sink: // a lunge slides, and a death may sink
		if anim.RoleOf(name) == anim.EventRole {
			return Note
		}
	default:
	}
	return Warning
}
