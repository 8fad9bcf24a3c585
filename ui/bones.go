package ui

import (
	"slices"

	"sinew/render"
	"sinew/solver/anim"
	"sinew/ui/internal/gizmo"
	"sinew/ui/internal/kit"
)

const (
	plainBone    kit.Color = 0xd5dbe68c
	riggedBone   kit.Color = 0x6fa8ffd0
	controlColor kit.Color = 0xe48cf5ff
)

func addBones(s *stage) {
	for node := range s.doc.Model().Skeleton.Nodes {
		if !s.shows(node) {
			continue
		}
		bone := render.Bone{Side: s.doc.World()[node].X, Selected: s.doc.IsSelected(node)}
		color, tinted := s.tints[node]
		switch {
		case tinted:
		case bone.Selected:
			color = kit.Chosen
		case s.doc.IsRigged(node):
			color = riggedBone
		default:
			color = plainBone
		}
		if node == s.hovered {
			color = color.Mix(kit.White, 0.6)
		}
		bone.Head, bone.Tail = s.ends(node)
		bone.Color = color.Scene()
		s.scene.Through.Bones = append(s.scene.Through.Bones, bone)
	}
}

// addControls draws each control as a cross on its own axes, the same size on screen at any distance.
func addControls(s *stage) {
	overlay, world := &s.scene.Through, s.doc.World()
	for node := len(s.doc.Model().Skeleton.Nodes); node < len(world) && s.showControls; node++ {
		color, at := controlColor, world[node].T
		if s.doc.IsSelected(node) {
			color = kit.Chosen
		}
		if node == s.hovered {
			color = color.Mix(kit.White, 0.6)
		}
		reach := 13 * float64(s.pixelScale()) * s.scene.Camera.PixelSize(at)
		for _, axis := range [...]anim.Vec3{world[node].X, world[node].Y, world[node].Z} {
			arm := axis.Unit().Scale(reach)
			overlay.Lines = append(overlay.Lines, render.Line{From: at.Sub(arm), To: at.Add(arm), Width: 1.5, Color: color.Scene()})
		}
		overlay.Points = append(overlay.Points, render.Point{At: at, Size: 8, Color: color.Scene()})
	}
}

// detailed lists the nodes that get axes and names: the selection, or else all that are drawn.
func (s *stage) detailed() []int {
	if selection := s.doc.Selection(); len(selection) > 0 {
		return selection
	}
	return slices.DeleteFunc(slices.Clone(s.doc.Skeleton().Order()), func(node int) bool {
		return !s.shows(node) && !s.doc.Skeleton().Nodes[node].Joint
	})
}

func addBoneAxes(s *stage) {
	if !s.showAxes {
		return
	}
	for _, node := range s.detailed() {
		world := &s.doc.World()[node]
		reach := 20 * float64(s.pixelScale()) * s.scene.Camera.PixelSize(world.T)
		for i, axis := range [...]anim.Vec3{world.X, world.Y, world.Z} {
			s.scene.Through.Lines = append(s.scene.Through.Lines,
				render.Line{From: world.T, To: world.T.AddScaled(axis.Unit(), reach), Width: 2, Color: gizmo.AxisColor(i).Scene()})
		}
	}
}
