package controlrig

import (
	"math"

	"sinew/solver/anim"
	"sinew/solver/internal/ik"
	"sinew/solver/rig"
)

// NewIK returns an ik that bends some bones toward a target. Pole may be empty.
func NewIK(bones int, target, pole string) *rig.IK {
	c := rig.Default[rig.IK]()
	c.ChainCount, c.Target = bones, rig.Target{target}
	if pole != "" {
		c.PoleTarget = rig.Target{pole}
	}
	return &c
}

// RestPoleAngle returns the pole angle, in degrees, at which a chain keeps its rest pose. Next is
// where its first bone ends; all three points are in the world.
func RestPoleAngle(s *anim.Skeleton, first int, next, tip, pole anim.Vec3) float64 {
	into, _ := s.RestWorld()[first].Inverse()
	x, z := ik.PoleAxes(into.Point(next))
	// The side is the one line that is both in the plane of x and z, and in that of the tip and the pole.
	line := into.Point(tip).Unit()
	toward := into.Point(pole).Reject(line)
	side := x.Cross(z).Cross(line.Cross(toward))
	if side.Dot(toward) < 0 {
		side = side.Scale(-1)
	}
	return math.Atan2(side.Dot(z), side.Dot(x)) / rig.Degree
}

// NewLimit returns a constraint that holds a bone's angles from rest within limits, or nil if there are none.
func NewLimit(limits Limits) *rig.LimitRotation {
	if limits == (Limits{}) {
		return nil
	}
	c := rig.Default[rig.LimitRotation]()
	c.OwnerSpace = "local"
	use := [3]*bool{&c.UseLimitX, &c.UseLimitY, &c.UseLimitZ}
	ends := [3][2]*rig.Number{{&c.MinX, &c.MaxX}, {&c.MinY, &c.MaxY}, {&c.MinZ, &c.MaxZ}}
	for axis, limit := range limits {
		*use[axis] = limit != nil
		if limit != nil {
			*ends[axis][0], *ends[axis][1] = rig.Constant(within(limit[0], -360, 360)),
				rig.Constant(within(limit[1], -360, 360))
		}
	}
	return &c
}

func within(x, least, most float64) float64 { return min(max(x, least), most) }

// NarrowIK makes IK keep a bone within limits, as well as within those that it has.
func NarrowIK(b *rig.Bone, limits Limits) {
	use := [3]*bool{&b.UseIKLimitX, &b.UseIKLimitY, &b.UseIKLimitZ}
	ends := [3][2]*float64{{&b.IKMinX, &b.IKMaxX}, {&b.IKMinY, &b.IKMaxY}, {&b.IKMinZ, &b.IKMaxZ}}
	for axis, limit := range limits {
		if limit != nil {
			*use[axis] = true
			for _, end := range ends[axis] {
				*end = within(within(*end, limit[0], limit[1]), -180, 180)
			}
		}
	}
}

// Look is how a bone turns to a target. Its axes are 0 for X to 2 for Z, and all differ.
type Look struct {
	// Aim points at the target, Nod is what it pitches about, and Turn what it turns sideways about.
	Aim, Nod, Turn int
	Negative       bool
}

// order is the order in which a look's angles are apart from each other: twist, nod, turn.
func (l Look) order() anim.EulerOrder { return anim.EulerOrder{l.Aim, l.Nod, l.Turn} }

// Constraints returns a swing to a target, and then limits on the angles about X, Y and Z.
func (l Look) Constraints(target string, influence float64, limits Limits) []rig.Constraint {
	letter := func(axis int) string { return "xyz"[axis : axis+1] }
	track := rig.Default[rig.DampedTrack]()
	track.Target, track.Influence, track.TrackAxis = rig.Target{target}, rig.Constant(influence), "track_"+letter(l.Aim)
	if l.Negative {
		track.TrackAxis = "track_negative_" + letter(l.Aim)
	}
	clamp := NewLimit(limits)
	if clamp == nil {
		return []rig.Constraint{&track}
	}
	clamp.EulerOrder = letter(l.Aim) + letter(l.Nod) + letter(l.Turn)
	return []rig.Constraint{&track, clamp}
}

// Hinge is how a joint is bent at rest.
type Hinge struct {
	// Axis is 0 for X or 2 for Z, and Sign is 1 if turning about it bends the joint further, or else -1.
	Axis int
	Sign float64
	// Rest is its angle from straight, in degrees.
	Rest       float64
	Calibrated bool
}

// Calibrate measures a joint in the rest pose. One that is too straight to tell gets a declared axis.
func Calibrate(s *anim.Skeleton, bone, declared int) Hinge {
	const straight = 0.98
	parent := s.Nodes[bone].Parent
	if parent < 0 || s.Nodes[bone].Joint && !s.Nodes[parent].Joint {
		return Hinge{Axis: declared, Sign: 1}
	}
	p, c := direction(s, parent), direction(s, bone)
	if math.Abs(p.Dot(c)) > straight {
		return Hinge{Axis: declared, Sign: 1}
	}
	world, normal := s.RestWorld()[bone], p.Cross(c).Unit()
	axis, along := 2, world.Z.Unit().Dot(normal)
	if x := world.X.Unit().Dot(normal); math.Abs(x) > math.Abs(along) {
		axis, along = 0, x
	}
	return Hinge{axis, math.Copysign(1, along*world.Det()), p.Angle(c) / rig.Degree, true}
}

// direction is a bone's +Y in the world, unless its only child shows that it runs another way.
func direction(s *anim.Skeleton, bone int) anim.Vec3 {
	along := s.Nodes[bone].Tail
	if along.Unit().Y > 0.7 || len(s.Children(bone)) != 1 {
		along = anim.Vec3{Y: 1}
	}
	return s.RestWorld()[bone].Vector(along).Unit()
}

// FromRest turns a range that is counted from straight into one for the bone's own angle.
func (h Hinge) FromRest(bend Range) Range {
	a, b := h.Sign*(bend[0]-h.Rest), h.Sign*(bend[1]-h.Rest)
	return Range{min(a, b), max(a, b)}
}
