package rig

import (
	"slices"

	"sinew/solver/anim"
)

// Collider is a shape that springs cannot enter, or cannot leave. Its sizes are in its bone's space.
type Collider struct {
	Name   string    `rig:"name" help:"What a spring's or a cloth's list of colliders calls it. Several may share a name."`
	Shape  string    `rig:"shape" default:"sphere" choices:"sphere,capsule,plane" help:"Its shape."`
	Bone   string    `rig:"bone" refers:"node" help:"The bone or control that carries it. Without one it stays in the world."`
	Center anim.Vec3 `rig:"center" unit:"units" help:"A sphere's centre, one end of a capsule, or a point on a plane."`
	End    anim.Vec3 `rig:"end" unit:"units" when:"shape=capsule" help:"A capsule's other end."`
	Normal anim.Vec3 `rig:"normal" default:"[0,1,0]" when:"shape=plane" help:"Points to the side of a plane that is free."`
	Radius float64   `rig:"radius" default:"0.1" range:"0," unit:"units" when:"shape=sphere|capsule" help:"A sphere's or a capsule's radius."`
	// EndRadius is 0 where it is the same as Radius.
	EndRadius float64 `rig:"end_radius" range:"0," unit:"units" when:"shape=capsule" help:"A tapered capsule's radius at its other end. 0 is the same as radius."`
	Inside    bool    `rig:"inside" when:"shape=sphere|capsule" label:"Keep inside" help:"Springs and cloth stay inside it, instead of outside."`
	Fitted    bool    `rig:"fitted" when:"shape=sphere|capsule" label:"Fitted to skin" help:"It stands for the body's skin: a spring that overlaps it at rest may stay that deep, and so keeps its modelled shape."`
}

// Rounded returns the collider with its sizes to four figures.
func (c Collider) Rounded() Collider {
	for _, v := range []*anim.Vec3{&c.Center, &c.End, &c.Normal} {
		*v = RoundVector(*v, Decimals(4, v.Len()))
	}
	c.Radius = Round(c.Radius, Decimals(4, c.Radius))
	c.EndRadius = Round(c.EndRadius, Decimals(4, c.EndRadius))
	return c
}

// ColliderChoice points at a constraint's choice of colliders. An empty list of names means them all.
type ColliderChoice struct {
	Collide *bool
	Only    *[]string
}

// CollidersOf returns the choice that a spring or a cloth has. Other constraints have none.
func CollidersOf(c Constraint) (ColliderChoice, bool) {
	switch c := c.(type) {
	case *Spring:
		return ColliderChoice{&c.Collide, &c.Colliders}, true
	case *VRMSpring:
		return ColliderChoice{&c.Collide, &c.Colliders}, true
	case *Cloth:
		return ColliderChoice{&c.Collide, &c.Colliders}, true
	}
	return ColliderChoice{}, false
}

// All reports whether it feels every collider, including any that is added.
func (c ColliderChoice) All() bool { return *c.Collide && len(*c.Only) == 0 }

// Has reports whether it feels a collider.
func (c ColliderChoice) Has(collider *Collider) bool {
	return c.All() || *c.Collide && slices.Contains(*c.Only, collider.Name)
}

// Set has it feel only the colliders with some names, which may be none.
func (c ColliderChoice) Set(names []string) { *c.Collide, *c.Only = len(names) > 0, names }

// Link ties neighbouring sprung chains together, bone by bone.
type Link struct {
	Chains    []string `rig:"chains" refers:"node" required:"" help:"The first bone of each chain, in order across the cloth."`
	Stiffness float64  `rig:"stiffness" default:"0.8" range:"0,1" help:"How firmly neighbours keep their distance."`
	Closed    bool     `rig:"closed" help:"Tie the last chain to the first, as round a skirt."`
}
