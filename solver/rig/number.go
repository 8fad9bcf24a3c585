package rig

import (
	"fmt"
	"math"

	"sinew/solver/internal/spline"
)

// Number is a constraint's number. The first of Property, Falloff and PerBone that is set
// gives it, and otherwise Value does.
type Number struct {
	Value    float64
	PerBone  []float64
	Falloff  *Falloff
	Property string
	Reading
}

// Reading is how a number comes from its property's value.
type Reading struct {
	Equals *int `rig:"equals" help:"Gives 1 while the property rounds to this, and otherwise 0, as for one choice of a switch."`
	Invert bool `rig:"invert" help:"Gives 1 minus the value."`
}

// Read returns the number for a value of its property.
func (r Reading) Read(value float64) float64 {
	if r.Equals != nil {
		chosen := math.Round(value) == float64(*r.Equals)
		value = 0
		if chosen {
			value = 1
		}
	}
	if r.Invert {
		return 1 - value
	}
	return value
}

// Switched returns a value of the property for which the number is 1, or 0 if on is not set.
func (r Reading) Switched(on bool) float64 {
	chosen := 1.0
	if r.Equals != nil {
		chosen = float64(*r.Equals)
	}
	switch {
	case on != r.Invert:
		return chosen
	case chosen == 0:
		return 1
	}
	return 0
}

// Formula words a number that follows a property, as in "1 - IK_FK" or "parent = 2".
func (n *Number) Formula() string {
	switch {
	case n.Equals != nil && n.Invert:
		return fmt.Sprintf("%s is not %d", n.Property, *n.Equals)
	case n.Equals != nil:
		return fmt.Sprintf("%s = %d", n.Property, *n.Equals)
	case n.Invert:
		return "1 - " + n.Property
	}
	return n.Property
}

// Constant returns a number that is the same on every bone.
func Constant(value float64) Number { return Number{Value: value} }

// Fade returns a linear falloff from the first bone to the last.
func Fade(from, to float64) Number {
	return Number{Falloff: &Falloff{From: from, To: to, Curve: "linear"}}
}

// At returns the value for a bone. For a property, which only the solver can follow, it is Value.
func (n *Number) At(place Place) float64 {
	switch {
	case n.Property != "":
		return n.Value
	case n.Falloff != nil:
		return n.Falloff.At(place.Position)
	case len(n.PerBone) > 0:
		return n.PerBone[min(place.Index, len(n.PerBone)-1)]
	}
	return n.Value
}

// Falloff is a number that changes along a stack's bones.
type Falloff struct {
	From   float64      `rig:"from" required:"" help:"The value on the first bone."`
	To     float64      `rig:"to" required:"" help:"The value on the last bone."`
	Curve  string       `rig:"curve" default:"linear" choices:"linear,smooth,ease_in,ease_out,sharp,root" help:"The shape between them. With points, linear joins them with lines and any other with a smooth curve."`
	Points []CurvePoint `rig:"points" help:"Values that it passes through on the way, in order."`
}

// CurvePoint is a value that a falloff passes through.
type CurvePoint struct {
	At    float64 `rig:"at" range:"0,1" required:"" help:"How far along: 0 is the first bone and 1 the last."`
	Value float64 `rig:"value" required:"" help:"The value there."`
}

// At returns the value at a position from 0 to 1.
func (f *Falloff) At(position float64) float64 {
	x := min(max(position, 0), 1)
	if len(f.Points) > 0 {
		return f.throughPoints(x)
	}
	switch f.Curve {
	case "smooth":
		x = x * x * (3 - 2*x)
	case "ease_in":
		x *= x
	case "ease_out":
		x *= 2 - x
	case "sharp":
		x *= x * x * x
	case "root":
		x = math.Sqrt(x)
	}
	return f.From + (f.To-f.From)*x
}

func (f *Falloff) throughPoints(x float64) float64 {
	last := len(f.Points) + 1
	point := func(i int) spline.Point {
		switch {
		case i <= 0:
			return spline.Point{At: 0, Value: f.From}
		case i >= last:
			return spline.Point{At: 1, Value: f.To}
		}
		return spline.Point(f.Points[i-1])
	}
	i := 0
	for i+1 < last && point(i+1).At < x {
		i++
	}
	from, to := point(i), point(i+1)
	if to.At <= from.At {
		return from.Value
	}
	leaving := (to.Value - from.Value) / (to.At - from.At)
	arriving := leaving
	if f.Curve != "linear" && i > 0 {
		leaving = spline.Slope(point(i-1), from, to)
	}
	if f.Curve != "linear" && i+1 < last {
		arriving = spline.Slope(from, to, point(i+2))
	}
	return spline.Hermite(from, to, leaving, arriving, x)
}
