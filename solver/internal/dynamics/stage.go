// Package dynamics is the stage of springs, delays and cloth. It sorts their bones into groups, captures each
// group's goals from the pose, feeds them to a [physics.Simulator], and applies the deflections that come back.
package dynamics

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync/atomic"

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

// solveGroups makes every track. Groups of one level do not depend on each other, and share the cores.
func (r *Recording) solveGroups(ctx context.Context, previous *Recording) error {
	d := r.dynamics
	r.caches = make([]*cache, len(d.groups))
	readers := make([]*reader, min(runtime.GOMAXPROCS(0), 1+r.Ticks*d.graph.Slots/workerSteps))
	for _, level := range d.levels {
		var taken atomic.Int64
		work := func(worker int) (err error) {
			if readers[worker] == nil {
				readers[worker] = newReader(r)
			}
			for i := int(taken.Add(1)) - 1; i < len(level) && err == nil; i = int(taken.Add(1)) - 1 {
				r.caches[level[i]], err = r.solveGroup(ctx, level[i], readers[worker], previous)
			}
			return err
		}
		var others parallel.Group
		for worker := 1; worker < min(len(readers), len(level)); worker++ {
			others.Go(func() error { return work(worker) })
		}
		if err := cmp.Or(work(0), others.Wait()); err != nil {
			return err
		}
	}
	return nil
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
