package rig

func init() {
	declare[Twist](Type{
		Name: "twist", Label: "Twist", Category: Copying,
		Help: "Gives the bone a share of its target's twist and none of its swing, as a forearm follows the wrist.",
	})
}

// Twist gives a bone a share of its target's twist, and none of its swing.
type Twist struct {
	Common
	Target       Target `rig:"target" refers:"node" required:"" help:"The bone whose twist is shared, such as the hand."`
	Axis         string `rig:"axis" default:"bone" choices:"bone,x,y,z" help:"The axis to twist about. Bone is the line that this bone runs along at rest, for the target too; X, Y and Z are each bone's own."`
	Share        Number `rig:"share" default:"1" range:"-4,4" slider:"-1,1" help:"How much of the target's twist it takes. Below 0 it undoes the twist, as at the top of an upper arm."`
	MixMode      string `rig:"mix_mode" default:"replace" choices:"replace,add" label:"Mix" help:"Whether the share replaces the bone's own twist or adds to it."`
	KeepChildren bool   `rig:"keep_children" help:"Turn its children back, so that a twist bone inside a limb leaves the hand where it is."`
}

func (c *Twist) suggest(s Context) {
	c.MixMode, c.KeepChildren = "add", true
	steps := float64(len(s.Bones) + 1)
	c.Share = s.falloff(twoDigits(1/steps), twoDigits(1-1/steps))
	c.Target = s.beyond()
}
