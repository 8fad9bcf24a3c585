package preset

import (
	"slices"

	"sinew/solver/anim"
	"sinew/solver/rig"
)

// region is a piece of the body that gets one collider.
type region struct {
	name    string
	carrier int
	bones   []int
	along   anim.Vec3
	limb    bool
}

// FitColliders adds a snug capsule or sphere for the head, the trunk and each long bone of the
// limbs, wherever the rig has none yet. Each is kept clear of the rig's springs at rest, and left
// out if it cannot be. It returns how many it added.
func FitColliders(r *rig.Rig, c Character) (*rig.Rig, int) {
	edited := r.Clone()
	c.addColliders(edited, func(region, capsule) bool { return true })
	return edited, len(edited.Colliders) - len(r.Colliders)
}

func (c Character) addColliders(r *rig.Rig, wanted func(region, capsule) bool) {
	springs, regions := c.springs(r), c.regions()
	skins := c.skins(regions, springs)
	for i, part := range regions {
		covered := slices.ContainsFunc(r.Colliders, func(collider rig.Collider) bool {
			node, _ := c.Skeleton.Lookup(collider.Bone)
			return slices.Contains(part.bones, node)
		})
		if covered || len(skins[i]) < 4 {
			continue
		}
		shape, ok := keepClear(c.fitCapsule(skins[i], part), springs)
		if ok && shape.radius > 0.004*c.Skeleton.Size() && wanted(part, shape) {
			r.Colliders = append(r.Colliders, c.collider(part, shape))
		}
	}
}

// sprung is a bone with a spring.
type sprung struct {
	node     int
	rod      capsule
	collides bool
	lever    float64 // from its chain's first head to its own tail
}

func (c Character) springs(r *rig.Rig) []sprung {
	var all []sprung
	for _, stack := range r.Stacks {
		whole, places := chain{Character: c}, stack.Places(c.Skeleton)
		for _, name := range stack.Bones {
			node, _ := c.Skeleton.Lookup(name)
			whole.nodes = append(whole.nodes, node)
		}
		for _, constraint := range stack.Constraints {
			spring, ok := constraint.(*rig.Spring)
			if !ok || slices.Contains(whole.nodes, -1) {
				continue
			}
			for _, strand := range whole.separate() {
				root, length := c.head(strand.below(-1)[0]), strand.length()
				for _, node := range strand.nodes {
					rod := capsule{c.head(node), c.tail(node),
						length * spring.Radius.At(places[slices.Index(whole.nodes, node)])}
					all = append(all,
						sprung{node, rod, spring.Collide && len(spring.Colliders) == 0, root.Dist(rod.to)})
				}
			}
		}
	}
	return all
}

// regions divides the trunk in up to three, and gives the head, a long neck and each segment of a limb their own.
func (c Character) regions() []region {
	var regions []region
	add := func(name string, bones []int, limb bool) {
		if len(bones) > 0 && bones[0] >= 0 {
			along := c.tail(bones[len(bones)-1]).Sub(c.head(bones[0])).Unit()
			regions = append(regions, region{name, bones[(len(bones)-1)/2], bones, along, limb})
		}
	}
	body := c.Body
	add("hips", []int{body.Hips}, false)
	belly := len(body.Spine) / 2
	add("belly", body.Spine[:belly], false)
	add("chest", body.Spine[belly:], false)
	if len(body.Neck) > 1 {
		add("neck", body.Neck, false)
	}
	add("head", []int{body.Head}, false)
	for i, limb := range slices.Concat(body.Legs, body.Arms) {
		name := limb.Side.String() + " leg"
		if i >= len(body.Legs) {
			name = limb.Side.String() + " arm"
		}
		bones := limb.Chain(c.Skeleton)
		for _, segment := range slices.Backward(limb.Segments()) {
			if at := slices.Index(bones, segment); at >= 0 {
				add(name, bones[at:], true)
				bones = bones[:at]
			}
		}
	}
	return regions
}

// skins gathers each region's vertices, in the world. A bone outside every region, such as a jaw
// or a rib, counts for the trunk region above it. What is loose or sprung counts for none.
func (c Character) skins(regions []region, springs []sprung) [][]anim.Vec3 {
	const inherit, apart = -1, -2
	owner := slices.Repeat([]int{inherit}, len(c.Skeleton.Nodes))
	mark := func(value int, nodes ...int) {
		for _, node := range nodes {
			if node >= 0 {
				owner[node] = value
			}
		}
	}
	mark(apart, c.Body.Neck...)
	for _, limb := range c.Body.Limbs() {
		mark(apart, limb.Upper, limb.End)
	}
	for i, part := range regions {
		mark(i, part.bones...)
	}
	for _, part := range c.Body.Loose(c.Skeleton) {
		mark(apart, part.Bones...)
	}
	for _, s := range springs {
		mark(apart, s.node)
	}
	skins := make([][]anim.Vec3, len(regions))
	for _, node := range c.Skeleton.Order() {
		n := &c.Skeleton.Nodes[node]
		if owner[node] == inherit && n.Parent >= 0 {
			above := &c.Skeleton.Nodes[n.Parent]
			if held := !n.Joint && len(above.Skin.Points) > 0; !held { // a sword is no part of the arm
				owner[node] = owner[n.Parent]
			}
		}
		at := owner[node]
		if at == inherit && n.Joint && node != c.Body.Root {
			at = c.nearestOfTrunk(regions, node) // exported control rigs leave skinned bones outside the hierarchy
		}
		if at >= 0 {
			for _, p := range c.Skeleton.BodyPoints(node) {
				skins[at] = append(skins[at], c.Skeleton.RestWorld()[node].Point(p))
			}
		}
	}
	return skins
}

func (c Character) nearestOfTrunk(regions []region, node int) int {
	nearest, least := -1, 0.1*c.Skeleton.Size()
	for i, part := range regions {
		if distance := c.head(node).Dist(c.head(part.carrier)); !part.limb && distance < least {
			nearest, least = i, distance
		}
	}
	return nearest
}

func (c Character) collider(part region, shape capsule) rig.Collider {
	world := c.Skeleton.RestWorld()[part.carrier]
	toBone, _ := world.Inverse()
	radius := shape.radius / worldScale(world)
	collider := rig.Default[rig.Collider]()
	collider.Name, collider.Bone, collider.Radius = part.name, c.Skeleton.Label(part.carrier),
		roundTo(radius, 10*radius)
	collider.Center = roundVec(toBone.Point(shape.from), 10*radius)
	if shape.from != shape.to {
		collider.Shape, collider.End = "capsule", roundVec(toBone.Point(shape.to), 10*radius)
	}
	return collider
}
