package verify

import (
	"math"

	"sinew/bake/internal/lanes"
	"sinew/bake/internal/surface"
	"sinew/solver/anim"
)

// negligible is the share of the bar under which a patch's bound stands in for its vertices.
const negligible = 0.95

// field is a matrix for each node, by which vertices are skinned, with the stretch of each.
type field struct {
	matrices  []lanes.Affine
	stretches []lanes.Floats
}

func (f *field) resize(nodes int) {
	f.matrices, f.stretches = lanes.Resized(f.matrices, nodes), lanes.Resized(f.stretches, nodes)
}

func (f *field) measureStretches(nodes []int) {
	for _, node := range nodes {
		lanes.Stretch(&f.stretches[node], &f.matrices[node])
	}
}

// searcher finds a group's largest error, and passes over the patches that cannot hold it.
type searcher struct {
	morpher
	group *surface.Group
	gaps  *field
	used  lanes.Mask
	floor float32
	// farthest is the largest error found, or a bound on it that is under the floor. vertices says where.
	farthest lanes.Floats
	vertices [lanes.Width]int32
	errors   [surface.LeafSize]lanes.Vec3
}

func (s *searcher) searchGroup(group *surface.Group, gaps *field, used lanes.Mask, floor float32) {
	s.group, s.gaps, s.used, s.floor, s.farthest = group, gaps, used, floor, lanes.Floats{}
	s.selectGroup(group)
	s.place(group, gaps)
	s.search(group.Patch)
}

// farthestPoint returns where the last search found the largest error.
func (s *searcher) farthestPoint(lane int) surface.Point {
	if s.group.Part == nil {
		return surface.PointOn(s.group.Node, anim.Vec3{})
	}
	return s.group.Part.Point(int(s.vertices[lane]), s.weightsIn(lane))
}

func (s *searcher) search(patch *surface.Patch) {
	bound := s.bound(patch, s.gaps)
	s.addSlip(&bound, patch)
	switch {
	case s.settle(&bound):
	case patch.IsLeaf():
		s.measureVertices(patch)
	default:
		s.search(patch.Halves[0])
		s.search(patch.Halves[1])
	}
}

// settle lets a bound stand in for its patch, if that will do in every lane.
func (s *searcher) settle(bound *lanes.Floats) bool {
	for lane, b := range bound {
		if !(b <= s.floor) && !(b <= s.farthest[lane]) && s.used.Has(lane) {
			return false
		}
	}
	for lane, b := range bound {
		if b > s.farthest[lane] {
			s.farthest[lane] = b
		}
	}
	return true
}

func (s *searcher) measureVertices(patch *surface.Patch) {
	errors := s.errors[:len(patch.Vertices)]
	lanes.Skin(errors, s.gaps.matrices, patch.Anchors)
	s.addMorphs(errors, patch)
	var longest lanes.Pick
	lanes.Longest(&longest, errors)
	for lane, square := range &longest.Square {
		if length := float32(math.Sqrt(float64(square))); length > s.farthest[lane] {
			s.farthest[lane], s.vertices[lane] = length, patch.Vertices[int(longest.Index[lane])]
		}
	}
}

// bound returns a length that no vertex of a patch exceeds, morphed and skinned by some matrices.
func (s *searcher) bound(patch *surface.Patch, by *field) (bound lanes.Floats) {
	radius := lanes.Same(patch.Radius)
	s.addShift(&radius, patch)
	lanes.Bound(&bound, by.matrices, by.stretches, patch.Shares, &radius)
	return bound
}

// bend bounds how far the error of any of a group's vertices bends.
func (s *searcher) bend(group *surface.Group, bends *field) lanes.Floats {
	s.selectGroup(group)
	return s.bound(group.Patch, bends)
}
