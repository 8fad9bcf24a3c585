package play

import (
	"math"

	"sinew/bake/internal/lanes"
	"sinew/solver/anim"
)

// Moments is a time for each of some lanes.
type Moments struct {
	Times [lanes.Width]float64
	// Used marks those lanes; the others get poses of no meaning. Nlerp marks those that blend as [Player.Nlerp] does.
	Used, Nlerp lanes.Mask
}

// span returns the first and the last of the times that are used.
func (m *Moments) span() (first, last float64) {
	first, last = math.Inf(1), math.Inf(-1)
	for lane, time := range &m.Times {
		if m.Used.Has(lane) {
			first, last = min(first, time), max(last, time)
		}
	}
	return first, last
}

// Poser poses a pair at several moments at once, and finds the gap between its two motions.
// It belongs to one goroutine, and keeps its memory from one [Poser.Start] to the next.
type Poser struct {
	skeleton *anim.Skeleton
	// Root is the matrix above the root nodes, which sets the unit.
	Root lanes.Affine
	// Nodes has the pose that was got, for each node that the poser was started on.
	Nodes  []*Posed
	posed  []Posed
	moving []property
}

// Posed is a node, as of the last [Poser.Pose].
type Posed struct {
	Transform    lanes.Transform
	Local, World lanes.Affine
	// step leads from Transform to the one that is wanted, and change likewise from Local.
	step   lanes.Transform
	change lanes.Affine
	// The poser's moving properties from first up to end are the node's.
	first, end int
	// changed is set if the two motions differ here, and moved if they do here or above.
	changed, moved bool
}

// property is one channel of both motions.
type property struct {
	got, want Channel
	differs   bool
	// held is set while every lane has the value that the channels last gave.
	held bool
}

// holds reports whether both channels stay at their last values, at all times from one to another.
func (both *property) holds(first, last float64) bool {
	return both.got.holds(first, last) && (!both.differs || both.want.holds(first, last))
}

// Start turns to a pair, and to some nodes, which come after their parents. It multiplies lengths by a scale.
func (p *Poser) Start(pair *Pair, nodes []int, scale float64) {
	root := anim.Affine{X: anim.Vec3{X: scale}, Y: anim.Vec3{Y: scale}, Z: anim.Vec3{Z: scale}}
	p.skeleton, p.Root, p.moving = pair.Skeleton, lanes.SameAffine(root), p.moving[:0]
	p.Nodes, p.posed = lanes.Resized(p.Nodes, len(p.skeleton.Nodes)), lanes.Resized(p.posed, len(nodes))
	for i, node := range nodes {
		n, parent := &p.posed[i], p.skeleton.Nodes[node].Parent
		p.Nodes[node], n.changed, n.first, n.step = n, pair.Changed[node], len(p.moving), lanes.Transform{}
		n.moved = n.changed || parent >= 0 && p.Nodes[parent].moved
		for path := range anim.Weights {
			both := property{got: pair.Got(node, path), differs: pair.differs[node][path]}
			if both.differs {
				both.want = pair.want.channel(p.skeleton, node, path)
			}
			if both.got.still() && both.want.still() {
				n.hold(&both, 0)
			} else {
				p.moving = append(p.moving, both)
			}
		}
		n.end = len(p.moving)
		lanes.Differ(&n.Local, &n.change, &n.Transform, &n.step)
	}
}

// hold gives every lane a property's value at one time.
func (n *Posed) hold(both *property, time float64) {
	n.sampleLane(both, 0, time, false)
	n.Transform[both.got.path].Spread()
	n.step[both.got.path].Spread()
	both.held = true
}

func (n *Posed) sampleLane(both *property, lane int, time float64, nlerp bool) {
	path, got := both.got.path, both.got.at(time, nlerp)
	n.Transform[path].Set(lane, got)
	if both.differs {
		n.step[path].SetStep(lane, path, got, both.want.at(time, nlerp))
	}
}

// sample brings a node's matrices to some moments, which lie from one time to another.
func (n *Posed) sample(moving []property, at *Moments, first, last float64) {
	stale := false
	for i := range moving {
		switch both := &moving[i]; {
		case !both.holds(first, last):
			stale, both.held = true, false
			for lane, time := range &at.Times {
				if at.Used.Has(lane) {
					n.sampleLane(both, lane, time, at.Nlerp.Has(lane))
				}
			}
		case !both.held:
			stale = true
			n.hold(both, first)
		}
	}
	if stale {
		lanes.Differ(&n.Local, &n.change, &n.Transform, &n.step)
	}
}

// Pose poses some nodes, which come after their parents. It sets each one's gap, by node, to its world
// matrix that is wanted less the one that was got. Skinning is linear in the matrices, so skinning by
// their gaps gives a vertex's error.
func (p *Poser) Pose(gaps []lanes.Affine, at *Moments, nodes []int) {
	var wanted, own lanes.Affine
	first, last := at.span()
	for _, node := range nodes {
		n, gap := p.Nodes[node], &gaps[node]
		n.sample(p.moving[n.first:n.end], at, first, last)
		parent, above := p.skeleton.Nodes[node].Parent, &p.Root
		if parent >= 0 {
			above = &p.Nodes[parent].World
		}
		lanes.Mul(&n.World, above, &n.Local)
		switch inherits := parent >= 0 && p.Nodes[parent].moved; {
		case inherits && n.changed:
			lanes.AddScaled(&wanted, &n.Local, &n.change, 1)
			lanes.Mul(gap, &gaps[parent], &wanted)
			lanes.Turn(&own, above, &n.change)
			lanes.AddScaled(gap, gap, &own, 1)
		case inherits:
			lanes.Mul(gap, &gaps[parent], &n.Local)
		case n.changed:
			lanes.Turn(gap, above, &n.change)
		default:
			*gap = lanes.Affine{}
		}
	}
}
