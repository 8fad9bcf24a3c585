package rig

import "sinew/solver/anim"

func init() {
	declare[Cloth](Type{
		Name: "cloth", Label: "Cloth", Category: FollowThrough,
		Help: "Real dynamics for what hangs: hair, capes, skirts and straps. Its surface keeps out of the body, " +
			"off the floor and over the cloth beneath it.",
	})
}

// Cloth simulates the bones of its stack as one piece of cloth, or as strands of hair.
// Its lengths are in metres, whatever the model's units.
type Cloth struct {
	Common
	Stiffness Number `rig:"stiffness" default:"0.3" range:"0,1" label:"Keeps shape" help:"How much it keeps its keyed shape: 0 is a limp chain, 0.3 cotton, 0.6 leather."`
	Damping   Number `rig:"damping" default:"0.4" range:"0,4" slider:"0,1" help:"How soon its swinging dies away."`
	Gravity   Number `rig:"gravity" default:"1" range:"0,20" slider:"0,3" unit:"×" label:"Weight" help:"How hard it is pulled down, as a multiple of real gravity. At any weight, it stands still in the shape that was modelled."`
	Inertia   Number `rig:"inertia" default:"1" range:"0,4" slider:"0,1" help:"How much of the body's travel it feels. 1 is real, and at 0 it reacts only to turning."`
	Limit     Number `rig:"limit" default:"180" range:"0,180" unit:"°" help:"How far each bone may leave its keyed direction, unless the body pushes it further."`
	Stretch   Number `rig:"stretch" default:"0.5" range:"0,4" slider:"0,1" help:"How much further apart than they are modelled neighbouring chains may go, as folds open. Bones never stretch."`

	Drag          Number    `rig:"drag" default:"0.5" range:"0,20" slider:"0,3" group:"Air" label:"Air drag" help:"How much the air holds it back and the wind carries it: 0.2 is leather, and 2 silk."`
	Headwind      Number    `rig:"headwind" default:"1" range:"0,4" slider:"0,2" group:"Air" help:"How much wind a clip that walks or runs in place gets from its ground speed. At 1 a cape streams as if the character travelled."`
	Wind          Number    `rig:"wind" range:"0,60" slider:"0,10" unit:"m/s" group:"Air" help:"The wind's speed."`
	WindDirection anim.Vec3 `rig:"wind_direction" default:"[0,0,-1]" group:"Air" label:"Direction" help:"Where it blows to, in glTF's world axes. In a drive it turns with the character."`
	Gust          Number    `rig:"gust" default:"0.4" range:"0,2" group:"Air" label:"Gusts" help:"How much the passing air varies, as a share of its speed."`
	GustFrequency Number    `rig:"gust_frequency" default:"1.5" range:"0.05,10" unit:"Hz" group:"Air" label:"Gust rate" help:"How often gusts come. On a loop they are fitted to repeat with it."`
	Seed          int       `rig:"seed" range:"0,1000000" slider:"0,100" group:"Air" help:"Picks the pattern of gusts."`

	Collide       bool     `rig:"collide" default:"true" group:"Collision" label:"Colliders" help:"Keep out of the rig's colliders."`
	Colliders     []string `rig:"colliders" refers:"collider" group:"Collision" label:"Only these" when:"collide" help:"The colliders to keep out of, by name. Empty is all of them."`
	CollideCloth  bool     `rig:"collide_cloth" default:"true" group:"Collision" label:"Other cloth" help:"Lie over the sheets of cloth that hang from lower down: hair over a cape, and a cape over a skirt."`
	CollideGround bool     `rig:"collide_ground" default:"true" group:"Collision" label:"Ground" help:"Lie on the ground, unless the clip takes the body below it."`
	Thickness     Number   `rig:"thickness" default:"0.012" range:"0,0.5" slider:"0,0.05" unit:"m" group:"Collision" help:"How far its surface keeps from what it touches. What is modelled closer stays as close."`
	Friction      Number   `rig:"friction" default:"0.4" range:"0,2" slider:"0,1" group:"Collision" help:"The friction coefficient of its contacts."`

	Simulation
}
