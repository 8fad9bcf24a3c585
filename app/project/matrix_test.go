package project_test

import (
	"strings"
	"testing"

	"sinew/app/project"
	"sinew/assets"
	"sinew/solver/retarget/figure"
	"sinew/solver/testenv"
)

const (
	humanIK    = "*UpLeg *Leg *Foot *Arm *ForeArm *Hand"
	biovision  = "*Hip *Knee *Ankle *Shoulder *Elbow *Wrist"
	unreal     = "thigh_* calf_* foot_* upperarm_* lowerarm_* hand_*"
	kayKit     = "upperleg.* lowerleg.* foot.* upperarm.* lowerarm.* wrist.*"
	quaternius = "UpperLeg.* LowerLeg.* Foot.* UpperArm.* LowerArm.* "
)

var people = []person{
	{"clips/AnimationLibrary_Godot_Standard.gltf", "DEF-thigh.* DEF-shin.* DEF-foot.* DEF-upper_arm.* DEF-forearm.* DEF-hand.*", "L R", false},
	{"clips/ozz-run.fbx", humanIK, "Left Right", false},
	{"clips/cmu-91-48.fbx", "*Thigh *Shin *Foot *Shldr *ForeArm *Hand", "l r", false},
	{"clips/boxing.bvh", biovision, "Left Right", false},
	{"clips/pymo-walk.bvh", humanIK, "Left Right", false},
	{"clips/mocapbank.bvh", biovision, "Left Right", false},
	{"clips/geno-stance.bvh", humanIK, "Left Right", false},
	{"clips/idle-loop.vrma", "*_up_leg *_low_leg *_foot *_up_arm *_low_arm *_hand", "l r", false},
	{"clips/hips-spine-twisting.vrma", "*UpperLeg *LowerLeg *Foot *UpperArm *LowerArm *Hand", "Left Right", false},
	{"characters/quaternius-woman.fbx", humanIK, "Left Right", false},
	{"characters/makehuman-unreal.fbx", unreal, "l r", false},
	{"characters/ozz-arnaud.fbx", humanIK, "Left Right", false},
	{"characters/seed-san.fbx", "thigh.* shin.* foot.* upper_arm.* forearm.* hand.*", "L R", false},
	{"characters/quaternius-witch.gltf", quaternius + "Wrist.*", "L R", false},
	{"characters/quaternius-dress.fbx", quaternius + "Palm.*", "L R", false},
	{"characters/mesh2motion-bunny.glb", unreal, "l r", false},
	{"characters/kaykit-skeleton-rogue.glb", kayKit, "l r", false},
	{"characters/kenney-ponytail.glb", "leg-* - - arm-* - -", "left right", false},
	{"models/mage.glb", kayKit, "l r", false},
	{"models/chain-skeleton.glb", "upper_leg_* lower_leg_* foot_* upper_arm_* lower_arm_* hand_*", "l r", false},
	{"models/lumberjack.glb", "DEF-thigh.*_ DEF-shin.*_ DEF-foot.*_ DEF-upper_arm.*_ DEF-forearm.*_ DEF-hand.*_", "L R", false},
	{"models/robot.glb", quaternius + "-", "L R", false},
	{"models/sintel.glb", unreal, "l r", false},
	{"models/godette.vrm", "thigh.*_ shin.*_ foot.*_ upper_arm.*_ lowerarm.*_ hand.*_", "l r", true},
	{"models/cool-loops.vrm", strings.ReplaceAll(humanIK, "*", "mixamorig:*"), "Left Right", true},
	{"models/cesium-man/cesium-man.gltf", "leg_joint_*_1 leg_joint_*_2 leg_joint_*_3 " +
		"Skeleton_arm_joint_L__4_/Skeleton_arm_joint_R Skeleton_arm_joint_L__3_/Skeleton_arm_joint_R__2_ " +
		"Skeleton_arm_joint_L__2_/Skeleton_arm_joint_R__3_", "L R", false},
	{"models/goblin-webp.glb", "Leg.* - - Arm.* - -", "L R", false},
	{"models/kenney-character.fbx", humanIK, "Left Right", false},
}

type sample struct {
	*subject
	model  *assets.Model
	figure *figure.Figure
}

func loadSample(t testing.TB, p person) sample {
	model, err := assets.Load(testenv.Shared(t, p.file))
	if err != nil {
		t.Fatal(err)
	}
	f, err := figure.Find(project.Character(model))
	if err != nil {
		t.Fatal(err)
	}
	return sample{newSubject(t, p, model.Skeleton), model, f}
}
