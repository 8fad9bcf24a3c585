package solver_test

import (
	"flag"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/internal/ropetest"
	"sinew/solver/rig"
)

// awkwardScene is a three-bone chain and two targets, whose places, turns and scales come from
// short lists. So targets sit on roots, lengths and scales are zero, and directions are opposite.
func awkwardScene(t *rapid.T) puppet {
	places := rapid.SampledFrom([]anim.Vec3{
		{}, {}, {Y: 1}, {Y: -1}, {X: 1}, {Z: -1}, {Y: 1e-12}, {X: 0.3, Y: 0.5, Z: -0.2}, {Y: 1e4},
	})
	turns := rapid.SampledFrom([]anim.Quat{
		{W: 1}, {W: 1}, {W: -1}, {X: 1}, {Y: 1}, anim.AxisAngle(anim.Vec3{Y: 1}, math.Pi/2), anim.Exp(uniform(1)),
	})
	scales := rapid.SampledFrom([]anim.Vec3{
		uniform(1), uniform(1), uniform(1), uniform(1), {}, {X: 1, Z: 1}, {Y: 1}, {X: -1, Y: 1, Z: 1}, uniform(1e-9),
		uniform(100),
	})
	draw := func(float64) anim.Transform {
		return anim.Transform{
			Translation: places.Draw(t, "place"), Rotation: turns.Draw(t, "turn"), Scale: scales.Draw(t, "scale"),
		}
	}
	p := puppet{ropetest.New()}
	p.Chain("bone", ropetest.Base, 3, anim.Vec3{}, anim.Vec3{})
	p.Add("pole", -1, anim.Vec3{})
	clip := &anim.Clip{Name: moveClip}
	for node := range p.Nodes {
		p.Nodes[node].Rest = draw(0)
		if rapid.Bool().Draw(t, "keyed") {
			clip.Tracks = append(clip.Tracks, keyNode(node, 3, draw)...)
		}
	}
	p.Clips = []*anim.Clip{clip}
	return p
}

// awkwardConstraint fills in any type from its declarations, with the ends of each range.
func awkwardConstraint(t *rapid.T, kind *rig.Type) rig.Constraint {
	c := kind.New()
	if armature, ok := c.(*rig.Armature); ok {
		other := rig.ArmatureTarget{Target: rig.Target{"other"}, Weight: rig.Constant(1)}
		armature.Targets = []rig.ArmatureTarget{other, other}
	}
	for _, field := range rig.ConstraintFields(c) {
		if field.Name == "enabled" || !field.Required && rapid.Bool().Draw(t, "keep "+field.Name) {
			continue
		}
		number := func() float64 {
			return min(max(rapid.SampledFrom([]float64{0, 1e-9, 0.5, 1, -1, 3, 180, -180, 1e9, -1e9}).Draw(t,
				field.Name), field.Min), field.Max)
		}
		switch {
		case field.Number != nil:
			*field.Number = rig.Constant(number())
		case field.Float != nil:
			*field.Float = number()
		case field.Int != nil:
			*field.Int = int(number())
		case field.Vector != nil:
			*field.Vector = anim.Vec3{X: number(), Y: number(), Z: number()}
		case field.Flag != nil:
			*field.Flag = !*field.Flag
		case field.Choices != nil:
			*field.Text = rapid.SampledFrom(field.Choices).Draw(t, field.Name)
		case field.Target != nil:
			*field.Target = rig.Target{rapid.SampledFrom([]string{"other", "pole", "root"}).Draw(t, field.Name)}
		case field.Text != nil && field.Refers == rig.RefersToClip:
			*field.Text = moveClip
		}
	}
	return c
}

func finite(vectors ...anim.Vec3) bool {
	return !slices.ContainsFunc(vectors, func(v anim.Vec3) bool {
		return math.IsNaN(v.Len()) || math.IsInf(v.Len(), 0)
	})
}

func checkFinite(t *rapid.T, player *solver.Player, guides *inspect.Guides) {
	for node, local := range player.Pose().Local {
		m, q := player.World()[node], local.Rotation
		if !finite(local.Translation, local.Scale, m.X, m.Y, m.Z, m.T) || !(math.Abs(q.Dot(q)-1) < 1e-5) {
			t.Fatalf("node %d is at %v", node, local)
		}
	}
	if slices.ContainsFunc(guides.Lines, func(l inspect.GuideLine) bool { return !finite(l.From, l.To) }) ||
		slices.ContainsFunc(guides.Points, func(p inspect.GuidePoint) bool { return !finite(p.At) }) ||
		slices.ContainsFunc(guides.Triangles, func(f inspect.GuideTriangle) bool { return !finite(f.A, f.B, f.C) }) {
		t.Fatal("a guide is not finite")
	}
}

func seedRapid(t *testing.T) {
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
}

func TestNoInputGivesNaN(t *testing.T) {
	seedRapid(t)
	for _, kind := range rig.Types() {
		t.Run(kind.Name, rapid.MakeCheck(func(t *rapid.T) {
			p, bones := awkwardScene(t), []string{"bone1", "bone2", "bone3"}
			r := rigOn(bones[rapid.IntRange(0, 2).Draw(t, "first bone"):], awkwardConstraint(t, kind))
			s, _ := anim.NewSkeleton(p.Nodes)
			program, err := solver.Compile(s, p.Clips, r)
			if err != nil {
				t.Skip(err)
			}
			run, err := program.Solve(t.Context(), program.Motions()[0], nil)
			if err != nil {
				t.Fatal(err)
			}
			player, guides := run.NewPlayer(), &inspect.Guides{}
			for _, frame := range []float64{0, 0.5, 1, 2} {
				player.Guides(frame/30, guides, nil)
				checkFinite(t, player, guides)
			}
		}))
	}
}
