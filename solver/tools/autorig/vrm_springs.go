package autorig

import (
	"cmp"
	"fmt"
	"math"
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
		for _, piece := range cutByGravity(a.useful(chain)) {
			at := slices.IndexFunc(groups, func(group []vrm.Chain) bool { return canShareStack(group[0], piece) })
			if at < 0 {
				at, groups = len(groups), append(groups, nil)
			}
			groups[at] = append(groups[at], piece)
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

// cutByGravity cuts a chain wherever its gravity changes direction, since a constraint has only one.
func cutByGravity(chain vrm.Chain) (pieces []vrm.Chain) {
	for len(chain.Joints) > 0 {
		piece := chain
		turn := slices.IndexFunc(chain.Joints, func(joint vrm.Joint) bool {
			return joint.GravityPower != 0 && joint.GravityDirection != chain.Joints[0].GravityDirection
		})
		if turn > 0 {
			piece.Joints, piece.End = chain.Joints[:turn], chain.Joints[turn].Node
		}
		pieces, chain.Joints = append(pieces, piece), chain.Joints[len(piece.Joints):]
	}
	return pieces
}

func canShareStack(a, b vrm.Chain) bool {
	return a.Name == b.Name && a.Center == b.Center && slices.Equal(a.Colliders, b.Colliders) &&
		a.Joints[0].GravityDirection == b.Joints[0].GravityDirection
}

func (a *avatarRigger) stack(group []vrm.Chain) rig.Stack {
	const most = 1e6 // of any number that a VRM spring takes
	var nodes []int
	var stiffness, drag, gravity, radius []float64
	for _, chain := range group {
		a.setTails(chain)
		for _, joint := range chain.Joints {
			nodes = append(nodes, joint.Node)
			stiffness, drag = append(stiffness, joint.Stiffness), append(drag, joint.Drag)
			gravity, radius = append(gravity, joint.GravityPower), append(radius, joint.HitRadius)
		}
	}
	spring := rig.Default[rig.VRMSpring]()
	spring.Stiffness, spring.DragForce = perBone(stiffness, 0, most), perBone(drag, 0, 1)
	spring.GravityPower, spring.HitRadius = perBone(gravity, -most, most), perBone(radius, 0, most)
	spring.GravityDirection = shortVec(group[0].Joints[0].GravityDirection)
	spring.IgnoreKeys = true // as VRM's players do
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

// setTails ends each joint where VRM does, if the skeleton does not.
func (a *avatarRigger) setTails(chain vrm.Chain) {
	for i, joint := range chain.Joints {
		settings, inferred := rig.Default[rig.Bone](), a.skeleton.Nodes[joint.Node].Tail
		settings.Name, settings.Tail = a.skeleton.Label(joint.Node), shortVec(chain.Tail(a.skeleton, i))
		set := slices.ContainsFunc(a.rig.Bones, func(b rig.Bone) bool { return b.Name == settings.Name })
		if slack := 0.01 * inferred.Len(); !set && settings.Tail.Dist(inferred) > slack && settings.Tail.Len() > slack {
			a.rig.Bones = append(a.rig.Bones, settings)
		}
	}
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
		if scale := vrm.MeanScale(a.skeleton, from.Node); scale > 0 && math.Abs(scale-1) > vrm.Unscaled {
			c.Radius = short(c.Radius / scale)
		}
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

// perBone is a list of values, held to a range, or one if they are all the same.
func perBone(values []float64, least, most float64) rig.Number {
	for i, value := range values {
		values[i] = short(min(max(value, least), most))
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
