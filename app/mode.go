package app

import (
	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/inspect"
)

// Mode is what moves the character in place of the clip's own playback, if anything does.
// A drive hides a shake, and either hides a cut, which is kept meanwhile.
type Mode struct {
	doc        *Document
	controller *solver.Controller // nil unless the character is being steered
	shake      *shake             // nil unless the character is being shaken
	cut        *cut               // nil unless a stack is being stepped through
}

// solved is a finished pose.
type solved interface {
	World() []anim.Affine
	Pose() anim.Pose
	Colliders(dst []inspect.Shape) []inspect.Shape
	SprungBones(dst []inspect.SprungBone) []inspect.SprungBone
}

// source returns what the pose on show comes from.
func (m *Mode) source() solved {
	shown := m.doc.Preview.shown
	switch {
	case m.controller != nil:
		return m.controller
	case m.shake != nil && m.shake.run == shown.run:
		return m.shake
	}
	return shown.player
}

// cut stops one stack after its first few constraints.
type cut struct{ stack, count int }

// Cut returns how many of the current stack's constraints the pose on show has been through, and
// whether it has been stopped there.
func (m *Mode) Cut() (count int, stopped bool) {
	if m.cut == nil {
		return 0, false
	}
	return m.cut.count, true
}

// CutAfter shows the pose after the first few constraints of the current stack, until another stack
// is chosen. It is a preview, and no part of the rig.
func (m *Mode) CutAfter(count int) {
	if at := m.doc.Selection.Stack(); at >= 0 {
		m.cut = &cut{at, min(max(count, 0), len(m.doc.Rig().Stacks[at].Constraints))}
		m.doc.Preview.pose()
	}
}

// Uncut shows the finished pose again.
func (m *Mode) Uncut() {
	if m.cut != nil {
		m.cut = nil
		m.doc.Preview.pose()
	}
}

// dropStaleCut ends a cut whose stack is no longer the current one, or no longer that long.
func (m *Mode) dropStaleCut() {
	c := m.cut
	if c != nil && (c.stack != m.doc.Selection.Stack() || c.count > len(m.doc.Rig().Stacks[c.stack].Constraints)) {
		m.Uncut()
	}
}
