package edits

import (
	"context"
	"slices"

	"sinew/app"
	"sinew/solver"
	"sinew/solver/anatomy"
	"sinew/solver/anim"
	"sinew/solver/iktools"
	"sinew/solver/rig"
)

// reacher is the bone that an ik goes on, for a limb.
type reacher struct {
	anatomy.Limb
	node, count int
}

// reachers returns the limbs that some bones end, if that is all they are and one ik suits them all.
func reachers(s *anim.Skeleton, body *anatomy.Body, bones []int) (found []reacher) {
	limbs := body.Limbs()
	for _, bone := range bones {
		at := slices.IndexFunc(limbs, func(l anatomy.Limb) bool {
			return l.Lower != anatomy.None && (bone == l.End || bone == l.Lower)
		})
		if at < 0 {
			return nil
		}
		limb, chain := limbs[at], limbs[at].Chain(s)
		r := reacher{limb, bone, len(chain)}
		if limb.Detached || bone == limb.Lower {
			r.node = chain[len(chain)-1]
		}
		if slices.ContainsFunc(found, func(other reacher) bool {
			return other.Upper == r.Upper || other.count != r.count || other.byTail() != r.byTail()
		}) {
			return nil
		}
		found = append(found, r)
	}
	return found
}

// byTail is false of a hand or a foot, which reaches with its head and takes the target's rotation.
func (r reacher) byTail() bool { return r.node != r.End }

// addLimbs adds an ik to the selected hands or feet, with controls that leave every clip as it was.
// It reports false if the selection, or the stack that holds it, is anything else.
func addLimbs(d *app.Document, t *rig.Type) bool {
	c, isIK := t.New().(*rig.IK)
	if !isIK || d.Problem() != nil ||
		d.Selection.Stack() >= 0 && len(d.Rig().Stacks[d.Selection.Stack()].Bones) != len(d.Selection.Nodes()) {
		return false
	}
	skeleton := d.Skeleton()
	limbs := reachers(skeleton, d.RecognizedBody(), d.Selection.Nodes())
	if len(limbs) == 0 {
		return false
	}
	var nodes []int
	for _, limb := range limbs {
		nodes = append(nodes, limb.node)
	}
	d.Selection.Set(nodes...)
	c.ChainCount, c.UseTail, c.UseRotation = limbs[0].count, limbs[0].byTail(), !limbs[0].byTail()
	name := "Add " + t.Label
	d.Edit(name, func(r *rig.Rig) {
		if d.Selection.Stack() < 0 || len(r.Stacks[d.Selection.Stack()].Bones) != len(nodes) {
			appendStack(d, r)
		}
		r.Stacks[d.Selection.Stack()].Constraints = append(r.Stacks[d.Selection.Stack()].Constraints, c)
	})
	program, stack := d.Program(), d.Selection.Stack()
	d.Rework(name, true, func(ctx context.Context) (*rig.Rig, error) { return equip(ctx, program, stack, limbs) })
	return true
}

// equip builds controls for each limb of a stack's last constraint.
func equip(ctx context.Context, p *solver.Program, stack int, limbs []reacher) (*rig.Rig, error) {
	last := len(p.Rig().Stacks[stack].Constraints) - 1
	for _, limb := range limbs {
		ref := iktools.Ref{Stack: stack, Constraint: last, Node: limb.node}
		r, err := iktools.BuildControls(ctx, p, ref)
		if err == nil {
			p, err = p.Recompile(r)
		}
		if err == nil && limb.Detached {
			r, err = iktools.CarryFoot(p, ref, limb.End)
			if err == nil {
				p, err = p.Recompile(r)
			}
		}
		if err != nil {
			return nil, err
		}
	}
	return p.Rig(), nil
}
