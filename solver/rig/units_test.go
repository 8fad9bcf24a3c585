package rig

import (
	"strconv"
	"testing"
)

func TestRoundedNumbersPrintShort(t *testing.T) {
	for _, c := range []struct {
		value   float64
		figures int
		want    string
	}{
		{0.1 + 0.2, 6, "0.3"}, {-0.00123456, 3, "-0.00123"}, {98765.4, 2, "99000"}, {1000, 2, "1000"}, {0, 4, "0"},
		{-1e-20, 4, "0"},
	} {
		if got := strconv.FormatFloat(Round(c.value, Decimals(c.figures, c.value)), 'f', -1, 64); got != c.want {
			t.Errorf("%g to %d figures is %s, want %s", c.value, c.figures, got, c.want)
		}
	}
}
