package app

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"sinew/assets"
	"sinew/solver/anim"
	"sinew/solver/retarget"
	"sinew/solver/rig"
	"sinew/solver/suggest"
)

// Missing is a bone or a clip that the rig names and the model lacks.
type Missing struct {
	Kind rig.Reference
	Name string
	// Uses counts the places that name it.
	Uses int
	// To is the name to use instead. Without one, [Document.Remap] takes its uses out of the rig.
	To string
}

// LacksNames reports whether the rig's problem is that it names bones or clips that the model lacks.
func (d *Document) LacksNames() bool {
	return d.problem != nil && !d.lacksClipFile() && len(MissingFrom(d.model, d.Rig())) > 0
}

// Missing lists what the rig names and the model lacks, each with the likeliest name to use instead.
func (d *Document) Missing() []Missing {
	missing := MissingFrom(d.model, d.Rig())
	for _, guess := range []func(Missing, []string) string{SameBareName, d.samePlace, closestName} {
		for i := range missing {
			if missing[i].To == "" {
				missing[i].To = guess(missing[i], d.candidates(missing[i], missing))
			}
		}
	}
	return missing
}

// NamesIn lists the clips, mixes and takes, or the nodes and controls, of a model and a rig.
func NamesIn(model *assets.Model, r *rig.Rig, kind rig.Reference) (names []string) {
	if kind == rig.RefersToClip {
		for _, clip := range model.Clips {
			names = append(names, clip.Name)
		}
		for _, mix := range r.Mixes {
			names = append(names, mix.Name)
		}
		for _, take := range r.Takes {
			names = append(names, take.Name)
		}
		return names
	}
	for _, node := range model.Skeleton.Order() {
		names = append(names, model.Skeleton.Label(node))
	}
	for _, control := range r.Controls {
		names = append(names, control.Name)
	}
	return names
}

// MissingFrom lists the bones and clips that a rig names and a model lacks.
func MissingFrom(model *assets.Model, r *rig.Rig) (missing []Missing) {
	clips := NamesIn(model, r, rig.RefersToClip)
	for _, use := range r.Uses() {
		name, found := *use.Name, true
		switch use.Kind {
		case rig.RefersToNode:
			_, found = model.Skeleton.Lookup(name)
			found = found || slices.ContainsFunc(r.Controls, func(c rig.Control) bool { return c.Name == name })
		case rig.RefersToClip:
			_, err := anim.FindMotion(model.Clips, clips, name)
			found = err == nil
		}
		if found || use.Pattern {
			continue
		}
		at := slices.IndexFunc(missing, func(m Missing) bool { return m.Kind == use.Kind && m.Name == name })
		if at < 0 {
			at, missing = len(missing), append(missing, Missing{Kind: use.Kind, Name: name})
		}
		missing[at].Uses++
	}
	return missing
}

// candidates lists the names that could have replaced one: not those that another has been
// given, that stand beside it in a stack, or that the model had before it was exported again.
func (d *Document) candidates(lost Missing, all []Missing) []string {
	taken := map[string]bool{}
	for _, other := range all {
		taken[other.To] = taken[other.To] || other.Kind == lost.Kind
	}
	for _, stack := range d.Rig().Stacks {
		if lost.Kind == rig.RefersToNode && slices.Contains(stack.Bones, lost.Name) {
			for _, name := range stack.Bones {
				taken[name] = true
			}
		}
	}
	if d.former != nil {
		if had := NamesIn(d.former, d.Rig(), lost.Kind); slices.Contains(had, lost.Name) {
			for _, name := range had {
				taken[name] = true
			}
		}
	}
	return slices.DeleteFunc(NamesIn(d.model, d.Rig(), lost.Kind), func(name string) bool { return taken[name] })
}

// SameBareName returns the candidate that differs from a missing name only in its prefix or spelling, or "".
func SameBareName(lost Missing, candidates []string) string {
	bare := retarget.BareName(lost.Name)
	at := slices.IndexFunc(candidates, func(name string) bool { return retarget.BareName(name) == bare })
	if at >= 0 && bare != "" {
		return candidates[at]
	}
	return ""
}

func closestName(lost Missing, candidates []string) string {
	name, _ := suggest.Closest(lost.Name, candidates)
	return name
}

// samePlace knows a renamed bone by where it starts and ends, and a renamed clip by its keys.
func (d *Document) samePlace(lost Missing, candidates []string) (best string) {
	if d.former == nil {
		return ""
	}
	if lost.Kind == rig.RefersToClip {
		for _, old := range d.former.Clips {
			for _, clip := range d.model.Clips {
				if old.Name == lost.Name && old.Keys() == clip.Keys() && slices.Contains(candidates, clip.Name) {
					return clip.Name
				}
			}
		}
		return ""
	}
	before, now := d.former.Skeleton, d.model.Skeleton
	old, had := before.Lookup(lost.Name)
	nearest := now.Size() / 50
	for _, name := range candidates {
		if node, found := now.Lookup(name); had && found {
			from, to := &before.RestWorld()[old], &now.RestWorld()[node]
			distance := from.T.Dist(to.T) + from.Point(before.Nodes[old].Tail).Dist(to.Point(now.Nodes[node].Tail))
			if distance < nearest {
				best, nearest = name, distance
			}
		}
	}
	return best
}

// Remap gives each missing name its replacement, as one step.
func (d *Document) Remap(missing []Missing) {
	for _, m := range missing {
		if at := slices.Index(d.Selection.names, m.Name); at >= 0 && m.Kind == rig.RefersToNode && m.To != "" {
			d.Selection.names[at] = m.To
		}
		if m.Kind == rig.RefersToClip && d.Playback.clip == m.Name {
			d.Playback.clip = m.To
		}
	}
	d.Edit("Remap names", func(r *rig.Rig) { Remap(r, missing) })
}

// Remap gives a rig's missing names their replacements, and takes out those that have none.
func Remap(r *rig.Rig, missing []Missing) {
	for _, m := range missing {
		if m.To == "" {
			r.Forget(m.Kind, m.Name)
		} else {
			r.Rename(m.Kind, m.Name, m.To)
		}
	}
}

// Rename renames a control, a property, a mix or a take, and every use of it.
func (d *Document) Rename(kind rig.Reference, from, to string) error {
	switch {
	case to == "" || strings.HasPrefix(to, "#"):
		return errors.New(`a name cannot be empty or start with "#"`)
	case slices.Contains(d.Names(kind), to):
		return fmt.Errorf("there is a %s called %q already; choose another name", kind, to)
	}
	rename := func(of rig.Reference, name *string) {
		if of == kind && *name == from {
			*name = to
		}
	}
	for i := range d.Selection.names {
		rename(rig.RefersToNode, &d.Selection.names[i])
	}
	rename(rig.RefersToClip, &d.Playback.clip)
	rename(rig.RefersToClip, &d.Playback.other)
	d.Edit("Rename "+from, func(r *rig.Rig) {
		r.Rename(kind, from, to)
		for i := range r.Controls {
			rename(rig.RefersToNode, &r.Controls[i].Name)
		}
		for i := range r.Properties {
			rename(rig.RefersToProperty, &r.Properties[i].Name)
		}
		for i := range r.Mixes {
			rename(rig.RefersToClip, &r.Mixes[i].Name)
		}
		for i := range r.Takes {
			rename(rig.RefersToClip, &r.Takes[i].Name)
		}
	})
	return nil
}

// UnusedName returns a name, numbered if it is taken.
func UnusedName(name string, taken []string) string {
	unused := name
	for number := 2; slices.Contains(taken, unused); number++ {
		unused = fmt.Sprintf("%s_%d", name, number)
	}
	return unused
}
