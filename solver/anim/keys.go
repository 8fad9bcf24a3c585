package anim

// Property is what a track animates.
type Property struct {
	Node int
	Path Path
}

// Property returns what the track animates.
func (t *Track) Property() Property { return Property{t.Node, t.Path} }

// ByProperty finds the clip's tracks by what they animate.
func (c *Clip) ByProperty() map[Property]*Track {
	tracks := make(map[Property]*Track, len(c.Tracks))
	for i := range c.Tracks {
		tracks[c.Tracks[i].Property()] = &c.Tracks[i]
	}
	return tracks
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
