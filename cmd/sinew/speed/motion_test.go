package speed

import (
	"fmt"
	"math"
	"math/rand/v2"

	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
)

// wander returns a random curve within about ±1 that never repeats: slow drifts with quicker, smaller
// ones on top, in bursts and lulls, as a performer moves.
func wander(random *rand.Rand) func(time float64) float64 {
	type wave struct{ size, speed, phase float64 }
	var waves []wave
	for hertz := 0.3; hertz < 4; hertz *= 1.9 {
		size := 0.6 * math.Pow(0.3/hertz, 1.4)
		waves = append(waves, wave{size, 2 * math.Pi * hertz * (0.7 + 0.6*random.Float64()), 7 * random.Float64()})
	}
	burst := wave{0.4, 0.8 + random.Float64(), 7 * random.Float64()}
	return func(time float64) (sum float64) {
		for _, w := range waves {
			sum += w.size * math.Sin(w.speed*time+w.phase)
		}
		return sum * (1 - burst.size + burst.size*math.Sin(burst.speed*time+burst.phase))
	}
}

func wanderInSpace(random *rand.Rand) func(time float64) anim.Vec3 {
	x, y, z := wander(random), wander(random), wander(random)
	return func(time float64) anim.Vec3 { return anim.Vec3{X: x(time), Y: y(time), Z: z(time)} }
}

// clip keys every bone of the body and every morph target on every frame. A bone moves in the same
// way whatever else the character has, so that sizes differ only in what was asked.
func (f *figure) clip(number int) *anim.Clip {
	clip := &anim.Clip{Name: fmt.Sprint("Take", number+1)}
	times := clipedit.FrameTimes(0, float64(f.seconds), 30)
	seeded := func(stream int) *rand.Rand { return rand.New(rand.NewPCG(uint64(number), uint64(stream))) }
	for node, b := range f.bones {
		if b.swing == 0 {
			continue
		}
		track, turn := anim.Track{Node: node, Path: anim.Rotation, Times: times}, wanderInSpace(seeded(node))
		for _, time := range times {
			vector := turn(float64(time))
			track.Append(anim.AxisAngle(vector.Unit(), b.swing*vector.Len()))
		}
		clip.Tracks = append(clip.Tracks, track)
	}
	travel, shift := anim.Track{Node: hips, Path: anim.Translation, Times: times}, wanderInSpace(seeded(0))
	for _, time := range times {
		by := shift(float64(time))
		travel.Values = append(travel.Values, float32(0.3*by.X), float32(0.95+0.03*by.Y), float32(0.3*by.Z))
	}
	clip.Tracks = append(clip.Tracks, travel)
	if f.morphs > 0 {
		clip.Tracks = append(clip.Tracks, f.morphTrack(times, seeded(-1)))
	}
	return clip
}

// morphTrack has each weight at 0 for some of the time, as a face's are.
func (f *figure) morphTrack(times []float32, random *rand.Rand) anim.Track {
	track := anim.Track{Node: len(f.bones), Path: anim.Weights, Times: times}
	weights := make([]func(float64) float64, f.morphs)
	for i := range weights {
		weights[i] = wander(random)
	}
	for _, time := range times {
		for _, weight := range weights {
			track.Values = append(track.Values, float32(max(0, 0.2+weight(float64(time)))))
		}
	}
	return track
}
