package assets

import (
	"fmt"
	"os"

	"sinew/solver/rig"
)

// WriteNewRig saves a rig for the model, naming the model in it. A different file that is
// already at path is first copied to a backup, whose path it returns. A newer version's rig is not replaced.
func (m *Model) WriteNewRig(r *rig.Rig, path string) (backup string, err error) {
	if !IsRigPath(path) {
		return "", fmt.Errorf("%s: a rig's name must end in .json; try %s", path, rig.PathBeside(path))
	}
	named := r.Clone()
	named.Model = ModelReference(m.Path, path)
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		if m.IsInput(path) {
			return "", fmt.Errorf("%s: this is the model itself, or one of its files; choose another name for the rig", path)
		}
		old, err := os.ReadFile(path)
		if err != nil {
			return "", noBackup(path, err)
		}
		if rig.IsNewer(old) {
			return "", fmt.Errorf("%s: this rig is from a newer Sinew, and is left as it is; update Sinew, or choose another name for the rig", path)
		}
	}
	// A rig is edited by hand, so none counts as Sinew's own.
	backups, err := WriteOutputs(Output{path, named.Encode()})
	if len(backups) > 0 {
		backup = backups[0].Copy
	}
	return backup, err
}
