package rig

func init() {
	declare[StretchTo](Type{
		Name: "stretch_to", Label: "Stretch To", Category: Tracking,
		Help: "Points the bone at its target and stretches it to get there, thinning as it grows.",
	})
}

// StretchTo points a bone at its target and stretches it to get there.
type StretchTo struct {
	Common
	Target Target `rig:"target" refers:"node" required:"" help:"The bone or control to reach."`
	AtPoint
	RestLength  Number `rig:"rest_length" range:"0," unit:"units" help:"The distance to the target at which it is not stretched, in the bone's own units. 0 measures it in the rest pose."`
	StretchBy   string `rig:"stretch_by" default:"scale" choices:"scale,translation" help:"Scale is Blender's way, and shears children that are bent. Translation moves the children along the bone instead, so a chain exports exactly, and keeps its thickness."`
	KeepAxis    string `rig:"keep_axis" default:"swing_y" choices:"swing_y,plane_x,plane_z" label:"Rotation" help:"Swing takes the shortest turn. The others keep X or Z as near as they can to where it was; Y stands in if the bone runs along that axis."`
	Volume      string `rig:"volume" default:"volume_xzx" choices:"volume_xzx,volume_x,volume_z,no_volume" group:"Volume" label:"Thin along" when:"stretch_by=scale" help:"The axes that thin and thicken to keep the volume: both, one or neither. Y stands in if the bone runs along that axis."`
	Bulge       Number `rig:"bulge" default:"1" range:"0,100" slider:"0,3" group:"Volume" when:"volume=volume_xzx|volume_x|volume_z" help:"How strongly thickness answers length. 1 keeps the volume."`
	UseBulgeMin bool   `rig:"use_bulge_min" group:"Volume" label:"Limit thinning" when:"volume=volume_xzx|volume_x|volume_z" help:"Limit how thin it gets."`
	BulgeMin    Number `rig:"bulge_min" default:"1" range:"0,1" group:"Volume" label:"Thinnest" when:"use_bulge_min" help:"The least cross-section, as a share of that at rest."`
	UseBulgeMax bool   `rig:"use_bulge_max" group:"Volume" label:"Limit thickening" when:"volume=volume_xzx|volume_x|volume_z" help:"Limit how thick it gets."`
	BulgeMax    Number `rig:"bulge_max" default:"1" range:"1,100" slider:"1,4" group:"Volume" label:"Thickest" when:"use_bulge_max" help:"The greatest cross-section, as a share of that at rest."`
	BulgeSmooth Number `rig:"bulge_smooth" range:"0,1" group:"Volume" label:"Smooth" when:"use_bulge_min;use_bulge_max" help:"How gently those limits are reached."`
	Spaces
}

func (c *StretchTo) suggest(s Context) {
	c.Target = s.sight(0)
	if len(s.Bones) > 1 {
		c.StretchBy = "translation"
	}
}
