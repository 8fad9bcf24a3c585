package rig

func init() {
	declare[LimitDistance](Type{
		Name: "limit_distance", Label: "Limit Distance", Category: Limiting,
		Help: "Keeps the bone's head inside, outside or on a sphere about its target.",
	})
}

// LimitDistance keeps a bone's head inside, outside or on a sphere about its target.
type LimitDistance struct {
	Common
	Target Target `rig:"target" refers:"node" required:"" help:"The bone or control at the sphere's centre."`
	AtPoint
	Distance  Number `rig:"distance" range:"0," unit:"units" help:"The sphere's radius. 0 measures the distance in the rest pose."`
	LimitMode string `rig:"limit_mode" default:"limitdist_inside" choices:"limitdist_inside,limitdist_outside,limitdist_onsurface" label:"Keep" help:"Where the head may be: inside the sphere, outside it, or on its surface."`
	WhileEditing
	Spaces
}

func (c *LimitDistance) suggest(s Context) { c.Target = s.ahead() }
