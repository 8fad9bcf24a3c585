package locomotion

import (
	"math"
	"math/rand/v2"
	"testing"

	"sinew/solver/anim"
	"sinew/solver/terrain"
)

const tick = 1.0 / 120

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %g, want %g", what, got, want)
	}
}

func loop(speed, seconds float64) *Clip {
	clip := &Clip{Length: seconds, Loop: true}
	for range 31 {
		clip.Frames = append(clip.Frames, Frame{Velocity: anim.Vec3{Z: speed}, Points: []anim.Vec3{{Y: 1}}})
	}
	return clip
}

// walker has an idle, a walk at 1.5 and a run at 4.5, in a blend space.
func walker() *Plan {
	return &Plan{
		Tick: tick, Leg: 1, Reach: 1, Walk: 1.5, Sprint: 4.5, Response: 0.5, TurnRate: math.Pi,
		Clips:    []*Clip{loop(0, 2), loop(1.5, 1), loop(4.5, 0.6)},
		Animator: &BlendSpace{Gaits: []Gait{{Clip: 1, Speed: 1.5, Period: 1}, {Clip: 2, Speed: 4.5, Period: 0.6}}},
	}
}

func placed(shape terrain.Shape) *terrain.Placed { return &terrain.Placed{Shape: shape, Scale: 1} }

// drive holds a goal for some seconds, from standing.
func drive(p *Plan, ground terrain.Shape, goal Goal, seconds float64) State {
	s := p.Start(placed(ground))
	for range int(math.Round(seconds / tick)) {
		s = p.Step(s, goal, placed(ground))
	}
	return s
}

func TestSpeedAnswersInTheResponseTime(t *testing.T) {
	p := walker()
	early := drive(p, terrain.Plane{}, p.GoalOf(0, 1), p.Response)
	near(t, "the share of the speed", early.Speed()/p.Walk, 0.9, 1e-3)
	// A critically damped start loses 2/ω seconds, and moving at the last tick's speed half a tick more.
	late := drive(p, terrain.Plane{}, p.GoalOf(0, 1), 5)
	near(t, "the distance", late.Place.Z, p.Walk*(5-2*p.Response/3.89-tick/2), 1e-3)
}

func TestItTurnsTheShortWayAndNoFasterThanItMay(t *testing.T) {
	p, ground := walker(), placed(terrain.Plane{})
	s := p.Start(ground)
	for range 360 {
		next := p.Step(s, p.GoalOf(1.25*math.Pi, 1), ground)
		near(t, "the rate of turn", (next.Yaw-s.Yaw)/tick, 0, p.TurnRate)
		s = next
	}
	near(t, "the yaw", s.Yaw, -0.75*math.Pi, 1e-6)
}

func TestThePredictionIsWhereItGoes(t *testing.T) {
	p := walker()
	goal := p.GoalOf(1, 2)
	predicted, reached := p.Wanted(Body{Goal: goal})[Waypoints-1], drive(p, terrain.Plane{}, goal, 1)
	near(t, "the miss, as a share of the way", predicted.Place.Dist(reached.Place)/reached.Place.Len(), 0, 0.03)
	near(t, "the yaw", predicted.Yaw, reached.Yaw, 0.01)
}

func TestBlendedFeetKeepUpAtAnySpeed(t *testing.T) {
	p := walker()
	for _, speed := range []float64{0.4, 1.5, 2, 3.7, 6} {
		s := drive(p, terrain.Plane{}, Goal{Speed: speed}, 4)
		feet := func(play Play) float64 { return p.Clips[play.Clip].Frames[0].Velocity.Z * play.Rate }
		near(t, "the feet's speed", feet(s.Plays[0])*(1-s.Share)+feet(s.Plays[1])*s.Share, speed, 1e-6)
	}
}

func TestItClimbsASlopeAndStopsAtAWall(t *testing.T) {
	p := walker()
	s := drive(p, terrain.Plane{Gradient: 0.3}, p.GoalOf(0, 1), 4)
	near(t, "the height", s.Place.Y, 0.3*s.Place.Z, 0.005)
	s = drive(p, terrain.Wall(3, 5, 0), p.GoalOf(0, 1), 6)
	near(t, "the gap to the wall", 3-s.Place.Z, 0.65, 0.08)
	near(t, "the speed there", s.Speed(), 0, 0)
}

func TestMatchingPicksTheClipOfTheWantedSpeed(t *testing.T) {
	p := walker()
	p.Animator = NewMatcher(p, Weights{1, 1, 1, 1}, 0.2)
	for pace, speed := range []float64{0, 1.5, 4.5} {
		s := drive(p, terrain.Plane{}, p.GoalOf(0, float64(pace)), 4)
		near(t, "the clip", float64(s.Plays[0].Clip), float64(pace), 0)
		near(t, "the speed", s.Speed(), speed, 1e-6)
	}
}

func TestIndexAgreesWithAFullSearch(t *testing.T) {
	const width = 5
	random := rand.New(rand.NewPCG(1, 2))
	rows := make([]float64, 203*width)
	for i := width; i < len(rows); i++ {
		rows[i] = rows[i-width] + random.NormFloat64() // a walk, as a clip's features are
	}
	index := NewIndex(rows, width)
	for range 200 {
		query, want, least := make([]float64, width), -1, 150.0
		for k := range query {
			query[k] = 6 * random.NormFloat64()
		}
		for row := range index.Len() {
			cost := 0.0
			for k, q := range query {
				gap := rows[row*width+k] - q
				cost += gap * gap
			}
			if cost < least {
				want, least = row, cost
			}
		}
		if got := index.Nearest(query, 150); got != want {
			t.Fatalf("the nearest row to %v is %d, want %d", query, got, want)
		}
	}
}

func TestInertializationKeepsPositionAndVelocity(t *testing.T) {
	const h = 1e-6
	for u, want := range map[float64][4]float64{0: {1, 0, 0, 1}, 1 - h: {}} {
		position, velocity := Fade(u)
		nextPosition, nextVelocity := Fade(u + h)
		for i, got := range []float64{
			position, (nextPosition - position) / h, velocity, (nextVelocity - velocity) / h,
		} {
			near(t, "a weight or its slope", got, want[i], 1e-5)
		}
	}
}
