package bake_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"sinew/assets"
	"sinew/assets/neutral"
	"sinew/bake"
	"sinew/bake/internal/baketest"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/solver/testenv"
	"sinew/solver/tools/autorig"
)

// profileNames comes from the rig's declaration, so that a new profile is tested too.
func profileNames() []string {
	fields := rig.Fields(&rig.Export{})
	return fields[slices.IndexFunc(fields, func(f rig.Field) bool { return f.Name == "profile" })].Choices
}

// bakeEveryWay bakes a model with each profile to each format. Unless all clips are wanted, each profile takes another.
func bakeEveryWay(t *testing.T, model *neutral.Model, r *rig.Rig, allClips bool) {
	profiles := profileNames()
	for i, profile := range profiles {
		options := bake.OptionsFor(r)
		options.Profile, options.Cache = profile, &bake.Cache{}
		clips := len(model.Clips)
		if !allClips && clips > 1 {
			options.Clips, clips = []string{"#" + strconv.Itoa(i*clips/len(profiles))}, 1
		}
		for format, name := range []string{bake.GLB: "GLB", bake.FBX: "FBX"} {
			options.Format = bake.Format(format)
			result, err := bake.Bake(t.Context(), model, r, options)
			switch {
			case err != nil:
				t.Errorf("%s, %s: %v", profile, name, err)
			case len(result.Files) != 1 || len(result.Clips) != clips:
				t.Errorf("%s, %s: there are %d files and %d clips", profile, name, len(result.Files), len(result.Clips))
			}
		}
	}
}

// Keys far apart in angle are where glTFast's nlerp leaves slerp, and no FBX importer plays them that way.
func TestEveryProfileWritesAFastSwingInEveryFormat(t *testing.T) {
	swing := func(time float64) float64 { return 20 * time * (0.6 - time) }
	track := baketest.Turn(0, []float32{0, 0.2, 0.5}, anim.Vec3{X: 1, Z: 1}, swing)
	bakeEveryWay(t, saved(t, shape.Model(nil), &anim.Clip{Name: "Kick", Tracks: []anim.Track{track}}), nil, true)
}

// The automatic rig leaves most tracks as the source has them, so one bake tries both kinds.
// All clips take minutes, and are baked only if SINEW_ALL_CLIPS is set.
func TestEveryProfileWritesEverySampleInEveryFormat(t *testing.T) {
	testenv.Slow(t)
	others := testenv.SharedGlob(t, "cases/kick.glb", "models/*.fbx", "characters/*.fbx", "clips/*.fbx",
		"clips/mocapbank.bvh", "clips/idle-loop.vrma")
	for _, path := range append(testenv.SharedModels(t), others...) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			model, err := assets.Load(path)
			if err != nil {
				t.Fatal(err)
			}
			r, _, err := autorig.Build(rig.New(), autorig.Model{
				Skeleton: model.Skeleton, Clips: model.Clips, VRM: model.VRM,
			},
				autorig.Body(model.Skeleton, model.VRM))
			if err != nil {
				t.Fatal(err)
			}
			bakeEveryWay(t, model, r, os.Getenv("SINEW_ALL_CLIPS") != "")
		})
	}
}

func TestAFailedVerificationGivesAdviceThatWorks(t *testing.T) {
	model, r := creature(t), rigFrom(t, tailRig)
	for name, edit := range map[string]func(o *bake.Options){
		"FBX":      func(o *bake.Options) { o.Format = bake.FBX },
		"additive": additive,
	} {
		options := bake.OptionsFor(r)
		options.Profile, options.Clips, options.Tolerance = "unity", []string{"Stop", "Short"}, 1e-10
		edit(&options)
		_, err := bake.Bake(t.Context(), model, r, options)
		if err == nil {
			t.Fatalf("%s: a tolerance finer than float32 was met", name)
		}
		advice := regexp.MustCompile(`--tolerance (\S+)`).FindStringSubmatch(err.Error())
		if advice == nil {
			t.Fatalf("%s: no tolerance is advised: %v", name, err)
		}
		options.Tolerance, err = strconv.ParseFloat(advice[1], 64)
		if err != nil || options.Tolerance <= 0 || options.Tolerance > 1e-4 {
			t.Errorf("%s: the advice is %q", name, advice[0])
		}
		if _, err := bake.Bake(t.Context(), model, r, options); err != nil {
			t.Errorf("%s: following the advice gave %v", name, err)
		}
	}
}
