package ik

import (
	"math"
	"math/rand/v2"
	"testing"

	"sinew/solver/anim"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %g, want %g", what, got, want)
	}
}

// straight returns bones of some lengths along Y from the origin, which prefer to bend about X.
func straight(lengths ...float64) ([]Joint, *Pose) {
	var joints []Joint
	var local []anim.Transform
	var nodes []int
	var above float64
	for i, length := range lengths {
		joint, own := FreeJoint(anim.IdentityQuat()), anim.IdentityTransform()
		joint.Hinge, own.Translation.Y, above = anim.Vec3{X: 1}, above, length
		joints, local, nodes = append(joints, joint), append(local, own), append(nodes, i)
	}
	pose := NewPose(len(lengths))
	pose.Load(local, nodes, anim.Vec3{Y: above})
	return joints, &pose
}

func TestTwoBonesMakeTheTriangle(t *testing.T) {
	// Bones of 3 and 4 span 5 at a right angle, with the knee 9/5 along the line and 12/5 off it, toward the pole.
	joints, pose := straight(3, 4)
	goal := Goal{Target: anim.Vec3{X: 5}, Pole: anim.Vec3{X: 1, Z: 9}, Side: anim.Vec3{Z: -1}, Bone: anim.Vec3{Y: 1}}
	NewChain(joints, 1).Solve(pose, goal)
	near(t, "the miss", pose.End().Dist(goal.Target), 0, 1e-9)
	near(t, "the knee's miss", pose.World(1).T.Dist(anim.Vec3{X: 1.8, Z: 2.4}), 0, 1e-9)
	near(t, "the bend about the hinge", pose.Local[1].Rotation.Log().X, math.Pi/2, 1e-9)
}

func TestReachIsBoundedByTheBones(t *testing.T) {
	for distance, want := range map[float64]float64{20: 7, 0.2: 1} {
		joints, pose := straight(3, 4)
		NewChain(joints, 1).Solve(pose, Goal{Target: anim.Vec3{Z: distance}})
		near(t, "the miss", pose.End().Dist(anim.Vec3{Z: want}), 0, 1e-6)
	}
}

func TestLongChainsReachWhatIsInRange(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		joints, pose := straight(1, 0.5, 1.5, 1)
		toward := anim.Vec3{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64()}.Unit()
		target := toward.Scale(1 + 2.8*random.Float64())
		NewChain(joints, 500).Solve(pose, Goal{Target: target})
		near(t, "the miss", pose.End().Dist(target), 0, 1e-3)
		near(t, "the third bone's length", pose.World(3).T.Dist(pose.World(2).T), 1.5, 1e-9)
	}
}

func TestALimitStopsTheKnee(t *testing.T) {
	// By the law of cosines, a bend of 60° leaves √(9 + 16 + 12) between the ends.
	joints, pose := straight(3, 4)
	joints[1].Locked, joints[1].Min[0], joints[1].Max[0] = [3]bool{false, true, true}, 0, math.Pi/3
	NewChain(joints, 500).Solve(pose, Goal{Target: anim.Vec3{Y: 3, Z: 4}})
	near(t, "the bend", pose.Local[1].Rotation.Log().X, math.Pi/3, 1e-6)
	near(t, "the miss", pose.End().Dist(anim.Vec3{Y: 0.6, Z: 0.8}.Scale(math.Sqrt(37))), 0, 1e-2)
}

func TestOnlyWillingBonesStretch(t *testing.T) {
	joints, pose := straight(3, 4)
	joints[1].Stretch = 1
	NewChain(joints, 1).Solve(pose, Goal{Target: anim.Vec3{X: 9}, Stretch: true})
	near(t, "the knee's miss", pose.World(1).T.Dist(anim.Vec3{X: 3}), 0, 1e-6)
	near(t, "the miss", pose.End().Dist(anim.Vec3{X: 9}), 0, 1e-6)
}

func TestSoftness(t *testing.T) {
	const length, softness = 10, 0.2
	near(t, "a near reach", Soften(7, length, softness), 7, 0)
	near(t, "the slope where it begins", (Soften(8+1e-6, length, softness)-8)/1e-6, 1, 1e-5)
	near(t, "the reach at full length", Soften(10, length, softness), 10-2/math.E, 1e-12)
	near(t, "a far reach", Soften(1000, length, softness), 10, 1e-12)
	near(t, "the round trip", Unsoften(Soften(11, length, softness), length, softness), 11, 1e-9)
}
