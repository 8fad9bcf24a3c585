package app

import (
	"context"
	"slices"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

// choice is what the user has asked to see. Clips are held by label, which outlasts edits to the mixes.
type choice struct {
	clip   string
	other  string // the clip to blend toward, or ""
	weight float64
}

// preview is a choice, solved.
type preview struct {
	run    *solver.Run
	player *solver.Player
	timing anim.Timing
	rate   float64 // that frames count at
	clips  []Clip
	rigged []bool // by node
}

func solve(ctx context.Context, program *solver.Program, c choice, previous *solver.Run) (*preview, error) {
	motion, err := c.motion(program)
	if err != nil {
		return nil, err
	}
	run, err := program.Solve(ctx, motion, previous)
	if err != nil {
		return nil, err
	}
	p := &preview{run: run, player: run.NewPlayer(), timing: motion.Timing(), rate: bakeRate(run)}
	p.rigged = make([]bool, len(program.Skeleton().Nodes))
	for _, m := range program.Motions() {
		timing := m.Timing()
		p.clips = append(p.clips, Clip{Label: m.Label, Duration: timing.Period(), Loops: timing.Loop != anim.OneShot})
	}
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
	mix.Name, mix.Sync, mix.Layers = "Blend", true, []rig.Layer{rig.NewLayer(first.Label, 1), rig.NewLayer(c.other, c.weight)}
	return program.Mix(mix)
}

// refresh solves the newest program for the current choice. In a drag it waits for the solve
// under way: cancelling that at every frame could leave nothing ever finished.
func (d *Document) refresh() {
	program, wanted, previous := d.program, d.playback.choice, d.shown.run
	if d.jobs == nil {
		if shown, err := solve(context.Background(), program, wanted, previous); err != nil {
			d.problem = err
		} else {
			d.show(shown)
		}
		return
	}
	if d.outdated = d.history.held && d.solving.Running(); d.outdated {
		return
	}
	d.solving = d.jobs.Start("Solving", func(ctx context.Context, _ *Job) (func(), error) {
		shown, err := solve(ctx, program, wanted, previous)
		return func() {
			if d.show(shown); d.outdated {
				d.refresh()
			}
		}, err
	})
}

// Solving reports whether what is on show trails an edit or a choice of clip.
func (d *Document) Solving() bool { return d.solving.Running() }

// solved is a finished pose.
type solved interface {
	World() []anim.Affine
	Pose() anim.Pose
	Colliders(dst []solver.Shape) []solver.Shape
	SprungBones(dst []solver.SprungBone) []solver.SprungBone
}

// onShow returns the live drive, or else the clip's player.
func (d *Document) onShow() solved {
	if d.driver != nil {
		return d.driver
	}
	return d.shown.player
}

func (d *Document) show(p *preview) {
	retimed := d.shown != nil && (p.timing != d.shown.timing || p.rate != d.shown.rate)
	d.shown = p
	if d.driver != nil {
		d.driver.Update(p.run.Program())
	}
	if retimed {
		d.playback.earlier = 0
	}
	if retimed && !d.playback.playing && d.playback.other == "" { // a blend keeps its phase as its length changes
		d.snapToFrame()
	}
	d.resolveSelection()
	d.pose()
}

// World returns the world matrix of each node of the skeleton, now. The next pose overwrites it.
func (d *Document) World() []anim.Affine {
	if d.shaking() {
		return d.shake.world
	}
	return d.onShow().World()
}

// Pose returns the local transforms and morph weights, now. The next pose overwrites it.
func (d *Document) Pose() anim.Pose {
	if d.shaking() {
		return d.shake.pose
	}
	return d.onShow().Pose()
}
