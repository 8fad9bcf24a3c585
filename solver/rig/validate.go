package rig

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"sinew/solver/rig/internal/codec"
	"sinew/solver/suggest"
)

// checker is a part with a rule that tags cannot state. It returns the field at fault, and the fault.
type checker interface {
	check() (field, problem string)
}

// Validate checks all that can be checked without the model, and returns the first fault as an [*Error].
func (r *Rig) Validate() error {
	var first error
	report := func(path string, err error) {
		if first == nil && err != nil {
			first = r.ErrorAt(path, err)
		}
	}
	for i, stack := range r.Stacks {
		if j := slices.IndexFunc(stack.Constraints, func(c Constraint) bool { return TypeOf(c) == nil }); j >= 0 {
			return r.ErrorAt(fmt.Sprintf("stacks[%d].constraints[%d]", i, j), errors.New("is not a constraint"))
		}
	}
	codec.Visit(reflect.ValueOf(r), "", func(part reflect.Value, path string) {
		for _, m := range codec.Members(part.Type()) {
			if err := validateMember(m, part); err != nil {
				report(codec.Join(path, m.Name), err)
			}
		}
		if c, ok := part.Addr().Interface().(checker); ok {
			if field, problem := c.check(); problem != "" {
				report(codec.Join(path, field), errors.New(problem))
			}
		}
	})
	for i := range r.Stacks {
		r.Stacks[i].validateLists(codec.Indexed("stacks", i), report)
	}
	r.validateNames(report)
	return first
}

func validateMember(m *codec.Member, part reflect.Value) error {
	value := reflect.Indirect(m.In(part))
	if !value.IsValid() {
		return nil
	}
	switch v := value.Addr().Interface().(type) {
	case *Number:
		return validateNumber(m, v)
	case *[]ValueKey:
		return keysInOrder(*v)
	case *[]PoseKey:
		return keysInOrder(*v)
	}
	_, inConstraint := part.Addr().Interface().(Constraint)
	return m.Validate(value, inConstraint)
}

func validateNumber(m *codec.Member, n *Number) error {
	switch {
	case n.Property != "":
		return nil
	case n.Falloff != nil:
		values := []float64{n.Falloff.From, n.Falloff.To}
		last := 0.0
		for _, p := range n.Falloff.Points {
			if !(p.At >= last && p.At <= 1) {
				return fmt.Errorf("has a point at %g; list the points in order, from 0 to 1", p.At)
			}
			last, values = p.At, append(values, p.Value)
		}
		curves := codec.FindMember(reflect.TypeFor[Falloff](), "curve").Choices
		if !slices.Contains(curves, n.Falloff.Curve) {
			return fmt.Errorf("no curve %q; %s", n.Falloff.Curve, suggest.Hint(n.Falloff.Curve, curves))
		}
		return m.InRange(values...)
	case len(n.PerBone) > 0:
		return m.InRange(n.PerBone...)
	}
	return m.InRange(n.Value)
}

func keysInOrder[K interface{ key() Key }](keys []K) error {
	for i := 1; i < len(keys); i++ {
		if now, before := keys[i].key().Time, keys[i-1].key().Time; now <= before {
			return fmt.Errorf("the key at %g s follows one at %g s; list keys in order, one for each time", now, before)
		}
	}
	return nil
}

// validateLists checks that each per-bone list has one entry for each bone.
func (s *Stack) validateLists(path string, report func(string, error)) {
	listed := make(map[string]bool, len(s.Bones))
	for i, name := range s.Bones {
		if name == "" {
			report(codec.Indexed(codec.Join(path, "bones"), i), errors.New("is empty; name a bone or remove it"))
		} else if listed[name] {
			report(codec.Indexed(codec.Join(path, "bones"), i), fmt.Errorf("%q is listed twice; remove one", name))
		}
		listed[name] = true
	}
	for i, c := range s.Constraints {
		at := codec.Indexed(codec.Join(path, "constraints"), i)
		codec.Visit(reflect.ValueOf(c), at, func(part reflect.Value, path string) {
			for _, field := range fieldsOf(part) {
				count := 0
				if field.Number != nil && field.Number.Falloff == nil && field.Number.Property == "" {
					count = len(field.Number.PerBone)
				} else if field.Target != nil && len(*field.Target) > 1 {
					count = len(*field.Target)
				}
				if count > 0 && count != len(s.Bones) {
					report(codec.Join(path, field.Name), fmt.Errorf(
						"lists %d values for %d bones; give one for each bone, or a single one", count, len(s.Bones)))
				}
			}
		})
	}
}

// validateNames checks the names that the rig itself defines, and their uses.
func (r *Rig) validateNames(report func(string, error)) {
	properties := namesOf(r.Properties, func(p Property) string { return p.Name })
	colliders := namesOf(r.Colliders, func(c Collider) string { return c.Name })
	for _, list := range []struct {
		path  string
		names []string
	}{
		{"properties", properties},
		{"add_bones", namesOf(r.AddBones, func(b BoneRecipe) string { return b.Name })},
		{"controls", namesOf(r.Controls, func(c Control) string { return c.Name })},
		{"bones", namesOf(r.Bones, func(b Bone) string { return b.Name })},
		{"mixes", namesOf(r.Mixes, func(m Mix) string { return m.Name })},
		{"takes", namesOf(r.Takes, func(t Take) string { return t.Name })},
	} {
		sorted := slices.Sorted(slices.Values(list.names))
		for i := 1; i < len(sorted); i++ {
			if sorted[i] == sorted[i-1] {
				report(list.path, fmt.Errorf("two are named %q; rename one", sorted[i]))
			}
		}
	}
	for _, use := range r.Uses() {
		known := properties
		if use.Kind == RefersToCollider {
			known = colliders
		} else if use.Kind != RefersToProperty {
			continue
		}
		if !slices.Contains(known, *use.Name) {
			report(use.Path, fmt.Errorf("no %s %q; %s", use.Kind, *use.Name, suggest.Hint(*use.Name, known)))
			return
		}
	}
}

func namesOf[T any](parts []T, name func(T) string) []string {
	names := make([]string, len(parts))
	for i, part := range parts {
		names[i] = name(part)
	}
	return names
}
