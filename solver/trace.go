package solver

import (
	"slices"

	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/internal/constraint"
	"sinew/solver/internal/eval"
	"sinew/solver/rig"
)

// Operation is one constraint on one bone. Its slices must not be changed.
type Operation struct {
	// Stack and Constraint are its place in the rig, and Place is its bone's in the stack.
	Stack, Constraint int
	Place             rig.Place
	// Node is its own bone, and Writes holds that and any others that it moves.
	Node   int
	Writes []int
	// Targets holds the nodes that it reads in any space but local, its main target first.
	Targets []int
	// LocalTargets holds those that it reads in their local space.
	LocalTargets []int
	// Limb is nil unless it is an ik that bends a chain.
	Limb *inspect.Limb
	// Simulated is set for a constraint with a memory, such as a spring.
	Simulated bool
}

// Operations lists what the program does to a pose, in order.
func (p *Program) Operations() []Operation {
	operations := make([]Operation, len(p.graph.Operations))
	for i, op := range p.graph.Operations {
		operations[i] = Operation{
			Stack: op.Stack, Constraint: op.Index, Place: op.Place, Node: op.Owner, Writes: op.Writes,
			Targets: op.ReadsWorld, LocalTargets: op.ReadsLocal, Limb: constraint.LimbOf(op), Simulated: op.Simulated,
		}
	}
	return operations
}

// Effect is what an [Operation] did to one pose.
type Effect struct {
	Influence float64
	// Turn is the largest angle, in radians, by which it turned a bone relative to its parent.
	// Shift is the furthest that it moved one, in world units, and Growth the largest change of
	// scale, as a share.
	Turn, Shift, Growth float64
	// Shear is how far the shear that glTF cannot hold would have moved a point a bone's length
	// from the bone's head, in world units.
	Shear float64
	// Before and After are the world matrix of the operation's own bone.
	Before, After anim.Affine
	// Target is where the first of its targets is, if it has any.
	Target anim.Vec3
	// LimbBefore and LimbAfter are set if the operation has a limb.
	LimbBefore, LimbAfter inspect.LimbPose
}

// Tracer is a player that can also say what each operation did. Like a player, it belongs to one goroutine.
type Tracer struct {
	*Player
	// Effects has an entry for each of [Program.Operations], which [Tracer.Trace] overwrites.
	Effects []Effect
	// Incoming is each node's local transform before any operation, which it overwrites too.
	Incoming []anim.Transform
	watched  []bool
	before   []anim.Transform
}

// NewTracer returns a tracer. Of the operations that the filter leaves out it notes only Influence and
// Shear, which cost nothing. A nil filter chooses all.
func (r *Run) NewTracer(chosen inspect.GuideFilter) *Tracer {
	t := &Tracer{Player: r.NewPlayer(), Effects: make([]Effect, len(r.program.graph.Operations))}
	longest := 0
	for _, op := range r.program.graph.Operations {
		t.watched = append(t.watched, chosen == nil || chosen(op.Stack, op.Index, op.Owner))
		longest = max(longest, len(op.Writes))
	}
	t.before = make([]anim.Transform, longest)
	return t
}

// Trace is [Player.Seek] that also fills in Effects.
func (t *Tracer) Trace(time float64) {
	t.load(time)
	p, f := t.program, t.frame
	t.Incoming = append(t.Incoming[:0], f.Local...)
	for i := range p.graph.Whole.Steps {
		s, effect := &p.graph.Whole.Steps[i], &t.Effects[i]
		p.graph.Whole.Prepare(f, s)
		if t.watched[i] {
			t.watch(s.Op, effect)
		} else {
			s.Op.Run(f)
		}
		effect.Influence, effect.Shear = s.Op.InfluenceIn(f), f.Shear[i]
	}
	p.graph.Finish(f)
}

// watch runs an operation, and measures what it does.
func (t *Tracer) watch(op *eval.Operation, effect *Effect) {
	f := t.frame
	for i, node := range op.Writes {
		t.before[i] = f.Local[node]
	}
	t.look(op, &effect.Before, &effect.LimbBefore)
	op.Run(f)
	t.look(op, &effect.After, &effect.LimbAfter)
	if len(op.ReadsWorld) > 0 {
		effect.Target = f.World[op.ReadsWorld[0]].T
	}
	effect.Turn, effect.Shift, effect.Growth = 0, 0, 0
	for i, node := range op.Writes {
		was, now, parent := &t.before[i], &f.Local[node], f.ParentWorld(t.program.graph.Skeleton.Nodes[node].Parent)
		effect.Turn = max(effect.Turn, was.Rotation.Angle(now.Rotation))
		effect.Shift = max(effect.Shift, parent.Vector(now.Translation.Sub(was.Translation)).Len())
		growth, scale := now.Scale.Sub(was.Scale).Array(), was.Scale.Array()
		for axis := range growth {
			effect.Growth = max(effect.Growth, max(growth[axis], -growth[axis])/max(scale[axis], -scale[axis], 1e-9))
		}
	}
}

func (t *Tracer) look(op *eval.Operation, own *anim.Affine, limb *inspect.LimbPose) {
	t.program.graph.UpdateLineage(t.frame, op.Owner)
	*own = t.frame.World[op.Owner]
	constraint.MeasureLimb(op, t.frame, limb)
}

// Value returns one of a constraint's numbers for the bone at a place, in the pose last traced.
func (t *Tracer) Value(n *rig.Number, place rig.Place) float64 {
	if n.Property != "" {
		return n.Read(t.frame.Properties[t.program.graph.Layout.Property(n.Property)])
	}
	return n.At(place)
}

// Excess returns the angle, in radians, by which an operation would turn its bone if it ran again, at
// full influence, on the finished pose. For a limit, that is how far the pose breaks it.
func (t *Tracer) Excess(index int) float64 {
	op, f := t.program.graph.Operations[index], t.frame
	for i, node := range op.Writes {
		t.before[i] = f.Local[node]
	}
	f.Running = op.Rank
	op.Apply(f, 1)
	excess := t.before[0].Rotation.Angle(f.Local[op.Owner].Rotation)
	for i, node := range op.Writes {
		f.Local[node] = t.before[i]
	}
	return excess
}

// Contribution is what one constraint of a stack does to a pose.
type Contribution struct {
	// Degrees has an entry for each of the stack's bones: how far the constraint turns it, or for
	// an ik the joint of its chain that turns most.
	Degrees []float64
	// Shift and Growth are the largest on any bone, as in [Effect].
	Shift, Growth float64
}

// Most returns the largest of Degrees.
func (c *Contribution) Most() float64 {
	if len(c.Degrees) == 0 {
		return 0
	}
	return slices.Max(c.Degrees)
}

// Contributions returns, for the time last traced, an entry for each of a stack's constraints. One
// that is muted or inert contributes nothing.
func (t *Tracer) Contributions(stack int) []Contribution {
	s := &t.program.graph.Rig.Stacks[stack]
	all := make([]Contribution, len(s.Constraints))
	for i := range all {
		all[i].Degrees = make([]float64, len(s.Bones))
	}
	for i, op := range t.program.graph.Operations {
		if op.Stack == stack {
			c, effect := &all[op.Index], &t.Effects[i]
			c.Degrees[op.Place.Index] = effect.Turn / rig.Degree
			c.Shift, c.Growth = max(c.Shift, effect.Shift), max(c.Growth, effect.Growth)
		}
	}
	return all
}
