package app

import (
	"context"
	"slices"

	"sinew/app/project"
	"sinew/assets"
	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/retarget"
	"sinew/solver/rig"
)

// Events keeps the events of the chosen clip listed, in the background, since footsteps take a pass over it.
type Events struct {
	finding keyedJob[*solver.Motion]
	label   string
	list    []solver.Event
}

// Keep returns the last that were listed for the clip. They trail an edit.
func (e *Events) Keep(d *Document) []solver.Event {
	motion, err := choice{clip: d.Playback.clip}.motion(d.program)
	if err != nil || !mayHaveEvents(d.model, d.program.Rig()) {
		e.finding.job.Cancel()
		*e = Events{}
		return nil
	}
	if e.finding.due(motion, true) {
		footsteps := d.program.Rig().Export.Footsteps
		e.finding.job = d.jobs.Start("Listing events", func(context.Context, *Job) (func(), error) {
			list := motion.Events(footsteps)
			return func() { e.label, e.list = motion.Label, list }, nil
		})
	}
	if e.label != motion.Label {
		return nil
	}
	return e.list
}

func mayHaveEvents(model *assets.Model, r *rig.Rig) bool {
	return r.Export.Footsteps ||
		slices.ContainsFunc(r.Clips, func(s rig.ClipSettings) bool {
			return len(s.Events) > 0 || s.Footsteps == "on"
		}) ||
		slices.ContainsFunc(model.Clips, func(clip *anim.Clip) bool { return len(clip.Events) > 0 })
}

// carryEvents keeps the rig's events on their poses through an edit of a clip file, which gave a model. They move with
// a trim and change sides with a mirror, and a new copy of a clip gets those of the copy before it.
func (d *Document) carryEvents(edited *rig.Rig, model *assets.Model, file int) {
	before, after := project.ClipMapOf(d.model, file), project.ClipMapOf(model, file)
	if before == nil || after == nil || before.Source != after.Source {
		return
	}
	had, has := before.Picks(d.Rig().ClipFiles[file]), after.Picks(edited.ClipFiles[file])
	formerly := func(clip *anim.Clip) int {
		return slices.IndexFunc(d.model.Clips, func(old *anim.Clip) bool { return old.Name == clip.Name })
	}
	for i, clip := range model.Clips {
		origin, imported := project.OriginOf(model, i)
		if !imported || origin.File != file {
			continue
		}
		source := formerly(clip)
		if source < 0 && i > 0 {
			source = formerly(model.Clips[i-1])
		}
		was, imported := project.OriginOf(d.model, source)
		if !imported || was.File != file || was.Clip != origin.Clip || was.Pick >= len(had) {
			continue
		}
		old := clipKeys{d.program, d.Rig(), d.model.Clips[source].Name}.settings()
		if len(old.Events)+len(old.OmitEvents) == 0 {
			continue
		}
		from, to := had[was.Pick], has[origin.Pick]
		shift := before.TrimOrigin(was.Clip, from) - after.TrimOrigin(origin.Clip, to)
		carried := func(events []rig.Event) []rig.Event {
			events = slices.Clone(events)
			for k := range events {
				events[k].Time = rig.Round(events[k].Time+shift, rig.TimeDecimals)
				if from.Mirror != to.Mirror {
					events[k].Name = retarget.MirroredEvent(events[k].Name)
				}
			}
			return events
		}
		d.Keys.EditSettingsIn(edited, clip.Name, func(s *rig.ClipSettings) {
			s.Events, s.OmitEvents, s.Footsteps = carried(old.Events), carried(old.OmitEvents), old.Footsteps
		})
	}
}
