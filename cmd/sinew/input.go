package main

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"sinew/app/project"
	"sinew/assets"
	"sinew/assets/spec"
	"sinew/bake"
	"sinew/solver/rig"
)

// ModelInput is the arguments of a command that reads a model.
type ModelInput struct {
	Model string `arg:"" help:"A .glb, .gltf, .vrm, .vrma, .fbx, .bvh or .spec.py file, a rig that names one, or the word demo."`
	ReadFlags
}

// ReadFlags says how a model is read.
type ReadFlags struct {
	AllowOutside bool     `help:"Read buffers and images from outside the model's folder."`
	AddClips     []string `placeholder:"FILE" sep:"none" help:"Play another file's clips on this model, retargeted if need be. Repeatable; takes a folder."`
}

func (in *ReadFlags) options() project.Options {
	return project.Options{LoadOptions: assets.LoadOptions{AllowOutside: in.AllowOutside}, MoreClips: in.AddClips}
}

// load reads the model with no rig but the clips that were asked for, and prints its warnings.
func (in *ModelInput) load() (*input, error) {
	if spec.IsPath(in.Model) || project.IsRigPath(in.Model) {
		return (&RigInput{ModelInput: *in}).open()
	}
	model, err := in.options().Load(in.Model)
	if err != nil {
		return nil, err
	}
	opened := &input{Project: &project.Project{Model: model, Rig: rig.New()}, say: say}
	if err := in.options().AddClips(opened.Project, in.AddClips); err != nil {
		return nil, err
	}
	opened.say.all(opened.messages())
	return opened, nil
}

// RigInput is the arguments of a command that reads a model and its rig.
type RigInput struct {
	ModelInput
	Rig string `placeholder:"FILE" help:"The rig. Default: NAME.rig.json beside the model, if it is there."`
	// unapplied is set if the rig's stacks will not be run.
	unapplied bool
}

// open reads the model and its rig, and prints their warnings.
func (in *RigInput) open() (*input, error) { return in.openFor(false, say) }

// openForFindings is open for a command whose findings tell of missing textures.
func (in *RigInput) openForFindings(say printer) (*input, error) { return in.openFor(true, say) }

func (in *RigInput) openFor(listsTextures bool, say printer) (*input, error) {
	p, err := in.options().Open(in.Model, in.Rig)
	if err != nil {
		return nil, err
	}
	opened := &input{Project: p, spec: spec.Of(p.Model), listsTextures: listsTextures, say: say}
	opened.say.all(opened.messages())
	if p.RigPath == "" && p.Model.VRM != nil && len(p.Rig.Stacks) > 0 && !in.unapplied {
		say("Using the VRM file's own springs and constraints.")
	}
	return opened, nil
}

// input is an open model with its rig.
type input struct {
	*project.Project
	spec *spec.Spec // that they were made from, or nil
	// listsTextures leaves missing textures out of the messages.
	listsTextures bool
	// say takes what is said about it.
	say printer
}

// checkOutput refuses a path that cannot be written, or that is one of the input's files.
func (in *input) checkOutput(path string) error {
	return bake.CheckOutput(path, in.Model, append(in.Rig.Files(in.RigPath), in.RigPath)...)
}

// saveRig writes an edited copy of the rig so that it finds its files from there. What a spec
// makes by itself is left out, so that the rig goes on following the spec.
func (in *input) saveRig(edited *rig.Rig, path string) error {
	edited = edited.Moved(in.RigPath, path)
	if in.spec != nil {
		edited = in.spec.Own(edited)
	}
	backup, err := project.WriteNewRig(in.Model, edited, path)
	if err == nil && backup != "" {
		say("Kept the old %s as %s.", path, backup)
	}
	return err
}

// messages lists what a user should know of what was opened.
func (in *input) messages() []string {
	var messages, elsewhere []string
	if in.listsTextures {
		elsewhere = in.Model.LostImageWarnings()
	}
	for _, warning := range slices.Concat(in.Model.Warnings, project.BoneWarnings(in.Model)) {
		if !slices.Contains(elsewhere, warning) {
			messages = append(messages, fmt.Sprintf("warning: %s: %s", in.Model.Path, plain(warning)))
		}
	}
	for _, warning := range in.Warnings {
		messages = append(messages, "warning: "+plain(warning))
	}
	if in.Beside {
		messages = append(messages, fmt.Sprintf("Using the rig %s.", in.RigPath))
	}
	return messages
}

// plain makes a name from a file safe for a terminal or a table, by quoting it if it holds control characters.
func plain(text string) string {
	if strings.ContainsFunc(text, unicode.IsControl) {
		return strconv.Quote(text)
	}
	return text
}

func printJSON[T any](result T) error { return encodeJSON(stdout, result) }

func encodeJSON[T any](to io.Writer, result T) error {
	encoder := json.NewEncoder(to)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(result)
}
