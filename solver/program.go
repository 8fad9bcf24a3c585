// Package solver applies a rig to a model's motion.
//
// [Compile] turns a rig into a [Program]: an ordered list of operations on node numbers. A
// [Motion] is a source of poses, such as a clip or a mix. [Program.Solve] steps the springs over
// a motion and keeps the result as a [Run], and a [Player] reads the finished pose at any time.
// That pose depends on the model, the rig, the motion and the time, and on nothing else.
//
// Programs, motions and runs are read-only, and any goroutine may share them. A Player, a
// [Sampler] or a [Stepper] belongs to one.
package solver

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"sinew/solver/anim"
	"sinew/solver/rig"
)

// Program is a rig compiled for one model.
type Program struct {
	library  *library
	rig      *rig.Rig
	skeleton *anim.Skeleton // the model's nodes, then the rig's controls
	layout   layout
	motions  []*Motion
	rest     *Motion
	ground   *Ground

	operations   []*operation // in solving order
	whole        pass
	groups       []*group      // in stepping order
	levels       [][]int       // the numbers of the groups of each level
	groupsFrom   map[int][]int // the numbers of the groups, by their first bone
	slots        int           // simulated operations
	colliders    []collider
	longestChain int // of any ik
	inert        []Inert
	planting     *planting // nil if the rig plants nothing
	feet         func() []foot
}

// Inert is a constraint that does nothing because it is incomplete.
type Inert struct {
	Stack, Constraint int
	Reason            string // such as "it has no target"
}

// Compile checks a rig against a model and makes it ready to solve. Errors are [*rig.Error].
func Compile(skeleton *anim.Skeleton, clips []*anim.Clip, r *rig.Rig) (*Program, error) {
	return compile(newLibrary(skeleton, clips, r.Body), r, nil)
}

// Recompile is [Compile] with another rig for the same model. It keeps what was learnt of the
// clips, and lets [Program.Solve] reuse this program's runs.
func (p *Program) Recompile(r *rig.Rig) (*Program, error) { return compile(p.library, r, p.ground) }

func compile(l *library, r *rig.Rig, ground *Ground) (*Program, error) {
	if err := r.Validate(); err != nil {
		return nil, err
	}
	if !rig.Same(l.corrections, r.Body) { // what was learnt of the feet no longer holds
		l = newLibrary(l.skeleton, l.clips, r.Body)
	}
	own := rig.Copy(*r)
	p := &Program{library: l, rig: &own}
	p.feet = sync.OnceValue(p.findFeet)
	if err := p.buildGround(ground); err != nil {
		return nil, err
	}
	for _, stage := range []func() error{
		p.buildSkeleton, p.checkNames, p.bindStacks, p.findBaked,
		p.scheduleWithPlanting, p.groupSimulations, p.buildMotions, p.countTurns,
	} {
		if err := stage(); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// Rig returns the rig that was compiled. It must not be changed.
func (p *Program) Rig() *rig.Rig { return p.rig }

// Skeleton returns the model's nodes, with their own numbers, followed by the rig's controls.
// Tails are as the rig sets them.
func (p *Program) Skeleton() *anim.Skeleton { return p.skeleton }

// IsControl reports whether a node exists only in the rig.
func (p *Program) IsControl(node int) bool { return node >= len(p.library.skeleton.Nodes) }

// Inert lists the enabled constraints that are left out because they are incomplete.
func (p *Program) Inert() []Inert { return p.inert }

// Driven lists, in order, the model's nodes whose local transforms the rig may change.
func (p *Program) Driven() []int {
	nodes := slices.Clone(p.layout.offsets)
	for _, op := range p.operations {
		nodes = append(nodes, op.writes...)
	}
	slices.Sort(nodes)
	return slices.DeleteFunc(slices.Compact(nodes), p.IsControl)
}

// node returns the node for a name that checkNames has passed, or -1 for no name.
func (p *Program) node(name string) int {
	node, _ := p.skeleton.Lookup(name)
	return node
}

// checkNames finds the first name that means no node or clip, so that later stages need not.
func (p *Program) checkNames() error {
	var first *rig.Error
	others := 0
	motions := p.motionNames()
	for _, use := range p.rig.Uses() {
		var err error
		switch use.Kind {
		case rig.RefersToNode:
			if _, ok := p.skeleton.Lookup(*use.Name); !ok && first == nil {
				_, err = p.skeleton.Find(*use.Name)
			} else if !ok {
				others++
			}
		case rig.RefersToClip:
			if _, err = anim.FindClip(motions, *use.Name); err != nil && first != nil {
				others++
			}
		}
		if err != nil && first == nil {
			first = p.rig.ErrorAt(use.Path, err)
		}
	}
	if first == nil {
		return nil
	}
	if others > 0 {
		first.Err = fmt.Errorf("%w (and %d more names are not in the model)", first.Err, others)
	}
	return first
}

// buildSkeleton adds the rig's controls and tails to the model's skeleton.
func (p *Program) buildSkeleton() error {
	model := p.library.skeleton
	if p.skeleton = model; len(p.rig.Controls)+len(p.rig.Bones) == 0 {
		return nil
	}
	nodes := slices.Clone(model.Nodes)
	for i, control := range p.rig.Controls {
		if _, taken := model.Lookup(control.Name); taken {
			return p.rig.ErrorAt(fmt.Sprintf("controls[%d].name", i), fmt.Errorf("the model has a node %q already; rename the control", control.Name))
		}
		nodes = append(nodes, anim.Node{Name: control.Name, Parent: -1, Rest: control.Rest()})
	}
	find := func(name string) int {
		if node, ok := model.Lookup(name); ok {
			return node
		}
		if i := slices.IndexFunc(p.rig.Controls, func(c rig.Control) bool { return c.Name == name }); i >= 0 {
			return len(model.Nodes) + i
		}
		return -1 // checkNames reports it
	}
	for i, control := range p.rig.Controls {
		nodes[len(model.Nodes)+i].Parent = find(control.Parent)
	}
	for _, bone := range p.rig.Bones {
		if node := find(bone.Name); node >= 0 && bone.Tail != (anim.Vec3{}) {
			nodes[node].Tail = bone.Tail
		}
	}
	var err error
	if p.skeleton, err = anim.NewSkeleton(nodes); err != nil {
		return p.rig.ErrorAt("controls", errors.New("some controls are each other's parents; give one of them another parent"))
	}
	return nil
}
