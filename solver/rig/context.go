package rig

import (
	"iter"
	"math"
	"slices"
	"strings"

	"sinew/solver/anim"
)

// Context is where a constraint is about to be added.
type Context struct {
	Skeleton *anim.Skeleton // with the rig's controls
	Clips    []*anim.Clip
	Bones    []int // the stack's
	// AddControl, if not nil, adds a control to the rig, or finds a spare one, and returns its name.
	// A constraint asks for one when every target that there is would wrench the bones out of their pose.
	AddControl func(Control) string
}

// suggester is a constraint that knows useful first values for its fields.
type suggester interface{ suggest(Context) }

// NewFor returns a constraint filled in with values that do something useful on the given bones.
func (t *Type) NewFor(setting Context) Constraint {
	c := t.New()
	if s, ok := c.(suggester); ok && len(setting.Bones) > 0 {
		s.suggest(setting)
	}
	return c
}

// free reports whether the stack can read a node's place in the world without a cycle.
func (s Context) free(node int) bool {
	return !slices.ContainsFunc(s.Bones, func(bone int) bool { return node == bone || s.Skeleton.Below(node, bone) })
}

// leader returns the nearest ancestor of the stack that the clips turn at least half as much as any
// other, which is what a chain usually follows.
func (s Context) leader() Target {
	var ancestors []int
	var swings []float64
	for node := s.Skeleton.Nodes[s.Bones[0]].Parent; node >= 0; node = s.Skeleton.Nodes[node].Parent {
		if s.free(node) {
			ancestors, swings = append(ancestors, node), append(swings, s.swing(node))
		}
	}
	if len(ancestors) == 0 {
		return nil
	}
	enough := slices.Max(swings) / 2
	nearest := slices.IndexFunc(swings, func(swing float64) bool { return swing >= enough })
	return Target{s.Skeleton.Label(ancestors[nearest])}
}

// swing adds up how far each clip turns a node. No clip counts for more than a lively sway, so
// that one fall or spin does not outweigh every walk.
func (s Context) swing(node int) (total float64) {
	const lively = 15 * Degree
	for track := range s.tracks(node, anim.Rotation) {
		first, furthest := track.QuatAt(float64(track.Times[0])), 0.0
		for _, time := range track.Times {
			furthest = max(furthest, track.QuatAt(float64(time)).Angle(first))
		}
		total += min(furthest, lively)
	}
	return total
}

// animated returns the free node nearest to the stack that some clip changes in a given way;
// failing that, the stack's leader.
func (s Context) animated(path anim.Path) Target {
	head := s.Skeleton.RestWorld()[s.Bones[0]].T
	if best := s.cheapest(func(node int) float64 {
		if !s.changes(node, path) {
			return math.Inf(1)
		}
		return s.Skeleton.RestWorld()[node].T.Dist(head)
	}); best != nil {
		return best
	}
	return s.leader()
}

// lowest returns the free node that is nearest to the ground.
func (s Context) lowest() Target {
	return s.cheapest(func(node int) float64 { return s.Skeleton.RestWorld()[node].T.Y })
}

// beyond returns the node nearest to the last bone's tail, which carries its limb on.
func (s Context) beyond() Target {
	world, bone := s.Skeleton.RestWorld(), s.Bones[len(s.Bones)-1]
	tail := world[bone].Point(s.Skeleton.Nodes[bone].Tail)
	var best Target
	nearest := math.Inf(1)
	for i, node := range s.Skeleton.Nodes {
		d := world[i].T.Dist(tail)
		if d < nearest && !node.Mesh && !slices.Contains(s.Bones, i) && !s.Skeleton.Below(bone, i) {
			best, nearest = Target{s.Skeleton.Label(i)}, d
		}
	}
	return best
}

// cheapest returns the free node, other than a mesh, with the least finite cost.
func (s Context) cheapest(cost func(node int) float64) Target {
	var best Target
	least := math.Inf(1)
	for i, node := range s.Skeleton.Nodes {
		if node.Mesh || !s.free(i) {
			continue
		}
		if c := cost(i); c < least {
			best, least = Target{s.Skeleton.Label(i)}, c
		}
	}
	return best
}

// tracks yields every clip's track of one kind on a node.
func (s Context) tracks(node int, path anim.Path) iter.Seq[*anim.Track] {
	return func(yield func(*anim.Track) bool) {
		for _, clip := range s.Clips {
			for i := range clip.Tracks {
				if track := &clip.Tracks[i]; track.Node == node && track.Path == path && !yield(track) {
					return
				}
			}
		}
	}
}

// changes reports whether any clip moves, turns or scales a node by more than a twitch.
func (s Context) changes(node int, path anim.Path) bool {
	const twitch = 2 * Degree
	for track := range s.tracks(node, path) {
		if s.deviates(track, s.keyed(track, track.Times[0]), twitch) {
			return true
		}
	}
	return false
}

// keyed returns a node's rest transform with one track applied.
func (s Context) keyed(track *anim.Track, time float32) anim.Transform {
	t := s.Skeleton.Nodes[track.Node].Rest
	switch track.Path {
	case anim.Translation:
		t.Translation = track.Vec3At(float64(time))
	case anim.Rotation:
		t.Rotation = track.QuatAt(float64(time))
	case anim.Scale:
		t.Scale = track.Vec3At(float64(time))
	case anim.Weights:
	}
	return t
}

// deviates reports whether any key is further from a transform than a share of the bone's length,
// or as many radians.
func (s Context) deviates(track *anim.Track, from anim.Transform, share float64) bool {
	length := from.Scale.Mul(s.Skeleton.Nodes[track.Node].Tail).Len()
	return slices.ContainsFunc(track.Times, func(time float32) bool {
		t := s.keyed(track, time)
		return t.Rotation.Angle(from.Rotation) > share || t.Scale.Dist(from.Scale) > share*from.Scale.Len() ||
			t.Translation.Dist(from.Translation) > share*length
	})
}

// posedBy lists the nodes that a clip takes out of the rest pose, parents first.
func (s Context) posedBy(clip *anim.Clip) []int {
	const rounding = 1e-3
	posed := make([]bool, len(s.Skeleton.Nodes))
	for i := range clip.Tracks {
		track := &clip.Tracks[i]
		posed[track.Node] = posed[track.Node] || s.deviates(track, s.Skeleton.Nodes[track.Node].Rest, rounding)
	}
	return slices.DeleteFunc(slices.Clone(s.Skeleton.Order()), func(node int) bool { return !posed[node] })
}

// widestTurn returns the axis about which the clips turn a node most, and how far to either side
// of rest, in whole degrees.
func (s Context) widestTurn(node int) (axis int, low, high float64) {
	toRest, span := s.Skeleton.Nodes[node].Rest.Rotation.Inverse(), anim.Box{}
	for track := range s.tracks(node, anim.Rotation) {
		for _, time := range track.Times {
			span = span.With(toRest.Mul(track.QuatAt(float64(time))).Log().Scale(1 / Degree))
		}
	}
	axis = span.Max.Sub(span.Min).LongAxis()
	return axis, math.Floor(span.Min.Array()[axis] + 1e-3), math.Ceil(span.Max.Array()[axis] - 1e-3)
}

// upright returns the first bone's axis, other than the one that it runs along, that is nearest to up at rest.
func (s Context) upright() int {
	m := s.Skeleton.RestWorld()[s.Bones[0]]
	rise := [3]float64{m.X.Unit().Y, m.Y.Unit().Y, m.Z.Unit().Y}
	a, b := (s.longAxis()+1)%3, (s.longAxis()+2)%3
	if rise[b] > rise[a] {
		return b
	}
	return a
}

// ahead returns the free node that is most nearly where the last bone points, so that tracking
// it changes the pose least. Nodes that move no skin, as controls and poles, are preferred.
func (s Context) ahead() Target {
	world, bone := s.Skeleton.RestWorld(), s.Bones[len(s.Bones)-1]
	along := world[bone].Vector(s.Skeleton.Nodes[bone].Tail)
	return s.cheapest(func(node int) float64 {
		toward := world[node].T.Sub(world[bone].T)
		switch {
		case toward.Len() < along.Len()/2:
			return math.Inf(1)
		case s.Skeleton.Nodes[node].Skin.Weight > 0:
			return along.Angle(toward) + 30*Degree
		}
		return along.Angle(toward)
	})
}

// handle returns the best target if that is near enough, and otherwise a new control at a point of
// the rest pose, which rides on the parent of the first bone.
func (s Context) handle(best Target, near bool, at anim.Vec3) Target {
	if near || s.AddControl == nil {
		return best
	}
	control := Default[Control]()
	control.Name = strings.TrimPrefix(s.Skeleton.Label(s.Bones[len(s.Bones)-1]), "#") + "_target"
	parent := s.Skeleton.Nodes[s.Bones[0]].Parent
	for parent >= 0 && !s.free(parent) {
		parent = s.Skeleton.Nodes[parent].Parent
	}
	if parent >= 0 {
		into, _ := s.Skeleton.RestWorld()[parent].Inverse()
		control.Parent, at = s.Skeleton.Label(parent), into.Point(at)
	}
	control.Translation = RoundVector(at, Decimals(5, max(at.Len(), 1e-9)))
	return Target{s.AddControl(control)}
}

// sight returns something for the last bone to point at: a node that moves no skin and is nearly
// where it points already, or else a control some way past its tail.
func (s Context) sight(past float64) Target {
	world, bone, best := s.Skeleton.RestWorld(), s.Bones[len(s.Bones)-1], s.ahead()
	along := world[bone].Vector(s.Skeleton.Nodes[bone].Tail)
	node, found := s.Skeleton.Lookup(best.At(Place{}))
	near := found && s.Skeleton.Nodes[node].Skin.Weight == 0 &&
		along.Angle(world[node].T.Sub(world[bone].T)) < 20*Degree
	return s.handle(best, near, world[bone].T.Add(along).AddScaled(along.Unit(), past))
}

// longAxis returns the axis, 0 for X to 2 for Z, that the first bone runs most nearly along.
func (s Context) longAxis() int { return s.Skeleton.Nodes[s.Bones[0]].Tail.LongAxis() }

// falloff returns a linear falloff, or its first value on a stack of one bone.
func (s Context) falloff(from, to float64) Number {
	if len(s.Bones) == 1 {
		return Constant(from)
	}
	return Fade(from, to)
}

func axisName(axis int) string { return "xyz"[axis : axis+1] }

// sameAxis reports whether two choices, such as "track_negative_y" and "up_y", name one axis.
func sameAxis(a, b string) bool {
	return a != "" && b != "" && a[len(a)-1] == b[len(b)-1] && a[len(a)-1] >= 'x'
}

// twoDigits rounds a suggested value to something that a person would type.
func twoDigits(value float64) float64 { return Round(value, Decimals(2, value)) }
