package body

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app/edits"
	"sinew/ui/internal/kit"
)

// offer is a step that the scene on show is missing.
type offer struct {
	reason, label string
	accept        func()
}

func (p *groundPanel) offer() (offer, bool) {
	switch {
	case p.Doc.Problem() != nil || p.Doc.Keys.HasLoosePose(): // whose notice has the same place
	case p.Doc.Mode.Driving() || p.Doc.Playback.Take() >= 0:
		if edits.HasLooseFeet(p.Doc) {
			return offer{"The feet slide in turns.", "Plant and lock the feet", func() { edits.LockFeet(p.Doc) }}, true
		}
		if p.Doc.Mode.Driving() && p.Doc.Program().Ground().Flat() {
			return offer{"The ground is flat.", "Add stairs", func() {
				edits.AddStairs(p.Doc)
				p.ShowPanel("Ground")
			}}, true
		}
	case edits.ClimbsNothing(p.Doc):
		return offer{"This clip climbs.", "Climb a wall", func() {
			edits.ClimbWall(p.Doc)
			p.frameObstacle()
		}}, true
	case !p.Doc.Program().Ground().Flat() && !plants(p.Doc.Rig()) && edits.HasLegs(p.Doc):
		return offer{"The feet ignore the ground.", "Plant the feet", p.plant}, true
	}
	return offer{}, false
}

// drawOffer puts the missing step under the viewport's buttons, until it is taken or closed.
func (p *groundPanel) drawOffer() (captured bool) {
	o, ok := p.offer()
	if !ok || slices.Contains(p.declined, o.label) {
		return false
	}
	kit.Overlay("Offer", p.viewport.Area.Min.Add(kit.Size(44, 41)), func() {
		kit.Caption(kit.Ink, " "+o.reason)
		imgui.SameLine()
		if (kit.Button{Label: o.label, Primary: true}).Pressed() {
			o.accept()
		}
		kit.Beside()
		if kit.IconButton("No thanks", icons.NavigationClose) {
			p.declined = append(p.declined, o.label)
		}
	})
	return false
}
