package gltf

import (
	"math"
	"slices"

	"sinew/assets/gltf/internal/document"
	"sinew/assets/gltf/internal/jsontree"
	"sinew/assets/neutral"
	"sinew/solver/anim"
	"sinew/solver/vrm"
)

const (
	springExtension   = "VRMC_springBone"
	extendedColliders = "VRMC_springBone_extended_collider"
)

// withSprings gives a file an avatar's springs, in place of its own on the same joints. One that it has already is
// left as it is written, with whatever else is said of it.
func withSprings(root jsontree.Value, m *neutral.Model, avatar *vrm.Avatar) jsontree.Value {
	w := springWriter{avatar: avatar}
	var joints []int
	for _, spring := range avatar.Springs {
		if m.VRM == nil || !m.VRM.Has(spring, avatar.Colliders) {
			w.springs = append(w.springs, spring)
			for _, joint := range spring.Joints {
				joints = append(joints, joint.Node)
			}
		}
	}
	if len(w.springs) == 0 {
		return root
	}
	root = withoutRuntimeMotion(root, joints, m.Skeleton)
	extensions := jsontree.Object(root.Get("extensions").Members()...)
	if avatar.Version == 0 {
		body := extensions.Get("VRM")
		written := w.version0(body.Get("secondaryAnimation"), joints)
		return root.With("extensions", extensions.With("VRM", body.With("secondaryAnimation", written)))
	}
	root = root.With("extensions", extensions.With(springExtension, w.version1(extensions.Get(springExtension))))
	root = document.Declare(root, "extensionsUsed", springExtension)
	if w.extended {
		root = document.Declare(root, "extensionsUsed", extendedColliders)
	}
	return root
}

type springWriter struct {
	avatar  *vrm.Avatar
	springs []vrm.Chain
	// extended is set once a collider needs that extension.
	extended bool
}

// numbered appends to one of a file's lists, and writes what is asked for twice only once.
type numbered struct {
	items   []jsontree.Value
	numbers map[string]int
}

// newNumbered starts from a list's items, if anything that stays may refer to them.
func newNumbered(list jsontree.Value, needed bool) *numbered {
	n := &numbered{numbers: map[string]int{}}
	if needed {
		n.items = slices.Clone(list.Items())
	}
	for i, item := range n.items {
		n.numbers[item.String()] = i
	}
	return n
}

func (n *numbered) add(item jsontree.Value) int {
	text := item.String()
	if _, known := n.numbers[text]; !known {
		n.numbers[text], n.items = len(n.items), append(n.items, item)
	}
	return n.numbers[text]
}

func (w *springWriter) version1(old jsontree.Value) jsontree.Value {
	springs := slices.Clone(old.Get("springs").Items())
	colliders := newNumbered(old.Get("colliders"), len(springs) > 0)
	groups := newNumbered(old.Get("colliderGroups"), len(springs) > 0)
	for _, spring := range w.springs {
		var members, group []int
		for _, collider := range spring.Colliders {
			members = append(members, colliders.add(w.collider(w.avatar.Colliders[collider])))
		}
		if len(members) > 0 {
			group = []int{groups.add(jsontree.Object(indexList(members).As("colliders")))}
		}
		var joints []jsontree.Value
		for _, joint := range spring.Joints {
			joints = append(joints, jointNumbers(joint, "stiffness").
				With("gravityDir", shortJSON(joint.GravityDirection)).WithInt("node", joint.Node))
		}
		joints = append(joints, jsontree.Object().WithInt("node", spring.End))
		springs = append(springs, jsontree.Object(
			named(spring.Name), jsontree.Array(joints...).As("joints"), indexList(group).As("colliderGroups"),
			jsontree.Int(spring.Center).As("center").If(spring.Center >= 0),
		))
	}
	return jsontree.Object(old.Members()...).With("specVersion", jsontree.String("1.0")).
		With("colliders", jsontree.Array(colliders.items...).OmitEmpty()).
		With("colliderGroups", jsontree.Array(groups.items...).OmitEmpty()).With("springs", jsontree.Array(springs...))
}

func jointNumbers(joint vrm.Joint, stiffnessKey string) jsontree.Value {
	return jsontree.Object(
		short(joint.Stiffness).As(stiffnessKey), short(joint.Drag).As("dragForce"),
		short(joint.GravityPower).As("gravityPower"), short(joint.HitRadius).As("hitRadius"),
	)
}

// collider writes a plane or an inside shape with the stand-in that the specification suggests for older runtimes.
func (w *springWriter) collider(c vrm.Collider) jsontree.Value {
	json := jsontree.Object().WithInt("node", c.Node)
	if !c.Plane && !c.Inside {
		return json.With("shape", shapeJSON(c))
	}
	w.extended = true
	standIn := vrm.Collider{Offset: anim.Vec3{Y: -10 * vrm.PlaneRadius}}
	if c.Plane {
		standIn = vrm.Collider{Offset: c.Offset.AddScaled(c.Normal, -vrm.PlaneRadius), Radius: vrm.PlaneRadius}
	}
	extension := jsontree.Object(jsontree.String("1.0").As("specVersion"), shapeJSON(c).As("shape"))
	return json.With("shape", shapeJSON(standIn)).With("extensions", jsontree.Object(extension.As(extendedColliders)))
}

func shapeJSON(c vrm.Collider) jsontree.Value {
	shape := jsontree.Object(shortJSON(c.Offset).As("offset"))
	if c.Plane {
		return jsontree.Object(shape.With("normal", shortJSON(c.Normal)).As("plane"))
	}
	shape = shape.With("radius", short(c.Radius)).With("inside", jsontree.Bool(true).If(c.Inside))
	if c.Capsule {
		return jsontree.Object(shape.With("tail", shortJSON(c.Tail)).As("capsule"))
	}
	return jsontree.Object(shape.As("sphere"))
}

// version0 takes each spring for a tree that has the numbers of its first joint, and each collider for a sphere.
func (w *springWriter) version0(old jsontree.Value, joints []int) jsontree.Value {
	springs := slices.Clone(old.Rewrite("boneGroups/*/bones/*", func(root jsontree.Value) jsontree.Value {
		return root.If(!slices.Contains(joints, root.IntOr(-1))) // one that moves no vertex is still there
	}).Get("boneGroups").Items())
	groups := newNumbered(old.Get("colliderGroups"), len(springs) > 0)
	for _, spring := range w.springs {
		first := spring.Joints[0]
		springs = append(springs, jointNumbers(first, "stiffiness").
			With("gravityDir", unityJSON(first.GravityDirection)).With("comment", jsontree.String(spring.Name)).
			WithInt("center", spring.Center).With("bones", indexList([]int{first.Node})).
			With("colliderGroups", jsontree.ArrayOf(w.sphereGroups(spring.Colliders, groups), jsontree.Int)))
	}
	return jsontree.Object(old.Members()...).With("boneGroups", jsontree.Array(springs...)).
		With("colliderGroups", jsontree.Array(groups.items...))
}

// sphereGroups adds a group for each run of colliders that share a node, and returns their numbers.
func (w *springWriter) sphereGroups(colliders []int, groups *numbered) (numbers []int) {
	var spheres []jsontree.Value
	for i, index := range colliders {
		c := &w.avatar.Colliders[index]
		spheres = append(spheres, jsontree.Object(unityJSON(c.Offset).As("offset"), short(c.Radius).As("radius")))
		if i+1 == len(colliders) || w.avatar.Colliders[colliders[i+1]].Node != c.Node {
			group := jsontree.Object(jsontree.Int(c.Node).As("node"), jsontree.Array(spheres...).As("colliders"))
			numbers, spheres = append(numbers, groups.add(group)), nil
		}
	}
	return numbers
}

// short writes a number in the digits that a player keeps of it, and noise as 0.
func short(value float64) jsontree.Value {
	if math.Abs(value) < 1e-12 {
		value = 0
	}
	return jsontree.Float(float32(value))
}

func shortJSON(v anim.Vec3) jsontree.Value { return jsontree.Array(short(v.X), short(v.Y), short(v.Z)) }

// unityJSON is the inverse of [unityVector].
func unityJSON(v anim.Vec3) jsontree.Value {
	return jsontree.Object(short(v.X).As("x"), short(v.Y).As("y"), short(-v.Z).As("z"))
}
