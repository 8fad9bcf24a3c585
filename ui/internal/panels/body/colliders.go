// Package body fits the rig to the character and its surroundings: colliders, limbs and the ground.
package body

import (
	"cmp"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app/edits"
	"sinew/app/words"
	"sinew/solver/inspect"
	"sinew/solver/rig"
	"sinew/solver/tools/preset"
	"sinew/ui/internal/form"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/shell"
	"sinew/ui/internal/viewport"
	"sinew/ui/internal/widget"
)

// collidersPanel edits colliders and links. While it is in front, the viewport shows and edits them too.
type collidersPanel struct {
	*shell.Context
	viewport         *viewport.Viewport
	colliders, links widget.CardList
	always           bool  // show them whichever panel is in front
	drawnAt          int32 // the frame in which the panel was last drawn

	grabbed rig.Collider // as it was when a drag began
	shapes  []inspect.Shape
	sprung  []inspect.SprungBone
}

// InstallColliders adds the Colliders panel, and its shapes and gizmo in the viewport.
func InstallColliders(sh *shell.Context, v *viewport.Viewport) {
	p := &collidersPanel{Context: sh, viewport: v, drawnAt: -2}
	sh.AddPanel(shell.Panel{Title: "Colliders", Dock: shell.DockRight, Draw: p.draw})
	sh.OnOpen(func() { p.colliders.Open, p.links.Open = -1, -1 })
	sh.AddCommands("Rig", shell.Command{
		Name: "Fit colliders", Help: "Cover the skin of the head, the trunk and the limbs with tapered capsules.",
		Enabled: func() bool { return sh.Doc.Problem() == nil }, Run: p.fit,
	})
	sh.AddCommands(shell.ShowMenu,
		shell.Showing("Colliders", "Colliders and links, whichever panel is in front.", &p.always))
	v.AddOverlay(p.addShapes)
	v.AddTool(viewport.PriorityShape, p.handleMouse)
}

func (p *collidersPanel) inFront() bool { return p.drawnAt >= imgui.FrameCount()-1 }

func (p *collidersPanel) fit() {
	made, added := preset.FitColliders(p.Doc.Rig(), edits.Character(p.Doc))
	p.Doc.Replace("Fit colliders", made)
	p.ShowPanel("Colliders")
	if added == 0 {
		p.Toasts.Add(kit.Caution,
			"There was nothing to add: every part of the body that could be recognised has a fitted collider.")
	} else {
		p.Toasts.Add(kit.Success, "Fitted "+words.Count(added, "collider", "colliders")+".")
	}
}

func (p *collidersPanel) draw() {
	p.drawnAt = imgui.FrameCount()
	fit := p.Command("Fit colliders")
	if (kit.Button{
		Label: "Fit to the body", Icon: icons.ActionAccessibility, Help: fit.Help,
		Width: kit.Share(2), Primary: len(p.Draft.Colliders) == 0, Disabled: !fit.Available(),
	}).Pressed() {
		fit.Run()
	}
	kit.Beside()
	kit.ButtonMenu(kit.Button{
		Label: "Add", Icon: icons.ContentAdd, Width: kit.Fill,
		Help: "A shape on the selected bone, or in the world if none is selected.",
	}, func() {
		for _, shape := range []string{"sphere", "capsule", "plane"} {
			if (kit.MenuItem{Label: form.Words(shape)}).Chosen() {
				edits.AddCollider(p.Doc, shape)
				p.colliders.Unfold(len(p.Doc.Rig().Colliders) - 1)
			}
		}
	})
	p.RefreshDraft()
	kit.List("List", 0, func() {
		p.drawColliders()
		kit.Gap(6)
		p.drawLinks()
	})
}

func (p *collidersPanel) drawColliders() {
	if len(p.Draft.Colliders) == 0 {
		kit.Paragraph(kit.Muted, "None yet. Colliders keep tails, hair and capes out of the body.")
	}
	edited := ""
	listed := widget.DrawCards(&p.colliders, &p.Draft.Colliders, "Collider", func(_ int, c *rig.Collider) widget.Card {
		return widget.Card{Title: cmp.Or(c.Name, form.Words(c.Shape)), Detail: cmp.Or(c.Bone, "world"), Body: func() {
			f := p.Form()
			if node, ok := p.Doc.Skeleton().Lookup(c.Bone); ok { // its numbers are in the bone's own units
				f.Size /= max(p.Doc.Skeleton().RestWorld()[node].Y.Len(), 1e-9)
			}
			edited = f.Edit(rig.Fields(c))
		}}
	})
	if change := cmp.Or(listed, edited); change != "" {
		edits.EditColliders(p.Doc, change, p.Draft.Colliders)
		p.RefreshDraft()
	}
}

func (p *collidersPanel) drawLinks() {
	chains := edits.SelectedChains(p.Doc)
	link := kit.Button{
		Label: "Link selection", Icon: icons.ContentLink,
		Disabled: len(chains) < 2, Help: "Select two or more chains with a spring or a cloth first.",
	}
	kit.HeadingBefore("Links", link.Measure())
	if link.Pressed() {
		added := rig.Default[rig.Link]()
		added.Chains = chains
		p.links.Unfold(len(p.Draft.Links))
		p.Draft.Links = append(p.Draft.Links, added)
		p.Commit("Link chains")
	}
	if len(p.Draft.Links) == 0 {
		kit.Paragraph(kit.Muted, "None yet. A link holds the chains of a cape or a skirt together.")
	}
	p.Commit(widget.DrawCards(&p.links, &p.Draft.Links, "Link", func(_ int, l *rig.Link) widget.Card {
		c := widget.Card{
			Title: "Link", Detail: words.Count(len(l.Chains), "chain", "chains"),
			Body: func() { p.Commit(p.Form().Edit(rig.Fields(l))) },
		}
		if len(l.Chains) > 0 {
			c.Title = l.Chains[0]
		}
		return c
	}))
}
