package play

import (
	"math"
	"slices"

	"sinew/solver/anim"
)

// Value is a rotation, or a translation or scale with W left at 0.
type Value = anim.Quat

// Get returns one property of a transform.
func Get(t *anim.Transform, path anim.Path) Value {
	switch path {
	case anim.Rotation:
		return t.Rotation
	case anim.Translation:
		return Value{X: t.Translation.X, Y: t.Translation.Y, Z: t.Translation.Z}
	default:
		return Value{X: t.Scale.X, Y: t.Scale.Y, Z: t.Scale.Z}
	}
}

// Set changes one property of a transform.
func Set(t *anim.Transform, path anim.Path, v Value) {
	switch path {
	case anim.Rotation:
		t.Rotation = v
	case anim.Translation:
		t.Translation = Vec(v)
	default:
		t.Scale = Vec(v)
	}
}

// Vec returns a value's first three numbers.
func Vec(v Value) anim.Vec3 { return anim.Vec3{X: v.X, Y: v.Y, Z: v.Z} }

// Gap returns how far apart two values are: in radians for rotations, and else as a distance.
func Gap(path anim.Path, a, b Value) float64 {
	if path == anim.Rotation {
		return 2 * Vec(a.Mul(b.Inverse())).Len()
	}
	return Vec(a).Dist(Vec(b))
}

// Key returns a stored value of a translation, rotation or scale track.
func Key(t *anim.Track, index int) Value {
	if t.Path == anim.Rotation {
		v := t.Values[4*index : 4*index+4]
		return Value{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2]), W: float64(v[3])}
	}
	v := t.Values[3*index : 3*index+3]
	return Value{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2])}
}

// At samples a translation, rotation or scale track.
func At(t *anim.Track, time float64) Value {
	if t.Path == anim.Rotation {
		return t.QuatAt(time)
	}
	v := t.Vec3At(time)
	return Value{X: v.X, Y: v.Y, Z: v.Z}
}

// Append adds a value to a track's. LINEAR rotations keep a continuous sign, which engines that
// blend component by component need.
func Append(t *anim.Track, v Value) {
	if t.Path != anim.Rotation {
		t.Values = append(t.Values, float32(v.X), float32(v.Y), float32(v.Z))
		return
	}
	if len(t.Values) > 0 && t.Interpolation != anim.CubicSpline {
		v = v.Near(Key(t, len(t.Values)/4-1))
	}
	t.Values = append(t.Values, float32(v.X), float32(v.Y), float32(v.Z), float32(v.W))
}

// Resample returns a LINEAR track with a key at each of the times.
func Resample(t *anim.Track, times []float32) anim.Track {
	out := anim.Track{Node: t.Node, Path: t.Path, Times: times, Values: make([]float32, 0, len(times)*t.Width())}
	weights := make([]float64, t.Width())
	for _, time := range times {
		if t.Path != anim.Weights {
			Append(&out, At(t, float64(time)))
			continue
		}
		t.WeightsAt(float64(time), weights)
		for _, weight := range weights {
			out.Values = append(out.Values, float32(weight))
		}
	}
	return out
}

// Noise is the most that exporters' rounding moves a value that is meant to stay still.
const Noise = 1e-4

// Stays reports whether a translation, rotation or scale track is always within slack of a value.
func Stays(t *anim.Track, value Value, slack float64) bool {
	for k := range t.Stored() {
		key := Key(t, k)
		if t.Interpolation == anim.CubicSpline && k%3 != 1 {
			if key.Dot(key) > slack*slack {
				return false
			}
		} else if key != value && !(Gap(t.Path, key, value) <= slack) {
			return false
		}
	}
	return true
}

// Moves reports whether a track's value ever changes.
func Moves(t *anim.Track) bool {
	if t.Path == anim.Weights {
		width := t.Width()
		return len(t.Times) > 1 && !slices.Equal(t.Values[width:], t.Values[:len(t.Values)-width])
	}
	return !Stays(t, At(t, 0), Noise/100)
}

// Steep reports whether a rotation track has tangents too large for normalised integers.
func Steep(t *anim.Track) bool { return max(slices.Max(t.Values), -slices.Min(t.Values)) > 1.001 }

// Same reports whether two tracks have the same keys.
func Same(a, b *anim.Track) bool {
	return a.Interpolation == b.Interpolation && slices.Equal(a.Times, b.Times) && slices.Equal(a.Values, b.Values)
}

// Property is what a track animates.
type Property struct {
	Node int
	Path anim.Path
}

// Tracks finds a clip's tracks by what they animate.
func Tracks(clip *anim.Clip) map[Property]*anim.Track {
	tracks := make(map[Property]*anim.Track, len(clip.Tracks))
	for i := range clip.Tracks {
		tracks[Property{clip.Tracks[i].Node, clip.Tracks[i].Path}] = &clip.Tracks[i]
	}
	return tracks
}

// FrameSlack is the share of a frame within which a time counts as on that frame.
const FrameSlack = 0.02

// Frames returns a time for each frame from start, and one at the end, which may come early.
func Frames(start, end, rate float64) []float32 {
	count := max(0, int(math.Ceil((end-start)*rate-FrameSlack)))
	if count == 0 && end > start {
		count = 1
	}
	times := make([]float32, 0, count+1)
	for i := range count {
		times = append(times, float32(start+float64(i)/rate))
	}
	return slices.Compact(append(times, float32(end)))
}

// Knots merges frames with the key times of tracks. A frame gives way to a key that is on it, unless
// it ends a hold.
func Knots(frames []float32, tracks []*anim.Track) []float32 {
	var keys []float32
	seen := map[*float32]int{}
	for _, t := range tracks {
		if seen[&t.Times[0]] < len(t.Times) {
			seen[&t.Times[0]] = len(t.Times)
			keys = append(keys, t.Times...)
		}
	}
	slices.Sort(keys)
	keys = slices.Compact(keys)
	knots := slices.Clone(keys)
	for i, frame := range frames {
		var slack float32
		if i > 0 && i < len(frames)-1 && !IsInstant(frame, frames[i+1]) {
			slack = FrameSlack * (frame - frames[i-1])
		}
		if next, _ := slices.BinarySearch(keys, frame-slack); next == len(keys) || keys[next] > frame+slack {
			knots = append(knots, frame)
		}
	}
	slices.Sort(knots)
	return knots
}
