package solver_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"sinew/solver"
	"sinew/solver/anatomy"
	"sinew/solver/anim"
	"sinew/solver/internal/ropetest"
	"sinew/solver/rig"
)

// fastestTurns returns the most that each node turns in a frame.
func fastestTurns(play ropetest.Play) []float64 {
	fastest := make([]float64, len(play.World()))
	var before []anim.Transform
	for _, time := range timesOf(play, 30) {
		play.Seek(time)
		for node := range before {
			fastest[node] = max(fastest[node], before[node].Rotation.Angle(play.Pose().Local[node].Rotation))
		}
		before = slices.Clone(play.Pose().Local)
	}
	return fastest
}

func TestFeetKeepTheirHeightOnASlope(t *testing.T) {
	for _, w := range walkers {
		t.Run(w.file, func(t *testing.T) {
			source := w.play(t, rig.New())
			for slope, ground := range map[float64]string{15: `"slope": 15`, -15: `"slope": -15`} {
				planted, worst := w.play(t, w.rig(t, ground, "", "")), 0.0
				for _, time := range timesOf(source, 97) {
					source.Seek(time)
					planted.Seek(time)
					for _, name := range w.feet {
						foot := nodeNamed(source, name)
						at := planted.World()[foot].T
						worst = max(worst, math.Abs(at.Y-at.Z*math.Tan(slope*rig.Degree)-source.World()[foot].T.Y))
					}
				}
				was, now := slices.Max(fastestTurns(source))/rig.Degree, slices.Max(fastestTurns(planted))/rig.Degree
				t.Logf("%g°: height off by %.2f mm; fastest joint %.0f° a frame, and %.0f° in the source", slope,
					1000*worst, now, was)
				if worst > 0.01 || now > was+6 {
					t.Error("want the height within 1 cm, and no joint much faster than the source's fastest")
				}
			}
		})
	}
}

func TestPlantedKneesStayInTheirPlane(t *testing.T) {
	for _, w := range walkers[:2] {
		t.Run(w.file, func(t *testing.T) {
			source, planted := w.play(t, rig.New()), w.play(t, w.rig(t, `"slope": 15`, "", ""))
			s, foot := source.Run.Program().Skeleton(), nodeNamed(source, w.feet[0])
			knee := s.Nodes[foot].Parent
			for _, time := range timesOf(source, 240) {
				planted.Seek(time)
				world := planted.World()
				thigh, shin := world[knee].T.Sub(world[s.Nodes[knee].Parent].T).Unit(),
					world[foot].T.Sub(world[knee].T).Unit()
				if bend := thigh.Cross(shin); bend.X < 0.8*bend.Len()-0.02 {
					t.Fatalf("at %g s the knee bends about %v", time, bend)
				}
			}
		})
	}
}

func TestPlantChangesNothingOnFlatGround(t *testing.T) {
	for _, w := range walkers {
		t.Run(w.file, func(t *testing.T) {
			model, r := w.model(t), rig.New()
			if !r.PlantFeet(model.Skeleton, model.Clips, anatomy.Find(model.Skeleton)) ||
				len(r.Stacks[0].Bones) != len(w.feet) {
				t.Fatalf("the set-up made %v, want %d feet", r.Stacks, len(w.feet))
			}
			if r.PlantFeet(model.Skeleton, model.Clips, anatomy.Find(model.Skeleton)) {
				t.Error("setting up twice added more")
			}
			program := w.compile(t, r)
			for _, motion := range program.Motions() {
				planted, source := ropetest.Solve(t, program, motion.Label, nil), motion.NewSampler()
				for _, time := range timesOf(planted, 13) {
					planted.Seek(time)
					if !slices.Equal(planted.Pose().Local, source.At(time).Local) {
						t.Fatalf("%s changed at %g s", motion.Label, time)
					}
				}
			}
		})
	}
}

// stanceSlide returns the furthest that the demo's left foot strays while it lies flat, ankle or toe.
func stanceSlide(t *testing.T, ground, fields string) (slide, highest float64) {
	program := demoWalker.compile(t, demoWalker.rig(t, ground, fields, ""))
	for _, name := range []string{"foot.L", "toe.L"} {
		node, _ := program.Skeleton().Lookup(name)
		var landed anim.Vec3
		march(t, program, 9, func(time float64, world []anim.Affine) {
			at := world[node].T
			if phase := math.Mod(time, 1); phase < 0.14 || phase > 0.33 {
				landed = at
			}
			slide, highest = max(slide, at.Dist(landed)), max(highest, at.Y)
		})
	}
	return slide, highest
}

func TestALockedFootHoldsThroughTurnsAndStairs(t *testing.T) {
	for _, ground := range []string{"", `"slope": 15`, `"shape": "stairs"`, `"shape": "bumps"`} {
		free, _ := stanceSlide(t, ground, "")
		locked, highest := stanceSlide(t, ground, `, "lock": true`)
		t.Logf("{%s}: %.1f mm free, %.2f mm locked", ground, 1000*free, 1000*locked)
		if free < 0.02 || locked > 0.005 {
			t.Error("want a free foot to slide over 20 mm, and a locked one under 5")
		}
		if strings.Contains(ground, "stairs") && highest < 0.6 {
			t.Errorf("the foot rose only to %g", highest)
		}
	}
}

func TestFeetClearTheStairs(t *testing.T) {
	program := demoWalker.compile(t, demoWalker.rig(t, `"shape": "stairs", "distance": 0.6`, `, "lock": true`, ""))
	s := program.Skeleton()
	hips, _ := s.Lookup("hips")
	var deepest, fastest, before float64
	march(t, program, 9, func(time float64, world []anim.Affine) {
		for _, name := range []string{"foot.L", "toe.L", "foot.R", "toe.R"} {
			node, _ := s.Lookup(name)
			for _, point := range s.Nodes[node].Skin.Points {
				_, clearance := program.Ground().Nearest(world[node].Point(point))
				deepest = max(deepest, -clearance)
			}
		}
		if time > 0 {
			fastest = max(fastest, math.Abs(world[hips].T.Y-before)*solver.TickRate)
		}
		before = world[hips].T.Y
	})
	t.Logf("a boot sinks %.1f mm; the hips rise or fall at up to %.2f m/s", 1000*deepest, fastest)
	if deepest > 0.02 || fastest > 1.5 {
		t.Error("want boots within 2 cm of the steps, and hips that glide")
	}
}

func TestPlantingIsTheSameLiveCachedAndScrubbed(t *testing.T) {
	w := demoWalker.in("Stop")
	r := w.rig(t, `"shape": "stairs"`, `, "lock": true`, "")
	r.Stacks = append(r.Stacks,
		ropetest.Rig(t, `"stacks": [{"bones": ["tail_1", "tail_2"], "constraints": [{"type": "spring"}]}]`).Stacks...)
	r.Clips = ropetest.Rig(t, `"clips": [{"clip": "Stop", "start": "rest", "end": "free"}]`).Clips
	play := w.play(t, r)
	sampler := play.Run.Motion().NewSampler()
	live, copied := play.Run.Program().NewStepper(sampler.At(0)), play.Run.Program().NewStepper(sampler.At(2))
	for tick := 1; tick < 3*solver.TickRate; tick++ {
		time := float64(tick) / solver.TickRate
		if tick == 100 {
			copied.Set(live)
			live = copied
		}
		live.Step(sampler.At(time))
		live.Evaluate(sampler.At(time), 1)
		play.Seek(3 - time)
		play.Seek(time)
		for node, m := range play.World() {
			if m.T.Dist(live.World()[node].T) > 1e-6 {
				t.Fatalf("at %g s node %d is at %v live, and at %v cached", time, node, live.World()[node].T, m.T)
			}
		}
	}
	if allocs := testing.AllocsPerRun(5,
		func() { play.Seek(1.01); live.Step(sampler.At(3)); live.Evaluate(sampler.At(3), 0.5) }); allocs > 0 {
		t.Errorf("a frame allocates %g times", allocs)
	}
}

func TestAnEditToPlantingOrGroundIsSolvedAsIfAfresh(t *testing.T) {
	build := func(ground, fields string) *rig.Rig {
		r := demoWalker.rig(t, ground, fields, "")
		r.Stacks = append(
			r.Stacks, ropetest.Rig(
				t,
				`"stacks": [{"bones": ["tail_1", "tail_2"], "constraints": [{"type": "spring", "collide_ground": true}]}]`).Stacks...)
		return r
	}
	before := demoWalker.play(t, build(`"shape": "bumps"`, ""))
	for _, edited := range []*rig.Rig{
		build(`"shape": "bumps"`, `, "body": 0.5`), build(`"shape": "bumps", "seed": 4`, ""),
	} {
		program, err := before.Run.Program().Recompile(edited)
		if err != nil {
			t.Fatal(err)
		}
		reused := ropetest.Solve(t, program, "Walk", before.Run)
		if worstBetween(reused, demoWalker.play(t, edited)) != 0 || worstBetween(reused, before) < 0.001 {
			t.Error("want the result of solving afresh, and not the one before the edit")
		}
	}
}

func TestWeightsAndLimitsHoldPlantingBack(t *testing.T) {
	source := demoWalker.play(t, rig.New())
	foot, hips := nodeNamed(source, "foot.L"), nodeNamed(source, "hips")
	source.Seek(0.2)
	for fields, want := range map[string][2]float64{ // how far the foot and the hips rise
		``:                                   {0.1, 0.1},
		`, "influence": 0.5`:                 {0.05, 0.05},
		`, "body": 0`:                        {0.1, 0},
		`, "body": 0, "max_correction": 0.1`: {0.047, 0},
	} {
		planted := demoWalker.play(t, demoWalker.rig(t, `"offset": [0, 0.1, 0]`, fields, ""))
		planted.Seek(0.2)
		for i, node := range []int{foot, hips} {
			if rise := planted.World()[node].T.Y - source.World()[node].T.Y; math.Abs(rise-want[i]) > 0.003 {
				t.Errorf("with %q node %d rises by %g, want %g", fields, node, rise, want[i])
			}
		}
	}
}

func TestPlantingFollowsALegsOwnIK(t *testing.T) {
	r := demoWalker.rig(t, `"slope": 15`, "",
		`, "controls": [{"name": "goal", "parent": "hips", "translation": [0.1, -0.35, 0.2]}]`)
	reach := ropetest.Rig(t,
		`"stacks": [{"bones": ["shin.L"], "constraints": [{"type": "ik", "target": "goal", "chain_count": 2}]}]`).Stacks
	r.Stacks = append(r.Stacks, reach...)
	planted := demoWalker.play(t, r)
	r.Stacks = reach
	posed, foot := demoWalker.play(t, r), nodeNamed(planted, "foot.L")
	at := planted.World()[foot].T
	if got, want := at.Y-at.Z*math.Tan(15*rig.Degree), posed.World()[foot].T.Y; math.Abs(got-want) > 0.002 {
		t.Errorf("the foot is %g above the slope, and its ik puts it %g above the flat", got, want)
	}
}

func TestHandsTakeHoldOfTheWallAndTheLedge(t *testing.T) {
	w := demoWalker.in("Climb")
	model, r := w.model(t), ropetest.Rig(t, `"ground": {"shape": "wall", "distance": 0.36, "lean": 4, "height": 1.42}`)
	r.PlantFeet(model.Skeleton, model.Clips, anatomy.Find(model.Skeleton))
	source, play := w.play(t, rig.New()), w.play(t, r)
	s, ground, hand := model.Skeleton, play.Run.Program().Ground(), nodeNamed(play, "hand.L")
	gap := func(play ropetest.Play, time float64) float64 {
		play.Seek(time)
		least := math.Inf(1)
		for node := range s.Nodes {
			for _, point := range s.Nodes[node].Skin.Points {
				if _, clearance := ground.Nearest(play.World()[node].Point(point)); node == hand ||
					s.Below(node, hand) {
					least = min(least, clearance)
				}
			}
		}
		return least
	}
	for _, time := range []float64{0.9, 1.4, 2.7, 3} { // the second hold is above the ledge
		if was, now := gap(source, time), gap(play, time); was < 0.1 || math.Abs(now) > 0.01 {
			t.Errorf("at %g s the hand is %g from the wall, and was authored %g from it", time, now, was)
		}
	}
	spine := nodeNamed(play, "spine")
	if play.Pose().Local[spine].Rotation.Angle(source.Pose().Local[spine].Rotation) < rig.Degree {
		t.Error("the spine does not help with the reach")
	}
	var before anim.Vec3
	for i, time := range ropetest.Times(0, 3.2, 60) {
		source.Seek(time)
		play.Seek(time)
		shift := play.World()[hand].T.Sub(source.World()[hand].T)
		if speed := shift.Dist(before) * 60; i > 0 && speed > 0.8 { // two arms a second
			t.Fatalf("at %g s the hand is corrected at %g m/s", time, speed)
		}
		before = shift
	}
	if allocs := testing.AllocsPerRun(2, func() { play.Seek(2); play.Seek(5) }); allocs > 0 {
		t.Errorf("a later pass allocates %g times", allocs)
	}
}

func TestGaitFindsContactsAndPace(t *testing.T) {
	mixes := `, "mixes": [{"name": "Hurry", "layers": [{"clip": "Walk", "speed": 1.5}]}]`
	for _, r := range []*rig.Rig{ropetest.Rig(t, mixes[1:]), demoWalker.rig(t, "", `, "lock": true`, mixes)} {
		program := demoWalker.compile(t, r)
		for clip, want := range map[string]struct{ speed, down float64 }{
			"Idle": {0, 4}, "Walk": {0.8, 0.6}, "Run": {2.4, 0.2}, "Hurry": {1.2, 0.4}, "Stop": {0, 2.4},
			"Climb": {0, 1.12},
		} {
			play := ropetest.Solve(t, program, clip, nil)
			gait, down := play.Run.Motion().Gait(), 0.0
			for _, contact := range gait.Feet[0].Contacts {
				down += contact.End - contact.Start
			}
			if len(gait.Feet) != 2 || gait.Velocity.Dist(anim.Vec3{Z: want.speed}) > 0.03 ||
				math.Abs(down-want.down) > 0.11 {
				t.Errorf("%s: %d feet, at %v, down for %g s; want %+v", clip, len(gait.Feet), gait.Velocity, down, want)
			}
			for _, slide := range play.Run.Slides() {
				if slide.Locked && slide.Distance > 0.005 {
					t.Errorf("%s: a locked foot slides: %+v", clip, slide)
				}
			}
		}
	}
}

func TestSpringsKeepOutOfEveryGround(t *testing.T) {
	for _, ground := range []string{
		`"shape": "stairs", "height": 0.2, "offset": [0, 0.1, -1]`, `"shape": "bumps", "offset": [0, 0.3, 0]`,
		`"shape": "wall", "height": 0.35, "offset": [0, 0, -2]`,
	} {
		deepest := func(collide string) (depth float64) {
			play := demoWalker.play(t, ropetest.Rig(t, `"ground": {`+ground+`}, "stacks": [{"bones": ["tail_1", "tail_2", "tail_3", "tail_4", "tail_5", "tail_6", "tail_7", "tail_8"],
				"constraints": [{"type": "spring", "frequency": 0.7, "gravity": 3, "collide_ground": `+collide+`}]}]`))
			for _, time := range timesOf(play, 30) {
				play.Seek(time)
				for _, bone := range play.SprungBones(nil) {
					_, clearance := play.Run.Program().Ground().Nearest(bone.B)
					depth = max(depth, -clearance)
				}
			}
			return depth
		}
		if off, on := deepest("false"), deepest("true"); off < 0.03 || on > 0.002 {
			t.Errorf("{%s}: the tail sinks by %g, and by %g without collision", ground, on, off)
		}
	}
}

func BenchmarkPlantedTick(b *testing.B) {
	play := demoWalker.play(b, demoWalker.rig(b, `"shape": "bumps"`, `, "lock": true`, ""))
	sampler := play.Run.Motion().NewSampler()
	live := play.Run.Program().NewStepper(sampler.At(0))
	for tick := 0.0; b.Loop(); tick++ {
		pose := sampler.At(tick / solver.TickRate)
		live.Step(pose)
		live.Evaluate(pose, 1)
	}
}

func TestAStackOfAWholeLegPlantsItOnce(t *testing.T) {
	legs := walking{demoWalker.file, "Walk", []string{"thigh.L", "shin.L", "foot.L", "toe.L", "toe.R"}}
	if off := worstBetween(legs.play(t, legs.rig(t, `"slope": 15`, "", "")),
		demoWalker.play(t, demoWalker.rig(t, `"slope": 15`, "", ""))); off != 0 {
		t.Errorf("it is %g from planting the feet alone", off)
	}
}

func TestPlantingIsTheSameAtAnyScale(t *testing.T) {
	model, r := demoWalker.model(t), demoWalker.rig(t, `"shape": "stairs"`, `, "lock": true`, "")
	want := demoWalker.in("Stop").play(t, r)
	for _, scale := range []float64{0.01, 100} {
		top := anim.Node{Parent: -1, Rest: anim.IdentityTransform()}
		top.Rest.Scale = top.Rest.Scale.Scale(scale)
		nodes := slices.Clone(model.Skeleton.Nodes)
		for i := range nodes {
			if nodes[i].Parent < 0 {
				nodes[i].Parent = len(nodes)
			}
		}
		skeleton, err := anim.NewSkeleton(append(nodes, top))
		if err != nil {
			t.Fatal(err)
		}
		program, err := solver.Compile(skeleton, model.Clips, r)
		if err != nil {
			t.Fatal(err)
		}
		got := ropetest.Solve(t, program, "Stop", nil)
		for _, time := range timesOf(want, 10) {
			got.Seek(time)
			want.Seek(time)
			for node, m := range want.World() {
				if off := got.World()[node].T.Scale(1 / scale).Dist(m.T); off > 1e-4 {
					t.Fatalf("at a scale of %g node %d is %g off at %g s", scale, node, off, time)
				}
			}
		}
	}
}
