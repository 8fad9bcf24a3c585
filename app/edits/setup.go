package edits

import (
	"context"

	"sinew/app"
	"sinew/app/project"
)

// SetUp returns the work of setting a character up automatically, as a step with a name. If the rig is edited
// meanwhile, again is called in place of done.
func SetUp(d *app.Document, name string, again func(), done func(*project.SetUp)) app.Work {
	before, model := d.Rig(), d.Model()
	return func(context.Context, *app.Job) (func(), error) {
		report, err := project.Auto(model, before, project.AutoOptions{})
		return func() {
			if d.Rig() != before {
				again()
				return
			}
			d.Replace(name, report.Rig)
			if len(report.Stacks) > 0 {
				d.Selection.SetStack(report.Stacks[0].Stack)
			}
			done(&report)
		}, err
	}
}
