package preset

import (
	"slices"

	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/solver/tools/bodyfit"
)

// FitColliders covers the body's skin with tapered capsules, in each region that has no fitted collider yet.
// It returns how many it added.
func FitColliders(r *rig.Rig, c Character) (*rig.Rig, int) {
	edited := r.Clone()
	c.addColliders(edited, func(bodyfit.Capsule) bool { return true })
	return edited, len(edited.Colliders) - len(r.Colliders)
}

// addColliders adds each region that has a capsule that is wanted, and returns those capsules as it named them.
func (c Character) addColliders(r *rig.Rig, wanted func(bodyfit.Capsule) bool) (added []bodyfit.Capsule) {
	var simulated []int
	for _, bone := range c.swinging(r.Stacks...) {
		simulated = append(simulated, bone.node)
	}
	capsules, before := bodyfit.Fit(c.Skeleton, c.Body, simulated), r.Colliders
	chosen, covered := map[string]bool{}, map[string]bool{}
	for _, capsule := range capsules {
		chosen[capsule.Name] = chosen[capsule.Name] || wanted(capsule)
		covered[capsule.Name] = covered[capsule.Name] || slices.ContainsFunc(before, func(other rig.Collider) bool {
			return other.Fitted && other.Bone == c.Skeleton.Label(capsule.Bone)
		})
	}
	for _, capsule := range capsules {
		if !chosen[capsule.Name] || covered[capsule.Name] {
			continue
		}
		collider := rig.Default[rig.Collider]()
		collider.Bone, collider.Fitted = c.Skeleton.Label(capsule.Bone), true
		// A spring that lists a collider by name must not come to feel these too.
		collider.Name = unused(capsule.Name, func(name string) bool {
			return slices.ContainsFunc(before, func(other rig.Collider) bool { return other.Name == name })
		})
		collider.Center, collider.Radius = capsule.Center, capsule.Radius
		if capsule.End != capsule.Center {
			collider.Shape, collider.End = "capsule", capsule.End
			if capsule.EndRadius != capsule.Radius {
				collider.EndRadius = capsule.EndRadius
			}
		}
		capsule.Name = collider.Name
		r.Colliders, added = append(r.Colliders, collider), append(added, capsule)
	}
	return added
}

// swingingBone is a simulated bone, in the world at rest.
type swingingBone struct {
	node int
	tail anim.Vec3
	// lever is the distance from its chain's first head to its tail.
	lever float64
}

// swinging lists the bones of the stacks that have a spring or a cloth.
func (c Character) swinging(stacks ...rig.Stack) (all []swingingBone) {
	for _, stack := range stacks {
		whole := chain{Character: c}
		for _, name := range stack.Bones {
			node, _ := c.Skeleton.Lookup(name)
			whole.nodes = append(whole.nodes, node)
		}
		simulated := slices.ContainsFunc(stack.Constraints, func(constraint rig.Constraint) bool {
			_, ok := rig.CollidersOf(constraint)
			return ok
		})
		if !simulated || slices.Contains(whole.nodes, -1) {
			continue
		}
		for _, strand := range whole.separate() {
			root := c.head(strand.below(-1)[0])
			for _, node := range strand.nodes {
				all = append(all, swingingBone{node, c.tail(node), root.Dist(c.tail(node))})
			}
		}
	}
	return all
}

func hasCloth(stacks []rig.Stack) bool {
	return slices.ContainsFunc(stacks, func(stack rig.Stack) bool {
		return slices.ContainsFunc(stack.Constraints, func(constraint rig.Constraint) bool {
			cloth, ok := constraint.(*rig.Cloth)
			return ok && cloth.Collide
		})
	})
}

// fitForCloth gives a rig that has no colliders a body for the cloth of its stacks from first on.
func (c Character) fitForCloth(r *rig.Rig, first int) {
	if len(r.Colliders) == 0 && hasCloth(r.Stacks[first:]) {
		c.addColliders(r, func(bodyfit.Capsule) bool { return true })
	}
}

// addReachableColliders fits the colliders that the stacks added since before could touch. For cloth that is the
// whole body: it falls wherever gravity takes it, and a hand or a knee can meet it anywhere. A spring is then kept
// to those that it would have had without the cloth.
func (c Character) addReachableColliders(r, before *rig.Rig, draped []int) {
	stacks := r.Stacks[len(before.Stacks):]
	whole, reaches := hasCloth(stacks), map[*rig.Spring]func(bodyfit.Capsule) bool{}
	for _, stack := range stacks {
		for _, constraint := range stack.Constraints {
			if spring, ok := constraint.(*rig.Spring); ok && spring.Collide {
				bones := c.swinging(stack)
				reaches[spring] = func(capsule bodyfit.Capsule) bool { return c.springReaches(bones, draped, capsule) }
			}
		}
	}
	added := c.addColliders(r, func(capsule bodyfit.Capsule) bool {
		for _, reach := range reaches {
			if reach(capsule) {
				return true
			}
		}
		return whole
	})
	unnamed := slices.ContainsFunc(before.Colliders, func(collider rig.Collider) bool { return collider.Name == "" })
	if !whole || unnamed || len(added) == 0 {
		return
	}
	for spring, reach := range reaches {
		var names []string
		for _, collider := range before.Colliders {
			if !collider.Inside && collider.Shape != "plane" && !slices.Contains(names, collider.Name) {
				names = append(names, collider.Name)
			}
		}
		for _, capsule := range added {
			if reach(capsule) && !slices.Contains(names, capsule.Name) {
				names = append(names, capsule.Name)
			}
		}
		choice, _ := rig.CollidersOf(spring)
		choice.Set(names)
	}
}

// springReaches reports whether some sprung bones could touch a capsule. Only draped ones count for a limb's:
// running legs pinch a tail that the clips already steer between them.
func (c Character) springReaches(bones []swingingBone, draped []int, capsule bodyfit.Capsule) bool {
	world := c.Skeleton.RestWorld()[capsule.Bone]
	from, to := world.Point(capsule.Center), world.Point(capsule.End)
	axis, length := to.Sub(from).Unit(), from.Dist(to)
	allowance := max(capsule.Radius, capsule.EndRadius) * worldScale(world)
	if capsule.Limb { // it swings to meet the chain
		allowance += length / 2
	}
	return slices.ContainsFunc(bones, func(bone swingingBone) bool {
		const swing = 0.7 // a spring seldom doubles back on itself
		near := func(p anim.Vec3) bool {
			return p.Dist(from.AddScaled(axis, min(max(p.Sub(from).Dot(axis), 0), length))) < swing*bone.lever+allowance
		}
		if slices.Contains(draped, bone.node) {
			return near(c.head(bone.node)) || near(bone.tail)
		}
		return !capsule.Limb && near(bone.tail)
	})
}
