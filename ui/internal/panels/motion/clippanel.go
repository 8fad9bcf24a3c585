package motion

import (
	"fmt"
	"slices"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/shell"
	"sinew/ui/internal/widget"
)

// ClipPanel shows the settings of the clip that is playing.
type ClipPanel struct {
	*shell.Context
	// editors each draw their part for the kind of clip that they know, such as a mix.
	editors []func()
	events  *eventEditor
}

// InstallClipPanel adds the Clip panel, to which mixes and takes add their parts.
func InstallClipPanel(sh *shell.Context) *ClipPanel {
	p := &ClipPanel{Context: sh}
	p.AddPanel(shell.Panel{Title: "Clip", Dock: shell.DockRight, Draw: p.draw})
	installCleanup(p)
	p.events = installEvents(sh)
	return p
}

func (p *ClipPanel) draw() {
	if !p.Animated() {
		kit.Empty(icons.AVMovie, "No clips",
			"This model has no animation. Export it again with its actions, or add clips from another file.")
		return
	}
	if clip := p.Doc.Playback.Clip(); p.Doc.Playback.Mix() < 0 && p.Doc.Playback.Take() < 0 {
		kit.Heading(widget.ClipNames(p.Doc)[clip])
	}
	for _, edit := range p.editors {
		edit()
	}
	kit.Gap(4)
	kit.Heading("Looping")
	p.drawLooping()
	kit.Gap(4)
	kit.Scope("Events", p.events.drawList)
}

func (p *ClipPanel) drawLooping() {
	settings, f := p.Doc.Keys.Settings(), p.Form()
	own := p.Doc.Playback.Clips()[p.Doc.Playback.Clip()].Label
	f.Options = func(kind rig.Reference) []string {
		return slices.DeleteFunc(p.Doc.Names(kind), func(name string) bool { return name == own })
	}
	except := []string{"clip", "footsteps"}
	if p.Doc.Playback.Take() >= 0 { // a take never loops
		except = append(except, "loop", "lengthen")
	}
	if p.Doc.Playback.Loop() != anim.OneShot && !settings.IsForOneShot() {
		except = append(except, "start", "start_from", "end", "end_in", "lengthen")
	}
	if change := f.Edit(rig.Fields(&settings), except...); change != "" {
		p.Doc.Keys.EditSettings(change, func(s *rig.ClipSettings) { *s = settings })
	}
	start, end := p.Doc.Playback.Span()
	length := fmt.Sprintf("%.2f s at %g frames a second.", end-start, p.Doc.Playback.Rate())
	switch p.Doc.Playback.Loop() {
	case anim.OneShot:
		kit.Paragraph(kit.Muted, "Plays once: "+length)
		p.drawTransitions()
		return
	case anim.ShortLoop:
		kit.Paragraph(kit.Muted,
			"Loops every "+length+" Its last key is one frame short of the repeat; an export adds that frame.")
	case anim.ClosedLoop:
		kit.Paragraph(kit.Muted, "Loops every "+length)
	}
	seam := p.Doc.Preview.Run().Seam()
	degrees := seam.Angle / rig.Degree
	switch {
	case seam.Node < 0:
	case seam.Converged:
		kit.Notice(icons.ActionCheckCircle, kit.Good,
			fmt.Sprintf("Seam error %.3f°: secondary motion repeats after %d passes.", degrees, seam.Passes))
	default:
		kit.Notice(icons.AlertWarning, kit.Warning, fmt.Sprintf(
			"Seam error %.2f° at %s: it does not repeat by itself, so two passes are crossfaded and the loop still "+
				"closes. More damping or less friction helps.",
			degrees, p.Doc.Skeleton().Label(seam.Node)))
	}
}

// drawTransitions says what the automatic settings of a one-shot come to.
func (p *ClipPanel) drawTransitions() {
	run := p.Doc.Preview.Run()
	if !slices.ContainsFunc(run.Program().Operations(), func(s solver.Operation) bool { return s.Simulated }) {
		return
	}
	t := run.Motion().Transitions()
	start, end := "starts at rest", "ends free"
	if t.From != nil {
		start = "carries on from " + t.From.Label
	}
	if t.Into != nil {
		end = "joins " + t.Into.Label + " at the end"
	} else if t.Rests {
		end = "comes to rest"
	}
	kit.Paragraph(kit.Muted, "Secondary motion "+start+", and "+end+".")
}
