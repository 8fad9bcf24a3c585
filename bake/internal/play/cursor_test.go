package play

import (
	"math/rand/v2"
	"testing"

	"sinew/solver/anim"
)

func TestACursorPlaysAsItsTrackDoesInAnyOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for _, interpolation := range []anim.Interpolation{anim.Linear, anim.Step} {
		track := anim.Track{Path: anim.Rotation, Interpolation: interpolation}
		for frame := range 8 {
			track.Times = append(track.Times, float32(3+2*frame)/30)
			track.Append(anim.Exp(anim.Vec3{X: random.Float64(), Y: random.Float64()}))
		}
		c := newCursor(&track, anim.IdentityQuat())
		for range 500 {
			// Half of these are frames, which float32 keys miss to either side.
			time, later := float64(random.IntN(44))/60, float64(random.IntN(4))/60
			got := c.at(time, false)
			if want := track.At(time); got.Angle(want) > 1e-7 {
				t.Fatalf("at %g it gives %v, and the track %v", time, got, want)
			}
			if c.holds(time, time+later) && got.Angle(track.At(time+later)) > 1e-7 {
				t.Fatalf("it holds from %g to %g, where the track moves", time, time+later)
			}
		}
	}
}
