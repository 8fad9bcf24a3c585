package edits

import (
	"fmt"
	"slices"

	"sinew/app"
	"sinew/solver/rig"
)

// actionStack returns a stack that plays one of the model's clips on every bone that it moves.
func actionStack(d *app.Document, clip string, driver int) (rig.Stack, error) {
	motion, err := d.Program().FindMotion(clip)
	if err != nil {
		return rig.Stack{}, err
	}
	if motion.Clip < 0 {
		return rig.Stack{}, fmt.Errorf("%q is a mix; an action needs one of the model's clips", clip)
	}
	stack := rig.ActionStack(d.Program().Skeleton(), d.Model().Clips, motion.Clip, driver)
	if len(stack.Bones) == 0 {
		return stack, fmt.Errorf("%q moves no bone but the driver; choose another clip", clip)
	}
	stack.Name = unusedStackName(d.Rig(), stack.Name)
	return stack, nil
}

// AddAction plays a clip on every bone that it moves, scrubbed by the active bone, or else by a number.
func AddAction(d *app.Document, clip string) error {
	stack, err := actionStack(d, clip, d.Selection.Active())
	if err == nil {
		d.Edit("Add action", func(r *rig.Rig) { r.Stacks = append(r.Stacks, stack) })
		d.Selection.SetStack(len(d.Rig().Stacks) - 1)
	}
	return err
}

// SpreadAction moves an action of the current stack, as it is set, to every bone that its clip moves.
func SpreadAction(d *app.Document, index int) error {
	at := d.Selection.Stack()
	spread := d.Rig().Clone().Stacks[at]
	action := spread.Constraints[index].(*rig.Action)
	driver, found := d.Program().Skeleton().Lookup(action.Target.At(rig.Place{}))
	if !found || action.UseEvalTime {
		driver = -1
	}
	whole, err := actionStack(d, action.Action, driver)
	if err != nil {
		return err
	}
	alone := len(spread.Constraints) == 1
	spread.Name, spread.Falloff, spread.Constraints = whole.Name, whole.Falloff, []rig.Constraint{action}
	spread.SetBones(whole.Bones)
	d.Edit("Set action on its bones", func(r *rig.Rig) {
		if alone {
			r.Stacks[at] = spread
			return
		}
		r.Stacks[at].Constraints = slices.Delete(r.Stacks[at].Constraints, index, index+1)
		r.Stacks, at = append(r.Stacks, spread), len(r.Stacks)
	})
	d.Selection.SetStack(at)
	return nil
}
