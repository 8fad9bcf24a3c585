package controlrig_test

import (
	"math"
	"strings"
	"testing"

	"sinew/assets"
	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/solver/testenv"
	"sinew/solver/tools/autorig"
	"sinew/solver/tools/controlrig"
)

func compile(t *testing.T, model *assets.Model, r *rig.Rig) *solver.Program {
	t.Helper()
	p, err := solver.Compile(model.Skeleton, model.Clips, r)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func play(t *testing.T, p *solver.Program, m *solver.Motion) *solver.Player {
	t.Helper()
	run, err := p.Solve(t.Context(), m, nil)
	if err != nil {
		t.Fatal(err)
	}
	return run.NewPlayer()
}

// drift returns the most that any joint's head or tail differs on a frame, as a share of the model's size.
func drift(t *testing.T, before, after *solver.Program) (most float64, where string) {
	t.Helper()
	s := before.Skeleton()
	for i, m := range before.Motions() {
		a, b, timing := play(t, before, m), play(t, after, after.Motions()[i]), m.Timing()
		for time := timing.Start; time < timing.End+1e-6; time += 1 / timing.Rate {
			a.Seek(time)
			b.Seek(time)
			for node, n := range s.Nodes {
				gap := a.World()[node].Point(n.Tail).Dist(b.World()[node].Point(n.Tail)) / s.Size()
				if n.Joint && gap > most {
					most, where = gap, n.Name+" in "+m.Name
				}
			}
		}
	}
	return most, where
}

func TestPresetsLeaveClipsAsTheyWere(t *testing.T) {
	biped := []string{controlrig.HumanoidLegs, controlrig.HumanoidArms, controlrig.BasicSpine, controlrig.HeadLook}
	beast := []string{controlrig.QuadrupedLegs, controlrig.HeadLook}
	for name, presets := range map[string][]string{
		assets.DemoPath: nil, "mage.glb": biped, "lumberjack.glb": biped[:3], "cool-loops.vrm": biped,
		"sintel.glb": biped,
		"horse.glb":  beast, "fox.glb": beast, "wolf.glb": beast, "spider.glb": {controlrig.SpiderLegs},
	} {
		t.Run(name, func(t *testing.T) {
			if name != assets.DemoPath {
				name = testenv.Shared(t, "models", name)
			}
			model, err := assets.Load(name)
			if err != nil {
				t.Fatal(err)
			}
			model.Clips = model.Clips[:min(len(model.Clips), 6)]
			before, body := compile(t, model, rig.New()), autorig.Body(model.Skeleton, model.VRM)
			for _, preset := range controlrig.Names() {
				if name == assets.DemoPath && controlrig.Check(before, body, preset) == nil {
					presets = append(presets, preset)
				}
			}
			after := before
			for _, preset := range presets {
				r, err := controlrig.Add(t.Context(), after, body, preset)
				if err != nil {
					t.Fatal(err)
				}
				after = compile(t, model, r)
				if most, where := drift(t, before, after); most > 1.0/2000 {
					t.Fatalf("%s moved %s by %.2g of the size", preset, where, most)
				}
			}
			if len(presets) == 0 || len(after.Inert()) > 0 {
				t.Errorf("added %v, and %v are inert", presets, after.Inert())
			}
		})
	}
}

func TestMovedControlsAreFollowed(t *testing.T) {
	model, err := assets.Load(assets.DemoPath)
	if err != nil {
		t.Fatal(err)
	}
	model.Clips = nil
	p, body := compile(t, model, rig.New()), autorig.Body(model.Skeleton, model.VRM)
	legs := map[int]string{2: controlrig.HumanoidLegs, 4: controlrig.QuadrupedLegs}[len(body.Legs)]
	for _, preset := range []string{legs, controlrig.HeadLook} {
		r, err := controlrig.Add(t.Context(), p, body, preset)
		if err != nil {
			t.Fatal(err)
		}
		p = compile(t, model, r)
		if err := controlrig.Check(p, body, preset); err == nil || !strings.Contains(err.Error(), "already") {
			t.Errorf("adding %s twice: %v", preset, err)
		}
	}
	r, s := p.Rig().Clone(), p.Skeleton()
	for i := range r.Controls {
		r.Controls[i].Translation.Y += s.Size() / 30
	}
	p = compile(t, model, r)
	world := play(t, p, p.Rest()).World()
	at := func(name string) anim.Vec3 {
		node, err := s.Find(name)
		if err != nil {
			t.Fatal(err)
		}
		return world[node].T
	}
	for i, limb := range controlrig.Limbs(legs) {
		foot := body.Legs[i].End
		if world[foot].T.Dist(at(limb.Target)) > 1e-4 || world[foot].T.Dist(s.RestWorld()[foot].T) < s.Size()/40 {
			t.Errorf("the foot is at %v, and %s at %v", world[foot].T, limb.Target, at(limb.Target))
		}
	}
	head := world[body.Head]
	toward := at(controlrig.LookTarget).Sub(head.T).Unit()
	best := max(math.Abs(head.X.Dot(toward)), math.Abs(head.Y.Dot(toward)), math.Abs(head.Z.Dot(toward)))
	if best < 1-1e-6 {
		t.Errorf("no axis of the head points at its target: %g", best)
	}
	err = controlrig.Check(p, body, controlrig.SpiderLegs)
	if err == nil || !strings.Contains(err.Error(), "four pairs of legs") {
		t.Errorf("a spider's legs on the demo: %v", err)
	}
}
