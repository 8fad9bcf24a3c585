package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"sinew/app"
	"sinew/solver/rig"
)

func init() {
	subcommands = append(subcommands, subcommand{
		order: 50, name: "shot", command: &shotCommand{}, draws: true,
		help: "Draw a frame to a PNG file, or a whole clip to a GIF or numbered PNG files.",
	})
}

type shotCommand struct {
	RigInput
	Output string   `short:"o" required:"" placeholder:"OUT.png" help:"The picture to write, or OUT.gif for the whole clip."`
	Clip   string   `placeholder:"NAME" help:"A clip or mix: its name, its name after |, or #3. Default: the one that the window starts on."`
	Time   *float64 `placeholder:"SECONDS" help:"The time on the clip's own clock, or the start of a playblast. Default: the clip's start."`

	Sequence bool     `group:"Playblast" help:"Write every frame, as OUT_0000.png and so on."`
	Until    *float64 `group:"Playblast" placeholder:"SECONDS" help:"The time to end at. Default: the clip's end."`
	FPS      float64  `group:"Playblast" placeholder:"N" help:"Frames in a second. Default: the clip's own rate. A GIF has at most 50."`
	Speed    float64  `group:"Playblast" default:"1" help:"The speed of playback: 0.25 for slow motion."`

	Width        int     `group:"Camera" default:"1280" help:"The width in pixels."`
	Height       int     `group:"Camera" default:"720" help:"The height in pixels."`
	Yaw          float64 `group:"Camera" placeholder:"DEGREES" help:"Turn the camera round the model, from the usual three-quarter view."`
	Pitch        float64 `group:"Camera" placeholder:"DEGREES" help:"Raise the camera, from the usual view."`
	Zoom         float64 `group:"Camera" default:"1" help:"Magnify the picture."`
	Orthographic bool    `group:"Camera" help:"Draw without perspective."`
	Follow       bool    `group:"Camera" default:"true" negatable:"" help:"Keep a playblast's camera with a character that travels."`

	Select      []string `group:"Show" placeholder:"NAME" sep:"none" help:"A stack or a bone to select, for trails, weights, names and axes. Default for trails: every simulated bone."`
	Bones       bool     `group:"Show" help:"The bones and controls, through the mesh."`
	Names       bool     `group:"Show" help:"The names of bones."`
	Axes        bool     `group:"Show" help:"The axes of bones."`
	Trails      bool     `group:"Show" help:"The paths of the selection's tips."`
	Ghost       bool     `group:"Show" help:"The motion with no rig, translucent."`
	Onion       bool     `group:"Show" help:"Onion skins."`
	Weights     bool     `group:"Show" help:"The selection's weights, as a heat map."`
	Wireframe   bool     `group:"Show" help:"The edges of the mesh."`
	Sheet       bool     `group:"Show" xor:"sheet" help:"The contact sheet: every clip side by side, with its count of problems."`
	SheetClip   []string `group:"Show" xor:"sheet" placeholder:"NAME" sep:"none" help:"A clip for a contact sheet of chosen ones."`
	BeforeAfter bool     `group:"Show" xor:"sheet" help:"The clip without the rig, beside the clip with it."`
}

func (c *shotCommand) ends(ending string) bool {
	return strings.EqualFold(filepath.Ext(c.Output), ending)
}

func (c *shotCommand) moving() bool { return c.Sequence || c.ends(".gif") }

// Validate is called by kong.
func (c *shotCommand) Validate() error {
	const largest = 8192
	within := func(value, least, most float64) bool { return value >= least && value <= most }
	switch turn := c.Yaw + c.Pitch; {
	case c.Output != "" && !c.ends(".png") && !c.ends(".gif"):
		return fmt.Errorf("%s: end the name in .png for a picture, or in .gif for the whole clip", c.Output)
	case c.Sequence && c.ends(".gif"):
		return errors.New("--sequence writes PNG files; end the name in .png, or leave the flag out")
	case min(c.Width, c.Height) < 1 || max(c.Width, c.Height) > largest:
		return fmt.Errorf("--width and --height must be from 1 to %d", largest)
	case math.IsNaN(turn) || math.IsInf(turn, 0) || c.Time != nil && math.IsNaN(*c.Time) ||
		c.Until != nil && math.IsNaN(*c.Until):
		return errors.New("--time, --until, --yaw and --pitch must be numbers")
	case !within(c.Zoom, 0.01, 100) || !within(c.Speed, 0.01, 100):
		return errors.New("--zoom and --speed must be from 0.01 to 100")
	case c.FPS != 0 && !within(c.FPS, 1, 1000):
		return errors.New("--fps must be from 1 to 1000")
	case !c.moving() && (c.Until != nil || c.FPS != 0 || c.Speed != 1):
		return errors.New("--until, --fps and --speed are for a playblast; write a .gif, or add --sequence")
	case c.Weights && len(c.Select) == 0:
		return errors.New("--weights needs --select, to say whose")
	}
	return nil
}

func (c *shotCommand) Run(ctx context.Context) error {
	doc, err := c.document(ctx)
	if err != nil {
		return err
	}
	if doc.Model().IsInput(c.Output) {
		return fmt.Errorf("%s is one of the model's own files; choose another name", c.Output)
	}
	for _, prepare := range []func(*app.Document) error{c.seek, c.setRange, c.selectBones, c.findSheetClips} {
		if err := prepare(doc); err != nil {
			return err
		}
	}
	return c.draw(ctx, doc)
}

func (c *shotCommand) setRange(doc *app.Document) error {
	_, end := doc.Playback.Span()
	if c.Until != nil {
		end = min(end, *c.Until)
	}
	if c.moving() && (c.Time != nil || c.Until != nil) && end <= doc.Playback.Time() {
		return fmt.Errorf("the playblast would start at %.3f s and end at %.3f s; lower --time, or raise --until",
			doc.Playback.Time(), end)
	}
	doc.Playback.SetLoopRange(doc.Playback.Time(), end)
	doc.Playback.Speed = c.Speed
	return nil
}

func (c *shotCommand) selectBones(doc *app.Document) error {
	var names []string
	for _, name := range c.Select {
		stacks := doc.Rig().Stacks
		if i := slices.IndexFunc(stacks, func(stack rig.Stack) bool { return stack.Name == name }); i >= 0 {
			names = append(names, stacks[i].Bones...)
			continue
		}
		if _, err := doc.Skeleton().Find(name); err != nil {
			return fmt.Errorf("%s: --select takes a stack or a bone: %w", doc.Model().Path, err)
		}
		names = append(names, name)
	}
	if c.Trails && len(c.Select) == 0 {
		for _, op := range doc.Program().Operations() {
			if name := doc.Skeleton().Label(op.Node); op.Simulated && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
		if len(names) == 0 {
			return fmt.Errorf("%s: no bone has a spring or cloth, so --trails needs --select", doc.Model().Path)
		}
	}
	doc.Selection.SetNames(names...)
	return nil
}

// findSheetClips leaves the labels of the contact sheet's clips in SheetClip.
func (c *shotCommand) findSheetClips(doc *app.Document) error {
	for i, name := range c.SheetClip {
		motion, err := doc.Program().FindMotion(name)
		if err != nil {
			return fmt.Errorf("%s: %w", doc.Model().Path, err)
		}
		c.SheetClip[i] = motion.Label
	}
	if c.Sheet {
		for _, motion := range doc.Program().Played() {
			c.SheetClip = append(c.SheetClip, motion.Label)
		}
		if len(c.SheetClip) == 0 {
			return fmt.Errorf("%s has no clips for a contact sheet", doc.Model().Path)
		}
	}
	return nil
}

func (c *shotCommand) seek(doc *app.Document) error {
	if c.Clip != "" {
		if err := doc.Playback.FindClip(c.Clip); err != nil {
			return fmt.Errorf("%s: %w", doc.Model().Path, err)
		}
	}
	if c.Time != nil {
		const slack = 1e-3
		if start, end := doc.Playback.Span(); *c.Time < start-slack || *c.Time > end+slack {
			say("warning: the clip runs from %.3f to %.3f s, so its nearer end is shown.", start, end)
		}
		doc.Playback.Seek(*c.Time)
	}
	return doc.Problem()
}
