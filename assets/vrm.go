package assets

import (
	"slices"
	"strings"

	"sinew/assets/internal/jsontree"
	"sinew/solver/anim"
)

// avatar is the body, spring bones and node constraints of a VRM file, of either version, in glTF's axes.
type avatar struct {
	// version is 0 for VRM 0.x, whose models face -Z, and 1 for VRM 1.0, whose models face +Z.
	version     int
	humanoid    []humanBone
	springs     []springChain
	colliders   []springCollider
	constraints []nodeConstraint
}

// humanBone is the node that plays a part of the body.
type humanBone struct {
	role string // as VRM 1.0 names it, such as "leftUpperLeg"
	node int
}

// springChain is joints that swing, each a descendant of the one before.
type springChain struct {
	name   string
	joints []springJoint
	// end is the node at the last joint's tail. It is -1 in VRM 0.x, where leaves swing too.
	end int
	// center is the node whose own motion does not stir the chain, or -1.
	center    int
	colliders []int // indices into [avatar.colliders]
}

// springJoint is one swinging joint, with VRM's own settings.
type springJoint struct {
	node                          int
	stiffness, drag, gravityPower float64
	gravityDirection              anim.Vec3 // in world space
	hitRadius                     float64
}

// springCollider is a sphere, a capsule from offset to tail, or a plane through offset, in a node's space.
type springCollider struct {
	node           int
	capsule, plane bool
	// inside is set for a sphere or capsule that keeps joints in.
	inside       bool
	normal       anim.Vec3 // a plane's
	offset, tail anim.Vec3 // equal for a sphere
	radius       float64
}

// maxColliderUses bounds the chains times their colliders. Real avatars have a few thousand.
const maxColliderUses = 1 << 20

// avatarReader skips what refers to a node or collider that is not there.
type avatarReader struct {
	avatar
	skeleton     *anim.Skeleton
	groups       [][]int // the colliders of each collider group
	colliderUses int
	sprung       []bool
}

func readAvatar(root jsontree.Value, skeleton *anim.Skeleton) *avatar {
	extensions := root.Get("extensions")
	r := avatarReader{skeleton: skeleton, sprung: make([]bool, len(skeleton.Nodes))}
	r.readConstraints(root)
	switch body, springs := extensions.Get("VRMC_vrm"), extensions.Get("VRMC_springBone"); {
	case body.Exists() || springs.Exists():
		r.readVersion1(body, springs)
	case extensions.Get("VRM").Exists():
		r.readVersion0(extensions.Get("VRM"))
	case len(r.constraints) > 0:
		r.version = 1
	default:
		return nil
	}
	return &r.avatar
}

// node reads an index, which is -1 if it names no node.
func (r *avatarReader) node(json jsontree.Value) int {
	if node := json.IntOr(-1); node >= 0 && node < len(r.skeleton.Nodes) {
		return node
	}
	return -1
}

func (r *avatarReader) addHumanBone(role string, json jsontree.Value) {
	if node := r.node(json.Get("node")); node >= 0 {
		r.humanoid = append(r.humanoid, humanBone{role, node})
	}
}

// newChain starts a chain from a spring's center and collider groups.
func (r *avatarReader) newChain(name string, json jsontree.Value) springChain {
	chain := springChain{name: name, end: -1, center: r.node(json.Get("center"))}
	for _, reference := range json.Get("colliderGroups").Items() {
		if group := reference.IntOr(-1); group >= 0 && group < len(r.groups) && r.colliderUses < maxColliderUses {
			chain.colliders = append(chain.colliders, r.groups[group]...)
			r.colliderUses += len(r.groups[group])
		}
	}
	slices.Sort(chain.colliders)
	chain.colliders = slices.Compact(chain.colliders)
	return chain
}

func readSpringJoint(json jsontree.Value, stiffnessKey string, gravity anim.Vec3) springJoint {
	return springJoint{
		stiffness:        json.Get(stiffnessKey).FloatOr(1),
		drag:             json.Get("dragForce").FloatOr(0.5),
		gravityPower:     json.Get("gravityPower").FloatOr(0),
		gravityDirection: gravity,
		hitRadius:        json.Get("hitRadius").FloatOr(0),
	}
}

func vectorOr(json jsontree.Value, fallback anim.Vec3) anim.Vec3 {
	v := fallback.Array()
	json.Floats(v[:])
	return anim.VecOf(v)
}

func (r *avatarReader) readVersion1(body, springs jsontree.Value) {
	r.version = 1
	body.Each("humanoid/humanBones/*", func(bone jsontree.Value) { r.addHumanBone(bone.Key(), bone) })
	numbers := map[int]int{}
	for i, json := range springs.Get("colliders").Items() {
		if c, ok := r.readCollider(json); ok {
			numbers[i], r.colliders = len(r.colliders), append(r.colliders, c)
		}
	}
	for _, json := range springs.Get("colliderGroups").Items() {
		var group []int
		for _, reference := range json.Get("colliders").Items() {
			if number, ok := numbers[reference.IntOr(-1)]; ok {
				group = append(group, number)
			}
		}
		r.groups = append(r.groups, group)
	}
	for _, json := range springs.Get("springs").Items() {
		r.addSpring(json)
	}
}

// readCollider prefers a collider's extended shape to the one that stands in for it in older runtimes.
func (r *avatarReader) readCollider(json jsontree.Value) (springCollider, bool) {
	for _, from := range []jsontree.Value{json.Get("extensions").Get("VRMC_springBone_extended_collider"), json} {
		for _, kind := range []string{"capsule", "sphere", "plane"} {
			shape := from.Get("shape").Get(kind)
			if !shape.Exists() {
				continue
			}
			c := springCollider{node: r.node(json.Get("node")), capsule: kind == "capsule", plane: kind == "plane"}
			c.offset, c.radius = vectorOr(shape.Get("offset"), anim.Vec3{}), shape.Get("radius").FloatOr(0)
			c.tail, c.inside = c.offset, shape.Get("inside").Bool()
			if c.capsule {
				c.tail = vectorOr(shape.Get("tail"), anim.Vec3{})
			} else if c.plane {
				c.normal = vectorOr(shape.Get("normal"), anim.Vec3{Z: 1})
			}
			return c, c.node >= 0
		}
	}
	return springCollider{}, false
}

func (r *avatarReader) addSpring(json jsontree.Value) {
	chain := r.newChain(json.Get("name").Text(), json)
	for _, json := range json.Get("joints").Items() {
		joint := readSpringJoint(json, "stiffness", vectorOr(json.Get("gravityDir"), anim.Vec3{Y: -1}))
		if joint.node = r.node(json.Get("node")); joint.node >= 0 {
			chain.joints = append(chain.joints, joint)
		}
	}
	if last := len(chain.joints) - 1; last > 0 {
		chain.joints, chain.end = chain.joints[:last], chain.joints[last].node
		r.springs = append(r.springs, chain)
	}
}

// unityVector reads a vector that VRM 0.x left in Unity's axes, whose Z is opposite.
func unityVector(json jsontree.Value, y float64) anim.Vec3 {
	return anim.Vec3{X: json.Get("x").FloatOr(0), Y: json.Get("y").FloatOr(y), Z: 0 - json.Get("z").FloatOr(0)}
}

func (r *avatarReader) readVersion0(vrm jsontree.Value) {
	thumbs := strings.NewReplacer("ThumbProximal", "ThumbMetacarpal", "ThumbIntermediate", "ThumbProximal")
	vrm.Each("humanoid/humanBones/*", func(bone jsontree.Value) { r.addHumanBone(thumbs.Replace(bone.Get("bone").Text()), bone) })
	vrm.Each("secondaryAnimation/colliderGroups/*", func(json jsontree.Value) {
		var group []int
		for _, sphere := range json.Get("colliders").Items() {
			if node, offset := r.node(json.Get("node")), unityVector(sphere.Get("offset"), 0); node >= 0 {
				group = append(group, len(r.colliders))
				r.colliders = append(r.colliders, springCollider{node: node, offset: offset, tail: offset, radius: sphere.Get("radius").FloatOr(0)})
			}
		}
		r.groups = append(r.groups, group)
	})
	vrm.Each("secondaryAnimation/boneGroups/*", func(json jsontree.Value) {
		chain := r.newChain(json.Get("comment").Text(), json)
		joint := readSpringJoint(json, "stiffiness", unityVector(json.Get("gravityDir"), -1)) // so spelt in the specification
		for _, root := range json.Get("bones").Items() {
			r.addTree(r.node(root), chain, joint)
		}
	})
}

// addTree makes every node from root down swing. A chain follows first children, and other
// children start their own.
func (r *avatarReader) addTree(root int, settings springChain, joint springJoint) {
	for starts := []int{root}; len(starts) > 0; starts = starts[1:] {
		chain := settings
		for joint.node = starts[0]; joint.node >= 0 && !r.sprung[joint.node]; {
			chain.joints, r.sprung[joint.node] = append(chain.joints, joint), true
			if children := r.skeleton.Children(joint.node); len(children) > 0 {
				joint.node, starts = children[0], append(starts, children[1:]...)
			}
		}
		if len(chain.joints) > 0 {
			r.springs = append(r.springs, chain)
		}
	}
}
