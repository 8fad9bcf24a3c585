package solver_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"sinew/app/project"
	"sinew/assets"
	"sinew/solver"
	"sinew/solver/internal/locomotion"
	"sinew/solver/rig"
	"sinew/solver/testenv"
)

const magePath = "models/mage.glb"

// searchesOver drives the whole course with every clip of a model.
func searchesOver(t testing.TB, path string) (*locomotion.Index, [][]float64) {
	t.Helper()
	if path != assets.DemoPath {
		path = testenv.Shared(t, path)
	}
	opened, err := project.Open(path, "")
	if err != nil {
		t.Fatal(err)
	}
	take := courseTake("all", rig.DriveByMatching)
	for _, m := range opened.Program.Motions()[:len(opened.Model.Clips)] {
		take.Clips = append(take.Clips, m.Label)
	}
	_, m := withTake(t, opened.Program, take)
	return m.Searches()
}

func bruteForce(index *locomotion.Index, query []float64, limit float64) int {
	best := -1
	for i := range index.Len() {
		cost := 0.0
		for k, v := range index.Row(i) {
			cost += (v - query[k]) * (v - query[k])
		}
		if cost < limit {
			best, limit = i, cost
		}
	}
	return best
}

func TestSearchIsBruteForce(t *testing.T) {
	for name, path := range map[string]string{"demo": assets.DemoPath, "mage": magePath} {
		t.Run(name, func(t *testing.T) {
			index, queries := searchesOver(t, path)
			random := rand.New(rand.NewPCG(1, 2))
			for range 300 { // and queries near any frame at all; exactly on one, there are ties
				query, noise := slices.Clone(index.Row(random.IntN(index.Len()))), float64(random.IntN(3))/5
				for k := range query {
					query[k] += noise * random.NormFloat64()
				}
				queries = append(queries, query)
			}
			for i, query := range queries {
				for _, limit := range []float64{math.Inf(1), 0.3} {
					if got, want := index.Nearest(query, limit), bruteForce(index, query, limit); got != want {
						t.Fatalf("query %d below %g found row %d, and brute force %d", i, limit, got, want)
					}
				}
			}
		})
	}
}

// BenchmarkSearch is one search of all the mage's clips, with no head start from the frame that is playing.
func BenchmarkSearch(b *testing.B) {
	index, queries := searchesOver(b, magePath)
	for name, search := range map[string]func(*locomotion.Index, []float64, float64) int{
		"indexed": (*locomotion.Index).Nearest, "brute force": bruteForce,
	} {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				search(index, queries[i%len(queries)], math.Inf(1))
			}
			b.ReportMetric(float64(index.Len()), "frames")
		})
	}
}

// BenchmarkDrive is a sixtieth of a second of the demo, with its whole rig live.
func BenchmarkDrive(b *testing.B) {
	for _, mode := range driveModes {
		b.Run(mode, func(b *testing.B) {
			driver := edited(b, openDemo(b).Program, func(r *rig.Rig) { r.Drive.Mode = mode }).NewController()
			for i := 0; b.Loop(); i++ {
				driver.Advance(1.0/60, handAt(float64(i%240)/60))
			}
		})
	}
}

func TestStackEditsDoNotDriveAgain(t *testing.T) {
	p, take := withTake(t, openDemo(t).Program, courseTake("all", rig.DriveByMatching))
	after := func(change func(*rig.Rig)) *solver.Motion {
		return edited(t, p, change).Motions()[len(p.Motions())-1]
	}
	if !take.SharesDrive(after(func(r *rig.Rig) {
		r.Stacks, r.Links, r.Controls[0].Translation.X = r.Stacks[:1], nil, 1
	})) {
		t.Error("an edit to the stacks drove the take again")
	}
	if take.SharesDrive(after(func(r *rig.Rig) { r.Ground.Slope++ })) ||
		take.SharesDrive(after(func(r *rig.Rig) { r.Takes[0].PoseWeight++ })) {
		t.Error("the take was kept through an edit that changes it")
	}
}
