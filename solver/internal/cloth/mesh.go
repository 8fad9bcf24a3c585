package cloth

import (
	"slices"

	"sinew/solver/anim"
	"sinew/solver/internal/kernel"
	"sinew/solver/internal/physics"
)

// Mesh is the shape of a piece of cloth: its bones, the ties between them, and a sample of its
// surface. It depends on no tuning, is costly to make, and is read-only.
type Mesh struct {
	nodes []int
	bones []bone
	// levels lists the bones of each depth, and waves those whose lengths are solved together.
	levels, waves [][]int
	// restFrames has each bone's axes at rest, with X of unit length along it.
	restFrames []anim.Affine
	// anchors lists the other nodes that move samples. The first carries the whole part.
	anchors []int
	ties    []tie
	samples []sample
	// skin places the samples, and whole is one cluster of them all.
	skin  kernel.Skin
	whole kernel.Clusters
	// facets is a coarse sheet between the chains, for other cloth to lie on.
	facets  []facet
	corners []corner
}

// bone is a simulated bone, and the particle at its tail.
type bone struct {
	slot   int // its place among the mesh's nodes
	parent int // -1 for the first of a chain
	// strand numbers the unbranched run that it is in. Bones of one strand are consecutive.
	strand int
	// continues is set unless it is the first of that.
	continues bool
	depth     int
	// reach is the length from its chain's root to its tail, and chain that of the longest such path.
	length, reach, chain float64
	mass                 float64 // in lengths of chain
	// mobility is the sum of the inverse masses at its ends.
	mobility float64
	// left and right are its neighbors across the cloth, or itself.
	left, right int
	// samples is the range of those that it moves the most.
	firstSample, endSample int
	// outside is the normal of its sheet, in its own frame. It is zero on a strand.
	outside anim.Vec3
	// girth is how far from its middle the furthest of those is at rest.
	girth float64
}

func newMesh(skeleton *anim.Skeleton, nodes []int, rest []physics.Goal, links [][2]int, meter float64) *Mesh {
	m := &Mesh{nodes: nodes, anchors: []int{skeleton.Nodes[nodes[0]].Parent}}
	carriers := m.findBones(skeleton, rest, meter)
	if len(m.bones) == 0 {
		return m
	}
	m.findWaves()
	patch := newPatch(skeleton, carriers)
	m.sampleSurface(patch, meter)
	m.findTies(patch, links)
	m.findFacets(skeleton)
	m.findOutsides(worldOf(skeleton, m.anchors[0]).T)
	return m
}

// findBones leaves out those too short to swing. It returns the bone that carries each node, or -1.
func (m *Mesh) findBones(skeleton *anim.Skeleton, rest []physics.Goal, meter float64) []int {
	mean := 0.0
	for _, goal := range rest {
		mean += goal.Length / float64(len(rest))
	}
	carriers := slices.Repeat([]int{-1}, len(skeleton.Nodes))
	slot := 0
	for _, node := range skeleton.Order() {
		if parent := skeleton.Nodes[node].Parent; parent >= 0 {
			carriers[node] = carriers[parent]
		}
		if slot == len(m.nodes) || node != m.nodes[slot] {
			continue
		}
		if goal := &rest[slot]; goal.Length > max(0.05*mean, 1e-3*meter) {
			m.addBone(slot, carriers[node], goal)
			carriers[node] = len(m.bones) - 1
		}
		slot++
	}
	for i := len(m.bones) - 1; i >= 0; i-- {
		if b := &m.bones[i]; b.parent >= 0 {
			m.bones[b.parent].chain = max(m.bones[b.parent].chain, b.chain)
			m.bones[b.parent].mass += b.length / 2
		}
	}
	for i := range m.bones {
		b := &m.bones[i]
		b.mobility = 1 / b.mass
		if b.parent >= 0 {
			b.chain, b.mobility = m.bones[b.parent].chain, b.mobility+1/m.bones[b.parent].mass
		}
	}
	return carriers
}

func (m *Mesh) addBone(slot, parent int, goal *physics.Goal) {
	i := len(m.bones)
	b := bone{
		slot:   slot,
		parent: parent,
		length: goal.Length,
		reach:  goal.Length,
		mass:   goal.Length / 2,
		left:   i,
		right:  i,
	}
	if parent >= 0 {
		b.reach, b.depth = b.reach+m.bones[parent].reach, m.bones[parent].depth+1
	}
	if b.depth == len(m.levels) {
		m.levels = append(m.levels, nil)
	}
	m.levels[b.depth] = append(m.levels[b.depth], i)
	if i > 0 {
		b.strand, b.continues = m.bones[i-1].strand, parent == i-1
		if !b.continues {
			b.strand++
		}
	}
	b.chain = b.reach
	m.bones, m.restFrames = append(m.bones, b), append(m.restFrames, anim.Affine{})
	setFrame(&m.restFrames[i], goal, goal.Length)
}

// setFrame makes a frame of a goal's axes and head, scaled as its length is from that at rest.
func setFrame(f *anim.Affine, goal *physics.Goal, restLength float64) {
	const tiny = 1e-6 // which can still be inverted
	scale := max(goal.Length/restLength, tiny)
	side, third := goal.Across()
	f.X, f.Y, f.Z, f.T = goal.Along.Scale(scale), side.Scale(scale), third.Scale(scale), goal.Head
}

// tailIn returns where a bone's tail is, given its frame.
func (b *bone) tailIn(frame *anim.Affine) anim.Vec3 { return frame.T.AddScaled(frame.X, b.length) }

func (m *Mesh) restTail(i int) anim.Vec3 { return m.bones[i].tailIn(&m.restFrames[i]) }

// Nodes lists the nodes that the mesh was made of.
func (m *Mesh) Nodes() []int { return m.nodes }

// IsSheet reports whether the mesh has a surface between its chains, on which other cloth can lie.
func (m *Mesh) IsSheet() bool { return len(m.facets) > 0 }

// Ties lists the pairs of nodes whose tails are tied together.
func (m *Mesh) Ties() (pairs [][2]int) {
	for _, s := range m.ties {
		pairs = append(pairs, [2]int{m.nodes[m.bones[s.a].slot], m.nodes[m.bones[s.b].slot]})
	}
	return pairs
}

// Height is the mean height of the chains' roots at rest. Cloth lies over what hangs from lower down.
func (m *Mesh) Height() float64 {
	var sum, roots float64
	for i, b := range m.bones {
		if b.parent < 0 {
			sum, roots = sum+m.restFrames[i].T.Y, roots+1
		}
	}
	return sum / max(roots, 1)
}

// CanReach reports whether one of the mesh's chains is long enough to touch another's.
func (m *Mesh) CanReach(other *Mesh) bool {
	for i, b := range m.bones {
		if b.parent >= 0 {
			continue
		}
		for j := range other.bones {
			if m.restFrames[i].T.Dist(other.restFrames[j].T) < 1.1*b.chain {
				return true
			}
		}
	}
	return false
}
