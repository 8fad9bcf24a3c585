package assets

import (
	"fmt"
	"os"

	"sinew/solver"
	"sinew/solver/rig"
	"sinew/solver/rig/anatomy"
	"sinew/solver/rig/preset"
)

// Body recognises the model's trunk and limbs, trusting a VRM file's own account of them.
func (m *Model) Body() *anatomy.Body {
	var roles []anatomy.Role
	if m.avatar != nil {
		for _, bone := range m.avatar.humanoid {
			roles = append(roles, anatomy.Role{Name: bone.role, Node: bone.node})
		}
	}
	return anatomy.Find(m.Skeleton, roles...)
}

// AutoRig returns r with what it lacks of a starting rig: a VRM file's own spring bones and
// colliders, then whatever else [preset.Auto] finds. Body is [Model.Body], corrected or not.
func (m *Model) AutoRig(r *rig.Rig, body *anatomy.Body) (*rig.Rig, preset.Report, error) {
	start := r.Clone()
	var fromFile []preset.Added
	if m.avatar != nil {
		fromFile = addAvatarSprings(start, m.avatar, m.Skeleton)
	}
	program, err := solver.Compile(m.Skeleton, m.Clips, start)
	if err != nil {
		return nil, preset.Report{}, err
	}
	finished, report, err := preset.Auto(start, preset.Character{Skeleton: program.Skeleton(), Clips: m.Clips, Body: body})
	if err != nil {
		return nil, preset.Report{}, err
	}
	keepVRMBoundsToTheirSprings(finished, len(start.Stacks))
	if len(r.Stacks) == 0 {
		report.Kept = nil // those are the file's own
	}
	report.Stacks, report.Colliders = append(fromFile, report.Stacks...), len(finished.Colliders)-len(r.Colliders)
	_, err = program.Recompile(finished)
	return finished, report, err
}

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
