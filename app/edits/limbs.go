package edits

import (
	"context"

	"sinew/app"
	"sinew/solver"
	"sinew/solver/rig"
	"sinew/solver/tools/ikedit"
)

// BuildControls gives a limb a target and a pole that reproduce the chosen clip, or every clip.
func BuildControls(d *app.Document, ref ikedit.Ref, everyClip bool) {
	d.ReworkProgram("Build IK controls",
		func(ctx context.Context, p *solver.Program, m *solver.Motion) (*rig.Rig, error) {
			if everyClip {
				return ikedit.BuildControls(ctx, p, ref)
			}
			return ikedit.BuildControls(ctx, p, ref, m)
		})
}

// SetPoleAngle works out a limb's pole angle, over every clip.
func SetPoleAngle(d *app.Document, ref ikedit.Ref, intent ikedit.Intent) {
	d.ReworkProgram("Work out pole angle",
		func(ctx context.Context, p *solver.Program, _ *solver.Motion) (*rig.Rig, error) {
			return ikedit.SetPoleAngle(ctx, p, ref, intent)
		})
}

// PlacePole gives a limb a pole that keeps clear of it in every clip.
func PlacePole(d *app.Document, ref ikedit.Ref) {
	d.ReworkProgram("Place pole", func(ctx context.Context, p *solver.Program, _ *solver.Motion) (*rig.Rig, error) {
		return ikedit.PlacePole(ctx, p, ref)
	})
}

// AddSwitch makes a property switch a limb between IK and FK.
func AddSwitch(d *app.Document, ref ikedit.Ref) {
	d.ReworkProgram("Add IK/FK switch", func(_ context.Context, p *solver.Program, _ *solver.Motion) (*rig.Rig, error) {
		edited, _, err := ikedit.AddSwitch(p, ref)
		return edited, err
	})
}

// Snap switches a limb to IK or to FK from the current frame on, without moving it.
func Snap(d *app.Document, ref ikedit.Ref, toIK bool) {
	d.Playback.StopOnFrame()
	name, snap, time, previous := "Switch to FK", ikedit.SwitchToFK, d.Playback.Time(), d.Preview.Run()
	if toIK {
		name, snap = "Switch to IK", ikedit.SwitchToIK
	}
	d.ReworkProgram(name, func(ctx context.Context, p *solver.Program, m *solver.Motion) (*rig.Rig, error) {
		run, err := p.Solve(ctx, m, previous)
		if err != nil {
			return nil, err
		}
		return snap(ctx, run, ref, time)
	})
}
