package edits

import (
	"context"

	"sinew/app"
	"sinew/solver"
	"sinew/solver/iktools"
	"sinew/solver/rig"
)

// BuildControls gives a limb a target and a pole that reproduce the chosen clip, or every clip.
func BuildControls(d *app.Document, ref iktools.Ref, everyClip bool) {
	d.ReworkProgram("Build IK controls",
		func(ctx context.Context, p *solver.Program, m *solver.Motion) (*rig.Rig, error) {
			if everyClip {
				return iktools.BuildControls(ctx, p, ref)
			}
			return iktools.BuildControls(ctx, p, ref, m)
		})
}

// SetPoleAngle works out a limb's pole angle, over every clip.
func SetPoleAngle(d *app.Document, ref iktools.Ref, intent iktools.Intent) {
	d.ReworkProgram("Work out pole angle",
		func(ctx context.Context, p *solver.Program, _ *solver.Motion) (*rig.Rig, error) {
			return iktools.SetPoleAngle(ctx, p, ref, intent)
		})
}

// PlacePole gives a limb a pole that keeps clear of it in every clip.
func PlacePole(d *app.Document, ref iktools.Ref) {
	d.ReworkProgram("Place pole", func(ctx context.Context, p *solver.Program, _ *solver.Motion) (*rig.Rig, error) {
		return iktools.PlacePole(ctx, p, ref)
	})
}

// AddSwitch makes a property switch a limb between IK and FK.
func AddSwitch(d *app.Document, ref iktools.Ref) {
	d.ReworkProgram("Add IK/FK switch", func(_ context.Context, p *solver.Program, _ *solver.Motion) (*rig.Rig, error) {
		edited, _, err := iktools.AddSwitch(p, ref)
		return edited, err
	})
}

// Snap switches a limb to IK or to FK from the current frame on, without moving it.
func Snap(d *app.Document, ref iktools.Ref, toIK bool) {
	d.Playback.StopOnFrame()
	name, snap, time, previous := "Switch to FK", iktools.SwitchToFK, d.Playback.Time(), d.Preview.Run()
	if toIK {
		name, snap = "Switch to IK", iktools.SwitchToIK
	}
	d.ReworkProgram(name, func(ctx context.Context, p *solver.Program, m *solver.Motion) (*rig.Rig, error) {
		run, err := p.Solve(ctx, m, previous)
		if err != nil {
			return nil, err
		}
		return snap(ctx, run, ref, time)
	})
}
