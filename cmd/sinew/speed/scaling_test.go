package speed

import (
	"cmp"
	"path/filepath"
	"testing"
)

// axis is one thing of which a character can have ten times as much.
type axis struct {
	name string
	// set gives a character its share of that thing, times a factor.
	set func(s *size, factor int)
}

var axes = []axis{
	{"frames", func(s *size, factor int) { s.seconds *= factor }},
	{"clips", func(s *size, factor int) { s.clips *= factor }},
	{"joints", func(s *size, factor int) { s.joints *= factor }},
	{"sprung", func(s *size, factor int) { s.tails = 5 * factor }},
	{"linked", func(s *size, factor int) { s.skirtChains, s.linked = 4*factor, true }},
	{"cloth", func(s *size, factor int) { s.skirtChains = 4 * factor }},
	{"colliders", func(s *size, factor int) { s.tails, s.skirtChains, s.colliders = 5, 4, 10*factor }},
	{"vertices", func(s *size, factor int) { s.vertices *= factor }},
	{"morphs", func(s *size, factor int) { s.morphs = 20 * factor }},
}

// job is a command, given a character's files and a folder to write in.
type job struct {
	name string
	args func(c character, folder string) []string
}

var jobs = []job{
	{"bake", func(c character, folder string) []string {
		return []string{"bake", c.model, "--rig", c.rig, "-o", filepath.Join(folder, "out.glb")}
	}},
	{"tracks", func(c character, folder string) []string {
		return []string{"bake", c.model, "--rig", c.rig, "--all-tracks", "-o", filepath.Join(folder, "out.glb")}
	}},
	{"check", func(c character, _ string) []string { return []string{"check", c.model, "--rig", c.rig} }},
	{"auto", func(c character, folder string) []string {
		return []string{"auto", c.model, "-o", filepath.Join(folder, "out.rig.json")}
	}},
}

// BenchmarkScaling reports how each command's CPU time and peak memory grow at ten times each axis.
// A cell is picked as in -bench 'Scaling/morphs/bake', and -benchtime 3x takes the least of three runs.
func BenchmarkScaling(b *testing.B) {
	sinew := program(b)
	for _, axis := range axes {
		b.Run(axis.name, func(b *testing.B) {
			folder := cmp.Or(*keepFlag, b.TempDir())
			small, large := baseSize, baseSize
			axis.set(&small, 1)
			axis.set(&large, 10)
			base := small.save(b, filepath.Join(folder, axis.name+"-1"))
			tenfold := large.save(b, filepath.Join(folder, axis.name+"-10"))
			for _, job := range jobs {
				b.Run(job.name, func(b *testing.B) { reportGrowth(b, sinew, job, base, tenfold) })
			}
		})
	}
}

func reportGrowth(b *testing.B, sinew string, job job, base, tenfold character) {
	var before, after cost
	for b.Loop() {
		before = before.least(measure(b, sinew, job.args(base, b.TempDir())...))
		after = after.least(measure(b, sinew, job.args(tenfold, b.TempDir())...))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(before.cpu.Seconds(), "cpu-base-s")
	b.ReportMetric(after.cpu.Seconds(), "cpu-tenfold-s")
	b.ReportMetric(after.cpu.Seconds()/before.cpu.Seconds(), "growth-cpu")
	b.ReportMetric(after.megabytes/before.megabytes, "growth-memory")
	b.ReportMetric(after.megabytes, "tenfold-MB")
}
