package bake_test

import (
	"math"
	"os"
	"path/filepath"
	"testing"

	"sinew/assets"
	"sinew/bake"
	"sinew/bake/internal/baketest"
	"sinew/solver/anim"
)

func TestARootBoneIsAddedAndTakesTheTurn(t *testing.T) {
	// Its top joint has skin, and walks a quarter of a circle.
	frames, rootless := baketest.Frames(1), baketest.Shape{Limbs: 1, Bones: 3, Rings: 3}
	quarter := func(time float64) float64 { return time * math.Pi / 2 }
	model := saved(t, rootless.Model(nil), &anim.Clip{Name: "Turn", Tracks: []anim.Track{
		baketest.Turn(0, frames, anim.Vec3{Y: 1}, quarter),
		baketest.Move(0, anim.Translation, frames, func(time float64) anim.Vec3 {
			return anim.Vec3{X: 2 - 2*math.Cos(quarter(time)), Z: 2 * math.Sin(quarter(time))}
		}),
	}}, rootless.Sway("Sway", frames))
	for format, name := range map[bake.Format]string{bake.GLB: "out.glb", bake.FBX: "out.fbx"} {
		options := bake.OptionsFor(nil)
		options.RootMotion, options.Format = "root", format
		result, err := bake.Bake(t.Context(), model, nil, options)
		if err != nil {
			t.Fatal(err)
		}
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, result.Files[0].Data, 0o600); err != nil {
			t.Fatal(err)
		}
		file, err := assets.Load(path)
		if err != nil {
			t.Fatal(err)
		}
		root, found := file.Skeleton.Lookup("root_motion")
		if !found || !file.Skeleton.Nodes[root].Joint || len(file.Skeleton.Children(root)) != 1 {
			t.Fatalf("%s has no new root joint", name)
		}
		end := track(file.Clips[0], root, anim.Translation).Vec3At(1)
		turn := track(file.Clips[0], root, anim.Rotation).QuatAt(1).Angle(anim.IdentityQuat())
		if end.Dist(anim.Vec3{X: 2, Z: 2}) > 0.01 || math.Abs(turn-math.Pi/2) > 0.01 {
			t.Errorf("%s: the root ends at %v, turned by %g", name, end, turn)
		}
		was := vertices(model, 0.55)
		for i, at := range vertices(file, 0.55) {
			if format == bake.GLB && at.Dist(was[i]) > 2*result.Report.Tolerance {
				t.Fatalf("vertex %d is at %v, and was at %v", i, at, was[i])
			}
		}
		clips, loss := result.Report.Clips, result.Report.Losses[0]
		if clips[0].RootMotion.Turn != 90 || clips[1].RootMotion != nil ||
			loss.Worst.Distance > result.Report.Tolerance {
			t.Errorf("%s: the report has %+v and %+v", name, clips[0].RootMotion, loss)
		}
	}
}
