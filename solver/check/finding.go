package check

import (
	"context"
	"slices"

	"sinew/solver"
	"sinew/solver/inspect"
	"sinew/solver/rig"
)

// Severity is how much a finding matters.
type Severity string

// The severities, from worst to mildest.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

func (s Severity) rank() int { return slices.Index([]Severity{Error, Warning, Note}, s) }

// Finding is one fault: in the rig, over a run of frames of one clip, or in an export. Its JSON is
// that of a bake's report.
type Finding struct {
	Code string `json:"code"`
	// Cause tells apart the kinds of a code that has several, such as "no-pole" for "ik-flip".
	Cause    string   `json:"-"`
	Severity Severity `json:"severity"`

	// Bone is the label of Node. They are empty and -1 if it concerns no bone.
	Bone string `json:"bone"`
	Node int    `json:"-"`
	// Stack and Constraint are the place in the rig of the constraint at fault, or -1.
	Stack, Constraint int `json:"-"`

	// Clip is the motion's label, and empty for a finding in the rig or its rest pose.
	Clip    string `json:"clip"`
	Message string `json:"message"`

	// Frame is where it is worst, and First and Last bound its run. They count from time 0.
	Frame, First, Last int `json:"-"`
	// Time, Start and End are the same in seconds, on the clip's own clock.
	Time, Start, End float64 `json:"-"`
	// Limb is the limb at Frame, if it concerns one: its bend plane, pole and line to the target.
	Limb *inspect.LimbPose `json:"-"`
	// Sinking is set for a mesh-penetration, and finds the skin that has sunk.
	Sinking *Sinking `json:"-"`

	// Fix is nil if none was found to work, or if [Report.WithFixes] has not looked.
	Fix *Fix `json:"-"`

	remedies []remedy
	scope    scope
}

// scope is which clips a finding's remedies can change.
type scope uint8

const (
	everyClip scope = iota
	// ownClip is for a fault in a clip's own keys.
	ownClip
	// joinedClips is the finding's clip, and those that start from it or end in it.
	joinedClips
)

// NewFinding returns a finding that concerns no bone, constraint or clip.
func NewFinding(code string, severity Severity, message string) Finding {
	return Finding{Code: code, Severity: severity, Message: message, Node: -1, Stack: -1, Constraint: -1}
}

// Fix is an edit that has been solved again, and seen to remove a finding and add no other.
type Fix struct {
	// Title says what it does, as "Move the pole".
	Title string
	// Rig is the checked rig with the edit made. Findings may share it.
	Rig *rig.Rig
}

// remedy is an edit that might fix a finding. It returns nil if it does not apply. Findings on
// one constraint and bone that have a title in common must mean the same edit by it.
type remedy struct {
	title string
	edit  func(ctx context.Context, p *solver.Program) (*rig.Rig, error)
}

// editing makes a remedy of a change to a copy of the rig, which reports whether it applies.
func editing(title string, change func(r *rig.Rig) bool) remedy {
	return remedy{title, func(_ context.Context, p *solver.Program) (*rig.Rig, error) {
		if r := p.Rig().Clone(); change(r) {
			return r, nil
		}
		return nil, nil
	}}
}

// moving is the remedy that takes an operation's constraint to another's place, or its stack to that of another's.
func moving(title string, op, to *solver.Operation) remedy {
	return editing(title, func(r *rig.Rig) bool {
		if stack := &r.Stacks[op.Stack]; op.Stack == to.Stack {
			stack.Constraints = move(stack.Constraints, op.Constraint, to.Constraint)
		} else {
			r.Stacks = move(r.Stacks, op.Stack, to.Stack)
		}
		return true
	})
}

func move[T any](list []T, from, to int) []T {
	moved := list[from]
	return slices.Insert(slices.Delete(list, from, from+1), to, moved)
}

// identity is what stays the same about a finding across an edit that does not fix it.
type identity struct{ code, cause, bone, clip string }

func (f *Finding) identity() identity { return identity{f.Code, f.Cause, f.Bone, f.Clip} }
