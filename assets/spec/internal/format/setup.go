package format

import (
	"slices"

	"sinew/assets/spec/internal/literal"
	"sinew/solver/suggest"
	"sinew/solver/tools/controlrig"
)

func readSetup(n node) Setup {
	n.only("presets", "ik_chains", "aim_constraints", "constraints", "twist_bones", "foot_systems", "bake")
	bake := n.get("bake").only("frame_step", "clean_curves", "tolerance", "remove_ik_bones", "remove_constraints")
	s := Setup{
		Presets:     slices.Concat(eachEntry(n.get("presets"), readPreset)...),
		Chains:      each(n.get("ik_chains").atMost(mostParts), readChain),
		Aims:        each(n.get("aim_constraints").atMost(mostParts), readAim),
		Constraints: each(n.get("constraints").atMost(mostParts), readConstraint),
		Twists:      each(n.get("twist_bones").atMost(mostParts), readTwist),
		Feet:        each(n.get("foot_systems").atMost(mostParts), readFoot),
		FrameStep:   bake.get("frame_step").whole(1, 1, mostFrames),
	}
	if bake.get("clean_curves").flag(true) {
		s.Tolerance = bake.get("tolerance").within(0.001, 0, largest)
	}
	return s
}

// readPreset returns no name for a preset that is off.
func readPreset(name Name, n node) []Name {
	if !n.flag(false) {
		return nil
	}
	if !slices.Contains(controlrig.Names(), name.Text) {
		n.Position = name.Position
		n.fail("there is no such preset; %s", suggest.Hint(name.Text, controlrig.Names()))
	}
	return []Name{name}
}

func readChain(n node) Chain {
	n.only("name", "bones", "target", "pole", "rotation_limits", "stretch")
	c := Chain{
		Name: n.need("name").name(), Bones: each(n.need("bones").atMost(mostParts), node.bone),
		Limits: n.get("rotation_limits").limits(), Stretch: 1,
	}
	if len(c.Bones) == 0 {
		n.get("bones").fail("it is empty; list the chain's bones, parent first")
	}
	target := n.get("target").only("name", "at")
	c.Target = target.get("name").text("ik_" + c.Name.Text)
	if at := target.get("at"); at.value.Kind == literal.List {
		c.At = new(at.triple())
	} else {
		c.AtHead = at.choice("tip", "tip", "head") == 1
	}
	c.Pole = optional(n.get("pole"), func(n node) Pole { return readPole(n, c.Name.Text) })
	if stretch := n.get("stretch").only("enabled", "limit"); stretch.get("enabled").flag(false) {
		c.Stretch = stretch.get("limit").within(1.5, 1, 100)
	}
	return c
}

func readPole(n node, chain string) Pole {
	n.only("name", "offset", "auto_place", "angle")
	pole := Pole{
		Name: n.get("name").text("pole_" + chain), Offset: n.get("offset").tripleOr(Triple{0, 0.3, 0}),
		AutoPlace: n.get("auto_place").flag(false),
	}
	if angle := n.get("angle"); angle.value.Kind == literal.Text {
		angle.choice("auto", "auto")
	} else {
		pole.Angle = new(angle.number(0))
	}
	return pole
}

func readAim(n node) Aim {
	n.only("name", "bone", "target", "aim_axis", "up_axis", "clamp", "influence")
	a := Aim{
		Name: n.get("name").text(""), Bone: n.need("bone").bone(), Target: n.need("target").text(controlrig.LookTarget),
		Clamp: n.get("clamp").limits(), Influence: readWeight(n.get("influence")),
	}
	a.Axis, a.Negative = n.get("aim_axis").signedAxis("+Y")
	a.Up, _ = n.get("up_axis").signedAxis("+Z")
	return a
}

func readConstraint(n node) Constraint {
	types := []string{"hinge", "ball", "planar", "soft"}
	c := Constraint{Type: types[n.need("type").choice("", types...)], Bone: n.need("bone").bone(), Influence: 1}
	switch c.Type {
	case "hinge":
		n.only("name", "type", "bone", "axis", "limits")
		c.Hinge = &Hinge{n.get("axis").axis("X"), n.get("limits").rangeOr(Range{0, 160})}
		c.Limits = Limits{{}, {}, {}}
	case "ball":
		c.Limits = n.only("name", "type", "bone", "limits").get("limits").limits()
	case "planar":
		for axis, part := range n.only("name", "type", "bone", "plane_normal").get("plane_normal").
			tripleOr(Triple{1, 0, 0}) {
			if part != 0 {
				c.Limits[axis] = &Range{}
			}
		}
	case "soft":
		c.Influence = n.only("name", "type", "bone", "stiffness", "rest_pose").get("stiffness").within(0.5, 0, 1)
		for axis, angle := range n.get("rest_pose").only(angleNames...).angles() {
			c.Limits[axis] = &Range{angle, angle}
		}
	}
	return c
}

func readTwist(n node) Twist {
	n.only("name", "source", "target", "axis", "influence")
	return Twist{
		Name: n.get("name").text(""), Source: n.need("source").bone(), Target: n.need("target").bone(),
		Axis: n.get("axis").axis("Y"), Influence: n.get("influence").within(0.5, 0, 1),
	}
}

func readFoot(n node) Foot {
	n.only("name", "control", "bones", "pivots", "attributes")
	foot := Foot{Controls: FootControls(n.get("name").text("foot"))}
	foot.Controls[0] = n.get("control").text(foot.Controls[0])
	bones := n.get("bones").only("foot", "toe")
	for _, bone := range []node{bones.get("foot"), bones.get("toe")} {
		if bone.given() {
			foot.Bones = append(foot.Bones, bone.bone())
		}
	}
	return foot
}

// readHints turns the older ik_hints into presets and chains.
func (s *Setup) readHints(n node) {
	n.only("mode", "chains", "legs", "feet", "hands")
	mode, chains := n.get("mode"), n.get("chains").only("legs", "arms")
	use := func(name string, wanted bool) {
		if wanted {
			s.Presets = append(s.Presets, Name{name, n.Place})
		}
	}
	const humanoid, quadruped, spider = 0, 1, 2
	switch mode.choice("humanoid", "humanoid", "quadruped", "spider") {
	case humanoid:
		use(controlrig.HumanoidLegs, chains.get("legs").flag(false) || n.get("feet").given())
	case quadruped:
		use(controlrig.QuadrupedLegs, true)
	case spider:
		s.Chains = each(n.get("legs").atMost(mostParts), func(n node) Chain {
			return Chain{Name: n.bone(), Bones: []Name{n.bone()}, Target: "ik_" + n.text(""), Stretch: 1}
		})
	}
	use(controlrig.HumanoidArms, chains.get("arms").flag(false) || n.get("hands").given())
}
