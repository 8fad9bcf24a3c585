package motion

import (
	"fmt"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app"
	"sinew/app/edits"
	"sinew/app/words"
	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/shell"
)

// eventEditor is the chosen clip's events: markers on the timeline, and a list in the Clip panel.
type eventEditor struct {
	*shell.Context
	events app.Events
	// namings makes each name box a new one, since ImGui selects the text only in those.
	namings int32
	eventState
}

// eventState is forgotten with the clip that it is of.
type eventState struct {
	clip string
	// chosen has no name if no event is selected.
	chosen solver.Event
	// drag is nil unless the chosen event is held, by its marker or by its frame in the list.
	drag *edits.EventEdit
	// held is the list as that drag began, so that nothing changes places under the mouse.
	held []solver.Event
	// naming asks for the box in which the chosen event's name is typed.
	naming bool
	typed  string
}

const addEventCommand = "Add event"

func installEvents(sh *shell.Context) *eventEditor {
	e := &eventEditor{Context: sh}
	e.AddRulerHandles(e.handleMarkers)
	e.AddRulerMarks(e.drawMarkers)
	e.OnOpen(func() { e.events, e.eventState = app.Events{}, eventState{} })
	e.OnFrame(e.keepState)
	isChosen := func() bool { return e.chosen.Name != "" }
	e.AddCommands("Playback",
		shell.Command{
			Name: addEventCommand, Keys: shell.Keys(imgui.KeyM), Enabled: e.editable, Run: e.add,
			Help: "Mark this frame with a name, for the game to act on.",
		},
		shell.Command{Name: "Rename event", Keys: shell.Keys(imgui.KeyF2), Enabled: isChosen, Run: e.askForName},
		shell.Command{
			Name: "Delete event", StandsInFor: shell.DeleteKeysCommand,
			Enabled: isChosen, Run: func() { e.remove(e.chosen) },
		},
		shell.Command{
			Name: "Footsteps", Help: "Give every clip an event wherever a foot lands, in the export too.",
			Enabled: e.Animated, Checked: func() bool { return e.Doc.Rig().Export.Footsteps },
			Run: func() {
				e.Doc.Edit("Change footsteps", func(r *rig.Rig) { r.Export.Footsteps = !r.Export.Footsteps })
			},
		},
	)
	return e
}

// editable is false in a blend, which is on a clock of its own.
func (e *eventEditor) editable() bool {
	if !e.Animated() || e.Doc.Mode.Driving() {
		return false
	}
	other, weight := e.Doc.Playback.Blend()
	return other < 0 || weight == 0
}

func (e *eventEditor) keepState() {
	if !e.editable() {
		e.eventState = eventState{}
		return
	}
	if clip := e.Doc.Playback.ClipLabel(); clip != e.clip {
		e.eventState = eventState{clip: clip}
	}
	if e.drag != nil && !imgui.IsAnyItemActive() {
		e.drag, e.held = nil, nil
	}
	undone := e.chosen.Origin == solver.FromRig &&
		!slices.Contains(e.Doc.Keys.Settings().Events, rig.Event(e.chosen.Event))
	// A click on its marker selects it again. One on the menu bar may be on its way to a command.
	elsewhere := imgui.IsMouseClickedBool(imgui.MouseButtonLeft) &&
		imgui.MousePos().Y > imgui.FrameHeight()+kit.Px(8) && !imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup)
	if e.drag == nil && (undone || elsewhere) {
		e.chosen = solver.Event{}
	}
}

// list returns the events on show.
func (e *eventEditor) list() []solver.Event {
	switch {
	case !e.editable():
		return nil
	case e.drag == nil:
		return e.events.Keep(e.Doc)
	}
	list := slices.Clone(e.held)
	if i := slices.Index(list, e.drag.Was); i >= 0 {
		list[i] = e.chosen
	}
	return list
}

func (e *eventEditor) grab(event solver.Event) {
	e.held = e.list()
	e.chosen, e.drag = event, new(edits.EditEvent(e.Doc, event))
}

func (e *eventEditor) add() {
	e.Doc.Playback.StopOnFrame()
	e.chosen = edits.AddEvent(e.Doc, "event", e.Doc.Playback.Time())
	e.askForName()
}

func (e *eventEditor) askForName() {
	e.naming, e.typed = true, e.chosen.Name
	e.ShowPanel("Timeline")
}

func (e *eventEditor) remove(event solver.Event) {
	edits.EditEvent(e.Doc, event).Delete()
	e.chosen = solver.Event{}
}

func (e *eventEditor) inClip(event solver.Event) bool {
	start, end := e.Doc.Playback.Span()
	return anim.Timing{Start: start, End: end, Rate: e.Doc.Playback.Rate()}.Covers(event.Time)
}

func (e *eventEditor) describe(event solver.Event) string {
	origin := [...]string{
		solver.FromRig: "", solver.FromFile: ", from the clip's file", solver.FromFeet: ", where the foot lands",
		solver.FromPart: ", from a clip that this plays",
	}[event.Origin]
	return fmt.Sprintf("Frame %g, %.3f s%s", rig.Round(e.Doc.Playback.FrameAt(event.Time), 1), event.Time, origin)
}

// drawList leaves to the timeline the footsteps that the rig does not list, which may be many.
func (e *eventEditor) drawList() {
	const mostRows = 50
	if !e.editable() {
		return
	}
	add := kit.Button{Label: addEventCommand, Icon: icons.ContentAdd, Help: e.Command(addEventCommand).Help}
	kit.HeadingBefore("Events", add.Measure())
	if add.Pressed() {
		e.add()
	}
	rows, footsteps, more := 0, 0, 0
	for _, event := range e.list() {
		switch {
		case event.IsFootstep() && event.Origin != solver.FromRig && (e.drag == nil || event != e.chosen):
			footsteps++
		case rows == mostRows:
			more++
		default:
			rows++
			kit.Scope(fmt.Sprint("Event ", rows), func() { e.drawRow(event) })
		}
	}
	e.drawFootstepChoice()
	if footsteps > 0 {
		kit.Paragraph(kit.Muted,
			"The timeline has "+words.Count(footsteps, "footstep", "footsteps")+". Drag one to correct it.")
	}
	if more > 0 {
		kit.Paragraph(kit.Muted, "The timeline has "+words.Count(more, "more event", "more events")+".")
	}
	omitted := len(e.Doc.Keys.Settings().OmitEvents)
	restore := kit.Button{
		Label: fmt.Sprintf("Restore %d left out", omitted), Icon: icons.ActionRestore,
		Help: "Bring back the footsteps, and the file's or other clips' events, that were moved or deleted here.",
	}
	if omitted > 0 && restore.Pressed() {
		e.Doc.Keys.EditSettings("Restore events", func(s *rig.ClipSettings) { s.OmitEvents = nil })
	}
}

func (e *eventEditor) drawFootstepChoice() {
	settings := e.Doc.Keys.Settings()
	fields := slices.DeleteFunc(rig.Fields(&settings), func(f rig.Field) bool { return f.Name != "footsteps" })
	if change := e.Form().Edit(fields); change != "" {
		e.Doc.Keys.EditSettings(change, func(s *rig.ClipSettings) { s.Footsteps = settings.Footsteps })
	}
}

func (e *eventEditor) drawRow(event solver.Event) {
	playback, frameWidth := &e.Doc.Playback, kit.Px(84)
	if name := event.Name; kit.NameField("Name", &name, kit.WidthBefore(1)-frameWidth-kit.Px(2)) {
		edits.EditEvent(e.Doc, event).Rename(name)
	}
	kit.Tooltip(e.describe(event))
	kit.Beside()
	frame := playback.FrameAt(event.Time)
	field := kit.Number{
		Name: "Frame", Prefix: "frame ", Min: playback.FrameAt(playback.Frames().Start),
		Max: float64(playback.LastFrame()), Step: 0.2, Width: frameWidth,
	}
	changed := field.Edit(&frame)
	if e.drag == nil && (changed || imgui.IsItemActivated()) {
		e.grab(event)
	}
	if changed {
		e.chosen = e.drag.Move(playback.FrameTime(int(math.Round(frame))))
	}
	kit.Beside()
	if kit.IconButton("Delete", icons.NavigationClose) {
		e.remove(event)
	}
	if !e.inClip(event) {
		kit.Notice(icons.AlertWarning, kit.Warning, "It is outside the clip, and is not exported.")
	}
}
