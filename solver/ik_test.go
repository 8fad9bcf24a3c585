package solver_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/internal/arm"
	"sinew/solver/internal/rope"
	"sinew/solver/rig"
)

// wander is a path that stays well within the arm's reach, and in front of its pole.
func wander(time float64) anim.Vec3 {
	return anim.Vec3{X: 0.4 * math.Sin(5*time), Y: 0.45 + 0.3*math.Cos(7*time), Z: 0.25 * math.Sin(3*time)}
}

func wanderingArm(bend float64) arm.Arm { return arm.New(bend).Move(wander, arm.Still(0, 0, -1)) }

func playArm(t *testing.T, a arm.Arm, constraints string, fields ...string) rope.Play {
	t.Helper()
	return rope.Solve(t, a.Rigged(t, constraints, fields...), "move", nil)
}

func eachFrame(p rope.Play, visit func(time float64, world []anim.Affine)) {
	for _, time := range rope.Times(0, 1, 30) {
		p.Seek(time)
		visit(time, p.World())
	}
}

// elbowFromPole returns the degrees between the elbow and the pole, about the line to the hand.
func elbowFromPole(world []anim.Affine) float64 {
	root := world[arm.Upper].T
	line := world[arm.Hand].T.Sub(root).Unit()
	return world[arm.Fore].T.Sub(root).Reject(line).Angle(world[arm.Pole].T.Sub(root).Reject(line)) / rig.Degree
}

func elbowBend(world []anim.Affine) float64 {
	return world[arm.Fore].T.Sub(world[arm.Upper].T).Angle(world[arm.Hand].T.Sub(world[arm.Fore].T)) / rig.Degree
}

func TestTwoBonesReachAndFaceThePole(t *testing.T) {
	for name, change := range map[string]func(a arm.Arm){
		"plain":          func(arm.Arm) {},
		"dead straight":  func(a arm.Arm) { a.Nodes[arm.Fore].Rest.Rotation = anim.IdentityQuat() },
		"a little back":  func(a arm.Arm) { a.Nodes[arm.Fore].Rest.Rotation = rig.EulerQuat(anim.Vec3{X: 0.05}).Inverse() },
		"scaled 100":     func(a arm.Arm) { a.Nodes[rope.Root].Rest.Scale = anim.Vec3{X: 100, Y: 100, Z: 100} },
		"mirrored":       func(a arm.Arm) { a.Nodes[rope.Root].Rest.Scale.X = -1 },
		"uneven parent":  func(a arm.Arm) { a.Nodes[rope.Base].Rest.Scale = anim.Vec3{X: 2, Y: 1, Z: 0.5} },
		"uneven in limb": func(a arm.Arm) { a.Nodes[arm.Upper].Rest.Scale = anim.Vec3{X: 0.85, Y: 1.1, Z: 0.95} },
	} {
		a := wanderingArm(30)
		change(a)
		eachFrame(playArm(t, a, arm.IK(arm.WithPole)), func(time float64, world []anim.Affine) {
			if miss, off := world[arm.Hand].T.Dist(world[arm.Goal].T), elbowFromPole(world); !(miss < 1e-6 && off < 1e-3) {
				t.Errorf("%s, at %.2f s: the hand misses by %g, and the elbow is %g° from the pole", name, time, miss, off)
			}
		})
	}
}

// A long forearm, folded, puts the hand behind the shoulder.
func TestATightlyFoldedPoseDoesNotTurnTheElbowOver(t *testing.T) {
	for _, bend := range []float64{100, 130, 150, 170} {
		a := arm.New(bend).Move(arm.Still(0.2, 0.7, 0), arm.Still(0, 0, -1))
		a.Nodes[arm.Fore].Rest.Translation.Y = 0.3
		if off := elbowFromPole(playArm(t, a, arm.IK(arm.WithPole)).World()); off > 1e-3 {
			t.Errorf("from a bend of %g° the elbow is %g° from the pole", bend, off)
		}
	}
}

func TestAStraightArmBendsTheWayThatIsPreferred(t *testing.T) {
	for fields, want := range map[string]anim.Vec3{
		`"preferred_bend": [0, 0, 10]`:                            {Z: 1},
		`"use_ik_limit_x": true, "ik_min_x": -150, "ik_max_x": 0`: {X: -1},
	} {
		p := playArm(t, arm.New(0).Move(arm.Still(0, 0.6, 0), arm.Still(0, 0, -1)), arm.IK(), `"bones": {"fore": {`+fields+`}}`)
		if axis := p.Pose().Local[arm.Fore].Rotation.Log().Unit(); axis.Dist(want) > 1e-6 || p.World()[arm.Hand].T.Dist(p.World()[arm.Goal].T) > 1e-6 {
			t.Errorf("%s: it bends about %v", fields, axis)
		}
	}
}

func TestLongChainsReachSmoothlyAndNeverLock(t *testing.T) {
	for _, bones := range []int{3, 5, 20} {
		for name, path := range map[string]arm.Path{"wandering": wander, "along its own line": arm.Line(anim.Vec3{Y: 0.95}, anim.Vec3{Y: 0.4})} {
			a := arm.New(0).Move(path, arm.Still(0, 0, -1))
			chain := a.Chain("tail", rope.Base, bones, anim.Vec3{}, anim.Vec3{Y: 1})
			p := a.Play(t, chain, fmt.Sprintf(`{"type": "ik", "target": "goal", "chain_count": %d}`, bones))
			var middle anim.Vec3
			for i, time := range rope.Times(0, 1, 240) {
				miss := p.Tail(chain[bones-1], time).Dist(p.World()[arm.Goal].T)
				now := p.World()[chain[bones/2]].T
				if miss > 1e-6 || i > 0 && now.Dist(middle) > 0.05 {
					t.Fatalf("%d bones, %s, at %.3f s: the tip misses by %g, and the middle jumps by %g", bones, name, time, miss, now.Dist(middle))
				}
				middle = now
			}
		}
	}
}

func TestStiffJointsTurnLess(t *testing.T) {
	turn := func(fields ...string) float64 {
		a := arm.New(0).Move(arm.Still(0.4, 0.7, 0), arm.Still(0, 0, -1))
		chain := a.Chain("tail", rope.Base, 4, anim.Vec3{}, anim.Vec3{Y: 1})
		return a.Play(t, chain[3:], `{"type": "ik", "target": "goal", "chain_count": 4}`, fields...).Pose().Local[chain[0]].Rotation.Angle(anim.IdentityQuat())
	}
	if free, stiff := turn(), turn(`"bones": {"tail1": {"ik_stiffness_z": 0.99}}`); math.Abs(free-stiff) < 0.02 {
		t.Errorf("the root turns %g when free, and %g when stiff", free, stiff)
	}
}

func TestAHingedElbowStillReachesAndFacesThePole(t *testing.T) {
	const hinge = `"bones": {"fore": {"lock_ik_y": true, "lock_ik_z": true, "use_ik_limit_x": true, "ik_min_x": 0, "ik_max_x": 170}}`
	p := playArm(t, wanderingArm(0), arm.IK(arm.WithPole), hinge)
	eachFrame(p, func(time float64, world []anim.Affine) {
		axis := p.Pose().Local[arm.Fore].Rotation.Log().Unit()
		if miss := world[arm.Hand].T.Dist(world[arm.Goal].T); miss > 1e-6 || elbowFromPole(world) > 1e-3 || axis.X < 1-1e-9 {
			t.Errorf("at %.2f s the hand misses by %g, and the elbow turns about %v", time, miss, axis)
		}
	})
}

func drawVector(t *rapid.T, label string, most float64) anim.Vec3 {
	number := rapid.OneOf(rapid.Float64Range(-most, most), rapid.SampledFrom([]float64{0, 0, most, -most, most / 2}))
	return anim.Vec3{X: number.Draw(t, label), Y: number.Draw(t, label), Z: number.Draw(t, label)}
}

func TestIKLimitsAndLocksHold(t *testing.T) {
	seedRapid(t)
	rapid.Check(t, func(r *rapid.T) {
		a := arm.New(0)
		a.Nodes[arm.Goal].Rest.Translation, a.Nodes[arm.Pole].Rest.Translation = drawVector(r, "goal", 1.2), drawVector(r, "pole", 1)
		a.Nodes[arm.Fore].Rest.Rotation = rig.EulerQuat(drawVector(r, "rest", 60))
		incoming := drawVector(r, "incoming", 70)
		a.Clip("move", 0, 30, func(_ float64, _ int, l *anim.Transform) { l.Rotation = l.Rotation.Mul(rig.EulerQuat(incoming)) }, arm.Upper, arm.Fore, arm.Hand)
		low, width, locked := drawVector(r, "low", 40), rapid.Float64Range(0, 40).Draw(r, "width"), rapid.Bool().Draw(r, "locked")
		limits := fmt.Sprintf(`{"use_ik_limit_x": true, "ik_min_x": %g, "ik_max_x": %g, "use_ik_limit_z": true, "ik_min_z": %g, "ik_max_z": %g, "use_ik_limit_y": true, "ik_min_y": -80, "ik_max_y": 80, "lock_ik_y": %t}`,
			low.X, low.X+width, low.Z, low.Z+width, locked)
		count := rapid.IntRange(1, 3).Draw(r, "count")
		options := rapid.SampledFrom([]string{"", ", " + arm.WithPole, `, "use_rotation": true`}).Draw(r, "options")
		p := a.Play(t, []int{arm.Hand}, fmt.Sprintf(`{"type": "ik", "target": "goal", "chain_count": %d%s}`, count, options),
			fmt.Sprintf(`"bones": {"upper": %[1]s, "fore": %[1]s, "hand": %[1]s}`, limits))
		for node := arm.Hand; node > arm.Hand-count; node-- {
			got := rig.EulerDegrees(a.Nodes[node].Rest.Rotation.Inverse().Mul(p.Pose().Local[node].Rotation), anim.Vec3{X: low.X, Z: low.Z})
			const slack = 1e-3
			if got.X < low.X-slack || got.X > low.X+width+slack || got.Z < low.Z-slack || got.Z > low.Z+width+slack || locked && math.Abs(got.Y-incoming.Y) > slack {
				r.Fatalf("%s has the angles %v", a.Nodes[node].Name, got)
			}
		}
	})
}

func TestIKNeverGivesNaN(t *testing.T) {
	seedRapid(t)
	rapid.Check(t, func(r *rapid.T) {
		a := arm.New(0)
		for node := rope.Base; node <= arm.Pole; node++ {
			rest := &a.Nodes[node].Rest
			rest.Translation, rest.Rotation = drawVector(r, "place", 1), rig.EulerQuat(drawVector(r, "turn", 180))
			if rapid.IntRange(0, 3).Draw(r, "scaled") == 0 {
				rest.Scale = drawVector(r, "scale", 2)
			}
		}
		a.Clip("move", 0, 30, nil)
		flag := func(name string) string { return fmt.Sprintf(`"%s": %t`, name, rapid.Bool().Draw(r, name)) }
		pole := rapid.SampledFrom([]string{"pole", "goal", "base", ""}).Draw(r, "pole")
		constraint := fmt.Sprintf(`{"type": "ik", "target": "goal", "pole_target": %q, "chain_count": %d, "softness": %g, "influence": %g, %s, %s}`, pole,
			rapid.IntRange(1, 3).Draw(r, "count"), rapid.Float64Range(0, 0.5).Draw(r, "soft"), rapid.Float64Range(0, 1).Draw(r, "influence"), flag("use_tail"), flag("use_rotation"))
		bones := fmt.Sprintf(`"bones": {"fore": {"ik_stretch": 1, %s, %s}, "hand": {"ik_stretch": 0.1}}`, flag("lock_ik_x"), flag("use_ik_limit_z"))
		program, err := a.TryCompile(t, bones+`, "stacks": [`+a.Stack([]int{arm.Hand}, constraint)+`]`)
		if err != nil {
			r.Skip("the chain carries its own target")
		}
		p := rope.Solve(t, program, "move", nil)
		p.Guides(0, &inspect.Guides{}, nil)
		for node, m := range p.World() {
			if sum := m.X.Len() + m.Y.Len() + m.Z.Len() + m.T.Len(); math.IsNaN(sum) || math.IsInf(sum, 0) {
				r.Fatalf("%s is at %v", a.Nodes[node].Name, m)
			}
		}
	})
}

func TestSoftReachTakesThePopOut(t *testing.T) {
	largestChange := func(fields string) (most float64) {
		a := arm.New(30).Move(arm.Line(anim.Vec3{Y: 0.9}, anim.Vec3{Y: 1.2}), arm.Still(0, 0, -1))
		last := math.NaN()
		eachFrame(playArm(t, a, arm.IK(fields)), func(_ float64, world []anim.Affine) {
			if bend := elbowBend(world); last-bend > most {
				most = last - bend
			}
			last = elbowBend(world)
		})
		return most
	}
	if hard, soft := largestChange(`"softness": 0`), largestChange(`"softness": 0.05`); hard < 16 || soft > 4 {
		t.Errorf("the elbow moves by up to %.1f° a frame, and %.1f° with soft reach", hard, soft)
	}
}

func TestStretchMovesJointsAndScalesNothing(t *testing.T) {
	a := arm.New(30).Move(arm.Line(anim.Vec3{Y: 0.8}, anim.Vec3{X: 0.5, Y: 1.5}), arm.Still(0, 0, -1))
	for _, stretchy := range []string{`"upper": {"ik_stretch": 0.1}, "fore": {"ik_stretch": 0.1}`, `"fore": {"ik_stretch": 1}`} {
		for _, softness := range []string{`"softness": 0`, `"softness": 0.1`} {
			eachFrame(playArm(t, a, arm.IK(softness), `"bones": {`+stretchy+`}`), func(time float64, world []anim.Affine) {
				if miss := world[arm.Hand].T.Dist(world[arm.Goal].T); miss > 1e-6 || math.Abs(world[arm.Hand].Det()-1) > 1e-9 {
					t.Errorf("%s, %s, at %.2f s: the hand misses by %g", stretchy, softness, time, miss)
				}
			})
		}
	}
	for _, p := range []rope.Play{playArm(t, a, arm.IK()), playArm(t, a, arm.IK(`"use_stretch": false`), `"bones": {"fore": {"ik_stretch": 1}}`)} {
		if length := p.Tail(arm.Fore, 1).Dist(p.World()[arm.Upper].T); math.Abs(length-1) > 1e-6 {
			t.Errorf("an arm that may not stretch is %g long", length)
		}
	}
}

func TestTheHandTakesTheTargetsRotation(t *testing.T) {
	for options, reaches := range map[string]anim.Vec3{`"chain_count": 3`: {Y: 0.1}, `"chain_count": 2, "use_tail": false`: {}} {
		a := wanderingArm(30)
		a.Nodes[arm.Goal].Rest.Rotation = rig.EulerQuat(anim.Vec3{X: 20, Y: 50, Z: -30})
		a.Clips = nil
		a.Move(wander, arm.Still(0, 0, -1))
		p := a.Play(t, []int{arm.Hand}, `{"type": "ik", "target": "goal", "use_rotation": true, `+arm.WithPole+", "+options+`}`)
		eachFrame(p, func(time float64, world []anim.Affine) {
			miss, turn := world[arm.Hand].Point(reaches).Dist(world[arm.Goal].T), world[arm.Hand].Rotation().Angle(world[arm.Goal].Rotation())
			if miss > 1e-6 || turn > 1e-6 || elbowFromPole(world) > 1e-3 {
				t.Errorf("%s, at %.2f s: off by %g and %g rad", options, time, miss, turn)
			}
		})
	}
}

func TestOrderIsRealForIK(t *testing.T) {
	const limit = `{"type": "limit_rotation", "owner_space": "local", "use_limit_x": true, "max_x": 10}`
	above, below := playArm(t, wanderingArm(30), limit+","+arm.IK()), playArm(t, wanderingArm(30), arm.IK()+","+limit)
	if above.World()[arm.Hand].T.Dist(above.World()[arm.Goal].T) > 1e-6 || math.Abs(elbowBend(below.World())-40) > 1e-6 {
		t.Errorf("the elbow bends %g° under a limit above the IK, and %g° under one below", elbowBend(above.World()), elbowBend(below.World()))
	}
}

func TestReadersOfAChainWaitForItsIK(t *testing.T) {
	a := wanderingArm(30)
	p := rope.Solve(t, a.Compile(t, `"stacks": [`+a.Stack([]int{rope.Other}, `{"type": "copy_rotation", "target": "upper"}`)+","+a.Stack([]int{arm.Fore}, arm.IK())+`]`), "move", nil)
	if turn := p.World()[rope.Other].Rotation().Angle(p.World()[arm.Upper].Rotation()); turn > 1e-9 || p.Pose().Local[arm.Upper].Rotation.W > 0.999 {
		t.Errorf("the copy is %g from the solved upper arm", turn)
	}
}

func TestIKGuidesShowThePlaneThePoleAndWhatStopsIt(t *testing.T) {
	p := playArm(t, wanderingArm(30), arm.IK(arm.WithPole), `"bones": {"fore": {"lock_ik_y": true, "lock_ik_z": true, "use_ik_limit_x": true, "ik_min_x": 0, "ik_max_x": 10}}`)
	var guides inspect.Guides
	p.Guides(0.5, &guides, nil)
	world := p.World()
	plane := inspect.GuideTriangle{A: world[arm.Upper].T, B: world[arm.Fore].T, C: world[arm.Hand].T, Role: inspect.GuidePlane}
	miss := inspect.GuideLine{From: world[arm.Hand].T, To: world[arm.Goal].T, Role: inspect.GuideStopped}
	if !slices.Contains(guides.Triangles, plane) || !slices.Contains(guides.Lines, miss) ||
		!slices.Contains(guides.Points, inspect.GuidePoint{At: world[arm.Pole].T, Role: inspect.GuidePole}) ||
		!slices.ContainsFunc(guides.Triangles, func(fan inspect.GuideTriangle) bool { return fan.Role == inspect.GuideStopped }) {
		t.Errorf("got %+v", guides)
	}
}

func TestIKAllocatesNothing(t *testing.T) {
	a := wanderingArm(30)
	chain := a.Chain("tail", rope.Base, 6, anim.Vec3{}, anim.Vec3{Y: 1})
	p := rope.Solve(t, a.Compile(t, `"bones": {"tail2": {"lock_ik_x": true, "ik_stretch": 1}}, "stacks": [`+
		a.Stack([]int{arm.Fore}, arm.IK(arm.WithPole))+","+a.Stack(chain[5:], `{"type": "ik", "target": "goal", "chain_count": 6}`)+`]`), "move", nil)
	if allocations := testing.AllocsPerRun(10, func() { p.Seek(0.4) }); allocations != 0 {
		t.Errorf("a frame allocates %g times", allocations)
	}
}

// The target rides on the hips, a quarter nearer than at rest, so that the knee has work to do.
func TestIKOnRealLimbs(t *testing.T) {
	for _, sample := range arm.Reals() {
		t.Run(sample.Model, func(t *testing.T) {
			_, suggested := sample.Open(t)
			limb := suggested.Operations()[0].Limb
			if len(limb.Nodes) != sample.Nodes || len(limb.Joints) != 2 {
				t.Fatalf("the suggested chain is %v, which bends at %v", limb.Nodes, limb.Joints)
			}
			s, r := suggested.Skeleton(), suggested.Rig().Clone()
			root, parent := s.RestWorld()[limb.Nodes[0]].T, s.Nodes[limb.Nodes[0]].Parent
			into, _ := s.RestWorld()[parent].Inverse()
			goal := rig.Default[rig.Control]()
			goal.Name, goal.Parent = "goal", s.Label(parent)
			goal.Translation = into.Point(root.Lerp(s.RestWorld()[suggested.Operations()[0].Node].Point(limb.Tail), 0.75))
			r.Controls, r.Stacks[0].Constraints[0].(*rig.IK).Target = []rig.Control{goal}, rig.Target{"goal"}
			program, err := suggested.Recompile(r)
			if err != nil {
				t.Fatal(err)
			}
			for _, m := range program.Motions()[:min(4, len(program.Motions()))] {
				tracer := rope.Solve(t, program, m.Label, nil).Run.NewTracer(nil)
				for _, time := range rope.Times(m.Timing().Start, m.Timing().End, 10) {
					tracer.Trace(time)
					if l := tracer.Effects[0].LimbAfter; !(l.Tip.Dist(l.Target) < 1e-6*l.Length) || l.Bend.Cross(l.Tip.Sub(l.Root)).Unit().Dot(l.Hinge) < 0.5 {
						t.Fatalf("%s at %.2f s: it misses by %g of %g, or bends against its hinge: %+v", m.Label, time, l.Tip.Dist(l.Target), l.Length, l)
					}
				}
			}
		})
	}
}

func BenchmarkIK(b *testing.B) {
	for _, bones := range []int{2, 5, 20} {
		b.Run(fmt.Sprintf("%d bones", bones), func(b *testing.B) {
			a := wanderingArm(30)
			chain := a.Chain("tail", rope.Base, bones, anim.Vec3{}, anim.Vec3{Y: 1})
			p := a.Play(b, chain, fmt.Sprintf(`{"type": "ik", "target": "goal", "chain_count": %d}`, bones))
			for b.Loop() {
				p.Seek(0.4)
			}
		})
	}
}
