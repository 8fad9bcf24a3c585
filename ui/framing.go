package ui

import (
	"math"

	"sinew/solver/anim"
)

// framing picks the box that the camera is to show.
type framing func(*stage) anim.Box

// bounds is the box around the character as it is posed.
func (s *stage) bounds() anim.Box { return s.skinBox(s.doc.World()) }

// skinBox is the box around the character in a pose, or around its nodes if it has no mesh.
func (s *stage) skinBox(world []anim.Affine) anim.Box {
	model := s.doc.Model()
	box, nodes := anim.EmptyBox(), model.Skeleton.Nodes
	for i := range nodes {
		for _, point := range model.Skeleton.BodyPoints(i) {
			box = box.With(world[i].Point(point))
		}
	}
	for i := range model.Parts {
		if part := &model.Parts[i]; part.StandIn && !part.Hidden && !part.Scenery { // it has no skin points
			for _, corner := range model.Deform(nil, part, world, s.doc.Pose().Weights) {
				box = box.With(corner)
			}
		}
	}
	if box.Diagonal() == 0 {
		margin := anim.Vec3{X: 1, Y: 1, Z: 1}.Scale(s.doc.Skeleton().Size() / 20)
		for i := range nodes {
			if nodes[i].Scenery {
				continue
			}
			box = box.With(world[i].T.Add(margin)).With(world[i].T.Sub(margin)).With(world[i].Point(nodes[i].Tail))
		}
	}
	return box
}

// boundsOf is the box around some bones, with enough of their surroundings to know them by.
func (s *stage) boundsOf(nodes []int) anim.Box {
	box, margin := anim.EmptyBox(), anim.Vec3{X: 1, Y: 1, Z: 1}.Scale(s.doc.Skeleton().Size()/20)
	for _, node := range nodes {
		head, tail := s.ends(node)
		box = box.With(head.Add(margin)).With(head.Sub(margin)).With(tail.Add(margin)).With(tail.Sub(margin))
	}
	return box
}

// magnify brings the camera closer by a factor.
func (s *stage) magnify(factor float64) {
	s.scene.Camera.Zoom(1 / factor)
	s.contact.zoom += math.Log(factor)
}

// follow moves the camera by as much as the clip has carried the character since it last did.
func (s *stage) follow(dragging bool) {
	// The path stays as it was during a drag, or posing the hips would move the view under the mouse.
	if run := s.doc.Run(); s.path == nil || !dragging || s.path.Run().Motion().Timing() != run.Motion().Timing() {
		s.path = s.solvedReel()
	}
	if s.following && !s.doc.Driving() { // which has a camera of its own
		travel := s.path.Travel(s.doc.Time())
		s.scene.Camera.Target, s.followed = s.scene.Camera.Target.Add(travel.Sub(s.followed)), travel
	}
}

// frame fits the camera to a box around the character as it is now.
func (s *stage) frame(box anim.Box) {
	s.scene.Camera.Frame(box)
	s.followed = s.solvedReel().Travel(s.doc.Time())
	s.contact.fit()
}

// sweep is the box that the character keeps to through the clip, as the camera sees it.
func (s *stage) sweep() anim.Box {
	if !s.following {
		return s.sweepOf(func(float64) anim.Vec3 { return anim.Vec3{} })
	}
	reel := s.solvedReel()
	now := reel.Travel(s.doc.Time())
	return s.sweepOf(func(time float64) anim.Vec3 { return reel.Travel(time).Sub(now) })
}

// sweepOf is the box around the clip's poses, each moved back by some offset.
func (s *stage) sweepOf(offset func(time float64) anim.Vec3) anim.Box {
	const looks = 24
	box := anim.EmptyBox()
	start, end := s.doc.Span()
	for i := range looks + 1 {
		time := start + (end-start)*float64(i)/looks
		back := offset(time)
		world, _ := s.solvedReel().At(time)
		if posed := s.skinBox(world); !posed.Empty() {
			box = box.With(posed.Min.Sub(back)).With(posed.Max.Sub(back))
		}
	}
	return box
}
