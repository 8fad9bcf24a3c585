package ui

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app"
	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/ui/internal/kit"
)

// groundPanel picks the terrain, plants the feet on it, and marks their contacts on the timeline.
type groundPanel struct {
	*window
	gait   *solver.Gait
	gaitOf *solver.Motion // what gait is of, or is being found for
	// declined are the offers that the user has closed.
	declined []string
}

func installGround(w *window) {
	p := &groundPanel{window: w}
	w.viewport.terrain.renderer = w.renderer
	w.addPanel(panel{title: "Ground", dock: dockLeftLower, draw: p.draw})
	w.onOpen = append(w.onOpen, func() { p.gait, p.gaitOf, p.declined = nil, nil, nil })
	w.viewport.tools = append(w.viewport.tools, p.drawOffer)
	w.timeline.marks = append(w.timeline.marks, p.markContacts)
	w.addCommands("Rig", command{
		name: "Plant the feet", help: "Adapt every leg to the ground, and the hands to the wall in a clip that climbs.",
		enabled: func() bool { return w.doc.Problem() == nil }, run: p.plant,
	})
}

func (p *groundPanel) plant() {
	first := len(p.doc.Rig().Stacks)
	switch {
	case p.doc.PlantFeet():
		p.doc.SelectStack(first)
		p.showPanel("Stack")
	case plants(p.doc.Rig()):
		p.toasts.Add(kit.Success, "Every foot is planted already.")
	default:
		p.toasts.Add(kit.Caution, "No legs were recognised. Say which they are here.")
		p.showPanel("Limbs")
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
	ground, plant := &p.draft.Ground, p.command("Plant the feet")
	if !plants(p.draft) && (kit.Button{Label: plant.name, Icon: icons.MapsDirectionsWalk, Help: plant.help, Width: kit.Fill, Primary: !ground.Flat(), Disabled: !plant.available()}).Pressed() {
		plant.run()
	}
	p.drawShape(ground)
	if ground.Shape == "mesh" {
		label := cmp.Or(ground.File, "Choose a model…")
		if (kit.Button{Label: filepath.Base(label), Icon: icons.FileFolderOpen, Width: kit.Fill, Help: "A model whose meshes are the ground."}).Pressed() {
			dialog := &kit.FileDialog{Title: "Use as the ground", Verb: "Use", Start: filepath.Dir(p.doc.Model().Path), Endings: []string{".glb", ".gltf"}, Chosen: p.doc.UseTerrain}
			p.showDialog(dialog.Show)
		}
	}
	if !ground.Flat() {
		kit.Small(func() { kit.Paragraph(kit.Muted, describeGroundExport(&p.draft.Export)) })
	}
	if kit.Disclosure("Placement", false) {
		p.commit(p.form().Edit(slices.DeleteFunc(rig.Fields(ground), func(f rig.Field) bool { return f.Vector != &ground.Offset })))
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
	if sized := p.doc.Program().Ground().Settings(); sized.Shape == ground.Shape {
		before.Distance, before.Height, before.Length = sized.Distance, sized.Height, sized.Length
	}
	after := before
	change := p.form().Edit(rig.Fields(&after), "file", "offset")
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
	if p.commit(change); reshaped {
		p.frameObstacle()
	}
}

// frameObstacle looks from the side at the character and the stairs or wall ahead of it.
func (p *groundPanel) frameObstacle() {
	g, v := p.doc.Program().Ground().Settings(), &p.viewport
	if g.Shape == "stairs" || g.Shape == "wall" {
		v.scene.Camera.Yaw = 2
		v.scene.Camera.Frame(v.bounds().With(g.Offset.Add(anim.Vec3{Y: g.Height, Z: g.Distance + 4*g.Length})))
	}
}

// markContacts draws a bar along the foot of the ruler wherever each planted foot is down.
func (p *groundPanel) markContacts(r ruler) {
	motion := p.doc.Run().Motion()
	if !plants(p.doc.Run().Program().Rig()) {
		return
	}
	if motion != p.gaitOf {
		p.gaitOf = motion
		p.jobs.Start("Finding contacts", func(context.Context, *app.Job) (func(), error) {
			gait := motion.Gait()
			return func() { p.gait = gait }, nil
		})
	}
	if p.gait == nil || len(p.gait.Feet) == 0 {
		return
	}
	height := min(kit.Px(4), (r.area.Height()-kit.Px(20))/float32(len(p.gait.Feet)))
	for i, foot := range p.gait.Feet {
		top := r.area.Max.Y - height*float32(len(p.gait.Feet)-i) - 1
		row := kit.Rect{Min: kit.XY(r.area.Min.X, top), Max: kit.XY(r.area.Max.X, top+max(height-1, 1))}
		color := [...]kit.Color{kit.Good, colliderColor.Mix(kit.Accent, 0.6)}[i%2]
		for _, contact := range foot.Contacts {
			for _, shift := range [...]float64{0, r.start - r.end} { // a loop's last contact runs on into its start
				bar := row
				if bar.Min.X, bar.Max.X = max(r.x(contact.Start+shift), row.Min.X), min(r.x(contact.End+shift), row.Max.X); bar.Width() > 0 {
					bar.Fill(color)
				}
			}
		}
		if foot.Node < len(p.doc.Skeleton().Nodes) {
			kit.MarkArea("Contacts of "+p.doc.Skeleton().Label(foot.Node), row)
		}
	}
}
