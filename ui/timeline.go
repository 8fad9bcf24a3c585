package ui

import (
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/ui/internal/kit"
)

// timeline is the transport and the ruler.
type timeline struct {
	// marks draw on the ruler, under the playhead.
	marks []func(ruler)
	// resume is set while a scrub holds up playback.
	resume bool
	// anchor is the time at which a drag of the loop range is held.
	anchor  float64
	ranging bool
}

func installTimeline(w *window) {
	w.addPanel(panel{title: "Timeline", dock: dockBottom, draw: w.drawTimeline})
	turn := func(by int) func() {
		return func() { w.doc.SetClip((w.doc.Clip() + by + len(w.doc.Clips())) % len(w.doc.Clips())) }
	}
	w.addCommands("Playback",
		command{name: "Play or pause", keys: keys(imgui.KeySpace), enabled: w.animated, run: func() { w.doc.SetPlaying(!w.running()) }},
		command{name: "Previous frame", keys: keys(imgui.KeyLeftArrow), repeats: true, enabled: w.animated, run: func() { w.doc.Step(-1) }},
		command{name: "Next frame", keys: keys(imgui.KeyRightArrow), repeats: true, enabled: w.animated, run: func() { w.doc.Step(1) }},
		command{name: "First frame", keys: keys(imgui.ModShift | imgui.KeyLeftArrow), enabled: w.animated, run: func() { w.doc.Seek(math.Inf(-1)) }},
		command{name: "Last frame", keys: keys(imgui.ModShift | imgui.KeyRightArrow), enabled: w.animated, run: func() {
			w.doc.SetPlaying(false)
			w.doc.Seek(math.Inf(1))
		}},
	)
	w.addCommands("Playback",
		command{name: "Loop from here", keys: keys(imgui.ModCtrl | imgui.KeyHome), enabled: w.animated, run: func() {
			_, to := w.doc.LoopRange()
			w.doc.SetLoopRange(w.doc.Time(), to)
		}},
		command{name: "Loop to here", keys: keys(imgui.ModCtrl | imgui.KeyEnd), enabled: w.animated, run: func() {
			from, _ := w.doc.LoopRange()
			w.doc.SetLoopRange(from, w.doc.Time())
		}},
		command{
			name: "Loop the whole clip", keys: keys(imgui.ModAlt | imgui.KeyP), help: "A right click on the ruler does it too.",
			enabled: func() bool { return w.doc.HasLoopRange() }, run: func() { w.doc.SetLoopRange(0, 0) },
		},
	)
	w.addCommands("Playback",
		command{name: "Previous clip", keys: keys(imgui.KeyUpArrow), repeats: true, enabled: w.animated, run: turn(-1)},
		command{name: "Next clip", keys: keys(imgui.KeyDownArrow), repeats: true, enabled: w.animated, run: turn(1)},
	)
}

func (w *window) animated() bool { return len(w.doc.Clips()) > 0 }

// running reports whether playback is on, even if the clip is a single pose.
func (w *window) running() bool {
	_, running := w.doc.Elapsed()
	return running
}

func (w *window) drawTimeline() {
	if w.doc.Driving() { // which has no frames to scrub
		w.drawSpeed()
		imgui.SameLine()
		kit.Caption(kit.Muted, "Driving. Record a take to scrub it, or press Esc to go back to the clip.")
		return
	}
	if !w.animated() {
		kit.Paragraph(kit.Muted, "Nothing to play: the model has no clips. To see its springs move, press K and shake it.")
		return
	}
	play := icons.AVPlayArrow
	if w.running() {
		play = icons.AVPause
	}
	for _, button := range []commandButton{
		{"First frame", icons.AVSkipPrevious}, {"Previous frame", icons.NavigationChevronLeft}, {"Play or pause", play},
		{"Next frame", icons.NavigationChevronRight}, {"Last frame", icons.AVSkipNext},
	} {
		w.command(button.command).iconButton(button.icon)
		kit.Beside()
	}
	w.drawSpeed()
	if imgui.SameLine(); imgui.ContentRegionAvail().X >= kit.Px(150) {
		w.drawBlend()
	} else { // the list of clips can do both
		imgui.NewLine()
	}
	w.drawRuler()
}

var speeds = []float64{0.1, 0.25, 0.5, 1, 2}

func (w *window) drawSpeed() {
	labels := make([]string, len(speeds))
	for i, speed := range speeds {
		labels[i] = kit.Figure(speed) + "×"
	}
	if index := slices.Index(speeds, w.doc.Speed); kit.Choice("Speed", labels, &index, kit.Px(62)) {
		w.doc.Speed = speeds[index]
	}
	kit.Tooltip("Playback speed", "It does not change what the rig does.")
}

// drawBlend shows the clip, the clip that it is blended toward, and the slider between them.
func (w *window) drawBlend() {
	names := w.clipNames()
	width := min(kit.Share(3), kit.Px(170))
	kit.AlignRight(3*width + kit.Px(4))
	current := names[w.doc.Clip()]
	kit.Dropdown("Clip", current, kit.Ink, width, func() {
		if picked, ok := kit.PickList(names, current); ok {
			w.doc.SetClip(slices.Index(names, picked))
		}
	})
	kit.Tooltip("The clip that plays", "Up and Down change it.")
	other, weight := w.doc.Blend()
	kit.Beside()
	imgui.BeginDisabledV(other < 0)
	if percent := weight * 100; (kit.Number{Name: "Blend", Max: 100, Step: 100 / float64(width/w.native.Scale()), Unit: "%", Bar: true, Width: width}).Edit(&percent) {
		w.doc.SetBlend(other, percent/100)
	}
	imgui.EndDisabled()
	kit.Tooltip("How far to blend toward the second clip.", "The two play in one phase, and the rig runs on the result. This is a preview, and is not saved or exported.")
	kit.Beside()
	label, color := "Blend with…", kit.Muted
	if other >= 0 {
		label, color = names[other], kit.Ink
	} else {
		weight = 0.5
	}
	kit.Dropdown("Blend with", label, color, width, func() {
		if picked, ok := kit.PickList(slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == current }), label); ok {
			w.doc.SetBlend(slices.Index(names, picked), weight)
		}
		if (kit.MenuItem{Label: "No blend", Checked: other < 0}).Chosen() {
			w.doc.SetBlend(-1, 0)
		}
	})
	kit.Tooltip("A second clip to blend toward", "It is a preview. New mix keeps it in the rig.")
}

func (w *window) drawRuler() {
	size := imgui.ContentRegionAvail()
	imgui.InvisibleButtonV("Ruler", kit.XY(max(size.X, kit.Px(60)), max(size.Y, kit.Px(26))),
		imgui.ButtonFlagsMouseButtonLeft|imgui.ButtonFlagsMouseButtonRight)
	kit.Mark("Ruler")
	whole := kit.ItemRect()
	r := ruler{area: whole.Inset(kit.Px(18), 0)}
	r.start, r.end = w.doc.Span()
	w.scrub(r)

	whole.Fill(kit.Well)
	head := newPlayhead(w.doc, r.x(w.doc.Time()), r.header())
	r.drawFrames(w.doc.Rate(), head)
	for _, mark := range w.timeline.marks {
		mark(r)
	}
	if w.doc.HasLoopRange() {
		r.drawLoopRange(w.doc.LoopRange())
	}
	head.drawLine(whole.Max.Y)
	head.drawFlag()
}
