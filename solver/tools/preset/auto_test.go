package preset_test

import (
	"math"
	"slices"
	"testing"

	"sinew/solver/anim"
	m "sinew/solver/internal/bodytest"
	"sinew/solver/rig"
	"sinew/solver/tools/preset"
)

func TestAutoAddsOnlyWhatIsMissing(t *testing.T) {
	s := m.Build(m.Beast(), m.Style{})
	mine := parse(`"stacks": [{"name": "mine", "bones": ["ear2.L"], "constraints": [{"type": "delay"}]}]`)
	r := edited(preset.Auto(mine, character(s, mine)))
	if len(r.Stacks) != 3 || !rig.Same(r.Stacks[0], mine.Stacks[0]) ||
		!slices.Equal(r.Stacks[1].Bones, []string{"ear1.R", "ear2.R", "ear3.R"}) {
		t.Errorf("it made\n%s", r.Encode())
	}
	if len(r.Colliders) == 0 || slices.ContainsFunc(r.Colliders, func(c rig.Collider) bool {
		return c.Name == "head"
	}) {
		t.Errorf("the tail can reach the rump and not the head, but got %+v", r.Colliders)
	}
	again, report, err := preset.Auto(r, character(s, r))
	if err != nil || !again.Equal(r) || len(report.Kept) != 2 {
		t.Errorf("a second run reported %+v, %v", report, err)
	}
}

func TestAutoKeepsLegsOutOfTheWayOfAKeyedTail(t *testing.T) {
	s := m.Build(m.Beast(), m.Style{})
	wag := anim.Track{Node: starting(s, "tail")[0], Path: anim.Rotation, Times: []float32{0, 1},
		Values: []float32{0, 0, 0, 1, 0, 0.6, 0, 0.8}}
	for _, clips := range [][]*anim.Clip{nil, {{Tracks: []anim.Track{wag}}}} {
		c := character(s, rig.New())
		c.Clips = clips
		r := edited(preset.Auto(rig.New(), c))
		if legs := slices.ContainsFunc(r.Colliders, func(c rig.Collider) bool {
			return c.Name == "left leg"
		}); legs != (clips == nil) {
			t.Errorf("with %d clips it fitted %+v", len(clips), r.Colliders)
		}
	}
}

// fromSurface measures from a collider's surface, in the world.
func fromSurface(s *anim.Skeleton, c rig.Collider, p anim.Vec3) float64 {
	world, least := s.RestWorld()[must(s.Find(c.Bone))], math.Inf(1)
	if c.Shape == "sphere" {
		c.End = c.Center
	}
	for _, on := range m.Line(world.Point(c.Center), world.Point(c.End), 200) {
		least = min(least, on.Dist(p))
	}
	return least - c.Radius*world.X.Len()
}

func TestCollidersAreSnugAndClearAtAnyScale(t *testing.T) {
	for _, unit := range []float64{0.01, 1, 100} {
		s := m.Build(m.Beast(), m.Style{Turn: m.AlongY, Unit: unit})
		sprung := edited(must(preset.Find("tail")).Apply(rig.New(), character(s, rig.New()), starting(s, "tail")))
		r, added := preset.FitColliders(sprung, character(s, sprung))
		if _, more := preset.FitColliders(r, character(s, r)); added != 14 || more != 0 {
			t.Errorf("scale %g: it added %d colliders, and then %d", unit, added, more)
		}
		for _, c := range r.Colliders {
			if radius := c.Radius * unit; c.Name == "left leg" && (radius < 0.033 || radius > 0.04) {
				t.Errorf("scale %g: a leg of radius 0.04 got %g", unit, radius)
			}
			for _, node := range starting(s, "tail") {
				world := s.RestWorld()[node]
				for _, p := range m.Line(world.T, world.Point(s.Nodes[node].Tail), 10) {
					if gap := fromSurface(s, c, p); gap < 0.03*0.63 {
						t.Fatalf("scale %g: %s is %g from the tail's axis", unit, c.Name, gap)
					}
				}
			}
		}
	}
}
