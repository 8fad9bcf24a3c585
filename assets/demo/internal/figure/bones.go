// Package figure builds the demo character, a fox in a cape: its skeleton and its skinned meshes.
// Lengths are in metres. It stands on y = 0 and faces +Z, so its left is +X.
package figure

import (
	"fmt"
	"math"

	"sinew/assets/demo/internal/shape"
	"sinew/solver/anim"
)

// Bone is a joint at rest, in world space. It runs along its own +Y, and bends about its own X.
type Bone struct {
	Name       string
	Parent     int // -1 for the root; parents precede their children
	Head, Tail anim.Vec3
	Rotation   anim.Quat
}

// Length is the distance from head to tail.
func (b *Bone) Length() float64 { return b.Head.Dist(b.Tail) }

func (b *Bone) direction() anim.Vec3 { return b.Tail.Sub(b.Head).Unit() }

// along returns the point a fraction t of the way from head to tail.
func (b *Bone) along(t float64) anim.Vec3 { return b.Head.Lerp(b.Tail, t) }

// point converts from the bone's space.
func (b *Bone) point(x, y, z float64) anim.Vec3 { return b.Head.Add(b.Rotation.Rotate(vec(x, y, z))) }

// Side is the bones of one half of the body.
type Side struct {
	Shoulder, UpperArm, Forearm, Hand int
	Thumb                             []int
	Fingers                           [][]int
	Thigh, Shin, Foot, Toe            int
	ear                               []int
}

// Skeleton is the character's bones, and the number of each.
type Skeleton struct {
	Bones                                []Bone
	Root, Hips, Spine, Chest, Neck, Head int
	// Sides is the left, then the right.
	Sides    [2]Side
	forelock int
	tail     []int
	cape     [capeChains][]int // from left to right
	opposite []int
}

var (
	vec  = shape.V
	ring = shape.R

	left    = vec(1, 0, 0)
	up      = vec(0, 1, 0)
	forward = vec(0, 0, 1)
)

// Where the sole ends, along Z from the ankle.
const (
	HeelZ = -0.058
	TipZ  = 0.168
)

// NewSkeleton builds the bones.
func NewSkeleton() *Skeleton {
	s := &Skeleton{}
	s.Root = s.add("root", -1, left, vec(0, 0, 0), vec(0, 0.2, 0))
	s.Hips = s.add("hips", s.Root, left, vec(0, 0.555, 0), vec(0, 0.64, 0))
	s.Spine = s.extend("spine", s.Hips, left, vec(0, 0.75, 0))
	s.Chest = s.extend("chest", s.Spine, left, vec(0, 0.89, 0))
	s.Neck = s.extend("neck", s.Chest, left, vec(0, 0.97, 0))
	s.Head = s.extend("head", s.Neck, left, vec(0, 1.27, 0))
	s.forelock = s.extend("forelock", s.Head, left, vec(0, 1.345, 0.06))
	s.tail = s.chain("tail_%d", s.Hips, left, 8, tailPath().At)
	middle := capeChains / 2
	s.cape[middle] = s.capeChain("cape_%d", middle)

	first := len(s.Bones)
	side := &s.Sides[0]
	side.ear = s.chain("ear_%d.L", s.Head, earAcross, 4, earPath().At)
	s.addArm(side)
	s.addLeg(side)
	s.cape[0], s.cape[1] = s.capeChain("cape_outer_%d.L", 0), s.capeChain("cape_inner_%d.L", 1)
	s.mirrorFrom(first)
	return s
}

func (s *Skeleton) add(name string, parent int, hinge, head, tail anim.Vec3) int {
	y := tail.Sub(head).Unit()
	x := hinge.Reject(y).Unit()
	s.Bones = append(s.Bones, Bone{name, parent, head, tail, anim.FromAxes(x, y, x.Cross(y))})
	s.opposite = append(s.opposite, len(s.opposite))
	return len(s.Bones) - 1
}

func (s *Skeleton) extend(name string, parent int, hinge, tail anim.Vec3) int {
	return s.add(name, parent, hinge, s.Bones[parent].Tail, tail)
}

// chain lays bones along a path, numbering their names from 1.
func (s *Skeleton) chain(format string, parent int, hinge anim.Vec3, count int, path func(float64) anim.Vec3) []int {
	bones := make([]int, count)
	for i := range bones {
		parent = s.add(fmt.Sprintf(format, i+1), parent, hinge, path(float64(i)/float64(count)),
			path(float64(i+1)/float64(count)))
		bones[i] = parent
	}
	return bones
}

// ArmSpread is the angle between a resting arm and the vertical.
const ArmSpread = 42 * math.Pi / 180

func (s *Skeleton) addArm(side *Side) {
	out, down := math.Sincos(ArmSpread)
	along, hinge := vec(out, -down, 0), vec(-down, -out, 0)
	shoulder := vec(0.128, 0.838, -0.005)
	elbow := shoulder.AddScaled(along, 0.165).AddScaled(forward, -0.018)
	wrist := shoulder.AddScaled(along, 0.32).AddScaled(forward, 0.012)
	side.Shoulder = s.add("shoulder.L", s.Chest, hinge, vec(0.03, 0.86, -0.005), shoulder)
	side.UpperArm = s.extend("upper_arm.L", side.Shoulder, hinge, elbow)
	side.Forearm = s.extend("forearm.L", side.UpperArm, hinge, wrist)
	side.Hand = s.extend("hand.L", side.Forearm, hinge, wrist.AddScaled(wrist.Sub(elbow).Unit(), 0.072))

	// The left palm faces the hand's +X, and a digit curls toward it about its own +X.
	hand := s.Bones[side.Hand]
	digit := func(name string, knuckle, tip anim.Vec3) []int {
		hinge := tip.Sub(knuckle).Cross(hand.Rotation.Rotate(left))
		return s.chain(name+"_%d.L", side.Hand, hinge, 2, shape.Spline{knuckle, tip}.At)
	}
	side.Thumb = digit("thumb", hand.point(0.006, 0.026, 0.028), hand.point(0.014, 0.068, 0.078))
	side.Fingers = [][]int{
		digit("index", hand.point(0, 0.068, 0.027), hand.point(0, 0.132, 0.039)),
		digit("middle", hand.point(0, 0.072, 0), hand.point(0, 0.141, 0)),
		digit("pinky", hand.point(0, 0.066, -0.027), hand.point(0, 0.124, -0.039)),
	}
}

func (s *Skeleton) addLeg(side *Side) {
	const x = 0.078
	hinge := left.Scale(-1)
	side.Thigh = s.add("thigh.L", s.Hips, hinge, vec(x, 0.535, 0), vec(x, 0.315, 0.032))
	side.Shin = s.extend("shin.L", side.Thigh, hinge, vec(x, 0.09, 0))
	side.Foot = s.extend("foot.L", side.Shin, hinge, vec(x, 0.022, 0.088))
	side.Toe = s.extend("toe.L", side.Foot, hinge, vec(x, 0.022, TipZ))
}

// mirrorFrom makes the right side from the bones that were added last.
func (s *Skeleton) mirrorFrom(first int) {
	flip := vec(-1, 1, 1)
	for i, b := range s.Bones[first:] {
		hinge := b.Rotation.Rotate(left).Mul(flip).Scale(-1)
		twin := s.add(b.Name[:len(b.Name)-1]+"R", s.opposite[b.Parent], hinge, b.Head.Mul(flip), b.Tail.Mul(flip))
		s.opposite[first+i], s.opposite[twin] = twin, first+i
	}
	twins := func(bones []int) (out []int) {
		for _, bone := range bones {
			out = append(out, s.opposite[bone])
		}
		return out
	}
	l, o := &s.Sides[0], s.opposite
	s.Sides[1] = Side{
		Shoulder: o[l.Shoulder], UpperArm: o[l.UpperArm], Forearm: o[l.Forearm], Hand: o[l.Hand],
		Thigh: o[l.Thigh], Shin: o[l.Shin], Foot: o[l.Foot], Toe: o[l.Toe],
		Thumb: twins(l.Thumb), ear: twins(l.ear),
	}
	for _, finger := range l.Fingers {
		s.Sides[1].Fingers = append(s.Sides[1].Fingers, twins(finger))
	}
	s.cape[capeChains-1], s.cape[capeChains-2] = twins(s.cape[0]), twins(s.cape[1])
}

// Rest returns a bone's transform relative to its parent.
func (s *Skeleton) Rest(bone int) anim.Transform {
	b := &s.Bones[bone]
	rest := anim.Transform{Translation: b.Head, Rotation: b.Rotation, Scale: vec(1, 1, 1)}
	if b.Parent >= 0 {
		parent := &s.Bones[b.Parent]
		toParent := parent.Rotation.Inverse()
		rest.Translation, rest.Rotation = toParent.Rotate(b.Head.Sub(parent.Head)), toParent.Mul(b.Rotation)
	}
	return rest
}

// limb skins to a run of bones, handing over within blend of each joint.
func (s *Skeleton) limb(blend float64, bones ...int) func(*shape.Vertex) shape.Skin {
	return func(v *shape.Vertex) shape.Skin {
		skin := shape.Rigid(bones[0])
		for i, bone := range bones[1:] {
			b := &s.Bones[bone]
			onward := b.direction()
			if before := &s.Bones[bones[i]]; before.Tail == b.Head {
				onward = onward.Add(before.direction()).Unit()
			}
			past := shape.Ease(-blend, blend, v.Pos.Sub(b.Head).Dot(onward))
			if past == 0 {
				break
			}
			skin = skin.Mix(shape.Rigid(bone), past)
		}
		return skin
	}
}
