package bake_test

import (
	"math"
	"testing"

	"sinew/app/project"
	"sinew/assets"
	"sinew/bake"
	"sinew/solver/anim"
)

func TestSpringsTakeTheSamePathAtEveryFrameRate(t *testing.T) {
	opened, err := project.Open(assets.DemoPath, "")
	if err != nil {
		t.Fatal(err)
	}
	s := opened.Model.Skeleton
	tip, _ := s.Lookup("tail_8")
	length := 0.0
	for node := tip; s.Label(node) != "hips"; node = s.Nodes[node].Parent {
		length += s.Length(node)
	}
	// A sixth of a second is a whole number of frames at every rate.
	path := func(rate float64) (points []anim.Vec3) {
		file := baked(t, opened.Model, opened.Rig, everyFrame, only("Walk", "Stop"),
			func(o *bake.Options) { o.FPS = rate }).file
		pose, world := s.RestPose(), make([]anim.Affine, len(s.Nodes))
		for _, clip := range file.Clips {
			_, end := clip.Span()
			for sixth := range int(math.Floor(end*6)) + 1 {
				clip.Sample(s, float64(sixth)/6, pose, nil)
				s.ToWorld(world, pose.Local)
				points = append(points, world[tip].Point(s.Nodes[tip].Tail))
			}
		}
		return points
	}
	want := path(120)
	for _, rate := range []float64{24, 30, 60} {
		for i, got := range path(rate) {
			if off := got.Dist(want[i]) / length; off > 0.001 {
				t.Fatalf("at %g fps, sample %d is off by %g of the tail's length", rate, i, off)
			}
		}
	}
}
