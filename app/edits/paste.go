package edits

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"sinew/app"
	"sinew/solver/rig"
)

// Part names a piece of a rig for a message, as "collider" and "hips".
type Part struct{ Kind, Name string }

// Fate is what a paste did with a [Part].
type Fate uint8

// The fates. A part that the rig has already, just as it was copied, has none.
const (
	// Added came along with the constraints.
	Added Fate = iota
	// Kept is the rig's own, which differs from the copied one and is used in its place.
	Kept
	// Lacking is, or depends on, a bone or a clip that the model does not have.
	Lacking
	// Unfit suits only the bones or the rig that it was copied from.
	Unfit
	fates
)

// Pasted is what a paste did.
type Pasted struct {
	Constraints int
	// From and Onto count a stack's bones before and after, if it went onto others than it names.
	From, Onto int
	Parts      [fates][]Part
}

// pasting is one paste of a part into a copy of a document's rig.
type pasting struct {
	Pasted
	doc       *app.Document
	rig, part *rig.Rig
}

// Paste adds the constraints in some text to the current stack, or with replace puts them in
// place of its own, and brings what they need. A selection without a stack gets one. With nothing
// selected, or several stacks of bones in the text, each goes on the bones that it names.
func Paste(d *app.Document, text string, replace bool) (Pasted, error) {
	part, err := decodePasted(text)
	if err != nil {
		return Pasted{}, err
	}
	p := &pasting{doc: d, rig: d.Rig().Clone(), part: part}
	p.respell()
	onBones := func(s rig.Stack) bool { return !onControls(&s, part) }
	single := len(part.Stacks) > 0 && !slices.ContainsFunc(part.Stacks[1:], onBones)
	p.keepOwnControls()
	at := -1
	if single && (d.Selection.Stack() >= 0 || len(d.Selection.Nodes()) > 0) {
		at = p.selectedStack()
		p.moveOnto(&p.rig.Stacks[at])
	}
	p.dropUnrelated()
	p.dropMissing()
	p.dropOversized()
	p.addColliders()
	p.forgetAbsentColliders()
	at, err = p.addStacks(at, replace)
	if err != nil {
		return Pasted{}, err
	}
	p.addLinksAndBones()
	p.addControls()
	if err := p.rig.Validate(); err != nil && d.Problem() == nil {
		return Pasted{}, fmt.Errorf("the clipboard cannot be pasted: %w", errors.Unwrap(err))
	}
	d.Replace("Paste", p.rig)
	d.Selection.SetStack(at)
	return p.Pasted, nil
}

// note records a part's fate, unless it has one.
func (p *pasting) note(fate Fate, part Part) {
	if !slices.ContainsFunc(p.Parts[:], func(parts []Part) bool { return slices.Contains(parts, part) }) {
		p.Parts[fate] = append(p.Parts[fate], part)
	}
}

// leaveOut returns a list without some of its parts, and records their fate.
func leaveOut[T any](p *pasting, list []T, describe func(T) Part, fate Fate, out func(T) bool) []T {
	for _, part := range filter(list, out) {
		p.note(fate, describe(part))
	}
	return slices.DeleteFunc(list, out)
}

// withoutOwn returns the pasted parts that none of the rig's own stands for.
func withoutOwn[T any](p *pasting, pasted, own []T, describe func(T) Part, standsFor func(own, pasted T) bool) []T {
	pasted = slices.DeleteFunc(pasted, func(part T) bool { return slices.ContainsFunc(own, sameAs(part)) })
	return leaveOut(p, pasted, describe, Kept, func(part T) bool {
		return slices.ContainsFunc(own, func(other T) bool { return standsFor(other, part) })
	})
}

// bring adds to one of the rig's lists the pasted parts that it has nothing for.
func bring[T any](p *pasting, own *[]T, pasted []T, describe func(T) Part, standsFor func(own, pasted T) bool) {
	for _, part := range withoutOwn(p, pasted, *own, describe, standsFor) {
		p.note(Added, describe(part))
		*own = append(*own, part)
	}
}

func sameAs[T any](part T) func(T) bool { return func(other T) bool { return rig.Same(other, part) } }

func colliderPart(c rig.Collider) Part { return Part{"collider", cmp.Or(c.Name, c.Bone, c.Shape)} }
func linkPart(l rig.Link) Part         { return Part{"link", strings.Join(l.Chains, "–")} }
func boneSettingsPart(b rig.Bone) Part { return Part{"bone setting", b.Name} }
func controlPart(c rig.Control) Part   { return Part{"control", c.Name} }
func propertyPart(p rig.Property) Part { return Part{"property", p.Name} }

// keepOwnControls leaves out the controls and properties that the rig has, and the stacks on those controls.
func (p *pasting) keepOwnControls() {
	part, before := p.part, *p.part
	before.Controls = slices.Clone(part.Controls)
	part.Controls = withoutOwn(p, part.Controls, p.rig.Controls, controlPart,
		func(a, b rig.Control) bool { return a.Name == b.Name })
	part.Controls = leaveOut(p, part.Controls, controlPart, Kept, func(c rig.Control) bool {
		_, isBone := p.doc.Model().Skeleton.Lookup(c.Name)
		return isBone
	})
	part.Properties = withoutOwn(p, part.Properties, p.rig.Properties, propertyPart,
		func(a, b rig.Property) bool { return a.Name == b.Name })
	if len(part.Stacks) > 1 {
		onNewControls := slices.DeleteFunc(part.Stacks[1:], func(s rig.Stack) bool {
			return onControls(&s, &before) && !overlap(s.Bones, controlNames(part))
		})
		part.Stacks = part.Stacks[:1+len(onNewControls)]
	}
}

// selectedStack returns the current stack's place in the rig, and starts one if the selection has none.
func (p *pasting) selectedStack() int {
	d := p.doc
	if d.Selection.Stack() >= 0 {
		return d.Selection.Stack()
	}
	name := unusedStackName(p.rig, sharedName(d.Selection.Names()))
	p.rig.Stacks = append(p.rig.Stacks, rig.NewStack(name, d.Skeleton(), d.Selection.Nodes()))
	return len(p.rig.Stacks) - 1
}

// dropUnrelated cuts a whole rig down to its stacks and what they need.
func (p *pasting) dropUnrelated() {
	all := *p.part
	for _, mix := range all.Mixes {
		p.note(Unfit, Part{"mix", mix.Name})
	}
	for _, take := range all.Takes {
		p.note(Unfit, Part{"take", take.Name})
	}
	p.part = rig.New()
	p.part.Stacks, p.part.Colliders, p.part.Links, p.part.Bones = all.Stacks, all.Colliders, all.Links, all.Bones
	p.part.Controls, p.part.Properties = all.Controls, all.Properties
	p.part.Clips = keysOf(&all, controlNames(&all), propertyNames(&all))
}

// addColliders brings the colliders, but not to a name or a bone that has one: the rig's own fit its model.
func (p *pasting) addColliders() {
	var named []string
	for _, use := range p.part.Uses() {
		if use.Kind == rig.RefersToCollider {
			named = append(named, *use.Name)
		}
	}
	bring(p, &p.rig.Colliders, p.part.Colliders, colliderPart, func(own, pasted rig.Collider) bool {
		sameName := own.Name != "" && own.Name == pasted.Name
		return sameName || own.Bone != "" && own.Bone == pasted.Bone && !slices.Contains(named, pasted.Name)
	})
}

// addStacks puts the first stack's constraints into the rig's stack at a place, unless that is -1,
// and adds the other stacks. It returns the place of the first.
func (p *pasting) addStacks(at int, replace bool) (int, error) {
	stacks := p.part.Stacks
	if at >= 0 && len(stacks) > 0 {
		onto := &p.rig.Stacks[at]
		if replace {
			onto.Constraints = nil
		}
		onto.Constraints = append(onto.Constraints, stacks[0].Constraints...)
		p.Constraints, stacks = len(stacks[0].Constraints), stacks[1:]
	}
	stacks = slices.DeleteFunc(stacks, func(s rig.Stack) bool { return len(s.Bones) == 0 })
	if at < 0 {
		if len(stacks) == 0 {
			return 0, errors.New("the copied stack names no bones of this model; select the bones to paste onto")
		}
		at = len(p.rig.Stacks)
	}
	for _, stack := range stacks {
		stack.Name = unusedStackName(p.rig, stack.Name)
		p.rig.Stacks = append(p.rig.Stacks, stack)
		p.Constraints += len(stack.Constraints)
	}
	return at, nil
}

func (p *pasting) addLinksAndBones() {
	bring(p, &p.rig.Links, p.part.Links, linkPart, func(a, b rig.Link) bool { return overlap(a.Chains, b.Chains) })
	bring(p, &p.rig.Bones, p.part.Bones, boneSettingsPart, func(a, b rig.Bone) bool { return a.Name == b.Name })
}

// addControls brings the controls and properties that the rig now uses, with their keys.
func (p *pasting) addControls() {
	controls, properties := len(p.rig.Controls), len(p.rig.Properties)
	adoptUsed(p.rig, p.part)
	added := &rig.Rig{Controls: p.rig.Controls[controls:], Properties: p.rig.Properties[properties:]}
	for _, control := range added.Controls {
		p.note(Added, controlPart(control))
	}
	for _, property := range added.Properties {
		p.note(Added, propertyPart(property))
	}
	for _, keys := range keysOf(p.part, controlNames(added), propertyNames(added)) {
		motion, err := p.doc.Program().FindMotion(keys.Clip)
		if err != nil {
			p.note(Lacking, Part{"clip", keys.Clip})
			continue
		}
		p.doc.Keys.EditSettingsIn(p.rig, motion.Label, func(s *rig.ClipSettings) {
			s.Tracks, s.Properties = append(s.Tracks, keys.Tracks...), append(s.Properties, keys.Properties...)
		})
	}
}
