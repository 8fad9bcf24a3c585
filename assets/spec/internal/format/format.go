// Package format reads a spec's text into types, with its defaults filled in. It knows no model.
package format

import (
	"fmt"

	"sinew/assets/spec/internal/curve"
	"sinew/assets/spec/internal/literal"
	"sinew/solver/rig"
)

// Place is where something stands in a spec.
type Place struct {
	literal.Position
	File, Path string
}

// Errorf returns a fault at the place.
func (p Place) Errorf(format string, args ...any) error {
	return &rig.Error{File: p.File, Line: p.Line, Column: p.Column, Path: p.Path, Err: fmt.Errorf(format, args...)}
}

// Name is the name of a bone, pose, chain or control, and where it was written. Empty is none.
type Name struct {
	Text string
	Place
}

// Triple is a position in the spec's axes, or pitch, yaw and roll.
type Triple = [3]float64

// Range is the least and the greatest angle, in degrees.
type Range = [2]float64

// Limits bounds pitch, yaw and roll. Nil is free.
type Limits = [3]*Range

// Spec is a whole file.
type Spec struct {
	File         string
	Name         string
	Frames       int // the last frame
	FPS          float64
	Model        Name
	Loop, Strict bool
	GroundOffset float64
	Poses        []Pose
	Phases       []Phase
	Layers       []Layer
	Setup
}

// Pose is a named set of offsets from rest.
type Pose struct {
	Name  Name
	Bones []BonePose
}

// BonePose is one bone's part in a pose.
type BonePose struct {
	Bone     Name
	Angles   Triple
	Location *Triple
}

// Phase is a span of frames, and the keys written in it.
type Phase struct {
	Start, End float64
	Ease       curve.Ease
	Pose       Name
	// Targets are by control, and Blends by chain.
	Targets, Blends []Keys
}

// Keys is the keys of one control or chain.
type Keys struct {
	Of   Name
	Keys []Key
}

// Key has a location, an IK weight, or both.
type Key struct {
	Frame    float64
	Location *Triple
	Weight   *float64
}

// Layer adds a sine or noise to one angle of a bone.
type Layer struct {
	Target    Name
	Axis      int
	Noise     bool
	Amplitude float64 // radians
	// Period and Phase are a sine's, and Frequency is noise's.
	Period, Phase, Frequency float64
}

// Setup is rig_setup, or what ik_hints stands for.
type Setup struct {
	Presets     []Name
	Chains      []Chain
	Aims        []Aim
	Constraints []Constraint
	Twists      []Twist
	Feet        []Foot
	FrameStep   int
	Tolerance   float64 // 0 keeps every frame
}

// Chain is an IK chain.
type Chain struct {
	Name   Name
	Bones  []Name
	Target string
	// The target rests at At, or else at the last bone's head or tip.
	At      *Triple
	AtHead  bool
	Pole    *Pole
	Limits  Limits
	Stretch float64 // the most times its length; 1 for none
}

// Pole is where a chain bends to.
type Pole struct {
	Name      string
	Offset    Triple
	AutoPlace bool
	Angle     *float64 // radians; nil keeps the rest pose
}

// Aim points a bone at a target.
type Aim struct {
	Name, Target string
	Bone         Name
	Axis, Up     int
	Negative     bool
	Clamp        Limits
	Influence    float64
}

// Constraint holds a bone's angles within limits, to a degree. All four types come to this.
type Constraint struct {
	Type      string
	Bone      Name
	Limits    Limits
	Influence float64
	// Hinge, if not nil, has a range on one axis that is counted from straight instead of from rest.
	Hinge *Hinge
}

// Hinge is a joint that bends about one axis.
type Hinge struct {
	Axis  int
	Range Range
}

// Twist blends one angle of a bone toward another bone's.
type Twist struct {
	Name           string
	Source, Target Name
	Axis           int
	Influence      float64
}

// Foot is a foot-roll system, which moves nothing.
type Foot struct {
	Bones    []Name
	Controls []string
}

// FootControls lists the controls of a foot system with a name.
func FootControls(name string) []string {
	return []string{"ctrl_" + name, "pivot_heel_" + name, "pivot_toe_" + name, "pivot_ball_" + name}
}
