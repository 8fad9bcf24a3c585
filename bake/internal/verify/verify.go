// Package verify measures how far one motion is from another: on every vertex of the
// morphed and skinned mesh and on every node, on frames and between them.
package verify

import (
	"context"
	"math"

	"sinew/bake/internal/play"
	"sinew/bake/internal/surface"
	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
)

const (
	// Precision is the share by which the true worst error may exceed the one that is found.
	Precision = 0.003
	// deepest is how often the time between two keys may be halved.
	deepest = 6
)

// MaxError is where a motion is furthest off. Node is -1 if there is no error.
type MaxError struct {
	Distance float64
	Node     int
	Time     float64
}

// Violation is a place that is too far out at some time.
type Violation struct {
	Time  float64
	Point surface.Point
}

// Check compares two motions of one model.
type Check struct {
	Surface   *surface.Surface
	Want, Got play.Motion
	// Frames covers the motions. The keys of the tracks that differ are looked at too.
	Frames []float32
	Player play.Player
}

// MaxError finds the largest error.
func (c Check) MaxError(ctx context.Context) (MaxError, error) {
	m := c.meter()
	err := m.sweep(ctx)
	return m.worst, err
}

// Violations lists, for each bone and time, the place that is furthest beyond a limit.
func (c Check) Violations(ctx context.Context, limit float64) ([]Violation, error) {
	m := c.meter()
	m.bar, m.listing = limit, true
	err := m.sweep(ctx)
	return m.violations, err
}

// differences marks the nodes whose tracks differ, and returns those tracks.
func (c Check) differences() (changed []bool, tracks []*anim.Track) {
	changed = make([]bool, len(c.Surface.Model.Skeleton.Nodes))
	compare := func(clip, other *anim.Clip) {
		others := other.ByProperty()
		for i := range clip.Tracks {
			t := &clip.Tracks[i]
			if twin := others[t.Property()]; twin == nil || !clipedit.Equal(t, twin) {
				changed[t.Node], tracks = true, append(tracks, t)
			}
		}
	}
	if c.Want.Base == c.Got.Base {
		compare(c.Want.Clip, c.Got.Clip)
		compare(c.Got.Clip, c.Want.Clip)
		return changed, tracks
	}
	compare(c.Want.Clip, c.Got.Base)
	compare(c.Got.Base, c.Want.Clip)
	compare(c.Got.Clip, &anim.Clip{})
	return changed, tracks
}

// sweep measures at every knot, and between each two, but not in the middle of a jump.
func (m *meter) sweep(ctx context.Context) error {
	if len(m.scope.Order) == 0 {
		return nil
	}
	from, to := m.newMoment(), m.newMoment()
	for i, knot := range m.knots {
		if err := ctx.Err(); err != nil {
			return err
		}
		instant := i > 0 && clipedit.IsInstant(m.knots[i-1], knot)
		if instant && i+1 < len(m.knots) && clipedit.IsInstant(knot, m.knots[i+1]) {
			continue
		}
		m.measure(to, float64(knot))
		if i > 0 && !instant {
			m.between(from, to, 0)
		}
		from, to = to, from
	}
	return nil
}

// between measures halfway, and goes on halving while a worse error could hide in either half.
// An error that changed along a straight line would be largest at an end, so what can hide is
// bounded by how far its path bends, and halving a smooth path quarters that.
func (m *meter) between(from, to *moment, depth int) {
	if len(m.middles) == depth {
		m.middles = append(m.middles, m.newMoment())
	}
	middle := m.middles[depth]
	m.measure(middle, (from.time+to.time)/2)
	if depth == deepest || m.listing && max(from.distance, middle.distance, to.distance) > m.bar {
		return
	}
	hidden := m.bend(from, middle, to) / 2
	if m.cubic && depth == 0 {
		hidden = math.Inf(1) // A cubic can swing to both sides, and be straight in the middle.
	}
	for _, half := range [2][2]*moment{{from, middle}, {middle, to}} {
		if max(half[0].distance, half[1].distance)+hidden > max(m.bar*(1+Precision), m.noise) {
			m.between(half[0], half[1], depth+1)
		}
	}
}

// bend bounds how far any point's error, halfway, is from the mean of its errors at the ends.
func (m *meter) bend(from, middle, to *moment) float64 {
	most := 0.0
	for _, node := range m.scope.Order {
		if !m.scope.Moved[node] {
			continue
		}
		a, b := &from.gaps[node], &to.gaps[node]
		mean := anim.Affine{X: a.X.Lerp(b.X, 0.5), Y: a.Y.Lerp(b.Y, 0.5), Z: a.Z.Lerp(b.Z, 0.5), T: a.T.Lerp(b.T, 0.5)}
		off := subtract(&middle.gaps[node], &mean)
		most = max(most, off.T.Len()+m.extent[node]*surface.Stretch(&off))
	}
	if math.IsNaN(most) {
		return 0
	}
	return most
}

func subtract(a, b *anim.Affine) anim.Affine {
	return anim.Affine{X: a.X.Sub(b.X), Y: a.Y.Sub(b.Y), Z: a.Z.Sub(b.Z), T: a.T.Sub(b.T)}
}
