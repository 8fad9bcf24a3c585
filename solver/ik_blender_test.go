package solver_test

import (
	"bytes"
	"math"
	"math/rand/v2"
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

// drawIKsAsBlender returns rigs for Blender's solver, on bones that stretch, and are locked, stiff or limited.
func drawIKsAsBlender(count int) []*rig.Rig {
	d, rigs := caseDrawer{Rand: rand.New(rand.NewPCG(4, 0))}, drawIKs(count)
	for i, r := range rigs {
		c := r.Stacks[0].Constraints[0].(*rig.IK)
		c.Solver, c.Iterations = "blender", pickFrom(d, []int{1, 5, 500, 500})
		if d.IntN(2) == 0 {
			c.PoleTarget = nil
		}
		for _, name := range []string{"upper", "fore", "hand"} {
			bone := rig.Default[rig.Bone]()
			bone.Name, bone.IKStretch = name, pickFrom(d, []float64{0, 0.1, 0.1, 0.6})
			if name == "hand" {
				bone.IKStretch /= 6 // it is short, and Blender would turn it inside out
			}
			if name != "upper" {
				bone.LockIKX, bone.LockIKY, bone.LockIKZ = d.IntN(5) == 0, d.IntN(2) == 0, d.IntN(2) == 0
			}
			bone.IKStiffnessX = pickFrom(d, []float64{0, 0, 0.7})
			if i%3 == 2 {
				bone.UseIKLimitX, bone.IKMinX, bone.IKMaxX = d.IntN(2) == 0, -30, 45
				bone.UseIKLimitY, bone.IKMinY, bone.IKMaxY = d.IntN(3) == 0, -20, 25
				bone.UseIKLimitZ, bone.IKMinZ, bone.IKMaxZ = d.IntN(3) == 0, -50, 15
			}
			r.Bones = append(r.Bones, bone)
		}
	}
	return rigs
}

var ikFrames = []float64{3, 14, 26}

// countMisses returns how many cases are over a millimetre from Blender's, on an arm of about a metre.
func countMisses(t *testing.T, cases []blenderCase) (missed int) {
	p := tumblingArm()
	for _, c := range cases {
		gap, _ := c.compare(t, p, moveClip, "y")
		if !(gap <= 1e-3) {
			missed++
			t.Logf("off by %.2g: %s", gap, marshal(t, c.Rig))
		}
	}
	t.Logf("of %d cases, %d match", len(cases), len(cases)-missed)
	return missed
}

// About one case in ten differs, most of them held at a limit: see docs/dev/measurements.md.
func TestRandomIKCasesInBlender(t *testing.T) {
	if *randomCases == 0 {
		t.Skip("give -blender-cases N to run Blender")
	}
	if countMisses(t, solveInBlender(t, tumblingArm(), drawIKsAsBlender(*randomCases), ikFrames)) > 1+*randomCases/8 {
		t.Error("that is more than the known differences explain")
	}
}

// ikGoldens returns Blender's stored results for some rigs, after asking for them again under -ask-blender.
func ikGoldens(t *testing.T, path string, rigs []*rig.Rig) []blenderCase {
	if *askAgain {
		writeGoldens(t, path, solveInBlender(t, tumblingArm(), rigs, ikFrames))
	}
	return readJSON[[]blenderCase](t, path)
}

func TestIKGoldensOfBlendersSolver(t *testing.T) {
	const knownMisses = 3
	if countMisses(t, ikGoldens(t, "testdata/blender_ik_iterated.json", drawIKsAsBlender(30))) > knownMisses {
		t.Error("a case that matched Blender no longer does")
	}
}

// With a pole the whole pose must match. Without one many poses are right, and only the tip must.
func TestIKGoldens(t *testing.T) {
	const tolerance = 2e-3 // Blender stops iterating about this far short
	p := tumblingArm()
	for _, c := range ikGoldens(t, "testdata/blender_ik.json", drawIKs(60)) {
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
