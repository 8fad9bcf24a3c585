package solver_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"sinew/app/project"
	"sinew/assets"
	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

var driveModes = []string{rig.DriveByBlending, rig.DriveByMatching}

func openDemo(t testing.TB) *project.Project {
	t.Helper()
	opened, err := project.Open(assets.DemoPath, "")
	if err != nil {
		t.Fatal(err)
	}
	return opened
}

func edited(t testing.TB, p *solver.Program, change func(*rig.Rig)) *solver.Program {
	t.Helper()
	r := p.Rig().Clone()
	change(r)
	p, err := p.Recompile(r)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func courseTake(course, mode string) rig.Take {
	take := rig.Default[rig.Take]()
	take.Name, take.Course, take.Mode = "Test take", course, mode
	return take
}

// withTake returns a take as a motion of the program with only that take.
func withTake(t testing.TB, p *solver.Program, take rig.Take) (*solver.Program, *solver.Motion) {
	t.Helper()
	p = edited(t, p, func(r *rig.Rig) { r.Takes = []rig.Take{take} })
	return p, p.Motions()[len(p.Motions())-1]
}

func playTake(t testing.TB, p *solver.Program, take rig.Take) *solver.Player {
	t.Helper()
	p, m := withTake(t, p, take)
	run, err := p.Solve(t.Context(), m, nil)
	if err != nil {
		t.Fatal(err)
	}
	return run.NewPlayer()
}

// plantDemo gives the demo's rig one plant on each foot, and no other.
func plantDemo(r *rig.Rig, lock bool, ground string) {
	r.Stacks = slices.DeleteFunc(r.Stacks, func(s rig.Stack) bool {
		return slices.ContainsFunc(s.Constraints, func(c rig.Constraint) bool { return rig.TypeOf(c).Name == "plant" })
	})
	stack, plant := rig.Default[rig.Stack](), rig.Default[rig.Plant]()
	plant.Lock = lock
	stack.Bones, stack.Constraints = []string{"foot.L", "foot.R"}, []rig.Constraint{&plant}
	r.Stacks, r.Ground.Shape = append(r.Stacks, stack), ground
}

// handAt is a driver's hand. It moves only on half seconds, which every usual frame rate meets.
func handAt(time float64) rig.Stick {
	script := []rig.Stick{
		{}, {Pace: 1}, {Pace: 2}, {Heading: 100.3, Pace: 2}, {Heading: -170, Pace: 1.52}, {Heading: -20, Pace: 0.6}, {},
		{},
	}
	return script[min(int(time*2+1e-6), len(script)-1)]
}

func TestTakeReplaysWhatWasSeen(t *testing.T) {
	demo := openDemo(t).Program
	for _, mode := range driveModes {
		p := edited(t, demo, func(r *rig.Rig) { plantDemo(r, true, "bumps"); r.Drive.Mode = mode })
		const rate = 50
		driver, seen := p.NewController(), map[float64][]anim.Affine{}
		driver.Advance(1, rig.Stick{Pace: 2})
		driver.Record()
		for frame := range 7 * rate { // long enough for the driver to forget its start
			driver.Advance(1.0/rate, handAt(float64(frame%(4*rate))/rate))
			seen[driver.Time()] = slices.Clone(driver.World())
		}
		take := driver.Finish()
		take.Name = "Lap"
		player, worst := playTake(t, p, take), 0.0
		for time, world := range seen {
			player.Seek(time)
			for node, at := range player.World() {
				worst = max(worst, at.T.Dist(world[node].T))
			}
		}
		if worst > 1e-9 || len(take.Inputs) != 11 || take.Length != 7 {
			t.Errorf("%s: the %g s take strays %g from the drive, with inputs %q", mode, take.Length, worst,
				take.Inputs)
		}
	}
}

func TestEditWhileRecording(t *testing.T) {
	p := openDemo(t).Program
	driver := p.NewController()
	driver.Record()
	for frame := range 90 {
		if frame == 50 {
			p = edited(t, p, func(r *rig.Rig) { r.Drive.Mode, r.Ground.Slope = rig.DriveByMatching, 10 })
			driver.Update(p)
		}
		driver.Advance(1.0/30, handAt(float64(frame)/30))
	}
	live, time, take := driver.Steering(), driver.Time(), driver.Finish()
	take.Name = "Lap"
	_, m := withTake(t, p, take)
	if replayed, _ := m.Steering(time); replayed.Place.Dist(live.Place) > 1e-9 || replayed.Clip != live.Clip ||
		!live.Matching {
		t.Errorf("it was at %v in %s, and replays at %v in %s", live.Place, live.Clip, replayed.Place, replayed.Clip)
	}
}

func TestEditKeepsSpringsSwinging(t *testing.T) {
	p := openDemo(t).Program
	driver := p.NewController()
	driver.Advance(2, rig.Stick{Pace: 2})
	driver.Advance(0.3, rig.Stick{Heading: 120, Pace: 2})
	tip, _ := p.Skeleton().Lookup("tail_8")
	before := driver.World()[tip].T
	driver.Update(edited(t, p, func(r *rig.Rig) { r.Export.Trim = true }))
	if jump := driver.World()[tip].T.Dist(before); jump > 0.02 {
		t.Errorf("an edit that changes nothing moved the tail by %g", jump)
	}
}

// turnedDemo is the demo under a node that scales it and turns it about the vertical.
func turnedDemo(t *testing.T, scale, yaw float64) *solver.Program {
	model := openDemo(t).Model
	nodes := slices.Clone(model.Skeleton.Nodes)
	for i := range nodes {
		if nodes[i].Parent < 0 {
			nodes[i].Parent = len(nodes)
		}
	}
	above := anim.Transform{
		Rotation: anim.AxisAngle(anim.Vec3{Y: 1}, yaw), Scale: anim.Vec3{X: scale, Y: scale, Z: scale},
	}
	skeleton, err := anim.NewSkeleton(append(nodes, anim.Node{Name: "above", Parent: -1, Rest: above}))
	if err != nil {
		t.Fatal(err)
	}
	p, err := solver.Compile(skeleton, model.Clips, rig.New())
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestDriveAtAnyScaleAndFacing(t *testing.T) {
	for _, mode := range driveModes {
		take := courseTake("hard_turn", mode)
		usual := playTake(t, turnedDemo(t, 1, 0), take)
		usual.Seek(6)
		for scale, yaw := range map[float64]float64{0.01: math.Pi, 100: math.Pi / 2} {
			p := turnedDemo(t, scale, yaw)
			player := playTake(t, p, take)
			player.Seek(6)
			foot, _ := p.Skeleton().Lookup("foot.L")
			got := anim.AxisAngle(anim.Vec3{Y: 1}, -yaw).Rotate(player.World()[foot].T).Scale(1 / scale)
			if want := usual.World()[foot].T; got.Dist(want) > 1e-3 || want.Len() < 2 {
				t.Errorf("%s at scale %g: the foot ends at %v, and at %v in the usual model", mode, scale, got, want)
			}
		}
	}
}

func TestDriveFollowsTheStick(t *testing.T) {
	demo := openDemo(t).Program
	if got := fmt.Sprintf("%.1f", []float64{demo.DriveSetup().Speed, demo.DriveSetup().Sprint}); got != "[0.8 2.4]" {
		t.Errorf("the demo's speeds are measured as %s", got)
	}
	for _, mode := range driveModes {
		driver := edited(t, demo, func(r *rig.Rig) { r.Drive.Mode = mode }).NewController()
		for _, leg := range []struct {
			stick rig.Stick
			clip  string
			speed float64
		}{
			{rig.Stick{Pace: 1}, "Walk", 0.8}, {rig.Stick{Heading: 90, Pace: 2}, "Run", 2.4},
			{rig.Stick{Heading: 90}, "Idle", 0},
		} {
			driver.Advance(3, leg.stick)
			s, heading := driver.Steering(),
				anim.AxisAngle(anim.Vec3{Y: 1}, leg.stick.Heading*rig.Degree).Rotate(anim.Vec3{Z: 1})
			if s.Clip != leg.clip || s.Other != "" || math.Abs(s.Speed-leg.speed) > 0.05 ||
				s.Facing.Dist(heading) > 0.01 {
				t.Errorf("%s, %+v: it plays %s and %q at %g, facing %v", mode, leg.stick, s.Clip, s.Other, s.Speed,
					s.Facing)
			}
		}
	}
}

func TestDriveMeetsTheGround(t *testing.T) {
	demo := openDemo(t).Program
	for _, shape := range []string{"stairs", "wall"} {
		p := edited(t, demo, func(r *rig.Rig) { r.Ground.Shape = shape })
		driver, ground := p.NewController(), p.Ground().Settings()
		driver.Advance(5, rig.Stick{Pace: 1})
		switch s := driver.Steering(); {
		case shape == "stairs" && math.Abs(s.Place.Y-6*ground.Height) > 1e-3:
			t.Errorf("it is at %v, and the landing is %g high", s.Place, 6*ground.Height)
		case shape == "wall" && (s.Place.Z >= ground.Distance || s.Place.Y != 0 || s.Speed > 0.01):
			t.Errorf("it is at %v going %g, and the wall is at %g", s.Place, s.Speed, ground.Distance)
		}
	}
}

// A pop would show as an acceleration far beyond any in the clips themselves.
func TestDriveHasNoPops(t *testing.T) {
	demo := openDemo(t).Program
	jolt := func(m *solver.Motion) (worst float64) {
		sampler, s := m.NewSampler(), demo.Skeleton()
		var worlds [3][]anim.Affine
		for step := range int(m.Timing().End * 240) {
			worlds = [3][]anim.Affine{worlds[1], worlds[2], make([]anim.Affine, len(s.Nodes))}
			s.ToWorld(worlds[2], sampler.At(float64(step)/240).Local)
			for node := range worlds[0] {
				worst = max(worst, worlds[0][node].T.Add(worlds[2][node].T).Dist(worlds[1][node].T.Scale(2)))
			}
		}
		return worst
	}
	run, _ := demo.FindMotion("Run")
	for _, mode := range driveModes {
		if _, m := withTake(t, demo, courseTake("all", mode)); jolt(m) > 2*jolt(run) {
			t.Errorf("%s: the worst jolt is %g, and %g in Run", mode, jolt(m), jolt(run))
		}
	}
}

func TestWindTurnsWithADrive(t *testing.T) {
	demo := openDemo(t).Program
	cape, _ := demo.Skeleton().Lookup("cape_4")
	var behind []float64
	for _, heading := range []float64{0, 180} {
		driver := demo.NewController()
		driver.Advance(5, rig.Stick{Heading: heading, Pace: 2})
		s := driver.Steering()
		behind = append(behind, s.Place.Sub(driver.World()[cape].T).Dot(s.Facing))
	}
	if behind[0] < 0.1 || math.Abs(behind[0]-behind[1]) > 0.08 {
		t.Errorf("the cape streams %v behind, going out and coming back", behind)
	}
}

func TestBadTakes(t *testing.T) {
	demo := openDemo(t).Program
	for text, want := range map[string]string{
		`"takes": [{"name": "Walk"}]`:                                                   "rename the take",
		`"takes": [{"name": "a"}, {"name": "a"}]`:                                       "rename one",
		`"takes": [{"name": "a", "course": "stair"}]`:                                   "stairs",
		`"takes": [{"name": "a", "inputs": ["1 NaN 1"]}]`:                               "takes[0].inputs[0]",
		`"takes": [{"name": "a", "inputs": ["2 0 1", "1 0 0"]}]`:                        "out of order",
		`"takes": [{"name": "a", "inputs": ["0 0 3"]}]`:                                 "0 to 2",
		`"takes": [{"name": "a", "clips": ["a"]}]`:                                      "is a take",
		`"takes": [{"name": "a", "blend_space": "Walk"}]`:                               "not a mix with a blend space",
		`"drive": {"clips": ["Wlak"]}`:                                                  "Walk",
		`"takes": [{"name": "a"}], "mixes": [{"name": "m", "layers": [{"clip": "a"}]}]`: "bake the take",
	} {
		r, err := rig.Decode([]byte(`{"version": 1, `+text+`}`), "test.rig.json")
		if err == nil {
			_, err = demo.Recompile(r)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestTakeHasContactsOnStairs(t *testing.T) {
	demo := openDemo(t).Program
	var contacts []int
	for _, shape := range []string{"plane", "stairs"} {
		_, m := withTake(t, edited(t, demo, func(r *rig.Rig) { r.Ground.Shape = shape }),
			courseTake("stairs", rig.DriveByBlending))
		contacts = append(contacts, len(m.Gait().Feet[0].Contacts))
	}
	if contacts[0] < 10 || contacts[1] != contacts[0] {
		t.Errorf("a foot has %v contacts on the flat and on stairs", contacts)
	}
}
