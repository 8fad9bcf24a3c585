package scene

import (
	"slices"

	"sinew/app"
	"sinew/render"
	"sinew/solver/anim"
)

// readers are the document's motion, to be read at other times than now.
type readers struct {
	solved, unrigged *app.PoseReader
	// Trail and skins are buffers.
	Trail []app.TrailPoint
	skins [2 * skinsEachWay]render.Pose
}

func (s *Stage) solvedPoses() *app.PoseReader {
	if run := s.Doc.Preview.Run(); s.Readers.solved.Run() != run {
		s.Readers.solved = app.NewPoseReader(run)
	}
	return s.Readers.solved
}

func (s *Stage) unriggedPoses() *app.PoseReader {
	if run := s.Doc.Preview.Run(); s.Readers.unrigged.Run() != run {
		s.Readers.unrigged = app.NewUnriggedPoseReader(run)
	}
	return s.Readers.unrigged
}

// poseAt returns the model's part of a reader's pose, which the reader's next call may overwrite.
func (s *Stage) poseAt(reader *app.PoseReader, time float64) render.Pose {
	world, weights := reader.At(time)
	return render.Pose{
		World: fitPose(world, reader.Run().Program().Skeleton(), s.Doc.Preview.Model().Skeleton), Weights: weights,
	}
}

// nodesIn returns the numbers that some nodes on show have in a reader's skeleton, less those that it lacks.
func (s *Stage) nodesIn(reader *app.PoseReader, nodes []int) (found []int) {
	for _, label := range s.Doc.Labels(nodes) {
		if node, ok := reader.Run().Program().Skeleton().Lookup(label); ok {
			found = append(found, node)
		}
	}
	return found
}

// fitPose takes a pose to the skeleton on show. A snapshot may have had other added bones, and those that it
// lacks rest on their parents.
func fitPose(world []anim.Affine, from, to *anim.Skeleton) []anim.Affine {
	same := func(a, b anim.Node) bool { return a.Name == b.Name && a.Rest == b.Rest }
	if len(from.Nodes) >= len(to.Nodes) && slices.EqualFunc(from.Nodes[:len(to.Nodes)], to.Nodes, same) {
		return world[:len(to.Nodes)]
	}
	fitted := make([]anim.Affine, len(to.Nodes))
	for _, node := range to.Order() {
		n := to.Nodes[node]
		if other, ok := from.Lookup(to.Label(node)); ok && same(n, from.Nodes[other]) {
			fitted[node] = world[other]
		} else if n.Parent >= 0 {
			fitted[node] = fitted[n.Parent].Mul(n.Rest.Affine())
		}
	}
	return fitted
}

// live reports whether the character is moved by hand, so that the clip says nothing of its path.
func (s *Stage) live() bool {
	_, shaken := s.Doc.Mode.Shaken()
	return shaken || s.Doc.Mode.Driving()
}
