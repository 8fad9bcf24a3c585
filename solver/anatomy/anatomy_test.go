package anatomy

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"sinew/solver/anim"
	m "sinew/solver/internal/bodytest"
)

func nameless(string) string { return "" }

// namer spells bones as a plain build of the same mannequin names them.
func namer(bones []m.Bone) func(...int) string {
	s := m.Build(bones, m.Style{})
	return func(nodes ...int) string {
		var names []string
		for _, node := range nodes {
			if node != None {
				names = append(names, s.Nodes[node].Name)
			}
		}
		return strings.Join(names, " ")
	}
}

func describe(bones []m.Bone, b *Body) []string {
	names := namer(bones)
	lines := []string{names(b.Root, b.Hips) + " / " + names(b.Spine...) + " / " + names(b.Neck...) + " / " +
		names(b.Head)}
	for _, l := range b.Limbs() {
		if l.Side == Left {
			lines = append(lines, fmt.Sprintf("%d: %s / %s / %d twists, %d digits",
				l.Pair, names(l.Segments()...), names(l.End), len(l.Twists), len(l.digits)))
		}
	}
	return append(lines, fmt.Sprint(len(b.Legs), len(b.Arms), len(b.wings)))
}

func spider() []m.Bone {
	bones := slices.Concat(
		m.Chain("", "hips chest head", 0.1, m.Line(m.V(0, 0.15, -0.2), m.V(0, 0.15, 0.25), 3)...),
		m.Chain("chest", "anchor.*", 0.03, m.V(0.02, 0.15, 0), m.V(0.08, 0.15, 0)),
	)
	for i, z := range []float64{0.6, 0.2, -0.2, -0.6} {
		names := strings.ReplaceAll("legN_a.* legN_b.* legN_c.*", "N", fmt.Sprint(i))
		bones = append(bones, m.Chain("anchor.*", names, 0.02, m.V(0.08, 0.15, z/10), m.V(0.35, 0.45, z/2),
			m.V(0.6, 0.3, z*0.8), m.V(0.75, 0, z))...)
	}
	return bones
}

func twisted() []m.Bone {
	return slices.Concat(
		slices.DeleteFunc(m.Person(), func(b m.Bone) bool { return b.Head.Y < 0.93 && b.Radius > 0 }),
		m.Chain("hips", "thigh.* thigh.*.001 shin.* shin.*.001 foot.*", 0.05,
			m.V(0.1, 0.9, 0), m.V(0.1, 0.7, 0.02), m.V(0.1, 0.5, 0.04), m.V(0.1, 0.29, 0.02), m.V(0.1, 0.08, 0),
			m.V(0.1, 0.04, 0.18)),
	)
}

func TestBodiesAreFoundWithOrWithoutNames(t *testing.T) {
	const trunk, arm = "root hips / spine chest / neck / head", "0: upper_arm.L forearm.L / hand.L / 0 twists, 2 digits"
	for name, c := range map[string]struct {
		bones []m.Bone
		want  []string
	}{
		"person":  {m.Person(), []string{trunk, "0: thigh.L shin.L / foot.L / 0 twists, 1 digits", arm, "2 2 0"}},
		"twisted": {twisted(), []string{trunk, "0: thigh.L shin.L / foot.L / 2 twists, 0 digits", arm, "2 2 0"}},
		"beast": {m.Beast(), []string{
			trunk, "0: front_leg1.L front_leg2.L / front_paw.L / 0 twists, 0 digits",
			"1: hind_leg1.L hind_leg2.L hind_leg3.L / hind_paw.L / 0 twists, 0 digits", "4 0 0",
		}},
		"spider": {spider(), []string{
			"hips hips / chest /  / head", "0: leg0_a.L leg0_b.L leg0_c.L /  / 0 twists, 0 digits",
			"1: leg1_a.L leg1_b.L leg1_c.L /  / 0 twists, 0 digits",
			"2: leg2_a.L leg2_b.L leg2_c.L /  / 0 twists, 0 digits",
			"3: leg3_a.L leg3_b.L leg3_c.L /  / 0 twists, 0 digits", "8 0 0",
		}},
	} {
		for quarter := range 4 {
			for _, rename := range []func(string) string{nil, nameless} {
				turn := anim.AxisAngle(anim.Vec3{Y: 1}, float64(quarter)*math.Pi/2)
				body := Find(m.Build(c.bones, m.Style{Turn: m.AlongY, Armature: turn, Unit: 100, Rename: rename}))
				diff := cmp.Diff(c.want, describe(c.bones, body))
				if diff != "" || body.Forward.Dist(turn.Rotate(anim.Vec3{Z: 1})) > 1e-9 {
					t.Errorf("%s turned %d quarters, nameless %t: faces %v\n%s",
						name, quarter, rename != nil, body.Forward, diff)
				}
			}
		}
	}
}

func TestNamingSchemes(t *testing.T) {
	want := describe(m.Person(), Find(m.Build(m.Person(), m.Style{})))
	for scheme, c := range map[string]struct{ format, left, right, words string }{
		"Mixamo": {"mixamorig:%[2]s%[1]s",
			"Left", "Right", "thigh UpLeg shin Leg foot Foot toe ToeBase upper_arm Arm forearm ForeArm hand Hand"},
		"Unreal": {"%s_%s",
			"l", "r", "hips pelvis shin calf toe ball shoulder clavicle upper_arm upperarm forearm lowerarm"},
		"VRoid":  {"J_Bip_%[2]s_%[1]s", "L", "R", "thigh UpperLeg shin LowerLeg upper_arm UpperArm forearm LowerArm"},
		"Rigify": {"DEF-%s.%s", "L", "R", "hips spine.000 chest spine.003 neck spine.004 head spine.006"},
	} {
		rename := func(name string) string {
			stem, side, _ := strings.Cut(name, ".")
			return fmt.Sprintf(c.format, strings.NewReplacer(strings.Fields(c.words)...).Replace(stem),
				map[string]string{"L": c.left, "R": c.right}[side])
		}
		// Leaning back, it has little shape to go by.
		for _, tilt := range []float64{0, -0.5} {
			s := m.Build(m.Person(), m.Style{Rename: rename, Armature: anim.AxisAngle(anim.Vec3{X: 1}, tilt)})
			if diff := cmp.Diff(want, describe(m.Person(), Find(s))); diff != "" {
				t.Errorf("%s, tilted %g:\n%s", scheme, tilt, diff)
			}
		}
	}
}

func TestRolesOverruleShape(t *testing.T) {
	named := m.Build(m.Person(), m.Style{})
	var roles []Role
	for role, name := range map[string]string{"hips": "spine", "leftUpperLeg": "shin.L", "leftLowerLeg": "foot.L",
		"leftFoot": "toe.L"} {
		node, _ := named.Lookup(name)
		roles = append(roles, Role{role, node})
	}
	body := Find(m.Build(m.Person(), m.Style{Rename: nameless}), roles...)
	if leg := body.Legs[0]; namer(m.Person())(body.Hips, leg.Upper, leg.Lower, leg.End) != "spine shin.L foot.L toe.L" {
		t.Errorf("found %v", describe(m.Person(), body))
	}
}

func TestControlsAndPoles(t *testing.T) {
	body, names := Find(m.Build(m.Beast(), m.Style{})), namer(m.Beast())
	got := names(body.controls...) + " / " + names(body.Legs[1].Pole, body.Legs[2].Pole)
	if got != "pole.L pole.R / pole.R" || !body.Legs[0].Detached {
		t.Errorf("controls and poles: %s; detached: %t", got, body.Legs[0].Detached)
	}
}

func dressed() []m.Bone {
	bones := slices.Concat(m.Person(),
		m.Chain("head", "pony_tail1 pony_tail2 pony_tail3", 0.02, m.Line(m.V(0, 1.75, -0.11), m.V(0, 1.3, -0.2), 3)...),
		m.Chain("head", "jaw tongue1 tongue2", 0.01, m.Line(m.V(0, 1.62, 0), m.V(0, 1.61, 0.14), 3)...),
	)
	for i, z := range []float64{0.1, -0.1} {
		names := strings.ReplaceAll("skirtN_a.* skirtN_b.* skirtN_c.*", "N", fmt.Sprint(i))
		bones = append(bones, m.Chain("hips", names, 0.02, m.Line(m.V(0.12, 0.95, z), m.V(0.25, 0.4, 2*z), 3)...)...)
	}
	return bones
}

func TestLooseParts(t *testing.T) {
	for name, c := range map[string]struct {
		bones []m.Bone
		want  []string
	}{
		"person":  {m.Person(), nil},
		"spider":  {spider(), nil},
		"beast":   {m.Beast(), []string{"ear: 6 from ear1.L", "tail: 5 from tail1"}},
		"dressed": {dressed(), []string{"cape: 12 from skirt0_a.L", "hair: 3 from pony_tail1"}},
		"rope":    {m.Chain("", "a b c d", 0.02, m.Line(m.V(0, 0, 0), m.V(0, 1, 0), 4)...), []string{"tail: 3 from b"}},
	} {
		for _, rename := range []func(string) string{nil, nameless} {
			s := m.Build(c.bones, m.Style{Rename: rename})
			var got []string
			for _, part := range Find(s).Loose(s) {
				got = append(got,
					fmt.Sprintf("%s: %d from %s", part.Kind, len(part.Bones), namer(c.bones)(part.Bones[0])))
			}
			slices.Sort(got)
			if !slices.Equal(got, c.want) {
				t.Errorf("%s, nameless %t: found %q, want %q", name, rename != nil, got, c.want)
			}
		}
	}
}

func TestALoneChainOnTheTrunkIsAStrapIfItIsThin(t *testing.T) {
	for radius, want := range map[float64]Kind{0.01: Hair, 0.1: Cape} {
		chain := m.Chain("hips", "a b c", radius, m.Line(m.V(0, 0.95, -0.2), m.V(0, 0.2, -0.25), 3)...)
		s := m.Build(slices.Concat(m.Person(), chain), m.Style{})
		if parts := Find(s).Loose(s); len(parts) != 1 || parts[0].Kind != want {
			t.Errorf("with a radius of %g it found %+v, want one %s", radius, parts, want)
		}
	}
}

func TestRigidMeshesNeedAPivot(t *testing.T) {
	for origin, want := range map[anim.Vec3]int{{}: 1, {Y: -1.4}: 0} {
		nodes := slices.Clone(m.Build(m.Person(), m.Style{}).Nodes)
		cape := anim.Node{Name: "Cape", Parent: 4, Mesh: true, Rest: anim.IdentityTransform(),
			Skin: anim.SkinSummary{Weight: 1, Centroid: m.V(0, -0.4, -0.1).Sub(origin)}}
		cape.Rest.Translation, cape.Skin.Points = origin,
			[]anim.Vec3{m.V(0.2, 0, 0).Sub(origin), m.V(-0.2, -0.8, -0.2).Sub(origin)}
		s, _ := anim.NewSkeleton(append(nodes, cape))
		if parts := Find(s).Loose(s); len(parts) != want {
			t.Errorf("with its origin at %v: %+v", origin, parts)
		}
	}
}

func TestAnySkeletonGivesASoundBody(t *testing.T) {
	names := []string{"", "head", "hips", "leg.L", "leg.R", "foot.L", "hand_r", "arm_r", "twist", "tail", "wing.L",
		"pole.L", "neck", "thigh.L"}
	roles := []string{"head", "hips", "leftUpperLeg", "leftLowerLeg", "leftFoot"}
	err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "2000"),
		flag.Set("rapid.nofailfile", "true"))
	if err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		nodes := make([]anim.Node, rapid.IntRange(0, 14).Draw(t, "count"))
		place := func() float64 { return float64(rapid.IntRange(-1, 1).Draw(t, "place")) }
		var cast []Role
		for i := range nodes {
			nodes[i] = anim.Node{
				Name: rapid.SampledFrom(names).Draw(t, "name"), Parent: rapid.IntRange(-1, i-1).Draw(t, "parent"),
				Rest:  anim.IdentityTransform(),
				Joint: place() != 1, Skin: anim.SkinSummary{Weight: place() + 1},
			}
			nodes[i].Rest.Translation = m.V(place(), place(), place())
			if role := rapid.IntRange(0, 30).Draw(t, "role"); role < len(roles) {
				cast = append(cast, Role{roles[role], i})
			}
		}
		s, _ := anim.NewSkeleton(nodes)
		body := Find(s, cast...)
		for node, other := range body.Counterpart {
			if body.Counterpart[other] != node {
				t.Fatalf("node %d mirrors %d, but not the other way round", node, other)
			}
		}
		for _, part := range body.Loose(s) {
			for _, limb := range body.Limbs() {
				if slices.ContainsFunc(limb.Chain(s), func(bone int) bool {
					return slices.Contains(part.Bones, bone)
				}) {
					t.Fatalf("%+v is loose, and in %+v", part, limb)
				}
			}
		}
	})
}

func TestOneFootForwardDoesNotTurnTheBody(t *testing.T) {
	bones := slices.DeleteFunc(m.Person(), func(b m.Bone) bool { return b.Head.Y < 0.93 && b.Radius > 0 })
	bones = slices.DeleteFunc(bones, func(b m.Bone) bool { return b.Head.X > 0.7 })
	for side, x := range map[string]float64{"L": 0.1, "R": -0.1} {
		names := strings.ReplaceAll("thigh.* shin.* foot.* toe.*", "*", side)
		bones = append(bones, m.Chain("hips", names, 0.05, m.V(x, 0.92, x/2), m.V(x, 0.5, 3*x), m.V(x, 0.09, 4*x),
			m.V(x, 0.04, 4*x+0.12), m.V(x, 0.04, 4*x+0.2))...)
	}
	if forward := Find(m.Build(bones, m.Style{})).Forward; forward.Dist(anim.Vec3{Z: 1}) > 1e-9 {
		t.Errorf("it faces %v", forward)
	}
}
