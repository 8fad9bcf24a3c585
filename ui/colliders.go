package ui

import (
	"cmp"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/solver"
	"sinew/solver/rig"
	"sinew/solver/tools/preset"
	"sinew/ui/internal/form"
	"sinew/ui/internal/kit"
)

// collidersPanel edits colliders and links. While it is in front, the viewport shows and edits them too.
type collidersPanel struct {
	*window
	colliders, links cardList
	always           bool  // show them whichever panel is in front
	drawnAt          int32 // the frame in which the panel was last drawn

	grabbed rig.Collider // as it was when a drag began
	shapes  []solver.Shape
	sprung  []solver.SprungBone
}

func installColliders(w *window) {
	p := &collidersPanel{window: w, drawnAt: -2}
	w.addPanel(panel{title: "Colliders", dock: dockRight, draw: p.draw})
	w.onOpen = append(w.onOpen, func() { p.colliders.open, p.links.open = -1, -1 })
	w.addCommands("Rig", command{
		name: "Fit colliders", help: "Add a snug capsule for the head, the trunk and each limb, from the skin weights.",
		enabled: func() bool { return w.doc.Problem() == nil }, run: p.fit,
	})
	w.addCommands(showMenu, showing("Colliders", "Colliders and links, whichever panel is in front.", &p.always))
	w.viewport.overlays = append(w.viewport.overlays, p.addShapes)
	w.viewport.tools = slices.Insert(w.viewport.tools, 0, p.handleMouse) // an open collider has first claim on the gizmo
}

func (p *collidersPanel) inFront() bool { return p.drawnAt >= imgui.FrameCount()-1 }

func (p *collidersPanel) fit() {
	made, added := preset.FitColliders(p.doc.Rig(), p.doc.Character())
	p.doc.Replace("Fit colliders", made)
	p.showPanel("Colliders")
	if added == 0 {
		p.toasts.Add(kit.Caution, "There was nothing to add: every part of the body that could be recognised has a collider.")
	} else {
		p.toasts.Add(kit.Success, "Fitted "+count(added, "collider", "colliders")+".")
	}
}

func (p *collidersPanel) draw() {
	p.drawnAt = imgui.FrameCount()
	fit := p.command("Fit colliders")
	if (kit.Button{Label: "Fit to the body", Icon: icons.ActionAccessibility, Help: fit.help, Width: kit.Share(2), Primary: len(p.draft.Colliders) == 0, Disabled: !fit.available()}).Pressed() {
		fit.run()
	}
	kit.Beside()
	kit.ButtonMenu(kit.Button{Label: "Add", Icon: icons.ContentAdd, Width: kit.Fill, Help: "A shape on the selected bone, or in the world if none is selected."}, func() {
		for _, shape := range []string{"sphere", "capsule", "plane"} {
			if (kit.MenuItem{Label: form.Words(shape)}).Chosen() {
				p.doc.AddCollider(shape)
				p.colliders.unfold(len(p.doc.Rig().Colliders) - 1)
			}
		}
	})
	p.refreshDraft()
	kit.List("List", 0, func() {
		p.drawColliders()
		kit.Gap(6)
		p.drawLinks()
	})
}

func (p *collidersPanel) drawColliders() {
	if len(p.draft.Colliders) == 0 {
		kit.Paragraph(kit.Muted, "None yet. Colliders keep tails, hair and capes out of the body.")
	}
	edited := ""
	listed := drawCards(&p.colliders, &p.draft.Colliders, "Collider", func(_ int, c *rig.Collider) card {
		return card{title: cmp.Or(c.Name, form.Words(c.Shape)), detail: cmp.Or(c.Bone, "world"), body: func() {
			f := p.form()
			if node, ok := p.doc.Skeleton().Lookup(c.Bone); ok { // its numbers are in the bone's own units
				f.Size /= max(p.doc.Skeleton().RestWorld()[node].Y.Len(), 1e-9)
			}
			edited = f.Edit(rig.Fields(c))
		}}
	})
	if change := cmp.Or(listed, edited); change != "" {
		p.doc.EditColliders(change, p.draft.Colliders)
		p.refreshDraft()
	}
}

func (p *collidersPanel) drawLinks() {
	chains := p.doc.SelectedChains()
	link := kit.Button{Label: "Link selection", Icon: icons.ContentLink, Disabled: len(chains) < 2, Help: "Select two or more sprung chains first."}
	if kit.HeadingBefore("Links", link.Measure()); link.Pressed() {
		added := rig.Default[rig.Link]()
		added.Chains = chains
		p.links.unfold(len(p.draft.Links))
		p.draft.Links = append(p.draft.Links, added)
		p.commit("Link chains")
	}
	if len(p.draft.Links) == 0 {
		kit.Paragraph(kit.Muted, "None yet. A link holds the chains of a cape or a skirt together.")
	}
	p.commit(drawCards(&p.links, &p.draft.Links, "Link", func(_ int, l *rig.Link) card {
		c := card{title: "Link", detail: count(len(l.Chains), "chain", "chains"), body: func() { p.commit(p.form().Edit(rig.Fields(l))) }}
		if len(l.Chains) > 0 {
			c.title = l.Chains[0]
		}
		return c
	}))
}
