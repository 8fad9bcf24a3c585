// Package figure is one side of a bone map. It says which bone plays each part of a character, and
// stands the character in a stance that all share, whatever its rest pose, bone axes, facing and up axis.
//
// The stance faces +Z with its left toward +X, and has its soles on y = 0. A person stands in a T with
// straight legs and palms down. An animal stands as it was modelled.
package figure

import (
	"slices"

	"sinew/solver/anatomy"
	"sinew/solver/anim"
)

// None is the bone of a part that the character lacks.
const None = anatomy.None

// The axes of the stance.
var (
	left    = anim.Vec3{X: 1}
	up      = anim.Vec3{Y: 1}
	forward = anim.Vec3{Z: 1}
)

// Character is a skeleton, and whatever else its file says about how it is built.
type Character struct {
	Skeleton *anim.Skeleton
	// Clips show how the joints bend and the feet stand, where the rest pose does not.
	Clips []*anim.Clip
	// Skins give the bind pose, which is used if the rest pose is a frame of some action.
	Skins []Skin
	// Roles are a VRM's humanoid.
	Roles []anatomy.Role
}

// Figure is a character with its parts named.
type Figure struct {
	Skeleton *anim.Skeleton
	Clips    []*anim.Clip
	// Root is the joint above the hips that takes root motion.
	Root              int
	Hips, Chest, Head int
	// Spine runs from above the hips to the chest, and Neck on to below the head.
	Spine, Neck, Tail []int
	// Limbs has the same places in every figure: each kind's left, then its right.
	Limbs [2 * limbKinds]Limb
	// Upright is set for a trunk that stands like a person's.
	Upright bool
	// Counterpart gives each node's mirror image, which is itself if it has none.
	Counterpart []int
	// Carrier is the bone that each node moves with. That is its parent, except for the likes of a
	// foot that hangs from the root. Order lists carriers before what they carry.
	Carrier, Order []int

	// Reference is each node in the pose that the figure was recognised in, turned to face as the stance does.
	Reference, Stance []anim.Affine
	// Facing turns the stance's axes into those of the character's clips.
	Facing anim.Quat
	// Home is the point of the floor that it rests over, in the stance's axes.
	Home anim.Vec3
	// LegLength is the mean distance along a leg from hip to ankle.
	LegLength float64

	tailBase int
	// skinned is false for a bare skeleton, and neutral for a reference pose caught in mid-action.
	skinned, neutral bool
}

// Find recognises a character. Parts that are not found are [None]; the only errors are in the corrections.
func Find(c Character, corrections ...Correction) (*Figure, error) {
	roles := slices.Clone(c.Roles)
	for _, correction := range corrections {
		roles = slices.DeleteFunc(roles, func(r anatomy.Role) bool { return r.Name == correction.Part })
		roles = append(roles, anatomy.Role{Name: correction.Part, Node: correction.Bone})
	}
	pose := chooseReference(c, roles)
	f := pose.figure
	f.Skeleton, f.Clips = c.Skeleton, c.Clips
	if err := f.correct(corrections); err != nil {
		return nil, err
	}
	f.connect()
	samples := samplePoses(c)
	f.orient(pose.turn, samples)
	f.stand(samples)
	f.findHome(pose)
	return f, nil
}

// Legs lists the limbs that it stands on.
func (f *Figure) Legs() (legs []*Limb) {
	for i := range f.Limbs {
		if f.Limbs[i].Exists() && f.Limbs[i].Kind.Stands() {
			legs = append(legs, &f.Limbs[i])
		}
	}
	return legs
}

// Pair returns the left and right limbs of a kind, which need not exist.
func (f *Figure) Pair(kind LimbKind) (left, right *Limb) { return &f.Limbs[2*kind], &f.Limbs[2*kind+1] }

// Has reports whether it has both limbs of a kind.
func (f *Figure) Has(kind LimbKind) bool {
	l, r := f.Pair(kind)
	return l.Exists() && r.Exists()
}

// Trunk lists the bones from the hips to the head.
func (f *Figure) Trunk() []int {
	return present(slices.Concat([]int{f.Hips}, f.Spine, f.Neck, []int{f.Head})...)
}

// Pelvis returns the point between the tops of the legs, in a pose. The hips' own bone may be anywhere.
func (f *Figure) Pelvis(position func(node int) anim.Vec3) (sum anim.Vec3) {
	count := 0.0
	for i := range f.Limbs {
		if l := &f.Limbs[i]; l.Exists() && l.Kind.Stands() {
			sum = sum.Add(position(l.Upper))
			count++
		}
	}
	if count == 0 {
		return position(max(f.Hips, f.Root, 0))
	}
	return sum.Scale(1 / count)
}

// Carries reports whether a node is a bone, or moves with it.
func (f *Figure) Carries(bone, node int) bool {
	for ; node != None; node = f.Carrier[node] {
		if node == bone {
			return true
		}
	}
	return false
}

// StanceAt returns where a node is in the stance.
func (f *Figure) StanceAt(node int) anim.Vec3 { return f.Stance[node].T }

// Skin returns a sample of a bone's skin in the stance. A bone with none has that of the rigid meshes on it.
func (f *Figure) Skin(bone int) (points []anim.Vec3) {
	s, holders := f.Skeleton, []int{bone}
	if len(s.BodyPoints(bone)) == 0 {
		holders = slices.DeleteFunc(
			slices.Clone(s.Children(bone)),
			func(child int) bool { return s.Nodes[child].Joint },
		)
	}
	for _, holder := range holders {
		for _, p := range s.BodyPoints(holder) {
			points = append(points, f.Stance[holder].Point(p))
		}
	}
	return points
}

func present(bones ...int) []int {
	return slices.DeleteFunc(bones, func(bone int) bool { return bone == None })
}

// path lists the nodes below top, down to bottom and including it. It is empty unless bottom descends from top.
func path(s *anim.Skeleton, top, bottom int) (nodes []int) {
	if top == None || bottom == None || !s.Below(bottom, top) {
		return nil
	}
	for ; bottom != top; bottom = s.Nodes[bottom].Parent {
		nodes = append(nodes, bottom)
	}
	slices.Reverse(nodes)
	return nodes
}

// CommonAncestor returns the lowest node that is, or is above, each of some nodes.
func CommonAncestor(s *anim.Skeleton, nodes []int) int {
	if len(nodes) == 0 {
		return None
	}
	top := nodes[0]
	for _, node := range nodes {
		for top != None && node != top && !s.Below(node, top) {
			top = s.Nodes[top].Parent
		}
	}
	return top
}
