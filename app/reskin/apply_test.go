package reskin_test

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"sinew/app/reskin"
	"sinew/app/reskin/reskintest"
	"sinew/assets"
	"sinew/assets/neutral"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/solver/tools/loose"
)

func recipesOf(parts []loose.Part) *rig.Rig {
	r := rig.New()
	for _, part := range parts {
		r.AddBones = append(r.AddBones, part.Recipe)
	}
	return r
}

func apply(t *testing.T, m *assets.Model, r *rig.Rig) (*assets.Model, []reskin.Applied) {
	t.Helper()
	boned, applied, err := survey(m).Apply(m, r)
	if err != nil {
		t.Fatal(err)
	}
	return boned, applied
}

// posed skins every part, with each added bone turned by some angle, and with all morphs at some weight.
func posed(m *assets.Model, firstAdded int, angle, morph float64) (parts [][]anim.Vec3) {
	pose, world := m.Skeleton.RestPose(), make([]anim.Affine, len(m.Skeleton.Nodes))
	for node := firstAdded; node < len(world); node++ {
		pose.Local[node].Rotation = pose.Local[node].Rotation.Mul(anim.AxisAngle(anim.Vec3{X: 1}, angle))
	}
	m.Skeleton.ToWorld(world, pose.Local)
	for i := range m.Parts {
		parts = append(parts, m.Deform(nil, &m.Parts[i], world, slices.Repeat([]float64{morph}, len(pose.Weights))))
	}
	return parts
}

// checkSkin holds that the rest pose is the same, and that swinging the new bones opens no seam and tears no edge.
func checkSkin(t *testing.T, before, after *assets.Model) {
	t.Helper()
	first, size := len(before.Skeleton.Nodes), before.Skeleton.Size()
	for _, morph := range []float64{0, 1} {
		was, now := posed(before, first, 0, morph), posed(after, first, 0, morph)
		for i := range was {
			for v := range was[i] {
				if gap := was[i][v].Dist(now[i][v]); !(gap < 2e-5*size) {
					t.Fatalf("vertex %d of part %d moved %g at rest", v, i, gap)
				}
			}
		}
	}
	rest, swung := posed(before, first, 0, 0), posed(after, first, 0.1, 0)
	seams, moved := map[anim.Vec3]anim.Vec3{}, false
	for i, part := range after.Parts {
		for v, p := range swung[i] {
			if other, ok := seams[rest[i][v]]; ok && other.Dist(p) > 1e-4*size {
				t.Fatalf("a seam opens at vertex %d of part %d", v, i)
			}
			seams[rest[i][v]], moved = p, moved || p.Dist(rest[i][v]) > 0.01*size
		}
		for k, a := range part.Indices {
			b := part.Indices[k/3*3+(k+1)%3]
			if was, now := rest[i][a].Dist(rest[i][b]), swung[i][a].Dist(swung[i][b]); now > 2*was+0.01*size {
				t.Fatalf("an edge of part %d stretches from %g to %g", i, was, now)
			}
		}
	}
	if !moved {
		t.Error("the new bones move nothing")
	}
}

func TestApplyChangesOnlyTheParts(t *testing.T) {
	m, untouched := reskintest.Dressed(1).Model(t), reskintest.Dressed(1).Model(t)
	boned, _ := apply(t, m, recipesOf(survey(m).Find(rig.New())))
	checkSkin(t, m, boned)
	if !reflect.DeepEqual(m.Parts, untouched.Parts) || !reflect.DeepEqual(m.Skins, untouched.Skins) {
		t.Error("the source was changed")
	}
	for i, part := range boned.Parts {
		isLoose := i >= len(m.Parts)-3
		if (part.Geometry != m.Parts[i].Geometry) != isLoose || part.Influences != 4 ||
			m.Parts[i].Skin == 0 && !slices.Equal(part.Positions, m.Parts[i].Positions) ||
			part.Skin != 0 || !slices.Equal(part.UVs[0], m.Parts[i].UVs[0]) {
			t.Errorf("part %d is wrong", i)
		}
	}
	for i, node := range m.Skeleton.Nodes {
		if now := boned.Skeleton.Nodes[i]; now.Rest != node.Rest || now.Tail != node.Tail || now.Parent != node.Parent {
			t.Errorf("%s was changed", node.Name)
		}
	}
	if again := survey(boned).Find(rig.New()); len(again) > 0 {
		t.Errorf("the boned model still has %s", summary(again))
	}
}

func TestChainsFollowTheSurface(t *testing.T) {
	m := reskintest.Dressed(2).Model(t)
	r := recipesOf(survey(m).Find(rig.New()))
	_, applied := apply(t, m, r)
	for _, chain := range applied[slices.IndexFunc(r.AddBones, isRing)].Chains {
		for _, joint := range chain {
			if off := math.Hypot(joint.X, joint.Z) - (0.15 + 0.3*(1.05-joint.Y)); math.Abs(off) > 0.005 {
				t.Fatalf("a joint is %g off the skirt", off)
			}
		}
		if top, end := chain[0].Y, chain[len(chain)-1].Y; top < 1.01 || end > 0.56 {
			t.Errorf("a chain runs from %g to %g", top, end)
		}
	}
}

func isRing(recipe rig.BoneRecipe) bool { return recipe.Shape == rig.Ring }

func TestARestPoseThatIsNotTheBindPoseSurvivesExport(t *testing.T) {
	f := reskintest.New(1)
	skirt := f.Skinned("Skirt", "hips", reskintest.Skirt(0.55))
	f.GlueToThighs(skirt)
	skirt.Morphs = []neutral.Morph{{Name: "Wide", Positions: slices.Repeat([]float32{0.02, 0, 0.03}, skirt.Vertices())}}
	skirt.Normals = slices.Repeat([]float32{0, 0, 1}, skirt.Vertices())
	f.Nodes[len(f.Nodes)-1].Morphs = []float64{0}
	f.Turn("thigh.L", anim.AxisAngle(anim.Vec3{X: 1}, -0.25))
	m, err := assets.Load(f.Save(t, t.TempDir()))
	if err != nil {
		t.Fatal(err)
	}
	boned, _ := apply(t, m, recipesOf(survey(m).Find(rig.New())))
	data, err := boned.EncodeGLB(nil, assets.EncodeOptions{})
	if err != nil {
		t.Fatal(err)
	}
	exported, err := assets.Decode(data, "")
	if err != nil {
		t.Fatal(err)
	}
	checkSkin(t, m, exported)
}

func TestATurnedRigidMeshGetsItsOwnSkin(t *testing.T) {
	f := reskintest.New(1)
	f.Rigid("Cape", "chest", reskintest.Cape(0.7))
	f.Turn("Cape", anim.AxisAngle(anim.Vec3{Y: 1}, 0.1))
	m := f.Model(t)
	boned, _ := apply(t, m, recipesOf(survey(m).Find(rig.New())))
	checkSkin(t, m, boned)
	last := len(m.Parts) - 1
	if boned.Parts[last].Skin != 1 || !slices.Equal(boned.Parts[last].Positions, m.Parts[last].Positions) {
		t.Error("its vertices were turned away from their tangents")
	}
}

func TestTrimAndLiningsGoWithTheCloth(t *testing.T) {
	f, cape := reskintest.New(1), reskintest.Cape(0.7)
	f.Skinned("Cape", "chest", cape)
	f.Skinned("Lining", "chest", func(across, down float64) anim.Vec3 {
		return cape(across, down).Add(anim.Vec3{Z: 0.004})
	})
	at := cape(0.5, 0.8)
	f.Skinned("Body", "chest", reskintest.Tube(at, at.Add(anim.Vec3{Z: -0.02}), func(float64) float64 { return 0.015 }))
	m := f.Model(t)
	boned, _ := apply(t, m, recipesOf(survey(m).Find(rig.New())))
	swung := posed(boned, len(m.Skeleton.Nodes), 0.3, 0)
	cloth, lining, button := swung[len(swung)-3], swung[len(swung)-2], swung[len(swung)-1]
	for v := range cloth {
		if gap := cloth[v].Dist(lining[v]); gap > 0.008 {
			t.Fatalf("the lining parts by %g", gap)
		}
	}
	if under := cloth[8*13+6]; under.Dist(at) < 0.1 || button[0].Dist(under) > 0.01 {
		t.Errorf("the cloth went from %v to %v, and the button to %v", at, under, button[0])
	}
}

func TestRecipesOutliveTheMesh(t *testing.T) {
	r := recipesOf(survey(reskintest.Dressed(1).Model(t)).Find(rig.New()))
	longer := reskintest.New(2)
	longer.Skinned("Body", "hips", reskintest.Skirt(0.35))
	longer.Rigid("Object1", "chest", reskintest.Cape(0.4))
	longer.Skinned("Object2", "head", reskintest.Tube(anim.Vec3{Y: 1.7, Z: -0.1}, anim.Vec3{Y: 1.2, Z: -0.325},
		func(float64) float64 { return 0.025 }))
	m := longer.Model(t)
	boned, applied := apply(t, m, r)
	checkSkin(t, m, boned)
	for i, recipe := range r.AddBones {
		end := applied[i].Chains[0][recipe.Bones].Y
		want := map[string]float64{"skirt": 0.35, "cape": 0.4, "ponytail": 1.2}
		if applied[i].Problem != nil || math.Abs(end-want[recipe.Name]) > 0.03 {
			t.Errorf("the longer %s ends at %g: %v", recipe.Name, end, applied[i].Problem)
		}
	}

	bare := reskintest.New(1).Model(t)
	boned, applied = apply(t, bare, r)
	for i, recipe := range r.AddBones {
		_, kept := boned.Skeleton.Lookup(recipe.BoneNames()[0])
		if !errors.Is(applied[i].Problem, loose.ErrGone) || !kept {
			t.Errorf("without the %s: %v, bones kept %t", recipe.Name, applied[i].Problem, kept)
		}
	}
	if !reflect.DeepEqual(boned.Parts, bare.Parts) {
		t.Error("the body was taken for a part that is gone")
	}
}
