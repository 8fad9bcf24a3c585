package speed

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"sinew/bake"
	"sinew/solver/testenv"
)

// baselineCommit is the first release.
const baselineCommit = "d54af2a"

func baselineProgram(b *testing.B) string {
	tree := b.TempDir()
	archive := filepath.Join(tree, "tree.tar")
	git := exec.Command("git", "-C", testenv.Repository(), "archive", "-o", archive, baselineCommit)
	if err := git.Run(); err != nil {
		b.Skipf("this checkout lacks commit %s: %v", baselineCommit, err)
	}
	if output, err := exec.Command("tar", "-xf", archive, "-C", tree).CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, output)
	}
	return build(b, tree)
}

// contender is one program's bake of a model.
type contender struct {
	program, folder string
	args            []string
	least           cost
}

// newContender gives the model that program's own automatic rig, if asked.
func newContender(b *testing.B, program, model string, auto bool, flags ...string) *contender {
	c := &contender{program: program, folder: b.TempDir()}
	c.args = append([]string{"bake", model, "-o", c.path("out.glb"), "--report", c.path("report.json")}, flags...)
	if auto {
		measure(b, program, "auto", model, "-o", c.path("auto.rig.json"))
		c.args = append(c.args, "--rig", c.path("auto.rig.json"))
	}
	return c
}

func (c *contender) path(name string) string { return filepath.Join(c.folder, name) }

func (c *contender) run(b *testing.B) { c.least = c.least.least(measure(b, c.program, c.args...)) }

// report gives its CPU time, its keys, and the worst error that reducing them caused, in tolerances.
func (c *contender) report(b *testing.B, prefix string) {
	var report bake.Report
	data, err := os.ReadFile(c.path("report.json"))
	if err == nil {
		err = json.Unmarshal(data, &report)
	}
	if err != nil {
		b.Fatal(err)
	}
	keys, worst := 0, 0.0
	for _, clip := range report.Clips {
		// The first release reports only the whole error.
		keys, worst = keys+clip.KeysAfter, max(worst, clip.Worst.Distance)
	}
	b.ReportMetric(c.least.cpu.Seconds(), prefix+"cpu-s")
	b.ReportMetric(float64(keys), prefix+"keys")
	b.ReportMetric(worst/report.Tolerance, prefix+"tolerances")
}

// BenchmarkAgainstBaseline gives this tree and the first release the same bakes.
func BenchmarkAgainstBaseline(b *testing.B) {
	sinew, baseline := program(b), baselineProgram(b)
	for _, job := range []struct {
		name, model string
		auto        bool
		flags       []string
	}{
		{"mage-all-tracks", "models/mage.glb", false, []string{"--all-tracks"}},
		{"horse-all-tracks", "models/horse.glb", false, []string{"--all-tracks"}},
		{"dancer", "cases/dancer.glb", true, nil},
		{"dancer-all-tracks", "cases/dancer.glb", true, []string{"--all-tracks"}},
	} {
		b.Run(job.name, func(b *testing.B) {
			model := testenv.Shared(b, job.model)
			contest(b, newContender(b, sinew, model, job.auto, job.flags...),
				newContender(b, baseline, model, job.auto, job.flags...))
		})
	}
}

// BenchmarkTheSameClothAgainstBaseline has both reduce one undecimated bake of the dancer, since the first release has
// no cloth, and its own rig moves less.
func BenchmarkTheSameClothAgainstBaseline(b *testing.B) {
	sinew := program(b)
	exact := newContender(b, sinew, testenv.Shared(b, "cases/dancer.glb"), true, "--tolerance", "0")
	exact.run(b)
	contest(b, newContender(b, sinew, exact.path("out.glb"), false, "--all-tracks"),
		newContender(b, baselineProgram(b), exact.path("out.glb"), false, "--all-tracks"))
}

// contest has two bakes take turns.
func contest(b *testing.B, ours, theirs *contender) {
	for b.Loop() {
		for range 3 {
			ours.run(b)
			theirs.run(b)
		}
	}
	ours.report(b, "")
	theirs.report(b, "baseline-")
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ours.least.cpu.Seconds()/theirs.least.cpu.Seconds(), "share-of-cpu")
}

// BenchmarkOneLongClip reports how many cores a bake of a single two-minute clip keeps busy.
func BenchmarkOneLongClip(b *testing.B) {
	sinew, long := program(b), baseSize
	long.clips, long.seconds = 1, 120
	c := long.save(b, filepath.Join(b.TempDir(), "long"))
	output := filepath.Join(b.TempDir(), "out.glb")
	for b.Loop() {
		took := measure(b, sinew, "bake", c.model, "--rig", c.rig, "--all-tracks", "-o", output)
		took.report(b, "")
		b.ReportMetric(took.cpu.Seconds()/took.wall.Seconds(), "cores")
	}
}
