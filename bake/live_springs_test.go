package bake_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sinew/app/project"
	"sinew/assets"
	"sinew/bake"
	"sinew/bake/internal/baketest"
	"sinew/bake/livesprings"
	"sinew/bake/testdata/judges"
	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
	"sinew/solver/rig"
	"sinew/solver/testenv"
	"sinew/solver/tools/autorig"
)

func live(o *bake.Options)     { o.LiveSprings = true }
func gameRate(o *bake.Options) { o.FPS = 60 }

// tailWith is a rig with one constraint on the tail, and any more members.
func tailWith(t *testing.T, constraint, more string) *rig.Rig {
	return rigFrom(t, `{"version": 1, "stacks": [{"name": "tail", "bones": ["b0", "b1", "b2", "b3"], "constraints": [`+
		constraint+`]}]`+more+`}`)
}

// striding is a loop in which the root sways and travels, and the tail has no keys.
func striding() *anim.Clip {
	times := baketest.Frames(2)
	return &anim.Clip{Name: "Walk", Tracks: []anim.Track{
		baketest.Turn(0, times, anim.Vec3{X: 1, Z: 1}, baketest.Wave(0.3, 1, 0)),
		baketest.Move(0, anim.Translation, times, func(time float64) anim.Vec3 { return anim.Vec3{Z: 2 * time} }),
	}}
}

// withExtension saves a model with an extension's JSON at its top, and loads that.
func withExtension(t *testing.T, model *assets.Model, name, body string) *assets.Model {
	t.Helper()
	data, err := os.ReadFile(model.Path)
	if err != nil {
		t.Fatal(err)
	}
	const header = 20
	end := header + binary.LittleEndian.Uint32(data[12:])
	text := `{"extensionsUsed": ["` + name + `"], "extensions": {"` + name + `": ` + body + `}, ` + string(data[header+1:end])
	data = slices.Concat(data[:header], []byte(text+strings.Repeat(" ", -len(text)&3)), data[end:])
	binary.LittleEndian.PutUint32(data[8:], uint32(len(data)))
	binary.LittleEndian.PutUint32(data[12:], uint32(len(text)+-len(text)&3))
	model, err = assets.Decode(data, model.Path)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

// judged exports live springs, has the file validated and played in three-vrm, and returns the gap of each chain
// there. The export's own report must agree.
func judged(t *testing.T, model *assets.Model, r *rig.Rig, edits ...func(*bake.Options)) (export, []judges.SpringGap) {
	t.Helper()
	edits = append(edits, gameRate)
	whole, e := baked(t, model, r, edits...), baked(t, model, r, append(edits, live)...)
	report := filepath.Join(t.TempDir(), "report.json")
	data, err := json.Marshal(e.Report)
	if err == nil {
		err = os.WriteFile(report, data, 0o600)
	}
	if err != nil || e.Report.LiveSprings == nil {
		t.Fatalf("no live springs were reported: %v, %q", err, e.Report.Warnings)
	}
	if faults := judges.Validate(t, e.path)[0]; len(faults) > 0 {
		t.Errorf("the validator finds %q", faults)
	}
	gaps := judges.SpringGaps(t, whole.path, e.path, report)
	for i, chain := range e.Report.LiveSprings.Chains {
		if math.Abs(chain.Gap.RMS-gaps[i].RMS) > 0.01 {
			t.Errorf("%s: the report has the gap %+v, and three-vrm %+v", chain.Joints[0].Bone, chain.Gap, gaps[i])
		}
	}
	return e, gaps
}

// tipGap returns the farthest apart that two clips put the last bone of the tail.
func tipGap(model *assets.Model, a, b *anim.Clip) (widest float64) {
	tip, _ := model.Skeleton.Lookup("b3")
	at := func(clip *anim.Clip, time float32) anim.Vec3 {
		world := make([]anim.Affine, len(model.Skeleton.Nodes))
		model.Skeleton.ToWorld(world, baketest.Playing(model, clip)(float64(time)).Local)
		return world[tip].Point(anim.Vec3{Y: 1})
	}
	for _, time := range baketest.Frames(1) {
		widest = max(widest, at(a, time).Dist(at(b, time)))
	}
	return widest
}

func TestLiveSpringsPlayInThreeVRMAsTheyAreReported(t *testing.T) {
	const (
		ball  = `, "colliders": [{"shape": "sphere", "bone": "a2", "center": [0, 0.5, 0], "radius": 0.8}]`
		fence = `, "colliders": [{"shape": "plane", "center": [1.5, 0, 0], "normal": [-1, 0, 0]},
			{"shape": "capsule", "bone": "a1", "end": [0, 2, 0], "radius": 0.7}]`
		unfaded = `, "clips": [{"clip": "Stop", "start": "rest", "end": "free"}]`
		own     = `{"type": "vrm_spring", "stiffness": 6, "drag_force": 0.3, "hit_radius": 0.1}`
	)
	hanging := shape.Model(func(nodes []anim.Node) {
		nodes[tailRoot].Rest.Translation.Y, nodes[tailRoot].Rest.Rotation = 3.5, anim.AxisAngle(zAxis, math.Pi)
	})
	scaled := shape.Model(func(nodes []anim.Node) { nodes[0].Rest.Scale = anim.Vec3{X: 3, Y: 3, Z: 3} })
	for name, c := range map[string]struct {
		model *assets.Model
		rig   *rig.Rig
		most  float64
	}{
		"a keyed spring":         {creature(t), tailWith(t, `{"type": "spring"}`, ""), 0.05},
		"cloth":                  {saved(t, hanging, striding()), tailWith(t, `{"type": "cloth"}`, ""), livesprings.CloseGap},
		"the runtime's own":      {creature(t), tailWith(t, own, fence+unfaded), 0.01},
		"scaled, and travelling": {saved(t, scaled, striding()), tailWith(t, own, ball), 0.01},
	} {
		t.Run(name, func(t *testing.T) {
			if _, gaps := judged(t, c.model, c.rig); len(gaps) != 1 || gaps[0].RMS > c.most {
				t.Errorf("the gaps are %+v, and there should be one of under %g", gaps, c.most)
			}
		})
	}
}

func TestLiveBonesKeepTheirOwnKeysAndNoMore(t *testing.T) {
	model, r := creature(t), tailWith(t, `{"type": "spring"}`, "")
	e, plain := baked(t, model, r, live), baked(t, model, r.WithoutConstraints())
	if e.file.Baked != nil || len(e.file.VRM.Springs) != 1 || len(e.file.VRM.Springs[0].Joints) != 4 {
		t.Fatalf("the file is baked on %v, and has the springs %+v", e.file.Baked, e.file.VRM.Springs)
	}
	above, _ := e.file.Skeleton.Lookup("b0_keys")
	for i, clip := range e.file.Clips {
		if track(clip, tailRoot, anim.Rotation) != nil {
			t.Errorf("%s keys a joint, which the runtime would override", clip.Name)
		}
		if own := track(plain.file.Clips[i], tailRoot, anim.Rotation); own != nil {
			moved := *track(clip, above, anim.Rotation)
			moved.Node = tailRoot
			if !clipedit.Equal(own, &moved) {
				t.Errorf("%s has other keys above the tail than the source has on it", clip.Name)
			}
		}
	}
	if again := baked(t, model, r, live); !bytes.Equal(again.Files[0].Data, e.Files[0].Data) {
		t.Error("a second export differs")
	}
}

func TestTheFitFollowsTheSpringAndThePreviewShowsBoth(t *testing.T) {
	model := saved(t, shape.Model(nil), striding())
	for _, spring := range []string{`"frequency": 2`, `"frequency": 5, "damping": 0.3`} {
		r := tailWith(t, `{"type": "spring", `+spring+`}`, "")
		clip, whole := baked(t, model, r, live, gameRate).Clips[0], baked(t, model, r, gameRate).Clips[0]
		if gap := tipGap(model, clip.Sprung, whole.Exact); gap > 1e-3 {
			t.Errorf("%s: Sinew's motion in the preview is %g from a bake", spring, gap)
		}
		fitted, rigid := tipGap(model, clip.Live, clip.Sprung), tipGap(model, clip.Reduced, clip.Sprung)
		if fitted > rigid/2 {
			t.Errorf("%s: the runtime is %g from Sinew, and a rigid tail %g", spring, fitted, rigid)
		}
	}
}

func TestAFilesOwnSpringsAreReadAndWrittenAsThreeVRMPlaysThem(t *testing.T) {
	const joint = `"stiffness": 5, "dragForce": 0.25, "gravityPower": 0.5}`
	for name, body := range map[string]string{
		"VRMC_springBone": `{"specVersion": "1.0", "springs": [{"name": "mine", "extras": {"kept": true}, "joints": [
			{"node": 5, ` + joint + `, {"node": 6, ` + joint + `, {"node": 7, ` + joint + `, {"node": 8}]}]}`,
		"VRM": `{"secondaryAnimation": {"colliderGroups": [], "boneGroups": [{"kept": true, "bones": [5], "center": -1,
			"stiffiness": 5, "dragForce": 0.25, "gravityPower": 0.5, "gravityDir": {"x": 0, "y": -1, "z": 0}}]}}`,
	} {
		model := withExtension(t, saved(t, shape.Model(nil), striding()), name, body)
		r, err := autorig.FromVRM(model.Skeleton, model.VRM)
		if err != nil {
			t.Fatal(err)
		}
		e, gaps := judged(t, model, r)
		if gaps[0].Worst > 0.02 || len(e.file.VRM.Springs) != 1 || !bytes.Contains(e.Files[0].Data, []byte(`"kept"`)) {
			t.Errorf("%s: the gap is %+v, with the springs %+v", name, gaps, e.file.VRM.Springs)
		}
	}
}

func TestVRM0GetsSpringsInItsOwnForm(t *testing.T) {
	model := withExtension(t, saved(t, shape.Model(nil), striding()), "VRM", `{"secondaryAnimation": {}}`)
	e, gaps := judged(t, model, tailWith(t, `{"type": "spring"}`,
		`, "colliders": [{"shape": "capsule", "bone": "a1", "center": [0, 0, 0.2], "end": [0, 2, 0.2], "radius": 0.6}]`))
	avatar := e.file.VRM
	if bytes.Contains(e.Files[0].Data, []byte("VRMC_springBone")) || len(avatar.Springs) != 1 || gaps[0].RMS > 0.15 {
		t.Fatalf("the springs are %+v, with the gaps %+v", avatar.Springs, gaps)
	}
	if len(avatar.Colliders) < 3 || !near(avatar.Colliders[0].Offset.Z, 0.2) {
		t.Errorf("the capsule became %+v", avatar.Colliders)
	}
}

func TestLiveSpringsFeelTheTravelWhereverRootMotionPutsIt(t *testing.T) {
	model, r := saved(t, shape.Model(nil), striding()), tailWith(t, `{"type": "spring"}`, "")
	want := baked(t, model, r, live).Report.LiveSprings.Chains[0]
	for _, mode := range []string{"remove", "root"} {
		e := baked(t, model, r, live, func(o *bake.Options) { o.RootMotion = mode })
		got := e.Report.LiveSprings.Chains[0]
		if e.Report.Clips[0].RootMotion == nil || math.Abs(got.Gap.RMS-want.Gap.RMS) > 0.003 {
			t.Errorf("%s: the gap is %+v, and %+v with the travel kept", mode, got.Gap, want.Gap)
		}
	}
	judged(t, model, r, func(o *bake.Options) { o.RootMotion = "root" })
}

func TestWhatCannotBeLiveStaysBaked(t *testing.T) {
	const springs = `{"name": "limb", "bones": ["a1", "a2"], "constraints": [{"type": "spring"}]},
		{"name": "tail", "bones": ["b2", "b3"], "constraints": [{"type": "spring"}]}`
	stacks := func(more, export string) *rig.Rig {
		return rigFrom(t, `{"version": 1, "stacks": [`+springs+more+`], "export": {"live_springs": true`+export+`}}`)
	}
	follower := `, {"bones": ["b0"], "constraints": [{"type": "copy_rotation", "target": "a3"}]}`
	legacy := withExtension(t, creature(t), "VRM", `{}`)
	for why, e := range map[string]export{
		`"limb" stays baked: "b0" follows it`:  baked(t, creature(t), stacks(follower, "")),
		`"limb" stays baked: a VRM 0.x spring`: baked(t, legacy, stacks("", "")),
		`"a0" has no spring`:                   baked(t, creature(t), stacks("", `, "keep_baked": ["a2", "a0"]`)),
	} {
		if !slices.ContainsFunc(e.Report.Warnings, func(w string) bool { return strings.HasPrefix(w, why) }) {
			t.Errorf("the warnings are %q, without %s", e.Report.Warnings, why)
		}
		chains := e.Report.LiveSprings.Chains
		if len(chains) != 1 || chains[0].Stack != "tail" || !slices.Contains(e.file.Baked.Driven, 2) {
			t.Errorf("%s: %+v are live, and %v baked", why, chains, e.file.Baked.Driven)
		}
	}
}

func TestGodotsTermsHaveTheSameNumbers(t *testing.T) {
	r := tailWith(t, `{"type": "vrm_spring", "stiffness": 6, "drag_force": 0.3, "gravity_power": 0.5, "hit_radius": 0.1}`,
		`, "colliders": [{"shape": "capsule", "bone": "a1", "center": [0, 1, 0], "end": [0, 1, 2], "radius": 0.25}]`)
	godot := baked(t, creature(t), r, live).Report.LiveSprings.Godot
	setting, capsule := godot.Settings[0], godot.Collisions[0]
	want := livesprings.GodotJoint{
		BoneName: "b3", Stiffness: 6, Drag: 0.3, Gravity: 0.5, GravityDirection: [3]float64{0, -1, 0}, Radius: 0.1,
	}
	if setting.RootBoneName != "b0" || setting.EndBoneDirection != "+Y" || setting.Joints[3] != want {
		t.Errorf("the setting is %+v", setting)
	}
	if capsule.BoneName != "a1" || !near(capsule.Height, 2.5) || !near(capsule.PositionOffset[2], 1) ||
		!near(capsule.RotationOffset[0], math.Sqrt(0.5)) {
		t.Errorf("the capsule is %+v", capsule)
	}
}

func TestLiveSpringsOnSampleCharacters(t *testing.T) {
	testenv.Slow(t)
	for name, clips := range map[string][]string{"wolf.glb": nil, "godette.vrm": {"ozz-run.fbx"}} {
		options := project.Options{}
		for _, clip := range clips {
			options.MoreClips = append(options.MoreClips, testenv.Shared(t, "clips", clip))
		}
		opened, err := options.Open(testenv.Shared(t, "models", name), "")
		if err != nil {
			t.Fatal(err)
		}
		made, err := project.Auto(opened.Model, opened.Rig, project.AutoOptions{})
		if err != nil {
			t.Fatal(err)
		}
		_, gaps := judged(t, made.Model, made.Rig)
		for _, gap := range gaps {
			if gap.RMS > livesprings.CloseGap {
				t.Errorf("%s: a chain has the gap %+v", name, gap)
			}
		}
	}
}
