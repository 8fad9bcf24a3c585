package reduce

import (
	"math"
	"slices"

	"sinew/assets/neutral"
	"sinew/solver/anim"
)

// key is a value at a knot, which counts from the start of the clip.
type key struct {
	knot  int
	value anim.Value
}

// curve is one track within a window. It has a key at each end of the window.
type curve struct {
	node   int
	path   anim.Path
	packed bool
	keys   []key
	// spline, when it is set, takes the place of the keys.
	spline *anim.Track
}

// curves cuts the fitted tracks from one knot to another.
func (r *reduction) curves(tracks []anim.Track, first, last int) []curve {
	curves := make([]curve, len(r.fitted))
	for i, track := range r.fitted {
		t := &tracks[track]
		if t.Interpolation == anim.CubicSpline {
			curves[i] = curve{node: t.Node, path: t.Path, packed: r.Packed, spline: t}
			continue
		}
		c := curve{node: t.Node, path: t.Path, packed: r.Packed}
		k, _ := slices.BinarySearch(t.Times, r.knots[first])
		end, _ := slices.BinarySearch(t.Times, r.knots[last])
		c.keys = make([]key, 0, end-k+2)
		for knot := first; knot <= last; knot++ {
			switch {
			case k < len(t.Times) && t.Times[k] == r.knots[knot]:
				c.keys, k = append(c.keys, key{knot, c.stored(t.Key(k))}), k+1
			case knot == first || knot == last:
				c.keys = append(c.keys, key{knot, c.stored(t.At(float64(r.knots[knot])))})
			}
		}
		curves[i] = c
	}
	return curves
}

// join makes a track from one curve of each window.
func (r *reduction) join(windows [][]curve, index int) anim.Track {
	c := &windows[0][index]
	if c.spline != nil {
		return *c.spline
	}
	keys := slices.Clip(c.keys)
	for _, curves := range windows[1:] {
		keys = append(keys, curves[index].keys[1:]...)
	}
	t := anim.Track{Node: c.node, Path: c.path}
	if !slices.ContainsFunc(keys, func(k key) bool { return k.value != keys[0].value }) {
		keys = keys[:1]
	}
	t.Times, t.Values = make([]float32, 0, len(keys)), make([]float32, 0, 4*len(keys))
	for i, k := range keys {
		// The seams between windows leave keys in the middle of a hold.
		if len(windows) > 1 && i > 0 && i < len(keys)-1 && k.value == keys[i-1].value && k.value == keys[i+1].value {
			continue
		}
		t.Times = append(t.Times, r.knots[k.knot])
		t.Append(k.value)
	}
	return t
}

// stored rounds a value as the file will.
func (c *curve) stored(v anim.Value) anim.Value {
	x, y, z, w := float32(v.X), float32(v.Y), float32(v.Z), float32(v.W)
	if c.packed && c.path == anim.Rotation {
		x, y, z, w = neutral.SnapInt16(x), neutral.SnapInt16(y), neutral.SnapInt16(z), neutral.SnapInt16(w)
	}
	return anim.Value{X: float64(x), Y: float64(y), Z: float64(z), W: float64(w)}
}

// blend interpolates as a player does.
func (c *curve) blend(a, b anim.Value, u float64, nlerp bool) anim.Value {
	switch {
	case c.path != anim.Rotation:
		return anim.Value{X: a.X + (b.X-a.X)*u, Y: a.Y + (b.Y-a.Y)*u, Z: a.Z + (b.Z-a.Z)*u}
	case nlerp || u == 0:
		return a.Nlerp(b, u)
	default:
		return a.Slerp(b, u)
	}
}

// offset returns the small step from base to v: a rotation vector in the parent's space, or a difference.
func (c *curve) offset(v, base anim.Value) anim.Vec3 {
	if c.path != anim.Rotation {
		return v.Vec().Sub(base.Vec())
	}
	turn := v.Mul(base.Inverse())
	return turn.Vec().Scale(math.Copysign(2, turn.W))
}

// stepped takes a step of the kind that offset returns.
func (c *curve) stepped(v anim.Value, step anim.Vec3) anim.Value {
	if c.path != anim.Rotation {
		return anim.Value{X: v.X + step.X, Y: v.Y + step.Y, Z: v.Z + step.Z}
	}
	return anim.Quat{X: step.X / 2, Y: step.Y / 2, Z: step.Z / 2, W: math.Sqrt(max(0, 1-step.Dot(step)/4))}.Mul(v)
}

// nudged is stepped for a fit's own step, which may be of any length, from a key that has been rounded.
func (c *curve) nudged(v anim.Value, step anim.Vec3) anim.Value {
	if c.path != anim.Rotation {
		return c.stepped(v, step)
	}
	return anim.Quat{X: step.X / 2, Y: step.Y / 2, Z: step.Z / 2, W: 1}.Mul(v).Unit()
}
