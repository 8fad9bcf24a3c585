package codec

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/rig/internal/jsontext"
	"sinew/solver/suggest"
)

// Validate checks a plain value against its member's tags. Any other passes.
func (m *Member) Validate(value reflect.Value, inVariant bool) error {
	switch v := value.Addr().Interface().(type) {
	case *float64:
		return m.InRange(*v)
	case *int:
		return m.InRange(float64(*v))
	case *[]float64:
		return m.InRange(*v...)
	case *anim.Vec3:
		return m.InRange(v.X, v.Y, v.Z)
	case *string:
		if m.Choices != nil && !slices.Contains(m.Choices, *v) {
			return fmt.Errorf("cannot be %q; %s", *v, suggest.Hint(*v, m.Choices))
		}
		if m.Required && *v == "" && !inVariant {
			return errors.New("is empty; give it a name")
		}
	}
	return nil
}

// InRange checks numbers against the member's range.
func (m *Member) InRange(values ...float64) error {
	for _, v := range values {
		switch {
		case v >= m.Min && v <= m.Max && math.Abs(v) <= jsontext.MaxNumber:
		case !math.IsInf(m.Min, 0) && !math.IsInf(m.Max, 0):
			return fmt.Errorf("%g is out of range; use %g to %g", v, m.Min, m.Max)
		case v < m.Min:
			return fmt.Errorf("%g is too small; use %g or more", v, m.Min)
		default:
			return fmt.Errorf("%g is too large; stay within ±%g", v, min(jsontext.MaxNumber, m.Max))
		}
	}
	return nil
}
