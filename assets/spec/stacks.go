package spec

import (
	"cmp"
	"fmt"
	"slices"

	"sinew/assets/spec/internal/format"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/solver/tools/controlrig"
)

// stackPrefix starts the name of every stack that a spec makes.
const stackPrefix = "spec: "

// buildRig makes the stacks in the format's order: IK, aims, twists, limits.
func (c *compiler) buildRig() error {
	chains := make([]*chain, len(c.Chains))
	for i := range chains {
		var err error
		if chains[i], err = c.placeChain(&c.Chains[i]); err != nil {
			return err
		}
	}
	targets := make([]string, len(c.Aims))
	for i, aim := range c.Aims {
		targets[i] = c.aimTarget(aim)
	}
	if err := c.checkSize(len(c.controls) + len(c.Chains)); err != nil {
		return err
	}
	c.keyControls()
	settings := rig.Default[rig.ClipSettings]()
	settings.Clip, settings.Loop, settings.Tracks = c.Name, map[bool]string{true: "on", false: "off"}[c.Loop],
		c.controlTracks()
	for i, chain := range chains {
		c.addIK(chain, &c.weights[i], &settings)
	}
	c.rig.Clips = append(c.rig.Clips, settings)
	for i, aim := range c.Aims {
		c.addAim(aim, targets[i])
	}
	for _, twist := range c.Twists {
		c.addTwist(twist)
	}
	c.addLimits(chains)
	export := &c.rig.Export
	export.FPS, export.Tolerance, export.AllTracks = max(1, c.FPS/float64(c.FrameStep)), c.Tolerance, true
	return nil
}

// addStack adds one under a name that no other has, since a user's rig refers to it by that.
func (c *compiler) addStack(name string, bones []string, constraints ...rig.Constraint) {
	stack := rig.Default[rig.Stack]()
	stack.Name, stack.Bones, stack.Constraints = stackPrefix+name, bones, constraints
	for n := 2; slices.ContainsFunc(c.rig.Stacks, func(other rig.Stack) bool { return other.Name == stack.Name }); n++ {
		stack.Name = fmt.Sprintf("%s%s %d", stackPrefix, name, n)
	}
	c.rig.Stacks = append(c.rig.Stacks, stack)
}

func (c *compiler) labels(names ...format.Name) (labels []string) {
	for _, name := range names {
		labels = append(labels, c.skeleton.Label(c.node(name)))
	}
	return labels
}

// aimTarget returns what an aim looks at: a control, or a node of the model that the spec never keys.
func (c *compiler) aimTarget(aim format.Aim) string {
	bone := c.node(aim.Bone)
	node, exists := c.skeleton.Lookup(aim.Target)
	if exists && !c.isKeyed(aim.Target) && c.findControl(aim.Target) == nil && node != bone &&
		!c.skeleton.Below(node, bone) {
		return aim.Target
	}
	return c.control(aim.Target, c.skeleton.RestWorld()[bone].T.Add(c.space.Y)).label
}

func (c *compiler) isKeyed(control string) bool {
	return slices.ContainsFunc(c.Phases, func(phase format.Phase) bool {
		return slices.ContainsFunc(phase.Targets, func(keys format.Keys) bool { return keys.Of.Text == control })
	})
}

func (c *compiler) addAim(aim format.Aim, target string) {
	const x, y, z = 0, 1, 2
	look := controlrig.Look{Aim: aim.Axis, Nod: x, Turn: y + z - aim.Axis, Negative: aim.Negative}
	if aim.Axis == x {
		look.Turn = cmp.Or(aim.Up, z)
		look.Nod = y + z - look.Turn
	}
	var limits format.Limits
	limits[look.Nod], limits[look.Turn], limits[look.Aim] = aim.Clamp[0], aim.Clamp[1], aim.Clamp[2]
	if aim.Clamp[1] == nil && look.Turn == z { // with no yaw to take it, Z is roll's as it is everywhere else
		limits[z], limits[look.Aim] = aim.Clamp[2], nil
	}
	c.addStack(cmp.Or(aim.Name, "aim "+aim.Bone.Text), c.labels(aim.Bone),
		look.Constraints(target, aim.Influence, limits)...)
}

func (c *compiler) addTwist(twist format.Twist) {
	copier := rig.Default[rig.CopyRotation]()
	copier.Target, copier.Influence = c.labels(twist.Source), rig.Constant(twist.Influence)
	copier.OwnerSpace, copier.TargetSpace = "local", "local"
	copier.UseX, copier.UseY, copier.UseZ = twist.Axis == 0, twist.Axis == 1, twist.Axis == 2
	c.addStack(cmp.Or(twist.Name, "twist "+twist.Target.Text), c.labels(twist.Target), &copier)
}

func (c *compiler) addLimits(chains []*chain) {
	for _, constraint := range c.Constraints {
		if hinge := constraint.Hinge; hinge != nil {
			constraint.Limits[hinge.Axis] = &hinge.Range
			if rest := controlrig.Calibrate(c.skeleton, c.node(constraint.Bone), hinge.Axis); rest.Axis == hinge.Axis {
				constraint.Limits[hinge.Axis] = new(rest.FromRest(hinge.Range))
			}
		}
		c.addLimit(constraint.Type+" "+constraint.Bone.Text, []format.Name{constraint.Bone}, constraint.Limits,
			constraint.Influence, chains)
	}
	for _, chain := range chains {
		c.addLimit(chain.Name.Text+" limits", chain.Bones, chain.Limits, 1, chains)
	}
}

// addLimit also tells IK of a firm limit, so that the other joints make up for one that has stopped.
func (c *compiler) addLimit(
	name string, bones []format.Name, limits format.Limits, influence float64, chains []*chain,
) {
	limit := controlrig.NewLimit(limits)
	if limit == nil {
		return
	}
	limit.Influence = rig.Constant(influence)
	c.addStack(name, c.labels(bones...), limit)
	for _, bone := range bones {
		bent := slices.ContainsFunc(chains, func(k *chain) bool { return slices.Contains(k.nodes, c.node(bone)) })
		if bent && influence == 1 {
			controlrig.NarrowIK(c.settingsOf(c.node(bone)), limits)
		}
	}
}

func (c *compiler) settingsOf(node int) *rig.Bone {
	return c.rig.BoneSettings(c.skeleton, node)
}

// tail returns a bone's visible tip, in its own space.
func (c *compiler) tail(bone int) anim.Vec3 {
	s := c.skeleton
	if foot, ok := c.ankles[bone]; ok {
		return c.into(bone).Point(s.RestWorld()[foot].T)
	}
	reach := 0.0
	for _, point := range s.Nodes[bone].Skin.Points {
		reach = max(reach, point.Y)
	}
	if len(s.Children(bone)) > 0 || reach < 1e-3*s.Nodes[bone].Tail.Len() {
		return s.Nodes[bone].Tail
	}
	return anim.Vec3{Y: reach}
}
