package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"sinew/app/project"
	"sinew/solver/rig"
	"sinew/solver/tools/autorig"
	"sinew/solver/tools/preset"
)

func init() {
	subcommands = append(subcommands, subcommand{
		order: 40, name: "auto", help: "Find tails, ears, hair and capes, and write a rig for them.",
		command: &autoCommand{},
	})
}

type autoCommand struct {
	ModelInput
	Rig    string `placeholder:"FILE" help:"Start from this rig, and add only what it lacks. Default: an empty rig."`
	Output string `short:"o" required:"" placeholder:"OUT.rig.json" help:"The rig to write. A different file that is there already is kept as OUT.rig.json.bak."`
}

func (c *autoCommand) Help() string {
	return `Gives springs to whatever hangs loose, by names, shape and skin weights, and fits colliders to the body. Limbs, fingers, control bones and baked bones are left alone. A VRM file's own spring bones, colliders and node constraints are carried over.

Examples:

    sinew auto wolf.glb -o wolf.rig.json
    sinew auto wolf.glb --rig wolf.rig.json -o wolf.rig.json`
}

func (c *autoCommand) Run(context.Context) error {
	if !project.IsRigPath(c.Output) {
		return wrongCall{fmt.Errorf("--output: %s is no name for a rig; try %s", c.Output, rig.PathBeside(c.Output))}
	}
	opened, err := c.start()
	if err != nil {
		return err
	}
	body, _ := opened.Rig.Body.Correct(opened.Model.Skeleton, autorig.Body(opened.Model.Skeleton, opened.Model.VRM))
	model := autorig.Model{Skeleton: opened.Model.Skeleton, Clips: opened.Model.Clips, VRM: opened.Model.VRM}
	made, report, err := autorig.Build(opened.Rig, model, body)
	if err != nil {
		return err
	}
	if err := opened.saveRig(made, c.Output); err != nil {
		return err
	}
	printAutoReport(made, report)
	say("Wrote %s. To see it move: sinew %[1]s", c.Output)
	return nil
}

// start opens the model with the rig that was named, or else an empty one: the rig beside the
// model is most often what an earlier run wrote.
func (c *autoCommand) start() (*input, error) {
	if c.Rig != "" || project.IsRigPath(c.Model) {
		return (&RigInput{c.ModelInput, c.Rig}).open()
	}
	opened, err := c.load()
	if err != nil {
		return nil, err
	}
	return &input{Project: &project.Project{Model: opened.Model, Rig: withClipFiles(opened.Rig)}}, nil
}

// withClipFiles returns a rig that is empty but for another's clip files.
func withClipFiles(other *rig.Rig) *rig.Rig {
	r := rig.New()
	r.ClipFiles = other.ClipFiles
	return r
}

func printAutoReport(r *rig.Rig, report preset.Report) {
	for _, added := range report.Stacks {
		stack := r.Stacks[added.Stack]
		bones := plain(stack.Bones[0])
		if last := len(stack.Bones) - 1; last > 0 {
			bones = fmt.Sprintf("%d bones, %s to %s", last+1, bones, plain(stack.Bones[last]))
		}
		given := "Springs"
		if _, sprung := stack.Constraints[0].(*rig.Spring); !sprung {
			given = "Constraints"
		}
		if added.Preset != "" {
			given = "The " + added.Preset + " preset"
		}
		show("%s: %s\n    %s, because %s.", plain(stack.Name), bones, given, added.Why)
		if added.Firmer {
			show("    It is firmer than usual, since the clips swing these bones already.")
		}
	}
	for _, name := range report.Kept {
		show("%s: left as it is, since the rig has a stack on it", plain(name))
	}
	for _, name := range report.Baked {
		show("%s: left as it is, since its motion is baked into the clips", plain(name))
	}
	var colliders []string
	for _, collider := range r.Colliders[len(r.Colliders)-report.Colliders:] {
		if name := plain(collider.Name); !slices.Contains(colliders, name) {
			colliders = append(colliders, name)
		}
	}
	if report.Colliders > 0 {
		show("colliders: %d, on %s", report.Colliders, strings.Join(colliders, ", "))
	}
	if len(report.Stacks)+len(report.Kept)+len(report.Baked) == 0 {
		show("Found nothing that hangs loose. To add a spring yourself, select bones in the window and choose a " +
			"preset.")
	}
}
