package retargeting

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app/project"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/ui/internal/kit"
)

// playing returns where the chosen clip came from, if that is the file on show.
func (p *panel) playing() (project.ClipOrigin, bool) {
	origin, imported := project.OriginOf(p.Doc.Model(), p.Doc.Playback.Clip())
	return origin, imported && origin.File == p.file && p.fault == nil && p.clipMap != nil &&
		origin.Pick < len(p.clipMap.Picks(p.settings())) && origin.Clip < len(p.clipMap.Clips)
}

// play chooses the clip that one of the file's picks gave.
func (p *panel) play(pick int) {
	for clip := range p.Doc.Model().Clips {
		origin, imported := project.OriginOf(p.Doc.Model(), clip)
		if imported && origin.File == p.file && origin.Pick == pick {
			p.Doc.Playback.Choose(anim.ClipLabel(clipNames(p.Doc.Model().Clips), clip))
		}
	}
	p.source.audition = nil
}

func clipNames(clips []*anim.Clip) (names []string) {
	for _, clip := range clips {
		names = append(names, clip.Name)
	}
	return names
}

// setPicks leaves the list out of the rig if it is only every clip as it is, so that the file's new clips come too.
func (p *panel) setPicks(step string, picks []rig.ClipPick) {
	if slices.Equal(picks, p.clipMap.Picks(rig.ClipFile{})) {
		picks = nil
	}
	p.edit(step, func(f *rig.ClipFile) { f.Clips = picks })
}

func (p *panel) drawPicks() {
	if p.clipMap.Bones == nil && !p.clipMap.ByName() {
		kit.Paragraph(kit.Muted, "Its clips will play once the bone map is whole.")
		return
	}
	p.drawChosenPick()
	names, picks := p.clipMap.ClipNames(), p.clipMap.Picks(p.settings())
	kit.HeadingBefore(fmt.Sprintf("%d taken, of %d", len(picks), len(names)), kit.IconsWidth(2))
	origin, isPlaying := p.playing()
	imgui.BeginDisabledV(!isPlaying)
	if kit.IconButton("Take only this", icons.ActionDone, "Leave out every clip but the one that is playing.") {
		p.setPicks("Take one clip", picks[origin.Pick:origin.Pick+1])
	}
	imgui.EndDisabled()
	kit.Beside()
	if kit.IconButton("Take all", icons.ActionDoneAll) {
		for clip := range names {
			if !slices.Contains(clipsOf(picks, names), clip) {
				picks = withPick(picks, names, clip)
			}
		}
		p.setPicks("Take all clips", picks)
	}
	if len(names) > 15 {
		kit.Search("Search the file", &p.search, kit.Fill)
	}
	kit.List("Library", 0, func() {
		picks := p.clipMap.Picks(p.settings())
		taken := clipsOf(picks, names)
		for clip, name := range names {
			if !kit.Matches(name, p.search) {
				continue
			}
			if !slices.Contains(taken, clip) {
				kit.Scope(name, func() { p.drawLeftOut(clip, names, picks) })
			}
			for pick := range picks {
				if taken[pick] == clip {
					p.drawPick(clip, pick, picks)
				}
			}
		}
	})
}

// clipsOf returns the clip that each pick names, or -1.
func clipsOf(picks []rig.ClipPick, names []string) (clips []int) {
	for _, pick := range picks {
		clip, _ := anim.FindClip(names, pick.Clip)
		clips = append(clips, clip)
	}
	return clips
}

// withPick adds a clip where the file's order puts it.
func withPick(picks []rig.ClipPick, names []string, clip int) []rig.ClipPick {
	at := slices.IndexFunc(clipsOf(picks, names), func(other int) bool { return other > clip })
	if at < 0 {
		at = len(picks)
	}
	return slices.Insert(slices.Clone(picks), at, rig.ClipPick{Clip: names[clip]})
}

func (p *panel) seconds(clip int) float64 {
	start, end := p.clipMap.Clips[clip].Span()
	return end - start
}

func (p *panel) drawLeftOut(clip int, names []string, picks []rig.ClipPick) {
	entry := kit.Entry{
		Name: "Clip", Label: names[clip], Detail: fmt.Sprintf("%.2f s", p.seconds(clip)), Dim: true,
		Selected: p.source.audition != nil && p.source.audition.clip == clip, Margin: kit.IconsWidth(1),
	}
	if entry.Clicked() {
		p.source.audition = &audition{clip: clip, began: imgui.Time()}
	}
	kit.Tooltip("Left out. Click to see it on a ghost of the character.")
	entry.IntoMargin()
	if kit.IconButton("Take", icons.ToggleCheckBoxOutlineBlank) {
		picks = withPick(picks, names, clip)
		p.setPicks("Take "+names[clip], picks)
		p.play(slices.Index(clipsOf(picks, names), clip))
	}
}

func (p *panel) drawPick(clip, pick int, picks []rig.ClipPick) {
	label := picks[pick].Clip
	if picks[pick].Name != "" {
		label = picks[pick].Name
	}
	scope := label
	if slices.Index(picks, picks[pick]) < pick {
		scope = fmt.Sprint(label, " ", pick)
	}
	kit.Scope(scope, func() {
		origin, isPlaying := p.playing()
		entry := kit.Entry{
			Name: "Clip", Label: label, Detail: fmt.Sprintf("%.2f s", p.seconds(clip)), Margin: kit.IconsWidth(1),
			Selected: isPlaying && origin.Pick == pick && p.source.audition == nil,
		}
		if entry.Clicked() {
			p.play(pick)
		}
		entry.IntoMargin()
		imgui.BeginDisabledV(len(picks) == 1)
		if kit.IconButton(
			"Leave out",
			icons.ToggleCheckBox,
			"It leaves the rig, with its keys and its layers in mixes.",
		) {
			p.setPicks("Leave out "+label, slices.Delete(slices.Clone(picks), pick, pick+1))
		}
		imgui.EndDisabled()
	})
}

// drawChosenPick trims and mirrors the clip that is playing.
func (p *panel) drawChosenPick() {
	origin, isPlaying := p.playing()
	if !isPlaying {
		return
	}
	picks := p.clipMap.Picks(p.settings())
	pick, name := &picks[origin.Pick], p.Doc.Model().Clips[p.Doc.Playback.Clip()].Name
	kit.HeadingBefore(name, kit.IconsWidth(1))
	if kit.IconButton("Add a mirrored copy", icons.ImageFlip) {
		mirrored := *pick
		mirrored.Name, mirrored.Mirror = name+"_Mirrored", !pick.Mirror
		p.setPicks("Mirror "+name, slices.Insert(picks, origin.Pick+1, mirrored))
		p.play(origin.Pick + 1)
		return
	}
	kit.Scope("Chosen", func() {
		step := p.drawTrim(pick, p.seconds(origin.Clip))
		if changed := p.Form().Edit(rig.Fields(pick), "clip", "name", "start", "end"); changed != "" {
			step = changed
		}
		if step != "" {
			p.setPicks(step, picks)
		}
	})
}

func (p *panel) drawTrim(pick *rig.ClipPick, seconds float64) (step string) {
	const decimals = 3
	end := pick.End
	if end == 0 {
		end = seconds
	}
	kit.Row("Trim", []string{"The part of the clip that is kept, to the nearest frame."}, func() {
		slider := kit.Number{Name: "Start", Max: seconds, Decimals: 2, Unit: " s", Bar: true, Width: kit.Share(2)}
		if slider.Edit(&pick.Start) {
			pick.Start, step = max(min(rig.Round(pick.Start, decimals), end), 0), "Trim clip"
		}
		kit.Beside()
		slider.Name, slider.Width = "End", kit.Share(1)
		if slider.Edit(&end) {
			pick.End, step = max(rig.Round(end, decimals), pick.Start, 0.001), "Trim clip"
			if end > seconds-0.005 {
				pick.End = 0
			}
		}
	})
	return step
}
