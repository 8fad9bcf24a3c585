package clipedit_test

import (
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
)

const root, hips = 0, 1

var frames = clipedit.FrameTimes(0, 1, 10)

func skeleton(t *testing.T) *anim.Skeleton {
	raised := anim.IdentityTransform()
	raised.Translation.Y = 1
	s, err := anim.NewSkeleton([]anim.Node{
		{Name: "root", Parent: -1, Rest: anim.IdentityTransform(), Joint: true},
		{Name: "hips", Parent: root, Rest: raised, Joint: true, Skin: anim.SkinSummary{Weight: 10}},
	})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// walk takes the hips 2 forward in a second and tips them by 0.3 radians, with a key of the other sign.
func walk() *anim.Clip {
	move := anim.Track{Node: hips, Path: anim.Translation, Times: slices.Clone(frames)}
	tip := anim.Track{Node: hips, Path: anim.Rotation, Times: slices.Clone(frames)}
	for _, time := range frames {
		move.Append(anim.Value{Y: 1, Z: 2 * float64(time)})
		tip.Append(anim.AxisAngle(anim.Vec3{X: 1}, 0.3*float64(time)))
	}
	for i := 12; i < 16; i++ {
		tip.Values[i] *= -1
	}
	return &anim.Clip{Name: "Walk", Tracks: []anim.Track{move, tip}, Baked: []anim.Baked{{Node: hips, Type: "spring"}}}
}

func TestPassesGiveTheirPosesAndLeaveTheirClipAlone(t *testing.T) {
	s := skeleton(t)
	loop := clipedit.Loop{Skeleton: s, Frames: frames, Accumulates: map[anim.Property]bool{{Node: hips}: true}}
	type clip = *anim.Clip
	for name, c := range map[string]struct {
		pass func(clip) clip
		// The result's span, and the root's and hips' places and the hips' tip at its end.
		start, end, root, hips, tip float64
	}{
		"cut":    {func(c clip) clip { return clipedit.Cut(c, []float32{0.25, 0.55}) }, 0.25, 0.55, 0, 1.1, 0.165},
		"retime": {func(c clip) clip { return clipedit.Retime(c, -0.5, 2, 10) }, 1, 3, 0, 2, 0.3},
		"extend": {func(c clip) clip { return clipedit.Extend(s, c, 0, 4) }, 0, 4, 0, 2, 0.3},
		"signs":  {clipedit.ContinuousSigns, 0, 1, 0, 2, 0.3},
		"close":  {loop.Close, 0, 1, 0, 2, 0},
	} {
		source, pose := walk(), s.RestPose()
		out := c.pass(source)
		if diff := cmp.Diff(walk(), source); diff != "" {
			t.Errorf("%s changed its argument:\n%s", name, diff)
		}
		if out.Name != source.Name || !slices.Equal(out.Baked, source.Baked) {
			t.Errorf("%s gave the name %q and the marks %v", name, out.Name, out.Baked)
		}
		start, end := out.Span()
		out.Sample(s, end, pose, nil)
		tip := pose.Local[hips].Rotation.Angle(anim.IdentityQuat())
		got := []float64{start, end, pose.Local[root].Translation.Z, pose.Local[hips].Translation.Z, tip}
		want := []float64{c.start, c.end, c.root, c.hips, c.tip}
		if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-5 }) {
			t.Errorf("%s gave %.4g, want %.4g", name, got, want)
		}
	}
}

func TestContinuousSignsLeavesNoFlip(t *testing.T) {
	if !clipedit.FlipsSign(&walk().Tracks[1]) || clipedit.FlipsSign(&clipedit.ContinuousSigns(walk()).Tracks[1]) {
		t.Error("the flip was not found, or is still there")
	}
}

func TestAHoldSurvivesLinearKeys(t *testing.T) {
	held := walk().Tracks[0]
	held.Interpolation = anim.Step
	linear := clipedit.StepToLinear(&held)
	if !clipedit.HasJumps(&linear) || linear.At(0.49) != held.At(0.49) {
		t.Errorf("the linear keys give %v before a jump, and the hold %v", linear.At(0.49), held.At(0.49))
	}
	if diff := cmp.Diff(held, clipedit.LinearToStep(&linear, 0)); diff != "" {
		t.Error(diff)
	}
}

func TestAnAdditiveClipTurnsItsBaseIntoTheFinalOne(t *testing.T) {
	s, final := skeleton(t), walk()
	base := clipedit.Retime(final, 0, 2, 10)
	for _, rule := range []clipedit.AdditiveRule{clipedit.ChildSide, clipedit.ParentSide} {
		at := func(clip *anim.Clip) anim.Transform {
			pose := s.RestPose()
			clip.Sample(s, float64(frames[7]), pose, nil)
			return pose.Local[hips]
		}
		layer := clipedit.MakeAdditive(s, base, final, rule, frames)
		got, want := rule.Add(s.Nodes[hips].Rest, at(base), at(layer)), at(final)
		if got.Translation.Dist(want.Translation) > 1e-6 || got.Rotation.Angle(want.Rotation) > 1e-6 {
			t.Errorf("rule %d gives %v, want %v", rule, got, want)
		}
	}
}
