package spec

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"sinew/assets/spec/internal/format"
	"sinew/solver"
	"sinew/solver/check"
	"sinew/solver/tools/controlrig"
)

// hingeCheck is a joint whose bend from straight should stay in a range.
type hingeCheck struct {
	bone format.Name
	axis int // as declared
	bend format.Range
}

// listHinges adds the checks that the spec's own constraints and chains ask for.
func (c *compiler) listHinges() {
	for _, constraint := range c.Constraints {
		if hinge := constraint.Hinge; hinge != nil {
			c.checks = append(c.checks, hingeCheck{constraint.Bone, hinge.Axis, hinge.Range})
		}
	}
	for _, chain := range c.Chains {
		bend := format.Range{0, 160}
		if len(chain.Bones) > 2 {
			bend[0] = -45
		}
		for _, bone := range chain.Bones[1:] {
			c.checks = append(c.checks, hingeCheck{bone: bone, bend: bend})
		}
	}
}

// checkOf returns the first check of a node, which is the one that counts; or nil.
func (c *compiler) checkOf(node int) *hingeCheck {
	at := slices.IndexFunc(c.checks, func(h hingeCheck) bool { return c.node(h.bone) == node })
	if at >= 0 {
		return &c.checks[at]
	}
	return nil
}

// Validation is what the hinges do over a clip, as .validation.json holds it.
type Validation struct {
	Version  string `json:"version"`
	Armature string `json:"armature"`
	// Status is "errors" with any violation, "warnings" with any uncalibrated hinge, and otherwise "pass".
	Status  string           `json:"status"`
	Hinges  map[string]Hinge `json:"hinges"`
	Summary struct {
		FramesChecked       int      `json:"frames_checked"`
		TotalViolations     int      `json:"total_violations"`
		BonesWithViolations []string `json:"bones_with_violations"`
	} `json:"summary"`
}

// Hinge is one joint's calibration, and the frames on which it is out of its range.
type Hinge struct {
	Axis        string      `json:"axis"`
	FlexionSign string      `json:"flexion_sign"`
	Range       [2]float64  `json:"range_deg"`
	RestAngle   float64     `json:"rest_angle_deg"`
	Calibrated  bool        `json:"calibrated"`
	Violations  []Violation `json:"violations"`
}

// Violation is a frame on which a hinge bends too far, or the wrong way.
type Violation struct {
	Frame   int     `json:"frame"`
	Angle   float64 `json:"angle"`
	Type    string  `json:"type"`
	Message string  `json:"message"`
}

// Hinges returns the joints that the spec checks, for [check.Options]. A nil spec has none.
func (s *Spec) Hinges() check.Hinges {
	if s == nil {
		return check.Hinges{}
	}
	c := s.compiled
	hinges := check.Hinges{Strict: s.Strict, Times: make([]float64, c.Frames+1)}
	for frame := range hinges.Times {
		hinges.Times[frame] = float64(float32(c.time(frame)))
	}
	for i := range c.checks {
		given, node := &c.checks[i], c.node(c.checks[i].bone)
		if c.checkOf(node) == given {
			hinge := controlrig.Calibrate(c.skeleton, node, given.axis)
			hinges.Joints = append(hinges.Joints, check.HingeRange{Node: node, Hinge: hinge, Range: given.bend})
		}
	}
	return hinges
}

// Validate solves the clip under the spec's rig, or one from [Spec.Compile], and measures each hinge on every frame.
func (s *Spec) Validate(ctx context.Context, program *solver.Program) (*Validation, error) {
	run, err := program.Solve(ctx, program.Motions()[0], nil)
	if err != nil {
		return nil, err
	}
	c, hinges := s.compiled, s.Hinges()
	found, err := hinges.Violations(ctx, run)
	if err != nil {
		return nil, err
	}
	v := &Validation{Version: "2026-01-08", Armature: c.armatureName(), Status: "pass", Hinges: map[string]Hinge{}}
	v.Summary.FramesChecked, v.Summary.BonesWithViolations = c.Frames+1, []string{}
	for i, joint := range hinges.Joints {
		name := c.checkOf(joint.Node).bone.Text
		v.Hinges[name] = describeHinge(joint, found[i])
		if !joint.Calibrated {
			v.Status = "warnings"
		}
		if len(found[i]) > 0 {
			v.Summary.TotalViolations += len(found[i])
			v.Summary.BonesWithViolations = append(v.Summary.BonesWithViolations, name)
		}
	}
	if v.Summary.TotalViolations > 0 {
		v.Status = "errors"
	}
	return v, nil
}

// Violations lists the first few violations, a line each.
func (v *Validation) Violations() string {
	const most = 10
	var lines []string
	for _, bone := range v.Summary.BonesWithViolations {
		for _, violation := range v.Hinges[bone].Violations {
			lines = append(lines, fmt.Sprintf("  - %s: %s", printable(bone), violation.Message))
		}
	}
	if len(lines) > most {
		lines = append(lines[:most], fmt.Sprintf("  and %d more", len(lines)-most))
	}
	return strings.Join(lines, "\n")
}

func describeHinge(joint check.HingeRange, violations []check.Violation) Hinge {
	h := Hinge{"XYZ"[joint.Axis : joint.Axis+1], "+", joint.Range, tenths(joint.Rest), joint.Calibrated, []Violation{}}
	if joint.Sign < 0 {
		h.FlexionSign = "-"
	}
	for _, v := range violations {
		kind, bound, limit := "overflexion", "> max", joint.Range[1]
		if v.Excess < 0 {
			kind, bound, limit = "hyperextension", "< min", joint.Range[0]
		}
		message := fmt.Sprintf("frame %d: anatomical angle %.1f° %s %g°", v.Frame, v.Angle, bound, limit)
		h.Violations = append(h.Violations, Violation{v.Frame, tenths(v.Angle), kind, message})
	}
	return h
}

func tenths(x float64) float64 { return math.Round(10*x) / 10 }
