package anim_test

import (
	"math"
	"strings"
	"testing"

	"sinew/solver/anim"
)

func joint(name string, parent int, at anim.Vec3) anim.Node {
	rest := anim.IdentityTransform()
	rest.Translation = at
	return anim.Node{Name: name, Parent: parent, Rest: rest, Joint: true}
}

func skeletonOf(t *testing.T, nodes ...anim.Node) *anim.Skeleton {
	t.Helper()
	s, err := anim.NewSkeleton(nodes)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// slide returns a clip that moves node 0 along X, with keys at a rate from frame 1 on.
func slide(frames int, rate float64, x func(frame float64) float64) *anim.Clip {
	track := anim.Track{Path: anim.Translation}
	for frame := range frames {
		track.Times = append(track.Times, float32(float64(frame+1)/rate))
		track.Values = append(track.Values, float32(x(float64(frame))), 0, 0)
	}
	return &anim.Clip{Tracks: []anim.Track{track}}
}

func TestInterpolations(t *testing.T) {
	times := []float32{1, 3}
	for _, c := range []struct {
		track anim.Track
		want  [4]float64 // before, a quarter of the way, at the last key, after
	}{
		{anim.Track{Times: times, Values: []float32{2, 0, 0, 6, 0, 0}}, [4]float64{2, 3, 6, 6}},
		{
			anim.Track{Interpolation: anim.Step, Times: times, Values: []float32{2, 0, 0, 6, 0, 0}},
			[4]float64{2, 2, 6, 6},
		},
		// t³, whose slopes at 1 and 3 are 3 and 27.
		{
			anim.Track{Interpolation: anim.CubicSpline, Times: times,
				Values: []float32{9, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 9, 0, 0}},
			[4]float64{1, 3.375, 27, 27},
		},
	} {
		for i, time := range []float64{0, 1.5, 3, 9} {
			if got := c.track.Vec3At(time).X; got != c.want[i] {
				t.Errorf("interpolation %d at %g is %g, not %g", c.track.Interpolation, time, got, c.want[i])
			}
		}
	}
}

func TestBothKindsOfLoopAreRecognised(t *testing.T) {
	s := skeletonOf(t, joint("a", -1, anim.Vec3{}), joint("b", 0, anim.Vec3{Y: 1}))
	wave := func(frame float64) float64 { return math.Sin(frame * math.Pi / 12) }
	for name, c := range map[string]struct {
		clip *anim.Clip
		want anim.LoopKind
	}{
		"closed":  {slide(25, 24, wave), anim.ClosedLoop},
		"short":   {slide(24, 24, wave), anim.ShortLoop},
		"cut off": {slide(19, 24, wave), anim.OneShot},
		"still":   {slide(24, 24, func(float64) float64 { return 1 }), anim.OneShot},
		"one key": {slide(1, 24, wave), anim.OneShot},
		"stops":   {slide(24, 24, func(frame float64) float64 { return min(frame, 12) }), anim.OneShot},
		"dashes":  {slide(13, 24, func(frame float64) float64 { return 1 - math.Cos(frame*math.Pi/12) }), anim.OneShot},
	} {
		p := anim.NewPlayback(s, c.clip, anim.GuessLoop)
		if p.Loop != c.want {
			t.Errorf("%s is taken for a %s", name, p.Loop)
		}
		if c.want == anim.OneShot {
			continue
		}
		pose := s.RestPose()
		for frame := -30.0; frame < 60; frame++ {
			p.Sample((frame+1)/24, pose, nil)
			if math.Abs(pose.Local[0].Translation.X-wave(frame)) > 1e-4 {
				t.Fatalf("%s at frame %g is at %g, not %g", name, frame, pose.Local[0].Translation.X, wave(frame))
			}
		}
	}
}

func TestAWalkThatIsTwoFramesShortStillLoops(t *testing.T) {
	s := skeletonOf(t, joint("a", -1, anim.Vec3{}), joint("b", 0, anim.Vec3{Y: 1}))
	clip := slide(59, 60, func(frame float64) float64 {
		return math.Sin(frame*math.Pi/30) + math.Sin(frame*math.Pi/10)/4
	})
	clip.Tracks[0].Node = 1
	clip.Tracks = append(clip.Tracks, slide(59, 60, func(frame float64) float64 { return frame / 60 }).Tracks...)
	if p := anim.NewPlayback(s, clip, anim.GuessLoop); p.Loop == anim.OneShot || !p.HasRootMotion() {
		t.Errorf("it is taken for a %s", p.Loop)
	}
}

func TestFindClip(t *testing.T) {
	names := []string{"Rig|Walk", "Rig|Run", "Other|Run", "", "Rig|Walk2"}
	for name, want := range map[string]int{"Rig|Run": 1, "Walk": 0, "#3": 3} {
		if got, err := anim.FindClip(names, name); got != want || err != nil {
			t.Errorf("%s is clip %d: %v", name, got, err)
		}
	}
	for name, want := range map[string]string{"Run": "give the full name",
		"wlak": `did you mean "Walk"?`, "#5": "no clip"} {
		if _, err := anim.FindClip(names, name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestASharedNameMeansTheJoint(t *testing.T) {
	mesh := anim.Node{Name: "Head", Parent: 1, Rest: anim.IdentityTransform(), Mesh: true}
	s := skeletonOf(t, mesh, joint("Head", -1, anim.Vec3{}))
	if node, err := s.Find("Head"); node != 1 || err != nil || s.Label(0) != "#0" || s.Order()[0] != 1 {
		t.Errorf("Head is node %d (%v), and the mesh is %s", node, err, s.Label(0))
	}
	if _, err := anim.NewSkeleton([]anim.Node{joint("a", 1, anim.Vec3{}), joint("b", 0, anim.Vec3{})}); err == nil {
		t.Error("a circle of parents is accepted")
	}
}

func TestTailsAreInferredWhateverTheBoneAxis(t *testing.T) {
	head := joint("head", 1, anim.Vec3{X: 1})
	head.Skin = anim.SkinSummary{Weight: 1, Centroid: anim.Vec3{X: 0.2, Y: 0.05}, Points: []anim.Vec3{{X: 0.4}}}
	s := skeletonOf(t,
		joint("hips", -1, anim.Vec3{}), joint("chest", 0, anim.Vec3{X: 1}), head,
		joint("arm", 1, anim.Vec3{X: 0.8, Z: 0.5}),
		joint("ear.L", 2, anim.Vec3{X: 0.3, Z: 0.1}), joint("ear.R", 2, anim.Vec3{X: 0.3, Z: -0.1}),
		joint("end", 0, anim.Vec3{}))
	for node, want := range []anim.Vec3{{X: 1}, {X: 1}, {X: 0.4}} {
		if got := s.Nodes[node].Tail; got != want {
			t.Errorf("%s ends at %v, not %v", s.Label(node), got, want)
		}
	}
	for node := range s.Nodes {
		if s.Length(node) == 0 {
			t.Errorf("%s has no length", s.Label(node))
		}
	}
}
