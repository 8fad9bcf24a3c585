package blender

import (
	"math"

	"sinew/solver/rig"
)

// table is what the add-on may write: rig's own declarations. It also says where Sinew is.
type table struct {
	Program     string             `json:"program"`
	Version     int                `json:"version"`
	Constraints map[string][]field `json:"constraints"`
	Bone        []field            `json:"bone"`
}

// field is a field that can hold what Blender's property of the same name does.
type field struct {
	Name string `json:"name"`
	// Kind is "driven" for a number that can follow a property; or else "number", "flag", "text",
	// "matrix", or what the field refers to.
	Kind string `json:"kind"`
	// Default has a flag as 0 or 1.
	Default     float64  `json:"default"`
	DefaultText string   `json:"default_text"`
	Min         float64  `json:"min"`
	Max         float64  `json:"max"`
	Choices     []string `json:"choices,omitempty"`
}

func declarations(program string) table {
	bone := rig.Default[rig.Bone]()
	t := table{
		Program: program, Version: rig.Version, Constraints: map[string][]field{}, Bone: describe(rig.Fields(&bone)),
	}
	for _, kind := range rig.Types() {
		t.Constraints[kind.Name] = describe(rig.ConstraintFields(kind.New()))
	}
	return t
}

func describe(fields []rig.Field) (described []field) {
	for _, f := range fields {
		d := field{
			Name: f.Name, Min: max(f.Min, -math.MaxFloat32), Max: min(f.Max, math.MaxFloat32), Choices: f.Choices,
		}
		switch {
		case f.Refers != "":
			d.Kind = string(f.Refers)
		case f.Number != nil:
			d.Kind, d.Default = "driven", f.Number.Value
		case f.Float != nil:
			d.Kind, d.Default = "number", *f.Float
		case f.Int != nil:
			d.Kind, d.Default = "number", float64(*f.Int)
		case f.Flag != nil:
			d.Kind = "flag"
			if *f.Flag {
				d.Default = 1
			}
		case f.Text != nil:
			d.Kind, d.DefaultText = "text", *f.Text
		case f.Floats != nil:
			d.Kind = "matrix"
		default:
			continue
		}
		described = append(described, d)
	}
	return described
}
