package ui

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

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

func presetFolder() (string, error) { return settingsPath("presets") }

func (m *presetMenu) draw(w *window, width float32) {
	button := kit.Button{Label: "Preset", Icon: icons.ImageStyle, Width: width, Disabled: w.doc.Problem() != nil, Help: "A ready-made stack for these bones, in place of the one that they have."}
	kit.ButtonMenu(button, func() {
		if imgui.IsWindowAppearing() {
			var folder string
			if folder, m.trouble = presetFolder(); m.trouble == nil {
				m.own, m.trouble = preset.List(folder)
			}
			w.caution(m.trouble)
		}
		for i, list := range [][]*preset.Preset{preset.Builtin(), m.own} {
			kit.Scope([...]string{"Built in", "Yours"}[i], func() {
				for _, p := range list {
					label := p.Name
					if p.Path == "" {
						label = form.Words(label)
					}
					if (kit.MenuItem{Label: label, Help: cmp.Or(p.Help, p.Path)}).Chosen() {
						w.caution(w.doc.ApplyPreset(p))
						w.stack.unfold(0)
					}
				}
			})
			if len(list) > 0 {
				imgui.Separator()
			}
		}
		w.command("Save stack as preset…").menuItem()
		w.command("Mirror stack").menuItem()
	})
}

func (w *window) askPresetName() {
	stack := w.doc.Stack()
	name := w.doc.Rig().Stacks[stack].Name
	w.showDialog(func() bool {
		return kit.Modal("Save as preset", 440, 0, func() bool {
			kit.Paragraph(kit.Muted, "It will be under Preset for any chain, on any character.")
			if imgui.IsWindowAppearing() {
				imgui.SetKeyboardFocusHere()
			}
			entered := kit.Input("Name", "Name", &name, kit.Fill)
			blank := strings.TrimSpace(name) == ""
			pressed := kit.Footer(kit.Button{Label: "Cancel"}, kit.Button{Label: "Save", Primary: true, Disabled: blank})
			if pressed == "Save" || entered && !blank {
				w.caution(w.savePreset(strings.TrimSpace(name), stack))
				return false
			}
			return pressed == ""
		})
	})
}

func (w *window) savePreset(name string, stack int) error {
	p, err := preset.FromStack(name, w.doc.Rig(), w.doc.Character(), stack)
	if err != nil {
		return err
	}
	folder, err := presetFolder()
	if err == nil {
		err = os.MkdirAll(folder, 0o755)
	}
	if err != nil {
		return fmt.Errorf("there is nowhere to keep presets: %w", err)
	}
	path := filepath.Join(folder, p.FileName())
	w.replacing("Replace the preset?", []string{path}, func() {
		if err := assets.WriteFile(path, p.Encode()); err != nil {
			w.fail(err)
		} else {
			w.toasts.Add(kit.Success, "Saved the preset as "+path)
		}
	})
	return nil
}
