package livesprings

import (
	"slices"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/solver/vrm"
	"sinew/solver/vrm/springbone"
)

// layout is the live bones of an exported skeleton, as the runtime's joints.
type layout struct {
	*Selection
	skeleton *anim.Skeleton
	// numbers leads from the program's nodes to the skeleton's.
	numbers []int
	// joints and runtime have an entry for each joint, parents first. A runtime joint's spring is its chain.
	joints  []joint
	runtime []springbone.Joint
	chains  []chain
	// colliders are on the skeleton's nodes, or on -1 for the world.
	colliders []vrm.Collider
	warnings  []string
}

type joint struct {
	node int
	// op is its simulation in the program. It is nil for a bone that swings only by being in a VRM 0.x tree.
	op *solver.Operation
	// tail is in its own space, and end is the child that lies there, or -1.
	tail anim.Vec3
	end  int
	// length and clearance are in the world, at rest. A hit radius above the clearance would bend it there.
	length, clearance float64
	// keyed is set if its keys have to go on a node above it, since the runtime overrides a joint's own.
	keyed bool
}

// chain is joints of one simulation, each at the tail of the one before. In VRM 0.x it is a whole tree.
type chain struct {
	joints []int
	// along has, for each of its joints, how far down the chain that is: 0 for the first and 1 for the deepest.
	along []float64
	// tips lists the joints that have none of the chain below them.
	tips      []int
	length    float64
	center    int
	colliders []int
	// exact is set if the rig has the runtime's own numbers for it.
	exact bool
	// headwind is set if Sinew moves it as though a clip that runs in place travelled.
	headwind bool
}

func (s *Selection) newLayout(m *Model) *layout {
	l := &layout{Selection: s, skeleton: m.Skeleton, numbers: m.Numbers}
	jointOf, seen := slices.Repeat([]int{-1}, len(m.Skeleton.Nodes)), seenNodes(m.Skeleton)
	ops, turned := l.operationsByNode(), turnedNodes(m.Skeleton, m.Clips)
	for _, node := range m.Skeleton.Order() {
		above := -1
		if parent := m.Skeleton.Nodes[node].Parent; parent >= 0 {
			above = jointOf[parent]
		}
		jointOf[node] = above
		j := joint{node: node, op: ops[node]}
		if j.op == nil && (!s.legacy || above < 0 || !seen[node]) {
			continue
		}
		heedsKeys := j.op != nil && !rig.SimulationOf(s.constraint(j.op)).IgnoreKeys
		j.keyed = heedsKeys && slices.Contains(turned, node) || slices.Contains(m.Baked, node)
		j.keyed = j.keyed && (!s.legacy || above < 0)
		l.findTail(&j, ops)
		jointOf[node] = len(l.joints)
		l.add(j, above)
	}
	for i := range l.chains {
		l.measure(&l.chains[i])
		l.takeSettings(&l.chains[i])
		l.takeColliders(&l.chains[i])
	}
	return l
}

// seenNodes marks the nodes that move a vertex, and those above them.
func seenNodes(s *anim.Skeleton) []bool {
	seen := make([]bool, len(s.Nodes))
	for _, node := range slices.Backward(s.Order()) {
		n := &s.Nodes[node]
		seen[node] = seen[node] || n.Mesh || n.Skin.Weight > 0
		if seen[node] && n.Parent >= 0 {
			seen[n.Parent] = true
		}
	}
	return seen
}

// operationsByNode returns each exported node's first live simulation.
func (l *layout) operationsByNode() []*solver.Operation {
	ops := make([]*solver.Operation, len(l.skeleton.Nodes))
	for i := range slices.Backward(l.live) {
		if node, kept := l.exported(l.live[i].Node); kept {
			ops[node] = &l.live[i]
		}
	}
	return ops
}

// exported returns the number that one of the program's nodes has in the export, if it is there.
func (l *layout) exported(node int) (int, bool) {
	if node >= len(l.numbers) { // a control
		return -1, false
	}
	return l.numbers[node], l.numbers[node] >= 0
}

// nearestExported returns the exported node that is, or is nearest above, one that the rig names; or -1.
func (l *layout) nearestExported(name string) int {
	s := l.program.Skeleton()
	node, named := s.Lookup(name)
	for ; named && node >= 0; node = s.Nodes[node].Parent {
		if exported, kept := l.exported(node); kept {
			return exported
		}
	}
	return -1
}

// toLocal returns the inverse of a node's world matrix at rest, or of none for -1.
func (l *layout) toLocal(node int) anim.Affine {
	if node < 0 {
		return anim.IdentityAffine()
	}
	inverse, _ := l.skeleton.RestWorld()[node].Inverse()
	return inverse
}

func (l *layout) findTail(j *joint, ops []*solver.Operation) {
	s, children := l.skeleton, l.skeleton.Children(j.node)
	j.tail, j.end = vrm.LeafTail(s, j.node), -1
	if j.op != nil {
		rigged := l.program.Skeleton()
		j.tail = new(l.toLocal(j.node)).Point(rigged.RestWorld()[j.op.Node].Point(rigged.Nodes[j.op.Node].Tail))
	}
	// VRM 1.0 lets no node end one spring and start another.
	ends := func(child int) bool {
		free := ops[child] == nil || l.constraint(ops[child]) == l.constraint(j.op)
		return free && nearly(s.Nodes[child].Rest.Translation, j.tail)
	}
	if at := slices.IndexFunc(children, func(child int) bool { return l.legacy || ends(child) }); at >= 0 {
		j.end, j.tail = children[at], s.Nodes[children[at]].Rest.Translation
	}
	j.length = s.RestWorld()[j.node].Vector(j.tail).Len()
}

// nearly reports whether a point is at a tail, as far as a rigger could tell.
func nearly(point, tail anim.Vec3) bool { return point.Dist(tail) <= 0.02*tail.Len() }

// add puts a joint in the chain of the joint above it, which may be -1, or in a new one.
func (l *layout) add(j joint, above int) {
	spring := len(l.chains)
	if above >= 0 && (l.legacy || l.joints[above].end == j.node) {
		spring = l.runtime[above].Spring
	} else {
		l.chains = append(l.chains, chain{center: -1})
	}
	l.chains[spring].joints = append(l.chains[spring].joints, len(l.joints))
	l.joints, l.runtime = append(l.joints, j), append(l.runtime, springbone.Joint{Parent: above, Spring: spring})
}

// measure finds a chain's length, its tips, and how far along it each joint is.
func (l *layout) measure(c *chain) {
	reach := make([]float64, len(c.joints)) // to each joint's head
	c.tips = slices.Clone(c.joints)
	for i, index := range c.joints {
		parent := l.runtime[index].Parent
		if at := slices.Index(c.joints, parent); at >= 0 {
			reach[i] = reach[at] + l.joints[parent].length
			c.tips = slices.DeleteFunc(c.tips, func(tip int) bool { return tip == parent })
		}
		c.length = max(c.length, reach[i]+l.joints[index].length)
	}
	deepest := slices.Max(reach)
	for _, distance := range reach {
		c.along = append(c.along, distance/max(deepest, tiny))
	}
	c.length = max(c.length, tiny)
}

// tiny stands in for a length of 0.
const tiny = 1e-9

// first returns the simulation of a chain's first joint, which always has one.
func (l *layout) first(c *chain) *solver.Operation { return l.joints[c.joints[0]].op }

// takeSettings gives a chain what the rig says outright: its center, how thick it is, and a VRM spring's numbers.
func (l *layout) takeSettings(c *chain) {
	op := l.first(c)
	var settingsAt func(place rig.Place) springbone.Settings
	switch s := l.constraint(op).(type) {
	case *rig.VRMSpring:
		c.center, c.exact = l.nearestExported(s.Center.At(op.Place)), isSteady(s)
		settingsAt = func(place rig.Place) springbone.Settings {
			return springbone.Settings{
				Stiffness: s.Stiffness.At(place), Drag: s.DragForce.At(place), HitRadius: s.HitRadius.At(place),
				Gravity: s.GravityDirection.Scale(s.GravityPower.At(place)),
			}
		}
	case *rig.Spring:
		c.center = l.nearestExported(s.Center.At(op.Place))
		settingsAt = func(place rig.Place) springbone.Settings {
			return springbone.Settings{HitRadius: s.Radius.At(place) * c.length}
		}
	case *rig.Cloth:
		c.headwind = s.Headwind.At(op.Place) > 0
		settingsAt = func(place rig.Place) springbone.Settings {
			return springbone.Settings{HitRadius: s.Thickness.At(place) * l.program.Meter()}
		}
	}
	for _, index := range c.joints {
		own, settings := l.joints[index].op, settingsAt(op.Place)
		if own != nil && l.constraint(own) == l.constraint(op) {
			l.runtime[index].Settings = settingsAt(own.Place)
			c.exact = c.exact && (!l.legacy || l.runtime[index].Settings == settings)
		} else {
			l.runtime[index].Settings, c.exact = settings, false
		}
	}
}

// isSteady reports whether a VRM spring has its whole effect, with the same numbers, on every clip.
func isSteady(s *rig.VRMSpring) bool {
	driven := slices.ContainsFunc(rig.ConstraintFields(s), func(f rig.Field) bool {
		return f.Number != nil && f.Number.Property != ""
	})
	return !driven && len(s.Overrides)+len(s.Clips) == 0 && rig.Same(s.Influence, rig.Constant(1))
}
