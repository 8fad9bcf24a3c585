package files

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app"
	"sinew/app/words"
	"sinew/solver/rig"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/shell"
)

const leaveOut = "Remove from the rig"

// InstallRemap adds the command that replaces the names that a model lacks.
func (s *Session) InstallRemap() {
	s.AddCommands("Rig", shell.Command{
		Name:    shell.RemapCommand,
		Help:    "Point the rig at other bones and clips, where the model lacks those that it names.",
		Enabled: func() bool { return s.Doc.LacksNames() }, Run: s.offerRemap,
	})
}

func (s *Session) offerRemap() {
	if s.Doc.LacksNames() {
		s.remap(s.Doc, "The rest of the rig plays meanwhile, and cannot be saved until these are settled.",
			"Later", func() {})
	}
}

// remap lets the user replace the names that a document's model lacks, and then calls done.
func (s *Session) remap(doc *app.Document, message, decline string, done func()) {
	missing := doc.Missing()
	s.ShowDialog(func() bool {
		var answer string
		open := kit.Modal("The rig names what "+doc.Name()+" lacks", 600, 0, func() bool {
			kit.Notice(icons.AlertWarning, kit.Warning, message)
			kit.Paragraph(kit.Muted, "Choose what each should be now. It is one step, which Undo takes back.")
			kit.Inlay("Names",
				kit.XY(0, imgui.FrameHeightWithSpacing()*float32(min(len(missing), 10))+kit.Px(6)), func() {
					for i := range missing {
						kit.Scope(string(missing[i].Kind), func() { drawMissing(doc, &missing[i]) })
					}
				})
			answer = kit.Footer(kit.Button{Label: decline}, kit.Button{Label: "Remap", Primary: true})
			return answer == ""
		})
		if answer == "Remap" {
			doc.Remap(missing)
			done()
		}
		return open
	})
}

func drawMissing(doc *app.Document, m *app.Missing) {
	half, icon := imgui.ContentRegionAvail().X/2, icons.ActionAccessibility
	if m.Kind == rig.RefersToClip {
		icon = icons.AVMovie
	}
	imgui.Dummy(kit.XY(half, imgui.FrameHeight()))
	name := kit.ItemRect()
	kit.DrawIcon(icon, name.At(0, 0.5).Add(kit.Size(12, 0)), kit.IconSize(), kit.Muted)
	kit.DrawIcon(icons.NavigationArrowForward, name.At(1, 0.5).Sub(kit.Size(8, 0)), kit.IconSize(), kit.Faint)
	kit.DrawText(name.Inset(kit.Px(26), 0), 0, kit.Ink, m.Name)
	kit.Tooltip(m.Name, "Named in "+words.Count(m.Uses, "place", "places")+".")
	imgui.SameLine()
	shown, color := m.To, kit.Ink
	if m.To == "" {
		shown, color = leaveOut, kit.Warning
	}
	kit.Dropdown(m.Name, shown, color, kit.Fill, func() {
		if picked, ok := kit.PickList(slices.Insert(doc.Names(m.Kind), 0, leaveOut), shown); ok {
			m.To = picked
			if picked == leaveOut {
				m.To = ""
			}
		}
	})
}
