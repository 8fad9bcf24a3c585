package anim

import (
	"math"
	"slices"
)

// LoopKind is how a clip's end meets its start.
type LoopKind uint8

// The kinds of loop.
const (
	// OneShot does not loop.
	OneShot LoopKind = iota
	// ClosedLoop repeats its first frame as its last.
	ClosedLoop
	// ShortLoop stops one frame before the repeat.
	ShortLoop
)

// String returns a few words for a report.
func (k LoopKind) String() string { return [...]string{"one-shot", "loop", "loop, one frame short"}[k] }

// ends holds the first two and last two frames of a clip.
type ends struct {
	skeleton                         *Skeleton
	first, second, penultimate, last Pose
	frames                           float64
	// reach turns each node's translation into the same measure as an angle.
	reach []float64
	// travels and turns mark root motion, which is not expected to come back.
	travels, turns []bool
}

func newEnds(s *Skeleton, clip *Clip, start, end, rate float64) *ends {
	at := func(time float64) Pose {
		pose := s.RestPose()
		clip.Sample(s, time, pose, nil)
		return pose
	}
	e := &ends{
		skeleton: s, frames: (end - start) * rate,
		first: at(start), second: at(start + 1/rate), penultimate: at(end - 1/rate), last: at(end),
		reach: make([]float64, len(s.Nodes)), travels: make([]bool, len(s.Nodes)), turns: make([]bool, len(s.Nodes)),
	}
	const limbsPerBody = 4 // a limb turning one radian moves its end about a quarter of the body
	for i, node := range s.Nodes {
		e.reach[i] = limbsPerBody / s.size
		if node.Parent >= 0 {
			e.reach[i] *= s.restWorld[node.Parent].Y.Len()
		}
	}
	e.findRootMotion()
	return e
}

// steady reports whether a net change is the sum of steps that run on across the seam. An eased
// move has none to speak of there.
func (e *ends) steady(net, firstStep, lastStep float64) bool {
	slower, faster, mean := min(firstStep, lastStep), max(firstStep, lastStep), net/e.frames
	return net > 0.02 && net > 2.5*faster && slower > 0.3*faster && slower > 0.15*mean && faster > 0.35*mean
}

func (e *ends) findRootMotion() {
	s, stride := e.skeleton, 0.0
	moved := func(a, b Pose, i int) float64 {
		return a.Local[i].Translation.Dist(b.Local[i].Translation) * e.reach[i]
	}
	turned := func(a, b Pose, i int) float64 { return a.Local[i].Rotation.Angle(b.Local[i].Rotation) }
	for _, i := range s.order {
		net := moved(e.first, e.last, i)
		if e.steady(net, moved(e.first, e.second, i), moved(e.penultimate, e.last, i)) {
			e.travels[i], stride = true, max(stride, net)
		}
		if e.steady(turned(e.first, e.last, i), turned(e.first, e.second, i), turned(e.penultimate, e.last, i)) {
			e.turns[i] = e.isRootYaw(i)
		}
	}
	// A foot that hangs from the armature is still at the seam, and travels as far as the body.
	for i := range s.Nodes {
		if math.Abs(moved(e.first, e.last, i)-stride) < 0.25*stride {
			e.travels[i] = true
		}
	}
	if body := slices.Index(e.turns, true); body >= 0 {
		e.turnWith(body)
	}
}

// turnWith marks the bones outside a turning body that go round with it, such as feet and IK controls.
func (e *ends) turnWith(body int) {
	const alike = 0.1 // of the turn
	s := e.skeleton
	turnOf := func(i int) Quat {
		turn := e.last.Local[i].Rotation.Mul(e.first.Local[i].Rotation.Inverse())
		if parent := s.parents[i]; parent >= 0 {
			axes := s.restWorld[parent].Rotation()
			return axes.Mul(turn).Mul(axes.Inverse())
		}
		return turn
	}
	turn, carried := turnOf(body), make([]bool, len(s.Nodes))
	for _, i := range s.order {
		parent := s.parents[i]
		carried[i] = parent >= 0 && (carried[parent] || e.turns[parent])
		if !carried[i] && !e.turns[i] && turnOf(i).Angle(turn) < alike*turn.Angle(IdentityQuat()) {
			e.travels[i], e.turns[i] = true, true
		}
	}
}

// isRootYaw reports whether a node carries most of the skeleton, and turns all the body about the vertical.
func (e *ends) isRootYaw(node int) bool {
	s := e.skeleton
	axis := e.last.Local[node].Rotation.Mul(e.first.Local[node].Rotation.Inverse()).Log()
	if parent := s.Nodes[node].Parent; parent >= 0 {
		axis = s.restWorld[parent].Vector(axis)
	}
	if math.Abs(axis.Unit().Y) <= 0.9 || !slices.Contains(s.trunk(), node) ||
		!slices.ContainsFunc(s.Nodes, func(n Node) bool { return n.Joint }) {
		return false
	}
	from, to := make([]Affine, len(s.Nodes)), make([]Affine, len(s.Nodes))
	s.ToWorld(from, e.first.Local)
	s.ToWorld(to, e.last.Local)
	return s.turnsLegs(Yaw(from[node], to[node]), from, to)
}

// eachChange visits how every channel differs from one pose to another, root motion aside.
func (e *ends) eachChange(from, to Pose, visit func(change Vec3)) {
	for i := range from.Local {
		a, b := &from.Local[i], &to.Local[i]
		if !e.travels[i] {
			visit(b.Translation.Sub(a.Translation).Scale(e.reach[i]))
		}
		var turn, growth Vec3
		if a.Rotation != b.Rotation {
			turn = b.Rotation.Mul(a.Rotation.Inverse()).Log()
		}
		if a.Scale != b.Scale {
			growth = b.Scale.Sub(a.Scale).Scale(1 / max(a.Scale.Len(), b.Scale.Len(), 1e-9))
		}
		if !e.turns[i] {
			visit(turn)
		}
		visit(growth)
	}
	for i := range from.Weights {
		visit(Vec3{X: to.Weights[i] - from.Weights[i]})
	}
}

func (e *ends) change(from, to Pose) []Vec3 {
	changes := make([]Vec3, 0, 3*len(from.Local)+len(from.Weights))
	e.eachChange(from, to, func(change Vec3) { changes = append(changes, change) })
	return changes
}

// distance returns the sum of the squares of all the changes, and the length of the largest.
func (e *ends) distance(from, to Pose) (squares, largest float64) {
	e.eachChange(from, to, func(change Vec3) {
		square := change.Dot(change)
		squares += square
		if square > largest {
			largest = square
		}
	})
	return squares, math.Sqrt(largest)
}

func (e *ends) hasRootMotion() bool {
	for i := range e.travels {
		if e.travels[i] || e.turns[i] {
			return true
		}
	}
	return false
}

// offsets returns how each node with root motion is displaced, in its parent's space, by one period.
func (e *ends) offsets(kind LoopKind) []loopOffset {
	var offsets []loopOffset
	for i := range e.travels {
		if !e.travels[i] && !e.turns[i] {
			continue
		}
		first, second, penultimate, last := e.first.Local[i], e.second.Local[i], e.penultimate.Local[i], e.last.Local[i]
		if kind == ShortLoop {
			last.Translation = last.Translation.Add(last.Translation.Sub(penultimate.Translation))
			last.Rotation = second.Rotation.Mul(first.Rotation.Inverse()).Mul(last.Rotation)
		}
		t := loopOffset{node: i, turn: IdentityQuat()}
		if e.turns[i] {
			t.turn = last.Rotation.Mul(first.Rotation.Inverse())
		}
		if !e.travels[i] {
			last.Translation = first.Translation
		}
		t.shift = last.Translation.Sub(t.turn.Rotate(first.Translation))
		offsets = append(offsets, t)
	}
	return offsets
}
