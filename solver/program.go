// Package solver applies a rig to a model's motion.
//
// [Compile] turns a rig into a [Program]: an ordered list of operations on node numbers. A
// [Motion] is a source of poses, such as a clip or a mix. [Program.Solve] steps the springs over
// a motion and keeps the result as a [Run], and a [Player] reads the finished pose at any time.
// That pose depends on the model, the rig, the motion and the time, and on nothing else.
//
// Programs, motions and runs are read-only, and any goroutine may share them. A Player, a
// [Sampler] or a [Stepper] belongs to one.
//
// This package only joins the parts, which are internal: eval orders and runs operations; constraint has those with no
// memory; plant and dynamics are the stages that have one; motion and drive are the sources of poses.
package solver

import (
	"slices"

	"sinew/solver/anatomy"
	"sinew/solver/anim"
	"sinew/solver/internal/drive"
	"sinew/solver/internal/dynamics"
	"sinew/solver/internal/eval"
	"sinew/solver/internal/plant"
	"sinew/solver/rig"
	"sinew/solver/terrain"
)

// Program is a rig compiled for one model.
type Program struct {
	library *library
	ground  *Ground
	graph   *eval.Graph
	inert   []Inert
	// stages has planting, if the rig plants anything, and then dynamics.
	stages   []eval.Stage
	dynamics *dynamics.Stage
	gaits    *plant.GaitAnalyzer
	motions  []*Motion
	rest     *Motion
	actor    *drive.Actor
}

// Inert is a constraint that does nothing because it is incomplete.
type Inert struct {
	Stack, Constraint int
	Reason            string // such as "it has no target"
}

// Compile checks a rig against a model and makes it ready to solve. Errors are [*rig.Error].
func Compile(skeleton *anim.Skeleton, clips []*anim.Clip, r *rig.Rig) (*Program, error) {
	return CompileOn(nil, skeleton, clips, r)
}

// CompileOn is [Compile] with the mesh of the terrain file that the rig names. The mesh may be nil.
func CompileOn(mesh *terrain.Mesh, skeleton *anim.Skeleton, clips []*anim.Clip, r *rig.Rig) (*Program, error) {
	return compile(newLibrary(skeleton, clips, r.Body), r, &Ground{mesh: mesh})
}

// Recompile is [Compile] with another rig for the same model and terrain. It keeps what was learnt of the
// clips, and lets [Program.Solve] reuse this program's runs.
func (p *Program) Recompile(r *rig.Rig) (*Program, error) { return compile(p.library, r, p.ground) }

// RecompileOn is [CompileOn] for another version of the model. It keeps what was learnt of all that is unchanged.
func (p *Program) RecompileOn(
	mesh *terrain.Mesh, skeleton *anim.Skeleton, clips []*anim.Clip, r *rig.Rig,
) (*Program, error) {
	if skeleton != p.library.character.Skeleton {
		return CompileOn(mesh, skeleton, clips, r)
	}
	return compile(p.library.withClips(clips), r, &Ground{mesh: mesh})
}

// Rig returns the rig that was compiled. It must not be changed.
func (p *Program) Rig() *rig.Rig { return p.graph.Rig }

// Skeleton returns the model's nodes, with their own numbers, followed by the rig's controls.
// Tails are as the rig sets them.
func (p *Program) Skeleton() *anim.Skeleton { return p.graph.Skeleton }

// Body returns the model's anatomy, with the rig's corrections.
func (p *Program) Body() *anatomy.Body { return p.library.character.Body() }

// IsControl reports whether a node exists only in the rig.
func (p *Program) IsControl(node int) bool { return p.graph.IsControl(node) }

// ActsAsControl reports whether the rig's keys on a node apply before the stacks, and so are in the incoming pose.
func (p *Program) ActsAsControl(node int) bool { return p.graph.ActsAsControl(node) }

// Inert lists the enabled constraints that are left out because they are incomplete.
func (p *Program) Inert() []Inert { return p.inert }

// Driven lists, in order, the model's nodes whose local transforms the rig may change.
func (p *Program) Driven() []int {
	nodes := slices.Clone(p.graph.Layout.KeyedBones)
	for _, op := range p.graph.Operations {
		nodes = append(nodes, op.Writes...)
	}
	slices.Sort(nodes)
	return slices.DeleteFunc(slices.Compact(nodes), p.IsControl)
}
