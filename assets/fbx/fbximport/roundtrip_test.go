package fbximport

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"sinew/assets/fbx"
	"sinew/assets/gltf"
	"sinew/assets/neutral"
	"sinew/solver/anim"
	"sinew/solver/testenv"
)

func encode(t *testing.T, m *neutral.Model) *fbx.File {
	t.Helper()
	var takes []fbx.Take
	for _, clip := range m.Clips {
		takes = append(takes, fbx.Take{Clip: clip})
	}
	written, err := fbx.Encode(m, takes, fbx.Options{Centimeters: true})
	if err != nil {
		t.Fatal(err)
	}
	return written
}

// byPath numbers a model's nodes by the paths that engines bind clips to.
func byPath(m *neutral.Model) map[string]int {
	paths, numbers := make([]string, len(m.Skeleton.Nodes)), map[string]int{}
	for _, i := range m.Skeleton.Order() {
		node := &m.Skeleton.Nodes[i]
		paths[i] = node.Name
		if node.Parent >= 0 {
			paths[i] = paths[node.Parent] + "/" + node.Name
		}
		numbers[paths[i]] = i
	}
	return numbers
}

func posed(m *neutral.Model, clip *anim.Clip, time float64) (world []anim.Affine, vertices anim.Box) {
	pose := m.Skeleton.RestPose()
	clip.Sample(m.Skeleton, time, pose, nil)
	world, vertices = make([]anim.Affine, len(m.Skeleton.Nodes)), anim.EmptyBox()
	m.Skeleton.ToWorld(world, pose.Local)
	for i := range m.Parts {
		for _, vertex := range m.Deform(nil, &m.Parts[i], world, pose.Weights) {
			vertices = vertices.With(vertex)
		}
	}
	return world, vertices
}

// checkRoundTrip writes a model, and checks that the file has its convention, hierarchy, bone axes and motion.
func checkRoundTrip(t *testing.T, m *neutral.Model) {
	t.Helper()
	written := encode(t, m)
	back := decode(t, written.Data)
	names := cmpopts.IgnoreFields(neutral.Convention{}, "ScaleHelpers")
	if diff := cmp.Diff(m.Convention, back.Convention, names, cmpopts.EquateApprox(1e-12, 0)); diff != "" {
		t.Fatal(diff)
	}
	numbers, now := byPath(m), byPath(back)
	for path, node := range numbers {
		if other, ok := now[path]; !ok || m.Skeleton.Nodes[node].Joint && !back.Skeleton.Nodes[other].Joint {
			t.Fatalf("%q is gone, or is no longer a bone; there are %v", path, now)
		}
	}
	if len(now) != len(numbers) || len(back.Clips) != len(m.Clips) {
		t.Fatalf("%v and %d clips became %v and %d", numbers, len(m.Clips), now, len(back.Clips))
	}
	limit := m.Skeleton.Size() / 500
	same := func(where string, a, b anim.Affine) {
		axes := max(a.X.Dist(b.X), a.Y.Dist(b.Y), a.Z.Dist(b.Z))
		if a.T.Dist(b.T) > limit || axes > 0.02*max(a.Scale().Len(), 1) {
			t.Fatalf("%s is %.4f, want %.4f", where, a, b)
		}
	}
	for c, clip := range append(slices.Clip(m.Clips), &anim.Clip{}) {
		read, verified := clip, clip
		if c < len(m.Clips) {
			read, verified = back.Clips[c], written.Takes[c].Clip
		}
		_, end := clip.Span()
		for _, time := range []float64{0, math.Floor(end*0.4*30) / 30, end} {
			want, wantBox := posed(m, clip, time)
			got, box := posed(back, read, time)
			asVerified, _ := posed(m, verified, time)
			for path, node := range numbers {
				where := fmt.Sprintf("%s at %g s of %q", path, time, clip.Name)
				same(where, got[now[path]], want[node])
				same("as it is verified, "+where, asVerified[node], want[node])
			}
			if len(m.Parts) > 0 && box.Min.Dist(wantBox.Min)+box.Max.Dist(wantBox.Max) > 2*limit {
				t.Fatalf("at %g s of %q the mesh fills %v, want %v", time, clip.Name, box, wantBox)
			}
		}
	}
}

// twoTrees has a skin on two top bones, and a child that escapes its parent's uneven scale.
func twoTrees(frontSign float64) *file {
	f := newFile(prop("UnitScaleFactor", 2.54), prop("UpAxis", 2), prop("FrontAxis", 1),
		prop("FrontAxisSign", frontSign))
	hips := f.bone("hips", 0, prop("Lcl Translation", 1, 2, 3), prop("PreRotation", 10, 20, 30),
		prop("RotationActive", 1))
	arm := f.bone("arm", hips, prop("Lcl Translation", 1, 0.5, 0), prop("Lcl Rotation", 0, 40, 50),
		prop("InheritType", 2))
	f.bone("tip", arm, prop("Lcl Translation", 1, 0, 0))
	loose := f.bone("prop", 0, prop("Lcl Translation", 0, 1, 0))
	group := f.add("Model", "Null", "meshes", 0, props(prop("Lcl Rotation", 0, 0, 90)))
	skin := f.add("Deformer", "Skin", "", f.square(f.add("Model", "Mesh", "arm", group)))
	f.cluster(skin, hips, 0, []int32{0, 1}, []float64{1, 1})
	f.cluster(skin, arm, 1, []int32{2}, []float64{1})
	f.cluster(skin, loose, 0, []int32{3}, []float64{1})
	_, layer := f.take("stretch", 0, 1)
	f.animate(layer, hips, "Lcl Scaling", linear(1, 2), linear(1, 0.5), linear(1, 1))
	f.animate(layer, hips, "Lcl Rotation", linear(0, 30), linear(0, 60), linear(0, -20))
	f.animate(layer, loose, "Lcl Translation", linear(0, 1), linear(1, 2), linear(0, 3))
	return f
}

func TestAnExportHasItsSourcesSkeleton(t *testing.T) {
	for _, frontSign := range []float64{-1, 1} { // 3ds Max's axes, and left-handed ones
		m := decode(t, twoTrees(frontSign).binary(7400))
		if m.Convention.CommonRoot == "" || len(m.Convention.ScaleHelpers) != 1 {
			t.Fatalf("the fixture needs no added nodes: %+v", m.Convention)
		}
		checkRoundTrip(t, m)
		bare, _, err := gltf.WithoutMeshes(m)
		if err != nil {
			t.Fatal(err)
		}
		back := decode(t, encode(t, bare).Data)
		tip := back.Skeleton.Nodes[byPath(back)["hips/arm/tip"]]
		if tip.Name != "tip" || !tip.Joint || back.Convention.Up != m.Convention.Up {
			t.Errorf("without its meshes it has %+v and %+v", byPath(back), back.Convention)
		}
	}
}

func TestEverySampleSurvivesAnExport(t *testing.T) {
	testenv.Slow(t)
	for _, path := range testenv.SharedGlob(t, "*/*.fbx") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			data, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			checkRoundTrip(t, decode(t, data))
		})
	}
}

func TestAnExportSaysWhatWasBaked(t *testing.T) {
	m := decode(t, character().binary(7400))
	if m.Baked != nil {
		t.Errorf("the source is marked %+v", m.Baked)
	}
	unbaked := *m.Clips[0]
	unbaked.Name, m.Clips[0].Baked = "unbaked", []anim.Baked{{Node: 1, Type: "spring"}}
	m.Clips = append(m.Clips, &unbaked)
	back := decode(t, encode(t, m).Data)
	if !slices.Equal(back.Clips[0].Baked, m.Clips[0].Baked) || back.Clips[1].Baked != nil ||
		!slices.Equal(back.Baked.Driven, []int{1}) {
		t.Errorf("got %v and %v", back.Clips[0].Baked, back.Clips[1].Baked)
	}
}
