package shape

import (
	"cmp"
	"slices"
)

// Influence is one joint's share of a vertex.
type Influence struct {
	Joint  int
	Weight float64
}

// Skin is a vertex's influences, largest first and summing to 1.
type Skin [4]Influence

// Rigid returns a skin that follows one joint.
func Rigid(joint int) Skin { return Skin{{joint, 1}} }

// Mix blends toward another skin by the fraction t, keeping the four largest influences.
func (s Skin) Mix(other Skin, t float64) Skin {
	if t <= 0 {
		return s
	}
	all := make([]Influence, 0, 2*len(s))
	add := func(skin Skin, share float64) {
		for _, in := range skin {
			i := slices.IndexFunc(all, func(a Influence) bool { return a.Joint == in.Joint })
			if i >= 0 {
				all[i].Weight += in.Weight * share
			} else {
				all = append(all, Influence{in.Joint, in.Weight * share})
			}
		}
	}
	add(s, 1-t)
	add(other, t)
	slices.SortStableFunc(all, func(a, b Influence) int { return cmp.Compare(b.Weight, a.Weight) })

	const negligible = 1e-3
	var mixed Skin
	var sum float64
	for i, in := range all[:min(len(all), len(mixed))] {
		if in.Weight > negligible {
			mixed[i] = in
			sum += in.Weight
		}
	}
	for i := range mixed {
		mixed[i].Weight /= sum
	}
	return mixed
}
