package solver

import (
	"fmt"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/internal/dynamics"
	"sinew/solver/internal/eval"
	"sinew/solver/internal/plant"
	"sinew/solver/rig"
)

func compile(l *library, r *rig.Rig, ground *Ground) (*Program, error) {
	if err := r.Validate(); err != nil {
		return nil, err
	}
	if !rig.Same(l.corrections, r.Body) { // what was learnt of the feet no longer holds
		l = newLibrary(l.character.Skeleton, l.character.Clips, r.Body)
	}
	own := rig.Copy(*r)
	p := &Program{library: l, graph: &eval.Graph{Character: l.character, Rig: &own}}
	if err := p.buildGround(ground); err != nil {
		return nil, err
	}
	for _, phase := range []func() error{p.buildSkeleton, p.checkNames, p.bindStacks, p.buildStages, p.buildMotions} {
		if err := phase(); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// checkNames finds the first name that means no node or clip, so that later stages need not.
func (p *Program) checkNames() error {
	var first *rig.Error
	others := 0
	motions := p.graph.MotionNames()
	for _, use := range p.graph.Rig.Uses() {
		if use.Pattern {
			continue
		}
		var err error
		switch use.Kind {
		case rig.RefersToNode:
			if _, ok := p.graph.Skeleton.Lookup(*use.Name); !ok && first == nil {
				_, err = p.graph.Skeleton.Find(*use.Name)
			} else if !ok {
				others++
			}
		case rig.RefersToClip:
			_, err = anim.FindMotion(p.graph.Character.Clips, motions, *use.Name)
			if err != nil && first != nil {
				others++
			}
		}
		if err != nil && first == nil {
			first = p.graph.Rig.ErrorAt(use.Path, err)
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
	model := p.library.character.Skeleton
	p.graph.Skeleton = model
	if len(p.graph.Rig.Controls)+len(p.graph.Rig.Bones) == 0 {
		return nil
	}
	nodes := slices.Clone(model.Nodes)
	for i, control := range p.graph.Rig.Controls {
		if _, taken := model.Lookup(control.Name); taken {
			return p.errorAt(fmt.Sprintf("controls[%d].name", i), "the model has a node %q already; rename the control",
				control.Name)
		}
		nodes = append(nodes, anim.Node{Name: control.Name, Parent: -1, Rest: control.Rest()})
	}
	find := func(name string) int {
		if node, ok := model.Lookup(name); ok {
			return node
		}
		if i := slices.IndexFunc(p.graph.Rig.Controls, func(c rig.Control) bool { return c.Name == name }); i >= 0 {
			return len(model.Nodes) + i
		}
		return -1 // checkNames reports it
	}
	for i, control := range p.graph.Rig.Controls {
		nodes[len(model.Nodes)+i].Parent = find(control.Parent)
	}
	for _, bone := range p.graph.Rig.Bones {
		if node := find(bone.Name); node >= 0 && bone.Tail != (anim.Vec3{}) {
			nodes[node].Tail = bone.Tail
		}
	}
	var err error
	p.graph.Skeleton, err = anim.NewSkeleton(nodes)
	if err != nil {
		return p.errorAt("controls", "some controls are each other's parents; give one of them another parent")
	}
	p.graph.Skeleton.SetSurface(model.Surface)
	return nil
}

// bindStacks makes an operation for each enabled constraint on each bone, in file order.
func (p *Program) bindStacks() error {
	p.graph.InitLayout()
	for s := range p.graph.Rig.Stacks {
		stack := &p.graph.Rig.Stacks[s]
		places := stack.Places(p.graph.Skeleton)
		for i, c := range stack.Constraints {
			if !c.Base().Enabled {
				continue
			}
			lacking, err := p.graph.BindConstraint(s, i, places)
			if err != nil {
				return err
			}
			if lacking != "" {
				p.inert = append(p.inert, Inert{s, i, lacking})
			}
		}
	}
	p.findBaked()
	return nil
}

// buildStages puts the operations in order, and gathers those with a memory.
func (p *Program) buildStages() error {
	ground := &p.ground.placed
	plants := plant.Withdraw(p.graph, ground)
	if cycle := p.graph.Schedule(); cycle != nil {
		return p.cycleError(cycle)
	}
	if plants != nil {
		plants.Insert()
		p.stages = append(p.stages, plants)
	}
	p.gaits = plant.NewGaitAnalyzer(p.graph, plants, &p.library.footfalls)
	p.dynamics = dynamics.New(p.graph, ground, p.library.meshes, p.groundVelocity)
	p.stages = append(p.stages, p.dynamics)
	return nil
}

// errorAt reports a fault at a place in the rig file.
func (p *Program) errorAt(path, format string, args ...any) error {
	return p.graph.Rig.ErrorAt(path, fmt.Errorf(format, args...))
}
