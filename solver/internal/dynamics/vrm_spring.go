package dynamics

import (
	"slices"

	"sinew/solver/internal/eval"
	"sinew/solver/internal/vrmspring"
	"sinew/solver/rig"
	"sinew/solver/vrm/springbone"
)

// vrmNumbers is a VRM spring's fields, bound for one bone.
type vrmNumbers struct {
	*rig.VRMSpring
	stiffness, drag, gravity, radius eval.Number
	center                           int // a node, or -1
}

func init() {
	eval.Implement(func(b *eval.Binder, c *rig.VRMSpring) eval.Evaluator {
		s := newSimulated(b)
		s.vrm = &vrmNumbers{
			VRMSpring: c, center: b.Graph.Node(c.Center.At(b.Op.Place)), stiffness: b.Number(&c.Stiffness),
			drag: b.Number(&c.DragForce), gravity: b.Number(&c.GravityPower), radius: b.Number(&c.HitRadius),
		}
		return s
	})
}

func (n *vrmNumbers) settings(properties []float64) springbone.Settings {
	return springbone.Settings{
		Stiffness: n.stiffness.At(properties), Drag: n.drag.At(properties),
		Gravity: n.GravityDirection.Scale(n.gravity.At(properties)), HitRadius: n.radius.At(properties),
	}
}

// buildVRMSprings readies a group of VRM springs for stepping.
func (d *Stage) buildVRMSprings(g *group) {
	built := &vrmspring.Group{Body: d.graph.Skeleton.Size()}
	for i, m := range g.members {
		joint := springbone.Joint{Parent: g.parents[i], Spring: len(built.Springs)}
		if joint.Parent >= 0 && g.members[joint.Parent].vrm.VRMSpring == m.vrm.VRMSpring {
			joint.Spring = built.Joints[joint.Parent].Spring
		} else {
			built.Springs = append(built.Springs, g.newVRMSpring(i))
		}
		built.Joints, built.Tune = append(built.Joints, joint), append(built.Tune, m.vrm.settings)
	}
	g.newSimulator = built.NewSimulator
}

// newVRMSpring gives the group the center and the shapes of the spring that a member starts.
func (g *group) newVRMSpring(first int) vrmspring.Spring {
	m, spring := g.members[first], vrmspring.Spring{First: first, Center: -1}
	if m.vrm.center >= 0 {
		spring.Center, g.centers = len(g.centers), append(g.centers, m.vrm.center)
	}
	for _, c := range m.colliders {
		if !slices.Contains(g.colliders, c) {
			g.colliders = append(g.colliders, c)
		}
		spring.Colliders = append(spring.Colliders, slices.Index(g.colliders, c))
	}
	return spring
}
