package physics

import (
	"math"
	"slices"
	"testing"

	"sinew/solver/anim"
)

const tick = 1.0 / 120

// level returns the input for one bone of length 1 that points along X, turned about Z by an angle.
func level(angle float64, shapes ...Shape) *Input {
	sin, cos := math.Sincos(angle)
	goal := Goal{Along: anim.Vec3{X: cos, Y: sin}, Side: anim.Vec3{Z: 1}, Length: 1, Handedness: 1}
	return &Input{Goals: []Goal{goal}, Shapes: shapes, Continuity: Continuous}
}

// pitch returns how far the first bone is turned about its side, which is the world's Z.
func pitch(s Simulator) float64 { return s.Deflections()[0].Rotation.Log().Y }

// settledSpring returns one sprung bone that can touch each shape, at rest on level(0).
func settledSpring(tuning Tuning, shapes ...Shape) Simulator {
	tuning.Exaggeration, tuning.TwistFollow, tuning.Inertia = 1, 1, 1
	if tuning.Limit == 0 {
		tuning.Limit = math.Pi
	}
	tune := func([]float64) Tuning { return tuning }
	group := &Group{Bones: []Bone{{Parent: -1, End: 1, Position: 1, Chain: 1, Body: 1, Tune: tune}}}
	for i := range shapes {
		group.Carriers, group.Pairs = append(group.Carriers, -1), append(group.Pairs, Pair{Shape: i, Fixed: -1})
	}
	s := NewSprings(group, Clock{Tick: tick})
	s.Settle(level(0, shapes...))
	return s
}

func TestSpringSagsUntilItBalancesGravity(t *testing.T) {
	// The pull toward the goal, ω² sin θ, equals gravity's, g/l cos θ.
	const omega = 2 * math.Pi
	s := settledSpring(Tuning{Frequency: 1, Damping: 0.3, Gravity: 1})
	near(t, "the sag", pitch(s), -math.Atan(9.81/0.5/(omega*omega)), 1e-4)
}

func TestSpringFollowsASmallTurnAsAnOscillator(t *testing.T) {
	const angle, damping = 0.01, 0.25
	s := settledSpring(Tuning{Frequency: 1, Damping: damping})
	for i := 1; i <= 240; i++ {
		s.Step(level(angle))
		sinceTurn := (float64(i) - 0.5) * tick // the goal turned all through the first tick
		near(t, "the lag", -pitch(s)/angle, released(damping, sinceTurn), 1e-3)
	}
}

func TestSpringStopsAtItsLimit(t *testing.T) {
	near(t, "the sag", pitch(settledSpring(Tuning{Frequency: 0.3, Damping: 1, Gravity: 1, Limit: 0.2})), -0.2, 1e-9)
}

func TestSpringRestsOnAPlane(t *testing.T) {
	floor := Shape{A: anim.Vec3{Y: -0.5}, B: anim.Vec3{Y: 1}, Plane: true}
	s := settledSpring(Tuning{Frequency: 0.5, Damping: 1, Gravity: 1, Radius: 0.1}, floor)
	near(t, "the sag", pitch(s), -math.Asin(0.5-0.1), 2e-3)
}

func TestSpringIsCarriedAcrossACut(t *testing.T) {
	s, in := settledSpring(Tuning{Frequency: 1, Damping: 0.3}), level(2)
	in.Continuity, in.Goals[0].Head = Cut, anim.Vec3{X: 50}
	s.Step(in)
	near(t, "the swing", pitch(s), 0, 1e-9)
}

func delayed(seconds float64) Simulator {
	s := NewDelays([]Lagging{{Parent: -1, Seconds: func([]float64) float64 { return seconds }, Most: seconds}},
		Clock{Tick: tick})
	s.Settle(level(0))
	return s
}

func TestDelayTrailsASteadyTurn(t *testing.T) {
	const seconds, rate = 0.104, 1.5 // not a whole number of ticks
	s := delayed(seconds)
	for i := 1; i <= 60; i++ {
		time := float64(i) * tick
		s.Step(level(rate * time))
		near(t, "the lag", pitch(s), -rate*min(time, seconds), 1e-6)
	}
}

func TestACopyGoesOnAsItsOriginalDoes(t *testing.T) {
	spring := func() Simulator { return settledSpring(Tuning{Frequency: 2, Damping: 0.1, Gravity: 0.5}) }
	for name, build := range map[string]func() Simulator{
		"spring": spring, "delay": func() Simulator { return delayed(0.2) },
	} {
		original, copied := build(), build()
		for i := range 20 {
			original.Step(level(0.02 * float64(i)))
		}
		if copied.Gap(original) < 0.01 {
			t.Errorf("a still %s is as a moving one is", name)
		}
		copied.Set(original)
		for range 10 {
			original.Step(level(0.4))
			copied.Step(level(0.4))
		}
		if !slices.Equal(original.Deflections(), copied.Deflections()) {
			t.Errorf("a copy of a %s gave %v, want %v", name, copied.Deflections(), original.Deflections())
		}
	}
}

func TestDepthOfARod(t *testing.T) {
	rod := Rod{Tail: anim.Vec3{X: 4}, Radius: 0.1}
	above := anim.Vec3{X: 2, Y: 0.3}
	tall := anim.Affine{X: anim.Vec3{X: 1}, Y: anim.Vec3{Y: 2}, Z: anim.Vec3{Z: 1}}
	for name, c := range map[string]struct {
		shape Shape
		depth float64
	}{
		"sphere":    {Shape{A: above, B: above, Radius: 0.5}, 0.5 + 0.1 - 0.3},
		"apart":     {Shape{A: above, B: above, Radius: 0.1}, 0},
		"capsule":   {Shape{A: above.Add(anim.Vec3{Z: -3}), B: above.Add(anim.Vec3{Z: 1}), Radius: 0.25}, 0.05},
		"ellipsoid": {Shape{A: above, B: above, Radius: 0.2, Stretch: tall}, 2*0.2 + 0.1 - 0.3},
		"plane":     {Shape{A: anim.Vec3{X: 3}, B: anim.Vec3{X: -1}, Plane: true}, 1.1},
		"inside":    {Shape{Radius: 3.9, Inside: true}, 0.2},
	} {
		near(t, "the depth in "+name, rod.Deepest(&c.shape).Depth, c.depth, 1e-9)
	}
}
