package app

import (
	"context"

	"sinew/solver"
	"sinew/solver/rig"
	"sinew/solver/tools/ikedit"
)

// BuildControls gives a limb a target and a pole that reproduce the chosen clip, or every clip.
func (d *Document) BuildControls(ref ikedit.Ref, everyClip bool) {
	d.reworkProgram("Build IK controls", func(ctx context.Context, p *solver.Program, m *solver.Motion) (*rig.Rig, error) {
		if everyClip {
			return ikedit.BuildControls(ctx, p, ref)
		}
		return ikedit.BuildControls(ctx, p, ref, m)
	})
}

// SetPoleAngle works out a limb's pole angle, over every clip.
func (d *Document) SetPoleAngle(ref ikedit.Ref, intent ikedit.Intent) {
	d.reworkProgram("Work out pole angle", func(ctx context.Context, p *solver.Program, _ *solver.Motion) (*rig.Rig, error) {
		return ikedit.SetPoleAngle(ctx, p, ref, intent)
	})
}

// PlacePole gives a limb a pole that keeps clear of it in every clip.
func (d *Document) PlacePole(ref ikedit.Ref) {
	d.reworkProgram("Place pole", func(ctx context.Context, p *solver.Program, _ *solver.Motion) (*rig.Rig, error) {
		return ikedit.PlacePole(ctx, p, ref)
	})
}

// AddSwitch makes a property switch a limb between IK and FK.
func (d *Document) AddSwitch(ref ikedit.Ref) {
	d.reworkProgram("Add IK/FK switch", func(_ context.Context, p *solver.Program, _ *solver.Motion) (*rig.Rig, error) {
		edited, _, err := ikedit.AddSwitch(p, ref)
		return edited, err
	})
}

// Snap switches a limb to IK or to FK from the current frame on, without moving it.
func (d *Document) Snap(ref ikedit.Ref, toIK bool) {
	d.stopOnFrame()
	name, snap, time, previous := "Switch to FK", ikedit.SwitchToFK, d.Time(), d.Run()
	if toIK {
		name, snap = "Switch to IK", ikedit.SwitchToIK
	}
	d.reworkProgram(name, func(ctx context.Context, p *solver.Program, m *solver.Motion) (*rig.Rig, error) {
		run, err := p.Solve(ctx, m, previous)
		if err != nil {
			return nil, err
		}
		return snap(ctx, run, ref, time)
	})
}
