package solver_test

import (
	"math"
	"testing"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/internal/ropetest"
)

// stretchedChain pulls each tail of a straight three-bone chain to a goal, which makes it longer and bent.
func stretchedChain(t *testing.T, along anim.Vec3, fields string) (tracer *solver.Tracer, bones, goals []int) {
	s := ropetest.New()
	bones = s.Chain("bone", ropetest.Base, 3, anim.Vec3{}, along.Scale(3))
	goals = s.Chain("goal", ropetest.Base, 3, along, along.Scale(3))
	s.Clip("pull", 0, 30, func(_ float64, _ int, l *anim.Transform) {
		l.Translation, l.Rotation = l.Translation.Scale(1.2), anim.AxisAngle(along.Perpendicular(), math.Pi/4)
	}, goals...)
	r := ropetest.Rig(t, `"stacks": [`+s.Stack(bones,
		`{"type": "stretch_to", "target": ["goal1", "goal2", "goal3"]`+fields+`}`)+`]`)
	tracer = puppet{s}.run(t, r, "pull").NewTracer(nil)
	tracer.Trace(0)
	return tracer, bones, goals
}

func TestAStretchedChainReachesItsGoalsAndSaysWhatShearItLost(t *testing.T) {
	for _, along := range []anim.Vec3{{Y: 1}, {X: -1}, {X: 0.5, Y: 0.3, Z: 0.6}} {
		for fields, losesShear := range map[string]bool{``: true, `, "stretch_by": "translation"`: false} {
			tracer, bones, goals := stretchedChain(t, along, fields)
			world, lost := tracer.World(), 0.0
			for i, bone := range bones {
				end := world[bone].Point(along)
				if i < 2 {
					end = world[bones[i+1]].T
				}
				if gap := end.Dist(world[goals[i]].T); gap > 1e-6 {
					t.Errorf("along %v%s: bone %d misses by %g", along, fields, i, gap)
				}
				lost = max(lost, tracer.Effects[i].Shear)
			}
			if losesShear && lost < 0.05 || !losesShear && lost > 0 {
				t.Errorf("along %v%s: it lost %g of shear", along, fields, lost)
			}
		}
	}
}

func TestStretchKeepsVolume(t *testing.T) {
	for _, volume := range []string{"volume_xzx", "volume_x", "volume_z"} {
		for _, along := range []anim.Vec3{{X: 1}, {Y: 1}, {Z: -1}} {
			tracer, bones, _ := stretchedChain(t, along, `, "volume": "`+volume+`"`)
			if got := tracer.World()[bones[0]].Det(); math.Abs(got-1) > 1e-6 {
				t.Errorf("%s along %v: the volume is %g", volume, along, got)
			}
		}
	}
}

func TestLimitDistanceMeasuresItselfAtRest(t *testing.T) {
	s := ropetest.New()
	s.Clip("leave", 0, 30, func(_ float64, _ int, l *anim.Transform) { l.Translation = anim.Vec3{X: 5} }, ropetest.Base)
	r := ropetest.Rig(t,
		`"stacks": [{"bones": ["base"], "constraints": [{"type": "limit_distance", "target": "other"}]}]`)
	if got := (puppet{s}).run(t, r, "leave").NewPlayer().World()[ropetest.Base].T; got.Dist(anim.Vec3{X: 1}) > 1e-9 {
		t.Errorf("it is at %v", got)
	}
}
