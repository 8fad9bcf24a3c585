// Package preset makes the edits that set a rig up in one step: presets, mirroring, fitted
// colliders and [Auto]. Each leaves the rig that it is given alone, and returns a new one.
package preset

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sinew/solver/anatomy"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/solver/suggest"
)

// Character is the model that a rig is for.
type Character struct {
	// Skeleton is the model's nodes followed by the rig's controls, as a compiled rig gives them.
	Skeleton *anim.Skeleton
	Clips    []*anim.Clip
	Body     *anatomy.Body
}

// extension ends the name of a preset file.
const extension = ".preset.json"

// Preset is a stack that fits any chain. Its file is a rig for an ideal chain, whose first stack
// is the preset and whose others drive its controls. It is read-only.
type Preset struct {
	Name string
	// Help says what a built-in preset is for.
	Help string
	// Path is the file that a user's preset was read from.
	Path string

	template *rig.Rig
}

//go:embed builtin
var builtinFiles embed.FS

// Builtin lists the presets that come with Sinew, in menu order.
func Builtin() []*Preset {
	presets := []*Preset{
		{Name: "tail",
			Help: "Firm at the base and loose at the tip. It keeps its keyed pose, and trails and overshoots it."},
		{Name: "hair", Help: "Hangs and swings under its own weight, for strands, braids, ribbons and scarves."},
		{Name: "ear", Help: "Quick and light, with a flick at the tip."},
		{Name: "cape", Help: "Heavy cloth, which streams out behind a run."},
		{Name: "skirt", Help: "Cloth with folds, which rides over the legs and flares in a spin."},
		{Name: "silk", Help: "The lightest cloth: limp, and carried by every breath of air."},
		{Name: "leather", Help: "The stiffest cloth, for coats, straps and armoured skirts."},
		{Name: "rigid-cape", Help: "A cape of one piece, which swings back from the shoulders and never into them."},
		{Name: "antenna", Help: "Stiff and lightly damped, so that it goes on quivering."},
		{Name: "backpack", Help: "A small, firm bob, for packs, pouches and hats."},
		{Name: "cartoon", Help: "Exaggerated, bouncy and stretchy."},
		{Name: "classic", Help: "Blender's tail recipe: a falling Copy Rotation, Damped Track to Child Of empties, " +
			"and Limit Rotation. It has no lag."},
	}
	for _, p := range presets {
		data, err := builtinFiles.ReadFile("builtin/" + p.Name + extension)
		if err == nil {
			p.template, err = rig.Decode(data, p.Name+extension)
		}
		if err != nil {
			panic(fmt.Sprintf("preset: a built-in preset is wrong: %v", err))
		}
	}
	return presets
}

// Find returns the built-in preset with a name.
func Find(name string) (*Preset, error) { return findAmong(Builtin(), name) }

func findAmong(presets []*Preset, name string) (*Preset, error) {
	var names []string
	for _, p := range presets {
		names = append(names, p.Name)
		if strings.EqualFold(p.Name, name) {
			return p, nil
		}
	}
	return nil, fmt.Errorf("no preset %q; %s", name, suggest.Hint(name, names))
}

// Load reads and validates a preset file, which gives the preset its name.
func Load(path string) (*Preset, error) {
	template, err := rig.Load(path)
	if err != nil {
		return nil, err
	}
	if err := checkTemplate(template); err != nil {
		return nil, err
	}
	name := filepath.Base(path)
	if hasExtension(name) {
		name = name[:len(name)-len(extension)]
	}
	return &Preset{Name: name, Path: path, template: template}, nil
}

func hasExtension(name string) bool {
	return len(name) > len(extension) && strings.EqualFold(name[len(name)-len(extension):], extension)
}

// List loads the presets in a folder, which need not exist. A broken file does not hide the
// others: the error joins those of every file that was left out.
func List(folder string) ([]*Preset, error) {
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	faults := []error{err}
	var presets []*Preset
	for _, entry := range entries {
		if entry.IsDir() || !hasExtension(entry.Name()) || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		p, err := Load(filepath.Join(folder, entry.Name()))
		faults = append(faults, err)
		if err == nil {
			presets = append(presets, p)
		}
	}
	return presets, errors.Join(faults...)
}

// Encode returns the text of the preset's file.
func (p *Preset) Encode() []byte { return p.template.Encode() }

// FileName returns a name for the preset's file that stays in its folder, whatever the preset is called.
func (p *Preset) FileName() string {
	safe := strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`/\:*?"<>|`, r) {
			return '-'
		}
		return r
	}, p.Name)
	safe = strings.Trim(safe, ". ")
	if safe == "" {
		safe = "preset"
	}
	return safe + extension
}

// checkTemplate checks what a preset must be, beyond a valid rig.
func checkTemplate(template *rig.Rig) error {
	if len(template.Stacks) == 0 || len(template.Stacks[0].Bones) == 0 {
		return template.ErrorAt("stacks", errors.New(`a preset needs a stack with bones, such as "bones": ["1", "2"]`))
	}
	for i, stack := range template.Stacks[1:] {
		if j := slices.IndexFunc(stack.Bones, func(name string) bool {
			return controlIndex(template, name) < 0
		}); j >= 0 {
			return template.ErrorAt(fmt.Sprintf("stacks[%d].bones[%d]", i+1, j),
				fmt.Errorf("%q is not one of the preset's controls; only the first stack can be on bones",
					stack.Bones[j]))
		}
	}
	for _, use := range template.Uses() {
		if use.Kind == rig.RefersToNode && strings.HasPrefix(*use.Name, "@") {
			if _, err := parseRelation(*use.Name); err != nil {
				return template.ErrorAt(use.Path, err)
			}
		}
	}
	return nil
}
