package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"sinew/app/project"
	"sinew/assets"
	"sinew/assets/spec"
	"sinew/bake"
	"sinew/solver/rig"
)

func init() {
	subcommands = append(subcommands, subcommand{
		order: 20, name: "bake", help: "Bake a rig into a model's clips, as few, verified keys.",
		command: &bakeCommand{},
	})
}

// bakeCommand's settings are pointers, which stay nil where the rig's saved ones are to hold.
type bakeCommand struct {
	RigInput
	Auto   bool   `help:"Set up automatically whatever the rig lacks, as sinew auto would. No rig file is needed, or written."`
	NoRig  bool   `help:"Apply no rig, and take only its export settings. This gives the base for additive clips."`
	Output string `short:"o" required:"" placeholder:"OUT.glb" help:"The file to write, .glb, .vrm or .fbx. It is never an input, and one that Sinew did not write is kept as OUT.glb.bak."`
	Report string `placeholder:"FILE" help:"Write keys, bytes, errors and warnings to this file too, as JSON. With - it is printed in place of the table."`

	Profile   *string  `group:"Keys" enum:"gltf,unity,unreal,godot,web,mobile,zx" placeholder:"NAME" help:"The engine: gltf (the default), unity, unreal, godot, web, mobile or zx."`
	Tolerance *float64 `group:"Keys" placeholder:"T" help:"How far any vertex or joint may stray, in the model's units. 0 keeps every frame. Default: its size / 2000, about 1 mm on a person."`
	AllTracks *bool    `group:"Keys" negatable:"" help:"Reduce the tracks that the rig does not touch too, as engine profiles do by default. Otherwise they keep their exact keys."`

	FPS        *float64 `group:"Timing" name:"fps" placeholder:"N" help:"Frames a second. Default: the profile's, or else the clip's own."`
	Loop       string   `group:"Timing" enum:"auto,on,off" default:"auto" placeholder:"MODE" help:"Whether clips loop: auto, on or off. Springs on a loop are solved until they repeat."`
	CloseLoops *bool    `group:"Timing" negatable:"" help:"End each loop as it starts, as is the default. Engine profiles always append a missing last frame."`
	Trim       *bool    `group:"Timing" negatable:"" help:"Move each clip's first key to time 0, as is the default. Engine profiles always do."`
	Frames     *string  `group:"Timing" placeholder:"FIRST:LAST" help:"Write only these frames, as the timeline numbers them."`

	Clip       []string `group:"Contents" sep:"none" placeholder:"NAME" help:"A clip or mix to write: by full name, by a unique name after |, or as #3. Repeat it for more. Default: all."`
	Bone       []string `group:"Contents" sep:"none" placeholder:"NAME" help:"Write tracks only for this bone and those below it. Repeat it for more."`
	RootMotion *string  `group:"Contents" enum:"keep,remove,root" placeholder:"MODE" help:"Travel over the ground: keep it, remove it, or move it to the root bone (root)."`
	OnGround   *bool    `group:"Contents" negatable:"" help:"Bake clips on the rig's terrain, not on the flat. A take always keeps its ground."`
	Additive   *bool    `group:"Contents" negatable:"" help:"Write only what the rig adds, shaped for the engine's additive layer."`
	Split      *bool    `group:"Contents" negatable:"" help:"Write a file for each clip, named OUT@CLIP.glb."`
	Mesh       *bool    `group:"Contents" negatable:"" help:"Write meshes, materials and images, as is the default."`

	Detail         *string `group:"Level of detail" enum:"full,frozen,removed" placeholder:"LEVEL" help:"The secondary bones: full, frozen at rest, or removed with their weights given to their parents."`
	StripBones     *bool   `group:"Level of detail" negatable:"" help:"Remove control bones and leaves that move no vertex."`
	FourInfluences *bool   `group:"Level of detail" negatable:"" help:"Keep only each vertex's four strongest bones."`

	BoneChoices
}

func (c *bakeCommand) Help() string {
	return `Solves every clip with the rig, thins the keys, then reads the written bytes back and checks the tolerance on every vertex, on frames and between them. Flags override the export settings saved in the rig.

Examples:

    sinew bake hero.fbx --auto --add-clips clips/ --profile unity -o hero-game.fbx
    sinew bake wolf.glb -o baked.glb
    sinew bake wolf.glb --clip Walk --clip Gallop --profile godot -o baked.glb
    sinew bake wolf.glb --all-tracks --tolerance 0.002 --report report.json -o baked.glb`
}

func (c *bakeCommand) Run(ctx context.Context) error {
	format, err := bake.FormatFor(c.Output)
	frames, framesErr := c.frames()
	if err := errors.Join(err, framesErr, c.checkFlags()); err != nil {
		return wrongCall{err}
	}
	opened, err := c.openForFindings()
	if err != nil {
		return err
	}
	if err := c.checkOutputs(opened); err != nil {
		return err
	}
	options := c.settings(opened.Rig, frames)
	if c.Auto {
		if err := c.setUp(opened, options.Profile); err != nil {
			return err
		}
	}
	r := opened.Rig
	if c.NoRig {
		r = r.WithoutConstraints()
	}
	bar := newProgressBar("Baking")
	options.Format, options.Progress = format, bar.show
	result, err := bake.Bake(ctx, opened.Model, r.WithLoop(c.Loop), options)
	bar.clear()
	if err == nil {
		err = ctx.Err()
	}
	if err != nil {
		return err
	}
	if !c.NoRig && !c.Auto && opened.RigPath == "" && opened.spec == nil && len(r.Stacks) == 0 {
		result.Report.Warnings = slices.Insert(result.Report.Warnings, 0, noRigWarning(opened.Model.Path))
	}
	if err := c.save(result, opened.RigPath); err != nil {
		return err
	}
	return c.report(result)
}

// setUp completes the rig in memory, within a profile's bone budget.
func (c *bakeCommand) setUp(opened *input, profile string) error {
	r := opened.Rig.Clone()
	r.Export.Profile = profile
	made, err := project.Auto(opened.Model, r, c.autoOptions())
	if err != nil {
		return err
	}
	opened.Model, opened.Rig = made.Model, made.Rig
	printAutoReport(&made, say)
	return nil
}

// save writes the bake and its report: all of the files, or none.
func (c *bakeCommand) save(result *bake.Result, rigPath string) error {
	var others []assets.Output
	if c.Report != "" && c.Report != toStdout {
		var text bytes.Buffer
		if err := encodeJSON(&text, result.Report); err != nil {
			return err
		}
		others = append(others, assets.Output{Path: c.Report, Data: text.Bytes()})
	}
	backups, err := result.Save(c.Output, rigPath, others...)
	if err == nil {
		sayBackups(backups)
	}
	return err
}

func noRigWarning(model string) string {
	return fmt.Sprintf("found no rig at %s, so no motion was added; make one with sinew auto, give --rig, "+
		"or give --no-rig",
		rig.PathBeside(model))
}

// toStdout stands for standard output in place of a file's name.
const toStdout = "-"

func (c *bakeCommand) report(result *bake.Result) error {
	sayWarnings(&result.Report)
	if c.Report == toStdout {
		return printJSON(result.Report)
	}
	return printBake(result, c.Output)
}

func (c *bakeCommand) checkFlags() error {
	switch {
	case !c.Auto && (c.KeepSkeleton || c.Accept != nil):
		return errors.New("--accept and --keep-skeleton are for an automatic set-up; add --auto")
	case c.Tolerance != nil && !(*c.Tolerance >= 0 && *c.Tolerance <= 1e9):
		return fmt.Errorf("--tolerance cannot be %g; give a distance of 0 or more, in the model's units", *c.Tolerance)
	case c.FPS != nil && !(*c.FPS >= 1 && *c.FPS <= 1000):
		return fmt.Errorf("--fps cannot be %g; use 1 to 1000", *c.FPS)
	}
	return nil
}

// frames reads --frames. Either end may be left out.
func (c *bakeCommand) frames() ([]float64, error) {
	if c.Frames == nil {
		return nil, nil
	}
	first, last, ok := strings.Cut(*c.Frames, ":")
	frames := []float64{0, math.MaxInt32 / 4}
	for i, text := range []string{first, last} {
		if text != "" {
			frame, err := strconv.ParseUint(text, 10, 28)
			frames[i], ok = float64(frame), ok && err == nil
		}
	}
	if !ok || frames[0] > frames[1] {
		return nil, fmt.Errorf("--frames cannot be %q; give the first frame and the last, such as 10:40", *c.Frames)
	}
	return frames, nil
}

// checkOutputs refuses, before any work is done, to write over an input.
func (c *bakeCommand) checkOutputs(opened *input) error {
	if err := opened.checkOutput(c.Output); err != nil || c.Report == "" || c.Report == toStdout {
		return err
	}
	if err := opened.checkOutput(c.Report); err != nil {
		return err
	}
	for _, ending := range []string{".glb", ".gltf", ".vrm", ".fbx", ".bin", spec.Extension, rig.Extension} {
		if strings.HasSuffix(strings.ToLower(c.Report), ending) {
			return wrongCall{fmt.Errorf("--report cannot end in %s, as a model or a rig does; try report.json", ending)}
		}
	}
	return nil
}

// settings returns the rig's saved settings, with the flags that were given on top.
func (c *bakeCommand) settings(r *rig.Rig, frames []float64) bake.Options {
	o := bake.OptionsFor(r)
	override(&o.Profile, c.Profile)
	override(&o.Tolerance, c.Tolerance)
	override(&o.FPS, c.FPS)
	override(&o.CloseLoops, c.CloseLoops)
	override(&o.Trim, c.Trim)
	override(&o.RootMotion, c.RootMotion)
	override(&o.OnGround, c.OnGround)
	override(&o.Additive, c.Additive)
	override(&o.Split, c.Split)
	override(&o.Detail, c.Detail)
	override(&o.StripBones, c.StripBones)
	override(&o.FourInfluences, c.FourInfluences)
	if c.AllTracks != nil {
		o.AllTracks, o.KeepKeys = *c.AllTracks, !*c.AllTracks
	}
	if c.Mesh != nil {
		o.NoMesh = !*c.Mesh
	}
	if c.NoRig && c.Additive == nil {
		o.Additive = false
	}
	if frames != nil {
		o.Frames = frames
	}
	if c.Clip != nil {
		o.Clips = c.Clip
	}
	if c.Bone != nil {
		o.Bones = c.Bone
	}
	return o
}

func override[T any](setting, flag *T) {
	if flag != nil {
		*setting = *flag
	}
}
