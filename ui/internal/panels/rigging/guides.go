package rigging

import (
	"slices"

	"sinew/render"
	"sinew/solver/inspect"
	"sinew/ui/internal/scene"
	"sinew/ui/internal/shell"
	"sinew/ui/internal/viewport"
)

// guides draws what constraints do, from the drawing that the solver makes of each.
type guides struct {
	*shell.Context
	viewport   *viewport.Viewport
	shown, all bool
	drawing    inspect.Guides
}

// fewBones is the most that a stack can have with all of their guides drawn in full.
const fewBones = 3

// InstallGuides draws in the viewport what constraints do.
func InstallGuides(sh *shell.Context, v *viewport.Viewport) {
	g := &guides{Context: sh, viewport: v, shown: true}
	sh.AddCommands(shell.ShowMenu,
		shell.Showing("Constraint guides",
			"What the open constraint does: targets in yellow, axes in cyan, poles in violet, "+
				"limits in green and in red where they stop the bone, and in grey where the bone was before.",
			&g.shown),
		shell.Showing("Guides of every constraint",
			"Those of the whole rig, quietly, as well as the selection's.", &g.all),
	)
	v.AddOverlay(g.add)
}

// add draws a long stack's guides in full on one bone, and quietly on the others.
func (g *guides) add(dst *render.Scene) {
	at, open := g.Doc.Selection.Stack(), g.Focus.Cards.Open
	chosen := func(stack, constraint int) bool {
		return g.shown && stack == at && (open < 0 || g.Focus.Stack != at || constraint == open)
	}
	if g.all {
		g.Doc.Preview.Guides(&g.drawing, func(stack, constraint, _ int) bool { return !chosen(stack, constraint) })
		g.paint(dst, true)
	}
	if !g.shown || at < 0 {
		return
	}
	lead, quiet := g.leadBone(at), false
	if len(g.Doc.Rig().Stacks[at].Bones) > fewBones {
		g.Doc.Preview.Guides(&g.drawing, func(stack, constraint, node int) bool {
			return chosen(stack, constraint) && node == lead
		})
		g.paint(dst, false)
		quiet = len(g.drawing.Lines) > 0 // an ik draws on its last bone alone
	} else {
		lead = -1
	}
	crowded, some := len(g.Doc.Rig().Stacks[at].Bones) > scene.MostDetailed, scene.Spread(g.Doc.Selection.Nodes())
	g.Doc.Preview.Guides(&g.drawing, func(stack, constraint, node int) bool {
		return chosen(stack, constraint) && node != lead && (!crowded || slices.Contains(some, node))
	})
	g.paint(dst, quiet)
}

// leadBone returns the stack's bone under the mouse, or else the active one.
func (g *guides) leadBone(stack int) int {
	for _, name := range g.Doc.Rig().Stacks[stack].Bones {
		if node, found := g.Doc.Skeleton().Lookup(name); found && node == g.viewport.Hovered {
			return node
		}
	}
	return g.Doc.Selection.Active()
}

// paint adds the drawing to a scene. Quiet guides are thin outlines, without their ties to targets.
func (g *guides) paint(dst *render.Scene, quiet bool) {
	overlay := &dst.Through
	width, size, opacity := float32(1.8), float32(8), float32(0.95)
	if quiet {
		width, size, opacity = 1, 4, 0.4
	}
	color := func(role inspect.GuideRole, opacity float32) render.Color {
		c := scene.GuideColors[role].Scene()
		c.A *= opacity
		if quiet && role == inspect.GuideStopped {
			c.A *= 2
		}
		return c
	}
	first := len(overlay.Lines)
	for _, line := range g.drawing.Lines {
		stroke := render.Line{From: line.From, To: line.To, Width: width, Color: color(line.Role, opacity)}
		if !line.Dashed {
			overlay.Lines = append(overlay.Lines, stroke)
		} else if !quiet || line.Role != inspect.GuideTarget && line.Role != inspect.GuidePole {
			scene.AddDashes(dst, stroke)
		}
	}
	if !quiet {
		scene.Edge(overlay, first)
	}
	for _, point := range g.drawing.Points {
		dot := render.Point{At: point.At, Size: size, Color: color(point.Role, opacity)}
		if point.Role == inspect.GuideBefore {
			dot.Size *= 0.7
		}
		overlay.Points = append(overlay.Points, dot)
	}
	if quiet {
		return
	}
	for _, t := range g.drawing.Triangles {
		overlay.Triangles = append(overlay.Triangles,
			render.Triangle{A: t.A, B: t.B, C: t.C, Color: color(t.Role, 0.22)})
	}
}
