package cloth

import (
	"slices"
	"sync"

	"sinew/solver/anim"
	"sinew/solver/internal/physics"
)

// MeshCache keeps the meshes of one character, so that an edit to its rig need not sample them again.
type MeshCache struct {
	lock   sync.Mutex
	recent []cachedMesh // the newest last
}

type cachedMesh struct {
	rest  []physics.Goal
	links [][2]int
	mesh  *Mesh
}

// Mesh studies some nodes, which are in the skeleton's order, given their goals at rest. Links
// lists pairs of them, by their places, that are tied together whatever the surface says.
func (c *MeshCache) Mesh(s *anim.Skeleton, nodes []int, rest []physics.Goal, links [][2]int, meter float64) *Mesh {
	const most = 64
	c.lock.Lock()
	defer c.lock.Unlock()
	for _, old := range c.recent {
		if slices.Equal(old.mesh.nodes, nodes) && slices.Equal(old.rest, rest) && slices.Equal(old.links, links) {
			return old.mesh
		}
	}
	mesh := newMesh(s, nodes, rest, links, meter)
	c.recent = append(c.recent[max(len(c.recent)-most, 0):], cachedMesh{rest, links, mesh})
	return mesh
}
