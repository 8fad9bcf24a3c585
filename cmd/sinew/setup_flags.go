package main

import (
	"fmt"
	"slices"
	"strings"

	"sinew/app/project"
	"sinew/solver/tools/preset"
)

// SetUpFlags is the flags that steer an automatic set-up.
type SetUpFlags struct {
	Accept       []string `group:"Automatic set-up" sep:"none" placeholder:"PART" help:"Give bones to a part that was only offered, by the name that was printed. Repeat it for more."`
	KeepSkeleton bool     `group:"Automatic set-up" help:"Add no bones: set up only those that the model has."`
	Preset       []string `group:"Automatic set-up" sep:"none" placeholder:"PART=PRESET" help:"Give a part another preset: a built-in one, one that you saved, or a .preset.json. PART is the part's name, its usual preset or a pattern; without it, every part. Repeat it for more."`

	choices []preset.Choice
}

// readPresets reads what --preset names, once for all the models.
func (f *SetUpFlags) readPresets() error {
	f.choices = nil
	for _, flag := range f.Preset {
		parts, name, limited := strings.Cut(flag, "=")
		if !limited {
			parts, name = "*", flag
		}
		chosen, err := preset.Open(name)
		if err != nil {
			return fmt.Errorf("--preset: %w", err)
		}
		f.choices = append(f.choices, preset.Choice{Parts: parts, Preset: chosen})
	}
	return nil
}

// setUp completes an input's rig in memory. A choice that takes no part is no error, since a cast's members differ.
func (f *SetUpFlags) setUp(opened *input, profile *string) (project.SetUp, error) {
	r := opened.Rig.Clone()
	override(&r.Export.Profile, profile)
	options := project.AutoOptions{KeepSkeleton: f.KeepSkeleton, Accept: f.Accept, Presets: f.choices}
	made, err := project.Auto(opened.Model, r, options)
	if err != nil {
		return made, err
	}
	for i, choice := range f.choices {
		if !slices.ContainsFunc(made.Stacks, func(added preset.Added) bool { return added.Chosen == choice.Preset }) {
			opened.say("warning: --preset %s was given to no part of %s", plain(f.Preset[i]), opened.Model.Path)
		}
	}
	return made, nil
}
