package preset

import (
	"fmt"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/internal/words"
	"sinew/solver/rig"
)

// mirror is one run of [Mirror].
type mirror struct {
	Character
	from, rig *rig.Rig
	// twins gives the mirror image of each control, and worlds the rest matrix of those that were placed.
	twins  map[string]string
	worlds map[string]anim.Affine
}

// Mirror copies a stack to the other side of the body, with the controls, bone settings,
// colliders and links that belong to it. Axes, limits and signs are worked out from the bones'
// own orientations. A stack that is already on exactly those bones is replaced, so that
// mirroring again carries changes over. It returns the new stack's index too.
func Mirror(r *rig.Rig, c Character, stack int) (*rig.Rig, int, error) {
	nodes, err := c.stackNodes(r, stack)
	if err != nil {
		return nil, 0, err
	}
	m := &mirror{Character: c, from: r, rig: r.Clone(), twins: map[string]string{}, worlds: map[string]anim.Affine{}}
	controls, controlStacks := dependencies(r, stack)
	for _, name := range r.Stacks[stack].Bones {
		m.control(name)
	}
	for _, i := range controls {
		m.control(r.Controls[i].Name)
	}
	if !m.crosses(&r.Stacks[stack]) {
		return nil, 0, fmt.Errorf("%q has no other side: its bones are in the middle, on both sides, or without "+
			"counterparts", r.Stacks[stack].Name)
	}
	at := m.stack(stack)
	for _, controlStack := range controlStacks {
		if m.crosses(&r.Stacks[controlStack]) {
			m.stack(controlStack)
		}
	}
	m.settings(nodes)
	m.links(r.Stacks[stack].Bones)
	return m.rig, at, m.rig.Validate()
}

// other returns the name of a node's mirror image, which is its own if it is in the middle.
func (m *mirror) other(name string) string {
	if twin, ok := m.twins[name]; ok {
		return twin
	}
	if node, ok := m.Skeleton.Lookup(name); ok && node < len(m.Body.Counterpart) && m.Body.Counterpart[node] != node {
		return m.Skeleton.Label(m.Body.Counterpart[node])
	}
	return name
}

// crosses reports whether mirroring takes all of a stack's bones off it.
func (m *mirror) crosses(stack *rig.Stack) bool {
	return !slices.ContainsFunc(stack.Bones, func(name string) bool {
		return slices.Contains(stack.Bones, m.other(name))
	})
}

func (m *mirror) world(name string) anim.Affine {
	if world, ok := m.worlds[name]; ok {
		return world
	}
	if node, ok := m.Skeleton.Lookup(name); ok {
		return m.Skeleton.RestWorld()[node]
	}
	return anim.IdentityAffine()
}

func (m *mirror) reflect(a anim.Affine) anim.Affine {
	return anim.Affine{X: m.Body.Reflect(a.X), Y: m.Body.Reflect(a.Y), Z: m.Body.Reflect(a.Z),
		T: m.Body.ReflectPoint(a.T)}
}

// across takes a node's own space to that of its mirror image.
func (m *mirror) across(name string) anim.Affine {
	toOther, _ := m.world(m.other(name)).Inverse()
	return toOther.Mul(m.reflect(m.world(name)))
}

// control makes or moves a control's twin, unless it is in the middle and on a bone that is too.
func (m *mirror) control(name string) {
	i := controlIndex(m.from, name)
	if _, done := m.twins[name]; done || i < 0 {
		return
	}
	m.twins[name] = name
	twin := m.from.Controls[i]
	m.control(twin.Parent)
	world := m.reflect(m.world(name))
	central := world.T.Dist(m.world(name).T) < 1e-3*m.Skeleton.Size() && m.other(twin.Parent) == twin.Parent
	twin.Name = words.OtherSide(name)
	if twin.Name == name {
		if central {
			return
		}
		twin.Name = name + " mirrored"
	}
	if controlIndex(m.rig, twin.Name) < 0 {
		twin.Name = m.newControlName(m.rig, twin.Name)
	}
	twin.Parent, world.X = m.other(twin.Parent), world.X.Scale(-1) // reversing X makes it right-handed again
	toParent, _ := m.world(twin.Parent).Inverse()
	local := toParent.Mul(world).DecomposeLike(twin.Scale)
	twin.Translation, twin.Rotation = roundVec(local.Translation, local.Translation.Len()/100),
		roundVec(rig.EulerDegrees(local.Rotation, anim.Vec3{}), 1)
	m.twins[name], m.worlds[twin.Name] = twin.Name, world
	m.rig.Controls, _ = put(m.rig.Controls, twin, func(c rig.Control) bool { return c.Name == twin.Name })
}

// put replaces the first item that matches, or else appends.
func put[T any](list []T, item T, matches func(T) bool) ([]T, int) {
	if i := slices.IndexFunc(list, matches); i >= 0 {
		list[i] = item
		return list, i
	}
	return append(list, item), len(list)
}

func (m *mirror) reorientation(owner, target string) reorientation {
	return reorientation{
		owner: nearestAxisMap(m.across(owner)), target: nearestAxisMap(m.across(target)),
		world: nearestAxisMap(m.reflect(anim.IdentityAffine())), zUp: m.rig.Up == "z",
	}
}

// ikReorientation is that of the chain's first bone, on which the pole angle is measured.
func (m *mirror) ikReorientation(owner string, reach *rig.IK) reorientation {
	first, _ := m.Skeleton.Lookup(owner)
	for count := 1; count < reach.ChainCount && m.Skeleton.Nodes[first].Parent >= 0; count++ {
		first = m.Skeleton.Nodes[first].Parent
	}
	o := m.reorientation(m.Skeleton.Label(first), "")
	o.tail = m.Skeleton.Nodes[first].Tail
	return o
}

func (m *mirror) stack(index int) (at int) {
	stack := rig.Copy(m.from.Stacks[index])
	for _, c := range stack.Constraints {
		o := m.reorientation(stack.Bones[0], firstTarget(c))
		if choice, ok := rig.CollidersOf(c); ok { // both sides stand in one wind
			o.world = nearestAxisMap(anim.IdentityAffine())
			m.colliders(*choice.Only)
		}
		if reach, ok := c.(*rig.IK); ok {
			o = m.ikReorientation(stack.Bones[0], reach)
		}
		if childOf, ok := c.(*rig.ChildOf); ok {
			childOf.InverseMatrix = nil
		}
		o.constraint(c)
	}
	m.rename(&stack)
	return m.place(stack, index)
}

func (m *mirror) rename(stack *rig.Stack) {
	for _, use := range stack.Uses() {
		switch use.Kind {
		case rig.RefersToNode:
			*use.Name = m.other(*use.Name)
		case rig.RefersToProperty:
			*use.Name = m.property(*use.Name)
		case rig.RefersToClip:
			if other := words.OtherSide(*use.Name); slices.ContainsFunc(m.Clips, func(c *anim.Clip) bool {
				return c.Name == other
			}) {
				*use.Name = other
			}
		case rig.RefersToCollider:
		}
	}
}

// place adds the mirror image of the stack at an index, or puts it where the last one was.
func (m *mirror) place(stack rig.Stack, index int) (at int) {
	// A bone can have several stacks, so the nth on one side answers to the nth on the other.
	earlier := 0
	for _, other := range m.from.Stacks[:index] {
		if slices.Equal(other.Bones, m.from.Stacks[index].Bones) {
			earlier++
		}
	}
	name := words.OtherSide(stack.Name)
	if name == stack.Name && name != "" {
		name += " mirrored"
	}
	for i, other := range m.rig.Stacks {
		if slices.Equal(other.Bones, stack.Bones) {
			earlier--
			if earlier < 0 {
				stack.Name = other.Name
				m.rig.Stacks[i] = stack
				return i
			}
		}
	}
	if stack.Name != "" {
		stack.Name = newStackName(m.rig, name)
	}
	m.rig.Stacks = append(m.rig.Stacks, stack)
	return len(m.rig.Stacks) - 1
}

// property returns a sided property's counterpart, adding it if need be.
func (m *mirror) property(name string) string {
	named := func(name string) func(rig.Property) bool {
		return func(p rig.Property) bool { return p.Name == name }
	}
	other := words.OtherSide(name)
	i := slices.IndexFunc(m.rig.Properties, named(name))
	if i >= 0 && !slices.ContainsFunc(m.rig.Properties, named(other)) {
		m.rig.Properties = append(m.rig.Properties, rig.Property{Name: other, Value: m.rig.Properties[i].Value})
	}
	return other
}

// colliders points a list of names at the other side's colliders, where there are such.
func (m *mirror) colliders(names []string) {
	for i, name := range names {
		if other := words.OtherSide(name); slices.ContainsFunc(m.rig.Colliders, func(c rig.Collider) bool {
			return c.Name == other
		}) {
			names[i] = other
		}
	}
}

// settings mirrors the tails and IK limits of some bones and of the sided bones above them, and
// the colliders on those bones that the other side lacks.
func (m *mirror) settings(nodes []int) {
	belongs := func(name string) bool {
		node, ok := m.Skeleton.Lookup(name)
		return ok && m.other(name) != name &&
			slices.ContainsFunc(nodes, func(n int) bool { return n == node || m.Skeleton.Below(n, node) })
	}
	for _, bone := range m.from.Bones {
		if belongs(bone.Name) {
			across := m.across(bone.Name)
			m.reorientation(bone.Name, "").bone(&bone)
			tail := across.Vector(bone.Tail)
			bone.Name, bone.Tail = m.other(bone.Name), roundVec(tail, tail.Len())
			m.rig.Bones, _ = put(m.rig.Bones, bone, func(b rig.Bone) bool { return b.Name == bone.Name })
		}
	}
	for _, c := range m.from.Colliders {
		if belongs(c.Bone) && !slices.ContainsFunc(m.from.Colliders, func(other rig.Collider) bool {
			return other.Bone == m.other(c.Bone)
		}) {
			across := m.across(c.Bone)
			c.Name, c.Bone = words.OtherSide(c.Name), m.other(c.Bone)
			c.Center, c.End = roundVec(across.Vector(c.Center), c.Radius), roundVec(across.Vector(c.End), c.Radius)
			if c.Shape == "plane" {
				c.Normal = roundVec(across.Vector(c.Normal).Unit(), 1)
			}
			m.rig.Colliders = append(m.rig.Colliders, c)
		}
	}
}

func (m *mirror) links(bones []string) {
	for _, link := range m.from.Links {
		if slices.ContainsFunc(link.Chains, func(name string) bool { return !slices.Contains(bones, name) }) {
			continue
		}
		link.Chains = slices.Clone(link.Chains)
		for i, name := range link.Chains {
			link.Chains[i] = m.other(name)
		}
		m.rig.Links, _ = put(m.rig.Links, link, func(other rig.Link) bool {
			return slices.Equal(other.Chains, link.Chains)
		})
	}
}
