package timeline

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/app"
	"sinew/ui/internal/gizmo"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/shell"
	"sinew/ui/internal/viewport"
	"sinew/ui/internal/widget"
)

// poser puts the gizmo on the selected bones and controls.
type poser struct {
	*shell.Context
	viewport *viewport.Viewport
	drag     *app.Posing
	// wasPlaying is for a press that turns out to be only a click.
	wasPlaying bool
}

// InstallPosing adds the gizmo on the selection, and the commands that key it.
func InstallPosing(sh *shell.Context, v *viewport.Viewport) {
	p := &poser{Context: sh, viewport: v}
	v.AddTool(viewport.PriorityPose, p.drawGizmo)
	v.AddTool(viewport.PriorityNotice, p.drawLoosePose)
	sh.AddRulerMarks(p.markKeys)
	sh.OnOpen(func() { p.drag = nil })
	sh.OnFrame(func() {
		if sh.Doc.Keys.LeftLoosePose() {
			sh.Doc.Keys.DropLoosePose()
			sh.Toasts.Add(kit.Caution, "The pose was not keyed, so it has been dropped. Undo brings it back as a key.")
		}
	})

	keyed := func() bool { return len(keyedSelection(sh.Doc)) > 0 }
	sh.AddCommands("Pose",
		shell.Command{
			Name: "Auto-key", Keys: shell.Keys(imgui.ModShift | imgui.KeyI), Enabled: sh.Animated,
			Help:    "Key the current frame whenever a bone, a control or a property is changed.",
			Checked: func() bool { return sh.Doc.Keys.Auto },
			Run:     func() { sh.Doc.Keys.Auto = !sh.Doc.Keys.Auto },
		},
		shell.Command{
			Name: "Insert key", Keys: shell.Keys(imgui.KeyI),
			Help:    "Key the selected bones and controls on this frame, as they are.",
			Enabled: func() bool { return sh.Animated() && (sh.HasSelection() || sh.Doc.Keys.HasLoosePose()) },
			Run:     func() { p.insertKeys(selectedChannels(sh.Doc)...) },
		},
		shell.Command{
			Name: "Reset pose",
			Keys: shell.Keys(imgui.ModAlt|imgui.KeyR, imgui.ModAlt|imgui.KeyG, imgui.ModAlt|imgui.KeyS), Enabled: keyed,
			Help: "Key the selection on this frame with no offset.",
			Run:  func() { sh.Doc.Keys.Reset(keyedSelection(sh.Doc)...) },
		},
		shell.Command{
			Name: "Clear keys", Keys: shell.Keys(imgui.ModAlt | imgui.KeyI), Enabled: keyed,
			Help: "Remove every key that the selection has in this clip.",
			Run:  func() { sh.Doc.Keys.Clear(keyedSelection(sh.Doc)...) },
		},
	)

}

func selectedChannels(doc *app.Document) (channels []app.Channel) {
	for _, name := range doc.Selection.Names() {
		channels = append(channels, app.Channel{Name: name})
	}
	return channels
}

func keyedSelection(doc *app.Document) []app.Channel {
	keyed := doc.Keys.Index()
	return slices.DeleteFunc(selectedChannels(doc), func(c app.Channel) bool { return !keyed.Has(c) })
}

func (p *poser) drawGizmo() (captured bool) {
	node, box := p.Doc.Selection.Active(), &p.viewport.Toolbox
	if node < 0 || box.Mode == viewport.SelectTool && (!p.Doc.IsControl(node) || !p.viewport.ShowControls) {
		return false
	}
	if !p.Doc.Keys.CanPose(node) {
		if box.Mode == viewport.GizmoTool && !p.Animated() {
			p.Hint = "A bone is posed with keys, and this model has no clip to hold them. Controls can still be moved."
		}
		return false
	}
	edit := p.viewport.Gizmo(p.Doc.Preview.World()[node])
	switch name := edit.Mode.String() + " " + widget.SelectionName(p.Doc); {
	case !edit.Captured:
		p.drag = nil
	case edit.Clicked:
		p.Doc.Playback.SetPlaying(p.wasPlaying)
		p.drag = nil
	case !box.Gizmo.Dragging():
		p.drag = nil
		if edit.Ended && p.Doc.Keys.Auto {
			p.IntroducePanel(shell.DopeSheetTitle)
		}
	case p.drag == nil:
		p.wasPlaying, p.drag = p.Doc.Playback.Playing(), p.Doc.Keys.BeginPosing(p.posedNodes(edit.Mode))
		box.Gizmo.Regrip(p.Doc.Preview.World()[node]) // stopping on a frame may have moved it
	case edit.Canceled:
		p.drag.Cancel(name)
	case edit.Changed:
		p.drag.Set(name, edit.Apply)
	}
	if edit.Captured {
		p.Hint = p.outcome(node) + "  ·  Ctrl snaps  ·  Escape cancels"
	}
	return edit.Captured
}

// outcome says what a drag will do to the rig.
func (p *poser) outcome(node int) string {
	switch {
	case p.Doc.Keys.PosesRest(node):
		return "A drag changes the control's rest, in every clip"
	case p.Doc.Keys.Auto:
		return fmt.Sprintf("A drag keys frame %d", widget.CurrentFrame(p.Doc))
	}
	return fmt.Sprintf("A drag poses frame %d, and I keys it", widget.CurrentFrame(p.Doc))
}

// posedNodes returns what a drag acts on. Each node turns and grows about its own head, which curls
// a chain; but one that a selected ancestor carries is not moved again.
func (p *poser) posedNodes(mode gizmo.Mode) []int {
	nodes := p.Doc.Skeleton().Nodes
	return slices.DeleteFunc(slices.Clone(p.Doc.Selection.Nodes()), func(node int) bool {
		for above := nodes[node].Parent; above >= 0 && mode != gizmo.Rotate; above = nodes[above].Parent {
			if p.Doc.Selection.Has(above) {
				return true
			}
		}
		return false
	})
}

// drawLoosePose offers to keep a pose that was made without auto-key.
func (p *poser) drawLoosePose() (captured bool) {
	if !p.Doc.Keys.HasLoosePose() || p.drag != nil {
		return false
	}
	notice := fmt.Sprintf("  Frame %d is posed, but not keyed", widget.CurrentFrame(p.Doc))
	keep := kit.Button{
		Label: "Key it", Primary: true, Help: "I does it too. Auto-key keys every change without asking.",
	}
	drop := kit.Button{Label: "Drop it", Help: "Going to another frame does it too."}
	width := kit.TextWidth(notice) + keep.Measure() + drop.Measure() + kit.Px(18)
	corner := p.viewport.Area.At(0.5, 0).Add(kit.XY(-width/2, kit.Px(18)+imgui.FrameHeight()))
	kit.Overlay("Loose pose", kit.OnPixel(corner), func() {
		kit.Caption(kit.Warning, notice)
		imgui.SameLine()
		if keep.Pressed() {
			p.insertKeys()
		}
		kit.Beside()
		if drop.Pressed() {
			p.Doc.Keys.DropLoosePose()
		}
	})
	return false
}

// markKeys shows the clip's keys on the timeline, those of the selection on top and in its colour.
func (p *poser) markKeys(r widget.Ruler) {
	mark := func(row widget.KeyRow, time float64, color kit.Color) {
		if x := r.X(time); row.Claim(x) {
			widget.DrawKeyShape(kit.XY(x, r.Area.Max.Y-kit.Px(7)), 5, "smooth", color, kit.Backdrop)
		}
	}
	keyed, plain, chosen := p.Doc.Keys.Index(), widget.NewKeyRow(r.Area), widget.NewKeyRow(r.Area)
	for _, time := range keyed.Times {
		mark(plain, time, widget.KeyColor)
	}
	for _, c := range keyedSelection(p.Doc) {
		for _, key := range keyed.Keys[c] {
			mark(chosen, key.Time, kit.Chosen)
		}
	}
}

// insertKeys keys the current frame.
func (p *poser) insertKeys(channels ...app.Channel) {
	p.Doc.Keys.Insert(p.Doc.Playback.Frame(), channels...)
	p.IntroducePanel(shell.DopeSheetTitle)
}
