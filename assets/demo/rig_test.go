package demo_test

import (
	"strings"
	"testing"

	"sinew/assets"
	"sinew/assets/demo"
	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

func compile(t *testing.T, model *assets.Model) *solver.Program {
	t.Helper()
	r, err := rig.Decode(demo.Rig(), "demo.rig.json")
	if err != nil {
		t.Fatal(err)
	}
	program, err := solver.Compile(model.Skeleton, model.Clips, r)
	if err != nil {
		t.Fatal(err)
	}
	if inert := program.Inert(); len(inert) > 0 {
		t.Errorf("incomplete constraints: %+v", inert)
	}
	return program
}

func TestRigGivesEveryClipFollowThrough(t *testing.T) {
	model := load(t)
	program := compile(t, model)
	s := program.Skeleton()
	for _, motion := range program.Motions() {
		run, err := program.Solve(t.Context(), motion, nil)
		if err != nil {
			t.Fatal(err)
		}
		if !run.Seam().Converged {
			t.Errorf("%s does not settle into a loop: %+v", motion.Name, run.Seam())
		}
		// Unsprung, each tip would stay at one point in its carrier's space.
		tips := []struct {
			bone, carrier string
			path          anim.Box
		}{{"tail_8", "hips", anim.EmptyBox()}, {"ear_4.L", "head", anim.EmptyBox()},
			{"cape_4", "chest", anim.EmptyBox()}}
		player := run.NewPlayer()
		for frame := range play(t, model, motion.Name) {
			player.Seek(float64(frame) / rate)
			world := player.World()
			for i, tip := range tips {
				bone := find(t, model, tip.bone)
				toCarrier, _ := world[find(t, model, tip.carrier)].Inverse()
				tips[i].path = tip.path.With(toCarrier.Point(world[bone].Point(s.Nodes[bone].Tail)))
			}
			if bone, depth := capeInBody(t, model, world); depth > 0 {
				t.Errorf("%s frame %d: %s is %.3f m inside the body", motion.Name, frame, bone, depth)
			}
		}
		for _, tip := range tips {
			if swing := tip.path.Diagonal(); !(swing > 0.01 && swing < 1.2) {
				t.Errorf("%s: %s swings %.3f m", motion.Name, tip.bone, swing)
			}
		}
	}
}

// capeInBody finds the cape bone that ends deepest inside the torso.
func capeInBody(t *testing.T, model *assets.Model, world []anim.Affine) (deepest string, depth float64) {
	t.Helper()
	const torsoRadius = 0.11
	for i, node := range model.Skeleton.Nodes {
		if !strings.HasPrefix(node.Name, "cape") {
			continue
		}
		for _, name := range []string{"hips", "spine", "chest"} {
			if d := torsoRadius - world[i].Point(node.Tail).Dist(world[find(t, model, name)].T); d > depth {
				deepest, depth = node.Name, d
			}
		}
	}
	return deepest, depth
}
