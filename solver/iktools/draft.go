// Package iktools makes the edits that setting up and animating an IK limb takes: its pole angle,
// its controls, and switching between IK and FK. Each returns a new rig, and changes nothing else.
package iktools

import (
	"errors"
	"fmt"
	"slices"

	"sinew/solver"
	"sinew/solver/rig"
)

// Ref is an ik constraint on one bone of its stack. A Node of -1 means the stack's deepest.
type Ref struct{ Stack, Constraint, Node int }

// draft is a copy of a rig, with one of its limbs being edited.
type draft struct {
	Ref
	base  *solver.Program
	rig   *rig.Rig
	ik    *rig.IK
	place rig.Place
	// peers are the places in the stack of the bones that make this limb.
	peers []int
}

func newDraft(p *solver.Program, ref Ref) (*draft, error) {
	d := &draft{Ref: ref, base: p, rig: p.Rig().Clone()}
	stacks := d.rig.Stacks
	if ref.Stack >= 0 && ref.Stack < len(stacks) && ref.Constraint >= 0 &&
		ref.Constraint < len(stacks[ref.Stack].Constraints) {
		d.ik, _ = stacks[ref.Stack].Constraints[ref.Constraint].(*rig.IK)
	}
	if d.ik == nil {
		return nil, errors.New("this is not an IK constraint")
	}
	s, stack := p.Skeleton(), &d.rig.Stacks[ref.Stack]
	places, found := stack.Places(s), false
	for i, name := range stack.Bones {
		node, _ := s.Lookup(name)
		belongs := ref.Node < 0 || node == ref.Node ||
			s.Below(node, ref.Node) && d.ik.Target.At(places[i]) == d.targetOf(ref.Node)
		if belongs && (!found || s.Depth(node) > s.Depth(d.Node)) {
			d.Node, d.place, found = node, places[i], true
		}
	}
	if !found {
		return nil, errors.New("the bone is not in this IK's stack; add it there first")
	}
	for i, name := range stack.Bones {
		node, _ := s.Lookup(name)
		if node == d.Node || s.Below(d.Node, node) && d.ik.Target.At(places[i]) == d.ik.Target.At(d.place) {
			d.peers = append(d.peers, i)
		}
	}
	return d, nil
}

func (d *draft) bones() []string { return d.rig.Stacks[d.Stack].Bones }

func (d *draft) bone() string { return d.base.Skeleton().Label(d.Node) }

// targetOf returns the name of the target of one of the stack's bones.
func (d *draft) targetOf(node int) string {
	at := slices.IndexFunc(d.bones(), func(name string) bool {
		found, _ := d.base.Skeleton().Lookup(name)
		return found == node
	})
	return d.ik.Target.At(rig.Place{Index: max(at, 0)})
}

// variant returns a copy of the draft to measure on.
func (d *draft) variant() *draft {
	v := *d
	v.rig = d.rig.Clone()
	v.ik = v.rig.Stacks[d.Stack].Constraints[d.Constraint].(*rig.IK)
	return &v
}

// perBone returns a field's value for each of the stack's bones, with this limb's replaced; or a
// single value if they are then all the same.
func perBone[T comparable](d *draft, value T, old func(rig.Place) T) []T {
	var values []T
	for _, place := range d.rig.Stacks[d.Stack].Places(d.base.Skeleton()) {
		if slices.Contains(d.peers, place.Index) {
			values = append(values, value)
		} else {
			values = append(values, old(place))
		}
	}
	if !slices.ContainsFunc(values, func(v T) bool { return v != value }) {
		return values[:1]
	}
	return values
}

func (d *draft) setTarget(field *rig.Target, name string) { *field = perBone(d, name, field.At) }

func (d *draft) setNumber(field *rig.Number, value float64) {
	if values := perBone(d, value, field.At); len(values) > 1 {
		*field = rig.Number{PerBone: values}
	} else {
		*field = rig.Constant(value)
	}
}

func (d *draft) compile() (*solver.Program, error) { return d.base.Recompile(d.rig) }

// clipsOf lists a program's clips, without its mixes, which follow them.
func clipsOf(p *solver.Program) []*solver.Motion {
	return slices.DeleteFunc(p.Played(), func(m *solver.Motion) bool { return m.Clip < 0 })
}

// freeName returns a name, or else that name with the first number that makes it new.
func freeName(name string, taken func(string) bool) string {
	free := name
	for n := 2; taken(free); n++ {
		free = fmt.Sprintf("%s_%d", name, n)
	}
	return free
}
