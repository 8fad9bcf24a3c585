package speed

import (
	"path/filepath"
	"testing"

	"sinew/solver/testenv"
)

const clipLibrary = "clips/AnimationLibrary_Godot_Standard.gltf"

// BenchmarkWholeJob takes FBX characters and a library of 46 clips to a verified export, with the automatic rig.
// Blender does as much of that for the dress as its script can, once.
func BenchmarkWholeJob(b *testing.B) {
	sinew := program(b)
	for _, name := range []string{"quaternius-dress", "quaternius-woman", "makehuman-unreal", "seed-san"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				wholeJob(b, sinew, name).report(b, "")
			}
		})
	}
	b.Run("beside-blender", func(b *testing.B) {
		const name = "quaternius-dress"
		for b.Loop() {
			ours := wholeJob(b, sinew, name)
			theirs := measure(b, testenv.Tool(b, "blender"), "-b", "--factory-startup", "--python-exit-code", "1",
				"-P", testenv.Repository("bake/testdata/judges/blender_whole_job.py"), "--",
				sampleCharacter(b, name), testenv.Shared(b, clipLibrary), filepath.Join(b.TempDir(), "out.glb"))
			ours.report(b, "")
			theirs.report(b, "blender-")
			b.ReportMetric(theirs.wall.Seconds()/ours.wall.Seconds(), "times-faster")
		}
	})
}

func sampleCharacter(b *testing.B, name string) string {
	return testenv.Shared(b, "characters/"+name+".fbx")
}

// wholeJob returns the least of three runs.
func wholeJob(b *testing.B, sinew, name string) (least cost) {
	for range 3 {
		least = least.least(measure(b, sinew, "bake", sampleCharacter(b, name), "--auto", "--add-clips",
			testenv.Shared(b, clipLibrary), "--profile", "unity", "-o", filepath.Join(b.TempDir(), "out.fbx")))
	}
	return least
}

func (c cost) report(b *testing.B, prefix string) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(c.wall.Seconds(), prefix+"wall-s")
	b.ReportMetric(c.cpu.Seconds(), prefix+"cpu-s")
	b.ReportMetric(c.megabytes, prefix+"MB")
}
