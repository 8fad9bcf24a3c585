package preset_test

import (
	"context"
	"math"
	"slices"
	"testing"

	"sinew/solver"
	"sinew/solver/anim"
	m "sinew/solver/internal/bodytest"
	"sinew/solver/rig"
	"sinew/solver/tools/preset"
)

func TestFittedCollidersAreSnugAtAnyScaleAndAddedOnce(t *testing.T) {
	for _, unit := range []float64{0.01, 1, 100} {
		s := m.Build(m.Beast(), m.Style{Turn: m.AlongY, Unit: unit})
		mine := parse(`"colliders": [{"name": "head", "bone": "head", "radius": 0.001}]`)
		r, added := preset.FitColliders(mine, character(s, mine))
		if _, more := preset.FitColliders(r, character(s, r)); added < 17 || more != 0 {
			t.Errorf("scale %g: it added %d colliders, and then %d", unit, added, more)
		}
		for _, c := range r.Colliders[1:] {
			if radius := c.Radius * unit; c.Name == "left shin" && math.Abs(radius-0.04) > 0.003 {
				t.Errorf("scale %g: a leg of radius 0.04 got %g", unit, radius)
			}
			if c.Name == "head" || !c.Fitted {
				t.Errorf("scale %g: %+v could be taken for the rig's own", unit, c)
			}
		}
	}
}

// fringed has a fringe that grows from inside the skull, and hangs just in front of the forehead.
func fringed() (*anim.Skeleton, *rig.Rig) {
	fringe := m.Chain("head", "fringe1 fringe2", 0.004, m.V(0, 1.8, 0.07), m.V(0, 1.73, 0.108), m.V(0, 1.65, 0.11))
	s := m.Build(append(m.Person(), fringe...), m.Style{Turn: m.AlongY})
	return s, parse(`"stacks": [{"bones": ["fringe1", "fringe2"],
		"constraints": [{"type": "spring", "frequency": 1.5, "damping": 0.3, "radius": 0.1}]}]`)
}

// fringeTails calls back with where each of the fringe's bones ends, as if the head stayed at rest.
func fringeTails(s *anim.Skeleton, r *rig.Rig, clip *anim.Clip, visit func(bone int, tail anim.Vec3)) {
	program := must(solver.Compile(s, []*anim.Clip{clip}, r))
	player := must(program.Solve(context.Background(), must(program.FindMotion(clip.Name)), nil)).NewPlayer()
	head := must(s.Find("head"))
	for frame := range 61 {
		player.Seek(float64(frame) / 60)
		toHead, _ := player.World()[head].Inverse()
		for _, bone := range starting(s, "fringe") {
			visit(bone, s.RestWorld()[head].Point(toHead.Point(player.World()[bone].Point(s.Nodes[bone].Tail))))
		}
	}
}

func TestOnlyFittedCollidersLeaveASpringInItsModelledShape(t *testing.T) {
	s, sprung := fringed()
	r, _ := preset.FitColliders(sprung, character(s, sprung))
	for _, fitted := range []bool{true, false} {
		r = r.Clone()
		for i := range r.Colliders {
			r.Colliders[i].Fitted = fitted
		}
		moved := 0.0
		fringeTails(s, r, turning(s, map[string]anim.Vec3{"head": {}}), func(bone int, tail anim.Vec3) {
			moved = max(moved, tail.Dist(s.RestWorld()[bone].Point(s.Nodes[bone].Tail)))
		})
		if fitted && moved > 1e-6 || !fitted && moved < 0.004 {
			t.Errorf("with fitted %t, the fringe moved %g at rest", fitted, moved)
		}
	}
}

func TestAFringeStaysOutOfTheForeheadInAHardTurn(t *testing.T) {
	s, bare := fringed()
	sin, cos := float32(math.Sin(0.4)), float32(math.Cos(0.4))
	whip := &anim.Clip{Name: "whip", Tracks: []anim.Track{{
		Node: must(s.Find("spine")), Path: anim.Rotation, Times: []float32{0, 0.2, 0.35, 0.5, 1},
		Values: []float32{0, 0, 0, 1, 0, 0, 0, 1, sin * 0.6, sin * 0.8, 0, cos, 0, -sin, 0, cos, 0, -sin, 0, cos},
	}}}
	fitted, _ := preset.FitColliders(bare, character(s, bare))
	var depths []float64
	for _, r := range []*rig.Rig{bare, fitted} {
		deepest := math.Inf(-1)
		fringeTails(s, r, whip, func(_ int, tail anim.Vec3) {
			deepest = max(deepest, 0.1-tail.Dist(m.V(0, min(max(tail.Y, 1.58), 1.8), 0)))
		})
		depths = append(depths, deepest)
	}
	if depths[0] < 0.01 || depths[1] > 0 {
		t.Errorf("the fringe sinks %.4f with no colliders, and %.4f with fitted ones", depths[0], depths[1])
	}
}

func TestMirroringCarriesATaper(t *testing.T) {
	s := m.Build(m.Person(), m.Style{Turn: m.AlongY})
	r := parse(`"stacks": [{"bones": ["forearm.L"], "constraints": [{"type": "spring"}]}],
		"colliders": [{"bone": "forearm.L", "shape": "capsule", "end": [0, 0.2, 0],
		"radius": 0.05, "end_radius": 0.03, "fitted": true}]`)
	mirrored := edited(preset.Mirror(r, character(s, r), 0))
	if !slices.ContainsFunc(mirrored.Colliders, func(c rig.Collider) bool {
		return c.Bone == "forearm.R" && c.EndRadius == 0.03 && c.Fitted
	}) {
		t.Errorf("it made %+v", mirrored.Colliders)
	}
}

func TestClothGetsTheWholeBodyAndSpringsKeepToTheirOwnPart(t *testing.T) {
	mane := m.Chain("neck", "mane1 mane2", 0.01, m.Line(m.V(0.1, 0.85, 0.42), m.V(0.12, 0.65, 0.42), 2)...)
	s := m.Build(append(m.Beast(), mane...), m.Style{})
	c := character(s, rig.New())
	whole, count := preset.FitColliders(rig.New(), c)
	r := edited(preset.Auto(rig.New(), c))
	if len(r.Colliders) != count {
		t.Errorf("auto fitted %d of %d colliders", len(r.Colliders), count)
	}
	for _, stack := range r.Stacks {
		spring, ok := stack.Constraints[0].(*rig.Spring)
		if ok && stack.Name == "tail" &&
			(!slices.Contains(spring.Colliders, "hips") || slices.Contains(spring.Colliders, "head")) {
			t.Errorf("the tail feels %v", spring.Colliders)
		}
	}
	for name, want := range map[string]int{"hair": len(whole.Colliders), "ear": 0} {
		applied := edited(must(preset.Find(name)).Apply(rig.New(), c, starting(s, "mane")))
		if len(applied.Colliders) != want {
			t.Errorf("the %s preset brought %d colliders, not %d", name, len(applied.Colliders), want)
		}
	}
}
