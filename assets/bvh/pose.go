package bvh

import (
	"math"
	"slices"

	"sinew/solver/anim"
)

func (j *joint) rest() anim.Transform {
	t := anim.IdentityTransform()
	t.Translation = j.offset
	return t
}

func (j *joint) animates(path anim.Path) bool {
	return slices.ContainsFunc(j.channels, func(c channel) bool { return c.path == path })
}

// local returns a joint's transform on a frame, in the file's units. Each rotation is about the axes that the ones
// listed before it have turned.
func (c *capture) local(j *joint, frame int) anim.Transform {
	position, scale, rotation := j.offset.Array(), [3]float64{1, 1, 1}, anim.IdentityQuat()
	for i, channel := range j.channels {
		value := float64(c.values[frame*c.width+j.column+i])
		switch {
		case channel.path == anim.Rotation:
			var axis [3]float64
			axis[channel.axis] = 1
			rotation = rotation.Mul(anim.AxisAngle(anim.VecOf(axis), value*math.Pi/180))
		case channel.path == anim.Scale:
			scale[channel.axis] = value
		case c.addsPositions && j.parent >= 0:
			position[channel.axis] += value
		default:
			position[channel.axis] = value
		}
	}
	return anim.Transform{Translation: anim.VecOf(position), Rotation: rotation, Scale: anim.VecOf(scale)}
}

// positionsAreRelative tells which of the two conventions a file follows: bones keep their length in only one.
func (c *capture) positionsAreRelative() bool {
	fromOffsets, fromParents := 0.0, 0.0
	for i := range c.joints {
		j := &c.joints[i]
		if c.frames > 0 && j.parent >= 0 && j.animates(anim.Translation) && j.offset != (anim.Vec3{}) {
			position := c.local(j, 0).Translation
			fromOffsets, fromParents = fromOffsets+position.Dist(j.offset), fromParents+position.Len()
		}
	}
	return fromParents < fromOffsets/2
}

// convert takes a joint's transform to metres, with Y up.
func (s *guess) convert(t anim.Transform, j *joint) anim.Transform {
	t.Translation = t.Translation.Scale(s.MetersPerUnit)
	if s.ZUp && j.parent < 0 {
		turn := anim.AxisAngle(anim.Vec3{X: 1}, -math.Pi/2)
		t.Translation, t.Rotation = turn.Rotate(t.Translation), turn.Mul(t.Rotation)
	}
	return t
}

// tracks returns a key for every frame of everything that has a channel.
func (c *capture) tracks(source *guess) (tracks []anim.Track, rising bool) {
	times := make([]float32, c.frames)
	for frame := range times {
		times[frame] = float32(float64(frame) * c.secondsInFrame)
		if frame > 0 && times[frame] <= times[frame-1] {
			return nil, false
		}
	}
	for node := range c.joints {
		j := &c.joints[node]
		for _, path := range [...]anim.Path{anim.Translation, anim.Rotation, anim.Scale} {
			if c.frames > 0 && j.animates(path) {
				values := c.keys(j, path, source)
				tracks = append(tracks, anim.Track{Node: node, Path: path, Times: times, Values: values})
			}
		}
	}
	return tracks, true
}

func (c *capture) keys(j *joint, path anim.Path, source *guess) []float32 {
	values, q := make([]float32, 0, 4*c.frames), anim.IdentityQuat()
	for frame := range c.frames {
		t := source.convert(c.local(j, frame), j)
		switch path {
		case anim.Rotation:
			q = t.Rotation.Near(q)
			values = append(values, float32(q.X), float32(q.Y), float32(q.Z), float32(q.W))
		case anim.Translation:
			values = append(values, float32(t.Translation.X), float32(t.Translation.Y), float32(t.Translation.Z))
		default:
			values = append(values, float32(t.Scale.X), float32(t.Scale.Y), float32(t.Scale.Z))
		}
	}
	return values
}
