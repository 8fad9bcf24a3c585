package anim_test

import (
	"math"
	"testing"

	"sinew/solver/anim"
)

// swinging returns a clip of 30 frames that turns node 0 by some degrees, given the share of the clip that has played.
func swinging(name string, degrees func(share float64) float64) *anim.Clip {
	track := anim.Track{Path: anim.Rotation, Interpolation: anim.Linear}
	for frame := range 31 {
		q := anim.AxisAngle(anim.Vec3{X: 1}, degrees(float64(frame)/30)*math.Pi/180)
		track.Times = append(track.Times, float32(frame)/30)
		track.Values = append(track.Values, float32(q.X), float32(q.Y), float32(q.Z), float32(q.W))
	}
	return &anim.Clip{Name: name, Tracks: []anim.Track{track}}
}

func guessOf(t *testing.T, name string, degrees func(share float64) float64) anim.LoopKind {
	s := skeletonOf(t, joint("a", -1, anim.Vec3{}), joint("b", 0, anim.Vec3{Y: 1}))
	return anim.NewPlayback(s, swinging(name, degrees), anim.GuessLoop).Loop
}

func TestANameSaysWhetherAClipThatComesBackLoops(t *testing.T) {
	sway := func(share float64) float64 { return 20 * math.Sin(2*math.Pi*share) }
	for want, names := range map[anim.LoopKind][]string{
		anim.ClosedLoop: {
			"Idle", "Armature|Walking_A", "runcycle", "Jump_Idle", "2H_Melee_Attack_Spinning", "Run_Shoot", "Idle_Hurt",
			"Attack_Loop", "Take 001", "待機", "Hitchhike", "Hit|Swim",
			"Walk_Turn_Left", "Run_To_Left", "Zombie_Dead_Walk", "Ready_To_Fight_Idle", "Walk_Stop_Loop",
		},
		anim.OneShot: {
			"Attack", "1H_Melee_Attack_Chop", "Hit_A", "Throw", "Dodge_Left", "Jump_Full_Long", "TurnLeft", "Death_B",
			"Idle_HitReact", "Run_Loop_End", "Walk_To_Idle", "meleeattack", "Stand_Up", "Wave", "Gallop_Jump", "攻撃",
			"Idle_Attack", "Sit_To_Stand", "Jump_ToIdle",
		},
	} {
		for _, name := range names {
			if got := guessOf(t, name, sway); got != want {
				t.Errorf("%q is taken for a %s", name, got)
			}
		}
	}
}

func TestTheMotionCanOverruleAName(t *testing.T) {
	drifting := func(swing, gap float64) func(float64) float64 {
		return func(share float64) float64 { return swing*(1-math.Cos(2*math.Pi*share)) + gap*share }
	}
	burst := func(share float64) float64 { return 70 * math.Exp(-(share-0.3)*(share-0.3)/(0.08*0.08)) }
	spinUp := func(share float64) float64 { return 720 * share * share }
	for _, c := range []struct {
		name    string
		degrees func(float64) float64
		want    anim.LoopKind
	}{
		{"Idle", drifting(3, 2), anim.ClosedLoop},
		{"Seam_loop", drifting(30, 20), anim.ClosedLoop}, // flawed, and not one frame short
		{"Take 001", drifting(40, 39), anim.OneShot},
		{"Walk", drifting(10, 60), anim.OneShot},
		{"Take 001", burst, anim.OneShot},
		{"Take 001", spinUp, anim.OneShot},
	} {
		if got := guessOf(t, c.name, c.degrees); got != c.want {
			t.Errorf("%q, which ends %.0f° from its start, is taken for a %s", c.name, c.degrees(1)-c.degrees(0), got)
		}
	}
}
