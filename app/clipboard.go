package app

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"sinew/solver/rig"
)

// CopyStack returns the current stack as the text of a rig, with the properties, controls and
// colliders that it uses. Given the numbers of some of its constraints, it takes only those.
func (d *Document) CopyStack(only ...int) string {
	source, part := d.Rig(), rig.New()
	stack := rig.Copy(source.Stacks[d.Stack()])
	if all := stack.Constraints; len(only) > 0 {
		stack.Constraints = nil
		for _, index := range only {
			stack.Constraints = append(stack.Constraints, all[index])
		}
	}
	part.Stacks = []rig.Stack{stack}
	adoptUsed(part, source)
	return string(part.Encode())
}

// adoptUsed gives a rig the properties, controls and colliders of another that it names and lacks.
func adoptUsed(r, source *rig.Rig) {
	for count := -1; count != len(r.Uses()); { // a control may have another as its parent
		uses := r.Uses()
		count = len(uses)
		for _, use := range uses {
			switch name := *use.Name; use.Kind {
			case rig.RefersToProperty:
				adopt(&r.Properties, source.Properties, func(p rig.Property) bool { return p.Name == name })
			case rig.RefersToNode:
				adopt(&r.Controls, source.Controls, func(c rig.Control) bool { return c.Name == name })
			case rig.RefersToCollider:
				adopt(&r.Colliders, source.Colliders, func(c rig.Collider) bool { return c.Name == name })
			}
		}
	}
}

func adopt[T any](into *[]T, from []T, wanted func(T) bool) {
	if slices.ContainsFunc(*into, wanted) {
		return
	}
	for _, part := range from {
		if wanted(part) {
			*into = append(*into, rig.Copy(part))
		}
	}
}

// decodePasted takes a rig, or a stack or a constraint as it stands in one.
func decodePasted(text string) (*rig.Rig, error) {
	text = strings.TrimSuffix(strings.TrimSpace(text), ",")
	switch {
	case !strings.Contains(text, `"type"`):
		return nil, errors.New("the clipboard holds no constraints; copy a stack or a constraint first")
	case strings.Contains(text, `"version"`):
	case strings.Contains(text, `"constraints"`):
		text = `{"version": 1, "stacks": [` + text + "\n]}"
	default:
		text = `{"version": 1, "stacks": [{"constraints": [` + text + "\n]}]}"
	}
	return rig.DecodeDraft([]byte(text), "the clipboard")
}

// Paste adds the constraints in some text to the current stack, or with replace puts them in
// place of its own. A selection without a stack gets one. With nothing selected, or several
// stacks in the text, each goes on the bones that it names. It returns the names that the model
// has nothing for, which are left out.
func (d *Document) Paste(text string, replace bool) (dropped []string, err error) {
	part, err := decodePasted(text)
	if err != nil {
		return nil, err
	}
	r, at := d.Rig().Clone(), -1
	if len(part.Stacks) == 1 && (d.Stack() >= 0 || len(d.Selection()) > 0) {
		if at = d.Stack(); at < 0 {
			at = len(r.Stacks)
			r.Stacks = append(r.Stacks, rig.NewStack(unusedStackName(r, sharedName(d.SelectedNames())), d.Skeleton(), d.Selection()))
		}
		d.fitStack(&part.Stacks[0], &r.Stacks[at])
	}
	dropped = d.fitNames(part)
	part.Stacks = slices.DeleteFunc(part.Stacks, func(s rig.Stack) bool { return len(s.Bones) == 0 && at < 0 })
	switch {
	case len(part.Stacks) == 0:
		return nil, errors.New("select the bones to paste onto")
	case at < 0:
		at = len(r.Stacks)
		for _, stack := range part.Stacks {
			stack.Name = unusedStackName(r, stack.Name)
			r.Stacks = append(r.Stacks, stack)
		}
	case replace:
		r.Stacks[at].Constraints = part.Stacks[0].Constraints
	default:
		r.Stacks[at].Constraints = append(r.Stacks[at].Constraints, part.Stacks[0].Constraints...)
	}
	if adoptUsed(r, part); d.problem == nil {
		if err := r.Validate(); err != nil {
			return nil, fmt.Errorf("the clipboard cannot be pasted: %w", errors.Unwrap(err))
		}
	}
	d.Replace("Paste", r)
	d.SelectStack(at)
	return dropped, nil
}

// fitStack moves a copied stack onto the bones of another. Lists for each bone are stretched along
// the new chain, and a name of one of its own bones becomes that of the bone in the same place.
func (d *Document) fitStack(pasted, onto *rig.Stack) {
	old, places := pasted.Bones, onto.Places(d.program.Skeleton())
	pasted.Bones = nil
	for _, use := range pasted.Uses() {
		if at := slices.Index(old, *use.Name); at >= 0 && use.Kind == rig.RefersToNode && len(onto.Bones) > 0 {
			*use.Name = nearest(onto.Bones, float64(at)/float64(max(len(old)-1, 1)))
		}
	}
	for _, field := range constraintFields(&rig.Rig{Stacks: []rig.Stack{*pasted}}) {
		if field.Number != nil && len(field.Number.PerBone) > 0 && len(field.Number.PerBone) != len(places) {
			field.Number.PerBone = along(places, field.Number.PerBone, between)
		} else if field.Target != nil && len(*field.Target) > 1 && len(*field.Target) != len(places) {
			*field.Target = along(places, *field.Target, nearest)
		}
	}
	pasted.Bones = slices.Clone(onto.Bones)
}

func along[T any](places []rig.Place, values []T, at func([]T, float64) T) (stretched []T) {
	for _, place := range places {
		stretched = append(stretched, at(values, place.Position))
	}
	return stretched
}

func nearest[T any](values []T, position float64) T {
	return values[int(math.Round(position*float64(len(values)-1)))]
}

func between(values []float64, position float64) float64 {
	whole, fraction := math.Modf(position * float64(len(values)-1))
	from, to := values[int(whole)], values[min(int(whole)+1, len(values)-1)]
	return rig.Round(from+(to-from)*fraction, 6)
}

// fitNames gives a pasted rig this model's spelling of each name, and takes out those that it lacks.
func (d *Document) fitNames(part *rig.Rig) (dropped []string) {
	part.Controls = slices.DeleteFunc(part.Controls, func(c rig.Control) bool {
		_, here := d.program.Skeleton().Lookup(c.Name)
		return here
	})
	own := d.Names(rig.RefersToCollider)
	part.Colliders = slices.DeleteFunc(part.Colliders, func(c rig.Collider) bool { return slices.Contains(own, c.Name) })
	for _, lost := range missingFrom(d.model, part) {
		known := namesIn(d.model, d.Rig(), lost.Kind)
		if slices.Contains(known, lost.Name) {
			continue
		}
		if lost.To = sameBareName(lost, known); lost.To == "" {
			dropped = append(dropped, lost.Name)
		}
		remap(part, []Missing{lost})
	}
	var unknown []string
	for _, use := range part.Uses() {
		named := func(c rig.Collider) bool { return c.Name == *use.Name }
		if use.Kind == rig.RefersToCollider && !slices.Contains(own, *use.Name) && !slices.ContainsFunc(part.Colliders, named) {
			unknown = append(unknown, *use.Name)
		}
	}
	for _, name := range unknown {
		part.Forget(rig.RefersToCollider, name)
	}
	return append(dropped, unknown...)
}
