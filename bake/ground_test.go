package bake_test

import (
	"reflect"
	"testing"

	"sinew/app/project"
	"sinew/assets"
	"sinew/bake"
	"sinew/bake/internal/baketest"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

func TestClipsAreBakedOnTheFlatAndTakesOnTheirGround(t *testing.T) {
	demo, err := project.Open(assets.DemoPath, "")
	if err != nil {
		t.Fatal(err)
	}
	flat := rigFrom(t, `{"version": 1, "stacks": [{"bones": ["foot.L", "foot.R"], "constraints": [{"type": "plant"}]}],
		"takes": [{"name": "Lap", "length": 1, "inputs": ["0 0 1"]}]}`)
	sloped := flat.Clone()
	sloped.Ground.Slope = 15
	for name, c := range map[string]struct {
		rig        func(*rig.Rig) *rig.Rig
		onGround   bool
		walk, take bool // whether each feels the slope
	}{
		"by default":      {(*rig.Rig).Clone, false, false, true},
		"on the ground":   {(*rig.Rig).Clone, true, true, true},
		"without the rig": {(*rig.Rig).WithoutConstraints, false, false, true},
	} {
		bakeOn := func(r *rig.Rig) export {
			return baked(t, demo.Model, c.rig(r), everyFrame, only("Walk", "Lap"), func(o *bake.Options) {
				o.OnGround = c.onGround
			})
		}
		want, got := bakeOn(flat), bakeOn(sloped)
		for i, feels := range []bool{c.walk, c.take} {
			if reflect.DeepEqual(want.file.Clips[i].Tracks, got.file.Clips[i].Tracks) == feels {
				t.Errorf("%s: whether %s feels the slope should be %t", name, got.file.Clips[i].Name, feels)
			}
		}
	}
}

func TestSpringsKeepTheirFloorsHeight(t *testing.T) {
	hanging := turning("Hang", baketest.Frames(1), func(time float64) float64 { return 2.5 + 0.3*time })
	model := saved(t, shape.Model(nil), hanging)
	bakeOn := func(ground string, onGround bool) []anim.Track {
		r := rigFrom(t, `{"version": 1, "ground": `+ground+`,
			"stacks": [{"bones": ["b0", "b1"], "constraints": [{"type": "spring", "collide_ground": true}]}]}`)
		return baked(t, model, r, everyFrame, func(o *bake.Options) { o.OnGround = onGround }).file.Clips[0].Tracks
	}
	want := bakeOn(`{"offset": [0, -0.5, 0]}`, true)
	if reflect.DeepEqual(want, bakeOn(`{}`, true)) {
		t.Fatal("the springs do not feel the floor")
	}
	if !reflect.DeepEqual(want, bakeOn(`{"offset": [0, -0.5, 0], "slope": 20}`, false)) {
		t.Error("the bake is not on a level floor at the plane's height")
	}
}
