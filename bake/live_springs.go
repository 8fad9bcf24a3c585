package bake

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"sinew/assets"
	"sinew/assets/neutral"
	"sinew/bake/livesprings"
	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
	"sinew/solver/rig"
)

// checkLiveSprings returns an error if the options ask for live springs and for something that rules them out.
func (o *Options) checkLiveSprings() error {
	switch {
	case !o.LiveSprings:
		return nil
	case o.Format == FBX:
		return errors.New("an FBX cannot hold live springs; write a .glb or a .vrm, or bake them by --no-live-springs")
	case o.Additive:
		return errors.New("live springs leave an additive layer empty; give --no-additive or --no-live-springs")
	case o.Detail != "full":
		return errors.New("live springs need the secondary bones; set --detail to full, or give --no-live-springs")
	}
	return nil
}

// liveSprings is what a bake leaves to the engine. Its zero value is nothing.
type liveSprings struct {
	*livesprings.Springs
	warnings []string
}

func (l *liveSprings) report() *livesprings.Report {
	if l.Springs == nil {
		return nil
	}
	return &l.Report
}

// addMotions fills in how one of the clips moves with its springs.
func (l *liveSprings) addMotions(clip *Clip, index int) {
	if l.Springs != nil {
		clip.Sprung = clipedit.Overlay(clip.Exact, l.Swings[index].Sinew...)
		clip.Live = clipedit.Overlay(clip.Reduced, l.Swings[index].Runtime...)
	}
}

// prepareExport is [prepare], and with live springs it is that twice: with the rig's springs and cloth, to fit the
// runtime to, and without them, to write.
func prepareExport(
	ctx context.Context, model *neutral.Model, r *rig.Rig, settings rig.Export, done func(share float64),
) (*prepared, error) {
	if !settings.LiveSprings {
		return prepare(ctx, model, r, settings, done)
	}
	const solving = 0.1 // the fit takes most of the rest
	whole, err := prepare(ctx, model, r, onSource(settings), func(share float64) { done(solving * share) })
	if err != nil {
		return nil, err
	}
	chosen, err := livesprings.Choose(whole.clipProgram(), model.Clips, model.VRM, settings.KeepBaked)
	var p *prepared
	for again := true; again && err == nil; {
		chosen.Baked.Ground = r.Ground
		p, err = prepare(ctx, model, chosen.Baked, settings, func(float64) {})
		if err == nil {
			again, err = chosen.Narrow(p.exported())
		}
	}
	if err != nil {
		return nil, err
	}
	return p, p.fitSprings(ctx, chosen, whole, func(share float64) { done((1 - solving) * share) })
}

// onSource returns settings that give the same motions on the source's own skeleton, with all of their travel.
func onSource(settings rig.Export) rig.Export {
	plain := rig.Default[rig.Export]()
	plain.Profile, plain.FPS, plain.Frames, plain.Trim = settings.Profile, settings.FPS, settings.Frames, settings.Trim
	plain.Clips, plain.CloseLoops, plain.OnGround = settings.Clips, settings.CloseLoops, settings.OnGround
	return plain
}

func (p *prepared) exported() *livesprings.Model {
	exported := &livesprings.Model{
		Skeleton: p.model.Skeleton, Clips: slices.Clone(p.model.Clips), Baked: anim.BakedNodes(p.model.Clips),
	}
	for node := range p.source.Skeleton.Nodes {
		exported.Numbers = append(exported.Numbers, p.renumbered(node))
	}
	for _, node := range p.program.Driven() {
		if node < len(exported.Numbers) && exported.Numbers[node] >= 0 {
			exported.Baked = append(exported.Baked, exported.Numbers[node])
		}
	}
	for _, m := range p.motions {
		exported.Clips = append(exported.Clips, m.exact)
	}
	return exported
}

// fitSprings makes live springs that move as the chosen ones do in another bake of the same motions.
func (p *prepared) fitSprings(
	ctx context.Context, chosen *livesprings.Selection, whole *prepared, done func(share float64),
) error {
	var clips []livesprings.Clip
	for i, m := range p.motions {
		clips = append(clips, livesprings.Clip{
			Name: m.motion.Label, Start: float64(m.frames[0]), End: float64(m.frames[len(m.frames)-1]),
			Loop: m.loop != anim.OneShot, Plain: cmp.Or(m.travelling, m.exact), Sprung: whole.motions[i].exact,
			Pace: m.motion.GroundVelocity(),
		})
	}
	springs, err := chosen.Fit(ctx, p.exported(), clips, done)
	switch {
	case err != nil:
		return err
	case springs == nil:
		done(1)
		p.live.warnings = append(slices.Clip(chosen.Warnings), "the rig has no spring or cloth that can be live")
	default:
		p.live = liveSprings{springs, slices.Concat(chosen.Warnings, springs.Warnings)}
	}
	return nil
}

// clipProgram returns the program that the clips are solved with, whose ground is the one that a game has.
func (p *prepared) clipProgram() *solver.Program {
	for _, m := range p.motions {
		if !m.motion.IsTake() {
			return m.program
		}
	}
	return p.program
}

// encodeWithSprings is [encodeGLB] with any live springs. The clips that come back are on the model's own nodes.
func (b *baking) encodeWithSprings(
	model *assets.Model, clips []assets.ExportClip, options assets.EncodeOptions,
) ([]byte, []*anim.Clip, error) {
	if b.live.Springs == nil {
		return encodeGLB(model, clips, options)
	}
	extended := *model
	extended.Skeleton, options.Springs = b.live.Skeleton, &b.live.Avatar
	clips = slices.Clone(clips)
	for i := range clips {
		clips[i].Clip = b.live.SwapKeys(clips[i].Clip)
	}
	data, decoded, err := encodeGLB(&extended, clips, options)
	for i, clip := range decoded {
		decoded[i] = b.live.SwapKeys(clip)
	}
	return data, decoded, err
}
