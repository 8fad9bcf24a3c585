// Package autorig makes a model's starting rig, from what its file describes and from its anatomy.
package autorig

import (
	"fmt"

	"sinew/solver"
	"sinew/solver/anatomy"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/solver/tools/preset"
	"sinew/solver/vrm"
)

// Model is what [Build] needs of a model. VRM is nil for any other kind of file.
type Model struct {
	Skeleton *anim.Skeleton
	Clips    []*anim.Clip
	VRM      *vrm.Avatar
}

// Body recognizes a model's trunk and limbs, trusting a VRM file's own account of them.
func Body(s *anim.Skeleton, avatar *vrm.Avatar) *anatomy.Body {
	var roles []anatomy.Role
	if avatar != nil {
		for _, bone := range avatar.Humanoid {
			roles = append(roles, anatomy.Role{Name: bone.Role, Node: bone.Node})
		}
	}
	return anatomy.Find(s, roles...)
}

// FromVRM returns the rig that a VRM file describes: its spring bones, colliders and node
// constraints. It is empty for a nil avatar, and with an error for one that cannot be solved.
func FromVRM(s *anim.Skeleton, avatar *vrm.Avatar) (*rig.Rig, error) {
	r := rig.New()
	if avatar == nil {
		return r, nil
	}
	addAvatarSprings(r, avatar, s)
	if _, err := solver.Compile(s, nil, r.Clone()); err != nil {
		return rig.New(), fmt.Errorf("its VRM springs and constraints are not played: %w", err)
	}
	return r, nil
}

// Build returns r with what it lacks of a starting rig: a VRM file's own spring bones and
// colliders, then whatever else [preset.Auto] finds. Body is from [Body], corrected or not.
func Build(r *rig.Rig, m Model, body *anatomy.Body, choices ...preset.Choice) (*rig.Rig, preset.Report, error) {
	start := r.Clone()
	var fromFile []preset.Added
	if m.VRM != nil {
		fromFile = addAvatarSprings(start, m.VRM, m.Skeleton)
	}
	program, err := solver.Compile(m.Skeleton, m.Clips, withoutTerrain(start))
	if err != nil {
		return nil, preset.Report{}, err
	}
	character := preset.Character{Skeleton: program.Skeleton(), Clips: m.Clips, Body: body}
	finished, report, err := preset.Auto(start, character, choices...)
	if err != nil {
		return nil, preset.Report{}, err
	}
	keepVRMBoundsToTheirSprings(finished, len(start.Stacks))
	if len(r.Stacks) == 0 {
		report.Kept = nil // those are the file's own
	}
	report.Stacks, report.Colliders = append(fromFile, report.Stacks...), len(finished.Colliders)-len(r.Colliders)
	_, err = program.Recompile(withoutTerrain(finished))
	return finished, report, err
}

// withoutTerrain lets a rig compile without its terrain file, which has no bearing on what it lacks.
func withoutTerrain(r *rig.Rig) *rig.Rig {
	flat := *r
	flat.Ground.File = ""
	return &flat
}
