package rig

func init() {
	declare[LimitLocation](Type{
		Name: "limit_location", Label: "Limit Location", Category: Limiting,
		Help: "Keeps the bone's head within a box.",
	})
}

// LimitLocation keeps a bone's head within a box.
type LimitLocation struct {
	Common
	Bounds
	WhileEditing
	InSpace
}

func (c *LimitLocation) suggest(s Context) {
	play := twoDigits(s.Skeleton.Nodes[s.Bones[0]].Tail.Len() / 4)
	c.OwnerSpace = "local"
	c.enclose(-play, play)
}

func init() {
	declare[LimitScale](Type{
		Name: "limit_scale", Label: "Limit Scale", Category: Limiting,
		Help: "Keeps the bone's scale within bounds.",
	})
}

// LimitScale keeps a bone's scale within bounds.
type LimitScale struct {
	Common
	Bounds
	WhileEditing
	InSpace
}

func (c *LimitScale) suggest(Context) {
	c.OwnerSpace = "local"
	c.enclose(0.8, 1.25)
}

// Bounds is a least and a greatest value along each axis, each with its own switch.
type Bounds struct {
	UseMinX bool   `rig:"use_min_x" label:"Limit min X" help:"Set a least value along X."`
	MinX    Number `rig:"min_x" when:"use_min_x" help:"The least value along X."`
	UseMaxX bool   `rig:"use_max_x" label:"Limit max X" help:"Set a greatest value along X."`
	MaxX    Number `rig:"max_x" when:"use_max_x" help:"The greatest value along X."`
	UseMinY bool   `rig:"use_min_y" label:"Limit min Y" help:"Set a least value along Y."`
	MinY    Number `rig:"min_y" when:"use_min_y" help:"The least value along Y."`
	UseMaxY bool   `rig:"use_max_y" label:"Limit max Y" help:"Set a greatest value along Y."`
	MaxY    Number `rig:"max_y" when:"use_max_y" help:"The greatest value along Y."`
	UseMinZ bool   `rig:"use_min_z" label:"Limit min Z" help:"Set a least value along Z."`
	MinZ    Number `rig:"min_z" when:"use_min_z" help:"The least value along Z."`
	UseMaxZ bool   `rig:"use_max_z" label:"Limit max Z" help:"Set a greatest value along Z."`
	MaxZ    Number `rig:"max_z" when:"use_max_z" help:"The greatest value along Z."`
}

// enclose turns every bound on.
func (b *Bounds) enclose(low, high float64) {
	b.UseMinX, b.UseMinY, b.UseMinZ, b.UseMaxX, b.UseMaxY, b.UseMaxZ = true, true, true, true, true, true
	b.MinX, b.MinY, b.MinZ = Constant(low), Constant(low), Constant(low)
	b.MaxX, b.MaxY, b.MaxZ = Constant(high), Constant(high), Constant(high)
}

func (b *Bounds) incomplete() string {
	if b.UseMinX || b.UseMinY || b.UseMinZ || b.UseMaxX || b.UseMaxY || b.UseMaxZ {
		return ""
	}
	return "no limit is on"
}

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

func init() {
	declare[Floor](Type{
		Name: "floor", Label: "Floor", Category: Limiting,
		Help: "Keeps the bone's head on one side of a plane through its target.",
	})
}

// Floor keeps a bone's head on one side of a plane through its target.
type Floor struct {
	Common
	Target        Target `rig:"target" refers:"node" required:"" help:"The bone or control that the floor passes through."`
	FloorLocation string `rig:"floor_location" default:"floor_z" choices:"up,floor_x,floor_y,floor_z,floor_negative_x,floor_negative_y,floor_negative_z" label:"Stay toward" help:"The side that the head stays on. Up is the rig's up, whichever axis that is."`
	Offset        Number `rig:"offset" unit:"units" help:"Moves the floor along its axis, the positive way even for a ceiling."`
	UseRotation   bool   `rig:"use_rotation" label:"Tilt with target" help:"Use the target's own axes and scale, so that the floor tilts with it."`
	Spaces
}

func (c *Floor) suggest(s Context) { c.Target, c.FloorLocation = s.lowest(), "up" }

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
