package rig

import (
	"slices"

	"sinew/solver/anim"
)

func init() {
	declare[Action](Type{
		Name: "action", Label: "Action", Category: Relating,
		Help: "Poses the bone from a clip, which another bone's movement scrubs through.",
	})
}

// Action poses a bone from a clip, which another bone's movement scrubs through.
type Action struct {
	Common
	Action              string  `rig:"action" refers:"clip" required:"" label:"Clip" help:"The model's clip to take the pose from."`
	FrameStart          Number  `rig:"frame_start" slider:"0,120" label:"First frame" help:"The frame at the start of the driver's range, counted from 0."`
	FrameEnd            Number  `rig:"frame_end" slider:"0,120" label:"Last frame" help:"The frame at the end of the driver's range."`
	FPS                 float64 `rig:"fps" default:"30" range:"1,1000" slider:"1,120" label:"Frames a second" help:"The rate at which those frames are counted."`
	MixMode             string  `rig:"mix_mode" default:"before_split" choices:"replace,before_full,before,before_split,after_full,after,after_split" label:"Mix" help:"How the clip's pose joins the bone's own. Replace discards the bone's own. Before applies it as a parent would, and after as a child. Full multiplies the matrices, the plain forms keep scale apart so that nothing shears, and split keeps location apart too."`
	UseBoneObjectAction bool    `rig:"use_bone_object_action" label:"Object action" when:"use_bone_object_action" help:"Kept for rigs from Blender, and does nothing: a bone always takes its own tracks."`

	UseEvalTime      bool   `rig:"use_eval_time" group:"Driver" essential:"" label:"Scrub by a number" help:"Scrub with a number, such as a property, instead of a target."`
	EvalTime         Number `rig:"eval_time" range:"0,1" group:"Driver" label:"By a number" when:"use_eval_time" help:"Where to stand: 0 is the first frame and 1 the last."`
	Target           Target `rig:"target" refers:"node" required:"" group:"Driver" when:"!use_eval_time" help:"The bone or control that scrubs the clip."`
	TransformChannel string `rig:"transform_channel" default:"location_x" choices:"location_x,location_y,location_z,rotation_x,rotation_y,rotation_z,scale_x,scale_y,scale_z" group:"Driver" label:"Channel" when:"!use_eval_time" help:"What is read from the target. Angles are XYZ Euler angles, in degrees."`
	Min              Number `rig:"min" group:"Driver" label:"At first frame" when:"!use_eval_time" help:"The channel's value at the first frame."`
	Max              Number `rig:"max" group:"Driver" label:"At last frame" when:"!use_eval_time" help:"The channel's value at the last frame."`
	Unwrap           bool   `rig:"unwrap" group:"Driver" label:"Count past 180°" when:"transform_channel=rotation_x|rotation_y|rotation_z" help:"Follow the angle past 180°, through any number of turns, instead of jumping to -180°."`

	TargetSpace string `rig:"target_space" default:"world" choices:"world,local,local_with_parent,local_owner_orient,pose,custom" group:"Spaces" when:"!use_eval_time" help:"The space that the target is read in. Local is relative to its own rest transform."`
	OwnerSpace  string `rig:"owner_space" default:"local" choices:"world,local,local_with_parent,pose,custom" group:"Spaces" help:"The space in which the clip's pose is applied. Only local plays it as it was authored."`
	SpaceObject Target `rig:"space_object" refers:"node" group:"Spaces" label:"Custom space" when:"owner_space=custom;target_space=custom" help:"The bone or control whose axes are the custom space."`
}

// ActionStack returns a stack that plays one of the model's clips on every bone that it moves,
// scrubbed by the driver's rotation. With a driver of -1 it is scrubbed by a number.
func ActionStack(skeleton *anim.Skeleton, clips []*anim.Clip, clip, driver int) Stack {
	s := Context{Skeleton: skeleton, Clips: clips}
	s.Bones = slices.DeleteFunc(s.posedBy(clips[clip]), func(node int) bool { return node == driver })
	c := Default[Action]()
	c.play(s, clip)
	c.follow(s, driver)
	stack := NewStack(c.Action, skeleton, s.Bones)
	stack.Constraints = []Constraint{&c}
	return stack
}

// suggest picks the clip that is most about these bones, as a fist is about fingers.
func (c *Action) suggest(s Context) {
	best, bestShare := -1, 0.0
	for i, clip := range s.Clips {
		posed := s.posedBy(clip)
		all := len(posed)
		own := len(slices.DeleteFunc(posed, func(node int) bool { return !slices.Contains(s.Bones, node) }))
		if share := float64(own) / float64(max(all, 1)); share > bestShare {
			best, bestShare = i, share
		}
	}
	if best >= 0 {
		c.play(s, best)
	}
	driver, _ := s.Skeleton.Lookup(s.leader().At(Place{}))
	c.follow(s, driver)
}

// play scrubs through the whole of a clip.
func (c *Action) play(s Context, clip int) {
	c.Action = anim.ClipLabel(namesOf(s.Clips, func(c *anim.Clip) string { return c.Name }), clip)
	c.FPS = s.Clips[clip].Rate()
	start, end := s.Clips[clip].Span()
	frame := func(time float64) Number { return Constant(Round(time*c.FPS, 2)) }
	c.FrameStart, c.FrameEnd = frame(start), frame(end)
}

// follow reads the angle by which the clips turn a driver most.
func (c *Action) follow(s Context, driver int) {
	if driver < 0 {
		c.UseEvalTime, c.EvalTime = true, Constant(0.5)
		return
	}
	axis, low, high := s.widestTurn(driver)
	if high-low < 10 {
		high = 90
	} else if -low > high {
		high = low
	}
	c.Target, c.TargetSpace, c.Unwrap = Target{s.Skeleton.Label(driver)}, "local", true
	c.TransformChannel, c.Max = "rotation_"+axisName(axis), Constant(high)
}
