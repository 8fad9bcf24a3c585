package rig

import (
	"fmt"
	"slices"
)

func init() {
	declare[Armature](Type{
		Name: "armature", Label: "Armature", Category: Relating,
		Help: "Moves the bone with several targets, as skin is moved by weighted bones. Weights that follow " +
			"properties make it a parent switch.",
	})
}

// Armature moves a bone with several targets, as a vertex that is weighted to them.
type Armature struct {
	Common
	Targets                 []ArmatureTarget `rig:"targets" help:"The bones or controls to move with. If every weight is 0, the bone stays where it is."`
	UseDeformPreserveVolume bool             `rig:"use_deform_preserve_volume" label:"Preserve volume" help:"Blend the targets as dual quaternions, so that the bone does not shrink between two that turn apart."`
	UseCurrentLocation      bool             `rig:"use_current_location" label:"Current location" when:"use_deform_preserve_volume" help:"Blend the targets' scale about where the bone's head is, instead of where it is at rest."`
}

// ArmatureTarget is one of the things that an [Armature] moves its bone with.
type ArmatureTarget struct {
	Target Target `rig:"target" refers:"node" help:"The bone or control to move with. Without one, the entry is passed over."`
	Weight Number `rig:"weight" default:"1" range:"0,1" help:"Its share, relative to the sum of the weights."`
}

func (c *Armature) suggest(s Context) {
	c.Targets = []ArmatureTarget{{Target: s.ahead(), Weight: Constant(1)}}
}

func (c *Armature) incomplete() string {
	named := func(t ArmatureTarget) bool {
		return slices.ContainsFunc(t.Target, func(name string) bool { return name != "" })
	}
	if !slices.ContainsFunc(c.Targets, named) {
		return "it has no target"
	}
	return ""
}

// TargetFields lists the fields of one target, named and labelled by its place in the list.
func (c *Armature) TargetFields(index int) []Field {
	fields := Fields(&c.Targets[index])
	for i := range fields {
		fields[i].Name = fmt.Sprintf("targets[%d].%s", index, fields[i].Name)
		fields[i].Label = fmt.Sprint(fields[i].Label, " ", index+1)
	}
	return fields
}
