package rig

import "sinew/solver/anim"

func init() {
	declare[VRMSpring](Type{
		Name: "vrm_spring", Label: "VRM spring", Category: FollowThrough,
		Help: "The spring bone of VRM players, at 60 frames a second and in their own numbers. What it shows is what " +
			"a game plays, and live springs export it as it is.",
	})
}

// VRMSpring simulates its bones as VRM's spring runtime does. Its lengths are the world's.
type VRMSpring struct {
	Common
	Stiffness        Number    `rig:"stiffness" default:"1" range:"0,1000000" slider:"0,4" unit:"units/s" help:"How fast the tail is drawn back to where its parent carries it."`
	DragForce        Number    `rig:"drag_force" default:"0.5" range:"0,1" help:"The share of its speed that the tail loses each frame. It makes a chain stream behind a moving body."`
	GravityPower     Number    `rig:"gravity_power" range:"-1000000,1000000" slider:"0,2" unit:"units/s" help:"How fast the tail is drawn along the direction of gravity."`
	GravityDirection anim.Vec3 `rig:"gravity_direction" default:"[0,-1,0]" help:"Where gravity pulls, in glTF's world axes. Its length multiplies the power."`
	Center           Target    `rig:"center" refers:"node" help:"A bone whose own travel and turning the chain does not feel. A chain goes by its first bone's."`

	Collide   bool     `rig:"collide" default:"true" group:"Collision" label:"Colliders" help:"Keep each bone's tail out of the rig's colliders. A tapered one counts at its mean radius."`
	Colliders []string `rig:"colliders" refers:"collider" group:"Collision" label:"Only these" when:"collide" help:"The colliders to keep out of, by name. Empty is all of them."`
	HitRadius Number   `rig:"hit_radius" range:"0,1000000" slider:"0,0.2" unit:"units" group:"Collision" help:"The radius of the ball at the bone's tail."`

	Simulation
}

func (c *VRMSpring) check() (field, problem string) { return checkOverrides(c) }
