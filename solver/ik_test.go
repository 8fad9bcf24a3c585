package solver_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/internal/armtest"
	"sinew/solver/internal/ropetest"
	"sinew/solver/rig"
)

// wander is a path that stays well within the arm's reach, and in front of its pole.
func wander(time float64) anim.Vec3 {
	return anim.Vec3{X: 0.4 * math.Sin(5*time), Y: 0.45 + 0.3*math.Cos(7*time), Z: 0.25 * math.Sin(3*time)}
}

func wanderingArm(bend float64) armtest.Arm {
	return armtest.New(bend).Move(wander, armtest.Still(0, 0, -1))
}

func playArm(t *testing.T, a armtest.Arm, constraints string, fields ...string) ropetest.Play {
	t.Helper()
	return ropetest.Solve(t, a.Rigged(t, constraints, fields...), "move", nil)
}

func eachFrame(p ropetest.Play, visit func(time float64, world []anim.Affine)) {
	for _, time := range ropetest.Times(0, 1, 30) {
		p.Seek(time)
		visit(time, p.World())
	}
}

// elbowFromPole returns the degrees between the elbow and the pole, about the line to the hand.
func elbowFromPole(world []anim.Affine) float64 {
	root := world[armtest.Upper].T
	line := world[armtest.Hand].T.Sub(root).Unit()
	return world[armtest.Fore].T.Sub(root).Reject(line).Angle(world[armtest.Pole].T.Sub(root).Reject(line)) / rig.Degree
}

func elbowBend(world []anim.Affine) float64 {
	elbow := world[armtest.Fore].T
	return elbow.Sub(world[armtest.Upper].T).Angle(world[armtest.Hand].T.Sub(elbow)) / rig.Degree
}

func TestTwoBonesReachAndFaceThePole(t *testing.T) {
	for name, change := range map[string]func(a armtest.Arm){
		"plain":         func(armtest.Arm) {},
		"dead straight": func(a armtest.Arm) { a.Nodes[armtest.Fore].Rest.Rotation = anim.IdentityQuat() },
		"a little back": func(a armtest.Arm) {
			a.Nodes[armtest.Fore].Rest.Rotation = rig.EulerQuat(anim.Vec3{X: 0.05}).Inverse()
		},
		"scaled 100":    func(a armtest.Arm) { a.Nodes[ropetest.Root].Rest.Scale = anim.Vec3{X: 100, Y: 100, Z: 100} },
		"mirrored":      func(a armtest.Arm) { a.Nodes[ropetest.Root].Rest.Scale.X = -1 },
		"uneven parent": func(a armtest.Arm) { a.Nodes[ropetest.Base].Rest.Scale = anim.Vec3{X: 2, Y: 1, Z: 0.5} },
		"uneven in limb": func(a armtest.Arm) {
			a.Nodes[armtest.Upper].Rest.Scale = anim.Vec3{X: 0.85, Y: 1.1, Z: 0.95}
		},
	} {
		a := wanderingArm(30)
		change(a)
		eachFrame(playArm(t, a, armtest.IK(armtest.WithPole)), func(time float64, world []anim.Affine) {
			if miss, off := world[armtest.Hand].T.Dist(world[armtest.Goal].T),
				elbowFromPole(world); !(miss < 1e-6 && off < 1e-3) {
				t.Errorf("%s, at %.2f s: the hand misses by %g, and the elbow is %g° from the pole", name, time, miss,
					off)
			}
		})
	}
}

// A long forearm, folded, puts the hand behind the shoulder.
func TestATightlyFoldedPoseDoesNotTurnTheElbowOver(t *testing.T) {
	for _, bend := range []float64{100, 130, 150, 170} {
		a := armtest.New(bend).Move(armtest.Still(0.2, 0.7, 0), armtest.Still(0, 0, -1))
		a.Nodes[armtest.Fore].Rest.Translation.Y = 0.3
		if off := elbowFromPole(playArm(t, a, armtest.IK(armtest.WithPole)).World()); off > 1e-3 {
			t.Errorf("from a bend of %g° the elbow is %g° from the pole", bend, off)
		}
	}
}

func TestAStraightArmBendsTheWayThatIsPreferred(t *testing.T) {
	for fields, want := range map[string]anim.Vec3{
		`"preferred_bend": [0, 0, 10]`:                            {Z: 1},
		`"use_ik_limit_x": true, "ik_min_x": -150, "ik_max_x": 0`: {X: -1},
	} {
		p := playArm(t, armtest.New(0).Move(armtest.Still(0, 0.6, 0), armtest.Still(0, 0, -1)), armtest.IK(),
			`"bones": {"fore": {`+fields+`}}`)
		axis := p.Pose().Local[armtest.Fore].Rotation.Log().Unit()
		if axis.Dist(want) > 1e-6 || p.World()[armtest.Hand].T.Dist(p.World()[armtest.Goal].T) > 1e-6 {
			t.Errorf("%s: it bends about %v", fields, axis)
		}
	}
}

func TestLongChainsReachSmoothlyAndNeverLock(t *testing.T) {
	for _, bones := range []int{3, 5, 20} {
		for name, path := range map[string]armtest.Path{
			"wandering": wander, "along its own line": armtest.Line(anim.Vec3{Y: 0.95}, anim.Vec3{Y: 0.4}),
		} {
			a := armtest.New(0).Move(path, armtest.Still(0, 0, -1))
			chain := a.Chain("tail", ropetest.Base, bones, anim.Vec3{}, anim.Vec3{Y: 1})
			p := a.Play(t, chain, fmt.Sprintf(`{"type": "ik", "target": "goal", "chain_count": %d}`, bones))
			var middle anim.Vec3
			for i, time := range ropetest.Times(0, 1, 240) {
				miss := p.Tail(chain[bones-1], time).Dist(p.World()[armtest.Goal].T)
				now := p.World()[chain[bones/2]].T
				if miss > 1e-6 || i > 0 && now.Dist(middle) > 0.05 {
					t.Fatalf("%d bones, %s, at %.3f s: the tip misses by %g, and the middle jumps by %g", bones, name,
						time, miss, now.Dist(middle))
				}
				middle = now
			}
		}
	}
}

func TestStiffJointsTurnLess(t *testing.T) {
	turn := func(fields ...string) float64 {
		a := armtest.New(0).Move(armtest.Still(0.4, 0.7, 0), armtest.Still(0, 0, -1))
		chain := a.Chain("tail", ropetest.Base, 4, anim.Vec3{}, anim.Vec3{Y: 1})
		return a.Play(t, chain[3:], `{"type": "ik", "target": "goal", "chain_count": 4}`,
			fields...).Pose().Local[chain[0]].Rotation.Angle(anim.IdentityQuat())
	}
	if free, stiff := turn(), turn(`"bones": {"tail1": {"ik_stiffness_z": 0.99}}`); math.Abs(free-stiff) < 0.02 {
		t.Errorf("the root turns %g when free, and %g when stiff", free, stiff)
	}
}

func TestAHingedElbowStillReachesAndFacesThePole(t *testing.T) {
	const hinge = `"bones": {"fore": {"lock_ik_y": true, "lock_ik_z": true, "use_ik_limit_x": true, "ik_min_x": 0, "ik_max_x": 170}}`
	p := playArm(t, wanderingArm(0), armtest.IK(armtest.WithPole), hinge)
	eachFrame(p, func(time float64, world []anim.Affine) {
		axis := p.Pose().Local[armtest.Fore].Rotation.Log().Unit()
		miss := world[armtest.Hand].T.Dist(world[armtest.Goal].T)
		if miss > 1e-6 || elbowFromPole(world) > 1e-3 || axis.X < 1-1e-9 {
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
		a := armtest.New(0)
		a.Nodes[armtest.Goal].Rest.Translation, a.Nodes[armtest.Pole].Rest.Translation = drawVector(r, "goal", 1.2),
			drawVector(r, "pole", 1)
		a.Nodes[armtest.Fore].Rest.Rotation = rig.EulerQuat(drawVector(r, "rest", 60))
		incoming := drawVector(r, "incoming", 70)
		a.Clip("move", 0, 30, func(_ float64, _ int, l *anim.Transform) {
			l.Rotation = l.Rotation.Mul(rig.EulerQuat(incoming))
		}, armtest.Upper, armtest.Fore, armtest.Hand)
		low, width, locked := drawVector(r, "low", 40), rapid.Float64Range(0, 40).Draw(r, "width"),
			rapid.Bool().Draw(r, "locked")
		limits := fmt.Sprintf(`{"use_ik_limit_x": true, "ik_min_x": %g, "ik_max_x": %g, "use_ik_limit_z": true, "ik_min_z": %g, "ik_max_z": %g, "use_ik_limit_y": true, "ik_min_y": -80, "ik_max_y": 80, "lock_ik_y": %t}`,
			low.X, low.X+width, low.Z, low.Z+width, locked)
		count := rapid.IntRange(1, 3).Draw(r, "count")
		options := rapid.SampledFrom([]string{"", ", " + armtest.WithPole, `, "use_rotation": true`}).Draw(r, "options")
		p := a.Play(t, []int{armtest.Hand},
			fmt.Sprintf(`{"type": "ik", "target": "goal", "chain_count": %d%s}`, count, options),
			fmt.Sprintf(`"bones": {"upper": %[1]s, "fore": %[1]s, "hand": %[1]s}`, limits))
		for node := armtest.Hand; node > armtest.Hand-count; node-- {
			got := rig.EulerDegrees(a.Nodes[node].Rest.Rotation.Inverse().Mul(p.Pose().Local[node].Rotation),
				anim.Vec3{X: low.X, Z: low.Z})
			const slack = 1e-3
			if got.X < low.X-slack || got.X > low.X+width+slack || got.Z < low.Z-slack || got.Z > low.Z+width+slack ||
				locked && math.Abs(got.Y-incoming.Y) > slack {
				r.Fatalf("%s has the angles %v", a.Nodes[node].Name, got)
			}
		}
	})
}

func TestIKNeverGivesNaN(t *testing.T) {
	seedRapid(t)
	rapid.Check(t, func(r *rapid.T) {
		a := armtest.New(0)
		for node := ropetest.Base; node <= armtest.Pole; node++ {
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
			rapid.IntRange(1, 3).Draw(r, "count"), rapid.Float64Range(0, 0.5).Draw(r, "soft"),
			rapid.Float64Range(0, 1).Draw(r, "influence"), flag("use_tail"), flag("use_rotation"))
		bones := fmt.Sprintf(`"bones": {"fore": {"ik_stretch": 1, %s, %s}, "hand": {"ik_stretch": 0.1}}`,
			flag("lock_ik_x"), flag("use_ik_limit_z"))
		program, err := a.TryCompile(t, bones+`, "stacks": [`+a.Stack([]int{armtest.Hand}, constraint)+`]`)
		if err != nil {
			r.Skip("the chain carries its own target")
		}
		p := ropetest.Solve(t, program, "move", nil)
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
		a := armtest.New(30).Move(armtest.Line(anim.Vec3{Y: 0.9}, anim.Vec3{Y: 1.2}), armtest.Still(0, 0, -1))
		last := math.NaN()
		eachFrame(playArm(t, a, armtest.IK(fields)), func(_ float64, world []anim.Affine) {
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
	a := armtest.New(30).Move(armtest.Line(anim.Vec3{Y: 0.8}, anim.Vec3{X: 0.5, Y: 1.5}), armtest.Still(0, 0, -1))
	for _, stretchy := range []string{
		`"upper": {"ik_stretch": 0.1}, "fore": {"ik_stretch": 0.1}`, `"fore": {"ik_stretch": 1}`,
	} {
		for _, softness := range []string{`"softness": 0`, `"softness": 0.1`} {
			eachFrame(playArm(t, a, armtest.IK(softness), `"bones": {`+stretchy+`}`),
				func(time float64, world []anim.Affine) {
					miss := world[armtest.Hand].T.Dist(world[armtest.Goal].T)
					if miss > 1e-6 || math.Abs(world[armtest.Hand].Det()-1) > 1e-9 {
						t.Errorf("%s, %s, at %.2f s: the hand misses by %g", stretchy, softness, time, miss)
					}
				})
		}
	}
	for _, p := range []ropetest.Play{
		playArm(t, a, armtest.IK()),
		playArm(t, a, armtest.IK(`"use_stretch": false`), `"bones": {"fore": {"ik_stretch": 1}}`),
	} {
		if length := p.Tail(armtest.Fore, 1).Dist(p.World()[armtest.Upper].T); math.Abs(length-1) > 1e-6 {
			t.Errorf("an arm that may not stretch is %g long", length)
		}
	}
}

func TestTheHandTakesTheTargetsRotation(t *testing.T) {
	for options, reaches := range map[string]anim.Vec3{
		`"chain_count": 3`: {Y: 0.1}, `"chain_count": 2, "use_tail": false`: {},
	} {
		a := wanderingArm(30)
		a.Nodes[armtest.Goal].Rest.Rotation = rig.EulerQuat(anim.Vec3{X: 20, Y: 50, Z: -30})
		a.Clips = nil
		a.Move(wander, armtest.Still(0, 0, -1))
		p := a.Play(t, []int{armtest.Hand},
			`{"type": "ik", "target": "goal", "use_rotation": true, `+armtest.WithPole+", "+options+`}`)
		eachFrame(p, func(time float64, world []anim.Affine) {
			miss, turn := world[armtest.Hand].Point(reaches).Dist(world[armtest.Goal].T),
				world[armtest.Hand].Rotation().Angle(world[armtest.Goal].Rotation())
			if miss > 1e-6 || turn > 1e-6 || elbowFromPole(world) > 1e-3 {
				t.Errorf("%s, at %.2f s: off by %g and %g rad", options, time, miss, turn)
			}
		})
	}
}

func TestOrderIsRealForIK(t *testing.T) {
	const limit = `{"type": "limit_rotation", "owner_space": "local", "use_limit_x": true, "max_x": 10}`
	above, below := playArm(t, wanderingArm(30), limit+","+armtest.IK()),
		playArm(t, wanderingArm(30), armtest.IK()+","+limit)
	if above.World()[armtest.Hand].T.Dist(above.World()[armtest.Goal].T) > 1e-6 ||
		math.Abs(elbowBend(below.World())-40) > 1e-6 {
		t.Errorf("the elbow bends %g° under a limit above the IK, and %g° under one below", elbowBend(above.World()),
			elbowBend(below.World()))
	}
}

func TestReadersOfAChainWaitForItsIK(t *testing.T) {
	a := wanderingArm(30)
	p := ropetest.Solve(t, a.Compile(t, `"stacks": [`+a.Stack([]int{ropetest.Other},
		`{"type": "copy_rotation", "target": "upper"}`)+","+a.Stack([]int{armtest.Fore}, armtest.IK())+`]`), "move",
		nil)
	turn := p.World()[ropetest.Other].Rotation().Angle(p.World()[armtest.Upper].Rotation())
	if turn > 1e-9 || p.Pose().Local[armtest.Upper].Rotation.W > 0.999 {
		t.Errorf("the copy is %g from the solved upper arm", turn)
	}
}

func TestIKGuidesShowThePlaneThePoleAndWhatStopsIt(t *testing.T) {
	p := playArm(
		t, wanderingArm(30), armtest.IK(armtest.WithPole),
		`"bones": {"fore": {"lock_ik_y": true, "lock_ik_z": true, "use_ik_limit_x": true, "ik_min_x": 0, "ik_max_x": 10}}`)
	var guides inspect.Guides
	p.Guides(0.5, &guides, nil)
	world := p.World()
	plane := inspect.GuideTriangle{
		A: world[armtest.Upper].T, B: world[armtest.Fore].T, C: world[armtest.Hand].T, Role: inspect.GuidePlane,
	}
	miss := inspect.GuideLine{From: world[armtest.Hand].T, To: world[armtest.Goal].T, Role: inspect.GuideStopped}
	if !slices.Contains(guides.Triangles, plane) || !slices.Contains(guides.Lines, miss) ||
		!slices.Contains(guides.Points, inspect.GuidePoint{At: world[armtest.Pole].T, Role: inspect.GuidePole}) ||
		!slices.ContainsFunc(guides.Triangles, func(fan inspect.GuideTriangle) bool {
			return fan.Role == inspect.GuideStopped
		}) {
		t.Errorf("got %+v", guides)
	}
}

func TestIKAllocatesNothing(t *testing.T) {
	a := wanderingArm(30)
	chain := a.Chain("tail", ropetest.Base, 6, anim.Vec3{}, anim.Vec3{Y: 1})
	p := ropetest.Solve(t, a.Compile(t, `"bones": {"tail2": {"lock_ik_x": true, "ik_stretch": 1}}, "stacks": [`+
		a.Stack([]int{armtest.Fore}, armtest.IK(armtest.WithPole))+","+a.Stack(chain[5:],
		`{"type": "ik", "target": "goal", "chain_count": 6}`)+`]`), "move", nil)
	if allocations := testing.AllocsPerRun(10, func() { p.Seek(0.4) }); allocations != 0 {
		t.Errorf("a frame allocates %g times", allocations)
	}
}

// The target rides on the hips, a quarter nearer than at rest, so that the knee has work to do.
func TestIKOnRealLimbs(t *testing.T) {
	for _, sample := range armtest.Reals() {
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
			goal.Translation = into.Point(root.Lerp(s.RestWorld()[suggested.Operations()[0].Node].Point(limb.Tail),
				0.75))
			r.Controls, r.Stacks[0].Constraints[0].(*rig.IK).Target = []rig.Control{goal}, rig.Target{"goal"}
			program, err := suggested.Recompile(r)
			if err != nil {
				t.Fatal(err)
			}
			for _, m := range program.Motions()[:min(4, len(program.Motions()))] {
				tracer := ropetest.Solve(t, program, m.Label, nil).Run.NewTracer(nil)
				for _, time := range ropetest.Times(m.Timing().Start, m.Timing().End, 10) {
					tracer.Trace(time)
					l := tracer.Effects[0].LimbAfter
					if !(l.Tip.Dist(l.Target) < 1e-6*l.Length) ||
						l.Bend.Cross(l.Tip.Sub(l.Root)).Unit().Dot(l.Hinge) < 0.5 {
						t.Fatalf("%s at %.2f s: it misses by %g of %g, or bends against its hinge: %+v", m.Label, time,
							l.Tip.Dist(l.Target), l.Length, l)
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
			chain := a.Chain("tail", ropetest.Base, bones, anim.Vec3{}, anim.Vec3{Y: 1})
			p := a.Play(b, chain, fmt.Sprintf(`{"type": "ik", "target": "goal", "chain_count": %d}`, bones))
			for b.Loop() {
				p.Seek(0.4)
			}
		})
	}
}
