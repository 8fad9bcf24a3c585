// Package looseparts gives bones to the parts of a mesh that have none: it offers those that are found, lets the
// user mark others, and edits the recipes.
package looseparts

import (
	"context"
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app"
	"sinew/app/edits"
	"sinew/app/project"
	"sinew/app/reskin"
	"sinew/app/words"
	"sinew/assets/spec"
	"sinew/solver/rig"
	"sinew/solver/tools/loose"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/shell"
	"sinew/ui/internal/viewport"
	"sinew/ui/internal/widget"
)

// Title is the panel's.
const Title = "Loose parts"

// panel lists the recipes. While it is in front, the viewport marks the mesh and shows the pin.
type panel struct {
	*shell.Context
	viewport *viewport.Viewport
	cards    widget.CardList
	drawnAt  int32 // the frame in which the panel was last drawn

	// survey is nil until the first search is done. Found is what that search, or a later one, found for searched.
	survey    *reskin.Survey
	found     []loose.Part
	searched  *rig.Rig
	searching *app.Job

	marker marker
	pin    pinDrag
}

// Install adds the Loose parts panel, and its tools in the viewport.
func Install(sh *shell.Context, v *viewport.Viewport) {
	p := &panel{}
	sh.OnOpen(func() {
		*p = panel{Context: sh, viewport: v, drawnAt: -2, marker: marker{radius: defaultBrush, offered: -1}}
		p.cards.Open = -1
	})
	sh.AddPanel(shell.Panel{Title: Title, Dock: shell.DockLeft, Draw: p.draw})
	sh.AddCommands("Rig",
		shell.Command{
			Name: "Add bones to a mesh…", Help: "Click or brush a cape, a skirt or hair that has no bones.",
			Enabled: func() bool { return spec.Of(sh.Doc.Model()) == nil },
			Run: func() {
				sh.ShowPanel(Title)
				p.marker.tool, p.marker.chosenAt = pieceTool, imgui.FrameCount()
			},
		},
		shell.Command{
			Name: "Make it cloth", Help: "Give what is marked chains of bones, weights, and cloth on them.",
			Enabled: func() bool { return len(p.marker.triangles) > 0 && sh.Doc.Problem() == nil }, Run: p.makeCloth,
		},
	)
	v.AddOverlay(p.addOverlay)
	v.AddTool(viewport.PriorityShape, p.dragPin)
	v.AddTool(viewport.PriorityGrab, p.mark)
}

func (p *panel) inFront() bool { return p.drawnAt >= imgui.FrameCount()-1 }

// search looks for parts again after an edit, once any drag is over.
func (p *panel) search() {
	model, r := p.Doc.Model(), p.Doc.Rig()
	if r == p.searched || p.searching.Running() || imgui.IsMouseDown(imgui.MouseButtonLeft) {
		return
	}
	survey := p.survey
	if p.searched != nil && !rig.Same(p.searched.Body, r.Body) {
		survey = nil
	}
	p.searching = p.Jobs.Start("Looking for loose parts", func(context.Context, *app.Job) (func(), error) {
		if survey == nil {
			survey = project.SurveyOf(model, r)
		}
		found := survey.Find(r)
		return func() {
			if p.marker.offered >= 0 {
				p.marker.clear()
			}
			p.survey, p.found, p.searched = survey, found, r
		}, nil
	})
}

func (p *panel) draw() {
	if spec.Of(p.Doc.Model()) != nil {
		kit.Paragraph(kit.Muted, "A spec's model cannot be given bones. Bake it, and open the result.")
		return
	}
	p.drawnAt = imgui.FrameCount()
	p.search()
	p.drawTools()
	kit.List("List", 0, func() {
		p.drawRecipes()
		p.drawFound()
	})
}

func (p *panel) drawTools() {
	m := &p.marker
	for i, tool := range []markTool{meshTool, pieceTool, brushTool} {
		if i > 0 {
			kit.Beside()
		}
		if kit.Segment(tool.String(), m.tool == tool, kit.Share(3-i)) {
			m.toggle(tool)
		}
		kit.Tooltip(tool.hint())
	}
	if m.tool == brushTool {
		kit.Row("Size", []string{"The brush's radius, as a share of the character's size."}, func() {
			kit.Number{Name: "Brush size", Min: 0.5, Max: 15, Decimals: 1, Unit: "%", Bar: true}.Edit(&m.radius)
		})
	}
	command := p.Command("Make it cloth")
	if (kit.Button{
		Label: command.Name, Icon: icons.ImageFlashOn, Help: command.Help, Width: kit.WidthBefore(1),
		Primary: command.Available(), Disabled: !command.Available(),
	}).Pressed() {
		command.Run()
	}
	kit.Beside()
	if kit.IconButton("Clear the marks", icons.NavigationClose) {
		m.clear()
	}
}

func (p *panel) makeCloth() {
	if p.marker.offered >= 0 {
		p.add(p.found[p.marker.offered].Recipe)
		return
	}
	recipe, err := p.survey.RecipeFor(p.marker.marks, p.Doc.Rig())
	p.Caution(err)
	if err == nil {
		p.add(recipe)
	}
}

// add puts a recipe in the rig, within the bone budget if there is any room in that, and opens its card.
func (p *panel) add(recipe rig.BoneRecipe) {
	model, r := p.Doc.Model(), p.Doc.Rig()
	parts := []loose.Part{{Recipe: recipe}}
	loose.FitBudget(parts, project.SpareBones(model, r))
	p.Doc.Rework("Make "+recipe.Name+" cloth", false, func(context.Context) (*rig.Rig, error) {
		return edits.WithLoosePart(model, r, parts[0].Recipe)
	})
	p.Doc.Selection.SetNames(parts[0].Recipe.BoneNames()...)
	p.cards.Unfold(len(r.AddBones))
	p.marker.clear()
	p.marker.tool = noTool
}

func (p *panel) drawRecipes() {
	recipes, opened := p.Doc.Rig().AddBones, p.cards.Open
	p.cards.Draw(len(recipes), func(i int) widget.Card {
		recipe := rig.Copy(recipes[i])
		return widget.Card{
			Name: fmt.Sprint("Part ", i+1), Title: recipe.Name,
			Detail: words.Count(len(recipe.BoneNames()), "bone", "bones"),
			Help:   []string{"Click for its settings. Where two parts overlap, the first has the vertices."},
			Always: func() { p.drawProblem(recipe.Name) }, Body: func() { p.drawRecipe(i, recipe) },
		}
	}, func(from, to int) {
		p.Doc.Edit("Move part", func(r *rig.Rig) { r.AddBones = widget.Moved(r.AddBones, from, to) })
	}, func(index int) { edits.RemoveRecipe(p.Doc, index) })
	if recipe := p.openRecipe(); recipe != nil && p.cards.Open != opened {
		p.Doc.Selection.SetNames(recipe.BoneNames()...)
	}
}

// openRecipe returns that of the open card, or nil.
func (p *panel) openRecipe() *rig.BoneRecipe {
	if recipes := p.Doc.Rig().AddBones; p.cards.Open >= 0 && p.cards.Open < len(recipes) {
		return &recipes[p.cards.Open]
	}
	return nil
}

func (p *panel) drawProblem(name string) {
	if applied := project.AppliedRecipe(p.Doc.Model(), name); applied != nil && applied.Problem != nil {
		icon, color := kit.Caution.Look()
		kit.Notice(icon, color, "Its bones move nothing, since "+applied.Problem.Error()+".")
	}
}

func (p *panel) drawRecipe(index int, recipe rig.BoneRecipe) {
	// The rest is pointed at in the viewport.
	change := p.Form().Edit(rig.Fields(&recipe), "pin", "tip", "meshes", "pieces", "brush")
	if change != "" {
		edits.EditRecipe(p.Doc, change, index, recipe)
	}
	if kit.Segment("Weights", p.viewport.ShowWeights, kit.Share(2)) {
		p.viewport.ShowWeights = !p.viewport.ShowWeights
		p.Doc.Selection.SetNames(recipe.BoneNames()...)
	}
	kit.Tooltip("Show how much the selected bones move each vertex.")
	kit.Beside()
	if kit.Segment(touchUpTool.String(), p.marker.tool == touchUpTool, kit.Share(1)) {
		p.marker.toggle(touchUpTool)
	}
	kit.Tooltip(touchUpTool.hint())
	kit.Paragraph(kit.Muted, "Drag the violet line to move where it is pinned.")
}

func (p *panel) drawFound() {
	if p.survey == nil {
		return
	}
	// The list trails an edit by a search.
	isAdded := func(part loose.Part) bool { return p.Doc.Rig().Recipe(part.Recipe.Name) != nil }
	if !slices.ContainsFunc(p.found, func(part loose.Part) bool { return !isAdded(part) }) {
		kit.Paragraph(kit.Muted, "Found nothing more that hangs without bones. To add a part, pick a tool above "+
			"and mark it on the character.")
		return
	}
	kit.Heading("Found")
	for i, part := range p.found {
		if isAdded(part) {
			continue
		}
		entry := kit.Entry{Label: part.Recipe.Name, Selected: p.marker.offered == i, Icon: icons.ActionSearch}
		why := "It was found because " + part.Why + "."
		if part.Doubt != "" {
			entry.Detail, why = "doubtful", "It was found because "+part.Why+", but "+part.Doubt+"."
		}
		if entry.Clicked() {
			p.markOffered(i)
		}
		kit.Tooltip(why, "Click to mark it.")
	}
}
