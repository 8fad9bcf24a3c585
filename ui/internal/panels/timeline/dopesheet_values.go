package timeline

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/app"
	"sinew/solver/rig"
	"sinew/ui/internal/form"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/shell"
	"sinew/ui/internal/widget"
)

// lead returns the key that was selected last, whose values stand for the selection's.
func (s *DopeSheet) lead() (app.Channel, app.Key) {
	id := s.Chosen[len(s.Chosen)-1]
	if key, found := s.Doc.Keys.Index().Find(id); found {
		return id.Channel, key
	}
	return id.Channel, app.Key{PoseKey: rig.Default[rig.PoseKey]()} // it has just been deleted
}

func (s *DopeSheet) editFrame(width float32) {
	first, _ := s.chosenFrames()
	first = widget.FrameNumber(s.Doc, first)
	field := kit.Number{Name: "Frame", Prefix: "Frame ", Step: 0.15, Width: width}
	field.Min, field.Max = float64(widget.FrameNumber(s.Doc, 0)),
		float64(widget.FrameNumber(s.Doc, s.Doc.Playback.LastFrame()))
	if frame := float64(first); field.Edit(&frame) {
		if s.typing == nil {
			s.typing, s.typingFrom = s.Doc.Keys.Shift(s.Chosen), first
		}
		s.Chosen = s.typing.By(int(frame)-s.typingFrom, false)
	}
	if !imgui.IsAnyItemActive() {
		s.typing = nil
	}
	kit.Tooltip("The frame of the first selected key. The others move with it.")
}

func (s *DopeSheet) editEase(width float32) {
	_, key := s.lead()
	fields := rig.Fields(&key.Key)
	field := fields[slices.IndexFunc(fields, func(field rig.Field) bool { return field.Choices != nil })]
	kit.Dropdown("Ease", form.Words(key.Ease), kit.Ink, width, func() {
		for _, ease := range field.Choices {
			if (kit.MenuItem{Label: form.Words(ease), Checked: ease == key.Ease}).Chosen() {
				s.Doc.Keys.Change("Change ease", s.Chosen, func(key *app.Key) { key.Ease = ease })
			}
		}
	})
	kit.Tooltip("How each selected key moves on to the next.")
}

// editValuesBriefly fits a number, or a menu of an offset's nine, on the toolbar.
func (s *DopeSheet) editValuesBriefly(width float32) {
	if channel, _ := s.lead(); channel.Kind == app.NodeChannel {
		kit.Dropdown("Values", "Values", kit.Ink, width, s.editOffset)
	} else {
		s.editValue(width)
	}
}

// alike returns the selected keys that are of one kind.
func (s *DopeSheet) alike(kind app.ChannelKind) []app.KeyID {
	return slices.DeleteFunc(slices.Clone(s.Chosen), func(id app.KeyID) bool { return id.Channel.Kind != kind })
}

func (s *DopeSheet) editValue(width float32) {
	channel, lead := s.lead()
	slider := kit.Number{Decimals: 2, Min: -1e9, Max: 1e9, Step: 0.01}
	if channel.Kind == app.InfluenceChannel {
		slider = widget.InfluenceSlider
	}
	slider.Name, slider.Width = "Value", width
	if slider.Edit(&lead.Value) {
		s.Doc.Keys.Change("Change key", s.alike(channel.Kind), func(key *app.Key) { key.Value = lead.Value })
	}
	kit.Tooltip("The value of the selected keys.")
}

// editOffset gives every selected pose key the number that is changed, and leaves their others.
func (s *DopeSheet) editOffset() {
	_, before := s.lead()
	after := before
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, kit.Size(6, 4))
	imgui.Dummy(kit.Size(330, 0))
	change := s.Form().Edit(rig.Fields(&after.PoseKey), "time", "ease")
	imgui.PopStyleVar()
	if change == "" {
		return
	}
	numbers := func(key *app.Key) [9]*float64 {
		t, r, s := &key.Translation, &key.Rotation, &key.Scale
		return [...]*float64{&t.X, &t.Y, &t.Z, &r.X, &r.Y, &r.Z, &s.X, &s.Y, &s.Z}
	}
	s.Doc.Keys.Change(change, s.alike(app.NodeChannel), func(key *app.Key) {
		for i, number := range numbers(key) {
			if *numbers(&after)[i] != *numbers(&before)[i] {
				*number = *numbers(&after)[i]
			}
		}
	})
}

// drawKeyMenu is the menu of a right click on a key.
func (s *DopeSheet) drawKeyMenu() {
	if len(s.Chosen) == 0 {
		imgui.CloseCurrentPopup()
		return
	}
	channel, _ := s.lead()
	s.editFrame(kit.Px(110))
	kit.Beside()
	s.editEase(kit.Px(110))
	if channel.Kind == app.NodeChannel {
		s.editOffset()
	} else {
		kit.Beside()
		s.editValue(kit.Px(110))
	}
	imgui.Separator()
	s.Command("Duplicate keys").MenuItem()
	s.Command(shell.DeleteKeysCommand).MenuItem()
}
