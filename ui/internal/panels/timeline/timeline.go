// Package timeline is playback and keying: the ruler, posing, the dope sheet and the curves.
package timeline

import (
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/ui/internal/kit"
	"sinew/ui/internal/shell"
	"sinew/ui/internal/widget"
)

// timelinePanel is the transport and the ruler.
type timelinePanel struct {
	*shell.Context
	scrubber widget.Scrubber
}

// Install adds the Timeline panel and the playback commands.
func Install(sh *shell.Context) {
	t := &timelinePanel{Context: sh}
	t.AddPanel(shell.Panel{Title: "Timeline", Dock: shell.DockBottom, Draw: t.draw})
	turn := func(by int) func() {
		return func() {
			t.Doc.Playback.SetClip((t.Doc.Playback.Clip() + by +
				len(t.Doc.Playback.Clips())) % len(t.Doc.Playback.Clips()))
		}
	}
	t.AddCommands("Playback",
		shell.Command{Name: "Play or pause", Keys: shell.Keys(imgui.KeySpace), Enabled: t.Animated, Run: func() {
			t.Doc.Playback.SetPlaying(!t.Doc.Playback.Running())
		}},
		shell.Command{
			Name: "Previous frame", Keys: shell.Keys(imgui.KeyLeftArrow), Repeats: true,
			Enabled: t.Animated, Run: func() { t.Doc.Playback.StepFrames(-1) },
		},
		shell.Command{
			Name: "Next frame", Keys: shell.Keys(imgui.KeyRightArrow), Repeats: true,
			Enabled: t.Animated, Run: func() { t.Doc.Playback.StepFrames(1) },
		},
		shell.Command{
			Name: "First frame", Keys: shell.Keys(imgui.ModShift | imgui.KeyLeftArrow),
			Enabled: t.Animated, Run: func() { t.Doc.Playback.Seek(math.Inf(-1)) },
		},
		shell.Command{
			Name: "Last frame", Keys: shell.Keys(imgui.ModShift | imgui.KeyRightArrow),
			Enabled: t.Animated, Run: func() {
				t.Doc.Playback.SetPlaying(false)
				t.Doc.Playback.Seek(math.Inf(1))
			},
		},
	)
	t.AddCommands("Playback",
		shell.Command{
			Name: "Loop from here", Keys: shell.Keys(imgui.ModCtrl | imgui.KeyHome), Enabled: t.Animated, Run: func() {
				_, to := t.Doc.Playback.LoopRange()
				t.Doc.Playback.SetLoopRange(t.Doc.Playback.Time(), to)
			},
		},
		shell.Command{
			Name: "Loop to here", Keys: shell.Keys(imgui.ModCtrl | imgui.KeyEnd), Enabled: t.Animated, Run: func() {
				from, _ := t.Doc.Playback.LoopRange()
				t.Doc.Playback.SetLoopRange(from, t.Doc.Playback.Time())
			},
		},
		shell.Command{
			Name: "Loop the whole clip", Keys: shell.Keys(imgui.ModAlt | imgui.KeyP),
			Help:    "A right click on the ruler does it too.",
			Enabled: func() bool { return t.Doc.Playback.HasLoopRange() },
			Run:     func() { t.Doc.Playback.SetLoopRange(0, 0) },
		},
	)
	t.AddCommands("Playback",
		shell.Command{
			Name: "Previous clip", Keys: shell.Keys(imgui.KeyUpArrow),
			Repeats: true, Enabled: t.Animated, Run: turn(-1),
		},
		shell.Command{
			Name: "Next clip", Keys: shell.Keys(imgui.KeyDownArrow), Repeats: true, Enabled: t.Animated, Run: turn(1),
		},
	)
}

func (t *timelinePanel) draw() {
	if t.Doc.Mode.Driving() { // which has no frames to scrub
		t.drawSpeed()
		imgui.SameLine()
		kit.Caption(kit.Muted, "Driving. Record a take to scrub it, or press Esc to go back to the clip.")
		return
	}
	if !t.Animated() {
		kit.Paragraph(kit.Muted,
			"Nothing to play: the model has no clips. To see its springs and cloth move, press K and shake it.")
		return
	}
	play := icons.AVPlayArrow
	if t.Doc.Playback.Running() {
		play = icons.AVPause
	}
	for _, button := range []shell.CommandButton{
		{Command: "First frame", Icon: icons.AVSkipPrevious},
		{Command: "Previous frame", Icon: icons.NavigationChevronLeft}, {Command: "Play or pause", Icon: play},
		{Command: "Next frame", Icon: icons.NavigationChevronRight}, {Command: "Last frame", Icon: icons.AVSkipNext},
	} {
		t.Command(button.Command).IconButton(button.Icon)
		kit.Beside()
	}
	t.drawSpeed()
	imgui.SameLine()
	if imgui.ContentRegionAvail().X >= kit.Px(150) {
		t.drawBlend()
	} else { // the list of clips can do both
		imgui.NewLine()
	}
	t.drawRuler()
}

var speeds = []float64{0.1, 0.25, 0.5, 1, 2}

func (t *timelinePanel) drawSpeed() {
	labels := make([]string, len(speeds))
	for i, speed := range speeds {
		labels[i] = kit.Figure(speed) + "×"
	}
	if index := slices.Index(speeds, t.Doc.Playback.Speed); kit.Choice("Speed", labels, &index, kit.Px(62)) {
		t.Doc.Playback.Speed = speeds[index]
	}
	kit.Tooltip("Playback speed", "It does not change what the rig does.")
}

// drawBlend shows the clip, the clip that it is blended toward, and the slider between them.
func (t *timelinePanel) drawBlend() {
	names := widget.ClipNames(t.Doc)
	width := min(kit.Share(3), kit.Px(170))
	kit.AlignRight(3*width + kit.Px(4))
	current := names[t.Doc.Playback.Clip()]
	kit.Dropdown("Clip", current, kit.Ink, width, func() {
		if picked, ok := kit.PickList(names, current); ok {
			t.Doc.Playback.SetClip(slices.Index(names, picked))
		}
	})
	kit.Tooltip("The clip that plays", "Up and Down change it.")
	other, weight := t.Doc.Playback.Blend()
	kit.Beside()
	imgui.BeginDisabledV(other < 0)
	percent := weight * 100
	if (kit.Number{
		Name: "Blend", Max: 100, Step: 100 / float64(width/t.Native.Scale()), Unit: "%", Bar: true, Width: width,
	}).Edit(&percent) {
		t.Doc.Playback.SetBlend(other, percent/100)
	}
	imgui.EndDisabled()
	kit.Tooltip("How far to blend toward the second clip.",
		"The two play in one phase, and the rig runs on the result. This is a preview, and is not saved or exported.")
	kit.Beside()
	label, color := "Blend with…", kit.Muted
	if other >= 0 {
		label, color = names[other], kit.Ink
	} else {
		weight = 0.5
	}
	kit.Dropdown("Blend with", label, color, width, func() {
		if picked, ok := kit.PickList(slices.DeleteFunc(slices.Clone(names),
			func(name string) bool { return name == current }), label); ok {
			t.Doc.Playback.SetBlend(slices.Index(names, picked), weight)
		}
		if (kit.MenuItem{Label: "No blend", Checked: other < 0}).Chosen() {
			t.Doc.Playback.SetBlend(-1, 0)
		}
	})
	kit.Tooltip("A second clip to blend toward", "It is a preview. New mix keeps it in the rig.")
}

func (t *timelinePanel) drawRuler() {
	size := imgui.ContentRegionAvail()
	size = kit.XY(max(size.X, kit.Px(60)), max(size.Y, kit.Px(26)))
	whole := kit.RectAt(imgui.CursorScreenPos(), size)
	r := widget.Ruler{Area: whole.Inset(kit.Px(18), 0)}
	r.Start, r.End = t.Doc.Playback.Span()
	t.PlaceRulerHandles(r)
	imgui.SetCursorScreenPos(whole.Min)
	imgui.InvisibleButtonV("Ruler", size, imgui.ButtonFlagsMouseButtonLeft|imgui.ButtonFlagsMouseButtonRight)
	kit.Mark("Ruler")
	t.scrubber.Scrub(t.Doc, r, &t.Hint)

	whole.Fill(kit.Well)
	head := widget.NewPlayhead(t.Doc, r.X(t.Doc.Playback.Time()), r.Header())
	r.DrawFrames(t.Doc.Playback.Rate(), head)
	t.DrawRulerMarks(r)
	if t.Doc.Playback.HasLoopRange() {
		r.DrawLoopRange(t.Doc.Playback.LoopRange())
	}
	head.DrawLine(whole.Max.Y)
	head.DrawFlag()
}
