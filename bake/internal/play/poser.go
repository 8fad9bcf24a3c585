package play

import (
	"sinew/bake/internal/lanes"
	"sinew/solver/anim"
)

// Moments is a time for each of some lanes.
type Moments struct {
	Times [lanes.Width]float64
	// Used marks those lanes; the others get poses of no meaning. Nlerp marks those that blend as [Player.Nlerp] does.
	Used, Nlerp lanes.Mask
}

// Poser poses a pair at several moments at once, and finds the gap between its two motions.
// It belongs to one goroutine.
type Poser struct {
	skeleton *anim.Skeleton
	// Root is the matrix above the root nodes, which sets the unit.
	Root lanes.Affine
	// Nodes has the pose that was got, for each node that the poser was made for.
	Nodes []*Posed
}

// Posed is a node, as of the last [Poser.Pose].
type Posed struct {
	Transform    lanes.Transform
	Local, World lanes.Affine
	// step leads from Transform to the one that is wanted, and change likewise from Local.
	step   lanes.Transform
	change lanes.Affine
	// moving has the properties that are not constant.
	moving []property
	// changed is set if the two motions differ here, and moved if they do here or above.
	changed, moved bool
}

// property is one channel of both motions.
type property struct {
	got, want Channel
	differs   bool
}

// Poser returns a poser for some nodes, which come after their parents. It multiplies lengths by a scale.
func (p *Pair) Poser(nodes []int, scale float64) *Poser {
	root := anim.Affine{X: anim.Vec3{X: scale}, Y: anim.Vec3{Y: scale}, Z: anim.Vec3{Z: scale}}
	poser := &Poser{skeleton: p.Skeleton, Root: lanes.SameAffine(root), Nodes: make([]*Posed, len(p.Skeleton.Nodes))}
	posed := make([]Posed, len(nodes))
	for i, node := range nodes {
		n, parent := &posed[i], p.Skeleton.Nodes[node].Parent
		poser.Nodes[node], n.changed = n, p.Changed[node]
		n.moved = n.changed || parent >= 0 && poser.Nodes[parent].moved
		for path := range anim.Weights {
			both := property{p.Got(node, path), p.want.channel(p.Skeleton, node, path), p.differs[node][path]}
			if both.got.still() && both.want.still() {
				n.sample(&both, &Moments{Used: lanes.All})
			} else {
				n.moving = append(n.moving, both)
			}
		}
		lanes.Differ(&n.Local, &n.change, &n.Transform, &n.step)
	}
	return poser
}

func (n *Posed) sample(both *property, at *Moments) {
	path := both.got.path
	values, steps := &n.Transform[path], &n.step[path]
	for lane, time := range &at.Times {
		if !at.Used.Has(lane) {
			continue
		}
		got := both.got.at(time, at.Nlerp.Has(lane))
		values.Set(lane, got)
		if both.differs {
			steps.SetStep(lane, path, got, both.want.at(time, at.Nlerp.Has(lane)))
		}
	}
}

// Pose poses some nodes, which come after their parents. It sets each one's gap, by node, to its world
// matrix that is wanted less the one that was got. Skinning is linear in the matrices, so skinning by
// their gaps gives a vertex's error.
func (p *Poser) Pose(gaps []lanes.Affine, at *Moments, nodes []int) {
	var wanted, own lanes.Affine
	for _, node := range nodes {
		n, gap := p.Nodes[node], &gaps[node]
		for i := range n.moving {
			n.sample(&n.moving[i], at)
		}
		if len(n.moving) > 0 {
			lanes.Differ(&n.Local, &n.change, &n.Transform, &n.step)
		}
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
