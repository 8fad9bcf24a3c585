package format

import (
	"errors"
	"slices"

	"sinew/assets/spec/internal/curve"
	"sinew/assets/spec/internal/literal"
)

const (
	mostFrames  = 108_000     // half an hour at 60 frames a second
	mostSeconds = 4 * 60 * 60 // as for any clip
	mostPhases  = 5000
	mostParts   = 255 // in each list of layers, bones or constraints
)

// Read reads a spec. File names it in errors, which are [*rig.Error].
func Read(data []byte, file string) (*Spec, error) {
	value, err := literal.Parse(data, "ANIMATION", "MOTION")
	if fault, ok := errors.AsType[*literal.Error](err); ok {
		return nil, Place{Position: fault.Position, File: file}.Errorf("%s", fault.Message)
	}
	root := node{value, Place{Position: value.Position, File: file}, &reader{}}
	if body := root.get("animation"); body.is(literal.Dict) {
		root.only("animation")
		root.value, root.Position = body.value, body.Position
	}
	s := readSpec(root)
	if root.err != nil {
		return nil, root.err
	}
	if err := root.unknown.Err(); err != nil {
		return nil, err
	}
	s.File = file
	return s, nil
}

func readSpec(n node) *Spec {
	if n.find("name") < 0 && n.find("duration_frames") < 0 {
		n.fail(`this is no animation: expected {"animation": {"name": ..., "duration_frames": ...}}`)
	}
	n.only("name", "duration_frames", "fps", "input_armature", "loop", "ground_offset", "conventions", "poses",
		"phases",
		"procedural_layers", "rig_setup", "ik_hints", "character", "style", "save_blend", "animator_rig")
	s := &Spec{
		Name:         n.need("name").text(""),
		Frames:       n.need("duration_frames").whole(0, 0, mostFrames),
		FPS:          n.get("fps").within(30, 1, 1000),
		Model:        n.get("input_armature").name(),
		Loop:         n.get("loop").flag(false),
		Strict:       n.get("conventions").only("strict", "version").get("strict").flag(false),
		GroundOffset: n.get("ground_offset").number(0),
		Poses:        eachEntry(n.get("poses").atMost(mostPhases), readPose),
		Phases:       each(n.get("phases").atMost(mostPhases), readPhase),
		Layers:       slices.Concat(each(n.get("procedural_layers").atMost(mostParts), readLayer)...),
		Setup:        readSetup(n.get("rig_setup")),
	}
	if seconds := float64(s.Frames) / s.FPS; seconds > mostSeconds {
		n.get("duration_frames").fail("that is %.0f s, and the limit is %d s; check it and fps", seconds, mostSeconds)
	}
	if s.Name == "" {
		n.get("name").fail("it is empty; give the clip a name")
	}
	if len(n.get("rig_setup").value.Keys) == 0 {
		s.readHints(n.get("ik_hints"))
	}
	return s
}

func readPose(name Name, n node) Pose {
	return Pose{name, eachEntry(n, func(bone Name, n node) BonePose {
		n.only("pitch", "yaw", "roll", "location")
		return BonePose{bone, n.angles(), optional(n.get("location"), node.triple)}
	})}
}

func readPhase(n node) Phase {
	n.only("name", "frames", "timing_curve", "pose", "ik_targets", "look_targets", "ikfk_blend")
	frames := n.need("frames").rangeOr(Range{})
	ease := n.get("timing_curve")
	index := slices.Index(curve.Names(), ease.text("linear"))
	if index < 0 {
		n.unknown.Add(ease.Place, "curve", ease.text(""), curve.Names())
	}
	return Phase{
		Start: frames[0], End: frames[1], Ease: curve.Ease(max(index, 0)), Pose: n.get("pose").name(),
		Targets: append(eachEntry(n.get("ik_targets"), readTargetKeys),
			eachEntry(n.get("look_targets"), readTargetKeys)...),
		Blends: eachEntry(n.get("ikfk_blend"), readBlendKeys),
	}
}

func readWeight(n node) float64 { return n.within(1, 0, 1) }

func readTargetKeys(control Name, n node) Keys {
	return Keys{control, each(n, func(n node) Key {
		n.only("frame", "location", "ikfk")
		if !n.get("ikfk").given() {
			n.need("location")
		}
		return Key{
			n.need("frame").number(0), optional(n.get("location"), node.triple), optional(n.get("ikfk"), readWeight),
		}
	})}
}

func readBlendKeys(chain Name, n node) Keys {
	return Keys{chain, each(n, func(n node) Key {
		n.only("frame", "value")
		return Key{Frame: n.need("frame").number(0), Weight: optional(n.need("value"), readWeight)}
	})}
}

// readLayer returns no layer for one of an unknown type.
func readLayer(n node) []Layer {
	types, kind := []string{"breathing", "sway", "bob", "noise"}, n.need("type")
	if !slices.Contains(types, kind.text("")) {
		n.unknown.Add(kind.Place, "layer type", kind.text(""), types)
		return nil
	}
	n.only("name", "type", "target", "axis", "amplitude", "period_frames", "phase_offset", "frequency")
	layer := Layer{Target: n.need("target").name(), Axis: n.get("axis").axis("pitch"), Noise: kind.text("") == "noise"}
	if layer.Noise {
		layer.Amplitude, layer.Frequency = n.get("amplitude").number(0.005),
			n.get("frequency").within(0.3, 1/largest, largest)
	} else {
		layer.Amplitude, layer.Period = n.get("amplitude").number(0.01),
			n.get("period_frames").within(60, 1/largest, largest)
		layer.Phase = n.get("phase_offset").number(0)
	}
	return []Layer{layer}
}
