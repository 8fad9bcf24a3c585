package footing

import (
	"math"
	"slices"
	"testing"

	"sinew/solver/anim"
	"sinew/solver/internal/ik"
	"sinew/solver/terrain"
)

const tick = 1.0 / 120

func near(t *testing.T, what string, got, want anim.Vec3, tolerance float64) {
	t.Helper()
	if !(got.Dist(want) <= tolerance) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func printAt(heel anim.Vec3) Print {
	return Print{heel, heel.Add(anim.Vec3{Z: 0.1}), heel.Add(anim.Vec3{Z: 0.2})}
}

// walk samples a cycle of one second at 1.2 units a second, with each foot down for half of it.
func walk(travels bool) *Samples {
	const count, speed = 60, 1.2
	s := &Samples{Interval: 1.0 / count, Loop: true, Leg: 1, Feet: make([]Path, 2)}
	for i := range count + 1 {
		hips := anim.Vec3{Y: 1}
		if travels {
			hips.Z = speed * float64(i) / count
		}
		s.Body = append(s.Body, hips)
		for foot := range s.Feet {
			phase := float64((i+foot*count/2)%count) / count
			heel := anim.Vec3{Z: hips.Z + speed*(math.Abs(phase-0.5)-0.25)}
			if phase > 0.5 {
				heel.Y = 0.15 * math.Sin(2*math.Pi*(phase-0.5))
			}
			s.Feet[foot].Prints = append(s.Feet[foot].Prints, printAt(heel))
		}
	}
	return s
}

func TestAWalksContactsAndSpeed(t *testing.T) {
	for travels, belt := range map[bool]anim.Vec3{false: {Z: -1.2}, true: {}} {
		gait := walk(travels).Analyze()
		near(t, "the belt", gait.Belt, belt, 1e-9)
		for foot, want := range []Run{{0, 30}, {30, 60}} {
			if got := Runs(gait.Feet[foot].Down, true, true); !slices.Equal(got, []Run{want}) {
				t.Errorf("foot %d is down in %v, want %v", foot, got, want)
			}
		}
		if stride := gait.Feet[0].Remaining[30]; math.Abs(stride-1.2) > 1e-9 {
			t.Errorf("a foot that lifts has %g to go, want a whole stride of 1.2", stride)
		}
	}
}

func TestARunJoinsAcrossALoopsSeam(t *testing.T) {
	down := []bool{true, false, false, true, true}
	for loop, want := range map[bool][]Run{false: {{0, 1}, {3, 5}}, true: {{3, 6}}} {
		if got := Runs(down, true, loop); !slices.Equal(got, want) {
			t.Errorf("with loop %t the runs are %v, want %v", loop, got, want)
		}
	}
}

func TestRollingOverTheToeIsNoSlip(t *testing.T) {
	flat := printAt(anim.Vec3{})
	rolled := Print{{Y: 0.12, Z: 0.04}, {Y: 0.06, Z: 0.12}, flat[2]}
	near(t, "the slip", rolled.Slip(&flat, anim.Vec3{}), anim.Vec3{}, 0)
	near(t, "the slip on a belt", flat.Slip(&flat, anim.Vec3{Z: -0.3}), anim.Vec3{Z: 0.3}, 1e-12)
}

// standing returns a biped with both feet down on the level, its second moved some way along Z.
func standing(moved float64) *Input {
	in := &Input{Pivot: anim.Vec3{Y: 0.9}}
	for _, heel := range []anim.Vec3{{X: -0.1, Z: -0.2}, {X: 0.1, Z: 0.2 + moved}} {
		in.Limbs = append(in.Limbs, Limb{
			Hip: anim.Vec3{X: heel.X, Y: 0.9}, Ankle: heel, Length: 1, Rotation: anim.IdentityQuat(),
			Print: printAt(heel), Down: true, Lock: true, Influence: 1, Tilt: 1, Body: 1,
			BlendTime: 0.1, Speed: 5, MaxCorrection: 0.5, MaxTilt: 1,
		})
	}
	return in
}

func settledOn(gradient float64) *Stance {
	s := NewStance(&terrain.Placed{Shape: terrain.Plane{Gradient: gradient}, Scale: 1}, 2, tick)
	s.Settle(standing(0))
	return s
}

// ankle returns where the body's correction and its own take a limb's ankle.
func ankle(s *Stance, in *Input, limb int) anim.Vec3 {
	at := in.Limbs[limb].Ankle
	return at.Add(s.Corrections[len(in.Limbs)].Carry(in.Pivot, at)).Add(s.Corrections[limb].Translation)
}

func TestLevelGroundChangesNothing(t *testing.T) {
	if got := settledOn(0).Corrections; !slices.Equal(got, make([]Correction, 3)) {
		t.Errorf("the corrections are %v", got)
	}
}

func TestFeetLieOnASlope(t *testing.T) {
	const gradient = 0.25
	s, in := settledOn(gradient), standing(0)
	for i, limb := range in.Limbs {
		near(t, "the ankle", ankle(s, in, i), limb.Ankle.Add(anim.Vec3{Y: gradient * limb.Ankle.Z}), 1e-9)
		near(t, "the foot's tilt", s.Corrections[i].Rotation, anim.Vec3{X: -math.Atan(gradient)}, 1e-9)
	}
	near(t, "a biped's lean", s.Corrections[2].Rotation, anim.Vec3{}, 0)
}

func TestALockedFootHoldsUntilItLifts(t *testing.T) {
	s, in := settledOn(0), standing(0)
	landed := in.Limbs[1].Ankle
	for i := 1; i <= 20; i++ {
		in = standing(-0.005 * float64(i))
		s.Step(in)
		near(t, "the locked ankle", ankle(s, in, 1), landed, 1e-9)
	}
	in.Limbs[1].Down = false
	for range 60 {
		s.Step(in)
	}
	near(t, "the lifted ankle", ankle(s, in, 1), in.Limbs[1].Ankle, 1e-6)
}

func TestALegBendsTheWayOfItsHinge(t *testing.T) {
	// Bones of 3 and 4 span 5 at a right angle.
	local := []anim.Transform{anim.IdentityTransform(), anim.IdentityTransform()}
	local[1].Translation.Y = -3
	leg, pose := Leg{Bones: []int{0, 1}, Hinges: []anim.Vec3{{}, {X: 1}}}, ik.NewPose(2)
	leg.Reach(local, &pose, make([]Knee, 2), anim.Vec3{Y: -4}, anim.Vec3{Y: -5})
	near(t, "the ankle", pose.End(), anim.Vec3{Y: -5}, 1e-6)
	near(t, "the knee", pose.World(1).T, anim.Vec3{Y: -1.8, Z: 2.4}, 1e-6)
}
