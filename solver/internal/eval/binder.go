package eval

import (
	"fmt"
	"math"
	"reflect"

	"sinew/solver/anim"
	"sinew/solver/rig"
)

var evaluators = map[reflect.Type]func(*Binder, rig.Constraint) Evaluator{}

// Implement gives a constraint type its evaluator. Bind runs once for each bone of a stack.
func Implement[C rig.Constraint](bind func(b *Binder, c C) Evaluator) {
	evaluators[reflect.TypeFor[C]()] = func(b *Binder, c rig.Constraint) Evaluator { return bind(b, c.(C)) }
}

// Binder turns a constraint's names into numbers for one bone, and notes what it reads and writes.
type Binder struct {
	Graph    *Graph
	Skeleton *anim.Skeleton
	Op       *Operation
	Owner    int
	Fields   []rig.Field
	// Lacking says why the constraint is inert on this bone, and Err why the rig is wrong.
	Lacking string
	Err     error
}

// BindConstraint adds a constraint's operations, and says what it lacks if it is inert on any bone.
func (g *Graph) BindConstraint(stack, index int, places []rig.Place) (lacking string, err error) {
	c := g.Rig.Stacks[stack].Constraints[index]
	if len(places) == 0 {
		return "its stack has no bones", nil
	}
	lacking = rig.Incomplete(c)
	if lacking != "" {
		return lacking, nil
	}
	fields := rig.ConstraintFields(c)
	for _, place := range places {
		op := Operation{Stack: stack, Index: index, Constraint: c, Channel: NoChannel}
		op.Place, op.Owner = place, g.Node(g.Rig.Stacks[op.Stack].Bones[place.Index])
		op.Writes = []int{op.Owner}
		b := Binder{Graph: g, Skeleton: g.Skeleton, Op: &op, Owner: op.Owner, Fields: fields}
		op.Influence = b.Number(&c.Base().Influence)
		op.Evaluator = evaluators[reflect.TypeOf(c)](&b, c)
		if b.Err != nil {
			return "", g.Rig.ErrorAt(op.Path(), b.Err)
		}
		if b.Lacking != "" {
			lacking = b.Lacking
			continue
		}
		if len(c.Base().Clips) > 0 {
			op.Channel = g.Layout.Alloc(op.Influence.At(g.Layout.PropertiesOf(g.Layout.Rest)), WithNodes, op.Owner)
		}
		g.Operations = append(g.Operations, &op)
	}
	return lacking, nil
}

// Number binds one of the constraint's own fields.
func (b *Binder) Number(n *rig.Number) Number {
	low, high := math.Inf(-1), math.Inf(1)
	for i := range b.Fields {
		if field := &b.Fields[i]; field.Number == n {
			low, high = field.Min, field.Max
		}
	}
	bound := b.Graph.BindNumber(n, b.Op.Place, low, high)
	for _, o := range b.Graph.Layout.Overrides {
		if o.number == n {
			bound.override, bound.Low, bound.High = o, low, high
			b.Op.Overrides = append(b.Op.Overrides, o)
		}
	}
	return bound
}

// BindNumber binds a number for the bone at a place. A property is held between low and high.
func (g *Graph) BindNumber(n *rig.Number, place rig.Place, low, high float64) Number {
	if n.Property != "" {
		return Number{Property: g.Layout.Property(n.Property), Low: low, High: high, reading: n.Reading}
	}
	return Constant(n.At(place))
}

// Target returns the node that a field names for this bone, without declaring a read. If it
// names none, the constraint is inert here, and the owner stands in so that binding can finish.
func (b *Binder) Target(t rig.Target) int {
	node := b.Graph.Node(t.At(b.Op.Place))
	if node < 0 {
		b.Lacking = fmt.Sprintf("it has no target for %q", b.Skeleton.Label(b.Owner))
		return b.Owner
	}
	return node
}

// ReadWorld declares that the operation reads a node's finished world matrix.
func (b *Binder) ReadWorld(node int) int {
	b.Op.ReadsWorld = append(b.Op.ReadsWorld, node)
	return b.Need(node)
}

// ReadLocal declares that the operation reads a node's finished local transform. One at or
// below the owner is read as it stands, which is no cycle.
func (b *Binder) ReadLocal(node int) int {
	if node != b.Owner && !b.Skeleton.Below(node, b.Owner) {
		b.Op.ReadsLocal = append(b.Op.ReadsLocal, node)
	}
	b.Op.peeks = append(b.Op.peeks, node)
	return node
}

// Need declares that the operation reads the world matrix of its owner, or of an ancestor, as it
// stands. It passes -1 through.
func (b *Binder) Need(node int) int {
	if node >= 0 {
		b.Op.Needs = append(b.Op.Needs, node)
	}
	return node
}

// RestFrame returns the rest pose, for views to read while binding.
func (b *Binder) RestFrame() *Frame {
	l := &b.Graph.Layout
	return &Frame{Local: l.Rest.Local, World: b.Skeleton.RestWorld(), Properties: l.PropertiesOf(l.Rest)}
}
