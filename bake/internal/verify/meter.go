package verify

import (
	"context"
	"math"
	"slices"
	"sync"

	"sinew/bake/internal/lanes"
	"sinew/bake/internal/play"
	"sinew/bake/internal/surface"
)

// noise is an error so small, as a share of the model's size, that float32 keys alone would cause it.
const noise = 1e-6

// comparison is what the meters of one check share.
type comparison struct {
	*play.Pair
	scope        surface.Scope
	nlerp, cubic bool
}

// meter sweeps one stretch of time, a moment in each lane. Its lanes hold lengths as shares of the model's size.
type meter struct {
	*comparison
	*buffers
	findings
	searcher
	size float64
}

// buffers are a meter's large arrays.
type buffers struct {
	poser    play.Poser
	from, to moments
	levels   [deepest + 1]level
	bends    field
	needed   []bool
}

var spareBuffers = sync.Pool{New: func() any { return new(buffers) }}

// moments is the error at a time in each lane.
type moments struct {
	play.Moments
	field
	// distances has, for each of the scope's groups, its largest error, or a bound on it if that is under the bar.
	distances []lanes.Floats
}

// level is what one depth of halving needs.
type level struct {
	middle moments
	nodes  []int
	halves [2]selection
}

// selection is some of the scope's groups, by index, in some lanes.
type selection struct {
	groups []int
	lanes  lanes.Mask
}

func (c *comparison) meter(start findings) *meter {
	m := &meter{comparison: c, buffers: spareBuffers.Get().(*buffers), findings: start, size: c.Skeleton.Size()}
	m.poser.Start(c.Pair, c.scope.Order, 1/m.size)
	m.morpher = morpher{pair: c.Pair, poser: &m.poser}
	m.bends.resize(len(c.Skeleton.Nodes))
	m.needed = lanes.Resized(m.needed, len(c.Skeleton.Nodes))
	return m
}

func (m *meter) release() { spareBuffers.Put(m.buffers) }

// sweep measures at every stop, and on the way to those that are smooth.
func (m *meter) sweep(ctx context.Context, stops []stop) error {
	every, from, to := make([]int, len(m.scope.Groups)), &m.from, &m.to
	for i := range every {
		every[i] = i
	}
	m.resize(from)
	for first := 0; first < len(stops); first += lanes.Width {
		if err := ctx.Err(); err != nil {
			return err
		}
		var smooth lanes.Mask
		to.Used = 0
		for lane, s := range stops[first:min(first+lanes.Width, len(stops))] {
			to.Times[lane], to.Used = s.time, to.Used|1<<lane
			if s.smooth && first+lane > 0 {
				from.Times[lane], smooth = stops[first+lane-1].time, smooth|1<<lane
			}
		}
		m.measure(to, every, m.scope.Order)
		m.slide(from, to)
		m.between(from, to, selection{every, smooth}, 0)
		from, to = to, from
	}
	return nil
}

func (m *meter) resize(at *moments) {
	at.resize(len(m.Skeleton.Nodes))
	at.distances = lanes.Resized(at.distances, len(m.scope.Groups))
}

// slide turns the moments before some others into the one just before each of those.
func (m *meter) slide(before, next *moments) {
	for _, node := range m.scope.Order {
		before.matrices[node].Slide(&next.matrices[node])
	}
	for i := range before.distances {
		before.distances[i].Slide(&next.distances[i])
	}
}

// measure fills in the error of some groups, given the nodes that they need.
func (m *meter) measure(at *moments, groups, nodes []int) {
	m.resize(at)
	at.Nlerp = 0
	if m.nlerp {
		at.Nlerp = lanes.All
	}
	m.poser.Pose(at.matrices, &at.Moments, nodes)
	at.measureStretches(nodes)
	m.moveTo(&at.Moments)
	for _, i := range groups {
		group := m.scope.Groups[i]
		m.searchGroup(group, &at.field, at.Used, float32(negligible*m.bar/m.size))
		at.distances[i] = m.farthest
		for lane, distance := range &m.farthest {
			if at.Used.Has(lane) && float64(distance)*m.size > m.bar {
				m.note(group, lane, at.Times[lane])
			}
		}
	}
}

// note records what the search of a group found in a lane, which is beyond the bar.
func (m *meter) note(group *surface.Group, lane int, time float64) {
	if m.listing {
		m.violations = append(m.violations, Violation{time, m.farthestPoint(lane)})
		return
	}
	m.bar = float64(m.farthest[lane]) * m.size
	m.worst = MaxError{m.bar, group.Node, time}
}

// between measures halfway, and goes on halving for each group whose worse error could hide in either half.
// An error that changed along a straight line would be largest at an end, so what can hide is
// bounded by how far its path bends, and halving a smooth path quarters that.
func (m *meter) between(from, to *moments, doubtful selection, depth int) {
	if doubtful.lanes == 0 {
		return
	}
	l := &m.levels[depth]
	for lane := range lanes.Width {
		l.middle.Times[lane] = (from.Times[lane] + to.Times[lane]) / 2
	}
	l.middle.Used, l.nodes = doubtful.lanes, m.appendNeeded(l.nodes[:0], doubtful.groups)
	m.measure(&l.middle, doubtful.groups, l.nodes)
	if depth == deepest {
		return
	}
	m.measureBends(from, &l.middle, to, l.nodes)
	for half := range l.halves {
		l.halves[half] = selection{groups: l.halves[half].groups[:0]}
	}
	for _, i := range doubtful.groups {
		hidden := lanes.Same(float32(math.Inf(1))) // A cubic can swing to both sides, and be straight in the middle.
		if !m.cubic || depth > 0 {
			hidden = m.bend(m.scope.Groups[i], &m.bends)
		}
		for half, mask := range m.doubts(&from.distances[i], &l.middle.distances[i], &to.distances[i], &hidden) {
			if s := &l.halves[half]; mask&doubtful.lanes != 0 {
				s.groups, s.lanes = append(s.groups, i), s.lanes|mask&doubtful.lanes
			}
		}
	}
	m.between(from, &l.middle, l.halves[0], depth+1)
	m.between(&l.middle, to, l.halves[1], depth+1)
}

// doubts marks, for each half, the lanes in which a group's error could be beyond the bar unseen.
func (m *meter) doubts(from, middle, to, bend *lanes.Floats) (halves [2]lanes.Mask) {
	bar := float32(m.bar / m.size)
	ceiling := max(bar*(1+Precision), noise)
	for lane := range lanes.Width {
		a, b, c, room := from[lane], middle[lane], to[lane], ceiling-bend[lane]/2
		if m.listing && (a > bar || b > bar || c > bar) {
			continue
		}
		if a > room || b > room {
			halves[0] |= 1 << lane
		}
		if b > room || c > room {
			halves[1] |= 1 << lane
		}
	}
	return halves
}

// appendNeeded appends the nodes that place some groups, parents first.
func (m *meter) appendNeeded(dst, groups []int) []int {
	if len(groups) == len(m.scope.Groups) {
		return append(dst, m.scope.Order...)
	}
	clear(m.needed)
	for _, i := range groups {
		m.scope.Groups[i].Need(m.Skeleton, m.needed)
	}
	return slices.DeleteFunc(append(dst, m.scope.Order...), func(node int) bool { return !m.needed[node] })
}

// measureBends finds how far each node's gap, halfway, is from the mean of its gaps at the ends.
func (m *meter) measureBends(from, middle, to *moments, nodes []int) {
	for _, node := range nodes {
		bend := &m.bends.matrices[node]
		lanes.AddScaled(bend, &middle.matrices[node], &from.matrices[node], -0.5)
		lanes.AddScaled(bend, bend, &to.matrices[node], -0.5)
	}
	m.bends.measureStretches(nodes)
}
