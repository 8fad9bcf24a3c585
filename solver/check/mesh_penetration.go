package check

import (
	"math"
	"slices"
	"strconv"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/internal/penetration"
	"sinew/solver/rig"
)

func init() { motionRules = append(motionRules, watchSurfaces) }

// sunkShare of a part's area may be in the body without a finding, and glaringShare without a warning.
const sunkShare, glaringShare = 0.01, 0.02

// clearInterval is how many seconds may pass between measurements while a part is wholly clear of the body.
const clearInterval = 1.0 / 20

// surfaces is the skin of each stack that is simulated, and the body that it must keep out of.
type surfaces struct {
	gauge *penetration.Gauge
	// first is the first operation of each part, and bones all that it moves.
	first []*solver.Operation
	bones [][]int
}

func (s *subject) findSurfaces() (found surfaces) {
	for i := range s.ops {
		op := &s.ops[i]
		if !op.Simulated || s.alwaysOff(op) {
			continue
		}
		at := slices.IndexFunc(found.first, func(first *solver.Operation) bool { return first.Stack == op.Stack })
		if at < 0 {
			at, found.first, found.bones = len(found.first), append(found.first, op), append(found.bones, nil)
		}
		found.bones[at] = append(found.bones[at], op.Node)
	}
	if len(found.first) == 0 || len(s.skeleton.Surface().Triangles) == 0 {
		return surfaces{}
	}
	found.gauge = s.studies.gaugeFor(s.program, found.bones)
	return found
}

// watchSurfaces follows how much of each simulated part's skin is inside the body's.
func watchSurfaces(t *motionCheck) {
	parts := t.surfaces()
	if parts.gauge == nil {
		return
	}
	meter, posed := parts.gauge.NewMeter(), math.NaN()
	for i, op := range parts.first {
		var reading penetration.Reading
		part := Sinking{run: t.run, surfaces: parts, part: i}
		keyed, measured := part, math.Inf(-1)
		t.watch(nil, func() float64 {
			if reading.Share == 0 && t.time-measured < clearInterval {
				return 0
			}
			measured = t.time
			if posed != t.time {
				meter.Pose(t.tracer.World())
				posed = t.time
			}
			reading = meter.Measure(i, nil)
			if reading.Share > sunkShare {
				if world := keyed.keyedPose(t.time); world != nil {
					reading = meter.Measure(i, world)
				}
			}
			if reading.Share <= sunkShare {
				return 0
			}
			return reading.Share
		}, func() Finding {
			f := t.describeSinking(op, reading)
			f.Sinking = new(part)
			return f
		})
	}
}

func (t *motionCheck) describeSinking(op *solver.Operation, reading penetration.Reading) Finding {
	why := ""
	if rig.IsSpring(t.constraint(op)) {
		why = " A spring keeps only its bones out of colliders, and not the skin between them."
	}
	severity := Note
	if reading.Share > glaringShare {
		severity = Warning
	}
	f := t.finding("mesh-penetration", severity, op,
		"%.1f%% of the skin of %s is inside the body: at %s it sinks %.2g into %s.%s",
		100*reading.Share, t.partName(op), t.name(reading.Bone), reading.Depth, t.name(reading.Into), why)
	f.remedies = t.sinkingRemedies(op)
	return f
}

func (s *subject) partName(op *solver.Operation) string {
	if name := s.rig.Stacks[op.Stack].Name; name != "" {
		return strconv.Quote(name)
	}
	return s.name(op.Node)
}

// Sinking finds the places that a mesh-penetration finding is about, on any frame of its clip.
// It belongs to one goroutine at a time.
type Sinking struct {
	run      *solver.Run
	surfaces surfaces
	part     int
	meter    *penetration.Meter
	player   *solver.Player
}

// Spot is a small triangle of a part's skin that is inside the body, in the world.
type Spot = penetration.Spot

// Spots appends what has sunk at a time, given the finished pose then.
func (s *Sinking) Spots(dst []Spot, time float64, world []anim.Affine) []Spot {
	if s.meter == nil {
		s.meter = s.surfaces.gauge.NewMeter()
	}
	s.meter.Pose(world)
	return s.meter.Spots(dst, s.part, s.keyedPose(time))
}

// keyedPose returns the pose without the part's simulation, or nil if nothing else moves the part from rest.
// A tail that an animator put through a leg is not the rig's fault, but a skirt left to the simulation is.
func (s *Sinking) keyedPose(time float64) []anim.Affine {
	if s.player == nil {
		s.player = s.run.NewPlayer()
	}
	op, nodes := s.surfaces.first[s.part], s.run.Program().Skeleton().Nodes
	s.player.SeekThrough(time, op.Stack, op.Constraint)
	local := s.player.Pose().Local
	for _, bone := range s.surfaces.bones[s.part] {
		if local[bone].Rotation.Angle(nodes[bone].Rest.Rotation) > rig.Degree {
			return s.player.World()
		}
	}
	return nil
}
