// Package verify measures how far one motion is from another: on every vertex of the
// morphed and skinned mesh and on every node, on frames and between them.
package verify

import (
	"context"
	"slices"

	"sinew/bake/internal/play"
	"sinew/bake/internal/surface"
	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
	"sinew/solver/parallel"
)

const (
	// Precision is the share by which the true worst error may exceed the one that is found.
	Precision = 0.003
	// deepest is how often the time between two keys may be halved.
	deepest = 6
	// stretchStops is how many times one worker sweeps at a go.
	stretchStops = 256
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
	// Workers is how many goroutines a long motion may use. The result does not depend on it.
	Workers int
}

// MaxError finds the largest error.
func (c Check) MaxError(ctx context.Context) (MaxError, error) {
	worst := MaxError{Node: -1}
	stretches, err := c.sweep(ctx, findings{worst: worst})
	for _, found := range stretches {
		if found.worst.Distance > worst.Distance {
			worst = found.worst
		}
	}
	return worst, err
}

// Violations lists, for each bone and time, the place that is furthest beyond a limit.
func (c Check) Violations(ctx context.Context, limit float64) (violations []Violation, err error) {
	stretches, err := c.sweep(ctx, findings{bar: limit, listing: true})
	for _, found := range stretches {
		violations = append(violations, found.violations...)
	}
	return violations, err
}

// findings is what a sweep looks for, and what it has found.
type findings struct {
	// bar is the error that is of interest: the limit when listing, and else the worst so far.
	bar        float64
	listing    bool
	worst      MaxError
	violations []Violation
}

// stop is a time at which the error is measured.
type stop struct {
	time float64
	// smooth is set if the way from the stop before is measured too.
	smooth bool
}

// stopsAt returns a stop at every knot, but not in the middle of a jump.
func stopsAt(knots []float32) (stops []stop) {
	for i, knot := range knots {
		instant := i > 0 && clipedit.IsInstant(knots[i-1], knot)
		if !instant || i+1 == len(knots) || !clipedit.IsInstant(knot, knots[i+1]) {
			stops = append(stops, stop{float64(knot), i > 0 && !instant})
		}
	}
	return stops
}

// sweep measures the motions in stretches, each of which starts from the same findings.
func (c Check) sweep(ctx context.Context, start findings) ([]findings, error) {
	pair := c.Player.Pair(c.Surface.Model.Skeleton, c.Got, c.Want)
	if len(pair.Tracks) == 0 {
		return nil, nil
	}
	shared := &comparison{
		Pair: pair, scope: c.Surface.Scope(pair.Changed), nlerp: c.Player.Nlerp,
		cubic: slices.ContainsFunc(pair.Tracks, func(t *anim.Track) bool {
			return t.Interpolation == anim.CubicSpline
		}),
	}
	stops := stopsAt(clipedit.Knots(c.Frames, pair.Tracks))
	found := make([]findings, max(1, (len(stops)+stretchStops-3)/(stretchStops-1)))
	return found, parallel.EachOn(ctx, c.Workers, len(found), func(ctx context.Context, i int) error {
		first, m := i*(stretchStops-1), shared.meter(start)
		defer m.release()
		err := m.sweep(ctx, stops[first:min(first+stretchStops, len(stops))])
		found[i] = m.findings
		return err
	})
}
