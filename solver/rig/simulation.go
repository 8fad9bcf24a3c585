package rig

import (
	"fmt"
	"math"
	"slices"

	"sinew/solver/suggest"
)

// Simulation is the fields that a [Spring], a [VRMSpring] and a [Cloth] share.
type Simulation struct {
	IgnoreKeys bool       `rig:"ignore_keys" label:"Ignore keys" help:"Start from the rest pose, whatever the clip turns or moves these bones by. The constraints above still apply, and the keys come back as influence falls."`
	Overrides  []Override `rig:"overrides" help:"Changes to its numbers on some clips, applied from first to last."`
}

func (s *Simulation) simulation() *Simulation { return s }

// DropUnusedOverrides removes those that name no clip.
func (s *Simulation) DropUnusedOverrides() {
	s.Overrides = slices.DeleteFunc(s.Overrides, func(o Override) bool { return len(o.Clips) == 0 })
}

// ForgetClips takes out all that a constraint does differently on single clips.
func ForgetClips(c Constraint) {
	c.Base().Clips = nil
	if simulation := SimulationOf(c); simulation != nil {
		simulation.Overrides = nil
	}
}

// SimulationOf returns what a spring or a cloth has of [Simulation], and nil for any other constraint.
func SimulationOf(c Constraint) *Simulation {
	if simulated, ok := c.(interface{ simulation() *Simulation }); ok {
		return simulated.simulation()
	}
	return nil
}

// IsSpring reports whether a constraint is a [Spring] or a [VRMSpring].
func IsSpring(c Constraint) bool {
	switch c.(type) {
	case *Spring, *VRMSpring:
		return true
	}
	return false
}

// Override changes one number of a spring or a cloth on some clips. Its falloff keeps its shape.
type Override struct {
	Clips []string `rig:"clips" refers:"clip" help:"The clips, mixes or takes that it applies to."`
	Field string   `rig:"field" required:"" help:"The number, by its name in the file, such as damping."`
	Mode  string   `rig:"mode" default:"replace" choices:"replace,scale" help:"Replace makes the value the number's largest along the stack, with the other bones in proportion. Scale multiplies the number by it."`
	Value float64  `rig:"value" required:"" help:"The new value, or the factor. The result is held to the number's range."`
}

// Scales reports whether the value is a factor.
func (o *Override) Scales() bool { return o.Mode == "scale" }

// Overridable lists the fields of a spring or a cloth that an [Override] may name.
func Overridable(c Constraint) []Field {
	return slices.DeleteFunc(ConstraintFields(c), func(f Field) bool {
		return f.Number == nil || f.Number == &c.Base().Influence
	})
}

// Peak returns the number's value that is furthest from 0, among those at some places.
func (n *Number) Peak(places []Place) (peak float64) {
	for _, place := range places {
		if value := n.At(place); math.Abs(value) > math.Abs(peak) {
			peak = value
		}
	}
	return peak
}

func (c *Spring) check() (field, problem string) { return checkOverrides(c) }
func (c *Cloth) check() (field, problem string)  { return checkOverrides(c) }

func checkOverrides(c Constraint) (field, problem string) {
	for i, o := range SimulationOf(c).Overrides {
		numbers := Overridable(c)
		names, path := namesOf(numbers, func(f Field) string { return f.Name }), fmt.Sprintf("overrides[%d]", i)
		switch at := slices.Index(names, o.Field); {
		case o.Field == "influence":
			return path + ".field", `the influence on a clip goes in the constraint's "clips"; move it there`
		case at < 0:
			return path + ".field", fmt.Sprintf("a %s has no number %q; %s", TypeOf(c).Name, o.Field,
				suggest.Hint(o.Field, names))
		case o.Scales() && o.Value < 0:
			return path + ".value", fmt.Sprintf("is %g; a factor must be 0 or more", o.Value)
		case !o.Scales() && (o.Value < numbers[at].Min || o.Value > numbers[at].Max):
			return path + ".value", fmt.Sprintf("is %g; %s must be from %g to %g", o.Value, o.Field, numbers[at].Min,
				numbers[at].Max)
		}
	}
	return "", ""
}
