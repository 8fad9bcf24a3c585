package controlrig

import (
	"context"
	"fmt"
	"math"
	"slices"

	"sinew/solver"
	"sinew/solver/anatomy"
	"sinew/solver/anim"
	"sinew/solver/iktools"
	"sinew/solver/rig"
)

// Check says why [Add] would refuse one of [Names], or returns nil. It is quick.
func Check(p *solver.Program, body *anatomy.Body, preset string) error {
	chains, err := Chains(p.Skeleton(), body, preset)
	var controls []string
	if preset == HeadLook {
		controls = append(controls, LookTarget)
	}
	for _, chain := range chains {
		controls = append(controls, chain.Target)
	}
	for _, name := range controls {
		if node, taken := p.Skeleton().Lookup(name); taken && (p.IsControl(node) || preset == HeadLook) {
			return fmt.Errorf("there is a %s already; to add %s afresh, remove or rename it", name, preset)
		}
	}
	return err
}

// Add returns the program's rig with a preset added. It solves every clip, so it is a job for the background.
func Add(ctx context.Context, p *solver.Program, body *anatomy.Body, preset string) (*rig.Rig, error) {
	if err := Check(p, body, preset); err != nil {
		return nil, err
	}
	if preset == HeadLook {
		return addLook(ctx, p, body)
	}
	chains, err := Chains(p.Skeleton(), body, preset)
	if err != nil {
		return nil, err
	}
	for _, chain := range slices.Backward(chains) {
		if p, err = addChain(ctx, p, chain); err != nil {
			return nil, fmt.Errorf("%s: %w", chain.Name, err)
		}
	}
	return p.Rig().Clone(), nil
}

func clipsOf(p *solver.Program) (clips []*anim.Clip) {
	for _, m := range p.Motions() {
		if m.Clip >= 0 {
			clips = append(clips, m.Playback().Closed())
		}
	}
	return clips
}

func addChain(ctx context.Context, p *solver.Program, chain Chain) (*solver.Program, error) {
	r := p.Rig().Clone()
	chain.Attach(r, p.Skeleton(), clipsOf(p))
	bare, err := p.Recompile(r)
	if err != nil {
		return nil, err
	}
	if r, err = iktools.BuildControls(ctx, bare, iktools.Ref{Node: -1}, bare.Motions()...); err != nil {
		return nil, err
	}
	ik := r.Stacks[0].Constraints[0].(*rig.IK)
	renameControl(r, p.Skeleton(), ik.Target[0], chain.Target)
	renameControl(r, p.Skeleton(), ik.PoleTarget[0], chain.Pole)
	return p.Recompile(r)
}

// renameControl steps aside for a model that was exported with a control bone of the name.
func renameControl(r *rig.Rig, s *anim.Skeleton, from, to string) {
	for _, taken := s.Lookup(to); taken; _, taken = s.Lookup(to) {
		to += "_control"
	}
	r.Controls[slices.IndexFunc(r.Controls, func(c rig.Control) bool { return c.Name == from })].Name = to
	r.Rename(rig.RefersToNode, from, to)
}

func addLook(ctx context.Context, p *solver.Program, body *anatomy.Body) (*rig.Rig, error) {
	r := p.Rig().Clone()
	ahead := AttachLook(r, p.Skeleton(), clipsOf(p), body)
	rest := r.Controls[len(r.Controls)-1].Translation
	for _, m := range p.Motions() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if m.Clip < 0 { // a mix blends its clips' keys
			continue
		}
		if keys := lookKeys(m, body.Head, ahead, rest); keys != nil {
			settings := p.SettingsFor(r, m.Label)
			settings.Tracks = append(settings.Tracks, rig.NodeTrack{Node: LookTarget, Keys: keys})
		}
	}
	_, err := p.Recompile(r)
	return r, err
}

// lookKeys follows a point in front of the head on every frame; nil if that never leaves its rest.
func lookKeys(m *solver.Motion, head int, ahead, rest anim.Vec3) (keys []rig.PoseKey) {
	timing, sampler, moves := m.Timing(), m.NewSampler(), false
	// Five figures keep the file short, and the head within a hundredth of a degree.
	decimals := rig.Decimals(5, rest.Len()+ahead.Len())
	frames := math.Ceil(timing.Period()*timing.Rate - 0.01)
	for frame := 0.0; frame <= frames; frame++ {
		key := rig.Default[rig.PoseKey]()
		key.Time = rig.Round(timing.Start+min(frame/timing.Rate, timing.Period()), rig.TimeDecimals)
		local := sampler.At(key.Time).Local[head].Affine()
		key.Translation = rig.RoundVector(local.Point(ahead).Sub(rest), decimals)
		keys, moves = append(keys, key), moves || key.Translation != anim.Vec3{}
	}
	if !moves {
		return nil
	}
	return keys
}
