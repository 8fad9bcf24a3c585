package scene

import (
	"sinew/app"
	"sinew/render"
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
	return render.Pose{World: world[:len(s.Doc.Model().Skeleton.Nodes)], Weights: weights}
}

// live reports whether the character is moved by hand, so that the clip says nothing of its path.
func (s *Stage) live() bool {
	_, shaken := s.Doc.Mode.Shaken()
	return shaken || s.Doc.Mode.Driving()
}
