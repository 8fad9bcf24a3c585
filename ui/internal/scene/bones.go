package scene

import (
	"slices"

	"sinew/render"
	"sinew/solver/anim"
	"sinew/ui/internal/gizmo"
	"sinew/ui/internal/kit"
)

// The colors of bones and controls.
const (
	plainBone    kit.Color = 0xd5dbe68c
	RiggedBone   kit.Color = 0x6fa8ffd0
	ControlColor kit.Color = 0xe48cf5ff
)

func addBones(s *Stage) {
	for node := range s.Doc.Preview.Model().Skeleton.Nodes {
		if !s.Shows(node) {
			continue
		}
		bone := render.Bone{Side: s.Doc.Preview.World()[node].X, Selected: s.Doc.Selection.Has(node)}
		color, tinted := s.Tints[node]
		switch {
		case tinted:
		case bone.Selected:
			color = kit.Chosen
		case s.Doc.Preview.IsRigged(node):
			color = RiggedBone
		default:
			color = plainBone
		}
		if node == s.Hovered {
			color = color.Mix(kit.White, 0.6)
		}
		bone.Head, bone.Tail = s.Ends(node)
		bone.Color = color.Scene()
		s.Scene.Through.Bones = append(s.Scene.Through.Bones, bone)
	}
}

// addControls draws each control as a cross on its own axes, the same size on screen at any distance.
func addControls(s *Stage) {
	overlay, world := &s.Scene.Through, s.Doc.Preview.World()
	for node := len(s.Doc.Preview.Model().Skeleton.Nodes); node < len(world); node++ {
		if !s.Shows(node) {
			continue
		}
		color, at := ControlColor, world[node].T
		if s.Doc.Selection.Has(node) {
			color = kit.Chosen
		}
		if node == s.Hovered {
			color = color.Mix(kit.White, 0.6)
		}
		reach := 13 * float64(s.pixelScale()) * s.Scene.Camera.PixelSize(at)
		for _, axis := range [...]anim.Vec3{world[node].X, world[node].Y, world[node].Z} {
			arm := axis.Unit().Scale(reach)
			overlay.Lines = append(overlay.Lines,
				render.Line{From: at.Sub(arm), To: at.Add(arm), Width: 1.5, Color: color.Scene()})
		}
		overlay.Points = append(overlay.Points, render.Point{At: at, Size: 8, Color: color.Scene()})
	}
}

// detailed lists the nodes that get axes and names: the selection, or else all that are drawn.
func (s *Stage) detailed() []int {
	if selection := s.Doc.Selection.Nodes(); len(selection) > 0 {
		return selection
	}
	return slices.DeleteFunc(slices.Clone(s.Doc.Skeleton().Order()), func(node int) bool {
		return !s.Shows(node) && !s.Doc.Skeleton().Nodes[node].Joint
	})
}

func addBoneAxes(s *Stage) {
	if !s.ShowAxes {
		return
	}
	for _, node := range s.detailed() {
		world := &s.Doc.Preview.World()[node]
		reach := 20 * float64(s.pixelScale()) * s.Scene.Camera.PixelSize(world.T)
		for i, axis := range [...]anim.Vec3{world.X, world.Y, world.Z} {
			s.Scene.Through.Lines = append(s.Scene.Through.Lines,
				render.Line{
					From: world.T, To: world.T.AddScaled(axis.Unit(), reach),
					Width: 2, Color: gizmo.AxisColor(i).Scene(),
				})
		}
	}
}

// ColliderColor is that of colliders and links.
const ColliderColor kit.Color = 0x4fd6c0ff
