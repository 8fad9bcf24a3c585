// Package dynamics is the stage of springs, delays and cloth. It sorts their bones into groups, captures each
// group's goals from the pose, feeds them to a [physics.Simulator], and applies the deflections that come back.
package dynamics

import (
	"context"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/internal/cloth"
	"sinew/solver/internal/eval"
	"sinew/solver/parallel"
	"sinew/solver/terrain"
)

// Stage is a rig's springs, delays and cloth, as an [eval.Stage].
type Stage struct {
	graph          *eval.Graph
	ground         *terrain.Placed
	meshes         *cloth.MeshCache
	groundVelocity GroundVelocity
	colliders      []collider
	groups         []*group      // in stepping order
	levels         [][]int       // the numbers of the groups of each level
	groupsFrom     map[int][]int // the numbers of the groups, by their first bone
}

// GroundVelocity returns how fast a motion that stays in place would carry the character, at any time.
// That function belongs to one goroutine.
type GroundVelocity func(eval.Source) func(time float64) anim.Vec3

// pace asks a [GroundVelocity] again only when the motion changes.
type pace struct {
	source eval.Source
	at     func(time float64) anim.Vec3
}

func (p *pace) velocity(d *Stage, source eval.Source, time float64) anim.Vec3 {
	if p.source != source {
		*p = pace{source, d.groundVelocity(source)}
	}
	return p.at(time)
}

// GroupNodes lists the bones of each group, parents first.
func (d *Stage) GroupNodes() [][]int {
	nodes := make([][]int, len(d.groups))
	for i, g := range d.groups {
		for _, m := range g.members {
			nodes[i] = append(nodes[i], m.node)
		}
	}
	return nodes
}

// Recording is the stage's results over one motion.
type Recording struct {
	*eval.Timeline
	dynamics *Stage
	upstream []eval.Recording
	caches   []*cache // by group
	// It starts from the end of from, and ends as into does. Either may be nil.
	from, into *Recording
	rests      bool
}

// Solve steps every group over a motion: a loop until it repeats, anything else once.
func (d *Stage) Solve(ctx context.Context, j *eval.Job) (eval.Recording, bool, error) {
	r := &Recording{Timeline: j.Timeline, dynamics: d, upstream: j.Upstream, rests: j.Rests}
	r.from, _ = j.From.(*Recording)
	r.into, _ = j.Into.(*Recording)
	previous, _ := j.Previous.(*Recording)
	err := r.solveGroups(ctx, previous)
	return r, previous != nil && slices.Equal(r.caches, previous.caches), err
}

// NewReader returns a reader of the deflections.
func (r *Recording) NewReader() eval.Reader { return newReader(r) }

// workerSteps is the steps of single bones that are worth another goroutine: about a millisecond's.
const workerSteps = 4000

// solveGroups makes every track. Groups share the cores, and one that another feeds follows it tick by tick.
func (r *Recording) solveGroups(ctx context.Context, previous *Recording) error {
	unsolved := r.planGroups(previous)
	workers := min(parallel.Cores(), 1+r.Ticks*r.dynamics.graph.Slots/workerSteps)
	return parallel.EachWith(ctx, workers, len(unsolved), func() *reader { return newReader(r) },
		func(ctx context.Context, source *reader, i int) error { return r.solveGroup(ctx, unsolved[i], source) })
}

// planGroups gives each group a previous run's track or room for a new one. It lists the latter, feeders first.
func (r *Recording) planGroups(previous *Recording) (unsolved []int) {
	r.caches = make([]*cache, len(r.dynamics.groups))
	for _, index := range slices.Concat(r.dynamics.levels...) {
		old, whole := r.reusable(index, previous)
		if whole {
			r.caches[index] = old
			continue
		}
		r.caches[index], unsolved = r.newCache(r.dynamics.groups[index]), append(unsolved, index)
		if old != nil {
			r.caches[index].inputs = old.inputs
		}
	}
	return unsolved
}

// Seam reports how well the springs repeat. A one-shot has none: it is converged, in one pass.
func (r *Recording) Seam() inspect.Seam {
	seam := inspect.Seam{Node: -1, Converged: true}
	for i, t := range r.caches {
		if seam.Node < 0 || t.gap > seam.Angle {
			seam.Angle, seam.Node = t.gap, r.dynamics.groups[i].members[0].node
		}
		seam.Passes = max(seam.Passes, t.passes)
	}
	seam.Converged = seam.Angle <= closeEnough
	return seam
}
