package reskin_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"sinew/app/reskin"
	"sinew/app/reskin/reskintest"
	"sinew/assets"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/solver/testenv"
	"sinew/solver/tools/autorig"
	"sinew/solver/tools/loose"
)

func survey(m *assets.Model) *reskin.Survey {
	return reskin.NewSurvey(m, autorig.Body(m.Skeleton, m.VRM))
}

// summary lists parts by name and shape, with a question mark on the doubtful.
func summary(parts []loose.Part) string {
	var words []string
	for _, part := range parts {
		word := part.Recipe.Name + ":" + part.Recipe.Shape
		if part.Doubt != "" {
			word += "?"
		}
		words = append(words, word)
	}
	slices.Sort(words)
	return strings.Join(words, " ")
}

func pair(f *reskintest.Figure, radius func(down float64) float64) {
	for _, x := range []float64{-1, 1} {
		f.Skinned("Body", "head", reskintest.Tube(anim.Vec3{X: 0.05 * x, Y: 1.7}, anim.Vec3{X: 0.2 * x, Y: 2}, radius))
	}
}

func TestFindGoesByShapeAndName(t *testing.T) {
	thin := func(float64) float64 { return 0.02 }
	behind := reskintest.Tube(anim.Vec3{Y: 0.95, Z: -0.12}, anim.Vec3{Y: 0.7, Z: -0.6}, thin)
	panel := func(across, down float64) anim.Vec3 { return anim.Vec3{X: 0.2*across - 0.1, Y: 1 - 0.4*down, Z: 0.16} }
	for name, c := range map[string]struct {
		dress func(*reskintest.Figure)
		want  string
	}{
		"bare":    {func(*reskintest.Figure) {}, ""},
		"unnamed": {func(f *reskintest.Figure) { *f = *reskintest.Dressed(1) }, "cape:fan ponytail:strand skirt:ring"},
		"armoured skirt": {func(f *reskintest.Figure) {
			f.Skinned("Armor_Skirt", "hips", reskintest.Skirt(0.55))
		}, ""},
		"rigid hem":      {func(f *reskintest.Figure) { f.Rigid("A", "hips", reskintest.Skirt(0.55)) }, "skirt:ring?"},
		"shield":         {func(f *reskintest.Figure) { f.Rigid("Shield", "chest", reskintest.Cape(0.7)) }, ""},
		"unnamed shield": {func(f *reskintest.Figure) { f.Rigid("Thing", "chest", reskintest.Cape(1)) }, "cape:fan?"},
		"short cloak":    {func(f *reskintest.Figure) { f.Rigid("Cloak", "chest", reskintest.Cape(1)) }, "cloak:fan"},
		"flag in hand":   {func(f *reskintest.Figure) { f.Rigid("Cloth", "hand.L", reskintest.Cape(0.7)) }, ""},
		"sword":          {func(f *reskintest.Figure) { f.Rigid("Sword", "hips", behind) }, ""},
		"unnamed sword":  {func(f *reskintest.Figure) { f.Rigid("Thing", "hips", behind) }, "tail:strand?"},
		"tail":           {func(f *reskintest.Figure) { f.Skinned("Tail", "hips", behind) }, "tail:strand"},
		"loincloth":      {func(f *reskintest.Figure) { f.Skinned("Loincloth", "hips", panel) }, "loincloth:fan"},
		"tasset":         {func(f *reskintest.Figure) { f.Skinned("Body", "hips", panel) }, "cloth:fan?"},
		"scarf": {func(f *reskintest.Figure) {
			f.Skinned("Scarf", "chest", reskintest.Tube(anim.Vec3{Y: 1.48, Z: 0.1}, anim.Vec3{Y: 1.1, Z: 0.2}, thin))
		}, "scarf:strand"},
		"long hair": {func(f *reskintest.Figure) {
			for i := range 9 {
				x := 0.02*float64(i) - 0.08
				f.Skinned("Hair", "head", reskintest.Tube(anim.Vec3{X: x, Y: 1.72, Z: -0.09},
					anim.Vec3{X: 1.3 * x, Y: 1.2, Z: -0.17}, thin))
			}
		}, "hair:fan"},
		"ears": {func(f *reskintest.Figure) {
			pair(f, func(down float64) float64 { return 0.012 + 0.025*math.Sin(math.Pi*down) })
		}, "ear_l:strand ear_r:strand"},
		"horns": {func(f *reskintest.Figure) {
			pair(f, func(down float64) float64 { return 0.035 * (1 - down) })
		}, "ear_l:strand? ear_r:strand?"},
	} {
		for _, detail := range []int{1, 3} {
			t.Run(fmt.Sprint(name, detail), func(t *testing.T) {
				f := reskintest.New(detail)
				c.dress(f)
				if got := summary(survey(f.Model(t)).Find(rig.New())); got != c.want {
					t.Errorf("found %q, want %q", got, c.want)
				}
			})
		}
	}
}

func TestFindIsTheSameAtAnyScaleAndHeading(t *testing.T) {
	for _, scale := range []float64{0.01, 100} {
		f := reskintest.Dressed(1)
		f.Turn("hips", anim.AxisAngle(anim.Vec3{Y: 1}, 2))
		hips := &f.Nodes[0].Rest
		hips.Translation, hips.Scale = hips.Translation.Scale(scale), hips.Scale.Scale(scale)
		if got := summary(survey(f.Model(t)).Find(rig.New())); got != "cape:fan ponytail:strand skirt:ring" {
			t.Errorf("at a scale of %g found %q", scale, got)
		}
	}
}

func TestBrokenMeshesStillWork(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 10 {
		m := reskintest.Dressed(1).Model(t)
		for _, part := range m.Parts {
			for range 12 { // fins on edges, repeated and flipped faces, and faces with no area
				at := 3 * random.IntN(len(part.Indices)/3)
				a, b, c := part.Indices[at], part.Indices[at+1], part.Indices[at+2]
				part.Indices = append(part.Indices, a, b, min(c+2, uint32(part.Vertices()-1)), c, b, a, a, a, b)
			}
		}
		s := survey(m)
		parts := s.Find(rig.New())
		if got := summary(parts); got != "cape:fan ponytail:strand skirt:ring" {
			t.Fatalf("found %q", got)
		}
		boned, _ := apply(t, m, recipesOf(parts))
		checkSkin(t, m, boned)
	}
}

func TestBudgetThinsChainsBeforeItDropsParts(t *testing.T) {
	found := survey(reskintest.Dressed(1).Model(t)).Find(rig.New())
	for budget, wantSure := range map[int]int{0: 0, 4: 1, 8: 3, 30: 3, 55: 3, 1000: 3} {
		parts, bones, sure := slices.Clone(found), 0, 0
		loose.FitBudget(parts, budget)
		for _, part := range parts {
			if part.Doubt == "" {
				bones, sure = bones+len(part.Recipe.BoneNames()), sure+1
			}
		}
		if bones > budget || bones < min(budget, 70)*3/4 || sure != wantSure {
			t.Errorf("a budget of %d gave %d parts %d bones", budget, sure, bones)
		}
	}
}

func TestMarksBecomeRecipes(t *testing.T) {
	m := reskintest.Dressed(1).Model(t)
	s := survey(m)
	near := func(p anim.Vec3) []int32 {
		return []int32{int32(slices.IndexFunc(s.Points, func(q anim.Vec3) bool { return q.Dist(p) < 0.02 }))}
	}
	node := func(name string) []int {
		found, _ := m.Skeleton.Lookup(name)
		return []int{found}
	}
	for want, marks := range map[string]loose.Marks{
		"fan on chest":   {Meshes: node("Object1")},
		"strand on head": {Meshes: node("Object2")},
		"ring on hips":   {Pieces: near(reskintest.Skirt(0.55)(0, 1))},
		"fan on hips":    {Brush: []rig.Dab{{Center: anim.Vec3{Y: 0.75, Z: 0.24}, Radius: 0.25}}},
	} {
		recipe, err := s.RecipeFor(marks, rig.New())
		if got := recipe.Shape + " on " + recipe.Parent; err != nil || got != want {
			t.Fatalf("got %q and %v, want %q", got, err, want)
		}
		plan, _ := s.Plan(&recipe)
		marked := s.Marked(marks)
		for _, w := range plan.Weights {
			if !slices.Contains(marked, w.Vertex) || s.Island[w.Vertex] != s.Island[marked[0]] {
				t.Fatalf("the %s moves a vertex of something else", want)
			}
		}
		if 3*len(plan.Weights) < 2*len(marked) {
			t.Errorf("the %s moves %d of %d vertices", want, len(plan.Weights), len(marked))
		}
	}
	if _, err := s.RecipeFor(loose.Marks{Meshes: node("Body")}, rig.New()); err == nil {
		t.Error("the whole body became cloth")
	}
}

func TestSamples(t *testing.T) {
	for path, want := range map[string]string{
		"cases/dancer-unboned.glb":             "cape:fan ponytail:strand skirt:ring",
		"models/mage.glb":                      "cape:fan hat:strand",
		"characters/kaykit-skeleton-rogue.glb": "cape:fan",
		"characters/quaternius-witch.gltf":     "hat:strand? skirt:ring",
		"characters/quaternius-dress.fbx":      "ponytail:strand skirt:ring",
		"characters/kenney-ponytail.glb":       "ponytail:fan",
		"characters/mesh2motion-bunny.glb":     "ear_l:strand ear_r:strand",
		"characters/quaternius-pig.fbx":        "ear_l:strand? ear_r:strand? tail:strand",

		"cases/dancer.glb": "", "characters/quaternius-woman.fbx": "", "characters/quaternius-horse.fbx": "",
		"characters/makehuman-unreal.fbx": "", "characters/ozz-arnaud.fbx": "", "characters/seed-san.fbx": "",
		"models/sintel.glb": "", "models/lumberjack.glb": "", "models/robot.glb": "", "models/goblin-webp.glb": "",
		"models/godette.vrm": "", "models/cool-loops.vrm": "", "models/kenney-character.fbx": "", "models/fox.glb": "",
		"models/wolf.glb": "", "models/dragon.glb": "", "models/spider.glb": "", "models/raptor-meshopt.glb": "",
	} {
		t.Run(path, func(t *testing.T) {
			m, err := assets.Load(testenv.Shared(t, path))
			if err != nil {
				t.Fatal(err)
			}
			parts := survey(m).Find(rig.New())
			if got := summary(parts); got != want {
				t.Fatalf("found %q, want %q", got, want)
			}
			if len(parts) > 0 {
				boned, _ := apply(t, m, recipesOf(parts))
				checkSkin(t, m, boned)
			}
		})
	}
}
