package rig

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"sinew/solver/rig/internal/jsontext"
	"sinew/solver/suggest"
)

// Extension ends the name of a rig file.
const Extension = ".rig.json"

// PathBeside returns where a model's rig is kept: NAME.rig.json, beside it.
func PathBeside(model string) string {
	return strings.TrimSuffix(model, filepath.Ext(model)) + Extension
}

// ModelPath returns the path of the model that the rig names, given the rig's own path, or "".
func (r *Rig) ModelPath(rigPath string) string {
	model := filepath.FromSlash(strings.ReplaceAll(r.Model, `\`, "/"))
	if model == "" || filepath.IsAbs(model) {
		return model
	}
	return filepath.Join(filepath.Dir(rigPath), model)
}

// Load reads and validates a rig file. If there is none the error matches [fs.ErrNotExist].
func Load(path string) (*Rig, error) {
	data, err := read(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%w; %s", fs.ErrNotExist, similarFile(path))
	} else if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("cannot be read: %w", inner.Err)
	}
	if err != nil {
		return nil, &Error{File: path, Err: err}
	}
	return Decode(data, path)
}

func read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, jsontext.MaxBytes+1))
}

func similarFile(path string) string {
	entries, _ := os.ReadDir(filepath.Dir(path)) // no folder, no suggestions
	var names []string
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), ".json") {
			names = append(names, entry.Name())
		}
	}
	if name, ok := suggest.Closest(filepath.Base(path), names); ok {
		return fmt.Sprintf("did you mean %q?", name)
	}
	return "check the path"
}
