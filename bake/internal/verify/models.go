package verify

import (
	"context"
	"errors"
	"slices"

	"sinew/assets/neutral"
	"sinew/bake/internal/surface"
	"sinew/solver/anim"
)

// Models finds the largest distance, on some frames, between the vertices of two models that have
// the same meshes and different skins or skeletons. The node that it names is the first model's.
func Models(
	ctx context.Context, want, got *neutral.Model, wantClip, gotClip *anim.Clip, frames []float32,
) (MaxError, error) {
	worst := MaxError{Node: -1}
	if len(want.Parts) != len(got.Parts) {
		return worst, errors.New("the models have different meshes")
	}
	a, b := newPuppet(want), newPuppet(got)
	for _, frame := range frames {
		if err := ctx.Err(); err != nil {
			return worst, err
		}
		a.pose(wantClip, float64(frame))
		b.pose(gotClip, float64(frame))
		for part := range want.Parts {
			theirs := b.vertices(part)
			for v, place := range a.vertices(part) {
				if gap := place.Sub(theirs[v]); gap.Dot(gap) > worst.Distance*worst.Distance {
					worst = MaxError{gap.Len(), surface.NewPart(want, part).Owner(v), float64(frame)}
				}
			}
		}
	}
	return worst, nil
}

// puppet is a model in a pose.
type puppet struct {
	*neutral.Model
	local  anim.Pose
	world  []anim.Affine
	points []anim.Vec3
}

func newPuppet(m *neutral.Model) *puppet {
	return &puppet{Model: m, local: m.Skeleton.RestPose(), world: make([]anim.Affine, len(m.Skeleton.Nodes))}
}

func (p *puppet) pose(clip *anim.Clip, time float64) {
	clip.Sample(p.Skeleton, time, p.local, nil)
	p.Skeleton.ToWorld(p.world, p.local.Local)
}

func (p *puppet) vertices(part int) []anim.Vec3 {
	p.points = p.Deform(p.points[:0], &p.Parts[part], p.world, p.local.Weights)
	return p.points
}

// Poses finds the largest distance between two poses of a model, each a clip of one key: at a vertex
// or at a bone's tail.
func Poses(ctx context.Context, model *neutral.Model, want, got *anim.Clip) (MaxError, error) {
	if slices.EqualFunc(want.Tracks, got.Tracks, func(a, b anim.Track) bool {
		return a.Property() == b.Property() && slices.Equal(a.Values, b.Values)
	}) {
		return MaxError{Node: -1}, nil
	}
	worst, err := Models(ctx, model, model, want, got, []float32{0})
	a, b := newPuppet(model), newPuppet(model)
	a.pose(want, 0)
	b.pose(got, 0)
	for i, node := range model.Skeleton.Nodes {
		if gap := a.world[i].Point(node.Tail).Dist(b.world[i].Point(node.Tail)); gap > worst.Distance && !node.Mesh {
			worst = MaxError{Distance: gap, Node: i}
		}
	}
	return worst, err
}
