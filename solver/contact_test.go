package solver_test

import (
	"fmt"
	"math"
	"testing"

	"sinew/solver/anim"
	"sinew/solver/internal/ropetest"
)

func hangingRope(bones int) (*ropetest.Scene, []int) {
	s := ropetest.New()
	return s, s.Chain("hair", ropetest.Base, bones, anim.Vec3{}, anim.Vec3{Y: -0.8})
}

// deepestIn returns how far any sprung bone gets into a collider, on frames at 30 fps.
func deepestIn(p ropetest.Play, seconds float64) float64 {
	deepest := 0.0
	for _, time := range ropetest.Times(0, seconds, 30) {
		p.Seek(time)
		for _, bone := range p.SprungBones(nil) {
			deepest = max(deepest, bone.Depth)
		}
	}
	return deepest
}

func TestChainsKeepOutOfEveryShape(t *testing.T) {
	for name, collider := range map[string]string{
		"sphere":  `{"bone": "other", "center": [0, 0.35, 0.6], "radius": 0.5}`, // too wide to slide off
		"capsule": `{"shape": "capsule", "bone": "other", "center": [-1, 0.7, 0.5], "end": [1, 0.7, 0.5], "radius": 0.1}`,
		"plane":   `{"shape": "plane", "center": [0, 0.8, 0]}`,
	} {
		s, bones := levelRope(6)
		s.Yaw("sway", 2, swayOf(12, 1))
		const spring = `{"type": "spring", "gravity": 3, "frequency": 2, "collide": %v}`
		p := s.Play(t, bones, fmt.Sprintf(spring, true), `"colliders": [`+collider+`]`)
		free := s.Play(t, bones, fmt.Sprintf(spring, false), `"colliders": [`+collider+`]`)
		if lift := p.Tail(bones[5], 0).Y - free.Tail(bones[5], 0).Y; lift < 0.05 {
			t.Errorf("a %s lifts the tip by only %g", name, lift)
		}
		if depth := deepestIn(p, 2); depth > 2e-3 {
			t.Errorf("the chain gets %g into a %s", depth, name)
		}
		t.Logf("%s: %+v", name, p.Run.Seam())
		if p.Tail(bones[5], 0).Dist(p.Tail(bones[5], 2)) > 1e-4 {
			t.Errorf("on a %s the loop does not close: %+v", name, p.Run.Seam())
		}
	}
}

func TestTheGroundHoldsAChainUp(t *testing.T) {
	for _, slope := range []float64{0, 15} {
		s, bones := hangingRope(6)
		s.Clip("sit", 6, 30, func(time float64, _ int, l *anim.Transform) { l.Translation.Y -= 0.6 * min(time, 1) },
			ropetest.Base)
		p := s.Play(t, bones, `{"type": "spring", "collide_ground": true, "radius": 0.05}`,
			fmt.Sprintf(`"ground": {"slope": %g}`, slope))
		sin, cos := math.Sincos(slope * math.Pi / 180)
		for _, time := range ropetest.Times(0, 3, 30) {
			if height := p.Tail(bones[5], time).Dot(anim.Vec3{Y: cos, Z: -sin}); height < 0.04-0.01 {
				t.Fatalf("on a slope of %g° the tip is %g above the ground at %g s", slope, height, time)
			}
		}
		// The buckled chain takes some seconds to straighten.
		if creep := p.Tail(bones[5], 5.9).Dist(p.Tail(bones[5], 6)); creep > 1e-3 {
			t.Errorf("on a slope of %g° the tip still moves by %g", slope, creep)
		}
		for _, time := range ropetest.Times(2.5, 2.9, 120) {
			around := p.Tail(bones[5], time-1.0/120).Add(p.Tail(bones[5], time+1.0/120))
			if jitter := around.Dist(p.Tail(bones[5], time).Scale(2)); jitter > 1e-4 {
				t.Fatalf("on a slope of %g° the tip jitters by %g at %g s", slope, jitter, time)
			}
		}
	}
}

func TestAThinFastCapsuleDoesNotTunnel(t *testing.T) {
	const radius = 0.01
	for _, radiiAFrame := range []float64{2, 8, 30} {
		s, bones := hangingRope(5)
		s.Clip("swipe", 2, 30, func(time float64, _ int, l *anim.Transform) {
			l.Translation = anim.Vec3{X: min(-0.305+time*30*radiiAFrame*radius, 0.25), Y: 0.6}
		}, ropetest.Other)
		p := s.Play(t, bones, `{"type": "spring", "radius": 0}`,
			fmt.Sprintf(
				`"colliders": [{"shape": "capsule", "bone": "other", "center": [0, 0, -1], "end": [0, 0, 1], "radius": %g}]`, radius))
		for _, time := range ropetest.Times(0, 2, 30) {
			for _, bone := range bones {
				tail := p.Tail(bone, time)
				head, bar := p.World()[bone].T, p.World()[ropetest.Other].T
				if head.Y > bar.Y && tail.Y <= bar.Y && head.Lerp(tail, (head.Y-bar.Y)/(head.Y-tail.Y)).X < bar.X {
					t.Fatalf("at %g radii a frame the bar is through the chain at %g s", radiiAFrame, time)
				}
			}
		}
		if tip := p.Tail(bones[4], 2); tip.X < 0.25 {
			t.Errorf("at %g radii a frame the tip ends at %v, behind the bar", radiiAFrame, tip)
		}
	}
}

func TestFrictionNeverDragsAChainThroughACollider(t *testing.T) {
	for _, friction := range []float64{0.2, 1, 2} {
		s, bones := hangingRope(5)
		s.Clip("swipe", 1, 30, func(time float64, _ int, l *anim.Transform) {
			l.Translation = anim.Vec3{X: min(-2.05+9*time, 0.25), Y: 0.45}
		}, ropetest.Other)
		p := s.Play(t, bones, fmt.Sprintf(`{"type": "spring", "radius": 0, "friction": %g}`, friction),
			`"colliders": [{"shape": "capsule", "bone": "other", "center": [0, 0, -1], "end": [0, 0, 1], "radius": 0.05}]`)
		if depth := deepestIn(p, 1); depth > 0.005 {
			t.Errorf("with a friction of %g the chain sinks in by %g", friction, depth)
		}
	}
}

func TestCollidersOnSprungBonesUseSolvedPositions(t *testing.T) {
	s := ropetest.New()
	left := s.Chain("left", ropetest.Base, 3, anim.Vec3{X: -0.12}, anim.Vec3{Y: 0.6})
	right := s.Chain("right", ropetest.Base, 3, anim.Vec3{X: 0.12}, anim.Vec3{Y: 0.6})
	s.Clip("shake", 2, 30, func(time float64, _ int, l *anim.Transform) { l.Translation.X = swayOf(0.15, 2)(time) },
		ropetest.Base)
	closest := func(colliders string) float64 {
		p := ropetest.Solve(t, s.Compile(t, fmt.Sprintf(`"colliders": [%s], "stacks": [%s, %s]`, colliders,
			s.Stack(left, `{"type": "spring", "frequency": 2, "damping": 0.2, "radius": 0.1}`),
			s.Stack(right, `{"type": "spring", "frequency": 5, "radius": 0.1}`))), "shake", nil)
		least := math.Inf(1)
		for _, time := range ropetest.Times(0, 2, 120) {
			least = min(least, p.Tail(left[2], time).Dist(p.Tail(right[2], time)))
		}
		return least
	}
	free := closest("")
	held := closest(
		`{"bone": "left3", "center": [0, 0.2, 0], "radius": 0.1}, {"bone": "right3", "center": [0, 0.2, 0], "radius": 0.1}`)
	if free > 0.12 || held < 0.157 || held > 0.17 {
		t.Errorf("the tips come within %g with spheres that keep them 0.16 apart, and %g without", held, free)
	}
}

func TestFrictionDragsTheTip(t *testing.T) {
	trail := func(friction string) float64 {
		s := ropetest.New()
		bones := s.Chain("tail", ropetest.Base, 4, anim.Vec3{}, anim.Vec3{Z: 1.2, Y: -0.9})
		s.Clip("sidle", 2, 30, func(time float64, _ int, l *anim.Transform) { l.Translation.X = time }, ropetest.Root)
		p := s.Play(t, bones, `{"type": "spring", "gravity": 3, "collide_ground": true, "friction": `+friction+`}`,
			`"loop": "off"`)
		return 2 - p.Tail(bones[3], 2).X
	}
	if slick, rough := trail("0"), trail("0.8"); math.Abs(slick) > 1e-3 || rough < 0.05 {
		t.Errorf("the tip trails by %g on ice and %g on rough ground", slick, rough)
	}
}

func TestLinksHoldACapeTogether(t *testing.T) {
	s := ropetest.New()
	left := s.Chain("left", ropetest.Base, 4, anim.Vec3{X: -0.1}, anim.Vec3{Y: -0.8})
	right := s.Chain("right", ropetest.Base, 4, anim.Vec3{X: 0.1}, anim.Vec3{Y: -0.8})
	s.Yaw("stand", 1, jerkOf(0))
	gap := func(links string) float64 {
		p := ropetest.Solve(t, s.Compile(t,
			fmt.Sprintf(`"links": [%s], "stacks": [%s, %s]`, links, s.Stack(left, plainSpring),
				s.Stack(right, `{"type": "spring", "wind": 3, "gust": 0, "wind_direction": [1, 0, 0]}`))), "stand", nil)
		return p.Tail(left[3], 1).Dist(p.Tail(right[3], 1))
	}
	if loose, tied := gap(""), gap(`{"chains": ["left1", "right1"]}`); loose < 0.35 || math.Abs(tied-0.2) > 0.01 {
		t.Errorf("hems 0.2 apart are blown to %g apart, and to %g when linked", loose, tied)
	}
}

func TestAChainRootedInAColliderIsCalm(t *testing.T) {
	s, bones := levelRope(8)
	s.Yaw("stand", 2, jerkOf(0))
	p := s.Play(t, bones, `{"type": "spring", "gravity": 1}`,
		`"colliders": [{"bone": "base", "center": [0, 0, -0.05], "radius": 0.4}]`)
	if tip := p.Tail(bones[7], 2); tip.Z < 0.9 || tip.Dist(p.Tail(bones[7], 1.9)) > 1e-4 {
		t.Errorf("the tip is at %v, and was at %v just before", tip, p.Tail(bones[7], 1.9))
	}
}
