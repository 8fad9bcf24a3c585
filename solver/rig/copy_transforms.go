package rig

func init() {
	declare[CopyTransforms](Type{
		Name: "copy_transforms", Label: "Copy Transforms", Category: Copying,
		Help: "Gives the bone its target's location, rotation and scale.",
	})
}

// CopyTransforms gives a bone its target's location, rotation and scale.
type CopyTransforms struct {
	Common
	Target Target `rig:"target" refers:"node" required:"" help:"The bone or control to copy."`
	AtPoint
	MixMode           string `rig:"mix_mode" default:"replace" choices:"replace,before_full,before,before_split,after_full,after,after_split" label:"Mix" help:"How the copy joins the bone's own transform. Before applies it as a parent would, and after as a child. Full multiplies the matrices, the plain forms keep scale apart so that nothing shears, and split keeps location apart too."`
	RemoveTargetShear bool   `rig:"remove_target_shear" help:"Square the target's axes up first, keeping its direction and its volume."`
	Spaces
}

func (c *CopyTransforms) suggest(s Context) {
	c.Target, c.MixMode = s.driver(), "after"
	c.OwnerSpace, c.TargetSpace = "local", "local_owner_orient"
	c.Influence = s.falloff(0.45, 0.15)
}
