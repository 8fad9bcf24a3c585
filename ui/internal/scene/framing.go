package scene

import (
	"math"

	"sinew/solver/anim"
)

// Framing picks the box that the camera is to show.
type Framing func(*Stage) anim.Box

// Bounds is the box around the character as it is posed.
func (s *Stage) Bounds() anim.Box { return s.skinBox(s.Doc.Preview.World()) }

// skinBox is the box around the character in a pose, or around its nodes if it has no mesh.
func (s *Stage) skinBox(world []anim.Affine) anim.Box {
	model := s.Doc.Preview.Model()
	box, nodes := anim.EmptyBox(), model.Skeleton.Nodes
	for i := range nodes {
		for _, point := range model.Skeleton.BodyPoints(i) {
			box = box.With(world[i].Point(point))
		}
	}
	if box.Diagonal() == 0 {
		margin := anim.Vec3{X: 1, Y: 1, Z: 1}.Scale(s.Doc.Skeleton().Size() / 20)
		for i := range nodes {
			if nodes[i].Scenery {
				continue
			}
			box = box.With(world[i].T.Add(margin)).With(world[i].T.Sub(margin)).With(world[i].Point(nodes[i].Tail))
		}
	}
	return box
}

// BoundsOf is the box around some bones, with enough of their surroundings to know them by.
func (s *Stage) BoundsOf(nodes []int) anim.Box {
	box, margin := anim.EmptyBox(), anim.Vec3{X: 1, Y: 1, Z: 1}.Scale(s.Doc.Skeleton().Size()/20)
	for _, node := range nodes {
		head, tail := s.Ends(node)
		box = box.With(head.Add(margin)).With(head.Sub(margin)).With(tail.Add(margin)).With(tail.Sub(margin))
	}
	return box
}

// Magnify brings the camera closer by a factor.
func (s *Stage) Magnify(factor float64) {
	s.Scene.Camera.Zoom(1 / factor)
	s.Contact.Zoom += math.Log(factor)
}

// Follow moves the camera by as much as the clip has carried the character since it last did.
func (s *Stage) Follow(dragging bool) {
	// The path stays as it was during a drag, or posing the hips would move the view under the mouse.
	run := s.Doc.Preview.Run()
	if s.path == nil || !dragging || s.path.Run().Motion().Timing() != run.Motion().Timing() {
		s.path = s.solvedPoses()
	}
	if s.Following && !s.Doc.Mode.Driving() { // which has a camera of its own
		travel := s.path.Travel(s.Doc.Playback.Time())
		s.Scene.Camera.Target, s.followed = s.Scene.Camera.Target.Add(travel.Sub(s.followed)), travel
	}
}

// Frame fits the camera to a box around the character as it is now.
func (s *Stage) Frame(box anim.Box) {
	s.Scene.Camera.Frame(box)
	s.followed = s.solvedPoses().Travel(s.Doc.Playback.Time())
	s.Contact.Fit()
}

// Sweep is the box that the character keeps to through the clip, as the camera sees it.
func (s *Stage) Sweep() anim.Box {
	if !s.Following {
		return s.sweepOf(func(float64) anim.Vec3 { return anim.Vec3{} })
	}
	reader := s.solvedPoses()
	now := reader.Travel(s.Doc.Playback.Time())
	return s.sweepOf(func(time float64) anim.Vec3 { return reader.Travel(time).Sub(now) })
}

// sweepOf is the box around the clip's poses, each moved back by some offset.
func (s *Stage) sweepOf(offset func(time float64) anim.Vec3) anim.Box {
	const looks = 24
	box := anim.EmptyBox()
	start, end := s.Doc.Playback.Span()
	for i := range looks + 1 {
		time := start + (end-start)*float64(i)/looks
		back := offset(time)
		world, _ := s.solvedPoses().At(time)
		if posed := s.skinBox(world); !posed.Empty() {
			box = box.With(posed.Min.Sub(back)).With(posed.Max.Sub(back))
		}
	}
	return box
}
