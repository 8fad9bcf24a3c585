package project_test

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sinew/app/project"
	"sinew/app/reskin/reskintest"
	"sinew/assets"
	"sinew/assets/neutral"
	"sinew/bake"
	"sinew/solver/anim"
	"sinew/solver/check"
	"sinew/solver/rig"
)

func setUp(tb testing.TB, m *assets.Model, r *rig.Rig, options project.AutoOptions) project.SetUp {
	tb.Helper()
	made, err := project.Auto(m, r, options)
	if err != nil {
		tb.Fatal(err)
	}
	return made
}

func TestAutoWritesARigThatOpensAndNeedsNoMore(t *testing.T) {
	path := reskintest.Dressed(1).Save(t, t.TempDir())
	opened, err := project.Open(path, "")
	if err != nil {
		t.Fatal(err)
	}
	made := setUp(t, opened.Model, opened.Rig, project.AutoOptions{})
	if len(made.Boned) != 3 || len(made.Rig.Stacks) != 3 || made.Colliders == 0 {
		t.Fatalf("it made %d parts, %d stacks and %d colliders", len(made.Boned), len(made.Rig.Stacks), made.Colliders)
	}
	if _, err := project.WriteNewRig(made.Model, made.Rig, rig.PathBeside(path)); err != nil {
		t.Fatal(err)
	}
	reopened, err := project.Open(path, "")
	if err != nil {
		t.Fatal(err)
	}
	if again := setUp(t, reopened.Model, reopened.Rig, project.AutoOptions{}); !again.Rig.Equal(reopened.Rig) {
		t.Error("a second run changed the rig")
	}
	if same, _ := project.AddBones(reopened.Model, reopened.Rig.Clone()); same != reopened.Model {
		t.Error("the same recipes were applied again")
	}
	plain, _ := project.AddBones(reopened.Model, rig.New())
	if len(plain.Skeleton.Nodes) != len(opened.Model.Skeleton.Nodes) {
		t.Error("the bones outlived their recipes")
	}
}

func TestAutoKeepsToTheProfileAndTheUsersChoices(t *testing.T) {
	f := reskintest.New(1)
	f.Skinned("Skirt", "hips", reskintest.Skirt(0.55))
	f.Rigid("Thing", "chest", reskintest.Cape(1))
	m, zx := f.Model(t), rig.New()
	zx.Export.Profile = "zx"
	if made := setUp(t, m, zx, project.AutoOptions{}); len(made.Boned) != 1 || len(made.Offered) != 1 ||
		made.Model.Info().Joints > (&rig.Export{Profile: "zx"}).BoneBudget() {
		t.Errorf("%d parts and %d offers, on %d joints", len(made.Boned), len(made.Offered), made.Model.Info().Joints)
	}
	if made := setUp(t, m, rig.New(), project.AutoOptions{Accept: []string{"cape"}}); len(made.Boned) != 2 {
		t.Error("the doubtful cape was not accepted")
	}
	if made := setUp(t, m, rig.New(), project.AutoOptions{KeepSkeleton: true}); made.Model != m {
		t.Error("the skeleton was not kept")
	}
	_, err := project.Auto(m, rig.New(), project.AutoOptions{Accept: []string{"cap"}})
	if err == nil || !strings.Contains(err.Error(), "cape") {
		t.Errorf("a misspelled part gave %v", err)
	}
}

func TestASkirtOverMissingThighsStaysDown(t *testing.T) {
	for _, missing := range []bool{false, true} {
		m := reskintest.Dressed(1).Model(t)
		m.Parts = slices.DeleteFunc(m.Parts, func(part neutral.Part) bool {
			return missing && part.Skin == 0 && strings.HasPrefix(m.Skeleton.Label(int(part.Joints[0])), "thigh")
		})
		made := setUp(t, m, rig.New(), project.AutoOptions{})
		at := slices.IndexFunc(made.Rig.Stacks, func(s rig.Stack) bool { return s.Name == "skirt" })
		cloth := made.Rig.Stacks[at].Constraints[0].(*rig.Cloth)
		avoids := strings.Join(cloth.Colliders, ", ")
		if (cloth.Limit.Value < 45) != missing || strings.Contains(avoids, "thigh") != missing ||
			strings.Contains(avoids, "hand") {
			t.Errorf("with thighs missing %t, the limit is %g and it avoids %s", missing, cloth.Limit.Value, avoids)
		}
	}
}

func TestAddedBonesExport(t *testing.T) {
	source, err := assets.Load(reskintest.Dressed(1).Save(t, t.TempDir()))
	if err != nil {
		t.Fatal(err)
	}
	made := setUp(t, source, rig.New(), project.AutoOptions{})
	export := func(name string, change func(*bake.Options)) (string, *bake.Result) {
		options, path := bake.OptionsFor(made.Rig), filepath.Join(t.TempDir(), name)
		options.Format, _ = bake.FormatFor(name)
		change(&options)
		result, err := bake.Bake(context.Background(), made.Model, made.Rig, options)
		if err == nil {
			_, err = result.Save(path, "")
		}
		if err != nil {
			t.Fatal(err)
		}
		return path, result
	}
	for _, name := range []string{"out.glb", "out.fbx"} {
		for detail, want := range map[string]*assets.Model{"full": made.Model, "removed": source} {
			path, _ := export(name, func(o *bake.Options) { o.Detail = detail })
			m, err := assets.Load(path)
			if err != nil {
				t.Fatal(err)
			}
			if m.Info().Joints != want.Info().Joints || m.Bounds().Min.Dist(source.Bounds().Min) > 1e-4 {
				t.Errorf("%s, %s: %d joints, in %v", name, detail, m.Info().Joints, m.Bounds())
			}
			again, err := project.AddBones(m, made.Rig)
			if err != nil || again.Info().Joints != made.Model.Info().Joints {
				t.Errorf("%s, %s, opened with the rig that made it: %v", name, detail, err)
			}
		}
	}
	for _, noMesh := range []bool{false, true} {
		_, result := export("out.glb", func(o *bake.Options) { o.NoMesh = noMesh })
		isReminder := func(f check.Finding) bool { return f.Code == "added-bones" }
		if slices.ContainsFunc(result.Report.Findings, isReminder) != noMesh {
			t.Errorf("with no mesh %t, the findings are %v", noMesh, result.Report.Findings)
		}
	}
}

func TestABakedModelIsSetUpForNewClips(t *testing.T) {
	m := setUp(t, reskintest.Dressed(1).Model(t), rig.New(), project.AutoOptions{}).Model
	baked, run := *m, *m.Clips[0]
	baked.AddedBones = nil
	for node, n := range m.Skeleton.Nodes {
		if strings.Count(n.Name, "_") == 2 {
			run.Baked = append(run.Baked, anim.Baked{Node: node})
		}
	}
	run.Name = "Baked"
	for clips, want := range []int{0, 3} {
		baked.Clips = append([]*anim.Clip{&run}, m.Clips[:clips]...)
		if made := setUp(t, &baked, rig.New(), project.AutoOptions{}); len(made.Stacks) != want {
			t.Errorf("with %d new clips there are %d stacks", clips, len(made.Stacks))
		}
	}
}

func BenchmarkAuto(b *testing.B) {
	for _, detail := range []int{2, 7, 14} {
		m := reskintest.Dressed(detail).Model(b)
		b.Run(fmt.Sprint(m.Info().Vertices, "vertices"), func(b *testing.B) {
			for b.Loop() {
				if made := setUp(b, m, rig.New(), project.AutoOptions{}); len(made.Boned) != 3 {
					b.Fatalf("found %d parts", len(made.Boned))
				}
			}
		})
	}
}
