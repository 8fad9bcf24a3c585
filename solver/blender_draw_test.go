package solver_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"sinew/solver/anim"
	"sinew/solver/rig"
)

// blenderTypes are the types that Blender has too, but for ik, which it solves out of order.
var blenderTypes = []string{
	"action", "armature", "child_of", "copy_location", "copy_rotation", "copy_scale", "copy_transforms", "damped_track",
	"floor", "limit_distance", "limit_location", "limit_rotation", "limit_scale", "locked_track", "maintain_volume",
	"stretch_to", "track_to", "transform",
}

// notDrawn are the fields and choices that Blender lacks.
var notDrawn = []string{"name", "enabled", "softness", "stretch_by", "unwrap", "fps", "bone", "up", "use_legacy_euler"}

// caseDrawer makes random stacks from the types' declarations.
type caseDrawer struct {
	*rand.Rand
	owners, targets []string
	action          string
}

func pickFrom[T any](d caseDrawer, list []T) T { return list[d.IntN(len(list))] }

// rigs returns rigs that go through the types in turn. One in five has a second constraint, and in one in
// seven a bone inherits less than everything.
func (d caseDrawer) rigs(count int) []*rig.Rig {
	var rigs []*rig.Rig
	for i := range count {
		stack := []rig.Constraint{d.constraint(blenderTypes[i%len(blenderTypes)])}
		if i%5 == 4 {
			stack = append(stack, d.constraint(pickFrom(d, blenderTypes)))
		}
		r := rigOn([]string{pickFrom(d, d.owners)}, stack...)
		if i%7 == 6 {
			d.limitInheritance(r)
		}
		rigs = append(rigs, r)
	}
	return rigs
}

// limitInheritance gives an inherit to the rig's bone, or to the one that it reads.
func (d caseDrawer) limitInheritance(r *rig.Rig) {
	inherit, stack := d.constraint("inherit"), &r.Stacks[0]
	inherit.Base().Influence = rig.Constant(1)
	uses := slices.DeleteFunc(stack.Uses(), func(use rig.Use) bool { return use.Kind != rig.RefersToNode })
	if bone := *pickFrom(d, uses).Name; bone != stack.Bones[0] {
		r.Stacks = append(r.Stacks, rigOn([]string{bone}, inherit).Stacks...)
	} else {
		stack.Constraints = slices.Insert(stack.Constraints, 0, inherit)
	}
}

func (d caseDrawer) constraint(name string) rig.Constraint {
	t := typeNamed(name)
	for {
		c := t.New()
		if armature, ok := c.(*rig.Armature); ok {
			armature.Targets = slices.Repeat([]rig.ArmatureTarget{rig.Default[rig.ArmatureTarget]()}, 1+d.IntN(3))
		}
		for i := range rig.ConstraintFields(c) { // each field can change which later ones matter
			if field := rig.ConstraintFields(c)[i]; field.Active && !slices.Contains(notDrawn, field.Name) {
				d.fill(name, field)
			}
		}
		if child, ok := c.(*rig.ChildOf); ok && d.IntN(3) == 0 {
			c = t.New() // Blender's own inverse is right only when every channel is on
			c.(*rig.ChildOf).Target = child.Target
		}
		if rig.Incomplete(c) == "" && hasTwoAxes(c) {
			return c
		}
	}
}

// hasTwoAxes is false where the bone's own axis is locked, which Blender takes as a mistake.
func hasTwoAxes(c rig.Constraint) bool {
	locked, ok := c.(*rig.LockedTrack)
	return !ok || locked.TrackAxis != "bone" || locked.LockAxis != "lock_y"
}

func (d caseDrawer) fill(kind string, field rig.Field) {
	switch {
	case field.Flag != nil:
		if d.IntN(3) == 0 {
			*field.Flag = !*field.Flag
		}
	case field.Choices != nil:
		choice := pickFrom(d, field.Choices)
		if strings.HasSuffix(field.Name, "_space") && d.IntN(2) == 0 {
			choice = pickFrom(d, []string{"world", "local"})
		}
		if !slices.Contains(notDrawn, choice) {
			*field.Text = choice
		}
	case field.Target != nil:
		*field.Target = rig.Target{pickFrom(d, d.targets)}
	case field.Refers == rig.RefersToClip:
		*field.Text = d.action
	case field.Floats != nil:
		v := anim.Vec3{X: d.Float64() - 0.5, Y: d.Float64() - 0.5, Z: d.Float64() - 0.5}
		m := rowsOf(anim.Transform{Translation: v, Rotation: anim.Exp(v.Scale(2)), Scale: uniform(1 + v.X/2)}.Affine())
		for _, value := range append(m[:], 0, 0, 0, 1) {
			*field.Floats = append(*field.Floats, math.Round(value*1e7)/1e7)
		}
	case field.Number != nil:
		*field.Number = rig.Constant(d.number(kind, field))
	}
}

// number draws a value that makes a difference on the fixture. One range in eight is upside down.
func (d caseDrawer) number(kind string, field rig.Field) float64 {
	between := func(low, high float64) float64 { return math.Round(100*(low+d.Float64()*(high-low))) / 100 }
	isMin, isMax := strings.Contains(field.Name, "min"), strings.Contains(field.Name, "max")
	side := between(0.05, 1)
	upsideDown := d.IntN(8) == 0 && kind != "limit_rotation" // whose plain clamp Blender 4.2 changed for those
	if isMin != upsideDown {
		side = -side
	}
	switch name := field.Name; {
	case strings.HasPrefix(name, "frame_"):
		return float64(d.IntN(posesFrames + 1))
	case strings.HasPrefix(name, "bulge_"):
		return between(field.Min, min(field.Max, 1.5))
	case field.Unit == "°" && kind == "limit_rotation" && d.IntN(2) == 0:
		return math.Round(300 * side)
	case field.Unit == "°":
		return math.Round(50 * side)
	case (isMin || isMax) && (kind == "limit_scale" || strings.HasSuffix(name, "_scale")):
		return math.Round(100+30*side) / 100
	case (isMin || isMax) && kind == "action":
		return math.Round(100*side*pickFrom(d, []float64{0.3, 1.5, 60})) / 100
	case isMin || isMax || name == "offset":
		return math.Round(50*side) / 100
	case name == "eval_time":
		return between(0, 1)
	case field.Unit == "" && d.IntN(2) == 0:
		return field.Number.Value
	}
	return between(max(field.Min, 0.1), min(field.Max, 2))
}
