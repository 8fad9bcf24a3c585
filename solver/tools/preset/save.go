package preset

import (
	"cmp"
	"slices"
	"strconv"

	"sinew/solver/anim"
	"sinew/solver/rig"
)

// FromStack turns one of a rig's stacks into a preset, with the controls and properties that it
// uses. What belongs to one model is left behind: settings for single clips, and choices of collider.
func FromStack(name string, r *rig.Rig, c Character, stack int) (*Preset, error) {
	nodes, err := c.stackNodes(r, stack)
	if err != nil {
		return nil, err
	}
	source, model := r.Clone(), chain{c, nodes}.longest()
	var labels []string
	for _, node := range model.nodes {
		labels = append(labels, source.Stacks[stack].Bones[slices.Index(nodes, node)])
	}
	source.Stacks[stack].SetBones(labels)
	template := rig.New()
	template.Up, template.Stacks = r.Up, []rig.Stack{source.Stacks[stack]}
	controls, controlStacks := dependencies(source, stack)
	for _, i := range controls {
		template.Controls = append(template.Controls, source.Controls[i])
	}
	for _, i := range controlStacks {
		controlStack := source.Stacks[i]
		controlStack.SetBones(slices.DeleteFunc(slices.Clone(controlStack.Bones), func(name string) bool {
			return controlIndex(template, name) < 0
		}))
		template.Stacks = append(template.Stacks, controlStack)
	}
	model.idealise(template)
	template.Stacks[0].Name, template.Stacks[0].Falloff = name, "list"
	template.Properties = usedProperties(r, template)
	if i := slices.IndexFunc(r.Links, func(l rig.Link) bool { return slices.Contains(l.Chains, labels[0]) }); i >= 0 {
		template.Links = []rig.Link{{Chains: template.Stacks[0].Bones[:1:1], Stiffness: r.Links[i].Stiffness}}
	}
	return &Preset{Name: name, template: template}, cmp.Or(template.Validate(), checkTemplate(template))
}

func usedProperties(from, user *rig.Rig) []rig.Property {
	uses := user.Uses()
	return slices.DeleteFunc(slices.Clone(from.Properties), func(p rig.Property) bool {
		return !slices.ContainsFunc(uses, func(use rig.Use) bool {
			return use.Kind == rig.RefersToProperty && *use.Name == p.Name
		})
	})
}

// idealise restates a rig for this chain as one for the ideal chain.
func (c chain) idealise(template *rig.Rig) {
	for i := range template.Controls {
		control := &template.Controls[i]
		node, _ := c.Skeleton.Lookup(control.Name)
		anchor := anchorOf(template, control.Name)
		owner, unit := c.anchorBone(anchor, anchor)
		toIdeal, _ := c.ideal(owner).Inverse()
		at := toIdeal.Point(c.head(node)).Scale(1 / unit)
		control.Translation, control.Rotation, control.Scale = roundVec(at, 0.1), anim.Vec3{},
			anim.Vec3{X: 1, Y: 1, Z: 1}
		if control.Parent != "" {
			control.Parent = c.abstract(template, []int{owner}, []string{control.Parent})[0]
		}
	}
	for i := range template.Stacks {
		for _, constraint := range template.Stacks[i].Constraints {
			c.idealiseConstraint(template, constraint, i == 0)
		}
	}
	for i := range template.Stacks[0].Bones {
		template.Stacks[0].Bones[i] = strconv.Itoa(i + 1)
	}
}

func (c chain) idealiseConstraint(template *rig.Rig, constraint rig.Constraint, onChain bool) {
	rig.ForgetClips(constraint)
	if choice, ok := rig.CollidersOf(constraint); ok {
		*choice.Only = nil
	}
	if childOf, ok := constraint.(*rig.ChildOf); ok {
		childOf.InverseMatrix = nil
	}
	if onChain {
		o := c.reorientation(template, constraint)
		o.owner, o.target, o.world = o.owner.inverse(), o.target.inverse(), o.world.inverse()
		o.tail = c.Skeleton.Nodes[c.nodes[0]].Tail
		o.constraint(constraint)
	}
	for _, field := range rig.ConstraintFields(constraint) {
		switch {
		case field.Number != nil && field.Unit == "units":
			scaleNumber(field.Number, 1/c.length())
		case field.Target != nil && len(*field.Target) > 0:
			*field.Target = c.abstract(template, c.nodes[:min(len(*field.Target), len(c.nodes))], *field.Target)
		}
	}
}

// reorientation maps a preset's axes to this chain's, for a constraint that names real bones.
func (c chain) reorientation(r *rig.Rig, constraint rig.Constraint) reorientation {
	target, _ := c.Skeleton.Lookup(firstTarget(constraint))
	if controlIndex(r, firstTarget(constraint)) >= 0 {
		target = -1
	}
	o := c.fromIdeal(c.nodes[0], target)
	o.zUp = r.Up == "z"
	return o
}

// abstract restates the names that some of the chain's bones give. Those with no relation to the chain stay as
// they are.
func (c chain) abstract(template *rig.Rig, owners []int, names []string) []string {
	nodes := make([]int, len(names))
	for i, name := range names {
		nodes[i], _ = c.Skeleton.Lookup(name)
		if nodes[i] < 0 || controlIndex(template, name) >= 0 {
			nodes[i] = -2 // unlike any that a relation gives
		}
	}
	if r, ok := c.relate(owners, nodes); ok && len(names) > 1 {
		return []string{r.String()}
	}
	names = slices.Clone(names)
	for i, node := range nodes {
		if at := slices.Index(c.nodes, node); at >= 0 {
			names[i] = strconv.Itoa(at + 1)
		} else if r, ok := c.relate(owners[min(i, len(owners)-1):][:1], nodes[i:i+1]); ok {
			names[i] = r.String()
		}
	}
	return names
}

// anchorOf returns which of a preset's bones has a control to itself, or -1 if the whole chain shares it.
func anchorOf(template *rig.Rig, control string) int {
	for _, constraint := range template.Stacks[0].Constraints {
		for _, field := range rig.ConstraintFields(constraint) {
			if field.Target == nil || len(*field.Target) < 2 {
				continue
			}
			at := slices.Index(*field.Target, control)
			if at >= 0 && !slices.Contains((*field.Target)[at+1:], control) {
				return at
			}
		}
	}
	return -1
}

// anchorBone returns the bone that a control is placed from, and the length that its position is
// counted in: a bone's own for its own control, and for a shared one the last bone and the whole chain's.
func (c chain) anchorBone(anchor, index int) (node int, unit float64) {
	if anchor < 0 {
		run := c.longest().nodes
		return run[len(run)-1], c.length()
	}
	return c.nodes[index], cmp.Or(c.Skeleton.Length(c.nodes[index]), 1)
}
