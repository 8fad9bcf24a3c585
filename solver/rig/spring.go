package rig

import (
	"sinew/solver/anim"
)

func init() {
	declare[Spring](Type{
		Name: "spring", Label: "Spring", Category: FollowThrough,
		Help: "Makes the bone's tail a mass, pulled toward where the constraints above put it, so that it lags, " +
			"overshoots and settles.",
	})
}

// Spring makes a bone's tail a mass, pulled toward where the constraints above put it.
// No field depends on the model's units.
type Spring struct {
	Common
	Frequency Number `rig:"frequency" default:"3" range:"0.05,60" slider:"0.5,10" unit:"Hz" help:"How fast it rings. Lower is floppier and lags more."`
	Damping   Number `rig:"damping" default:"0.5" range:"0,10" slider:"0,1.5" help:"The damping ratio: 0.1 rings on, 0.5 overshoots once, 1 never does."`
	Gravity   Number `rig:"gravity" range:"-20,20" slider:"0,3" unit:"g" help:"Weight on top of the authored pose. 1 is Earth's pull on a chain half a metre long."`
	Inertia   Number `rig:"inertia" default:"0.5" range:"0,4" slider:"0,1" help:"How much of the body's travel it feels. At 0 it reacts only to turning."`
	Center    Target `rig:"center" refers:"node" help:"A bone whose own travel and turning the chain does not feel. A chain goes by its first bone's."`
	Limit     Number `rig:"limit" default:"60" range:"0,180" unit:"°" label:"Cone limit" help:"The furthest it bends from where its parent carries it."`

	Exaggeration Number `rig:"exaggeration" default:"1" range:"0,5" slider:"0,3" group:"Art direction" help:"Scales the swing and keeps its timing. Limits and colliders still hold."`
	Overshoot    Number `rig:"overshoot" range:"0,0.99" group:"Art direction" help:"How far a released bone swings past its goal, as a share of where it started. Above 0 it takes the place of damping."`
	Settle       Number `rig:"settle" range:"0,20" slider:"0,3" unit:"s" group:"Art direction" help:"How long a released bone takes to come to rest, within 2%. Above 0 it takes the place of frequency."`
	Stretch      Number `rig:"stretch" range:"0,1" group:"Art direction" help:"How far it may slide along its length when pulled, as a share of that length. It moves the joint, so nothing shears."`
	TwistFollow  Number `rig:"twist_follow" default:"1" range:"0,1" group:"Art direction" help:"At 1 it rolls with its parent at once; at 0 the roll lags and rings too."`

	Drag          Number    `rig:"drag" range:"0,1000" slider:"0,3" unit:"g" group:"Wind" label:"Air drag" help:"The headwind that the body makes by travelling, at one body length a second. It streams a cape out behind root motion."`
	Wind          Number    `rig:"wind" range:"0,20" slider:"0,3" unit:"g" group:"Wind" help:"The wind's push, in the same measure as gravity."`
	WindDirection anim.Vec3 `rig:"wind_direction" default:"[0,0,-1]" group:"Wind" label:"Direction" help:"Where it blows to, in glTF's world axes. In a drive it turns with the character."`
	Gust          Number    `rig:"gust" default:"0.6" range:"0,2" group:"Wind" label:"Gusts" help:"How much the wind varies, as a share of its strength."`
	GustFrequency Number    `rig:"gust_frequency" default:"1" range:"0.05,10" unit:"Hz" group:"Wind" label:"Gust rate" help:"How often gusts come. On a loop they are fitted to repeat with it."`
	Seed          int       `rig:"seed" range:"0,1000000" slider:"0,100" group:"Wind" help:"Picks the pattern of gusts."`

	Collide       bool     `rig:"collide" default:"true" group:"Collision" label:"Colliders" help:"Keep out of the rig's colliders."`
	Colliders     []string `rig:"colliders" refers:"collider" group:"Collision" label:"Only these" when:"collide" help:"The colliders to keep out of, by name. Empty is all of them."`
	CollideGround bool     `rig:"collide_ground" group:"Collision" label:"Ground" help:"Keep above the ground."`
	Radius        Number   `rig:"radius" default:"0.03" range:"0,5" slider:"0,0.3" group:"Collision" help:"The bone's thickness, as a share of its chain's length."`
	Friction      Number   `rig:"friction" default:"0.2" range:"0,2" slider:"0,1" group:"Collision" help:"How much a contact resists sliding."`

	Simulation
}

func (c *Spring) suggest(s Context) { c.Frequency = s.falloff(3.5, 2.5) }

func init() {
	declare[Delay](Type{
		Name: "delay", Label: "Delay", Category: FollowThrough,
		Help: "Turns each bone as it was turned a moment ago: overlap with no bounce.",
	})
}

// Delay gives a bone the rotation in the world that it had a moment ago.
type Delay struct {
	Common
	Seconds Number `rig:"seconds" default:"0.04" range:"0,1" slider:"0,0.25" unit:"s" help:"How far the bone runs behind its parent. Along a chain the delays add up, to 4 seconds at most."`
}
