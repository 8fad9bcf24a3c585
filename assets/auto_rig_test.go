package assets

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/solver/rig/anatomy"
	"sinew/solver/testenv"
)

func autoRig(t *testing.T, m *Model, from *rig.Rig) *rig.Rig {
	t.Helper()
	r, _, err := m.AutoRig(from, m.Body())
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestVRM1SpringsBecomeARig(t *testing.T) {
	m := newSample().set("extensions/VRMC_springBone", `{
		"colliders": [{"node": 1, "shape": {"capsule": {"offset": [0, 0, 1], "tail": [0, 1, 1], "radius": 0.2}}}, {"node": 1, "shape": {"sphere": {}}}],
		"colliderGroups": [{"colliders": [0]}],
		"springs": [{"name": "braid", "center": 0, "colliderGroups": [0], "joints": [
			{"node": 2, "stiffness": 2, "dragForce": 0.2, "gravityPower": 1, "gravityDir": [1, 0, 0], "hitRadius": 0.1}, {"node": 3}]}]}`).load(t)
	r := autoRig(t, m, rig.New())
	spring := r.Stacks[0].Constraints[0].(*rig.Spring)
	got := fmt.Sprintln(r.Stacks[0].Name, r.Stacks[0].Bones, spring.WindDirection, spring.Wind.Value > 0, spring.Center, spring.Radius.Value, spring.Colliders, r.Colliders)
	equal(t, "the rig", got, "braid [tail] {1 0 0} true [armature] 0.05 [hips 1] [{hips 1 capsule hips {0 0 1} {0 1 1} {0 1 0} 0.2 false}]\n")
	if again := autoRig(t, m, r); !again.Equal(r) {
		t.Errorf("a second run made\n%s", again.Encode())
	}
}

// The reference is VRM's own step at 60 frames a second, for a level bone whose parent is still.
func TestVRMJointsSagAsTheyDoInVRM(t *testing.T) {
	const length, frame = 0.1, 1.0 / 60
	for _, joint := range []springJoint{{stiffness: 1, drag: 0.4, gravityPower: 0.3}, {stiffness: 4, drag: 0.1, gravityPower: 1}, {stiffness: 0.5, drag: 0.9, gravityPower: 0.5}} {
		now, before := anim.Vec3{Z: length}, anim.Vec3{Z: length}
		for range 600 {
			next := now.AddScaled(now.Sub(before), 1-joint.drag).AddScaled(anim.Vec3{Y: -joint.gravityPower, Z: joint.stiffness}, frame)
			now, before = next.Unit().Scale(length), now
		}
		s := must(anim.NewSkeleton([]anim.Node{{Name: "hair", Parent: -1, Rest: at(0, 0)}, {Parent: 0, Rest: at(0, length)}}))
		joint.gravityDirection = anim.Vec3{Y: -1}
		r := rig.New()
		addAvatarSprings(r, &avatar{springs: []springChain{{joints: []springJoint{joint}, end: 1, center: -1}}}, s)
		program := must(solver.Compile(s, nil, r))
		player := must(program.Solve(context.Background(), program.Rest(), nil)).NewPlayer()
		player.Seek(0)
		if off := player.World()[1].T.Angle(now) / rig.Degree; off > 1.5 {
			t.Errorf("%+v hangs %.1f° from where VRM has it", joint, off)
		}
	}
}

func TestWriteNewRigLosesNothing(t *testing.T) {
	dir := writeFiles(t, map[string][]byte{"a.glb": must(Build(creature())), "a.rig.json": []byte("mine"), "a.rig.json.bak": []byte("older")})
	m, path := must(Load(filepath.Join(dir, "a.glb"))), filepath.Join(dir, "a.rig.json")
	equal(t, "the backup", must(m.WriteNewRig(rig.New(), path)), path+".bak2")
	equal(t, "the backups", string(must(os.ReadFile(path+".bak")))+" "+string(must(os.ReadFile(path+".bak2"))), "older mine")
	equal(t, "the model", must(rig.Load(path)).Model, "a.glb")
	equal(t, "the backup of the same rig", must(m.WriteNewRig(rig.New(), path)), "")
	_, err := m.WriteNewRig(rig.New(), m.Path)
	wantError(t, err, "must end in .json")
	symlink(t, "a.glb", filepath.Join(dir, "link.json"))
	_, err = m.WriteNewRig(rig.New(), filepath.Join(dir, "link.json"))
	wantError(t, err, "the model itself")
}

func TestWriteNewRigLeavesANewerVersionsRig(t *testing.T) {
	const newer = `{"version": 2, "muscles": []}`
	dir := writeFiles(t, map[string][]byte{"a.glb": must(Build(creature())), "a.rig.json": []byte(newer)})
	path := filepath.Join(dir, "a.rig.json")
	_, err := must(Load(filepath.Join(dir, "a.glb"))).WriteNewRig(rig.New(), path)
	wantError(t, err, "a newer Sinew")
	equal(t, "the rig", string(must(os.ReadFile(path))), newer)
}

func withoutNames(m *Model) *Model {
	nodes := slices.Clone(m.Skeleton.Nodes)
	for i := range nodes {
		nodes[i].Name = ""
	}
	return &Model{Skeleton: must(anim.NewSkeleton(nodes)), Clips: m.Clips}
}

// sprungRoots lists the first bone of each chain that a rig drives, and fails if it drives a limb's.
func sprungRoots(t *testing.T, m *Model, body *anatomy.Body, r *rig.Rig) (roots []string) {
	t.Helper()
	var nodes []int
	for _, stack := range r.Stacks {
		for _, name := range stack.Bones {
			nodes = append(nodes, must(m.Skeleton.Find(name)))
		}
	}
	for _, node := range nodes {
		if !slices.Contains(nodes, m.Skeleton.Nodes[node].Parent) {
			roots = append(roots, m.Skeleton.Nodes[node].Name)
		}
		for _, limb := range body.Limbs() {
			if node == limb.Upper || node == limb.End || m.Skeleton.Below(node, limb.Upper) || m.Skeleton.Below(limb.Upper, node) {
				t.Errorf("%s is in a limb, and has a spring", m.Skeleton.Nodes[node].Name)
			}
		}
	}
	return roots
}

func TestAutoRigOnSampleModels(t *testing.T) {
	testenv.Slow(t)
	for file, want := range map[string]struct {
		legs, arms int
		roots      string
	}{
		"models/fox.glb":                    {4, 0, "b_Tail01_012"},
		"models/wolf.glb":                   {4, 0, "Ear1.L Ear1.R Tail1"},
		"models/horse.glb":                  {4, 0, "ear_1_r ear_1_l tail_1"},
		"models/dragon.glb":                 {4, 0, "tail_1"},
		"models/spider.glb":                 {8, 0, "tail_1"},
		"models/raptor-meshopt.glb":         {2, 2, "Tail1"},
		"models/chain-skeleton.glb":         {2, 2, "ball.001 hinge.A.001 hinge.B.001 hinge.C.001"},
		"models/mage.glb":                   {2, 2, "Mage_Hat Mage_Cape"},
		"models/lumberjack.glb":             {2, 2, ""},
		"models/robot.glb":                  {2, 2, ""},
		"models/sintel.glb":                 {2, 2, ""},
		"models/goblin-webp.glb":            {2, 2, ""},
		"models/cool-loops.vrm":             {2, 2, ""},
		"models/cesium-man/cesium-man.gltf": {2, 2, ""},
		"models/quad-many-weights.glb":      {0, 0, ""},
		"specs/dragon.glb":                  {4, 0, "tail_01"},
		"specs/knight.glb":                  {2, 2, ""},
		"models/godette.vrm": {2, 2, "FrontHair_Center_L FrontHair_Center_R FrontHair_R FrontHair_L Ribbon " +
			"HairBall_L HairBall_R HairBall_Center backpack_Armature"},
	} {
		t.Run(file, func(t *testing.T) {
			m := must(Load(testenv.Shared(t, file)))
			body, nameless := m.Body(), withoutNames(m)
			equal(t, "sprung chains", strings.Join(sprungRoots(t, m, body, autoRig(t, m, rig.New())), " "), want.roots)
			t.Log("without names:", sprungRoots(t, m, body, autoRig(t, nameless, rig.New())))
			for _, b := range []*anatomy.Body{body, nameless.Body()} {
				equal(t, "legs and arms", [2]int{len(b.Legs), len(b.Arms)}, [2]int{want.legs, want.arms})
				if math.Abs(b.Forward.Dot(body.Forward)-1) > 1e-9 {
					t.Errorf("without names it faces %v, and with them %v", b.Forward, body.Forward)
				}
			}
		})
	}
}
