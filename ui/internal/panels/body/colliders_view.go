package body

import (
	"cmp"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/app/edits"
	"sinew/render"
	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/rig"
	"sinew/ui/internal/gizmo"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/scene"
	"sinew/ui/internal/widget"
)

// addShapes draws the colliders, and the sprung bones at the thickness that they collide with.
func (p *collidersPanel) addShapes(dst *render.Scene) {
	if !p.always && !p.inFront() {
		return
	}
	overlay := &dst.Through
	p.shapes = p.Doc.Preview.Colliders(p.shapes[:0])
	for i, shape := range p.shapes {
		color := scene.ColliderColor
		if i == p.colliders.Open && p.inFront() {
			color = kit.Chosen
		}
		switch {
		case shape.Plane:
			addPlane(overlay, shape, p.Doc.Skeleton().Size()/5, color)
		case shape.Inside || shape.Stretch != (anim.Affine{}):
			addCage(overlay, shape, color)
		default:
			overlay.Capsules = append(overlay.Capsules, render.Capsule{
				From: shape.A, To: shape.B, Radius: shape.Radius, Taper: shape.Taper, Color: color.Alpha(0.5).Scene(),
			})
		}
	}
	p.sprung = p.Doc.Preview.SprungBones(p.sprung[:0])
	for _, bone := range p.sprung {
		color := scene.RiggedBone
		if bone.Depth > 0.05*bone.A.Dist(bone.B) {
			color = kit.Danger
		}
		overlay.Capsules = append(overlay.Capsules,
			render.Capsule{From: bone.A, To: bone.B, Radius: bone.Radius, Color: color.Alpha(0.3).Scene()})
	}
	for _, pair := range p.Doc.Preview.Run().Program().Linked() {
		_, from := p.viewport.Ends(pair[0])
		_, to := p.viewport.Ends(pair[1])
		overlay.Lines = append(overlay.Lines,
			render.Line{From: from, To: to, Width: 1.5, Color: scene.ColliderColor.Scene()})
	}
}

// addPlane draws a disc, with a stalk on its free side.
func addPlane(overlay *render.Overlay, plane inspect.Shape, radius float64, color kit.Color) {
	const sides = 32
	rim := func(i int) anim.Vec3 {
		return plane.A.AddScaled(anim.AxisAngle(plane.B, 2*math.Pi*float64(i)/sides).Rotate(plane.B.Perpendicular()),
			radius)
	}
	for i := range sides {
		overlay.Triangles = append(overlay.Triangles,
			render.Triangle{A: plane.A, B: rim(i), C: rim(i + 1), Color: color.Alpha(0.2).Scene()})
		overlay.Lines = append(overlay.Lines,
			render.Line{From: rim(i), To: rim(i + 1), Width: 1.5, Color: color.Scene()})
	}
	overlay.Lines = append(overlay.Lines,
		render.Line{From: plane.A, To: plane.A.AddScaled(plane.B, radius/2), Width: 1.5, Color: color.Scene()})
}

// addCage draws a capsule in lines, which can show its stretch. One that keeps bones out has a skin too.
func addCage(overlay *render.Overlay, shape inspect.Shape, color kit.Color) {
	const sides, rings = 24, 6 // rings on each cap, besides its rim
	stretch := cmp.Or(shape.Stretch, anim.IdentityAffine())
	toRound, _ := stretch.Inverse()
	along := cmp.Or(toRound.Vector(shape.B.Sub(shape.A)).Unit(), anim.Vec3{Y: 1})
	// The caps end at the angle from A's pole where a cone touches them both.
	rim := math.Acos(min(max(shape.Taper/max(toRound.Vector(shape.B.Sub(shape.A)).Len(), 1e-20), -1), 1))
	point := func(ring, side int) anim.Vec3 {
		center, radius, angle := shape.A, shape.Radius, rim*float64(ring)/rings
		if ring > rings {
			center, radius, angle = shape.B, radius+shape.Taper, rim+(math.Pi-rim)*float64(ring-1-rings)/rings
		}
		sin, cos := math.Sincos(angle)
		out := anim.AxisAngle(along, 2*math.Pi*float64(side)/sides).Rotate(along.Perpendicular())
		return center.AddScaled(stretch.Vector(out.Scale(sin).AddScaled(along, -cos)), radius)
	}
	line := func(from, to anim.Vec3) {
		overlay.Lines = append(overlay.Lines,
			render.Line{From: from, To: to, Width: 1.5, Color: color.Alpha(0.7).Scene()})
	}
	skin := color.Alpha(0.1).Scene()
	for ring := range 2*rings + 1 {
		for side := range sides {
			a, b, c, d := point(ring, side), point(ring, side+1), point(ring+1, side+1), point(ring+1, side)
			if side%(sides/8) == 0 {
				line(a, d)
			}
			if ring == rings || ring == rings+1 && shape.A != shape.B {
				line(a, b)
			}
			if !shape.Inside {
				overlay.Triangles = append(overlay.Triangles,
					render.Triangle{A: a, B: b, C: c, Color: skin}, render.Triangle{A: a, B: c, C: d, Color: skin})
			}
		}
	}
}

// handleMouse gives the open collider a gizmo, and lets a click open another.
func (p *collidersPanel) handleMouse() (captured bool) {
	if !p.inFront() {
		return false
	}
	if index := p.colliders.Open; index >= 0 && index < len(p.Doc.Rig().Colliders) && p.dragCollider(index) {
		return true
	}
	v, mouse := p.viewport, imgui.MousePos()
	plainClick := imgui.IsMouseReleased(imgui.MouseButtonLeft) && !v.Dragged &&
		imgui.IsWindowHoveredV(imgui.HoveredFlagsAllowWhenBlockedByActiveItem) && v.Area.Contains(mouse)
	if plainClick {
		p.colliders.Unfold(p.colliderAt(mouse))
	}
	return false
}

// colliderAt returns the collider that is most squarely under a point, or -1.
func (p *collidersPanel) colliderAt(mouse imgui.Vec2) int {
	v, picked, nearest := p.viewport, -1, float32(1)
	for i, shape := range p.shapes {
		if shape.Plane {
			shape.B = shape.A
		}
		const balls = 24 // enough to overlap along a thin shin
		for k := range balls + 1 {
			along := float64(k) / balls
			center := shape.A.Lerp(shape.B, along)
			at, visible := v.OnScreen(center)
			radius := float32((shape.Radius+along*shape.Taper)/v.Scene.Camera.PixelSize(center)) / widget.Density()
			if off := kit.Distance(mouse, at) / max(radius, kit.Px(14)); visible && off < nearest {
				picked, nearest = i, off
			}
		}
	}
	return picked
}

func (p *collidersPanel) dragCollider(index int) (captured bool) {
	colliders, parent := p.Doc.Rig().Colliders, anim.IdentityAffine()
	if node, ok := p.Doc.Skeleton().Lookup(colliders[index].Bone); ok {
		parent = p.Doc.Preview.World()[node]
	}
	edit := p.viewport.Gizmo(parent.Mul(colliderFrame(colliders[index]).Affine()))
	if edit.Began {
		p.grabbed = colliders[index]
		p.Doc.Playback.SetPlaying(false)
	}
	if edit.Changed {
		colliders = slices.Clone(colliders)
		colliders[index] = p.grabbed
		if !edit.Canceled {
			colliders[index] = draggedCollider(p.grabbed, edit, parent)
		}
		edits.EditColliders(p.Doc, edit.Mode.String()+" collider", colliders)
	}
	return edit.Captured
}

// colliderFrame is at a collider's middle, with Y along a capsule or a plane's normal.
func colliderFrame(c rig.Collider) anim.Transform {
	frame := anim.IdentityTransform()
	frame.Translation = c.Center
	switch c.Shape {
	case "capsule":
		frame.Translation, frame.Rotation = c.Center.Lerp(c.End, 0.5),
			anim.Between(anim.Vec3{Y: 1}, c.End.Sub(c.Center).Unit())
	case "plane":
		frame.Rotation = anim.Between(anim.Vec3{Y: 1}, c.Normal.Unit())
	}
	return frame
}

// draggedCollider applies a drag. Scaling along a capsule changes its length, and across it its radius.
func draggedCollider(c rig.Collider, edit gizmo.Edit, parent anim.Affine) rig.Collider {
	frame := edit.Apply(colliderFrame(c), parent)
	along, growth := frame.Rotation.Rotate(anim.Vec3{Y: 1}), frame.Scale.X
	if growth == 1 {
		growth = frame.Scale.Z
	}
	switch c.Shape {
	case "capsule":
		half := along.Scale(c.Center.Dist(c.End) / 2 * frame.Scale.Y)
		c.Center, c.End = frame.Translation.Sub(half), frame.Translation.Add(half)
	case "plane":
		c.Center, c.Normal = frame.Translation, along
	default:
		c.Center = frame.Translation
		if growth == 1 {
			growth = frame.Scale.Y
		}
	}
	c.Radius *= math.Abs(growth)
	c.EndRadius *= math.Abs(growth)
	return c.Rounded()
}
