package solver

import (
	"fmt"
	"math"
	"reflect"

	"sinew/solver/anim"
	"sinew/solver/rig"
)

// evaluator is one constraint on one bone. It is read-only, and allocates nothing.
type evaluator interface {
	// apply changes the local transforms of the nodes that it declared it writes.
	// Influence is above 0, and at most 1.
	apply(f *frame, influence float64)
}

// operation is an evaluator, and what the scheduler knows of it.
type operation struct {
	evaluator
	stack, index int // of its constraint in the rig
	constraint   rig.Constraint
	place        rig.Place
	owner        int

	// writes holds the owner, and any other nodes whose local transforms it changes.
	writes []int
	// readsWorld and readsLocal hold its targets: the nodes that must be finished before it runs.
	readsWorld, readsLocal []int
	// needs holds every node whose world matrix it looks at: targets, and its own.
	needs []int
	// peeks holds every other node whose local transform it looks at, finished or not.
	peeks []int

	influence number
	channel   int // where a pose holds its influence, or -1 if that is the same on every clip
	// bakedIn lists the clips that hold its result already. If there are any, bakedChannel is where
	// a pose says how much of it comes from those.
	bakedIn      []int
	bakedChannel int

	after []*operation // must run before it
	rank  int          // its place in the solving order
}

func (op *operation) path() string {
	return fmt.Sprintf("stacks[%d].constraints[%d]", op.stack, op.index)
}

func (op *operation) influenceIn(f *frame) float64 {
	unbaked := 1.0
	if op.bakedIn != nil {
		unbaked = min(max(1-f.pose.Weights[op.bakedChannel], 0), 1)
	}
	if op.channel >= 0 {
		return unbaked * min(f.pose.Weights[op.channel], 1)
	}
	return unbaked * op.influence.at(f.properties)
}

var evaluators = map[reflect.Type]func(*binder, rig.Constraint) evaluator{}

// implement gives a constraint type its evaluator. Bind runs once for each bone of a stack.
func implement[C rig.Constraint](bind func(b *binder, c C) evaluator) {
	evaluators[reflect.TypeFor[C]()] = func(b *binder, c rig.Constraint) evaluator { return bind(b, c.(C)) }
}

// binder turns a constraint's names into numbers for one bone, and notes what it reads and writes.
type binder struct {
	program  *Program
	skeleton *anim.Skeleton
	op       *operation
	owner    int
	fields   []rig.Field
	// lacking says why the constraint is inert on this bone, and err why the rig is wrong.
	lacking string
	err     error
}

// bindStacks makes an operation for each enabled constraint on each bone, in file order.
func (p *Program) bindStacks() error {
	p.layout = p.newLayout()
	for s := range p.rig.Stacks {
		stack := &p.rig.Stacks[s]
		places := stack.Places(p.skeleton)
		for i, c := range stack.Constraints {
			if !c.Base().Enabled {
				continue
			}
			lacking, err := p.bindConstraint(operation{stack: s, index: i, constraint: c, channel: -1}, places)
			if err != nil {
				return err
			}
			if lacking != "" {
				p.inert = append(p.inert, Inert{s, i, lacking})
			}
		}
	}
	return nil
}

// bindConstraint adds a constraint's operations, and says what it lacks if it is inert on any bone.
func (p *Program) bindConstraint(template operation, places []rig.Place) (lacking string, err error) {
	c := template.constraint
	if len(places) == 0 {
		return "its stack has no bones", nil
	}
	if lacking = rig.Incomplete(c); lacking != "" {
		return lacking, nil
	}
	fields := rig.ConstraintFields(c)
	for _, place := range places {
		op := template
		op.place, op.owner = place, p.node(p.rig.Stacks[op.stack].Bones[place.Index])
		op.writes = []int{op.owner}
		b := binder{program: p, skeleton: p.skeleton, op: &op, owner: op.owner, fields: fields}
		op.influence = b.number(&c.Base().Influence)
		op.evaluator = evaluators[reflect.TypeOf(c)](&b, c)
		if b.err != nil {
			return "", p.rig.ErrorAt(op.path(), b.err)
		}
		if b.lacking != "" {
			lacking = b.lacking
			continue
		}
		if len(c.Base().Clips) > 0 {
			p.layout.addInfluence(&op)
		}
		p.operations = append(p.operations, &op)
	}
	return lacking, nil
}

// number binds one of the constraint's own fields.
func (b *binder) number(n *rig.Number) number {
	low, high := math.Inf(-1), math.Inf(1)
	for i := range b.fields {
		if field := &b.fields[i]; field.Number == n {
			low, high = field.Min, field.Max
		}
	}
	return b.program.bindNumber(n, b.op.place, low, high)
}

func (p *Program) bindNumber(n *rig.Number, place rig.Place, low, high float64) number {
	if n.Property != "" {
		return number{property: p.layout.property(n.Property), low: low, high: high}
	}
	value := n.At(place)
	return number{value: value, property: -1, low: value, high: value}
}

// target returns the node that a field names for this bone, without declaring a read. If it
// names none, the constraint is inert here, and the owner stands in so that binding can finish.
func (b *binder) target(t rig.Target) int {
	node := b.program.node(t.At(b.op.place))
	if node < 0 {
		b.lacking = fmt.Sprintf("it has no target for %q", b.skeleton.Label(b.owner))
		return b.owner
	}
	return node
}

// readWorld declares that the operation reads a node's finished world matrix.
func (b *binder) readWorld(node int) int {
	b.op.readsWorld = append(b.op.readsWorld, node)
	return b.need(node)
}

// readLocal declares that the operation reads a node's finished local transform. One at or
// below the owner is read as it stands, which is no cycle.
func (b *binder) readLocal(node int) int {
	if node != b.owner && !b.skeleton.Below(node, b.owner) {
		b.op.readsLocal = append(b.op.readsLocal, node)
	}
	b.op.peeks = append(b.op.peeks, node)
	return node
}

// need declares that the operation reads the world matrix of its owner, or of an ancestor, as it
// stands. It passes -1 through.
func (b *binder) need(node int) int {
	if node >= 0 {
		b.op.needs = append(b.op.needs, node)
	}
	return node
}
