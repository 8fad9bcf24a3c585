package ui

import (
	"math"
	"slices"

	"sinew/render"
	"sinew/solver"
	"sinew/solver/anim"
	"sinew/ui/internal/kit"
)

// guides draws what constraints do, from the drawing that the solver makes of each.
type guides struct {
	*window
	shown, all bool
	drawing    solver.Guides
}

var guideColors = [...]kit.Color{
	solver.GuideTarget:  0xffd966ff,
	solver.GuideAxis:    0x5fe0f0ff,
	solver.GuidePole:    0xe48cf5ff,
	solver.GuidePlane:   0x7fb2ffff,
	solver.GuideLimit:   0x6fe39bff,
	solver.GuideStopped: 0xff5c55ff,
	solver.GuideBefore:  0xd5dbe6c0,
}

// fewBones is the most that a stack can have with all of their guides drawn in full.
const fewBones = 3

func installGuides(w *window) {
	g := &guides{window: w, shown: true}
	w.addCommands(showMenu,
		showing("Constraint guides", "What the open constraint does: targets in yellow, axes in cyan, poles in violet, "+
			"limits in green and in red where they stop the bone, and in grey where the bone was before.", &g.shown),
		showing("Guides of every constraint", "Those of the whole rig, quietly, as well as the selection's.", &g.all),
	)
	w.viewport.overlays = append(w.viewport.overlays, g.add)
}

// add draws a long stack's guides in full on one bone, and quietly on the others.
func (g *guides) add(scene *render.Scene) {
	at, open := g.doc.Stack(), g.stack.cards.open
	chosen := func(stack, constraint int) bool {
		return g.shown && stack == at && (open < 0 || g.stack.shown != at || constraint == open)
	}
	if g.all {
		g.doc.Guides(&g.drawing, func(stack, constraint, _ int) bool { return !chosen(stack, constraint) })
		g.paint(scene, true)
	}
	if !g.shown || at < 0 {
		return
	}
	lead, quiet := g.leadBone(at), false
	if len(g.doc.Rig().Stacks[at].Bones) > fewBones {
		g.doc.Guides(&g.drawing, func(stack, constraint, node int) bool { return chosen(stack, constraint) && node == lead })
		g.paint(scene, false)
		quiet = len(g.drawing.Lines) > 0 // an ik draws on its last bone alone
	} else {
		lead = -1
	}
	crowded, some := len(g.doc.Rig().Stacks[at].Bones) > mostDetailed, spread(g.doc.Selection())
	g.doc.Guides(&g.drawing, func(stack, constraint, node int) bool {
		return chosen(stack, constraint) && node != lead && (!crowded || slices.Contains(some, node))
	})
	g.paint(scene, quiet)
}

// leadBone returns the stack's bone under the mouse, or else the active one.
func (g *guides) leadBone(stack int) int {
	for _, name := range g.doc.Rig().Stacks[stack].Bones {
		if node, found := g.doc.Skeleton().Lookup(name); found && node == g.viewport.hovered {
			return node
		}
	}
	return g.doc.Active()
}

// paint adds the drawing to a scene. Quiet guides are thin outlines, without their ties to targets.
func (g *guides) paint(scene *render.Scene, quiet bool) {
	overlay := &scene.Through
	width, size, opacity := float32(1.8), float32(8), float32(0.95)
	if quiet {
		width, size, opacity = 1, 4, 0.4
	}
	color := func(role solver.GuideRole, opacity float32) render.Color {
		c := guideColors[role].Scene()
		if c.A *= opacity; quiet && role == solver.GuideStopped {
			c.A *= 2
		}
		return c
	}
	first := len(overlay.Lines)
	for _, line := range g.drawing.Lines {
		stroke := render.Line{From: line.From, To: line.To, Width: width, Color: color(line.Role, opacity)}
		if !line.Dashed {
			overlay.Lines = append(overlay.Lines, stroke)
		} else if !quiet || line.Role != solver.GuideTarget && line.Role != solver.GuidePole {
			addDashes(scene, stroke)
		}
	}
	if !quiet {
		edge(overlay, first)
	}
	for _, point := range g.drawing.Points {
		dot := render.Point{At: point.At, Size: size, Color: color(point.Role, opacity)}
		if point.Role == solver.GuideBefore {
			dot.Size *= 0.7
		}
		overlay.Points = append(overlay.Points, dot)
	}
	if quiet {
		return
	}
	for _, t := range g.drawing.Triangles {
		overlay.Triangles = append(overlay.Triangles, render.Triangle{A: t.A, B: t.B, C: t.C, Color: color(t.Role, 0.22)})
	}
}

// edge puts a dark edge under an overlay's last lines, so that they show on a bright model.
func edge(overlay *render.Overlay, first int) {
	last := len(overlay.Lines)
	overlay.Lines = append(overlay.Lines, overlay.Lines[first:]...)
	for i := first; i < last; i++ {
		overlay.Lines[i].Width, overlay.Lines[i].Color = overlay.Lines[i].Width+2, kit.Black.Alpha(0.4).Scene()
	}
}

// addDashes draws a line as dashes that are about the same length on screen at any distance.
func addDashes(scene *render.Scene, line render.Line) {
	const pixels, most = 10, 150
	from, to := line.From, line.To
	period := pixels * float64(max(scene.PixelScale, 1)) * scene.Camera.PixelSize(from.Lerp(to, 0.5))
	if from == to || !(period > 0) {
		return
	}
	dashes := min(math.Ceil(from.Dist(to)/period), most)
	along := func(dash float64) anim.Vec3 { return from.Lerp(to, dash/(dashes-0.45)) }
	for dash := 0.0; dash < dashes; dash++ {
		line.From, line.To = along(dash), along(dash+0.55)
		scene.Through.Lines = append(scene.Through.Lines, line)
	}
}
