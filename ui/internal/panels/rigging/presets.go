package rigging

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app/edits"
	"sinew/assets"
	"sinew/solver/tools/preset"
	"sinew/ui/internal/form"
	"sinew/ui/internal/kit"
)

// presetMenu is the button that offers presets for the selection.
type presetMenu struct {
	own     []*preset.Preset // the user's, read when the menu opens
	trouble error
}

func (m *presetMenu) draw(p *StackPanel, width float32) {
	button := kit.Button{
		Label: "Preset", Icon: icons.ImageStyle, Width: width, Disabled: p.Doc.Problem() != nil,
		Help: "A ready-made stack for these bones, in place of the one that they have.",
	}
	kit.ButtonMenu(button, func() {
		if imgui.IsWindowAppearing() {
			var folder string
			folder, m.trouble = preset.UserFolder()
			if m.trouble == nil {
				m.own, m.trouble = preset.List(folder)
			}
			p.Caution(m.trouble)
		}
		for i, list := range [][]*preset.Preset{preset.Builtin(), m.own} {
			kit.Scope([...]string{"Built in", "Yours"}[i], func() {
				for _, saved := range list {
					label := saved.Name
					if saved.Path == "" {
						label = form.Words(label)
					}
					if (kit.MenuItem{Label: label, Help: cmp.Or(saved.Help, saved.Path)}).Chosen() {
						p.Caution(edits.ApplyPreset(p.Doc, saved))
						p.Focus.Unfold(0)
					}
				}
			})
			if len(list) > 0 {
				imgui.Separator()
			}
		}
		p.Command("Save stack as preset…").MenuItem()
		p.Command("Mirror stack").MenuItem()
	})
}

func (p *StackPanel) askPresetName() {
	stack := p.Doc.Selection.Stack()
	name := p.Doc.Rig().Stacks[stack].Name
	p.ShowDialog(func() bool {
		return kit.Modal("Save as preset", 440, 0, func() bool {
			kit.Paragraph(kit.Muted, "It will be under Preset for any chain, on any character.")
			if imgui.IsWindowAppearing() {
				imgui.SetKeyboardFocusHere()
			}
			entered := kit.Input("Name", "Name", &name, kit.Fill)
			blank := strings.TrimSpace(name) == ""
			pressed := kit.Footer(kit.Button{Label: "Cancel"},
				kit.Button{Label: "Save", Primary: true, Disabled: blank})
			if pressed == "Save" || entered && !blank {
				p.Caution(p.savePreset(strings.TrimSpace(name), stack))
				return false
			}
			return pressed == ""
		})
	})
}

func (p *StackPanel) savePreset(name string, stack int) error {
	saved, err := preset.FromStack(name, p.Doc.Rig(), edits.Character(p.Doc), stack)
	if err != nil {
		return err
	}
	folder, err := preset.UserFolder()
	if err == nil {
		err = os.MkdirAll(folder, 0o755)
	}
	if err != nil {
		return fmt.Errorf("there is nowhere to keep presets: %w", err)
	}
	path := filepath.Join(folder, saved.FileName())
	p.Replacing("Replace the preset?", []string{path}, func() {
		if err := assets.WriteFile(path, saved.Encode()); err != nil {
			p.Fail(err)
		} else {
			p.Toasts.Add(kit.Success, "Saved the preset as "+path)
		}
	})
	return nil
}
