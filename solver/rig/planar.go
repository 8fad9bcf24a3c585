package rig

import "sinew/solver/anim"

func init() {
	declare[Planar](Type{
		Name: "planar", Label: "Planar", Category: Limiting,
		Help: "Keeps the bone lying in a plane through its head, and leaves its twist free.",
	})
}

// Planar keeps a bone lying in a plane through its head.
type Planar struct {
	Common
	Normal anim.Vec3 `rig:"normal" default:"[1,0,0]" help:"The direction at right angles to the plane. In local space it is in the bone's rest axes."`
	Play   Number    `rig:"play" range:"0,90" unit:"°" help:"How far it may lean out of the plane, to either side."`
	Soft
	OwnerSpace  string `rig:"owner_space" default:"local" choices:"world,local,local_with_parent,pose,custom" group:"Spaces" help:"The space that the plane is fixed in. Local is carried by the bone's parent."`
	SpaceObject Target `rig:"space_object" refers:"node" group:"Spaces" label:"Custom space" when:"owner_space=custom" help:"The bone or control whose axes are the custom space."`
}

// suggest keeps the plane in which the clips swing the bone most.
func (c *Planar) suggest(s Context) {
	axis, _, _ := s.widestTurn(s.Bones[0])
	if axis == s.longAxis() {
		axis = (axis + 1) % 3
	}
	var normal [3]float64
	normal[axis] = 1
	c.Normal = anim.VecOf(normal)
}

func (c *Planar) incomplete() string {
	if c.Normal.Unit() == (anim.Vec3{}) {
		return "its normal is zero"
	}
	return ""
}
