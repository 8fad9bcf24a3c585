package eval

import (
	"slices"

	"sinew/solver/rig"
)

// Override is what the rig's overrides do to one number of one constraint. A pose carries a factor and an offset for
// it, after its properties. Those blend as the number itself would, and serve every bone of the stack.
type Override struct {
	number *rig.Number
	// Property is the factor's place among a pose's properties. The offset's is the next.
	Property int
	// ByMotion has an entry for each motion.
	ByMotion []Retuning
	nodes    []int
}

// Retuning multiplies a number and then adds to it.
type Retuning struct{ Factor, Offset float64 }

// Untuned leaves a number as it is.
var Untuned = Retuning{Factor: 1}

// Same reports whether it puts in a pose what an override of another compile does, and in the same place.
func (o *Override) Same(other *Override) bool {
	return o.Property == other.Property && slices.Equal(o.ByMotion, other.ByMotion) &&
		slices.Equal(o.nodes, other.nodes)
}

// allocOverrides gives each number that a constraint overrides its two channels.
func (g *Graph) allocOverrides(stack *rig.Stack, c rig.Constraint) {
	simulation := rig.SimulationOf(c)
	if simulation == nil || len(simulation.Overrides) == 0 {
		return
	}
	l, places := &g.Layout, stack.Places(g.Skeleton)
	nodes := make([]int, len(stack.Bones))
	for i, name := range stack.Bones {
		nodes[i] = g.Node(name)
	}
	for _, field := range rig.Overridable(c) {
		byMotion := slices.Repeat([]Retuning{Untuned}, len(g.MotionNames()))
		for _, o := range simulation.Overrides {
			if o.Field != field.Name {
				continue
			}
			for _, clip := range o.Clips {
				own := &byMotion[g.MotionIndex(clip)]
				*own = own.then(&o, field.Number, places)
			}
		}
		if !slices.ContainsFunc(byMotion, func(r Retuning) bool { return r != Untuned }) {
			continue
		}
		l.Overrides = append(l.Overrides, &Override{field.Number, l.PropertyCount(), byMotion, nodes})
		l.Alloc(Untuned.Factor, WithNodes, nodes...)
		l.Alloc(Untuned.Offset, WithNodes, nodes...)
	}
}

// then returns the retuning with one more override applied.
func (r Retuning) then(o *rig.Override, n *rig.Number, places []rig.Place) Retuning {
	switch peak := n.Peak(places); {
	case o.Scales():
		return Retuning{r.Factor * o.Value, r.Offset * o.Value}
	case n.Property != "" || peak == 0: // there is no shape to keep
		return Retuning{Offset: o.Value}
	default:
		return Retuning{Factor: o.Value / peak}
	}
}
