package neutral

import (
	"cmp"
	"math"
	"sinew/solver/anim"
	"slices"
	"strings"
)

// weightSlack is how far a vertex's weights may sum from 1 by rounding alone.
const weightSlack = 2e-6

// weightArrays identifies joints and weights that several geometries may share.
type weightArrays struct {
	joints     *uint16
	weights    *float32
	jointCount int
}

// repairParts drops the attributes that cannot be drawn, and makes the skin weights sound.
func (m *Model) repairParts(nodes []anim.Node) {
	fewestJoints := map[*Geometry]int{} // of the skins that it is shown with
	for i, part := range m.Parts {
		m.Parts[i].Scenery = false
		if part.Skin >= 0 {
			joints := len(m.Skins[part.Skin].Joints)
			fewestJoints[part.Geometry] = min(cmp.Or(fewestJoints[part.Geometry], joints), joints)
		}
	}
	seen, finite, sound := map[*Geometry]bool{}, map[*float32]bool{}, map[weightArrays]*Geometry{}
	for _, part := range m.Parts {
		g := part.Geometry
		if seen[g] {
			continue
		}
		seen[g] = true
		for _, a := range g.optionalAttributes() {
			if values := *a.values; values == nil || finite[&values[0]] {
				continue
			}
			if AllFinite(*a.values) {
				finite[&(*a.values)[0]] = true
				continue
			}
			m.Warn("The %s of %s hold NaN or infinity, and are not used in drawing.", a.name,
				describeNode(nodes, part.Node))
			*a.values = nil
		}
		if fewestJoints[g] == 0 {
			continue
		}
		key := weightArrays{&g.Joints[0], &g.Weights[0], fewestJoints[g]}
		if other := sound[key]; other == nil {
			sound[key] = g
			if faults := g.repairWeights(key.jointCount); faults != 0 {
				m.Warn("The skin weights of %s were mended: %s.", describeNode(nodes, part.Node), faults)
			}
		} else if &other.Weights[0] != key.weights {
			g.Joints, g.Weights = other.Joints, other.Weights
		}
	}
}

// repairWeights leaves each vertex with distinct joints below jointCount, and weights that sum to 1.
func (g *Geometry) repairWeights(jointCount int) (faults weightFaults) {
	n := g.Influences
	joints, weights := make([]uint16, n), make([]float32, n)
	for at := 0; at < len(g.Joints); at += n {
		copy(joints, g.Joints[at:])
		copy(weights, g.Weights[at:])
		found := repairVertex(joints, weights, jointCount)
		if found == 0 {
			continue
		}
		if faults == 0 {
			g.Joints, g.Weights = slices.Clone(g.Joints), slices.Clone(g.Weights)
		}
		faults |= found
		copy(g.Joints[at:], joints)
		copy(g.Weights[at:], weights)
	}
	for i := 0; faults != 0 && i < len(g.Joints); i++ {
		if g.Weights[i] == 0 {
			g.Joints[i] = 0 // as it will be written
		}
	}
	return faults
}

// weightFaults is a set of the things that were wrong with some vertices.
type weightFaults uint8

const (
	unnormalized weightFaults = 1 << iota
	unweighted
	badWeight
	missingJoint
	repeatedJoint
)

func (f weightFaults) String() string {
	var found []string
	for bit, text := range [...]string{
		"some did not sum to 1", "vertices with none now follow their first joint", "negative or NaN ones were dropped",
		"joints that the skin lacks were dropped", "joints listed twice were merged",
	} {
		if f&(1<<bit) != 0 {
			found = append(found, text)
		}
	}
	return strings.Join(found, "; ")
}

func repairVertex(joints []uint16, weights []float32, jointCount int) (faults weightFaults) {
	sum := 0.0
	for i, weight := range weights {
		switch {
		case int(joints[i]) >= jointCount:
			joints[i], weights[i], faults = 0, 0, faults|missingJoint
		case !(weight >= 0 && weight <= math.MaxFloat32/MaxInfluences):
			weights[i], faults = 0, faults|badWeight
		case weight > 0:
			sum += float64(weight)
			for earlier := range i {
				if joints[earlier] == joints[i] && weights[earlier] > 0 {
					weights[earlier], weights[i], faults = weights[earlier]+weight, 0, faults|repeatedJoint
					break
				}
			}
		}
	}
	switch {
	case sum == 0:
		weights[0], faults = 1, faults|unweighted
	case math.Abs(sum-1) > weightSlack:
		Normalize(weights, sum)
		faults |= unnormalized
	}
	return faults
}

// Normalize divides weights by their sum.
func Normalize(weights []float32, sum float64) {
	for i := range weights {
		weights[i] = float32(float64(weights[i]) / sum)
	}
}
