package spec

import (
	"math"
	"slices"

	"sinew/assets/spec/internal/curve"
	"sinew/assets/spec/internal/format"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/solver/tools/controlrig"
)

// chain is an IK chain, placed on the skeleton.
type chain struct {
	*format.Chain
	// nodes runs from its first bone to its last, through any that it does not list.
	nodes []int
	// points has each node's head and then the tip, in the world at rest.
	points       []anim.Vec3
	target, pole *control
}

func (k *chain) tip() anim.Vec3 { return k.points[len(k.nodes)] }

func (k *chain) last() int { return k.nodes[len(k.nodes)-1] }

// placeChain finds a chain's bones, and makes its controls.
func (c *compiler) placeChain(given *format.Chain) (*chain, error) {
	s, k := c.skeleton, &chain{Chain: given}
	for i := 1; i < len(k.Bones); i++ {
		if above, bone := k.Bones[i-1], k.Bones[i]; !s.Below(c.node(bone), c.node(above)) {
			return nil, bone.Errorf("%q does not hang from %q; list one line of bones, parent first", bone.Text,
				above.Text)
		}
	}
	first, last := c.node(k.Bones[0]), c.node(k.Bones[len(k.Bones)-1])
	for node := last; node != s.Nodes[first].Parent; node = s.Nodes[node].Parent {
		k.nodes, k.points = slices.Insert(k.nodes, 0, node), slices.Insert(k.points, 0, s.RestWorld()[node].T)
	}
	tail := c.tail(last)
	if tail.Dist(s.Nodes[last].Tail) > 1e-9*tail.Len() {
		c.settingsOf(last).Tail = tail
	}
	k.points = append(k.points, s.RestWorld()[last].Point(tail))
	rest := k.tip()
	if k.At != nil {
		rest = c.space.Point(anim.VecOf(*k.At))
	} else if k.AtHead {
		rest = s.RestWorld()[last].T
	}
	k.target = c.control(k.Target, rest)
	if k.Pole != nil {
		anchor := first
		if k.Pole.AutoPlace {
			anchor = c.node(k.Bones[len(k.Bones)/2])
		}
		k.pole = c.control(k.Pole.Name, s.RestWorld()[anchor].T.Add(c.space.Vector(anim.VecOf(k.Pole.Offset))))
	}
	return k, nil
}

func (c *compiler) addIK(k *chain, weight *curve.Curve, settings *rig.ClipSettings) {
	ik := controlrig.NewIK(len(k.nodes), c.reachFor(k), "")
	ik.UseTwistBones, ik.UseStretch = false, k.Stretch > 1
	switch {
	case k.pole != nil && k.Pole.Angle != nil:
		ik.PoleTarget, ik.PoleAngle = rig.Target{k.pole.label},
			rig.Constant(math.Remainder(*k.Pole.Angle/rig.Degree, 360))
	case k.pole != nil:
		ik.PoleTarget, ik.PoleAngle = rig.Target{k.pole.label},
			rig.Constant(controlrig.RestPoleAngle(c.skeleton, k.nodes[0], k.points[1], k.tip(), k.pole.rest))
	case weight.Keyed():
		// Only with a pole does influence blend the bones' rotations, and one on the target turns nothing.
		ik.PoleTarget = slices.Clone(ik.Target)
	}
	if weight.Keyed() {
		ik.Influence = c.keyedWeight(k, weight, settings)
	} else if !k.target.location[0].Keyed() && slices.ContainsFunc(k.Bones, c.isTurned) {
		ik.Enabled = false
	}
	c.setJoints(k)
	c.addStack(k.Name.Text, []string{c.skeleton.Label(k.last())}, ik)
}

func (c *compiler) isTurned(bone format.Name) bool {
	keys := c.bones[c.node(bone)]
	return keys != nil && keys.turns
}

func (c *compiler) keyedWeight(k *chain, weight *curve.Curve, settings *rig.ClipSettings) rig.Number {
	name := "ikfk_" + k.Name.Text
	for slices.ContainsFunc(c.rig.Properties, func(p rig.Property) bool { return p.Name == name }) {
		name += "_"
	}
	c.rig.Properties = append(c.rig.Properties, rig.Property{Name: name, Value: 1})
	keys := sampled(c, weight.At, func(key rig.Key, value float64) rig.ValueKey {
		return rig.ValueKey{Key: key, Value: value}
	})
	settings.Properties = append(settings.Properties, rig.PropertyTrack{Property: name, Keys: keys})
	return rig.Number{Property: name}
}

func (c *compiler) setJoints(k *chain) {
	for i, node := range k.nodes {
		if k.Stretch > 1 {
			c.settingsOf(node).IKStretch = 1
		}
		if !slices.ContainsFunc(k.Bones, func(bone format.Name) bool { return c.node(bone) == node }) {
			bone := c.settingsOf(node)
			bone.LockIKX, bone.LockIKY, bone.LockIKZ = true, true, true
		} else if i > 0 && k.pole == nil &&
			k.points[i].Sub(k.points[i-1]).Angle(k.points[i+1].Sub(k.points[i])) < rig.Degree {
			// With no pole to say, a straight joint bends the way that validation counts as forward.
			if hinge := c.checkOf(node); hinge != nil {
				var bend format.Triple
				bend[hinge.axis] = 1
				c.settingsOf(node).PreferredBend = anim.VecOf(bend)
			}
		}
	}
}

// reachFor returns what a chain reaches for: its target, or for one that stretches, a follower of
// the target that stays within the longest it may get.
func (c *compiler) reachFor(k *chain) string {
	if k.Stretch == 1 {
		return k.target.label
	}
	length := 0.0
	for i := range k.nodes {
		length += k.points[i].Dist(k.points[i+1])
	}
	first := &c.skeleton.Nodes[k.nodes[0]]
	root := c.addControl("root_"+k.Name.Text, first.Parent, first.Rest.Translation)
	follower := c.addControl("reach_"+k.Name.Text, -1, anim.Vec3{})
	c.rig.Controls[len(c.rig.Controls)-1].Parent = k.target.label
	leash := rig.Default[rig.LimitDistance]()
	leash.Target, leash.Distance = rig.Target{root}, rig.Constant(k.Stretch*length)
	c.addStack(k.Name.Text+" stretch", []string{follower}, &leash)
	return follower
}
