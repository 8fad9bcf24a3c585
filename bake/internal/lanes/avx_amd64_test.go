package lanes

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"sinew/solver/anim"
)

// outputs runs every kernel on inputs from a seed, and prints the results exactly.
func outputs(seed uint64) map[string]string {
	const count = 5
	d := draw{rand.New(rand.NewPCG(seed, 0))}
	matrices, stretches, levers := make([]Affine, count), make([]Floats, count), Levers{}
	var anchors []Anchor
	var offsets []Offset
	var shares []Share
	for i := range matrices {
		matrices[i], stretches[i] = d.affine(), d.floats()
		levers.Arms, levers.Residuals = append(levers.Arms, d.vec3()), append(levers.Residuals, d.vec3())
	}
	for i := range int(seed % (count + 1)) {
		index := d.Int32N(count)
		anchors = append(anchors, Anchor{d.three(), d.float(), index, i%3 != 0})
		offsets = append(offsets, Offset{d.three(), index})
		shares = append(shares, Share{d.three(), d.float(), index, d.float(), d.float()})
		levers.Links = append(levers.Links, Link{index, d.float()})
	}
	if seed%4 == 0 {
		matrices[0][1][1][2], levers.Residuals[1][0][5] = float32(math.NaN()), infinity
	}
	var m, n Affine
	var pick Pick
	var costs Costs
	results, points, radius := map[string]string{}, make([]Vec3, count), d.floats()
	Mul(&m, &matrices[0], &matrices[1])
	Turn(&n, &matrices[0], &matrices[1])
	results["Mul, Turn"] = fmt.Sprint(m, n)
	AddScaled(&m, &m, &n, d.float())
	results["AddScaled"] = fmt.Sprint(m)
	Differ(&m, &n, new(d.transform()), new(d.transform()))
	results["Differ"] = fmt.Sprint(m, n)
	Stretch(&stretches[0], &matrices[0])
	results["Stretch"] = fmt.Sprint(stretches[0])
	Skin(points, matrices, anchors)
	results["Skin"] = fmt.Sprint(points)
	AddTurned(&points[0], &matrices[0], &levers.Arms[0], d.float())
	results["AddTurned"] = fmt.Sprint(points[0])
	Morph(&points[0], stretches, offsets)
	results["Morph"] = fmt.Sprint(points[0])
	Longest(&pick, points[:len(anchors)])
	results["Longest"] = fmt.Sprint(pick)
	Bound(&pick.Square, matrices, stretches, shares, &radius)
	results["Bound"] = fmt.Sprint(pick.Square)
	levers.Excess(&pick, &matrices[0], &Allowance{1, 2, 6})
	results["Excess"] = fmt.Sprint(pick)
	levers.Costs(&costs, (*[3]Affine)(matrices), 2)
	results["Costs"] = fmt.Sprint(costs)
	levers.Shift(&matrices[0])
	results["Shift"] = fmt.Sprint(levers.Residuals)
	var turning Value
	Turning(&turning, new(d.value()), &levers.Arms[0])
	results["Turning"] = fmt.Sprint(turning)
	results["Play, Sum"] = chordOutputs(d, anim.Path(seed%2), costs)
	return results
}

func chordOutputs(d draw, path anim.Path, costs Costs) string {
	blocks := make([]Probes, 3)
	for b := range blocks {
		blocks[b] = Probes{
			Knot: d.floats(), Late: d.floats(), Slerp: Floats{1, 0, 1, 1, 0, 0, 1, 1},
			Opened: d.value(), Remainder: d.value(), Costs: costs, Standing: Move{d.vec3(), d.floats()},
		}
	}
	blocks[2].Knot[3] = infinity
	var chord Chord
	var tried, standing Sums
	chord.Set(path, new(asStored(d.rotation())), new(asStored(d.rotation())), -0.5, 1)
	change := chord.Play(blocks)
	chord.Sum(&tried, blocks, true)
	chord.Sum(&standing, blocks, false)
	return fmt.Sprint(change, blocks, tried, standing)
}

func TestAVXGivesThePortableBits(t *testing.T) {
	if !hasAVX {
		t.Skip("this processor has no AVX")
	}
	defer func() { hasAVX = true }()
	for seed := range uint64(60) {
		hasAVX = true
		got := outputs(seed)
		hasAVX = false
		for kernel, want := range outputs(seed) {
			if got[kernel] != want {
				t.Fatalf("%s, seed %d:\n%s\nand the portable form gives\n%s", kernel, seed, got[kernel], want)
			}
		}
	}
}
