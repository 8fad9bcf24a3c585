package ui

import (
	"math"

	"sinew/app"
	"sinew/render"
	"sinew/solver/anim"
	"sinew/ui/internal/kit"
)

// stage is a document as it is to be seen. The viewport has one, and so does a shot.
type stage struct {
	doc     *app.Document
	model   *render.Model // nil until it is on the GPU
	terrain terrain
	// scene holds the camera, and what the layers add.
	scene render.Scene

	showBones, showControls, showGrid, showNames, showAxes, showWeights bool
	showTrails, trailEveryBone, showGhost, showOnionSkins               bool
	reels                                                               reels

	// facing is the camera's yaw that looks the character in the face.
	facing float64
	// following makes the camera go along path with root motion, and followed is how far it has gone.
	following bool
	path      *app.Reel
	followed  anim.Vec3

	contact contactSheet
	// problems, if set, gives the contact sheet the number of errors and warnings in a clip, by
	// its label. It is called for each clip in each frame that the sheet is on show.
	problems func(clip string) (count int, known bool)

	// hovered is the node under the mouse, or -1.
	hovered int
	// tints colours some bones, by node, as for a falloff.
	tints map[int]kit.Color
}

// setDocument shows another document, from the usual angle.
func (s *stage) setDocument(doc *app.Document) {
	s.doc, s.hovered, s.tints = doc, -1, map[int]kit.Color{}
	s.scene.Camera = render.NewCamera(s.bounds(), max(s.scene.Camera.Width, 1), max(s.scene.Camera.Height, 1))
	s.reels, s.path, s.facing = reels{}, nil, 0
	s.followed = s.solvedReel().Travel(doc.Time())
	body, _ := doc.Body()
	if forward := body.Forward; forward.Len() > 0 {
		s.facing = math.Atan2(forward.X, forward.Z)
	}
	s.scene.Camera.Orbit(s.facing, 0)
	s.contact.Clear()
	s.contact.subject = anim.Box{}
}

// build describes the document at its current time.
func (s *stage) build() {
	s.scene.Reset()
	if s.contact.shown() {
		addContactSheet(s)
		return
	}
	for _, add := range layers {
		add(s)
	}
}

// draw draws the scene that was built.
func (s *stage) draw(renderer *render.Renderer) error {
	if camera := s.scene.Camera; s.contact.shown() {
		s.scene.Camera = s.sheetCamera(s.sheetLayout())
		defer func() { s.scene.Camera = camera }()
	}
	return renderer.Draw(&s.scene)
}

// ends returns where a bone starts and ends in the world.
func (s *stage) ends(node int) (head, tail anim.Vec3) {
	world := &s.doc.World()[node]
	if s.doc.IsControl(node) {
		return world.T, world.T
	}
	return world.T, world.Point(s.doc.Skeleton().Nodes[node].Tail)
}

// shows reports whether a node is drawn, and so can be picked.
func (s *stage) shows(node int) bool {
	switch {
	case s.doc.IsControl(node):
		return s.showControls
	case !s.showBones:
		return false
	}
	return s.doc.Skeleton().Nodes[node].Joint || s.doc.IsSelected(node) || s.doc.IsRigged(node) || len(s.doc.Model().Skins) == 0
}

func (s *stage) setFloor() {
	s.scene.Model, s.scene.NoGrid, s.scene.NoShadow, s.scene.Floor = s.model, !s.showGrid, false, 0
	// A model that is centred on the origin, rather than standing on it, gets a floor under it.
	if s.model != nil && s.model.Bounds.Min.Y < -s.model.Bounds.Diagonal()/20 {
		s.scene.Floor = s.model.Bounds.Min.Y
	}
}

// style returns how the character looks, and tells the scene whose weights are to be seen.
func (s *stage) style() render.Style {
	if !s.showWeights {
		return render.StyleShaded
	}
	s.scene.HeatJoints = s.scene.HeatJoints[:0]
	for _, node := range s.doc.Selection() {
		if !s.doc.IsControl(node) {
			s.scene.HeatJoints = append(s.scene.HeatJoints, node)
		}
	}
	return render.StyleWeights
}

func addCharacter(s *stage) {
	if s.setFloor(); s.model != nil {
		pose := render.Pose{World: s.doc.World()[:len(s.doc.Model().Skeleton.Nodes)], Weights: s.doc.Pose().Weights}
		s.scene.Instances = append(s.scene.Instances, render.Instance{Pose: pose, Style: s.style()})
	}
}

func (s *stage) pixelScale() float32 { return max(s.scene.PixelScale, 1) }
