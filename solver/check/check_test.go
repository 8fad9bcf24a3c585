package check_test

import (
	"context"
	"errors"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sinew/app/project"
	"sinew/assets"
	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/check"
	"sinew/solver/iktools"
	"sinew/solver/internal/armtest"
	"sinew/solver/internal/ropetest"
	"sinew/solver/rig"
)

func calmArm() armtest.Arm {
	return armtest.New(30).Move(armtest.Line(anim.Vec3{Y: 0.7}, anim.Vec3{X: 0.3, Y: 0.6}), armtest.Still(0, 0, -1))
}

func reachingArm(to float64) armtest.Arm {
	return armtest.New(30).Move(armtest.Line(anim.Vec3{Y: 0.7}, anim.Vec3{Y: to}), armtest.Still(0, 0, -1))
}

// changed returns the calm arm after a change to its nodes or clips.
func changed(change func(a armtest.Arm)) armtest.Arm {
	a := calmArm()
	change(a)
	return a
}

func turning(a armtest.Arm, name string, node int, angles func(time float64) anim.Vec3) {
	a.Clip(name, 1, 30, func(time float64, _ int, l *anim.Transform) { l.Rotation = rig.EulerQuat(angles(time)) }, node)
}

func on(bone string, constraints ...string) string {
	return `{"bones": ["` + bone + `"], "constraints": [` + strings.Join(constraints, ", ") + `]}`
}

func stacks(each ...string) string { return `"stacks": [` + strings.Join(each, ", ") + `]` }

const (
	track      = `{"type": "damped_track", "target": "goal"}`
	copyBase   = `{"type": "copy_rotation", "target": "base"}`
	copyPole   = `{"type": "copy_rotation", "target": "pole", "owner_space": "local", "target_space": "local", "influence": 0.5}`
	limit      = `{"type": "limit_rotation", "owner_space": "local", "use_limit_x": true, "min_x": -30, "max_x": 120}`
	curlAction = `"type": "action", "action": "curl", "target": "goal", "frame_end": 30`
)

type fault struct {
	name, code string
	arm        armtest.Arm
	fields     string
	// bone is the one blamed, says is part of the message, and fix starts the fix's title if there is one.
	bone, says, fix string
}

func faults() []fault {
	curling := changed(func(a armtest.Arm) {
		turning(a, "curl", armtest.Hand, func(time float64) anim.Vec3 { return anim.Vec3{X: 60 * time} })
	})
	passing := func(y float64) armtest.Arm {
		return armtest.New(0).Move(armtest.Line(anim.Vec3{X: -1, Y: y, Z: 0.02}, anim.Vec3{X: 1, Y: y, Z: 0.02}),
			armtest.Still(0, 0, -1))
	}
	backward := armtest.New(30)
	turning(backward, "move", armtest.Fore, func(float64) anim.Vec3 { return anim.Vec3{X: -15} })
	swaying := armtest.New(30)
	swaying.Yaw("sway", 1, func(time float64) float64 { return 20 * math.Sin(2*math.Pi*time) })
	spinning := armtest.New(30)
	turning(spinning, "move", armtest.Fore, func(time float64) anim.Vec3 { return anim.Vec3{X: 40 * time * time} })
	// It sways in Idle, and Hit and Death each swing it out of Idle's first pose.
	acting := armtest.New(30)
	acting.Yaw("Idle", 1, func(time float64) float64 { return 20 * math.Sin(2*math.Pi*time) })
	acting.Yaw("Hit", 0.4, func(time float64) float64 { return 60 * math.Sin(math.Pi*time/0.4) })
	turning(acting, "Death", armtest.Upper, func(time float64) anim.Vec3 { return anim.Vec3{X: 90 * time * time} })
	sprung := stacks(on("fore", `{"type": "spring", "frequency": 1.5}`))
	return []fault{
		{"start", "transition-pop", acting, `"clips": [{"clip": "Hit", "start": "rest"}], ` + sprung, "fore",
			`where "Idle" gives way`, "Take up"},
		{"end", "transition-pop", acting, `"clips": [{"clip": "Hit", "end": "free"}], ` + sprung,
			"fore", `gives way to "Idle"`, "Blend"},
		{"freeze", "transition-pop", acting, `"clips": [{"clip": "Death", "end": "free"}], ` + sprung, "fore",
			"mid-swing", "Blend"},
		{"pop", "knee-pop", reachingArm(1.015), stacks(on("fore", armtest.IK(armtest.WithPole))),
			"fore", "snaps straight",
			"Soften the reach"},
		{"too far", "out-of-reach", reachingArm(1.5), stacks(on("fore", armtest.IK(`"softness": 0.1`))), "fore",
			"further away", ""},
		{"limited", "out-of-reach", calmArm(),
			`"bones": {"fore": {"lock_ik_y": true, "lock_ik_z": true, "use_ik_limit_x": true, "ik_min_x": 0, "ik_max_x": 10}}, ` + stacks(on("fore", armtest.IK())), "fore", "limits", ""},
		{"pole angle", "pole-angle", calmArm(), stacks(on("fore", armtest.IK(`"pole_target": "pole"`))),
			"fore", "90° away",
			"Set the pole angle"},
		{"backward", "hinge-violation", backward, stacks(on("fore", armtest.IK())), "fore", "backward",
			`Limit "fore" to a hinge`},
		{"overridden", "hinge-violation", calmArm(),
			stacks(on("hand", `{"type": "hinge"}`, `{"type": "damped_track", "target": "pole", "influence": 0.3}`)),
			"hand", "Damped Track moves it", "Move Hinge below"},
		{"behind", "track-flip", passing(-1), stacks(on("upper", track)), "upper", "behind it", ""},
		{"overhead", "track-flip", passing(1), stacks(on("upper", `{"type": "track_to", "target": "goal"}`)),
			"upper", "above or below", ""},
		{"through", "track-flip", passing(0), stacks(on("upper", track)), "upper", "through the bone's head", ""},
		{"aim", "track-flip", passing(-1),
			stacks(on("upper", `{"type": "aim", "target": "goal", "min_yaw": -80, "max_yaw": 80}`)), "upper",
			"behind it", "Let go"},
		{"keys", "loop-seam", swaying,
			`"clips": [{"clip": "sway", "tracks": [{"node": "hand", "keys": [{"time": 0}, {"time": 1, "rotation": [20, 0, 0]}]}]}]`, "hand", "jumps 20°", ""},
		{"forced", "loop-seam", spinning, `"loop": "on"`, "fore", "the clip itself", "Spread the gap"},
		{"shear", "shear-lost", reachingArm(1), stacks(on("upper", `{"type": "stretch_to", "target": "goal"}`),
			on("fore", `{"type": "damped_track", "target": "pole"}`)), "fore", "sheared", "Stretch by translation"},
		{"sunk", "collider-penetration", calmArm(),
			`"colliders": [{"name": "ball", "center": [0, 1.4, 0.35], "radius": 0.15}], ` +
				stacks(on("fore", `{"type": "spring"}`,
					`{"type": "limit_rotation", "owner_space": "local", "use_limit_x": true, "min_x": 70, "max_x": 70}`)), "fore", `"ball"`, "Move Spring below"},

		{"own child", "cycle", calmArm(), stacks(on("upper", `{"type": "damped_track", "target": "hand"}`)),
			"upper", "upper → hand → upper", ""},
		{"carried target", "cycle", calmArm(),
			`"controls": [{"name": "grip", "parent": "hand"}], ` +
				stacks(on("fore", `{"type": "ik", "target": "grip", "chain_count": 2}`)), "fore",
			"grip", `Hang "grip" from "base"`},
		{"no target", "inert", calmArm(), stacks(on("fore", `{"type": "ik"}`)), "fore", "no target", ""},
		{"spring first", "erased", calmArm(), stacks(on("upper", `{"type": "spring"}`, track)), "upper",
			"Spring has no effect", "Move Spring below"},
		{"two copies", "erased", calmArm(), stacks(on("upper", copyBase), on("upper", copyBase)),
			"upper", "replaces all", ""},
		{"late", "child-of-order", calmArm(), stacks(on("upper", track, `{"type": "child_of", "target": "pole"}`)),
			"upper", "Damped Track", "Move Child Of to the top"},
		{"copy after", "ik-conflict", calmArm(), stacks(on("fore", armtest.IK(armtest.WithPole), copyPole)), "fore",
			"off its target", "Move Copy Rotation above"},
		{"limit after", "ik-conflict", calmArm(), stacks(on("fore", armtest.IK(armtest.WithPole), limit)),
			"fore", "off its target", "Turn Limit Rotation into IK limits"},
		{"limit before", "ik-conflict", calmArm(), stacks(on("fore", limit, armtest.IK(armtest.WithPole))),
			"fore", "past it",
			"Turn Limit Rotation into IK limits"},
		{"world", "rest-orientation", calmArm(), stacks(on("fore", copyBase)), "fore", "30°", ""},
		{"local", "rest-orientation", armtest.New(80), stacks(on("fore", copyPole)), "fore", "80° apart",
			"Read the target"},
		{"at the head", "rest-length", calmArm(), stacks(on("upper", `{"type": "stretch_to", "target": "base"}`)),
			"upper", "rest length of 0", "Reset the rest length"},
		{"mismatch", "rest-length", calmArm(),
			stacks(on("upper", `{"type": "stretch_to", "target": "goal", "rest_length": 0.1}`)), "upper", "7 times",
			"Reset the rest length"},
		{"no range", "action-range", curling, stacks(on("hand", `{`+curlAction+`}`)), "hand", "min and the max", ""},
		{"mixed in", "action-plays", curling, `"mixes": [{"name": "m", "layers": [{"clip": "curl"}]}], ` +
			stacks(on("hand", `{`+curlAction+`, "max": 1}`)), "hand", "twice", ""},
		{"its own driver", "action-plays", calmArm(),
			stacks(on("hand", `{"type": "action", "action": "move", "target": "goal", "frame_end": 30, "max": 1}`)),
			"hand", "twice", ""},
		{"flat", "zero-length-bone", changed(func(a armtest.Arm) {
			a.Nodes[armtest.Hand].Rest.Translation = anim.Vec3{}
		}), stacks(on("fore", track)), "fore", "Damped Track has to guess", ""},
	}
}

func TestEachFaultIsFoundExplainedAndMended(t *testing.T) {
	for _, c := range faults() {
		t.Run(c.code+"/"+c.name, func(t *testing.T) {
			bare, r := c.arm.Compile(t, stacks()), ropetest.Rig(t, c.fields)
			report, err := check.Check(t.Context(), bare, r, check.Options{})
			if err == nil {
				report, err = report.WithFixes(t.Context())
			}
			if err != nil {
				t.Fatal(err)
			}
			found := withCode(report, c.code)
			if len(found) != 1 || found[0].Bone != c.bone || !strings.Contains(found[0].Message, c.says) {
				t.Fatalf("found %+v", report.Findings)
			}
			t.Log(found[0].Message)
			fix := found[0].Fix
			if (fix != nil) != (c.fix != "") || fix != nil && !strings.HasPrefix(fix.Title, c.fix) ||
				!r.Equal(ropetest.Rig(t, c.fields)) {
				t.Fatalf("the fix is %+v, not %q; or the rig was changed", fix, c.fix)
			}
			if fix == nil {
				return
			}
			after, err := check.Check(t.Context(), bare, fix.Rig, check.Options{})
			if err != nil || slices.ContainsFunc(withCode(after, c.code), func(f check.Finding) bool {
				return f.Severity == found[0].Severity
			}) {
				t.Errorf("%v: the fix leaves %+v", err, after)
			}
		})
	}
}

func TestSoundRigsHaveNoFindings(t *testing.T) {
	curling := changed(func(a armtest.Arm) {
		turning(a, "curl", armtest.Hand, func(time float64) anim.Vec3 { return anim.Vec3{X: 60 * time} })
	})
	for _, fields := range []string{
		stacks(on("fore", armtest.IK(armtest.WithPole))),
		stacks(on("fore", armtest.IK(armtest.WithPole, `"softness": 0.4`))),
		stacks(on("upper", `{"type": "child_of", "target": "pole"}`, track, `{"type": "spring"}`)),
		stacks(on("upper", `{"type": "copy_location", "target": "pole"}`,
			track, `{"type": "copy_location", "target": "base"}`)),
		stacks(on("upper", `{"type": "spring"}`, `{"type": "damped_track", "target": "goal", "influence": 0.9}`)),
		stacks(on("fore", armtest.IK(armtest.WithPole)),
			on("hand", `{`+curlAction+`, "max": 1}`, `{"type": "hinge", "softness": 20}`)),
	} {
		if found := examine(t, curling.Compile(t, fields)).Findings; len(found) > 0 {
			t.Errorf("%s: found %+v", fields, found)
		}
	}
}

func TestAFasterTargetNeedsMoreSoftness(t *testing.T) {
	for speed, want := range map[float64]float64{0.5: 0.02, 2.4: 0.1} {
		a := armtest.New(30).Move(func(time float64) anim.Vec3 {
			return anim.Vec3{Y: min(max(1.001+speed*(time-0.5), 0.6), 1.01)}
		}, armtest.Still(0, 0, -1))
		fixed, _, err := examine(t, a.Rigged(t, armtest.IK())).ApplyFixes(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if got := fixed.Rig().Stacks[0].Constraints[0].(*rig.IK).Softness.Value; got != want {
			t.Errorf("at %g lengths a second the softness is %g, not %g", speed, got, want)
		}
	}
}

func TestARunOfFramesIsOneFinding(t *testing.T) {
	p := reachingArm(1.6).Rigged(t, armtest.IK())
	for fps, want := range map[float64][3]int{0: {11, 30, 30}, 60: {22, 60, 60}} {
		report, err := check.Check(t.Context(), p, p.Rig(), check.Options{FPS: fps, Clips: []string{"move", "#0"}})
		found := withCode(report, "out-of-reach")
		if err != nil || len(found) != 1 || [3]int{found[0].First, found[0].Frame, found[0].Last} != want ||
			found[0].Clip != "move" || found[0].Time != 1 {
			t.Errorf("%v: at %g fps, found %+v", err, fps, found)
		}
	}
}

func TestACycleDoesNotHideOtherFindingsOrGetMutedByAFix(t *testing.T) {
	r := ropetest.Rig(t,
		stacks(on("other", `{"type": "damped_track", "target": "other"}`),
			on("fore", armtest.IK(`"pole_target": "pole"`))))
	report, err := check.Check(t.Context(), calmArm().Compile(t, stacks()), r, check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	fixed, _, err := report.ApplyFixes(t.Context())
	if err != nil || len(report.Findings) != 2 || report.Findings[0].Code != "cycle" ||
		!fixed.Rig().Stacks[0].Constraints[0].Base().Enabled {
		t.Errorf("%v: found %+v", err, report.Findings)
	}
}

func TestCheckingReportsProgressAndCanBeCancelled(t *testing.T) {
	p := changed(func(a armtest.Arm) { a.Yaw("other", 1, func(float64) float64 { return 0 }) }).Rigged(t, armtest.IK())
	var progress []float64
	if _, err := check.Check(t.Context(), p, p.Rig(), check.Options{Progress: func(done float64) {
		progress = append(progress, done)
	}}); err != nil || !slices.Equal(progress, []float64{0.5, 1}) {
		t.Errorf("%v: progress was %v", err, progress)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := check.Check(ctx, p, p.Rig(), check.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// knownInKeys is what the sample models' own keys are found to have.
var knownInKeys = []string{"limb-flip Death", "pop Velociraptor_Attack", "foot-slide hmd-run_leftward_with_front"}

func mustBeQuiet(t *testing.T, p *solver.Program) {
	t.Helper()
	report := examine(t, p)
	report.Findings = slices.DeleteFunc(report.Findings, func(f check.Finding) bool {
		return slices.Contains(knownInKeys, f.Code+" "+f.Clip)
	})
	if report.Count(check.Error)+report.Count(check.Warning) > 0 || report.Count(check.Note) > 2 {
		t.Errorf("found %+v", report.Findings)
	}
}

func TestTheDemoIsQuiet(t *testing.T) {
	opened, err := project.Open(assets.DemoPath, "")
	if err != nil {
		t.Fatal(err)
	}
	mustBeQuiet(t, opened.Program)
}

func TestRealModelsAreQuiet(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(armtest.Shared(t, "models"), "*.glb"))
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			opened, err := project.Open(path, "")
			if err != nil {
				t.Fatal(err)
			}
			mustBeQuiet(t, opened.Program)
		})
	}
}

func withControls(tb testing.TB, sample armtest.Real) *solver.Program {
	_, p := sample.Open(tb)
	r, err := iktools.BuildControls(tb.Context(), p, iktools.Ref{Node: -1})
	if err == nil {
		p, err = p.Recompile(r)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

// An IK that reproduces the clips adds no fault of its own, however quick they are.
func TestRealLimbsWithBuiltControlsAreQuiet(t *testing.T) {
	for _, sample := range armtest.Reals() {
		t.Run(sample.Model, func(t *testing.T) { mustBeQuiet(t, withControls(t, sample)) })
	}
}

// The mage has 76 clips.
func BenchmarkCheckMage(b *testing.B) {
	p := withControls(b, armtest.Reals()[4])
	for b.Loop() {
		if _, err := check.Check(b.Context(), p, p.Rig(), check.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
