package preset

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sinew/solver/wildcard"
)

// Choice gives some parts a preset, in place of the one that [Auto] would pick.
type Choice struct {
	// Parts is a name or a pattern. It is tried on a part's own name, and on that of the preset that it would get.
	Parts  string
	Preset *Preset
}

// chosenFor returns the preset of the last choice that takes a part with some names, or nil.
func chosenFor(choices []Choice, names ...string) *Preset {
	for _, choice := range slices.Backward(choices) {
		takes := func(name string) bool { return name == choice.Parts || wildcard.Match(choice.Parts, name) }
		if slices.ContainsFunc(names, takes) {
			return choice.Preset
		}
	}
	return nil
}

// UserFolder returns where the user's own presets are kept.
func UserFolder() (string, error) {
	folder, err := os.UserConfigDir()
	return filepath.Join(folder, "sinew", "presets"), err
}

// Open returns the preset in a file whose name ends in .json; or else the user's own with a name, or the built-in one.
func Open(name string) (*Preset, error) {
	if strings.EqualFold(filepath.Ext(name), ".json") {
		return Load(name)
	}
	var own []*Preset
	var broken error
	if folder, err := UserFolder(); err == nil { // a build server may have none
		own, broken = List(folder)
	}
	p, err := findAmong(append(own, Builtin()...), name)
	if err != nil {
		return nil, errors.Join(err, broken)
	}
	return p, nil
}
