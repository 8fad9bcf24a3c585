package spec

import (
	"fmt"
	"slices"

	"sinew/assets/spec/internal/format"
	"sinew/solver/tools/controlrig"
)

// expandPresets adds the chains and aims that the presets stand for, after the spec's own.
func (c *compiler) expandPresets() {
	for _, name := range c.Presets {
		for _, limb := range controlrig.Limbs(name.Text) {
			c.addLimb(name, limb)
		}
		switch name.Text {
		case controlrig.BasicSpine:
			c.addSpine(name)
		case controlrig.HeadLook:
			c.addLook(name)
		}
	}
}

// need notes that a preset cannot do without a bone.
func (c *compiler) need(by format.Name, bone string) format.Name {
	c.needed = append(c.needed, boneUse{bone, fmt.Sprintf("preset '%s'", by.Text)})
	return format.Name{Text: bone, Place: by.Place}
}

func (c *compiler) addLimb(by format.Name, limb controlrig.Limb) {
	bones := []format.Name{c.need(by, limb.Upper), c.need(by, limb.Lower)}
	switch {
	case by.Text == controlrig.HumanoidLegs:
		c.Feet = append(c.Feet, format.Foot{Bones: []format.Name{c.need(by, limb.End)},
			Controls: format.FootControls(limb.End)})
		// The leg reaches to the ankle, past any twist bone in the shin.
		if foot, ok := c.skeleton.Lookup(limb.End); ok && c.has(limb.Lower) &&
			c.skeleton.Below(foot, c.node(bones[1])) {
			c.ankles[c.node(bones[1])] = foot
		}
	case by.Text == controlrig.HumanoidArms && c.has(limb.End):
		bones = append(bones, c.need(by, limb.End))
	}
	c.checks = append(c.checks, hingeCheck{bone: bones[1], bend: limb.Bend})
	c.addChain(format.Chain{
		Name: format.Name{Text: limb.Chain, Place: by.Place}, Bones: bones, Target: limb.Target, Stretch: 1,
		Pole: &format.Pole{Name: limb.Pole, Offset: limb.PoleOffset.Array(), AutoPlace: true, Angle: limb.PoleAngle},
	})
}

func (c *compiler) addSpine(by format.Name) {
	var bones []format.Name
	for _, name := range []string{"spine_01", "spine_02", "spine_03", "spine", "spine_1", "spine_2"} {
		if c.has(name) && len(bones) < 3 {
			bones = append(bones, format.Name{Text: name, Place: by.Place})
		}
	}
	if len(bones) < 2 {
		c.warn(by.Place, "basic_spine needs two of spine_01, spine_02, spine_03, spine, spine_1 and spine_2, so it "+
			"does nothing here")
		return
	}
	slices.SortFunc(bones, func(a, b format.Name) int {
		return c.skeleton.Depth(c.node(a)) - c.skeleton.Depth(c.node(b))
	})
	c.addChain(format.Chain{
		Name: format.Name{Text: "spine", Place: by.Place}, Bones: bones, Target: controlrig.SpineTarget,
		Limits: controlrig.SpineLimits(), Stretch: 1,
	})
}

// addChain adds a preset's chain, unless the spec has its own for the same job.
func (c *compiler) addChain(chain format.Chain) {
	if !slices.ContainsFunc(c.Chains, func(own format.Chain) bool {
		overlaps := slices.ContainsFunc(own.Bones, func(bone format.Name) bool {
			return bone.Text == chain.Bones[1].Text
		})
		return own.Name.Text == chain.Name.Text || overlaps && (!c.isKeyed(chain.Target) || own.Target == chain.Target)
	}) {
		c.Chains = append(c.Chains, chain)
	}
}

func (c *compiler) addLook(by format.Name) {
	add := func(bone string, clamp format.Limits) {
		if !slices.ContainsFunc(c.Aims, func(own format.Aim) bool { return own.Bone.Text == bone }) {
			c.Aims = append(c.Aims, format.Aim{Bone: c.need(by, bone), Target: controlrig.LookTarget, Axis: 1, Up: 2,
				Clamp: clamp, Influence: 1})
		}
	}
	c.need(by, "head")
	add("head", controlrig.HeadClamp())
	for _, eye := range []string{"eye_L", "eye_R"} {
		if c.has(eye) {
			add(eye, controlrig.EyeClamp())
		}
	}
}
