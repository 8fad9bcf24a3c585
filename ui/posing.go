package ui

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app"
	"sinew/ui/internal/gizmo"
	"sinew/ui/internal/kit"
)

// poser puts the gizmo on the selected bones and controls.
type poser struct {
	*window
	drag *app.Posing
	// wasPlaying is for a press that turns out to be only a click.
	wasPlaying bool
}

// installPosing follows every other feature that uses the gizmo, which goes to the first that asks.
func installPosing(w *window) {
	p := &poser{window: w}
	w.viewport.tools = append(w.viewport.tools, p.drawGizmo, p.drawLoosePose)
	w.onOpen = append(w.onOpen, func() { p.drag = nil })
	w.onFrame = append(w.onFrame, func() {
		if w.doc.LeftLoosePose() {
			w.doc.DropLoosePose()
			w.toasts.Add(kit.Caution, "The pose was not keyed, so it has been dropped. Undo brings it back as a key.")
		}
	})

	keyed := func() bool { return len(w.keyedSelection()) > 0 }
	w.addCommands("Pose",
		command{
			name: "Auto-key", keys: keys(imgui.ModShift | imgui.KeyI), enabled: w.animated,
			help:    "Key the current frame whenever a bone, a control or a property is changed.",
			checked: func() bool { return w.doc.AutoKey },
			run:     func() { w.doc.AutoKey = !w.doc.AutoKey },
		},
		command{
			name: "Insert key", keys: keys(imgui.KeyI), help: "Key the selected bones and controls on this frame, as they are.",
			enabled: func() bool { return w.animated() && (w.hasSelection() || w.doc.HasLoosePose()) },
			run:     func() { w.insertKeys(w.selectedChannels()...) },
		},
		command{
			name: "Reset pose", keys: keys(imgui.ModAlt|imgui.KeyR, imgui.ModAlt|imgui.KeyG, imgui.ModAlt|imgui.KeyS), enabled: keyed,
			help: "Key the selection on this frame with no offset.", run: func() { w.doc.ResetKeys(w.keyedSelection()...) },
		},
		command{
			name: "Clear keys", keys: keys(imgui.ModAlt | imgui.KeyI), enabled: keyed,
			help: "Remove every key that the selection has in this clip.", run: func() { w.doc.ClearKeys(w.keyedSelection()...) },
		},
	)
	w.toolbox.buttons = append(w.toolbox.buttons, commandButton{"Auto-key", icons.AVFiberManualRecord})
}

func (w *window) selectedChannels() (channels []app.Channel) {
	for _, name := range w.doc.SelectedNames() {
		channels = append(channels, app.Channel{Name: name})
	}
	return channels
}

func (w *window) keyedSelection() []app.Channel {
	keyed := w.keyed()
	return slices.DeleteFunc(w.selectedChannels(), func(c app.Channel) bool { return !keyed.has(c) })
}

// insertKeys keys the current frame.
func (w *window) insertKeys(channels ...app.Channel) {
	w.doc.InsertKeys(w.doc.Frame(), channels...)
	w.sheet.introduce()
}

func (p *poser) drawGizmo() (captured bool) {
	node, box := p.doc.Active(), &p.toolbox
	if node < 0 || box.tool == selectTool && (!p.doc.IsControl(node) || !p.viewport.showControls) {
		return false
	}
	if !p.doc.CanPose(node) {
		if box.tool == gizmoTool && !p.animated() {
			p.viewport.hint = "A bone is posed with keys, and this model has no clip to hold them. Controls can still be moved."
		}
		return false
	}
	edit := p.gizmo(p.doc.World()[node])
	switch name := edit.Mode.String() + " " + selectionName(p.doc); {
	case !edit.Captured:
		p.drag = nil
	case edit.Clicked:
		p.doc.SetPlaying(p.wasPlaying)
		p.drag = nil
	case !box.gizmo.Dragging():
		if p.drag = nil; edit.Ended && p.doc.AutoKey {
			p.sheet.introduce()
		}
	case p.drag == nil:
		p.wasPlaying, p.drag = p.doc.Playing(), p.doc.BeginPosing(p.posedNodes(edit.Mode))
		box.gizmo.Regrip(p.doc.World()[node]) // stopping on a frame may have moved it
	case edit.Cancelled:
		p.drag.Cancel(name)
	case edit.Changed:
		p.drag.Set(name, edit.Apply)
	}
	if edit.Captured {
		p.viewport.hint = p.outcome(node) + "  ·  Ctrl snaps  ·  Escape cancels"
	}
	return edit.Captured
}

// outcome says what a drag will do to the rig.
func (p *poser) outcome(node int) string {
	switch {
	case p.doc.PosesRest(node):
		return "A drag changes the control's rest, in every clip"
	case p.doc.AutoKey:
		return fmt.Sprintf("A drag keys frame %d", currentFrame(p.doc))
	}
	return fmt.Sprintf("A drag poses frame %d, and I keys it", currentFrame(p.doc))
}

// posedNodes returns what a drag acts on. Each node turns and grows about its own head, which curls
// a chain; but one that a selected ancestor carries is not moved again.
func (p *poser) posedNodes(mode gizmo.Mode) []int {
	nodes := p.doc.Skeleton().Nodes
	return slices.DeleteFunc(slices.Clone(p.doc.Selection()), func(node int) bool {
		for above := nodes[node].Parent; above >= 0 && mode != gizmo.Rotate; above = nodes[above].Parent {
			if p.doc.IsSelected(above) {
				return true
			}
		}
		return false
	})
}

// drawLoosePose offers to keep a pose that was made without auto-key.
func (p *poser) drawLoosePose() (captured bool) {
	if !p.doc.HasLoosePose() || p.drag != nil {
		return false
	}
	notice := fmt.Sprintf("  Frame %d is posed, but not keyed", currentFrame(p.doc))
	keep := kit.Button{Label: "Key it", Primary: true, Help: "I does it too. Auto-key keys every change without asking."}
	drop := kit.Button{Label: "Drop it", Help: "Going to another frame does it too."}
	width := kit.TextWidth(notice) + keep.Measure() + drop.Measure() + kit.Px(18)
	corner := p.viewport.area.At(0.5, 0).Add(kit.XY(-width/2, kit.Px(18)+imgui.FrameHeight()))
	kit.Overlay("Loose pose", kit.OnPixel(corner), func() {
		kit.Caption(kit.Warning, notice)
		if imgui.SameLine(); keep.Pressed() {
			p.insertKeys()
		}
		if kit.Beside(); drop.Pressed() {
			p.doc.DropLoosePose()
		}
	})
	return false
}
