package autorig

import (
	"cmp"
	"fmt"
	"math"
	"math/cmplx"
	"slices"
	"strconv"

	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/solver/tools/preset"
	"sinew/solver/vrm"
)

// avatarRigger adds a VRM file's spring bones and node constraints to a rig.
type avatarRigger struct {
	avatar   *vrm.Avatar
	skeleton *anim.Skeleton
	rig      *rig.Rig
	driven   map[int]bool
	// colliders names those of the avatar's that are in the rig.
	colliders map[int]string
}

// addAvatarSprings gives a stack to each node constraint and each group of spring bones, but for
// those that the rig drives already.
func addAvatarSprings(r *rig.Rig, avatar *vrm.Avatar, s *anim.Skeleton) (added []preset.Added) {
	a := &avatarRigger{avatar: avatar, skeleton: s, rig: r, driven: map[int]bool{}, colliders: map[int]string{}}
	for _, stack := range r.Stacks {
		for _, name := range stack.Bones {
			node, _ := s.Lookup(name)
			a.driven[node] = true
		}
	}
	added = a.addConstraints() // first, since VRM solves them before the springs
	var groups [][]vrm.Chain
	for _, chain := range avatar.Springs {
		chain = a.useful(chain)
		if len(chain.Joints) == 0 {
			continue
		}
		if i := slices.IndexFunc(groups, func(group []vrm.Chain) bool {
			return canShareStack(group[0], chain)
		}); i >= 0 {
			groups[i] = append(groups[i], chain)
		} else {
			groups = append(groups, []vrm.Chain{chain})
		}
	}
	for _, group := range groups {
		added = append(added, preset.Added{Stack: len(r.Stacks), Why: "the VRM file lists them as spring bones"})
		r.Stacks = append(r.Stacks, a.stack(group))
	}
	return added
}

// useful trims the joints at a chain's end that move nothing, and empties a chain that is driven already.
func (a *avatarRigger) useful(chain vrm.Chain) vrm.Chain {
	for last := len(chain.Joints) - 1; last > 0; last-- {
		node := chain.Joints[last].Node
		if a.skeleton.Nodes[node].Skin.Weight > 0 || len(a.skeleton.Children(node)) > 0 {
			break
		}
		chain.Joints, chain.End = chain.Joints[:last], node
	}
	for _, joint := range chain.Joints {
		if a.driven[joint.Node] {
			return vrm.Chain{}
		}
		a.driven[joint.Node] = true
	}
	return chain
}

func canShareStack(a, b vrm.Chain) bool {
	return a.Name == b.Name && a.Center == b.Center && slices.Equal(a.Colliders, b.Colliders) &&
		a.Joints[0].GravityDirection == b.Joints[0].GravityDirection
}

func (a *avatarRigger) stack(group []vrm.Chain) rig.Stack {
	spring := rig.Default[rig.Spring]()
	var nodes []int
	var frequency, damping, pull, drag, radius, inertia []float64
	for _, chain := range group {
		lengths, total := a.setTails(chain), 0.0
		for _, length := range lengths {
			total += length
		}
		for i, joint := range chain.Joints {
			f, d, p := springFeel(joint, lengths[i])
			nodes, frequency, damping, pull = append(nodes, joint.Node), append(frequency, f), append(damping, d),
				append(pull, p)
			drag = append(drag, airDrag(joint, f, a.skeleton.Size()))
			// A spring treats a chain as at least a fifth of the body long, and VRM does not.
			inertia = append(inertia, min(max(0.2*a.skeleton.Size()/total, 1), 4))
			radius = append(radius, min(max(joint.HitRadius/total, 0), 5))
		}
	}
	spring.Frequency, spring.Damping, spring.Radius = perBone(frequency), perBone(damping), perBone(radius)
	if direction := group[0].Joints[0].GravityDirection.Unit(); direction.Y < -0.999 {
		spring.Gravity = perBone(pull)
	} else if slices.Max(pull) > 0 && direction != (anim.Vec3{}) {
		spring.Wind, spring.WindDirection, spring.Gust = perBone(pull), direction, rig.Constant(0)
	}
	spring.Inertia, spring.Drag = perBone(inertia), perBone(drag)
	if center := group[0].Center; center >= 0 {
		spring.Center = rig.Target{a.skeleton.Label(center)}
	}
	for _, collider := range group[0].Colliders {
		spring.Colliders = append(spring.Colliders, a.collider(collider))
	}
	spring.Collide = len(spring.Colliders) > 0
	stack := rig.NewStack(cmp.Or(group[0].Name, a.skeleton.Label(nodes[0])), a.skeleton, nodes)
	stack.Constraints = []rig.Constraint{&spring}
	return stack
}

// setTails ends each joint at the next, where the skeleton does not, and returns their lengths.
func (a *avatarRigger) setTails(chain vrm.Chain) (lengths []float64) {
	world := a.skeleton.RestWorld()
	for i, joint := range chain.Joints {
		next, tail := chain.End, a.skeleton.Nodes[joint.Node].Tail
		if i+1 < len(chain.Joints) {
			next = chain.Joints[i+1].Node
		}
		if toJoint, ok := world[joint.Node].Inverse(); ok && next >= 0 {
			settings := rig.Default[rig.Bone]()
			settings.Name, settings.Tail = a.skeleton.Label(joint.Node), shortVec(toJoint.Point(world[next].T))
			set := slices.ContainsFunc(a.rig.Bones, func(b rig.Bone) bool { return b.Name == settings.Name })
			if !set && settings.Tail.Dist(tail) > 0.01*tail.Len() && settings.Tail.Len() > 0.01*tail.Len() {
				a.rig.Bones, tail = append(a.rig.Bones, settings), settings.Tail
			}
		}
		lengths = append(lengths, max(world[joint.Node].Vector(tail).Len(), 1e-6))
	}
	return lengths
}

// earth is what a spring's gravity or drag of 1 stands for, in radians a second squared.
const earth = 9.81 / 0.5

func usableStiffness(j vrm.Joint) float64 { return min(max(j.Stiffness, 0.02), 1e3) }

// airDrag returns the drag with which a spring of some frequency streams out as a VRM joint does.
// VRM damps a joint against the world, so at a steady speed tan θ = dragForce · speed / stiffness.
func airDrag(joint vrm.Joint, frequency, bodySize float64) float64 {
	const most = 1000 // that a spring takes
	natural := 2 * math.Pi * frequency
	return min(natural*natural*min(max(joint.Drag, 0), 1)*bodySize/usableStiffness(joint)/earth, most)
}

// springFeel returns the frequency, damping and gravity with which a bone rings and sags as a VRM
// joint does at 60 frames a second. There a small angle θ steps as
//
//	(1 + k)·θ' = θ + (1 - drag)·(θ - θ₋₁), with k = stiffness·dt / length,
//
// and the roots of that recurrence give the oscillator.
func springFeel(joint vrm.Joint, length float64) (frequency, damping, gravity float64) {
	const (
		frame    = 1.0 / 60
		heaviest = 20 // the most gravity that a spring takes
	)
	stiffness, keep := usableStiffness(joint), 1-min(max(joint.Drag, 0), 0.99)
	a, b := 1+stiffness*frame/length, 1+keep
	spread := cmplx.Sqrt(complex(b*b-4*a*keep, 0))
	pole := func(z complex128) complex128 { return cmplx.Log((complex(b, 0)+z)/complex(2*a, 0)) / frame }
	first, second := pole(spread), pole(-spread)
	natural := math.Sqrt(real(first * second))
	damping = -real(first+second) / (2 * natural)
	gravity = natural * natural * joint.GravityPower / stiffness / earth
	if gravity > heaviest { // a slower spring sags as far under less weight
		slower := math.Sqrt(heaviest / gravity)
		natural, damping, gravity = natural*slower, max(damping*slower, min(damping, 1)), heaviest
	}
	return min(max(natural/(2*math.Pi), 0.05), 60), min(max(damping, 0), 10), max(gravity, 0)
}

// collider adds one of the avatar's colliders to the rig, once, and returns its name there.
func (a *avatarRigger) collider(index int) string {
	if name, ok := a.colliders[index]; ok {
		return name
	}
	from, c := a.avatar.Colliders[index], rig.Default[rig.Collider]()
	c.Bone, c.Center = a.skeleton.Label(from.Node), from.Offset
	c.Name = fmt.Sprintf("%s %d", c.Bone, index+1)
	switch {
	case from.Plane:
		c.Shape, c.Normal = "plane", cmp.Or(from.Normal, anim.Vec3{Z: 1})
	case from.Capsule:
		c.Shape, c.End = "capsule", from.Tail
		fallthrough
	default:
		c.Radius, c.Inside = max(from.Radius, 0), from.Inside
	}
	if !slices.ContainsFunc(a.rig.Colliders, func(other rig.Collider) bool { return other.Name == c.Name }) {
		a.rig.Colliders = append(a.rig.Colliders, c)
	}
	a.colliders[index] = c.Name
	return c.Name
}

// keepVRMBoundsToTheirSprings keeps the springs and cloth from stack first on clear of the planes and inside
// colliders that earlier springs name. Those reach the whole world, and were drawn for one part.
func keepVRMBoundsToTheirSprings(r *rig.Rig, first int) {
	named := map[string]bool{}
	for _, choice := range colliderChoices(r.Stacks[:first]) {
		for _, name := range *choice.Only {
			named[name] = true
		}
	}
	var others []string
	bounded := false
	for _, c := range r.Colliders {
		switch {
		case named[c.Name] && (c.Inside || c.Shape == "plane"):
			bounded = true
		case c.Name == "":
			return // no list can name it
		case !slices.Contains(others, c.Name):
			others = append(others, c.Name)
		}
	}
	for _, choice := range colliderChoices(r.Stacks[first:]) {
		if bounded && choice.All() {
			choice.Set(slices.Clone(others))
		}
	}
}

func colliderChoices(stacks []rig.Stack) (choices []rig.ColliderChoice) {
	for _, stack := range stacks {
		for _, c := range stack.Constraints {
			if choice, ok := rig.CollidersOf(c); ok {
				choices = append(choices, choice)
			}
		}
	}
	return choices
}

// perBone is a list of values, or one if they are all the same.
func perBone(values []float64) rig.Number {
	for i, value := range values {
		values[i] = short(value)
	}
	if slices.Min(values) == slices.Max(values) {
		return rig.Constant(values[0])
	}
	return rig.Number{PerBone: values}
}

// short rounds a number that was worked out to the digits that its float32 sources have, and noise to zero.
func short(value float64) float64 {
	if math.Abs(value) < 1e-7 {
		return 0
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 7, 64), 64)
	return rounded
}

func shortVec(v anim.Vec3) anim.Vec3 { return anim.Vec3{X: short(v.X), Y: short(v.Y), Z: short(v.Z)} }
