package rig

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
