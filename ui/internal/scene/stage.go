// Package scene describes a document to the renderer, for the viewport and for shots. It knows no window.
package scene

import (
	"math"
	"slices"

	"sinew/app"
	"sinew/render"
	"sinew/solver/anim"
	"sinew/ui/internal/kit"
)

// Stage is a document as it is to be seen. The viewport has one, and so does a shot.
type Stage struct {
	Doc     *app.Document
	Model   *render.Model // nil until it is on the GPU
	Terrain Terrain
	// Scene holds the camera, and what the layers add.
	Scene render.Scene

	ShowBones, ShowControls, ShowGrid, ShowNames, ShowAxes, ShowWeights bool
	ShowTrails, TrailEveryBone, ShowGhost, ShowOnionSkins               bool

	ShowControlBones bool
	// hidden has, by label, the nodes that the user has hidden or shown.
	hidden map[string]bool

	Readers readers

	// Facing is the camera's yaw that looks the character in the face.
	Facing float64
	// Following makes the camera go along path with root motion, and followed is how far it has gone.
	Following bool
	path      *app.PoseReader
	followed  anim.Vec3

	Contact contactSheet
	// Problems, if set, gives the contact sheet the number of errors and warnings in a clip, by
	// its label. It is called for each clip in each frame that the sheet is on show.
	Problems func(clip string) (count int, known bool)

	// jointless is set for a model of plain nodes, which are then all drawn as bones.
	jointless bool

	// Hovered is the node under the mouse, or -1.
	Hovered int
	// Tints colours some bones, by node, as for a falloff.
	Tints map[int]kit.Color
}

// SetDocument shows another document, from the usual angle.
func (s *Stage) SetDocument(doc *app.Document) {
	if s.Doc == nil || s.Doc.Model().Path != doc.Model().Path {
		s.hidden = map[string]bool{}
	}
	s.Doc, s.Hovered, s.Tints = doc, -1, map[int]kit.Color{}
	s.jointless = !slices.ContainsFunc(doc.Model().Skeleton.Nodes, func(n anim.Node) bool { return n.Joint })
	s.Scene.Camera = render.NewCamera(s.Bounds(), max(s.Scene.Camera.Width, 1), max(s.Scene.Camera.Height, 1))
	s.Readers, s.path, s.Facing = readers{}, nil, 0
	s.followed = s.solvedPoses().Travel(doc.Playback.Time())
	body, _ := doc.Body()
	if forward := body.Forward; forward.Len() > 0 {
		s.Facing = math.Atan2(forward.X, forward.Z)
	}
	s.Scene.Camera.Orbit(s.Facing, 0)
	s.Contact.Clear()
	s.Contact.subject = anim.Box{}
}

// Build describes the document at its current time.
func (s *Stage) Build() {
	s.Scene.Reset()
	if s.Contact.Shown() {
		addContactSheet(s)
		return
	}
	for _, add := range layers {
		add(s)
	}
}

// Draw draws the scene that was built.
func (s *Stage) Draw(renderer *render.Renderer) error {
	if err := s.keepSkinned(); err != nil {
		return err
	}
	if camera := s.Scene.Camera; s.Contact.Shown() {
		s.Scene.Camera = s.SheetCamera(s.SheetLayout())
		defer func() { s.Scene.Camera = camera }()
	}
	return renderer.Draw(&s.Scene)
}

// Ends returns where a bone starts and ends in the world.
func (s *Stage) Ends(node int) (head, tail anim.Vec3) {
	world := &s.Doc.Preview.World()[node]
	if s.Doc.IsControl(node) {
		return world.T, world.T
	}
	tail = s.Doc.Skeleton().Nodes[node].Tail
	if s.onlyMarksAnEnd(node) {
		tail = tail.Scale(endMarkerShare)
	}
	return world.T, world.Point(tail)
}

// endMarkerShare is how much is drawn of a bone that only marks an end. Whole, it would stand out of the skin.
const endMarkerShare = 0.15

// onlyMarksAnEnd reports whether a node is an unused leaf, such as FBX files put at the tip of a skinned bone.
func (s *Stage) onlyMarksAnEnd(node int) bool {
	skeleton := s.Doc.Skeleton()
	n := &skeleton.Nodes[node]
	return n.Parent >= 0 && n.Skin.Weight == 0 && skeleton.Nodes[n.Parent].Skin.Weight > 0 &&
		len(skeleton.Children(node)) == 0 && !s.Doc.Preview.IsRigged(node)
}

// Shows reports whether a node is drawn, and so can be picked.
func (s *Stage) Shows(node int) bool {
	switch {
	case s.IsHidden(node):
		return false
	case s.Doc.IsControl(node):
		return s.ShowControls
	case !s.ShowBones:
		return false
	}
	return s.Doc.Skeleton().Nodes[node].Joint || s.Doc.Selection.Has(node) ||
		s.Doc.Preview.IsRigged(node) || s.jointless && len(s.Doc.Model().Skins) == 0
}

func (s *Stage) setFloor() {
	s.Scene.Model, s.Scene.NoGrid, s.Scene.NoShadow, s.Scene.Floor = s.Model, !s.ShowGrid, false, 0
	// A model that is centred on the origin, rather than standing on it, gets a floor under it.
	if s.Model != nil && s.Model.Bounds.Min.Y < -s.Model.Bounds.Diagonal()/20 {
		s.Scene.Floor = s.Model.Bounds.Min.Y
	}
}

// style returns how the character looks, and tells the scene whose weights are to be seen.
func (s *Stage) style() render.Style {
	if !s.ShowWeights {
		return render.StyleShaded
	}
	s.Scene.HeatJoints = s.Scene.HeatJoints[:0]
	for _, node := range s.Doc.Selection.Nodes() {
		if !s.Doc.IsControl(node) {
			s.Scene.HeatJoints = append(s.Scene.HeatJoints, node)
		}
	}
	return render.StyleWeights
}

func addCharacter(s *Stage) {
	s.setFloor()
	if s.Model != nil {
		pose := render.Pose{
			World:   s.Doc.Preview.World()[:len(s.Doc.Preview.Model().Skeleton.Nodes)],
			Weights: s.Doc.Preview.Pose().Weights,
		}
		s.Scene.Instances = append(s.Scene.Instances, render.Instance{Pose: pose, Style: s.style()})
	}
}

func (s *Stage) pixelScale() float32 { return max(s.Scene.PixelScale, 1) }

// layers is what the viewport and shots draw, in order. What only the window draws is an overlay.
var layers = []func(*Stage){
	addCharacter,
	addTerrain,
	addGhost,
	addOnionSkins,
	addTrails,

	addBones,
	addControls,
	addBoneAxes,
}
