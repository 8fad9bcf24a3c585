package solver

import (
	"fmt"
	"slices"
	"sync"

	"sinew/solver/anim"
)

// Transitions is how a one-shot's secondary motion meets what a game plays before and after it.
type Transitions struct {
	// From is the motion whose end it starts from. If there is none, it starts at rest.
	From *Motion
	// Into is the motion that it ends as: a loop, or a one-shot that leads to the same clip as this one.
	Into *Motion
	// Rests is set if it comes to rest instead. With neither, it ends as the simulation leaves it.
	Rests bool
	// Before and After are its neighbors: those that the rig names, or else the loops whose first
	// pose it starts and ends in. Either may be nil.
	Before, After *Motion
	// Stops is set if it ends in a pose of its own, and no clip goes on from it.
	Stops bool
}

// Transitions says how the motion's secondary motion starts and ends. A loop has none.
func (m *Motion) Transitions() Transitions {
	if m.transitions == nil {
		return Transitions{}
	}
	return m.transitions()
}

// bindTransitions resolves the clips that settings name. The rest waits for the first solve.
func (p *Program) bindTransitions() error {
	loopPoses := sync.OnceValue(p.findLoopPoses)
	for i, m := range p.motions {
		m.loopPoses = loopPoses
		if m.settings.Lengthen && !m.IsTake() {
			p.motions[i] = m.lengthened()
		}
	}
	named := func(name string) *Motion {
		if name == "" {
			return nil
		}
		return p.motions[p.graph.MotionIndex(name)]
	}
	for _, m := range p.motions {
		m.startFrom, m.endIn = named(m.settings.StartFrom), named(m.settings.EndIn)
		m.transitions, m.groundVelocity = sync.OnceValue(m.findTransitions), sync.OnceValue(m.findGroundVelocity)
	}
	for i, settings := range p.graph.Rig.Clips {
		m := named(settings.Clip)
		fields := []string{"start_from", "end_in"}
		for field, first := range m.solvedBefore() {
			if first.leadsTo(m, map[*Motion]bool{}) {
				err := fmt.Errorf("this leads back to %q itself; name another clip", m.Label)
				return p.graph.Rig.ErrorAt(fmt.Sprintf("clips[%d].%s", i, fields[field]), err)
			}
		}
	}
	return nil
}

// solvedBefore returns the motions that the rig makes this one's start and end depend on, or nil for either.
func (m *Motion) solvedBefore() [2]*Motion {
	if m.endIn == nil || m.endIn.startFrom == m {
		return [2]*Motion{m.startFrom}
	}
	return [2]*Motion{m.startFrom, m.endIn.startFrom}
}

func (m *Motion) leadsTo(goal *Motion, seen map[*Motion]bool) bool {
	if m == nil || m == goal || seen[m] {
		return m == goal
	}
	seen[m] = true
	before := m.solvedBefore()
	return before[0].leadsTo(goal, seen) || before[1].leadsTo(goal, seen)
}

func (m *Motion) findTransitions() Transitions {
	if m.Timing().Loop != anim.OneShot {
		return Transitions{}
	}
	var t Transitions
	t.From, t.Before = m.start()
	goesOn := slices.ContainsFunc(m.program.motions, func(next *Motion) bool { return next.startFrom == m })
	t.After = m.endIn
	if t.After == nil && !goesOn {
		t.After, t.Stops = m.matchEnd()
	}
	switch {
	case m.endIn == nil && (m.settings.End == "rest" || m.settings.End == "free"):
		t.Rests = m.settings.End == "rest"
	case t.After == nil:
		t.Rests = t.Stops
	case t.After.startFrom == m: // that one does the joining
	case t.After.Timing().Loop != anim.OneShot:
		t.Into = t.After
	default: // it ends as that one-shot starts
		t.Into, _ = t.After.start()
		t.Rests = t.Into == nil
	}
	return t
}

// start returns the motion that a one-shot starts from, and its neighbor there.
func (m *Motion) start() (from, before *Motion) {
	if m.startFrom != nil {
		return m.startFrom, m.startFrom
	}
	before = m.matchStart()
	if m.settings.Start == "rest" {
		return nil, before
	}
	return before, before
}
