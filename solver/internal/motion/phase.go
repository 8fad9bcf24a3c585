package motion

import (
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/internal/eval"
)

// gaitPhases is how many moments of a loop are compared.
const gaitPhases = 48

// alignFootfalls shifts synced loops against each other so that their feet move together. The
// shift is shared by weight, so that a layer that is heard alone plays just as it is.
func alignFootfalls(g *eval.Graph, layers []layer) []layer {
	loops := func(l layer) bool { return l.motion.Timing().Loop != anim.OneShot }
	first := slices.IndexFunc(layers, loops)
	if first < 0 {
		return layers
	}
	reference := TraceFeet(g, layers[first].motion)
	shifts, mean := make([]float64, len(layers)), 0.0
	for i, l := range layers {
		if i > first && loops(l) {
			shifts[i] = PhaseAhead(reference, TraceFeet(g, l.motion))
		}
		if l.leads() {
			mean += (shifts[i] - mean) * l.weight
		}
	}
	aligned := slices.Clone(layers)
	for i, l := range layers {
		if loops(l) {
			aligned[i].offset += (shifts[i] - mean) * l.motion.Timing().Period()
		}
	}
	return aligned
}

// FootCycles has the path of each foot over a loop.
type FootCycles [][gaitPhases]anim.Vec3

// TraceFeet traces the lowest joints over one period: for each, its path with its mean and its travel taken out.
func TraceFeet(g *eval.Graph, m eval.Source) FootCycles {
	s, timing := g.Skeleton, m.Timing()
	feet := s.LowJoints()
	paths, travel := make(FootCycles, len(feet)), make([]anim.Vec3, len(feet))
	sampler, pose, world := m.NewSampler(), g.Layout.Rest.Clone(), make([]anim.Affine, len(s.Nodes))
	for phase := range gaitPhases + 1 {
		sampler.Sample(timing.Start+timing.Period()*float64(phase)/gaitPhases, pose, nil)
		s.ToWorld(world, pose.Local)
		for i, foot := range feet {
			if phase < gaitPhases {
				paths[i][phase] = world[foot].T
			} else {
				travel[i] = world[foot].T.Sub(paths[i][0])
			}
		}
	}
	for i := range paths {
		var mean anim.Vec3
		for phase := range paths[i] {
			paths[i][phase] = paths[i][phase].AddScaled(travel[i], -float64(phase)/gaitPhases)
			mean = mean.AddScaled(paths[i][phase], 1.0/gaitPhases)
		}
		for phase := range paths[i] {
			paths[i][phase] = paths[i][phase].Sub(mean)
		}
	}
	return paths
}

// PhaseAhead returns how far into its cycle a gait is most like a reference's start, from -½ to ½.
// It is 0 if the two have nothing in common, as a walk and an idle have not.
func PhaseAhead(reference, gait FootCycles) float64 {
	var likeness [gaitPhases]float64
	var referenceSize, size float64
	for foot := range gait {
		for phase, p := range reference[foot] {
			referenceSize, size = referenceSize+p.Dot(p), size+gait[foot][phase].Dot(gait[foot][phase])
			for shift := range likeness {
				likeness[shift] += p.Dot(gait[foot][(phase+shift)%gaitPhases])
			}
		}
	}
	best := slices.Index(likeness[:], slices.Max(likeness[:]))
	if min(size, referenceSize) <= 1e-3*max(size, referenceSize) || likeness[best] < 0.2*math.Sqrt(referenceSize*size) {
		return 0
	}
	before, peak, after := likeness[(best+gaitPhases-1)%gaitPhases], likeness[best], likeness[(best+1)%gaitPhases]
	shift := float64(best)
	if bend := before + after - 2*peak; bend < 0 { // the top of the parabola through the three
		shift += (before - after) / (2 * bend)
	}
	return math.Remainder(shift/gaitPhases, 1)
}
