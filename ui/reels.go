package ui

import (
	"sinew/app"
	"sinew/render"
)

// reels are the document's motion, to be read at other times than now.
type reels struct {
	solved, unrigged *app.Reel
	// trail and skins are buffers.
	trail []app.TrailPoint
	skins [2 * skinsEachWay]render.Pose
}

func (s *stage) solvedReel() *app.Reel {
	if run := s.doc.Run(); s.reels.solved.Run() != run {
		s.reels.solved = app.NewReel(run)
	}
	return s.reels.solved
}

func (s *stage) unriggedReel() *app.Reel {
	if run := s.doc.Run(); s.reels.unrigged.Run() != run {
		s.reels.unrigged = app.NewUnriggedReel(run)
	}
	return s.reels.unrigged
}

// poseAt returns the model's part of a reel's pose, which the reel's next call may overwrite.
func (s *stage) poseAt(reel *app.Reel, time float64) render.Pose {
	world, weights := reel.At(time)
	return render.Pose{World: world[:len(s.doc.Model().Skeleton.Nodes)], Weights: weights}
}

// live reports whether the character is moved by hand, so that the clip says nothing of its path.
func (s *stage) live() bool {
	_, shaken := s.doc.Shaken()
	return shaken || s.doc.Driving()
}
