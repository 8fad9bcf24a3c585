package app

import (
	"context"
	"slices"

	"sinew/assets"
	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/rig"
)

// choice is what the user has asked to see. Clips are held by label, which outlasts edits to the mixes.
type choice struct {
	clip   string
	other  string // the clip to blend toward, or ""
	weight float64
}

// Preview is the chosen motion as it was last solved, and its pose now.
type Preview struct {
	doc     *Document
	shown   *solvedChoice
	solving *Job
	// outdated is set if something changed while solving ran, and overtaken if that was so of the last solve.
	outdated, overtaken bool
	// listTrails is set if the clips' lengths are from before a drag that moves bones.
	listTrails bool
	inspection inspection
}

// solvedChoice is a choice, solved.
type solvedChoice struct {
	model  *assets.Model
	run    *solver.Run
	player *solver.Player
	timing anim.Timing
	rate   float64 // that frames count at
	clips  []Clip
	rigged []bool // by node
}

// listClips has to study every clip again on a new skeleton.
func listClips(program *solver.Program) (clips []Clip) {
	for _, m := range program.Motions() {
		timing := m.Timing()
		clips = append(clips, Clip{Label: m.Label, Duration: timing.Period(), Loops: timing.Loop != anim.OneShot})
	}
	return clips
}

// solve lists the clips too, unless it is given them.
func solve(
	ctx context.Context, from compiled, c choice, previous *solver.Run, clips []Clip,
) (*solvedChoice, error) {
	model, program := from.model, from.program
	motion, err := c.motion(program)
	if err != nil {
		return nil, err
	}
	run, err := program.Solve(ctx, motion, previous)
	if err != nil {
		return nil, err
	}
	p := &solvedChoice{model: model, run: run, player: run.NewPlayer(), timing: motion.Timing(), rate: bakeRate(run)}
	p.clips = clips
	if clips == nil {
		p.clips = listClips(program)
	}
	p.rigged = make([]bool, len(program.Skeleton().Nodes))
	for _, stack := range program.Rig().Stacks {
		for _, name := range stack.Bones {
			if node, found := program.Skeleton().Lookup(name); found {
				p.rigged[node] = true
			}
		}
	}
	return p, nil
}

// motion falls back on the first clip if the chosen one has gone, and then on the rest pose.
func (c choice) motion(program *solver.Program) (*solver.Motion, error) {
	motions := program.Motions()
	if len(motions) == 0 {
		return program.Rest(), nil
	}
	find := func(label string) int {
		return slices.IndexFunc(motions, func(m *solver.Motion) bool { return m.Label == label })
	}
	first, second := motions[max(find(c.clip), 0)], find(c.other)
	switch {
	case second < 0 || c.weight == 0:
		return first, nil
	case c.weight == 1:
		return motions[second], nil
	}
	mix := rig.Default[rig.Mix]()
	mix.Name, mix.Sync, mix.Layers = "Blend", true,
		[]rig.Layer{rig.NewLayer(first.Label, 1), rig.NewLayer(c.other, c.weight)}
	return program.Mix(mix)
}

// refresh solves the newest program for the current choice. In a drag it waits for the solve
// under way: cancelling that at every frame could leave nothing ever finished.
func (v *Preview) refresh() {
	from, wanted, previous := v.doc.compiled, v.doc.Playback.choice, v.shown.run
	if v.doc.jobs == nil {
		if shown, err := solve(context.Background(), from, wanted, previous, nil); err != nil {
			v.doc.problem = err
		} else {
			v.show(shown)
		}
		return
	}
	v.outdated = v.doc.History.dragging && v.solving.Running()
	if v.outdated {
		return
	}
	var clips []Clip
	v.listTrails = v.doc.History.dragging && from.model.Skeleton != v.shown.model.Skeleton &&
		len(from.program.Motions()) == len(v.shown.clips)
	if v.listTrails {
		clips = v.shown.clips
	}
	v.solving = v.doc.jobs.Start("Solving", func(ctx context.Context, _ *Job) (func(), error) {
		shown, err := solve(ctx, from, wanted, previous, clips)
		return func() {
			v.show(shown)
			v.overtaken = v.outdated
			if v.outdated {
				v.refresh()
			}
		}, err
	})
}

// Solving reports whether what is on show trails an edit or a choice of clip.
func (v *Preview) Solving() bool { return v.solving.Running() || v.doc.backlog.behind }

// Straining reports whether a drag's edits come faster than they are solved. Other work then waits.
func (v *Preview) Straining() bool { return v.doc.History.dragging && v.overtaken && v.Solving() }

func (v *Preview) catchUp() {
	if v.listTrails {
		v.refresh()
	}
}

func (v *Preview) show(p *solvedChoice) {
	retimed := v.shown != nil && (p.timing != v.shown.timing || p.rate != v.shown.rate)
	reboned := v.shown != nil && p.model.Skeleton != v.shown.model.Skeleton
	v.shown = p
	if v.doc.Mode.controller != nil && reboned {
		v.doc.Mode.controller = p.run.Program().NewController() // its state is by node
	} else if v.doc.Mode.controller != nil {
		v.doc.Mode.controller.Update(p.run.Program())
	}
	if retimed {
		v.doc.Playback.earlier = 0
	}
	// a blend keeps its phase as its length changes
	if retimed && !v.doc.Playback.playing && v.doc.Playback.other == "" {
		v.doc.Playback.snapToFrame()
	}
	v.doc.Selection.resolve()
	v.pose()
}

// Model returns the model whose nodes are on show. It trails an edit that adds bones until that is solved.
func (v *Preview) Model() *assets.Model { return v.shown.model }

// World returns the world matrix of each node of the skeleton, now. The next pose overwrites it.
func (v *Preview) World() []anim.Affine { return v.doc.Mode.source().World() }

// Pose returns the local transforms and morph weights, now. The next pose overwrites it.
func (v *Preview) Pose() anim.Pose { return v.doc.Mode.source().Pose() }

// Colliders appends each collider of the rig that is on show, where it is now.
func (v *Preview) Colliders(dst []inspect.Shape) []inspect.Shape {
	return v.doc.Mode.source().Colliders(dst)
}

// SprungBones appends each bone that has a spring, as colliders feel it now.
func (v *Preview) SprungBones(dst []inspect.SprungBone) []inspect.SprungBone {
	return v.doc.Mode.source().SprungBones(dst)
}

// Strips says when each strip plays, if a sequence is on show.
func (v *Preview) Strips() []inspect.StripTime { return v.shown.run.Motion().Strips() }

// Run returns the solved motion that is on show. It trails an edit until that is solved.
func (v *Preview) Run() *solver.Run { return v.shown.run }

// IsRigged reports whether a node is in a stack.
func (v *Preview) IsRigged(node int) bool { return v.shown.rigged[node] }

func (v *Preview) pose() {
	if v.doc.Mode.breakpoint != nil {
		v.shown.player.SeekThrough(v.doc.Playback.Time(), v.doc.Mode.breakpoint.stack, v.doc.Mode.breakpoint.count)
	} else {
		v.shown.player.Seek(v.doc.Playback.Time())
	}
}
