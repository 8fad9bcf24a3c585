package main

import (
	"fmt"
	"strings"

	"sinew/app/batch"
	"sinew/app/words"
)

// CastInput is the arguments of a command that reads one model or several, each with its rig.
type CastInput struct {
	Models []string `arg:"" name:"model" help:"A .glb, .gltf, .vrm, .vrma, .fbx, .bvh or .spec.py file, a rig that names one, or the word demo. Give several, a folder, or a pattern such as cast/*.glb for a batch."`
	ReadFlags
	Rig string `placeholder:"FILE" help:"The rig, for every model. Default: NAME.rig.json beside each, if it is there."`
}

// member returns the arguments for one of the models.
func (in *CastInput) member(path string) *RigInput {
	return &RigInput{ModelInput: ModelInput{path, in.ReadFlags}, Rig: in.Rig}
}

// find expands folders and patterns.
func (in *CastInput) find() ([]batch.Model, error) {
	paths, err := batch.Find(in.Models)
	return batch.Models(paths, in.options(), in.Rig), err
}

// transcript keeps what is said of one model of a batch until its turn, so that the lines of several do not mix.
type transcript struct{ lines []string }

func (t *transcript) say(format string, args ...any) {
	t.lines = append(t.lines, fmt.Sprintf(format, args...))
}

// print says the lines, each with the model's name.
func (t *transcript) print(model string) {
	for _, line := range t.lines {
		say("%s", about(model, line))
	}
}

// about makes sure that a message names its model.
func about(model, message string) string {
	text, warns := strings.CutPrefix(message, "warning: ")
	if !strings.HasPrefix(text, model+":") {
		text = plain(model) + ": " + text
	}
	if warns {
		return "warning: " + text
	}
	return text
}

// modelOutcome starts a model's entry in the JSON of a batch, and of a single model that failed.
type modelOutcome struct {
	Model string `json:"model"`
	// Error is null if the work was done.
	Error *string `json:"error"`
}

func outcomeOf(model string, err error) modelOutcome {
	outcome := modelOutcome{Model: model}
	if err != nil {
		outcome.Error = new(err.Error())
	}
	return outcome
}

// castReport is the JSON of a batch.
type castReport[Entry any] struct {
	Models []Entry `json:"models"`
	// Failed lists the models that make the command fail.
	Failed []string `json:"failed"`
}

func newCastReport[Entry any]() *castReport[Entry] {
	return &castReport[Entry]{Models: []Entry{}, Failed: []string{}}
}

// failure is the command's error, which names the models that failed; or nil.
func (r *castReport[Entry]) failure() error {
	if len(r.Failed) == 0 {
		return nil
	}
	var names strings.Builder
	for _, model := range r.Failed {
		names.WriteString("\n    " + plain(model))
	}
	return fmt.Errorf("%d of %s failed:%s", len(r.Failed), words.Count(len(r.Models), "model", "models"), &names)
}
