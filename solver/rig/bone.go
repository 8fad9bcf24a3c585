package rig

import (
	"slices"

	"sinew/solver/anim"
)

// Bone is the settings of one bone. Make one with [Default], since not every default is zero.
type Bone struct {
	Name string    `rig:"name" refers:"node" required:"" help:"The bone."`
	Tail anim.Vec3 `rig:"tail" unit:"units" help:"Where the bone ends, in its own space. Zero infers it from its children or its skin."`

	IsControl bool `rig:"is_control" label:"Acts as a control" help:"The rig's keys on the bone apply before the stacks, so that whatever targets it follows when it is posed."`

	LockIKX bool `rig:"lock_ik_x" group:"IK lock" label:"X" help:"IK leaves the angle about X as it is."`
	LockIKY bool `rig:"lock_ik_y" group:"IK lock" label:"Y" help:"IK leaves the angle about Y as it is."`
	LockIKZ bool `rig:"lock_ik_z" group:"IK lock" label:"Z" help:"IK leaves the angle about Z as it is."`

	UseIKLimitX bool    `rig:"use_ik_limit_x" group:"IK limits" label:"Limit X" when:"!lock_ik_x" help:"IK keeps the angle about X, from rest, within bounds."`
	IKMinX      float64 `rig:"ik_min_x" default:"-180" range:"-180,180" unit:"°" group:"IK limits" label:"Min X" when:"use_ik_limit_x" help:"The least angle about X."`
	IKMaxX      float64 `rig:"ik_max_x" default:"180" range:"-180,180" unit:"°" group:"IK limits" label:"Max X" when:"use_ik_limit_x" help:"The greatest angle about X."`
	UseIKLimitY bool    `rig:"use_ik_limit_y" group:"IK limits" label:"Limit Y" when:"!lock_ik_y" help:"IK keeps the angle about Y, from rest, within bounds."`
	IKMinY      float64 `rig:"ik_min_y" default:"-180" range:"-180,180" unit:"°" group:"IK limits" label:"Min Y" when:"use_ik_limit_y" help:"The least angle about Y."`
	IKMaxY      float64 `rig:"ik_max_y" default:"180" range:"-180,180" unit:"°" group:"IK limits" label:"Max Y" when:"use_ik_limit_y" help:"The greatest angle about Y."`
	UseIKLimitZ bool    `rig:"use_ik_limit_z" group:"IK limits" label:"Limit Z" when:"!lock_ik_z" help:"IK keeps the angle about Z, from rest, within bounds."`
	IKMinZ      float64 `rig:"ik_min_z" default:"-180" range:"-180,180" unit:"°" group:"IK limits" label:"Min Z" when:"use_ik_limit_z" help:"The least angle about Z."`
	IKMaxZ      float64 `rig:"ik_max_z" default:"180" range:"-180,180" unit:"°" group:"IK limits" label:"Max Z" when:"use_ik_limit_z" help:"The greatest angle about Z."`

	IKStiffnessX float64 `rig:"ik_stiffness_x" range:"0,0.99" group:"IK stiffness" label:"X" when:"!lock_ik_x" help:"How much a long chain spares this joint turning about X."`
	IKStiffnessY float64 `rig:"ik_stiffness_y" range:"0,0.99" group:"IK stiffness" label:"Y" when:"!lock_ik_y" help:"How much a long chain spares this joint turning about Y."`
	IKStiffnessZ float64 `rig:"ik_stiffness_z" range:"0,0.99" group:"IK stiffness" label:"Z" when:"!lock_ik_z" help:"How much a long chain spares this joint turning about Z."`

	IKStretch     float64   `rig:"ik_stretch" range:"0,1" label:"IK stretch" help:"The bone's share in lengthening its chain to reach a far target. At 0 it keeps its length."`
	PreferredBend anim.Vec3 `rig:"preferred_bend" unit:"°" help:"Which way IK bends the joint out of a straight line, as XYZ Euler angles from rest. Zero takes it from its limits, the rest pose or the clips."`
}

// BoneSettings returns a node's settings, under any of its names, and adds them if there are none.
func (r *Rig) BoneSettings(s *anim.Skeleton, node int) *Bone {
	at := slices.IndexFunc(r.Bones, func(b Bone) bool { found, _ := s.Lookup(b.Name); return found == node })
	if at < 0 {
		at, r.Bones = len(r.Bones), append(r.Bones, Default[Bone]())
		r.Bones[at].Name = s.Label(node)
	}
	return &r.Bones[at]
}

// IKAxis is a bone's IK settings for one axis.
type IKAxis struct {
	Locked, Limited     bool
	Min, Max, Stiffness float64
}

// IKAxes returns the settings for X, Y and Z.
func (b *Bone) IKAxes() [3]IKAxis {
	return [3]IKAxis{
		{b.LockIKX, b.UseIKLimitX, b.IKMinX, b.IKMaxX, b.IKStiffnessX},
		{b.LockIKY, b.UseIKLimitY, b.IKMinY, b.IKMaxY, b.IKStiffnessY},
		{b.LockIKZ, b.UseIKLimitZ, b.IKMinZ, b.IKMaxZ, b.IKStiffnessZ},
	}
}

func (b *Bone) check() (field, problem string) {
	for i, axis := range b.IKAxes() {
		if name := "xyz"[i : i+1]; axis.Limited && axis.Min > axis.Max {
			return "ik_min_" + name, "is above ik_max_" + name + "; swap them"
		}
	}
	return "", ""
}
