package bake_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sinew/assets"
	"sinew/assets/neutral"
	"sinew/bake"
	"sinew/bake/internal/baketest"
	"sinew/bake/testdata/judges"
	"sinew/solver/anim"
	"sinew/solver/testenv"
)

func gameSkeleton(o *bake.Options) { o.GameSkeleton = true }

// The nodes that [controlRig] adds to the creature's.
const (
	armatureNode = iota + 10
	torsoNode
	doubleNode
	socketNode
	holderNode
	targetNode
	hatNode
)

// controlRig is the creature as a control rig has it. The tail hangs from a bare double of a1, in a second tree of
// joints, and so do a socket, a bone with a hat and a target. In "Stretch" a1 is scaled unevenly, and its double not.
func controlRig(t testing.TB) *assets.Model {
	t.Helper()
	joint := func(name string, parent int, at anim.Vec3) anim.Node {
		node := anim.Node{Name: name, Parent: parent, Rest: anim.IdentityTransform(), Joint: true}
		node.Rest.Translation = at
		return node
	}
	armature, hat := joint("Rig", -1, anim.Vec3{}), joint("hat", holderNode, anim.Vec3{Y: 0.5})
	armature.Joint, hat.Joint, hat.Mesh = false, false, true
	model := shape.Model(func(nodes []anim.Node) {
		nodes[0].Parent, nodes[shape.MeshNode()].Parent = armatureNode, armatureNode
		nodes[tailRoot].Parent, nodes[tailRoot].Rest.Translation = doubleNode, anim.Vec3{X: 1, Y: -1}
	},
		armature, joint("torso", armatureNode, anim.Vec3{}), joint("double", torsoNode, anim.Vec3{Y: 1}),
		joint("sword_socket", doubleNode, anim.Vec3{Z: 1}), joint("holder", doubleNode, anim.Vec3{X: -1}),
		joint("target", doubleNode, anim.Vec3{Z: -1}), hat)
	skin := &model.Skins[0]
	for node := torsoNode; node < hatNode; node++ {
		bind, _ := model.Skeleton.RestWorld()[node].Inverse()
		skin.Joints, skin.InverseBind = append(skin.Joints, node), append(skin.InverseBind, bind)
	}
	model.Parts = append(model.Parts, neutral.Part{Node: hatNode, Skin: -1, Material: -1, Geometry: &neutral.Geometry{
		Indices: []uint32{0, 1, 2}, Positions: []float32{0, 0, 0, 1, 0, 0, 0, 1, 1},
	}})
	frames := baketest.Frames(1)
	bend := func(name string, more ...anim.Track) *anim.Clip {
		for _, node := range []int{2, 3, doubleNode} {
			more = append(more, baketest.Turn(node, frames, zAxis, baketest.Wave(0.6, 1, 0)))
		}
		swing := baketest.Turn(tailRoot, frames, anim.Vec3{X: 1, Z: 1}, baketest.Wave(0.8, 1, 1))
		return &anim.Clip{Name: name, Tracks: append(more, swing)}
	}
	travel := func(node int) anim.Track {
		return baketest.Move(node, anim.Translation, frames, func(time float64) anim.Vec3 {
			return anim.Vec3{Z: 4 * time}
		})
	}
	stretch := baketest.Move(2, anim.Scale, frames, func(time float64) anim.Vec3 {
		length := 1 + 0.5*math.Sin(math.Pi*time)
		return anim.Vec3{X: 1 / length, Y: length, Z: 1 / length}
	})
	spin := baketest.Turn(torsoNode, frames, anim.Vec3{Y: 1}, func(time float64) float64 { return 4 * math.Pi * time })
	return saved(t, model, bend("Bend"), bend("Stretch", stretch), bend("Walk", travel(1), travel(torsoNode)),
		bend("Spin", spin))
}

// lineage gives each joint's parent.
func lineage(s *anim.Skeleton) map[string]string {
	parents := map[string]string{}
	for _, node := range s.Nodes {
		if node.Joint {
			parents[node.Name] = ""
			if node.Parent >= 0 {
				parents[node.Name] = s.Nodes[node.Parent].Name
			}
		}
	}
	return parents
}

// meshesAt returns the vertices of each node's mesh, in the world.
func meshesAt(model *assets.Model, clip *anim.Clip, time float64) (meshes [][]anim.Vec3) {
	pose, world := baketest.Playing(model, clip)(time), make([]anim.Affine, len(model.Skeleton.Nodes))
	model.Skeleton.ToWorld(world, pose.Local)
	for i, part := range model.Parts {
		if i == 0 || part.Node != model.Parts[i-1].Node {
			meshes = append(meshes, nil)
		}
		last := &meshes[len(meshes)-1]
		*last = model.Deform(*last, &model.Parts[i], world, pose.Weights)
	}
	return meshes
}

// checkSkin compares the written file with the source, the slow way, on frames and between them.
func checkSkin(t *testing.T, source *assets.Model, e export) {
	t.Helper()
	for i, clip := range source.Clips {
		start, end := clip.Span()
		for time := start; time <= end; time += 0.37 / baketest.Rate {
			gap := judges.MeshGap(meshesAt(source, clip, time), meshesAt(e.file, e.file.Clips[i], time-start))
			if !(gap <= e.Report.Tolerance) {
				t.Fatalf("%s at %.3f s: the skin is %.3g off, and the tolerance is %.3g",
					clip.Name, time, gap, e.Report.Tolerance)
			}
		}
	}
}

func TestAGameSkeletonHasOneRootAndTheSameSkin(t *testing.T) {
	model := controlRig(t)
	want := map[string]string{
		"root": "Rig", "a0": "root", "a1": "a0", "a1_stretch": "a1", "a2": "a1_stretch", "a3": "a2",
		"b0": "a1", "b1": "b0", "b2": "b1", "b3": "b2", "sword_socket": "a1", "holder": "a1",
	}
	e := baked(t, model, nil, gameSkeleton)
	if diff := cmp.Diff(want, lineage(e.file.Skeleton)); diff != "" {
		t.Error(diff)
	}
	checkSkin(t, model, e)
	report := &bake.GameSkeleton{
		Root: "root", Bones: 12, SourceBones: 14,
		Sockets: []string{"sword_socket"}, StretchBones: []string{"a1_stretch"},
	}
	if diff := cmp.Diff(report, e.Report.GameSkeleton); diff != "" {
		t.Error(diff)
	}
	loss := e.Report.Losses[0]
	if !slices.Equal(loss.Bones, []string{"torso", "double", "target"}) || loss.Worst.Distance == 0 ||
		loss.Worst.Distance > e.Report.Tolerance/2 || loss.Clip != "Spin" {
		t.Errorf("the loss is %+v", loss)
	}
	alone := baked(t, model, nil, gameSkeleton, only("Bend"), func(o *bake.Options) { o.NoMesh = true })
	if diff := cmp.Diff(want, lineage(alone.file.Skeleton)); diff != "" {
		t.Errorf("a clip that does not stretch has another skeleton:\n%s", diff)
	}
}

func TestABoneThatNeverStretchesIsNotSplit(t *testing.T) {
	model := controlRig(t)
	model = saved(t, model, model.Clips[0])
	e := baked(t, model, nil, gameSkeleton)
	if got := lineage(e.file.Skeleton); len(got) != 11 || got["a2"] != "a1" {
		t.Errorf("the skeleton is %v", got)
	}
	checkSkin(t, model, e)
}

func TestShearFromRemovedBonesIsKept(t *testing.T) {
	model := controlRig(t)
	stretch := *track(model.Clips[1], 2, anim.Scale)
	stretch.Node = torsoNode
	model = saved(t, model, &anim.Clip{Name: "Squash", Tracks: append(model.Clips[0].Tracks, stretch)})
	checkSkin(t, model, baked(t, model, nil, gameSkeleton))
}

func TestAGameSkeletonKeepsHoldsAndHiddenBones(t *testing.T) {
	model := controlRig(t)
	snap := baketest.Turn(torsoNode, []float32{0, 0.5, 1}, zAxis, func(time float64) float64 { return time })
	hide := baketest.Move(2, anim.Scale, []float32{0, 0.4, 0.8}, func(time float64) anim.Vec3 {
		return anim.Vec3{X: 1, Y: 1, Z: 1}.Scale(math.Round(math.Abs(time-0.4) / 0.4))
	})
	snap.Interpolation, hide.Interpolation = anim.Step, anim.Step
	model = saved(t, model, &anim.Clip{Name: "Snap", Tracks: []anim.Track{snap, hide}})
	checkSkin(t, model, baked(t, model, nil, gameSkeleton))
}

func TestListedSocketsOutliveEveryStep(t *testing.T) {
	model, r := controlRig(t), rigFrom(t, `{"version": 1, "export": {"sockets": ["target"], "strip_bones": true}}`)
	for _, game := range []bool{false, true} {
		got := lineage(baked(t, model, r, func(o *bake.Options) { o.GameSkeleton = game }).file.Skeleton)
		if got["target"] == "" || (got["sword_socket"] != "") != game {
			t.Errorf("with game_skeleton %t, the joints are %v", game, got)
		}
	}
	options := bake.OptionsFor(nil)
	options.Sockets = []string{"targte"}
	if _, err := bake.Bake(t.Context(), model, nil, options); err == nil || !strings.Contains(err.Error(), `"target"`) {
		t.Errorf("a misspelt socket gives %v", err)
	}
}

func TestAGameSkeletonsRootTakesTheRootMotion(t *testing.T) {
	model := controlRig(t)
	plain := baked(t, model, nil, gameSkeleton)
	e := baked(t, model, nil, gameSkeleton, func(o *bake.Options) { o.RootMotion = "root" })
	if diff := cmp.Diff(lineage(plain.file.Skeleton), lineage(e.file.Skeleton)); diff != "" {
		t.Error(diff)
	}
	root, _ := e.file.Skeleton.Lookup("root")
	if path := track(e.file.Clips[2], root, anim.Translation); path == nil || math.Abs(path.Vec3At(1).Z-4) > 0.01 {
		t.Errorf("the root's path is %v", path)
	}
	checkSkin(t, model, e)
}

func TestAGameSkeletonGetsARootThatItLacks(t *testing.T) {
	skinned := baketest.Shape{Limbs: 2, Bones: 4, Rings: 4} // with more rings, the top bone has skin
	model := saved(t, skinned.Model(func(nodes []anim.Node) { nodes[0].Name = "pelvis" }), clips()[0])
	e := baked(t, model, nil, gameSkeleton)
	if got := lineage(e.file.Skeleton); got["pelvis"] != "root" || e.Report.GameSkeleton.Root != "root" {
		t.Errorf("the skeleton is %v", got)
	}
	checkSkin(t, model, e)
}

func TestAToleranceTooFineForAGameSkeletonIsToldOf(t *testing.T) {
	e := baked(t, controlRig(t), nil, gameSkeleton, func(o *bake.Options) { o.Tolerance = 1e-4 })
	if !slices.ContainsFunc(e.Report.Warnings, func(w string) bool { return strings.Contains(w, "on top of it") }) {
		t.Errorf("the warnings are %q", e.Report.Warnings)
	}
}

func TestGameSkeletonsOfSamples(t *testing.T) {
	testenv.Slow(t)
	for name, want := range map[string]map[string]string{
		"models/lumberjack.glb": {
			"DEF-spine_02": "root_01", "DEF-pelvis.L_022": "DEF-spine_02", "DEF-thigh.L_023": "DEF-pelvis.L_022",
			"DEF-upper_arm.R_037": "DEF-chest.R_036", "DEF-neck_050": "DEF-spine.003_05",
		},
		"models/robot.glb":       {"Foot.L": "LowerLeg.L", "UpperLeg.L": "Body", "Body": "Bone"},
		"models/godette.vrm":     {"chest_Armature": "tummy_Armature"},
		"cases/turn-no-root.glb": {"hips": "root", "weapon_socket": "hand.R"},
	} {
		t.Run(name, func(t *testing.T) {
			model, err := assets.Load(testenv.Shared(t, name))
			if err != nil {
				t.Fatal(err)
			}
			e := baked(t, model, nil, gameSkeleton, func(o *bake.Options) { o.CloseLoops = false })
			got := lineage(e.file.Skeleton)
			for bone, parent := range want {
				if got[bone] != parent {
					t.Errorf("%q hangs from %q, and should from %q", bone, got[bone], parent)
				}
			}
			if found := finding(e.Report.Findings, "several-roots"); found.Code != "" {
				t.Error(found.Message)
			}
			model.Clips = model.Clips[:min(len(model.Clips), 2)]
			checkSkin(t, model, e)
		})
	}
}
