package cleanup_test

import (
	"math"
	"testing"

	"sinew/assets"
	"sinew/solver/anatomy"
	"sinew/solver/anim"
	"sinew/solver/cleanup"
	"sinew/solver/testenv"
)

const degree = math.Pi / 180

func open(tb testing.TB, path string) (cleanup.Character, []*anim.Clip) {
	tb.Helper()
	model, err := assets.Load(path)
	if err != nil {
		tb.Fatal(err)
	}
	return cleanup.Character{Skeleton: model.Skeleton, Body: anatomy.Find(model.Skeleton)}, model.Clips
}

func play(c cleanup.Character, clip *anim.Clip) *anim.Playback {
	return anim.NewPlayback(c.Skeleton, clip, anim.GuessLoop)
}

func find(c cleanup.Character, clip *anim.Clip) []cleanup.Fault { return c.Find(clip, play(c, clip)) }

func TestEveryBakedFaultIsFoundAndMended(t *testing.T) {
	c, clips := open(t, testenv.Shared(t, "cases", "baked-faults.glb"))
	clean := clips[0]
	if faults := find(c, clean); len(faults) > 0 {
		t.Errorf("Clean has %+v", faults)
	}
	for i, want := range []struct {
		cause   cleanup.Cause
		degrees float64
	}{
		{cleanup.Swivel, 15}, {cleanup.Winding, 15}, {cleanup.Spike, 5}, {cleanup.Skate, 5},
		{cleanup.PoseSeam, 2}, {cleanup.PoseSeam, 2},
	} {
		clip := clips[i+1]
		faults := find(c, clip)
		if len(faults) != 1 || faults[0].Cause != want.cause {
			t.Errorf("%s: got %+v, want one %s", clip.Name, faults, want.cause)
			continue
		}
		mended, _ := c.Apply(clip, play(c, clip), faults[0].Repairs)
		miss, slide := cleanup.LargestAngle(c, clean, mended)/degree, cleanup.LargestSlide(c, mended)
		t.Logf("%s: %.2f° from Clean, and %.2f mm of slide", clip.Name, miss, 1000*slide)
		if left := find(c, mended); miss > want.degrees || slide > 0.005 || len(left) > 0 {
			t.Errorf("%s is not mended, and has %+v", clip.Name, left)
		}
	}
}

func TestFaultsPlantedInRealClipsAreFoundAndMended(t *testing.T) {
	testenv.Slow(t)
	var scores []cleanup.Score
	for _, path := range testenv.SharedGlob(t, "models/mage.glb", "models/wolf.glb", "models/robot.glb",
		"clips/Animation*.gltf", "clips/mocapbank.bvh", "clips/ozz-run.fbx", "characters/quaternius-witch.gltf") {
		c, clips := open(t, path)
		scores = cleanup.PlantFaults(scores, c, clips, 1)
	}
	var planted, found int
	for _, s := range scores {
		t.Logf("%+v", s)
		planted, found = planted+s.Planted, found+s.Found
		if 10*s.Near < 9*s.Found {
			t.Errorf("too few of the %s faults are mended", s.Name)
		}
	}
	if 100*found < 95*planted {
		t.Errorf("%d of %d are found", found, planted)
	}
}
