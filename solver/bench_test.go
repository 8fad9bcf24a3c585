package solver_test

import (
	"fmt"
	"strings"
	"testing"

	"sinew/app/project"
	"sinew/assets"
	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/internal/ropetest"
	"sinew/solver/rig"
	"sinew/solver/testenv"
)

// openForBenchmark opens a model and its rig.
func openForBenchmark(b *testing.B, model, rigPath string) *project.Project {
	b.Helper()
	opened, err := project.Open(model, rigPath)
	if err != nil {
		b.Fatal(err)
	}
	return opened
}

// BenchmarkSpringStep is one live tick of ten chains of ten bones: their world matrices, goals and step.
func BenchmarkSpringStep(b *testing.B) {
	s := ropetest.New()
	var stacks []string
	for i := range 10 {
		stacks = append(stacks, s.Stack(s.Chain(fmt.Sprint("chain", i, "_"), ropetest.Base, 10,
			anim.Vec3{X: float64(i) / 10}, anim.Vec3{Z: 1}), plainSpring))
	}
	s.Yaw("sway", 1, swayOf(20, 1))
	program := s.Compile(b, `"stacks": [`+strings.Join(stacks, ",")+`]`)
	sampler := program.Motions()[0].NewSampler()
	stepper, time := program.NewStepper(sampler.At(0)), 0.0
	for b.Loop() {
		time += 1.0 / solver.TickRate
		stepper.Step(sampler.At(time))
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/100, "ns/joint")
}

// BenchmarkEdit compiles an edit to every spring and solves a loop again until it repeats.
func BenchmarkEdit(b *testing.B) {
	edit := func(b *testing.B, program *solver.Program, r *rig.Rig, clip string, reuse bool) {
		run := ropetest.Solve(b, program, clip, nil).Run
		for b.Loop() {
			for _, stack := range r.Stacks {
				for _, c := range stack.Constraints {
					if spring, ok := c.(*rig.Spring); ok {
						spring.Inertia.Value += 1e-9
					}
				}
			}
			next, err := program.Recompile(r)
			if err != nil {
				b.Fatal(err)
			}
			if !reuse {
				run = nil
			}
			run = ropetest.Solve(b, next, clip, run).Run
		}
		b.ReportMetric(float64(run.Seam().Passes), "passes")
	}
	for _, reuse := range []bool{true, false} {
		b.Run(fmt.Sprint("dragon/reuse=", reuse), func(b *testing.B) {
			opened := openForBenchmark(b, testenv.Shared(b, "models/dragon.glb"), "")
			s := opened.Model.Skeleton
			var nodes []int
			for _, node := range s.Order() {
				name := s.Nodes[node].Name
				if len(nodes) < 30 && (strings.HasPrefix(name, "tail") || strings.Contains(name, "feather")) {
					nodes = append(nodes, node)
				}
			}
			if len(nodes) != 30 {
				b.Fatalf("found %d bones", len(nodes))
			}
			r := rig.New()
			r.Stacks = []rig.Stack{rig.NewStack("sprung", s, nodes)}
			r.Stacks[0].Constraints = []rig.Constraint{new(rig.Default[rig.Spring]())}
			edit(b, opened.Program, r, "Fly Glide", reuse)
		})
	}
	b.Run("demo", func(b *testing.B) {
		opened := openForBenchmark(b, assets.DemoPath, "")
		edit(b, opened.Program, opened.Rig, "Run", true)
	})
}

// BenchmarkSolveHorse is one frame: sampling the clip, the tail's twelve constraints, and every world matrix.
func BenchmarkSolveHorse(b *testing.B) {
	opened := openForBenchmark(b, testenv.Shared(b, "models/horse.glb"), testenv.Shared(b, "rigs/horse-tail.rig.json"))
	play, time := ropetest.Solve(b, opened.Program, "Walk", nil), 0.0
	for b.Loop() {
		time += 1.0 / 60
		play.Seek(time)
	}
}

// BenchmarkBlendDragon samples two clips, blends them, and builds 100 joints' world matrices.
func BenchmarkBlendDragon(b *testing.B) {
	model := openForBenchmark(b, testenv.Shared(b, "models/dragon.glb"), "").Model
	s := model.Skeleton
	first, second := anim.NewPlayback(s, model.Clips[0], anim.GuessLoop),
		anim.NewPlayback(s, model.Clips[4], anim.GuessLoop)
	pose, other, world, time := s.RestPose(), s.RestPose(), make([]anim.Affine, len(s.Nodes)), 0.0
	for b.Loop() {
		time += 1.0 / 60
		first.Sample(time, pose, nil)
		second.Sample(time, other, nil)
		pose.Blend(other, 0.4)
		s.ToWorld(world, pose.Local)
	}
}

// BenchmarkManyChains is a head of separate sprung strands, of five bones each.
func BenchmarkManyChains(b *testing.B) {
	for _, chains := range []int{160, 1600} {
		s := ropetest.New()
		var bones []int
		for i := range chains {
			bones = append(bones, s.Chain(fmt.Sprintf("strand%d_", i), ropetest.Base, 5,
				anim.Vec3{X: float64(i) / 1600},
				anim.Vec3{Z: 1})...)
		}
		s.Yaw("sway", 1, swayOf(20, 1))
		program := s.Compile(b, `"stacks": [`+s.Stack(bones, plainSpring)+`]`)
		b.Run(fmt.Sprint("compile-", chains), func(b *testing.B) {
			for b.Loop() {
				if _, err := program.Recompile(program.Rig()); err != nil {
					b.Fatal(err)
				}
			}
		})
		b.Run(fmt.Sprint("solve-", chains), func(b *testing.B) {
			for b.Loop() {
				ropetest.Solve(b, program, "sway", nil)
			}
		})
		b.Run(fmt.Sprint("live-", chains), func(b *testing.B) {
			pose := program.Rest().NewSampler().At(0)
			stepper := program.NewStepper(pose)
			for b.Loop() {
				stepper.Step(pose)
			}
		})
	}
}
