package bodyfit_test

import (
	"math"
	"slices"
	"testing"

	"sinew/assets"
	"sinew/solver/anatomy"
	"sinew/solver/anim"
	"sinew/solver/testenv"
	"sinew/solver/tools/bodyfit"
)

// TestSampleCharactersAreCoveredSnugly measures both errors over the body's triangles, by area, in
// millimetres on a character 2.3 m from corner to corner. With -v it prints them.
func TestSampleCharactersAreCoveredSnugly(t *testing.T) {
	for path, mostSwallowed := range map[string]float64{
		"cases/dancer.glb": 3, "models/sintel.glb": 12, "models/godette.vrm": 18, "models/cool-loops.vrm": 12,
		"models/mage.glb": 16, "characters/mesh2motion-bunny.glb": 14, "models/horse.glb": 12, "models/wolf.glb": 12,
	} {
		model, err := assets.Load(testenv.Shared(t, path))
		if err != nil {
			t.Fatal(err)
		}
		s := model.Skeleton
		capsules := fit(s)
		quantile := heights(s, balls(s, capsules))
		proud, swallowed := quantile(0.999), -quantile(0.5)
		t.Logf("%s: %d capsules; skin proud by %.1f mm (99.9%%); capsules proud by %.1f mm (median), %.1f (90%%)",
			path, len(capsules), proud, swallowed, -quantile(0.1))
		if proud > 10 || swallowed > mostSwallowed || len(capsules) > 40 {
			t.Errorf("%s is fitted badly", path)
		}
	}
}

// heights returns the quantiles, by area, of how far the body's skin is outside some balls.
func heights(s *anim.Skeleton, all []ball) func(share float64) float64 {
	const samples = 3000
	surface, apart := s.Surface(), bodyfit.Apart(s, anatomy.Find(s), nil)
	points := surface.Skin(nil, s.RestWorld())
	var triangles [][3]int32
	running := []float64{0}
	loose := make([]bool, len(points))
	for i := range loose {
		loose[i] = surface.Share(int32(i), apart) > 0
	}
	for range 2 { // with the rows of vertices that pin it
		was := slices.Clone(loose)
		for _, t := range surface.Triangles {
			if was[t[0]] || was[t[1]] || was[t[2]] {
				loose[t[0]], loose[t[1]], loose[t[2]] = true, true, true
			}
		}
	}
	for _, t := range surface.Triangles {
		if !loose[t[0]] && !loose[t[1]] && !loose[t[2]] {
			area := points[t[1]].Sub(points[t[0]]).Cross(points[t[2]].Sub(points[t[0]])).Len()
			triangles, running = append(triangles, t), append(running, running[len(running)-1]+area)
		}
	}
	found := make([]float64, samples)
	for i := range found {
		at, _ := slices.BinarySearch(running, running[len(triangles)]*(float64(i)+0.5)/samples)
		t, mix := triangles[at-1], anim.Scatter(7*i+3)
		p := points[t[0]].Scale(mix[0]).AddScaled(points[t[1]], mix[1]).AddScaled(points[t[2]], mix[2])
		found[i] = height(all, p) * 2300 / s.Size()
	}
	slices.Sort(found)
	return func(share float64) float64 { return found[int(math.Round(share*(samples-1)))] }
}
