package form

import (
	"math"
	"strings"

	"sinew/solver/rig"
	"sinew/ui/internal/kit"
)

// Help returns a field's tooltip: what it does, then its unit, range, default and name in the file.
func Help(field rig.Field) []string {
	var facts []string
	if field.Unit != "" && field.Unit != "×" {
		facts = append(facts, "In "+unitName(field.Unit)+".")
	}
	switch low, high := !math.IsInf(field.Min, 0), !math.IsInf(field.Max, 0); {
	case low && high:
		facts = append(facts, "From "+kit.Figure(field.Min)+" to "+kit.Figure(field.Max)+".")
	case low:
		facts = append(facts, "At least "+kit.Figure(field.Min)+".")
	case high:
		facts = append(facts, "At most "+kit.Figure(field.Max)+".")
	}
	if field.Default != "" {
		facts = append(facts, "Default: "+field.Default+".")
	}
	facts = append(facts, "In the file: "+field.Name)
	return []string{field.Help, strings.Join(facts, " ")}
}

func unitName(unit string) string {
	switch unit {
	case "°":
		return "degrees"
	case "s":
		return "seconds"
	case "Hz":
		return "hertz"
	case "g":
		return "multiples of Earth's gravity"
	case "units":
		return "the model's units"
	}
	return unit
}

// Suffix is what follows a value in a field's unit.
func Suffix(field rig.Declaration) string {
	switch field.Unit {
	case "", "units":
		return ""
	case "°":
		return field.Unit
	}
	return " " + field.Unit
}
