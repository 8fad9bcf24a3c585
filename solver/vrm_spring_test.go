package solver

import (
	"fmt"
	"math"
	"testing"

	"sinew/solver/anim"
	"sinew/solver/rig"
)

// The runtime takes a step for every two ticks, which an odd number of ticks or a mirror must not upset.
func TestAVRMSpringsLoopRepeatsAndMirrors(t *testing.T) {
	for _, ticks := range []int{60, 61} {
		var tips []anim.Vec3
		for _, mirror := range []float64{1, -1} {
			t.Run(fmt.Sprint(ticks, " ticks, scale ", mirror), func(t *testing.T) {
				run := swayingVRMStrand(t, ticks, mirror)
				if seam := run.Seam(); seam.Angle > 1e-6 {
					t.Errorf("the loop does not repeat: %+v", seam)
				}
				player := run.NewPlayer()
				player.Seek(0.2)
				tips = append(tips, player.World()[4].T.Mul(anim.Vec3{X: mirror, Y: 1, Z: 1}))
			})
		}
		if tips[0].Dist(tips[1]) > 1e-9 || math.Abs(tips[0].Y+0.2) < 1e-3 {
			t.Errorf("the tip is at %v, and in the mirror at %v", tips[0], tips[1])
		}
	}
}

func swayingVRMStrand(t *testing.T, ticks int, mirror float64) *Run {
	t.Helper()
	var nodes []anim.Node
	for i, name := range []string{"top", "base", "a", "b", "end"} {
		nodes = append(nodes, anim.Node{Name: name, Parent: i - 1, Rest: anim.IdentityTransform()})
	}
	nodes[0].Rest.Scale.X, nodes[3].Rest.Translation.Y, nodes[4].Rest.Translation.Y = mirror, -0.1, -0.1
	sway := anim.Track{Node: 1, Path: anim.Translation}
	for tick := range ticks + 1 {
		sin, cos := math.Sincos(2 * math.Pi * float64(tick) / float64(ticks))
		sway.Times = append(sway.Times, float32(tick)/TickRate)
		sway.Append(anim.Vec3{X: 0.1 * sin, Z: 0.05 * cos}.Value())
	}
	s, err := anim.NewSkeleton(nodes)
	if err != nil {
		t.Fatal(err)
	}
	r := rig.New()
	r.Loop, r.Stacks = "on", []rig.Stack{rig.NewStack("hair", s, []int{2, 3})}
	r.Stacks[0].Constraints = []rig.Constraint{new(rig.Default[rig.VRMSpring]())}
	program, err := Compile(s, []*anim.Clip{{Name: "sway", Tracks: []anim.Track{sway}}}, r)
	if err != nil {
		t.Fatal(err)
	}
	run, err := program.Solve(t.Context(), program.Motions()[0], nil)
	if err != nil {
		t.Fatal(err)
	}
	return run
}
