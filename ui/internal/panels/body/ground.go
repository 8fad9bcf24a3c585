package body

import (
	"cmp"
	"path/filepath"
	"slices"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app"
	"sinew/app/edits"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/scene"
	"sinew/ui/internal/shell"
	"sinew/ui/internal/viewport"
	"sinew/ui/internal/widget"
)

// groundPanel picks the terrain, plants the feet on it, and marks their contacts on the timeline.
type groundPanel struct {
	*shell.Context
	viewport *viewport.Viewport
	contacts app.Contacts
	// declined are the offers that the user has closed.
	declined []string
}

// InstallGround adds the Ground panel, its offers in the viewport and the contacts on the ruler.
func InstallGround(sh *shell.Context, v *viewport.Viewport) {
	p := &groundPanel{Context: sh, viewport: v}

	sh.AddPanel(shell.Panel{Title: "Ground", Dock: shell.DockLeftLower, Draw: p.draw})
	sh.OnOpen(func() { p.contacts, p.declined = app.Contacts{}, nil })
	v.AddTool(viewport.PriorityButtons, p.drawOffer)
	sh.AddRulerMarks(p.markContacts)
	sh.AddCommands("Rig", shell.Command{
		Name: "Plant the feet", Help: "Adapt every leg to the ground, and the hands to the wall in a clip that climbs.",
		Enabled: func() bool { return sh.Doc.Problem() == nil }, Run: p.plant,
	})
}

func (p *groundPanel) plant() {
	first := len(p.Doc.Rig().Stacks)
	switch {
	case edits.PlantFeet(p.Doc):
		p.Doc.Selection.SetStack(first)
		p.ShowPanel("Stack")
	case plants(p.Doc.Rig()):
		p.Toasts.Add(kit.Success, "Every foot is planted already.")
	default:
		p.Toasts.Add(kit.Caution, "No legs were recognised. Say which they are here.")
		p.ShowPanel("Limbs")
	}
}

func plants(r *rig.Rig) bool {
	return slices.ContainsFunc(r.Stacks, func(s rig.Stack) bool {
		return slices.ContainsFunc(s.Constraints, func(c rig.Constraint) bool {
			_, isPlant := c.(*rig.Plant)
			return isPlant && c.Base().Enabled
		})
	})
}

func (p *groundPanel) draw() {
	ground, plant := &p.Draft.Ground, p.Command("Plant the feet")
	if !plants(p.Draft) && (kit.Button{
		Label: plant.Name, Icon: icons.MapsDirectionsWalk, Help: plant.Help,
		Width: kit.Fill, Primary: !ground.Flat(), Disabled: !plant.Available(),
	}).Pressed() {
		plant.Run()
	}
	p.drawShape(ground)
	if ground.Shape == "mesh" {
		label := cmp.Or(ground.File, "Choose a model…")
		if (kit.Button{
			Label: filepath.Base(label), Icon: icons.FileFolderOpen,
			Width: kit.Fill, Help: "A model whose meshes are the ground.",
		}).Pressed() {
			dialog := &kit.FileDialog{
				Title: "Use as the ground", Verb: "Use", Start: filepath.Dir(p.Doc.Model().Path),
				Endings: []string{".glb", ".gltf", ".fbx"}, Chosen: p.Doc.UseTerrain,
			}
			p.ShowDialog(dialog.Show)
		}
	}
	if !ground.Flat() {
		kit.Small(func() { kit.Paragraph(kit.Muted, describeGroundExport(&p.Draft.Export)) })
	}
	if kit.Disclosure("Placement", false) {
		p.Commit(p.Form().Edit(slices.DeleteFunc(rig.Fields(ground),
			func(f rig.Field) bool { return f.Vector != &ground.Offset })))
	}
}

func describeGroundExport(export *rig.Export) string {
	if export.OnGround {
		return "Every clip is exported on this ground."
	}
	return "Takes are exported on this ground, and clips on the flat unless the export dialog asks."
}

// drawShape shows the sizes that were left to the character as what they came to.
func (p *groundPanel) drawShape(ground *rig.Ground) {
	before := *ground
	if sized := p.Doc.Program().Ground().Settings(); sized.Shape == ground.Shape {
		before.Distance, before.Height, before.Length = sized.Distance, sized.Height, sized.Length
	}
	after := before
	change := p.Form().Edit(rig.Fields(&after), "file", "offset")
	if change == "" {
		return
	}
	reshaped := after.Shape != before.Shape
	keep := func(size *float64, shown, own float64) {
		if reshaped {
			*size = 0 // a step's height means nothing to a wall
		} else if *size == shown {
			*size = own
		}
	}
	keep(&after.Distance, before.Distance, ground.Distance)
	keep(&after.Height, before.Height, ground.Height)
	keep(&after.Length, before.Length, ground.Length)
	*ground = after
	p.Commit(change)
	if reshaped {
		p.frameObstacle()
	}
}

// frameObstacle looks from the side at the character and the stairs or wall ahead of it.
func (p *groundPanel) frameObstacle() {
	g, v := p.Doc.Program().Ground().Settings(), p.viewport
	if g.Shape == "stairs" || g.Shape == "wall" {
		v.Scene.Camera.Yaw = 2
		v.Scene.Camera.Frame(v.Bounds().With(g.Offset.Add(anim.Vec3{Y: g.Height, Z: g.Distance + 4*g.Length})))
	}
}

// markContacts draws a bar along the foot of the ruler wherever each planted foot is down.
func (p *groundPanel) markContacts(r widget.Ruler) {

	if !plants(p.Doc.Preview.Run().Program().Rig()) {
		return
	}
	gait := p.contacts.Keep(p.Doc)
	if gait == nil || len(gait.Feet) == 0 {
		return
	}
	height := min(kit.Px(4), (r.Area.Height()-kit.Px(20))/float32(len(gait.Feet)))
	for i, foot := range gait.Feet {
		top := r.Area.Max.Y - height*float32(len(gait.Feet)-i) - 1
		row := kit.Rect{Min: kit.XY(r.Area.Min.X, top), Max: kit.XY(r.Area.Max.X, top+max(height-1, 1))}
		color := [...]kit.Color{kit.Good, scene.ColliderColor.Mix(kit.Accent, 0.6)}[i%2]
		for _, contact := range foot.Contacts {
			for _, shift := range [...]float64{0, r.Start - r.End} { // a loop's last contact runs on into its start
				bar := row
				bar.Min.X, bar.Max.X = max(r.X(contact.Start+shift), row.Min.X), min(r.X(contact.End+shift), row.Max.X)
				if bar.Width() > 0 {
					bar.Fill(color)
				}
			}
		}
		if foot.Node < len(p.Doc.Skeleton().Nodes) {
			kit.MarkArea("Contacts of "+p.Doc.Skeleton().Label(foot.Node), row)
		}
	}
}
