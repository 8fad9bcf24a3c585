package penetration

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"sinew/solver/anim"
	m "sinew/solver/internal/bodytest"
)

const trunk, strap = 1, 2

// post is an upright trunk of radius 0.2, and a thin strap 1 long that hangs 0.3 in front of its axis.
func post(more ...m.Bone) *anim.Skeleton {
	return m.Build(slices.Concat(
		m.Chain("", "trunk", 0.2, m.V(0, 0, 0), m.V(0, 2, 0)),
		m.Chain("trunk", "strap", 0.002, m.V(0, 1.5, 0.3), m.V(0, 0.5, 0.3)), more,
	), m.Style{})
}

// swung turns the strap's end toward the trunk's axis, by a distance.
func swung(s *anim.Skeleton, distance float64) []anim.Affine {
	pose, world := s.RestPose(), make([]anim.Affine, len(s.Nodes))
	pose.Local[strap].Rotation = anim.AxisAngle(m.V(1, 0, 0), math.Asin(distance))
	s.ToWorld(world, pose.Local)
	return world
}

func meter(s *anim.Skeleton, world []anim.Affine) *Meter {
	meter := NewGauge(s, [][]int{{strap}}, make([]bool, len(s.Nodes))).NewMeter()
	meter.Pose(world)
	return meter
}

func TestItMeasuresShareAndDepthOnAnyKindOfBody(t *testing.T) {
	body := m.Bone{Head: m.V(0, 0, 0), Tail: m.V(0, 2, 0), Radius: 0.2}
	for name, change := range map[string]func(*anim.Skeleton){
		"closed":      func(*anim.Skeleton) {},
		"inside out":  func(s *anim.Skeleton) { m.Reshape(s, trunk, m.V(-1, 1, 1).Mul) },
		"overlapping": func(s *anim.Skeleton) { m.AddSkin(s.Surface(), trunk, body, m.Rings, m.Sides) },
		"dense":       func(s *anim.Skeleton) { m.AddSkin(s.Surface(), trunk, body, 100, 100) },
		"open at both ends": func(s *anim.Skeleton) {
			surface := s.Surface()
			surface.Triangles = slices.DeleteFunc(surface.Triangles, func(t [3]int32) bool {
				y := (surface.Vertices[t[0]].Position.Y + surface.Vertices[t[2]].Position.Y) / 2
				return y < 0 || y > 2
			})
		},
	} {
		s := post()
		change(s)
		if free := meter(s, swung(s, 0.09)).Measure(0, nil); free.Share != 0 || free.Bone != -1 {
			t.Errorf("%s: clear of the body, it reads %+v", name, free)
		}
		// It enters half way down, and is noticed 0.008 further in.
		sunk := meter(s, swung(s, 0.2))
		got := sunk.Measure(0, nil)
		if math.Abs(got.Share-0.46) > 0.03 || math.Abs(got.Depth-0.1) > 0.006 ||
			got.Bone != strap || got.Into != trunk {
			t.Errorf("%s: it reads %+v", name, got)
		}
		spots := sunk.Spots(nil, 0, nil)
		if len(spots) == 0 || slices.ContainsFunc(spots, func(spot Spot) bool { return spot.Corners[0].Z > 0.2 }) {
			t.Errorf("%s: %d spots, some outside the body", name, len(spots))
		}
	}
}

func TestItExcusesWhatNoSimulationCouldHelp(t *testing.T) {
	buried := post(m.Chain("trunk", "belt", 0.35, m.V(0, 0.6, 0), m.V(0, 0.7, 0))...)
	if got := meter(buried, swung(buried, 0.005)).Measure(0, nil); got.Share != 0 {
		t.Errorf("modelled under a belt, it reads %+v", got)
	}
	s := post()
	if got := meter(s, swung(s, 0.2)).Measure(0, swung(s, 0.2)); got.Share != 0 {
		t.Errorf("keyed into the body, it reads %+v", got)
	}
	if got := meter(s, swung(s, 0.2)).Measure(0, swung(s, 0)); got.Share < 0.4 {
		t.Errorf("keyed clear of the body, it reads %+v", got)
	}
	fist := post(m.Chain("trunk", "fist", 0.06, m.V(0, 1.55, 1), m.V(0, 1.7, 1))...)
	for drop, found := range map[float64]bool{0: false, 0.8: true} {
		world := swung(fist, 0)
		world[3].T = world[3].T.Add(m.V(0, -0.015-drop, -0.7))
		if got := meter(fist, world).Measure(0, nil); (got.Share > 0.005) != found {
			t.Errorf("with a fist %g below where it is pinned, it reads %+v", drop, got)
		}
	}
}

func TestTheTreeAgreesWithGeometryInAnyPose(t *testing.T) {
	s, random := m.Build(m.Person(), m.Style{}), rand.New(rand.NewPCG(3, 4))
	vector := func() anim.Vec3 { return m.V(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()) }
	body := solid{mesh: NewGauge(s, nil, make([]bool, len(s.Nodes))).body}
	pose, world := s.RestPose(), make([]anim.Affine, len(s.Nodes))
	for i := range pose.Local {
		pose.Local[i].Rotation = anim.AxisAngle(vector().Unit(), random.Float64())
	}
	s.ToWorld(world, pose.Local)
	body.pose(world)
	points := body.Skin(nil, world)
	for range 300 {
		p := points[random.IntN(len(points))].AddScaled(vector(), 0.03)
		least, angle := math.Inf(1), 0.0
		for _, t := range body.Triangles {
			least = min(least, squareToTriangle(p, points[t[0]], points[t[1]], points[t[2]]))
			toward := func(k int) anim.Vec3 { return points[t[k]].Sub(p).Unit() }
			a, b, c := toward(0), toward(1), toward(2)
			angle += math.Atan2(a.Dot(b.Cross(c)), 1+a.Dot(b)+b.Dot(c)+c.Dot(a))
		}
		distance, _ := body.nearest(p)
		winding := math.Round(angle / (2 * math.Pi))
		if body.enclosure(p) != 6*int(winding) || math.Abs(distance-math.Sqrt(least)) > 1e-12 {
			t.Fatalf("at %v: %d rays and %g away, but it winds %g and is %g away",
				p, body.enclosure(p), distance, winding, math.Sqrt(least))
		}
	}
}

func TestARayThroughAVertexCountsOnce(t *testing.T) {
	s := post()
	if got := meter(s, s.RestWorld()).body.enclosure(m.V(0, 2, 0)); got != 6 {
		t.Errorf("%d of 6 rays say that the middle is inside", got)
	}
}
