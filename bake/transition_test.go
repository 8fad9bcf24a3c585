package bake_test

import (
	"strings"
	"testing"

	"sinew/bake"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/solver/testenv"
	"sinew/solver/tools/autorig"
)

func TestTheMagesOneShotsJoinItsIdle(t *testing.T) {
	testenv.Slow(t)
	model := sample(t, "mage.glb", "")
	r, _, _ := autorig.Build(model.Rig, autorig.Model{
		Skeleton: model.Model.Skeleton, Clips: model.Model.Clips, VRM: model.Model.VRM,
	},
		autorig.Body(model.Model.Skeleton, model.Model.VRM))
	out := baked(t, model.Model, r, func(o *bake.Options) { o.Profile = "godot" })
	clips := map[string]*anim.Clip{}
	for _, clip := range out.file.Clips {
		clips[clip.Name] = clip
		loops := strings.HasSuffix(clip.Name, "-loop")
		once := strings.Contains(clip.Name, "Attack") || strings.Contains(clip.Name, "Hit") ||
			strings.Contains(clip.Name, "Death")
		if once && loops != strings.Contains(clip.Name, "Spinning") || strings.Contains(clip.Name, "Idle") && !loops {
			t.Errorf("a clip is exported as %q", clip.Name)
		}
	}
	skeleton := out.file.Skeleton
	cape, err := skeleton.Find(r.Stacks[0].Bones[0])
	if err != nil {
		t.Fatal(err)
	}
	at := func(clip string, time float64) anim.Quat {
		pose := skeleton.RestPose()
		clips[clip].Sample(skeleton, time, pose, nil)
		return pose.Local[cape].Rotation
	}
	_, end := clips["Hit_A"].Span()
	idle := at("Idle-loop", 0)
	first, middle, last := at("Hit_A", 0).Angle(idle), at("Hit_A", end/4).Angle(idle), at("Hit_A", end).Angle(idle)
	if max(first, last) > 0.5*rig.Degree || middle < 2*rig.Degree {
		t.Errorf("the cape is %g, %g and %g radians from Idle's", first, middle, last)
	}
}
