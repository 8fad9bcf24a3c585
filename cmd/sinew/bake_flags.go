package main

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"sinew/bake"
	"sinew/solver/rig"
)

// ExportFlags is the flags that override a rig's export settings. Each stays nil where the saved setting is to hold.
type ExportFlags struct {
	Profile   *string  `group:"Keys" enum:"gltf,unity,unreal,godot,web,mobile,zx" placeholder:"NAME" help:"The engine: gltf (the default), unity, unreal, godot, web, mobile or zx."`
	Tolerance *float64 `group:"Keys" placeholder:"T" help:"How far any vertex or joint may stray, in the model's units. 0 keeps every frame. Default: its size / 2000, about 1 mm on a person."`
	AllTracks *bool    `group:"Keys" negatable:"" help:"Reduce the tracks that the rig does not touch too, as engine profiles do by default. Otherwise they keep their exact keys."`

	FPS        *float64 `group:"Timing" name:"fps" placeholder:"N" help:"Frames a second. Default: the profile's, or else the clip's own."`
	Loop       string   `group:"Timing" enum:"auto,on,off" default:"auto" placeholder:"MODE" help:"Whether clips loop: auto, on or off. Springs on a loop are solved until they repeat."`
	CloseLoops *bool    `group:"Timing" negatable:"" help:"End each loop as it starts, as is the default. Engine profiles always append a missing last frame."`
	Trim       *bool    `group:"Timing" negatable:"" help:"Move each clip's first key to time 0, as is the default. Engine profiles always do."`
	Frames     *string  `group:"Timing" placeholder:"FIRST:LAST" help:"Write only these frames, as the timeline numbers them."`

	Clip       []string `group:"Contents" sep:"none" placeholder:"NAME" help:"A clip or mix to write: by full name, by a unique name after |, as #3, or by a pattern such as Walk*. Repeat it for more. Default: all."`
	Bone       []string `group:"Contents" sep:"none" placeholder:"NAME" help:"Write tracks only for this bone, or those that match a pattern, and those below. Repeat it for more."`
	RootMotion *string  `group:"Contents" enum:"keep,remove,root" placeholder:"MODE" help:"Travel and turning: keep them, remove them, or move them to the root bone (root), which is added if need be."`
	RootHeight *string  `group:"Contents" enum:"climbs,jumps,level" placeholder:"MODE" help:"The height that counts as root motion: that of climbs (the default), of jumps too, or none (level)."`
	Footsteps  *bool    `group:"Contents" negatable:"" help:"Add an event wherever a foot lands."`
	OnGround   *bool    `group:"Contents" negatable:"" help:"Bake clips on the rig's terrain, not on the flat. A take always keeps its ground."`
	Additive   *bool    `group:"Contents" negatable:"" help:"Write only what the rig adds, shaped for the engine's additive layer."`
	Split      *bool    `group:"Contents" negatable:"" help:"Write a file for each clip, named OUT@CLIP.glb."`
	Mesh       *bool    `group:"Contents" negatable:"" help:"Write meshes, materials and images, as is the default."`

	LiveSprings *bool    `group:"Live springs" negatable:"" help:"Write springs, cloth and colliders as VRMC_springBone for the game to simulate, and leave those bones unbaked. Not for FBX."`
	KeepBaked   []string `group:"Live springs" sep:"none" placeholder:"BONE" help:"Bake the stack that has this bone all the same. Repeat it for more."`

	GameSkeleton *bool    `group:"Skeleton" negatable:"" help:"Write one root, with only the deform bones and the sockets below it, in an anatomical hierarchy."`
	Socket       []string `group:"Skeleton" sep:"none" placeholder:"NAME" help:"A bone, or a pattern of bones, to keep though it moves no vertex, besides those that the rig lists. Repeat it for more."`

	Detail         *string `group:"Level of detail" enum:"full,frozen,removed" placeholder:"LEVEL" help:"The secondary bones: full, frozen at rest, or removed with their weights given to their parents."`
	StripBones     *bool   `group:"Level of detail" negatable:"" help:"Remove control bones and leaves that move no vertex."`
	FourInfluences *bool   `group:"Level of detail" negatable:"" help:"Keep only each vertex's four strongest bones."`
}

// check refuses the values that no model could make right.
func (c *ExportFlags) check() error {
	switch {
	case c.Tolerance != nil && !(*c.Tolerance >= 0 && *c.Tolerance <= 1e9):
		return fmt.Errorf("--tolerance cannot be %g; give a distance of 0 or more, in the model's units", *c.Tolerance)
	case c.FPS != nil && !(*c.FPS >= 1 && *c.FPS <= 1000):
		return fmt.Errorf("--fps cannot be %g; use 1 to 1000", *c.FPS)
	}
	_, err := c.frames()
	return err
}

// frames reads --frames. Either end may be left out.
func (c *ExportFlags) frames() ([]float64, error) {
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

// settings returns the rig's saved settings, with the flags that were given on top.
func (c *ExportFlags) settings(r *rig.Rig) bake.Options {
	o := bake.OptionsFor(r)
	override(&o.Profile, c.Profile)
	override(&o.Tolerance, c.Tolerance)
	override(&o.FPS, c.FPS)
	override(&o.CloseLoops, c.CloseLoops)
	override(&o.Trim, c.Trim)
	override(&o.RootMotion, c.RootMotion)
	override(&o.RootHeight, c.RootHeight)
	override(&o.Footsteps, c.Footsteps)
	override(&o.OnGround, c.OnGround)
	override(&o.Additive, c.Additive)
	override(&o.LiveSprings, c.LiveSprings)
	override(&o.Split, c.Split)
	override(&o.GameSkeleton, c.GameSkeleton)
	override(&o.Detail, c.Detail)
	override(&o.StripBones, c.StripBones)
	override(&o.FourInfluences, c.FourInfluences)
	if c.AllTracks != nil {
		o.AllTracks, o.KeepKeys = *c.AllTracks, !*c.AllTracks
	}
	if c.Mesh != nil {
		o.NoMesh = !*c.Mesh
	}
	if c.Frames != nil {
		o.Frames, _ = c.frames() // check has refused a bad range
	}
	if c.Clip != nil {
		o.Clips = c.Clip
	}
	if c.KeepBaked != nil {
		o.KeepBaked = c.KeepBaked
	}
	o.Sockets = append(o.Sockets, c.Socket...)
	if c.Bone != nil {
		o.Bones = c.Bone
	}
	return o
}

// idleFlags warns of the flags that were given and do nothing under some settings.
func (c *ExportFlags) idleFlags(settings *bake.Options) (warnings []string) {
	if c.RootHeight != nil && settings.RootMotion == rig.Default[rig.Export]().RootMotion {
		warnings = append(warnings, "--root-height does nothing while root motion is kept as it is; add --root-motion")
	}
	if c.KeepBaked != nil && !settings.LiveSprings {
		warnings = append(warnings, "--keep-baked does nothing while every spring is baked; add --live-springs")
	}
	return warnings
}

func override[T any](setting, flag *T) {
	if flag != nil {
		*setting = *flag
	}
}
