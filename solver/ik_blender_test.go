package solver_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"sinew/solver/anim"
	"sinew/solver/internal/armtest"
	"sinew/solver/internal/ropetest"
	"sinew/solver/rig"
)

// tumblingArm has an oblique rest pose, and every part of it moves. Its target goes in and out of reach.
func tumblingArm() puppet {
	a := armtest.New(0)
	a.Nodes[armtest.Upper].Rest.Rotation, a.Nodes[armtest.Fore].Rest.Rotation = rig.EulerQuat(anim.Vec3{X: 20, Y: 65,
		Z: -40}),
		rig.EulerQuat(anim.Vec3{X: 55, Y: 30, Z: 25})
	a.Nodes[armtest.Hand].Rest.Rotation = rig.EulerQuat(anim.Vec3{Z: 40})
	for _, name := range []string{moveClip, posesClip} {
		a.Clip(name, 1, 30, func(time float64, node int, l *anim.Transform) {
			sin, cos := math.Sincos(5*time + float64(node))
			l.Rotation = l.Rotation.Mul(rig.EulerQuat(anim.Vec3{X: 25 * sin, Y: 40 * cos, Z: 15 * sin}))
			if node >= armtest.Goal {
				l.Translation = l.Translation.Add(anim.Vec3{X: 0.4 * sin, Y: 0.35 * cos, Z: 0.2 * sin})
			}
		}, ropetest.Base, armtest.Upper, armtest.Fore, armtest.Hand, armtest.Goal, armtest.Pole)
	}
	return puppet{a.Scene}
}

// drawIKs returns rigs with an ik of one to three bones. One in four has no pole.
func drawIKs(count int) (rigs []*rig.Rig) {
	random := rand.New(rand.NewPCG(3, 0))
	for i := range count {
		c, owner := rig.Default[rig.IK](), "fore"
		c.Target, c.ChainCount = rig.Target{"goal"}, min(1+random.IntN(5), 2)
		if random.IntN(3) == 0 {
			c.Influence = rig.Constant(float64(1+random.IntN(9)) / 10)
		}
		if i%4 != 0 {
			c.PoleTarget, c.PoleAngle = rig.Target{"pole"}, rig.Constant(float64(random.IntN(360)-180))
			c.UseTail = random.IntN(3) > 0
			if !c.UseTail {
				owner = "hand"
			}
		} else if random.IntN(2) == 0 {
			c.ChainCount, owner = 3, "hand"
		}
		rigs = append(rigs, rigOn([]string{owner}, &c))
	}
	return rigs
}

// With a pole the whole pose must match. Without one many poses are right, and only the tip must.
func TestIKGoldens(t *testing.T) {
	const path, tolerance = "testdata/blender_ik.json", 2e-3 // Blender stops iterating about this far short
	p := tumblingArm()
	if *askAgain {
		var lines [][]byte
		for _, c := range solveInBlender(t, p, drawIKs(60), []float64{3, 14, 26}) {
			lines = append(lines, marshal(t, c))
		}
		if err := os.WriteFile(path, fmt.Appendf(nil, "[\n%s\n]\n", bytes.Join(lines, []byte(",\n"))),
			0o644); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range readJSON[[]blenderCase](t, path) {
		gap, _ := c.compare(t, p, moveClip, "y")
		if !bytes.Contains(c.Rig, []byte(`"pole_target"`)) {
			gap = tipGap(t, p, c)
		}
		if !(gap <= tolerance) {
			t.Errorf("off by %g: %s", gap, c.Rig)
		}
	}
}

func tipGap(t *testing.T, p puppet, c blenderCase) (gap float64) {
	r, err := rig.Decode(c.Rig, "case")
	if err != nil {
		t.Fatal(err)
	}
	run, owner := p.run(t, r, moveClip), r.Stacks[0].Bones[0]
	node, _ := run.Program().Skeleton().Lookup(owner)
	play := ropetest.Play{Player: run.NewPlayer(), Run: run}
	for i, frame := range c.Frames {
		want := c.World[owner][i].affine()
		gap = max(gap, play.Tail(node, frame/30).Dist(want.Point(run.Program().Skeleton().Nodes[node].Tail)))
	}
	return gap
}
