package ui

import (
	"fmt"
	"slices"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/ui/internal/kit"
)

// clipPanel shows the settings of the clip that is playing.
type clipPanel struct {
	// editors each draw their part for the kind of clip that they know, such as a mix.
	editors []func()
}

func installClipPanel(w *window) {
	w.addPanel(panel{title: "Clip", dock: dockRight, draw: w.drawClipPanel})
}

func (w *window) drawClipPanel() {
	if !w.animated() {
		kit.Empty(icons.AVMovie, "No clips", "This model has no animation. Export it again with its actions, or add clips from another file.")
		return
	}
	if clip := w.doc.Clip(); w.doc.Mix() < 0 && w.doc.Take() < 0 {
		kit.Heading(w.clipNames()[clip])
	}
	for _, edit := range w.clip.editors {
		edit()
	}
	kit.Gap(4)
	w.drawLooping()
}

func (w *window) drawLooping() {
	settings, f := w.doc.ClipSettings(), w.form()
	own := w.doc.Clips()[w.doc.Clip()].Label
	f.Options = func(kind rig.Reference) []string {
		return slices.DeleteFunc(w.doc.Names(kind), func(name string) bool { return name == own })
	}
	except := []string{"clip"}
	if w.doc.Take() >= 0 { // a take never loops
		except = append(except, "loop", "lengthen")
	}
	if w.doc.Loop() != anim.OneShot && !settings.IsForOneShot() {
		except = append(except, "start", "start_from", "end", "end_in", "lengthen")
	}
	if change := f.Edit(rig.Fields(&settings), except...); change != "" {
		w.doc.EditClip(change, func(s *rig.ClipSettings) { *s = settings })
	}
	start, end := w.doc.Span()
	length := fmt.Sprintf("%.2f s at %g frames a second.", end-start, w.doc.Rate())
	switch w.doc.Loop() {
	case anim.OneShot:
		kit.Paragraph(kit.Muted, "Plays once: "+length)
		w.drawTransitions()
		return
	case anim.ShortLoop:
		kit.Paragraph(kit.Muted, "Loops every "+length+" Its last key is one frame short of the repeat; an export adds that frame.")
	case anim.ClosedLoop:
		kit.Paragraph(kit.Muted, "Loops every "+length)
	}
	seam := w.doc.Run().Seam()
	degrees := seam.Angle / rig.Degree
	switch {
	case seam.Node < 0:
	case seam.Converged:
		kit.Notice(icons.ActionCheckCircle, kit.Good, fmt.Sprintf("Seam error %.3f°: the springs repeat after %d passes.", degrees, seam.Passes))
	default:
		kit.Notice(icons.AlertWarning, kit.Warning, fmt.Sprintf(
			"Seam error %.2f° at %s: it does not repeat by itself, so two passes are crossfaded and the loop still closes. More damping or less friction helps.",
			degrees, w.doc.Skeleton().Label(seam.Node)))
	}
}

// drawTransitions says what the automatic settings of a one-shot come to.
func (w *window) drawTransitions() {
	run := w.doc.Run()
	if !slices.ContainsFunc(run.Program().Steps(), func(s solver.Step) bool { return s.Simulated }) {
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
