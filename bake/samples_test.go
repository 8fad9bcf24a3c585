package bake_test

import (
	"os"
	"runtime"
	"testing"

	"sinew/app/project"
	"sinew/bake"
	"sinew/solver/testenv"
)

// sample opens a third-party model, with a rig if one is named.
func sample(t testing.TB, model, rig string) *project.Project {
	t.Helper()
	if rig != "" {
		rig = testenv.Shared(t, "rigs", rig)
	}
	opened, err := project.Open(testenv.Shared(t, "models", model), rig)
	if err != nil {
		t.Fatal(err)
	}
	return opened
}

// Each budget is 2% over the count that the manual gives, since other processors round differently.
func TestSampleModelsShrink(t *testing.T) {
	testenv.Slow(t)
	for name, budget := range map[string]int{"fox": 985, "horse": 8735, "dragon": 1460, "spider": 5512, "wolf": 5834} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			model := sample(t, name+".glb", "").Model
			out, keys := baked(t, model, nil, allTracks, sourceTimes), 0
			if source, err := os.Stat(model.Path); err != nil || int64(out.Report.Bytes) > source.Size() {
				t.Errorf("it grew to %d bytes (%v)", out.Report.Bytes, err)
			}
			for i, clip := range model.Clips {
				keys += out.file.Clips[i].Keys()
				if gap := farthest(model, clip, out.file.Clips[i]); gap > out.Report.Tolerance {
					t.Errorf("%s is off by %g, and the tolerance is %g", clip.Name, gap, out.Report.Tolerance)
				}
			}
			if keys > budget {
				t.Errorf("%d keys are left, and the budget is %d", keys, budget)
			}
		})
	}
}

func benchmark(b *testing.B, opened *project.Project, all bool) {
	options := bake.OptionsFor(opened.Rig)
	options.AllTracks = all
	b.ReportAllocs()
	for b.Loop() {
		// Emptying the pools makes each bake pay for its own buffers, as the command does.
		b.StopTimer()
		runtime.GC()
		runtime.GC()
		b.StartTimer()
		result, err := bake.Bake(b.Context(), opened.Model, opened.Rig, options)
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(float64(result.Report.Bytes), "file-bytes")
	}
}

func BenchmarkHorseTail(b *testing.B) {
	benchmark(b, sample(b, "horse.glb", "horse-tail.rig.json"), false)
}

func BenchmarkHorseAllTracks(b *testing.B) { benchmark(b, sample(b, "horse.glb", ""), true) }
