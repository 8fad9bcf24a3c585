package solver

import (
	"context"
	"slices"

	"sinew/solver/inspect"
	"sinew/solver/internal/dynamics"
	"sinew/solver/internal/eval"
)

// Colliders appends each of the rig's colliders, in its order, where this pose puts it.
func (r *result) Colliders(dst []inspect.Shape) []inspect.Shape {
	return r.program.dynamics.AppendColliders(dst, r.frame)
}

// SprungBones appends every bone that has a spring, as it lies in this pose.
func (r *result) SprungBones(dst []inspect.SprungBone) []inspect.SprungBone {
	return r.program.dynamics.AppendSprungBones(dst, r.frame)
}

// Linked lists the pairs of bones whose tails a link ties together.
func (p *Program) Linked() [][2]int { return p.dynamics.Linked() }

// Cloths describes each piece of cloth as it was modeled.
func (p *Program) Cloths() []inspect.Cloth { return p.dynamics.Cloths() }

// Responses measures each simulated bone, by swaying and then jerking the base of its chain: a spring's is turned,
// and a cloth's moved. They come chain by chain, parents first. The trials leave out other constraints, colliders,
// links, wind and a spring's gravity, which would hide what the numbers of the constraint itself do.
func (p *Program) Responses(ctx context.Context) ([]inspect.Response, error) {
	calm, err := p.Recompile(dynamics.WithoutDisturbance(p.graph.Rig))
	if err != nil {
		return nil, err
	}
	return calm.dynamics.Responses(ctx)
}

// Seam reports how well the springs repeat. A one-shot has none: it is converged, in one pass.
func (r *Run) Seam() inspect.Seam { return r.springs().Seam() }

// springs returns the recording of the dynamics stage.
func (r *Run) springs() *dynamics.Recording {
	return r.recordings[slices.Index(r.program.stages, eval.Stage(r.program.dynamics))].(*dynamics.Recording)
}

// Meter returns how many of the model's units a cloth takes for a metre.
func (p *Program) Meter() float64 { return p.graph.Character.Meter() }
