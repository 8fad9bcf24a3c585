package check

import (
	"fmt"
	"slices"

	"sinew/solver"
	"sinew/solver/inspect"
	"sinew/solver/rig"
)

func init() { motionRules = append(motionRules, findSlides) }

// findSlides reports each foot's worst slide. A clip's own feet are looked at only if the rig plants them.
func findSlides(t *motionCheck) {
	const noticeable = 0.02 // of the leg
	plants := slices.ContainsFunc(t.ops, func(s solver.Operation) bool { return t.floorPlant(&s) != nil })
	if !plants && t.run.Motion().Clip >= 0 {
		return
	}
	var worst []inspect.Slide
	for _, slide := range t.run.Slides() {
		switch at := slices.IndexFunc(worst, func(s inspect.Slide) bool { return s.Node == slide.Node }); {
		case !(slide.Distance > noticeable*t.legLength(slide)):
		case at < 0:
			worst = append(worst, slide)
		case slide.Distance > worst[at].Distance:
			worst[at] = slide
		}
	}
	for _, slide := range worst {
		f := t.at(t.describeSlide(slide), slide.Time)
		f.Start, f.End = min(slide.Start, slide.Time), min(slide.End, t.run.Motion().Timing().End)
		f.First, f.Last = t.frameAt(f.Start), max(t.frameAt(f.End), f.Frame)
		t.findings = append(t.findings, f)
	}
}

// floorPlant returns an operation's constraint if that plants a foot on the floor, and otherwise nil.
func (s *subject) floorPlant(op *solver.Operation) *rig.Plant {
	if c, ok := s.constraint(op).(*rig.Plant); ok && c.Surface == "floor" {
		return c
	}
	return nil
}

func (t *motionCheck) describeSlide(slide inspect.Slide) Finding {
	f := Finding{Code: "foot-slide", Severity: Note, Bone: t.skeleton.Label(slide.Node), Node: slide.Node, Stack: -1,
		Constraint: -1}
	advice := "Plant it and turn Lock on to hold it."
	for i := range t.ops {
		if op := &t.ops[i]; t.floorPlant(op) != nil && slices.Contains(op.Writes, slide.Node) {
			f.Stack, f.Constraint, advice = op.Stack, op.Constraint, "Turn Lock on to hold it."
		}
	}
	if slide.Locked {
		f.Severity, advice = Warning, "The lock gives way, because the leg cannot reach, its influence is below 1, "+
			"or the largest correction is met."
	} else if slide.Planted {
		op := &solver.Operation{Stack: f.Stack, Constraint: f.Constraint}
		f.remedies = []remedy{editing("Lock the feet", func(r *rig.Rig) bool {
			constraintIn[*rig.Plant](r, op).Lock = true
			return true
		})}
	}
	share := ""
	if t.hasLeg(slide) {
		share = fmt.Sprintf(", which is %.0f%% of its leg", 100*slide.Distance/slide.Leg)
	}
	f.Message = fmt.Sprintf("%s slides %.3g while it is down%s. %s", t.name(slide.Node), slide.Distance, share, advice)
	return f
}

// hasLeg is false for a floating foot, whose bones above it have no length.
func (s *subject) hasLeg(slide inspect.Slide) bool { return slide.Leg > s.skeleton.Size()/1000 }

// legLength returns what a slide is measured against: its leg, or a usual one for the character's size.
func (s *subject) legLength(slide inspect.Slide) float64 {
	if s.hasLeg(slide) {
		return slide.Leg
	}
	return s.skeleton.Size() / 4
}
