package project_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"sinew/app/project"
	"sinew/assets"
	"sinew/solver/anim"
	"sinew/solver/retarget"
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
	{
		"clips/AnimationLibrary_Godot_Standard.gltf",
		"DEF-thigh.* DEF-shin.* DEF-foot.* DEF-upper_arm.* DEF-forearm.* DEF-hand.*",
		"L R",
		false,
	},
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
	{
		"models/lumberjack.glb",
		"DEF-thigh.*_ DEF-shin.*_ DEF-foot.*_ DEF-upper_arm.*_ DEF-forearm.*_ DEF-hand.*_",
		"L R",
		false,
	},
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

// tally counts the clips that miss one of the aims.
type tally struct{ clips, legs, arms, hover, slide, snaps int }

func (c *tally) add(v verdict) {
	const mostAngle, mostHover, slideNoise, mostSnap = 12, 0.03, 0.01, 15
	count := func(counter *int, met bool) {
		if !met {
			*counter++
		}
	}
	c.clips++
	count(&c.legs, v.legs <= mostAngle)
	count(&c.arms, v.arms <= mostAngle)
	count(&c.hover, v.hover <= mostHover)
	count(&c.slide, v.slide <= v.sourceSlide+slideNoise)
	count(&c.snaps, v.kneeSnap <= mostSnap)
}

// cartoons have feet, heads or trunks so large for their limbs, or so few joints, that the source's angles and
// its contacts cannot always both be had.
var cartoons = []string{"kaykit", "mage", "kenney-ponytail", "goblin", "lumberjack", "robot", "bunny", "cool-loops"}

func isCartoon(s sample) bool {
	return slices.ContainsFunc(cartoons, func(name string) bool { return strings.Contains(s.file, name) })
}

// The aims are not met for every clip. The counts of those that miss are published, and may only go down.
func TestEveryClipPlaysOnEveryPerson(t *testing.T) {
	testenv.Slow(t)
	var all []sample
	for _, p := range people {
		all = append(all, loadSample(t, p))
	}
	var got struct {
		people, cartoons tally
		legs, arms       float64
	}
	for _, source := range all {
		if strings.HasPrefix(source.file, "models/") {
			continue
		}
		var performances []*performance
		for _, clip := range source.model.Clips {
			performances = append(performances, perform(source.subject, clip))
		}
		for _, target := range all {
			if strings.HasPrefix(target.file, "clips/") {
				continue
			}
			bones, err := retarget.NewMap(source.figure, target.figure)
			if err != nil || len(bones.Unmatched()) > 0 {
				t.Fatalf("%s on %s: %v", source.file, target.file, err)
			}
			counts := &got.people
			if isCartoon(source) || isCartoon(target) {
				counts = &got.cartoons
			}
			for i, clip := range source.model.Clips {
				v := judge(performances[i], target.subject, bones.Clip(clip, retarget.Options{}))
				counts.add(v)
				got.legs, got.arms = got.legs+v.legs, got.arms+v.arms
			}
		}
	}
	total := float64(got.people.clips + got.cartoons.clips)
	t.Logf("people %+v, cartoons %+v; the worst leg and arm segments are %.1f° and %.1f° off on average",
		got.people, got.cartoons, got.legs/total, got.arms/total)
	for _, c := range [][2]tally{
		{got.people, tally{clips: 1089, legs: 2, arms: 6, hover: 16, slide: 45}},
		{got.cartoons, tally{clips: 1989, legs: 199, arms: 73, hover: 153, slide: 280, snaps: 8}},
	} {
		now, most := c[0], c[1]
		if now.clips != most.clips || now.legs > most.legs || now.arms > most.arms || now.hover > most.hover ||
			now.slide > most.slide || now.snaps > most.snaps {
			t.Errorf("the misses are %+v, and were %+v", now, most)
		}
	}
}

// disguised returns a skeleton with other names, bone axes and size, and its arms lowered, or raised if they hang.
func disguised(m *assets.Model, arms [2]int, size float64) (c figure.Character) {
	s := m.Skeleton
	pose, world := s.RestPose(), make([]anim.Affine, len(s.Nodes))
	for side, arm := range arms {
		rest := s.RestWorld()[arm]
		axis := rest.Rotation().Inverse().Rotate(anim.Vec3{Z: float64(2*side - 1)})
		if rest.Vector(s.Nodes[arm].Tail).Unit().Y < -0.5 {
			axis = axis.Scale(-1)
		}
		pose.Local[arm].Rotation = pose.Local[arm].Rotation.Mul(anim.AxisAngle(axis, 0.6))
	}
	s.ToWorld(world, pose.Local)
	nodes, placed, random := slices.Clone(s.Nodes), slices.Clone(world), rand.New(rand.NewPCG(17, 1))
	for _, i := range s.Order() {
		turn := anim.Exp(anim.Vec3{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64()})
		placed[i] = anim.Transform{
			Translation: world[i].T.Scale(size),
			Rotation:    turn,
			Scale:       anim.Vec3{X: 1, Y: 1, Z: 1},
		}.Affine()
		undo := anim.IdentityAffine()
		if nodes[i].Parent >= 0 {
			undo, _ = placed[nodes[i].Parent].Inverse()
		}
		moved := func(p anim.Vec3) anim.Vec3 { return turn.Inverse().Rotate(world[i].Vector(p).Scale(size)) }
		n := &nodes[i]
		n.Name, n.Rest, n.Tail = "b"+strconv.Itoa(i), undo.Mul(placed[i]).Decompose(), moved(n.Tail)
		n.Skin = anim.SkinSummary{Weight: n.Skin.Weight, Centroid: moved(n.Skin.Centroid)}
		for _, p := range s.Nodes[i].Skin.Points {
			n.Skin.Points = append(n.Skin.Points, moved(p))
		}
	}
	c.Skeleton, _ = anim.NewSkeleton(nodes)
	grown := anim.Affine{X: anim.Vec3{X: size}, Y: anim.Vec3{Y: size}, Z: anim.Vec3{Z: size}}
	for _, skin := range m.Skins {
		rebound := figure.Skin{Joints: skin.Joints}
		for i, joint := range skin.Joints {
			undo, _ := placed[joint].Inverse()
			rebound.InverseBind = append(
				rebound.InverseBind,
				undo.Mul(grown).Mul(world[joint]).Mul(skin.InverseBind[i]),
			)
		}
		c.Skins = append(c.Skins, rebound)
	}
	return c
}

func TestADisguisedCopyOfEachSourceGetsItsMotionBack(t *testing.T) {
	testenv.Slow(t)
	const size, tall = 3.7, 0.85 // errors are in metres, on legs this long
	for _, p := range people {
		source := loadSample(t, p)
		s := source.skeleton
		// Two are not recognised without their names: one rests at a slant, and one is a tangle of Rigify's controls.
		needsNames := strings.Contains(p.file, "twisting") || strings.Contains(p.file, "lumberjack")
		if len(source.model.Clips) == 0 || needsNames {
			continue
		}
		copied := disguised(source.model, [2]int{source.limbs[2][0], source.limbs[3][0]}, size)
		target, _ := figure.Find(copied)
		bones, err := retarget.NewMap(source.figure, target)
		if err != nil {
			t.Errorf("%s: %v", p.file, err)
			continue
		}
		worst, where := 0.0, ""
		for _, clip := range source.model.Clips {
			start, end := clip.Span()
			time := start + math.Round(0.4*(end-start)*clip.Rate())/clip.Rate()
			want, got := worldAt(s, clip, time), worldAt(copied.Skeleton, bones.Clip(clip, retarget.Options{}), time)
			for joint, n := range s.Nodes {
				off := want[joint].T.Dist(got[joint].T.Scale(1/size)) * tall / source.leg
				if n.Joint && off > worst {
					worst, where = off, n.Name+" in "+clip.Name
				}
			}
		}
		t.Logf("%s: %.4f mm, at %s", p.file, 1000*worst, where)
		if worst > 1e-3 {
			t.Errorf("%s: %s is %.1f mm off", p.file, where, 1000*worst)
		}
	}
}

// BenchmarkRetargetLibrary recognises both skeletons and retargets the library's 46 clips, on one core.
func BenchmarkRetargetLibrary(b *testing.B) {
	library := loadSample(b, people[0]).model
	target, err := assets.Load(testenv.Shared(b, "models", "sintel.glb"))
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		from, _ := figure.Find(project.Character(library))
		to, _ := figure.Find(project.Character(target))
		bones, err := retarget.NewMap(from, to)
		if err != nil {
			b.Fatal(err)
		}
		for _, clip := range library.Clips {
			bones.Clip(clip, retarget.Options{})
		}
	}
}
