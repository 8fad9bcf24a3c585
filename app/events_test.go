package app_test

import (
	"fmt"
	"strings"
	"testing"

	"sinew/app"
	"sinew/app/edits"
	"sinew/solver"
	"sinew/solver/rig"
)

func eventsIn(t *testing.T, d *app.Document, clip string) (events []solver.Event, listed string) {
	t.Helper()
	must(t, d.Problem())
	motion, err := d.Program().FindMotion(clip)
	must(t, err)
	events = motion.Events(d.Rig().Export.Footsteps)
	var parts []string
	for _, e := range events {
		parts = append(parts, fmt.Sprint(e.Name, " ", rig.Round(e.Time, 3)))
	}
	return events, strings.Join(parts, ", ")
}

func TestAFoundFootstepIsMovedRenamedAndDeletedLikeAnyEvent(t *testing.T) {
	d := bare(t)
	d.Playback.Choose("Walk")
	d.Edit("Footsteps", func(r *rig.Rig) { r.Export.Footsteps = true })
	found, before := eventsIn(t, d, "Walk")
	drag := edits.EditEvent(d, found[0])
	drag.Move(0.2)
	drag.Move(found[0].Time)
	if len(d.Rig().Clips) > 0 {
		t.Errorf("a drag that came back left %+v", d.Rig().Clips)
	}
	edits.EditEvent(d, drag.Move(0.3)).Rename("stamp")
	edits.EditEvent(d, found[1]).Delete()
	if _, got := eventsIn(t, d, "Walk"); got != "stamp 0.3" {
		t.Errorf("got %s", got)
	}
	for range 3 {
		d.History.Undo()
	}
	if _, got := eventsIn(t, d, "Walk"); got != before {
		t.Errorf("undo gave %s, and not %s", got, before)
	}
}

func TestEventsStayOnTheirPosesThroughATrimAndAMirroredCopy(t *testing.T) {
	d, _ := openFox(t, `{"version": 1, "clip_files": [{"file": "more.glb", "clips": [{"clip": "Jump", "name": "Hop"}]}]}`)
	d.Playback.Choose("Hop")
	edits.AddEvent(d, "punch_left", 1)
	d.EditClipFile("Trim", 0, func(f *rig.ClipFile) { f.Clips[0].Start = 0.41 }) // which falls on frame 12
	d.EditClipFile("Mirror", 0, func(f *rig.ClipFile) {
		f.Clips = append(f.Clips, rig.ClipPick{Clip: "Jump", Name: "Other", Start: 0.41, Mirror: true})
	})
	d.EditClipFile("Trim", 0, func(f *rig.ClipFile) { f.Clips[0].Start = 0.2 })
	for clip, want := range map[string]string{"Hop": "punch_left 0.8", "Other": "punch_right 0.6"} {
		if _, got := eventsIn(t, d, clip); got != want {
			t.Errorf("%s has %s, and not %s", clip, got, want)
		}
	}
}
