package solver_test

import (
	"fmt"
	"math"
	"testing"

	"sinew/solver/anim"
	"sinew/solver/internal/ropetest"
)

// unevenScenes returns a swaying, slanted chain under each of some scales.
func unevenScenes() map[string]*ropetest.Scene {
	scenes := map[string]*ropetest.Scene{}
	for name, scale := range map[string]func(s *ropetest.Scene, bones []int){
		"tall": func(s *ropetest.Scene, _ []int) {
			s.Nodes[ropetest.Base].Rest.Scale = anim.Vec3{X: 1, Y: 1.5, Z: 1}
		},
		"squashed": func(s *ropetest.Scene, _ []int) {
			s.Nodes[ropetest.Base].Rest.Scale = anim.Vec3{X: 2, Y: 0.6, Z: 1.2}
		},
		"mirrored": func(s *ropetest.Scene, _ []int) {
			s.Nodes[ropetest.Base].Rest.Scale = anim.Vec3{X: -1, Y: 2.5, Z: 1}
		},
		"inside": func(s *ropetest.Scene, bones []int) {
			s.Nodes[bones[1]].Rest.Scale = anim.Vec3{X: 0.7, Y: 1.6, Z: 1}
		},
	} {
		s := ropetest.New()
		bones := s.Chain("tail", ropetest.Base, 5, anim.Vec3{}, anim.Vec3{X: 0.2, Y: -0.5, Z: 0.8})
		scale(s, bones)
		s.Yaw("sway", 2, swayOf(20, 1))
		scenes[name] = s
	}
	return scenes
}

var unevenChain = []int{3, 4, 5, 6, 7}

func TestAChainRestsOnEveryShapeUnderAnUnevenScale(t *testing.T) {
	// Each has its top at 0.8.
	bar := func(p anim.Vec3) float64 { return math.Hypot(p.Y-0.3, p.Z-0.6) - 0.5 }
	for shape, c := range map[string]struct {
		field  string
		height func(anim.Vec3) float64
	}{
		"plane": {
			`"colliders": [{"shape": "plane", "center": [0, 0.8, 0]}]`, func(p anim.Vec3) float64 { return p.Y - 0.8 },
		},
		"ground": {`"ground": {"offset": [0, 0.8, 0]}`, func(p anim.Vec3) float64 { return p.Y - 0.8 }},
		"sphere": {`"colliders": [{"center": [0, -2.2, 0.6], "radius": 3}]`, func(p anim.Vec3) float64 {
			return p.Dist(anim.Vec3{Y: -2.2, Z: 0.6}) - 3
		}},
		"capsule": {
			`"colliders": [{"shape": "capsule", "center": [-5, 0.3, 0.6], "end": [5, 0.3, 0.6], "radius": 0.5}]`, bar,
		},
		"inside": {`"colliders": [{"center": [0, 2.8, 0.3], "radius": 2, "inside": true}]`, func(p anim.Vec3) float64 {
			return 2 - p.Dist(anim.Vec3{Y: 2.8, Z: 0.3})
		}},
	} {
		for scale, s := range unevenScenes() {
			spring := fmt.Sprintf(`{"type": "spring", "gravity": 3, "radius": 0, "limit": 120, "collide_ground": %v}`,
				shape == "ground")
			p := s.Play(t, unevenChain, spring, c.field)
			for _, time := range ropetest.Times(0, 2, 30) {
				lowest := math.Inf(1)
				for _, bone := range unevenChain {
					tail := p.Tail(bone, time)
					for part := range 20 {
						lowest = min(lowest, c.height(tail.Lerp(p.World()[bone].T, float64(part)/20)))
					}
				}
				if math.Abs(lowest) > 2e-3 {
					t.Errorf("%s: at %g s the chain is %g above the %s", scale, time, lowest, shape)
					break
				}
			}
			if depth := deepestIn(p, 2); depth > 2e-3 {
				t.Errorf("%s: the chain is said to be %g into the %s", scale, depth, shape)
			}
		}
	}
}

func TestACollidersShapeStretchesWithItsBone(t *testing.T) {
	for _, collider := range []string{
		`{"bone": "other", "radius": 0.4}`, `{"shape": "capsule", "bone": "other", "end": [0.1, 0, 0], "radius": 0.4}`,
	} {
		for _, height := range []float64{1.2, 2} {
			s, bones := levelRope(6)
			s.Nodes[ropetest.Other].Rest.Translation.Z = 0.6
			s.Nodes[ropetest.Other].Rest.Scale = anim.Vec3{X: 6, Y: height, Z: 3}
			s.Yaw("stand", 1, jerkOf(0))
			p := s.Play(t, bones, `{"type": "spring", "gravity": 6, "frequency": 1.5, "radius": 0}`,
				`"colliders": [`+collider+`]`)
			toBone, _ := p.World()[ropetest.Other].Inverse()
			nearest := math.Inf(1)
			for _, bone := range bones {
				for part := range 20 {
					at := p.Tail(bone, 1).Lerp(p.World()[bone].T, float64(part)/20)
					nearest = min(nearest, toBone.Point(at).Len())
				}
			}
			if math.Abs(nearest-0.4) > 1e-3 || deepestIn(p, 1) > 1e-3 {
				t.Errorf("at a height of %g the chain is %g from the middle of %s", height, nearest, collider)
			}
			shown := p.Colliders(nil)[0]
			if got := shown.Stretch.Y.Y * shown.Radius; math.Abs(got-0.4*height) > 1e-9 {
				t.Errorf("%s is shown %g high at a scale of %g", collider, got, height)
			}
		}
	}
}

func TestLinksHoldUnderAnUnevenScale(t *testing.T) {
	s := ropetest.New()
	s.Nodes[ropetest.Base].Rest.Scale = anim.Vec3{X: 2.5, Y: 1, Z: 1}
	left := s.Chain("left", ropetest.Base, 4, anim.Vec3{X: -0.1}, anim.Vec3{Y: -0.8})
	right := s.Chain("right", ropetest.Base, 4, anim.Vec3{X: 0.1}, anim.Vec3{X: 0.2, Y: -0.8})
	s.Yaw("stand", 1, jerkOf(0))
	p := ropetest.Solve(t, s.Compile(t,
		fmt.Sprintf(`"links": [{"chains": ["left1", "right1"], "stiffness": 1}], "stacks": [%s, %s]`,
			s.Stack(left, plainSpring),
			s.Stack(right, `{"type": "spring", "wind": 8, "gust": 0, "wind_direction": [1, 0, 0]}`))), "stand", nil)
	if gap := p.Tail(left[3], 1).Dist(p.Tail(right[3], 1)); math.Abs(gap-1) > 5e-3 {
		t.Errorf("linked hems that are 1 apart are blown to %g apart", gap)
	}
}
