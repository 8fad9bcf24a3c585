package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"sinew/app/project"
	"sinew/app/words"
	"sinew/solver/rig"
)

func init() {
	subcommands = append(subcommands, subcommand{
		order: 40, name: "auto", help: "Find capes, skirts, hair and tails, give them bones, and write a rig.",
		command: &autoCommand{},
	})
}

type autoCommand struct {
	ModelInput
	Rig    string `placeholder:"FILE" help:"Start from this rig, and add only what it lacks. Default: an empty rig."`
	Output string `short:"o" required:"" placeholder:"OUT.rig.json" help:"The rig to write. A different file that is there already is kept as OUT.rig.json.bak."`

	Profile *string `group:"Automatic set-up" enum:"gltf,unity,unreal,godot,web,mobile,zx" placeholder:"NAME" help:"The engine, whose bone budget the new bones keep within. It is saved as the rig's export profile."`
	SetUpFlags
}

func (c *autoCommand) Help() string {
	return `Finds what hangs loose, by names, shape and skin weights. A cape, skirt, ponytail, ear or tail that has no bones is given them, with weights; a doubtful one is only offered. Each then gets cloth or springs, and colliders are fitted to the body. Limbs, fingers, control bones and baked bones are left alone. A VRM file's own spring bones, colliders and node constraints are carried over.

Examples:

    sinew auto wolf.glb -o wolf.rig.json
    sinew auto witch.gltf --profile mobile --accept hat -o witch.rig.json
    sinew auto knight.fbx --preset cape=leather --preset "hair*=braid.preset.json" -o knight.rig.json
    sinew auto wolf.glb --rig wolf.rig.json -o wolf.rig.json`
}

func (c *autoCommand) Run(context.Context) error {
	if !project.IsRigPath(c.Output) {
		return wrongCall{fmt.Errorf("--output: %s is no name for a rig; try %s", c.Output, rig.PathBeside(c.Output))}
	}
	if err := c.readPresets(); err != nil {
		return err
	}
	opened, err := c.start()
	if err != nil {
		return err
	}
	made, err := c.setUp(opened, c.Profile)
	if err != nil {
		return err
	}
	if err := opened.saveRig(made.Rig, c.Output); err != nil {
		return err
	}
	printAutoReport(&made, show)
	say("Wrote %s. To see it move: sinew %[1]s", c.Output)
	return nil
}

// start opens the model with the rig that was named, or else an empty one: the rig beside the
// model is most often what an earlier run wrote.
func (c *autoCommand) start() (*input, error) {
	if c.Rig != "" || project.IsRigPath(c.Model) {
		return (&RigInput{ModelInput: c.ModelInput, Rig: c.Rig}).open()
	}
	opened, err := c.load()
	if err != nil {
		return nil, err
	}
	return &input{Project: &project.Project{Model: opened.Model, Rig: withClipFiles(opened.Rig)}, say: say}, nil
}

// withClipFiles returns a rig that is empty but for another's clip files.
func withClipFiles(other *rig.Rig) *rig.Rig {
	r := rig.New()
	r.ClipFiles = other.ClipFiles
	return r
}

// printAutoReport prints with show, or with say where standard output is for something else.
func printAutoReport(report *project.SetUp, show printer) {
	r := report.Rig
	for _, part := range report.Boned {
		recipe := &part.Recipe
		show("%s: added %s of %s under %s\n    Bones and weights, because %s.", plain(recipe.Name),
			words.Count(recipe.ChainCount(), "chain", "chains"), words.Count(recipe.Bones, "bone", "bones"),
			plain(recipe.Parent), part.Why)
	}
	for _, added := range report.Stacks {
		stack := r.Stacks[added.Stack]
		bones := plain(stack.Bones[0])
		if last := len(stack.Bones) - 1; last > 0 {
			bones = fmt.Sprintf("%d bones, %s to %s", last+1, bones, plain(stack.Bones[last]))
		}
		given := "Springs"
		if !rig.IsSpring(stack.Constraints[0]) {
			given = "Constraints"
		}
		if added.Preset != "" {
			given = "The " + plain(added.Preset) + " preset"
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
	for _, part := range report.Offered {
		show("%s: left without bones; --accept %[1]s adds them\n    It was found because %s, but %s.",
			plain(part.Recipe.Name), part.Why, part.Doubt)
	}
	if len(report.Stacks)+len(report.Kept)+len(report.Baked)+len(report.Offered) == 0 {
		show("Found nothing that hangs loose. To add a spring yourself, select bones in the window and choose a " +
			"preset.")
	}
}
