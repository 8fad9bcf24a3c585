package project

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"sinew/assets"
	"sinew/assets/modelfile"
	"sinew/solver/rig"
)

// WriteNewRig saves a rig for the model, naming the model in it. A different file that is
// already at path is first copied to a backup, whose path it returns. A newer version's rig is not replaced.
func WriteNewRig(m *assets.Model, r *rig.Rig, path string) (backup string, err error) {
	if !IsRigPath(path) {
		return "", fmt.Errorf("%s: a rig's name must end in .json; try %s", path, rig.PathBeside(path))
	}
	named := r.Clone()
	named.Model = ModelReference(m.Path, path)
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		if named.BuildsOn(path) {
			return "", fmt.Errorf("%s: the rig builds on this one, so it cannot replace it; choose another name", path)
		}
		if m.IsInput(path) {
			return "", fmt.Errorf("%s: this is the model itself, or one of its files; choose another name for the rig",
				path)
		}
		old, err := os.ReadFile(path)
		if err != nil {
			return "", fmt.Errorf("cannot keep a backup of %s: %w; move it away, or choose another name",
				path, modelfile.Cause(err))
		}
		if rig.IsNewer(old) {
			return "", fmt.Errorf("%s: this rig is from a newer Sinew, and is left as it is; update Sinew, "+
				"or choose another name for the rig", path)
		}
	}
	// A rig is edited by hand, so none counts as Sinew's own.
	backups, err := assets.WriteOutputs(assets.Output{Path: path, Data: named.Encode()})
	if len(backups) > 0 {
		backup = backups[0].Copy
	}
	return backup, err
}

// IsRigPath reports whether a path is a rig's rather than a model's.
func IsRigPath(path string) bool { return strings.EqualFold(filepath.Ext(path), ".json") }

// ModelReference returns what a rig saved at rigPath should give as its model.
func ModelReference(modelPath, rigPath string) string {
	if modelPath == assets.DemoPath {
		return assets.DemoPath
	}
	if absolute, err := filepath.Abs(modelPath); err == nil {
		modelPath = absolute
	}
	if folder, err := filepath.Abs(filepath.Dir(rigPath)); err == nil {
		if relative, err := filepath.Rel(folder, modelPath); err == nil {
			modelPath = relative
		}
	}
	return filepath.ToSlash(modelPath)
}
