package retarget

import (
	"cmp"
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/retarget/figure"
)

// sameLength is how far two bones may differ, in lengths of a leg, and be one bone exported twice.
const sameLength = 1e-3

// twin is the match between two skeletons of the same build, which may differ in names, axes, rest pose and
// size. Every joint of one can go exactly where the other's does, so nothing needs correcting.
type twin struct {
	source, target *figure.Figure
	scale          float64
	// sources gives each node of the target its match, and fits the turn that lays it as that lies at rest.
	sources []int
	fits    []anim.Quat
	// The extents are the summed lengths of all that is below each node.
	sourceExtent, targetExtent []float64
}

// findTwin returns nil unless the two have the same build.
func findTwin(source, target *figure.Figure) *twin {
	count := len(target.Skeleton.Nodes)
	w := &twin{
		source: source, target: target, scale: target.LegLength / source.LegLength,
		sources: slices.Repeat([]int{None}, count), fits: slices.Repeat([]anim.Quat{anim.IdentityQuat()}, count),
		sourceExtent: extents(source), targetExtent: extents(target),
	}
	if source == target {
		for node := range w.sources {
			w.sources[node] = node
		}
		return w
	}
	from, to := topOfBody(source), topOfBody(target)
	if from == None || to == None {
		return nil
	}
	w.matchBelow(from, to, anim.IdentityQuat())
	w.matchAbove(from, to)
	for _, bone := range bodyBones(target) {
		if w.sources[bone] == None && target.Skeleton.Below(bone, to) {
			return nil
		}
	}
	for place := range target.Limbs {
		s, t := &source.Limbs[place], &target.Limbs[place]
		if t.Exists() && (w.sources[t.Upper] != s.Upper || w.sources[t.Last()] == None) {
			return nil
		}
	}
	return w
}

func bodyBones(f *figure.Figure) []int {
	bones := f.Trunk()
	for place := range f.Limbs {
		bones = append(bones, f.Limbs[place].Bones()...)
	}
	return bones
}

func topOfBody(f *figure.Figure) int {
	var tops []int
	for place := range f.Limbs {
		if f.Limbs[place].Exists() {
			tops = append(tops, f.Limbs[place].Upper)
		}
	}
	if !f.Has(figure.Leg) {
		return None
	}
	return figure.CommonAncestor(f.Skeleton, tops)
}

func offset(f *figure.Figure, from, to int) anim.Vec3 {
	return f.Reference[to].T.Sub(f.Reference[from].T)
}

func extents(f *figure.Figure) []float64 {
	sums := make([]float64, len(f.Skeleton.Nodes))
	for _, node := range slices.Backward(f.Skeleton.Order()) {
		parent := f.Skeleton.Nodes[node].Parent
		if parent != None && !f.Skeleton.Nodes[node].Mesh {
			sums[parent] += sums[node] + offset(f, parent, node).Len()
		}
	}
	return sums
}

// holds returns a bit for each limb whose top or end is at or below a node.
func holds(f *figure.Figure, node int) (limbs uint) {
	for place := range f.Limbs {
		for _, bone := range []int{f.Limbs[place].Upper, f.Limbs[place].End} {
			if bone != None && (bone == node || f.Skeleton.Below(bone, node)) {
				limbs |= 1 << place
			}
		}
	}
	return limbs
}

// matchBelow matches two nodes, and then their children by length.
func (w *twin) matchBelow(from, to int, inherited anim.Quat) {
	w.sources[to] = from
	pairs := w.pairChildren(from, to, inherited, true)
	w.fits[to] = w.fit(from, to, inherited, pairs)
	for _, pair := range pairs {
		w.matchBelow(pair.Source, pair.Target, w.fits[to])
	}
}

// matchAbove matches the nodes that carry the body, and what else they carry, such as feet and controls.
func (w *twin) matchAbove(from, to int) {
	for {
		from, to = w.source.Skeleton.Nodes[from].Parent, w.target.Skeleton.Nodes[to].Parent
		if from == None || to == None {
			return
		}
		w.sources[to] = from
		for _, pair := range w.pairChildren(from, to, anim.IdentityQuat(), false) {
			w.matchBelow(pair.Source, pair.Target, anim.IdentityQuat())
		}
	}
}

// pairChildren pairs the children that are not matched yet, the most alike first.
func (w *twin) pairChildren(from, to int, turn anim.Quat, rigid bool) (pairs []Pair) {
	const mostCompared = 1 << 16
	type candidate struct {
		Pair
		cost float64
	}
	var candidates []candidate
	these, those := w.source.Skeleton.Children(from), w.target.Skeleton.Children(to)
	if len(these)*len(those) > mostCompared {
		return nil
	}
	for _, a := range these {
		for _, b := range those {
			was, is := offset(w.source, from, a).Scale(w.scale), turn.Rotate(offset(w.target, to, b))
			fits := math.Abs(was.Len()-is.Len()) < sameLength*w.target.LegLength || !rigid
			fits = fits && w.source.Skeleton.Nodes[a].Mesh == w.target.Skeleton.Nodes[b].Mesh
			if fits && w.sources[b] == None && !slices.Contains(w.sources, a) &&
				holds(w.source, a) == holds(w.target, b) {
				unlike := math.Abs(w.sourceExtent[a]*w.scale-w.targetExtent[b]) + math.Abs(was.Len()-is.Len())
				candidates = append(candidates, candidate{Pair{a, b}, unlike + 0.01*was.Dist(is)})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.cost, b.cost) })
	for _, c := range candidates {
		if !slices.ContainsFunc(pairs, func(p Pair) bool { return p.Source == c.Source || p.Target == c.Target }) {
			pairs = append(pairs, c.Pair)
		}
	}
	return pairs
}

// fit returns the turn that lays a bone's children on its match's, and is otherwise the nearest to its parent's.
func (w *twin) fit(from, to int, turn anim.Quat, children []Pair) anim.Quat {
	least, axis := sameLength*w.source.LegLength, anim.Vec3{}
	for range 2 { // the longest child gives the direction, and the one furthest off that line the roll
		var was, is anim.Vec3
		for _, child := range children {
			off := offset(w.source, from, child.Source).Reject(axis)
			if off.Len() > max(was.Len(), least) {
				was, is = off, turn.Rotate(offset(w.target, to, child.Target))
			}
		}
		if axis == (anim.Vec3{}) {
			turn, axis = anim.Between(is.Unit(), was.Unit()).Mul(turn), was.Unit()
		} else if was != (anim.Vec3{}) {
			turn = anim.AxisAngle(axis, figure.RollBetween(axis, is, was)).Mul(turn)
		}
	}
	return turn
}

// stance returns a node of the target as it is when its match is in the source's stance.
func (w *twin) stance(node int) anim.Affine {
	source := w.sources[node]
	stood := w.source.Stance[source].Rotation().Mul(w.source.Reference[source].Rotation().Inverse())
	return w.target.Reference[node].Turned(stood.Mul(w.fits[node]))
}

// linkTwin links every bone. The objects that carry the bones stay where they are.
func (m *Map) linkTwin() {
	t := m.Target
	skinned := slices.ContainsFunc(t.Skeleton.Nodes, func(n anim.Node) bool { return n.Joint })
	for _, node := range t.Order {
		parent := t.Skeleton.Nodes[node].Parent
		if t.Skeleton.Nodes[node].Joint || !skinned || parent != None && m.linked[parent] {
			m.link(node, m.twin.sources[node])
		}
	}
}
