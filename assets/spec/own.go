package spec

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/solver/terrain"
)

// ErrOneClip is the error for clip files in the rig of a spec.
var ErrOneClip = errors.New("a spec makes one clip and takes no others; add them to its model instead")

// Compile lays the user's rig, from a path or none, over the spec's. It returns the whole rig after an error too.
func (s *Spec) Compile(own *rig.Rig, path string, ground *terrain.Mesh) (*rig.Rig, *solver.Program, error) {
	if path == "" {
		return s.compiled.rig.Clone(), s.program, nil
	}
	r := s.With(own)
	if err := s.checkOwn(own); err != nil {
		return r, nil, err
	}
	program, err := solver.CompileOn(ground, s.Model.Skeleton, s.Model.Clips, r)
	if err != nil {
		return r, nil, unplaced(path, err)
	}
	return r, program, nil
}

// Overrides warns of each stack of the user's rig that replaces one of the spec's.
func (s *Spec) Overrides(own *rig.Rig, path string) (warnings []string) {
	for _, stack := range own.Stacks {
		if original, ok := named(s.compiled.rig.Stacks, stack.Name, stackName); ok && !rig.Same(original, stack) {
			warnings = append(warnings, fmt.Sprintf(
				"%s: the stack %q replaces the spec's; delete it there to follow the spec again", path, stack.Name))
		}
	}
	return warnings
}

// With returns the spec's rig with the user's own on top. It undoes [Spec.Own].
func (s *Spec) With(own *rig.Rig) *rig.Rig {
	made, r := s.compiled.rig.Clone(), own.Clone()
	s.followClip(r)
	r.Stacks = over(made.Stacks, r.Stacks, stackName)
	r.Controls = over(made.Controls, r.Controls, controlName)
	r.Bones = over(made.Bones, r.Bones, boneName)
	r.Properties = over(made.Properties, r.Properties, propertyName)
	settings, madeSettings := s.program.SettingsFor(r, s.compiled.Name), &made.Clips[0]
	settings.Tracks = over(madeSettings.Tracks, settings.Tracks, trackName)
	settings.Properties = over(madeSettings.Properties, settings.Properties, keyedName)
	if settings.Loop == "auto" && r.Loop == "auto" {
		settings.Loop = madeSettings.Loop
	}
	replaceFields(&r.Export, rig.Default[rig.Export](), made.Export)
	return r
}

// Own returns what to save for an edited copy of the spec's rig: all that the spec does
// not make by itself, so that the file goes on following the spec. Its usual path is [rig.PathBeside] the spec.
func (s *Spec) Own(edited *rig.Rig) *rig.Rig {
	made, r := s.compiled.rig, edited.Clone()
	r.Stacks = ownStacks(made.Stacks, r.Stacks)
	r.Controls = beyond(made.Controls, r.Controls, controlName)
	r.Bones = beyond(made.Bones, r.Bones, boneName)
	r.Properties = beyond(made.Properties, r.Properties, propertyName)
	settings, madeSettings := s.program.SettingsFor(r, s.compiled.Name), &made.Clips[0]
	settings.Tracks = beyond(madeSettings.Tracks, settings.Tracks, trackName)
	settings.Properties = beyond(madeSettings.Properties, settings.Properties, keyedName)
	if settings.Loop == madeSettings.Loop && r.Loop == "auto" {
		settings.Loop = "auto"
	}
	r.Clips = slices.DeleteFunc(r.Clips, func(c rig.ClipSettings) bool {
		return rig.Same(c, rig.NewClipSettings(c.Clip))
	})
	replaceFields(&r.Export, made.Export, rig.Default[rig.Export]())
	declareUsed(r, made.Properties)
	return r
}

// declareUsed adds those of the spec's properties that a rig refers to, without which it could
// not be read by itself. Their keys stay the spec's.
func declareUsed(r *rig.Rig, made []rig.Property) {
	for _, use := range r.Uses() {
		property, isMade := named(made, *use.Name, propertyName)
		if _, declared := named(r.Properties, *use.Name, propertyName); use.Kind == rig.RefersToProperty && isMade &&
			!declared {
			r.Properties = append(r.Properties, property)
		}
	}
}

// checkOwn finds an unknown bone while its line in the user's file is still known.
func (s *Spec) checkOwn(own *rig.Rig) error {
	if len(own.ClipFiles) > 0 {
		return own.ErrorAt("clip_files", ErrOneClip)
	}
	for _, use := range own.Uses() {
		if _, isControl := named(own.Controls, *use.Name, controlName); use.Kind == rig.RefersToNode && !isControl {
			if _, err := s.program.Skeleton().Find(*use.Name); err != nil {
				return own.ErrorAt(use.Path, err)
			}
		}
	}
	return nil
}

// followClip points a rig at the spec's clip, which may have been renamed since the rig was saved.
func (s *Spec) followClip(r *rig.Rig) {
	names := []string{s.compiled.Name}
	for _, mix := range r.Mixes {
		names = append(names, mix.Name)
	}
	for _, use := range r.Uses() {
		if use.Kind != rig.RefersToClip {
			continue
		}
		if index, err := anim.FindClip(names, *use.Name); err != nil || index == 0 {
			*use.Name = names[0]
		}
	}
}

// ownStacks keeps what was added below one of the spec's stacks as a stack of its own, and marks
// one that was deleted with an empty stack of its name.
func ownStacks(made, edited []rig.Stack) []rig.Stack {
	own := beyond(made, edited, stackName)
	for i, stack := range own {
		if original, ok := named(made, stack.Name, stackName); ok &&
			len(stack.Constraints) > len(original.Constraints) {
			stack.Constraints = stack.Constraints[:len(original.Constraints)]
			if rig.Same(stack, original) {
				own[i].Name, own[i].Constraints = strings.TrimPrefix(stack.Name, stackPrefix),
					own[i].Constraints[len(original.Constraints):]
			}
		}
	}
	for _, stack := range made {
		if _, kept := named(edited, stack.Name, stackName); !kept {
			stack.Bones, stack.Constraints = nil, nil
			own = append(own, stack)
		}
	}
	return own
}

func stackName(s rig.Stack) string         { return s.Name }
func controlName(c rig.Control) string     { return c.Name }
func boneName(b rig.Bone) string           { return b.Name }
func propertyName(p rig.Property) string   { return p.Name }
func trackName(t rig.NodeTrack) string     { return t.Node }
func keyedName(t rig.PropertyTrack) string { return t.Property }

func named[T any](parts []T, name string, nameOf func(T) string) (part T, found bool) {
	at := slices.IndexFunc(parts, func(part T) bool { return nameOf(part) == name })
	if at < 0 {
		return part, false
	}
	return parts[at], true
}

// over returns the spec's parts, each replaced by the user's of its name, and then the user's others.
func over[T any](made, own []T, nameOf func(T) string) []T {
	all := slices.Clone(made)
	for _, part := range own {
		if at := slices.IndexFunc(made, func(m T) bool { return nameOf(m) == nameOf(part) }); at >= 0 {
			all[at] = part
		} else {
			all = append(all, part)
		}
	}
	return all
}

// beyond undoes over.
func beyond[T any](made, all []T, nameOf func(T) string) []T {
	return slices.DeleteFunc(slices.Clone(all), func(part T) bool {
		original, ok := named(made, nameOf(part), nameOf)
		return ok && rig.Same(part, original)
	})
}

// replaceFields gives each setting that is as in from its value in to.
func replaceFields(settings *rig.Export, from, to rig.Export) {
	value := reflect.ValueOf(settings).Elem()
	for i := range value.NumField() {
		if field := value.Field(i); field.Comparable() && field.Equal(reflect.ValueOf(from).Field(i)) {
			field.Set(reflect.ValueOf(to).Field(i))
		}
	}
}
