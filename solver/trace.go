package solver

import (
	"slices"

	"sinew/solver/anim"
	"sinew/solver/rig"
)

// Step is one constraint on one bone. Its slices must not be changed.
type Step struct {
	// Stack and Constraint are its place in the rig, and Place is its bone's in the stack.
	Stack, Constraint int
	Place             rig.Place
	// Node is its own bone, and Writes holds that and any others that it moves.
	Node   int
	Writes []int
	// Targets holds the nodes that it reads in any space but local, its main target first.
	Targets []int
	// Limb is nil unless it is an ik that bends a chain.
	Limb *Limb
	// Simulated is set for a constraint with a memory, such as a spring.
	Simulated bool
}

// Steps lists what the program does to a pose, in order.
func (p *Program) Steps() []Step {
	steps := make([]Step, len(p.operations))
	for i, op := range p.operations {
		steps[i] = Step{Stack: op.stack, Constraint: op.index, Place: op.place, Node: op.owner, Writes: op.writes, Targets: op.readsWorld}
		_, steps[i].Simulated = op.evaluator.(*simulated)
		if reach, ok := op.evaluator.(*ikReach); ok {
			steps[i].Limb = reach.limb()
		}
	}
	return steps
}

// Effect is what a [Step] did to one pose.
type Effect struct {
	Influence float64
	// Turn is the largest angle, in radians, by which it turned a bone relative to its parent.
	// Shift is the furthest that it moved one, in world units, and Growth the largest change of
	// scale, as a share.
	Turn, Shift, Growth float64
	// Shear is how far the shear that glTF cannot hold would have moved a point a bone's length
	// from the bone's head, in world units.
	Shear float64
	// Before and After are the world matrix of the step's own bone.
	Before, After anim.Affine
	// Target is where the first of its targets is, if it has any.
	Target anim.Vec3
	// LimbBefore and LimbAfter are set if the step has a limb.
	LimbBefore, LimbAfter LimbPose
}

// Tracer is a player that can also say what each step did. Like a player, it belongs to one goroutine.
type Tracer struct {
	*Player
	// Effects has an entry for each of [Program.Steps], which [Tracer.Trace] overwrites.
	Effects []Effect
	watched []bool
	before  []anim.Transform
}

// NewTracer returns a tracer. Of the steps that the filter leaves out it notes only Influence and
// Shear, which cost nothing. A nil filter chooses all.
func (r *Run) NewTracer(chosen GuideFilter) *Tracer {
	t := &Tracer{Player: r.NewPlayer(), Effects: make([]Effect, len(r.program.operations))}
	longest := 0
	for _, op := range r.program.operations {
		t.watched = append(t.watched, chosen == nil || chosen(op.stack, op.index, op.owner))
		longest = max(longest, len(op.writes))
	}
	t.before = make([]anim.Transform, longest)
	return t
}

// Trace is [Player.Seek] that also fills in Effects.
func (t *Tracer) Trace(time float64) {
	t.load(time)
	p, f := t.program, t.frame
	for i := range p.whole.steps {
		s, effect := &p.whole.steps[i], &t.Effects[i]
		p.whole.prepare(f, s)
		if t.watched[i] {
			t.watch(s.op, effect)
		} else {
			s.op.run(f)
		}
		effect.Influence, effect.Shear = s.op.influenceIn(f), f.shear[i]
	}
	p.finish(f)
}

// watch runs an operation, and measures what it does.
func (t *Tracer) watch(op *operation, effect *Effect) {
	f := t.frame
	for i, node := range op.writes {
		t.before[i] = f.local[node]
	}
	t.look(op, &effect.Before, &effect.LimbBefore)
	op.run(f)
	t.look(op, &effect.After, &effect.LimbAfter)
	if len(op.readsWorld) > 0 {
		effect.Target = f.world[op.readsWorld[0]].T
	}
	effect.Turn, effect.Shift, effect.Growth = 0, 0, 0
	for i, node := range op.writes {
		was, now, parent := &t.before[i], &f.local[node], f.parentWorld(t.program.skeleton.Nodes[node].Parent)
		effect.Turn = max(effect.Turn, was.Rotation.Angle(now.Rotation))
		effect.Shift = max(effect.Shift, parent.Vector(now.Translation.Sub(was.Translation)).Len())
		growth, scale := now.Scale.Sub(was.Scale).Array(), was.Scale.Array()
		for axis := range growth {
			effect.Growth = max(effect.Growth, max(growth[axis], -growth[axis])/max(scale[axis], -scale[axis], 1e-9))
		}
	}
}

func (t *Tracer) look(op *operation, own *anim.Affine, limb *LimbPose) {
	t.program.updateLineage(t.frame, op.owner)
	*own = t.frame.world[op.owner]
	if reach, ok := op.evaluator.(*ikReach); ok && reach.chain != nil {
		*limb = reach.pose(t.frame)
	}
}

// Value returns one of a constraint's numbers for the bone at a place, in the pose last traced.
func (t *Tracer) Value(n *rig.Number, place rig.Place) float64 {
	if n.Property != "" {
		return t.frame.properties[t.program.layout.property(n.Property)]
	}
	return n.At(place)
}

// Excess returns the angle, in radians, by which a step would turn its bone if it ran again, at
// full influence, on the finished pose. For a limit, that is how far the pose breaks it.
func (t *Tracer) Excess(step int) float64 {
	op, f := t.program.operations[step], t.frame
	for i, node := range op.writes {
		t.before[i] = f.local[node]
	}
	f.running = op.rank
	op.apply(f, 1)
	excess := t.before[0].Rotation.Angle(f.local[op.owner].Rotation)
	for i, node := range op.writes {
		f.local[node] = t.before[i]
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
	s := &t.program.rig.Stacks[stack]
	all := make([]Contribution, len(s.Constraints))
	for i := range all {
		all[i].Degrees = make([]float64, len(s.Bones))
	}
	for i, op := range t.program.operations {
		if op.stack == stack {
			c, effect := &all[op.index], &t.Effects[i]
			c.Degrees[op.place.Index] = effect.Turn / rig.Degree
			c.Shift, c.Growth = max(c.Shift, effect.Shift), max(c.Growth, effect.Growth)
		}
	}
	return all
}

// SeekThrough is [Player.Seek] with one stack stopped after its first few constraints. A count of
// 0 shows the pose that the stack starts from. Springs keep the motion of the whole rig.
func (p *Player) SeekThrough(time float64, stack, count int) {
	p.load(time)
	whole := &p.program.whole
	for i := range whole.steps {
		s := &whole.steps[i]
		if whole.prepare(p.frame, s); s.op.stack != stack || s.op.index < count {
			s.op.run(p.frame)
		}
	}
	p.program.finish(p.frame)
}
