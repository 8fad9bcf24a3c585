package solver

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"sinew/solver/internal/eval"
	"sinew/solver/rig"
)

// Played is [Program.Motions] without the clips that the rig names only as the action of a
// constraint. Those hold poses to pick from, and are not solved. Nor are those that are [Motion.Superseded].
func (p *Program) Played() []*Motion {
	stores := p.poseStores()
	return slices.DeleteFunc(slices.Clone(p.motions), func(m *Motion) bool {
		return m.Clip >= 0 && stores[m.Clip] || m.Superseded()
	})
}

// poseStores marks, by motion, those that the rig names as the action of a constraint and nowhere else.
func (p *Program) poseStores() []bool {
	stores, plays := make([]bool, len(p.motions)), make([]bool, len(p.motions))
	for _, use := range p.graph.Rig.Uses() {
		if use.Kind == rig.RefersToClip && !use.Pattern {
			i := p.graph.MotionIndex(*use.Name)
			plays[i] = plays[i] || !strings.HasSuffix(use.Path, ".action")
			stores[i] = !plays[i]
		}
	}
	return stores
}

// PreviewOnly reports whether the motion is a clip that is baked and checked only when it is asked for.
func (m *Motion) PreviewOnly() bool {
	return m.Clip >= 0 && m.program.library.character.Clips[m.Clip].PreviewOnly
}

// Frames lists the time of each frame of one pass at a rate, both ends included.
func (m *Motion) Frames(rate float64) ([]float64, error) {
	const most = 1 << 20
	timing := m.Timing()
	count := math.Ceil(timing.Period()*rate-0.01) + 1
	if !(count <= most) {
		return nil, fmt.Errorf("clip %q has %.0f frames, and at most %d can be examined; choose other clips", m.Label,
			count, most)
	}
	times := make([]float64, int(count))
	for i := range times {
		times[i] = timing.Start + min(float64(i)/rate, timing.Period())
	}
	return times, nil
}

// OnlyFeedsAction reports whether the rig uses a clip for its actions and for nothing else. Such a
// clip is a store of poses: solving it would apply them twice.
func (m *Motion) OnlyFeedsAction() bool {
	p := m.program
	plays := func(op *eval.Operation) bool {
		c, ok := op.Constraint.(*rig.Action)
		return ok && p.graph.MotionIndex(c.Action) == m.Clip
	}
	return m.Clip >= 0 && slices.ContainsFunc(p.graph.Operations, plays) && p.poseStores()[m.Clip]
}
