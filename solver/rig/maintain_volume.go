package rig

func init() {
	declare[MaintainVolume](Type{
		Name: "maintain_volume", Label: "Maintain Volume", Category: Limiting,
		Help: "Thins the bone as it is scaled longer, and thickens it as it is squashed.",
	})
}

// MaintainVolume thins a bone as it is scaled longer, and thickens it as it is squashed.
type MaintainVolume struct {
	Common
	FreeAxis string `rig:"free_axis" default:"bone" choices:"bone,samevol_x,samevol_y,samevol_z" help:"The axis that keeps its scale. Bone is the one that it runs most nearly along."`
	Mode     string `rig:"mode" default:"strict" choices:"strict,uniform,single_axis" help:"Strict always keeps the volume. Uniform keeps it when all axes are scaled alike, and single axis when only the free one is; any other scaling passes through."`
	Volume   Number `rig:"volume" default:"1" range:"0.001,100" slider:"0.25,4" help:"The volume to keep, as a share of that at rest."`
	InSpace
}

func (c *MaintainVolume) suggest(Context) { c.OwnerSpace = "local" }
