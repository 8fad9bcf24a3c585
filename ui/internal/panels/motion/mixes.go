package motion

import (
	"fmt"
	"slices"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app/edits"
	"sinew/app/words"
	"sinew/solver/rig"
	"sinew/ui/internal/form"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/shell"
	"sinew/ui/internal/widget"
)

var newMixCommands = []string{"New layered mix", "New blend space", "New sequence"}

// mixEditor is the Clip panel's part for a mix.
type mixEditor struct {
	*shell.Context
	layers, strips widget.CardList
}

// InstallMixes adds the commands that start a mix, and its part of the Clip panel.
func InstallMixes(sh *shell.Context, clip *ClipPanel) {
	e := &mixEditor{Context: sh}
	clip.editors = append(clip.editors, e.draw)
	starts := func(name, help string, add func()) shell.Command {
		return shell.Command{Name: name, Help: help, Enabled: func() bool {
			return sh.Animated() && sh.Doc.Playback.Take() < 0
		}, Run: func() {
			add()
			e.layers.Open, e.strips.Open = -1, -1
			sh.ShowPanel("Clip")
		}}
	}
	sh.AddCommands("Playback",
		starts(newMixCommands[0], "Clips on top of each other, with weights and masks. It starts from what is "+
			"playing, a blend included.", func() { edits.AddLayeredMix(sh.Doc) }),
		starts(newMixCommands[1], "Idle, walk and run, blended in step by a speed.",
			func() { edits.AddBlendSpace(sh.Doc) }),
		starts(newMixCommands[2], "Clips one after another, with crossfades.", func() { edits.AddSequence(sh.Doc) }),
	)
}

func (e *mixEditor) draw() {
	index := e.Doc.Playback.Mix()
	if index < 0 || index >= len(e.Draft.Mixes) {
		return
	}
	mix, f := &e.Draft.Mixes[index], e.Form()
	f.Options = func(kind rig.Reference) []string {
		if kind == rig.RefersToClip {
			return edits.Mixable(e.Doc, index)
		}
		return e.Doc.Names(kind)
	}
	e.DrawName(rig.RefersToClip, mix.Name, kit.WidthBefore(1))
	kit.Beside()
	if kit.IconButton("Remove mix", icons.ActionDelete) {
		edits.RemoveMix(e.Doc, index)
		return
	}
	if len(mix.BlendSpace.Clips) > 0 {
		kit.Scope("Blend space", func() { e.drawBlendSpace(f, &mix.BlendSpace) })
	}
	if len(mix.Sequence) > 0 {
		kit.Scope("Strips", func() { e.drawStrips(f, mix) })
	}
	kit.Scope("Layers", func() { e.drawLayers(f, mix) })
	kit.Gap(4)
	kit.Heading("Timing")
	e.Commit(f.Edit(rig.Fields(mix), "name"))
}

// headingWithClips draws a heading and a button that picks a clip to add, and returns that clip or "".
func headingWithClips(f *form.Form, heading, button string) (clip string) {
	kit.Gap(4)
	add := kit.Button{Label: button, Icon: icons.ContentAdd}
	kit.HeadingBefore(heading, add.Measure())
	kit.ButtonMenu(add, func() {
		labels := f.Options(rig.RefersToClip)
		names := words.ShortNames(labels)
		if picked, ok := kit.PickList(names, ""); ok {
			clip = labels[slices.Index(names, picked)]
		}
	})
	return clip
}

func (e *mixEditor) drawBlendSpace(f *form.Form, space *rig.BlendSpace) {
	slowest, fastest := space.Clips[0].Speed, space.Clips[0].Speed
	for _, point := range space.Clips {
		slowest, fastest = min(slowest, point.Speed), max(fastest, point.Speed)
	}
	if clip := headingWithClips(f, "Blend space", "Add clip"); clip != "" {
		space.Clips = append(space.Clips, rig.BlendPoint{Clip: clip, Speed: fastest + max(1, fastest/2)})
		e.Commit("Add " + words.ShortName(clip))
	}
	kit.Row("Speed", form.Help(rig.Fields(space)[0]), func() {
		if (kit.Number{
			Name: "Speed", Min: slowest, Max: max(fastest, slowest+1e-3), Decimals: 2, Bar: true,
		}).Edit(&space.Speed) {
			e.Commit("Change speed")
		}
	})
	for i := range space.Clips {
		point, removed := &space.Clips[i], false
		kit.Scope(fmt.Sprint("Clip ", i+1), func() {
			help := form.Help(rig.Fields(point)[1])
			kit.Row(words.ShortName(point.Clip), help, func() {
				width := kit.WidthBefore(1)
				if (kit.Number{
					Name: "At", Prefix: "at ", Step: max(fastest, 1) / 200, Decimals: 2, Width: width,
				}).Edit(&point.Speed) {
					e.Commit("Move " + words.ShortName(point.Clip))
				}
				kit.Tooltip(help...)
				kit.Beside()
				removed = kit.IconButton("Remove", icons.NavigationClose)
			})
		})
		if removed {
			space.Clips = slices.Delete(space.Clips, i, i+1)
			e.Commit("Remove clip")
			return
		}
	}
}

func (e *mixEditor) drawStrips(f *form.Form, mix *rig.Mix) {
	if clip := headingWithClips(f, "Sequence", "Add strip"); clip != "" {
		mix.Sequence = append(mix.Sequence, rig.NewStrip(clip))
		e.Commit("Add strip")
	}
	times := e.Doc.Preview.Strips()
	e.Commit(widget.DrawCards(&e.strips, &mix.Sequence, "Strip", func(i int, strip *rig.Strip) widget.Card {
		c := widget.Card{Title: words.ShortName(strip.Clip), Body: func() { e.Commit(f.Edit(rig.Fields(strip))) }}
		if i < len(times) {
			c.Detail = fmt.Sprintf("%.2f to %.2f s", times[i].Start, times[i].End)
		}
		return c
	}))
}

func (e *mixEditor) drawLayers(f *form.Form, mix *rig.Mix) {
	if clip := headingWithClips(f, "Layers", "Add layer"); clip != "" {
		mix.Layers = append(mix.Layers, rig.NewLayer(clip, 0.5))
		e.Commit("Add layer")
	}
	if len(mix.Layers) == 0 {
		kit.Paragraph(kit.Muted, "None. A layer plays over the rest, such as a wave on the arms alone.")
	}
	e.Commit(widget.DrawCards(&e.layers, &mix.Layers, "Layer", func(_ int, layer *rig.Layer) widget.Card {
		c := widget.Card{
			Title: words.ShortName(layer.Clip), Dim: layer.Mute, ButtonsWidth: kit.IconsWidth(2) + kit.Px(2),
		}
		if layer.Mode == "additive" {
			c.Detail = "additive"
		} else if len(layer.Bones)+len(layer.Except) > 0 {
			c.Detail = "masked"
		}
		c.DrawButtons = func() { e.drawLayerButtons(layer) }
		fields := rig.Fields(layer)
		isWeight := func(field rig.Field) bool { return field.Float == &layer.Weight }
		c.Always = func() { e.Commit(f.Edit(fields[slices.IndexFunc(fields, isWeight):][:1])) }
		c.Body = func() { e.Commit(f.Edit(fields, "weight", "mute", "solo")) }
		return c
	}))
}

func (e *mixEditor) drawLayerButtons(layer *rig.Layer) {
	if kit.IconToggle("Solo", icons.ToggleStar, layer.Solo, "Play only the layers that are solo.") {
		layer.Solo = !layer.Solo
		e.Commit("Solo layer")
	}
	kit.Beside()
	if verb := widget.MuteButton(layer.Mute, "A muted layer is left out."); verb != "" {
		layer.Mute = !layer.Mute
		e.Commit(verb + " layer")
	}
}

// drawNewMix is the button under the list of clips.
func drawNewMix(sh *shell.Context) {
	kit.ButtonMenu(kit.Button{
		Label: "New mix", Width: kit.Share(2),
		Help: "A mix is saved in the rig, and plays and exports like any clip.",
	}, func() {
		for _, name := range newMixCommands {
			sh.Command(name).MenuItem()
		}
	})
}
