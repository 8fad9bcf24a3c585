package bodyfit_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"sinew/solver/anatomy"
	"sinew/solver/anim"
	m "sinew/solver/internal/bodytest"
	"sinew/solver/tools/bodyfit"
)

func node(s *anim.Skeleton, name string) int {
	found, ok := s.Lookup(name)
	if !ok {
		panic("no bone " + name)
	}
	return found
}

func fit(s *anim.Skeleton, simulated ...int) []bodyfit.Capsule {
	return bodyfit.Fit(s, anatomy.Find(s), simulated)
}

// ball is one of the spheres that a capsule is made of, in the world.
type ball struct {
	center anim.Vec3
	radius float64
}

func balls(s *anim.Skeleton, capsules []bodyfit.Capsule) (all []ball) {
	const steps = 40
	for _, c := range capsules {
		world := s.RestWorld()[c.Bone]
		for i := range steps + 1 {
			along := float64(i) / steps
			radius := c.Radius + along*(c.EndRadius-c.Radius)
			all = append(all, ball{world.Point(c.Center.Lerp(c.End, along)), radius * world.X.Len()})
		}
	}
	return all
}

func height(all []ball, p anim.Vec3) float64 {
	least := math.Inf(1)
	for _, b := range all {
		least = min(least, p.Dist(b.center)-b.radius)
	}
	return least
}

// skinOf returns the vertices, and points within the triangles, of every node but some.
func skinOf(s *anim.Skeleton, except ...string) (points []anim.Vec3) {
	surface, random := s.Surface(), rand.New(rand.NewPCG(1, 2))
	vertices := surface.Skin(nil, s.RestWorld())
	for _, t := range surface.Triangles {
		name := s.Nodes[surface.Joints[surface.Vertices[t[0]].Joints[0]].Node].Name
		if !slices.ContainsFunc(except, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
			onEdge := vertices[t[0]].Lerp(vertices[t[1]], random.Float64())
			points = append(points, onEdge.Lerp(vertices[t[2]], random.Float64()))
		}
	}
	return points
}

func checkCovered(t *testing.T, s *anim.Skeleton, capsules []bodyfit.Capsule, except ...string) {
	t.Helper()
	all := balls(s, capsules)
	for _, p := range skinOf(s, except...) {
		if proud := height(all, p); proud > 1.15*bodyfit.Tolerance*s.Size() {
			t.Fatalf("the skin at %.3f stands %.4f proud of %d capsules", p, proud, len(capsules))
		}
	}
}

// reach returns how far some capsules go in a direction.
func reach(s *anim.Skeleton, capsules []bodyfit.Capsule, direction anim.Vec3) float64 {
	most := math.Inf(-1)
	for _, b := range balls(s, capsules) {
		most = max(most, b.center.Dot(direction)+b.radius)
	}
	return most
}

func named(capsules []bodyfit.Capsule, name string) []bodyfit.Capsule {
	return slices.DeleteFunc(slices.Clone(capsules), func(c bodyfit.Capsule) bool { return c.Name != name })
}

// shapely has a wide flat chest, tapered thighs and a boxy head.
func shapely(style m.Style) *anim.Skeleton {
	s := m.Build(m.Person(), style)
	m.Reshape(s, node(s, "chest"), func(p anim.Vec3) anim.Vec3 { return p.Mul(m.V(1.6, 1, 0.65)) })
	for side, name := range map[float64]string{0.1: "thigh.L", -0.1: "thigh.R"} {
		m.Reshape(s, node(s, name), func(p anim.Vec3) anim.Vec3 {
			grown := 1 + (p.Y-0.5)*1.6
			return m.V(side+(p.X-side)*grown, p.Y, p.Z*grown)
		})
	}
	m.Reshape(s, node(s, "head"), func(p anim.Vec3) anim.Vec3 {
		square := math.Hypot(p.X, p.Z) / max(math.Abs(p.X), math.Abs(p.Z), 1e-9)
		return p.Mul(m.V(square, 1, square))
	})
	return s
}

func TestAPersonIsCoveredSnugly(t *testing.T) {
	s := shapely(m.Style{Turn: m.AlongY})
	capsules := fit(s)
	if len(capsules) < 20 || len(capsules) > 35 {
		t.Errorf("it took %d capsules", len(capsules))
	}
	checkCovered(t, s, capsules)
	for name, bone := range map[string]string{
		"head": "head", "hips": "hips", "belly": "spine", "chest": "chest", "left shoulder": "shoulder.L",
		"right upper arm": "upper_arm.R", "left forearm": "forearm.L", "left hand": "hand.L",
		"right thigh": "thigh.R", "left shin": "shin.L", "right foot": "foot.R",
	} {
		if found := named(capsules, name); len(found) == 0 || found[0].Bone != node(s, bone) {
			t.Errorf("%q is %+v, and should be on %s", name, found, bone)
		}
	}
	if proud := -height(balls(s, capsules), m.V(0, 1.42, 0.085)); proud > 0.025 {
		t.Errorf("the capsules stand %.3f proud of a flat chest; one round it would stand 0.12", proud)
	}
	if width := reach(s, named(capsules, "head"), m.V(1, 0, 0)); width > 0.125 {
		t.Errorf("a head 0.1 wide got capsules %.3f wide; one round it would be 0.141", width)
	}
	thigh := named(capsules, "left thigh")[0]
	thin, thick := min(thigh.Radius, thigh.EndRadius), max(thigh.Radius, thigh.EndRadius)
	if math.Abs(thin-0.05) > 0.008 || math.Abs(thick-0.083) > 0.008 {
		t.Errorf("a thigh that tapers from 0.083 to 0.05 got %+v", thigh)
	}
}

func TestCapsulesMirrorEachOtherAndRepeat(t *testing.T) {
	s := shapely(m.Style{Turn: m.AlongY})
	capsules := fit(s)
	all := balls(s, capsules)
	for _, b := range all {
		if !slices.ContainsFunc(all, func(other ball) bool {
			return other.center.Dist(b.center.Mul(m.V(-1, 1, 1))) < 0.002 && math.Abs(other.radius-b.radius) < 1e-9
		}) {
			t.Fatalf("nothing mirrors %+v", b)
		}
	}
	if again := fit(shapely(m.Style{Turn: m.AlongY})); !reflect.DeepEqual(again, capsules) {
		t.Errorf("it fitted\n%v\nand then\n%v", capsules, again)
	}
}

func TestUnitsScaleAndHeadingChangeNothing(t *testing.T) {
	plain := shapely(m.Style{})
	want := balls(plain, fit(plain))
	for _, scale := range []float64{0.01, 0.37, 100} {
		s := shapely(m.Style{Unit: 0.01})
		nodes := slices.Clone(s.Nodes)
		turn := anim.AxisAngle(m.V(0, 1, 0), math.Pi/2)
		nodes[0].Rest.Rotation, nodes[0].Rest.Scale = turn, nodes[0].Rest.Scale.Scale(scale)
		scaled, err := anim.NewSkeleton(nodes)
		if err != nil {
			t.Fatal(err)
		}
		scaled.SetSurface(s.Surface)
		got := balls(scaled, fit(scaled))
		if len(got) != len(want) {
			t.Fatalf("scale %g: %d balls, not %d", scale, len(got), len(want))
		}
		for i, b := range got {
			off := b.center.Scale(1 / scale).Dist(turn.Rotate(want[i].center))
			if off > 0.003 || math.Abs(b.radius/scale-want[i].radius) > 0.002 {
				t.Fatalf("scale %g: %+v, but %+v at scale 1", scale, b, want[i])
			}
		}
	}
}

func TestAnAnimalIsCoveredButForItsTailAndEars(t *testing.T) {
	s := m.Build(m.Beast(), m.Style{Turn: m.AlongY})
	capsules := fit(s)
	checkCovered(t, s, capsules, "tail", "ear")
	if behind := reach(s, capsules, m.V(0, 0, -1)); behind > 0.5 {
		t.Errorf("the rump ends at 0.49, and the capsules at %.3f", behind)
	}
	if len(named(capsules, "left foreleg")) < 2 || len(named(capsules, "right front foot")) == 0 {
		t.Errorf("it fitted %+v", capsules)
	}
}

func TestPropsAndSimulatedBonesAreLeftOut(t *testing.T) {
	gadget := m.Chain("chest", "gadget", 0.05, m.V(0, 1.3, -0.2), m.V(0, 1.3, -0.6))
	s := m.Build(append(m.Person(), gadget...), m.Style{})
	sword := m.Bone{Head: m.V(0.78, 1.44, -0.1), Tail: m.V(0.78, 1.44, 0.9), Radius: 0.02}
	m.AddSkin(s.Surface(), node(s, "hand.L"), sword, 4, m.Sides)
	if behind := reach(s, fit(s), m.V(0, 0, -1)); behind < 0.63 {
		t.Errorf("a gadget that reaches 0.65 behind is covered to %.3f", behind)
	}
	capsules := fit(s, node(s, "gadget"))
	behind, ahead := reach(s, capsules, m.V(0, 0, -1)), reach(s, capsules, m.V(0, 0, 1))
	if behind > 0.14 || ahead > 0.26 {
		t.Errorf("the capsules reach %.3f behind and %.3f ahead", behind, ahead)
	}
}

func TestLegsThatASkirtHidesAreTakenFromTheBones(t *testing.T) {
	bones := m.Person()
	for i := range bones {
		if bones[i].Name == "thigh.*" || bones[i].Name == "hips" {
			bones[i].Radius = 0
		}
	}
	s := m.Build(bones, m.Style{Turn: m.AlongY})
	capsules := fit(s)
	all := balls(s, slices.Concat(named(capsules, "left thigh"), named(capsules, "hips")))
	for _, p := range append(m.Line(m.V(0.1, 0.92, 0), m.V(0.1, 0.55, 0.03), 8), m.V(0, 0.95, 0)) {
		if depth := -height(all, p); depth < 0.04 || depth > 0.11 {
			t.Errorf("at %.2f the leg is %.3f thick", p, depth)
		}
	}
}

func TestAControlRigsCapsulesGoOnTheBonesThatDeform(t *testing.T) {
	bones := m.Person()
	for i, bone := range m.Person() {
		if slices.Contains([]string{"hips", "spine", "chest", "neck", "head"}, bone.Name) {
			bones[i].Radius = 0
			bone.Name, bone.Parent = "DEF-spine.00"+string(rune('0'+i)), "root"
			bones = append(bones, bone)
		}
	}
	bones = append(bones, m.Chain("head", "DEF-nose", 0.02, m.V(0, 1.68, 0.09), m.V(0, 1.66, 0.13))...)
	s := m.Build(bones, m.Style{Turn: m.AlongY})
	capsules := fit(s)
	checkCovered(t, s, capsules)
	for name, bone := range map[string]string{
		"hips": "DEF-spine.001", "chest": "DEF-spine.003", "head": "DEF-spine.005",
	} {
		carried := func(c bodyfit.Capsule) bool { return c.Bone == node(s, bone) }
		if !slices.ContainsFunc(named(capsules, name), carried) {
			t.Errorf("%q is %+v, and should be on %s", name, named(capsules, name), bone)
		}
	}
}

func TestDegenerateSkinGivesFiniteCapsules(t *testing.T) {
	for name, move := range map[string]func(anim.Vec3) anim.Vec3{
		"flat":    func(p anim.Vec3) anim.Vec3 { return m.V(p.X, p.Y, 0) },
		"a point": func(anim.Vec3) anim.Vec3 { return anim.Vec3{} },
		"NaN":     func(p anim.Vec3) anim.Vec3 { return m.V(p.X, math.Sqrt(p.Y-1), p.Z) },
	} {
		s := m.Build(m.Person(), m.Style{})
		for i := range s.Nodes {
			m.Reshape(s, i, move)
		}
		for _, c := range fit(s) {
			size := c.Center.Len() + c.End.Len() + c.Radius + c.EndRadius
			if !(size < 10 && c.Radius > 0 && c.EndRadius > 0) {
				t.Errorf("%s: %+v", name, c)
			}
		}
	}
}

func BenchmarkFit100000Vertices(b *testing.B) {
	s := shapely(m.Style{})
	for _, bone := range m.Person()[1:4] {
		m.AddSkin(s.Surface(), node(s, bone.Name), bone, 180, 180)
	}
	body := anatomy.Find(s)
	for b.Loop() {
		bodyfit.Fit(s, body, nil)
	}
}
