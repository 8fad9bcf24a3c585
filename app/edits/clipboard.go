package edits

import (
	"errors"
	"slices"
	"strings"

	"sinew/app"
	"sinew/solver/rig"
)

// CopyStack returns the current stack as the text of a rig, with all that it needs to move as it does:
// properties and controls with their keys and stacks, colliders, links and bones' settings.
// Given the numbers of some of its constraints, it takes only those.
func CopyStack(d *app.Document, only ...int) string {
	source, part := d.Rig(), rig.New()
	stack := rig.Copy(source.Stacks[d.Selection.Stack()])
	if all := stack.Constraints; len(only) > 0 {
		stack.Constraints = nil
		for _, index := range only {
			stack.Constraints = append(stack.Constraints, all[index])
		}
	}
	part.Stacks = []rig.Stack{stack}
	for _, constraint := range stack.Constraints {
		if rig.SimulationOf(constraint) != nil {
			adopt(&part.Links, source.Links, func(l rig.Link) bool { return overlap(l.Chains, stack.Bones) })
		}
		if choice, ok := rig.CollidersOf(constraint); ok && choice.All() {
			part.Colliders = slices.Clone(source.Colliders)
		}
	}
	moved := movedBy(d, &stack)
	adopt(&part.Bones, source.Bones, func(b rig.Bone) bool { return slices.Contains(moved, b.Name) })
	others := slices.Delete(slices.Clone(source.Stacks), d.Selection.Stack(), d.Selection.Stack()+1)
	for count := -1; count != len(part.Uses()); { // a control may have a parent, or a stack with a target
		count = len(part.Uses())
		adoptUsed(part, source)
		drives := func(s rig.Stack) bool { return onControls(&s, source) && overlap(s.Bones, controlNames(part)) }
		part.Stacks = append(part.Stacks, filter(others, drives)...)
		others = slices.DeleteFunc(others, drives)
	}
	part.Clips = keysOf(source, controlNames(part), propertyNames(part))
	return string(part.Encode())
}

// movedBy lists a stack's bones, and those above them that its IK bends.
func movedBy(d *app.Document, stack *rig.Stack) []string {
	s, names := d.Program().Skeleton(), slices.Clone(stack.Bones)
	for _, constraint := range stack.Constraints {
		ik, bends := constraint.(*rig.IK)
		if !bends {
			continue
		}
		reach := ik.ChainCount
		if !ik.UseTail {
			reach++
		}
		for _, name := range stack.Bones {
			node, found := s.Lookup(name)
			for level := 0; found && node >= 0 && (ik.ChainCount == 0 || level < reach); level++ {
				names, node = append(names, s.Label(node)), s.Nodes[node].Parent
			}
		}
	}
	return names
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
	if !slices.ContainsFunc(*into, wanted) {
		*into = append(*into, filter(from, wanted)...)
	}
}

// filter returns copies of the parts of a rig that are wanted.
func filter[T any](parts []T, wanted func(T) bool) (kept []T) {
	for _, part := range parts {
		if wanted(part) {
			kept = append(kept, rig.Copy(part))
		}
	}
	return kept
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(name string) bool { return slices.Contains(b, name) })
}

func controlNames(r *rig.Rig) (names []string) {
	for _, control := range r.Controls {
		names = append(names, control.Name)
	}
	return names
}

func propertyNames(r *rig.Rig) (names []string) {
	for _, property := range r.Properties {
		names = append(names, property.Name)
	}
	return names
}

// onControls reports whether a stack moves nothing but a rig's controls.
func onControls(s *rig.Stack, r *rig.Rig) bool {
	controls := controlNames(r)
	isBone := func(name string) bool { return !slices.Contains(controls, name) }
	return len(s.Bones) > 0 && !slices.ContainsFunc(s.Bones, isBone)
}

// keysOf returns clips' settings that hold nothing but a rig's keys for some controls and properties.
func keysOf(r *rig.Rig, controls, properties []string) (clips []rig.ClipSettings) {
	for _, all := range r.Clips {
		some := rig.NewClipSettings(all.Clip)
		some.Tracks = filter(all.Tracks, func(t rig.NodeTrack) bool { return slices.Contains(controls, t.Node) })
		some.Properties = filter(all.Properties, func(t rig.PropertyTrack) bool {
			return slices.Contains(properties, t.Property)
		})
		if len(some.Tracks)+len(some.Properties) > 0 {
			clips = append(clips, some)
		}
	}
	return clips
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
