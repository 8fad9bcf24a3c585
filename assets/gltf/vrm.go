package gltf

import (
	"slices"
	"strings"

	"sinew/assets/gltf/internal/jsontree"
	"sinew/solver/anim"
	"sinew/solver/vrm"
)

// maxColliderUses bounds the chains times their colliders. Real avatars have a few thousand.
const maxColliderUses = 1 << 20

// avatarReader skips what refers to a node or collider that is not there.
type avatarReader struct {
	vrm.Avatar
	skeleton     *anim.Skeleton
	groups       [][]int // the colliders of each collider group
	colliderUses int
	sprung       []bool
}

func readAvatar(root jsontree.Value, skeleton *anim.Skeleton) *vrm.Avatar {
	extensions := root.Get("extensions")
	r := avatarReader{skeleton: skeleton, sprung: make([]bool, len(skeleton.Nodes))}
	r.readConstraints(root)
	switch body, springs := extensions.Get("VRMC_vrm"), extensions.Get("VRMC_springBone"); {
	case body.Exists() || springs.Exists():
		r.readVersion1(body, springs)
	case extensions.Get("VRM").Exists():
		r.readVersion0(extensions.Get("VRM"))
	case vrmAnimation(root).Exists():
		r.readVersion1(vrmAnimation(root), springs)
	case len(r.Constraints) > 0:
		r.Version = 1
	default:
		return nil
	}
	return &r.Avatar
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
		r.Humanoid = append(r.Humanoid, vrm.HumanBone{Role: role, Node: node})
	}
}

// newChain starts a chain from a spring's center and collider groups.
func (r *avatarReader) newChain(name string, json jsontree.Value) vrm.Chain {
	chain := vrm.Chain{Name: name, End: -1, Center: r.node(json.Get("center"))}
	for _, reference := range json.Get("colliderGroups").Items() {
		if group := reference.IntOr(-1); group >= 0 && group < len(r.groups) && r.colliderUses < maxColliderUses {
			chain.Colliders = append(chain.Colliders, r.groups[group]...)
			r.colliderUses += len(r.groups[group])
		}
	}
	slices.Sort(chain.Colliders)
	chain.Colliders = slices.Compact(chain.Colliders)
	return chain
}

func readSpringJoint(json jsontree.Value, stiffnessKey string, gravity anim.Vec3) vrm.Joint {
	return vrm.Joint{
		Stiffness:        json.Get(stiffnessKey).FloatOr(1),
		Drag:             json.Get("dragForce").FloatOr(0.5),
		GravityPower:     json.Get("gravityPower").FloatOr(0),
		GravityDirection: gravity,
		HitRadius:        json.Get("hitRadius").FloatOr(0),
	}
}

func vectorOr(json jsontree.Value, fallback anim.Vec3) anim.Vec3 {
	v := fallback.Array()
	json.Floats(v[:])
	return anim.VecOf(v)
}

func (r *avatarReader) readVersion1(body, springs jsontree.Value) {
	r.Version = 1
	body.Each("humanoid/humanBones/*", func(bone jsontree.Value) { r.addHumanBone(bone.Key(), bone) })
	numbers := map[int]int{}
	for i, json := range springs.Get("colliders").Items() {
		if c, ok := r.readCollider(json); ok {
			numbers[i], r.Colliders = len(r.Colliders), append(r.Colliders, c)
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
func (r *avatarReader) readCollider(json jsontree.Value) (vrm.Collider, bool) {
	for _, from := range []jsontree.Value{json.Get("extensions").Get("VRMC_springBone_extended_collider"), json} {
		for _, kind := range []string{"capsule", "sphere", "plane"} {
			shape := from.Get("shape").Get(kind)
			if !shape.Exists() {
				continue
			}
			c := vrm.Collider{Node: r.node(json.Get("node")), Capsule: kind == "capsule", Plane: kind == "plane"}
			c.Offset, c.Radius = vectorOr(shape.Get("offset"), anim.Vec3{}), shape.Get("radius").FloatOr(0)
			c.Tail, c.Inside = c.Offset, shape.Get("inside").Bool()
			if c.Capsule {
				c.Tail = vectorOr(shape.Get("tail"), anim.Vec3{})
			} else if c.Plane {
				c.Normal = vectorOr(shape.Get("normal"), anim.Vec3{Z: 1})
			}
			return c, c.Node >= 0
		}
	}
	return vrm.Collider{}, false
}

func (r *avatarReader) addSpring(json jsontree.Value) {
	chain := r.newChain(json.Get("name").Text(), json)
	for _, json := range json.Get("joints").Items() {
		joint := readSpringJoint(json, "stiffness", vectorOr(json.Get("gravityDir"), anim.Vec3{Y: -1}))
		joint.Node = r.node(json.Get("node"))
		if joint.Node >= 0 {
			chain.Joints = append(chain.Joints, joint)
		}
	}
	if last := len(chain.Joints) - 1; last > 0 {
		chain.Joints, chain.End = chain.Joints[:last], chain.Joints[last].Node
		r.Springs = append(r.Springs, chain)
	}
}

// unityVector reads a vector that VRM 0.x left in Unity's axes, whose Z is opposite.
func unityVector(json jsontree.Value, y float64) anim.Vec3 {
	return anim.Vec3{X: json.Get("x").FloatOr(0), Y: json.Get("y").FloatOr(y), Z: 0 - json.Get("z").FloatOr(0)}
}

func (r *avatarReader) readVersion0(root jsontree.Value) {
	thumbs := strings.NewReplacer("ThumbProximal", "ThumbMetacarpal", "ThumbIntermediate", "ThumbProximal")
	root.Each("humanoid/humanBones/*", func(bone jsontree.Value) {
		r.addHumanBone(thumbs.Replace(bone.Get("bone").Text()), bone)
	})
	root.Each("secondaryAnimation/colliderGroups/*", func(json jsontree.Value) {
		var group []int
		for _, sphere := range json.Get("colliders").Items() {
			if node, offset := r.node(json.Get("node")), unityVector(sphere.Get("offset"), 0); node >= 0 {
				group = append(group, len(r.Colliders))
				r.Colliders = append(r.Colliders,
					vrm.Collider{Node: node, Offset: offset, Tail: offset, Radius: sphere.Get("radius").FloatOr(0)})
			}
		}
		r.groups = append(r.groups, group)
	})
	root.Each("secondaryAnimation/boneGroups/*", func(json jsontree.Value) {
		chain := r.newChain(json.Get("comment").Text(), json)
		// so spelt in the specification
		joint := readSpringJoint(json, "stiffiness", unityVector(json.Get("gravityDir"), -1))
		for _, root := range json.Get("bones").Items() {
			r.addTree(r.node(root), chain, joint)
		}
	})
}

// addTree makes every node from root down swing. A chain follows first children, and other
// children start their own.
func (r *avatarReader) addTree(root int, settings vrm.Chain, joint vrm.Joint) {
	for starts := []int{root}; len(starts) > 0; starts = starts[1:] {
		chain := settings
		for joint.Node = starts[0]; joint.Node >= 0 && !r.sprung[joint.Node]; {
			chain.Joints, r.sprung[joint.Node] = append(chain.Joints, joint), true
			if children := r.skeleton.Children(joint.Node); len(children) > 0 {
				joint.Node, starts = children[0], append(starts, children[1:]...)
			}
		}
		if len(chain.Joints) > 0 {
			r.Springs = append(r.Springs, chain)
		}
	}
}

func (r *avatarReader) readConstraints(root jsontree.Value) {
	axes := strings.NewReplacer("Positive", "", "Negative", "negative_")
	for node, json := range root.Get("nodes").Items() {
		for _, mode := range []string{"roll", "aim", "rotation"} {
			settings := json.Get("extensions").Get("VRMC_node_constraint").Get("constraint").Get(mode)
			c := vrm.NodeConstraint{Node: node, Source: r.node(settings.Get("source")), Mode: mode, Axis: "x"}
			c.Weight = min(max(settings.Get("weight").FloatOr(1), 0), 1)
			if mode != "rotation" {
				c.Axis = strings.ToLower(axes.Replace(settings.Get(mode + "Axis").Text()))
			}
			known := slices.Contains([]string{"x", "y", "z"}, strings.TrimPrefix(c.Axis, "negative_"))
			if c.Source >= 0 && c.Source != node && known {
				r.Constraints = append(r.Constraints, c)
				break
			}
		}
	}
}
