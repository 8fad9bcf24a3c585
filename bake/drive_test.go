package bake_test

import (
	"bytes"
	"os"
	"testing"

	"sinew/app/project"
	"sinew/assets"
	"sinew/bake"
	"sinew/solver/rig"
	"sinew/solver/testenv"
)

func TestTakeBakesTheSameAtAnyRecordingRate(t *testing.T) {
	testenv.Slow(t)
	hand := []rig.Stick{{Pace: 1}, {Heading: 70.4, Pace: 2}, {Heading: -130, Pace: 1.3}, {}} // half a second each
	for _, mode := range []string{rig.DriveByBlending, rig.DriveByMatching} {
		var first []byte
		for _, rate := range []int{24, 24, 144} {
			demo, err := project.Open(assets.DemoPath, "")
			if err != nil {
				t.Fatal(err)
			}
			r := demo.Rig.Clone()
			r.Drive.Mode = mode
			program, err := demo.Program.Recompile(r)
			if err != nil {
				t.Fatal(err)
			}
			driver := program.NewController()
			driver.Record()
			for frame := range 2 * rate {
				driver.Advance(1/float64(rate), hand[2*frame/rate])
			}
			take := driver.Finish()
			take.Name = "Lap"
			r.Takes = []rig.Take{take}

			options := []func(*bake.Options){only("Lap"), everyFrame}
			if mode == rig.DriveByMatching { // reducing is slow, and once shows that it adds no chance
				options = options[:1]
			}
			data, err := os.ReadFile(baked(t, demo.Model, rigFrom(t, string(r.Encode())), options...).path)
			if err != nil {
				t.Fatal(err)
			}
			if first == nil {
				first = data
			}
			if !bytes.Equal(data, first) {
				t.Errorf("%s: the take recorded at %d frames a second bakes to other bytes", mode, rate)
			}
		}
	}
}
