package app

import (
	"math"
	"testing"
)

func demoOn(t *testing.T, clip string) *Document {
	t.Helper()
	d, err := Open(t.Context(), Source{Path: "demo"})
	if err == nil {
		err = d.Playback.FindClip(clip)
	}
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestOnlyClipsThatGoSomewhereTravel(t *testing.T) {
	for clip, travels := range map[string]bool{"Walk": false, "Jump": false, "Stop": true, "Climb": true} {
		d := demoOn(t, clip)
		reader, size := NewPoseReader(d.Preview.Run()), d.Skeleton().Size()
		start, end := d.Playback.Span()
		if far := reader.Travel(end).Dist(reader.Travel(start)); travels != (far > 0) {
			t.Errorf("%s travels by %g", clip, far)
		}
		held := func(time float64) float64 {
			return reader.centerAt(time).Dist(reader.Travel(time).Add(reader.travel.origin))
		}
		for time := start; travels && time <= end; time += 0.05 {
			if held(time) > size/4 {
				t.Errorf("held in place, %s strays by %g at %g s", clip, held(time), time)
			}
		}
		if jump := math.Abs(held(end) - held(start)); d.Playback.Clips()[d.Playback.Clip()].Loops && jump > size/1000 {
			t.Errorf("held in place, %s jumps by %g at its wrap", clip, jump)
		}
	}
}

func TestAnUnriggedReelDiffersOnlyWhereTheRigActs(t *testing.T) {
	d := demoOn(t, "Run")
	d.Playback.Seek(0.2)
	unrigged, _ := NewUnriggedPoseReader(d.Preview.Run()).At(0.2)
	for bone, same := range map[string]bool{"foot.L": true, "tail_8": false} {
		node, _ := d.Skeleton().Lookup(bone)
		if apart := unrigged[node].T.Dist(d.Preview.World()[node].T); same != (apart < 1e-9) {
			t.Errorf("%s is %g from its ghost", bone, apart)
		}
	}
}
