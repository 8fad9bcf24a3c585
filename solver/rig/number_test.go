package rig

import "testing"

func TestASwitchCanBeSetThroughAnyReading(t *testing.T) {
	for _, reading := range []Reading{
		{}, {Invert: true}, {Equals: new(0)}, {Equals: new(3)}, {Equals: new(1), Invert: true},
	} {
		off, on := reading.Read(reading.Switched(false)), reading.Read(reading.Switched(true))
		if off != 0 || on != 1 {
			t.Errorf("%s is %g when off and %g when on", (&Number{Property: "p", Reading: reading}).Formula(), off, on)
		}
	}
}
