package preset

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"sinew/solver/anim"
	"sinew/solver/rig"
)

// Apply adds the preset to a rig, on some bones, and returns the index of its first new stack too.
// Cloth brings fitted colliders to a rig that has none.
// Several chains share a stack if it has only springs and delays; otherwise each gets its own.
func (p *Preset) Apply(r *rig.Rig, c Character, bones []int) (*rig.Rig, int, error) {
	edited := r.Clone()
	if err := p.addTo(edited, c, bones, p.Name); err != nil {
		return nil, 0, err
	}
	c.fitForCloth(edited, len(r.Stacks))
	return edited, len(r.Stacks), edited.Validate()
}

// Replace is [Preset.Apply] on the bones of a stack, and in its place. The controls and links
// that served only the old stack go with it.
func (p *Preset) Replace(r *rig.Rig, c Character, stack int) (*rig.Rig, int, error) {
	bones, err := c.stackNodes(r, stack)
	if err != nil {
		return nil, 0, err
	}
	edited := r.Clone()
	stack = removeStack(edited, stack)
	kept := len(edited.Stacks)
	if err := p.addTo(edited, c, bones, p.Name); err != nil {
		return nil, 0, err
	}
	c.fitForCloth(edited, kept)
	edited.Stacks = slices.Concat(edited.Stacks[:stack], edited.Stacks[kept:], edited.Stacks[stack:kept])
	return edited, stack, edited.Validate()
}

// removeStack returns the index that the stack would have among those that are left.
func removeStack(r *rig.Rig, stack int) int {
	controls, controlStacks := dependencies(r, stack)
	without := func(gone []int) (rest *rig.Rig, at int) {
		rest = &rig.Rig{Clips: r.Clips, Colliders: r.Colliders}
		for i, s := range r.Stacks {
			if i == stack {
				at = len(rest.Stacks)
			} else if !slices.Contains(gone, i) {
				rest.Stacks = append(rest.Stacks, s)
			}
		}
		return rest, at
	}
	rest, at := without(controlStacks)
	var theirs []string
	for i, control := range r.Controls {
		if slices.Contains(controls, i) {
			theirs = append(theirs, control.Name)
		} else {
			rest.Controls = append(rest.Controls, control)
		}
	}
	if slices.ContainsFunc(rest.Uses(), func(use rig.Use) bool {
		return use.Kind == rig.RefersToNode && slices.Contains(theirs, *use.Name)
	}) {
		rest, at = without(nil)
		rest.Controls = r.Controls
	}
	bones := r.Stacks[stack].Bones
	r.Links = slices.DeleteFunc(r.Links, func(link rig.Link) bool {
		return !slices.ContainsFunc(link.Chains, func(name string) bool { return !slices.Contains(bones, name) })
	})
	r.Stacks, r.Controls = rest.Stacks, rest.Controls
	return at
}

// addTo edits r in place.
func (p *Preset) addTo(r *rig.Rig, c Character, bones []int, name string) error {
	whole := chain{c, slices.DeleteFunc(slices.Clone(c.Skeleton.Order()), func(node int) bool {
		return !slices.Contains(bones, node)
	})}
	if len(whole.nodes) == 0 {
		return errors.New("select the bones that should get the preset first")
	}
	parts := []chain{whole}
	if slices.ContainsFunc(p.template.Stacks[0].Constraints, func(c rig.Constraint) bool {
		return rig.TypeOf(c).Category != rig.FollowThrough
	}) {
		parts = whole.separate()
	}
	for _, part := range parts {
		f := &fitting{chain: part, template: p.template, rig: r, made: map[instance]string{}}
		f.fit(name)
		if f.err != nil {
			return fmt.Errorf("the preset %q does not fit %s: %w", p.Name, c.Skeleton.Label(part.nodes[0]), f.err)
		}
	}
	for _, property := range p.template.Properties {
		if !slices.ContainsFunc(r.Properties, func(other rig.Property) bool { return other.Name == property.Name }) {
			r.Properties = append(r.Properties, property)
		}
	}
	if len(p.template.Links) > 0 {
		if link, ok := whole.link(p.template.Links[0].Stiffness); ok {
			r.Links, _ = put(r.Links, link, func(other rig.Link) bool {
				return slices.Equal(other.Chains, link.Chains)
			})
		}
	}
	return nil
}

// instance is one copy of a preset's control: that of the chain's nth bone, or for -1 the one that all share.
type instance struct {
	control string
	bone    int
}

// fitting puts a preset on one stack's worth of bones.
type fitting struct {
	chain
	template, rig *rig.Rig
	places        []rig.Place
	made          map[instance]string
	order         []instance
	worlds        map[string]anim.Affine
	err           error
}

func (f *fitting) fit(name string) {
	stack := rig.NewStack(newStackName(f.rig, name), f.Skeleton, f.nodes)
	f.places, f.worlds = stack.Places(f.Skeleton), map[string]anim.Affine{}
	if len(f.below(-1)) == len(f.nodes) { // lone bones are each the first of their own chain
		clear(f.places)
	}
	owners := make([]int, len(f.nodes))
	for i := range owners {
		owners[i] = i
	}
	for _, constraint := range f.template.Stacks[0].Constraints {
		fitted := f.constraint(constraint, owners)
		o := f.reorientation(f.rig, fitted)
		o.zUp = f.template.Up == "z"
		o.constraint(fitted)
		stack.Constraints = append(stack.Constraints, fitted)
	}
	f.rig.Stacks = append(f.rig.Stacks, stack)
	for _, controlStack := range f.template.Stacks[1:] {
		f.addControlStack(controlStack, stack.Name)
	}
}

// addControlStack gives the copies of some controls the stack that their originals have.
func (f *fitting) addControlStack(controlStack rig.Stack, name string) {
	stack := rig.Default[rig.Stack]()
	stack.Name = newStackName(f.rig, strings.TrimSpace(name+" "+controlStack.Name))
	var owners []int
	for _, made := range f.order {
		if slices.Contains(controlStack.Bones, made.control) {
			stack.Bones, owners = append(stack.Bones, f.made[made]), append(owners, max(made.bone, 0))
		}
	}
	if len(owners) == 0 {
		return
	}
	for _, constraint := range controlStack.Constraints {
		stack.Constraints = append(stack.Constraints, f.constraint(constraint, owners))
	}
	f.rig.Stacks = append(f.rig.Stacks, stack)
}

// constraint resamples a constraint's lists and resolves its targets, for some of the chain's bones.
func (f *fitting) constraint(original rig.Constraint, owners []int) rig.Constraint {
	fitted := rig.Copy(original)
	rig.ForgetClips(fitted)
	alike := !slices.ContainsFunc(owners, func(i int) bool {
		return f.places[i].Position != f.places[owners[0]].Position
	})
	for _, field := range rig.ConstraintFields(fitted) {
		switch n := field.Number; {
		case n != nil && n.Property == "":
			if alike {
				*n = rig.Constant(n.At(rig.Place{}))
			} else if n.Falloff == nil && len(n.PerBone) > 0 {
				n.PerBone = f.resample(n.PerBone, owners)
			}
			if field.Unit == "units" {
				scaleNumber(n, f.length())
			}
		case field.Target != nil && len(*field.Target) > 0:
			var names rig.Target
			for _, i := range owners {
				names = append(names,
					f.resolve((*field.Target)[nearestIndex(f.places[i].Position, len(*field.Target))], i))
			}
			*field.Target = names
			if len(slices.Compact(slices.Clone(names))) == 1 {
				*field.Target = names[:1]
			}
		case field.Names != nil && field.Refers == rig.RefersToCollider:
			*field.Names = nil
		}
	}
	return fitted
}

func (f *fitting) resample(values []float64, owners []int) []float64 {
	resampled := make([]float64, len(owners))
	for i, owner := range owners {
		at := f.places[owner].Position * float64(len(values)-1)
		before, after := values[int(at)], values[min(int(at)+1, len(values)-1)]
		value := before + (after-before)*(at-math.Floor(at))
		resampled[i] = min(max(roundTo(value, math.Abs(value)), min(before, after)), max(before, after))
	}
	return resampled
}

// resolve returns what one of the preset's names means for the chain's nth bone.
func (f *fitting) resolve(name string, bone int) string {
	ideal := f.template.Stacks[0].Bones
	if at := slices.Index(ideal, name); at >= 0 {
		run := f.longest().nodes
		return f.Skeleton.Label(run[nearestIndex(float64(at)/float64(max(len(ideal)-1, 1)), len(run))])
	}
	if controlIndex(f.template, name) >= 0 {
		return f.control(name, bone)
	}
	r, err := parseRelation(name)
	if err != nil { // a bone's own name
		if _, err := f.Skeleton.Find(name); err != nil && name != "" {
			f.err = err
		}
		return name
	}
	node := f.related(r, f.nodes[bone])
	if node >= 0 {
		return f.Skeleton.Label(node)
	}
	if r.from != "@next" { // a last bone is simply left without that target
		f.err = fmt.Errorf("it follows %s, and there is no such bone here; choose other bones, or edit the preset",
			name)
	}
	return ""
}

// control returns the name of the nth bone's copy of a control, making it if need be.
func (f *fitting) control(name string, bone int) string {
	anchor := anchorOf(f.template, name)
	key := instance{name, bone}
	if anchor < 0 {
		key.bone = -1
	}
	if made, ok := f.made[key]; ok {
		return made
	}
	control := f.template.Controls[controlIndex(f.template, name)]
	owner, unit := f.anchorBone(anchor, bone)
	if anchor >= 0 {
		stem := strings.TrimRight(name, "0123456789 ._")
		control.Name = strings.TrimPrefix(f.Skeleton.Label(owner), "#") + " " + stem[strings.LastIndex(stem, " ")+1:]
	} else if _, numbered := strconv.Atoi(strings.TrimPrefix(name, "#")); numbered == nil {
		control.Name = "control"
	}
	control.Name = f.newControlName(f.rig, control.Name)
	f.made[key], f.order = control.Name, append(f.order, key)
	at := len(f.rig.Controls)
	f.rig.Controls = append(f.rig.Controls, control) // takes the name before its parent is made
	control.Parent = f.resolve(control.Parent, bone)
	parent, ok := f.worlds[control.Parent]
	if node, inModel := f.Skeleton.Lookup(control.Parent); inModel && !ok {
		parent = f.Skeleton.RestWorld()[node]
	}
	toParent, _ := parent.Inverse() // the identity where there is no parent
	frame := f.ideal(owner)
	control.Translation = roundVec(toParent.Point(frame.Point(control.Translation.Scale(unit))),
		unit*worldScale(toParent)/10)
	parent, _ = toParent.Inverse()
	f.rig.Controls[at], f.worlds[control.Name] = control, parent.Mul(control.Rest().Affine())
	return control.Name
}
