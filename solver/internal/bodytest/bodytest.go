// Package bodytest builds simple skinned skeletons, for tests.
package bodytest

import (
	"math"
	"slices"
	"strings"

	"sinew/solver/anim"
)

// Bone is a tube of skin, in the world. It faces +Z, with its left toward +X.
type Bone struct {
	// Name and Parent may hold a "*", which makes a bone on each side, with L or R in its place.
	Name, Parent string
	Head, Tail   anim.Vec3
	Radius       float64 // 0 for no skin
}

// Style is how a rigger and an exporter left the bones.
type Style struct {
	// Turn gives a bone's orientation in the world; nil for none.
	Turn func(name string, along anim.Vec3) anim.Quat
	// Armature places the whole character, and Unit is the world length of 1 below it. Their zero values change
	// nothing.
	Armature anim.Quat
	Unit     float64
	Rename   func(name string) string
}

// V is a vector.
func V(x, y, z float64) anim.Vec3 { return anim.Vec3{X: x, Y: y, Z: z} }

// Chain makes bones between points, each the parent of the next. Names are separated by spaces.
func Chain(parent, names string, radius float64, points ...anim.Vec3) []Bone {
	var bones []Bone
	for i, name := range strings.Fields(names) {
		bones, parent = append(bones, Bone{name, parent, points[i], points[i+1], radius}), name
	}
	return bones
}

// Line is count+1 evenly spaced points.
func Line(from, to anim.Vec3, count int) (points []anim.Vec3) {
	for i := range count + 1 {
		points = append(points, from.Lerp(to, float64(i)/float64(count)))
	}
	return points
}

// Person stands 1.8 tall with its arms out.
func Person() []Bone {
	return slices.Concat(
		Chain("", "root", 0, V(0, 0, 0), V(0, 0.2, 0)),
		Chain("root", "hips spine chest", 0.13, V(0, 0.95, 0), V(0, 1.1, 0), V(0, 1.25, 0), V(0, 1.48, 0)),
		Chain("chest", "neck", 0.05, V(0, 1.48, 0), V(0, 1.58, 0)),
		Chain("neck", "head", 0.1, V(0, 1.58, 0), V(0, 1.8, 0)),
		Chain("hips", "thigh.* shin.* foot.* toe.*", 0.05, V(0.1, 0.92, 0), V(0.1, 0.5, 0.03), V(0.1, 0.09, 0),
			V(0.1, 0.04, 0.12), V(0.1, 0.04, 0.2)),
		Chain("chest", "shoulder.* upper_arm.* forearm.* hand.*", 0.04, V(0.03, 1.44, 0), V(0.17, 1.44, 0),
			V(0.46, 1.44, -0.03), V(0.72, 1.44, 0), V(0.8, 1.44, 0)),
		Chain("hand.*", "index1.* index2.* index3.*", 0.008, Line(V(0.8, 1.44, 0.02), V(0.9, 1.44, 0.02), 3)...),
		Chain("hand.*", "thumb1.* thumb2.* thumb3.*", 0.008, Line(V(0.75, 1.44, 0.03), V(0.8, 1.44, 0.1), 3)...),
	)
}

// Beast has three-segment hind legs, and paws that hang from the root.
func Beast() []Bone {
	return slices.Concat(
		Chain("", "root", 0, V(0, 0, 0), V(0, 0.1, 0)),
		Chain("root", "hips spine chest", 0.14, Line(V(0, 0.7, -0.35), V(0, 0.7, 0.35), 3)...),
		Chain("chest", "neck", 0.08, V(0, 0.7, 0.35), V(0, 0.85, 0.5)),
		Chain("neck", "head", 0.1, V(0, 0.85, 0.5), V(0, 0.85, 0.75)),
		Chain("hips", "hind_leg1.* hind_leg2.* hind_leg3.*", 0.04, V(0.1, 0.66, -0.35), V(0.1, 0.45, -0.25),
			V(0.1, 0.25, -0.42), V(0.1, 0.06, -0.36)),
		Chain("chest", "front_leg1.* front_leg2.*", 0.04, V(0.1, 0.62, 0.28), V(0.1, 0.35, 0.24), V(0.1, 0.06, 0.28)),
		Chain("root", "hind_paw.*", 0.04, V(0.1, 0.06, -0.36), V(0.1, 0.04, -0.28)),
		Chain("root", "front_paw.*", 0.04, V(0.1, 0.06, 0.28), V(0.1, 0.04, 0.36)),
		Chain("root", "pole.*", 0, V(0.1, 0.35, 0.9), V(0.1, 0.45, 0.9)),
		Chain("hips", "tail1 tail2 tail3 tail4 tail5", 0.03, Line(V(0, 0.75, -0.42), V(0, 0.5, -1), 5)...),
		Chain("head", "ear1.* ear2.* ear3.*", 0.015, Line(V(0.06, 0.93, 0.55), V(0.1, 1.1, 0.55), 3)...),
	)
}

// AlongY turns a bone's Y axis along it, which mirrors as Blender does.
func AlongY(_ string, along anim.Vec3) anim.Quat { return anim.Between(anim.Vec3{Y: 1}, along) }

// Build makes a skeleton whose node 0 is the armature.
func Build(bones []Bone, style Style) *anim.Skeleton {
	armature := anim.IdentityTransform()
	if style.Unit != 0 {
		armature.Scale = armature.Scale.Scale(style.Unit)
	}
	nodes, worlds := []anim.Node{{Name: "Armature", Parent: -1, Rest: armature}}, []anim.Affine{armature.Affine()}
	for _, bone := range bothSides(bones) {
		placed := anim.Transform{Translation: bone.Head, Rotation: anim.IdentityQuat(), Scale: armature.Scale}
		if style.Turn != nil {
			placed.Rotation = style.Turn(bone.Name, bone.Tail.Sub(bone.Head).Unit())
		}
		parent := max(slices.IndexFunc(nodes, func(n anim.Node) bool { return n.Name == bone.Parent }), 0)
		toParent, _ := worlds[parent].Inverse()
		toBone, _ := placed.Affine().Inverse()
		nodes = append(nodes, anim.Node{
			Name: bone.Name, Parent: parent, Joint: true, Rest: toParent.Mul(placed.Affine()).Decompose(),
			Tail: toBone.Point(bone.Tail), Skin: tube(bone, toBone),
		})
		worlds = append(worlds, placed.Affine())
	}
	nodes[0].Rest.Rotation = style.Armature.Unit()
	for i := range nodes {
		if style.Rename != nil {
			nodes[i].Name = style.Rename(nodes[i].Name)
		}
	}
	skeleton, err := anim.NewSkeleton(nodes)
	if err != nil {
		panic(err) // every parent comes before its child
	}
	skeleton.SetSurface(func() *anim.Surface { return surfaceOf(bothSides(bones), worlds) })
	return skeleton
}

func bothSides(bones []Bone) (all []Bone) {
	for _, bone := range bones {
		if !strings.Contains(bone.Name, "*") {
			all = append(all, bone)
			continue
		}
		for i, side := range []string{"L", "R"} {
			flip := V(float64(1-2*i), 1, 1)
			all = append(all, Bone{
				strings.ReplaceAll(bone.Name, "*", side), strings.ReplaceAll(bone.Parent, "*", side),
				bone.Head.Mul(flip), bone.Tail.Mul(flip), bone.Radius,
			})
		}
	}
	return all
}

func tube(bone Bone, toBone anim.Affine) (skin anim.SkinSummary) {
	if bone.Radius == 0 {
		return skin
	}
	along := bone.Tail.Sub(bone.Head).Unit()
	for _, center := range Line(bone.Head, bone.Tail, 4) {
		for i := range 12 {
			out := anim.AxisAngle(along, float64(i)*math.Pi/6).Rotate(along.Perpendicular())
			skin.Points = append(skin.Points, toBone.Point(center.AddScaled(out, bone.Radius)))
		}
	}
	skin.Weight, skin.Centroid = 1000*bone.Radius*bone.Head.Dist(bone.Tail),
		toBone.Point(bone.Head.Lerp(bone.Tail, 0.5))
	return skin
}
