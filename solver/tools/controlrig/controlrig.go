// Package controlrig holds the skeleton presets: IK for legs, arms and the spine, and a head that
// looks at a target. Each has one set of names, whether a spec asks for it or a user does.
//
// [Add] keys a preset's controls to follow the model's clips, which look as they did until a
// control is moved.
package controlrig

import (
	"fmt"
	"math"

	"sinew/solver/anim"
)

// The presets.
const (
	HumanoidLegs  = "humanoid_legs"
	HumanoidArms  = "humanoid_arms"
	SpiderLegs    = "spider_legs"
	QuadrupedLegs = "quadruped_legs"
	BasicSpine    = "basic_spine"
	HeadLook      = "head_look"
)

// The controls of [BasicSpine] and [HeadLook].
const (
	SpineTarget = "ik_spine_tip"
	LookTarget  = "look_target"
)

// Names lists the presets.
func Names() []string {
	return []string{HumanoidLegs, HumanoidArms, SpiderLegs, QuadrupedLegs, BasicSpine, HeadLook}
}

// Range is the least and the greatest angle, in degrees.
type Range = [2]float64

// Limits bounds a bone's angles about X, Y and Z. Nil is free.
type Limits = [3]*Range

// SpineLimits is how far each bone of [BasicSpine] turns.
func SpineLimits() Limits { return Limits{{-30, 30}, {-20, 20}, {-15, 15}} }

// HeadClamp is the pitch and yaw of [HeadLook]'s head.
func HeadClamp() Limits { return Limits{{-60, 80}, {-90, 90}} }

// EyeClamp is the pitch and yaw of [HeadLook]'s eyes.
func EyeClamp() Limits { return Limits{{-30, 30}, {-45, 45}} }

// Limb is one leg or arm of a preset.
type Limb struct {
	Chain, Target, Pole string
	// Upper, Lower and End are the bones as a spec's skeleton names them. End is empty if the preset names none.
	Upper, Lower, End string
	// PoleOffset is from the knee, in metres, with X to the right, Y forward and Z up.
	PoleOffset anim.Vec3
	// PoleAngle is in radians. Nil keeps the rest pose.
	PoleAngle *float64
	// Bend is how far the lower bone may be from straight.
	Bend Range
}

// Limbs lists a preset's limbs from front to back, left before right. Some presets have none.
func Limbs(preset string) (limbs []Limb) {
	pairs := map[string][]string{
		HumanoidLegs: {""}, HumanoidArms: {""},
		SpiderLegs: {"front", "mid_front", "mid_back", "back"}, QuadrupedLegs: {"front", "back"},
	}
	for _, pair := range pairs[preset] {
		limbs = append(limbs, limb(preset, pair, "L"), limb(preset, pair, "R"))
	}
	return limbs
}

func limb(preset, pair, side string) Limb {
	switch preset {
	case HumanoidLegs:
		return Limb{
			Chain: "leg_" + side, Target: "ik_foot_" + side, Pole: "pole_knee_" + side,
			Upper: "leg_upper_" + side, Lower: "leg_lower_" + side, End: "foot_" + side,
			PoleOffset: anim.Vec3{Y: 0.4}, Bend: Range{-10, 160},
		}
	case HumanoidArms:
		return Limb{
			Chain: "arm_" + side, Target: "ik_hand_" + side, Pole: "pole_elbow_" + side,
			Upper: "arm_upper_" + side, Lower: "arm_lower_" + side, End: "hand_" + side,
			PoleOffset: anim.Vec3{Y: -0.3}, PoleAngle: new(math.Pi / 2), Bend: Range{-10, 145},
		}
	}
	place := pair + "_" + side
	l := Limb{
		Chain: "leg_" + place, Target: "ik_foot_" + place, Pole: "pole_" + place,
		Upper: fmt.Sprintf("leg_%s_upper_%s", pair, side), Lower: fmt.Sprintf("leg_%s_lower_%s", pair, side),
		PoleOffset: anim.Vec3{Y: 0.3}, Bend: Range{-3, 140},
	}
	if preset == SpiderLegs {
		l.Target, l.PoleOffset = "ik_leg_"+place, anim.Vec3{X: 0.15, Z: 0.15}
		if side == "L" {
			l.PoleOffset.X = -l.PoleOffset.X
		}
	}
	return l
}
