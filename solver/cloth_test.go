package solver_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
	"sinew/solver/internal/dancertest"
	"sinew/solver/internal/ropetest"
	"sinew/solver/rig"
	"sinew/solver/testenv"
)

// dance is a figure's clip, solved.
type dance struct {
	*dancertest.Dancer
	ropetest.Play
}

func danceOf(t testing.TB, d *dancertest.Dancer, clip string) dance {
	t.Helper()
	program, err := solver.Compile(d.Skeleton, d.Clips, d.Rig)
	if err != nil {
		t.Fatal(err)
	}
	return dance{d, ropetest.Solve(t, program, clip, nil)}
}

func (d dance) end() float64 { return d.Run.Motion().Timing().End }

// points returns a part's vertices at a time, in metres.
func (d dance) points(part int, time float64) []anim.Vec3 {
	d.Seek(time)
	points := d.Skeleton.Surface().Skin(nil, d.World())[d.Parts[part].First:d.Parts[part].End]
	for i := range points {
		points[i] = points[i].Scale(1 / d.Scale)
	}
	return points
}

// sunk returns the share of a part that is over 6 mm into the body, on the worst frame.
func (d dance) sunk(part int) (worst float64) {
	for _, time := range ropetest.Times(0, d.end(), 15) {
		points, count := d.points(part, time), 0.0
		depth := d.Depth(d.World())
		for _, p := range points {
			if depth(p.Scale(d.Scale)) > 0.006 {
				count++
			}
		}
		worst = max(worst, count/float64(len(points)))
	}
	return worst
}

// fastest returns the most that a vertex of a part moves in a frame, between two times.
func (d dance) fastest(part int, from, to float64) (most float64) {
	for _, time := range ropetest.Times(from, to, 30)[1:] {
		most = max(most, farthestApart(d.points(part, time-1.0/30), d.points(part, time)))
	}
	return most
}

func farthestApart(a, b []anim.Vec3) (most float64) {
	for i := range a {
		most = max(most, a[i].Dist(b[i]))
	}
	return most
}

// hang returns the degrees between a chain and straight down, at the end.
func (d dance) hang(first, last string) float64 {
	d.Seek(d.end())
	return d.World()[d.Node(last)].T.Sub(d.World()[d.Node(first)].T).Angle(anim.Vec3{Y: -1}) / rig.Degree
}

var parts = []int{dancertest.Skirt, dancertest.Cape, dancertest.Hair}

func forEachBuild(t *testing.T, test func(t *testing.T, d *dancertest.Dancer)) {
	for name, change := range map[string]func(b *dancertest.Build){
		"usual": func(*dancertest.Build) {},
		"mini":  func(b *dancertest.Build) { b.Skirt, b.Bones, b.Flare, b.Hair = 0.32, 2, 1.5, 0.2 },
		"long": func(b *dancertest.Build) {
			b.Skirt, b.Bones, b.Flare, b.Cape, b.Hair = 0.92, 6, 2.3, 1.25, 0.9
		},
		"narrow":      func(b *dancertest.Build) { b.Skirt, b.Flare = 0.65, 1.3 },
		"four chains": func(b *dancertest.Build) { b.Chains, b.Bones, b.Scale = 4, 3, 0.01 },
		"fine":        func(b *dancertest.Build) { b.Chains, b.Bones = 16, 8 },
		"stout": func(b *dancertest.Build) {
			b.Girth, b.Legs, b.Skirt, b.Flare, b.Scale = 1.5, 0.7, 0.45, 1.6, 100
		},
	} {
		t.Run(name, func(t *testing.T) {
			if name != "usual" {
				testenv.Slow(t)
			}
			t.Parallel()
			build := dancertest.Usual()
			change(&build)
			test(t, dancertest.New(t, build))
		})
	}
}

func TestClothStaysOutOfTheBody(t *testing.T) {
	forEachBuild(t, func(t *testing.T, figure *dancertest.Dancer) {
		for _, clip := range []string{"Kick", "Crouch", "Run", "Spin", "Fall"} {
			d := danceOf(t, figure, clip)
			for _, part := range parts {
				if sunk := d.sunk(part); sunk > 0.005 {
					t.Errorf("in %s, %.1f%% of part %d is in the body", clip, 100*sunk, part)
				}
			}
		}
	})
}

func TestClothStandsAsItWasModelledAndLiesOnTheFloor(t *testing.T) {
	forEachBuild(t, func(t *testing.T, figure *dancertest.Dancer) {
		stand, fall := danceOf(t, figure, "Stand"), danceOf(t, figure, "Fall")
		rest := figure.Skeleton.Surface().Skin(nil, figure.Skeleton.RestWorld())
		for _, part := range parts {
			for i, p := range stand.points(part, 1) {
				if off := p.Dist(rest[figure.Parts[part].First+i].Scale(1 / figure.Scale)); off > 1e-3 {
					t.Fatalf("standing, part %d is %g m from its modelled shape", part, off)
				}
			}
			for _, time := range ropetest.Times(0.8, 4, 15) {
				if slices.ContainsFunc(fall.points(part, time), func(p anim.Vec3) bool { return p.Y < -0.02 }) {
					t.Fatalf("at %g s part %d is under the floor", time, part)
				}
			}
		}
	})
}

func TestClothIsStillInAHeldPose(t *testing.T) {
	forEachBuild(t, func(t *testing.T, figure *dancertest.Dancer) {
		for _, clip := range []string{"Lean", "Crouch", "Fall"} {
			d := danceOf(t, figure, clip)
			for _, part := range parts {
				if moved := d.fastest(part, 3, 4); moved > 0.002 {
					t.Errorf("in %s, part %d moves %.1f mm in a frame", clip, part, 1000*moved)
				}
			}
		}
	})
}

func TestPinnedClothRecovers(t *testing.T) {
	forEachBuild(t, func(t *testing.T, figure *dancertest.Dancer) {
		d := danceOf(t, figure, "Pinch")
		if moved := d.fastest(dancertest.Skirt, 1.7, 2); moved > 0.025 {
			t.Errorf("pinned, the skirt moves %.0f mm in a frame", 1000*moved)
		}
		if off := farthestApart(d.points(dancertest.Skirt, 0), d.points(dancertest.Skirt, 4)); off > 0.02 {
			t.Errorf("afterwards the skirt is %g m from where it was", off)
		}
	})
}

func TestClothHangsAndFlares(t *testing.T) {
	figure := dancertest.New(t, dancertest.Usual())
	lean := danceOf(t, figure, "Lean")
	if hair, cape := lean.hang("hair_1_1", "hair_1_6"), lean.hang("cape_2_1", "cape_2_5"); hair > 30 || cape > 40 {
		t.Errorf("in a lean of 80°, the hair lies at %.0f° and the cape at %.0f°", hair, cape)
	}
	spin := danceOf(t, figure, "Spin")
	width := func(time float64) (sum float64) {
		points := spin.points(dancertest.Skirt, time)
		for _, p := range points[len(points)-32:] {
			sum += math.Hypot(p.X, p.Z)
		}
		return sum
	}
	if flare := width(3) / width(0); flare < 1.25 {
		t.Errorf("a spin makes the hem %.2f times as wide", flare)
	}
}

func TestACapeLiesOverASkirt(t *testing.T) {
	build := dancertest.Usual()
	build.Cape = 0.95
	// under counts the cape's vertices that are nearer to the legs than the skirt is, in a wind from behind.
	under := func(layered bool) (count int) {
		figure := dancertest.New(t, build)
		cape := figure.Rig.Stacks[dancertest.Cape].Constraints[0].(*rig.Cloth)
		cape.CollideCloth, cape.Wind, cape.WindDirection = layered, rig.Constant(5), anim.Vec3{Z: 1}
		d := danceOf(t, figure, "Stand")
		skirt := d.points(dancertest.Skirt, 4)
		for _, p := range d.points(dancertest.Cape, 4) {
			nearest := slices.MinFunc(
				skirt,
				func(a, b anim.Vec3) int { return int(math.Copysign(1, a.Dist(p)-b.Dist(p))) },
			)
			if math.Abs(p.Y-nearest.Y) < 0.02 && math.Hypot(p.X, p.Z) < math.Hypot(nearest.X, nearest.Z)-0.006 {
				count++
			}
		}
		return count
	}
	if with, without := under(true), under(false); with > 0 || without < 10 {
		t.Errorf("%d of the cape's vertices are inside the skirt, and %d if it ignores other cloth", with, without)
	}
}

func TestAHangingChainHasTheTextbookPeriod(t *testing.T) {
	for _, c := range []struct {
		bones  int
		length float64
	}{{3, 0.9}, {5, 0.4}, {20, 0.9}} {
		s := ropetest.New()
		bones := s.Chain("hair", ropetest.Base, c.bones, anim.Vec3{}, anim.Vec3{Y: -c.length})
		s.Clip("nudge", 14, 30, func(time float64, _ int, l *anim.Transform) {
			l.Translation.X = 0.02 * (1 - math.Cos(math.Pi*min(time/0.7, 1)))
		}, ropetest.Base)
		p := s.Play(
			t,
			bones,
			`{"type": "cloth", "stiffness": 0, "damping": 0, "drag": 0}`,
			`"clips": [{"clip": "nudge", "end": "free"}]`,
		)
		var crossings []float64
		for _, time := range ropetest.Times(1, 13, 240) {
			if p.Tail(bones[c.bones/2], time).X <= 0.04 && p.Tail(bones[c.bones/2], time+1.0/240).X > 0.04 {
				crossings = append(crossings, time)
			}
		}
		// The first zero of the Bessel function J₀ gives a uniform chain's lowest mode.
		want := 4 * math.Pi / 2.4048 * math.Sqrt(c.length/9.81)
		if got := (crossings[len(crossings)-1] - crossings[0]) / float64(len(crossings)-1); math.Abs(
			got/want-1,
		) > 0.05 {
			t.Errorf("%d bones over %g m swing in %.3f s, not %.3f s", c.bones, c.length, got, want)
		}
	}
}

func TestClothMovesTheSameInAnyUnits(t *testing.T) {
	want := danceOf(t, dancertest.New(t, dancertest.Usual()), "Lean")
	for _, scale := range []float64{0.01, 3, 39.37, 100} {
		build := dancertest.Usual()
		build.Scale = scale
		got := danceOf(t, dancertest.New(t, build), "Lean")
		for _, part := range parts {
			if off := farthestApart(want.points(part, 1.2), got.points(part, 1.2)); off > 0.005 {
				t.Errorf("at a scale of %g, part %d is %g m away", scale, part, off)
			}
		}
	}
}

func TestALoopOfClothClosesInPoseAndVelocity(t *testing.T) {
	d := danceOf(t, dancertest.New(t, dancertest.Usual()), "Run")
	const tick = 0.7 / 84
	for _, part := range parts {
		if gap := farthestApart(d.points(part, 0), d.points(part, d.end())); gap > 1e-5 {
			t.Errorf("part %d ends %g m from its start", part, gap)
		}
		// kink is the change of velocity at a time.
		kink := func(time float64) (most float64) {
			before, now, after := d.points(part, time-tick), d.points(part, time), d.points(part, time+tick)
			for i := range now {
				most = max(most, before[i].Add(after[i]).Dist(now[i].Scale(2)))
			}
			return most
		}
		elsewhere := 0.0
		for _, i := range []float64{-8, -4, -1, 1, 4, 8} {
			elsewhere = max(elsewhere, kink(i*tick))
		}
		if seam := kink(0); seam > 1.5*elsewhere {
			t.Errorf("part %d jerks by %g at the seam, and by at most %g about it", part, seam, elsewhere)
		}
	}
	if seam := d.Run.Seam(); !seam.Converged {
		t.Errorf("the seam is %+v", seam)
	}
}

func TestARunInPlaceStreamsACape(t *testing.T) {
	angle := func(headwind float64) float64 {
		figure := dancertest.New(t, dancertest.Usual())
		figure.Rig.Stacks[dancertest.Cape].Constraints[0].(*rig.Cloth).Headwind = rig.Constant(headwind)
		return danceOf(t, figure, "Run").hang("cape_2_1", "cape_2_5")
	}
	if streaming, still := angle(1), angle(0); streaming < still+15 {
		t.Errorf("the cape flies at %.0f°, and at %.0f° with no headwind", streaming, still)
	}
}

func TestARunInASequenceStreamsACapeToo(t *testing.T) {
	figure := dancertest.New(t, dancertest.Usual())
	figure.Rig.Mixes = ropetest.Rig(t, `"mixes": [{"name": "dash",
		"sequence": [{"clip": "Run", "length": 2.8}, {"clip": "Stand"}]}]`).Mixes
	run, dash := danceOf(t, figure, "Run"), danceOf(t, figure, "dash")
	hem := figure.Node("cape_2_4")
	if want, got := run.Tail(hem, 0), dash.Tail(hem, 2.1); math.Abs(want.Y-got.Y) > 0.15 {
		t.Errorf("the hem is at %v in the sequence, and at %v in the run", got, want)
	}
}

func TestTheBodyPushesClothPastItsLimit(t *testing.T) {
	figure := dancertest.New(t, dancertest.Usual())
	figure.Rig.Stacks[dancertest.Skirt].Constraints[0].(*rig.Cloth).Limit = rig.Constant(15)
	for _, clip := range []string{"Kick", "Crouch"} {
		if sunk := danceOf(t, figure, clip).sunk(dancertest.Skirt); sunk > 0.005 {
			t.Errorf("in %s, %.1f%% of the skirt is in the body", clip, 100*sunk)
		}
	}
}

func TestClothIsTheSameLiveAndSolved(t *testing.T) {
	figure := dancertest.New(t, dancertest.Usual())
	figure.Rig.Clips = ropetest.Rig(t, `"clips": [{"clip": "Kick", "start": "rest", "end": "free"}]`).Clips
	d := danceOf(t, figure, "Kick")
	program, sampler := d.Run.Program(), d.Run.Motion().NewSampler()
	live, copied := program.NewStepper(sampler.At(0)), program.NewStepper(sampler.At(1))
	for tick := 1; tick <= 2*solver.TickRate; tick++ {
		if tick == 75 {
			copied.Set(live)
			live = copied
		}
		time := float64(tick) * (1.0 / solver.TickRate)
		live.Step(sampler.At(time))
		live.Evaluate(sampler.At(time), 1)
		d.Seek(time)
		for node, m := range d.World() {
			if gap := m.T.Dist(live.World()[node].T); gap > 1e-6 {
				t.Fatalf("at %g s, node %d is %g apart", time, node, gap)
			}
		}
	}
	if allocs := testing.AllocsPerRun(5, func() { live.Step(sampler.At(0.5)) }); allocs > 0 {
		t.Errorf("a step allocates %g times", allocs)
	}
}

func TestAOneShotOfClothJoinsTheIdle(t *testing.T) {
	figure := dancertest.New(t, dancertest.Usual())
	figure.Clips[0].Name = "Idle"
	figure.Rig.Stacks[dancertest.Cape].Constraints[0].(*rig.Cloth).Wind = rig.Constant(3)
	idle, kick := danceOf(t, figure, "Idle"), danceOf(t, figure, "Kick")
	for _, time := range []float64{0, kick.end()} {
		if gap := farthestApart(idle.points(dancertest.Cape, 0), kick.points(dancertest.Cape, time)); gap > 1e-3 {
			t.Errorf("at %g s the cape is %g m from the idle's", time, gap)
		}
	}
	if idle.hang("cape_2_1", "cape_2_5") < 25 {
		t.Error("the wind does not lift the cape")
	}
}

func TestPinnedClothDoesNotPopBetweenClipsThatNearlyMeet(t *testing.T) {
	forEachBuild(t, func(t *testing.T, figure *dancertest.Dancer) {
		pinch := figure.Clips[slices.IndexFunc(figure.Clips, func(c *anim.Clip) bool { return c.Name == "Pinch" })]
		// The knee bobs at the chest, from a little further down in the one-shot.
		bob := func(name string, from float64) *anim.Clip {
			clip := clipedit.MapTracks(pinch, func(track *anim.Track) anim.Track {
				out := anim.Track{Node: track.Node, Path: track.Path, Times: clipedit.FrameTimes(0, 1, 30)}
				for _, time := range out.Times {
					out.Append(track.At(from + 0.1*math.Pow(math.Sin(math.Pi*float64(time)), 2)))
				}
				return out
			})
			clip.Name = name
			return clip
		}
		figure.Clips = []*anim.Clip{bob("Idle_loop", 2), bob("Hit", 2.015)}
		idle, hit := danceOf(t, figure, "Idle_loop"), danceOf(t, figure, "Hit")
		for _, time := range []float64{0, hit.end()} {
			if gap := farthestApart(idle.points(dancertest.Skirt, 0), hit.points(dancertest.Skirt, time)); gap > 0.01 {
				t.Errorf("at %g s the skirt is %.0f mm from the idle's", time, 1000*gap)
			}
		}
	})
}

func TestACutGivesClothNoKick(t *testing.T) {
	figure := dancertest.New(t, dancertest.Usual())
	figure.Clips = []*anim.Clip{{Name: "cut", Tracks: []anim.Track{
		{Times: []float32{0, 0.5, 1}, Values: []float32{0, 0, 0, 9, 0, 4, 9, 0, 4}, Interpolation: anim.Step},
		{
			Path:          anim.Rotation,
			Times:         []float32{0, 0.5},
			Values:        []float32{0, 0, 0, 1, 0, 1, 0, 0},
			Interpolation: anim.Step,
		},
	}}}
	d := danceOf(t, figure, "cut")
	for _, part := range parts {
		if moved := d.fastest(part, 0.54, 1); moved > 1e-4 {
			t.Errorf("part %d moves by %g m a frame", part, moved)
		}
	}
}

func TestClothKeepsWithinItsLimitAndLetsTheFloorGo(t *testing.T) {
	s := ropetest.New()
	bones := s.Chain("hair", ropetest.Base, 4, anim.Vec3{}, anim.Vec3{Y: -0.6})
	s.Clip(
		"dash",
		2,
		30,
		func(time float64, _ int, l *anim.Transform) { l.Translation.X = 0.5 * math.Sin(8*time) },
		ropetest.Base,
	)
	widest := func(fields string) (degrees float64) {
		p := s.Play(t, bones, fmt.Sprintf(`{"type": "cloth"%s}`, fields))
		for _, time := range ropetest.Times(0, 2, 30) {
			degrees = max(degrees, p.Direction(bones[3], time).Angle(anim.Vec3{Y: -1})/rig.Degree)
		}
		return degrees
	}
	if free, limited, unfelt := widest(""), widest(`, "limit": 20`), widest(`, "inertia": 0, "drag": 0`); free < 50 ||
		limited > 22 ||
		unfelt > 1 {
		t.Errorf("it swings %.0f°, %.0f° within a limit of 20°, and %.0f° with no inertia", free, limited, unfelt)
	}
	s.Clip(
		"dive",
		3,
		30,
		func(time float64, _ int, l *anim.Transform) { l.Translation.Y -= 3 * min(time, 1) },
		ropetest.Base,
	)
	program := s.Compile(t, `"stacks": [`+s.Stack(bones, `{"type": "cloth"}`)+`]`)
	if tip := ropetest.Solve(t, program, "dive", nil).Tail(bones[3], 3); math.Abs(tip.Y+2.6) > 0.02 {
		t.Errorf("2 m under the floor, the tip is at %v", tip)
	}
}

func TestDegenerateClothStaysFinite(t *testing.T) {
	for name, spoil := range map[string]func(s *ropetest.Scene, bones []int){
		"a bone of no length": func(s *ropetest.Scene, bones []int) {
			s.Nodes[bones[2]].Rest.Translation = anim.Vec3{}
		},
		"no length at all": func(s *ropetest.Scene, bones []int) {
			for _, bone := range bones {
				s.Nodes[bone].Rest.Translation = anim.Vec3{}
			}
		},
		"no scale at rest": func(s *ropetest.Scene, _ []int) { s.Nodes[ropetest.Base].Rest.Scale = anim.Vec3{} },
		"flattened":        func(s *ropetest.Scene, bones []int) { s.Nodes[bones[1]].Rest.Scale.X = 0 },
		"mirrored":         func(s *ropetest.Scene, _ []int) { s.Nodes[ropetest.Base].Rest.Scale.X = -1 },
		"as it is":         func(*ropetest.Scene, []int) {},
	} {
		s := ropetest.New()
		bones := s.Chain("hair", ropetest.Base, 4, anim.Vec3{}, anim.Vec3{Y: -0.6})
		spoil(s, bones)
		s.Clip("shrink", 2, 30, func(time float64, _ int, l *anim.Transform) {
			l.Translation.X, l.Scale = math.Sin(5*time), l.Scale.Scale(min(max(4*math.Abs(time-1)-1, 0), 1))
		}, ropetest.Base)
		p := s.Play(
			t,
			bones,
			`{"type": "cloth"}`,
			`"colliders": [{"bone": "base", "center": [0, -0.3, 0], "radius": 0.4}]`,
		)
		for _, time := range ropetest.Times(0, 2, 30) {
			if tip := p.Tail(bones[3], time); !(tip.Len() < 3) {
				t.Errorf("%s: at %g s the tip is at %v", name, time, tip)
				break
			}
		}
	}
}
