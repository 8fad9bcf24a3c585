package rig

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"sinew/solver/rig/internal/codec"
	"sinew/solver/rig/internal/jsontext"
)

// The values of [Drive.Mode].
const (
	DriveByBlending = "blend_space"
	DriveByMatching = "motion_matching"
)

// Drive is how a steered character moves, and how it is animated.
type Drive struct {
	Mode       string   `rig:"mode" default:"blend_space" choices:"blend_space,motion_matching" help:"Blend idle, walk and run by speed; or search the clips for the frame that best fits the pose and the way ahead."`
	BlendSpace string   `rig:"blend_space" refers:"clip" help:"The mix whose blend space gives the gaits. Without one, the rig's first, or else a guess from the clips."`
	Clips      []string `rig:"clips" refers:"clip" when:"mode=motion_matching" help:"The clips to search. Without any, the idle and those that walk, run, start, stop or turn."`

	TrajectoryWeight float64 `rig:"trajectory_weight" default:"1" range:"0,100" slider:"0,4" label:"Trajectory" when:"mode=motion_matching" help:"How much it matters that a clip goes as far as is wanted. More answers the stick sooner."`
	TurnWeight       float64 `rig:"turn_weight" default:"1" range:"0,100" slider:"0,4" label:"Turn" when:"mode=motion_matching" help:"How much it matters that a clip turns as is wanted."`
	PoseWeight       float64 `rig:"pose_weight" default:"1" range:"0,100" slider:"0,4" label:"Pose" when:"mode=motion_matching" help:"How much it matters that feet and hips are where they are now. More makes fewer, smoother switches."`
	VelocityWeight   float64 `rig:"velocity_weight" default:"1" range:"0,100" slider:"0,4" label:"Velocity" when:"mode=motion_matching" help:"How much it matters that feet and hips move as they do now."`
	BlendTime        float64 `rig:"blend_time" default:"0.25" range:"0.02,1" unit:"s" when:"mode=motion_matching" help:"How long the old pose's difference takes to die away after a switch."`

	Speed    float64 `rig:"speed" range:"0," unit:"units/s" group:"Handling" help:"How fast it goes with the stick fully over. 0 is the slowest gait's own speed."`
	Sprint   float64 `rig:"sprint" range:"0," unit:"units/s" group:"Handling" help:"How fast it sprints. 0 is the fastest gait's own speed."`
	Response float64 `rig:"response" default:"0.5" range:"0.05,5" slider:"0.1,2" unit:"s" group:"Handling" help:"How long it takes to make nine tenths of a change of speed."`
	TurnRate float64 `rig:"turn_rate" range:"0,2000" slider:"0,720" unit:"°/s" group:"Handling" help:"How fast it can turn. 0 suits the character: two legs turn faster than more."`
}

// LongestTake is the limit on a take's length, in seconds.
const LongestTake = 600

// Take is a drive that plays, checks and bakes as a clip does. Only its inputs are kept.
type Take struct {
	Name   string  `rig:"name" required:"" help:"What it is called as a clip. No clip or mix may have this name."`
	Course string  `rig:"course" default:"recorded" choices:"recorded,start,sprint,hard_turn,stop,stairs,all" help:"Follow the recorded inputs, or a built-in course."`
	Length float64 `rig:"length" range:"0,600" slider:"0,30" unit:"s" help:"How long it is. 0 ends it two seconds after the last input."`
	Drive
	Inputs []string `rig:"inputs" when:"course=recorded" help:"Each change of the stick, as \"seconds heading pace\". The heading is in degrees to the left of how the character stands at rest; a pace of 0 stands, 1 walks and 2 sprints."`
}

// Stick is what the player asks for.
type Stick struct {
	// Heading is in degrees, to the left of the way that the character faces at rest.
	Heading float64
	// Pace is 0 to stand, 1 to walk and 2 to sprint, or anything between.
	Pace float64
}

// Rounded returns the stick as a take holds it: coarse enough that a steady hand makes no changes.
func (s Stick) Rounded() Stick {
	pace := math.Round(min(s.Pace, 2)*20) / 20
	if !(pace > 0) || math.IsNaN(s.Heading-s.Heading) {
		return Stick{}
	}
	return Stick{Round(math.Remainder(s.Heading, 360), 0), pace}
}

// Input is a change of the stick, which holds until the next.
type Input struct {
	Time float64
	Stick
}

// String returns the input as [Take.Inputs] holds it.
func (in Input) String() string {
	return fmt.Sprintf("%g %g %g", Round(in.Time, 3), in.Heading, in.Pace)
}

// courses are written as recordings are.
var courses = map[string][]string{
	"start":     {"1 0 1"},
	"sprint":    {"0.5 0 1", "2 0 2", "4 0 2"},
	"hard_turn": {"0.5 0 2", "2.5 135 2", "4.5 -30 2"},
	"stop":      {"0.5 0 2", "3 0 0"},
	"stairs":    {"0.5 0 1", "10.5 0 0"},
	"all":       {"0.5 0 1", "10 0 2", "12.5 135 2", "14 90 2", "15.5 0 0"},
}

// Script returns the inputs of a valid take, recorded or built in.
func (t *Take) Script() []Input {
	lines, builtIn := courses[t.Course]
	if !builtIn {
		lines = t.Inputs
	}
	inputs := make([]Input, len(lines))
	for i, line := range lines {
		inputs[i], _ = parseInput(line)
	}
	return inputs
}

// Seconds returns how long a valid take is.
func (t *Take) Seconds() float64 {
	const settling = 2
	if t.Length > 0 {
		return t.Length
	}
	if script := t.Script(); len(script) > 0 {
		return min(script[len(script)-1].Time+settling, LongestTake)
	}
	return settling
}

func parseInput(line string) (in Input, ok bool) {
	words := strings.Fields(line)
	if len(words) != 3 {
		return in, false
	}
	for i, into := range [...]*float64{&in.Time, &in.Heading, &in.Pace} {
		var err error
		*into, err = strconv.ParseFloat(words[i], 64)
		if err != nil || !(math.Abs(*into) <= jsontext.MaxNumber) {
			return in, false
		}
	}
	return in, true
}

func (t *Take) check() (field, problem string) {
	last := 0.0
	for i, line := range t.Inputs {
		switch in, ok := parseInput(line); {
		case !ok:
			problem = `is not an input; write seconds, heading and pace, such as "1.5 90 1"`
		case in.Time < last || in.Time > LongestTake:
			problem = fmt.Sprintf("is out of order; list inputs by time, from 0 to %d s", LongestTake)
		case in.Pace < 0 || in.Pace > 2:
			problem = "has a pace out of range; use 0 to 2"
		default:
			last = in.Time
			continue
		}
		return codec.Indexed("inputs", i), strconv.Quote(line) + " " + problem
	}
	return "", ""
}
