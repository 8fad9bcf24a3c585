package edits

import (
	"slices"

	"sinew/app"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

// AddControl adds a control where the active bone ends at rest, or else in front of the model,
// and selects it.
func AddControl(d *app.Document) {
	control, skeleton := rig.Default[rig.Control](), d.Skeleton()
	control.Name = app.UnusedName("control", d.Names(rig.RefersToNode))
	at := anim.Vec3{Y: 1, Z: 1}.Scale(skeleton.Size() / 3)
	if active := d.Selection.Active(); active >= 0 {
		at = skeleton.RestWorld()[active].Point(skeleton.Nodes[active].Tail)
	}
	control.Translation = rig.RoundVector(at, rig.Decimals(5, skeleton.Size()))
	d.Edit("Add control", func(r *rig.Rig) { r.Controls = append(r.Controls, control) })
	d.Selection.SetNames(control.Name)
}

// RemoveControl removes a control with its keys and its place in stacks.
// Whatever else named it is left naming nothing.
func RemoveControl(d *app.Document, name string) {
	d.Edit("Remove "+name, func(r *rig.Rig) {
		r.Controls = slices.DeleteFunc(r.Controls, func(c rig.Control) bool { return c.Name == name })
		r.Forget(rig.RefersToNode, name)
	})
}

// RemoveProperty removes a property and its keys. Numbers that followed it take its value.
func RemoveProperty(d *app.Document, name string) {
	index := slices.IndexFunc(d.Rig().Properties, func(p rig.Property) bool { return p.Name == name })
	if index < 0 {
		return
	}
	d.Edit("Remove "+name, func(r *rig.Rig) {
		value := r.Properties[index].Value
		r.Properties = slices.Delete(r.Properties, index, index+1)
		for i := range r.Clips {
			r.Clips[i].Properties = slices.DeleteFunc(r.Clips[i].Properties,
				func(t rig.PropertyTrack) bool { return t.Property == name })
		}
		for _, field := range constraintFields(r) {
			if field.Number != nil && field.Number.Property == name {
				*field.Number = rig.Constant(min(max(value, field.Min), field.Max))
			}
		}
	})
}

// constraintFields lists the fields of every constraint, those for single clips too.
func constraintFields(r *rig.Rig) (fields []rig.Field) {
	for _, stack := range r.Stacks {
		for _, c := range stack.Constraints {
			fields = append(fields, rig.ConstraintFields(c)...)
			for i := range c.Base().Clips {
				fields = append(fields, rig.Fields(&c.Base().Clips[i])...)
			}
		}
	}
	return fields
}
