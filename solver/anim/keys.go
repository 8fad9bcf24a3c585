package anim

import "slices"

// Property is what a track animates.
type Property struct {
	Node int
	Path Path
}

// Property returns what the track animates.
func (t *Track) Property() Property { return Property{t.Node, t.Path} }

// TrackIndex finds a clip's tracks by what they animate. Its zero value has none.
type TrackIndex struct {
	tracks []Track
	// places has, by node and path, one more than the track's index.
	places [][Weights + 1]int32
}

// ByProperty indexes the clip's tracks.
func (c *Clip) ByProperty() TrackIndex {
	nodes := 0
	for i := range c.Tracks {
		nodes = max(nodes, c.Tracks[i].Node+1)
	}
	index := TrackIndex{c.Tracks, make([][Weights + 1]int32, nodes)}
	for i := range c.Tracks {
		index.places[c.Tracks[i].Node][c.Tracks[i].Path] = int32(i + 1)
	}
	return index
}

// Place returns the index of a property's track in the clip, or -1.
func (x TrackIndex) Place(p Property) int {
	if p.Node < 0 || p.Node >= len(x.places) {
		return -1
	}
	return int(x.places[p.Node][p.Path]) - 1
}

// Find returns a property's track, or nil.
func (x TrackIndex) Find(p Property) *Track {
	if i := x.Place(p); i >= 0 {
		return &x.tracks[i]
	}
	return nil
}

// Value is a rotation, or a translation or scale with W left at 0.
type Value = Quat

// Vec returns the first three components.
func (q Quat) Vec() Vec3 { return Vec3{q.X, q.Y, q.Z} }

// Value returns a translation or scale as a track's value.
func (v Vec3) Value() Value { return Value{X: v.X, Y: v.Y, Z: v.Z} }

// Distance returns how far apart two values are: about in radians for rotations.
func (p Path) Distance(a, b Value) float64 {
	if p == Rotation {
		return 2 * a.Mul(b.Inverse()).Vec().Len()
	}
	return a.Vec().Dist(b.Vec())
}

// Get returns the translation, rotation or scale.
func (t *Transform) Get(path Path) Value {
	switch path {
	case Rotation:
		return t.Rotation
	case Translation:
		return t.Translation.Value()
	default:
		return t.Scale.Value()
	}
}

// Set changes the translation, rotation or scale.
func (t *Transform) Set(path Path, v Value) {
	switch path {
	case Rotation:
		t.Rotation = v
	case Translation:
		t.Translation = v.Vec()
	default:
		t.Scale = v.Vec()
	}
}

// IsConstant reports whether the track is straight or stepped, and all of its keys are the same.
func (t *Track) IsConstant() bool {
	width := t.Width()
	return t.Interpolation != CubicSpline && slices.Equal(t.Values[width:], t.Values[:len(t.Values)-width])
}

// Key returns a stored value of a translation, rotation or scale track.
func (t *Track) Key(index int) Value {
	if t.Path == Rotation {
		return quatKey(t.Values, index)
	}
	return vec3Key(t.Values, index).Value()
}

// At samples a translation, rotation or scale track.
func (t *Track) At(time float64) Value {
	if t.Path == Rotation {
		return t.QuatAt(time)
	}
	return t.Vec3At(time).Value()
}

// Append adds a value to a track that is being built. LINEAR rotations keep a continuous sign,
// which engines that blend component by component need.
func (t *Track) Append(v Value) {
	if t.Path != Rotation {
		t.Values = append(t.Values, float32(v.X), float32(v.Y), float32(v.Z))
		return
	}
	if len(t.Values) > 0 && t.Interpolation != CubicSpline {
		v = v.Near(t.Key(len(t.Values)/4 - 1))
	}
	t.Values = append(t.Values, float32(v.X), float32(v.Y), float32(v.Z), float32(v.W))
}
