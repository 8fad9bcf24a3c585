// Package anatomy recognises the parts of a character: its trunk, limbs and controls, which bone
// mirrors which, and what hangs loose. It reads names where they say something, and shape where
// they do not.
//
// Bones are node numbers, and [None] stands for a part that is not there.
package anatomy

import (
	"slices"

	"sinew/solver/anim"
)

// None is the bone of a part that the character lacks.
const None = -1

// Side is the character's own left or right.
type Side int8

// The sides. Negating one gives the other.
const (
	Right Side = iota - 1
	Middle
	Left
)

// String returns "left", "middle" or "right".
func (s Side) String() string { return [...]string{"right", "middle", "left"}[s+1] }

// Body is what [Find] recognised. A caller may correct its fields.
type Body struct {
	// Root is the lowest joint above all the skin.
	Root int
	// Hips is the bone that carries the trunk and every limb.
	Hips int
	// Spine runs from above the hips to the bone that bears the arms or forelegs, and Neck on to below the head.
	Spine, Neck []int
	Head        int
	// Legs, Arms and wings are each listed from front to back, left before right.
	Legs, Arms, wings []Limb
	// controls are joints that move no skin and end no bone: IK targets, poles and the like.
	controls []int
	// Counterpart gives each node's mirror image, which is itself if it has none.
	Counterpart []int
	// Left and Forward are level unit vectors in the world. Up is +Y.
	Left, Forward anim.Vec3
	// Center is a point on the plane between left and right.
	Center anim.Vec3
}

// Limb is a leg, an arm or a wing.
type Limb struct {
	Side Side
	// Pair counts the pairs of its kind from the front, starting at 0.
	Pair int
	// girdle lists the bones between the trunk and Upper, such as a clavicle.
	girdle []int
	// Upper, Middle and Lower are the segments that bend. Only a three-segment leg has a Middle, and
	// a limb of one bone has no Lower. Twist bones may lie between them: see [Limb.Chain].
	Upper, Middle, Lower int
	// End is the foot or hand. Without one the limb ends at the tail of its last segment.
	End int
	// Detached is set when End does not descend from the limb, but is keyed to follow it.
	Detached bool
	// Twists lists the bones that only share out a segment's roll.
	Twists []int
	// digits lists the fingers or toes, each from its base.
	digits [][]int
	// Pole is the control that the knee or elbow pointed at where the model was rigged.
	Pole int
}

// Segments lists those of Upper, Middle and Lower that the limb has.
func (l Limb) Segments() []int {
	return slices.DeleteFunc([]int{l.Upper, l.Middle, l.Lower}, func(bone int) bool { return bone == None })
}

// Girdle returns the longest bone between the trunk and Upper, such as the clavicle, or [None].
func (l Limb) Girdle(s *anim.Skeleton) int {
	girdle, found := best(l.girdle, -1, s.Length)
	if !found {
		return None
	}
	return girdle
}

// Chain lists every bone from Upper to the one that End hangs on, twist bones included.
func (l Limb) Chain(s *anim.Skeleton) []int {
	segments := l.Segments()
	if len(segments) == 0 {
		return nil
	}
	last := segments[len(segments)-1]
	if l.End != None && s.Below(l.End, last) {
		last = s.Nodes[l.End].Parent
	}
	return append([]int{l.Upper}, between(s, l.Upper, last)...)
}

// Limbs lists the legs, then the arms, then the wings.
func (b *Body) Limbs() []Limb { return slices.Concat(b.Legs, b.Arms, b.wings) }

// Wings lists the wings.
func (b *Body) Wings() []Limb { return b.wings }

// IsControl reports whether a joint moves no skin and ends no bone, as an IK target or a pole does.
func (b *Body) IsControl(node int) bool { return slices.Contains(b.controls, node) }

// Reflect mirrors a direction in the world from one side to the other.
func (b *Body) Reflect(v anim.Vec3) anim.Vec3 { return v.AddScaled(b.Left, -2*v.Dot(b.Left)) }

// ReflectPoint mirrors a position in the world from one side to the other.
func (b *Body) ReflectPoint(p anim.Vec3) anim.Vec3 { return b.Center.Add(b.Reflect(p.Sub(b.Center))) }

// Role gives a node the part that VRM's humanoid calls it, such as "hips" or "leftUpperLeg".
type Role struct {
	Name string
	Node int
}

// Find recognises a skeleton in its rest pose. Roles, from a VRM file or from the user, overrule
// the nodes' own names.
func Find(s *anim.Skeleton, roles ...Role) *Body { return &find(s, roles).Body }

func find(s *anim.Skeleton, roles []Role) *finder {
	f := newFinder(s, roles)
	f.pairSides()
	f.findTrunk()
	f.findLimbs()
	f.divideTrunk()
	f.findHeadPastDouble()
	f.face()
	f.findControls()
	return f
}

// between lists the nodes below top, down to bottom and including it. It is empty unless bottom descends from top.
func between(s *anim.Skeleton, top, bottom int) []int {
	if top == None || bottom == None || !s.Below(bottom, top) {
		return nil
	}
	var path []int
	for ; bottom != top; bottom = s.Nodes[bottom].Parent {
		path = append(path, bottom)
	}
	slices.Reverse(path)
	return path
}

// commonAncestor returns the lowest node that is, or is above, each of some nodes.
func commonAncestor(s *anim.Skeleton, nodes []int) int {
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

// best returns the item with the highest score above floor; the first, if several tie.
func best[T any](items []T, floor float64, score func(T) float64) (winner T, found bool) {
	for _, item := range items {
		if value := score(item); value > floor {
			winner, floor, found = item, value, true
		}
	}
	return winner, found
}
