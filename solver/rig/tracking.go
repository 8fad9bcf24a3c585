package rig

func init() {
	declare[DampedTrack](Type{
		Name: "damped_track", Label: "Damped Track", Category: Tracking,
		Help: "Points the bone at its target by the shortest turn.",
	})
}

// DampedTrack points a bone at its target by the shortest turn.
type DampedTrack struct {
	Common
	Target Target `rig:"target" refers:"node" required:"" help:"The bone or control to point at."`
	AtPoint
	TrackAxis string `rig:"track_axis" default:"bone" choices:"bone,track_x,track_y,track_z,track_negative_x,track_negative_y,track_negative_z" help:"The axis that points. Bone is from its head to its tail, whichever way that runs."`
	Spaces
}

func (c *DampedTrack) suggest(s Context) {
	c.Target = s.sight(s.Skeleton.Size() / 6)
	if len(s.Bones) > 1 {
		c.Influence = Constant(0.25)
	}
}

func init() {
	declare[LockedTrack](Type{
		Name: "locked_track", Label: "Locked Track", Category: Tracking,
		Help: "Turns the bone about one of its axes toward its target, as a compass needle.",
	})
}

// LockedTrack turns a bone about one of its axes toward its target.
type LockedTrack struct {
	Common
	Target Target `rig:"target" refers:"node" required:"" help:"The bone or control to turn toward."`
	AtPoint
	TrackAxis string `rig:"track_axis" default:"bone" choices:"bone,track_x,track_y,track_z,track_negative_x,track_negative_y,track_negative_z" help:"The axis that points. Bone is from its head to its tail, whichever way that runs."`
	LockAxis  string `rig:"lock_axis" default:"lock_z" choices:"lock_x,lock_y,lock_z" label:"Locked axis" help:"The axis that it turns about."`
	Spaces
}

func (c *LockedTrack) suggest(s Context) {
	c.Target, c.LockAxis = s.sight(s.Skeleton.Size()/6), "lock_"+axisName(s.upright())
}

func (c *LockedTrack) incomplete() string {
	if sameAxis(c.TrackAxis, c.LockAxis) {
		return "its track axis and its locked axis are the same"
	}
	return ""
}

func init() {
	declare[TrackTo](Type{
		Name: "track_to", Label: "Track To", Category: Tracking,
		Help: "Points the bone at its target and keeps it upright, as a camera.",
	})
}

// TrackTo points a bone at its target and keeps it upright.
type TrackTo struct {
	Common
	Target Target `rig:"target" refers:"node" required:"" help:"The bone or control to point at."`
	AtPoint
	TrackAxis  string `rig:"track_axis" default:"track_negative_z" choices:"bone,track_x,track_y,track_z,track_negative_x,track_negative_y,track_negative_z" help:"The axis that points. Bone is from its head to its tail, whichever way that runs."`
	UpAxis     string `rig:"up_axis" default:"up_y" choices:"up_x,up_y,up_z" help:"The axis that stays as near as it can to the rig's up."`
	UseTargetZ bool   `rig:"use_target_z" label:"Up from target" help:"Take the target's Z axis as up."`
	Spaces
}

func (c *TrackTo) suggest(s Context) {
	c.Target, c.TrackAxis, c.UpAxis = s.sight(s.Skeleton.Size()/6), "bone", "up_"+axisName(s.upright())
}

func (c *TrackTo) incomplete() string {
	if sameAxis(c.TrackAxis, c.UpAxis) {
		return "its track axis and its up axis are the same"
	}
	return ""
}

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

func init() {
	declare[Aim](Type{
		Name: "aim", Label: "Aim", Category: Tracking,
		Help: "Points the bone at its target as far as its clamps allow, as a head or an eye.",
	})
}

// Aim points a bone at its target as far as its clamps allow.
type Aim struct {
	Common
	Target     Target `rig:"target" refers:"node" required:"" help:"The bone or control to look at."`
	HeadTail   Number `rig:"head_tail" range:"0,1" label:"Head to tail" help:"Where on the target: 0 is its head and 1 its tail."`
	AimAxis    string `rig:"aim_axis" default:"bone" choices:"bone,x,y,z,negative_x,negative_y,negative_z" help:"The axis that points. Bone is from its head to its tail, whichever way that runs."`
	UpAxis     string `rig:"up_axis" default:"none" choices:"none,x,y,z,negative_x,negative_y,negative_z" help:"The axis that is rolled toward the pole, or toward the rig's up. None keeps the bone's own roll."`
	PoleTarget Target `rig:"pole_target" refers:"node" label:"Pole" when:"!up_axis=none" help:"The bone or control that the up axis faces."`
	MinPitch   Number `rig:"min_pitch" default:"-90" range:"-90,90" unit:"°" group:"Clamps" essential:"" help:"The least nod from rest, about the bone's X, or about Y if it aims along X."`
	MaxPitch   Number `rig:"max_pitch" default:"90" range:"-90,90" unit:"°" group:"Clamps" help:"The greatest nod from rest."`
	MinYaw     Number `rig:"min_yaw" default:"-180" range:"-180,180" unit:"°" group:"Clamps" help:"The least sideways turn from rest, about the axis that neither aims nor nods."`
	MaxYaw     Number `rig:"max_yaw" default:"180" range:"-180,180" unit:"°" group:"Clamps" help:"The greatest sideways turn from rest."`
	Softness   Number `rig:"softness" range:"0,90" slider:"0,30" unit:"°" group:"Clamps" help:"How far before a clamp the bone starts to slow down. 0 is a hard stop."`
	FadeBehind bool   `rig:"fade_behind" group:"Clamps" label:"Let go behind" help:"Ease back to the pose while the target passes behind, instead of snapping from one side to the other."`
}

func (c *Aim) suggest(s Context) {
	c.Target, c.FadeBehind, c.Softness = s.sight(s.Skeleton.Size()/6), true, Constant(15)
	c.MinPitch, c.MaxPitch, c.MinYaw, c.MaxYaw = Constant(-60), Constant(60), Constant(-80), Constant(80)
	if len(s.Bones) > 1 {
		c.Influence = Fade(1/float64(len(s.Bones)), 1)
	}
}

func (c *Aim) incomplete() string {
	if sameAxis(c.AimAxis, c.UpAxis) {
		return "its aim axis and its up axis are the same"
	}
	return ""
}
