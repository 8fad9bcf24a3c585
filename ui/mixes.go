package ui

import (
	"fmt"
	"slices"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/solver/rig"
	"sinew/ui/internal/form"
	"sinew/ui/internal/kit"
)

var newMixCommands = []string{"New layered mix", "New blend space", "New sequence"}

// mixEditor is the Clip panel's part for a mix.
type mixEditor struct {
	*window
	layers, strips cardList
}

func installMixes(w *window) {
	e := &mixEditor{window: w}
	w.clip.editors = append(w.clip.editors, e.draw)
	starts := func(name, help string, add func()) command {
		return command{name: name, help: help, enabled: func() bool { return w.animated() && w.doc.Take() < 0 }, run: func() {
			add()
			e.layers.open, e.strips.open = -1, -1
			w.showPanel("Clip")
		}}
	}
	w.addCommands("Playback",
		starts(newMixCommands[0], "Clips on top of each other, with weights and masks. It starts from what is playing, a blend included.", func() { w.doc.AddLayeredMix() }),
		starts(newMixCommands[1], "Idle, walk and run, blended in step by a speed.", func() { w.doc.AddBlendSpace() }),
		starts(newMixCommands[2], "Clips one after another, with crossfades.", func() { w.doc.AddSequence() }),
	)
}

// drawNewMix is the button under the list of clips.
func (w *window) drawNewMix() {
	kit.ButtonMenu(kit.Button{Label: "New mix", Icon: icons.ContentAdd, Width: kit.Share(2), Help: "A mix is saved in the rig, and plays and exports like any clip."}, func() {
		for _, name := range newMixCommands {
			w.command(name).menuItem()
		}
	})
}

func (e *mixEditor) draw() {
	index := e.doc.Mix()
	if index < 0 || index >= len(e.draft.Mixes) {
		return
	}
	mix, f := &e.draft.Mixes[index], e.form()
	f.Options = func(kind rig.Reference) []string {
		if kind == rig.RefersToClip {
			return e.doc.Mixable(index)
		}
		return e.doc.Names(kind)
	}
	e.drawName(rig.RefersToClip, mix.Name, kit.WidthBefore(1))
	kit.Beside()
	if kit.IconButton("Remove mix", icons.ActionDelete) {
		e.doc.RemoveMix(index)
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
	e.commit(f.Edit(rig.Fields(mix), "name"))
}

// headingWithClips draws a heading and a button that picks a clip to add, and returns that clip or "".
func headingWithClips(f *form.Form, heading, button string) (clip string) {
	kit.Gap(4)
	add := kit.Button{Label: button, Icon: icons.ContentAdd}
	kit.HeadingBefore(heading, add.Measure())
	kit.ButtonMenu(add, func() {
		labels := f.Options(rig.RefersToClip)
		names := shortNames(labels)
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
		e.commit("Add " + shortName(clip))
	}
	kit.Row("Speed", form.Help(rig.Fields(space)[0]), func() {
		if (kit.Number{Name: "Speed", Min: slowest, Max: max(fastest, slowest+1e-3), Decimals: 2, Bar: true}).Edit(&space.Speed) {
			e.commit("Change speed")
		}
	})
	for i := range space.Clips {
		point, removed := &space.Clips[i], false
		kit.Scope(fmt.Sprint("Clip ", i+1), func() {
			help := form.Help(rig.Fields(point)[1])
			kit.Row(shortName(point.Clip), help, func() {
				width := kit.WidthBefore(1)
				if (kit.Number{Name: "At", Prefix: "at ", Step: max(fastest, 1) / 200, Decimals: 2, Width: width}).Edit(&point.Speed) {
					e.commit("Move " + shortName(point.Clip))
				}
				kit.Tooltip(help...)
				kit.Beside()
				removed = kit.IconButton("Remove", icons.NavigationClose)
			})
		})
		if removed {
			space.Clips = slices.Delete(space.Clips, i, i+1)
			e.commit("Remove clip")
			return
		}
	}
}

func (e *mixEditor) drawStrips(f *form.Form, mix *rig.Mix) {
	if clip := headingWithClips(f, "Sequence", "Add strip"); clip != "" {
		mix.Sequence = append(mix.Sequence, rig.NewStrip(clip))
		e.commit("Add strip")
	}
	times := e.doc.Strips()
	e.commit(drawCards(&e.strips, &mix.Sequence, "Strip", func(i int, strip *rig.Strip) card {
		c := card{title: shortName(strip.Clip), body: func() { e.commit(f.Edit(rig.Fields(strip))) }}
		if i < len(times) {
			c.detail = fmt.Sprintf("%.2f to %.2f s", times[i].Start, times[i].End)
		}
		return c
	}))
}

func (e *mixEditor) drawLayers(f *form.Form, mix *rig.Mix) {
	if clip := headingWithClips(f, "Layers", "Add layer"); clip != "" {
		mix.Layers = append(mix.Layers, rig.NewLayer(clip, 0.5))
		e.commit("Add layer")
	}
	if len(mix.Layers) == 0 {
		kit.Paragraph(kit.Muted, "None. A layer plays over the rest, such as a wave on the arms alone.")
	}
	e.commit(drawCards(&e.layers, &mix.Layers, "Layer", func(_ int, layer *rig.Layer) card {
		c := card{title: shortName(layer.Clip), dim: layer.Mute, buttonsWidth: kit.IconsWidth(2) + kit.Px(2)}
		if layer.Mode == "additive" {
			c.detail = "additive"
		} else if len(layer.Bones)+len(layer.Except) > 0 {
			c.detail = "masked"
		}
		c.drawButtons = func() { e.drawLayerButtons(layer) }
		fields := rig.Fields(layer)
		isWeight := func(field rig.Field) bool { return field.Float == &layer.Weight }
		c.always = func() { e.commit(f.Edit(fields[slices.IndexFunc(fields, isWeight):][:1])) }
		c.body = func() { e.commit(f.Edit(fields, "weight", "mute", "solo")) }
		return c
	}))
}

func (e *mixEditor) drawLayerButtons(layer *rig.Layer) {
	if kit.IconToggle("Solo", icons.ToggleStar, layer.Solo, "Play only the layers that are solo.") {
		layer.Solo = !layer.Solo
		e.commit("Solo layer")
	}
	kit.Beside()
	if verb := muteButton(layer.Mute, "A muted layer is left out."); verb != "" {
		layer.Mute = !layer.Mute
		e.commit(verb + " layer")
	}
}
