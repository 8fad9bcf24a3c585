package solver_test

import (
	"fmt"
	"math"
	"testing"

	"sinew/assets"
	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/internal/plant"
	"sinew/solver/internal/ropetest"
	"sinew/solver/rig"
	"sinew/solver/testenv"
)

// walkers are characters, each with a walk and its feet as a user would name them.
var walkers = []walking{
	demoWalker,
	{"mage.glb", "Walking_A", []string{"foot.l", "foot.r"}},
	{"horse.glb", "Walk", []string{"front_leg_foot_l", "front_leg_foot_r", "back_leg_foot_l", "back_leg_foot_r"}},
	{
		"spider.glb", "Walk", []string{
			"leg_a_tip_l", "leg_a_tip_r", "leg_b_tip_l", "leg_b_tip_r", "leg_c_tip_l", "leg_c_tip_r", "leg_d_tip_l",
			"leg_d_tip_r",
		},
	},
	{"wolf.glb", "Walk", []string{"IKFrontLeg.L", "IKFrontLeg.R", "IKBackLeg.L", "IKBackLeg.R"}},
	{"lumberjack.glb", "Walk", []string{"DEF-foot.L_027", "DEF-foot.R_019"}},
}

var demoWalker = walking{assets.DemoPath, "Walk", []string{"foot.L", "foot.R"}}

type walking struct {
	file, clip string
	feet       []string
}

func (w walking) model(tb testing.TB) *assets.Model {
	tb.Helper()
	path := w.file
	if path != assets.DemoPath {
		path = testenv.Shared(tb, "models", path)
	}
	model, err := assets.Load(path)
	if err != nil {
		tb.Fatal(err)
	}
	return model
}

// rig plants the feet. Fields go in the constraint, and more in the rig; each starts with a comma.
func (w walking) rig(tb testing.TB, ground, fields, more string) *rig.Rig {
	tb.Helper()
	r := ropetest.Rig(tb, fmt.Sprintf(`"ground": {%s}, "stacks": [{"constraints": [{"type": "plant"%s}]}]%s`, ground,
		fields, more))
	r.Stacks[0].Bones = w.feet
	return r
}

func (w walking) compile(tb testing.TB, r *rig.Rig) *solver.Program {
	tb.Helper()
	model := w.model(tb)
	program, err := solver.Compile(model.Skeleton, model.Clips, r)
	if err != nil {
		tb.Fatal(err)
	}
	return program
}

func (w walking) play(tb testing.TB, r *rig.Rig) ropetest.Play {
	tb.Helper()
	return ropetest.Solve(tb, w.compile(tb, r), w.clip, nil)
}

func (w walking) in(clip string) walking { return walking{w.file, clip, w.feet} }

func nodeNamed(play ropetest.Play, name string) int {
	node, _ := play.Run.Program().Skeleton().Lookup(name)
	return node
}

// timesOf covers one pass of a run.
func timesOf(play ropetest.Play, rate float64) []float64 {
	timing := play.Run.Motion().Timing()
	return ropetest.Times(timing.Start, timing.Start+timing.Period(), rate)
}

// march carries the demo's walk along a curve at a changing pace, which its stride does not match,
// and calls back after each tick with the finished pose.
func march(tb testing.TB, program *solver.Program, seconds float64, visit func(time float64, world []anim.Affine)) {
	tb.Helper()
	walk, err := program.FindMotion("Walk")
	if err != nil {
		tb.Fatal(err)
	}
	root, _ := program.Skeleton().Lookup("root")
	sampler := walk.NewSampler()
	var at anim.Vec3
	var stepper *solver.Stepper
	for _, time := range ropetest.Times(0, seconds, solver.TickRate) {
		heading := anim.AxisAngle(anim.Vec3{Y: 1}, 0.6*math.Sin(1.5*time))
		at = at.AddScaled(heading.Rotate(anim.Vec3{Z: 1}), (0.8+0.15*math.Sin(2*time))/solver.TickRate)
		pose := sampler.At(time)
		pose.Local[root].Translation, pose.Local[root].Rotation = at, heading.Mul(pose.Local[root].Rotation)
		plant.StandOn(pose, 0)
		if stepper == nil {
			stepper = program.NewStepper(pose)
		} else {
			stepper.Step(pose)
		}
		stepper.Evaluate(pose, 1)
		visit(time, stepper.World())
	}
}
