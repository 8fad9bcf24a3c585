package solver_test

import (
	"fmt"
	"testing"

	"sinew/assets"
	"sinew/solver"
	"sinew/solver/internal/dancertest"
	"sinew/solver/internal/ropetest"
	"sinew/solver/rig"
	"sinew/solver/testenv"
	"sinew/solver/tools/autorig"
)

// BenchmarkClothKick solves a skirt, a cape and a ponytail over 90 frames, and then with ten times the skirt's chains.
func BenchmarkClothKick(b *testing.B) {
	for _, chains := range []int{8, 80} {
		b.Run(fmt.Sprint(chains, "-chains"), func(b *testing.B) {
			build := dancertest.Usual()
			build.Chains = chains
			figure := dancertest.New(b, build)
			figure.Clips = figure.Clips[3:4]
			program := danceOf(b, figure, "Kick").Run.Program()
			for b.Loop() {
				ropetest.Solve(b, program, "Kick", nil)
			}
		})
	}
}

// BenchmarkClothEdit compiles and solves a run again, after an edit to one part. What lies over it is solved too.
func BenchmarkClothEdit(b *testing.B) {
	for part, name := range []string{"skirt", "cape", "hair"} {
		b.Run(name, func(b *testing.B) {
			figure := dancertest.New(b, dancertest.Usual())
			solved := danceOf(b, figure, "Run").Run
			figure.Rig.Stacks[part].Constraints[0].(*rig.Cloth).Damping = rig.Constant(0.5)
			for b.Loop() {
				program, err := solved.Program().Recompile(figure.Rig)
				if err != nil {
					b.Fatal(err)
				}
				ropetest.Solve(b, program, "Run", solved)
			}
		})
	}
}

// BenchmarkDancerKick solves the sample dancer's kick with the automatic rig.
func BenchmarkDancerKick(b *testing.B) {
	model, err := assets.Load(testenv.Shared(b, "cases/dancer.glb"))
	if err != nil {
		b.Fatal(err)
	}
	character := autorig.Model{Skeleton: model.Skeleton, Clips: model.Clips}
	r, _, err := autorig.Build(rig.New(), character, autorig.Body(model.Skeleton, nil))
	if err != nil {
		b.Fatal(err)
	}
	program, err := solver.Compile(model.Skeleton, model.Clips, r)
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		ropetest.Solve(b, program, "Kick", nil)
	}
}
