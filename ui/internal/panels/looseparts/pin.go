package looseparts

import (
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/app/edits"
	"sinew/app/project"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/solver/tools/loose"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/scene"
)

// pinDrag is the line along which a part is pinned, being moved.
type pinDrag struct {
	// path is where the pin may go, at rest. It is nil unless the line is held.
	path []anim.Vec3
	// onScreen is where that was when it was grabbed, so that the clip can play on under a still mouse.
	onScreen []imgui.Vec2
	// grip is how far the mouse was from the pin.
	grip imgui.Vec2
	from anim.Vec3
}

// dragPin draws the open recipe's pin line, and lets the user move it along the part.
func (p *panel) dragPin() (captured bool) {
	recipe := p.openRecipe()
	if !p.inFront() || recipe == nil || p.survey == nil {
		p.pin.path = nil
		return false
	}
	applied := project.AppliedRecipe(p.Doc.Preview.Model(), recipe.Name)
	if applied == nil || applied.FirstBone < 0 {
		return false
	}
	rest := &p.Doc.Skeleton().RestWorld()[applied.Parent]
	toBone, _ := rest.Inverse()
	toPose := p.Doc.Preview.World()[applied.Parent].Mul(toBone)
	project := func(point anim.Vec3) imgui.Vec2 {
		at, _ := p.viewport.OnScreen(toPose.Point(point))
		return at
	}
	pin := rest.Point(recipe.Pin)
	if p.drawPinLine(&applied.Plan, project, pin) && imgui.IsMouseClickedBool(imgui.MouseButtonLeft) {
		p.pin = pinDrag{
			path: pinPath(recipe, &applied.Plan, pin, rest.Point(recipe.Tip)), from: recipe.Pin,
			grip: imgui.MousePos().Sub(project(pin)),
		}
		for _, point := range p.pin.path {
			p.pin.onScreen = append(p.pin.onScreen, project(point))
		}
	}
	if p.pin.path == nil {
		return false
	}
	holdMouse(p.viewport.Area)
	p.Hint = "Drag to move the pin  ·  Escape cancels"
	moved, canceled := rig.Copy(*recipe), imgui.IsKeyPressedBool(imgui.KeyEscape)
	if imgui.IsMouseDraggingV(imgui.MouseButtonLeft, kit.Px(2)) {
		moved.Pin = p.survey.ToBone(applied.Parent, p.pin.under(imgui.MousePos().Sub(p.pin.grip)))
	}
	if canceled {
		moved.Pin = p.pin.from
	}
	edits.EditRecipe(p.Doc, "Move pin", p.cards.Open, moved)
	if canceled || !imgui.IsMouseDown(imgui.MouseButtonLeft) {
		p.pin.path = nil
	}
	return true
}

// drawPinLine reports whether the mouse is on it.
func (p *panel) drawPinLine(plan *loose.Plan, project func(anim.Vec3) imgui.Vec2, pin anim.Vec3) (hovered bool) {
	const mostSegments = 400
	knob, mouse := project(pin), imgui.MousePos()
	gap := kit.Distance(mouse, knob) - kit.Px(3)
	for i := 0; i < len(plan.PinLine); i += 1 + len(plan.PinLine)/mostSegments {
		from, to := project(plan.PinLine[i][0]), project(plan.PinLine[i][1])
		kit.Line(from, to, scene.ControlColor, kit.Px(3))
		gap = min(gap, kit.DistanceToSegment(mouse, from, to))
	}
	hovered = gap < kit.Px(6) && imgui.IsWindowHovered() && p.marker.tool < brushTool
	color := scene.ControlColor
	if hovered || p.pin.path != nil {
		color = kit.White
		imgui.SetMouseCursor(imgui.MouseCursorResizeNS)
	}
	kit.Dot(knob, color, kit.Px(6))
	kit.MarkArea("Pin", kit.Around(knob, kit.Px(6)))
	return hovered
}

// pinPath runs from some way above the pin to just short of the part's end: along a strand, or straight down.
func pinPath(recipe *rig.BoneRecipe, plan *loose.Plan, pin, tip anim.Vec3) []anim.Vec3 {
	path := []anim.Vec3{pin, {X: pin.X, Y: tip.Y, Z: pin.Z}}
	if recipe.Shape == rig.Strand {
		path = slices.Clone(plan.Chains[0])
	}
	last := len(path) - 1
	above := path[0].AddScaled(path[0].Sub(path[1]).Unit(), path[0].Dist(path[last]))
	path[last] = path[last].Lerp(path[last-1], 0.2)
	return slices.Insert(path, 0, above)
}

// under returns the point of the path that is nearest to a place on the screen.
func (d *pinDrag) under(mouse imgui.Vec2) (point anim.Vec3) {
	least := float32(math.MaxFloat32)
	for i, to := range d.onScreen[1:] {
		from := d.onScreen[i]
		if gap := kit.DistanceToSegment(mouse, from, to); gap < least {
			along, offset := to.Sub(from), mouse.Sub(from)
			share := (offset.X*along.X + offset.Y*along.Y) / max(along.X*along.X+along.Y*along.Y, 1)
			point, least = d.path[i].Lerp(d.path[i+1], float64(min(max(share, 0), 1))), gap
		}
	}
	return point
}
