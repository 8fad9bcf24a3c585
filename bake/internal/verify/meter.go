package verify

import (
	"math"
	"slices"

	"sinew/bake/internal/play"
	"sinew/bake/internal/surface"
	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
)

// negligible is the share of the bar under which a patch's bound stands in for its vertices.
const negligible = 0.95

// meter is the state of one sweep.
type meter struct {
	surface   *surface.Surface
	skeleton  *anim.Skeleton
	scope     surface.Scope
	knots     []float32
	cubic     bool
	want, got *play.Sampler
	parts     []partMeter
	// extent is, for each node, about how far from it lie the vertices that it moves, in its own space.
	extent []float64
	// noise is an error so small that float32 keys alone would cause it.
	noise float64

	// bar is the error that is of interest: the limit when listing, and else the worst so far.
	bar        float64
	listing    bool
	worst      MaxError
	violations []Violation

	wantWorld, gotWorld []anim.Affine
	middles             []*moment
}

// moment is the error at one time.
type moment struct {
	time float64
	// distance is the largest error, or a bound on it if that is under the bar.
	distance float64
	// gaps has the difference of each node's world matrices. Skinning is linear in the
	// matrices, so skinning by their difference gives a vertex's error.
	gaps []anim.Affine
}

func (c Check) meter() *meter {
	changed, tracks := c.differences()
	skeleton, scope := c.Surface.Model.Skeleton, c.Surface.Scope(changed)
	m := &meter{
		surface: c.Surface, skeleton: skeleton, scope: scope, knots: clipedit.Knots(c.Frames, tracks),
		want: c.Player.Sampler(skeleton, c.Want, scope.Needed), got: c.Player.Sampler(skeleton, c.Got, scope.Needed),
		extent: make([]float64, len(changed)), noise: 1e-6 * skeleton.Size(), worst: MaxError{Node: -1},
		wantWorld: make([]anim.Affine, len(changed)), gotWorld: make([]anim.Affine, len(changed)),
	}
	m.cubic = slices.ContainsFunc(tracks, func(t *anim.Track) bool { return t.Interpolation == anim.CubicSpline })
	for i := range c.Surface.Parts {
		m.include(&c.Surface.Parts[i])
	}
	return m
}

// include adds the groups of a part that can move.
func (m *meter) include(part *surface.Part) {
	p := partMeter{
		Part: part, gaps: make([]anim.Affine, len(part.Binding.Joints)),
		stretch: make([]float64, len(part.Binding.Joints)),
	}
	used := make([]bool, len(p.gaps))
	for _, group := range part.Groups {
		if !part.Moves(group.Patch, m.scope.Moved) {
			continue
		}
		p.groups = append(p.groups, group)
		for _, share := range group.Shares {
			bind, node := &part.Binding.InverseBind[share.Joint], part.Binding.Joints[share.Joint]
			m.extent[node] = max(m.extent[node],
				share.Weight*(bind.Point(group.Center).Len()+group.Radius*surface.Stretch(bind)))
			if !used[share.Joint] {
				used[share.Joint], p.joints = true, append(p.joints, share.Joint)
			}
		}
	}
	if len(p.groups) > 0 {
		m.parts = append(m.parts, p)
	}
}

func (m *meter) newMoment() *moment { return &moment{gaps: make([]anim.Affine, len(m.wantWorld))} }

// measure fills dst with the error at a time.
func (m *meter) measure(dst *moment, time float64) {
	want, got := m.want.At(time), m.got.At(time)
	m.skeleton.UpdateWorld(m.wantWorld, want.Local, m.scope.Order)
	m.skeleton.UpdateWorld(m.gotWorld, got.Local, m.scope.Order)
	dst.time, dst.distance = time, 0
	for _, node := range m.scope.Order {
		if !m.scope.Moved[node] {
			continue
		}
		dst.gaps[node] = subtract(&m.gotWorld[node], &m.wantWorld[node])
		if m.note(dst, node, dst.gaps[node].T.Len()) {
			m.violations = append(m.violations, Violation{time, surface.PointOn(node, anim.Vec3{})})
		}
	}
	for i := range m.parts {
		p := &m.parts[i]
		first, end := m.skeleton.MorphRange(p.Node)
		p.pose(dst.gaps, m.gotWorld, want.Weights[first:end], got.Weights[first:end])
		for _, group := range p.groups {
			p.farthest, p.vertex = 0, -1
			p.search(group.Patch, negligible*m.bar)
			if m.note(dst, group.Node, p.farthest) {
				m.violations = append(m.violations, Violation{time, p.Point(p.vertex, p.weights)})
			}
		}
	}
}

// note records an error, and reports whether it is to be listed.
func (m *meter) note(at *moment, node int, distance float64) bool {
	at.distance = max(at.distance, distance)
	if !(distance > m.bar) {
		return false
	}
	if !m.listing {
		m.bar, m.worst = distance, MaxError{distance, node, at.time}
	}
	return m.listing
}

// partMeter measures one part.
type partMeter struct {
	*surface.Part
	groups []surface.Group
	joints []int // those that the groups use

	// For each joint, what turns a place in the mesh into its error, and the stretch of that.
	gaps    []anim.Affine
	stretch []float64
	world   []anim.Affine
	// The right morph weights and their errors, and the most that each moves a vertex.
	weights, slips []float64
	shift, slip    float64

	// What search has found in the current group.
	farthest float64
	vertex   int
}

func (p *partMeter) pose(gaps, world []anim.Affine, want, got []float64) {
	p.world, p.weights, p.slips, p.shift, p.slip = world, want, p.slips[:0], 0, 0
	for i, reach := range p.MorphReach[:min(len(want), len(p.MorphReach))] {
		p.slips = append(p.slips, got[i]-want[i])
		p.shift += reach * math.Abs(want[i])
		p.slip += reach * math.Abs(got[i]-want[i])
	}
	scale := 0.0
	for _, joint := range p.joints {
		node, bind := p.Binding.Joints[joint], &p.Binding.InverseBind[joint]
		p.gaps[joint] = gaps[node].Mul(*bind)
		p.stretch[joint] = surface.Stretch(&p.gaps[joint])
		if p.slip > 0 {
			scale = max(scale, surface.Stretch(&world[node])*surface.Stretch(bind))
		}
	}
	p.slip *= scale
}

// search raises farthest to the largest error in a patch, or to a bound on it that is under floor.
func (p *partMeter) search(patch *surface.Patch, floor float64) {
	if bound := p.bound(patch); bound <= max(floor, p.farthest) {
		p.farthest = max(p.farthest, bound)
		return
	}
	for _, half := range patch.Halves {
		p.search(half, floor)
	}
	morphed := patch.Morphed && p.shift+p.slip > 0
	for _, v := range patch.Vertices {
		if e := p.residual(int(v), morphed); e.Dot(e) > p.farthest*p.farthest {
			p.farthest, p.vertex = e.Len(), int(v)
		}
	}
}

func (p *partMeter) bound(patch *surface.Patch) float64 {
	radius, slip := patch.Radius, 0.0
	if patch.Morphed {
		radius, slip = radius+p.shift, p.slip
	}
	largest, sum := 0.0, 0.0
	for _, share := range patch.Shares {
		e := p.gaps[share.Joint].Point(patch.Center).Len() + radius*p.stretch[share.Joint]
		largest, sum = max(largest, e), sum+e*share.Weight
	}
	return min(largest, sum) + slip
}

// residual returns a vertex's error.
func (p *partMeter) residual(vertex int, morphed bool) anim.Vec3 {
	var e anim.Vec3
	place := surface.Vec3(p.Positions, vertex)
	if morphed {
		place = place.Add(p.MorphOffset(vertex, p.weights))
		slip := p.MorphOffset(vertex, p.slips)
		var scratch [8]surface.Share
		for _, share := range p.AppendShares(scratch[:0], vertex) {
			bound := p.Binding.InverseBind[share.Joint].Vector(slip)
			e = e.AddScaled(p.world[p.Binding.Joints[share.Joint]].Vector(bound), share.Weight)
		}
	}
	if p.Skin < 0 {
		return e.Add(p.gaps[0].Point(place))
	}
	first := vertex * p.Influences
	for i, weight := range p.Weights[first : first+p.Influences] {
		if weight != 0 {
			gap := &p.gaps[p.Joints[first+i]]
			e = e.AddScaled(gap.Vector(place).Add(gap.T), float64(weight))
		}
	}
	return e
}
