package app

import (
	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/inspect"
)

// Mode is what moves the character in place of the clip's own playback, if anything does.
// A drive hides a shake, and either hides a breakpoint, which is kept meanwhile.
type Mode struct {
	doc        *Document
	controller *solver.Controller // nil unless the character is being steered
	shake      *shake             // nil unless the character is being shaken
	breakpoint *breakpoint        // nil unless a stack is being stepped through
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

// breakpoint stops one stack after its first few constraints.
type breakpoint struct{ stack, count int }

// Breakpoint returns how many of the current stack's constraints the pose on show has been through, and
// whether it has been stopped there.
func (m *Mode) Breakpoint() (count int, stopped bool) {
	if m.breakpoint == nil {
		return 0, false
	}
	return m.breakpoint.count, true
}

// StopAfter shows the pose after the first few constraints of the current stack, until another stack
// is chosen. It is a preview, and no part of the rig.
func (m *Mode) StopAfter(count int) {
	if at := m.doc.Selection.Stack(); at >= 0 {
		m.breakpoint = &breakpoint{at, min(max(count, 0), len(m.doc.Rig().Stacks[at].Constraints))}
		m.doc.Preview.pose()
	}
}

// ClearBreakpoint shows the finished pose again.
func (m *Mode) ClearBreakpoint() {
	if m.breakpoint != nil {
		m.breakpoint = nil
		m.doc.Preview.pose()
	}
}

// dropStaleBreakpoint ends a breakpoint whose stack is no longer the current one, or no longer that long.
func (m *Mode) dropStaleBreakpoint() {
	b := m.breakpoint
	if b != nil && (b.stack != m.doc.Selection.Stack() || b.count > len(m.doc.Rig().Stacks[b.stack].Constraints)) {
		m.ClearBreakpoint()
	}
}
